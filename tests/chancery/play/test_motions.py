"""Table rules, votes, clarifying, amending and stalemate."""

import pytest

from mcref.chancery.routes.search import Effort
from mcref.errors import InvalidCall, McrefError, NeedsChoice
from tests.chancery.play.tables import answer, awaited, heard, play, poised, refusal, stand

TWO_STOPS, ONE_STOP = "you may not travel more than two stops", "you may not travel more than one stop"


SAID = "you may win, but you may not pass Angel"


def hushed(players=3):
    """Ann's move has been vetoed by a table rule, and she has called the goal again."""
    return play(stand(poised(players), "veto table Hush: no humming"), "Crescent")


def hopeless():
    """Rule 2 has been waved through, and nobody can win."""
    return stand(poised(), "veto you may not end at Crescent")


def wordings(game):
    return [law.wording for law in game.state.laws[1:]]


def test_a_table_rule_is_listed_with_the_others_and_refuses_nothing_itself():
    game = hushed()
    assert game.variant.rules_in_force(game.state)[-1] == "  2. Hush: Table rule: no humming."
    assert play(game, "accept", "accept").winner == "Ann"


def test_while_a_table_rule_binds_everyone_is_asked_and_may_cite_it_for_nothing():
    game = hushed(6)
    assert game.turn == "Bob" and "(0 chips)" in game.status() and "`accept` or `cite NAME`" in game.status()
    assert refusal(game, f"veto {TWO_STOPS}").rule == "no-chips"
    play(game, "cite hush", *["yes"] * 5)
    assert (game.state.chips, game.state.move, awaited(game)) == ((1, 0, 1, 1, 1, 1), None, ("move", "Ann"))


@pytest.mark.parametrize("call", ["cite", "cite Hush", "cite 2", "cite rule 2", "veto Hush", "I object under hush"])
def test_a_table_rule_is_cited_by_name_or_number(call):
    game = play(hushed(), call)
    assert "does the move break Hush?" in game.status() and game.state.chips == (2, 1, 2)


def test_only_a_table_rule_is_cited():
    assert refusal(poised(), "cite 1").rule == refusal(hushed(), "cite 1").rule == "cite"
    with pytest.raises(McrefError, match="Hush"):
        hushed().call("cite Whistle")


@pytest.mark.parametrize(
    ("cy", "di", "ann", "breaks"),
    [("yes", "yes", "no", True), ("no", "no", "no", False), ("yes", "no", "no", False), ("no", "no", "yes", True)],
)
def test_a_citation_goes_to_a_vote_and_the_mover_breaks_a_tie(cy, di, ann, breaks):
    game = play(hushed(4), "cite Hush", f"Cy> {cy}", f"Di> {di}", f"Ann> {ann}")
    assert awaited(game) == (("move", "Ann") if breaks else ("veto", "Bob"))
    if not breaks:
        assert "does not break" in refusal(game, "cite Hush").reason


def test_votes_come_in_any_order_but_once_each_and_nothing_else_is_done_meanwhile():
    game = play(hushed(4), "cite Hush", "Ann> vote no")
    assert refusal(game, "yes", "Ann").rule == refusal(game, "no", "Bob").rule == "vote"
    assert "A vote is open" in refusal(game, "accept").reason and game.turn == "Cy"
    assert "No vote is open" in refusal(poised(), "vote yes").reason


@pytest.mark.parametrize(("di", "ann", "upheld"), [("yes", "yes", True), ("no", "yes", False), ("no", "no", False)])
def test_a_challenge_with_no_proof_goes_to_a_vote_and_a_tie_leaves_the_rule_standing(di, ann, upheld):
    game = play(poised(4), "veto table everyone loses a chip", "Cy> challenge", f"Di> {di}", f"Ann> {ann}")
    assert (game.state.proposal is None) is upheld and game.state.chips_of("Bob") == (2 if upheld else 1)


def test_with_a_table_rule_in_force_no_rule_is_proved_free_of_deadlock():
    game = play(hushed(), f"veto {TWO_STOPS}")
    assert "unproven" in heard(game) and play(game, "challenge").state.stage == "vote"
    assert "Upheld" in heard(play(hushed(), "veto you may not end at Crescent", "challenge"))


def ambiguous(players=3):
    """Bob has taken one of the referee's two readings of his words. The other is returned too."""
    game = poised(players)
    with pytest.raises(NeedsChoice) as asked:
        game.call(f"veto {SAID}")
    first, second = asked.value.suggestions
    return play(game, f"veto Webster: {SAID} => {first}"), second


def test_only_its_maker_clarifies_a_rule_before_the_table_and_the_replies_start_again():
    game, second = ambiguous()
    assert refusal(play(game, "Cy> accept"), f"clarify {second}").rule == "clarify"
    assert refusal(game, f"clarify 1: {second}", "Bob").rule == "not-now"
    play(game, f"Bob> clarify {second}", "Cy> accept", "Ann> accept")
    assert (game.state.laws[1].name, wordings(game), game.state.chips) == ("Webster", [second], (2, 1, 2))


def test_its_maker_chooses_another_offer_for_a_rule_that_has_bound_in_the_same_turn():
    game, second = ambiguous()
    assert refusal(play(game, "accept", "accept"), f"clarify 2: {second}", "Cy").rule == "clarify"
    assert refusal(play(game, f"Bob> clarify {second}"), "overrule").rule == "overrule"
    assert play(game, "accept", "accept").state.laws[1].reading == second


@pytest.mark.parametrize(("votes", "carried"), [("yes no no", False), ("no no yes", True), ("yes yes no", True)])
def test_in_a_later_turn_an_offer_is_chosen_by_vote_and_the_player_to_move_breaks_a_tie(votes, carried):
    game, second = ambiguous(4)
    play(game, *["accept"] * 3, "pass", f"Cy> clarify 2: {second}", *votes.split())
    assert (game.state.laws[1].reading == second) is carried and awaited(game) == ("move", "Bob")


@pytest.mark.parametrize("before", [[], ["accept"], ["accept", "pass"]], ids=["pending", "same turn", "later"])
def test_any_other_wording_needs_everyone_so_it_is_never_a_free_veto(before):
    game = play(poised(2), f"veto {TWO_STOPS}", *before, f"Bob> clarify 2: {ONE_STOP}")
    assert "everyone must agree" in heard(game)
    play(game, "Ann> no")
    assert (game.state.laws[1] if before else game.state.proposal.law).wording == TWO_STOPS
    stand(play(game, f"Bob> clarify 2: {ONE_STOP}"), "Ann> yes")
    assert wordings(game) == [ONE_STOP]


@pytest.mark.parametrize(("move", "then"), [("Angel", ("veto", "Bob")), ("Bank", ("move", "Ann"))])
def test_a_replacement_move_is_taken_back_only_if_the_new_wording_forbids_it(move, then):
    game = play(stand(poised(), f"veto {TWO_STOPS}"), move, f"Bob> clarify {ONE_STOP}", "yes", "yes")
    assert awaited(game) == then and wordings(game) == [ONE_STOP]


@pytest.mark.parametrize(
    ("wording", "why"),
    [
        ("you may not end at Kew", "does not forbid"),
        ("Ann may not move to Crescent", "singles out Ann"),
        ("you may not end at Crescent", "is trapped"),
        ("table only I may win", "favours its maker"),
    ],
)
def test_a_wording_that_is_provably_dubious_is_refused(wording, why):
    assert why in refusal(stand(poised(), f"veto {TWO_STOPS}"), f"clarify 2: {wording}", "Bob").reason


def test_a_table_rule_may_be_clarified_in_any_words():
    game = play(stand(poised(2), "veto table no humming", "pass"), "Bob> clarify 2: table no singing", "Ann> no")
    assert wordings(game) == ["no singing"]


def test_clarifying_in_a_later_turn_must_name_the_rule():
    with pytest.raises(InvalidCall, match="Say which rule"):
        stand(poised(), f"veto {TWO_STOPS}", "pass").call(f"clarify {ONE_STOP}")


@pytest.mark.parametrize("call", [f"amend 2: {ONE_STOP}", "repeal 2", "stalemate"])
def test_a_deadlock_noticed_later_leaves_the_rule_standing_while_anyone_can_win(call):
    game = stand(poised(), "veto a player at Archway may only move to Archway")
    assert "Ann is trapped" in answer(game, "proof") and refusal(game, call).rule == "rules-stand"
    assert game.legal_calls() == ["pass"]


@pytest.mark.parametrize(("call", "left"), [(f"amend 2: {ONE_STOP}", [ONE_STOP]), ("repeal 2", [])])
def test_when_nobody_can_win_a_rule_is_changed_only_if_all_agree(call, left):
    game = hopeless()
    assert "Nobody can win" in heard(game)
    before = wordings(game)
    assert wordings(play(game, call, "yes", "no")) == before and "Nobody can win" in heard(game)
    assert wordings(play(game, f"Cy> {call}", "yes", "yes")) == left and awaited(game) == ("move", "Ann")


@pytest.mark.parametrize("call", ["repeal 1", f"amend 1: {ONE_STOP}"])
def test_an_innocent_rule_cannot_be_changed(call):
    assert "Only a rule to blame" in refusal(hopeless(), call).reason


def test_each_of_the_rules_that_close_the_goal_between_them_is_to_blame():
    game = stand(poised(), "veto you must end at an interchange or a terminus", "Angel")
    game = stand(play(game, "Bank"), "veto you may not end at an interchange")
    game = stand(play(game, "Edgware"), "veto you may not start at an interchange")
    assert refusal(game, "repeal 4").rule == "rules-stand" and game.judge("repeal 2")[2].verdict.legal


def test_accepting_passing_and_voting_never_search(monkeypatch):
    game = play(poised(), "veto you may not end at Crescent")
    with monkeypatch.context() as patched:
        patched.setattr(Effort, "spend", None)
        assert "Nobody can win" in heard(play(game, "accept", "accept")) and "Nobody can win" in heard(
            play(game, "pass")
        )
    play(game, f"amend 2: {ONE_STOP}")
    monkeypatch.setattr(Effort, "spend", None)
    assert "Nobody can win" not in heard(play(game, "yes", "yes", "pass"))


def test_a_repealed_rules_number_is_not_used_again():
    game = stand(play(hopeless(), "repeal 2", "yes", "yes", "Crescent"), f"veto {TWO_STOPS}")
    assert [law.number for law in game.state.laws] == [1, 3]


def test_when_nobody_can_win_any_player_may_end_the_game_in_stalemate():
    game = play(hopeless(), "Cy> stalemate")
    assert (game.turn, game.winner) == (None, None) and "stalemate" in game.status()


def test_a_stalemate_that_the_referee_cannot_prove_needs_everyone():
    game = play(stand(poised(), "veto table nobody may ever win"), "stalemate", "no")
    assert awaited(game) == ("move", "Ann")
    assert "stalemate" in play(game, "stalemate", "yes", "yes").outcome.reason
