"""One view of the game on the diagram: the ground, routes, stations, and as many names as fit, by importance."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from mcref.drawing.palette import pawn_colours
from mcref.drawing.scene import BLOCK, PAWN, Scene
from mcref.drawing.spans import ALARM, FAINT, LINE_NAME, STRONG, Page, Row, Span, columns, row_columns
from mcref.drawing.terminal.camera import Camera, Cell
from mcref.drawing.terminal.ground import ASCII, UNICODE, Ground, Symbols, trace
from mcref.drawing.textsize import halved
from mcref.game.verdict import Verdict
from mcref.network import Route

GOAL, MOVE, ROUTE, PREVIEW = "goal", "move", "route", "preview"
_EMPTY, _TRACK, _NAME, _STATION = range(4)  # what a cell holds
_LONGEST_NAME, _LONGEST_PIECES = 44, 30
_EVERY_NAME, _ONLY_THE_GAME = 1.5, 0.3  # zooms
_PIECES, _MOVES, _INTERCHANGES, _STOPS = range(4)  # ranks
_BLANK = Span(" ")


def symbols_of(page: Page) -> Symbols:
    text = "".join(UNICODE) + "⠿"
    return UNICODE if page.glyphs.track != "=" and page.shown(text) == text else ASCII


class Frame:
    """`preview` is the verdict on a move not yet called. `focus` is a station to point out."""

    def __init__(
        self,
        ground: Ground,
        scene: Scene,
        camera: Camera,
        page: Page,
        height: int,
        preview: Verdict | None = None,
        focus: str | None = None,
    ) -> None:
        self.ground, self.scene, self.zoom, self.page, self.focus = ground, scene, camera.zoom, page, focus
        self.symbols, self.moves = symbols_of(page), {name: rank for rank, name in enumerate(scene.marked_moves())}
        self.width, self.height = page.width, height
        self.left, self.top = camera.corner(complex(page.width, height))
        self.cells = [[_BLANK] * self.width for _ in range(height)]
        self.taken = [bytearray(self.width) for _ in range(height)]
        self.pawns = pawn_colours(scene.pieces)
        self.pieces = {name: Counter(it for it in scene.pieces if it.station == name) for _, name, _ in scene.pieces}

        self._lay(ground.backdrop(self.zoom, self.symbols), _EMPTY)
        self._lay(ground.track(self.zoom, self.symbols), _TRACK)
        self._route(scene.route, Span(self.symbols.route, ROUTE))
        if preview is not None:
            route = preview.route or (preview.explanation.drawn or ((),))[0]
            self._route(route, Span(self.symbols.preview, PREVIEW if preview.legal else ALARM))
        self.places = {name: self._within(ground.cell(name, self.zoom)) for name in scene.network.stations}
        self.in_view = sorted(filter(self._is_in_view, self.places), key=self._importance)
        for name in reversed(self.in_view):
            if self.zoom >= _ONLY_THE_GAME or self._importance(name)[0] < _STOPS:
                self._write(self.places[name], [self._symbol(name)], _STATION)
        for name in dict.fromkeys(filter(None, [scene.goal, *scene.stations_with(PAWN)])):
            if not self._is_in_view(name):
                self._point_to(name)
        self.named = list(filter(self._name, self.in_view))

    def rows(self) -> list[Row]:
        runs = (groupby(row, key=lambda span: span[1:]) for row in self.cells)
        return [[Span("".join(span.text for span in run), *look) for look, run in row] for row in runs]

    def _within(self, cell: Cell) -> Cell:
        return cell[0] - self.left, cell[1] - self.top

    def _is_in_view(self, name: str) -> bool:
        column, row = self.places[name]
        return 0 <= column < self.width and 0 <= row < self.height

    def _lay(self, cells: dict[Cell, Span], kind: int) -> None:
        left, top, right, bottom = self.left, self.top, self.left + self.width, self.top + self.height
        for (column, row), span in cells.items():
            if left <= column < right and top <= row < bottom:
                self.cells[row - top][column - left], self.taken[row - top][column - left] = span, kind

    def _route(self, route: Route, mark: Span) -> None:
        scene, diagram = self.scene._replace(route=route), self.ground.diagram
        for step in scene.ridden():
            self._lay({cell: mark for cell, _, _ in trace(diagram.path(*step), self.zoom)}, _TRACK)
        for a, b in scene.leaps():
            passed = dict.fromkeys(cell for cell, _, _ in trace([diagram.points[a], diagram.points[b]], self.zoom))
            self._lay(dict.fromkeys(list(passed)[::3], mark), _TRACK)

    def _importance(self, name: str) -> tuple[int, float]:
        scene, station = self.scene, self.scene.network.stations[name]
        first = [self.focus, scene.origin, scene.goal]
        if name in first or name in self.pieces:
            return _PIECES, [*first, name].index(name)
        if name in self.moves:
            return _MOVES, self.moves[name]
        return _INTERCHANGES if station.interchange or station.terminus else _STOPS, -len(station.lines)

    def _symbol(self, name: str) -> Span:
        symbols, station = self.symbols, self.scene.network.stations[name]
        kinds = {piece.kind: piece.label for piece in self.pieces.get(name, ())}
        if PAWN in kinds:
            return Span(symbols.pawn, LINE_NAME, self.pawns[kinds[PAWN]])
        if name == self.scene.goal:
            return Span(symbols.goal, GOAL)
        if BLOCK in kinds:
            return Span(symbols.block, ALARM)
        plain = symbols.main_line if station.main_line else symbols.interchange if station.interchange else symbols.stop
        return Span(symbols.token if kinds else plain, MOVE if name in self.moves else STRONG if kinds else "")

    def _pieces_at(self, name: str) -> list[Span]:
        """Blocks have their symbol, unless another is in its place."""
        spans = []
        for (kind, _, label), count in self.pieces.get(name, {}).items():
            text = self.page.cut(label, 14) + (f" x{count}" if count > 1 else "")
            if kind == PAWN:
                spans.append(Span(f"[{text}]", LINE_NAME, self.pawns[label]))
            elif kind != BLOCK:
                spans.append(Span(f"<{text}>", STRONG))
            elif self._symbol(name).style != ALARM:
                spans.append(Span(self.symbols.block, ALARM))
        while row_columns(spans) > _LONGEST_PIECES:
            spans[-2:] = [Span("+", STRONG)]
        return spans

    def _forms(self, name: str, rank: int) -> Iterator[list[Row]]:
        """The name on one row and on two, with its zones and whatever stands there."""
        station, text = self.scene.network.stations[name], self.page.cut(name, _LONGEST_NAME)
        style = MOVE if name in self.moves else GOAL if name == self.scene.goal else STRONG if rank == _PIECES else ""
        marks = [" main"] * (station.main_line and self._symbol(name).text != self.symbols.main_line)
        zones = "".join([self.page.cut("/".join(station.zones), 9), *marks]).strip()
        pieces = self._pieces_at(name)
        after = [Span(f" {zones}", FAINT)] * bool(zones) + [Span(" ")] * bool(pieces) + pieces
        for *others, last in dict.fromkeys([(text,), halved(text)]):
            yield [*([Span(row.strip(), style)] for row in others), [Span(last, style), *after]]

    def _name(self, name: str) -> bool:
        rank, (column, row) = self._importance(name)[0], self.places[name]
        if (self.zoom < _ONLY_THE_GAME and rank == _STOPS) or self.cells[row][column] != self._symbol(name):
            return False
        is_minor = rank == _STOPS and self.zoom < 1
        forms = list(self._forms(name, rank))[: 1 if is_minor else 2]
        may_cover = _TRACK if rank <= _MOVES or self.zoom >= (_EVERY_NAME if rank == _STOPS else 1) else _EMPTY
        for most in range(_STATION + 1 if rank == _PIECES else may_cover + 1):
            for form in forms if most != _NAME else ():
                for corners in islice(_sides(column, row, list(map(row_columns, form))), 4 if is_minor else None):
                    if all(
                        self._has_room(at, row_columns(text), most, (column, row))
                        for at, text in zip(corners, form, strict=True)
                    ):
                        for at, text in zip(corners, form, strict=True):
                            self._write(at, text, _NAME)
                        return True
        return False

    def _has_room(self, start: Cell, width: int, most: int, own: Cell) -> bool:
        """With a gap between it and other names, and no other station that it could be taken to name."""
        column, row = start
        if column < 0 or column + width > self.width or not 0 <= row < self.height:
            return False
        taken = self.taken[row]
        if max(taken[column : column + width]) > most or _NAME in taken[max(column - 1, 0) : column + width + 1]:
            return False
        if most == _STATION:
            return _NAME not in taken[column : column + width]
        # Off its own station's row, a name is easily read as belonging to one further along.
        reach = 2 if row == own[1] else 5
        beside = [
            *range(max(column - reach, 0), column),
            *range(column + width, min(column + width + reach, self.width)),
        ]
        if any(taken[at] == _STATION and (at, row) != own for at in beside):
            return False
        if row == own[1] or most == _TRACK:
            return True
        above_and_below = sum(
            self.taken[at][column : column + width].count(_STATION)
            for at in (row - 1, row + 1)
            if 0 <= at < self.height
        )
        return above_and_below <= (column <= own[0] < column + width and abs(own[1] - row) == 1)

    def _write(self, start: Cell, spans: Row, kind: int) -> None:
        column, row = start
        for span in spans:
            for character in span.text:
                width = columns(character)
                if width:
                    self.cells[row][column : column + width] = [
                        span._replace(text=it) for it in (character, "")[:width]
                    ]
                    self.taken[row][column : column + width] = bytes([kind] * width)
                elif column:
                    self.cells[row][column - 1] = span._replace(text=self.cells[row][column - 1].text + character)
                column += width

    def _point_to(self, name: str) -> None:
        """An arrow at the edge, for the goal or a pawn that is out of sight."""
        middle = complex(self.width - 1, self.height - 1) / 2
        way = complex(*self.places[name]) - middle
        arrow = self.symbols.arrows[round(cmath.phase(complex(way.real / 2, way.imag)) * 4 / math.pi) % 8]
        text = [
            Span(arrow, STRONG),
            self._symbol(name),
            Span(f" {self.page.cut(name, 24)} ", STRONG),
            *self._pieces_at(name),
        ]
        edge = middle + way / max(abs(way.real) / (middle.real + 1), abs(way.imag) / (middle.imag + 1))
        width = row_columns(text)
        column = min(max(round(edge.real) - width // 2, 0), self.width - width)
        for row in sorted(range(self.height), key=lambda row: abs(row - edge.imag))[:4]:
            if self._has_room((column, row), width, _STATION, (0, 0)):
                return self._write((column, row), text, _NAME)


def _sides(column: int, row: int, widths: list[int]) -> Iterator[list[Cell]]:
    """Where each row of a name may start, with the plainest places first."""
    tall = len(widths)
    right, left = [column + 2] * tall, [column - 1 - width for width in widths]
    centred = [column - width // 2 for width in widths]
    nearly = (
        [column + 1] * tall,
        [column - width for width in widths],
        [column - 1] * tall,
        [column + 2 - it for it in widths],
    )
    places = [(starts, top) for top in dict.fromkeys((row, row - tall + 1)) for starts in (right, left)]
    places += [(starts, top) for starts in (centred, *nearly) for top in (row - tall, row + 1)]
    return ([(start, top + down) for down, start in enumerate(starts)] for starts, top in places)
