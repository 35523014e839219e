"""What the grammar can ask of a phrase with `only_if`: tests of its words, and of the sentence round them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mcref.chancery.language.words import BREAK, Word, number_in

_LIMITING = ("no", "not", "never", "nobody", "only")
_KEEPING = ("stay", "keep", "avoid", "remain", "steer", "always")


class Phrase(NamedTuple):
    sentence: Sequence[Word]
    start: int
    words: Sequence[Word]

    def after_a_comma(self) -> bool:
        return self.words[0].after_comma

    def has_no_comma(self) -> bool:
        return not any(word.after_comma for word in self.words[1:])

    def opens_a_sentence(self) -> bool:
        return not self.start or self.sentence[self.start - 1].text == BREAK

    def has_several_words(self) -> bool:
        return len(self.words) > 1

    def begins_with_a_pronoun(self) -> bool:
        return self.words[0].text in ("you", "your", "it", "there")

    def can_be_the_mover(self) -> bool:
        """Beside `you`, a player is somebody else. So is `anyone`, unless the rule goes on to `they`."""
        said = {word.text for word in self.sentence}
        is_anyone = self.words[0].text in ("anyone", "anybody")
        return not said & {"you", "your"} and (not is_anyone or bool(said & {"they", "their"}))

    def begins_with_ing(self) -> bool:
        return self._verb().endswith("ing")

    def begins_uninflected(self) -> bool:
        return not re.fullmatch(r"\w+(ing|[^e]ed)", self._verb())

    def opens_no_second_case(self) -> bool:
        """In `three stops, or six if you change`, the proviso belongs to the six alone."""
        commas = [word.text for word in self.words[1:] if word.after_comma]
        before, *last = (word.text for word in self.words[-3:])
        is_a_second_figure = last[:1] == ["or"] and number_in(last[-1]) is not None and before.endswith("s")
        return commas != ["or"] and not is_a_second_figure

    def is_one_ban(self) -> bool:
        """`Don't change, and finish at Bank` is two rules, and so is `don't change and stay out of zone 1`."""
        before = " ".join([BREAK, *(word.text for word in self.sentence[: self.start])])
        is_an_order = before.endswith((". do not", ". never", ". no"))
        return not before.endswith((" not", " never", " no")) or not any(
            word.text == "and" and (word.after_comma or (is_an_order and next_.text in _KEEPING))
            for word, next_ in pairwise(self.words)
        )

    def follows_no_pair(self) -> bool:
        """`Two interchanges back to back` are in one move."""
        return not any(number_in(word.text) == 2 for word in self.sentence[: self.start])

    def follows_a_limit(self) -> bool:
        """`You must change on your way to Bank` does not send anyone to Bank."""
        return not {word.text for word in self.sentence[: self.start]}.isdisjoint(_LIMITING)

    def is_not_before_to(self) -> bool:
        return self._next_word() != "to"

    def is_not_before_if(self) -> bool:
        """`Two-word names only if you change` is not `two-word names only`."""
        following = self.sentence[self.start + len(self.words) :][:1]
        return self._next_word() not in ("if", "when") or following[0].after_comma

    def is_no_question(self) -> bool:
        """`Not crossing the river? Four stops at most` has a condition, and not two rules."""
        return not any(word.asks for word in self.sentence[self.start + len(self.words) :][:1])

    def says_which_station(self) -> bool:
        """A rule for `your station` may be about the one that is left or the one that is called."""
        return [word.text for word in self.words] not in (["your", "station"], ["ur", "station"])

    def is_no_line(self) -> bool:
        """After `a different line from`, `the one that you set out on` is a line."""
        return [word.text for word in self.words[:2]] != ["the", "one"]

    def does_not_follow_named(self) -> bool:
        return not self.start or self.sentence[self.start - 1].text != "named"

    def does_not_follow_be(self) -> bool:
        """In `unless it is yours`, it is a token and not a station."""
        return not self.start or not self.sentence[self.start - 1].forms & {"be", "'s"}

    def follows_a_clause(self) -> bool:
        """With nothing said before it, `every other station` is each second one."""
        return any(word.after_comma or word.text in (BREAK, "and", "but") for word in self.sentence[: self.start + 1])

    def _next_word(self) -> str:
        return next((word.text for word in self.sentence[self.start + len(self.words) :]), "")

    def is_no_allowance(self) -> bool:
        """`If you get two` is a roll of the die, but `heading south, you get two` counts stops."""
        before = [word.text for word in self.sentence[: self.start] if "only" not in word.forms][-2:]
        return len(self.words) > 2 or before[-1:] != ["you"] or before[0] in ("if", "when", "whenever", "unless")

    def leaves_nothing_unsaid(self) -> bool:
        """`Two changes or more and you can't` lacks its `if`, and `if you don't, you mustn't` its verb."""
        said = " ".join(word.text for word in self.words if word.text != BREAK)
        lacks_if = re.match(r"(?:(?:more than|over) \w+ \w+|\w+ \w+ or more|\w+ or more \w+) and you\b", said)
        return not (lacks_if or re.search(r"\bif\b.*\bif you do not\b.* you (?:must|may|can)(?: not)?$", said))

    def _verb(self) -> str:
        return next((word.text for word in self.words if word.text not in ("not", "either", "both")), "")
