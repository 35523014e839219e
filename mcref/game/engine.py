"""A game in progress: calls go in, and a history of immutable states comes out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple, Protocol, Self

from mcref.errors import InvalidCall, McrefError, StaleRuling
from mcref.files.text import check_length
from mcref.game.chance import Chance
from mcref.game.draws import (
    ACCEPT_DRAW,
    DECLINE_DRAW,
    EVENT_PREFIX,
    Table,
    apply_table_event,
    ending,
    judge_table_call,
    table_call,
)
from mcref.game.players import bot_levels, find_player
from mcref.game.registry import unknown_choice
from mcref.game.variant import AnyVariant, Event, Outcome, Ruling
from mcref.game.verdict import Verdict
from mcref.network import Route
from mcref.prose import has_controls, quoted


class Entry(NamedTuple):
    """One call that stands, and the game just after it. The first entry is the set-up, and has no player."""

    player: str
    call: str
    verdict: Verdict
    events: Sequence[Event]
    state: Any
    table: Table
    chances: int  # chance events so far
    turns: int  # how often the call has passed to another player; counted only in a game of bots alone


class Journal(Protocol):
    """Where a game writes itself. A write that fails raises, and the game then stays as it was."""

    path: str

    def write_entry(self, entry: Entry) -> None: ...
    def write_undo(self, calls: int) -> None: ...
    def close(self) -> None: ...


class IllegalCall(McrefError):
    """Raised by `Game.play`, for programs that would rather not look at a verdict."""

    code = "illegal-call"
    exit_status = 1

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(str(verdict))
        self.verdict = verdict


class _Judged(Ruling):
    """A ruling that remembers the position which it is about."""

    after: Entry


class Game:
    """Made by `mcref.new_game` or `mcref.open_game`."""

    def __init__(
        self,
        variant: AnyVariant,
        players: Sequence[str],
        bots: Mapping[str, str],
        seed: int,
        setup: tuple[Sequence[Event], int] | None = None,
    ) -> None:
        """`setup` gives the recorded opening events and their count of chance events."""
        self.variant = variant
        self.network = variant.network
        self.players = tuple(players)
        self.bots = dict(bots)
        self.seated_bots = dict(bots)  # `bots` may gain some that stand in for absent people
        self.seed = seed
        self.journal: Journal | None = None
        self.on_change: Callable[[], None] | None = None  # called once a call or an undo is in the record
        self.notes: list[str] = []  # what was amiss in the record, but did not stop it from opening
        self.read_from: list[tuple[str, int]] = []  # the file and line of each entry that came from a record
        self._unattended = len(self.bots) == len(self.players)
        start = variant.start_with_bots(self.players, self.bots)
        self.before_setup = Entry("", "", Verdict.accept(""), (), start, Table(), 0, 0)
        if setup is None:
            first = self.follow(self.before_setup, "", "", Ruling(self.before_setup.verdict))
        else:
            first = self.replay(self.before_setup, "", "", self.before_setup.verdict, *setup)
        self.history = [first]

    # Looking

    @property
    def state(self) -> Any:
        return self.history[-1].state

    @property
    def outcome(self) -> Outcome | None:
        last = self.history[-1]
        return last.table.ending or self.variant.outcome(last.state)

    @property
    def winner(self) -> str | None:
        return outcome.winner if (outcome := self.outcome) else None

    @property
    def turn(self) -> str | None:
        """Whose call is awaited. None once the game is over."""
        return None if self.outcome else self.variant.turn(self.history[-1].state)

    @property
    def calls(self) -> int:
        """How many calls stand."""
        return len(self.history) - 1

    @property
    def humans(self) -> list[str]:
        return [player for player in self.players if player not in self.bots]

    @property
    def last_route(self) -> Route:
        return next((entry.verdict.route for entry in reversed(self.history) if entry.verdict.route), ())

    def player(self, typed: str) -> str:
        return typed if typed in self.players else find_player(self.players, typed)

    def view(self, viewer: str | None = None) -> Any:
        """What that player may see; with no player, what an onlooker may."""
        return self.variant.view(self.state, None if viewer is None else self.player(viewer))

    def legal_calls(self) -> Sequence[str]:
        """What the awaited player may say, table calls aside."""
        variant, last = self.variant, self.history[-1]
        if last.table.ending or variant.outcome(last.state):
            return ()
        return variant.legal_calls(variant.view(last.state, variant.turn(last.state)))

    def status(self) -> str:
        """One public line: the result, or whose call is awaited."""
        return outcome.reason if (outcome := self.outcome) else self.variant.awaiting(self.view())

    def news(self, number: int, viewer: str | None = None) -> Iterator[str]:
        """What the viewer is told of the events of call `number`. Call 0 is the set-up."""
        state = (self.history[number - 1] if number else self.before_setup).state
        for event in self.history[number].events:
            if not event["type"].startswith(EVENT_PREFIX):
                if told := self.variant.narrate(state, event, viewer):
                    yield told
                state = self.variant.apply(state, event)

    # Playing

    def call(self, text: str, player: str | None = None) -> Verdict:
        """Judges a call, and makes it if it is legal. Without a player it is the awaited one who speaks."""
        speaker, call, ruling = self._judge(text, player, self.history[-1])
        if ruling.verdict.legal:
            self.commit(speaker, call, ruling)
        return ruling.verdict

    def play(self, text: str, player: str | None = None) -> Verdict:
        """Like `call`, but raises `IllegalCall` unless the call stands."""
        verdict = self.call(text, player)
        if not verdict.legal:
            raise IllegalCall(verdict)
        return verdict

    def judge(self, text: str, player: str | None = None, at: int = -1) -> tuple[str, str, Ruling]:
        """The speaker, the call tidied, and its ruling after call `at`. Nothing changes, and no die is rolled."""
        speaker, call, ruling = self._judge(text, player, self.history[at])
        judged = _Judged(*ruling)
        judged.after = self.history[at]
        return speaker, call, judged

    def stand_in(self, player: str, level: str | None) -> None:
        """Hands a person's seat to a bot, or with no level back again. The record does not tell their calls apart."""
        if player in self.seated_bots:
            raise McrefError(f"{player} is a computer player.", code="usage")
        if level is None:
            self.bots.pop(player, None)
        elif level not in bot_levels(self.variant):
            raise unknown_choice("level", level, bot_levels(self.variant))
        elif self.humans == [player]:
            raise McrefError(f"{player} is the last person in the game, and keeps their seat.", code="usage")
        else:
            self.bots[player] = level

    def trial(self, calls: int | None = None) -> Self:
        """A copy to try calls on, as things stand or as they stood after so many calls. It writes no record."""
        trial = copy(self)
        trial.journal, trial.on_change, trial.history = None, None, self.history[: None if calls is None else calls + 1]
        return trial

    def _judge(self, text: str, player: str | None, last: Entry) -> tuple[str, str, Ruling]:
        is_station = text in self.network.stations
        call = text if is_station else _tidy(text)
        speaker = None if player is None else self.player(player)
        if outcome := last.table.ending or self.variant.outcome(last.state):
            return speaker or "", call, Ruling(Verdict.refuse("game-over", f"The game is over. {outcome.reason}"))
        awaited = self.variant.turn(last.state)
        if not is_station and (shared := table_call(call)):
            if speaker is None and shared in (ACCEPT_DRAW, DECLINE_DRAW):
                speaker = next((p for p in [awaited, *self.humans] if p not in last.table.agreed), None)
            speaker = speaker or awaited
            return speaker, call, judge_table_call(last.table, self.players, speaker, shared)
        if speaker and speaker != awaited and not self.variant.may_interject(last.state, speaker, call):
            reason = f"It is {awaited}'s call, not {speaker}'s."
            return speaker, call, Ruling(Verdict.refuse("out-of-turn", reason, "out of turn"))
        return speaker or awaited, call, self.variant.judge(last.state, speaker or awaited, call)

    def commit(self, player: str, call: str, ruling: Ruling) -> None:
        """Makes a call that `judge` has just found legal. It is on disk before it counts."""
        if not ruling.verdict.legal:
            raise IllegalCall(ruling.verdict)
        if getattr(ruling, "after", self.history[-1]) is not self.history[-1]:
            raise StaleRuling(call)
        entry = self.follow(self.history[-1], player, call, ruling)
        if self.journal:
            self.journal.write_entry(entry)
        self.history.append(entry)
        if self.on_change:
            self.on_change()

    def follow(self, last: Entry, player: str, call: str, ruling: Ruling) -> Entry:
        """The entry that a ruling leads to, with every shuffle, deal and die that falls due after it."""
        events = ruling.events
        state, table = self._apply(last.state, last.table, player, events)
        chance = Chance(self.seed, last.chances)
        while table.ending is None and (due := self.variant.settle(state, chance)):
            state, table = self._apply(state, table, player, due)
            events = [*events, *due]
        turns = self._turns(last, player, state) if self._unattended else 0
        if turns >= self.variant.turn_limit and not (table.ending or self.variant.outcome(state)):
            limit = ending(None, f"The game is drawn at the limit of {self.variant.turn_limit:,} turns.")
            events, table = [*events, limit], apply_table_event(table, limit)
        return Entry(player, call, ruling.verdict, events, state, table, chance.count, turns)

    def replay(
        self, last: Entry, player: str, call: str, verdict: Verdict, events: Sequence[Event], chances: int
    ) -> Entry:
        """The entry that recorded events lead to. Nothing is judged."""
        state, table = self._apply(last.state, last.table, player, events)
        return Entry(player, call, verdict, events, state, table, chances, self._turns(last, player, state))

    def _apply(self, state: Any, table: Table, player: str, events: Sequence[Event]) -> tuple[Any, Table]:
        for event in events:
            if event["type"].startswith(EVENT_PREFIX):
                table = apply_table_event(table, event)
            else:
                state = self.variant.apply(state, event)
                if table.agreed and player not in table.agreed:
                    table = Table()
        return state, table

    def _turns(self, last: Entry, player: str, state: Any) -> int:
        if not (self._unattended and player) or self.variant.outcome(state):
            return last.turns
        return last.turns + (self.variant.turn(state) != self.variant.turn(last.state))

    # Taking back

    def undoable(self) -> list[Entry]:
        """The calls that `undo` would take back: the last one that a person made, and the bots' since."""
        for number in range(self.calls, 0, -1):
            if self._unattended or self.history[number].player not in self.bots:
                return self.history[number:]
        return []

    def undo_unsees(self) -> bool:
        """Whether undoing would take back something secret that a player has seen."""
        return any(self.variant.reveals(event) for entry in self.undoable() for event in entry.events)

    def undo(self) -> list[Entry]:
        """Takes back those calls and returns them. Chance is wound back too, so it falls the same way again."""
        taken = self.undoable()
        if taken:
            if self.journal:
                self.journal.write_undo(len(taken))
            del self.history[-len(taken) :], self.read_from[len(self.history) :]
            if self.on_change:
                self.on_change()
        return taken

    # The record

    def close(self) -> None:
        """Lets go of the record, so that another writer may have it."""
        if self.journal:
            self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _tidy(text: str) -> str:
    check_length(text)
    call = text.replace("\t", " ").strip()
    if has_controls(call):
        raise InvalidCall(f"The call {quoted(call)} holds a control character. Type it again without one.")
    if not call:
        raise InvalidCall("The call is empty. Name a station.")
    return " ".join(call.split())
