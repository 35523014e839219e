import json
from collections import Counter
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support import SAVED_FORMS, Terminal, run_process

SEEDED = ("quiz", "--seed", 1)


@pytest.fixture
def key(cli):
    return cli(*SEEDED, "--sheet", "--json").objects


@pytest.fixture
def progress_file(tmp_path):
    return tmp_path / "data" / "quiz-progress.json"


def typed(answers):
    return "".join(f"{answer}\n" for answer in answers)


def right(key):
    return [question["answer"] for question in key]


def wrong(key):
    """Another choice, the other of yes and no, or the station that play is at."""
    return [
        next((label for label in q["choices"] if label != q["answer"]), None)
        or {"yes": "no", "no": "yes"}.get(q["answer"], q["from"])
        for q in key
    ]


def of_type(result, kind):
    return [item for item in result.objects if item["type"] == kind]


def test_the_key_scores_full_marks(cli, key):
    result = cli(*SEEDED, stdin=typed(right(key)))
    assert (result.status, result.err, result.out.count("\nRight.\n")) == (0, "", 10)
    assert "Score: 10 of 10." in result.out and "Rule 6: a jump off the line ends the move  " in result.out


def test_wrong_answers_are_explained_with_the_rule(cli, key):
    out = cli(*SEEDED, stdin=typed(wrong(key))).out
    assert out.count("\nWrong.") == out.count("\nRemember: ") == 10 and "Score: 0 of 10." in out
    assert all(question["explanation"].split("\n")[0] in out for question in key)


def test_json(cli, key):
    result = cli(*SEEDED, "--json", stdin=typed(right(key)[:6] + wrong(key)[6:]))
    assert [item["type"] for item in result.objects] == ["question", "answer"] * 10 + ["score"]
    assert [item["correct"] for item in of_type(result, "answer")] == [True] * 6 + [False] * 4
    assert not any("answer" in question for question in of_type(result, "question"))
    score = result.objects[-1]
    assert (score["right"], score["asked"]) == (6, 10)
    assert {topic: tally["asked"] for topic, tally in score["topics"].items()} == Counter(q["topic"] for q in key)


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_answers_as_people_save_them(cli, key, form):
    assert "Score: 10 of 10." in cli(*SEEDED, stdin=SAVED_FORMS[form](typed(right(key)))).out


def test_a_mistyped_answer_is_asked_for_again(cli, key):
    answers = [line for answer in right(key) for line in ("Oxfrod Circus", "x" * 3000, "rules", "\x1b[2J", answer)]
    result = cli(*SEEDED, stdin=typed(answers))
    assert "Did you mean Oxford Circus" in result.out and "Score: 10 of 10." in result.out
    assert "\x1b" not in result.out
    errors = of_type(cli(*SEEDED, "--json", stdin=typed(answers)), "error")
    assert {error["error"] for error in errors} == {"unknown-station", "invalid-call", "too-large"}


def test_skipping_leaving_and_running_out(cli, key, progress_file):
    assert "Score" not in cli(*SEEDED).out and not progress_file.exists()
    for ending in ([], ["quit", "yes"]):
        result = cli(*SEEDED, stdin=typed([key[0]["answer"], "skip", *ending]))
        assert (result.status, result.err) == (0, "Stopped at question 3 of 10.\n")
        assert "Score: 1 of 2." in result.out
    assert "(2 of 2 in all)" in result.out


def test_hard_hides_the_facts_and_the_rules(cli, key):
    name, fact = next(iter(key[0]["facts"].items()))
    usual, hard = cli(*SEEDED).out, cli(*SEEDED, "--hard").out
    assert f"{name}: {fact}" in usual and "at most one action" in usual
    assert "zone " not in hard and key[0]["question"] in hard


def test_the_next_quiz_asks_more_about_a_weak_rule_unless_seeded(cli, key):
    cli("quiz", "--topic", "rule 5", "--count", 12, stdin="skip\n" * 12)
    others = ["--topic=opening", *(f"--topic={rule}" for rule in (2, 3, 4, 6, 7)), "--count", 36, "--seed", 2]
    cli("quiz", *others, stdin=typed(right(cli("quiz", *others, "--sheet", "--json").objects)))
    asked = Counter(q["topic"] for q in of_type(cli("quiz", "--json", stdin="skip\n" * 10), "question"))
    assert asked["rule-5"] >= 4
    seeded = of_type(cli(*SEEDED, "--json", stdin="skip\n" * 10), "question")
    assert [question["question"] for question in seeded] == [question["question"] for question in key]


def test_a_damaged_progress_file_stops_nothing(cli, key, progress_file):
    progress_file.parent.mkdir()
    progress_file.write_text("{")
    result = cli(*SEEDED, stdin=typed(right(key)))
    assert (result.status, result.err.count("is damaged"), progress_file.read_text()) == (0, 1, "{")
    assert "Score: 10 of 10." in result.out


def test_the_sheet_keeps_its_answers_below_the_cut(cli, key, progress_file):
    out = cli(*SEEDED, "--sheet").out
    sheet, answers = (" ".join(part.split()) for part in out.split("\n\f\n"))
    for number, question in enumerate(key, 1):
        assert f"{number}. {question['question']}" in sheet and f"{number}. {question['answer']}" in answers
        assert all(station in answers for station in question["right_answers"])
    assert "Legal." not in sheet and max(map(len, out.splitlines())) <= 78 and not progress_file.exists()


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["--topic", "rule-9"], "unknown-topic"),
        (["--topic", "no-repeats"], "map-lacks"),
        (["--count", "0"], "usage"),
        (["--house", "anything-goes"], "unknown-house-rule"),
    ],
)
def test_bad_input(cli, arguments, error):
    result = cli("quiz", "--json", *arguments)
    assert (result.status, result.json["error"]) == (2, error)


def test_a_seed_gives_the_same_sheet_in_every_process():
    arguments = (*SEEDED, "--sheet", "--count", 40, "--house", "no-repeats")
    first, second = (run_process(*arguments, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second and first.status == 0


def test_at_a_terminal_a_typo_takes_one_key(cli, progress_file):
    arguments = (*SEEDED, "--topic", 7, "--count", 4)
    key = cli(*arguments, "--sheet", "--json").objects
    with Terminal(*arguments) as terminal:
        terminal.enter("", "begin.")
        for question in key:
            if question["kind"] == "win":
                terminal.enter(question["answer"], "yes/no>")
            else:
                longest = max(question["right_answers"], key=len)
                terminal.enter(longest[:4] + "q" + longest[4:], "Station>")
                terminal.wait_for_prompt("[Y/n]")
                terminal.press("y")
        assert terminal.finish() == 0
        assert "Score: 4 of 4." in terminal.text and "safe-reply" in [question["kind"] for question in key]
    assert json.loads(progress_file.read_text())["topics"]["rule-7"]["right"] == 4


def test_a_pdf_has_its_key_on_a_page_of_its_own(cli, key):
    assert cli(*SEEDED, "--sheet", "-o", "pub.pdf").out == "Wrote 10 questions and the key to pub.pdf.\n"
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("pub.pdf").pages]
    (first,) = (number for number, page in enumerate(pages) if page.startswith("Answer key"))
    asked, answers = " ".join(pages[:first]), " ".join(pages[first:])
    assert "━" in asked and "━" in answers and "Legal." not in asked
    for number, question in enumerate(key, 1):
        assert f"{number}. {question['question'][:12]}" in asked and f"{number}. {question['answer']}" in answers


def test_names_stay_text_in_a_pdf(cli):
    names = ["#panic()", "$x_1$", "*Bold* [a]", "Zoë <b>"]
    zones = {name: {"zones": zone} for zone, name in enumerate(names, 1)}
    Path("odd.yaml").write_text(json.dumps({"lines": {"Red": names}, "stations": zones}))
    assert cli("quiz", "--map", "odd.yaml", "-o", "odd.pdf").status == 0
    text = " ".join(" ".join(page.extract_text() for page in PdfReader("odd.pdf").pages).split())
    assert all(name in text for name in names)


def test_a_sheet_replaces_a_file_only_when_told_to(cli):
    Path("quiz.txt").write_text("mine")
    assert cli(*SEEDED, "-o", "quiz.txt", "--json").json["error"] == "file-exists"
    assert Path("quiz.txt").read_text() == "mine"
    cli(*SEEDED, "-o", "quiz.txt", "--force")
    assert Path("quiz.txt").read_text() == cli(*SEEDED, "--sheet").out


def test_plain_tells_the_track_in_words(cli, key):
    out = cli(*SEEDED, "--plain", stdin=typed(right(key))).out
    stops = [stop["station"] for question in key for strip in question["track"] for stop in strip["stops"]]
    assert stops and out.isascii() and all(f"{name}, zone " in out for name in stops)
