"""Stations by where they are: zones, banks, the ring, bearings and distances."""

from mcref.chancery.language.meanings.stations import IMPLIED, PAWN, START, all_of, one_station, plain
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.values import (
    BARE,
    Among,
    Area,
    Mark,
    Senseless,
    Zone,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.logic import Lacks
from mcref.chancery.rules.node import Test
from mcref.chancery.rules.spelling import Shares
from mcref.chancery.rules.stations import (
    RING_WAYS,
    Beyond,
    BeyondSome,
    Feature,
    InZone,
    Named,
    Nearer,
    NextTo,
    Ways,
    Within,
    ZoneBeyond,
    ZoneNumbered,
    ZonesApart,
)


def ring_and(side: str) -> Test:
    return Area(logic.any_of([Feature("ring"), Feature(side)]))


def zone_numbered(given: Amount) -> Test:
    if given.compare in ("differs", "within", "not within") or isinstance(given, Among):
        raise Senseless
    return ZoneNumbered(given.but(compare=given.compare.replace(BARE, "exactly")))


def beyond_both(one_way: Ways, another: Ways, other: Test) -> Test:
    return all_of(beyond(one_way, other), beyond(another, other))


def zones_apart(distance: Amount, other: Test = START) -> Test:
    if not isinstance(distance.value, int) or isinstance(distance, Among):
        raise Senseless
    return ZonesApart(one_station(other), distance.but(compare=distance.compare.replace(BARE, "exactly")))


def first_zone(setting: Setting) -> Test:
    return Area(_some_zones(setting.network.zones[:1]))


def zones(*named: Zone) -> Test:
    return InZone(tuple(dict.fromkeys(zone.text for zone in named)))


def zone_range(setting: Setting, first: Zone, last: Zone) -> Test:
    order = setting.network.zones
    return _some_zones(order[order.index(first.text) : order.index(last.text) + 1])


def zones_from(setting: Setting, way: str, zone: Zone) -> Test:
    order, index = setting.network.zones, setting.network.zones.index(zone.text)
    if way == "past":
        return Area(Lacks(InZone(order[: index + 1])))
    return _some_zones(order[index:] if way == "out" else order[: index + 1])


def zone_parity(setting: Setting, parity: int) -> Test:
    return _some_zones(tuple(zone for zone in setting.network.zones if zone.isdecimal() and int(zone) % 2 == parity))


def _some_zones(names: tuple[str, ...]) -> Test:
    if not names:
        raise Senseless
    return InZone(names)


def zone_beyond(way: str, other: Test = START) -> Test:
    return ZoneBeyond(one_station(other), way == "higher")


def same(aspect: str, other: Test = IMPLIED) -> Test:
    return Area(Shares(other, aspect, aspect)) if aspect != "line" else Shares(other, aspect, aspect)


def unlike(aspect: str, other: Test = IMPLIED) -> Test:
    return Lacks(Shares(other, aspect, aspect))


def beyond(heading: Ways, other: Test = START) -> Test:
    if set(heading.names) & set(RING_WAYS):
        raise Senseless
    return Beyond(one_station(other), heading)


def next_to(test: Test = START) -> Test:
    return NextTo(plain(test))


def within(stops: int, test: Test) -> Test:
    return Within(stops, plain(test))


def apart(distance: Amount, test: Test) -> Test:
    if not isinstance(distance.value, int) or distance.compare in ("odd", "even"):
        raise Senseless
    span = distance.but(compare=distance.compare.replace(BARE, "exactly")).span_at(distance.value)
    if span[:2] == (1, 1):
        return next_to(test)
    parts = [Lacks(within(span.least - 1, test))] if span.least > 0 else []
    if span.most is not None and span.most < 0:
        raise Senseless
    return all_of(*parts, *([] if span.most is None else [within(span.most, test)]))


def nearer(target: Named, how: Mark | None, further: bool = False) -> Nearer:
    return Nearer(target.names[0], further, how == Mark("direct"))


def beyond_some(heading: Ways, kind: Test = PAWN, every: bool = False) -> Test:
    if set(heading.names) & set(RING_WAYS) or kind.reads.isdisjoint({"tokens", "pawns"}):
        raise Senseless
    return BeyondSome(kind, heading, every)


def apart_from_all(distance: Amount) -> Test:
    if distance.compare not in ("at least", "more than"):
        raise Senseless
    return apart(distance, PAWN)
