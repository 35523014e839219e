"""The words round the map: the title above, and the key and the credits below."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from mcref.drawing import svg, symbols
from mcref.drawing.backdrop import Backdrop
from mcref.drawing.geometry import Box, Curve
from mcref.drawing.scene import BLOCK, PAWN, Scene
from mcref.drawing.textsize import BOLD, flowed, text_width
from mcref.network.route import OFF_TRACK
from mcref.prose import counted, sampled

_SIZE, _ROW, _SAMPLE, _WIDEST_ENTRY = 14.0, 26.0, 52.0, 300.0

Entry = tuple[Callable[[complex], str], str]  # draws a sample about a point, and says what it means


class Column:
    """Rows of words and entries, set one under another."""

    def __init__(self, corner: complex, width: float) -> None:
        self.corner = corner
        self.width = width
        self.height = 0.0
        self.parts: list[str] = []

    def paragraph(self, text: str, size: float, bold: bool = False, ink: str | None = None) -> None:
        for row in flowed(svg.legible(text), size * (BOLD if bold else 1), self.width) if text else ():
            self.parts.append(svg.words(row.strip(), self.corner + 1j * self.height, size, bold, fill=ink))
            self.height += size * 1.35

    def table(self, entries: list[Entry]) -> None:
        texts = [flowed(svg.legible(meaning), _SIZE, _WIDEST_ENTRY) for _, meaning in entries]
        pitch = _SAMPLE + max((text_width(row, _SIZE) for rows in texts for row in rows), default=0) + 24
        depth = -(-len(entries) // max(int(self.width // pitch), 1))
        for row in range(depth):
            across = range(row, len(entries), depth)
            for column, index in enumerate(across):
                corner = self.corner + complex(column * pitch, self.height)
                self.parts.append(entries[index][0](corner + complex(_SAMPLE / 2 - 6, _SIZE * 0.56)))
                for down, text in enumerate(texts[index]):
                    self.parts.append(svg.words(text.strip(), corner + complex(_SAMPLE, down * _SIZE * 1.2), _SIZE))
            self.height += _ROW + (max(len(texts[index]) for index in across) - 1) * _SIZE * 1.2
        self.height += 14


def heading(scene: Scene, corner: complex, width: float) -> Column:
    column = Column(corner, width)
    column.paragraph(scene.network.title, 30, bold=True)
    for caption in scene.captions:
        column.paragraph(caption, 17)
    return column


def key(scene: Scene, colours: Mapping[str, str], backdrop: Backdrop, corner: complex, width: float) -> Column:
    network, column = scene.network, Column(corner, width)
    column.table([(partial(_stroke, colours[name], 5), line.label) for name, line in network.lines.items()])
    column.table([*_map_entries(scene, backdrop), *_game_entries(scene)])
    unplaced = [name for name, station in network.stations.items() if not station.position]
    if len(unplaced) == len(network.stations):
        scale = "The map gives no positions, so this layout follows the track alone."
    else:
        scale = "Not to scale: crowded parts are enlarged, and bearings are approximate."
        scale += f" Placed by the track alone: {sampled(unplaced)}." if unplaced else ""
    for text in (scale, network.credits):
        column.paragraph(text, 12, ink=symbols.FAINT_INK)
    return column


def _stroke(colour: str, width: float, at: complex) -> str:
    return svg.path(svg.through(at - 18, at + 18), stroke=colour, stroke_width=width)


def _station(radius: float, colour: str | None, main_line: bool, at: complex) -> str:
    return svg.element("g", symbols.station(at, radius, colour, main_line), fill=symbols.PAPER, stroke_width=2)


def _map_entries(scene: Scene, backdrop: Backdrop) -> Iterator[Entry]:
    network, grey = scene.network, symbols.FAINT_INK
    stations = network.stations.values()
    stop, interchange = partial(_station, 4.8, grey, False), partial(_station, 7.5, None, False)
    yield stop, "Station"
    if any(station.interchange for station in stations):
        yield interchange, "Interchange"
    if any(station.main_line for station in stations):
        yield partial(_station, 6.5, grey, True), "Main-line station"
    if network.links:
        yield lambda at: symbols.link(at - 12, at + 12) + interchange(at - 12) + interchange(at + 12), "Linked stations"
    if scene.goal:
        yield lambda at: symbols.goal(at, 3) + stop(at), f"Goal: {scene.goal}"
    if backdrop.bands:
        shade = partial(svg.rectangle, fill=symbols.ZONE_SHADE, stroke=symbols.ZONE_EDGE)
        yield lambda at: shade(Box.centred(at, 36, 18)), f"Zones {backdrop.zones[0]} to {backdrop.zones[-1]}, in bands"
    elif len(backdrop.zones) == 1:
        yield lambda at: "", f"Zone {backdrop.zones[0]} throughout"
    if notes := [note for name in network.stations if (note := backdrop.zone_note(name))]:
        sample = min(notes, key=lambda note: ("/" not in note, len(note), note))[:7]
        yield lambda at: svg.words(sample, at - 8 - 5j, 9, fill=grey), "After a name: its zones"
    if backdrop.banks:
        yield partial(_stroke, symbols.RIVER, 11), f"{network.river or 'River'} (roughly)"


def _game_entries(scene: Scene) -> Iterator[Entry]:
    def straight(at: complex) -> Curve:
        return Curve(at - 15, at - 5, at + 5, at + 15)

    kinds = {piece.kind for piece in scene.pieces}
    if PAWN in kinds:
        yield lambda at: symbols.occupied(at, 5, symbols.PAWN_COLOURS[0]), "Pawn"
    if BLOCK in kinds:
        yield lambda at: symbols.blocked(at, 6), "Blocked"
    if kinds - {PAWN, BLOCK}:
        yield lambda at: svg.rectangle(Box.centred(at, 26, 16), fill=symbols.TOKEN, stroke=symbols.INK), "Token"
    if len(scene.route) > 1:
        yield lambda at: symbols.ridden(straight(at), 0), "The last route"
    if any(hop.by in OFF_TRACK for hop in scene.route):
        yield lambda at: symbols.leap(straight(at)), "Its jump, link or direct move"
    if scene.moves is not None:
        moves = counted(len(scene.moves), "move" if scene.origin else "opening")
        yield lambda at: symbols.reachable(at, 4), moves + (f" from {scene.origin}" if scene.origin else "")
    if scene.undecided:
        yield lambda at: symbols.reachable(at, 4, certain=False), "The referee cannot decide"
