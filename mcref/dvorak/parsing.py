"""Card plays in words: reading them as typed, writing them out, and completing them."""

import re
from collections.abc import Sequence

from mcref.dvorak.context import Context
from mcref.dvorak.deck import Card
from mcref.dvorak.names import JOINING_WORDS, Names, direction_names, read_stations
from mcref.dvorak.state import Board, Play, View
from mcref.dvorak.targets import SLOTS, Targets, named, naming
from mcref.errors import IncompleteCall, InvalidCall, McrefError
from mcref.game import Completion
from mcref.game.players import match_player
from mcref.game.registry import unknown_choice
from mcref.prose import quoted

_WORD_END = re.compile(r"(?<=\S) +")


def _joiner(card: Card, slot: str) -> str:
    """The word before a target: `Shunt Bob to Oval`, `Knip on Bob`, `Block on Euston`."""
    moves_piece = card.effect("step", "ride", "send", "direct_move") is not None
    if slot == "station":
        return " to" if moves_piece else " on"
    return "" if slot == "direction" or (slot == "player" and moves_piece and "station" in card.asks) else " on"


def phrase(card: Card, play: Play) -> str:
    """The play as it follows the word `play`."""
    parts = (f"{_joiner(card, slot)} {' and '.join(values)}" for slot in SLOTS if (values := named(play, slot)))
    return card.name + "".join(parts)


def usage(card: Card) -> str:
    blank = Play(card.name)
    for slot, count in card.asks.items():
        blank = naming(blank, slot, *[slot.upper()] * count)
    return f"play {phrase(card, blank)}"


def require_whole(targets: Targets, play: Play) -> None:
    """Raises `IncompleteCall` for the first target that is missing."""
    for slot in targets.slots:
        so_far = len(named(play, slot))
        if so_far < targets.wanted(play, slot):
            stem = f"play {phrase(targets.card, play)}{' and' if so_far else _joiner(targets.card, slot)}"
            question = f"Which {'other ' * bool(so_far)}{'Thing' if slot == 'thing' else slot}?"
            raise IncompleteCall(question, stem, targets.options(play, slot))


def _unjoined(text: str) -> str:
    word, _, rest = text.lstrip(",:= ").partition(" ")
    return rest if word.lower() in JOINING_WORDS else text.lstrip(",:= ")


def read_targets(context: Context, board: Board, card: Card, text: str) -> Play:
    """The targets that follow a card's name. Some may be missing."""
    play = Play(card.name)
    for slot in (slot for slot in SLOTS if slot in card.asks):
        if slot == "player" and (found := _opening_player(board.players, text)):
            play, text = naming(play, slot, found[0]), found[1]
        elif slot == "station" and text and context.network.names.is_whole_name(text):
            play, text = naming(play, slot, context.network.resolve(text)), ""
        elif not (text := _unjoined(text)):
            break
        elif slot == "player":
            raise unknown_choice("player", re.split(r"(?i) (?:to|on) ", text)[0], board.players)
        elif slot == "station":
            play, text = naming(play, slot, *read_stations(context.network, text)), ""
        elif slot == "thing":
            things, text = read_names(
                thing_names(context, board), text, card.asks[slot] if "station" in card.asks else 0
            )
            play = naming(play, slot, *things)
        else:
            value, text = (context.deck.lines if slot == "line" else direction_names()).opening(text)
            play = naming(play, slot, value)
    if text.strip(".! "):
        raise InvalidCall(f"{quoted(text)} is more than {card.name} takes. Say `{usage(card)}`.")
    return play


def _opening_player(players: Sequence[str], text: str) -> tuple[str, str] | None:
    for words in (_unjoined(text).split(), text.split()):
        for count in range(min(len(words), 20), 0, -1):
            typed = " ".join(words[:count])
            if player := match_player(players, typed) or match_player(players, typed.rstrip(",.!")):
                return player, " ".join(words[count:])
    return None


def thing_names(context: Context, board: Board) -> Names:
    """The Things in play, and the other cards too, so that naming one of those is refused and not misread."""
    forms = {name: list(card.other_names) for name, card in context.deck.cards.items()}
    for label, thing in board.things.items():
        others = forms.pop(thing.play.card, [])
        forms[label] = [*others, f"{thing.holder}'s {thing.play.card}"] if label == thing.play.card else []
    return Names("card", forms)


def read_names(names: Names, text: str, most: int = 0) -> tuple[list[str], str]:
    """`A, B and C`, and the text after the first `most` of them."""
    found: list[str] = []
    while text.strip(",;.! ") and not 0 < most <= len(found):
        name, text = names.opening(text)
        found.append(name)
        text = re.sub(r"(?i)^[,;& ]*(and\b)? *", "", text)
    return found, text


def complete_play(context: Context, view: View, text: str, start: int) -> Completion:
    """Card names from the viewer's own hand, then the legal targets of the card named."""
    board, hand = view.board, list(dict.fromkeys(view.hand))
    for cut in reversed([found.end() for found in _WORD_END.finditer(text, start)] if board.turn else []):
        try:
            name, rest = context.deck.names.opening(text[start:cut])
            if name not in hand or not view.is_awaited:
                break
            targets = Targets(context, board, context.deck[name])
            play = read_targets(context, board, targets.card, rest)
            is_longer_name = any(other.lower().startswith(text[start:].lower()) for other in hand)
            if not rest and (is_longer_name or not context.deck.names.exact(text[start:cut])):
                break
            if targets.wrong(play):
                continue
            require_whole(targets, play)
        except IncompleteCall as missing:
            last = missing.stem.rpartition(" ")[2]
            joined = last not in JOINING_WORDS or text[:cut].lower().endswith(f" {last} ")
            led = [] if joined else [f"{last} {choice}" for choice in missing.suggestions]
            typing_lead = f"{last} ".startswith(text[cut:].lower())
            return Completion(cut, led if led and typing_lead else missing.suggestions)
        except McrefError:
            continue
    return Completion(start, hand)


def complete_names(choices: Sequence[str], text: str, start: int) -> Completion:
    """One of a list such as `Knip, Wild and Block`."""
    gaps = [found.end() for found in re.compile(r"(?i), *| and ").finditer(text, start)]
    still_typing = any(choice.lower().startswith(text[start:].lower()) for choice in choices)
    return Completion(gaps[-1] if gaps and not still_typing else start, list(dict.fromkeys(choices)))
