from mcref.chancery.deadlock.position import Position, Seat
from mcref.chancery.play.openings import SUREST_OPENING, catalogue, openings
from mcref.chancery.rules.board import Board
from mcref.chancery.search.generator import RuledMoves
from tests.support import small_map


def test_those_offered_stop_every_first_turn_win(london):
    pawns = ["Morden", "Epping"]
    offered = list(openings(london, london.goal, Position(tuple(Seat(pawn, pawn) for pawn in pawns))))
    assert len(offered) >= 12 and "Season Ticket" not in [law.name for law in offered]  # Morden needs no change
    for law in offered:
        moves = RuledMoves(london, london.goal, [law], Board())
        assert [moves.check(pawn, london.goal).legal for pawn in pawns] == [False, False]


def test_a_map_with_only_lines_has_some():
    network = small_map("lines:\n  Red: [Ash, Beech, Cedar]\n")
    assert all("zones" not in law.tree.reads for law in catalogue(network, "Beech"))
    position = Position((Seat("Ann", "Ash"), Seat("Bob", "Cedar")))
    assert SUREST_OPENING in [law.number for law in openings(network, "Beech", position)]
