"""Computer players for Chancery Lane. All three invent only sound rules; they differ in how well they choose."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import ClassVar

from mcref.chancery.bots.evaluation import PLAN_EFFORT, Weighed, last_resort, sound_rules
from mcref.chancery.bots.invention import candidate_rules, mildest_rule, rule_name, token_rules, wordings
from mcref.chancery.bots.moves import choose_move
from mcref.chancery.deadlock.prover import prospect
from mcref.chancery.deadlock.stalemate import nobody_can_win
from mcref.chancery.language.speech import read_law
from mcref.chancery.play.openings import SUREST_OPENING, catalogue
from mcref.chancery.play.procedure import Clerk
from mcref.chancery.play.state import Proposal, Stage, TableState
from mcref.chancery.play.votes import widened_laws
from mcref.chancery.routes.search import time_limit
from mcref.chancery.rules.canonical import canonical
from mcref.chancery.rules.law import Law
from mcref.chancery.search.generator import Move, StartingPlaces
from mcref.errors import McrefError
from mcref.game.bot import Bot, Choice
from mcref.game.variant import AnyVariant
from mcref.prose import counted

THINKING_SECONDS = 3.0
_MOST_STRIKES = 2  # dubious rules against one move, after which a bot lets it be


class Club(Bot[AnyVariant, TableState]):
    rules_compared: ClassVar[int] = 3

    @time_limit(THINKING_SECONDS)
    def choose(self, view: TableState, random: Random) -> Choice:
        stages = {
            Stage.PAWN: self._place,
            Stage.VARIANT: self._open,
            Stage.MOVE: choose_move,
            Stage.VETO: self._answer_move,
            Stage.REPLY: self._answer_rule,
        }
        return stages.get(view.stage, self._vote)(Clerk(self.variant.setup, view), random)

    def accepts_draw(self, view: TableState) -> bool:
        return all(view.seats) and not self._has_sure_plan(Clerk(self.variant.setup, view))

    def _has_sure_plan(self, clerk: Clerk) -> bool:
        outlook = clerk.outlook()
        seat = [seat.name for seat in outlook.position.seats].index(self.player)
        return not clerk.state.table_rules and prospect(outlook, seat, 2 * PLAN_EFFORT).trapped is False

    def _place(self, clerk: Clerk, random: Random) -> Choice:
        places = StartingPlaces(clerk.network, clerk.goal, clerk.state.stations)
        free = sorted(places.destinations(None), key=lambda name: (places.distance[name], name))
        near = free[: max(len(free) // self.rules_compared, 1)]
        return Choice(random.choice(near), "A terminus near the goal stays near it under most rules.")

    def _open(self, clerk: Clerk, random: Random) -> Choice:
        openings = catalogue(clerk.network, clerk.goal)
        surest = next(law for law in openings if law.number == SUREST_OPENING)
        others = random.sample([law for law in openings if law is not surest], len(openings) - 1)
        if ranked := self._ranked(clerk, others):
            return Choice(f"variant {ranked[0].law.number}", f"{ranked[0].law.reading} {_standing(ranked[0])}")
        return Choice(f"variant {SUREST_OPENING}", surest.reading)

    def _ranked(self, clerk: Clerk, laws: list[Law]) -> list[Weighed]:
        weighed = islice(sound_rules(clerk, self.player, laws), self.rules_compared)
        return sorted(weighed, key=lambda each: each.advantage, reverse=True)

    def _vetoes(self, clerk: Clerk, move: Move, random: Random) -> Iterator[Weighed]:
        """Sound rules that stop the win, the best first."""
        state = clerk.state
        own = state.stations[state.players.index(self.player)]
        law = partial(Law, state.next_number, "")
        mildest = law(mildest_rule(clerk.goal, move))
        errands = map(law, token_rules(clerk.goal, [own, state.here], state.kinds, random))
        fallback = last_resort(clerk, self.player, [mildest, *errands])
        if fallback and fallback.law == mildest:
            rules = candidate_rules(clerk.network, clerk.goal, move, own, random)
            yield from self._ranked(clerk, [law(rule) for rule in rules])
        if fallback:
            yield fallback

    def _answer_move(self, clerk: Clerk, random: Random) -> Choice:
        state = clerk.state
        if not state.move or state.destination != clerk.goal:
            return Choice("accept", "Chips are for stopping wins, and this move is not one.")
        if not state.chips_of(self.player):
            return Choice("accept", "There is no chip left to veto with.")
        if state.strikes.count(self.player) >= _MOST_STRIKES:
            return Choice("accept", "Two rules against this move have been shown dubious.")
        if self._leaves_it_to_others(state):
            return Choice("accept", "A later player has a chip, and must spend it or lose.")
        name = rule_name(random, [law.name for law in state.laws])
        for best in self._vetoes(clerk, state.move, random):
            for wording in wordings(random, name, best.law.reading):
                if _is_heard_as(clerk, wording, best.law._replace(name=name)):
                    why = f"It stops the win by every route, and deadlocks nobody. {_standing(best)}"
                    return Choice(f"veto {wording}", why)
        return Choice("accept", "No fair rule was found that stops this win.")

    def _leaves_it_to_others(self, state: TableState) -> bool:
        return False

    def _answer_rule(self, clerk: Clerk, random: Random) -> Choice:
        state, proposal = clerk.state, clerk.state.proposal
        if proposal is None:
            return Choice("accept")
        report = clerk.report(proposal)
        if not proposal.tested and report.dubious:
            return Choice("challenge", "The referee can prove the rule dubious, and a challenge is free.")
        if proposal.purpose == "veto" and state.mover == self.player and state.destination == clerk.goal:
            if proposal.law.tree and any(move for _, move in report.wins):
                return Choice("accept", "Another route still wins, so the veto is wasted.")
            chips = state.chips_of(self.player)
            if state.may_overrule(self.player) and self._overrules(chips, sum(state.chips) - chips, random):
                return Choice("overrule", "You hold enough chips to overrule every veto that is left.")
        return Choice("accept", "The rule is not provably dubious, and a chip is worth more later.")

    def _overrules(self, chips: int, against: int, random: Random) -> bool:
        return chips > against

    def _vote(self, clerk: Clerk, random: Random) -> Choice:
        ballot = clerk.state.ballot
        if ballot is None or ballot.motion == "challenge":
            return Choice("vote no", "The burden is the objector's, and there is no proof.")
        if ballot.motion == "cite":
            return Choice("vote yes", f"The computer cannot judge a table rule, and takes {ballot.proposer}'s word.")
        if ballot.motion == "supply":
            if ballot.terms[1] < len(clerk.state.players):
                return Choice("vote no", "So few would leave some player without one.")
            return Choice("vote yes", "There are enough to go round.")
        if ballot.motion == "add":
            if tuple(widened_laws(clerk.state, *ballot.terms)) == clerk.state.laws:
                return Choice("vote yes", "No rule in force uses that list.")
            return Choice("vote no", "That would change a rule in force.")
        if ballot.motion == "reword":
            return Choice("vote no", "That is a new rule, and a new rule costs a chip.")
        if ballot.motion in ("clarify", "amend") and ballot.law:
            if clerk.report(Proposal(ballot.law, "rewording")).dubious:
                return Choice("vote no", "The new wording is dubious.")
            if ballot.motion == "clarify":
                return _vote_on_wording(clerk, ballot.law)
        if nobody_can_win(clerk.outlook()) or not self._has_sure_plan(clerk):
            return Choice("vote yes", "You have no sure way to the goal as things stand.")
        return Choice("vote no", "You have a sure way to the goal as things stand.")


class Novice(Club):
    """Starts anywhere, takes the first rule that comes to mind, and overrules on a whim."""

    rules_compared = 1

    def _overrules(self, chips: int, against: int, random: Random) -> bool:
        return chips > 0 and random.random() < 0.3


class Master(Club):
    """Compares more rules, and makes others spend their chips first."""

    rules_compared = 8

    def _leaves_it_to_others(self, state: TableState) -> bool:
        return any(state.chips_of(player) for player in state.queue[1:])


def _standing(weighed: Weighed) -> str:
    return f"You could then win in {counted(weighed.own, 'move')}, and your nearest rival in {weighed.rival}."


def _is_heard_as(clerk: Clerk, words: str, law: Law) -> bool:
    """Another city's names may read as something else, and a bot must not say what it does not mean."""
    try:
        heard = read_law(words, clerk.setting, law.number)
    except McrefError:
        return False
    return bool(heard.tree and law.tree and heard.name == law.name and canonical(heard.tree) == canonical(law.tree))


def _vote_on_wording(clerk: Clerk, law: Law) -> Choice:
    """Against a wording that changes who can win at once, which is a veto or a repeal by another name."""
    state = clerk.state
    reworded = state._replace(laws=tuple(law if other.number == law.number else other for other in state.laws))
    for player in state.players:
        before, after = (Clerk(clerk.setup, _as_if_to_move(each, player)) for each in (state, reworded))
        here = before.state.here
        if bool(before.moves().check(here, clerk.goal)) != bool(after.moves().check(here, clerk.goal)):
            return Choice("vote no", f"The new wording decides whether {player} can win at once.")
    return Choice("vote yes", "The new wording gives nobody a win, and takes none away.")


def _as_if_to_move(state: TableState, player: str) -> TableState:
    return state if player == state.mover else state._replace(mover=player, die=None)
