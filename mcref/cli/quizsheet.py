"""How a quiz looks: each question with its part of the map, each answer with its route, and a sheet to print."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mcref.cli.output import wrapped
from mcref.drawing.spans import Line, Page, plain
from mcref.drawing.strip import strip_map, verdict_strip
from mcref.game import reports
from mcref.network import Route
from mcref.network.route import route_to_json
from mcref.prose import listed, printable
from mcref.variants.zonal import Zonal
from mcref.zonal.quiz.questions import Mark, Question, facts

PAPER_WIDTH = 78
_WHOLE_STORY = "Each question shows all the track and main-line stations that matter to it: there is no better way."


class Layout(NamedTuple):
    rules: Zonal
    page: Page | None  # None for words alone
    hard: bool

    def heading(self) -> str:
        houses = f" House rules: {listed(sorted(self.rules.houses))}." if self.rules.houses else ""
        return f"A quiz on zonal Mornington Crescent, on the map {self.rules.network.name}.{houses}"

    def rules_in_force(self) -> list[str]:
        told = reports.rules(self.rules) if self.rules.houses else self.rules.rules_text()
        return [*told, *[_WHOLE_STORY] * (not self.hard)]

    def question(self, question: Question, number: str) -> list[Line]:
        known = {} if self.hard else dict(facts(self.rules.network, question))
        offered = [
            f"  {label}) {choice}" + (f": {known.pop(choice)}" if choice in known else "")
            for label, choice in question.choices.items()
        ]
        shown: list[Line] = [f"  {name}: {fact}" for name, fact in known.items()]
        if not self.hard:
            shown += [line for strip in question.excerpt.strips for line in ("", *self._strip(question, strip))][1:]
            shown += [f"  {question.guidance}"] * bool(question.guidance)
        return [f"{number}. {question.text}", *shown, *offered]

    def _strip(self, question: Question, strip: Route) -> Sequence[Line]:
        network = self.rules.network
        if self.page:
            return strip_map(network, strip, self.page, goal=self.rules.goal, landmarks=question.excerpt.landmarks)
        stops = (f"{hop.station}, zone {'/'.join(network.stations[hop.station].zones)}" for hop in strip)
        return [f"  Along {network.lines[strip[1].by or ''].the_label}: {'; '.join(stops)}."]

    def explanation(self, mark: Mark) -> list[Line]:
        strip = verdict_strip(self.rules.network, mark.verdict, self.page, self.rules.goal) if self.page else []
        return [*(f"  {line}" for line in mark.explanation.split("\n")), *strip]

    def question_json(self, question: Question, number: int) -> dict[str, Any]:
        strips = () if self.hard else question.excerpt.strips
        stations = self.rules.network.stations
        return {
            "type": "question",
            "number": number,
            "kind": question.kind,
            "topic": question.topic,
            "question": question.text,
            "from": question.origin,
            "to": question.destination,
            "choices": dict(question.choices),
            "facts": {} if self.hard else facts(self.rules.network, question),
            "track": [
                {"line": strip[1].by, "stops": [{"station": name, "zones": stations[name].zones} for name, _ in strip]}
                for strip in strips
            ],
            "guidance": None if self.hard else question.guidance or None,
        }

    def sheet(self, questions: Sequence[Question]) -> list[list[list[Line]]]:
        """The questions and the key, each as blocks of lines."""
        asked: list[list[Line]] = [[self.heading(), "", "Team: " + "_" * 40]]
        asked += [] if self.hard else [[*self.rules_in_force()]]
        key: list[list[Line]] = [["Answer key"]]
        for number, question in enumerate(questions, 1):
            asked.append([*self.question(question, str(number)), "  Answer: " + "_" * 30])
            key.append([f"{number}. {question.answer_in_full}", *self.explanation(question.mark(question.answer))])
            if others := [answer for answer in question.right_stations if answer != question.answer]:
                key[-1].append(f"  Also right: {'; '.join(others)}.")
        return [asked, key]

    def sheet_text(self, questions: Sequence[Question]) -> str:
        def text(line: Line) -> str:
            return wrapped(printable(line), PAPER_WIDTH) if isinstance(line, str) else plain(line)

        asked, key = ("\n\n".join("\n".join(map(text, block)) for block in part) for part in self.sheet(questions))
        return f"{asked}\n\n{' cut here '.center(PAPER_WIDTH, '-')}\n\f\n{key}\n"

    def sheet_json(self, question: Question, number: int) -> dict[str, Any]:
        right = {"right_answers": list(question.right_stations) or [question.answer]}
        return self.question_json(question, number) | right | explanation_json(question, question.mark(question.answer))


def explanation_json(question: Question, mark: Mark) -> dict[str, Any]:
    return {"answer": question.answer, "explanation": mark.explanation, "route": route_to_json(mark.route)}
