import json
from collections import Counter
from pathlib import Path

import pytest

import mcref
from mcref.game.autoplay import let_bots_play
from tests.support import WINNING_CALLS, Terminal

LINE = "lines: {Red: [A, B, C, D, E, Euston, F, G, H, I, J, K, L, M]}"
SEED = 3


def recorded(variant, calls, players=("Ann", "Bob"), **setup):
    with mcref.new_game(variant, players, path="game.mcref", **{"seed": 1} | setup) as game:
        for call in calls:
            game.play(call)
    return game


def found(cli):
    return [(it["call"], it["player"], it["finding"]) for it in cli("review", "game.mcref", "--json").objects]


def test_a_zonal_review_is_exact_and_names_the_safe_moves(cli):
    game = recorded("zonal", [*WINNING_CALLS[:3], "Holborn", "Oxford Circus", "Warren Street", WINNING_CALLS[3]])
    assert found(cli) == [(3, "Ann", "gave-win"), (4, "Bob", "missed-win"), (6, "Bob", "gave-win")]
    referee, first = mcref.Referee("zonal"), cli("review", "game.mcref", "--json").objects[0]
    safe = {name for name in referee.legal_moves("Bethnal Green") if not referee.is_legal(name, game.variant.goal)}
    assert (set(first["better"]), first["exact"]) == (safe, True)


def test_slips_and_illegal_calls_weigh_in_the_next_quiz_once(cli):
    def topics():
        return Counter(
            it["topic"]
            for it in cli("quiz", "--json", "--count", "21", stdin="skip\n" * 21).objects
            if it["type"] == "question"
        )

    recorded("zonal", WINNING_CALLS[:3])
    for _ in range(2):
        cli("review", "game.mcref")
    cli("play", "zonal", "--players", "Ann,Bob", stdin="Bank\n" * 9)
    cli("call", "game.mcref", "Upminster")
    progress = Path("data/quiz-progress.json")
    assert json.loads(progress.read_text())["slips"] == {"rule-3": 2, "rule-4": 1, "rule-7": 1, "opening": 4}
    asked = topics()
    assert asked["opening"] > 2 * asked["rule-6"]


def test_a_dvorak_review_waits_for_the_end_and_then_names_a_saving_card(cli):
    with mcref.new_game("dvorak", [], bots=["A:random", "B:master"], seed=SEED, path="game.mcref") as game:
        let_bots_play(game)
    (gave,) = [it for it in cli("review", "game.mcref", "--json").objects if it["finding"] == "gave-win"][-1:]
    assert gave["player"] == "A" and gave["better"][0].startswith("play ")
    assert game.trial(gave["call"] - 1).call(gave["better"][0]).legal
    assert "had lifted the block" in cli("review", "game.mcref").out
    lines = Path("game.mcref").read_text(encoding="utf-8").splitlines(keepends=True)
    Path("game.mcref").write_text("".join(lines[:-1]), encoding="utf-8")
    status, out, err = cli("review", "game.mcref")
    assert (status, out, "not over" in err) == (0, "", True)


def test_a_chancery_review_finds_an_open_veto_and_a_missed_overrule(cli):
    calls = ["Morden", "Brixton", "at most five stops", "ok", "Green Park", "ok", "pass", "Mornington Crescent"]
    recorded("chancery", [*calls, "veto no changing at Warren Street", "accept", "pass"])
    assert found(cli) == [(9, "Ann", "open-veto"), (10, "Bob", "missed-win"), (11, "Bob", "missed-win")]


def test_a_plugin_is_reviewed_through_its_bots(cli, example_plugin):
    Path("line.yaml").write_text(LINE)
    with mcref.new_game(
        "dash", [], bots=["A:random", "B:random"], seed=1, goal="Euston", map="line.yaml", path="game.mcref"
    ) as game:
        let_bots_play(game)
    findings = cli("review", "game.mcref", "--json").objects
    missed = [it for it in findings if it["finding"] == "missed-win"]
    assert missed and not any(it["exact"] for it in findings)
    for finding in missed:
        trial = game.trial(finding["call"] - 1)
        for call in finding["better"]:
            trial.play(call)
        assert trial.winner == finding["player"]


def test_a_piped_match_swaps_seats_and_keeps_the_score(cli):
    out = cli(
        "play",
        "zonal",
        "--players",
        "Ann,Bob",
        "--best-of",
        "3",
        "--save",
        "m.mcref",
        stdin="\n".join(WINNING_CALLS * 4),
    ).out
    assert "After 2 games of 3: Ann 1, Bob 1." in out
    assert out.endswith("After 3 games of 3: Ann 1, Bob 2. Bob wins the match.\n")
    assert mcref.open_game("m-game2.mcref", write=False).players == ("Bob", "Ann")
    assert sorted(path.name for path in Path().glob("m*")) == ["m-game2.mcref", "m-game3.mcref", "m.mcref"]


def test_a_review_a_puzzle_and_a_rematch_are_each_one_key_away():
    with Terminal("play", "zonal", "--players", "Ann,Bob") as terminal:
        for call in WINNING_CALLS:
            terminal.enter(call)
        for key, words in ("v", "put the goal in reach"), ("p", "Your call>"):
            terminal.wait_for_prompt("leave:")
            terminal.press(key)
            terminal.wait_for(words)
        terminal.enter("quit")
        terminal.wait_for_prompt("leave:")
        terminal.press("r")
        terminal.wait_for("Bob to open")
        for call in WINNING_CALLS:
            terminal.enter(call)
        terminal.wait_for("After 2 games: Ann 1, Bob 1.")
        assert terminal.finish() == 0


@pytest.mark.parametrize(
    ("arguments", "bots", "houses"),
    [
        (["chancery"], 2, []),
        (["chancery", "--map", "line.yaml", "--goal", "Euston"], 1, ["no-self-defence"]),
        (["dvorak"], 1, ["distant-start"]),
        (["dvorak", "--house", "by-the-diagram"], 1, ["by-the-diagram"]),
    ],
)
def test_one_person_is_offered_the_level_and_a_real_contest(arguments, bots, houses):
    Path("line.yaml").write_text(LINE)
    with Terminal("play", *arguments, "--save", "game.mcref") as terminal:
        terminal.enter("Ann", "]:")
        terminal.enter("nov", "master? [club]:")
        terminal.wait_for("You play Computer")
        terminal.wait_for("Type `help`")
    game = mcref.open_game("game.mcref", write=False)
    assert (list(game.bots.values()), list(game.variant.houses)) == (["novice"] * bots, houses)


def test_a_pipe_is_asked_no_more_than_before(cli):
    cli("play", "--save", "game.mcref", stdin="dvorak\nAnn\nEuston\n")
    game = mcref.open_game("game.mcref", write=False)
    assert (game.bots, game.variant.houses, game.history[1].call) == ({"Computer": "club"}, frozenset(), "Euston")


@pytest.mark.parametrize("kind", ["win", "safe", "veto"])
def test_each_puzzle_takes_its_answer_and_not_another(cli, kind):
    arguments = "puzzle", "--kind", kind, "--count", "2", "--seed", "3"
    first, second = cli(*arguments, "--json").objects
    out = cli(*arguments, stdin=f"{first['answer']}\nskip\n").out
    assert "Right." in out and out.endswith(f"An answer: {second['answer']}\nSolved: 1 of 2 puzzles.\n")
    moves = cli(*arguments, "--plain", stdin="moves\n").out.split("moves\n")[1].split(", ")
    wrong = "veto no more than 90 stops" if kind == "veto" else next(name for name in moves if name != first["answer"])
    assert "Wrong." in cli(*arguments, stdin=wrong).out
