"""The order of business: what follows from a call, and what is left to chance, written down as events."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.report import Report
from mcref.chancery.language.setting import Setting, Vetoed
from mcref.chancery.language.speech import read_law, readings_offered
from mcref.chancery.play.state import Proposal, Purpose, Stage, TableState, applied
from mcref.chancery.play.talk import spoken_rule
from mcref.chancery.play.text import after_roll
from mcref.chancery.rules.law import Law, closed
from mcref.chancery.rules.topics import with_additions
from mcref.chancery.search.generator import Move, RuledMoves, trees
from mcref.game import Chance, Event, Ruling, Setup, Verdict
from mcref.prose import counted

AUTO_PASS, NO_SELF_DEFENCE = "auto-pass", "no-self-defence"


class Clerk:
    """Keeps the state up to date as events are added, so that each step sees the last."""

    def __init__(self, setup: Setup, state: TableState) -> None:
        self.setup = setup
        self.network = setup.network
        self.goal = setup.goal or ""
        self.state = state
        self.events: list[Event] = []

    def add(self, type: str, **fields: Any) -> None:
        self.events.append({"type": type, **fields})
        self.state = applied(self.state, self.events[-1])

    def note(self, text: str) -> None:
        self.add("note", text=text)

    def ask(self, stage: Stage, players: Sequence[str]) -> None:
        self.add("ask", stage=stage.value, players=list(players))

    def ruling(self, said: str | Verdict, confirm: str = "") -> Ruling:
        return Ruling(Verdict.accept(said) if isinstance(said, str) else said, self.events, confirm)

    # What the referee knows

    @property
    def setting(self) -> Setting:
        return Setting(self.network, self.goal, self.state.players, self.state.kinds, self.state.definitions)

    def hear(self, text: str, number: int, maker: str = "") -> Law:
        """A spoken rule. Any move that it is about helps to choose among the offers."""
        state = self.state
        move = dict(state.vetoed).get(number, state.move if number == state.next_number else None)
        text, vetoed = spoken_rule(text), move and Vetoed(move, state.position().board(0))
        law = read_law(text, self.setting, number, maker, vetoed)
        readings = readings_offered(text, law, self.setting, vetoed) if maker and number == state.next_number else ()
        return law._replace(tree=law.tree and with_additions(law.tree, state.additions), readings=readings)

    def moves(self) -> RuledMoves:
        board = self.state.position().board(0)
        return RuledMoves(self.network, self.goal, self.state.laws, board, at_table=True)

    def report(self, proposal: Proposal) -> Report:
        """A rule reworded in the turn that made it must still forbid the move that it vetoed."""
        state, law = self.state, proposal.law
        earlier = tuple(other for other in state.laws if other.number != law.number)
        vetoed = state.move if proposal.purpose == "veto" else dict(state.vetoed).get(law.number)
        opening = proposal.purpose == "variant"
        position = state.opening_position() if opening else state.position()
        if not any("past" in rule.reads for rule in trees([*earlier, law])):
            position = position._replace(pasts=())
        # The findings hang on the tree alone, so a bot's weighing of a rule serves when it names and speaks it.
        law = Law(law.number, "", law.tree) if law.tree else law
        return _report(self.network, self.goal, earlier, law, position, vetoed, opening)

    def outlook(self) -> Outlook:
        return Outlook(self.network, self.goal, trees(self.state.laws), self.state.position())

    # The rounds

    def begin_turn(self, player: str) -> None:
        self.add("turn", player=player)
        self.ask(Stage.MOVE, [player])

    def end_turn(self) -> None:
        self.begin_turn(self.state.after(self.state.mover)[0])

    def announce(self, move: Move) -> None:
        self.add("announced", route=[list(hop) for hop in move.route], token=move.token and list(move.token))
        self.open_veto_round()
        if self.state.destination == self.goal:
            self.note("That wins, unless it is vetoed.")

    def open_veto_round(self) -> None:
        state = self.state
        asked = self._able_to_object(state.after(state.mover))
        self.continue_veto_round(asked[-1:] if AUTO_PASS in self.setup.houses and not state.table_rules else asked)

    def _able_to_object(self, players: Sequence[str]) -> list[str]:
        state = self.state
        return [each for each in players if state.chips_of(each) or state.citable]

    def continue_veto_round(self, players: Sequence[str]) -> None:
        if asked := self._able_to_object(players):
            self.ask(Stage.VETO, asked)
            return
        mover, destination = self.state.mover, self.state.destination
        self.add("stood")
        if destination == self.goal:
            self.add("ended", winner=mover, reason=f"{destination}! {mover} wins.")
        else:
            self.note(closed(f"The move stands: {mover} is at {destination}"))
            self.end_turn()

    def propose(self, law: Law, purpose: Purpose) -> Report:
        report = self.report(Proposal(law, purpose))
        self.ask_about(Proposal(law, purpose, dubious=bool(report.dubious), hopeless=report.leaves_no_winner))
        return report

    def ask_about(self, proposal: Proposal) -> None:
        law, hopeless = proposal.law, {"hopeless": True} if proposal.hopeless else {}
        self.add("proposed", law=law.to_json(), purpose=proposal.purpose, dubious=proposal.dubious, **hopeless)
        self.ask(Stage.REPLY, self.state.after(law.maker))

    def dismiss_challenge(self, proposal: Proposal) -> None:
        self.add("tested")
        self.continue_reply_round(proposal._replace(tested=True), self.state.queue)

    def continue_reply_round(self, proposal: Proposal, players: Sequence[str]) -> None:
        """Nobody is asked who could only accept."""
        if proposal.tested:
            players = list(filter(self.state.may_overrule, players))
        if players:
            self.ask(Stage.REPLY, players)
            return
        self.add("bound")
        self.note_binding(proposal.law)
        if proposal.purpose == "variant":
            self.end_turn()
        elif proposal.purpose == "veto":
            self.take_back()
        else:
            self.resume(proposal.law)
        self.warn_of_stalemate()

    def note_binding(self, law: Law) -> None:
        self.note(f"Rule {law.number}{f' ({law.name})' if law.name else ''} now binds.")

    def take_back(self) -> None:
        if self.state.move:
            self.add("taken-back")
            self.note(f"{self.state.mover}'s move is taken back.")
        self.ask(Stage.MOVE, [self.state.mover])

    def resume(self, reworded: Law | None = None) -> None:
        """After talk of a rule. A move that was waiting is answered afresh, unless a new wording forbids it."""
        if self.state.move and not (reworded and self.report(Proposal(reworded, "veto")).forbids_move):
            self.open_veto_round()
        else:
            self.take_back()

    def throw_out(self, proposal: Proposal) -> None:
        """The rule has been shown dubious."""
        maker = proposal.law.maker
        self.add("dropped", dubious=proposal.purpose == "veto")
        if proposal.purpose == "variant":
            self.ask(Stage.VARIANT, [maker])
        elif proposal.purpose == "rewording":
            self.note("The first wording stands.")
            self.resume()
        else:
            self.add("chip", player=maker, change=1)
            self.note(f"{maker} has the chip back.")
            self.open_veto_round()

    def spend_chip(self, player: str) -> str:
        """Words for how many are left."""
        self.add("chip", player=player, change=-1)
        return f"{counted(self.state.chips_of(player), 'chip')} left"

    def warn_of_stalemate(self) -> None:
        if self.state.hopeless:
            self.note("Nobody can win under these rules. `amend` or `repeal` one unanimously, or call `stalemate`.")


@lru_cache(16)
def _report(*arguments: Any) -> Report:
    """A veto, a challenge to it and a bot's thoughts on it all ask for the same report."""
    *about, opening = arguments
    return Report(*about, opening=opening)


def refused(rule: str, reason: str) -> Ruling:
    return Ruling(Verdict.refuse(rule, reason))


def settle(clerk: Clerk, chance: Chance) -> list[Event]:
    state = clerk.state
    if state.stage == Stage.LOT:
        starter = chance.choice(state.players)
        clerk.add("starter", player=starter)
        clerk.ask(Stage.PAWN, [starter, *state.after(starter)])
    elif state.die is None and not state.outcome:
        veto = state.proposal if state.proposal and state.proposal.purpose == "veto" else None
        if veto and veto.law.mentions_die:
            clerk.add("rolled", face=chance.roll())
            if veto.law.tree:
                clerk.note(after_roll(clerk.report(veto)))
        elif any(law.mentions_die for law in state.laws):
            clerk.add("rolled", face=chance.roll())
    return clerk.events
