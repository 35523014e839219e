"""The whole board as one SVG picture."""

from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import tostring

import shapely

from mcref.drawing import key, svg, symbols
from mcref.drawing.backdrop import Backdrop
from mcref.drawing.labels import SIZE, Placer, Spot, Wanted, forms_of
from mcref.drawing.layout import diagram_of
from mcref.drawing.palette import printed_colours
from mcref.drawing.scene import BLOCK, PAWN, Scene
from mcref.drawing.shapes import Box, lines, points_of, rounded, unit
from mcref.drawing.svg import Element
from mcref.drawing.symbols import Tag, tags_of
from mcref.drawing.textsize import FONTS
from mcref.drawing.track import Track

SIGNATURE = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Drawn by mcref. -->\n'
"""How every picture begins, in every release, so that a file can be known for one of ours."""

_MARGIN, _NARROWEST = 24.0, 640.0


def draw_picture(scene: Scene, geographic: bool = False) -> str:
    """The text of an SVG file. The same scene always gives the same text."""
    return SIGNATURE + tostring(Picture(scene, geographic).drawn(), encoding="unicode")


class Picture:
    def __init__(self, scene: Scene, geographic: bool = False) -> None:
        self.scene = scene
        self.network = network = scene.network
        self.colours = printed_colours(network)
        self.track = Track(network, diagram_of(network, geographic))
        self.points = self.track.points
        self.backdrop = Backdrop(self.track)
        self.forms = {name: forms_of(name, self.backdrop.zone_note(name), name == scene.goal) for name in self.points}
        self.tags = list(tags_of(scene, self.colours))
        marked = {*(scene.moves or ()), *scene.undecided, *(it.station for it in self.tags if it.kind != symbols.LINE)}
        self.reach = {
            name: radius + symbols.HALO * (1.7 if name == scene.goal else name in marked)
            for name, radius in self.track.radii.items()
        }
        wanted = [Wanted(name, [form.size for form in forms]) for name, forms in self.forms.items()]
        wanted += [Wanted(tag.station, [symbols.tag_size(tag.label)], always_led=True) for tag in self.tags]
        self.placer = Placer(self.track, self.reach, wanted)
        self.spots = self.placer.place()

    def drawn(self) -> Element:
        courses = lines([*(self.track.course(*step) for step in self.network.steps), *self._leaps()])
        area = Box(*shapely.total_bounds([*courses, *(shapely.box(*spot.box) for spot in self.spots)])).grown(30)
        area = Box(*map(round, Box.centred(area.centre, complex(max(area.size.real, _NARROWEST), area.size.imag))))
        above = key.heading(self.scene, 0, area.size.real).height + 10
        title = key.heading(self.scene, area.corner - 1j * above, area.size.real)
        legend = key.key(self.scene, self.colours, self.backdrop, complex(area.left, area.bottom + 20), area.size.real)
        page = Box(area.left, round(area.top - above), area.right, round(area.bottom + 20 + legend.height)).grown(
            _MARGIN
        )
        content = [
            svg.element("title", self.network.title),
            svg.rectangle(page, fill=symbols.PAPER),
            svg.group(title.parts, id="heading"),
            svg.group((layer for layer in self._layers(area) if len(layer) or layer.tag != "g"), id="map"),
            svg.group(legend.parts, id="key"),
        ]
        view = f"{page.left:.0f} {page.top:.0f} {page.size.real:.0f} {page.size.imag:.0f}"
        return svg.element(
            "svg", content, xmlns="http://www.w3.org/2000/svg", viewBox=view, font_family=FONTS, fill=symbols.INK
        )

    def _layers(self, area: Box) -> Iterator[Element]:
        scene, points, radii = self.scene, self.points, self.track.radii
        yield from self.backdrop.ground(area)
        yield svg.group(self.backdrop.numerals(area, self.placer.is_free), id="zone-names", fill="#B5AE9A")
        leaps = (part for course in self._leaps() for part in symbols.leap(course, self.placer.is_lettered))
        ridden = (symbols.ridden(self.track.course(*step), self.track.width(*step)) for step in scene.ridden())
        yield svg.group(chain(ridden, leaps), id="route")
        marked = sorted({*(scene.moves or ()), *scene.undecided})
        yield svg.group((symbols.reachable(points[n], radii[n], n not in scene.undecided) for n in marked), id="moves")
        yield svg.group(self._lines(), id="track", fill="none", stroke_linejoin="round")
        yield svg.group(
            (part for ends in self.network.links for part in symbols.link(self.track.course(*ends))), id="links"
        )
        if scene.goal:
            yield symbols.goal(points[scene.goal], radii[scene.goal])
        yield svg.group(self._leaders(), id="leaders", fill="none")
        yield svg.group(self._stations(), id="stations")
        yield from self._names()
        yield svg.group(self._pieces(), id="pieces")

    def _lines(self) -> Iterator[Element]:
        cores = symbols.line_cores(self.network)
        courses: dict[tuple[str, float], list[list[complex]]] = {}
        for line, course, width in self.track.strands():
            courses.setdefault((line, width), []).append(course)
        # Striped lines go on top, since a solid one is easier to follow under them.
        for (line, width), strands in sorted(courses.items(), key=lambda item: bool(cores[item[0][0]])):
            named = svg.element("title", self.network.lines[line].label)
            yield svg.group([named, *symbols.track(strands, width, self.colours[line], cores[line])])

    def _stations(self) -> Iterator[Element]:
        for name, station in self.network.stations.items():
            colour = None if station.interchange else self.colours[station.lines[0]]
            yield from symbols.station(self.points[name], self.track.radii[name], colour, station.main_line)

    def _names(self) -> Iterator[Element]:
        plates, names, notes = [], [], []
        for (station, forms), spot in zip(self.forms.items(), self.spots, strict=False):
            name, note = forms[spot.form].drawn(spot.box, self.points[station])
            names.append(name)
            notes += note
            if station in (self.scene.moves or ()):
                plates.append(svg.rectangle(spot.box.grown(1), rx=3, fill=symbols.REACHABLE))
            elif not spot.clear:
                plates.append(svg.rectangle(spot.box, rx=3, fill=symbols.PAPER, fill_opacity="0.85"))
        yield svg.group(plates, id="plates")
        yield svg.group(names, id="names", font_size=SIZE)
        yield svg.group(notes, id="zone-notes")

    def _leader(self, station: str, spot: Spot) -> tuple[complex, complex]:
        point = self.points[station]
        end = points_of(shapely.shortest_line(shapely.Point(point.real, point.imag), shapely.box(*spot.box)))[-1]
        return point + unit(end - point) * self.track.radii[station], end

    def _leaders(self) -> Iterator[Element]:
        for station, spot in zip(self.forms, self.spots, strict=False):
            if spot.led:
                yield svg.path(self._leader(station, spot), stroke=symbols.INK, stroke_width=1)
        for tag, spot in self._tag_spots():
            start, end = self._leader(tag.station, spot)
            yield svg.path((start, end + unit(end - start) * 6), stroke=tag.colour, stroke_width=2)

    def _tag_spots(self) -> Iterator[tuple[Tag, Spot]]:
        return zip(self.tags, self.spots[len(self.forms) :], strict=True)

    def _pieces(self) -> Iterator[Element]:
        for tag, spot in self._tag_spots():
            if tag.kind == PAWN:
                yield symbols.occupied(self.points[tag.station], self.track.radii[tag.station], tag.colour)
            yield from symbols.tag(spot.box, tag.kind, tag.label, tag.colour)
        for station in self.scene.stations_with(BLOCK):
            yield from symbols.blocked(self.points[station], self.track.radii[station])

    def _leaps(self) -> Iterator[list[complex]]:
        for here, there in self.scene.leaps():
            start, end = self.points[here], self.points[there]
            third, aside = (end - start) / 3, (end - start) * -0.14j
            tip = end + unit(aside - third) * self.reach[there]
            yield rounded([start, start + third + aside, end - third + aside, tip], abs(third))
