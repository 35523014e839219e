"""The position, and how each event changes it. Nothing here judges, or looks at a deck."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from mcref.game import Event

TaskKind = Literal["deal", "draw", "discard", "lose", "spend"]  # to lose a card is to discard it at random


class Play(NamedTuple):
    """A card, and what its player named."""

    card: str
    player: str = ""
    line: str = ""
    direction: str = ""
    things: tuple[str, ...] = ()
    stations: tuple[str, ...] = ()


class InPlay(NamedTuple):
    """A Thing on the table, or the lasting effect of an Action that has been discarded."""

    number: int
    play: Play
    owner: str
    holder: str  # whom it lies in front of
    here: str  # where its owner stood
    is_thing: bool
    first_turn: int
    last_turn: int | None
    counter: str = ""  # the name of the counter that it put on the map
    spent: bool = False  # its counter has been cleared, so it does nothing
    doomed: bool = False  # its owner destroys it as this turn ends


class Task(NamedTuple):
    """Something that must happen before play goes on."""

    kind: TaskKind
    player: str
    cards: int | None = 1  # None for a whole hand
    why: str = ""


class Board(NamedTuple):
    """All that everyone can see."""

    players: tuple[str, ...]
    stations: tuple[str, ...] = ()  # shorter than `players` until everyone has started
    pack: tuple[str, ...] = ()  # every card in the game
    turn: int = 0  # the first is 1
    fresh: bool = True  # nothing has been done in this turn yet
    moved: bool = False
    ending: bool = False
    blocks: frozenset[str] = frozenset()
    in_play: tuple[InPlay, ...] = ()
    laid: int = 0  # how many have ever been in play
    resolving: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    tasks: tuple[Task, ...] = ()
    winner: str | None = None

    @property
    def mover(self) -> str:
        return self.players[(self.turn - 1 if self.turn else len(self.stations)) % len(self.players)]

    @property
    def awaited(self) -> str:
        return self.tasks[0].player if self.tasks else self.mover

    @property
    def things(self) -> dict[str, InPlay]:
        """By the name that a call uses. Copies of one card are told apart by whose they are, then by number."""
        things = [entry for entry in self.in_play if entry.is_thing]
        names = [thing.play.card for thing in things]
        labelled: dict[str, InPlay] = {}
        for name, thing in zip(names, things, strict=True):
            label = name if names.count(name) == 1 else f"{thing.holder}'s {name}"
            labelled[f"{label} {thing.number}" if label in labelled else label] = thing
        return labelled

    def station(self, player: str) -> str:
        return self.stations[self.players.index(player)]

    def entry(self, number: int) -> InPlay:
        return {entry.number: entry for entry in self.in_play}[number]


class State(NamedTuple):
    board: Board
    hands: tuple[tuple[str, ...], ...]  # each in alphabetical order
    pile: tuple[str, ...] = ()  # the top card first

    def hand(self, player: str) -> tuple[str, ...]:
        return self.hands[self.board.players.index(player)]

    def view(self, viewer: str | None) -> View:
        hand = () if viewer is None else self.hand(viewer)
        return View(self.board, viewer, hand, tuple(map(len, self.hands)), len(self.pile))


class View(NamedTuple):
    """What one player may see. An onlooker has no name and no hand."""

    board: Board
    viewer: str | None
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    pile_size: int

    @property
    def is_awaited(self) -> bool:
        return self.viewer == self.board.awaited and not self.board.winner


def without(cards: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def owes(kind: TaskKind, player: str, cards: int | None = 1, why: str = "") -> Event:
    return {"type": "owes", "task": kind, "player": player, "cards": cards, "why": why}


def apply_event(state: State, event: Event) -> State:
    board, hands, pile = state
    match event["type"]:
        case "shuffled":
            return State(board._replace(discards=()), hands, tuple(map(str, event["pile"])))
        case "drew":
            hand = (*state.hand(event["player"]), *event["cards"])
            board, pile = _paid(board, len(event["cards"])), without(pile, event["cards"])
        case "discarded":
            hand = without(state.hand(event["player"]), event["cards"])
            board = _paid(board, len(event["cards"]))._replace(discards=(*board.discards, *event["cards"]))
        case "played":
            hand = without(state.hand(event["player"]), [event["card"]])
            board = board._replace(resolving=(event["card"],), fresh=False)
        case _:
            return State(change_board(board, event), hands, pile)
    seat = board.players.index(event["player"])
    return State(board, (*hands[:seat], tuple(sorted(hand)), *hands[seat + 1 :]), pile)


def _paid(board: Board, cards: int) -> Board:
    """The first task, less these cards. A payment of none closes it, since there was nothing to pay with."""
    task, *later = board.tasks
    left = [task._replace(cards=task.cards - cards)] if task.cards and 0 < cards < task.cards else []
    return board._replace(tasks=(*left, *later))


def change_board(board: Board, event: Event) -> Board:
    match event["type"]:
        case "pack":
            return board._replace(pack=tuple(event["cards"]), discards=tuple(event["cards"]))
        case "started":
            return board._replace(stations=(*board.stations, event["station"]))
        case "turn":
            return board._replace(turn=board.turn + 1, fresh=True, moved=False, ending=False)
        case "moved" | "sent":
            seat = board.players.index(event["player"])
            stations = (*board.stations[:seat], event["station"], *board.stations[seat + 1 :])
            return board._replace(stations=stations, fresh=False, moved=board.moved or event["type"] == "moved")
        case "blocks":
            return board._replace(blocks=board.blocks.difference(event["removed"]).union(event["added"]))
        case "cleared":
            in_play = tuple(entry._replace(spent=True) if entry.counter else entry for entry in board.in_play)
            return board._replace(blocks=frozenset(), in_play=in_play)
        case "laid":
            return _laid(board, event)
        case "doomed":
            doomed = board.entry(event["number"])
            in_play = tuple(entry._replace(doomed=True) if entry is doomed else entry for entry in board.in_play)
            return board._replace(in_play=in_play, fresh=False)
        case "removed":
            gone = board.entry(event["number"])
            discards = (*board.discards, gone.play.card) if gone.is_thing else board.discards
            return board._replace(in_play=tuple(e for e in board.in_play if e is not gone), discards=discards)
        case "owes":
            task = Task(event["task"], event["player"], event["cards"], event["why"])
            return board._replace(tasks=(*board.tasks, task))
        case "spent":
            return board._replace(resolving=(), discards=board.discards + board.resolving, tasks=board.tasks[1:])
        case "ending":
            return board._replace(ending=True)
        case "won":
            return board._replace(winner=event["player"])
    raise ValueError(f"unknown event {event['type']}")


def _laid(board: Board, event: Event) -> Board:
    play = Play(event["card"], event["player"], event["line"], event["direction"], (), tuple(event["stations"]))
    fields = (event[key] for key in ("owner", "holder", "here", "thing", "first_turn", "last_turn", "counter"))
    entry = InPlay(board.laid + 1, play, *fields)
    resolving = () if entry.is_thing else board.resolving
    return board._replace(in_play=(*board.in_play, entry), laid=entry.number, resolving=resolving)
