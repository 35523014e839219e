"""Nothing is lost: second writers, kills, torn ends, full disks and read-only folders."""

import errno
import json
import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from pathlib import Path
from random import Random

import pytest

import mcref
from mcref import limits
from tests.support import MCREF, SAVED_FORMS, WINNING_CALLS, run_on_full_disk, run_process, run_unprivileged

NEXT_CALL = WINNING_CALLS[2]
SHUTTLE = ["Mile End", "Bethnal Green"]  # each is legal from the other, and never twice running


def calls_in(path):
    game = mcref.open_game(path, write=False)
    assert list(mcref.disagreements(game)) == []
    return [entry.call for entry in game.history[1:]]


@pytest.mark.parametrize("command", [("new", "zonal"), ("play", "zonal", "--save")])
def test_an_existing_file_is_never_overwritten(cli, command):
    Path("notes.txt").write_text("mine")
    os.symlink("absent.txt", "dangling")
    os.mkdir("folder")
    for name in ("notes.txt", "dangling", "folder"):
        failed = cli(*command, name, "--players", "Ann,Bob")
        assert failed.status == 2 and f"{name} exists already" in failed.err
    assert Path("notes.txt").read_text() == "mine" and not Path("absent.txt").exists()


def test_a_second_writer_is_refused_but_a_reader_is_not(cli, record, monkeypatch):
    monkeypatch.setenv("MCREF_LOCK_WAIT", "0")
    with mcref.open_game(record):
        assert run_process("call", record, NEXT_CALL, "--json").json["error"] == "record-locked"
        assert cli("call", record, NEXT_CALL, "--dry-run").status == cli("show", record).status == 0
    assert cli("call", record, NEXT_CALL).status == 0


def test_a_second_writer_waits_and_then_sees_the_first_one_s_call(cli, record):
    first = mcref.open_game(record)
    finishing = threading.Timer(0.1, lambda: (first.play(NEXT_CALL), first.close()))
    finishing.start()
    assert cli("call", record, "Mornington Crescent", "--json").json["winner"] == "Bob"
    finishing.join()


@pytest.mark.parametrize("wait", ["soon", "-1", "nan"])
def test_a_wait_that_is_no_time_is_refused(cli, record, monkeypatch, wait):
    monkeypatch.setenv("MCREF_LOCK_WAIT", wait)
    assert "Set it to a number of seconds" in cli("call", record, NEXT_CALL).err


def test_of_several_calls_at_once_exactly_one_takes_the_turn(record, monkeypatch):
    monkeypatch.setenv("MCREF_LOCK_WAIT", "120")
    stations = ["Mile End", "Bank", "Holborn", "Stratford", "Leyton"]
    racers = [subprocess.Popen([*MCREF, "call", record, name, "--as", "Ann", "-q"]) for name in stations]
    statuses = [racer.wait() for racer in racers]
    assert sorted(statuses) == [0, 1, 1, 1, 1]
    assert calls_in(record)[2:] == [stations[statuses.index(0)]]


# One process makes many calls, so that a kill lands in a call and not in Python's start-up.
CALL_FOR_EVER = f"""
import itertools, sys
from mcref.cli.main import main
for number in itertools.count(int(sys.argv[1])):
    assert main(["call", "game.mcref", {SHUTTLE}[number % 2], "-q"]) == 0
    print(number, flush=True)
"""


def test_a_kill_at_any_moment_loses_no_accepted_call_and_repeats_none(record):
    random = Random(7)
    for _ in range(6):
        command = [sys.executable, "-c", CALL_FOR_EVER, str(len(calls_in(record)))]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as caller:
            first = caller.stdout.readline()
            time.sleep(random.uniform(0, 0.03))
            caller.kill()
            accepted = int((first + caller.stdout.read()).split()[-1]) + 1
        assert caller.returncode == -signal.SIGKILL
        standing = calls_in(record)
        assert accepted <= len(standing) <= accepted + 1
        assert standing[2:] == [SHUTTLE[number % 2] for number in range(2, len(standing))]


def test_each_call_is_synced_before_it_counts(record, monkeypatch):
    synced = []
    with mcref.open_game(record) as game:
        monkeypatch.setattr(os, "fsync", lambda _: synced.append((game.calls, record.read_text().count("\n"))))
        game.play(NEXT_CALL)
    assert synced == [(2, 4)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_torn_at_any_byte_opens_at_its_last_whole_call(encoding, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    with mcref.new_game("zonal", ["Zoë", "𝄞 上野"], path="whole.mcref") as game:
        game.play("Leyton")
        game.play("offer draw")
    text = Path("whole.mcref").read_text()
    data, torn = text.encode(encoding), Path("torn.mcref")
    line_ends = [len(text[:at].encode(encoding)) for at, mark in enumerate(text) if mark == "\n"]
    newline = len(data) - line_ends[-1]
    for size in range(len(data) + 1):
        torn.write_bytes(data[:size])
        whole = sum(end <= size for end in line_ends)
        if not whole:
            with pytest.raises(mcref.RecordError):
                mcref.open_game(torn)
            assert torn.read_bytes() == data[:size]
            continue
        with mcref.open_game(torn) as game:
            assert game.calls == whole - 1, size
            assert bool(game.notes) == (size >= line_ends[whole - 1] + 2 * newline), size
            game.play("resign")
        mended = mcref.open_game(torn, write=False)
        assert (mended.calls, mended.notes) == (whole, []), size


@pytest.mark.parametrize(("tail", "shown"), [(b'{"player": "Ann", "ca', '"player": "Ann", "ca'), (b"\0" * 99, r"\x00")])
def test_a_torn_end_is_named_and_goes_only_when_a_call_is_made(cli, record, tail, shown):
    torn = record.read_bytes() + tail
    record.write_bytes(torn)
    note = cli("show", record).err
    assert "game.mcref ends in the middle of line 4" in note and shown in note
    assert cli("call", record, "Epping").status == 1 and record.read_bytes() == torn
    assert cli("call", record, NEXT_CALL).status == 0
    assert cli("show", record).err == ""


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_record_saved_another_way_opens_and_takes_more_calls(cli, form):
    cli("new", "zonal", "a.mcref", "--players", "Zoë,O’Neil")
    cli("call", "a.mcref", "Leyton")
    saved = SAVED_FORMS[form](Path("a.mcref").read_text())
    Path("b.mcref").write_bytes(saved)
    assert cli("show", "b.mcref", "--log") == cli("show", "a.mcref", "--log")
    for call in ("Mile End", "undo", *WINNING_CALLS[1:]):
        assert cli("call", "b.mcref", call) == cli("call", "a.mcref", call)
    assert cli("show", "b.mcref", "--log", "--verify") == cli("show", "a.mcref", "--log", "--verify")
    kept = Path("b.mcref").read_bytes()
    assert "Zoë" in kept.decode() and (kept.startswith(saved.rstrip(b" \t")) or form.startswith(("utf-16", "windows")))


def test_a_record_in_another_encoding_is_untouched_until_a_call_and_safe_during_it(cli, record):
    saved = record.read_text().encode("utf-16")
    record.write_bytes(saved)
    record.chmod(0o640)
    assert cli("call", record, "Epping").status == 1 and record.read_bytes() == saved
    assert run_on_full_disk(100, "call", record, NEXT_CALL).status == 2 and record.read_bytes() == saved
    assert sorted(Path().glob("game*")) == [record]
    os.symlink(record, "link.mcref")
    assert cli("call", "link.mcref", NEXT_CALL).status == 0
    assert record.read_bytes().startswith(b'{"mcref') and record.stat().st_mode & 0o777 == 0o640


def test_a_writer_that_waited_through_a_rewrite_sees_the_new_file(cli, record, monkeypatch):
    record.write_bytes(record.read_text().encode("utf-16"))
    first = mcref.open_game(record)

    def finish():
        first.play(NEXT_CALL)
        time.sleep(0.2)
        first.play("offer draw")
        first.close()

    finishing = threading.Timer(0.1, finish)
    finishing.start()
    assert cli("call", record, "Mornington Crescent", "--json").json["winner"] == "Bob"
    finishing.join()
    assert calls_in(record)[2:] == [NEXT_CALL, "offer draw", "Mornington Crescent"]


def test_on_a_full_disk_a_call_fails_says_so_and_leaves_no_trace(record):
    before = record.read_bytes()
    failed = run_on_full_disk(len(before) + 25, "call", record, NEXT_CALL)
    assert (failed.status, failed.out) == (2, "") and "not recorded, and does not count" in failed.err
    assert record.read_bytes() == before


def test_on_a_full_disk_no_half_record_is_made():
    assert run_on_full_disk(25, "new", "zonal", "a.mcref", "--players", "A,B").status == 2
    assert not Path("a.mcref").exists()


def test_a_game_goes_on_once_the_disk_has_room_again(record, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with mcref.open_game(record) as game:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", no_room)
            for attempt in (lambda: game.call(NEXT_CALL), game.undo):
                with pytest.raises(mcref.McrefError, match="no space left"):
                    attempt()
                assert game.calls == len(calls_in(record)) == 2
        game.play(NEXT_CALL)
    assert calls_in(record) == WINNING_CALLS[:3]


def test_a_read_only_folder_takes_no_new_record_but_its_games_go_on(tmp_path, record):
    tmp_path.chmod(0o555)
    try:
        refused = run_unprivileged("new", "zonal", "b.mcref", "--players", "A,B")
        assert refused.status == 2 and "Cannot create b.mcref: permission denied" in refused.err
        unsaved = run_unprivileged("play", "zonal", "--players", "A,B")
        assert unsaved.status == 2 and "--save FILE" in unsaved.err
        assert run_unprivileged("call", record, NEXT_CALL).status == 0
    finally:
        tmp_path.chmod(0o755)


def test_a_read_only_record_can_be_shown_but_takes_no_call(record):
    record.chmod(0o444)
    refused = run_unprivileged("call", record, NEXT_CALL)
    assert refused.status == 2 and "No call was made" in refused.err
    assert run_unprivileged("show", record, "--json").json["calls"] == 2


@pytest.mark.parametrize(
    "meddle",
    [
        Path.unlink,
        lambda path: path.rename("moved.mcref"),
        lambda path: path.write_text(path.rename("backup.mcref").read_text()),
        lambda path: path.write_text(path.read_text().replace("Ann", "Annabel")),
        lambda path: path.write_text(path.read_text().partition("\n")[0]),
    ],
    ids=["deleted", "moved", "replaced", "lengthened", "shortened"],
)
def test_a_record_changed_under_an_open_game_is_left_alone(record, meddle):
    with mcref.open_game(record) as game:
        meddle(record)
        files = {path: path.read_bytes() for path in Path().glob("*.mcref")}
        with pytest.raises(mcref.RecordError, match="changed, moved or deleted"):
            game.call(NEXT_CALL)
        assert {path: path.read_bytes() for path in files} == files
        mcref.save_game(game, "rescued.mcref")
        game.play(NEXT_CALL)
    assert calls_in("rescued.mcref") == WINNING_CALLS[:3]


def test_a_closed_game_takes_no_call(record):
    game = mcref.open_game(record)
    game.close()
    with pytest.raises(mcref.RecordError, match="has been closed"):
        game.call(NEXT_CALL)


def test_a_record_is_neither_read_nor_written_past_the_limit(cli, record, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", record.stat().st_size)
    assert cli("call", record, NEXT_CALL, "--json").json["error"] == "too-large"
    assert len(calls_in(record)) == 2
    record.write_text(record.read_text() + json.dumps({"undo": 1}))
    for command in (("show", record), ("call", record, NEXT_CALL)):
        assert cli(*command, "--json").json["error"] == "too-large"


def test_what_is_no_ordinary_file_is_refused_without_waiting(cli):
    os.mkfifo("pipe")
    assert "not an ordinary file" in cli("call", "pipe", "Leyton").err
    assert "is a directory" in cli("call", ".", "Leyton").err
    assert "start a game with `mcref new`" in cli("call", "absent.mcref", "Leyton").err


def test_a_record_padded_with_blank_lines_opens_in_memory_near_its_size(record, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 5 * 2**20)
    calls = mcref.open_game(record, write=False).calls
    record.write_bytes(record.read_bytes() + b"\n" * 2**22)
    tracemalloc.start()
    assert mcref.open_game(record, write=False).calls == calls
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * 2**22
