"""Every kind of rule tree that a record of format 1 may hold keeps its stored form, its words and its meaning."""

import json
import re

import pytest

from mcref.chancery.language.values import There
from mcref.chancery.rules.board import Board, Past, Token, Turn
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.readback import reading
from mcref.chancery.rules.storage import KINDS, from_json, to_json
from mcref.chancery.search.generator import RuledMoves
from mcref.network import Hop
from tests.support import ROOT

FIXTURES = sorted((ROOT / "tests/fixtures/format-1").glob("rule-trees*.jsonl"))
STORED = [json.loads(line) for fixture in FIXTURES for line in fixture.read_text().splitlines()]
RIVALS_MOVE = (Hop("Kennington", None), Hop("Oval", "Northern"))
BOARD = Board(
    tokens=(Token("block", "Stockwell"), Token("red", "Bank", "north")),
    pawns=("Oval", "Angel"),
    die=4,
    previous=(Hop("Pimlico", None), Hop("Vauxhall", "Victoria")),
    first_turn=False,
    mover="Ann",
    rival=RIVALS_MOVE,
    past=Past((Turn("Ann", vetoed=True), Turn("Bob", RIVALS_MOVE)), (("Ann", "Pimlico"), ("Bob", "Bank")), "Ann", 1),
)


def verdicts(london, tree):
    """A letter for the move from Vauxhall to each of a spread of stations."""
    moves = RuledMoves(london, london.goal, [Law(1, "", tree)], BOARD, at_table=True)
    ends = ["Oval", "Stockwell", "Pimlico", "Victoria", "Bank", london.goal, *sorted(london.stations)[::50]]
    return "".join("y" if moves.check("Vauxhall", end) else "n" for end in ends)


def holds_all_of(written, stored):
    """A node may have gained fields since, which take their defaults."""
    if isinstance(stored, dict):
        return all(holds_all_of(written[field], value) for field, value in stored.items())
    if isinstance(stored, list):
        return len(written) == len(stored) and all(map(holds_all_of, written, stored))
    return written == stored


def test_the_fixture_holds_every_kind_that_can_be_stored():
    assert set(re.findall(r'"is": "(\w+)"', json.dumps(STORED))) == set(KINDS)


def test_the_parser_s_own_nodes_cannot_be_stored():
    with pytest.raises(KeyError):
        to_json(There())
    with pytest.raises(KeyError):
        from_json({"is": "There"})


def test_a_stored_tree_opens_as_the_same_rule(london):
    for stored in STORED:
        tree = from_json(stored["tree"])
        assert (reading(tree), verdicts(london, tree)) == (stored["reading"], stored["verdicts"])
        assert holds_all_of(to_json(tree), stored["tree"])
