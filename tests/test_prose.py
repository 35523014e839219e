import json
import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from mcref.files.text import json_line
from mcref.prose import counted, listed, quoted, sampled, sentence


def test_lists_and_counts_read_as_english():
    assert [listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (sampled("abc", 2), sampled("abcd", 2)) == ("a, b and c", "a, b and 2 more")
    assert (counted(1, "call"), counted(1000, "ply", "plies")) == ("1 call", "1,000 plies")
    assert (sentence("the DLR"), sentence("why?")) == ("The DLR.", "Why?")


@given(st.text())
@example("\x1b[2J\r\n\x7f\x85\u2028\udcff")
def test_no_text_can_steer_a_terminal_or_start_a_line(text):
    line = json_line({"call": text})
    assert json.loads(line) == {"call": text}
    assert not {unicodedata.category(mark) for mark in line + quoted(text)} & {"Cc", "Cs", "Zl", "Zp"}
