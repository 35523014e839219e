"""The state of a game of Chancery Lane, and how each event changes it. Nothing here judges."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from mcref.chancery.deadlock.position import Position, Seat
from mcref.chancery.language.definitions import bare_term
from mcref.chancery.language.setting import Definition
from mcref.chancery.rules.board import Past, Token, Turn, kind_key
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.log import Log
from mcref.chancery.rules.readback import reading
from mcref.chancery.rules.storage import on_todays_map, to_json
from mcref.chancery.rules.table import Tokens
from mcref.chancery.rules.topics import topics
from mcref.chancery.search.generator import Move
from mcref.game import Event, Outcome
from mcref.network import Network
from mcref.network.route import route_from_pairs

T = TypeVar("T")
_MOST_IN_A_TUPLE = 1_000

Purpose = Literal["variant", "veto", "rewording"]  # the last is a new wording of a rule just made
Motion = Literal["challenge", "cite", "clarify", "reword", "amend", "repeal", "stalemate", "supply", "add"]


class Stage(StrEnum):
    """Each is named for what is awaited."""

    LOT = auto()
    PAWN = auto()
    VARIANT = auto()
    MOVE = auto()
    VETO = auto()
    REPLY = auto()
    VOTE = auto()


class Proposal(NamedTuple):
    """A rule before the table."""

    law: Law
    purpose: Purpose
    tested: bool = False  # a challenge has failed already
    dubious: bool = False  # as the referee proved when it was put
    hopeless: bool = False  # likewise: nobody could win under it


class Ballot(NamedTuple):
    motion: Motion
    proposer: str
    law: Law | None
    resume: tuple[Stage, tuple[str, ...]]  # the stage and queue that it interrupted
    votes: tuple[tuple[str, bool], ...] = ()
    terms: tuple[Any, ...] = ()  # a supply's kind and count, or a list and the station to go on it
    hopeless: bool = False  # nobody could win if it were carried


class TableState(NamedTuple):
    players: tuple[str, ...]
    chips: tuple[int, ...]
    seats: tuple[Seat | None, ...]
    stage: Stage = Stage.LOT
    queue: tuple[str, ...] = ()  # who is still to speak at this stage
    mover: str = ""  # whose turn it is
    laws: tuple[Law, ...] = ()
    vetoed: tuple[tuple[int, Move], ...] = ()  # the number of each rule made this turn, with the move that it stopped
    taken_back: tuple[Move, ...] = ()  # this turn
    tokens: Sequence[Token] = ()
    supplies: tuple[tuple[str, int], ...] = ()
    die: int | None = None
    move: Move | None = None  # announced, and not yet standing
    strikes: tuple[str, ...] = ()  # an entry each time a player is shown dubious on this move
    proposal: Proposal | None = None
    ballot: Ballot | None = None
    defeated: tuple[tuple[str, int], ...] = ()  # motions lost since the last move or turn began, by rule number
    chips_lost: int = 0
    next_number: int = 1
    outcome: Outcome | None = None
    definitions: tuple[Definition, ...] = ()
    turns: Log[Turn] = Log()
    homes: tuple[tuple[str, str], ...] = ()  # each player's starting terminus
    additions: tuple[tuple[str, str], ...] = ()  # each list that the table has added to, with the station
    hopeless: bool = False  # nobody can win, as the referee proved when the rules last changed
    computers: frozenset[str] = frozenset()
    self_defence: bool = True  # the mover may overrule

    def chips_of(self, player: str) -> int:
        return self.chips[self.players.index(player)]

    def after(self, player: str) -> list[str]:
        """The others, clockwise."""
        index = self.players.index(player)
        return [*self.players[index + 1 :], *self.players[:index]]

    def may_overrule(self, player: str) -> bool:
        is_veto = self.proposal is not None and self.proposal.purpose == "veto"
        return is_veto and self.chips_of(player) > 0 and (self.self_defence or player != self.mover)

    @property
    def is_opening(self) -> bool:
        """Whether the variant is still to be settled."""
        return self.next_number == 1

    @property
    def round(self) -> int:
        has_won = self.outcome is not None and any(turn.player == self.mover for turn in self.turns[-1:])
        return sum(turn.player == self.mover for turn in self.turns) + (not has_won)

    @property
    def stations(self) -> list[str]:
        """Where the pawns are that are down."""
        return [seat.station for seat in self.seats if seat]

    @property
    def here(self) -> str:
        """Where the mover's pawn is."""
        return _needed(self.seats[self.players.index(self.mover)]).station

    @property
    def destination(self) -> str:
        """Where the announced move ends, if there is one."""
        return self.move.route[-1].station if self.move else ""

    @property
    def table_rules(self) -> list[Law]:
        return [law for law in self.laws if law.tree is None]

    @property
    def citable(self) -> list[Law]:
        """The table rules of which a vote has not cleared the announced move."""
        return [law for law in self.table_rules if ("cite", law.number) not in self.defeated]

    @property
    def kinds(self) -> tuple[str, ...]:
        """Every kind of token placed or mentioned, each by the first name it had."""
        mentioned = (tokens.kind for law in self.laws if law.tree for tokens in law.tree.find(Tokens))
        names = [*(kind for kind, _ in self.supplies), *(token.kind for token in self.tokens), *filter(None, mentioned)]
        return tuple(sorted({kind_key(name): name for name in reversed(names)}.values()))

    def position(self, first: str = "") -> Position:
        """The pawns that are down, in order of play from `first` or else the mover."""
        first = first or self.mover
        seats = tuple(filter(None, (self.seats[self.players.index(player)] for player in [first, *self.after(first)])))
        pasts = tuple(
            Past(self.turns, self.homes, name, self.chips_of(name), (), tuple(map(self.chips_of, self.after(name))))
            for name in (seat.name for seat in seats)
        )
        placed = [kind_key(token.kind) for token in self.tokens if self.supplies]
        supply = tuple((kind_key(kind), total - placed.count(kind_key(kind))) for kind, total in self.supplies)
        return Position(seats, tuple(self.tokens), supply, self.die, pasts, bool(self.taken_back))

    def opening_position(self) -> Position:
        """The variant is judged from the first player to move, who sits after its maker."""
        return self.position(self.after(self.mover)[0])


def opening_state(players: Sequence[str]) -> TableState:
    chips = 3 if len(players) == 2 else 2 if len(players) <= 5 else 1
    return TableState(tuple(players), (chips,) * len(players), (None,) * len(players))


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def _needed(value: T | None) -> T:
    if value is None:
        raise ValueError("an event is out of place")
    return value


def _law(stored: Any) -> Law | None:
    return None if stored is None else Law.from_json(stored)


def _terms(motion: str, stored: Any) -> tuple[Any, ...]:
    match motion, stored:
        case "supply", [str(), int()]:
            return tuple(stored)
        case "add", [str(topic), str()] if topic in topics():
            return tuple(stored)
        case "supply" | "add", _:
            raise ValueError("a motion lacks its terms")
    return ()


def restored(network: Network, event: Event) -> Event:
    """A recorded event with today's names for the stations of its route, its token and its rule."""
    current = network.current_name
    if event["type"] == "announced":
        route = [[current(station), by] for station, by in event["route"]]
        token = event["token"] and [event["token"][0], *map(current, event["token"][1:])]
        return event | {"route": route, "token": token}
    if (law := _law(event.get("law"))) and law.tree:
        tree = on_todays_map(law.tree, network)
        reading(tree)  # fails on any word that no rule has
        return event if tree == law.tree else event | {"law": event["law"] | {"tree": to_json(tree)}}
    return event


def applied(state: TableState, event: Event) -> TableState:
    match event:
        case {"type": "ask", "stage": str(stage), "players": [_, *_] as players}:
            return state._replace(stage=Stage(stage), queue=tuple(players))
        case {"type": "starter" | "turn", "player": player} if player in state.players:
            return state._replace(mover=player, die=None, vetoed=(), taken_back=(), strikes=(), defeated=())
        case {"type": "pawn", "player": player, "station": str(station)}:
            seats = _with(state.seats, state.players.index(player), Seat(player, station))
            return state._replace(seats=seats, homes=(*state.homes, (player, station)))
        case {"type": "chip", "player": player, "change": int(change)} if state.chips_of(player) + change >= 0:
            chips = _with(state.chips, state.players.index(player), state.chips_of(player) + change)
            return state._replace(chips=chips, chips_lost=state.chips_lost - change)
        case {"type": "rolled", "face": int(face)}:
            return state._replace(die=face)
        case {"type": "supply", "kind": str(kind), "count": int(total)}:
            return state._replace(supplies=(*state.supplies, (kind, total)))
        case {"type": "added", "list": str(topic), "station": str(station)} if topic in topics():
            return state._replace(additions=(*state.additions, (topic, station)))
        case {"type": "defined", "term": str(term), "meaning": str(meaning)} if bare_term(term) and meaning:
            others = (each for each in state.definitions if bare_term(each.term) != bare_term(term))
            return state._replace(definitions=(*others, Definition(term, meaning)))
        case {"type": "announced", "route": [_, _, *_] as route, "token": token}:
            move = Move(route_from_pairs(route), token and Token(*token))
            return state._replace(move=move, strikes=(), defeated=())
        case {"type": "stood" | "passed"}:
            return _turn_taken(state, _needed(state.move) if event["type"] == "stood" else None)
        case {"type": "taken-back"}:
            return state._replace(move=None, taken_back=(*state.taken_back, _needed(state.move)))
        case {"type": "proposed", "law": law, "purpose": purpose} if purpose in get_args(Purpose):
            findings = event.get("dubious") is True, event.get("hopeless") is True
            return state._replace(proposal=Proposal(Law.from_json(law), purpose, False, *findings))
        case {"type": "tested"}:
            return state._replace(proposal=_needed(state.proposal)._replace(tested=True))
        case {"type": "dropped", "dubious": bool(dubious)}:
            strikes = state.strikes + (_needed(state.proposal).law.maker,) * dubious
            return state._replace(proposal=None, strikes=strikes)
        case {"type": "bound"}:
            proposal = _needed(state.proposal)
            law, purpose, hopeless = proposal.law, proposal.purpose, proposal.hopeless
            vetoed = (*state.vetoed, (law.number, _needed(state.move))) if purpose == "veto" else state.vetoed
            return _enacted(state, law.number, law)._replace(proposal=None, vetoed=vetoed, hopeless=hopeless)
        case {"type": "changed", "number": int(number), "law": law}:
            return _enacted(state, number, _law(law))
        case {"type": "motion", "motion": motion, "player": player, "law": law} if motion in get_args(Motion):
            terms, hopeless = _terms(motion, event.get("terms")), event.get("hopeless") is True
            return state._replace(
                ballot=Ballot(motion, player, _law(law), (state.stage, state.queue), (), terms, hopeless)
            )
        case {"type": "voted", "player": str(player), "yes": bool(yes)}:
            ballot = _needed(state.ballot)
            return state._replace(ballot=ballot._replace(votes=(*ballot.votes, (player, yes))))
        case {"type": "counted", "carried": bool(carried)}:
            ballot = _needed(state.ballot)
            lost = () if carried else ((ballot.motion, ballot.law.number if ballot.law else 0),)
            stage, queue = ballot.resume
            changes_rules = carried and ballot.motion not in ("challenge", "cite", "supply") and not state.proposal
            state = state._replace(hopeless=ballot.hopeless) if changes_rules else state
            return state._replace(ballot=None, stage=stage, queue=queue, defeated=state.defeated + lost)
        case {"type": "ended", "winner": winner, "reason": str(reason)}:
            return state._replace(outcome=Outcome(winner, reason))
        case {"type": "note", "text": str()}:
            return state
    raise ValueError(f"no `{event['type']}` event like that can happen here")


def _turn_taken(state: TableState, move: Move | None) -> TableState:
    index = state.players.index(state.mover)
    seat = _needed(state.seats[index])._replace(first_turn=False)
    if move:
        seat = seat._replace(station=move.route[-1].station, previous=move.route)
    tokens = _with_token(state.tokens, move.token) if move and move.token else state.tokens
    turns = state.turns.plus(Turn(state.mover, move.route if move else (), bool(state.taken_back)))
    return state._replace(seats=_with(state.seats, index, seat), tokens=tokens, move=None, turns=turns)


def _with_token(tokens: Sequence[Token], token: Token) -> Sequence[Token]:
    """Programs expect a tuple, and get one in a game of any ordinary length."""
    if len(tokens) < _MOST_IN_A_TUPLE:
        return (*tokens, token)
    return (tokens if isinstance(tokens, Log) else Log(tokens)).plus(token)


def _enacted(state: TableState, number: int, law: Law | None) -> TableState:
    """Adds, replaces or removes the rule with that number."""
    laws = [*(other for other in state.laws if other.number != number), *([law] if law else [])]
    ordered = tuple(sorted(laws, key=lambda each: each.number))
    defeated = tuple(motion for motion in state.defeated if motion != ("cite", number))
    return state._replace(laws=ordered, defeated=defeated, next_number=max(state.next_number, number + 1))
