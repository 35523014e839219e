"""Table talk: calls among chatter, objections in character, questions about a rule, and defined words."""

import contextlib
from itertools import pairwise

import pytest

import mcref
from mcref.chancery.language.setting import NotUnderstood
from mcref.errors import IncompleteCall, NeedsChoice, UnknownStation
from mcref.game.conversation import Conversation
from tests.chancery.play.tables import TOWN, answer, awaited, heard, play, poised, refusal, seated, stand, table

STARTS = ("Richmond", "Morden", "Epping")
RULE = "you may not travel more than two stops"


def vetoed():
    return play(poised(), f"veto {RULE}")


def offers(game, call):
    before = list(game.history)
    with pytest.raises(NeedsChoice) as raised:
        game.play(call)
    assert game.history == before
    return raised.value.suggestions


def taken(game, call):
    """The reading of a rule that is read outright or is the first offer."""
    try:
        game.play(call)
    except NotUnderstood as error:
        game.play(f"{call} => {error.suggestions[0]}")
    return game.state.proposal.law.reading


@pytest.mark.parametrize(
    "words", ["fine by me", "Well, naturally!", "Oh, of course.", "sounds fair, Ann", "no objection here"]
)
def test_assent(words):
    assert heard(play(poised(), words)).startswith("Bob accepts.")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("oh no you don't, I overrule that", "Cy overrules"),
        ("Sorry, Bob, I'm overruling you", "Cy overrules"),
        ("Hang on, that deadlocks me.", "Cy challenges"),
    ],
)
def test_a_call_among_chatter(words, told):
    assert heard(play(vetoed(), words)).startswith(told)


@pytest.mark.parametrize(
    ("words", "guess"),
    [("That was repealed, and here's my chip to prove it", "overrule"), ("I won't overrule that", "accept")],
)
def test_a_call_that_is_only_guessed_waits_for_its_speaker(words, guess):
    game = vetoed()
    assert offers(game, words)[0] == guess
    assert heard(play(game, f"{words} => {guess}")).startswith(f"Cy {guess}s")


def test_assent_with_a_rule_after_it_is_a_veto():
    assert play(poised(), f"Fine, but {RULE}").state.proposal.law.maker == "Bob"


@pytest.mark.parametrize(
    "words",
    [
        "Angel, and I block Archway",
        "Angel, and I'll put a block on Archway",
        "Angel. I'm planting a little block at Archway",
    ],
)
def test_a_token_in_a_clause_of_its_own(words):
    move = play(table(), words).state.move
    assert (move.route[-1].station, move.token[:2]) == ("Angel", ("block", "Archway"))


def test_a_station_named_like_a_line_may_be_passed_through():
    game = stand(seated(3, STARTS, map="london"), "nobody wins on their first go")
    route = play(game, "I'm going to Green Park via Victoria, and I'm putting a block on it.").state.move.route
    assert "Victoria" in [hop.station for hop in route] and game.state.move.token.station == "Green Park"


def test_a_move_changes_where_its_speaker_says():
    game = on_london(STARTS, "Finsbury Park", "pass", "pass", "mornington crescent, change at euston")
    assert [(hop.station, hop.by) for hop in game.state.move.route[-2:]] == [
        ("Euston", "Victoria"),
        ("Mornington Crescent", "Northern"),
    ]


def moves_offered(game, words):
    before = list(game.history)
    with pytest.raises(UnknownStation) as raised:
        Conversation(game).say(words)
    assert game.history == before and raised.value.typed == words
    return raised.value.suggestions


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("From Acton I shall toddle along to Kew, I think", "Kew"),
        ("I shall take the Red to Angel, with some dignity.", "Angel by the Red line"),
        ("Angel please, and I'm leaving a biscuit on Archway.", "Angel, place biscuit on Archway"),
        ("k camden then, droppin a traffic cone there", "Camden, place traffic cone on Camden"),
        ("I proceed to Bow, placing a thimble on Bank.", "Bow, place thimble on Bank"),
        ("Bow, with an arrow on it pointing north. That'll show you.", "Bow, place arrow on Bow facing north"),
        ("long way round, down thru bank n back up via camden to watford", "Watford via Bank, Camden"),
        (
            "I take the Red line to Bank, change, and take the Blue line to Bow.",
            "Bow via Bank by the Red line and the Blue line",
        ),
        ("I shall bide my time.", "pass"),
        ("pass m8", "pass"),
    ],
)
def test_talk_on_a_turn_draws_the_whole_call_as_an_offer(words, call):
    game = table()
    offered, meant = (game.judge(each)[2] for each in (moves_offered(game, words)[0], call))
    assert meant.verdict.legal and offered.events == meant.events


def test_a_pawn_is_offered_a_station_and_nothing_more():
    game = mcref.new_game("chancery", ["Ann", "Bob"], map=TOWN)
    assert moves_offered(game, "Put me down at Morden, darling.") == ["Morden"]


@pytest.mark.parametrize("words", ['"" "" ""', "? !", "東京 に 行く", "a " * 900])
def test_odd_talk_gets_a_plain_error(words):
    with pytest.raises(UnknownStation):
        table().call(words)


def test_a_remark_is_neither_a_move_nor_a_command():
    assert moves_offered(table(), "Quite correct, and well remembered, Norman.") == []
    assert "quit" not in moves_offered(table(), "Quite right")


@pytest.mark.parametrize(
    "words",
    ["I'm keeping my last chip, someone else can stop her.", "Not me, over to you Cy.", "I bow to a fine move, Ann."],
)
def test_declining_to_veto_is_offered_as_accepting(words):
    game = poised()
    assert offers(game, words)[0] == "accept"
    assert heard(play(game, f"{words} => accept")).startswith("Bob accepts.")


@pytest.mark.parametrize(
    ("words", "guess", "mover"),
    [
        ("We're all happy with that, aren't we?", "accept all", "Bob"),
        ("Oops, wrong key, take that back", "undo", "Ann"),
    ],
)
def test_talk_may_be_offered_as_a_call_of_the_whole_table(words, guess, mover):
    game = play(table(), "Angel")
    assert offers(game, words)[0] == guess
    Conversation(game).say(f"{words} => {guess}")
    assert awaited(game) == ("move", mover)


def test_an_objection_with_no_rule_is_asked_for_one():
    game, words = poised(), "Not so fast!"
    assert offers(game, words)[0] == "veto"
    for call in (f"{words} => veto", "I'm vetoing that."):
        with pytest.raises(IncompleteCall, match="What rule"):
            game.play(call)


def test_an_objection_needs_no_veto_and_an_offer_costs_no_chip():
    game, words = poised(), "Tut, Ann, you've barged clean through Bank!"
    assert "You may not pass through Bank." in offers(game, words)
    assert game.state.chips_of("Bob") == 2
    play(game, f"{words} => You may not pass through Bank.")
    assert (game.state.chips_of("Bob"), game.state.proposal.law.wording) == (1, words)
    assert "hears no rule" in refusal(poised(), "Does anyone want a biscuit?").reason


def test_one_authority_may_be_quoted_twice():
    game = stand(poised(), f"under Regency rules, {RULE}")
    stand(play(game, "Angel"), "under Regency rules, no stopping at Angel")
    assert [law.name for law in game.state.laws[1:]] == ["Regency rules", ""]


@pytest.mark.parametrize(
    ("definition", "rule", "reading"),
    [
        ("frimble means change lines", "no frimbling", "You may not change lines."),
        ("To frimble is to pass through Bank", "You frimbled!", "You may not pass through Bank."),
        ("scurl means riding a line during a move", "you can't scurl the Red line", "You may not ride the Red line."),
        (
            "a royal station means Kew, Bow or Crescent",
            "no stopping at royal stations",
            "You may not end at Kew, Bow or Crescent.",
        ),
        (
            'By "busy" I mean an interchange',
            "you can't pass through a busy station",
            "You may not pass through an interchange.",
        ),
        ("define the scenic way means the Red line", "keep off the scenic way", "You may not ride the Red line."),
    ],
)
def test_the_table_teaches_the_referee_a_word(definition, rule, reading):
    game = play(poised(), f"Cy> {definition}")
    assert awaited(game) == ("veto", "Bob")
    law = play(game, f"veto {rule}").state.proposal.law
    assert (law.reading, law.wording) == (reading, rule)


def test_a_definition_is_recorded_and_shown(cli):
    play(poised(path="g.mcref"), "frimble means walk", "frimble means change lines").close()
    assert cli("call", "g.mcref", "rules").out.count("frimble means") == 1
    assert cli("show", "g.mcref", "--verify").status == 0
    assert answer(mcref.open_game("g.mcref"), "what does frimble mean?") == "frimble means change lines."


def test_no_definition_changes_the_referee_s_own_words():
    game = play(poised(), "define change means walk", "veto You may not change lines.")
    assert game.state.proposal.law.reading == "You may not change lines."
    assert refusal(game, "define Bank means Bow").rule == "define"


def test_a_rule_with_means_in_it_is_no_definition():
    game = play(poised(), "passing through Bank means you must change lines")
    assert game.state.proposal and not game.state.definitions


@pytest.mark.parametrize(
    "words", ["OK, veto!", "Well played, but no", "OK, hang on", "veto even stops => legal", "stops = 3"]
)
def test_a_demur_neither_accepts_nor_defines(words):
    game = poised()
    before = list(game.history)
    with contextlib.suppress(mcref.McrefError):
        game.call(words)
    assert game.history == before


def test_a_veto_may_end_in_a_question():
    assert poised().variant.answer(poised().view(), "veto no changing lines, eh?") is None


@pytest.mark.parametrize("meaning", ['""', "..."])
def test_a_definition_that_cannot_work_is_refused(meaning):
    with pytest.raises(mcref.McrefError, match="defines nothing"):
        poised().call(f"define frimble means {meaning}")


def test_a_definition_leaves_names_alone_and_cannot_swell_a_rule(cli):
    check = "check", "chancery", "Morden", "Green Park"
    assert cli(*check, "--define", "green means Jubilee", "--rule", "no stopping at Green Park").status == 1
    doubling = [part for a, b in pairwise("abcdefghijkl") for part in ("--define", f"zz{b} means zz{a} zz{a} zz{a}")]
    assert cli(*check, *doubling, "--rule", "no zzl", "--json").json["error"] == "too-large"


# The examples of talk that the game's designer gives, each in its place


def on_london(starts, *calls, variant="nobody wins on their first go"):
    game = stand(seated(3, starts, map="london"), variant)
    return play(stand(game, *calls[:-1]), calls[-1])


def test_the_opening_announcement():
    said = "This week we're playing under Stovold's third amendment, which means players cannot change lines mid-move."
    law = play(seated(), said).state.proposal.law
    assert (law.name, law.reading) == ("Stovold's third amendment", "You may not change lines.")


@pytest.mark.parametrize(
    ("start", "move", "said", "reading"),
    [
        (
            "South Acton",
            "Mornington Crescent",
            "slow down, you moved more than five stops there!",
            "You may not travel more than 5 stops.",
        ),
        (
            "South Acton",
            "Mornington Crescent",
            "under Regency rules players can't strile the Central Line",
            "You may not cross the Central line.",
        ),
        (
            "South Acton",
            "Mornington Crescent",
            "you've gone right across it there!",
            "You may not cross the Central line.",
        ),
        (
            "Borough",
            "Mornington Crescent",
            "We're in extra time now, Zone 1 bridges are closed. Keep up!",
            "You may not cross the river in zone 1.",
        ),
        (
            "Embankment",
            "Mornington Crescent",
            "Tottenham Court Road is en passant",
            "You may not pass through Tottenham Court Road.",
        ),
        (
            "Neasden",
            "Northolt",
            "You forgot to apply a Webster shift: obviously Neasden and Northolt start with the same letter",
            "You may not end at a station that starts with the first letter of your start.",
        ),
    ],
)
def test_a_veto_in_character(start, move, said, reading):
    assert taken(on_london(STARTS, start, "pass", "pass", move), said) == reading


def test_clarifying_a_rule_in_conversation():
    game = on_london(STARTS, "Angel", "pass", "pass", "Marble Arch.")
    same_line = "You must end on the line that you started on."
    assert taken(game, "No, no, this is Ruttsborough '58, you can't change lines like that.") == same_line
    assert game.state.proposal.law.name == "Ruttsborough '58"
    assert same_line in answer(game, "Like what?")
    assert answer(game, "You ended on a different line to the one you started on!").startswith("Just so.")
    assert answer(game, "Oh, of course. But I can leave a line mid-move and return to it?").startswith("Yes")
    assert "no such move" in answer(game, "Can I end on a different line to the one I started on?")
    assert heard(play(game, "Well, naturally!")).startswith("Cy accepts")
