import os
from pathlib import Path

import pytest

from mcref.errors import McrefError
from mcref.files.atomic import write_text


def test_a_failed_write_leaves_the_old_file_and_no_other(monkeypatch):
    def no_room(descriptor):
        raise OSError(28, "No space left on device")

    Path("a").write_text("old")
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(McrefError, match="Cannot write a: no space left"):
        write_text("a", "new")
    assert (os.listdir(), Path("a").read_text()) == (["a"], "old")


def test_a_link_stays_a_link_and_a_private_file_stays_private():
    Path("a").touch(0o600)
    Path("link").symlink_to("a")
    write_text("link", "new")
    assert Path("link").is_symlink() and (Path("a").read_text(), Path("a").stat().st_mode & 0o777) == ("new", 0o600)
