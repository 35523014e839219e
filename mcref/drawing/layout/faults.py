"""Where a diagram would mislead: track through a station where it does not stop, or a crossing that is not real."""

import cmath
from collections import Counter
from collections.abc import Iterator, Sequence

import shapely

from mcref.drawing.shapes import crossings, dots, lines
from mcref.errors import Problem
from mcref.files.text import Source
from mcref.network import Network
from mcref.network.diagram import Diagram, Step, squares
from mcref.network.diagramfile import read_diagram
from mcref.prose import listed


def check_diagram(network: Network, source: Source) -> list[Problem]:
    problems: list[Problem] = []
    data = read_diagram(source.text, network, problems)
    if data and not problems:
        problems += [Problem(data["defined_on"][name], it) for name, it in faults(network, Diagram.from_json(data))]
    return sorted(problems)


def faults(network: Network, diagram: Diagram) -> Iterator[tuple[str, str]]:
    """Each with a station that it is about."""
    steps, names = list(network.steps), list(diagram.points)
    paths = [diagram.path(*step) for step in steps]
    shapes = lines(paths)
    for station, step in shapely.STRtree(shapes).query(dots(diagram.points.values()), "intersects").T.tolist():
        if names[station] not in steps[step]:
            yield names[station], f"{_track(steps[step])} runs through {names[station]}, where it does not stop."
    for one, other in shapely.STRtree(shapes).query(shapes, "overlaps").T.tolist():
        if one < other and not set(steps[one]) & set(steps[other]):
            yield steps[one][0], f"{_track(steps[one])} lies on top of {_track(steps[other])}."
    # The referee counts crossings from the map's positions, and only where it has them all.
    if network.missing("positions") or len({station.position for station in network.stations.values()}) < len(names):
        return
    ground = {name: complex(x, -y) for name, (x, y) in network.geometry.points.items()}
    real = Counter((one, other) for one, other, _ in crossings([[ground[a], ground[b]] for a, b in steps]))
    drawn = Counter((one, other) for one, other, _ in crossings(paths))
    for one, other in sorted((real - drawn) + (drawn - real)):
        fault = "should cross" if not drawn[one, other] else "should cross only once" if real[one, other] else ""
        yield steps[one][0], f"{_track(steps[one])} {fault or 'should not cross'} {_track(steps[other])}."
    for name in names:
        arms = sorted(network.adjacent(name), key=lambda other: cmath.phase(ground[other] - ground[name]))
        shown = sorted(arms, key=lambda other: _way_out(squares(diagram.path(name, other))))
        if shown not in [arms[turn:] + arms[:turn] for turn in range(len(arms))]:
            yield name, f"clockwise round {name}, the track should leave for {listed(arms)}."


def _track(step: Step) -> str:
    return f"the track from {step[0]} to {step[1]}"


def _way_out(path: Sequence[complex]) -> list[float]:
    """Sorts clockwise, and arms that leave together by the way that they part."""
    first = path[1] - path[0]
    return [cmath.phase(first), *(cmath.phase((square - path[0]) / first) for square in path[2:])]
