from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcref
from tests.support import CALL_LIKE_TEXT, SAVED_FORMS

FORUM = """Anyone for Mornington Crescent?
Ann: I’ll open with **Leyton**.
Bob: Leyton? Bold. Liverpool Street, I think :)
Bob: Oops. Bethnal Green it is.
Zoë: Well played!
Zoë: Edgware Road
Zoë: fine, Tottenham Court Road
Zoë: and Goodge Street
Bob: MORNINGTON CRESCENT!!
Ann: Bank
"""
CHANCERY = """Ann: Morden
Bob: I'll start at Brixton
Cy: Epping for me
Ann: variant no more than 3 stops
Cy: lovely weather
Bob: Vauxhall, I suppose
Ann: fine by me
Cy: veto no ending at Vauxhall
Bob: Bother. Stockwell, and I block Stockwell
Cy: Euston!
Cy: Loughton then
"""


def test_a_game_gives_its_winner_and_its_illegal_calls(cli):
    result = cli("thread", "zonal", "-", "--json", stdin=FORUM)
    *posts, last = result.objects
    assert [(post["line"], post["player"], post["to"], post["legal"]) for post in posts] == [
        (1, None, None, None),
        (2, "Ann", "Leyton", True),
        (3, "Bob", "Liverpool Street", False),
        (4, "Bob", "Bethnal Green", True),
        (5, "Zoë", None, None),
        (6, "Zoë", None, None),
        (7, "Zoë", "Tottenham Court Road", True),
        (8, "Zoë", "Goodge Street", False),
        (9, "Bob", "Mornington Crescent", True),
        (10, "Ann", None, None),
    ]
    assert (posts[2]["rule"], posts[5]["error"], posts[7]["rule"]) == ("rule-3", "ambiguous-station", "out-of-turn")
    assert (last["winner"], last["illegal"], last["unclear"], result.status) == ("Bob", [3, 8], [6], 2)


def test_the_text_shows_what_was_taken_from_each_post(cli):
    out = cli("thread", "zonal", "-", stdin=FORUM).out
    assert "Line 3, Bob: Liverpool Street. Illegal (rule 3" in out and 'Line 5, Zoë: No call: "Well played!"' in out
    assert out.endswith("Illegal: lines 3 and 8.\nNot judged: line 6.\nMornington Crescent! Bob wins.\n")


@pytest.mark.parametrize("form", [form for form in SAVED_FORMS if form != "blank lines"])
def test_a_thread_as_people_save_it(cli, form):
    Path("saved.txt").write_bytes(SAVED_FORMS[form](FORUM))
    assert cli("thread", "zonal", "saved.txt") == cli("thread", "zonal", "-", stdin=FORUM)


def test_posts_with_no_speaker_are_taken_in_turn(cli):
    result = cli("thread", "zonal", "-", "--json", stdin="1. Leyton\n2. Morden\n3. Stratford\n")
    assert [post.get("player") for post in result.objects] == ["Player 1", "Player 2", "Player 2", None]
    assert (result.status, result.objects[-1]["turn"]) == (1, "Player 1")


def test_given_players_keep_their_order_and_others_only_watch(cli):
    posts = "ann: Leyton\nCy: Stratford\nDi: Stratford\nBob: Stratford"
    result = cli("thread", "zonal", "-", "--players", "Ann,Bob,Cy", "--json", stdin=posts)
    assert [post.get("legal") for post in result.objects[:4]] == [True, False, None, True]


def test_a_saved_thread_verifies_and_goes_on(cli):
    posts = "Ann: Leyton\nBob: Stratford\nCy: West Ham\nBob: Plaistow\n"
    assert cli("thread", "zonal", "-", "--save", "t.mcref", stdin=posts).status == 0
    assert cli("show", "t.mcref", "--verify", "--json").json["turn"] == "Cy"
    assert cli("call", "t.mcref", "Upton Park", "--as", "Ann").status == 0
    assert cli("thread", "zonal", "-", "--save", "t.mcref", "--json", stdin=posts).json["error"] == "file-exists"


def test_in_chancery_lane_silence_accepts_and_a_veto_binds(cli):
    *posts, last = cli("thread", "chancery", "-", "--json", "--save", "c.mcref", stdin=CHANCERY).objects
    assert [post["legal"] for post in posts] == [True, True, True, True, None, True, True, True, True, False, True]
    assert (last["illegal"], len(last["rules"]), last["tokens"][0]["station"]) == ([10], 2, "Stockwell")
    assert cli("show", "c.mcref", "--verify").status == 0


def test_a_winning_move_that_nobody_vetoes_wins(cli):
    posts = "A: Morden\nB: Brixton\nA: variant no more than 3 stops\nB: Vauxhall\nA: South Wimbledon\nB: Green Park\n"
    posts += "A: Morden\nB: Euston\nA: South Wimbledon\nB: Mornington Crescent!\nA: Curses."
    assert cli("thread", "chancery", "-", "--json", stdin=posts).objects[-1]["winner"] == "B"


def test_an_offer_never_binds(cli):
    posts = CHANCERY + "Ann: veto Good heavens, Cy, you've barged clean through Debden!"
    result = cli("thread", "chancery", "-", "--json", stdin=posts)
    assert "You may not pass through Debden." in result.objects[-2]["suggestions"]
    assert (result.status, len(result.objects[-1]["rules"])) == (3, 2)


def test_a_plugin(cli, example_plugin):
    result = cli("thread", "dash", "-", "--json", stdin="Ann: Epping!\nBob: Euston\nBob: OK, Morden\nAnn: Theydon Bois")
    assert [post.get("legal") for post in result.objects[:4]] == [True, False, True, True]


def test_many_may_play(cli):
    posts = "".join(f"<user{number}> {('Leyton', 'Stratford')[number % 2]}\n" for number in range(60))
    assert cli("thread", "zonal", "-", "--save", "t.mcref", stdin=posts).status == 0
    assert len(mcref.open_game("t.mcref", write=False).players) == 60


@pytest.mark.parametrize(
    ("variant", "text", "error"),
    [("dvorak", FORUM, "has-secrets"), ("zonal", "\n \n", "bad-file"), ("zonal", b"PK\x03\x04\0\0", "bad-file")],
)
def test_what_cannot_be_refereed_says_why(cli, variant, text, error):
    result = cli("thread", variant, "-", "--json", stdin=text)
    assert (result.status, result.json["error"]) == (2, error)


OPENED = "A: Morden\nB: Brixton\nA: variant you can't win from a terminus\n"


def test_a_win_waits_for_a_veto_that_could_not_be_judged(cli):
    posts = OPENED + "B: Angel\nA: Oval\nB: Mornington Crescent\nA: veto you've striled the frumious Euston\n"
    assert cli("thread", "chancery", "-", "--json", stdin=posts).objects[-1]["winner"] is None
    assert cli("thread", "chancery", "-", "--json", stdin=posts + "B: Bank").objects[-1]["winner"] is None
    assert cli("thread", "chancery", "-", "--json", stdin=posts + "A: accept").objects[-1]["winner"] == "B"


def test_a_pass_from_the_next_player_is_their_turn(cli):
    result = cli("thread", "chancery", "-", "--json", stdin=OPENED + "B: Angel\nA: pass\nB: Bank")
    assert result.status == 0 and result.objects[-3]["reason"] == "A passes."


_HEADS = [
    "Ann: ",
    "[Bob] ",
    "2) ",
    "[21:04] <Cy> ",
    "Ann — Today at 13:22\n",
    "Post by Bob » Mon Jan 15, 2024\n",
    "> ",
    "",
]
_POSTS = ["Leyton", "Morden", "**Bank**", "[quote]", "[/quote]", "<b>", "~~", "ok", "pass", "veto no changing lines"]


@given(
    st.sampled_from(["zonal", "chancery"]),
    st.lists(st.tuples(st.sampled_from(_HEADS), st.sampled_from(_POSTS) | CALL_LIKE_TEXT).map("".join), max_size=6),
)
def test_any_thread_is_answered_in_order_or_cleanly_refused(cli, variant, posts):
    Path("t.txt").write_text("\n".join(posts), encoding="utf-8")
    *answers, result = cli("thread", variant, "t.txt", "--json").objects
    assert "winner" in result or result["error"] != "internal-error"
    assert [it["line"] for it in answers] == sorted(it["line"] for it in answers)
