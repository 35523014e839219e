"""Giving a quiz: asked and marked at a prompt, as JSON, or on a sheet to print."""

from collections.abc import Sequence
from typing import Any

from mcref.cli.output import Output, note, wrapped
from mcref.cli.prompt import open_console
from mcref.cli.prompt.console import PipedConsole, is_leaving, one_of
from mcref.cli.prompt.corrections import corrected
from mcref.errors import McrefError
from mcref.files.text import check_length
from mcref.game import reports
from mcref.network import Network
from mcref.network.route import route_to_json
from mcref.prose import listed
from mcref.variants.zonal import Zonal
from mcref.zonal.quiz.progress import Progress, Tally
from mcref.zonal.quiz.questions import Mark, Question, facts, plain
from mcref.zonal.quiz.topics import TOPICS, lesson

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


HELP = "`skip` gives the answer, `rules` shows the rules, and `quit` stops."


class Quizzing:
    def __init__(self, rules: Zonal, progress: Progress, output: Output, hard: bool) -> None:
        self.rules = rules
        self.network = rules.network
        self.progress = progress
        self.output = output
        self.hard = hard
        self.console = PipedConsole() if output.as_json else open_console()
        self.stations = one_of(self.network.stations)
        self.scores: dict[str, Tally] = {}

    def run(self, questions: Sequence[Question], teach: bool) -> None:
        output = self.output
        output.say(heading(self.rules), HELP, *(["", *rules_in_force(self.rules)] if teach else []))
        # On a small screen the first question would push the rules out of sight.
        if teach and self.console.interactive and is_leaving(self.console.read("Press Enter to begin. ")):
            return
        for number, question in enumerate(questions, 1):
            lines = question_lines(self.network, question, f"{number}/{len(questions)}", self.hard)
            output.result(question_json(self.network, question, number, self.hard), ["", *lines])
            mark = self._ask(question)
            if mark is None:
                note(f"Stopped at question {number} of {len(questions)}.")
                break
            self.scores[question.topic] = self.scores.get(question.topic, Tally()).after(mark.correct)
            self.progress.record(question.topic, mark.correct)
            self._explain(question, number, mark)
        self._score()

    def _ask(self, question: Question) -> Mark | None:
        """None when the player leaves. Words that are no answer are asked for again, and cost nothing."""
        takes_station = question.wants_station
        prompt = "Station> " if takes_station else f"{'/'.join(question.choices) or 'yes/no'}> "
        completer = self.stations if takes_station else None
        while (line := self.console.read(prompt, completer)) is not None:
            if not self.console.interactive:
                self.output.say(prompt + line.strip()[:200])
            word = plain(line)
            if (takes_station or question.choices_are_stations) and self.network.names.is_whole_name(word[:200]):
                word = ""  # a station that is named like a command is an answer
            if is_leaving(word):
                return None
            if word in ("skip", "pass"):
                return question.mark(question.answer)._replace(given="", correct=False)
            if word in ("rules", "help", "hint", "?"):
                self.output.say(*(rules_in_force(self.rules) if word == "rules" else [HELP]))
            elif line.strip() and (mark := self._mark(question, line)):
                return mark
        return None

    def _mark(self, question: Question, line: str | None) -> Mark | None:
        while line is not None:
            try:
                check_length(line)
                return question.mark(line)
            except McrefError as error:
                self.output.data({"type": "error", **error.to_json()})
                line = corrected(self.console, self.output, line, error, self.stations)
        return None

    def _explain(self, question: Question, number: int, mark: Mark) -> None:
        answer = f"{'One' if len(question.right_stations) > 1 else 'The'} answer is {question.answer_in_full}."
        explained = explanation_lines(mark)
        if mark.correct:
            lines = ["Right.", *explained]
        elif mark.given and question.wants_station:
            lines = ["Wrong.", *explained, answer, *explanation_lines(question.mark(question.answer))]
        else:
            lines = [f"Wrong. {answer}" if mark.given else answer, *explained]
        if not mark.correct:
            lines.append(f"Remember: {lesson(self.rules, question.topic)}")
        data = {"type": "answer", "number": number, "given": mark.given or None, "correct": mark.correct}
        self.output.result(data | explanation_json(question, mark), lines)

    def _score(self) -> None:
        scores = {topic: self.scores[topic] for topic in TOPICS if topic in self.scores}
        right, asked = sum(tally.right for tally in scores.values()), sum(tally.asked for tally in scores.values())
        topics = {topic: {"right": tally.right, "asked": tally.asked} for topic, tally in scores.items()}
        self.output.data({"type": "score", "right": right, "asked": asked, "topics": topics})
        if not asked:
            return
        self.output.say("", f"Score: {right} of {asked}.")
        rows = []
        for topic, tally in scores.items():
            ever = self.progress.tallies.get(topic, tally)
            in_all = f"  ({ever.right:,} of {ever.asked:,} in all)" if ever.asked > tally.asked else ""
            rows.append((TOPICS[topic].title, f"{tally.right} of {tally.asked}{in_all}"))
        self.output.drawn(self.output.columns(rows))
        weakest = max(scores, key=lambda topic: scores[topic].asked - scores[topic].right)
        perfect = "Full marks. For a game: mcref play zonal"
        self.output.say(perfect if right == asked else f"To practise the weakest, add --topic {weakest}.")
