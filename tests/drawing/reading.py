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
            size = float(text.get("font-size", 12))
            for row in list(text) or [text]:
                wide = sum(unicodedata.east_asian_width(character) in "WF" for character in row.text)
                width = max(text_width(row.text, size, text.get("font-weight") == "bold"), wide * size)
                x = float(row.get("x")) - width * {"middle": 0.5, "end": 1}.get(text.get("text-anchor"), 0)
                y = float(row.get("y"))
                yield "".join(text.itertext()), (x, y - 0.86 * size, x + width - 0.2, y + 0.22 * size)

    @property
    def lettering(self):
        return [row for part in ("names", "zone-notes", "pieces", "zone-names") for row in self.rows(part)]

    def discs(self, name="stations"):
        return [
            (complex(float(c.get("cx")), float(c.get("cy"))), float(c.get("r")) + 1) for c in self.part(name, "circle")
        ]

    def places(self, network):
        return {name: centre for name, (centre, _) in zip(network.stations, self.discs(), strict=True)}

    def strands(self):
        """Each curve of track: its line, its colour, its half-width, and points along it."""
        for path in self.part("track", "path"):
            for curve in path.get("d").split("M")[1:]:
                a, b, c, d = points_of(curve)
                count = int(abs(d - a) / 3) // 2 * 2 + 2
                shares = [index / count for index in range(count + 1)]
                points = [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in shares]
                yield path[0].text, path.get("stroke"), float(path.get("stroke-width")) / 2, points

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
        _, _, width, height = map(float, self.root.get("viewBox").split())
        x, y = map(float, re.findall(r"-?[\d.]+", self.root.find(".//*[@id='map']").get("transform")))
        rows = [(name, (a + x, b + y, c + x, d + y)) for name, (a, b, c, d) in self.lettering]
        rows += [*self.rows("heading"), *self.rows("key")]
        return [name for name, (a, b, c, d) in rows if min(a, b) < 0 or c > width or d > height]

    def inside(self, name, places):
        """The places that a path of closed loops fills, by the even-odd rule."""
        edges = []
        for loop in self.root.find(f".//*[@id='{name}']").get("d").split("M")[1:]:
            steering = points_of(loop)
            curves = zip(steering[::2], steering[1::2], steering[2::2], strict=False)
            corners = [place for a, b, c in curves for place in (a, (a + 2 * b + c) / 4)]
            edges += [(a.real, a.imag, b.real, b.imag) for a, b in pairwise([*corners, corners[0]])]

        def crossings(x, y):
            return sum(x < ax + (y - ay) * (bx - ax) / (by - ay) for ax, ay, bx, by in edges if (ay > y) != (by > y))

        return {place for place, point in places.items() if crossings(point.real, point.imag) % 2}
