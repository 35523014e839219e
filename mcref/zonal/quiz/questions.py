"""The seven kinds of question, and how each is marked. A kind gives None when `Cases` has run out."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from mcref.errors import InvalidCall, McrefError
from mcref.game import Explanation, Verdict, parse_move
from mcref.network import JUMP, Network, Route
from mcref.prose import listed, quoted
from mcref.zonal.quiz.cases import Case, Cases
from mcref.zonal.quiz.excerpt import Excerpt, excerpt_of
from mcref.zonal.quiz.topics import JUMPS, OFF_THE_LINE, ONE_ACTION, OPENING, TOPICS, WINNING, find_topic
from mcref.zonal.verdicts import (
    LINE_CHANGE,
    MAIN_LINE_JUMP,
    NO_REPEATS,
    ZONE_CHANGE,
    attempts_using,
    route_of,
    tell_legal,
)

YES, NO = "yes", "no"
_YES_OR_NO = {
    **dict.fromkeys(["y", "yes", "yeah", "yep", "aye", "legal", "true"], YES),
    **dict.fromkeys(["n", "no", "nope", "nah", "illegal", "not legal", "false"], NO),
}
_LABELS = ("abcd", "1234", "pqrs", "tuvw", "efgh")


class Mark(NamedTuple):
    given: str  # the answer as it was understood
    correct: bool
    explanation: str
    verdict: Verdict  # on the move that the answer is about

    @property
    def route(self) -> Route:
        return self.verdict.route


class Question(NamedTuple):
    kind: str
    topic: str
    text: str
    answer: str  # one right answer, as it could be typed
    mark: Callable[[str], Mark]  # raises a `McrefError` for words that are no answer, right or wrong
    origin: str | None = None
    destination: str | None = None
    choices: Mapping[str, str] = {}  # by label
    excerpt: Excerpt = Excerpt()
    guidance: str = ""  # what else it takes to answer from the excerpt
    choices_are_stations: bool = False
    right_stations: Sequence[str] = ()  # where the answer is a station, every one that counts

    @property
    def wants_station(self) -> bool:
        return bool(self.right_stations)

    @property
    def stations(self) -> list[str]:
        """Those that the question names."""
        offered = self.choices.values() if self.choices_are_stations else ()
        return [name for name in (self.origin, self.destination, *offered) if name is not None]

    @property
    def answer_in_full(self) -> str:
        return f"{self.answer}) {self.choices[self.answer]}" if self.choices else self.answer


def labelled(choices: Sequence[str]) -> dict[str, str]:
    """Lettered, unless a choice could then be mistaken for a letter."""
    taken = {plain(choice) for choice in choices}
    return dict(zip(next(labels for labels in _LABELS if taken.isdisjoint(labels)), choices, strict=False))


def plain(typed: str) -> str:
    return " ".join(typed.casefold().split()).strip("().! ")


def mark_yes_or_no(verdict: Verdict, typed: str) -> Mark:
    given = _YES_OR_NO.get(plain(typed))
    if given is None:
        raise InvalidCall(f"{quoted(typed.strip())} is no answer to this. Say {YES} or {NO}.", suggestions=[YES, NO])
    return Mark(given, (given == YES) == verdict.legal, str(verdict), verdict)


def not_a_choice(typed: str, choices: Mapping[str, str]) -> InvalidCall:
    message = f"{quoted(typed.strip())} is not among the choices. Say {listed(choices, 'or')}."
    return InvalidCall(message, suggestions=choices)


def station_named(network: Network, origin: str | None, typed: str) -> str:
    call = parse_move(network, " ".join(typed.split()))
    if call.via or call.origin not in (None, origin):
        raise InvalidCall("Name just the station where the move ends. The referee finds the route.")
    return call.destination


WRONG_CHOICES = 2
MOST_SLIPS_TRIED = 12


def yes_or_no(cases: Cases, topic: str, legal: bool) -> Question | None:
    """The kinds `opening`, `move` and `win`."""
    case = cases.take(topic, legal)
    if case is None:
        return None
    verdict = case.verdict
    if topic == OPENING:
        kind, text = "opening", f"Is {verdict.destination} a legal opening?"
    elif topic == WINNING:
        kind, text = "win", f"Play is at {verdict.origin}. Can you win now, at {verdict.destination}?"
    else:
        kind, text = "move", f"{_position(cases.network, case)} Is {verdict.destination} a legal move?"
    question = Question(kind, topic, text, YES if legal else NO, partial(mark_yes_or_no, verdict))
    return _about(question, verdict)


def which_rule(cases: Cases, topic: str) -> Question | None:
    case = cases.take(topic, False, cases.breaks_one_rule)
    if case is None:
        return None
    verdict, rules = case.verdict, [JUMPS, ONE_ACTION, OFF_THE_LINE, *([NO_REPEATS] if case.called else [])]
    choices = labelled([TOPICS[rule].title for rule in rules])
    labels = dict(zip(rules, choices, strict=True))
    answer = labels[verdict.rule or ""]

    def mark(typed: str) -> Mark:
        given = next((label for label in choices if plain(typed) in (label, plain(choices[label]))), None)
        with contextlib.suppress(McrefError):
            given = given or labels.get(find_topic(plain(typed)))
        if given is None:
            raise not_a_choice(typed, choices)
        return Mark(given, given == answer, str(verdict), verdict)

    text = f"{_position(cases.network, case)} {verdict.destination} is illegal. Which rule fits the fault best?"
    guidance = (
        f"Take the first that fits: {'a repeat; ' * bool(case.called)}rule 2, if both ends are main-line; "
        "rule 6, if the way goes on after a jump that lands off its line; rule 3."
    )
    return _about(Question("which-rule", topic, text, answer, mark, choices=choices, guidance=guidance), verdict)


def which_is_legal(cases: Cases, topic: str) -> Question | None:
    case = cases.take(topic, True)
    if case is None:
        return None
    right, origin = case.verdict, case.verdict.origin
    verdicts = {verdict.destination or "": verdict for verdict in [right, *_lookalikes(cases, right)]}
    if len(verdicts) < 2:
        return None
    choices = labelled(cases.shuffled(verdicts))
    labels = {station: label for label, station in choices.items()}

    def mark(typed: str) -> Mark:
        if len(plain(typed)) == 1 and not (plain(typed) in choices or cases.network.names.is_whole_name(typed)):
            raise not_a_choice(typed, choices)
        station = choices.get(plain(typed)) or station_named(cases.network, origin, typed)
        if station not in verdicts:
            raise not_a_choice(station, choices)
        told = [f"{name}: {verdict}" for name, verdict in verdicts.items()]
        return Mark(labels[station], verdicts[station] is right, "\n".join(told), verdicts[station])

    asked = "Which of these is a legal"
    text = f"{asked} opening?" if origin is None else f"{_position(cases.network, case)} {asked} move?"
    answer, excerpt = labels[right.destination or ""], excerpt_of(verdicts[name] for name in choices.values())
    return Question(
        "which-is-legal", topic, text, answer, mark, origin, None, choices, excerpt, choices_are_stations=True
    )


def _lookalikes(cases: Cases, right: Verdict) -> list[Verdict]:
    """Illegal calls that are as like the legal one as can be found."""
    if right.origin is None:
        return [case.verdict for _ in range(WRONG_CHOICES) if (case := cases.take(OPENING, False))]
    stations = cases.network.stations
    like = stations[right.destination or ""]

    def unlikeness(name: str) -> tuple[bool, bool, bool]:
        other = stations[name]
        off_its_lines = set(other.lines).isdisjoint(like.lines)
        return name not in cases.network.adjacent(like.name), other.main_line != like.main_line, off_its_lines

    nearest = sorted(cases.shuffled(cases.near_misses(right.origin)), key=unlikeness)
    return [cases.moves.check(right.origin, name) for name in nearest[:WRONG_CHOICES]]


def use_an_action(cases: Cases, topic: str) -> Question | None:
    case = cases.take(topic, True)
    if case is None or (origin := case.verdict.origin) is None:
        return None
    network, example = cases.network, case.verdict
    jumps = any(hop.by == JUMP for hop in example.route)
    action = MAIN_LINE_JUMP if jumps else example.explanation.details["actions"][0]
    attempts = attempts_using(cases.moves.search, origin, action)

    def mark(typed: str) -> Mark:
        station = station_named(network, origin, typed)
        verdict = cases.moves.check(origin, station)
        if station in attempts:
            route = route_of(attempts[station])
            using = Verdict(
                True, Explanation(tell_legal(network, attempts[station], route, ()), route), origin, station
            )
            return Mark(station, True, str(using), using)
        but = f" But no legal route there has a {action}." if verdict.legal else ""
        return Mark(station, False, f"{verdict}{but}", verdict)

    text = f"Play is at {origin}. Name a legal move that {_USING[action]}."
    question = Question("use-an-action", topic, text, example.destination or "", mark, origin)
    excerpt = excerpt_of([example, *_lookalikes(cases, example)[:1]])
    return question._replace(excerpt=excerpt, right_stations=sorted(attempts))


_USING = {ZONE_CHANGE: "crosses into another zone", LINE_CHANGE: "changes line", MAIN_LINE_JUMP: "has a main-line jump"}


def safe_replies(cases: Cases) -> Iterator[Question]:
    """From stations where some moves give a win away, and some do not. The most treacherous come first."""
    moves = cases.moves
    winning = {name for name in cases.network.stations if moves.goal in moves.reachable(name)}
    options = ((origin, moves.reachable(origin)) for origin in cases.origins() if origin not in winning)
    slips = {
        origin: len(each & winning) for origin, each in options if not (each <= winning or each.isdisjoint(winning))
    }
    for origin in sorted(slips, key=lambda name: cases.random.random() / slips[name]):
        yield _safe_reply(cases, origin, sorted(moves.reachable(origin) & winning))


def _safe_reply(cases: Cases, origin: str, slips: Collection[str]) -> Question:
    moves, goal = cases.moves, cases.goal or ""

    def mark(typed: str) -> Mark:
        station = station_named(cases.network, origin, typed)
        verdict = moves.check(origin, station)
        if not verdict.legal:
            return Mark(station, False, str(verdict), verdict)
        reply = moves.check(station, goal)
        return Mark(station, not reply.legal, f"{verdict}\nFrom there, {goal}: {reply}", reply)

    def new_track(station: str) -> tuple[int, int]:
        strips = excerpt_of([moves.check(name, goal) for name in (shown[0], station)]).strips
        return len(strips), sum(map(len, strips))

    safe = cases.shuffled(set(moves.destinations(origin)).difference(slips))
    # A safe move that is one action from being a slip is the hardest to tell from one.
    shown = [next((name for name in safe if goal in cases.near_misses(name)), safe[0])]
    shown += sorted(cases.shuffled(slips)[:MOST_SLIPS_TRIED], key=new_track)[:WRONG_CHOICES]
    text = f"Play is at {origin}. Name a legal move that does not let the next player reach {goal}."
    guidance = f"Among the legal moves are {'; '.join(sorted(shown))}. The track shown is their way to the goal."
    excerpt = excerpt_of(moves.check(name, goal) for name in sorted(shown))
    question = Question("safe-reply", WINNING, text, shown[0], mark, origin, excerpt=excerpt, guidance=guidance)
    return question._replace(right_stations=sorted(safe))


def _position(network: Network, case: Case) -> str:
    if case.called:
        return f"The calls so far: {'; '.join(case.called)}."
    arrival = f", reached on {network.lines[case.arrived_by].the_label}" if case.arrived_by else ""
    return f"Play is at {case.verdict.origin}{arrival}."


def _about(question: Question, verdict: Verdict) -> Question:
    return question._replace(origin=verdict.origin, destination=verdict.destination, excerpt=excerpt_of([verdict]))


def facts(network: Network, question: Question) -> Mapping[str, str]:
    """What the map says of the stations named, and of those that strips alone cannot show to be joined."""
    return {name: network.describe_station(name) for name in [*question.stations, *sorted(question.excerpt.off_track)]}
