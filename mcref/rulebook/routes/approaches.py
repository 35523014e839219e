"""Working back from a destination. If bans wall it in, this ends at once, where a search would cover the whole map."""

from __future__ import annotations

from collections.abc import Callable

from mcref.rulebook.routes.atlas import Atlas
from mcref.rulebook.routes.formula import Formula, bans_in


def approaches(atlas: Atlas, formula: Formula, destination: str, spend: Callable[[int], None]) -> set[int] | None:
    """The arcs from which the destination can be reached by no step that the formula bans. None if it bans none."""
    banned = [(ban.gauge, atlas.table(("read by", ban.gauge), dict[int, object])) for ban in bans_in(formula)]
    if not banned:
        return None
    found = set(waiting := list(atlas.arcs_at(destination)))
    while waiting:
        for arc, step in atlas.inward(waiting.pop()):
            if arc in found:
                continue
            for gauge, read in banned:
                if step.number not in read:
                    read[step.number] = gauge.read(step)
                if read[step.number]:
                    break
            else:
                found.add(arc)
                waiting.append(arc)
    spend(len(found) // 4)
    return found
