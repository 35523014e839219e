"""The one layer between a game and its front ends: a line and who may speak go in, and a reply comes out as data.

It decides who may say what and who may see what. docs/python.md describes it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from mcref import limits
from mcref.errors import CHOSEN, GuessedCall, IncompleteCall, McrefError, StaleRuling, UnknownStation
from mcref.files.text import check_length
from mcref.game import reports
from mcref.game.autoplay import advise, bot_turns, let_pass
from mcref.game.calls import CallSpec, Completion, complete_move, parse_move, split_word
from mcref.game.draws import TABLE_CALLS
from mcref.game.engine import Entry, Game
from mcref.game.players import match_player
from mcref.game.recordformat import blaming_the_record
from mcref.game.reports import Heard
from mcref.game.variant import Situation
from mcref.game.verdict import Verdict
from mcref.network.spelling import matching
from mcref.prose import listed, quoted

ONLOOKER = ""  # in place of a player: someone who may ask, but make no call

Kind = Literal["call", "silence", "undo", "hint", "answer", "help", "moves", "why", "board", "report", "command"]

_SYNONYMS = {"?": "help", "exit": "quit"}
COMMANDS = [
    CallSpec("help", "help [WORD]", "This list, or what one word does."),
    CallSpec("rules", "rules", "The rules of this game."),
    CallSpec("moves", "moves", "Every station that may be called now, by line."),
    CallSpec("why", "why STATION", "The verdict on a move, without playing it."),
    CallSpec("board", "board", "The pawns, the goal, and what lies round them."),
    CallSpec("station", "station STATION", "What the map says of a station."),
    CallSpec("show", "show", "The position."),
    CallSpec("log", "log", "Every call so far."),
    CallSpec("hint", "hint", "What the computer would call, and why."),
    CallSpec("undo", "undo", "Take back the last call."),
]


class Confirmation(NamedTuple):
    """A yes or no that must be asked before anything changes. `Conversation.confirm` takes a yes."""

    question: str
    default: bool
    line: str
    player: str | None
    viewer: str | None
    after: Entry
    preview: Sequence[str] = ()  # to show in place of the verdict, whose first line speaks as if it were done


class UndoVote:
    """Who has asked to take back the last call. It lapses when anything else happens."""

    def __init__(self) -> None:
        self.about: Entry | None = None
        self.agreed: list[str] = []


class Reply(NamedTuple):
    """For the speaker alone, since it may hold their secrets. `Conversation.news` gives what the others are told."""

    kind: Kind
    verdict: Verdict  # for an answer, a legal one with the answer as its reason
    news: Sequence[str] = ()  # what followed from the speaker's own call
    earlier: Sequence[Heard] = ()  # calls that the bots owed from before, or that this one took as made in silence
    later: Sequence[Heard] = ()  # calls that followed: those made in silence, and the bots'
    awaited: Sequence[str] = ()  # what happens next
    viewer: str | None = None  # whose secrets it may show
    confirmation: Confirmation | None = None
    situation: Situation | None = None  # for `moves`
    command: tuple[str, str] = ("", "")  # one of the front end's own, and the words after it
    warning: str = ""
    announcement: str = ""  # for everyone else, though it is no call

    @property
    def lines(self) -> list[str]:
        """The whole reply in plain words."""
        earlier, later = ([line for call in calls for line in call.lines] for calls in (self.earlier, self.later))
        own = [] if self.kind == "silence" and self.later else [str(self.verdict)]
        return [*earlier, *own, *self.news, *later, *self.awaited]


class Conversation:
    """`commands` are the front end's own, which are listed, completed and handed back to it.

    With `asks`, a call that needs confirming waits for `confirm`. Without `runs_bots`, they wait for `bot_calls`.
    With an `undo_vote`, a player's undo waits until every other person has said `undo` too.
    """

    def __init__(
        self,
        game: Game,
        commands: Iterable[CallSpec] = (),
        *,
        asks: bool = False,
        runs_bots: bool = True,
        undo_vote: UndoVote | None = None,
    ) -> None:
        self.game = game
        self.commands = {command.word: command for command in (*COMMANDS, *commands)}
        self.asks = asks
        self.runs_bots = runs_bots
        self.undo_vote = undo_vote

    def say(self, line: str, player: str | None = None, *, viewer: str | None = None, dry_run: bool = False) -> Reply:
        """A `player` speaks only for themselves, and sees their own secrets. Raises `McrefError` for bad input.

        With no player the line comes from the whole table: it speaks for whoever is awaited, or for the one named as in
        `Bob: accept`. It may show the secrets of the `viewer` who has the screen, or else of the one named.
        """
        return self._exchange(line, player, viewer, dry_run=dry_run, agreed=False)

    def confirm(self, confirmation: Confirmation) -> Reply:
        """Goes ahead. Raises `StaleRuling` if the game has moved on since the question."""
        _, _, line, player, viewer, after, _ = confirmation
        if after is not self.game.history[-1]:
            raise StaleRuling(line)
        return self._exchange(line, player, viewer, dry_run=False, agreed=True)

    def news(self, since: int, viewer: str | None = None) -> list[Heard]:
        """The calls after number `since`, as that player or an onlooker hears them. The set-up is number 0."""
        viewer = self.game.player(viewer) if viewer else None
        return [reports.heard(self.game, number, viewer) for number in range(since + 1, self.game.calls + 1)]

    def bot_calls(self, viewer: str | None = None) -> Iterator[Heard]:
        """Makes the bots' calls one at a time, until a person's is awaited."""
        return (self.news(self.game.calls - 1, viewer)[0] for _ in bot_turns(self.game))

    def silence(self) -> str | None:
        """The call that saying nothing stands for just now. With `all` after it, the whole table makes it."""
        return self.game.variant.silence(self.game.view()) if self.game.turn else None

    def has_dealt_secrets(self) -> bool:
        return any(self.game.variant.reveals(event) for entry in self.game.history for event in entry.events)

    def help(self) -> dict[str, list[CallSpec]]:
        return {"Calls": [*self.game.variant.calls, *TABLE_CALLS.values()], "Commands": list(self.commands.values())}

    def complete(self, line: str, viewer: str | None = None) -> list[tuple[int, str]]:
        """What may come next, each with the index at which it would start. It draws only on the viewer's view."""
        variant, text = self.game.variant, self._named(line)[1].lstrip()
        command = self.commands.get(split_word(text)[0]) if " " in text else None
        if command is None:
            wanted = variant.complete(self.game.view(viewer or None), text)
        else:
            wanted = complete_move(text, text.index(" ") + 1) if "STATION" in command.usage else Completion(len(text))
        choices = [*wanted.words, *(self.game.network.stations if wanted.stations else ())]
        if wanted.start == 0:
            # A variant that names some of its calls has chosen those that fit.
            words = [call.word for call in variant.calls if call.word]
            choices = [
                *([word for word in words if word in wanted.words] or words),
                *self.commands,
                *TABLE_CALLS,
                *choices,
            ]
        start = len(line) - len(text) + wanted.start
        return [(start, word) for word in matching(dict.fromkeys(choices), line[start:])]

    def preview(self, line: str, viewer: str | None = None) -> tuple[str | None, Verdict | None]:
        """The station that an unfinished line is heading for, and the verdict if the line is a move there."""
        game, network = self.game, self.game.network
        offered = self.complete(line, viewer)
        if not game.turn or len(line.strip()) < 2 or any(word not in network.stations for _, word in offered[:1]):
            return None, None
        generator, origin = game.variant.situation(game.view(viewer or None))
        stations = [(start, word) for start, word in offered if word in network.stations]
        if len(stations) > 1 and not network.names.is_whole_name(line[stations[0][0] :]):
            legal = generator.destinations(origin)
            stations.sort(key=lambda offer: offer[1] not in legal)
        finished = line[: stations[0][0]] + stations[0][1] if stations else line
        try:
            call = parse_move(network, self._named(finished)[1].strip().removeprefix("why "))
            return call.destination, generator.check(call.origin or origin, call.destination, call.via)
        except McrefError:
            return stations[0][1] if stations else None, None

    def _exchange(self, line: str, player: str | None, viewer: str | None, *, dry_run: bool, agreed: bool) -> Reply:
        game = self.game
        check_length(line)
        named, text = self._named(line)
        player = player and game.player(player)
        if player is not None and named not in (None, player):
            raise McrefError(
                f"The call is {named}'s, and {player or 'an onlooker'} speaks for nobody else.", code="usage"
            )
        if (speaker := player or named) in game.bots:
            raise McrefError(f"{speaker} is a computer player, and speaks for itself.", code="usage")
        viewer = (viewer and game.player(viewer)) or named if player is None else player or None
        with blaming_the_record(game):
            # Bots are behind only if the last writer was stopped before they had replied.
            earlier = list(self.bot_calls(viewer)) if self.runs_bots and not dry_run else []
            turn = _Line(self, " ".join(text.split()), speaker, viewer, player, dry_run, agreed)
            reply = turn.reply()
            reply = reply._replace(earlier=[*earlier, *reply.earlier], viewer=viewer)
            if turn.question:
                preview = reply.verdict.reason.split("\n")[1:]
                asked = Confirmation(*turn.question, line, player, viewer, game.history[-1], preview)
                return reply._replace(confirmation=asked)
            return (
                self._followed_up(reply, dry_run)
                if reply.kind in ("call", "silence", "undo", "hint", "answer")
                else reply
            )

    def _named(self, line: str) -> tuple[str | None, str]:
        for colon in (index for index, mark in enumerate(line[: limits.PLAYER_NAME_CHARACTERS + 1]) if mark == ":"):
            if named := match_player(self.game.players, line[:colon]):
                return named, line[colon + 1 :]
        return None, line

    def _followed_up(self, reply: Reply, dry_run: bool) -> Reply:
        game, later, warning = self.game, list(reply.later), ""
        has_changed = reply.verdict.legal and not dry_run and reply.kind not in ("hint", "answer")
        if has_changed and self.runs_bots and reply.kind != "undo":
            try:
                later += self.bot_calls(reply.viewer)
            except McrefError as error:
                warning = f"Your call stands, but the computer's reply failed. {error.message}"
        is_up = has_changed and reply.viewer and reply.viewer == game.turn
        briefing = game.variant.briefing(game.view(reply.viewer)) if is_up else []
        status = [] if reply.verdict.rule == "game-over" else [game.status()]
        return reply._replace(later=later, awaited=[*briefing, *status], warning=warning)


class _Line:
    """One line, once it is known who speaks and who sees."""

    def __init__(
        self,
        table: Conversation,
        text: str,
        speaker: str | None,
        viewer: str | None,
        player: str | None,
        dry_run: bool,
        agreed: bool,
    ) -> None:
        self.table, self.game, self.text, self.speaker, self.viewer = table, table.game, text, speaker, viewer
        self.onlooker, self.is_whole_table = player == ONLOOKER, player is None
        self.dry_run, self.agreed = dry_run, agreed
        self.question: tuple[str, bool] | None = None

    def reply(self) -> Reply:
        game, text, silent = self.game, self.text, self.table.silence()
        if (taken := text.rpartition(CHOSEN)[2]) in ("undo", f"{silent} all"):
            text = taken  # A variant may offer these as what some talk means.
        word, rest = split_word(text)
        word = _SYNONYMS.get(word, word)
        is_station = text in game.network.stations or (rest and game.network.names.is_whole_name(text))
        if word in self.table.commands and not is_station:
            return self._command(word, rest)
        if silent and text.lower().rstrip(".! ") in (f"{silent} all", f"all {silent}"):
            return self._let_pass(silent)
        if (answer := game.variant.answer(game.view(self.viewer), text)) is None:
            return self._call(text)
        if game.variant.has_secrets and self.speaker not in (None, self.viewer):
            return _said(
                "answer", [f"{self.viewer} has the keyboard. {self.speaker} may ask when it is passed to them."]
            )
        return _said("answer", answer)

    def _command(self, word: str, rest: str) -> Reply:
        game, variant, view = self.game, self.game.variant, self.game.view(self.viewer)
        if word in ("why", "station") and not rest:
            raise IncompleteCall("Which station?", word)
        match word:
            case "help":
                every = [it for part in self.table.help().values() for it in part]
                asked = [it for it in every if rest and split_word(it.usage)[0] == split_word(rest)[0]]
                reply = _said("report" if asked else "help", [f"{it.usage}: {it.help}" for it in asked or every])
                return reply._replace(command=(word, rest))
            case "rules":
                return _said("report", [*reports.rules(variant), *variant.rules_in_force(view)])
            case "moves" if game.turn is None:
                return _said("report", [f"The game is over. {game.status()}"])
            case "moves":
                generator, origin = situation = variant.situation(view)
                stations, undecided = listed(sorted(generator.destinations(origin))), reports.undecided(situation)
                told = [f"{stations}."] if stations else [] if undecided else ["There is no move."]
                return _said("moves", [*told, *undecided])._replace(situation=situation)
            case "why":
                generator, origin = variant.situation(view)
                call = parse_move(game.network, rest.removeprefix("not ").rstrip("?"))
                return Reply("why", generator.check(call.origin or origin, call.destination, call.via))
            case "board" | "show":
                return _said("board" if word == "board" else "report", reports.position(game, self.viewer))
            case "station":
                return _said("report", reports.station(game.network, game.network.resolve(rest)))
            case "log":
                return _said("report", list(reports.log(game, None)) or ["Nothing has been called yet."])
            case "hint":
                return self._hint()
            case "undo":
                return self._undo(rest.lower().rstrip(".!"))
        return _said("command", [])._replace(command=(word, rest))

    def _hint(self) -> Reply:
        game = self.game
        is_private = self.speaker or self.onlooker or self.table.has_dealt_secrets()
        if game.variant.has_secrets and game.turn not in (None, self.viewer) and is_private:
            only = "with --as" if self.is_whole_table else "to"
            message = f"A hint may show secrets, so it is given only {only} {game.turn}, whose call it is."
            raise McrefError(message, code="usage")
        if (choice := advise(game)) is None:
            return _said("report", ["The game is over."])
        return _said("hint", [f"Hint: {choice.call}", *([f"  {choice.reason}"] if choice.reason else [])])

    def _check_may_call(self) -> None:
        if self.onlooker:
            raise McrefError("An onlooker may ask, but makes no call. `help` lists the questions.", code="usage")

    def _undo(self, answer: str) -> Reply:
        self._check_may_call()
        game, taken = self.game, self.game.undoable()
        if not taken:
            return Reply("undo", Verdict.refuse("undo", "There is nothing to undo."))
        if self.table.undo_vote and self.speaker and not self.dry_run:
            return self._vote_on_undo(self.table.undo_vote, self.speaker, is_for=answer != "no")
        if game.undo_unsees() and not (self.agreed or answer == "confirm"):
            warning = f"Undoing `{taken[0].call}` takes back cards or other secrets that have been seen."
            if self.table.asks and not self.dry_run:
                self.question = "Does everyone agree?", False
                return _said("undo", [warning])
            return Reply("undo", Verdict.refuse("undo", f"{warning} If all agree, call `undo confirm`."))
        return _said("undo", [f"That would undo `{taken[0].call}`." if self.dry_run else reports.undo(game)])

    def _vote_on_undo(self, vote: UndoVote, player: str, is_for: bool) -> Reply:
        game = self.game
        before = vote.agreed if vote.about is game.history[-1] else []
        if not (before or is_for):
            return Reply("undo", Verdict.refuse("undo", "Nobody has asked for an undo."))
        vote.about, vote.agreed = game.history[-1], [*before, player] * is_for
        if not is_for:
            said = f"{player} declines the undo."
        elif waiting := [other for other in game.humans if other not in vote.agreed]:
            first, seen = game.undoable()[0], ", with secrets that have been seen" * game.undo_unsees()
            said = f"{player} would take back {first.player}'s `{first.call}`{seen}. "
            said += f"{listed(waiting)} may agree with `undo`, or say `undo no`."
        else:
            vote.about = None
            return _said("undo", [reports.undo(game)])
        return _said("undo", [said])._replace(announcement=said)

    def _let_pass(self, silent: str) -> Reply:
        self._check_may_call()
        if self.speaker:
            return self._call(silent)
        before = self.game.calls
        if not self.dry_run:
            list(let_pass(self.game))
        return _said("silence", ["Everyone lets it pass."])._replace(later=self.table.news(before, self.viewer))

    def _call(self, text: str) -> Reply:
        self._check_may_call()
        game = self.game
        if self.dry_run and game.turn not in (None, self.viewer) and game.variant.shows_secrets(game.view(), text):
            message = f"That would show what {game.turn} holds, so it is tried only with --as {game.turn}."
            raise McrefError(message, code="usage")
        try:
            player, call, ruling = game.judge(text, self.speaker)
            if is_early := ruling.verdict.rule == "out-of-turn" and (trial := self._in_its_turn()):
                ruling = trial.judge(text, player)[2]
        except GuessedCall:
            raise
        except UnknownStation as error:
            raise self._as_patter(error) or self._as_mistyped_command(error) from None
        if not ruling.verdict.legal or self.dry_run:
            return Reply("call", ruling.verdict)
        if ruling.confirm and self.table.asks and not self.agreed:
            self.question = ruling.confirm, True
            return Reply("call", ruling.verdict)
        before = game.calls
        if is_early:
            list(let_pass(game, until=player))
            ruling = game.judge(text, player)[2]
        silent = self.table.news(before, self.viewer)
        game.commit(player, call, ruling)
        return Reply("call", ruling.verdict, list(game.news(game.calls, self.viewer)), silent)

    def _in_its_turn(self) -> Game | None:
        """Round one keyboard, speaking up early means that those before have let it pass. This is that game, if any."""
        if not (self.is_whole_table and (silent := self.table.silence())):
            return None
        trial = self.game.trial()
        all_silent = all(entry.call == silent for entry in let_pass(trial, until=self.speaker))
        return trial if all_silent and trial.turn == self.speaker and trial.variant.silence(trial.view()) else None

    def _as_patter(self, error: UnknownStation) -> UnknownStation | None:
        """Offers the stations in a line that is no call as it stands, with the one that a thread would take first."""
        from mcref.game.posts.reading import is_a_typo, likeliest_stations

        network, variant = self.game.network, self.game.variant
        is_named_call = any(call.word == split_word(self.text)[0] for call in variant.calls)
        if is_named_call or network.names.knows(error.typed) or is_a_typo(network, error.typed):
            return None
        here = variant.situation(self.game.view(self.viewer)).origin
        if named := [name for name in likeliest_stations(network, self.text, variant.goal) if name != here][:3]:
            message = f"{quoted(self.text)} is no move as it stands. Did you mean {listed(named, 'or')}?"
            return UnknownStation(message, self.text, named)
        return None

    def _as_mistyped_command(self, error: UnknownStation) -> UnknownStation:
        from rapidfuzz.distance import OSA

        word, *rest = self.text.split()
        # `Quite right` is no `quit`, which takes no words.
        words = [it.word for part in self.table.help().values() for it in part if " " in it.usage or not rest]
        near = [command for command in words if len(command) > 3 and OSA.distance(word.lower(), command) <= 1]
        if near and word.lower() not in near:
            return UnknownStation(f"{quoted(word)} is no station or command. Did you mean `{near[0]}`?", word, near[:1])
        if error.suggestions or error.typed.strip() != self.text:
            return error
        return UnknownStation(f"{error.message} `help` lists what you can say.", error.typed)


def _said(kind: Kind, lines: Sequence[str]) -> Reply:
    return Reply(kind, Verdict.accept("\n".join(lines)))
