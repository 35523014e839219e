"""The contract with scripts: exit statuses, JSON keys, streams, and help."""

import os
import shlex
import subprocess
from pathlib import Path

import click
import pytest

from mcref.cli.main import mcref
from tests.support import MCREF, WINNING_CALLS, Terminal, run_process

CHECK_KEYS = {"legal", "from", "to", "rule", "reason", "wins", "route"}
ERROR_KEYS = {"error", "message", "suggestions"}


@pytest.mark.parametrize(
    ("command", "status", "keys"),
    [
        ("check zonal Leyton 'West Acton'", 0, CHECK_KEYS),
        ("check zonal Leyton to Acton Town", 1, CHECK_KEYS),
        ("check zonal Stratford", 1, CHECK_KEYS),
        ("moves zonal Leyton", 0, CHECK_KEYS),
        ("rules zonal", 0, {"variant", "rules", "house_rules", "calls"}),
        ("new zonal b.mcref --players A,B", 0, {"variant", "players", "turn", "winner", "calls", "file"}),
        ("call game.mcref Bank", 0, {"legal", "rule", "reason", "turn", "winner"}),
        ("call game.mcref Epping", 1, {"legal", "rule", "reason", "turn", "winner"}),
        ("show game.mcref", 0, {"variant", "players", "turn", "winner", "calls"}),
        ("station Bank", 0, {"name", "zones", "lines", "main_line", "interchange", "terminus", "bank", "adjacent"}),
        ("map check london", 0, {"stations", "lines", "problems"}),
    ],
)
def test_a_result_has_its_status_and_keys_and_goes_to_standard_output(cli, record, command, status, keys):
    def run(*flags):
        before = record.read_bytes()
        result = cli(*shlex.split(command), *flags)
        record.write_bytes(before)
        Path("b.mcref").unlink(missing_ok=True)
        assert (result.status, result.err) == (status, "")
        return result

    assert run().out and run("--quiet").out == ""
    objects = run("--json").objects
    assert objects and all(found.keys() >= keys for found in objects)


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        ("check zonal Aldwych", "unknown-station", "is not on the map"),
        ("check zonal Leyton 'Edgware Road'", "ambiguous-station", "Edgware Road (Bakerloo)"),
        ("call game.mcref Mornington Croissant", "unknown-station", "Did you mean Mornington Crescent"),
        ("call game.mcref Bank --as Cy", "unknown-player", "Choose Ann or Bob"),
        ("call game.mcref draw", "usage", "mcref map draw --game"),
        ("call game.mcref why", "incomplete-call", "Which station?"),
        ("check zonal Edgware Road", "ambiguous-station", "Edgware Road (Bakerloo)"),
        ("check zonal n", "unknown-station", "Check the spelling"),
        ("check zonl Leyton", "unknown-variant", "Choose zonal"),
        ("chekc zonal Leyton", "unknown-command", "check"),
        ("check --bogus zonal Leyton", "usage", "--bogus"),
        ("check zonal", "usage", "See `mcref check --help`"),
        ("check zonal Leyton Stratford Bank", "usage", "quotes"),
        ("check zonal Ruislip Manor House", "usage", "quotes"),
        ("check zonal Clapham South Kenton", "usage", "quotes"),
        ("check zonal Leyton --via Bank", "invalid-call", "takes no via"),
        ("check zonal Leyton --batch -", "usage", "none from the command line"),
        ("moves zonal --map paris", "unknown-map", "london-2005"),
        ("new zonal b.mcref --players A,B --seed x", "usage", "--seed"),
        ("new zonal absent/b.mcref --players A,B", "file-error", "Choose another place"),
        ("new zonal - --players A,B", "usage", "must be a file"),
        ("show absent.mcref", "file-error", "Check the path"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(cli, record, command, code, words):
    before = record.read_bytes()
    told, as_json = cli(*shlex.split(command)), cli(*shlex.split(command), "--json")
    assert (told.status, told.out, as_json.status, as_json.err) == (2, "", 2, "")
    assert as_json.json.keys() >= ERROR_KEYS and as_json.json["error"] == code
    assert told.err == as_json.json["message"] + "\n" and words in told.err
    assert record.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "origin", "destination"),
    [
        ("West Acton", None, "West Acton"),
        ("tottenham court road", None, "Tottenham Court Road"),
        ("Euston Square", None, "Euston Square"),
        ("Leyton TO West Acton", "Leyton", "West Acton"),
        ("Mile End West Acton", "Mile End", "West Acton"),
        ("Goldhawk Leyton", "Goldhawk Road", "Leyton"),
    ],
)
def test_names_need_no_quotes_where_they_read_one_way(cli, words, origin, destination):
    verdict = cli("check", "zonal", *words.split(), "--json").json
    assert (verdict["from"], verdict["to"]) == (origin, destination)


def test_a_whole_game_runs_through_new_and_call(cli):
    cli("new", "zonal", "a.mcref", "--players", "Ann,Bob")
    replies = [cli("call", "a.mcref", call, "--json").json for call in WINNING_CALLS]
    standings = [(reply["turn"], reply["winner"]) for reply in replies]
    assert standings == [("Bob", None), ("Ann", None), ("Bob", None), (None, "Bob")]


def test_a_dry_run_changes_nothing(cli, record):
    before = record.read_bytes()
    assert [cli("call", record, call, "--dry-run").status for call in ("Bank", "Epping", "undo")] == [0, 1, 0]
    assert record.read_bytes() == before


def test_a_bot_that_was_stopped_before_its_reply_catches_up(cli):
    cli("new", "zonal", "a.mcref", "--players", "Hal,Ann", "--bot", "Hal:random", "--seed", 1)
    whole = Path("a.mcref").read_text()
    Path("a.mcref").write_text(whole.splitlines(keepends=True)[0])
    assert cli("call", "a.mcref", "hint", "--json").json["turn"] == "Ann"
    assert Path("a.mcref").read_text() == whole


def every_command(command=mcref, path=()):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from every_command(command.get_command(context, name), (*path, name))


@pytest.mark.parametrize("path", list(every_command()), ids=" ".join)
def test_every_command_s_help_has_examples_that_run(monkeypatch, cli, path):
    monkeypatch.setattr("mcref.host.hosting.Hosting.at_end_of_input", lambda self: None)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    lines = [line.strip() for line in cli(*path, "--help").out.partition("Example")[2].splitlines()]
    examples = [shlex.split(line, comments=True) for line in lines if line.startswith("mcref ")]
    assert any(tuple(words[1 : len(path) + 1]) == path for words in examples)
    if path != ("new",):
        cli("new", "zonal", "friday.mcref", "--players", "Ann,Bob")
    for words in examples:
        end = next((at for at, word in enumerate(words) if word in ("|", ">", "<")), None)
        ran = cli(*words[1:end])
        # An example may name a file that only its reader has.
        lacks_file = any("." in word and word in ran.err and not Path(word).exists() for word in words)
        assert ran.status != 2 or lacks_file or "needs a terminal" in ran.err, (words, ran.err)


def test_no_command_gives_help_and_a_version_is_known(cli):
    assert cli() == cli("-h") and "Commands:" in cli().out
    assert "...\n" not in cli().out.partition("Commands:")[2]
    assert cli("--version").out.startswith("mcref 0.")


def test_a_reader_that_has_gone_causes_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*MCREF, "moves", "zonal", "--json"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("rest", "status", "words"),
    [
        ("Bank >&-", 1, ""),
        ("Xyzzy 2>&-", 2, ""),
        ("--batch - <&-", 2, "Standard input is closed"),
        ("Leyton 1</dev/null", 2, "write the result"),
    ],
)
def test_a_stream_that_cannot_be_used_causes_no_traceback(rest, status, words):
    done = subprocess.run(f"{shlex.join(MCREF)} check zonal {rest}", shell=True, capture_output=True, text=True)
    assert done.returncode == status and words in done.stderr and "Traceback" not in done.stderr


def test_names_that_the_output_cannot_encode_are_escaped():
    Path("kobe.yaml").write_text("lines:\n  西神: [三宮, 新神戸]\n", encoding="utf-8")
    command, env = ("station", "三宮", "--map", "kobe.yaml"), {"PYTHONIOENCODING": "cp1252"}
    told = run_process(*command, env=env)
    assert (told.status, told.err) == (0, "") and told.out.startswith(r"\u4e09\u5bae")
    assert run_process(*command, "--json", env=env).json["adjacent"] == ["新神戸"]


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_a_terminal_that_wants_it(env, coloured):
    with Terminal("check", "zonal", "Leyton", "West Acton", env=env) as terminal:
        assert terminal.finish() == 0
    assert "main-line jump to Ealing Broadway" in terminal.text and (b"\x1b[" in terminal.raw) == coloured
