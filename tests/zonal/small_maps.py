"""Small zoned maps for the zonal tests: a way to write one in a line or two, and a source of odd ones."""

import json

from hypothesis import strategies as st

from tests.support import small_map

NAMES = "ABCDEFGH"


def zoned_map(lines, zones, main_line=(), links=(), goal=None, zones_in_order=()):
    """`lines` gives each line's runs, and `zones` each station's. A string stands for a list of one-letter names."""
    stations = {
        name: {"zones": str(zones[name]), "main_line": "yes" if name in main_line else "no"}
        for runs in lines.values()
        for run in runs
        for name in run
    }
    data = {
        "lines": {line: {"runs": [list(run) for run in runs]} for line, runs in lines.items()},
        "links": [list(link) for link in links],
        "stations": stations,
    }
    data |= {"zones": zones_in_order} if zones_in_order else {}
    return small_map(json.dumps(data | ({"goal": goal} if goal else {}), ensure_ascii=False))


def one_line(*zones, goal=None):
    """Stations A, B, C and so on, in these zones."""
    return zoned_map({"Red": [NAMES[: len(zones)]]}, dict(zip(NAMES, zones, strict=False)), goal=goal)


@st.composite
def zoned_maps(draw):
    run = st.lists(st.sampled_from(NAMES), min_size=2, max_size=5, unique=True)
    lines = {}
    for line in ("Red", "Blue", "Green")[: draw(st.integers(1, 3))]:
        lines[line] = [trunk := draw(run)]
        if draw(st.booleans()):
            junction = draw(st.sampled_from(trunk))
            branch = [junction, *(name for name in draw(run) if name != junction)]
            lines[line].append(branch)
    names = sorted({name for runs in lines.values() for run in runs for name in run})
    zone = st.sampled_from(["3", "3", "2", "4", "2/3", "3/4", "1", "5", "2/3/4"])
    link = st.lists(st.sampled_from(names), min_size=2, max_size=2, unique=True)
    return zoned_map(
        lines,
        {name: draw(zone) for name in names},
        [name for name in names if draw(st.booleans())],
        draw(st.lists(link, max_size=2, unique_by=frozenset)),
        draw(st.sampled_from(names)),
    )
