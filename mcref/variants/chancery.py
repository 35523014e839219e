"""Chancery Lane, by Kevan Davis: players veto moves by inventing rules, which then bind. See docs/chancery.md."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from mcref.chancery.play import procedure, questions, text
from mcref.chancery.play.calls import HELP, judge_call
from mcref.chancery.play.procedure import AUTO_PASS, NO_SELF_DEFENCE, Clerk
from mcref.chancery.play.state import Stage, TableState, applied, opening_state, restored
from mcref.chancery.scripted import OPTIONS, ScriptedPosition
from mcref.chancery.search.generator import StartingPlaces
from mcref.errors import MapLacks
from mcref.game import Chance, Completion, Event, MoveGenerator, OpenVariant, Outcome, Piece, Ruling, Situation
from mcref.game.variant import BY_THE_DIAGRAM, Solo


class Chancery(OpenVariant[TableState]):
    name = "chancery"
    title = "Chancery Lane"
    summary = "Chancery Lane: veto each other's moves by inventing rules, which then bind."
    max_players = 9
    turn_limit = 2000
    house_rules: ClassVar[Mapping[str, str]] = {
        AUTO_PASS: "For play by message: a player is skipped in a veto round if a later one still has a chip.",
        BY_THE_DIAGRAM: "Compass directions in rules are the diagram's.",
        NO_SELF_DEFENCE: "The mover may not overrule a veto on their own move.",
    }
    options = OPTIONS
    calls = HELP
    bots: ClassVar[Mapping[str, str]] = {
        level: f"mcref.chancery.bots.levels:{level.title()}" for level in ("novice", "club", "master")
    }
    commands: ClassVar[Mapping[str, str]] = {"vet": "mcref.cli.commands.vet:vet"}
    solo_setups = (
        Solo(2, (), "since of two players the first to call the goal always wins"),
        Solo(1, [NO_SELF_DEFENCE], "or else the first to call the goal would always win"),
    )
    reviewer = "mcref.chancery.bots.review:ChanceryReviewer"
    puzzle_setters: ClassVar[Mapping[str, str]] = {"veto": "mcref.chancery.bots.puzzles:sound_veto"}

    def rules_text(self) -> list[str]:
        return [
            f"Chancery Lane, by Kevan Davis. The first to end a turn at {self.goal or 'the goal'} wins.",
            "Set-up. Everyone has veto chips: three each with two players, two with up to five, and otherwise one. "
            "Each puts a pawn on a free terminus. The starting player then announces the variant, a rule that keeps "
            "everyone from winning on their first turn.",
            "A turn. Pass, or move as far as you like by any route that the rules so far allow, never turning "
            "straight back. You may leave one token, of any kind, somewhere on the route.",
            "A veto. Each opponent in turn may spend a chip to state a rule that forbids the move. Anyone else may "
            "overrule it with a chip, or challenge it as dubious for nothing. Otherwise it binds everyone for good, "
            "and the mover moves again.",
            "Dubious rules. A rule must forbid the vetoed move, restrict only moves and tokens, name no player, and "
            "leave everyone a way to the goal that nobody can stop.",
            "Rules are spoken in English, as in `no changing lines in zone 1`. The referee says back what it heard, "
            "and where it is unsure it offers readings to choose from, at no cost. `strile means cross` teaches it a "
            "word. A rule that it cannot follow may be made a table rule, which the players judge.",
        ]

    def generator(self, position: Mapping[str, Sequence[str]]) -> MoveGenerator:
        return ScriptedPosition(self.setup, position).moves()

    def generator_in(self, view: TableState, position: Mapping[str, Sequence[str]]) -> MoveGenerator:
        if not all(view.seats):
            return super().generator_in(view, position)
        return ScriptedPosition(self.setup, position, view).moves()

    def clerk(self, state: TableState) -> Clerk:
        return Clerk(self.setup, state)

    def start(self, players: Sequence[str]) -> TableState:
        termini = len(StartingPlaces(self.network, self.goal or "").destinations(None))
        if termini < len(players):
            raise MapLacks(
                f"Chancery Lane starts each of its {len(players)} players on their own terminus, and the map "
                f"{self.network.name} has {termini} from which the goal can be reached. "
                f"{'Play with fewer, or add' if termini >= self.min_players else 'Add'} `termini`."
            )
        return opening_state(players)._replace(self_defence=NO_SELF_DEFENCE not in self.houses)

    def start_with_bots(self, players: Sequence[str], bots: Collection[str]) -> TableState:
        return self.start(players)._replace(computers=frozenset(bots))

    def settle(self, state: TableState, chance: Chance) -> Sequence[Event]:
        return procedure.settle(self.clerk(state), chance)

    def judge(self, state: TableState, player: str, call: str) -> Ruling:
        return judge_call(self.clerk(state), player, call)

    def may_interject(self, state: TableState, player: str, call: str) -> bool:
        return True  # `judge_call` refuses what is out of turn, and says when that player may speak

    def apply(self, state: TableState, event: Event) -> TableState:
        return applied(state, event)

    def restore(self, event: Event) -> Event:
        return restored(self.network, super().restore(event))

    def narrate(self, state: TableState, event: Event, viewer: str | None) -> str | None:
        if event["type"] == "starter":
            return f"The lot falls to {event['player']}, who places first and announces the variant."
        if event["type"] == "rolled":
            return f"The die shows {event['face']} for {state.mover}'s turn."
        return str(event["text"]) if event["type"] == "note" else None

    def turn(self, state: TableState) -> str:
        return state.queue[0] if state.queue else state.players[0]

    def outcome(self, state: TableState) -> Outcome | None:
        return state.outcome

    def legal_calls(self, view: TableState) -> Sequence[str]:
        return questions.legal_calls(self.clerk(view))

    def situation(self, view: TableState) -> Situation:
        return questions.situation(self.clerk(view))

    def silence(self, view: TableState) -> str | None:
        is_routine = view.ballot is not None and view.ballot.motion == "supply"
        return "accept" if view.stage in (Stage.VETO, Stage.REPLY) or is_routine else None

    def answer(self, view: TableState, call: str) -> list[str] | None:
        return questions.answer(self.clerk(view), call)

    def complete(self, view: TableState, text: str) -> Completion:
        return questions.complete(self.clerk(view), text)

    def awaiting(self, view: TableState) -> str:
        return text.awaiting(view, self.goal)

    def describe(self, view: TableState) -> list[str]:
        return text.describe(self.network, view)

    def rules_in_force(self, view: TableState) -> list[str]:
        return text.rules_in_force(view)

    def facts(self, view: TableState) -> dict[str, Any]:
        return text.facts(view)

    def pieces(self, view: TableState) -> Sequence[Piece]:
        pawns = [Piece("pawn", seat.station, seat.name) for seat in view.seats if seat]
        return pawns + [Piece("token", token.station, token.label) for token in view.tokens]
