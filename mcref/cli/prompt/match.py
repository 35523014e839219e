"""One game after another: the score, and what is offered as each ends."""

import os
import re
from collections import Counter
from itertools import count, islice
from random import Random

from mcref.cli.output import Output
from mcref.cli.prompt.console import Console
from mcref.cli.prompt.session import Session
from mcref.cli.replies import show_review
from mcref.game.engine import Game
from mcref.game.record import save_game
from mcref.game.recordformat import blaming_the_record
from mcref.prose import counted, listed

_PUZZLES = 3


class Match:
    """With no `best_of`, a rematch is offered for as long as it is wanted."""

    def __init__(self, first: Game, console: Console, plain: bool, best_of: int | None) -> None:
        self.first, self.console, self.plain, self.best_of = first, console, plain, best_of
        self.output = Output(network=first.network, plain=plain, screen=console.screen)
        self.wins: Counter[str | None] = Counter()

    def play(self) -> None:
        game: Game | None = self.first
        while game:
            with game, blaming_the_record(game):
                session = Session(game, self.console, self.plain)
                session.run()
                with session.board.lock:
                    game = self._after(game) if not (game.turn or session.leaving) else None

    def _after(self, game: Game) -> Game | None:
        from mcref.game.review import reviewer_of

        self.wins[game.winner] += 1
        if self.best_of or self.wins.total() > 1:
            self.output.say(self._score())
        goes_on = bool(self.best_of) and not self._is_decided()
        if not self.console.interactive:
            return _rematch(game) if goes_on else None
        if (reviewer := reviewer_of(game)).is_exact:
            reviewer.learn_from_slips(reviewer.findings())
        self.console.discard_typed_ahead()
        ways = [
            "r next game" if goes_on else "r rematch",
            "v review",
            *["p puzzles"] * bool(game.variant.puzzle_setters),
        ]
        while (key := self.console.key(f"{', '.join(ways)}, {'q' if goes_on else 'Enter to'} leave: ").lower()) != "r":
            if key == "v":
                show_review(self.output, reviewer)
            elif key == "p" and game.variant.puzzle_setters:
                self._puzzles(game)
            elif goes_on and key == "\n":
                break
            elif key in ("", "\n", "q") or not key.isprintable():
                return None
        if self.best_of and not goes_on:
            self.wins.clear()
        return _rematch(game)

    def _puzzles(self, game: Game) -> None:
        from mcref.cli.prompt.puzzling import set_puzzles
        from mcref.game.puzzle import puzzles

        found, lock = (
            islice(puzzles(game.variant, list(game.variant.puzzle_setters), Random()), _PUZZLES),
            self.console.lock,
        )
        if not set_puzzles(self.console, self.plain, (puzzle for _, puzzle in found)):
            self.output.say("No puzzle was found on this map.")
        self.console.lock = lock

    def _is_decided(self) -> bool:
        best, second, *_ = sorted((*(self.wins[player] for player in self.first.players), 0), reverse=True)
        left = (self.best_of or 0) - self.wins.total()
        return left <= 0 or best > second + left

    def _score(self) -> str:
        wins, players = self.wins, self.first.players
        score = ", ".join(
            [*(f"{player} {wins[player]}" for player in players), *[f"{wins[None]} drawn"] * bool(wins[None])]
        )
        said = f"After {counted(wins.total(), 'game')}{f' of {self.best_of}' if self.best_of else ''}: {score}."
        if not (self.best_of and self._is_decided()):
            return said
        leaders = [player for player in players if wins[player] == max(map(wins.__getitem__, players))]
        return (
            f"{said} The match is tied between {listed(leaders)}."
            if leaders[1:]
            else f"{said} {leaders[0]} wins the match."
        )


def _rematch(game: Game) -> Game:
    """Everyone moves up a seat. It is recorded beside the last game."""
    again = Game(game.variant, (*game.players[1:], game.players[0]), game.bots, game.seed + 1)
    if game.journal:
        stem, ending = os.path.splitext(game.journal.path)
        places = (f"{re.sub(r'-game[0-9]+$', '', stem)}-game{number}{ending}" for number in count(2))
        save_game(again, next(place for place in places if not os.path.lexists(place)))
    return again
