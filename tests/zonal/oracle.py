"""The zonal rules written plainly on networkx. Every action is an edge of its own, and nothing is shared or kept."""

from itertools import pairwise

import networkx as nx

ACTION = 1000  # outweighs any number of stops
JUMP_STOPS = 3
FIRST, CHOOSING, OFF_LINE, END = ("first",), ("choosing",), ("off the line",), ("end",)


def edges_from(network, node, free_jump):
    """A node is a station, what the mover is on, and the zone in force. An edge that travels has a way."""
    here, on, zone = node
    stations, graph = network.stations, network.graph

    def in_zone(name):
        return network.zones[zone] in stations[name].zones

    def landings():
        main_line = [name for name in stations if stations[name].main_line and in_zone(name)]
        return [name for name in main_line if name != here and here in main_line]

    if on == FIRST:
        yield (here, CHOOSING, zone), 0, None
        yield from (((there, CHOOSING, zone), JUMP_STOPS, "jump") for there in landings() if free_jump)
        return
    for shifted in (zone - 1, zone + 1):
        if 0 <= shifted < len(network.zones):
            yield (here, on, shifted), ACTION, None
    for line in stations[here].lines:
        if line != on:
            yield (here, line, zone), 0 if on == CHOOSING else ACTION, None
    for there in filter(in_zone, graph[here]):
        if on in graph[here][there]["lines"]:
            yield (there, on, zone), 1, on
        if graph[here][there]["link"]:
            for line in stations[there].lines:
                yield (there, line, zone), 0 if on == CHOOSING else ACTION, "link"
    if on != CHOOSING:
        for there in landings():
            yield (there, on if on in stations[there].lines else OFF_LINE, zone), ACTION + JUMP_STOPS, "jump"


def travel_graph(network, origin, free_jump, via=()):
    """Nodes also count the via stations passed. `(END, station)` is a finished move."""
    graph = nx.MultiDiGraph()
    waiting = [((origin, FIRST, network.zones.index(zone)), 0) for zone in network.stations[origin].zones]
    graph.add_edges_from(("start", node, {"weight": 0, "way": None}) for node in waiting)
    while waiting:
        node, passed = source = waiting.pop()
        for to, weight, way in edges_from(network, node, free_jump):
            target = to, passed + (way is not None and via[passed : passed + 1] == (to[0],))
            if target not in graph:
                waiting.append(target)
            graph.add_edge(source, target, weight=weight, way=way, station=to[0])
            if way is not None and passed == len(via):
                graph.add_edge(source, (END, to[0]), weight=weight, way=way, station=to[0])
    return graph


def legal_moves(network, origin, free_jump=False):
    costs = nx.single_source_dijkstra_path_length(travel_graph(network, origin, free_jump), "start")
    return {name for name in network.stations if name != origin and costs.get((END, name), 2 * ACTION) < 2 * ACTION}


def legal_openings(network, goal):
    return {
        name
        for name, facts in network.graph.nodes(data=True)
        if {"3", "4", "5", "6"} & set(facts["zones"])
        and not (facts["main_line"] or len(facts["lines"]) > 1 or facts["links"] or name == goal)
    }


def plain_ride(network, origin, destination, via=()):
    """The fewest actions by track alone with one change of line at most, or None."""
    graph, costs = travel_graph(network, origin, False, via), nx.DiGraph()
    for source, target, edge in graph.edges(data=True):
        if edge["way"] != "jump":
            shifts_zone = not edge["way"] and source != "start" and source[0][2] != target[0][2]
            changes = edge["weight"] >= ACTION and not shifts_zone
            for made in range(2 - changes):
                known = costs.get_edge_data((source, made), (target, made + changes), {"weight": edge["weight"]})
                costs.add_edge((source, made), (target, made + changes), weight=min(edge["weight"], known["weight"]))
    found = nx.single_source_dijkstra_path_length(costs, ("start", 0))
    ends = [found[end] // ACTION for made in (0, 1) if (end := ((END, destination), made)) in found]
    return min(ends, default=None)


def changes_line_only_to_jump(path, edges):
    """Changing just after the jump costs the same, and that is how such an attempt is read."""
    changed = False
    for (source, target), edge in zip(pairwise(path[1:]), edges[1:], strict=True):
        if edge["way"] == "jump" and changed:
            return True
        changed = not edge["way"] and (changed or (edge["weight"] == ACTION and source[0][1] != target[0][1]))
    return False


def plainest(graph, destination):
    """The fewest actions; the plainest routes, which differ only in their ways; and whether each breaks rule 6."""
    if (END, destination) not in graph:
        return None, set(), False
    routes = []
    for path in nx.all_shortest_paths(graph, "start", (END, destination), weight="weight"):
        edges = [min(graph[a][b].values(), key=lambda edge: edge["weight"]) for a, b in pairwise(path)]
        if changes_line_only_to_jump(path, edges):
            continue
        hops = tuple((edge["station"], edge["way"]) for edge in edges if edge["way"])
        routes.append(([station for station, _ in hops], hops, any(node[1] == OFF_LINE for node, _ in path[1:-1])))
    first = min(stations for stations, _, _ in routes)
    tied = [(hops, off_line) for stations, hops, off_line in routes if stations == first]
    actions = nx.shortest_path_length(graph, "start", (END, destination), weight="weight") // ACTION
    return actions, {hops for hops, _ in tied}, all(off_line for _, off_line in tied)
