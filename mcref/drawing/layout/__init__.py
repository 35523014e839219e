"""Placing stations: `octilinear` computes a map's diagram, and `geographic` draws at once from positions."""

from typing import Any

from mcref.errors import McrefError
from mcref.files.cache import cached
from mcref.network import Network
from mcref.network.diagram import Diagram


def diagram_of(network: Network, geographic: bool = False) -> Diagram:
    """The stored diagram if it is fit to use, and otherwise one from the positions."""
    if not (geographic or diagram_fault(network)) and network.diagram:
        return network.diagram

    def computed() -> Any:
        from mcref.drawing.layout.geographic import geographic_diagram

        return geographic_diagram(network).to_json()

    return Diagram.from_json(cached("geographic", network.source.text, __file__, computed))


def diagram_fault(network: Network) -> list[str]:
    """What to tell people, if the stored diagram cannot be used."""
    try:
        _ = network.diagram
    except McrefError as error:
        return [error.message, "Until that is mended, the map is drawn from its positions."]
    return []
