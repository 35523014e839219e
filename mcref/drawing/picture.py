"""The whole board as one SVG picture."""

from collections.abc import Iterator
from itertools import pairwise

from mcref.drawing import key, svg, symbols
from mcref.drawing.backdrop import Backdrop
from mcref.drawing.geometry import Box, Curve, unit
from mcref.drawing.labels import SIZE, Placer, Spot, Wanted, settings
from mcref.drawing.layout import Layout, lay_out
from mcref.drawing.palette import printed_colours
from mcref.drawing.scene import BLOCK, PAWN, Scene
from mcref.drawing.symbols import Tag, tags_of
from mcref.drawing.textsize import FONTS
from mcref.drawing.track import Track
from mcref.network.route import OFF_TRACK

SIGNATURE = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Drawn by mcref. -->\n'
"""How every picture begins, in every release, so that a file can be known for one of ours."""

_MARGIN, _NARROWEST = 40.0, 640.0
_MOST_TRIES, _PICKY_TRIES = 8, 3  # after the picky ones, any number of leaders will do
_MOST_LED = 0.05  # the share of names that may need a leader
_WORK = 3_600  # stations times tries: a large map is placed once, with room to spare


def draw_picture(scene: Scene) -> str:
    """The text of an SVG file. The same scene always gives the same text."""
    network = scene.network
    widths = {name: min(form.size[0] for form in settings(name)[:2]) for name in network.stations}
    tries = min(_MOST_TRIES, _WORK // len(network.stations))
    layout = lay_out(network, widths, generosity=1 if tries > _PICKY_TRIES else 2.5)
    best = latest = _Sheet(scene, layout)
    for tried in range(1, tries):
        if best.will_do(picky=tried < _PICKY_TRIES):
            break
        layout = layout.with_room_at(latest.crowded)
        latest = _Sheet(scene, layout)
        best = min(best, latest, key=lambda sheet: (sheet.obscured, len(sheet.crowded)))
    return best.drawn()


class _Sheet:
    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.scene = scene
        self.network = network = scene.network
        self.points = layout.points
        self.colours = printed_colours(network)
        self.track = Track(network, layout)
        self.backdrop = Backdrop(network, self.points)
        self.settings = {
            name: settings(name, self.backdrop.zone_note(name), name == scene.goal) for name in network.stations
        }
        self.tags = list(tags_of(scene, self.colours))
        self.reach = self._reach()
        wanted = [Wanted(name, [form.size for form in forms]) for name, forms in self.settings.items()]
        wanted += [Wanted(tag.station, [symbols.tag_size(tag.label)], always_led=True) for tag in self.tags]
        self.placer = Placer(self.track, self.reach, wanted)
        self.spots = self.placer.place()
        self.obscured = sum(not spot.clear for spot in self.spots)
        self.crowded = {
            each.station: 0.4 if spot.clear else 2.5
            for each, spot in zip(wanted, self.spots, strict=True)
            if (spot.led and not each.always_led) or not spot.clear
        }

    def will_do(self, picky: bool) -> bool:
        return not self.obscured and not (picky and len(self.crowded) > _MOST_LED * len(self.spots))

    def _reach(self) -> dict[str, float]:
        """How far each station's symbol extends, with the marks round it."""
        scene = self.scene
        marked = {
            *(scene.moves or ()),
            *scene.undecided,
            *(tag.station for tag in self.tags if tag.kind != symbols.LINE),
        }
        return {
            name: radius + symbols.HALO * (1.7 if name == scene.goal else name in marked)
            for name, radius in self.track.radii.items()
        }

    def drawn(self) -> str:
        curves = [*self.track.curves.values(), *self._leaps()]
        extremes = [curve.at(share) for curve in curves for share in (0, 0.25, 0.5, 0.75, 1)]
        extremes += [corner for spot in self.spots for corner in spot.box.grown(16).corners]
        area = Box.around([*extremes, *(point for loop in self.backdrop.coast for point in loop)]).grown(10)
        area = Box(*map(round, Box.centred(area.centre, max(area.width, _NARROWEST), area.height)))

        title = key.heading(self.scene, complex(_MARGIN, _MARGIN), area.width)
        top = round(_MARGIN + title.height + 12)
        legend = key.key(self.scene, self.colours, self.backdrop, _MARGIN + 1j * (top + area.height + 26), area.width)
        width, height = round(area.width + 2 * _MARGIN), round(top + area.height + 14 + legend.height + _MARGIN)
        content = [
            svg.element("title", svg.escaped(self.network.title)),
            svg.rectangle(Box(0, 0, width, height), fill=symbols.PAPER),
            svg.group(title.parts, id="heading"),
            svg.group(self._layers(), id="map", transform=f"translate({_MARGIN - area.left:g} {top - area.top:g})"),
            svg.group(legend.parts, id="key"),
        ]
        picture = svg.element(
            "svg",
            "\n".join(["", *content, ""]),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            font_family=FONTS,
            fill=symbols.INK,
        )
        return f"{SIGNATURE}{picture}\n"

    def _layers(self) -> Iterator[str]:
        scene, points, radii = self.scene, self.points, self.track.radii
        yield from self.backdrop.ground()
        yield svg.group(self.backdrop.numerals(self.placer.is_free), id="zone-names", fill="#B5AE9A")
        leaps = [symbols.leap(curve, self.placer.is_lettered) for curve in self._leaps()]
        yield svg.group([*self._ridden(), *leaps], id="route")
        marked = sorted({*(scene.moves or ()), *scene.undecided})
        yield svg.group((symbols.reachable(points[n], radii[n], n not in scene.undecided) for n in marked), id="moves")
        yield svg.group(self._lines(), id="track", fill="none", stroke_linecap="round")
        yield svg.group((symbols.link(points[a], points[b]) for a, b in self.network.links), id="links")
        if scene.goal:
            yield symbols.goal(points[scene.goal], radii[scene.goal])
        yield svg.group(self._leaders(), id="leaders", fill="none")
        yield svg.group(self._stations(), id="stations", fill=symbols.PAPER, stroke_width=2)
        yield from self._names()
        yield svg.group(self._pieces(), id="pieces")

    def _lines(self) -> Iterator[str]:
        curves: dict[tuple[str, float], list[Curve]] = {}
        for step in self.track.curves:
            for line, curve, width in self.track.strands(*step):
                curves.setdefault((line, width), []).append(curve)
        for (line, width), strands in curves.items():
            named = svg.element("title", svg.escaped(self.network.lines[line].label))
            yield svg.element("path", named, d=svg.along(strands), stroke=self.colours[line], stroke_width=width * 0.87)

    def _stations(self) -> Iterator[str]:
        for name, station in self.network.stations.items():
            colour = None if station.interchange else self.colours[station.lines[0]]
            yield symbols.station(self.points[name], self.track.radii[name], colour, station.main_line)

    def _names(self) -> Iterator[str]:
        plates, names, notes = [], [], []
        for (station, forms), spot in zip(self.settings.items(), self.spots, strict=False):
            name, note = forms[spot.form].drawn(spot.box, self.points[station])
            names.append(name)
            notes.append(note)
            if station in (self.scene.moves or ()):
                plates.append(svg.rectangle(spot.box.grown(1), rx=3, fill=symbols.REACHABLE))
            elif not spot.clear:
                plates.append(svg.rectangle(spot.box, rx=3, fill=symbols.PAPER, fill_opacity="0.85"))
        yield svg.group(plates, id="plates")
        yield svg.group(names, id="names", font_size=SIZE)
        yield svg.group(notes, id="zone-notes")

    def _leader(self, station: str, spot: Spot) -> tuple[complex, complex]:
        point, end = self.points[station], spot.box.nearest(self.points[station])
        return point + unit(end - point) * self.track.radii[station], end

    def _leaders(self) -> Iterator[str]:
        for station, spot in zip(self.settings, self.spots, strict=False):
            if spot.led:
                yield svg.path(svg.through(*self._leader(station, spot)), stroke=symbols.INK, stroke_width=0.8)
        for tag, spot in self._tag_spots():
            start, end = self._leader(tag.station, spot)
            yield svg.path(svg.through(start, end + unit(end - start) * 6), stroke=tag.colour, stroke_width=2)

    def _tag_spots(self) -> Iterator[tuple[Tag, Spot]]:
        return zip(self.tags, self.spots[len(self.settings) :], strict=True)

    def _pieces(self) -> Iterator[str]:
        for tag, spot in self._tag_spots():
            if tag.kind == PAWN:
                yield symbols.occupied(self.points[tag.station], self.track.radii[tag.station], tag.colour)
            yield symbols.tag(spot.box, tag.kind, tag.label, tag.colour)
        for station in self.scene.stations_with(BLOCK):
            yield symbols.blocked(self.points[station], self.track.radii[station])

    def _ridden(self) -> Iterator[str]:
        for (here, _), (there, by) in pairwise(self.scene.route):
            if by not in OFF_TRACK and (curve := self.track.curve(here, there)):
                yield symbols.ridden(curve, self.track.width(here, there))

    def _leaps(self) -> Iterator[Curve]:
        for (here, _), (there, by) in pairwise(self.scene.route):
            if here != there and (by in OFF_TRACK or not self.track.curve(here, there)):
                start, end = self.points[here], self.points[there]
                third, aside = (end - start) / 3, (end - start) * -0.18j
                tip = end + unit(aside - third) * self.reach[there]
                yield Curve(start, start + third + aside, end - third + aside, tip)
