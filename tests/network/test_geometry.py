import pytest

from mcref.network.geometry import Geometry


def test_longitude_is_shortened_by_the_middle_latitude():
    geometry = Geometry({"A": (59.5, 0), "B": (60.5, 2)}, [])
    assert geometry.bearing("A", "B") == pytest.approx(45)
    assert geometry.bearing("B", "A") == pytest.approx(225)
    assert geometry.distance("A", "B") == pytest.approx(157.25, abs=0.01)


def test_only_real_ground_is_gained():
    geometry = Geometry({"A": (0, 0), "B": (0, 1)}, [])
    gained = [way for way in ("north", "east", "south", "west") if geometry.gains("A", "B", way)]
    assert gained == ["east"]


@pytest.mark.parametrize(
    ("station", "inside", "outside"),
    [
        ("Oxford Circus", True, False),
        ("Bank", True, False),
        ("Victoria", False, False),
        ("Waterloo", False, True),
        ("Euston", False, True),
        ("Mornington Crescent", False, True),
    ],
)
def test_inside_on_and_outside_the_ring(london, station, inside, outside):
    assert (london.geometry.inside_ring(station), london.geometry.outside_ring(station)) == (inside, outside)
