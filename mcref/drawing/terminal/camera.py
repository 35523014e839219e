"""Which part of the diagram a terminal shows. A size is columns, and as its imaginary part rows."""

from collections.abc import Collection
from typing import NamedTuple

from mcref.drawing.scene import PAWN, Scene
from mcref.network.diagram import Diagram

ZOOMS = (1 / 5, 1 / 3, 1 / 2, 2 / 3, 1, 1.5, 2, 3)
_FOR_NAMES = 16 + 3j  # the cells left over round what must be seen

Cell = tuple[int, int]  # column and row


class Camera(NamedTuple):
    centre: complex
    zoom: float  # rows to a square of the grid; there are twice as many columns

    def corner(self, size: complex) -> Cell:
        column, row = cell_at(self.centre, self.zoom)
        return column - int(size.real // 2), row - int(size.imag // 2)

    def panned(self, way: complex, size: complex, diagram: Diagram) -> "Camera":
        """By a quarter of the view, and never off the map."""
        low, high = _bounds(diagram.points.values())
        to = self.centre + complex(way.real * size.real / 2, way.imag * size.imag) / 4 / self.zoom
        return self._replace(
            centre=complex(*(sorted(it)[1] for it in ((low.real, to.real, high.real), (low.imag, to.imag, high.imag))))
        )

    def zoomed(self, inwards: bool, size: complex, diagram: Diagram) -> "Camera":
        everything = whole_view(diagram, size)
        if inwards:
            return self._replace(zoom=next((zoom for zoom in ZOOMS if zoom > self.zoom * 1.1), ZOOMS[-1]))
        wider = [zoom for zoom in ZOOMS if everything.zoom * 1.1 < zoom < self.zoom]
        return self._replace(zoom=wider[-1]) if wider else everything


def cell_at(point: complex, zoom: float) -> Cell:
    return int((point.real * 2 * zoom + 0.501) // 1), int((point.imag * zoom + 0.501) // 1)


def whole_view(diagram: Diagram, size: complex) -> Camera:
    return _holding(diagram.points.values(), size)


def following(scene: Scene, diagram: Diagram, size: complex, focus: str | None = None) -> Camera:
    """The mover and the `focus` are always in view; then, as room allows, the goal, the moves and the other pawns."""
    moves, goal = [(name, 1 / 2) for name in scene.marked_moves()], [(scene.goal, 2 / 3)] if scene.goal else []
    wishes = [*moves[:6], *goal, *moves[6:], *((name, 2 / 3) for name in scene.stations_with(PAWN))]
    held = [diagram.points[name] for name in (scene.origin, focus) if name]
    for name, least_zoom in wishes:
        wider = _bounds([*held, diagram.points[name]])
        if not held or _holding(wider, size).zoom >= min(least_zoom, _stepped(_holding(held, size).zoom)):
            held = list(wider)
    view = _holding(held or diagram.points.values(), size)
    return view._replace(zoom=_stepped(view.zoom))


def _stepped(zoom: float) -> float:
    return max((step for step in ZOOMS if step <= min(zoom, 1)), default=zoom)


def _bounds(points: Collection[complex]) -> tuple[complex, complex]:
    across, down = [point.real for point in points], [point.imag for point in points]
    return complex(min(across), min(down)), complex(max(across), max(down))


def _holding(points: Collection[complex], size: complex) -> Camera:
    low, high = _bounds(points)
    span, room = high - low + 0.01 * (1 + 1j), size - _FOR_NAMES
    return Camera((low + high) / 2, min(max(room.real, 2) / 2 / span.real, max(room.imag, 1) / span.imag, 2))
