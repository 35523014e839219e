import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref.errors import McrefError
from mcref.game.calls import MoveCall, complete_move, parse_move
from tests.support import AWKWARD_MAP, CALL_LIKE_TEXT, small_map

HEATHROW = "Heathrow Terminals 1, 2, 3"


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("leyton", (None, "Leyton")),
        ("Mornington Crescent!", (None, "Mornington Crescent")),
        ("go to Bank", (None, "Bank")),
        ("open at Leyton", (None, "Leyton")),
        ("from Leyton TO Bank", ("Leyton", "Bank")),
        ("Leyton->Bank", ("Leyton", "Bank")),
        ("Leyton → Bank", ("Leyton", "Bank")),
        ("Bank via Mile End", (None, "Bank", "Mile End")),
        ("Leyton to Bank, via Stratford, Mile End and then Oval", ("Leyton", "Bank", "Stratford", "Mile End", "Oval")),
        ("Bank via Elephant and Castle and Oval", (None, "Bank", "Elephant & Castle", "Oval")),
        ("Oval via Bank and Monument", (None, "Oval", "Bank", "Monument")),
        ("Oval via Bank, Waterloo", (None, "Oval", "Bank", "Waterloo")),
        ("Oval via Oxford Circus and Victoria", (None, "Oval", "Oxford Circus", "Victoria")),
        ("Oval via Oxford Circus, Victoria", (None, "Oval", "Oxford Circus", "Victoria")),
        (f"{HEATHROW} to Bank via {HEATHROW}, Oval", (HEATHROW, "Bank", HEATHROW, "Oval")),
        ("Edgware Road (Bakerloo) to Earl’s Court", ("Edgware Road (Bakerloo)", "Earl's Court")),
    ],
)
def test_a_move_is_read_as_said(london_2005, text, call):
    assert parse_move(london_2005, text) == MoveCall(*call[:2], call[2:])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Leyton to Bank to Oval", "invalid-call"),
        ("Leyton to", "unknown-station"),
        ("Leyton to Bnak", "unknown-station"),
        ("Bank via Oval and Mornington Croissant", "unknown-station"),
        ("Bank to Edgware Road", "ambiguous-station"),
        ("Bank via " + ", ".join(["Oval"] * 21), "too-large"),
    ],
)
def test_what_is_no_move_is_refused(london_2005, text, code):
    with pytest.raises(McrefError) as raised:
        parse_move(london_2005, text)
    assert raised.value.code == code


@pytest.mark.parametrize("spelt", [str, str.lower], ids=["as printed", "in lower case"])
def test_names_may_hold_the_joining_words(spelt):
    network = small_map(AWKWARD_MAP)
    for origin in network.stations:
        assert parse_move(network, spelt(origin)) == MoveCall(None, origin)
        for end in network.stations:
            assert parse_move(network, spelt(f"{origin} to {end}")) == MoveCall(origin, end)
            assert parse_move(network, spelt(f"{origin} via {end}")) == MoveCall(None, origin, (end,))


@given(st.data())
def test_any_move_written_out_reads_back(london, data):
    names = st.sampled_from(sorted(london.stations))
    origin, destination, via = data.draw(st.tuples(st.none() | names, names, st.lists(names, max_size=3)))
    text = (f"{origin} to " if origin else "") + destination
    text += f" via {data.draw(st.sampled_from([', ', ' and ', ' then ', ' via '])).join(via)}" if via else ""
    spelt = data.draw(st.sampled_from([str, str.lower, str.upper]))
    assert parse_move(london, spelt(text)) == MoveCall(origin, destination, tuple(via))


@given(CALL_LIKE_TEXT)
def test_any_words_give_a_move_or_a_clean_error(london_2005, text):
    assert 0 <= complete_move(text).start <= len(text)
    with contextlib.suppress(McrefError):
        origin, destination, via = parse_move(london_2005, text)
        assert {origin or destination, destination, *via} <= london_2005.stations.keys()


@pytest.mark.parametrize("done", ["", "go to ", "Leyton to ", "Bank via ", "Leyton to Bank via Oval, "])
def test_completion_starts_at_the_last_name(done):
    assert complete_move(done + "Mile E").start == len(done)


def test_printed_names_in_any_case_keep_their_longest_reading():
    network = small_map("lines: {A: [Road to Nowhere, Road, Nowhere]}")
    assert parse_move(network, "ROAD TO NOWHERE") == (None, "Road to Nowhere", ())
    assert parse_move(network, "NOWHERE tO road") == ("Nowhere", "Road", ())
