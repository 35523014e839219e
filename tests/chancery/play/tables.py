"""Games of Chancery Lane, set up on a small map so that every proof is quick."""

import re
from itertools import count

from mcref.game.autoplay import let_pass
from mcref.game.record import new_game
from tests.support import small_map

TOWN = small_map("""
goal: Crescent
lines:
  Red: [Acton, Archway, Angel, Bank, Crescent, Camden, Edgware]
  Blue: [Brixton, Borough, Bank, Bow, Barking]
  Green: [Epping, Leyton, Angel, Kew, Richmond]
  Gold: [Morden, Oval, Borough, Neasden, Kew, Stanmore]
  Grey: [Uxbridge, Ruislip, Bow, Poplar, Camden, Watford]
""")
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
STARTS = ("Acton", "Brixton", "Epping", "Morden", "Uxbridge", "Barking", "Richmond", "Stanmore", "Watford")
VARIANT = "you can't win from a terminus"


def seated(players=3, starts=STARTS, **setup):
    """The pawns are down, and the last player is to announce the variant, so the first will move first."""
    names = NAMES[:players] if isinstance(players, int) else players
    setup = {"map": TOWN} | setup
    path = setup.pop("path", None)
    seed = next(seed for seed in count() if new_game("chancery", names, seed=seed, **setup).turn == names[-1])
    game = new_game("chancery", names, seed=seed, path=path, **setup)
    return play(game, starts[len(names) - 1], *starts[: len(names) - 1])


def table(players=3, variant=VARIANT, **setup):
    """Ann is to make the first move."""
    return stand(seated(players, **setup), f"variant {variant}")


def play(game, *calls):
    """`Bob> accept` says who speaks."""
    for call in calls:
        speaker, words = re.fullmatch(r"(?:([^=>]+)> )?(.*)", call, re.DOTALL).groups()
        game.play(words, speaker)
    return game


def stand(game, *calls):
    """Makes each call, and has everyone accept it."""
    for call in calls:
        list(let_pass(play(game, call)))
    return game


def poised(players=3, **setup):
    """Ann has called the goal from Archway, and Bob is to answer."""
    game = stand(table(players, **setup), "Archway", *["pass"] * (players - 1))
    return play(game, "Crescent")


def refusal(game, call, player=None):
    """The verdict on a call that must be refused and change nothing."""
    before = list(game.history)
    verdict = game.call(call, player)
    assert verdict.legal is False and game.history == before, verdict
    return verdict


def awaited(game):
    return game.state.stage, game.turn


def heard(game):
    """All that the table is told of the last call."""
    return " ".join([game.history[-1].verdict.reason, *game.news(game.calls)])


def answer(game, question):
    return "\n".join(game.variant.answer(game.view(), question))
