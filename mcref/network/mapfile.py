"""The map format: YAML text in, plain data for `Network` and a list of problems out."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any

from mcref import limits
from mcref.errors import Problem
from mcref.files.yamlfile import FieldReader, Node, nearest_hint, parse_yaml
from mcref.network.route import OFF_TRACK
from mcref.network.spelling import folded
from mcref.prose import listed, quoted

FORMAT = 1
_TEXT_KEYS = ("name", "title", "city", "river", "credits")
_MAP_KEYS = ("format", *_TEXT_KEYS, "goal", "zones", "lines", "links", "ring", "stations")
_LINE_KEYS = ("runs", "colour", "termini", "other_names", "group")
_STATION_KEYS = ("zones", "main_line", "bank", "at", "other_names")


def read_map(text: str, problems: list[Problem]) -> dict[str, Any] | None:
    """As much of the map as could be read. It is fit to play on only if `problems` stays empty."""
    root = parse_yaml(text, problems)
    return None if root is None else _MapReader(problems).read(root)


def two_spellings(name: str, first: str, line: int) -> str:
    cure = "Use one spelling, or tell the two apart with a bracket."
    return f"{quoted(name)} and {quoted(first)} (line {line}) are spellings of one name. {cure}"


class _MapReader(FieldReader):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.declared: dict[str, Node] = {}
        self.defined_on: dict[str, int] = {}
        self.spellings: dict[str, str] = {}
        self.in_a_run: set[str] = set()  # even in one that is faulty
        self.lines_at: dict[str, list[str]] = {}
        self.steps: set[frozenset[str]] = set()
        self.zones: list[str] = []

    def read(self, root: Node) -> dict[str, Any] | None:
        if not isinstance(root.value, dict):
            self.report(root, "this is not a map: it should have `lines:`, each with its stations.")
            return None
        if not self.format_version(root.value.get("format"), FORMAT):
            return None
        top = self.mapping(root, "the map", _MAP_KEYS)
        self.declare_stations(top.get("stations"))
        lines = [self.line(name, node) for name, node in self.mapping(top.get("lines"), "`lines`").items()]
        if not lines:
            self.report(top.get("lines", root), "the map has no lines. Add `lines:`, as in `Red: [A, B, C]`.")
            return None
        for name, count in Counter(line[0] for line in lines).items():
            if name and count > 1:
                self.report(top["lines"], f"the line {quoted(name)} is given twice. Keep one.")
        links = self.links(top.get("links"))
        self.zones = self.zone_order(top.get("zones"))
        stations = self.stations(links, {name for line in lines for name in line[3]})
        return {
            **{key: self.text(top.get(key), f"`{key}`") for key in _TEXT_KEYS},
            "goal": self.known(top["goal"], "the goal") if "goal" in top and top["goal"].value else "",
            "zones": self.zones,
            "ring": self.ring(top.get("ring")),
            "links": links,
            "lines": lines,
            "stations": stations,
            "defined_on": [self.defined_on[station[0]] for station in stations],
        }

    def declare_stations(self, node: Node | None) -> None:
        if node is not None and isinstance(node.value, list):
            entries = [(item, Node(item.line, "")) for item in node.value]
        else:
            entries = [(Node(facts.line, key), facts) for key, facts in self.mapping(node, "`stations`").items()]
        for key, facts in entries:
            name = self.name(key, "a station's name")
            if name in self.declared:
                self.report(key, f"the station {quoted(name)} is given twice. Keep one.")
            elif name:
                self.declared[name] = facts
                self.defined_on[name] = key.line

    def known(self, node: Node, what: str) -> str:
        name = self.name(node, what)
        if name and name not in self.defined_on:
            hint = nearest_hint(name, self.defined_on) if len(self.problems) < limits.MOST_HINTS else ""
            cure = hint or (" Add it under `stations`." if self.declared else " Put it on a line.")
            self.report(node, f"{what}, {quoted(name)}, is not a station of this map.{cure}")
            return ""
        return name

    def define(self, node: Node, what: str) -> str:
        """With no `stations` to check against, one curly apostrophe would quietly make two stations of one."""
        name = self.name(node, what)
        first = self.spellings.setdefault(folded(name), name)
        if first != name:
            self.report(node, two_spellings(name, first, self.defined_on.get(first, node.line)))
        elif name:
            self.defined_on.setdefault(name, node.line)
        return first

    def line(self, key: str, node: Node) -> list[Any]:
        name = self.name(Node(node.line, key), "a line's name")
        what = f"the line {quoted(name)}"
        if name in OFF_TRACK:
            self.report(node, f"{what} needs another name: routes use that word. {name.title()} would do.")
        fields = self.mapping(node, what, _LINE_KEYS) if isinstance(node.value, dict) else {"runs": node}
        given = self.items(fields.get("runs"), f"`runs` of {what}")
        if not any(isinstance(item.value, list) for item in given):
            given = [Node(node.line, given)]
        runs = [self.run(item, what) for item in given]
        steps = {frozenset(step) for run in runs for step in pairwise(run)}
        self.steps |= steps
        served = dict.fromkeys(station for run in runs for station in run)
        for station in served:
            self.lines_at.setdefault(station, []).append(name)
        arms = Counter(station for step in steps for station in step)
        termini = {station for station in served if arms[station] == 1}
        for item in self.items(fields.get("termini"), f"`termini` of {what}"):
            if (station := self.known(item, f"a terminus of {what}")) in served:
                termini.add(station)
            elif station:
                self.report(item, f"{what} cannot end at {quoted(station)}, where it does not call.")
        others = self.names(fields.get("other_names"), f"`other_names` of {what}")
        group = self.name(fields.get("group"), f"`group` of {what}") or None
        return [name, self.colour(fields.get("colour"), what), runs, sorted(termini), others, group]

    def run(self, node: Node, what: str) -> list[str]:
        items = self.items(node, f"a run of {what}")
        if len(items) < 2:
            self.report(node, f"a run of {what} needs two stations or more, as in [A, B].")
        run: list[str] = []
        for item in items:
            name = (self.known if self.declared else self.define)(item, f"a stop on {what}")
            if run and name == run[-1]:
                self.report(item, f"{what} has {quoted(name)} twice in a row. Remove one.")
            elif name:
                run.append(name)
        self.in_a_run.update(run)
        return run if len(run) > 1 else []

    def colour(self, node: Node | None, what: str) -> str | None:
        if node is None:
            return None
        text = self.text(node, f"the colour of {what}")
        if not re.fullmatch("#?[0-9A-Fa-f]{6}", text):
            self.report(node, f'the colour of {what} should be like "#DC241F", in quotes, not {quoted(text)}.')
            return None
        return "#" + text.lstrip("#").upper()

    def links(self, node: Node | None) -> list[list[str]]:
        links: dict[frozenset[str], list[str]] = {}
        for item in self.items(node, "`links`"):
            ends = [self.known(end, "an end of a link") for end in self.items(item, "a link")]
            if len(ends) != 2 or (all(ends) and ends[0] == ends[1]):
                self.report(item, "a link joins two different stations, as in `- [Bank, Monument]`.")
            elif all(ends):
                links.setdefault(frozenset(ends), ends)
        return list(links.values())

    def ring(self, node: Node | None) -> list[str]:
        ring = [self.known(item, "a station of the ring") for item in self.items(node, "`ring`")]
        if node is None or not ring or not all(ring):
            return []
        if ring[0] == ring[-1]:
            ring.pop()
        if len(ring) < 3 or len(set(ring)) < len(ring):
            self.report(node, "the ring needs three stations or more, each named once.")
            return []
        for a, b in pairwise([*ring, ring[0]]):
            if frozenset((a, b)) not in self.steps:
                self.report(node, f"the ring goes from {quoted(a)} to {quoted(b)}, but no line does.")
        return ring

    def zone_order(self, node: Node | None) -> list[str]:
        zones = self.names(node, "`zones`")
        if node is not None:
            if len(set(zones)) < len(zones) or any("/" in zone for zone in zones):
                self.report(node, "`zones` lists each zone once, from the centre out, as in [1, 2, 3].")
            return list(dict.fromkeys(zones))
        # Numbered zones need no list: their order is plain.
        numbers = [
            int(zone)
            for facts in self.declared.values()
            if isinstance(facts.value, dict)
            for zone in FieldReader([]).names(facts.value.get("zones"), "")
            for zone in zone.split("/")
            if re.fullmatch(r" *[0-9]{1,2} *", zone)
        ]
        return [str(number) for number in range(min([1, *numbers]), max(numbers) + 1)] if numbers else []

    def stations(self, links: list[list[str]], termini: set[str]) -> list[list[Any]]:
        partners: dict[str, list[str]] = {}
        for a, b in links:
            partners.setdefault(a, []).append(b)
            partners.setdefault(b, []).append(a)
        rows: list[list[Any]] = []
        banks: dict[str, list[tuple[Node, str]]] = {}
        for name, line in sorted(self.defined_on.items()):
            node, what = self.declared.get(name, Node(line, "")), quoted(name)
            if name not in self.in_a_run:
                self.report(node, f"the station {what} is on no line. Put it on one, or remove it.")
            facts = self.mapping(node, f"the station {what}", _STATION_KEYS)
            bank = self.name(facts.get("bank"), f"`bank` of {what}").lower() or None
            if bank:
                banks.setdefault(bank, []).append((facts["bank"], what))
            rows.append(
                [
                    name,
                    self.station_zones(facts.get("zones"), what),
                    sorted(self.lines_at.get(name, [])),
                    sorted(partners.get(name, [])),
                    self.flag(facts.get("main_line"), f"`main_line` of {what}"),
                    name in termini,
                    bank,
                    self.position(facts.get("at"), what),
                    self.names(facts.get("other_names"), f"`other_names` of {what}"),
                ]
            )
        self.report_third_banks(banks)
        return rows

    def report_third_banks(self, banks: dict[str, list[tuple[Node, str]]]) -> None:
        by_use = sorted(banks, key=lambda bank: -len(banks[bank]))
        for bank in by_use[2:]:
            for node, what in banks[bank]:
                self.report(node, f"{what} has a third bank, {quoted(bank)}. Use {listed(by_use[:2], 'or')}.")

    def station_zones(self, node: Node | None, what: str) -> list[str]:
        written = self.names(node, f"`zones` of {what}")
        zones = {zone.strip() for text in written for zone in text.split("/")}
        if node is None or not zones:
            return []
        shown = quoted("/".join(written))
        if not zones <= set(self.zones):
            cure = "Write a zone from the map's `zones` list, or two as in 2/3."
            self.report(node, f"{what} has the zones {shown}, which this map does not have. {cure}")
            return []
        places = sorted(map(self.zones.index, zones))
        if places[-1] - places[0] >= len(places):
            self.report(node, f"{what} has the zones {shown}, which are not next to each other.")
        return [self.zones[place] for place in places]

    def position(self, node: Node | None, what: str) -> list[float] | None:
        if node is None:
            return None
        if not isinstance(node.value, list) or len(node.value) != 2:
            self.report(node, f"`at` of {what} should be [latitude, longitude], as in [51.53, -0.14].")
            return None
        latitude = self.number(node.value[0], f"the latitude of {what}", -90, 90)
        longitude = self.number(node.value[1], f"the longitude of {what}", -180, 180)
        return None if latitude is None or longitude is None else [latitude, longitude]
