from functools import cache

import networkx
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.tournament import Pairing, play_match
from mcref.zonal.matching import Matching, members
from mcref.zonal.norepeats import NoRepeats

EDGES = st.lists(st.tuples(st.integers(0, 10), st.integers(0, 10)).filter(lambda edge: edge[0] != edge[1]), max_size=24)


@given(EDGES, st.integers(0, 10))
def test_the_matching_and_what_it_can_miss_agree_with_networkx(edges, removed):
    graph = networkx.empty_graph(11)
    graph.add_edges_from(edges)
    matching = Matching([sum(1 << other for other in graph[vertex]) for vertex in range(11)], 2**11 - 1).without(
        removed
    )
    graph.remove_node(removed)

    def size(without=None):
        return len(networkx.max_weight_matching(graph.subgraph(set(graph) - {without}), maxcardinality=True))

    assert len(matching.mates) == 2 * size()
    assert all(graph.has_edge(a, b) and matching.mates[b] == a for a, b in matching.mates.items())
    assert set(members(matching.missable)) == {vertex for vertex in graph if size(vertex) == size()}


class Moves:
    """Any directed graph, with no goal in reach."""

    goal = None

    def __init__(self, arcs):
        self.network, self.stations, self.arcs = self, list(range(11)), arcs

    def reachable(self, station):
        return {b for a, b in self.arcs if a == station}

    def wins_from(self, station):
        return False


@given(EDGES, st.lists(st.tuples(st.integers(0, 10), st.integers(0, 10)), max_size=3))
def test_a_pairing_is_never_wrong_and_is_always_found_where_moves_reverse(edges, one_way):
    moves = Moves({*edges, *(edge[::-1] for edge in edges), *(arc for arc in one_way if arc[0] != arc[1])})

    @cache
    def mover_wins(here, called):
        return any(not mover_wins(there, called | {there}) for there in moves.reachable(here) - called)

    prospects = NoRepeats(moves, [0]).prospects(moves.reachable(0), effort=0)
    assert all(it.wins in (None, not mover_wins(move, frozenset([0, move]))) for move, it in prospects.items())
    if not one_way:
        assert any(it.wins for it in prospects.values()) == mover_wins(0, frozenset([0]))


def test_the_master_holds_its_own_against_a_matching_from_both_sides_of_an_opening():
    assert play_match(Pairing("zonal", "master", "matching"), 2).won >= 1
