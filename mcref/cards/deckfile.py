"""Reading a deck file into plain data, with every fault given its card and its line."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from mcref.cards import vocabulary as words
from mcref.cards.cardfile import CardReader
from mcref.cards.naming import card_key
from mcref.errors import Problem
from mcref.files.fields import FieldReader, nearest_hint
from mcref.files.places import bundled_names, bundled_path
from mcref.files.text import read_source
from mcref.files.yamltree import Node, parse_yaml
from mcref.prose import listed, quoted

FORMAT = 1
_DECK_KEYS = ("format", "name", "credits", "extends", "without", "cards")


def read_deck(text: str, problems: list[Problem]) -> dict[str, Any]:
    """The deck's `name`, `credits` and `cards`. It is sound only if no problem was added."""
    root = parse_yaml(text, problems)
    fields = FieldReader(problems)
    if root is None:
        return {}
    if not isinstance(root.value, dict) or not root.value.keys() & {"cards", "extends"}:
        fields.report(root, "this is not a deck: it has no `cards`. See docs/decks.md for an example.")
        return {}
    if not fields.format_version(root.value.get("format"), FORMAT):
        return {}
    top = fields.mapping(root, "the deck", _DECK_KEYS)
    base = _base(fields, top)
    own = _own_cards(fields, top.get("cards"))
    cards = list(({card_key(card["name"]): card for card in base["cards"]} | own).values())
    _check_references(problems, own.values(), cards)
    size = sum(card["copies"] for card in cards)
    if not problems and not 0 < size <= words.MOST_CARDS:
        fields.report(top.get("cards", root), f"a deck has 1 to {words.MOST_CARDS:,} cards, and this has {size:,}.")
    return {
        "name": fields.text(top.get("name"), "`name`") or base["name"],
        "credits": " ".join(filter(None, [base["credits"], fields.text(top.get("credits"), "`credits`")])),
        "cards": cards,
    }


def _base(fields: FieldReader, top: dict[str, Node]) -> dict[str, Any]:
    """The bundled deck that this one extends, less the cards that it does without."""
    name, known = fields.text(top.get("extends"), "`extends`"), bundled_names("decks")
    base: dict[str, Any] = {"name": "", "credits": "", "cards": []}
    if name in known:
        base = read_deck(read_source(bundled_path("decks", name)).text, [])
    elif name:
        fields.report(top["extends"], f"`extends` should be {listed(known, 'or')}, not {quoted(name)}.")
        return base
    by_key = {card_key(card["name"]): card for card in base["cards"]}
    for card in base["cards"]:
        # Their lines are not in this file, and their stations are no typos.
        card["needs"] = [[kind, value, 0, required] for kind, value, _, required in card["needs"]]
    for node in fields.items(top.get("without"), "`without`"):
        unwanted = fields.name(node, "an entry of `without`")
        if card_key(unwanted) in by_key:
            by_key[card_key(unwanted)]["copies"] = 0
        elif unwanted:
            hint = nearest_hint(unwanted, [card["name"] for card in base["cards"]])
            fields.report(node, f"`without` names {quoted(unwanted)}, which is in no deck that this extends.{hint}")
    return base


def _own_cards(fields: FieldReader, node: Node | None) -> dict[str, dict[str, Any]]:
    if node is not None and isinstance(node.value, dict):
        fields.report(node, "`cards` should be a list, with each card beginning `- name:`.")
        return {}
    entries = fields.items(node, "`cards`")
    if len(entries) > words.MOST_CARDS:
        fields.report(entries[words.MOST_CARDS], f"the deck is past the limit of {words.MOST_CARDS:,} cards.")
        return {}
    cards: dict[str, dict[str, Any]] = {}
    first_lines: dict[str, int] = {}
    for entry in entries:
        card = CardReader(fields.problems).card(entry)
        if card is None:
            continue
        for name in (card["name"], *card["other_names"]):
            if first_lines.setdefault(card_key(name), entry.line) != entry.line or card_key(name) in cards:
                first = first_lines[card_key(name)]
                cure = "Rename one, or use `copies`."
                fields.report(entry, f"the card {quoted(name)} is given twice (first on line {first}). {cure}")
        cards[card_key(card["name"])] = card
    return cards


def _check_references(
    problems: list[Problem], own: Collection[dict[str, Any]], cards: Sequence[dict[str, Any]]
) -> None:
    names = {card_key(card["name"]): card["name"] for card in cards}
    for card in own:
        for kind, name, line, _ in card["needs"]:
            if kind == "card" and card_key(name) not in names:
                hint = nearest_hint(name, names.values()) or " Check the name."
                problems.append(Problem(line, f"card {quoted(card['name'])}: the deck has no {quoted(name)}.{hint}"))
        for effect in card["instants"]:
            if effect.get("card"):
                effect["card"] = names.get(card_key(effect["card"]))
