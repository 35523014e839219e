"""The words round the map: the title above, and the key and the credits below."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from mcref.drawing import svg, symbols
from mcref.drawing.backdrop import Backdrop
from mcref.drawing.palette import PAWN_COLOURS
from mcref.drawing.scene import BLOCK, PAWN, Scene
from mcref.drawing.shapes import Box
from mcref.drawing.textsize import BOLD, flowed, text_width
from mcref.drawing.track import INTERCHANGE, STOP, STRAND
from mcref.prose import counted, sampled

_SIZE, _ROW, _SAMPLE, _WIDEST_ENTRY = 17.0, 30.0, 56.0, 300.0

Entry = tuple[Callable[[complex], list[svg.Element]], str]  # draws a sample about a point, and says what it means


class Column:
    """Rows of words and entries, set one under another."""

    def __init__(self, corner: complex, width: float) -> None:
        self.corner = corner
        self.width = width
        self.height = 0.0
        self.parts: list[svg.Element] = []

    def paragraph(self, text: str, size: float, bold: bool = False, ink: str | None = None) -> None:
        for row in flowed(svg.legible(text), size * (BOLD if bold else 1), self.width) if text else ():
            self.parts.append(svg.words(row.strip(), self.corner + 1j * self.height, size, bold, fill=ink))
            self.height += size * 1.35

    def table(self, entries: Sequence[Entry]) -> None:
        texts = [flowed(svg.legible(meaning), _SIZE, _WIDEST_ENTRY) for _, meaning in entries]
        pitch = _SAMPLE + max((text_width(row, _SIZE) for rows in texts for row in rows), default=0) + 24
        depth = -(-len(entries) // max(int(self.width // pitch), 1))
        for row in range(depth):
            across = range(row, len(entries), depth)
            for column, index in enumerate(across):
                corner = self.corner + complex(column * pitch, self.height)
                self.parts += entries[index][0](corner + complex(_SAMPLE / 2 - 6, _SIZE * 0.56))
                for down, text in enumerate(texts[index]):
                    self.parts.append(svg.words(text.strip(), corner + complex(_SAMPLE, down * _SIZE * 1.2), _SIZE))
            self.height += _ROW + (max(len(texts[index]) for index in across) - 1) * _SIZE * 1.2
        self.height += 14


def heading(scene: Scene, corner: complex, width: float) -> Column:
    column = Column(corner, width)
    column.paragraph(scene.network.title, 36, bold=True)
    for caption in scene.captions:
        column.paragraph(caption, 20)
    return column


def key(scene: Scene, colours: Mapping[str, str], backdrop: Backdrop, corner: complex, width: float) -> Column:
    network, column, cores = scene.network, Column(corner, width), symbols.line_cores(scene.network)
    lines = [(partial(_line, colours[name], cores[name], STRAND), line.label) for name, line in network.lines.items()]
    column.table(lines)
    column.table([*_map_entries(scene, backdrop), *_game_entries(scene)])
    unplaced = [name for name, station in network.stations.items() if not station.position]
    if len(unplaced) == len(network.stations):
        scale = "The map gives no positions, so this layout follows the track alone."
    else:
        scale = "Not to scale: crowded parts are enlarged, and bearings are approximate."
        scale += f" Placed by the track alone: {sampled(unplaced)}." if unplaced else ""
    column.paragraph(f"{scale} {network.credits}", symbols.TAG_SIZE, ink=symbols.FAINT_INK)
    return column


def _line(colour: str, core: str | None, width: float, at: complex) -> list[svg.Element]:
    return symbols.track([(at - 20, at + 20)], width, colour, core)


def _map_entries(scene: Scene, backdrop: Backdrop) -> Iterator[Entry]:
    network, grey = scene.network, symbols.FAINT_INK
    stations = network.stations.values()
    stop = partial(symbols.station, radius=STOP, colour=grey, main_line=False)
    change = partial(stop, radius=INTERCHANGE, colour=None)
    yield stop, "Station"
    if any(station.interchange for station in stations):
        yield change, "Interchange"
    if any(station.main_line for station in stations):
        yield partial(stop, main_line=True), "Main-line station"
    if network.links:
        yield lambda at: [*symbols.link((at - 14, at + 14)), *change(at - 14), *change(at + 14)], "Linked stations"
    if scene.goal:
        yield lambda at: [symbols.goal(at, 5), *stop(at)], f"Goal: {scene.goal}"
    if backdrop.regions:
        shade = partial(svg.rectangle, fill=symbols.ZONE_SHADE, stroke=symbols.ZONE_EDGE)
        yield (
            lambda at: [shade(Box.centred(at, 40 + 20j))],
            f"Zones {backdrop.zones[0]} to {backdrop.zones[-1]}, in bands",
        )
    elif len(backdrop.zones) == 1:
        yield lambda at: [], f"Zone {backdrop.zones[0]} throughout"
    if notes := [note for name in network.stations if (note := backdrop.zone_note(name))]:
        sample = min(notes, key=lambda note: ("/" not in note, len(note), note))[:5]
        written = partial(svg.words, sample, size=symbols.TAG_SIZE, fill=symbols.NOTE_INK)
        yield lambda at: [written(at - 12 - 7j)], "After a name: its zones"
    if backdrop.river:
        yield partial(_line, symbols.RIVER, None, symbols.RIVER_WIDTH), f"{network.river or 'River'} (roughly)"


def _game_entries(scene: Scene) -> Iterator[Entry]:
    kinds = {piece.kind for piece in scene.pieces}
    if PAWN in kinds:
        yield lambda at: [symbols.occupied(at, 6, PAWN_COLOURS[0])], "Pawn"
    if BLOCK in kinds:
        yield lambda at: symbols.blocked(at, 6), "Blocked"
    if kinds - {PAWN, BLOCK}:
        yield lambda at: [svg.rectangle(Box.centred(at, 26 + 16j), fill=symbols.TOKEN, stroke=symbols.INK)], "Token"
    if len(scene.route) > 1:
        yield lambda at: [symbols.ridden((at - 14, at + 14), 0)], "The last route"
    if scene.leaps():
        yield lambda at: symbols.leap((at - 20, at + 20)), "Its jump or direct move"
    if scene.moves is not None:
        moves = counted(len(scene.moves), "move" if scene.origin else "opening")
        yield lambda at: [symbols.reachable(at, 5)], moves + (f" from {scene.origin}" if scene.origin else "")
    if scene.undecided:
        yield lambda at: [symbols.reachable(at, 5, certain=False)], "The referee cannot decide"
