"""What a record holds, and what becomes of one that is damaged, tampered with or too new."""

import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcref
from mcref.game import reports
from mcref.game.recordfile import split_contents
from mcref.game.recordformat import entry_line, header_line, read_game
from mcref.network.mapwriter import write_map
from tests.support import ROOT, WINNING_CALLS, small_map

OWN_MAP = (ROOT / "maps" / "london-2005.yaml").read_text(encoding="utf-8").replace("Leytonstone", "Løytonstone")


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def amend(path, number, **changes):
    lines = lines_of(path)
    lines[number - 1] |= changes
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_format_1_is_written_as_documented(cli, record):
    cli("call", record, "undo")
    header, opening, _, undo = lines_of(record)
    assert header == {
        "mcref-record": 1, "variant": "zonal", "players": ["Ann", "Bob"], "bots": {}, "seed": 1,
        "goal": "Mornington Crescent", "houses": [], "events": [], "chances": 0, "map": "london-2005", "files": {},
    }  # fmt: skip
    assert opening.pop("reason") and opening == {
        "player": "Ann", "call": "Leyton", "from": None, "to": "Leyton", "route": [["Leyton", None]],
        "events": [{"type": "called", "station": "Leyton"}], "chances": 0,
    }  # fmt: skip
    assert undo == {"undo": 1}


def test_verdicts_come_back_as_they_were_given(record):
    with mcref.open_game(record) as game:
        given = [game.play(call) for call in WINNING_CALLS[2:]]
    kept = [entry.verdict for entry in mcref.open_game(record, write=False).history[3:]]
    assert [(str(v), v.route, v.wins) for v in kept] == [(str(v), v.route, v.wins) for v in given]
    assert kept[-1].wins


@pytest.mark.parametrize("fate", [Path.unlink, lambda path: path.write_text("lines: broken")], ids=["gone", "changed"])
def test_a_game_outlives_the_map_file_that_it_began_on(cli, fate):
    own = Path("own.yaml").absolute()
    own.write_text(OWN_MAP)
    cli("new", "zonal", "a.mcref", "--players", "Ann,Bob", "--map", own)
    fate(own)
    assert cli("call", "a.mcref", "Leyton").status == 0
    assert cli("call", "a.mcref", "Løytonstone", "--json").json["to"] == "Løytonstone"
    assert cli("show", "a.mcref", "--verify").status == 0
    assert str(own.parent) not in Path("a.mcref").read_text()


@pytest.mark.parametrize(
    "players", [["NO", "On", "&Co", "Zoë"], ['"Q"', "a\\nb", "{undo}", "010"], ["undo", "A: B", "[red]x", "上野 𝄞"]]
)
def test_awkward_names_come_back_as_typed(cli, players):
    cli("new", "zonal", "a.mcref", "--players", ",".join(players))
    for player, call in zip(players, WINNING_CALLS, strict=True):
        assert cli("call", "a.mcref", call, "--as", player).status == 0
    assert cli("show", "a.mcref", "--json").json.items() >= {"players": players, "winner": players[-1]}.items()
    assert f"3. {players[2]}: Tottenham Court Road" in cli("show", "a.mcref", "--log").out


def test_a_game_outlives_a_file_given_to_its_variant(cli):
    deck = (ROOT / "decks" / "dvorak.yaml").read_text(encoding="utf-8") + "# mine\n"
    Path("own.yaml").write_text(deck, encoding="utf-16")
    cli("new", "dvorak", "a.mcref", "--players", "Ann,Bob", "--deck", "own.yaml")
    Path("own.yaml").unlink()
    assert mcref.open_game("a.mcref", write=False).variant.setup.files == {"deck": ("own.yaml", deck)}


def test_control_characters_written_into_a_record_never_reach_the_terminal(cli, record):
    amend(record, 2, reason="\x1b[2J\x9b\r\u202e", call="\x07")
    assert r"\x1b[2J\x9b\r\u202e" in cli("show", record, "--log").out
    for flags in ((), ("--json",)):
        assert cli("show", record, "--log", "--verify", *flags).out.replace("\n", "").isprintable()


def test_a_newer_format_is_refused_and_left_alone(cli, record):
    newer = b'{"mcref-record": 2, "anything": []}\nno longer JSON, and with no last newline'
    record.write_bytes(newer)
    for command in (("show", record), ("call", record, "Bank")):
        refused = cli(*command, "--json")
        assert (refused.status, refused.json["error"]) == (2, "newer-format")
    assert "Upgrade mcref" in cli("play", "--resume", record).err
    assert record.read_bytes() == newer


def test_keys_may_be_added_and_come_in_any_order(cli, record):
    shown = cli("show", record, "--log")
    record.write_text("\n".join(json.dumps({"a-note": "x" * 500} | line, sort_keys=True) for line in lines_of(record)))
    assert cli("show", record, "--log") == shown


@pytest.mark.parametrize(
    ("line", "changes", "message"),
    [
        (1, {"mcref-record": 0}, "line 1: there is no format 0"),
        (1, {"seed": "1"}, "line 1: `seed` is missing or of the wrong type"),
        (1, {"map": "paris"}, 'uses the map "paris", which this mcref lacks'),
        (1, {"map": "../maps/london.yaml"}, "which this mcref lacks"),
        (1, {"players": ["Ann", "ann"]}, "line 1, cannot be used. Two players are called"),
        (1, {"houses": ["odd"]}, 'line 1, cannot be used. There is no house rule "odd"'),
        (2, {"player": "Cy"}, 'line 2: "Cy" is not playing'),
        (2, {"events": [{"type": "called", "station": "Atlantis"}]}, 'line 2: "Atlantis" is not on the map'),
        (2, {"events": [{"type": "teleported"}]}, "line 2: it does not fit the game"),
        (2, {"events": [{"type": "table/ended", "winner": "Ann", "reason": ""}]}, "line 3: the game was over"),
        (3, {"events": [{"type": "table/ended", "winner": "Cy", "reason": ""}]}, 'line 3: "Cy" is not playing'),
        (3, {"undo": 2}, "line 3: it undoes calls that were not made"),
    ],
)
def test_damage_is_named_with_its_line_and_left_alone(cli, record, line, changes, message):
    amend(record, line, **changes)
    damaged = record.read_bytes()
    refused = cli("call", record, "Bank", "--json")
    assert (refused.status, refused.json["error"]) == (2, "bad-record")
    assert message in refused.json["message"]
    assert record.read_bytes() == damaged


def test_a_broken_line_in_the_middle_is_never_skipped(cli, record):
    header, first, second = record.read_text().splitlines()
    record.write_text("\n".join([header, "", first[:30], second, ""]))
    assert "damaged at line 3: it is not whole JSON" in cli("show", record).err


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "is empty"), (b"\n \n", "is empty"), (b"a: b\n", "is not"), (b"\x89PNG\0\xff", "is not")],
)
def test_another_kind_of_file_is_left_alone(cli, content, cause):
    Path("other").write_bytes(content)
    assert f"other {cause}" in cli("call", "other", "Leyton").err
    assert Path("other").read_bytes() == content


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"call": "Epping", "events": [{"type": "called", "station": "Epping"}]}, "Illegal (rule 3"),
        ({"call": "Atlantis"}, "is not on the map"),
        ({"player": "Ann"}, "It is Bob's call, not Ann's"),
        ({"call": "Mile End"}, "does not lead to the recorded outcome"),
        ({"chances": 3}, "does not lead to the recorded outcome"),
    ],
)
def test_a_call_that_would_be_ruled_otherwise_still_opens_but_does_not_verify(cli, record, changes, reason):
    amend(record, 3, **changes)
    assert cli("show", record).status == 0
    verified = cli("show", record, "--verify", "--json")
    (found,) = verified.json["disagreements"]
    assert (verified.status, verified.json["verified"], found["number"]) == (1, False, 2)
    assert reason in found["reason"]


def test_a_changed_die_does_not_verify(cli, example_plugin):
    with mcref.new_game("dash", ["Ann", "Bob"], path="a.mcref") as game:
        game.play("Leyton")
        game.play("Epping")
        moved, rolled = game.history[-1].events
    amend(Path("a.mcref"), 3, events=[moved, rolled | {"roll": rolled["roll"] % 6 + 1}])
    assert "Call 2 does not verify" in cli("show", "a.mcref", "--verify").out


def test_a_repeated_line_is_named(cli, record):
    *lines, last = record.read_text().splitlines(keepends=True)
    record.write_text("".join([*lines, last, last, '{"undo": 1}\n']))
    refused = cli("call", record, "Bank", "--json").json
    assert refused["error"] == "bad-record" and "line 4: it repeats the line before" in refused["message"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"compare": "at most"', '"compare": "under"', "`compare` cannot be 'under'"),
        ('"value": 5', '"value": "five"', "`value` cannot be 'five'"),
        ('"is": "Amount"', '"is": "Only"', "Only"),
        ('"names": ["Oval"]', '"names": ["Atlantis"]', "'Atlantis', which is not on the map"),
        ('"name": "terminus"', '"name": "junction"', "junction"),
        ('"names": ["north"]', '"names": ["up"]', "not what the referee would have written"),
    ],
)
def test_an_edited_rule_is_named_with_its_line(cli, old, new, message):
    rule = "at most five stops. No passing through Oval or a terminus. You must end north of your start."
    with mcref.new_game("chancery", ["Ann", "Bob"], seed=1, path="a.mcref") as game:
        for call in ("Morden", "Brixton", f"variant {rule}", "accept"):
            game.play(call)
    text = Path("a.mcref").read_text()
    assert old in text
    Path("a.mcref").write_text(text.replace(old, new))
    refused = cli("call", "a.mcref", "Stockwell", "--json").json
    assert refused["error"] == "bad-record" and "line 4" in refused["message"] and message in refused["message"]


@pytest.mark.parametrize("name", ["zonal", "dvorak", "chancery"])
@pytest.mark.parametrize("stage", ["half-played", "finished"])
def test_a_saved_game_opens_after_every_station_is_renamed(name, stage, monkeypatch):
    path = ROOT / "tests" / "fixtures" / "format-1" / f"{name}-{stage}.mcref"
    before = mcref.open_game(path, write=False)
    old = before.network
    text = write_map(
        {"goal": f"New {old.goal}"},
        [
            line._replace(
                runs=[[f"New {at}" for at in run] for run in line.runs], termini=[f"New {at}" for at in line.termini]
            )
            for line in old.lines.values()
        ],
        [station._replace(name=f"New {station.name}", other_names=[station.name]) for station in old.stations.values()],
        zones=old.zones,
        links=[[f"New {at}" for at in link] for link in old.links],
        ring=[f"New {at}" for at in old.ring],
    )
    monkeypatch.setattr("mcref.game.recordformat._network", lambda *_: small_map(text))
    after = mcref.open_game(path, write=False)
    assert (after.calls, after.turn, after.winner) == (before.calls, before.turn, before.winner)
    pieces = [sorted(piece.station for piece in game.variant.pieces(game.view())) for game in (before, after)]
    assert pieces[1] == [f"New {station}" for station in pieces[0]] != []
    assert [hop.station for hop in after.last_route] == [f"New {hop.station}" for hop in before.last_route]
    assert after.turn is None or after.call(after.legal_calls()[0])


def open_and_use(data):
    """Fails unless the record is refused cleanly, or can be shown, and can be played on if it verifies."""
    with contextlib.suppress(mcref.McrefError):
        game = read_game("fuzzed.mcref", split_contents(data))
        for viewer in (None, *game.players):
            json.dumps([list(reports.log(game, viewer)), reports.game_json(game, viewer)])
        if not list(mcref.disagreements(game)):
            reports.undo(game)
            assert game.turn is None or game.call(game.legal_calls()[0])


@pytest.fixture(scope="module", params=mcref.variant_names())
def sound_record(request):
    game = mcref.new_game(request.param, ["Ann", "Bob"], seed=1)
    for _ in range(6):
        game.play(mcref.advise(game, "random").call)
    game.play("offer draw")
    return json.dumps([header_line(game), *map(entry_line, game.history[1:]), {"undo": 1}])


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


WORDS = st.sampled_from(["Ann", "Bob", "Bank", "table/agreed", "table/ended", "undo", "type"]) | st.text(max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)


@given(st.randoms(use_true_random=True), VALUES, st.booleans())
def test_any_changed_value_gives_a_game_or_a_clean_error(sound_record, random, value, remove):
    lines = json.loads(sound_record)
    holder, key = random.choice(list(slots(lines)))
    if remove:
        del holder[key]
    else:
        holder[key] = value
    open_and_use("\n".join(map(json.dumps, lines)).encode())


@given(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=9), st.sampled_from(["utf-8", "utf-16"]))
def test_any_changed_bytes_give_a_game_or_a_clean_error(sound_record, where, dropped, added, encoding):
    data = "\n".join(map(json.dumps, json.loads(sound_record))).encode(encoding)
    at = int(where * len(data))
    open_and_use(data[:at] + added + data[at + dropped :])
