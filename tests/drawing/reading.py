"""A picture read back from its SVG, with geometry of its own, so that the tests judge what a reader gets."""

import re
import unicodedata
from itertools import combinations, pairwise
from xml.etree import ElementTree

from mcref.drawing.textsize import text_width

SVG = "{http://www.w3.org/2000/svg}"


def points_of(data):
    return [complex(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", data)]


def gap(box, point):
    left, top, right, bottom = box
    return abs(complex(max(left - point.real, point.real - right, 0), max(top - point.imag, point.imag - bottom, 0)))


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


class Picture:
    def __init__(self, text):
        self.root = ElementTree.fromstring(text.encode())

    def part(self, name, tag="*"):
        """The elements of one kind under the element with that id."""
        return self.root.findall(f".//*[@id='{name}']//{SVG}{tag}")

    def words(self, name):
        return ["".join(text.itertext()) for text in self.part(name, "text")]

    def rows(self, name):
        """Each row of words, with its box."""
        for text in self.part(name, "text"):
            size = float(text.get("font-size", 15))
            for row in list(text) or [text]:
                wide = sum(unicodedata.east_asian_width(character) in "WF" for character in row.text)
                width = max(text_width(row.text.strip(), size, text.get("font-weight") == "bold"), wide * size)
                x = float(row.get("x")) - width * {"middle": 0.5, "end": 1}.get(text.get("text-anchor"), 0)
                y = float(row.get("y"))
                yield "".join(text.itertext()), (x, y - 0.86 * size, x + width - 0.2, y + 0.22 * size)

    @property
    def lettering(self):
        return [row for part in ("names", "zone-notes", "pieces", "zone-names") for row in self.rows(part)]

    def discs(self, name="stations"):
        return [
            (complex(float(c.get("cx")), float(c.get("cy"))), float(c.get("r")) + 1.4)
            for c in self.part(name, "circle")
        ]

    def places(self, network):
        return {name: centre for name, (centre, _) in zip(network.stations, self.discs(), strict=True)}

    def strands(self):
        """Each piece of track: its line, its colour, its half-width, and points along it."""
        for title, path, *_ in self.part("track", "g"):
            for course in path.get("d").split("M")[1:]:
                corners, points = points_of(course), []
                for a, b in pairwise(corners):
                    count = int(abs(b - a) / 3) + 1
                    points += [a + (b - a) * index / count for index in range(count)]
                yield title.text, path.get("stroke"), float(path.get("stroke-width")) / 2, [*points, corners[-1]]

    def overlapping(self, rows=None):
        return [(a, b) for (a, one), (b, other) in combinations(rows or self.lettering, 2) if overlap(one, other)]

    def obscured(self):
        """The names that touch track or a station's symbol."""
        near = {}
        for point, radius in [*self.discs(), *((p, half) for _, _, half, points in self.strands() for p in points)]:
            near.setdefault((point.real // 100, point.imag // 100), []).append((point, radius))
        return {
            name
            for name, box in self.rows("names")
            for column in range(int(box[0] - 25) // 100, int(box[2] + 25) // 100 + 1)
            for row in range(int(box[1] - 25) // 100, int(box[3] + 25) // 100 + 1)
            if any(gap(box, point) < radius for point, radius in near.get((column, row), ()))
        }

    def off_the_page(self):
        x, y, width, height = map(float, self.root.get("viewBox").split())
        rows = [*self.lettering, *self.rows("heading"), *self.rows("key")]
        return [name for name, (a, b, c, d) in rows if a < x or b < y or c > x + width or d > y + height]

    def edges(self, name):
        """The straight pieces of a path."""
        parts = self.root.find(f".//*[@id='{name}']").get("d").split("M")[1:]
        return [edge for part in parts for edge in pairwise(points_of(part))]

    def inside(self, name, places):
        """The places that a path of closed loops fills, by the even-odd rule."""
        edges = self.edges(name)
        return {place for place, at in places.items() if crossings(at, at + 1e5 + 7.3j, edges) % 2}


def crossings(start, end, edges):
    def apart(a, b, one, other):
        return ((one - a) * (b - a).conjugate()).imag * ((other - a) * (b - a).conjugate()).imag < 0

    return sum(apart(start, end, a, b) and apart(a, b, start, end) for a, b in edges)
