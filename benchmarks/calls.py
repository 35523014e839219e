"""How much talk that states no rule is understood: `python -m benchmarks.calls [FILE] [--show]`.

calls.tsv is a blind set. Nothing may be trained or tuned on it, so `--show`, which lists misses, is for other files.
"""

import sys
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path

from mcref import McrefError, new_game
from mcref.chancery.language.proposer.calls import INTENTS, TALK
from mcref.chancery.play.parsing import parse_journey
from mcref.chancery.rules.board import kind_key
from mcref.errors import IncompleteCall
from mcref.game.autoplay import let_pass
from mcref.game.conversation import Conversation
from training.calls import read_calls
from training.examples import LONDON

BLIND = Path(__file__).with_suffix(".tsv")
PLAYERS, STARTS = ["Ann", "Bob", "Cy"], ["Chesham", "Upminster", "Cheshunt"]


def games():
    """One that waits at each stage."""
    game = next(game for seed in count() if (game := new_game("chancery", PLAYERS, seed=seed)).turn == PLAYERS[0])
    found = {"pawn": game.trial()}
    for call in [*STARTS, "variant nobody wins on their first go"]:
        game.play(call)
    list(let_pass(game))
    for stage, call in {"move": "Bank", "veto": "veto table no humming", "reply": "challenge"}.items():
        found[stage] = game.trial()
        game.play(call)
    return found | {"vote": game}


def meaning(call):
    if call in INTENTS:
        return call
    try:
        (_, destination, via), token, lines = parse_journey(LONDON, call, ())
    except McrefError:
        return None
    return destination, via, set(lines), token and token._replace(kind=kind_key(token.kind))


def outcome(game, row):
    """One of outright, misread, first, offered and missed, with what the referee said."""
    trial = game.trial()
    try:
        reply = Conversation(trial, runs_bots=False).say(row.said)
    except IncompleteCall as error:
        return "outright" if error.stem == row.call else "missed", [error.message]
    except McrefError as error:
        offered = list(map(meaning, error.suggestions[:3]))
        if row.call == TALK:
            return "offered" if offered else "outright", error.suggestions
        meant = meaning(row.call)
        return "first" if meant in offered[:1] else "offered" if meant in offered else "missed", error.suggestions
    if reply.verdict.destination and row.call not in INTENTS:
        is_right = meaning(row.said) == meaning(row.call)
    elif trial.calls == game.calls:
        return "outright" if row.call == TALK else "missed", reply.lines
    else:
        is_right = row.call in INTENTS and row.call != TALK and _first_events(game, row.call) == _events(trial, game)
    return "outright" if is_right else "misread", reply.lines


def _first_events(game, call):
    try:
        Conversation(trial := game.trial(), runs_bots=False).say(call)
    except IncompleteCall:
        return None
    return _events(trial, game)


def _events(trial, game):
    return [entry.events for entry in trial.history[game.calls + 1 :]]


def main(arguments):
    waiting, counts = games(), defaultdict(Counter)
    for row in read_calls(next((each for each in arguments if each != "--show"), BLIND)):
        found, said = outcome(waiting[row.stage], row)
        group = "talk" if row.call == TALK else "other calls" if row.call in INTENTS else "moves"
        counts[group + " with a token" * (", place " in row.call)][found] += 1
        if "--show" in arguments and found in ("misread", "missed"):
            print(f"{found}: {row.said}", f"meant: {row.call}", *said, sep="\n    ")
    talk = counts.pop("talk")
    for group, found in sorted(counts.items()):
        first = found["outright"] + found["first"]
        print(
            f"{group}: {first + found['offered']} of {found.total()} are heard or offered, "
            f"{first} outright or as the first offer. {found['misread']} are misheard outright."
        )
    print(
        f"Of {talk.total()} that are no call, {talk['misread']} are taken as one, and {talk['offered']} draw an offer."
    )


if __name__ == "__main__":
    main(sys.argv[1:])
