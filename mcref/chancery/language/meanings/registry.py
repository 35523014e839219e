"""Carrying out a production's action, such as `act(change) > Not`. wording/_notation.lark says how they are written.

A builder is any function of this package, or any class of `values` or of a rule's tree. It returns one value, a
tuple of values to pass up together, or a list of rival meanings. It raises `Senseless` to rule a reading out.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from inspect import Parameter, signature
from pkgutil import iter_modules
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin

from mcref.chancery.language import meanings, values
from mcref.chancery.language.setting import Setting
from mcref.chancery.rules.logic import negation
from mcref.chancery.rules.storage import KINDS

Values = tuple[object, ...]

_NAMES = [name for _, name, _ in iter_modules(meanings.__path__, f"{meanings.__name__}.") if name != __name__]
BUILDERS: dict[str, Callable[..., Any]] = {
    name: builder
    for module in (values, *map(import_module, _NAMES))
    for name, builder in vars(module).items()
    if callable(builder) and builder.__module__ == module.__name__ and name[0] != "_"
}
BUILDERS |= {"negation": negation, **KINDS}


class Step(NamedTuple):
    builder: Callable[..., Any]
    parameters: list[tuple[Parameter, tuple[type, ...]]]  # each with the types that it takes
    constants: dict[str, list[object]]  # by parameter

    def __call__(self, setting: Setting, parts: Values) -> list[tuple[Values, Values, Values]]:
        """For each meaning: the parts left before it, its values, and the parts left after it."""
        free, arguments, keywords = dict(enumerate(parts)), list[object](), {}
        for parameter, types in self.parameters:
            given = [setting] if Setting in types else self.constants.get(parameter.name, [])
            fitting = [place for place, part in free.items() if isinstance(part, types)]
            if parameter.kind == Parameter.VAR_POSITIONAL:
                arguments += [*given, *map(free.pop, fitting)]
            elif parameter.kind == Parameter.KEYWORD_ONLY:
                keywords[parameter.name] = given[0] if given else parameter.default
            elif given or fitting:
                arguments.append(given[0] if given else free.pop(fitting[0]))
            elif parameter.default is not Parameter.empty or NoneType in types:
                arguments.append(None if parameter.default is Parameter.empty else parameter.default)
            else:
                raise values.Senseless
        made = self.builder(*arguments, **keywords)
        place, left = min(set(range(len(parts) + 1)) - set(free)), tuple(free.values())
        rivals = made if isinstance(made, list) else [made]
        return [(left[:place], each if isinstance(each, tuple) else (each,), left[place:]) for each in rivals]


def _types(annotation: Any) -> tuple[type, ...]:
    annotation = annotation.__bound__ or object if isinstance(annotation, TypeVar) else annotation
    choices = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
    return tuple(each for each in choices if isinstance(each, type) and each is not Any)


@cache
def steps_in(action: str) -> list[Step]:
    steps = []
    for name, listed in re.findall(r"(\w+)(?:\((.*?)\))?", action):
        parameters = list(signature(BUILDERS[name], eval_str=True).parameters.values())
        unnamed = [each.name for each in parameters if each.annotation is not Setting]
        constants: dict[str, list[object]] = {}
        for place, constant in enumerate(filter(None, listed.split(", "))):
            key, _, text = constant.rpartition("=")
            value = int(text) if text.isdecimal() else text == "true" or text
            constants.setdefault(key or unnamed[place], []).append(value)
        steps.append(Step(BUILDERS[name], [(each, _types(each.annotation)) for each in parameters], constants))
    return steps


def builder_for(setting: Setting) -> Callable[[str, Values], Iterable[Values]]:
    def build(steps: list[Step], parts: Values) -> Iterator[Values]:
        for before, made, after in steps[0](setting, parts):
            yield from build(steps[1:], before + made + after) if steps[1:] else [made]

    return lambda action, parts: build(steps_in(action), parts)
