"""Words that the table defines for one game, such as `strile means cross`, and putting their meanings in."""

import re
from collections.abc import Sequence
from functools import partial

from mcref import limits
from mcref.chancery.language.setting import Definition
from mcref.chancery.language.words import IRREGULAR_PAST, TITLE_ENDS, dictionary_forms
from mcref.errors import InvalidCall, McrefError
from mcref.prose import quoted

_TERM = r"""["“'‘]?(?P<term>(?:[^\W\d][\w'’-]* ){0,3}?[^\W\d][\w-]*)["”'’]?"""
_FORMS = [
    re.compile(rf"(?i)(?:(?:oh|well|so|and|ah|you know),? )*{form}[.! ]*")
    for form in (
        rf"{_TERM} (?:just |simply )?(?:means|=|is (?:another|the old|an old|our) word for) (?P<meaning>.+?)",
        rf"(?:by|when (?:i|we) say) {_TERM},? (?:i|we) mean (?P<meaning>.+?)",
        rf"to {_TERM} is (?P<meaning>to .+?)",
    )
]
_RULE_LIKE = re.compile(
    r"(?i)^(?:no|not|that|nobody|never|you|we|players?|everyone|this|which|it)\b"
    r"|\b(?:must|may|can['’]?t|cannot|(?:is|are) (?:closed|shut|banned|out))\b"
)
_ARTICLE = r"(?:an?|any|the|every|each|all(?: the)?) "
_PLACE = r" (?:stations?|stops?|places?|ones?)\b"


def definition_in(text: str) -> Definition | None:
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if not found or not any(map(str.isalnum, found["meaning"])):
        return None
    return Definition(*(re.sub("(?i)^to ", "", found[part]).strip('"“” ') for part in Definition._fields))


def is_only_a_definition(text: str) -> bool:
    """Without `define` before it. `Crossing the river means trouble` and `Knip means no changing` are rules."""
    if not (found := definition_in(text)) or _RULE_LIKE.search(found.meaning):
        return False
    from mcref.chancery.language.grammar import grammar

    def places(word: str) -> set[str]:
        return {symbol for form in dictionary_forms(word.lower()) for symbol in grammar().choices.get(form, ())}

    words = bare_term(found.term).split()
    # A word that the referee knows may be explained by one that stands in its place, as `strile` is by `cross`.
    is_new = not places(words[0]) or (not words[1:] and bool(places(words[0]) & places(found.meaning.split()[0])))
    return is_new and words[-1] not in TITLE_ENDS and not _RULE_LIKE.search(found.term)


def parse_definition(text: str) -> Definition:
    if found := definition_in(text) or definition_in(text.replace(" as ", " means ", 1)):
        return found
    raise InvalidCall(f"{quoted(text)} defines nothing. Give up to four words and their meaning: `strile means cross`.")


def bare_term(term: str) -> str:
    return re.sub(f"(?i)^{_ARTICLE}", "", term).lower()


def with_meanings(sentence: str, definitions: Sequence[Definition]) -> str:
    """The latest goes in first, so a meaning may use an earlier word, and none can go round in a circle."""
    for definition in reversed(definitions):
        first, _, rest = bare_term(definition.term).partition(" ")
        stem = _stem(first)
        pattern = rf"(?P<ending>{re.escape(stem[-1])}?(?:ing|ed)|e?s|e)?{re.escape(f' {rest}') if rest else ''}s?"
        sentence = re.sub(
            rf"(?i)(?<![\w\"])(?P<article>{_ARTICLE})?{re.escape(stem)}{pattern}\b(?P<place>{_PLACE})?",
            partial(_meaning_for, definition),
            sentence,
        )
        if len(sentence) > 2 * limits.RULE_CHARACTERS:
            raise McrefError("That rule is too long once its defined words are written out.", code="too-large")
    return sentence


def _stem(word: str) -> str:
    """What all of a word's forms begin with."""
    word = re.sub(r"(?<=\w{3})ing$|(?<=\w{3})e$", "", word)
    return re.sub(r"([b-dgmnpt])\1$", r"\1", word)


def _meaning_for(definition: Definition, found: re.Match[str]) -> str:
    meaning, article = definition.meaning, found["article"] or ""
    before, after = found.string[: found.start()], found.string[found.end() :]
    if found[0].removeprefix(article).istitle() and (re.match(" [A-Z]", after) or re.search(r" [A-Z]\w+ $", before)):
        return found[0]  # It is part of a name.
    if re.match(f"(?i){_ARTICLE}", meaning) or meaning[0].isupper():
        return f"({meaning})" if re.search(r" (?:or|and) ", meaning) else meaning
    if found["place"]:
        return f"{article}{found['place'].strip()} that is {meaning}"
    if re.match(r" (?:the|[A-Z])", after):
        # It has an object of its own, as `strile the Central line` has where `strile means crossing a line`.
        meaning = re.sub(r" (?:an?|any|something)\b.*", "", meaning)
    verb, space, rest = meaning.partition(" ")
    return f"{article}{_inflected(verb, (found['ending'] or '').lower())}{space}{rest}"


def _inflected(verb: str, ending: str) -> str:
    """The reader takes any form of a verb, but tells an order from `-ing`, and either from a reproach in `-ed`."""
    from mcref.chancery.language.grammar import grammar

    base = min(dictionary_forms(verb.lower()) & grammar().choices.keys(), key=len, default=verb)
    if ending.endswith("ing"):
        return verb if verb.endswith("ing") else f"{base.removesuffix('e')}ing"
    if ending.endswith("ed"):
        return next((past for past, plain in IRREGULAR_PAST.items() if plain == base), f"{base.removesuffix('e')}ed")
    return base if verb.endswith("ing") else verb
