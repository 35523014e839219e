"""`check --batch`: files as people save them, and pipes as programs use them."""

import json
import select
import subprocess
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref.cli.batch import check_batch, is_blank, read_header
from mcref.cli.output import Output
from mcref.game.referee import Referee
from tests.support import AWKWARD_MAP, CALL_LIKE_TEXT, MCREF, SAVED_FORMS

HEATHROW = "Heathrow Terminals 1, 2, 3"
PAIRS = [("Leyton", "West Acton"), (HEATHROW, "Hatton Cross"), ("Earl’s Court", HEATHROW), ("Bank", "Waterloo")]
MEANT = [(origin.replace("’", "'"), destination) for origin, destination in PAIRS]
ROWS = ["{} to {}", "{},{}", "{}, {}", '"{}","{}"', '"{}", {}', "{};{}", "{}\t{}", "{},{},,", '"{} to {}",', "{} -> {}"]


@pytest.fixture
def batch(cli):
    return lambda data, *flags: cli("check", "zonal", "--batch", "-", "--json", *flags, stdin=data)


def read(result):
    return [answer.get("error") or (answer["from"], answer["to"]) for answer in result.objects]


@pytest.mark.parametrize("header", ["", "from,to\n", "FROM; To\n", '"From"\t"To"\n', "from,to,,\n"])
@pytest.mark.parametrize("row", ROWS)
def test_every_layout_gives_the_same_calls(batch, header, row):
    answers = batch(header + "".join(row.format(*pair) + "\n" for pair in PAIRS))
    assert (read(answers), answers.status, answers.err) == (MEANT, 1, "")


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize("row", ["{} to {}", "{},{}", "{}\t{}", "{};{};note"])
def test_every_saved_form_gives_the_same_calls(cli, batch, form, row):
    header = "from;to;note\n" if "note" in row else "from,to\n"
    saved = SAVED_FORMS[form](header + "".join(row.format(*pair) + "\n" for pair in PAIRS))
    Path("calls.csv").write_bytes(saved)
    assert read(batch(saved)) == read(cli("check", "zonal", "--batch", "calls.csv", "--json")) == MEANT


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Leyton", (None, "Leyton")),
        (",Leyton", (None, "Leyton")),
        ("Leyton,", (None, "Leyton")),
        (HEATHROW, (None, HEATHROW)),
        ("heathrow terminals 1,2,3,Victoria", (HEATHROW, "Victoria")),
        (f"{HEATHROW} Underground Station,Bank", (HEATHROW, "Bank")),
        ("Heathrow Terminals 1, 2 & 3,Victoria", (HEATHROW, "Victoria")),
        ("Heathrow Terminal 1,Piccadilly", (HEATHROW, "Piccadilly Circus")),
        (f"{HEATHROW},{HEATHROW}", (HEATHROW, HEATHROW)),
        ("Oxford Circus,Victoria", ("Oxford Circus", "Victoria")),
        ("Leyton to Bank via Stratford, Mile End", ("Leyton", "Bank")),
        ("to,from\nBank,Leyton", ("Leyton", "Bank")),
        (",from,to\n0,Leyton,Bank", ("Leyton", "Bank")),
        (f"id,from,to,note\n7,{HEATHROW},Bank,off to work", (HEATHROW, "Bank")),
        ("from,to,note\n,Leyton,opening", (None, "Leyton")),
        ("from,to,note\nLeyton to Bank,,", ("Leyton", "Bank")),
        ("from,to\nLeyton", (None, "Leyton")),
        ("from,to\n,Leyton,", (None, "Leyton")),
        ("from,to\nLeyton,", "invalid-call"),
        ("from,to,note\nLeyton,,", "invalid-call"),
        ("from,to,note\nLeyton,,soon", "invalid-call"),
        ("from,to,note\nLeyton,Bank,one,two", "invalid-call"),
        ("Leyton,Stratford,Bank", "invalid-call"),
        ("Bank,District", "unknown-station"),
        ("Harrow,Wealdstone", "ambiguous-station"),
        ("Leyton,Mornington Croissant", "unknown-station"),
        ("Leyton,Edgware Road", "ambiguous-station"),
    ],
)
def test_how_a_row_is_read(batch, text, answer):
    assert read(batch(text)) == [answer]


def test_a_via_column_is_followed(batch):
    (answer,) = batch('from,to,via\nLeyton,Leytonstone,"Stratford, Leyton"').objects
    assert [hop["station"] for hop in answer["route"]] == ["Leyton", "Stratford", "Leyton", "Leytonstone"]


def test_a_row_that_reads_two_ways_is_not_guessed(cli, example_plugin):
    Path("map.yaml").write_text(AWKWARD_MAP)
    rows = 'Paris,Texas\n"Paris","Texas"\n"Paris, Texas"\nRoad to Nowhere,Paris, Texas\n'
    answers = cli("check", "dash", "--map", "map.yaml", "--batch", "-", "--json", stdin=rows)
    assert read(answers)[1:] == [("Paris", "Texas"), (None, "Paris, Texas"), ("Road to Nowhere", "Paris, Texas")]
    assert "may be one name or several" in answers.objects[0]["message"]


@pytest.mark.parametrize(
    "title",
    ["Calls to check", "Mornington Crescent", "Mornington Crescent, round 3", "Bank holiday game,,", "sep=,", "# 2024"],
)
def test_a_title_above_the_header_is_skipped_with_a_note(batch, title):
    answers = batch(f"{title}\nExported on Friday\n,\nFrom,To\nLeyton,Stratford\n")
    assert (answers.status, answers.json["line"]) == (0, 5)
    assert f'Skipped line 1, a title above the header: "{title}".\nSkipped line 2' in answers.err


@pytest.mark.parametrize("first", ["Leytn,Stratfrd", "Lytn to Strtfd", "Xyzzy,Bank", "Leyten", "Mornington Croissant"])
@pytest.mark.parametrize("header", ["", "from,to\n"])
def test_a_mistyped_first_call_is_never_taken_for_a_title(batch, first, header):
    answers = batch(f"{first}\n{header}Leyton,Stratford\n")
    assert (read(answers), answers.status, answers.err) == (["unknown-station", ("Leyton", "Stratford")], 2, "")


def test_with_no_header_nothing_is_a_title(batch):
    assert [answer["line"] for answer in batch("Xyzzy\nPlugh\nLeyton\nXyzzy\nfrom,to\n").objects] == [1, 2, 3, 4]
    assert read(batch("Xyzzy")) == ["unknown-station"]


@pytest.mark.parametrize(
    ("text", "status"), [("", 0), ("from,to", 0), ("Leyton", 0), ("Bank\nLeyton", 1), ("Bank\nXyzzy\nLeyton", 2)]
)
def test_the_exit_status_is_the_highest(batch, text, status):
    assert batch(text).status == status
    assert batch(text, "--quiet")[:2] == (status, "")


def test_text_answers_carry_their_line_numbers(cli):
    legal, error = cli("check", "zonal", "--batch", "-", stdin="Leyton,Stratford\n\nBnak\x1b\n").out.splitlines()
    assert legal.startswith("1: Leyton to Stratford: Legal.") and error.startswith('3: Error. "Bnak\\x1b"')


@pytest.mark.parametrize("filler", ["x", " ", '"from', "é"])
@pytest.mark.parametrize("length", [2001, 200_000])
def test_a_line_past_the_limit_is_refused_and_the_rest_are_answered(batch, filler, length):
    answers = batch(f"{filler * length}Bank\nLeyton\n")
    assert (read(answers), answers.objects[1]["line"]) == (["too-large", (None, "Leyton")], 2)


def test_a_file_that_cannot_be_a_batch_is_named(cli):
    Path("calls.xlsx").write_bytes(b"PK\x03\x04\x14\0")
    assert "Save it as CSV" in cli("check", "zonal", "--batch", "calls.xlsx").err
    assert "Cannot read absent.csv" in cli("check", "zonal", "--batch", "absent.csv").err


@pytest.mark.parametrize("ending", ["\n", "\r"])
def test_a_live_caller_gets_each_answer_before_it_sends_the_next(ending, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [*MCREF, "check", "zonal", "--batch", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as referee:
        for number, (line, legal) in enumerate([("Xyzzy", None), ("Leyton", True), ("Leyton,Acton Town", False)], 1):
            referee.stdin.write((line + ending).encode())
            assert select.select([referee.stdout], [], [], 60)[0]
            answer = json.loads(referee.stdout.readline())
            assert (answer["line"], answer.get("legal")) == (number, legal)
    assert referee.returncode == 2


def test_memory_does_not_grow_with_the_input():
    referee, peaks = Referee("zonal"), []
    for lines in (1, 2_000, 8_000):
        Path("calls.txt").write_text(("Leyton to Bank".ljust(99) + "\n") * lines)
        tracemalloc.start()
        check_batch(referee, "calls.txt", Output(quiet=True))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


@given(st.lists(CALL_LIKE_TEXT, max_size=4))
def test_any_line_is_answered_once_and_in_order_unless_it_is_skipped_for_a_reason(batch, lines):
    lines = [line.replace("\r", "").replace("\n", "").replace("\ufeff", "") for line in lines]
    answers = batch(b"\xef\xbb\xbf" + "\n".join(lines).encode())
    due = [
        number
        for number, line in enumerate(lines, 1)
        if not (is_blank(line) or read_header(line) or f"Skipped line {number}," in answers.err)
    ]
    assert [answer["line"] for answer in answers.objects] == due


@given(st.binary(max_size=40))
def test_any_bytes_give_only_answers(batch, data):
    assert all("legal" in answer or answer["error"] != "internal-error" for answer in batch(data).objects)


def test_a_cell_of_several_lines_is_one_cell(cli):
    text = 'from,to,note\nLeyton,Stratford,"Bob wanted\nBank, Oval\n\n""instead"""\nLeyton,Bank,\n'
    answers = cli("check", "zonal", "--batch", "-", "--json", stdin=text).objects
    assert [(answer["line"], answer["to"]) for answer in answers] == [(2, "Stratford"), (6, "Bank")]


def test_a_stray_quote_swallows_no_call(cli):
    text = 'Leyton,"Stratford\nLeyton,Bank\n"Leyton","Oval"\nLeyton,"Epping\nLeyton,Morden\n'
    answers = cli("check", "zonal", "--batch", "-", "--json", stdin=text).objects
    assert [answer["line"] for answer in answers] == [1, 2, 3, 4, 5]
