"""Who may say what and who may see what, as every front end has it."""

import pytest

import mcref
from mcref.game import CallSpec
from mcref.game.conversation import ONLOOKER, Conversation
from tests.chancery.play.tables import poised

RULE = "you may not travel more than two stops"


def dealt(**setup):
    game = mcref.new_game("dvorak", ["Ann", "Bob"], seed=13, **setup)
    game.play("Bank")
    game.play("Oval")
    return game


@pytest.mark.parametrize("second", ["Epping", "offer draw"])
def test_a_ruling_is_stale_once_the_game_has_moved_on(second):
    game = mcref.new_game("zonal", ["Ann", "Bob"])
    first, stale = game.judge("Leyton"), game.judge(second)
    game.commit(*first)
    for ruling in (stale, first):
        with pytest.raises(mcref.McrefError, match="has moved on") as raised:
            game.commit(*ruling)
    assert (raised.value.code, game.calls, game.turn) == ("stale-ruling", 1, "Bob")
    game.undo()
    game.commit(*stale)


def test_a_reply_holds_the_verdict_the_bots_calls_and_what_is_awaited():
    game = mcref.new_game("zonal", ["Ann"], bots=["Hal"], seed=1)
    reply = Conversation(game).say("leyton", "ann")
    (heard,) = reply.later
    assert (reply.kind, reply.verdict.destination, heard.number, heard.player) == ("call", "Leyton", 2, "Hal")
    assert reply.lines == [str(reply.verdict), *heard.lines, game.status()]


def test_only_the_whole_table_can_accept_for_everyone():
    talk = Conversation(poised())
    assert talk.say("accept all", "Ann").verdict.rule == talk.say("Ann: accept all").verdict.rule == "out-of-turn"
    assert talk.say("accept all", dry_run=True).verdict and talk.game.turn == "Bob"
    with pytest.raises(mcref.InvalidCall, match="empty"):
        talk.say(" ")
    assert [heard.player for heard in talk.say("accept all").later] == ["Bob", "Cy"] and talk.game.winner == "Ann"


@pytest.mark.parametrize("line", ["Leyton", "Ann: Leyton", "undo", "resign", "accept all", "offer draw", "Bob: hand"])
def test_an_onlooker_makes_no_call(line):
    for game in (poised(), dealt()):
        calls = game.calls
        with pytest.raises(mcref.McrefError, match="onlooker"):
            Conversation(game).say(line, ONLOOKER)
        assert game.calls == calls


def test_a_player_speaks_for_nobody_else():
    with pytest.raises(mcref.McrefError, match="Bob speaks for nobody else"):
        Conversation(dealt()).say("Ann: end", "Bob")


@pytest.mark.parametrize(
    "line", ["hand", "show", "board", "log", "table", "moves", "rules", "help", "hint", "Ann: hand"]
)
@pytest.mark.parametrize(
    "who", [{"player": "Bob"}, {"player": ONLOOKER}, {"viewer": "Bob"}, {"player": "Bob", "viewer": "Ann"}]
)
def test_what_others_are_told_does_not_depend_on_a_hand(line, who):
    def told(game):
        try:
            return Conversation(game).say(line, **who).lines
        except mcref.McrefError as error:
            return error.message

    game, other = dealt(), dealt()
    hands = other.state.hands
    other.history[-1] = other.history[-1]._replace(state=other.state._replace(hands=(other.state.pile[:6], hands[1])))
    assert other.view("Ann").hand != game.view("Ann").hand and told(game) == told(other)


def test_each_viewer_has_their_own_news_since_a_call():
    talk = Conversation(dealt())
    card = talk.game.view("Ann").hand[0]
    news = {viewer: talk.news(1, viewer) for viewer in ("Ann", "Bob", None)}
    assert [(heard.number, heard.call) for heard in news["Bob"]] == [(2, "Oval")] and talk.news(2) == []
    assert [card in " ".join(heard[0].lines) for heard in news.values()] == [True, False, False]


def test_a_rule_waits_for_its_speaker_to_confirm_it_and_only_once():
    talk = Conversation(poised(), asks=True)
    calls = talk.game.calls
    asked = talk.say(f"veto {RULE}", "Bob")
    assert asked.confirmation.default and "The referee reads" in asked.verdict.reason and talk.game.calls == calls
    assert talk.confirm(asked.confirmation).verdict and talk.game.turn == "Cy"
    with pytest.raises(mcref.McrefError, match="has moved on"):
        talk.confirm(asked.confirmation)


def test_an_undo_that_unsees_a_secret_needs_a_yes():
    script, prompt = Conversation(dealt()), Conversation(dealt(), asks=True)
    assert script.say("undo").verdict.rule == "undo" and script.say("undo confirm").verdict and script.game.calls == 1
    asked = prompt.say("undo").confirmation
    assert (asked.default, prompt.game.calls) == (False, 2)
    assert "Took back" in prompt.confirm(asked).verdict.reason and prompt.game.calls == 1


def test_a_front_end_s_own_command_is_listed_completed_and_handed_back():
    talk = Conversation(dealt(), [CallSpec("say", "say TEXT", "Chat.")])
    assert talk.say("SAY well played", ONLOOKER).command == ("say", "well played")
    assert "say TEXT: Chat." in talk.say("help").verdict.reason and (0, "say") in talk.complete("sa")


def test_the_result_is_told_once_after_the_end():
    talk = Conversation(poised())
    talk.say("accept all")
    assert " ".join(talk.say("Bank").lines).count("Ann wins") == 1
