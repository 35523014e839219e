"""Computer players for Chancery Lane. All three invent only sound rules; they differ in how well they choose."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import inf
from random import Random
from typing import ClassVar

from mcref.chancery.bots.evaluation import PLAN_EFFORT, Weighed, can_win, last_resort, sound_rules
from mcref.chancery.bots.invention import (
    candidate_rules,
    delaying_rules,
    head_starts,
    history_rules,
    later_round,
    mildest_rule,
    rule_name,
    token_rules,
    wordings,
)
from mcref.chancery.bots.moves import choose_move
from mcref.chancery.deadlock.prover import prospect
from mcref.chancery.deadlock.stalemate import nobody_can_win
from mcref.chancery.language.setting import NotUnderstood
from mcref.chancery.language.speech import read_with_meanings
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
_LAST_CHIPS = 2
_SHARE_WITH_A_MEMORY = 0.6  # of the last vetoes, for which a rule about tokens or the past is weighed first
_ROUNDS_OF_A_STANDOFF = 4
_MOST_STRIKES = 2  # dubious rules against one move, after which a bot lets it be


class Club(Bot[AnyVariant, TableState]):
    rules_compared: ClassVar[int] = 3
    chips_kept: ClassVar[float] = 1  # for as long as a later player can veto instead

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
        return all(view.seats) and (self.offers_draw(view) or not self._has_sure_plan(Clerk(self.variant.setup, view)))

    def offers_draw(self, view: TableState) -> bool:
        """When everyone has long been waiting for someone else to open the way."""
        last = view.turns[-(count := _ROUNDS_OF_A_STANDOFF * len(view.players)) :]
        return (
            view.stage == Stage.MOVE
            and len(last) == count
            and not any(turn.route or turn.vetoed for turn in last)
            and not view.hopeless
        )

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
        state, network, goal = clerk.state, clerk.network, clerk.goal
        seats = {seat.name: seat for seat in state.position().seats}
        own, law = seats[self.player], partial(Law, state.next_number, "")
        by_history = history_rules(network, goal, seats[state.mover].previous, own.previous, random)
        by_token, *errands = token_rules(goal, [own.station, state.here], state.kinds, random)
        if mildest := last_resort(clerk, self.player, [law(mildest_rule(goal, move))]):
            rules = candidate_rules(network, goal, move, own.station, random)
            # These make every later proof slower, so they are kept for the end of a game.
            if sum(state.chips) <= _LAST_CHIPS and random.random() < _SHARE_WITH_A_MEMORY:
                rules.insert(0, random.choice([by_token, *by_history[:1]]))
            yield from sorted([*self._ranked(clerk, list(map(law, rules))), mildest], key=lambda each: each.lead <= 0)
        for rule in later_round(goal, state.round), by_token, *errands:
            yield from filter(None, [last_resort(clerk, self.player, [law(rule)])])

    def _delays(self, clerk: Clerk, move: Move, random: Random) -> Iterator[Weighed]:
        """Sound rules under which the mover cannot win next turn either."""
        rules = delaying_rules(clerk.network, clerk.goal, move, random)
        weighed = sound_rules(clerk, self.player, [Law(clerk.state.next_number, "", rule) for rule in rules])
        return (each for each in weighed if each.needs[clerk.state.mover] > 2)

    def _answer_move(self, clerk: Clerk, random: Random) -> Choice:
        state = clerk.state
        is_win = state.destination == clerk.goal
        if not state.move or not (is_win or _leads_to_an_unstoppable_win(clerk, state.move)):
            return Choice("accept", "Chips are for stopping wins, and this move is not one.")
        if not state.chips_of(self.player):
            return Choice("accept", "There is no chip left to veto with.")
        if state.strikes.count(self.player) >= _MOST_STRIKES:
            return Choice("accept", "Two rules against this move have been shown dubious.")
        if is_win and state.chips_of(self.player) <= self.chips_kept and any(map(state.chips_of, state.queue[1:])):
            return Choice("accept", "A later player has a chip, and must spend it or lose.")
        name = rule_name(random, state.laws, self.player)
        stops = "the win by every route" if is_win else f"a win next turn that {state.mover} has the chips to force"
        for best in (self._vetoes if is_win else self._delays)(clerk, state.move, random):
            for wording in wordings(random, name, best.law.reading):
                if _is_heard_as(clerk, wording, best.law._replace(name=name)):
                    return Choice(f"veto {wording}", f"It stops {stops}, and deadlocks nobody. {_standing(best)}")
        return Choice("accept", f"No fair rule was found that stops {stops}.")

    def _answer_rule(self, clerk: Clerk, random: Random) -> Choice:
        state, proposal = clerk.state, clerk.state.proposal
        if proposal is None:
            return Choice("accept")
        report = clerk.report(proposal)
        if not proposal.tested and report.dubious:
            return Choice("challenge", "The referee can prove the rule dubious, and a challenge is free.")
        if proposal.purpose == "veto" and state.mover == self.player:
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

    rules_compared, chips_kept = 1, 0

    def _overrules(self, chips: int, against: int, random: Random) -> bool:
        return chips > 0 and random.random() < 0.3


class Master(Club):
    """Composes a variant that gets it there first, compares more rules, and makes others spend their chips first."""

    rules_compared, chips_kept = 8, inf

    def _open(self, clerk: Clerk, random: Random) -> Choice:
        if len(clerk.state.players) > 2:
            # There the others have the chips to stop whoever is first.
            return super()._open(clerk, random)
        *rivals, own = (seat.station for seat in clerk.state.opening_position().seats)
        name, rules = rule_name(random, (), self.player), head_starts(clerk.network, clerk.goal, own, rivals, random)
        for weighed in sound_rules(clerk, self.player, [Law(1, "", rule) for rule in rules]):
            wording = wordings(random, name, weighed.law.reading)[-1]
            if weighed.lead > 0 and _is_heard_as(clerk, wording, weighed.law._replace(name=name)):
                return Choice(f"variant {wording}", _standing(weighed))
        return super()._open(clerk, random)


def _leads_to_an_unstoppable_win(clerk: Clerk, move: Move) -> bool:
    """The mover would be the first to call the goal, with the chips to overrule every veto."""
    state, after = clerk.state, clerk.state.position().after(0, *move)
    if not state.self_defence or 2 * state.chips_of(state.mover) < sum(state.chips):
        return False
    return can_win(clerk, after, 0) and not any(can_win(clerk, after, seat) for seat in range(1, len(after.seats)))


def _standing(weighed: Weighed) -> str:
    return f"You could then win in {counted(weighed.own, 'move')}, and your nearest rival in {weighed.rival}."


def _is_heard_as(clerk: Clerk, words: str, law: Law) -> bool:
    """Another city's names may read as something else, and a bot must not say what it does not mean."""
    try:
        tree, name, _ = read_with_meanings(words, clerk.setting)
    except (McrefError, NotUnderstood):
        return False
    return bool(law.tree and name == law.name and canonical(tree) == canonical(law.tree))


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
