"""Everyone who is present at a hosted game, and what each of them is told as it goes on.

Every method is called with `lock` held. Nothing here waits for a connection, so no guest can hold up another.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from mcref.cli.mapview.board import Board
from mcref.errors import McrefError
from mcref.game import CallSpec, reports
from mcref.game.autoplay import bot_turns
from mcref.game.calls import split_word
from mcref.game.conversation import ONLOOKER, Confirmation, Conversation, Reply, UndoVote
from mcref.game.engine import Entry, Game
from mcref.game.recordformat import blaming_the_record
from mcref.game.review import reviewer_of
from mcref.game.verdict import Verdict
from mcref.prose import counted

SAY = CallSpec("say", "say TEXT", "Chat to the table.")
WHO = CallSpec("who", "who", "Who is connected.")
REVIEW = CallSpec("review", "review", "Once the game is over, where it was won and lost.")
TABLE_COMMANDS = SAY, WHO, REVIEW
_HOST_ONLY = {
    "save": "`save` files.",
    "draw": "`draw` files. To propose a draw, call `offer draw`.",
    "bot": "give a seat to the computer.",
    "invite": "send invitations.",
}
_MOST_CALLS_RECALLED, _CALLS_FOR_AN_ONLOOKER, _MOST_CHAT_KEPT = 100, 8, 50


class Listener(Protocol):
    seat: str  # a player, or `ONLOOKER`
    name: str  # of the host, who is no mere onlooker

    def hear(self, lines: list[str], rings: bool = False) -> None: ...
    def look(self) -> None:
        """The game has changed."""


class Table:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.conversation = Conversation(game)
        self.board = Board(game.network, self.conversation)
        self.lock = self.board.lock
        self.undo_vote = UndoVote()
        self.present: list[Listener] = []
        self._told = list(game.history)
        self._turn = game.turn
        self._speaker: Listener | None = None  # who hears of their own call from its reply
        self._chat: deque[tuple[int, str]] = deque(maxlen=_MOST_CHAT_KEPT)  # each with the calls made before it
        self._changed = threading.Condition(self.lock)
        self._reviewed: tuple[Entry, str] | None = None
        self._is_open = True
        game.on_change = self._tell_of_change

    # Coming and going

    def arrive(self, listener: Listener) -> list[str]:
        """What they have missed: all since their last call, for a connection may be dead long before that shows."""
        game, seat = self.game, listener.seat
        if seat and not self._is_here(seat):
            self.announce(f"{seat} is here.")
        self.present.append(listener)
        own = next((number for number in range(game.calls, 0, -1) if game.history[number].player == seat), 0)
        since = max(own, game.calls + 1 - (_MOST_CALLS_RECALLED if seat else _CALLS_FOR_AN_ONLOOKER))
        told = [(heard.number, line) for heard in self.conversation.news(since - 1, seat) for line in heard.lines]
        told += [(number, line) for number, line in self._chat if number >= since]
        earlier = [f"`log` has the {counted(since - 1, 'call')} before these."] * (since > 1)
        return [*earlier, *(line for _, line in sorted(told, key=lambda item: item[0])), *self.awaited(seat)]

    def leave(self, listener: Listener) -> None:
        self.present.remove(listener)
        if listener.seat and not self._is_here(listener.seat):
            self.announce(f"{listener.seat} has gone.")

    def _is_here(self, seat: str) -> bool:
        return any(listener.seat == seat for listener in self.present)

    def who(self) -> list[str]:
        def state(player: str) -> str:
            level, is_here = self.game.bots.get(player), self._is_here(player)
            return f"{level} bot{', and looking on' * is_here}" if level else f"{'not ' * (not is_here)}connected"

        onlookers = sum(listener.seat == ONLOOKER and not listener.name for listener in self.present)
        return [*(f"{player}: {state(player)}" for player in self.game.players), f"Onlookers: {onlookers}"]

    # Speaking

    def say(self, conversation: Conversation, line: str, seat: str, speaker: Listener | None) -> Reply:
        word = split_word(line)[0]
        is_station = self.game.network.names.is_whole_name(line)
        if word in _HOST_ONLY and word not in conversation.commands and not is_station:
            raise McrefError(f"Only the host may {_HOST_ONLY[word]}", code="usage")
        # Someone whose seat a bot has taken may still ask and chat.
        looks_on = seat in self.game.bots and word in conversation.commands
        with self._speaking(speaker):
            reply = conversation.say(line, ONLOOKER if looks_on else seat)
        word, rest = reply.command if reply.kind == "command" else ("", "")
        if word == WHO.word:
            return Reply("report", Verdict.accept("\n".join(self.who())))
        if word == REVIEW.word:
            if self.game.turn:
                raise McrefError("The game is not over. Ask again at the end.", code="usage")
            return Reply("report", Verdict.accept(self._review(self.game.history[-1])))
        if word == SAY.word:
            if not rest:
                raise McrefError("Say what? Put your words after `say`.", code="usage")
            said = f"{seat or (speaker and speaker.name) or 'An onlooker'} says: {rest}"
            self._chat.append((self.game.calls, said))
            reply = Reply("report", Verdict.accept(said), announcement=said)
        if reply.announcement:
            self.announce(reply.announcement, speaker)
        return reply

    def _review(self, last: Entry) -> str:
        """Worked out once, however many ask."""
        if self._reviewed is None or self._reviewed[0] is not last:
            reviewer = reviewer_of(self.game)
            self._reviewed = last, "\n".join([*map(str, found := reviewer.findings()), *reviewer.summary(found)])
        return self._reviewed[1]

    def confirm(self, conversation: Conversation, asked: Confirmation, speaker: Listener) -> Reply:
        with self._speaking(speaker):
            return conversation.confirm(asked)

    @contextmanager
    def _speaking(self, speaker: Listener | None) -> Iterator[None]:
        self._speaker = speaker
        try:
            yield
        finally:
            self._speaker = None

    # Telling

    def announce(self, line: str, but: Listener | None = None) -> None:
        for listener in self.present:
            if listener is not but:
                listener.hear([line])

    def awaited(self, seat: str) -> list[str]:
        game = self.game
        if game.turn in game.bots:
            return []
        if game.turn is None:
            return [game.status(), "`review` says where it was won and lost."]
        return [*(game.variant.briefing(game.view(seat)) if seat == game.turn else ()), game.status()]

    def _tell_of_change(self) -> None:
        game, told = self.game, self._told
        undone = [reports.taken_back(told[len(game.history) :])] * (len(told) > len(game.history))
        has_passed, self._turn = game.turn != self._turn, game.turn
        lines = {
            seat: [
                *undone,
                *(it for heard in self.conversation.news(len(told) - 1, seat) for it in heard.lines),
                *self.awaited(seat),
            ]
            for seat in {listener.seat for listener in self.present}
        }
        told[:] = game.history
        for listener in self.present:
            listener.look()
            if listener is not self._speaker:
                listener.hear(lines[listener.seat], rings=has_passed and listener.seat == game.turn)
        self.wake_bots()

    # The bots

    def wake_bots(self) -> None:
        self._changed.notify()

    def play_bots(self) -> None:
        """For a thread of its own. People may speak between two of the bots' calls."""
        with self.lock:
            while self._is_open:
                try:
                    with blaming_the_record(self.game):
                        has_called = next(bot_turns(self.game), None) is not None
                except Exception as error:
                    has_called = False
                    self.announce(
                        f"The computer's call failed. {error if isinstance(error, McrefError) else repr(error)}"
                    )
                self._changed.wait(0.005 if has_called else None)

    def close(self) -> None:
        self._is_open = False
        self.announce("The host has stopped. The same invitation will work when the game is resumed.")
        self.wake_bots()
