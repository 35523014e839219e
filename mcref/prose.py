"""Small pieces of English, and the guard that keeps a user's text from steering a terminal."""

import re
from collections.abc import Iterable

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# C0 and C1 controls, line separators, direction overrides and stray surrogates. Newline is not among them.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def sampled(items: Iterable[str], most: int = 5) -> str:
    """Like `listed`, ending in `and 7 more` when there are too many to read."""
    every = list(items)
    return listed(every if len(every) <= most + 1 else [*every[:most], f"{len(every) - most} more"])


def spelt(number: int) -> str:
    return NUMBER_WORDS[number] if 0 <= number < len(NUMBER_WORDS) else f"{number:,}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sentence(text: str) -> str:
    """The text with a capital and a full stop, and its other letters left alone."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def printable(text: str) -> str:
    """The text with every control character but newline written out as an escape."""
    return UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def has_controls(text: str) -> bool:
    return "\n" in text or UNPRINTABLE.search(text) is not None


def quoted(text: str, most: int = 60) -> str:
    """A user's words in quotes, on one line and cut to a readable length."""
    shown = text if len(text) <= most else text[: most - 3] + "..."
    return '"' + printable(shown).replace("\n", "\\n") + '"'
