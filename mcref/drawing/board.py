"""The board in a terminal: what lies round each pawn and round the goal, and where the counters are."""

from collections import Counter
from collections.abc import Iterator

from mcref.drawing.palette import line_colours
from mcref.drawing.scene import BLOCK, PAWN, Scene
from mcref.drawing.spans import ALARM, FAINT, LINE_NAME, STRONG, TRACK, Page, Row, Span, columns, row_columns
from mcref.drawing.strip import strip_map
from mcref.prose import listed

_STOPS_SHOWN = 3


def board_rows(scene: Scene, page: Page) -> list[Row]:
    board = _Board(scene, page)
    sections = [board.around(name, listed(players), " at ") for name, players in board.pawns.items()]
    if scene.goal and scene.goal not in board.pawns:
        sections.append(board.around(scene.goal, "Goal", ": "))
    sections.append(list(board.counters()))
    if strip := strip_map(scene.network, scene.route, page, goal=scene.goal):
        sections.append([[Span("Last move", STRONG)], *strip])
    return [row for section in sections if section for row in ([], *section)][1:]


class _Board:
    def __init__(self, scene: Scene, page: Page) -> None:
        self.scene = scene
        self.page = page
        self.network = scene.network
        self.colours = line_colours(scene.network)
        self.pawns = scene.stations_with(PAWN)
        self.blocks = scene.stations_with(BLOCK)
        self.tokens: dict[str, Counter[str]] = {}
        for piece in scene.pieces:
            if piece.kind not in (PAWN, BLOCK):
                self.tokens.setdefault(piece.station, Counter())[piece.label] += 1

    def around(self, name: str, who: str, joint: str) -> list[Row]:
        """A heading, and then a row for each way out of the station."""
        page, station = self.page, self.network.stations[name]
        facts = [f"zone {'/'.join(station.zones)}"] * bool(station.zones) + ["main-line"] * station.main_line
        about = Span(f" ({'; '.join(facts)})" if facts else "")
        rows = page.sentence([Span(who, STRONG), Span(joint), *self._marked(name, STRONG, False), about])
        labels = {line: page.cut(line, page.width // 4) for line in station.lines}
        margin = max(map(columns, [*labels.values(), "link"])) + 2
        glyphs = page.glyphs
        for line, label in labels.items():
            arms, colour = sorted(self.network.track[name][line]), self.colours[line]
            joints = [glyphs.fork, *glyphs.branch * (len(arms) - 2), glyphs.last_branch] if arms[1:] else [glyphs.track]
            for index, (arm, fork) in enumerate(zip(arms, joints, strict=True)):
                lead = [Span("  "), Span("" if index else f" {label} ", LINE_NAME, colour)]
                lead += [Span(" " * (margin + 3 - row_columns(lead))), Span(fork + glyphs.track, TRACK, colour)]
                first, *more = self._extended(lead, line, name, arm)
                stem = Span(glyphs.stem if index < len(arms) - 1 else " ", TRACK, colour)
                rows += [first, *([Span(" " * (margin + 3)), stem, Span("    "), *row[1:]] for row in more)]
        for partner in station.links:
            lead = [Span("   link".ljust(margin + 3)), Span(glyphs.off_track * 2 + " ")]
            lines = Span(f" ({', '.join(self.network.stations[partner].lines)})", FAINT)
            rows.append(self._clipped([*lead, *self._marked(partner), lines]))
        return rows

    def _extended(self, row: list[Span], line: str, start: str, first: str) -> list[Row]:
        """The next stops one way along a line, as far as a fork or the edge of the page."""
        glyphs, colour, stations = self.page.glyphs, self.colours[line], self.network.stations
        seen, ahead, zones = [start], [first], stations[start].zones
        indent = row_columns(row) + 3
        for count in range(_STOPS_SHOWN):
            rail = Span(f" {glyphs.track} " if count else " ", TRACK, colour)
            more = self._shown([rail, *self._choice(ahead, zones)])
            room = self.page.width - 2
            if len(ahead) > 1 and row_columns([*row, *more]) > room:
                # Every branch of a fork matters, so it takes another row rather than be left out.
                return [self._clipped([*row, rail]), *self._fork(ahead, zones, indent)]
            if count and row_columns([*row, *more]) > room:
                break
            row += more
            seen += ahead
            forked, zones = len(ahead) > 1, stations[ahead[0]].zones
            ahead = sorted({other for name in ahead for other in self.network.track[name][line]}.difference(seen))
            if forked or not ahead:
                break
        return [self._clipped([*row, Span(f" {glyphs.more}" if ahead else "", TRACK, colour)])]

    def _choice(self, names: list[str], zones_before: tuple[str, ...]) -> list[Span]:
        spans: list[Span] = []
        for name in names:
            spans += [Span(" or ", FAINT)] * bool(spans) + self._marked(name)
            if (zones := self.network.stations[name].zones) not in (zones_before, ()):
                spans.append(Span(f" (zone {'/'.join(zones)})", FAINT))
        return spans

    def _fork(self, names: list[str], zones_before: tuple[str, ...], indent: int) -> list[Row]:
        branches = ([Span("or " * bool(i), FAINT), *self._choice([name], zones_before)] for i, name in enumerate(names))
        return self.page.flowed(branches, indent, hang=0, comma="")

    def _marked(self, name: str, style: str = "", with_pawns: bool = True) -> list[Span]:
        glyphs = self.page.glyphs
        spans = [Span(f"{glyphs.goal} ", STRONG)] * (name == self.scene.goal)
        spans += [Span(f"{glyphs.fault} ", ALARM)] * (name in self.blocks)
        spans.append(Span(name, ALARM if name in self.blocks else style))
        if with_pawns and name in self.pawns:
            spans.append(Span(f" [{', '.join(self.pawns[name])}]", STRONG))
        return spans + ([Span(f" <{_tally(self.tokens[name])}>", STRONG)] if name in self.tokens else [])

    def _shown(self, row: Row) -> list[Span]:
        return [span._replace(text=self.page.shown(span.text)) for span in row]

    def _clipped(self, row: Row) -> Row:
        spans = self._shown(row)
        while row_columns(spans) > self.page.width:
            last = spans.pop()
            if (room := self.page.width - row_columns(spans)) > 0:
                spans.append(last._replace(text=self.page.cut(last.text, room)))
        return spans

    def counters(self) -> Iterator[Row]:
        page = self.page
        by_label: dict[str, list[str]] = {}
        for name, labels in sorted(self.blocks.items()):
            for label in dict.fromkeys(labels):
                by_label.setdefault(label, []).append(name)
        for label, names in by_label.items():
            title = "Blocked:" if label.lower() in (BLOCK, "") else f"Blocked ({label}):"
            yield from self._listing([Span(page.glyphs.fault + " ", ALARM), Span(title, STRONG)], names)
        tokens = [f"{name} <{_tally(labels)}>" for name, labels in sorted(self.tokens.items())]
        yield from self._listing([Span("Tokens:", STRONG)], tokens) if tokens else ()

    def _listing(self, title: Row, items: list[str]) -> list[Row]:
        return self.page.flowed([[*title, Span(f" {items[0]}")], *([Span(item)] for item in items[1:])])


def _tally(labels: Counter[str]) -> str:
    return ", ".join(label if count == 1 else f"{label} x{count}" for label, count in labels.items())
