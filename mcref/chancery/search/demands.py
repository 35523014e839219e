"""What a set of rules demands of one move, as a formula: with a token of the mover's choice, or any that serves."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import lru_cache, partial

from mcref.chancery.routes.automaton import first_fault
from mcref.chancery.routes.bestfirst import Piece, both, piece_of, pieces_of
from mcref.chancery.routes.counters import STOPS, entering
from mcref.chancery.routes.formula import Bound, Formula, bound, bounds_in, every, some
from mcref.chancery.rules.board import PLAIN_KIND, Token, kind_key
from mcref.chancery.rules.logic import If, Not
from mcref.chancery.rules.node import BOARD_READS, Condition, Node, Placing, Scene
from mcref.chancery.rules.stations import OPPOSITES
from mcref.chancery.rules.table import Places, Pointed, Tokens
from mcref.network import Route

_NEW_EACH_MOVE = {"end", *BOARD_READS}


def demands(rules: Sequence[Condition], scene: Scene, token: Token | None = None, *, sure: bool = True) -> Formula:
    """With no token given, a route may place whichever the rules call for, unless the board says `hands_off`.

    The scene must have its end, unless the rules are all `end_blind`.
    """
    if not (token or scene.placing or any(map(may_need_token, rules))):
        return rule_formula(rules[0], scene, sure) if len(rules) == 1 else _with_placing(rules, scene, sure)
    return some(_with_placing(rules, scene._replace(placing=p), sure) for p in _choices(rules, scene, token))


def open_demands(rules: Sequence[Condition], scene: Scene, token: Token | None, *, sure: bool) -> list[Piece]:
    """The same for any destination. A move must meet one of the pieces."""
    everywhere, blind = scene.atlas.everywhere, end_blind(rules)
    sighted = [rule for rule in rules if "end" in rule.reads]
    if any("placing" in rule.reads for rule in sighted):  # even where a token may go depends on the destination
        return [Piece(*each) for each in _by_end(scene, partial(demands, rules, token=token, sure=sure)).items()]
    pieces = []
    for placing in _choices(rules, scene, token):
        pieces.append(piece_of(_with_placing(blind, scene._replace(placing=placing), sure), everywhere))
    for rule in sighted:
        pieces = both(pieces, _pieces_for(rule, scene, sure)) if any(piece.ends for piece in pieces) else []
    return list(dict.fromkeys(piece for piece in pieces if piece.ends))


def _pieces_for(rule: Condition, scene: Scene, sure: bool) -> list[Piece]:
    def work_out() -> list[Piece]:
        return pieces_of(_by_end(scene, partial(rule_formula, rule, sure=sure)), scene.atlas.everywhere)

    return scene.atlas.remember(("pieces", *_all_it_reads(rule, scene), sure), work_out)


def _by_end(scene: Scene, formula_in: Callable[[Scene], Formula]) -> dict[Formula, int]:
    alike: dict[Formula, int] = {}
    for end, bit in scene.atlas.bits.items():
        formula = formula_in(scene._replace(end=end))
        alike[formula] = alike.get(formula, 0) | bit
    return alike


def burden(formula: Formula) -> int:
    """Roughly how many times larger a search grows by heeding what a rule asks of one move."""
    size = 1
    for gauge, _, least, most, parity in bounds_in(formula):
        if gauge is STOPS and most is not None:
            size *= 2 if least else 1  # a limit on stops cuts a search down by as much as it adds
        else:
            size *= gauge.breadth * (least + 1) * (2 if most else 1) * (1 if parity is None else 2)
    return size


def end_blind(rules: Sequence[Condition]) -> list[Condition]:
    """The rules that one search can serve for every destination. The rest compare something with the destination."""
    return [rule for rule in rules if "end" not in rule.reads]


def rule_formula(rule: Condition, scene: Scene, sure: bool = True) -> Formula:
    """A rule that compares a move with the previous one does not apply until there is one."""
    if "comparison" in rule.reads and not scene.board.previous and not (scene.board.fog.previous and sure):
        return True
    if "rivalry" in rule.reads and not scene.board.rival and not (scene.board.fog.rival and sure):
        return True
    if scene.end is not None and not rule.reads.isdisjoint(_NEW_EACH_MOVE):
        return rule.formula(scene, sure)
    key = "formula", *_all_it_reads(rule, scene), sure
    anywhere = scene.atlas.remember(key, lambda: rule.formula(scene._replace(end=None), sure))
    # One bound has no part that knowing the end would settle.
    return anywhere if scene.end is None or isinstance(anywhere, Bound) else rule.formula(scene, sure)


def _all_it_reads(rule: Condition, scene: Scene) -> tuple[Hashable, ...]:
    """A key for what a rule asks of a move to anywhere. Proofs ask that of many boards that differ in little."""
    reads, board = rule.reads, scene.board
    return (
        rule,
        "start" in reads and scene.start,
        "placing" in reads and scene.placing,
        "tokens" in reads and (board.tokens, board.fog),
        "pawns" in reads and (board.pawns, board.fog),
        "previous" in reads and (board.previous, board.fog.previous),
        "die" in reads and board.die,
        "turn" in reads and board.first_turn,
        "mover" in reads and board.mover,
        "rival" in reads and (board.rival, board.fog.rival),
        "past" in reads and (board.past, board.fog),
    )


def _with_placing(rules: Sequence[Condition], scene: Scene, sure: bool) -> Formula:
    atlas, placing = scene.atlas, scene.placing
    touches: Formula = True
    if not (rules or placing):
        return True
    if placing and not (not sure if scene.start is None else placing.mask & atlas.bits[scene.start]):
        touches = bound(entering(atlas, placing.mask), 1)
    return every([touches, every(rule_formula(rule, scene, sure) for rule in rules)])


def _choices(rules: Sequence[Condition], scene: Scene, token: Token | None) -> Iterator[Placing | None]:
    if token:
        yield Placing(token.kind, token.facing, scene.atlas.bits[token.station])
        return
    yield None
    if not scene.board.hands_off and any(map(may_need_token, rules)):
        yield from placings(rules, scene)


@lru_cache(1 << 10)
def may_need_token(rule: Node, wanted: bool = True) -> bool:
    """Whether placing a token could ever help a move to meet the rule."""
    if isinstance(rule, Places):
        return wanted
    if isinstance(rule, If):
        return may_need_token(rule.condition, not wanted) or may_need_token(rule.then, wanted)
    inside = wanted != isinstance(rule, Not)
    return "placing" in rule.reads and any(may_need_token(child, inside) for child in rule.children())


def token_sorts(rules: Sequence[Condition], scarce: Collection[str] = ()) -> list[tuple[str, str | None]]:
    """One token of each kind and facing that the rules can tell apart. Unmentioned kinds never all run out."""
    mentioned = [tokens for rule in rules for tokens in rule.find(Tokens)]
    kinds = {kind_key(tokens.kind): tokens.kind for tokens in mentioned if tokens.kind}
    other = PLAIN_KIND
    while kind_key(other) in kinds or kind_key(other) in scarce:
        other = f"very {other}"
    facings = dict.fromkeys([None, *(facing for tokens in mentioned for facing in tokens.facings)])
    facings |= dict.fromkeys(OPPOSITES if any(pointed for rule in rules for pointed in rule.find(Pointed)) else ())
    return [(kind, facing) for kind in [*kinds.values(), other] for facing in facings]


def placings(rules: Sequence[Condition], scene: Scene) -> Iterator[Placing]:
    """Every placing that the rules can tell apart."""
    regions = [scene.atlas.everywhere]
    for places in (places for rule in rules for places in rule.find(Places)):
        for mask in {places.where.mask(scene, True), places.where.mask(scene, False)}:
            regions = sorted({part for region in regions for part in (region & mask, region & ~mask) if part})
    for kind, facing in token_sorts(rules, scene.board.used_up):
        if scene.board.has_left(kind):
            yield from (Placing(kind, facing, region) for region in regions)


def token_for(rules: Sequence[Condition], scene: Scene, route: Route) -> Token | None:
    """The token that a route found by `demands` has to place, as late along it as may be. None if it needs none."""
    atlas, scene = scene.atlas, scene._replace(end=route[-1].station)
    for placing in _choices(rules, scene, None) if any(map(may_need_token, rules)) else ():
        if first_fault(atlas, _with_placing(rules, scene._replace(placing=placing), True), route) is None:
            if placing is None:
                return None
            station = next(hop.station for hop in reversed(route) if atlas.bits[hop.station] & placing.mask)
            return Token(placing.kind, station, placing.facing)
    return None


def fault_in(rule: Condition, scene: Scene, route: Route, token: Token | None, sure: bool = True) -> int | None:
    """The hop at which one whole move, token and all, breaks a rule. None if it obeys it."""
    placing = token and Placing(token.kind, token.facing, scene.atlas.bits[token.station])
    if (scene.start, scene.end, scene.placing) != (route[0].station, route[-1].station, placing):
        scene = scene._replace(start=route[0].station, end=route[-1].station, placing=placing)
    return first_fault(scene.atlas, rule_formula(rule, scene, sure), route)
