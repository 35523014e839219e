"""The calls that every game shares: agreeing a draw, and resigning."""

from collections.abc import Sequence
from typing import NamedTuple

from mcref.game.calls import CallSpec
from mcref.game.variant import Event, Outcome, Ruling
from mcref.game.verdict import Verdict
from mcref.prose import listed

OFFER_DRAW, ACCEPT_DRAW, DECLINE_DRAW, RESIGN = "offer draw", "accept draw", "decline draw", "resign"
TABLE_CALLS = {
    call.word: call
    for call in (
        CallSpec(OFFER_DRAW, OFFER_DRAW, "Propose a draw. It lapses if another player plays on."),
        CallSpec(ACCEPT_DRAW, ACCEPT_DRAW, "Agree to it. The game is drawn once everyone has."),
        CallSpec(DECLINE_DRAW, DECLINE_DRAW, "Turn it down."),
        CallSpec(RESIGN, RESIGN, "Give up a two-player game."),
    )
}
EVENT_PREFIX = "table/"


class Table(NamedTuple):
    """What the referee tracks beside the variant's own state."""

    agreed: tuple[str, ...] = ()  # who is ready to draw
    ending: Outcome | None = None


def table_call(text: str) -> str | None:
    """The table call that these words make, if any."""
    call = " ".join(word for word in text.lower().rstrip(".!").split() if word not in ("a", "the"))
    return call if call in TABLE_CALLS else None


def judge_table_call(table: Table, players: Sequence[str], player: str, call: str) -> Ruling:
    others = [other for other in players if other != player]
    if call == RESIGN:
        if len(others) > 1:
            return Ruling(Verdict.refuse("resign", "Only a two-player game can be resigned. Offer a draw."))
        if not others:
            return Ruling(Verdict.accept(f"{player} resigns."), [ending(None, "Nobody wins.")])
        return Ruling(Verdict.accept(f"{player} resigns."), [ending(others[0], f"{others[0]} wins.")])
    if not table.agreed and call != OFFER_DRAW:
        return Ruling(Verdict.refuse("draw", f"No draw is on offer. Say `{OFFER_DRAW}` to propose one."))
    if call == DECLINE_DRAW:
        return Ruling(Verdict.accept(f"{player} declines the draw."), [{"type": "table/declined"}])
    if player in table.agreed:
        return Ruling(Verdict.refuse("draw", f"{player} has agreed to a draw already."))
    said = f"{player} {'accepts the' if table.agreed else 'offers a'} draw."
    events: list[Event] = [{"type": "table/agreed", "player": player}]
    if waiting := [other for other in others if other not in table.agreed]:
        return Ruling(Verdict.accept(f"{said} {listed(waiting)} may say `{ACCEPT_DRAW}`, or play on."), events)
    return Ruling(Verdict.accept(said), [*events, ending(None, "The game is drawn by agreement.")])


def ending(winner: str | None, reason: str) -> Event:
    return {"type": "table/ended", "winner": winner, "reason": reason}


def apply_table_event(table: Table, event: Event) -> Table:
    match event["type"]:
        case "table/agreed":
            return Table((*table.agreed, event["player"]))
        case "table/declined":
            return Table()
        case "table/ended":
            return Table((), Outcome(event["winner"], str(event["reason"])))
    raise ValueError(f"unknown event {event['type']}")
