"""The interface that every variant implements, built in or not. docs/plugins.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from mcref.errors import McrefError
from mcref.files.text import Source
from mcref.game.calls import CallSpec, Completion, complete_move
from mcref.game.chance import Chance
from mcref.game.verdict import Verdict
from mcref.network import Network

State = TypeVar("State")
View = TypeVar("View")

Event = dict[str, Any]
"""Something that happened: a `type`, and values that come back from JSON unchanged (lists, not tuples)."""

ANY_ORDER = "any-order"
"""The house rule, in a variant that has it, under which whoever speaks may move. A thread is judged under it."""

BY_THE_DIAGRAM = "by-the-diagram"
"""The house rule, in a variant that has it, under which its network's corners and directions are the diagram's."""


class Option(NamedTuple):
    """A command-line option of a variant, as plain data.

    A position option may repeat, and reaches `Variant.generator`. A file option names a file whose text reaches
    the variant in `Setup.files`, and is copied into every record.
    """

    name: str
    metavar: str
    help: str
    is_file: bool = False


class Setup(NamedTuple):
    """What stays fixed for a whole game. `goal` is None only outside a game, on a map that names none."""

    network: Network
    goal: str | None
    houses: frozenset[str] = frozenset()
    files: Mapping[str, Source] = {}


class Solo(NamedTuple):
    """A way to make a contest of a game for one person. `why` follows the words that say what was chosen."""

    bots: int = 1
    houses: Sequence[str] = ()
    why: str = ""


class Ruling(NamedTuple):
    """A judged call. Only a legal one has events, and its verdict is read out to the whole table."""

    verdict: Verdict
    events: Sequence[Event] = ()
    confirm: str = ""  # a question for the speaker before the call stands; the reason's later lines lead up to it


class Outcome(NamedTuple):
    winner: str | None  # None for a draw
    reason: str


class Piece(NamedTuple):
    """Something on the board. `kind` is `pawn`, `block` or `token`; `label` is a player or a token's name."""

    kind: str
    station: str
    label: str


class MoveGenerator(ABC):
    """The legal moves of one position. An origin of None asks about openings. Names are printed names."""

    @abstractmethod
    def destinations(self, origin: str | None) -> Collection[str]:
        """Every station other than the origin to which `check` allows a move."""

    @abstractmethod
    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict: ...

    def undecided(self, origin: str | None) -> Collection[str]:
        """The stations about which `check` cannot decide."""
        return ()


class Situation(NamedTuple):
    """Where the next move starts, and what judges it."""

    generator: MoveGenerator
    origin: str | None


class Variant(ABC, Generic[State, View]):
    """One game's rules, bound to a map.

    A `State` is immutable and comparable, and holds every secret. Whatever shows or suggests is given a `View`,
    built from what one player may see. A simple game defines only the methods marked as required.
    """

    name: ClassVar[str]
    summary: ClassVar[str]
    title: ClassVar[str] = ""  # what players call it, if that is not just its name
    default_map: ClassVar[str] = "london"
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 20
    house_rules: ClassVar[Mapping[str, str]] = {}  # name: what it does
    options: ClassVar[Sequence[Option]] = ()
    calls: ClassVar[Sequence[CallSpec]] = (CallSpec("", "STATION", "Move there."),)
    bots: ClassVar[Mapping[str, str]] = {}  # level: "module:attribute", weakest first
    commands: ClassVar[Mapping[str, str]] = {}  # name: "module:attribute" of a click command
    solo_setups: ClassVar[Sequence[Solo]] = ()  # the first that the map allows is taken
    reviewer: ClassVar[str] = "mcref.game.review:Reviewer"
    puzzle_setters: ClassVar[Mapping[str, str]] = {}  # kind: "module:attribute", as `game.puzzle` describes
    station_keys: ClassVar[Collection[str]] = ("station", "stations", "from", "to")  # the keys of events that name one
    has_secrets: ClassVar[bool] = False
    turn_limit: ClassVar[int] = 1000  # a game with no human in it is drawn after this many turns

    def __init__(self, setup: Setup) -> None:
        """Raise `MapLacks`, through `Network.require`, if the map will not do."""
        self.setup = setup
        self.network = setup.network
        self.goal = setup.goal
        self.houses = setup.houses

    @classmethod
    def printed_name(cls) -> str:
        return cls.title or cls.name.title()

    # Required: the rules, and moves outside a game

    @abstractmethod
    def rules_text(self) -> list[str]:
        """The rules, a paragraph an item."""

    @abstractmethod
    def generator(self, position: Mapping[str, Sequence[str]]) -> MoveGenerator:
        """For `check` and `moves`. `position` has the values of those position options that were given."""

    # Required: play

    @abstractmethod
    def start(self, players: Sequence[str]) -> State: ...

    @abstractmethod
    def judge(self, state: State, player: str, call: str) -> Ruling:
        """Raise a `McrefError` for words that are no call. Chance has no part in this: see `settle`."""

    @abstractmethod
    def apply(self, state: State, event: Event) -> State:
        """The next state. It must not judge, since a record is opened by applying its events alone."""

    @abstractmethod
    def turn(self, state: State) -> str:
        """Whose call is awaited, while the game is on. It need not be the player whose move it is."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    # Required: what the players see. `OpenVariant` supplies `view`.

    @abstractmethod
    def view(self, state: State, viewer: str | None) -> View: ...

    @abstractmethod
    def legal_calls(self, view: View) -> Sequence[str]:
        """The awaited player's legal calls, from their own view, in a fixed order. Never empty in a live game.

        Where players may say infinitely many things, a fair selection.
        """

    @abstractmethod
    def situation(self, view: View) -> Situation: ...

    @abstractmethod
    def awaiting(self, view: View) -> str:
        """One public line: whose call is awaited, where they are, and what they may say."""

    @abstractmethod
    def pieces(self, view: View) -> Sequence[Piece]: ...

    # For a game that needs more than those give

    def start_with_bots(self, players: Sequence[str], bots: Collection[str]) -> State:
        """For rules that depend on which of the players are people."""
        return self.start(players)

    def generator_in(self, view: View, position: Mapping[str, Sequence[str]]) -> MoveGenerator:
        """For `--game`, where position options may add to a game's own position."""
        for name in position:
            raise McrefError(f"--game gives the whole position, so it cannot go with --{name}.", code="usage")
        return self.situation(view).generator

    # For a game with dice or cards

    def settle(self, state: State, chance: Chance) -> Sequence[Event]:
        """The referee's own next step, if one is due: a shuffle, a deal, a die. Asked until it gives none."""
        return ()

    def narrate(self, state: State, event: Event, viewer: str | None) -> str | None:
        """What the viewer (None for an onlooker) is told of an event, given the state before it."""
        return None

    def reveals(self, event: Event) -> bool:
        """Whether someone learnt a secret by this event, so that undoing it needs confirming."""
        return False

    def shows_secrets(self, view: View, call: str) -> bool:
        """Whether the verdict on this call could tell an onlooker something that only its speaker knows."""
        return self.has_secrets

    # For a game with replies out of turn

    def may_interject(self, state: State, player: str, call: str) -> bool:
        """Whether this call is to be judged although someone else's is awaited."""
        return False

    def silence(self, view: View) -> str | None:
        """The call that the awaited player makes by saying nothing, if there is one."""
        return None

    # For a richer prompt and `show`

    def describe(self, view: View) -> list[str]:
        """The position in full, for `show`."""
        return [f"{piece.label}: {piece.station}" for piece in self.pieces(view)]

    def facts(self, view: View) -> dict[str, Any]:
        """Further keys for `show --json`."""
        return {}

    def briefing(self, view: View) -> list[str]:
        """What a person is shown when the prompt passes to them."""
        return []

    def rules_in_force(self, view: View) -> list[str]:
        """Rules that arose during this game."""
        return []

    def answer(self, view: View, call: str) -> list[str] | None:
        """The reply to a question that changes nothing, such as `hand`; None if the call is no question."""
        return None

    def complete(self, view: View, text: str) -> Completion:
        """What may come next in an unfinished call.

        At its start the first words of `calls` are offered as well, unless this offers some of them.
        """
        return complete_move(text)

    # For events that hold stations deeper than `station_keys` reaches

    def restore(self, event: Event) -> Event:
        """An event from a record, with today's name for any station that has been renamed. Raise if it is damaged."""

        def current(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(current, value))
            return self.network.current_name(value) if isinstance(value, str) else value

        return event | {key: current(event[key]) for key in self.station_keys if key in event}


class OpenVariant(Variant[State, State]):
    """A variant with no secrets: everyone sees the whole state."""

    def view(self, state: State, viewer: str | None) -> State:
        return state


AnyVariant = Variant[Any, Any]
