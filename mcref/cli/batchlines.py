"""Reading the lines of a batch: `A to B`, or columns parted by commas, semicolons or tabs."""

from __future__ import annotations

import csv
import re

from mcref.errors import InvalidCall, McrefError
from mcref.files.text import check_length
from mcref.game.calls import MoveCall, parse_move, parse_stations
from mcref.network import Network
from mcref.prose import quoted

SEPARATORS = "\t;,"
_PADDING = ' "\xa0' + SEPARATORS


def is_blank(line: str) -> bool:
    """A spreadsheet writes an empty row as its separators alone."""
    return not line.strip(_PADDING).strip()


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


class BatchReader:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.separator = ""
        self.header: list[str] = []

    def take_header(self, line: str) -> bool:
        """Whether the line is a header. If so, its columns hold for the lines that follow."""
        if "from" not in line.lower():
            return False
        for separator in SEPARATORS:
            names = [cell.lower() for cell in _cells(line, separator)]
            if "from" in names and "to" in names:
                self.separator, self.header = separator, names
                return True
        return False

    def read(self, line: str) -> MoveCall:
        check_length(line)
        if self.header and self.separator in line and (call := self._by_header(line)):
            return call
        if not any(mark in line for mark in '"\t;,'):
            return parse_move(self.network, line.strip())
        readings = [self._filled(line, separator) for separator in SEPARATORS if separator in line]
        readings = [cells for cells in readings if len(cells) > 1] or [self._filled(line, ",")]
        if "\t" in line.strip():
            return self._pair(readings[0], "\t")
        whole = line.strip(_PADDING)
        try:
            return self._as_call(whole, readings)
        except McrefError:
            if len(readings[0]) == 1 or re.search(r"(?i)\sto\s", whole):
                raise
        return self._pair(readings[0], ",")

    def _as_call(self, whole: str, readings: list[list[str]]) -> MoveCall:
        """Two names side by side win over one name with a suffix, as in `Bank,Waterloo`."""
        if not self.network.names.is_whole_name(whole):
            for cells in readings:
                if len(cells) == 2 and all(len(self.network.names.candidates(cell)) == 1 for cell in cells):
                    return self._pair(cells, ",")
        return parse_move(self.network, whole)

    def _filled(self, line: str, separator: str) -> list[str]:
        return [cell for cell in _cells(line, separator) if cell]

    def _by_header(self, line: str) -> MoveCall | None:
        cells = _cells(line, self.separator)
        if any(cells[len(self.header) :]):
            if [name for name in self.header if name] == ["from", "to"]:
                return None
            raise InvalidCall("This row has more columns than the header. Quote a name that holds a comma.")
        row = dict(zip(self.header, cells, strict=False))
        origin, destination = row.get("from", ""), row.get("to", "")
        if not destination and self.header[0] == "from" and not any(cells[1:]):
            return parse_move(self.network, origin)
        if not destination:
            raise InvalidCall("The `to` column is empty. For an opening, leave `from` empty instead.")
        resolve = self.network.resolve
        via = parse_stations(self.network, row.get("via") or None)
        return MoveCall(resolve(origin) if origin else None, resolve(destination), via)

    def _pair(self, cells: list[str], separator: str) -> MoveCall:
        """Two stations out of the cells. A name with commas in it has been cut into several."""
        resolve, candidates = self.network.resolve, self.network.names.candidates
        if len(cells) == 1:
            return parse_move(self.network, cells[0])
        cuts = [(", ".join(cells[:n]), ", ".join(cells[n:])) for n in range(1, min(len(cells), 8))]
        if len(cells) > 2:
            whole = self.network.names.is_whole_name
            cuts = [
                cut
                for cut, n in zip(cuts, range(1, 8), strict=False)
                if separator != "\t" and (n == 1 or whole(cut[0])) and (n == len(cells) - 1 or whole(cut[1]))
            ]
            cuts = [cut for cut in cuts if all(map(candidates, cut))] or cuts
        if len(cuts) != 1:
            raise InvalidCall(
                f"{quoted(', '.join(cells))} has {len(cells)} columns, and a call has two. Quote a name that holds "
                "a comma, or add a header such as from,to,via."
            )
        return MoveCall(resolve(cuts[0][0]), resolve(cuts[0][1]))

    def could_be_title(self, line: str) -> bool:
        """Whether no part of the line is a station, or even a mistyped one."""
        from mcref.network.nearest import PLAINLY_A_TYPO, nearest_stations

        parts = [part.strip(_PADDING) for part in re.split(r"(?i)[\t;,]|\sto\s", line)[:8]]
        network = self.network
        return not any(
            network.names.candidates(part) or nearest_stations(network, part, PLAINLY_A_TYPO)
            for part in parts
            if len(part) > 2
        )
