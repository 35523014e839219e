"""Maps made to be awkward to draw."""

import json
import math
import random

from tests.support import small_map

SCRIPTS = {
    "latin": "abcdefghilmnoprstuwWM",
    "japanese": "新神戸三宮県庁前大倉山湊川公園ハーバランド",
    "korean": "서면부산역해운대노포동래연산",
    "cyrillic": "ЖШЩмосквапрудыфю",
    "mixed": "aé&<>\"'海서ЖاלWi🚇",
}


def network_of(lines, stations=None, **rest):
    """JSON is YAML, and quotes every name."""
    data = {"lines": lines, **({"stations": stations} if stations else {}), **rest}
    return small_map(json.dumps(data, ensure_ascii=False))


def generated(seed, lines=5, stops=9, script="latin", placed=1.0, spread=0.01):
    """Lines that wander across a city, sharing a station wherever they come close."""
    chance = random.Random(seed)
    at_corner, stations, runs = {}, {}, {}
    for line in range(lines):
        heading, run = chance.uniform(0, 2 * math.pi), []
        x = chance.gauss(0, lines**0.5) - stops / 2 * math.cos(heading)
        y = chance.gauss(0, lines**0.5) - stops / 2 * math.sin(heading)
        while len(run) < stops:
            corner = round(x), round(y)
            if corner not in at_corner:
                words = ("".join(chance.choices(SCRIPTS[script], k=chance.randint(2, 8))) for _ in range(2))
                name = at_corner[corner] = f"{' '.join(words)} {len(stations)}"
                stations[name] = {"zones": 1 + int(5 * math.hypot(x, y) / stops), "main_line": chance.random() < 0.1}
                if chance.random() < placed:
                    stations[name]["at"] = [round(40 + y * spread, 6), round(x * spread, 6)]
            if at_corner[corner] not in run[-1:]:
                run.append(at_corner[corner])
            heading += chance.gauss(0, 0.2)
            x, y = x + math.cos(heading), y + math.sin(heading)
        runs[f"L{line}"] = run
    return network_of(runs, stations, goal=next(iter(stations)))
