"""The diagram format: a grid point for each station, and the bends between them. docs/maps.md describes it."""

from collections.abc import Collection
from typing import Any, Protocol

from mcref import limits
from mcref.errors import Problem
from mcref.files.yamlfile import FieldReader, Node, nearest_hint, parse_yaml, yaml_scalar
from mcref.network.diagram import Diagram, Step, as_pair
from mcref.prose import quoted, sampled

FORMAT = 1
_PREFACE = """\
# Each station's place on a grid, as [across, down], and the points at which track bends between two stations.
# After a correction, run `mcref map check` on the map, and look at it with `mcref map draw`.
"""


class Network(Protocol):
    """What a diagram has to fit."""

    @property
    def stations(self) -> Collection[str]: ...
    @property
    def steps(self) -> Collection[Step]: ...
    def current_name(self, recorded: str) -> str: ...


def write_diagram(diagram: Diagram) -> str:
    rows = [f"format: {FORMAT}", "stations:"]
    rows += [f"  {yaml_scalar(name)}: {as_pair(point)}" for name, point in diagram.points.items()]
    rows += ["bends:"] * bool(diagram.bends)
    for (a, b), bends in sorted(diagram.bends.items()):
        rows.append(f"  - [{', '.join([yaml_scalar(a), *(str(as_pair(bend)) for bend in bends), yaml_scalar(b)])}]")
    return _PREFACE + "\n".join(rows) + "\n"


def read_diagram(text: str, network: Network, problems: list[Problem]) -> dict[str, Any] | None:
    """What `Diagram.from_json` takes, and each station's line as `defined_on`. It is whole only with no `problems`."""
    root = parse_yaml(text, problems)
    return None if root is None else _DiagramReader(network, problems).read(root)


class _DiagramReader(FieldReader):
    def __init__(self, network: Network, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.network = network

    def read(self, root: Node) -> dict[str, Any] | None:
        if isinstance(root.value, dict) and not self.format_version(root.value.get("format"), FORMAT):
            return None
        top = self.mapping(root, "the diagram", ("format", "stations", "bends"))
        points: dict[str, complex] = {}
        defined_on: dict[str, int] = {}
        taken: dict[complex, str] = {}
        for key, node in self.mapping(top.get("stations"), "`stations`").items():
            name, point = self.station(Node(node.line, key), defined_on), self.point(node)
            defined_on[name] = node.line
            if name and point is not None:
                points[name] = point
                if taken.setdefault(point, name) != name:
                    self.report(node, f"{quoted(name)} is at the same point as {quoted(taken[point])}. Move one.")
        if missing := [name for name in self.network.stations if name not in defined_on]:
            cure = "Give each a place, or run `mcref map layout --force` for a new diagram."
            self.report(top.get("stations", root), f"the diagram lacks {sampled(missing)}. {cure}")
        return Diagram(points, self.bends(top.get("bends"))).to_json() | {"defined_on": defined_on}

    def station(self, node: Node, given: Collection[str] = ()) -> str:
        name = self.network.current_name(self.name(node, "a station's name"))
        if name in given and name:
            self.report(node, f"the station {quoted(name)} is given twice. Keep one.")
        elif name in self.network.stations:
            return name
        elif name:
            hint = nearest_hint(name, self.network.stations) if len(self.problems) < limits.MOST_HINTS else ""
            self.report(node, f"{quoted(name)} is not a station of this map.{hint or ' Remove it.'}")
        return ""

    def point(self, node: Node) -> complex | None:
        if isinstance(node.value, list) and len(node.value) == 2:
            x, y = (self.number(part, "a place", -limits.GRID_SQUARES, limits.GRID_SQUARES) for part in node.value)
            if x is None or y is None:
                return None
            if x.is_integer() and y.is_integer():
                return complex(x, y)
        self.report(node, "a place is two whole numbers, as in [12, 7].")
        return None

    def bends(self, node: Node | None) -> dict[Step, list[complex]]:
        bends: dict[Step, list[complex]] = {}
        for item in self.items(node, "`bends`"):
            parts = self.items(item, "an entry of `bends`")
            if len(parts) < 3:
                self.report(item, "bends go between two stations, as in `- [Bank, [12, 7], Waterloo]`.")
                continue
            a, b = self.station(parts[0]), self.station(parts[-1])
            points = [point for point in map(self.point, parts[1:-1]) if point is not None]
            step = min(a, b), max(a, b)
            if step in bends:
                self.report(item, f"the bends between {quoted(a)} and {quoted(b)} are given twice. Keep one entry.")
            elif step in self.network.steps:
                bends[step] = points if a < b else points[::-1]
            elif a and b:
                self.report(item, f"no track or link joins {quoted(a)} and {quoted(b)}. Remove this entry.")
        return bends
