"""Giving a quiz: asked and marked at a prompt, or as JSON."""

from collections.abc import Sequence

from mcref.cli import board
from mcref.cli.output import Output, note
from mcref.cli.prompt import open_console
from mcref.cli.prompt.console import PipedConsole, is_leaving, one_of
from mcref.cli.prompt.corrections import corrected
from mcref.cli.quizsheet import Layout, explanation_json
from mcref.drawing.spans import Line
from mcref.errors import McrefError
from mcref.files.text import check_length
from mcref.zonal.quiz.progress import Progress, Tally
from mcref.zonal.quiz.questions import Mark, Question, plain
from mcref.zonal.quiz.topics import TOPICS, lesson

HELP = "`skip` gives the answer, `rules` shows the rules, and `quit` stops."


class Quizzing:
    def __init__(self, layout: Layout, progress: Progress, output: Output) -> None:
        self.layout = layout
        self.network = layout.rules.network
        self.progress = progress
        self.output = output
        self.console = PipedConsole() if output.as_json else open_console(output.plain)
        self.stations = one_of(self.network.stations)
        self.scores: dict[str, Tally] = {}

    def run(self, questions: Sequence[Question], teach: bool) -> None:
        output, layout = self.output, self.layout
        output.say(layout.heading(), HELP, *(["", *layout.rules_in_force()] if teach else []))
        # On a small screen the first question would push the rules out of sight.
        if teach and self._is_watched() and is_leaving(self.console.read("Press Enter to begin. ")):
            return
        for number, question in enumerate(questions, 1):
            output.data(layout.question_json(question, number))
            self._show(["", *layout.question(question, f"{number}/{len(questions)}")])
            mark = self._ask(question)
            if mark is None:
                note(f"Stopped at question {number} of {len(questions)}.")
                break
            self.scores[question.topic] = self.scores.get(question.topic, Tally()).after(mark.correct)
            self.progress.record(question.topic, mark.correct)
            self._explain(question, number, mark)
            # The next question would push the answer off a small screen.
            pauses = self._is_watched() and number < len(questions) and not mark.correct
            if pauses and is_leaving(self.console.read("Press Enter for the next. ")):
                break
        self._score()

    def _is_watched(self) -> bool:
        return self.console.interactive and not self.console.has_typed_ahead()

    def _show(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if isinstance(line, str):
                self.output.say(line)
            else:
                self.output.drawn(board.rendered(self.output, [line]))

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
                self.output.say(*(self.layout.rules_in_force() if word == "rules" else [HELP]))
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
        explained = self.layout.explanation(mark)
        if mark.correct:
            lines = ["Right.", *explained]
        elif mark.given and question.wants_station:
            lines = ["Wrong.", *explained, answer, *self.layout.explanation(question.mark(question.answer))]
        else:
            lines = [f"Wrong. {answer}" if mark.given else answer, *explained]
        if not mark.correct:
            lines.append(f"Remember: {lesson(self.layout.rules, question.topic)}")
        data = {"type": "answer", "number": number, "given": mark.given or None, "correct": mark.correct}
        self.output.data(data | explanation_json(question, mark))
        self._show(lines)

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
