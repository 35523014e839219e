"""Reading one post, and cutting a thread into posts. The samples are model-written and model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.posts import read_rows, taken
from mcref.errors import AmbiguousStation, UnknownStation, UnresolvedName
from mcref.game.posts.reading import likeliest_stations, read_call
from mcref.game.posts.splitting import split_posts
from tests.support import AWKWARD_MAP, ROOT, small_map

THREADS = ROOT / "tests" / "fixtures" / "threads"
GOAL = "Mornington Crescent"


@pytest.mark.parametrize(
    ("posted", "meant"),
    [
        ("[color=red][b]Pinner[/b][/color]", "Pinner"),
        ("Queen&rsquo;s Park&nbsp;", "Queen's Park"),
        ("⛵ Cutty Sark ⛵", "Cutty Sark"),
        ("Loughton :P", "Loughton"),
        ("[quote=Len]Oval[/quote] Debden, naturally", "Debden"),
        ("<s>Epping</s> Morden", "Morden"),
        ("Morden?! At this hour? Fine. Balham.", "Balham"),
        ("Acton Town. No wait! Acton Central.", "Acton Central"),
        ("ruislip, no wait i meant south ruislip", "South Ruislip"),
        ("Chingford. Your go, Victoria.", "Chingford"),
        ("Camden Town, blocking Mornington Crescent", "Camden Town"),
        ("I wouldn't bank on it. Homerton.", "Homerton"),
        ("Edgware Road, the Bakerloo one", "Edgware Road (Bakerloo)"),
        ("I'll go Notting Hill", "Notting Hill Gate"),
        ("12/05/2024, 08:30 - Auntie Bev: Tooting Bec xx", "Tooting Bec"),
        ("Edgware Road B)", "AMBIGUOUS"),
        ("Has to be Hounslow.", "AMBIGUOUS"),
        ("I play Kennington or Stockwell", "AMBIGUOUS"),
        ("Great!", "NONE"),
        ("Victoria Falls", "NONE"),
        ("Stratford-upon-Avon", "NONE"),
        ("You can't play Oval from there", "NONE"),
        ("So far: Euston, Angel, Bank, and it's Raj to play", "NONE"),
        ("Mornington Crescent... is what I would say", "NONE"),
        ("Re: Mornington Crescent", "NONE"),
    ],
)
def test_a_post(posted, meant):
    assert taken(posted) == meant


def test_most_calls_in_the_samples_are_found_and_none_is_taken_for_another(london):
    found = [(taken(posted), meant) for posted, meant in read_rows(THREADS / "posts.tsv") if meant in london.stations]
    assert [pair for pair in found if pair[0] in london.stations and pair[0] != pair[1]] == []
    assert sum(got == meant for got, meant in found) > 0.9 * len(found)


def test_a_start_and_a_way_are_kept(london):
    assert read_call(london, "Leyton → Stratford") == ("Leyton", "Stratford", ())
    assert read_call(london, "Richmond via Gunnersbury and Kew Gardens!").via == ("Gunnersbury", "Kew Gardens")


def test_the_last_station_said_back_is_talk_unless_it_is_all_that_is_said(london):
    assert read_call(london, "Hampstead. Unbelievable.", at="Hampstead") is None
    assert read_call(london, "Hampstead", at="Hampstead").destination == "Hampstead"


@pytest.mark.parametrize("posted", ["Picadilly Circus!", "I play Tower Hill DLR", "i play kilburn high road"])
def test_what_is_nearly_a_station_is_reported_and_not_taken(london_2005, posted):
    with pytest.raises(UnknownStation):
        read_call(london_2005, posted)


def test_an_unclear_post_gives_its_choices(london):
    with pytest.raises(AmbiguousStation) as caught:
        read_call(london, "Head says Holland Park, heart says White City")
    assert caught.value.suggestions == ["Holland Park", "White City"]


def test_any_map_s_names_are_found():
    assert read_call(small_map(AWKWARD_MAP), "I'll take the, er... Road to Nowhere!").destination == "Road to Nowhere"


def test_the_goal_is_offered_last_among_equals(london):
    assert likeliest_stations(london, "not Oval, not Mornington Crescent", GOAL) == ["Oval", GOAL]


@pytest.mark.parametrize("site", ["discord", "irc", "phpbb", "reddit", "slack", "whatsapp"])
def test_a_paste_gives_each_call_with_its_speaker(london, site):
    key = [tuple(row.split("\t")) for row in (THREADS / f"{site}.key").read_text(encoding="utf-8").splitlines()]
    calls = [(None, None)]
    for post in split_posts((THREADS / f"{site}.txt").read_text(encoding="utf-8").splitlines()):
        if calls[-1][1] != GOAL and (call := read_call(london, post.text, GOAL, calls[-1][1])):
            calls.append((post.speaker, call.destination))
    assert calls[1:] == [call for call in key if call in calls] and len(calls) >= len(key)


def test_posts_keep_their_lines_and_run_on_under_a_name():
    lines = ["[quote]Bank", "Oval[/quote]", "Ann:", "Hmm.", "Leyton", "2) Bob: Stratford", "", "My move: Epping"]
    assert [post[:2] for post in split_posts(lines)] == [(3, "Ann"), (6, "Bob"), (8, None)]


_PIECES = ["Bank", "Oval", GOAL, "Edgware Road", " via ", " to ", " or ", "I play ", "Ann: ", "[b]", "[quote]", "**"]
_PIECES += ["[/quote]", "21:04 ", "<Bob> ", " — Today at 13:22", "§", "\x02", "&#0;", *"\n\n(),.?!> İ"]


@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_is_a_call_or_talk_or_unclear(london, text):
    for post in split_posts(text.split("\n")):
        try:
            call = read_call(london, post.text, GOAL)
        except UnresolvedName:
            continue
        assert call is None or call.destination in london.stations
