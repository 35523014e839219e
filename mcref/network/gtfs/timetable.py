"""What a map needs from a feed: the routes of the modes asked for, their orders of calls, and their stops."""

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from networkx.utils import UnionFind

from mcref.errors import McrefError
from mcref.network.gtfs import limits
from mcref.network.gtfs.feed import Feed, Progress, bad_feed, past_limit
from mcref.network.gtfs.labels import clean_text
from mcref.prose import counted, listed, quoted, sampled

MODES = ("metro", "tram", "rail", "funicular", "cableway")
_TYPES = {
    "metro": (1, 12, *range(400, 700)),
    "tram": (0, 5, *range(900, 1000)),
    "rail": (2, *range(100, 200), *range(300, 400)),
    "funicular": (7, *range(1400, 1500)),
    "cableway": (6, *range(1300, 1400)),
    "bus": (3, 11, *range(200, 300), *range(700, 900)),
    "ferry": (4, *range(1000, 1100), *range(1200, 1300)),
}
_MODE_OF_TYPE = {number: mode for mode, numbers in _TYPES.items() for number in numbers}


def mode_of(route_type: int) -> str:
    return _MODE_OF_TYPE.get(route_type, "other")


def parse_modes(given: Iterable[str]) -> list[str]:
    """Each entry is one mode, or several with commas between."""
    words = [word for text in given for word in text.lower().replace(",", " ").split()] or [""]
    for word in words:
        if word not in MODES:
            message = f"There is no mode {quoted(word)}. Choose from {listed(MODES)}, as in --modes metro,tram."
            raise McrefError(message, code="unknown-mode", suggestions=MODES)
    return [mode for mode in MODES if mode in words]


Position = tuple[float, float]

_STOP_BITS = 16  # a call is packed into one number: its sequence, then its stop
_MOST_UNKNOWN_STOPS = 0.05
_DEEPEST_PARENT = 3  # boarding area, platform, station


class Route(NamedTuple):
    id: str
    short_name: str
    long_name: str
    colour: str | None
    mode: str
    patterns: Counter[tuple[str, ...]]  # each order of calls, with its number of trips
    agency: str


class Stop(NamedTuple):
    name: str
    position: Position | None
    parent: str
    zone: str
    platform_code: str


class Timetable(NamedTuple):
    routes: list[Route]
    stops: dict[str, Stop]
    main_line_stops: set[str]  # where the trains of rail routes that are not imported call
    transfers: set[tuple[str, str]]
    barred_transfers: set[tuple[str, str]]
    in_transfers: set[str]  # the stops that transfers.txt mentions at all
    pathways: list[set[str]]  # stops that passages join
    translations: dict[tuple[str, str], set[str]]  # by `("id", id)` or `("name", name)`
    areas: dict[str, set[str]]  # the names of each stop's fare areas


def read_timetable(feed: Feed, modes: Sequence[str], notes: list[str], progress: Progress | None) -> Timetable:
    routes, rail = _read_routes(feed, modes, notes)
    main_line_stops = _read_calls(feed, routes, rail, progress)
    called = {stop for route in routes.values() for pattern in route.patterns for stop in pattern}
    stops = _read_stops(feed, called | main_line_stops)
    guessed = sorted({stop.name for stop in stops.values() if not stop.name.isascii()})
    if guessed and feed.encodings["stops"] == "cp1252":
        cure = "If that is wrong, save stops.txt as UTF-8."
        notes.append(f"Read names that are not UTF-8 as Windows-1252: {sampled(guessed, 3)}. {cure}")
    if unknown := sorted(called - stops.keys()):
        names = sampled(map(quoted, unknown), 3)
        if len(unknown) > _MOST_UNKNOWN_STOPS * len(called):
            raise bad_feed(f"Trips in {feed.name} call at {names}, which stops.txt lacks. Add them there.")
        notes.append(f"Left out {counted(len(unknown), 'stop')} that stops.txt lacks: {names}.")
        for route in routes.values():
            known = (tuple(stop for stop in pattern if stop in stops) for pattern in route.patterns.elements())
            routes[route.id] = route._replace(patterns=Counter(filter(None, known)))
    if unnamed := sorted(key for key in called & stops.keys() if not (stops[key].name or stops[key].parent in stops)):
        notes.append(f"Ids stand in for missing stop names: {sampled(map(clean_text, unnamed), 3)}.")
    if idle := [route.short_name or route.long_name or route.id for route in routes.values() if not route.patterns]:
        notes.append(f"Left out {counted(len(idle), 'route')} with no trips: {sampled(map(clean_text, idle))}.")
    running = [routes[key] for key in sorted(routes) if routes[key].patterns]
    extras = _read_pathways(feed, stops), _read_translations(feed, stops), _read_areas(feed, stops)
    return Timetable(running, stops, main_line_stops & stops.keys(), *_read_transfers(feed, stops), *extras)


def _whole_number(feed: Feed, table: str, column: str, text: str) -> int:
    # A spreadsheet may have written 7 as 7.0, or 100000 as 1e+05.
    written = re.fullmatch(r"[0-9]+([.,][0-9]*)?([eE]\+?[0-9]+)?", text.strip())
    number = float(text.replace(",", ".")) if written else 0.5
    if not (number.is_integer() and number < 2 ** (63 - _STOP_BITS)):
        raise feed.fault(table, f"{column} should be a whole number, not {quoted(text)}. Mend that row.")
    return int(number)


def _read_routes(feed: Feed, modes: Sequence[str], notes: list[str]) -> tuple[dict[str, Route], set[str]]:
    """The routes wanted, and the ids of the rail routes that are not."""
    routes: dict[str, Route] = {}
    rail: set[str] = set()
    others: Counter[str] = Counter()
    optional = ["route_short_name", "route_long_name", "route_color", "agency_id"]
    for row in feed.rows("routes", ["route_id", "route_type"], optional):
        key, kind, short, long, colour, agency = map(str.strip, row)
        mode = mode_of(_whole_number(feed, "routes", "route_type", kind))
        if mode in modes:
            found = re.fullmatch("#?([0-9A-F]{6})", colour.upper())
            routes[key] = Route(
                key, clean_text(short), clean_text(long), found and f"#{found[1]}", mode, Counter(), agency
            )
            if len(routes) > limits.ROUTES:
                raise past_limit("routes", limits.ROUTES)
        else:
            others[mode] += 1
            if mode == "rail":
                rail.add(key)
    rest = listed(counted(count, f"{mode} route") for mode, count in sorted(others.items()))
    flag = f"--modes {','.join(mode for mode in MODES if mode in others or (routes and mode in modes))}"
    on_rails = any(mode in others for mode in MODES)
    if not routes and on_rails:
        raise bad_feed(f"{feed.name} has no {listed(modes, 'or')} routes, only {rest}. Try {flag}.")
    if not routes:
        only = f", only {rest}" if others else ""
        raise bad_feed(f"{feed.name} has no rail routes (metro, tram or rail){only}. Use a railway's feed.")
    if others:
        notes.append(f"Left out {rest}." + (f" For more lines, give {flag}." if on_rails else ""))
    return routes, rail


def _read_calls(feed: Feed, routes: dict[str, Route], rail: set[str], progress: Progress | None) -> set[str]:
    """Fills in each route's patterns, and gives the stops at which the other rail routes call."""
    trips: dict[str, tuple[Route, array[int]] | None] = {}
    for route_id, trip_id in feed.rows("trips", ["route_id", "trip_id"]):
        if route := routes.get(route_id.strip()):
            trips[trip_id.strip()] = (route, array("q"))
        elif route_id.strip() in rail:
            trips[trip_id.strip()] = None
        if len(trips) > limits.TRIPS:
            raise past_limit("trips", limits.TRIPS)
    numbers: dict[str, int] = {}
    main_line_stops: set[str] = set()
    count = 0
    rows = feed.rows("stop_times", ["trip_id", "stop_id", "stop_sequence"], ["pickup_type", "drop_off_type"], progress)
    for trip_id, stop_id, sequence, pickup, drop_off in rows:
        trip_id = trip_id.strip()
        # A train that neither picks up nor sets down is only passing through.
        if trip_id not in trips or (pickup[:1] == "1" and drop_off[:1] == "1"):
            continue
        trip, stop_id = trips[trip_id], stop_id.strip()
        if not stop_id:  # a flexible service calls in an area instead
            continue
        if trip is None:
            main_line_stops.add(stop_id)
            continue
        plain = sequence.isdecimal() and len(sequence) < 10
        place = int(sequence) if plain else _whole_number(feed, "stop_times", "stop_sequence", sequence)
        trip[1].append(place << _STOP_BITS | numbers.setdefault(stop_id, len(numbers)))
        count += 1
        if len(numbers) > limits.STOPS:
            raise past_limit("stops", limits.STOPS)
        if count > limits.CALLS:
            raise past_limit("calls", limits.CALLS)
    stop_ids = list(numbers)
    for route, calls in filter(None, trips.values()):
        if len(calls) > 1:
            # A sequence number given twice leaves the order of those rows as it was.
            ordered = sorted(dict.fromkeys(calls), key=lambda call: call >> _STOP_BITS)
            route.patterns[tuple(stop_ids[call % (1 << _STOP_BITS)] for call in ordered)] += 1
    return main_line_stops


def _read_stops(feed: Feed, called: set[str]) -> dict[str, Stop]:
    """The stops called at, their parents and their siblings. A region's bus stops never reach memory."""
    stops: dict[str, Stop] = {}
    wanted = called
    for _ in range(_DEEPEST_PARENT):
        stops.update(_stops_among(feed, wanted))
        parents = {stop.parent for stop in stops.values()} - {""}
        if parents <= wanted:
            break
        wanted = wanted | parents
    return stops


def _stops_among(feed: Feed, wanted: Collection[str]) -> Iterator[tuple[str, Stop]]:
    optional = ["stop_lat", "stop_lon", "parent_station", "zone_id", "platform_code"]
    for row in feed.rows("stops", ["stop_id", "stop_name"], optional):
        key, name, latitude, longitude, parent, zone, code = map(str.strip, row)
        if key and (key in wanted or (parent and parent in wanted)):
            position = _position(feed, latitude, longitude)
            yield key, Stop(clean_text(name), position, parent, zone, clean_text(code))


def _position(feed: Feed, *written: str) -> Position | None:
    if not all(written):
        return None
    try:
        latitude, longitude = (float(text.replace(",", ".").replace("−", "-")) for text in written)
    except ValueError:
        latitude = longitude = float("nan")
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        cause = f"{quoted(', '.join(written))} is not a latitude and a longitude in degrees. Mend that row."
        raise feed.fault("stops", cause)
    return latitude, longitude


Pairs = set[tuple[str, str]]


def _read_transfers(feed: Feed, stops: Collection[str]) -> tuple[Pairs, Pairs, set[str]]:
    """The pairs of stops between which one may change, those between which one may not, and all that are mentioned."""
    allowed: Pairs = set()
    barred: Pairs = set()
    mentioned: set[str] = set()
    optional = ["transfer_type", "from_trip_id", "to_trip_id", "from_route_id", "to_route_id"]
    for row in feed.rows("transfers", ["from_stop_id", "to_stop_id"], optional):
        a, b, kind, *only_for = map(str.strip, row)
        # Types 4 and 5 are about staying aboard, and a bar on some trips or routes says nothing of the stations.
        if a in stops and b in stops and kind[:1] not in ("4", "5") and not (kind[:1] == "3" and any(only_for)):
            mentioned |= {a, b}
            if a != b:
                (barred if kind[:1] == "3" else allowed).add((min(a, b), max(a, b)))
    return allowed, barred - allowed, mentioned


def _read_pathways(feed: Feed, stops: Collection[str]) -> list[set[str]]:
    joined: UnionFind[str] = UnionFind()
    for a, b in feed.rows("pathways", ["from_stop_id", "to_stop_id"]):
        if a.strip() and b.strip():
            joined.union(a.strip(), b.strip())
    return [{stop for stop in group if stop in stops} for group in joined.to_sets()]


def _read_translations(feed: Feed, stops: dict[str, Stop]) -> dict[tuple[str, str], set[str]]:
    known = {("id", key) for key in stops} | {("name", stop.name) for stop in stops.values() if stop.name}
    found: dict[tuple[str, str], set[str]] = {}
    for row in feed.rows("translations", ["translation"], ["field_name", "record_id", "field_value", "trans_id"]):
        translation, field, key, value, older_value = map(str.strip, row)
        subject = ("id", key) if key else ("name", clean_text(value or older_value))
        if field in ("stop_name", "") and subject in known:
            found.setdefault(subject, set()).add(clean_text(translation))
    return found


def _read_areas(feed: Feed, stops: Collection[str]) -> dict[str, set[str]]:
    names = {key.strip(): clean_text(name) for key, name in feed.rows("areas", ["area_id"], ["area_name"])}
    areas: dict[str, set[str]] = {}
    for area, stop in (map(str.strip, row) for row in feed.rows("stop_areas", ["area_id", "stop_id"])):
        if stop in stops:
            areas.setdefault(stop, set()).add(names.get(area) or area)
    return areas


def read_about(feed: Feed) -> dict[str, str]:
    """A title and credits for the map."""
    agencies = sorted({clean_text(name) for name, _ in feed.rows("agency", ["agency_name"], ["agency_id"])} - {""})
    publishers = [clean_text(name) for name, _ in feed.rows("feed_info", ["feed_publisher_name"], ["feed_lang"])]
    source = sampled(filter(None, publishers), 2) or sampled(agencies, 2)
    credits = f"Imported from the GTFS feed of {source.rstrip('.')}." if source else "Imported from a GTFS feed."
    return {"title": listed(agencies) if len(agencies) <= 2 else "", "credits": credits}
