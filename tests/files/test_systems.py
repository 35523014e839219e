"""Odd files and environments, and the paths taken on Windows and macOS, as far as they can be taken here."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

import mcref
from mcref.cli.prompt.saving import quoted_for_the_shell
from mcref.files import atomic, cache
from tests.network.gtfs.feeds import FeedBuilder, write_zip
from tests.support import MCREF, SAVED_FORMS, small_map


def test_a_cache_entry_is_no_good_under_another_name(monkeypatch):
    monkeypatch.setenv("MCREF_CACHE_DIR", "cache")
    for word in "ab":
        cache.cached("word", word, cache.__file__, word.upper)
    first, second = Path("cache").iterdir()
    swapped = second.read_bytes(), first.read_bytes()
    first.write_bytes(swapped[0]), second.write_bytes(swapped[1])
    assert [cache.cached("word", word, cache.__file__, word.upper) for word in "ab"] == ["A", "B"]


def test_a_relative_cache_home_is_ignored(monkeypatch):
    monkeypatch.delenv("MCREF_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", "~/.cache")
    assert cache.cache_folder() == os.path.expanduser("~/.cache/mcref")


def test_standard_output_by_name_is_appended_to():
    Path("log").write_text("before\n")
    with open("log", "a") as log:
        feed = write_zip(FeedBuilder().route("1", "a b").tables())
        subprocess.run([*MCREF, "map", "import", feed, "-q", "-o", "/dev/stdout"], stdout=log, check=True)
        log.write("after\n")
    text = Path("log").read_text()
    assert text.startswith("before\nformat: 1") and text.endswith("after\n")


def test_comments_nulls_and_merges_are_read_as_yaml_means_them(cli):
    status, _, err = cli("map", "check", "-", stdin="lines:  # all\n  Red:\n    - Mill\n    - Pier #2\n")
    assert (status, err.count("\n")) == (0, 1) and 'line 4: "Pier" is read without "#2"' in err
    stations = "{Mill: &z {zones: 1, bank: north, other_names: null}, null: {<<: *z, zones: 2, other_names: ~}}"
    mill, null = small_map(f"lines: {{Red: [Mill, null]}}\nstations: {stations}").stations.values()
    assert (mill.other_names, null.other_names, null.zones, null.bank) == ((), (), ("2",), "north")


def test_where_a_lock_stops_readers_it_is_not_on_the_record(monkeypatch, cli, record):
    monkeypatch.setattr("mcref.game.recordfile.LOCKS_STOP_READERS", True)
    monkeypatch.setenv("MCREF_LOCK_WAIT", "0")
    record.write_bytes(SAVED_FORMS["utf-16"](record.read_text()))
    with mcref.open_game(record) as game, record.open() as reader:
        fcntl.flock(reader, fcntl.LOCK_EX | fcntl.LOCK_NB)
        game.play("Holborn")
        assert cli("call", record, "Bank", "--json").json["error"] == "record-locked"
    assert cli("call", record, "Bank").status == 0


def test_macos_is_asked_for_a_full_sync(monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))
    atomic.write_text("file", "text")
    assert asked == [51]


def test_a_pasted_command_suits_the_shell():
    assert [quoted_for_the_shell(r"C:\my games\a.mcref", system)[0] for system in ("nt", "posix")] == ['"', "'"]


def test_running_out_of_memory_is_a_clear_refusal(cli, monkeypatch):
    monkeypatch.setattr("mcref.zonal.solver.Solution._work_back", lambda self: bytes(2**60))
    result = cli("solve", "--goal", "Oval", "--json")
    assert (result.status, result.json["error"]) == (2, "out-of-memory")
