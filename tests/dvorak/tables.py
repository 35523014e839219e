"""Dvorak games set up at a chosen position, with the cards stacked."""

from collections import Counter

from mcref.dvorak.state import Board, State
from mcref.game.record import new_game

GOAL = "Mornington Crescent"
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def table(*seats, pile=(), discards=(), blocks=(), **setup):
    """Each seat is a station and the cards held there. It is Ann's turn, and she has drawn.

    Only the cards named are in the game, so with no `pile` a player draws what has been discarded.
    """
    game = new_game("dvorak", NAMES[: len(seats)], seed=1, **setup)
    hands = tuple(tuple(sorted(seat[1:])) for seat in seats)
    pack = (*(card for hand in hands for card in hand), *pile, *discards)
    stations = tuple(seat[0] for seat in seats)
    board = Board(game.players, stations, pack or ("Knip",), 1, blocks=frozenset(blocks), discards=tuple(discards))
    game.history[0] = game.history[0]._replace(state=State(board, hands, tuple(pile)))
    return game


def dealt(seed=1, players=2, **setup):
    game = new_game("dvorak", NAMES[:players], seed=seed, **setup)
    play(game, *["Euston", "Oval", "Bank", "Angel", "Epping", "Brixton"][:players])
    return game


def play(game, *calls):
    for call in calls:
        game.play(call)
    return game


def refused(game, call):
    """The verdict on a call that must be illegal, and must cost nothing."""
    before = game.state
    verdict = game.call(call)
    assert verdict.legal is False, verdict
    assert game.state == before
    return verdict


def legal(game, call):
    return game.judge(call)[2].verdict.legal


def where(game, player="Ann"):
    return game.state.board.station(player)


def things(game):
    return list(game.state.board.things)


def hand(game, player="Ann"):
    return list(game.state.hand(player))


def news(game, viewer=None):
    return "\n".join(game.news(game.calls, viewer))


def all_cards(state):
    board = state.board
    on_table = [thing.play.card for thing in board.things.values()]
    return Counter([*sum(state.hands, ()), *state.pile, *board.discards, *board.resolving, *on_table])


def own_deck(path, cards):
    """The bundled deck and these cards, which are the lines under `cards:`."""
    path.write_text("extends: dvorak\ncards:\n" + cards, encoding="utf-8")
    return str(path)
