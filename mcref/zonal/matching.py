"""Maximum matchings by Edmonds's blossom algorithm, on sets of vertices that are the bits of an integer.

networkx finds one matching. A bot needs dozens a move, and for each the vertices that some maximum matching misses
(the Gallai-Edmonds set), so this one is updated as vertices are removed.
"""

from collections.abc import Iterator, Sequence
from typing import Self


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits).bit_length() - 1
        bits ^= lowest


class Matching:
    """`neighbours` must be symmetric. `mates` is any matching to start from."""

    def __init__(self, neighbours: Sequence[int], vertices: int, mates: dict[int, int] | None = None) -> None:
        self.neighbours, self.vertices, self.mates = neighbours, vertices, mates or {}
        # A search that fails once fails for good, so one pass is enough.
        self.missable = 0
        failed = [root for root in members(vertices) if root not in self.mates and self._search(root)]
        for root in failed:
            self.missable |= self._search(root)

    def without(self, vertex: int) -> Self:
        mates = dict(self.mates)
        mates.pop(mates.pop(vertex, -1), None)
        return type(self)(self.neighbours, self.vertices & ~(1 << vertex), mates)

    def _search(self, root: int) -> int:
        """Augments from the root and gives 0, or else gives the vertices at the end of an even alternating path."""
        mates, queue, even, odd = self.mates, [root], 1 << root, 0
        parents: dict[int, int] = {}
        bases: dict[int, int] = {}
        blossoms: dict[int, int] = {}

        def base(vertex: int) -> int:
            while vertex in bases:
                vertex = bases[vertex]
            return vertex

        def ancestors(vertex: int) -> list[int]:
            path = [base(vertex)]
            while path[-1] in mates:
                path.append(base(parents[mates[path[-1]]]))
            return path

        for here in queue:
            while onward := self.neighbours[here] & self.vertices & ~odd & ~blossoms.get(base(here), 0):
                there = (onward & -onward).bit_length() - 1
                if even >> there & 1:
                    above = set(ancestors(here))
                    top = next(vertex for vertex in ancestors(there) if vertex in above)
                    merged = {top}
                    for near, far in (here, there), (there, here):
                        while base(near) != top:
                            parents[near], far = far, mates[near]
                            merged |= {base(near), base(far)}
                            if odd >> far & 1:
                                odd, even = odd ^ 1 << far, even | 1 << far
                                queue.append(far)
                            near = parents[far]
                    blossoms[top] = sum(blossoms.get(vertex, 1 << vertex) for vertex in merged)
                    bases |= dict.fromkeys(merged - {top}, top)
                elif there in mates:
                    parents[there], odd, even = here, odd | 1 << there, even | 1 << mates[there]
                    queue.append(mates[there])
                else:
                    parents[there] = here
                    while there >= 0:
                        here = parents[there]
                        mates[there], mates[here], there = here, there, mates.get(here, -1)
                    return 0
        return even
