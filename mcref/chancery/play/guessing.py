"""What the referee asks of talk that makes no call as it stands. Nothing is done until the speaker takes an offer."""

import re

from mcref.chancery.language.asking import MOST_OFFERS
from mcref.chancery.language.lexicon import map_words, phrase_key
from mcref.chancery.language.proposer.calls import RULE, TALK, guesses
from mcref.chancery.language.setting import NotUnderstood
from mcref.chancery.play.procedure import Clerk
from mcref.chancery.play.state import Stage
from mcref.errors import (
    AmbiguousStation,
    GuessedCall,
    InvalidCall,
    McrefError,
    NeedsChoice,
    UnknownStation,
    UnresolvedName,
)
from mcref.game.posts.reading import is_a_typo
from mcref.prose import listed

_LEAST_CHANCE = 0.04
_TALK_OUTWEIGHS = 4  # nothing is offered that is this many times less likely than mere talk
_MOST_WORDS_OF_A_CALL = 8  # in more, a fault of form is likely to lie in the talk round it
_FEWEST_WORDS_OF_TALK = 3  # fewer are likelier to be a name or a command that is misspelt


def _likely(clerk: Clerk, text: str) -> list[str]:
    state = clerk.state
    found = guesses(text, state.stage.value, clerk.setting, state.here if state.stage == Stage.MOVE else "")
    least = max(_LEAST_CHANCE, *(guess.chance / _TALK_OUTWEIGHS for guess in found if guess.call == TALK))
    return [guess.call for guess in found if guess.chance > least and guess.call != TALK]


def guess_at_a_turn(clerk: Clerk, text: str, error: UnresolvedName | InvalidCall) -> McrefError:
    """A move, with its route and its token, or a pass."""
    if isinstance(error, UnresolvedName) and (" " not in text or _is_only_a_name(clerk, text, error)):
        return error
    if offers := _likely(clerk, text)[:MOST_OFFERS]:
        is_to_the_point = isinstance(error, InvalidCall) and len(text.split()) <= _MOST_WORDS_OF_A_CALL
        cause = error.message if is_to_the_point else "The referee is not sure of that."
        question = f"{cause} Did you mean {listed((f'`{call}`' for call in offers), 'or')}?"
        return GuessedCall(question, text, offers, code=error.code)
    if isinstance(error, UnknownStation) and len(text.split()) >= _FEWEST_WORDS_OF_TALK:
        passing = ", or say `pass`" * (clerk.state.stage == Stage.MOVE)
        return UnknownStation(f"The referee hears no move there. Name a station{passing}.", text)
    return error


def _is_only_a_name(clerk: Clerk, text: str, error: UnresolvedName) -> bool:
    """One that is misspelt, ambiguous or on another edition of the map, which the error explains."""
    network, typed = clerk.network, error.typed
    if typed != text and phrase_key(re.sub(r"(?i)^(?:\w+ )?the | line$", "", typed)) in map_words(network).lines:
        return False  # `The Central to Bank` is no move from a station.
    return isinstance(error, AmbiguousStation) or network.names.knows(typed) or is_a_typo(network, typed)


def guess_at_an_answer(clerk: Clerk, text: str, unread: NotUnderstood | None) -> NeedsChoice | None:
    """To a move, a rule or a ballot. `unread` has the rules that the words might state, where they could be a veto."""
    likely = _likely(clerk, text)
    if unread and likely[:1] == [RULE]:
        ways = [*unread.other_ways, *[("accept", "accept")] * ("accept" in likely)]
        return NotUnderstood(
            unread.question,
            unread.suggestions,
            unread.stopped_at,
            code=unread.code,
            labels=unread.labels,
            other_ways=ways,
        )
    offers = [each for call in likely for each in ([call] if call != RULE else unread.suggestions if unread else ())]
    return NeedsChoice("Do you mean:", offers[:MOST_OFFERS], code="call-not-understood") if offers else None
