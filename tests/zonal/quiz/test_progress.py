import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import portalocker
import pytest

from mcref.zonal.quiz import progress
from mcref.zonal.quiz.progress import Progress, Tally
from tests.support import ROOT, SAVED_FORMS

FIXTURE = ROOT / "tests" / "fixtures" / "format-1" / "quiz-progress.json"
IN_THE_FIXTURE = {"opening": Tally(3, 3, "111"), "rule-6": Tally(14, 4, "000000001111")}
PATH = Path("progress.json")


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def opened(warnings):
    return lambda: Progress(warnings.append, str(PATH))


@pytest.mark.parametrize("saved", [str.encode, *SAVED_FORMS.values()], ids=["clean", *SAVED_FORMS])
def test_the_first_format_opens(opened, warnings, saved):
    PATH.write_bytes(saved(FIXTURE.read_text()))
    opened().record("opening", False)
    assert (opened().tallies, warnings) == (IN_THE_FIXTURE | {"opening": Tally(4, 3, "1110")}, [])


def test_it_lives_in_the_users_folder(tmp_path, warnings):
    Progress(warnings.append).record("rule-2", True)
    saved = json.loads((tmp_path / "data" / "quiz-progress.json").read_text())
    assert saved == {"mcref-quiz-progress": 1, "topics": {"rule-2": {"asked": 1, "right": 1, "recent": "1"}}}


def test_old_mistakes_fade():
    tally = Tally(100, 0, "0" * 12)
    assert tally.weakness > 0.9 > Tally().weakness
    for _ in range(12):
        tally = tally.after(True)
    assert tally.weakness < 0.1


def test_what_a_later_release_adds_is_kept(opened):
    later = {"asked": 1, "right": 0, "recent": "0", "last": "May"}
    PATH.write_text(json.dumps({"mcref-quiz-progress": 1, "name": "Zoë", "topics": {"rule-9": later, "rule-2": later}}))
    opened().record("rule-2", True)
    saved = json.loads(PATH.read_text())
    assert (saved["name"], saved["topics"]["rule-9"], saved["topics"]["rule-2"]["last"]) == ("Zoë", later, "May")


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (b"", "damaged"),
        (b"\x00\xff\xfe junk", "damaged"),
        (b"[]", "damaged"),
        (b"[" * 100_000, "damaged"),
        (FIXTURE.read_bytes()[:-20], "damaged"),
        (FIXTURE.read_bytes().replace(b"14", b"1"), "damaged"),
        (FIXTURE.read_bytes().replace(b"14", b'"14"'), "damaged"),
        (FIXTURE.read_bytes().replace(b'"111"', b'"1x1"'), "damaged"),
        (b'{"mcref-quiz-progress": 2}', "Upgrade mcref"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_is_left_alone(opened, warnings, contents, words):
    PATH.write_bytes(contents)
    remembered = opened()
    remembered.record("rule-2", True)
    remembered.record("rule-2", False)
    (warning,) = warnings
    assert words in warning and str(PATH) in warning
    assert (PATH.read_bytes(), remembered.tallies) == (contents, {"rule-2": Tally(2, 1, "10")})


def test_damage_done_during_a_quiz_is_left_alone_too(opened, warnings):
    remembered = opened()
    remembered.record("rule-2", True)
    PATH.write_text("oops")
    remembered.record("rule-2", True)
    assert (PATH.read_text(), len(warnings)) == ("oops", 1)


def test_a_read_only_file_is_read_and_not_replaced(opened, warnings):
    shutil.copy(FIXTURE, PATH)
    PATH.chmod(0o444)
    remembered = opened()
    assert remembered.tallies == IN_THE_FIXTURE
    remembered.record("rule-2", True)
    assert PATH.read_bytes() == FIXTURE.read_bytes() and "read-only" in warnings[0]


def test_a_file_in_place_of_the_folder(warnings):
    Path("data").write_text("")
    Progress(warnings.append).record("rule-2", True)
    assert "Cannot write" in warnings[0]


def test_answers_that_met_a_full_disk_are_saved_later(opened, warnings, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    remembered = opened()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        remembered.record("rule-2", False)
    remembered.record("rule-2", True)
    assert "no space left" in warnings[0] and opened().tallies == {"rule-2": Tally(2, 1, "01")}


def test_a_lock_that_is_never_let_go(opened, warnings, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_TO_WAIT_FOR_THE_LOCK", 0.05)
    with portalocker.Lock(f"{PATH}.lock"):
        opened().record("rule-2", True)
    assert "locked" in warnings[0] and not PATH.exists()


def test_quizzes_at_once_lose_no_answer(opened):
    program = f"""if True:
        from mcref.zonal.quiz import progress
        progress.SECONDS_TO_WAIT_FOR_THE_LOCK = 60
        remembered = progress.Progress(print, "{PATH}")
        for answer in range(30):
            remembered.record("rule-3", answer % 2 == 0)
    """
    quizzes = [subprocess.Popen([sys.executable, "-c", program]) for _ in range(3)]
    assert [quiz.wait() for quiz in quizzes] == [0, 0, 0]
    assert opened().tallies["rule-3"][:2] == (90, 45)
