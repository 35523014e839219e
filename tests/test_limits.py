"""Input just past each limit that the manual states is refused, in words that name the limit."""

import re
from pathlib import Path

import pytest

from mcref import limits
from mcref.dvorak import schema
from mcref.game.registry import built_in_variants, variant_class
from mcref.host import limits as host_limits
from mcref.network.gtfs import limits as feed_limits
from tests.network.gtfs.feeds import crossroads, write_zip
from tests.support import ROOT

PAGE = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
LINE = "goal: A\nlines: {Red: [A, B, C]}\n"


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def a_map(text):
    return "map", "check", saved("m.yaml", text)


def a_card(fields, cards=1):
    text = "".join(f"  - {{name: Card {number}, kind: action, {fields}}}\n" for number in range(cards))
    return "rules", "dvorak", "--deck", saved("d.yaml", f"cards:\n{text}")


def a_rule(text):
    return "check", "chancery", "Bank", "Oval", "--rule", text


def a_table(count, *more):
    return "new", "zonal", "g.mcref", "--players", ",".join(f"P{number}" for number in range(count)), *more


def a_feed(*more):
    return "map", "import", write_zip(crossroads().stop("E1", 0.1).stop("W1", -0.1).tables()), *more


def a_diagram(square):
    saved("m.diagram.yaml", f"stations: {{A: [0, 0], B: [3, 0], C: [{square}, 0]}}")
    return a_map(LINE)


# For each limit, a command whose input has that size.
REAL = {
    (limits, "YAML_BYTES"): lambda n: a_map("#" * n),
    (limits, "YAML_DEPTH"): lambda n: a_map("[" * n + "]" * n),
    (limits, "YAML_ALIASES"): lambda n: a_map("a: &a x\nb: [" + "*a, " * n + "]"),
    (limits, "NAME_CHARACTERS"): lambda n: a_map(f"lines: {{Red: [A, {'b' * n}]}}"),
    (limits, "THREAD_BYTES"): lambda n: ("thread", "zonal", saved("t.txt", "x" * n)),
    (limits, "RECORD_BYTES"): lambda n: ("show", saved("g.mcref", "\n" * n)),
    (limits, "LINE_CHARACTERS"): lambda n: ("check", "zonal", "--batch", saved("b.txt", "x" * n)),
    (limits, "PLAYER_NAME_CHARACTERS"): lambda n: ("new", "zonal", "g.mcref", "--players", f"Ann,{'b' * n}"),
    (limits, "FORUM_PLAYERS"): lambda n: a_table(n, "--house", "any-order"),
    (variant_class("zonal"), "max_players"): a_table,
    (limits, "VIA_STATIONS"): lambda n: ("check", "zonal", "Leyton", "Bank", *["--via", "Oval"] * n),
    (limits, "RULE_CHARACTERS"): lambda n: a_rule("x" * n),
    (limits, "RULE_WORDS"): lambda n: a_rule("no " + "Bank or " * (n // 2) + "Oval"),
    (limits, "RULE_DEPTH"): lambda n: a_rule(f"you must {'(' * n}change lines{')' * n}"),
    (limits, "GRID_SQUARES"): a_diagram,
    (schema, "MOST_CARDS"): lambda n: a_card("effects: [draw]", n),
    (schema, "MOST_COPIES"): lambda n: a_card(f"copies: {n}, effects: [draw]"),
    (schema, "MOST_EFFECTS"): lambda n: a_card(f"effects: [{'draw, ' * n}]"),
    (schema, "MOST_STOPS"): lambda n: a_card(f"effects: [{{ride: {n}}}]"),
    (schema, "MOST_CHOSEN"): lambda n: a_card(f"effects: [{{destroy: {n}}}]"),
    (feed_limits, "RINGS"): lambda n: a_feed("--rings", n),
}
# These would take too long to reach, so each is lowered to 1.
LOWERED = {
    (limits, "YAML_VALUES"): lambda: a_map(LINE),
    (limits, "SHEETS"): lambda: ("map", "draw", "-o", "board.pdf"),
    (limits, "LAYOUT_NODES"): lambda: ("map", "layout", saved("m.yaml", LINE)),
    **{(feed_limits, name): a_feed for name in ("STOP_TIMES_BYTES", "TABLE_BYTES", "ROW_CHARACTERS", "NEAR_PAIRS")},
    **{(feed_limits, name): a_feed for name in ("ROUTES", "TRIPS", "CALLS", "STOPS")},
}
ELSEWHERE = {
    (feed_limits, "PACKING_RATIO"): "network/gtfs/test_feed.py",
    (feed_limits, "LOOSELY_PACKED_BYTES"): "network/gtfs/test_feed.py",
    **{(host_limits, name): "host/test_refusals.py" for name in filter(str.isupper, dir(host_limits))},
}
REFUSE_NOTHING = {(limits, "MOST_HINTS"), (limits, "MOST_ROUTES_LISTED")}


def stated(owner, name):
    value = getattr(owner, name)
    return f"{value >> 20:,} MB" if name.endswith("BYTES") else f"{value:,}"


def names(text, limit):
    return re.search(rf"(?<![\d,]){limit.replace(',', ',?')}(?![\d,]?\d)", text)


@pytest.mark.parametrize("limit", REAL, ids=lambda limit: limit[1])
def test_one_more_than_the_limit_is_refused(cli, limit):
    result = cli(*REAL[limit](getattr(*limit) + 1))
    assert result.status == 2 and names(result.out + result.err, stated(*limit))


@pytest.mark.parametrize("limit", LOWERED, ids=lambda limit: limit[1])
def test_a_lowered_limit_is_refused(cli, monkeypatch, limit):
    monkeypatch.setattr(*limit, 1)
    result = cli(*LOWERED[limit]())
    assert result.status == 2 and "the limit of" in result.out + result.err


def test_a_quiz_has_a_most(cli):
    result = cli("quiz", "--count", 1001)
    assert result.status == 2 and names(result.err, "1,000") and "1,000 questions" in PAGE


def test_every_limit_is_tried_and_is_in_the_manual():
    every = {(owner, name) for owner in (limits, feed_limits, host_limits) for name in filter(str.isupper, dir(owner))}
    tried = {*REAL, *LOWERED, *ELSEWHERE, *REFUSE_NOTHING}
    assert every <= tried
    assert [limit for limit in tried if not names(PAGE, stated(*limit))] == []


@pytest.mark.parametrize("variant", built_in_variants())
def test_bots_alone_are_stopped_at_the_turn_limit_that_the_manual_states(cli, monkeypatch, variant):
    assert f"{variant_class(variant).turn_limit:,} in `{variant}`" in PAGE
    monkeypatch.setattr(variant_class(variant), "turn_limit", 2)
    shown = cli("new", variant, "g.mcref", "--bot", "A:random", "--bot", "B:random", "--seed", 1, "--json").json
    assert shown["over"] and shown["winner"] is None
