"""What the referee asks when a rule is not read outright: which of the proposer's offers, or which word, is meant."""

import re
from collections.abc import Sequence
from itertools import islice

from mcref.chancery.language.failures import Unread
from mcref.chancery.language.proposer.offers import Offer, Offers, offers
from mcref.chancery.language.setting import GUIDE, MORE, TABLE, NotUnderstood, Setting, Vetoed
from mcref.chancery.language.words import COMPASS
from mcref.prose import listed

MOST_OFFERS, MOST_MORE = 3, 9
_NO_RULE = 0.8  # above this chance that the words are mere talk, nothing is offered until more is asked for
_LIKELY, _SETTLED = 0.1, 0.85  # chances: of an offer worth asking about, and of those together
_SLOT = re.compile(
    r'(zone \d+|\d+|"[^"]+"|the river|an? (?:interchange|terminus)|\b(?:north|south|east|west)\b'
    r"|(?<=\w )(?:the )?[A-Z][\w'-]*(?:\.? (?:& )?[A-Z][\w'-]*)*(?: line)?)"
)
_OTHER_WAYS = (MORE, "more"), (GUIDE, "step by step"), (TABLE, "table rule")


def first_offers(failure: NotUnderstood, sentence: str, setting: Setting, vetoed: Vetoed | None) -> NotUnderstood:
    return _question(failure, None if failure.suggestions else offers(sentence, setting, vetoed))


def _question(failure: NotUnderstood, found: Offers | None) -> NotUnderstood:
    if failure.suggestions or found is None:  # the exact reader's own rival readings
        best = [Offer(reading, 1 / len(failure.suggestions)) for reading in failure.suggestions]
    else:
        best = list(islice(found.best_first, MOST_OFFERS)) if found.chance_of_no_rule < _NO_RULE else []
    likely = [offer for offer in best if offer.chance > _LIKELY]
    readings, labels = [offer.reading for offer in best], list[str]()
    cause = "The referee is not sure of that." if isinstance(failure, Unread) else failure.question
    question = f"{cause} Do you mean:" if best else f"Not understood. {failure.question}"
    if sum(offer.chance for offer in likely) > _SETTLED and (slot := one_slot([offer.reading for offer in likely])):
        (question, labels), readings = slot, readings[: len(likely)]
    return NotUnderstood(
        question, readings, failure.stopped_at, code=failure.code, labels=labels, other_ways=_OTHER_WAYS
    )


def more_offers(failure: NotUnderstood, sentence: str, setting: Setting, vetoed: Vetoed | None) -> NotUnderstood:
    """These take no account of the move, since a player is free to state a rule that does not forbid it."""
    found = offers(sentence, setting, vetoed)
    seen = _question(failure, found).suggestions
    fresh = (offer.reading for offer in found.despite_the_move if offer.reading not in seen)
    more = list(islice(fresh, MOST_MORE))
    question = "Or do you mean:" if more else "The referee has no more to offer."
    return NotUnderstood(question, more, failure.stopped_at, other_ways=_OTHER_WAYS[1:], follows_on=True)


def one_slot(readings: Sequence[str]) -> tuple[str, list[str]] | None:
    """The question and its answers, if the readings differ only in one thing that they name or count."""
    rows = [_SLOT.split(reading.removesuffix(".")) for reading in readings]
    differing = [place for place, parts in enumerate(zip(*rows, strict=False)) if len(set(parts)) > 1]
    if len(set(map(len, rows))) > 1 or len(differing) != 1 or differing[0] % 2 == 0:
        return None
    place = differing[0]
    fillers = [row[place] for row in rows]
    asked = "how many" if fillers[0].isdecimal() else "which way" if fillers[0] in COMPASS else "what"
    return f"{''.join([*rows[0][:place], asked, *rows[0][place + 1 :]])}: {listed(fillers, 'or')}?", fillers
