"""Judging a thread's posts in order, as one game."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mcref.errors import CHOSEN, McrefError, Undecidable, UnresolvedName
from mcref.game.autoplay import let_pass
from mcref.game.calls import MoveCall, split_word
from mcref.game.draws import table_call
from mcref.game.engine import Game
from mcref.game.players import player_key, seat_players
from mcref.game.posts.markup import EMPHASIS, plain_text
from mcref.game.posts.reading import likeliest_stations, read_call
from mcref.game.posts.splitting import Post
from mcref.game.variant import ANY_ORDER, AnyVariant, Ruling
from mcref.game.verdict import Verdict
from mcref.prose import quoted

MISTIMED = ("out-of-turn", "not-now")  # refusals that the others' silence may lift
_MOST_SEEDS = 200
_FEWEST_WORDS = 3  # in an objection. `Curses.` is none.


class Finding(NamedTuple):
    """What was taken from one post. Talk has neither a verdict nor an error."""

    post: Post
    player: str | None
    call: str = ""
    verdict: Verdict | None = None
    error: McrefError | None = None
    to: str | None = None
    news: Sequence[str] = ()
    aside: str = "No call"  # why it is only talk

    @property
    def exit_status(self) -> int:
        return self.error.exit_status if self.error else self.verdict.exit_status if self.verdict is not None else 0

    @property
    def reason(self) -> str:
        if self.verdict is not None:
            return self.verdict.reason
        return self.error.message if self.error else f"{self.aside}: {quoted(' '.join(self.post.text.split()))}"

    def to_json(self) -> dict[str, Any]:
        ruled = self.verdict.to_json() if self.verdict is not None else {"legal": None, "rule": None}
        post = {"line": self.post.line, "player": self.player, "call": self.call or None, "to": self.to}
        return post | ruled | post | {"reason": self.reason} | (self.error.to_json() if self.error else {})


def thread_game(variant: AnyVariant, posts: Sequence[Post], players: Sequence[str] = ()) -> Game:
    """Unless they are given, the players are those who call a station, in the order that they first do."""
    if variant.has_secrets:
        raise McrefError(
            f"{variant.printed_name()} has secret hands, and a thread shows neither the deal nor who held what. "
            "To play it by message, use `mcref new` and `mcref call`.",
            code="has-secrets",
        )
    names: dict[str, str] = {}
    for post in () if players else posts:
        if post.speaker and player_key(post.speaker) not in names and _calls_a_station(variant, post):
            names[player_key(post.speaker)] = post.speaker
    unnamed = (name for seat in range(1, 100) if player_key(name := f"Player {seat}") not in names)
    extra = [next(unnamed) for _ in range(variant.min_players - len(names))]
    seated, _ = seat_players(variant, players or [*names.values(), *extra])
    # Where a lot decides who starts, the thread shows how it fell.
    games = (Game(variant, seated, {}, seed) for seed in range(_MOST_SEEDS))
    return next((game for game in games if game.turn == seated[0]), Game(variant, seated, {}, 0))


def _calls_a_station(variant: AnyVariant, post: Post) -> bool:
    try:
        move = read_call(variant.network, post.text, variant.goal)
    except UnresolvedName:
        return True
    return move is not None


def _names_the_game(variant: AnyVariant, post: Post, move: MoveCall) -> bool:
    """Before play opens, the goal is a title or an invitation, unless a player posts it and nothing else."""
    return move.destination == variant.goal and not (
        post.speaker and variant.network.names.whole(plain_text(post.text))
    )


class Thread:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.players = {player_key(player): player for player in game.players}
        self.words = {call.word for call in game.variant.calls if call.word}
        self.at: str | None = None  # the last station called
        self.must_wait: str | None = None  # whoever moved last, until someone else has tried
        self.is_disputed = False  # since the last call, someone has said what the referee could not judge

    def judge(self, posts: Sequence[Post]) -> Iterator[Finding]:
        for post in posts:
            stood = self.game.calls
            finding = self._judge(post)
            if finding.verdict is None or not (finding.verdict.legal or self.game.outcome):
                # Only a call that stands shows that the others let the last one pass.
                del self.game.history[stood + 1 :]
            is_objection = isinstance(finding.error, Undecidable) and len(post.text.split()) >= _FEWEST_WORDS
            self.is_disputed = is_objection or (self.is_disputed and self.game.calls == stood)
            yield finding

    def close(self) -> bool:
        """Lets the last call pass if that ends the game, since nobody posts to accept defeat. Whether it did."""
        stood = self.game.calls
        list(let_pass(self.game))
        if self.is_disputed or not self.game.outcome:
            del self.game.history[stood + 1 :]
        return self.game.calls > stood

    def _judge(self, post: Post) -> Finding:
        game = self.game
        player = post.speaker and self.players.get(player_key(post.speaker))
        talk = Finding(post, player or post.speaker)
        if game.outcome:
            return talk._replace(aside="After the end")
        words = " ".join(plain_text(post.text).replace(EMPHASIS, "").split()).strip(", ")
        is_named_call = split_word(words)[0] in self.words or table_call(words) is not None
        try:
            move = None if is_named_call else read_call(game.network, post.text, game.variant.goal, self.at)
        except UnresolvedName as error:
            return talk._replace(error=error)
        move = None if move and not self.at and _names_the_game(game.variant, post, move) else move
        if post.speaker and not player:
            return talk._replace(aside="Not a player") if move else talk
        # A speaker's choice among offers follows `=>`, which elsewhere is an arrow.
        words = words if move else words.replace(" → ", CHOSEN)
        try:
            if is_named_call:
                return self._made(talk, words, self._named_ruling(words, player))
            onward = words[max(words.lower().find(move.destination.lower()), 0) :] if move else words
            for tried in dict.fromkeys([words, onward]) if self.words else ():
                if finding := self._own_words(talk, tried, move):
                    return finding
            return self._move(talk, move) if move else talk
        except McrefError as error:
            return talk._replace(error=error)

    def _own_words(self, talk: Finding, words: str, move: MoveCall | None) -> Finding | None:
        """A game with calls of its own may hear more in the post than a station: a token, or an objection."""
        game, stood = self.game, self.game.calls
        try:
            speaker, call, ruling = self._ruling(words, talk.player, waits=move is not None or bool(talk.player))
            to = ruling.verdict.destination
            is_heard = move and to in likeliest_stations(game.network, words) if to else ruling.verdict.legal
            if is_heard and not (game.calls > stood and self._is_silence(ruling)):
                return self._made(talk, call, (speaker, call, ruling))
        except McrefError as error:
            if not move and isinstance(error, Undecidable) and error.code != "call-not-understood":
                raise
        del game.history[stood + 1 :]
        return None

    def _is_silence(self, ruling: Ruling) -> bool:
        """An early `fine by me` must not cost the players before them their say."""
        silent = self.game.variant.silence(self.game.view())
        return silent is not None and self.game.judge(silent)[2].events == ruling.events

    def _move(self, talk: Finding, move: MoveCall) -> Finding:
        start, via = f"{move.origin} to " * bool(move.origin), f" via {', '.join(move.via)}" * bool(move.via)
        call = start + move.destination + via
        if talk.player and talk.player == self.must_wait:
            refusal = Verdict.refuse("out-of-turn", f"{talk.player} made the last move as well.", "out of turn")
            return talk._replace(call=call, verdict=refusal, to=move.destination)
        finding = self._made(talk, call, self._ruling(call, talk.player))._replace(to=move.destination)
        if ANY_ORDER in self.game.variant.houses:
            self.must_wait = finding.player if finding.verdict else None
        return finding

    def _ruling(self, call: str, player: str | None, waits: bool = True) -> tuple[str, str, Ruling]:
        """Those who have said nothing are taken to have let things pass, as far as that makes the call timely."""
        game, stood = self.game, self.game.calls
        while (judged := game.judge(call, player))[2].verdict.rule in MISTIMED and waits:
            if (silent := game.variant.silence(game.view())) is None:
                break
            game.play(silent)
            if game.outcome and self.is_disputed:
                del game.history[stood + 1 :]
                break
        return judged

    def _named_ruling(self, call: str, player: str | None) -> tuple[str, str, Ruling]:
        """`pass` may let a move pass, but from the player whose turn is next it is that turn."""
        game, stood = self.game, self.game.calls
        judged, silent = self._ruling(call, player), game.variant.silence(game.view()) if game.turn else None
        may_be_silence = judged[2].verdict.legal and game.calls == stood and split_word(call)[0] != silent
        if silent and may_be_silence and judged[2].events == game.judge(silent, player)[2].events:
            list(let_pass(game))
            if (later := game.judge(call, judged[0]))[2].verdict.legal:
                return later
            del game.history[stood + 1 :]
        return judged

    def _made(self, talk: Finding, call: str, judged: tuple[str, str, Ruling]) -> Finding:
        player, tidied, ruling = judged
        verdict, news = ruling.verdict, list[str]()
        if verdict.rule == "game-over":
            return talk._replace(verdict=None, aside="After the end")
        if verdict.legal:
            self.game.commit(player, tidied, ruling)
            self.at, news = verdict.destination or self.at, list(self.game.news(self.game.calls))
        return talk._replace(player=player, call=call, verdict=verdict, to=verdict.destination, news=news)
