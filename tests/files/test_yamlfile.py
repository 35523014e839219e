import pytest

from mcref import limits
from mcref.files.yamlfile import Node, parse_yaml


def parsed(text):
    problems = []
    return parse_yaml(text, problems), list(map(str, problems))


@pytest.mark.parametrize("word", ["No", "on", "N", "010", "1:2", "1e3", "0x1F", "2005-01-07", ".inf"])
def test_every_value_stays_text(word):
    assert parsed(f"{word}: {word}") == (Node(1, {word: Node(1, word)}), [])


def test_an_entry_is_on_the_line_of_its_key():
    assert parsed("# note\na:\n  - x\n\n  - y")[0].value == {"a": Node(2, [Node(3, "x"), Node(5, "y")])}


def test_a_key_given_twice_is_a_problem_and_the_first_stands():
    root, problems = parsed("a: 1\nb: 2\na: 3")
    assert root.value["a"].value == "1"
    assert problems == ['line 3: the key "a" is given twice (first on line 1). Keep one.']


def test_an_alias_repeats_its_anchor():
    assert parsed("a: &run [x]\nb: *run")[0].value["b"] == Node(2, [Node(1, "x")])


def test_document_markers_are_allowed():
    assert parsed("---\na: 1\n---\n") == (Node(2, {"a": Node(2, "1")}), [])


def doubling(levels):
    return "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(levels))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("# nothing\n", "line 1: the file is empty"),
        ("a: 1\nb: [x,\nc: {", "line 3: this is not valid YAML"),
        ("a:\n\tb: 1", "line 2: it is indented with a tab"),
        ("a: 1\nb: \x00", "line 2: it holds U+0000"),
        ("a: 1\n---\nb: 2", "line 3: a second document"),
        ("a: !!python/name:len x", "line 1: the tag"),
        ("[a]: 1", "line 1: a key must be plain text"),
        ("a: &self [*self]", "line 1: nothing above is anchored"),
        ("[" * 100_000, "line 1: it is nested deeper than the limit of 32"),
        (f"a: &a {'[' * 20}{']' * 20}\nb: {'[' * 20}*a{']' * 20}", "line 2: it is nested deeper"),
        ("a: &a x\nb: [" + "*a, " * (limits.YAML_ALIASES + 1) + "]", "line 2: the file has more aliases"),
        (doubling(25), "line 18: with its aliases written out"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_has_one_problem_with_its_line(text, start):
    root, (problem,) = parsed(text)
    assert root is None
    assert problem.startswith(start)


def test_nesting_up_to_the_limit_is_read():
    assert parsed("[" * limits.YAML_DEPTH + "]" * limits.YAML_DEPTH)[1] == []
