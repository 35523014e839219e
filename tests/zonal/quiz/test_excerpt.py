"""Every question can be answered from what it shows: the printed text is read back as a map, and solved on that."""

import math
import re
from itertools import count

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcref
from mcref.cli.quizsheet import Layout
from mcref.drawing.spans import Page, plain
from mcref.errors import MapLacks
from mcref.zonal.quiz.selection import set_quiz
from tests.zonal import oracle
from tests.zonal.small_maps import zoned_map, zoned_maps


class Shown:
    """What someone with no map learns from a question."""

    def __init__(self, lines, line_names):
        self.rows = [line if isinstance(line, str) else plain(line) for line in lines]
        self.zones, self.runs, self.main_line, self.links = {}, {}, set(), set()
        self.run, self.unseen = None, (f"Unseen {number}" for number in count())
        for index, row in enumerate(self.rows):
            if fact := re.fullmatch(r"  (?:\w\) )?(.+): zone (\S+); (.+)", row):
                self.read_fact(*fact.groups(), line_names)
            elif "━" in row:
                self.read_strip(*self.rows[index - 1 : index + 3], line_names=line_names)

    def read_fact(self, name, zones, marks, line_names):
        self.zones[name] = zones
        served, *others = marks.split("; ")
        for line in (
            line for line in line_names if re.search(rf"(^|, | and ){re.escape(line)}( and |,| line|$)", served)
        ):
            self.runs.setdefault(line, []).append([name, self.nowhere()])
        self.main_line |= {name} if "main-line" in others else set()
        self.links |= {frozenset([name, mark[8:]]) for mark in others if mark.startswith("link to ")}

    def nowhere(self):
        """A station that only says which line serves its neighbour."""
        self.zones[name := next(self.unseen)] = "99"
        return name

    def read_strip(self, above, track, below, ruler="", *, line_names):
        if "zone " in below:
            below, ruler = "", below
        names = {found.start(): found[0] for row in (above, below) for found in re.finditer(r"\S+( \S+)*", row)}
        zones = {found.start(): found[1] for found in re.finditer(r"(?:zone |│)(\S+)", ruler)}
        if not track.lstrip().startswith("━"):
            label = re.search(r"━ (.+?)…? ━", track)[1]
            line = min((name for name in line_names if name.startswith(label)), key=len)
            self.runs.setdefault(line, []).append(run := [])
            self.run = run
        for stop in re.finditer("[●◎★]", track):
            self.run.append(name := names[stop.start()])
            self.zones[name] = zones[max(column for column in zones if column <= stop.start())]

    def network(self, zones):
        """The order of the zones is common knowledge."""
        for name in {name for link in self.links for name in link}.difference(self.zones):
            self.runs.setdefault("Unseen", []).append([name, self.nowhere()])
            self.zones[name] = "99"
        return zoned_map(self.runs, self.zones, self.main_line, self.links, zones_in_order=[*zones, "98", "99"])


def answers(question, shown, zones, goal, free_jump):
    """Worked out from the text alone."""
    network, text, origin = shown.network(zones), " ".join(shown.rows), question.origin

    def reach(start):
        if start is None:
            return oracle.legal_openings(network, goal)
        return oracle.legal_moves(network, start, free_jump) if start in network.stations else set()

    called = re.search(r"The calls so far: (.*?)\. (Is |\S.* is illegal|Which)", text)
    legal = reach(origin).difference(called[1].split("; ") if called else ())
    if question.kind == "which-is-legal":
        return {label for label, name in question.choices.items() if name in legal}
    if question.kind == "which-rule":
        ends = [network.stations[name] for name in (origin, question.destination)]
        if called and question.destination in called[1].split("; "):
            title = "House"
        elif all(end.main_line for end in ends):
            title = "Rule 2"
        else:
            off_line = oracle.plainest(oracle.travel_graph(network, origin, free_jump), question.destination)[2]
            title = "Rule 6" if off_line else "Rule 3"
        return {label for label, choice in question.choices.items() if choice.startswith(title)}
    if question.kind == "safe-reply":
        offered = re.search(r"Among the legal moves are (.*)\. The track", text)[1].split("; ")
        return {name for name in offered if goal not in reach(name)}
    if question.kind == "use-an-action":
        graph = oracle.travel_graph(network, origin, free_jump)
        return {name for name in legal if spends(graph, name, text)}
    return {"yes" if question.destination in legal else "no"}


def spends(graph, destination, text):
    """Whether some legal way there has the action that is asked for."""
    there = nx.single_source_dijkstra_path_length(graph, "start")
    onward = nx.single_source_dijkstra_path_length(graph.reverse(False), (oracle.END, destination))
    for source, target, edge in graph.edges(data=True):
        if source != "start" and there[source] + edge["weight"] + onward.get(target, math.inf) < 2 * oracle.ACTION:
            if edge["way"] == "jump":
                action = "has a main-line jump"
            else:
                action = "changes line" if edge["way"] or source[0][2] == target[0][2] else "another zone"
            is_real = edge["way"] == "jump" or (edge["weight"] >= oracle.ACTION and is_needed(graph, destination))
            if is_real and action in text:
                return True
    return False


def is_needed(graph, destination):
    return nx.shortest_path_length(graph, "start", (oracle.END, destination), weight="weight") >= oracle.ACTION


def assert_answerable(network, houses, many, seed):
    rules = mcref.Referee("zonal", network, houses=houses).variant
    layout = Layout(rules, Page(78), hard=False)
    for question in set_quiz(rules, many, seed).questions:
        shown = Shown(layout.question(question, "1"), list(network.lines))
        found = answers(question, shown, network.zones, rules.goal, "free-opening-jump" in houses)
        assert found and all(question.mark(answer).correct for answer in found), "\n".join([*shown.rows, str(found)])


@pytest.mark.parametrize(
    ("name", "houses", "seed"),
    [("london-2005", [], 7), ("london", ["no-repeats"], 1), ("london-2005", ["free-opening-jump"], 2)],
)
def test_london(name, houses, seed):
    assert_answerable(mcref.load_map(name), houses, 100, seed)


@given(zoned_maps(), st.booleans(), st.integers(0, 9))
def test_any_map(network, free_jump, seed):
    try:
        assert_answerable(network, ["free-opening-jump"] * free_jump, 12, seed)
    except MapLacks:
        return
