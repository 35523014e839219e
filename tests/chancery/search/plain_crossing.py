"""Where a whole route crosses a line, with the ground as the complex plane."""

from cmath import phase
from itertools import pairwise
from math import tau


def crossings(network, line, names):
    """For each crossing, the station from which the step that completes it is taken."""
    at = {name: complex(*point) for name, point in network.geometry.points.items()}
    track = {frozenset(pair) for run in network.lines[line].runs for pair in pairwise(run)}

    def straddles(one, other):
        (a, b), (c, d) = one, other
        return ((at[c] - at[a]) / (at[b] - at[a])).imag * ((at[d] - at[a]) / (at[b] - at[a])).imag < 0

    def sides_of_arms(index):
        before, here, there = names[index - 1 : index + 2]
        arms = {name for edge in track if here in edge for name in edge} - {before, here, there}
        turn = {name: phase((at[name] - at[here]) / (at[before] - at[here])) % tau for name in (there, *arms)}
        return {turn[arm] < turn[there] for arm in arms}

    joined = 0  # where the route came onto the track that it is now leaving
    for index, step in enumerate(pairwise(names)):
        if frozenset(step) not in track:
            if joined and len(set().union(*map(sides_of_arms, range(joined, index + 1)))) == 2:
                yield step[0]
            apart = (edge for edge in track if edge.isdisjoint(step))
            yield from (step[0] for edge in apart if straddles(step, edge) and straddles(edge, step))
            joined = index + 1
