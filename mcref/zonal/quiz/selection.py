"""Setting a quiz: which topic comes next, which kind of question, and whether the answer is yes or no."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from mcref.errors import MapLacks
from mcref.prose import listed, spelt
from mcref.zonal.quiz import questions
from mcref.zonal.quiz.cases import Cases
from mcref.zonal.quiz.questions import YES, Question
from mcref.zonal.quiz.topics import FIRST_JUMP, JUMPS, OFF_THE_LINE, ONE_ACTION, TOPICS, WINNING, what_is_lacking
from mcref.zonal.state import ZonalBase
from mcref.zonal.verdicts import NO_REPEATS

YES_OR_NO = "yes-or-no"
SHARES = {YES_OR_NO: 3.5, "which-rule": 1, "which-is-legal": 1, "use-an-action": 1, "safe-reply": 1}
TOPICS_OF = {
    YES_OR_NO: set(TOPICS),
    "which-rule": {JUMPS, ONE_ACTION, OFF_THE_LINE, NO_REPEATS},
    "which-is-legal": set(TOPICS) - {WINNING, NO_REPEATS},
    "use-an-action": {JUMPS, ONE_ACTION, FIRST_JUMP},
    "safe-reply": {WINNING},
}
USUAL_WEAKNESS = 0.5
MOST_STRIPS, TRIES_FOR_FEWER = 3, 8  # more would not fit a small screen


class Quiz(NamedTuple):
    questions: list[Question]
    notes: list[str]  # what could not be asked, and why


def set_quiz(
    rules: ZonalBase,
    count: int,
    seed: int | None = None,
    topics: Iterable[str] = (),
    weakness: Mapping[str, float] | None = None,
) -> Quiz:
    """`weakness`, usually a half, gives a topic more of the questions. Raises `MapLacks` if none can be asked."""
    chosen = set(topics) or {topic for topic in TOPICS if topic != NO_REPEATS or rules.no_repeats}
    lacks = {topic: what_is_lacking(rules, topic) for topic in TOPICS if topic in chosen}
    setter = _Setter(rules, Random(seed))
    weights = {topic: (weakness or {}).get(topic, USUAL_WEAKNESS) for topic in lacks if not lacks[topic]}
    asked: Counter[str] = Counter()
    questions: list[Question] = []
    while weights and len(questions) < count:
        topic = setter.most_due(weights, asked)
        if question := setter.question(topic):
            questions.append(question)
            asked[topic] += 1
        else:
            del weights[topic]
            lacks[topic] = None if asked[topic] else "no move was found on the map that turns on it"
    reasons: dict[str, list[str]] = {}
    for topic, lack in lacks.items():
        if lack:
            reasons.setdefault(lack, []).append(topic)
    notes = [f"No questions on {listed(left_out, 'or')}: {lack}." for lack, left_out in reasons.items()]
    if not questions:
        raise MapLacks(" ".join([f"No quiz can be set on the map {rules.network.name}.", *notes]))
    if len(questions) < count:
        notes.append(f"The map gives only {spelt(len(questions))} of the {spelt(count)} questions wanted.")
    return Quiz(questions, notes)


class _Setter:
    def __init__(self, rules: ZonalBase, random: Random) -> None:
        self.random = random
        self.cases = Cases(rules, random)
        self.safe_replies = questions.safe_replies(self.cases)
        # Where nobody can jump, every illegal move breaks the same rule.
        self.has_jumps = not what_is_lacking(rules, FIRST_JUMP)
        self.kinds_asked: Counter[str] = Counter()
        self.texts: set[tuple[str, ...]] = set()
        self.lead_of_yes = 0

    def most_due(self, weights: Mapping[str, float], asked: Counter[str]) -> str:
        """In proportion to the weights, in no set order. Among equals, none comes twice before each has come once."""
        return max(weights, key=lambda name: weights[name] / (asked[name] + self.random.uniform(0.3, 0.9)))

    def question(self, topic: str) -> Question | None:
        shares = {kind: share for kind, share in SHARES.items() if topic in TOPICS_OF[kind]}
        if not self.has_jumps:
            shares.pop("which-rule", None)
        while shares:
            kind = self.most_due(shares, self.kinds_asked)
            question = self._compact(kind, topic)
            if question is None:
                del shares[kind]
            elif (text := (question.text, *question.choices.values())) not in self.texts:
                self.texts.add(text)
                self.kinds_asked[kind] += 1
                return question
        return None

    def _compact(self, kind: str, topic: str) -> Question | None:
        # Leaning against whichever answer is ahead keeps the two level, without making the next one certain.
        legal = self.random.random() < 0.5 - self.lead_of_yes / 5
        tried: list[Question] = []
        while len(tried) < TRIES_FOR_FEWER and (question := self._of_kind(kind, topic, legal)):
            tried.append(question)
            if len(question.excerpt.strips) <= MOST_STRIPS:
                break
        best = min(tried, key=lambda question: len(question.excerpt.strips), default=None)
        if best and kind == YES_OR_NO:
            self.lead_of_yes += 1 if best.answer == YES else -1
        return best

    def _of_kind(self, kind: str, topic: str, legal: bool) -> Question | None:
        match kind:
            case "which-rule":
                return questions.which_rule(self.cases, topic)
            case "which-is-legal":
                return questions.which_is_legal(self.cases, topic)
            case "use-an-action":
                return questions.use_an_action(self.cases, topic)
            case "safe-reply":
                return next(self.safe_replies, None)
        return questions.yes_or_no(self.cases, topic, legal) or questions.yes_or_no(self.cases, topic, not legal)
