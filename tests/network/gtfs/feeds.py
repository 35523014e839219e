"""Small GTFS feeds, written from a few words."""

import csv
import io
import zipfile
from itertools import pairwise
from pathlib import Path

from mcref.network.gtfs import import_gtfs
from mcref.network.mapcheck import check_map


class FeedBuilder:
    """Stops stand at kilometres east and north of 0 N, 10 E. A stop that is not placed stands on its own."""

    def __init__(self):
        self.stops = {}
        self.rows = {"routes": [], "trips": [], "stop_times": [], "transfers": [], "translations": []}

    def stop(self, key, east, north=0, name=None, **columns):
        position = {"stop_lat": f"{north / 111.195:.6f}", "stop_lon": f"{10 + east / 111.195:.6f}"}
        self.stops[key] = {"stop_id": key, "stop_name": key if name is None else name, **position, **columns}
        return self

    def route(self, name, *trips, both_ways=True, kind=1, key=None, **columns):
        """Each trip is stop ids with spaces between. The train passes through one that is marked `~`."""
        key = key or f"r{len(self.rows['routes'])}"
        self.rows["routes"].append({"route_id": key, "route_short_name": name, "route_type": kind, **columns})
        orders = [trip.split() for trip in trips]
        for calls in orders + [order[::-1] for order in orders] * both_ways:
            trip = f"t{len(self.rows['trips'])}"
            self.rows["trips"].append({"route_id": key, "trip_id": trip})
            for number, call in enumerate(calls, 1):
                stop, passing = call.lstrip("~"), int(call.startswith("~"))
                if stop not in self.stops:
                    self.stop(stop, len(self.stops) + 1)
                row = {"trip_id": trip, "stop_id": stop, "stop_sequence": number}
                self.rows["stop_times"].append(row | {"pickup_type": passing, "drop_off_type": passing})
        return self

    def transfer(self, a, b, kind=2):
        self.rows["transfers"].append({"from_stop_id": a, "to_stop_id": b, "transfer_type": kind})
        return self

    def tables(self):
        tables = {}
        for name, rows in {"stops": list(self.stops.values()), **self.rows}.items():
            if rows:
                text = io.StringIO()
                writer = csv.DictWriter(text, list({key: 0 for row in rows for key in row}), lineterminator="\n")
                writer.writeheader()
                writer.writerows(rows)
                tables[f"{name}.txt"] = text.getvalue()
        return tables

    def imported(self, **settings):
        return checked_import(write_zip(self.tables()), **settings)

    def network(self, **settings):
        return self.imported(**settings).network


def write_zip(tables, path="feed.zip"):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in tables.items():
            archive.writestr(name, content)
    return path


def write_folder(tables, path="feed"):
    for name, text in tables.items():
        Path(path, name).parent.mkdir(parents=True, exist_ok=True)
        Path(path, name).write_text(text, encoding="utf-8")
    return path


def checked_import(path, **settings):
    result = import_gtfs(path, **settings)
    assert check_map(result.network.source).problems == []
    return result


def steps(network, line):
    return {" ".join(sorted(step)) for run in network.lines[line].runs for step in pairwise(run)}


def crossroads(arm=6):
    """Two lines that cross at Hub, with stations N1 to N6 and so on, a kilometre apart."""
    feed = FeedBuilder().stop("Hub", 0)
    arms = {}
    for letter, (east, north) in {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}.items():
        arms[letter] = [f"{letter}{number}" for number in range(1, arm + 1)]
        for number, key in enumerate(arms[letter], 1):
            feed.stop(key, east * number, north * number)
    feed.route("Red", " ".join([*arms["N"][::-1], "Hub", *arms["S"]]), route_color="ff0000")
    return feed.route("Blue", " ".join([*arms["W"][::-1], "Hub", *arms["E"]]), route_color="0000FF")
