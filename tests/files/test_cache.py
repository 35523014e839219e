"""A missing, damaged or unwritable cache costs only time."""

import os
from pathlib import Path

import pytest

from mcref.files import cache
from tests.support import run_on_full_disk, run_process, run_unprivileged

CHECK = ("check", "zonal", "Leyton", "Stratford", "--quiet")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MCREF_CACHE_DIR", str(tmp_path / "cache"))
    Path("code").mkdir()
    Path("code/compiler.py").touch()
    return tmp_path / "cache"


def was_built(content="text"):
    builds = []
    assert cache.cached("kind", content, "code/compiler.py", lambda: builds.append(1) or (content, 1)) == [content, 1]
    return bool(builds)


def test_an_entry_is_built_once_for_each_content_and_each_version_of_the_code():
    assert [was_built(), was_built(), was_built("other"), was_built()] == [True, False, True, False]
    Path("code/compiler.py").write_text("changed")
    assert was_built()


def test_a_damaged_entry_is_built_again_and_mended(folder):
    was_built()
    (entry,) = folder.iterdir()
    sound = entry.read_bytes()
    for damaged in [sound.replace(b"text", b"next"), b"\xff" * 9, *(sound[:size] for size in range(len(sound)))]:
        entry.write_bytes(damaged)
        assert was_built() and not was_built()


def test_a_file_in_the_folder_s_place_is_left_alone(folder):
    folder.write_text("mine")
    assert was_built() and was_built() and folder.read_text() == "mine"


def test_a_check_is_the_same_with_a_cache_that_is_unwritable_full_missing_or_warm(folder):
    folder.mkdir(0o555)
    assert run_unprivileged(*CHECK) == (0, "", "")
    folder.chmod(0o755)
    assert run_on_full_disk(100, *CHECK) == (0, "", "")
    assert not os.listdir(folder)
    folder.rmdir()
    assert run_process(*CHECK) == run_process(*CHECK) == (0, "", "")
    assert os.listdir(folder)


def test_old_entries_are_dropped_but_no_other_file_is(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 4)
    folder.mkdir()
    (mine := folder / "my-sixteen_letters_.json").touch()
    for number in range(20):
        was_built(str(number))
    assert mine.exists() and len(os.listdir(folder)) <= 5
