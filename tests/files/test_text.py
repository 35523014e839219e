import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref import limits
from mcref.errors import McrefError
from mcref.files.text import decode, read_bytes, stream_lines
from tests.support import SAVED_FORMS

TEXT = "Zoë\nEarl’s Court\n"


class Trickle(io.BytesIO):
    def __init__(self, data, step):
        super().__init__(data)
        self.step = step

    def read1(self, size):
        return super().read1(self.step)


def words(lines):
    return [line.strip() for line in lines if line.strip()]


@pytest.mark.parametrize("save", [*SAVED_FORMS.values(), lambda text: text.encode("utf-16-le")])
def test_a_saved_form_reads_like_the_clean_text_however_it_arrives(save):
    assert words(decode(save(TEXT)).split("\n")) == TEXT.splitlines()
    for step in (1, 2, 3, 1000):
        assert words(stream_lines(Trickle(save(TEXT), step))) == TEXT.splitlines()


@pytest.mark.parametrize("text", ["Zoë\n", "Müller", "£5", "ÀÉ\nAbbey Road\n", "Leyton\nEarl’s Court"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_few_names_are_enough_to_tell_the_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text
    assert list(stream_lines(io.BytesIO(text.encode(encoding)))) == text.splitlines()


def test_a_first_block_that_is_cut_in_mid_character_is_still_utf_8():
    for shift in range(3):
        text = "x" * shift + "上野\n" * 30_000
        assert list(stream_lines(io.BytesIO(text.encode()))) == text.splitlines()


@given(st.lists(st.text("aé上 "), min_size=1), st.sampled_from(["\n", "\r\n"]), st.integers(1, 9))
def test_line_numbers_survive_any_cutting(lines, ending, step):
    data = "".join(line + ending for line in lines).encode()
    assert list(stream_lines(Trickle(data, step))) == decode(data).split("\n")[:-1] == lines


def test_a_file_past_its_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(McrefError, match="big is larger than the limit of 1 MB"):
        read_bytes("big", 2**20)


def test_a_line_with_no_end_is_refused_at_once_and_not_read_for_ever(monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 2**20)
    stream = io.BytesIO(b"x" * 2**22)
    lines = stream_lines(stream)
    assert len(next(lines)) == limits.LINE_CHARACTERS + 1 and stream.tell() <= 2**17
    with pytest.raises(McrefError, match="One line of the input is larger"):
        next(lines)
