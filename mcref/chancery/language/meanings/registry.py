"""The table of builders, and how one is called.

A builder is given the constants in its name, then the values of the parts. It returns one value, a tuple of values
to pass up together, or a list of rival meanings. It raises `Senseless` to rule a reading out.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from mcref.chancery.language.setting import Setting

Function = TypeVar("Function", bound=Callable[..., Any])
Values = tuple[object, ...]

BUILDERS: dict[str, tuple[Callable[..., Any], bool]] = {}


def builder(function: Function) -> Function:
    BUILDERS[function.__name__.rstrip("_")] = function, False
    return function


def map_builder(function: Function) -> Function:
    """A builder that is given the `Setting` first."""
    BUILDERS[function.__name__.rstrip("_")] = function, True
    return function


def builder_for(setting: Setting) -> Callable[[str, Values], Iterable[Values]]:
    def build(action: str, values: Values) -> Iterable[Values]:
        name, *constants = action.split("__")
        function, wants_setting = BUILDERS[name]
        made = function(*[setting] * wants_setting, *(constant.replace("_", " ") for constant in constants), *values)
        return [each if isinstance(each, tuple) else (each,) for each in (made if isinstance(made, list) else [made])]

    return build
