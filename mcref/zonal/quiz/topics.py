"""What the quiz teaches, and what a map needs before each topic can be asked."""

import re
from typing import NamedTuple

from mcref.game.registry import unknown_choice
from mcref.zonal.state import ZonalBase
from mcref.zonal.verdicts import NO_REPEATS

OPENING, JUMPS, ONE_ACTION, ANY_LINE = "opening", "rule-2", "rule-3", "rule-4"
FIRST_JUMP, OFF_THE_LINE, WINNING = "rule-5", "rule-6", "rule-7"


class Topic(NamedTuple):
    title: str
    lesson: str  # said after a wrong answer


TOPICS = {
    OPENING: Topic(
        "The opening",
        "A boundary station counts for both of its zones. Two lines make an intersection even where they share "
        "track, and so does a link.",
    ),
    JUMPS: Topic(
        "Rule 2: a jump stays in one zone",
        "A jump joins two main-line stations that have a zone in common. A boundary station is in both of its zones.",
    ),
    ONE_ACTION: Topic(
        "Rule 3: one action a turn",
        "Riding is free. Each zone crossed into, each change of line and each jump is an action, and you have one.",
    ),
    ANY_LINE: Topic(
        "Rule 4: any line from an intersection",
        "However the last player arrived, choosing a line at the start is free. You still have just one action.",
    ),
    FIRST_JUMP: Topic(
        "Rule 5: a jump from the start",
        "A jump from the start is your action. You may ride on, in that zone, along a line that serves both ends.",
    ),
    OFF_THE_LINE: Topic(
        "Rule 6: a jump off the line ends the move",
        "After a jump, ride on only if the line that you were on serves the station where you land.",
    ),
    WINNING: Topic(
        "Rule 7: first to the goal wins",
        "Work back from the goal: never stop at a station from which one action reaches it.",
    ),
    NO_REPEATS: Topic("House rule: no repeats", "No station may be called twice, but a move may pass through one."),
}
_FREE_JUMP_LESSON = "Under free-opening-jump, a jump from the start costs nothing, and one action may follow it."


def lesson(rules: ZonalBase, topic: str) -> str:
    free_jump = topic == FIRST_JUMP and rules.moves.search.free_opening_jump
    return _FREE_JUMP_LESSON if free_jump else TOPICS[topic].lesson


def find_topic(typed: str) -> str:
    """Takes `rule-3`, `Rule 3` or `3`."""
    name = re.sub(r"^(?:rule)?[-_ ]*(?=\d)", "rule-", typed.strip().lower()).replace(" ", "-")
    if name not in TOPICS:
        raise unknown_choice("topic", typed, TOPICS)
    return name


def what_is_lacking(rules: ZonalBase, topic: str) -> str | None:
    """Why the topic plainly cannot be asked, as a clause."""
    network = rules.network
    if topic == NO_REPEATS and not rules.no_repeats:
        return f"--house {NO_REPEATS} was not given"
    if topic == WINNING and rules.goal is None:
        return "the map names no goal (choose one with --goal)"
    if topic == ONE_ACTION and len(network.zones) == 1 and len(network.lines) == 1:
        return "the map has one line and one zone, so no move needs an action"
    if topic == ANY_LINE and not any(len(station.lines) > 1 for station in network.stations.values()):
        return "no station is on two lines"
    if topic == OPENING and not rules.moves.destinations(None):
        return f"the map lacks {rules.moves.opening_rule()}"
    if topic in (JUMPS, FIRST_JUMP, OFF_THE_LINE):
        main_line = sum(station.main_line for station in network.stations.values())
        if main_line < 2:
            return f"the map marks {'only one station' if main_line else 'no station'} as `main_line`"
        if topic != JUMPS and all(len(names) < 2 for names in rules.moves.search.main_line_in.values()):
            return "no two main-line stations share a zone"
    return None
