"""Reading a deck file into plain data, with every fault given its card and its line."""

from collections.abc import Collection, Sequence
from typing import Any

from mcref.dvorak import schema as words
from mcref.dvorak.names import card_key
from mcref.errors import Problem
from mcref.files.folders import bundled_names, bundled_source
from mcref.files.yamlfile import FieldReader, Node, nearest_hint, parse_yaml
from mcref.prose import listed, quoted

_CARD_KEYS = (
    *("name", "other_names", "kind", "copies", "by", "text", "only_if", "choose", "effects"),
    *("starts", "lasts", "counter", "in_front_of", "owner_may_destroy", "destroyed_at"),
)
_THING_KEYS = ("in_front_of", "owner_may_destroy")
_ONLY_IF: dict[str, words.Kind] = {"at": words.STATIONS, "other_cards": words.CARDS, "before_move": words.FLAG}
_CHOOSE: dict[str, words.Kind] = {
    "player": ("opponent", "anyone"),
    "player_at": words.STATIONS,
    "station": words.STATIONS,
    "count": range(1, words.MOST_CHOSEN + 1),
}
_CHOSEN_BY_KEY = {"who": "player", "for": "player", "with": "player", "in_front_of": "player", "is": "station"}


class CardReader(FieldReader):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.card_name = ""
        self.asks: dict[str, int] = {}  # what the player names in playing the card, and how many
        self.needs: list[list[Any]] = []  # kind, name, line, and whether the card is useless without it
        self.negated = False

    def report(self, node: Node, message: str) -> None:
        super().report(node, f"card {quoted(self.card_name)}: {message}" if self.card_name else message)

    def card(self, node: Node) -> dict[str, Any] | None:
        if not isinstance(node.value, dict) or "name" not in node.value:
            self.report(node, "a card needs a `name`, a `kind` and its `effects`.")
            return None
        self.card_name = self.name(node.value["name"], "a card's `name`")
        if self.card_name and not card_key(self.card_name):
            self.report(node, "its name needs a letter or a digit, so that it can be typed.")
        keys = self.mapping(node, "it", _CARD_KEYS)
        for key in ("kind", "effects"):
            if key not in keys:
                self.report(node, f"it has no `{key}`." + " Say action or thing." * (key == "kind"))

        def given(key: str, kind: words.Kind, default: Any) -> Any:
            return self.value(keys[key], key, kind) if key in keys else default

        is_thing = given("kind", ("action", "thing"), "") != "action"
        effects = self.effects(keys.get("effects"))
        card = {
            "name": self.card_name,
            "other_names": [name for name in self.names(keys.get("other_names"), "`other_names`") if card_key(name)],
            "is_thing": is_thing,
            "copies": given("copies", range(words.MOST_COPIES + 1), 1) or 0,
            "by": self.text(keys.get("by"), "`by`"),
            "text": self.text(keys.get("text"), "`text`"),
            "only_if": self.table(keys.get("only_if"), "`only_if`", _ONLY_IF),
            "instants": [effect for effect in effects if effect["do"] in words.INSTANT],
            "rules": [effect for effect in effects if effect["do"] in words.LASTING],
            "delayed": given("starts", ("now", "next-turn"), "now") == "next-turn",
            "lasts": given("lasts", words.LASTS, "until-destroyed" if is_thing else "this-turn"),
            "counter": self.name(keys.get("counter"), "`counter`"),
            "given_away": given("in_front_of", ("you", "chosen"), "you") == "chosen",
            "owner_may_destroy": given("owner_may_destroy", words.FLAG, False),
            "destroyed_at": given("destroyed_at", words.STATIONS, None),
        }
        card["choose"] = self.choices(keys.get("choose"))
        self.check_sense(card, keys)
        return card | {"asks": self.asks, "needs": self.needs} if self.card_name else None

    def choices(self, node: Node | None) -> dict[str, Any]:
        asked = dict(self.asks)
        choose = self.table(node, "`choose`", _CHOOSE)
        for key in choose:
            slot = "player" if key.startswith("player") else "station"
            if node and slot not in asked:
                self.report(node, f"`choose` has `{key}`, but no effect uses a `chosen` {slot}.")
        if "station" in self.asks:
            self.asks["station"] = choose.get("count") or 1
        return {"player": "opponent", "player_at": {}, "station": {}} | choose

    def check_sense(self, card: dict[str, Any], keys: dict[str, Node]) -> None:
        for key in _THING_KEYS:
            if key in keys and not card["is_thing"]:
                self.report(keys[key], f"only a thing can have `{key}`. Make it `kind: thing`.")
        if card["lasts"] == "until-destroyed" and not card["is_thing"]:
            self.report(keys["lasts"], "an action cannot be destroyed, so it must end. Make it `kind: thing`.")
        if card["delayed"] and card["lasts"] == "this-turn":
            self.report(keys["starts"], "it would end before it starts. Give it a longer `lasts`.")
        pieces_moved = [effect for effect in card["instants"] if effect["do"] in ("step", "ride")]
        if len(pieces_moved) > 1:
            self.report(keys["effects"], "a card may have only one `step` or `ride`.")
        sent = any(effect.get("to") == {"is": "chosen"} for effect in card["instants"])
        if (pieces_moved or sent) and self.asks.get("station", 1) > 1:
            self.report(keys["choose"], "a piece goes to one station, so `count` must be 1.")

    def effects(self, node: Node | None) -> list[dict[str, Any]]:
        entries: list[tuple[str, Node]] = []
        for item in [node] if node and isinstance(node.value, dict) else self.items(node, "`effects`"):
            if isinstance(item.value, dict):
                entries += item.value.items()
            else:
                entries.append((self.text(item, "an effect"), Node(item.line, "")))
        if node and len(entries) > words.MOST_EFFECTS:
            self.report(node, f"it has more effects than the limit of {words.MOST_EFFECTS}.")
            return []
        known = words.INSTANT | words.LASTING
        for name, entry in entries:
            if name not in known:
                hint = nearest_hint(name, known) or f" The effects are {listed(known)}."
                self.report(entry, f"there is no effect {quoted(name)}.{hint}")
        return [self.effect(name, known[name], entry) for name, entry in entries if name in known]

    def effect(self, name: str, word: words.Word, node: Node) -> dict[str, Any]:
        given = self.parameters(name, word, node)
        effect: dict[str, Any] = {"do": name}
        for key, (kind, default) in word.parameters.items():
            if key in given:
                effect[key] = self.value(given[key], key, kind)
            elif default is words.REQUIRED:
                self.report(node, f"`{name}` needs `{key}`.")
            else:
                effect[key] = default
        if word.needs:
            self.needs.append(["feature", word.needs, node.line, True])
        if name in ("step", "ride", "swap_places"):
            self.asks["player" if name == "swap_places" else "station"] = 1
        if name == "destroy" and not effect["card"] and isinstance(effect["things"], int):
            self.asks["thing"] = self.asks.get("thing", 0) + effect["things"]
            if self.asks["thing"] > words.MOST_CHOSEN:
                self.report(node, f"a card may destroy up to {words.MOST_CHOSEN} chosen things, or `all`.")
        return effect

    def parameters(self, name: str, word: words.Word, node: Node) -> dict[str, Node]:
        if node.value == "":
            return {}
        if not word.parameters:
            self.report(node, f"`{name}` takes nothing. Write it alone.")
            return {}
        first, (kind, _) = next(iter(word.parameters.items()))
        if not isinstance(node.value, dict):
            return {first: node}
        if kind != words.STATIONS or first in node.value:
            return self.mapping(node, f"`{name}`", word.parameters)
        # `close: {zone: 1}` is short for `close: {stations: {zone: 1}}`.
        tests = {key: value for key, value in node.value.items() if key not in word.parameters}
        return node.value | ({first: Node(node.line, tests)} if tests else {})

    def table(self, node: Node | None, what: str, kinds: dict[str, words.Kind]) -> dict[str, Any]:
        given = self.mapping(node, what, kinds)
        return {key: self.value(child, key, kinds[key]) for key, child in given.items() if key in kinds}

    def value(self, node: Node, key: str, kind: words.Kind) -> Any:
        what = f"`{key}`"
        if node.value in ("", [], {}):
            self.report(node, f"{what} is empty.")
            return {} if kind == words.STATIONS else None
        if isinstance(kind, range):
            return self.whole_number(node, what, kind)
        if isinstance(kind, tuple):
            return self.one_of(node, key, kind)
        match kind:
            case words.FLAG:
                return self.flag(node, what)
            case words.AMOUNT:
                return "all" if node.value == "all" else self.whole_number(node, what, words.CARDS, ", or all")
            case words.STATIONS:
                return self.stations(node, key)
            case words.STATION:
                if not isinstance(node.value, str) or node.value in ("anywhere", "adjacent"):
                    self.report(node, f"{what} should be one station's name, or chosen, here or goal.")
                return self.stations(node, key)
            case "sets":
                return [self.value(item, key, words.STATIONS) for item in self.items(node, what)]
            case "names":
                return [self.mention(item, key) for item in self.items(node, what)]
        return self.mention(node, key)

    def whole_number(self, node: Node, what: str, allowed: range, other: str = "") -> int | None:
        text = self.text(node, what)
        if text in map(str, allowed):
            return int(text)
        span = f"a whole number from {allowed[0]} to {allowed[-1]}{other}"
        self.report(node, f"{what} should be {span}, not {quoted(text)}.")
        return None

    def one_of(self, node: Node, key: str, allowed: tuple[str, ...]) -> str | None:
        text = self.text(node, f"`{key}`")
        found = next((word for word in allowed if card_key(word) == card_key(text)), None)
        if found is None:
            self.report(node, f"`{key}` should be {listed(allowed, 'or')}, not {quoted(text)}.")
        elif found == "chosen":
            self.asks.setdefault(_CHOSEN_BY_KEY.get(key, key), 1)
        return found

    def mention(self, node: Node, key: str) -> str:
        """A name, noted if the map or the deck has to have it."""
        name = self.name(node, f"`{key}`")
        if key == "line" and name == "chosen":
            self.asks["line"] = 1
        elif name and not key.startswith("name_"):
            self.needs.append(["station" if key == "named" else key, name, node.line, not self.negated])
        return name

    def stations(self, node: Node, key: str) -> dict[str, Any]:
        """A set of stations, as tests that must all hold."""
        if isinstance(node.value, list):
            return {"any": self.value(node, key, "sets")}
        if isinstance(node.value, str):
            if node.value in words.PLACE_WORDS:
                return {"is": self.one_of(node, "is", words.PLACE_WORDS)}
            return {"named": [self.mention(node, "named")]}
        tests = {}
        for test, child in self.mapping(node, f"`{key}`", words.STATION_TESTS).items():
            if test in words.STATION_TESTS:
                self.negated ^= test == "not"
                tests[test] = self.value(child, test, words.STATION_TESTS[test])
                self.negated ^= test == "not"
        features = ["ring"] * ("ring" in tests) + ["positions"] * (tests.get("ring", "on") != "on")
        features += ["main_line"] * bool(tests.get("main_line") and not self.negated)
        self.needs += [["feature", feature, node.line, True] for feature in features]
        return tests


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
        base = read_deck(bundled_source("decks", name).text, [])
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
