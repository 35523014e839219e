"""Every call of the game: when it may be made, what `help` says of it, and who handles it."""

from collections.abc import Callable
from typing import NamedTuple

from mcref.chancery.language.definitions import is_only_a_definition
from mcref.chancery.language.setting import NotUnderstood
from mcref.chancery.language.speech import words_and_answer
from mcref.chancery.play import motions, turns, vetoes, votes
from mcref.chancery.play.parsing import parse_journey
from mcref.chancery.play.procedure import AUTO_PASS, Clerk
from mcref.chancery.play.state import Stage
from mcref.chancery.play.talk import call_among_chatter, spoken_call
from mcref.chancery.play.text import IS_IT_MEANT, not_now, out_of_turn
from mcref.chancery.rules.topics import list_called
from mcref.errors import CHOSEN, AmbiguousStation, InvalidCall, McrefError, UnresolvedName
from mcref.game import CallSpec, Ruling, split_word


class Call(NamedTuple):
    handler: Callable[[Clerk, str, str], Ruling]
    stages: tuple[Stage, ...]
    takes_words: bool = True
    from_anyone: bool = False


CALLS = {
    "pass": Call(turns.pass_turn, (Stage.MOVE,), takes_words=False),
    "variant": Call(vetoes.announce_variant, (Stage.VARIANT,)),
    "accept": Call(vetoes.accept, (Stage.VETO, Stage.REPLY), takes_words=False),
    "veto": Call(vetoes.veto, (Stage.VETO,)),
    "overrule": Call(vetoes.overrule, (Stage.REPLY,), takes_words=False),
    "challenge": Call(vetoes.challenge, (Stage.REPLY,)),
    "cite": Call(motions.cite, (Stage.VETO,)),
    "vote": Call(votes.vote, (Stage.VOTE,), from_anyone=True),
    "clarify": Call(motions.clarify, (Stage.MOVE, Stage.VETO, Stage.REPLY), from_anyone=True),
    "amend": Call(motions.amend, (Stage.MOVE,), from_anyone=True),
    "repeal": Call(motions.repeal, (Stage.MOVE,), from_anyone=True),
    "stalemate": Call(motions.stalemate, (Stage.MOVE,), takes_words=False, from_anyone=True),
    "define": Call(motions.define, (Stage.PAWN, Stage.VARIANT, Stage.MOVE, Stage.VETO, Stage.REPLY), from_anyone=True),
    "add": Call(motions.add_to_list, (Stage.PAWN, Stage.VARIANT, Stage.MOVE), from_anyone=True),
    "supply": Call(turns.declare_supply, (Stage.PAWN, Stage.VARIANT, Stage.MOVE), from_anyone=True),
}
_ANSWERS = ("pass", "accept", "veto", "overrule", "challenge", "vote yes", "vote no")  # to `Do you mean:`


def _named_call(clerk: Clerk, text: str) -> tuple[str, str]:
    """The call that the words make, and the rest. The call is empty for a station or a bare rule."""
    state = clerk.state
    may_be_station = state.stage == Stage.PAWN or (state.stage == Stage.MOVE and text.lower() != "pass")
    if may_be_station and clerk.network.names.is_whole_name(text):
        return "", text
    word, rest = spoken_call(state, text)
    if word == "add" and not list_called(rest.rstrip(".!").rpartition(" to ")[2]) and state.stage != Stage.MOVE:
        return "", text  # It begins a rule, as in `add up your stops...`.
    if word in CALLS and (CALLS[word].takes_words or not rest):
        return word, rest
    said, _, taken = text.rpartition(CHOSEN)
    if said and taken in _ANSWERS and state.stage in CALLS[split_word(taken)[0]].stages:
        return split_word(taken)
    if is_only_a_definition(text):
        return "define", text
    return split_word(call) if (call := call_among_chatter(state, clerk.setting, text)) else ("", text)


def judge_call(clerk: Clerk, player: str, text: str) -> Ruling:
    state = clerk.state
    word, rest = _named_call(clerk, text)
    is_early = word == "accept" and player in state.queue and state.stage in CALLS[word].stages
    if player != state.queue[0] and not (is_early or (word and CALLS[word].from_anyone)):
        return out_of_turn(state, player, auto_pass=AUTO_PASS in clerk.setup.houses)
    if word and state.stage not in CALLS[word].stages:
        return not_now(state, word)
    ruling = CALLS[word].handler(clerk, player, rest) if word else _unnamed_call(clerk, player, text)
    is_picked = words_and_answer(text)[1].endswith(".")  # from the readings, so it has been seen whole
    return ruling._replace(confirm="") if is_picked and ruling.confirm == IS_IT_MEANT else ruling


def _unnamed_call(clerk: Clerk, player: str, text: str) -> Ruling:
    state = clerk.state
    if state.stage in (Stage.PAWN, Stage.MOVE):
        try:
            return (turns.place_pawn if state.stage == Stage.PAWN else turns.make_move)(clerk, player, text)
        except (UnresolvedName, InvalidCall) as error:
            from mcref.chancery.play.guessing import guess_at_a_turn

            raise guess_at_a_turn(clerk, text, error) from None
    is_move, unread = _is_move(clerk, text), None
    if state.stage == Stage.VARIANT and (not is_move or vetoes.suggested_opening(clerk, text)):
        return vetoes.announce_variant(clerk, player, text)
    if is_move:
        return not_now(state, "", is_move=True)
    if state.stage == Stage.VETO and state.chips_of(player):
        try:
            return vetoes.veto(clerk, player, text)  # An objection needs no `veto` before it.
        except NotUnderstood as error:
            if words_and_answer(text)[1]:
                raise
            unread = error
    from mcref.chancery.play.guessing import guess_at_an_answer

    if question := guess_at_an_answer(clerk, text, unread):
        raise question
    return not_now(state, "")


def _is_move(clerk: Clerk, text: str) -> bool:
    try:
        parse_journey(clerk.network, text, clerk.state.kinds)
    except McrefError as error:
        return isinstance(error, AmbiguousStation) and text.rstrip(".!").endswith(error.typed.rstrip(".!"))
    return True


HELP = (
    CallSpec("", "STATION [via A, B] [by LINE]", "Start there, or move there. The referee finds the route."),
    CallSpec("", "STATION, place KIND [on STATION] [facing WAY]", "Move, and add a token on the route."),
    CallSpec("pass", "pass", "Stay where you are."),
    CallSpec("variant", "variant [NAME:] RULE", "Announce the opening rule."),
    CallSpec("suggest", "suggest", "List openings that work from these pawns. `variant NUMBER` takes one."),
    CallSpec("accept", "accept [all]", "Let a move or a rule pass."),
    CallSpec("veto", "veto [NAME:] RULE", "Spend a chip on a rule that forbids the move."),
    CallSpec("veto", "veto table [NAME:] RULE", "The same, for a rule that the players are to judge."),
    CallSpec("vet", "vet RULE", "Hear how a rule would be read, at no cost."),
    CallSpec("proof", "proof [RULE]", "Each player's sure way to the goal, or the trap that they are in."),
    CallSpec("chips", "chips", "Everyone's chips and pawn, the tokens, and the rules."),
    CallSpec("overrule", "overrule", "Spend a chip to cancel the veto."),
    CallSpec("challenge", "challenge", "Call the rule dubious. It costs nothing."),
    CallSpec("cite", "cite NAME", "Say that the move breaks a table rule."),
    CallSpec("vote", "vote yes|no", "Answer the question before the table."),
    CallSpec("clarify", "clarify [NAME:] RULE", "Choose another reading of a rule: yours this turn, or any by vote."),
    CallSpec("define", "[define] WORD means WORDS", "Teach the referee a word, for this game."),
    CallSpec("amend", "amend NAME: RULE", "Change a rule, if nobody can win."),
    CallSpec("repeal", "repeal NAME", "Remove a rule, if nobody can win."),
    CallSpec("stalemate", "stalemate", "End a game that nobody can win."),
    CallSpec("supply", "supply NUMBER KIND", "Limit a kind of token, if all agree."),
    CallSpec("add", "add STATION to LIST", "Put a station on a list such as `animals`, if all agree."),
)
