"""The row above a frame, which is its key, and the rows below, which say what it shows."""

from collections import Counter

from mcref.drawing.palette import line_colours
from mcref.drawing.scene import BLOCK, PAWN
from mcref.drawing.spans import ALARM, FAINT, LINE_NAME, STRONG, Row, Span, columns, plain, row_columns
from mcref.drawing.terminal.frame import MOVE, PREVIEW, ROUTE, Frame
from mcref.game.verdict import Verdict
from mcref.prose import counted


def status(frame: Frame, preview: Verdict | None) -> list[Row]:
    """Two rows: the lines and the moves, or else a verdict that needs both."""
    scene, network, page = frame.scene, frame.scene.network, frame.page
    if preview is not None:
        lead = Span(*{True: ("Legal", PREVIEW), False: ("Illegal", ALARM), None: ("Undecided", STRONG)}[preview.legal])
        text = f", to {frame.focus}: {preview.reason}"
    elif frame.focus:
        lead, text = Span(frame.focus, STRONG), f": {network.describe_station(frame.focus)}"
    elif scene.moves is not None:
        lead = Span(counted(len(scene.moves), "move" if scene.origin else "opening"), STRONG)
        stops = network.stops_to(scene.goal) if scene.goal else {}
        text = "." if frame.moves.keys() <= set(frame.named) else ", not all named here."
        nearest = [name for name in frame.moves if name in stops][:6]
        for joint, name in zip([" Fewest stops from the goal:", *",,,,,"], nearest, strict=False):
            more = f"{joint} {name} ({stops[name]})"
            if columns(lead.text + text + more) > page.width:
                break
            text += more
    else:
        lead, text = Span(network.title, STRONG), ""
    lead = lead._replace(text=page.cut(lead.text, page.width // 2))
    first, *rest = page.sentence([lead, Span(text)])
    if preview is None or not rest:
        return [_lines(frame), [lead, Span(page.cut(text, max(page.width - columns(lead.text), 1)))]]
    return [first, [Span(page.cut(" ".join(plain(row).strip() for row in rest), page.width))]]


def _lines(frame: Frame) -> Row:
    """Those at the mover and at the goal, which can be read without colour, and then the others in view."""
    scene, stations, colours = frame.scene, frame.scene.network.stations, line_colours(frame.scene.network)
    served = {"Here on": scene.origin, "Goal on": scene.goal}
    groups = {title: stations[name].lines for title, name in served.items() if name}
    seen = Counter(line for name in frame.in_view for line in stations[name].lines)
    groups["Also" if groups else "Lines"] = tuple(
        it for it, _ in seen.most_common() if not any(it in named for named in groups.values())
    )
    row: list[Span] = []
    for title, lines in groups.items():
        for number, line in enumerate(lines):
            lead = Span(" " if number else f"{'  ' * bool(row)}{title} ", FAINT)
            if (
                row_columns(longer := [*row, lead, Span(frame.page.shown(line), LINE_NAME, colours[line])])
                > frame.width
            ):
                return row
            row = longer
    return row


def legend(frame: Frame, keys: str) -> Row:
    """The keys come first, and then as much of the key as fits."""
    scene, symbols = frame.scene, frame.symbols
    kinds = {piece.kind for piece in scene.pieces}
    entries = [
        (frame.moves, Span("move", MOVE), ""),
        (any(it.main_line for it in scene.network.stations.values()), Span(symbols.main_line), " main line"),
        (scene.network.zones, Span(frame.page.cut("".join(scene.network.zones[:1]), 6), FAINT), " zone"),
        (BLOCK in kinds, Span(symbols.block, ALARM), " block"),
        (kinds - {PAWN, BLOCK}, Span(symbols.token, STRONG), " token"),
        (scene.route[1:], Span(symbols.route, ROUTE), " last route"),
        (True, Span(symbols.interchange), " interchange"),
        (frame.ground.outlines.river, Span(symbols.river), " river"),
    ]
    rule = symbols.level[1]
    row = [Span(f"{rule} ", FAINT)]
    room = frame.width - columns(keys := frame.page.cut(f" {keys}", frame.width - 2))
    for is_shown, sample, meaning in entries:
        if is_shown and row_columns(longer := [*row, sample, Span(f"{meaning}  ", FAINT)]) <= room + 1:
            row = longer
    row[-1] = row[-1]._replace(text=row[-1].text.rstrip() + " ")
    return [*row, Span(rule * (room - row_columns(row)) + keys, FAINT)]
