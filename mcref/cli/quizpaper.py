"""A quiz question as it is shown: on the screen, as JSON, and on a sheet to print."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from mcref.cli import reports
from mcref.cli.output import Output, wrapped
from mcref.network import Network
from mcref.network.route import route_to_json
from mcref.prose import listed
from mcref.quiz.kinds import facts
from mcref.quiz.question import Mark, Question
from mcref.variants.zonal import Zonal

PAPER_WIDTH = 78


def heading(rules: Zonal) -> str:
    houses = f" House rules: {listed(sorted(rules.houses))}." if rules.houses else ""
    return f"A quiz on zonal Mornington Crescent, on the map {rules.network.name}.{houses}"


def rules_in_force(rules: Zonal) -> list[str]:
    return reports.rules(rules) if rules.houses else rules.rules_text()


def question_lines(network: Network, question: Question, number: str, hard: bool) -> list[str]:
    named, others = ({}, {}) if hard else facts(network, question)
    offered = [
        f"{label}) {choice}" + (f": {named[choice]}" if choice in named else "")
        for label, choice in question.choices.items()
    ]
    known = [f"{name}: {fact}" for name, fact in named.items() if name not in question.choices.values()]
    aside = ["Also on the map:", *(f"  {name}: {fact}" for name, fact in others.items())] if others else []
    return [f"{number}. {question.text}", *(f"  {line}" for line in [*known, *aside, *offered])]


def question_json(network: Network, question: Question, number: int, hard: bool) -> dict[str, Any]:
    named, others = ({}, {}) if hard else facts(network, question)
    return {
        "type": "question",
        "number": number,
        "kind": question.kind,
        "topic": question.topic,
        "question": question.text,
        "from": question.origin,
        "to": question.destination,
        "choices": dict(question.choices),
        "facts": {**named, **others},
    }


def explanation_lines(mark: Mark) -> list[str]:
    return [f"  {line}" for line in mark.explanation.split("\n")]


def explanation_json(question: Question, mark: Mark) -> dict[str, Any]:
    return {"answer": question.answer, "explanation": mark.explanation, "route": route_to_json(mark.route)}


def print_sheet(rules: Zonal, questions: Sequence[Question], output: Output, hard: bool) -> None:
    sheet = [heading(rules), "", "Team: " + "_" * 40, *([] if hard else ["", *rules_in_force(rules)])]
    key = [" cut here ".center(PAPER_WIDTH, "-"), "", "Answer key"]
    for number, question in enumerate(questions, 1):
        model = question.mark(question.answer)
        right = list(question.right_stations) or [question.answer]
        extra = {"right_answers": right} | explanation_json(question, model)
        output.data(question_json(rules.network, question, number, hard) | extra)
        sheet += ["", *question_lines(rules.network, question, str(number), hard), "  Answer: " + "_" * 30]
        key += ["", f"{number}. {question.answer_in_full}", *explanation_lines(model)]
        if others := [answer for answer in right if answer != question.answer]:
            key.append(f"  Also right: {'; '.join(others)}.")
    output.say(wrapped("\n".join([*sheet, "", *key]), PAPER_WIDTH))
