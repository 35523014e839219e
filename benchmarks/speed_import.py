"""Importing a feed: the zip that MCREF_BENCH_FEED names, or else a generated one of New York's size."""

import math
import os
import sys
import tempfile
import zipfile

from benchmarks.measure import MCREF, Figure, seconds_and_megabytes

MOST_SECONDS, MOST_MEGABYTES = 10, 200
LINES, STATIONS_A_LINE, TRIPS_A_LINE = 14, 31, 1_140

_BARE_READ = """
import csv, io, sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
name = next(name for name in archive.namelist() if name.split("/")[-1] == "stop_times.txt")
for row in csv.reader(io.TextIOWrapper(archive.open(name), "utf-8", "replace")):
    pass
"""


def write_feed(path):
    """Lines that cross at one station, with two platforms to a station, and every fifth trip an express."""
    stops = ["stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station"]
    routes = ["route_id,route_short_name,route_type"]
    trips = ["route_id,service_id,trip_id"]
    calls = ["trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type"]
    for line in range(LINES):
        angle = math.pi * line / LINES
        routes.append(f"{line},{line + 1},1")
        stations = [f"{line}-{number}" for number in range(STATIONS_A_LINE)]
        for out, key in enumerate(stations, -(STATIONS_A_LINE // 2)):
            name = f"{line + 1}{'NS'[out < 0]} {abs(out)} St" if out else "Central"
            place = f"{name},{40.7 + 0.01 * out * math.sin(angle):.6f},{-74 + 0.013 * out * math.cos(angle):.6f}"
            stops += [f"{key},{place},1,", f"{key}N,{place},0,{key}", f"{key}S,{place},0,{key}"]
        for number in range(TRIPS_A_LINE):
            trip = f"SPRING-GENERAL-{line:04}-Weekday-00_{number:06}_R03"
            trips.append(f"{line},Weekday,{trip}")
            served = stations[:: (1 if number % 5 else 2) * (-1) ** number]
            for place, key in enumerate(served, 1):
                time = f"{(number + place) // 60:02}:{(number + place) % 60:02}:00"
                calls.append(f"{trip},{time},{time},{key}{'NS'[number % 2]},{place},0,0")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, rows in {"stops": stops, "routes": routes, "trips": trips, "stop_times": calls}.items():
            archive.writestr(f"{name}.txt", "\n".join(rows) + "\n")
    return f"a generated feed of {len(calls) - 1:,} calls"


def figures():
    with tempfile.TemporaryDirectory() as folder:
        if feed := os.environ.get("MCREF_BENCH_FEED"):
            described = os.path.basename(feed)
        else:
            described = write_feed(feed := f"{folder}/feed.zip")
        commands = [MCREF, "map", "import", feed, "--rings", "6"], [sys.executable, "-c", _BARE_READ, feed]
        rounds = [[seconds_and_megabytes(command, statuses=(0,)) for command in commands] for _ in range(3)]
    (seconds, megabytes), (bare_seconds, bare_megabytes) = (sorted(runs)[1] for runs in zip(*rounds, strict=True))
    yield Figure(
        f"`map import` of {described}",
        f"{seconds:.1f} s, {megabytes:.0f} MB",
        f"csv alone reading its stop_times.txt: {bare_seconds:.1f} s, {bare_megabytes:.0f} MB",
        f"under {MOST_SECONDS} s and {MOST_MEGABYTES} MB",
        seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES,
    )
