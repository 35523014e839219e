"""Taking a quiz: asks each question until it is answered, explains, and ends with the score."""

from __future__ import annotations

from collections.abc import Sequence

from mcref.cli import quizpaper
from mcref.cli.output import Output, note
from mcref.cli.repl.completion import one_of
from mcref.cli.repl.console import PipedConsole, is_leaving, open_console
from mcref.cli.repl.mending import mended
from mcref.errors import McrefError
from mcref.files.text import check_length
from mcref.quiz.progress import Progress, Tally
from mcref.quiz.question import Mark, Question, plain
from mcref.quiz.topics import TOPICS, lesson
from mcref.variants.zonal import Zonal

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
        output.say(quizpaper.heading(self.rules), HELP, *(["", *quizpaper.rules_in_force(self.rules)] if teach else []))
        # On a small screen the first question would push the rules out of sight.
        if teach and self.console.interactive and is_leaving(self.console.read("Press Enter to begin. ")):
            return
        for number, question in enumerate(questions, 1):
            lines = quizpaper.question_lines(self.network, question, f"{number}/{len(questions)}", self.hard)
            output.result(quizpaper.question_json(self.network, question, number, self.hard), ["", *lines])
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
                self.output.say(*(quizpaper.rules_in_force(self.rules) if word == "rules" else [HELP]))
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
                line = mended(self.console, self.output, line, error, self.stations)
        return None

    def _explain(self, question: Question, number: int, mark: Mark) -> None:
        answer = f"{'One' if len(question.right_stations) > 1 else 'The'} answer is {question.answer_in_full}."
        explained = quizpaper.explanation_lines(mark)
        if mark.correct:
            lines = ["Right.", *explained]
        elif mark.given and question.wants_station:
            lines = ["Wrong.", *explained, answer, *quizpaper.explanation_lines(question.mark(question.answer))]
        else:
            lines = [f"Wrong. {answer}" if mark.given else answer, *explained]
        if not mark.correct:
            lines.append(f"Remember: {lesson(self.rules, question.topic)}")
        data = {"type": "answer", "number": number, "given": mark.given or None, "correct": mark.correct}
        self.output.result(data | quizpaper.explanation_json(question, mark), lines)

    def _score(self) -> None:
        scores = {topic: self.scores[topic] for topic in TOPICS if topic in self.scores}
        right, asked = sum(tally.right for tally in scores.values()), sum(tally.asked for tally in scores.values())
        topics = {topic: {"right": tally.right, "asked": tally.asked} for topic, tally in scores.items()}
        self.output.data({"type": "score", "right": right, "asked": asked, "topics": topics})
        if not asked:
            return
        self.output.say("", f"Score: {right} of {asked}.")
        width = max(len(TOPICS[topic].title) for topic in scores)
        for topic, tally in scores.items():
            ever = self.progress.tallies.get(topic, tally)
            in_all = f"  ({ever.right:,} of {ever.asked:,} in all)" if ever.asked > tally.asked else ""
            self.output.say(f"  {TOPICS[topic].title:<{width}}  {tally.right} of {tally.asked}{in_all}")
        weakest = max(scores, key=lambda topic: scores[topic].asked - scores[topic].right)
        perfect = "Full marks. For a game: mcref play zonal"
        self.output.say(perfect if right == asked else f"To practise the weakest, add --topic {weakest}.")
