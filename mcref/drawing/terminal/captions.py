"""The row above a frame, which is its key, and the row below, which says what it shows."""

from mcref.drawing.scene import BLOCK, PAWN
from mcref.drawing.spans import ALARM, FAINT, STRONG, Row, Span, columns, row_columns
from mcref.drawing.terminal.frame import MOVE, PREVIEW, ROUTE, Frame
from mcref.game.verdict import Verdict
from mcref.prose import counted


def status(frame: Frame, preview: Verdict | None) -> Row:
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
        for joint, name in zip([" Nearest the goal:", *",,,,,"], nearest, strict=False):
            more = f"{joint} {name} ({stops[name] if joint == ',' else counted(stops[name], 'stop')})"
            if columns(lead.text + text + more) > page.width:
                break
            text += more
    else:
        lead, text = Span(network.title, STRONG), ""
    lead = lead._replace(text=page.cut(lead.text, page.width // 2))
    return [lead, Span(page.cut(text, max(page.width - columns(lead.text), 1)))]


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
