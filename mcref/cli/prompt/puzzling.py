"""Setting puzzles at a prompt, with the map and the questions of a game."""

from collections.abc import Iterable

from mcref.cli.mapview.board import Board
from mcref.cli.output import Output
from mcref.cli.prompt.console import Console
from mcref.cli.prompt.dialogue import Dialogue
from mcref.game import CallSpec
from mcref.game.conversation import Conversation
from mcref.game.puzzle import Puzzle
from mcref.prose import counted

TRIES = 3
_SKIP, _QUIT = CallSpec("skip", "skip", "Give the answer."), CallSpec("quit", "quit", "Stop.")


def set_puzzles(console: Console, plain: bool, puzzles: Iterable[Puzzle]) -> int:
    """Gives how many were set."""
    results: list[bool] = []
    for puzzle in puzzles:
        puzzling = _Puzzling(puzzle, console, plain)
        puzzling.output.say(*[""] * bool(results), f"Puzzle {len(results) + 1}. {puzzle.task[0]}", *puzzle.task[1:])
        results.append(puzzling.run())
        if puzzling.leaving:
            break
    if results:
        puzzling.output.say(f"Solved: {sum(results)} of {counted(len(results), 'puzzle')}.")
    return len(results)


class _Puzzling(Dialogue):
    help_footer = f"You have {TRIES} tries. An illegal call costs none."

    def __init__(self, puzzle: Puzzle, console: Console, plain: bool) -> None:
        game, self.puzzle, self.tries = puzzle.game, puzzle, TRIES
        output = Output(network=game.network, plain=plain, screen=console.screen)
        commands = {_SKIP: lambda rest: setattr(self, "tries", 0), _QUIT: self.quit}
        super().__init__(game, console, Board(game.network, Conversation(game)), output, commands)
        self.viewer, self.conversation.asks = game.turn, False
        for word in "hint", "undo", "log":
            del self.conversation.commands[word]

    def run(self) -> bool:
        game, calls = self.game, self.game.calls
        with self.board.lock:
            while self.tries and not self.leaving:
                if (line := self.read(lambda: "Your call> ")) is None:
                    self.leaving = True
                elif not self.console.interactive:
                    self.output.say(f"Your call> {line.strip()[:200]}")
                self.take(line)
                if game.calls > calls:
                    is_right, why = self.puzzle.mark(game)
                    self.tries -= 1
                    self.output.say(
                        f"{'Right' if is_right else 'Wrong'}. {why}{' Try again.' * (self.tries > 0 and not is_right)}"
                    )
                    if is_right:
                        return True
                    del game.history[calls + 1 :]
        if not self.leaving:
            self.output.say(f"An answer: {self.puzzle.answer}")
        return False
