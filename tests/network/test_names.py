"""The names and what they mean are model-labelled."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref.errors import AmbiguousStation, UnknownStation, UnresolvedName
from mcref.network import load_map
from mcref.network.spelling import matching
from mcref.prose import has_controls
from tests.support import small_map

EDITIONS = ["london", "london-2005"]
ABROAD = """
lines:
  1: [São Bento, Friedrichstraße, Köln Süd, Łódź Fabryczna, 86 St (1), E 180 St, 5 Av, Barclays Ctr]
  N: [86 St (N), 三宮, 三宮・花時計前, 駒ヶ林, 서면, Парк культуры, Σύνταγμα, राजीव चौक, São Bento]
"""


def failure(network, typed, kind=UnknownStation):
    with pytest.raises(kind) as caught:
        network.resolve(typed)
    return caught.value


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Edgware", "Edgware"),
        ("aldgate", "Aldgate"),
        ("Earl’s Court", "Earl's Court"),
        ("Parson's Green", "Parsons Green"),
        ("harrow and wealdstone!", "Harrow & Wealdstone"),
        ("Elephant 'n' Castle", "Elephant & Castle"),
        ("Harrow-on-Hill", "Harrow-on-the-Hill"),
        ("Hatton X", "Hatton Cross"),
        ("Gt. Portland Str.", "Great Portland Street"),
        ("Fulham B'dway", "Fulham Broadway"),
        ("W. Hampstead", "West Hampstead"),
        ("7 Sisters", "Seven Sisters"),
        ("Heathrow Terminal Four", "Heathrow Terminal 4"),
        ("The Oval", "Oval"),
        ("Ｂａｎｋ", "Bank"),
        ("Euston train station", "Euston"),
        ("London Victoria", "Victoria"),
        ("Bank (Waterloo & City)", "Bank"),
        ("Edgware Rd Bakerloo", "Edgware Road (Bakerloo)"),
        ("Edgware Road (B)", "Edgware Road (Bakerloo)"),
        ("Edgware Road H&C", "Edgware Road (Circle)"),
        ("Notting Hill", "Notting Hill Gate"),
        ("Goldhawk", "Goldhawk Road"),
        ("TCR", "Tottenham Court Road"),
        ("Kensington High St", "High Street Kensington"),
        ("Gillespie Rd", "Arsenal"),
        ("Mark Lane", "Tower Hill"),
        ("Tooting Bec (Trinity Road)", "Tooting Bec"),
    ],
)
def test_forms_of_the_right_name_resolve(edition, typed, meant):
    assert load_map(edition).resolve(typed) == meant


def test_a_family_of_lines_picks_one_of_two_namesakes(london):
    assert london.resolve("Bethnal Green tube") == "Bethnal Green (Central)"
    assert london.resolve("Bethnal Green Overground Station") == "Bethnal Green (Weaver)"


@pytest.mark.parametrize(
    ("typed", "among"),
    [
        ("Edgware Road", {"Edgware Road (Bakerloo)", "Edgware Road (Circle)"}),
        ("Kensington", {"Kensington (Olympia)", "South Kensington"}),
        ("St James", {"St James Street", "St James's Park"}),
        ("Heathrow Airport", {"Heathrow Terminal 4", "Heathrow Terminal 5"}),
        ("Tooting station", {"Tooting Bec", "Tooting Broadway"}),
        ("Bank/Monument", {"Bank", "Monument"}),
    ],
)
def test_a_name_that_fits_several_is_never_guessed(london, typed, among):
    assert among <= set(failure(london, typed, AmbiguousStation).suggestions)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    "typed",
    ["Aldwych", "Waterloo East", "Victoria Coach Station", "Tower Bridge", "Oxford Street", "Mill Hill Broadway",
     "Brent Cross West", "Westminster Abbey", "Piccadilly line", "Oval (Victoria line)", "Euston Victoria", "Банк",
     "Mornington Croissant", "Heathrow Terminal 6", "Crescent", "", "!", "Bank\x1b[2J", "Bank" * 500],
    ids=lambda typed: typed[:24],
)  # fmt: skip
def test_other_places_are_not_taken_for_stations(edition, typed):
    assert not has_controls(failure(load_map(edition), typed).message)


@pytest.mark.parametrize(
    ("edition", "typed", "other"),
    [
        ("london", "Shoreditch", "london-2005"),
        ("london-2005", "clapham jct", "london"),
        ("london-2005", "Acton Central", "london"),
        ("london-2005", "Bethnal Green Overground", "london"),
    ],
)
def test_a_station_of_the_other_edition_says_so(edition, typed, other):
    assert failure(load_map(edition), typed).message.endswith(f"use --map {other}.")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Canary Warf", "Canary Wharf"),
        ("Totenham Hale Station", "Tottenham Hale"),
        ("Вank", "Bank"),
        ("Kensington South", "South Kensington"),
        ("Cockfoster", "Cockfosters"),
        ("Lester Square", "Leicester Square"),
        ("Holburn", "Holborn"),
        ("Suthark", "Southwark"),
    ],
)
def test_a_typo_is_offered_its_station_first(london, typed, meant):
    assert failure(london, typed).suggestions[0] == meant


SHORTENINGS = {
    "Street": "St.",
    "St": "Saint",
    "Road": "Rd",
    "Square": "Sq",
    "Park": "Pk",
    "Junction": "Jct",
    "Cross": "X",
}


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_station_resolves_in_every_form(edition):
    network = load_map(edition)
    for name in network.stations:
        forms = [
            name.upper(),
            re.sub("['.,()-]", "", name.lower()),
            name.replace("'", "’").replace("-", " ").replace("&", "and").replace("e", "é"),
            name.replace(" ", ""),
            re.sub(r"\w+", lambda word: SHORTENINGS.get(word[0], word[0]), name),
            f"  {name.replace(' ', '  ')}!",
            f"{name} Underground Station",
            f"{name} [London Underground]",
            f"{name} ({network.stations[name].lines[0]} line)",
        ]
        assert {form: network.resolve(form) for form in forms} == dict.fromkeys(forms, name)


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_slip_of_one_letter_is_acted_on(edition):
    network = load_map(edition)
    for number, name in enumerate(network.stations):
        # A line in brackets may be shortened, so slips are made only before it.
        places = [at for at in range(1, len(name.partition("(")[0]) - 1) if name[at - 1 : at + 2].isalpha()]
        at = places[number % len(places)]
        slips = [name[:at] + slip + name[at + 1 :] for slip in ("", "j" if name[at] == "q" else "q", name[at] * 2)]
        assert [network.names.candidates(slip) for slip in slips] == [[]] * 3, slips
        if number % 4 == 0:
            assert name in failure(network, slips[number % 3]).suggestions[:3]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sao bento", "São Bento"),
        ("Sa\u0303o Bento", "São Bento"),
        ("Friedrichstr.", "Friedrichstraße"),
        ("Koeln Sued", "Köln Süd"),
        ("lodz fabryczna", "Łódź Fabryczna"),
        ("86th Street N", "86 St (N)"),
        ("East 180th Street", "E 180 St"),
        ("Fifth Avenue", "5 Av"),
        ("Barclays Centre", "Barclays Ctr"),
        ("三宮駅", "三宮"),
        ("三宮花時計前", "三宮・花時計前"),
        ("駒ケ林", "駒ヶ林"),
        ("서면역", "서면"),
        ("ПАРК КУЛЬТУРЫ", "Парк культуры"),
        ("ΣΥΝΤΑΓΜΑ", "Σύνταγμα"),
        ("राजीव", "राजीव चौक"),
    ],
)
def test_names_abroad(typed, meant):
    assert small_map(ABROAD).resolve(typed) == meant


@pytest.mark.parametrize("typed", ["87 St", "86 St North", "6 Av", "서멘", "रजीव चौक", "花時計"])
def test_near_misses_abroad_are_not_acted_on(typed):
    assert failure(small_map(ABROAD), typed).typed == typed


def test_a_short_word_spelt_out_is_offered_its_station():
    assert failure(small_map(ABROAD), "East 180th").suggestions[0] == "E 180 St"


def test_completion_prefers_the_opening_of_a_name(london):
    assert matching(london.stations, "earls") == ["Earl's Court"]
    assert matching(london.stations, "wealds") == ["Harrow & Wealdstone"]
    assert matching(small_map(ABROAD).stations, "三") == ["三宮", "三宮・花時計前"]


@given(st.text(max_size=20) | st.text("Bank ()&/[]-.lineDLR", max_size=20))
def test_any_text_gives_a_station_or_suggestions(london, typed):
    try:
        found = [london.resolve(typed)]
    except UnresolvedName as error:
        found = error.suggestions
    assert set(found) <= set(london.stations)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Kilburn (Overground)", "Kilburn High Road"),
        ("Kilburn Overground station", "Kilburn High Road"),
        ("Tower Hill DLR", "Tower Gateway"),
        ("Woolwich DLR", "Woolwich Arsenal"),
        ("Watford Overground", "Watford High Street"),
        ("Oval DLR", "Oval"),
        ("Shepherd's Bush M", "Shepherd's Bush Market"),
        ("Edgware Road B)", "Edgware Road (Bakerloo)"),
        ("Edgware Road :D", "Edgware Road (Bakerloo)"),
        ("Oxo", "Oxford Circus"),
        ("Ricky", "Rickmansworth"),
        ("Vicky", "Victoria"),
        ("Cally Road", "Caledonian Road"),
        ("Padders", "Paddington"),
    ],
)
def test_a_name_in_doubt_is_asked_about_with_the_likeliest_first(london, typed, first):
    with pytest.raises((UnknownStation, AmbiguousStation)) as caught:
        london.resolve(typed)
    assert caught.value.suggestions[0] == first


def test_a_suffix_that_this_edition_lacks_is_judged_by_the_other(london_2005):
    assert london_2005.resolve("Wapping Overground") == "Wapping"
    assert not london_2005.names.candidates("Kilburn (Overground)")


def test_any_station_may_be_called_a_tube_station(london):
    assert [london.resolve(f"{name} tube station") for name in ("Poplar", "Hoxton")] == ["Poplar", "Hoxton"]
