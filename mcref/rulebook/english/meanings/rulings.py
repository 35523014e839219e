"""Must, may not and only; if, unless and except."""

from __future__ import annotations

from functools import reduce

from mcref.rulebook.english.meanings import deeds, facts
from mcref.rulebook.english.meanings.counting import BARE, measured
from mcref.rulebook.english.meanings.deeds import MOVE, attach, limited
from mcref.rulebook.english.meanings.registry import builder, map_builder
from mcref.rulebook.english.meanings.stations import others, plain
from mcref.rulebook.english.setting import Setting
from mcref.rulebook.english.values import (
    Area,
    AsDestination,
    Complaint,
    DoIt,
    Exempt,
    Given,
    Kind,
    Mark,
    Measure,
    Modal,
    Permit,
    Player,
    Qualified,
    Senseless,
    SuchOne,
    There,
    ThisMove,
    Verb,
    Where,
    one,
    the,
)
from mcref.rulebook.tree import logic
from mcref.rulebook.tree.acts import Act, At, Count, Counted
from mcref.rulebook.tree.amounts import SOME, Amount
from mcref.rulebook.tree.base import Condition, Node, Test
from mcref.rulebook.tree.choices import Lines, Ways
from mcref.rulebook.tree.logic import All, Either, If, Not, negation
from mcref.rulebook.tree.names import Measured, Trait
from mcref.rulebook.tree.places import ANYWHERE, Beyond, Named, OnLine
from mcref.rulebook.tree.situation import Bears, Exists, Mover, Places, Previously, Rolls, Tokens


@builder
def modal(name: str) -> Modal:
    return Modal(name)


@builder
def rule(*values: object) -> Condition:
    mood, deed, subject = the(Modal, values).text, the(Condition, values), one(Given, values)
    if Mark("next move") in values and not isinstance(deed, DoIt):
        deed = ThisMove(deed)
    if mood == "nowhere":
        mood, deed = "never", attach(deed, deeds.stepwise())
    if mood in ("may", "only") and isinstance(deed, Not):
        raise Senseless
    made = Not(deed) if mood == "never" else require(deed) if mood == "must" else Permit(deed, mood == "only")
    return If(subject.condition, made) if subject else made


@builder
def forbid(*values: object) -> Condition:
    return rule(Modal("never"), *values)


@builder
def require(*values: object) -> Condition:
    deed, subject = the(Condition, values), one(Given, values)
    if deed == MOVE:
        raise Senseless
    # `Go clockwise round the ring` does not ask every move to use the ring.
    is_ring_way = (
        isinstance(deed, Count) and isinstance(deed.what, Act) and deed.what.ways and "ring" in deed.what.ways.reads
    )
    if is_ring_way and isinstance(deed, Count) and deed.amount == SOME and deed != deeds.ride_ring():
        deed = limited(deed)
    return If(subject.condition, deed) if subject else deed


@builder
def only(deed: Condition) -> Condition:
    return Permit(deed, True)


@builder
def only_they(*values: object) -> Condition:
    return If(the(Condition, values), the(Given, values).condition)


@builder
def state(*values: object) -> Condition:
    mood = values[0] if isinstance(values[0], str) else the(Modal, values).text
    said = [value for value in values if not isinstance(value, str | Modal)]
    if mood == "may" and said[0] != Mark("neither end"):
        comment = said[-1]
        if not isinstance(comment, Amount) or comment.compare not in ("at most", "between", "fewer than"):
            raise Senseless
    return facts.holds_not(*said) if mood in ("never", "nowhere") else facts.holds(*said)


@builder
def together(first: Condition, second: Condition) -> Condition:
    if isinstance(first, Rolls):
        raise Senseless
    if isinstance(second, Permit) and not second.only and isinstance(second.deed, At) and second.deed.test == There():
        # `No passing through Bank, though you may stop there` only says what was true anyway.
        if the(Act, the(Count, the(Not, (first,)).values).values).kind == "enter":
            raise Senseless
        return first
    if isinstance(first, Permit) and not first.only:
        # `You may stop at Shadwell, but not board there`: the permission forbids nothing, but supplies the place.
        if any(second.find(There)) or any(second.find(SuchOne)):
            return _with_there(second, _place_of(first.deed))
        if any(second.find(DoIt)):
            return _done(second, first.deed)
        if not isinstance(first.deed, Count) or first.deed.amount == SOME:
            return second
    return logic.all_hold([first, second])


def _place_of(deed: Condition) -> Test:
    return deed.test if isinstance(deed, At) else the(Test, (the(Act, deed.values).where,))


def _done(made: Condition, deed: Condition) -> Condition:
    """The rule with `do that` spelt out as the deed."""
    deed = deed.condition if isinstance(deed, Not) and isinstance(deed.condition, Previously) else deed
    deed = deed.condition if isinstance(deed, Previously) else deed
    match made:
        case If():
            return made.but(then=_done(made.then, deed))
        case Not(condition=DoIt(adjuncts=adjuncts)):
            return Not(reduce(attach, adjuncts, deed))
        case DoIt(adjuncts=(adjunct,)) | Permit(deed=DoIt(adjuncts=(adjunct,)), only=True):
            return _except_with(deed, adjunct)
        case Permit(deed=DoIt(adjuncts=())):
            return made.but(deed=deed)
        case DoIt(adjuncts=()):
            return deed
    raise Senseless


@builder
def but_never(*values: object) -> Condition:
    *subject, allowed, banned = values
    made = together(Permit(the(Condition, (allowed,)), False), Not(the(Condition, (banned,))))
    return If(the(Given, values).condition, made) if subject else made


@builder
def complaint(deed: Condition) -> Condition:
    return Complaint(deed)


@builder
def too_many(what: Counted) -> Condition:
    return Complaint(Count(what, Amount("too many")))


@builder
def open_to(*values: object) -> Condition:
    what = one(Lines, values) or the(Test, values)
    return If(deeds.act("ride" if isinstance(what, Lines) else "enter", what), the(Given, values).condition)


@builder
def one_way(heading: Ways, lines: Lines | None = None) -> Condition:
    if lines and "ring" not in heading.reads:
        return Not(deeds.act("ride", lines, others(heading)))
    return limited(deeds.move_way(heading))


@builder
def no_step(heading: Ways) -> Condition:
    return Not(deeds.act("ride", heading))


@builder
def no_repeats(station: Test) -> Condition:
    return facts.holds_not(station, Trait("repeated-letter"))


@builder
def allowed_if(what: Test | Lines, when: Given) -> Condition:
    return only_provided(the(Not, (ban(what),)).condition, when)


@builder
def wall(lines: Lines) -> Condition:
    return Not(deeds.cross(lines))


@map_builder
def winning(setting: Setting) -> Given:
    return Given(deeds.win(setting))


@builder
def located(place: Test, made: Condition) -> Condition:
    """`In zone 1, no changing` says where the changing is banned. Only of a move's length does it mean the start."""
    deed = made.deed if isinstance(made, Permit) else made.condition if isinstance(made, Not) else made
    if isinstance(deed, Count) and deed.what == Act("ride"):
        return If(deeds.at("start", place), made)
    adjunct = place.lines if isinstance(place, OnLine) else deeds.where(place)
    if isinstance(place, OnLine) and (heading := deeds.heading_of(deed)) and deed is not made:
        return Not(deeds.act("ride", place.lines, others(heading) if isinstance(made, Permit) else heading))
    if isinstance(made, Not) and (slot := deeds.slot_for(deed, adjunct)):
        return Not(deeds.filled(deed, *slot))
    raise Senseless


@builder
def alliterate(station: Test) -> Condition:
    return facts.holds(station, logic.any_of([Trait("alliterative"), Measured("words", Amount("exactly", 1))]))


@builder
def only_use_first(verb: Verb, test: Test) -> Condition:
    return only_use(test, verb)


@builder
def stay_aboard(lines: Lines) -> Condition:
    return Not(deeds.change_off(lines))


@builder
def must_change() -> Condition:
    return deeds.act("change")


@builder
def sized_station(how_many: Amount, unit: Measure, station: Test) -> Condition:
    return facts.holds(station, measured(how_many, unit))


@builder
def stack_limit(most: Amount, tokens: Tokens) -> Condition:
    if most.compare != "at most" or not isinstance(most.value, int):
        raise Senseless
    return Not(Places(tokens, Bears(tokens, Amount("at least", most.value))))


@builder
def the_most(number: int) -> Amount:
    return Amount("at most", number)


@builder
def as_said() -> Mark:
    return Mark("as said")


@builder
def explained(said: Complaint, reason: object) -> Condition:
    if isinstance(reason, Amount):
        return the(Count, (said.deed,)).but(amount=reason)
    if not isinstance(reason, Condition):
        return Not(said.deed)
    if any(reason.find(There)) or any(reason.find(SuchOne)):
        return _with_there(reason, _place_of(said.deed))
    return _done(reason, said.deed) if any(reason.find(DoIt)) else reason


@builder
def elliptic(*values: object) -> Condition:
    """`If you changed last time, this time you can't`."""
    return rule(*values, DoIt())


@builder
def next_move() -> Mark:
    return Mark("next move")


@builder
def after_move(deed: Condition) -> Given:
    return Given(deeds.previously(deed))


@builder
def keep_to(counted: Condition) -> Condition:
    return limited(counted)


@builder
def needs_name(test: Test) -> Condition:
    if not test.reads.isdisjoint({"tokens", "pawns"}):
        raise Senseless
    return At("end", test)


@builder
def few_of_passed(number: int, kind: Test) -> Condition:
    return deeds.act("pass", Amount("at most", number), kind)


@builder
def some_of_passed(number: int, kind: Test) -> Condition:
    return deeds.act("pass", Amount("at least", number), kind)


@builder
def none_of_passed(kind: Test) -> Condition:
    return forbid_passing(kind)


@builder
def ban_sized(kind: Test, size: Test) -> Condition:
    return ban(logic.all_of([kind, size]))


@builder
def entails(cause: Condition, made: Condition) -> Condition:
    return _guarded(made, cause)


@builder
def entails_deed(cause: Condition, deed: Condition) -> Condition:
    return If(cause, deed)


@builder
def limits_to(cause: Condition, what: Test | Lines | Condition) -> Condition:
    return If(cause, confine(what))


@builder
def capped(what: Counted, most: int) -> Condition:
    return Count(what, the_most(most))


@builder
def confined_to(deed: Condition, what: Test | Lines) -> Condition:
    return _except_with(deed, what if isinstance(what, Lines) else deeds.where(what))


@builder
def nothing_else(made: Condition) -> Condition:
    if isinstance(made, Permit):
        return made.but(only=True)
    return limited(made)


@builder
def passing_limit(how_many: Amount, kind: Test) -> Condition:
    if how_many.compare == BARE or not isinstance(how_many.value, int):
        raise Senseless
    return deeds.includes(how_many, kind)


@builder
def counted_passive(how_many: Amount, kind: Test, mood: Modal, verb: Verb | Kind) -> Condition:
    if verb.text not in ("pass", "enter"):
        raise Senseless
    return rule(mood, deeds.act(verb.text, how_many, kind))


@builder
def counted_used(counted: Condition, mood: Modal) -> Condition:
    return rule(mood, counted)


@builder
def banned_with(deed: Condition, adjunct: object) -> Condition:
    return Not(attach(deed, adjunct))


@builder
def ban_use(test: Test, verb: Verb) -> Condition:
    return Not(deeds.done_to(verb.text, test))


@builder
def only_use(test: Test, verb: Verb) -> Condition:
    return limited(deeds.done_to(verb.text, test))


@builder
def only_of_kind(kind: Test, verb: Verb, allowed: Test) -> Condition:
    return ban_use(logic.all_of([kind, logic.lacks(allowed)]), verb)


@builder
def tokens_only(tokens: Tokens, where: Test) -> Condition:
    return limited(deeds.places(tokens, where))


@builder
def needs_first(roll: Rolls, aim: Given | Condition) -> Condition:
    return If(aim.condition if isinstance(aim, Given) else aim, roll)


@builder
def only_with_first(adjunct: object, deed: Condition) -> Condition:
    return _except_with(deed, adjunct)


def _with_there(node: Condition, place: Test) -> Condition:
    def replaced(value: object) -> object:
        if isinstance(value, Node):
            return place if isinstance(value, There | SuchOne) else type(value)(*map(replaced, value.values))
        return tuple(map(replaced, value)) if isinstance(value, tuple) else value

    return the(Condition, (replaced(node),))


# Stations, lines and the river as the subject


@builder
def shut(*values: object) -> Condition:
    return Not(deeds.act("ride" if one(Lines, values) else "enter", *values))


@builder
def shut_river(*place: Test) -> Condition:
    return Not(deeds.act("river", *place))


@builder
def forbid_passing(test: Test) -> Condition:
    return Not(deeds.act("pass", test))


@builder
def ban(what: Test | Lines) -> Condition:
    if what in (ANYWHERE, AsDestination()):
        raise Senseless
    return deeds.avoid(what) if isinstance(what, Lines | Area) else Not(At("end", what))


@builder
def ban_with(test: Test, adjunct: object) -> Condition:
    return Not(attach(the(Not, (ban(test),)).condition, adjunct))


@builder
def confine(*values: object) -> Condition:
    what, subject = values[-1], one(Given, values)
    made = limited(what) if isinstance(what, Condition) else deeds.stick(one(Lines, values) or the(Test, values))
    return If(subject.condition, made) if subject else made


@builder
def no_stacking(tokens: Tokens) -> Condition:
    return Not(Places(tokens, Bears(tokens)))


@builder
def river() -> Mark:
    return Mark("river")


@builder
def any_line() -> Mark:
    return Mark("lines")


@builder
def deed_done(patient: object, verb: Verb | Kind, *adjuncts: object) -> Condition:
    deed: Condition
    match patient, verb:
        case Test() as test, Kind():
            deed = deeds.places(verb, test)
        case Test() as test, Verb(text="enter" | "pass" | "start" | "end" as name):
            deed = deeds.done_to(name, test)
        case Test() | Lines() as what, Verb(text="avoid"):
            deed = deeds.avoid(what)
        case Lines(), Verb(text="enter" | "ride" | "board"):
            deed = deeds.act("board" if verb.text == "board" else "ride", patient)
        case Lines() as lines, Verb(text="cross"):
            deed = deeds.cross(lines)
        case (Mark(text="river"), Verb(text="cross")) | (Mark(text="lines"), Verb(text="change")):
            deed = deeds.act("river" if verb.text == "cross" else "change")
        case Tokens() as tokens, Verb(text="place"):
            deed = Places(tokens)
        case _:
            raise Senseless
    for adjunct in adjuncts:
        deed = attach(deed, adjunct)
    return deed


@builder
def passive(*values: object) -> Condition:
    mood = Modal(values[0]) if isinstance(values[0], str) else the(Modal, values)
    patient, verb, *adjuncts = (value for value in values if not isinstance(value, str | Modal))
    deed = deed_done(patient, the(Verb, (verb,)) if not isinstance(verb, Kind) else verb, *adjuncts)
    if mood.text == "must" and not isinstance(deed, Not):
        # `The goal must be entered from the south` says how, not that every move enters it.
        if adjuncts or not isinstance(verb, Kind):
            return limited(deed) if adjuncts else deed
        return facts.exists_marked(verb, the(Test, (patient,)))
    if mood.text == "only" and not adjuncts and isinstance(patient, Test | Lines):
        return Permit(deed, False)
    return rule(mood, deed)


@builder
def only_passive(patient: object, verb: Verb | Kind, *adjuncts: object) -> Condition:
    if adjuncts:
        raise Senseless
    return limited(deed_done(patient, verb))


# If and unless


@builder
def given(condition: Condition) -> Given:
    return Given(condition)


@builder
def given_not(condition: Condition) -> Given:
    return Given(negation(condition), "unless")


@builder
def given_move(adjunct: object) -> Given:
    return Given(attach(MOVE, adjunct))


@builder
def player(name: Player) -> Given:
    return Given(Mover(name.text))


def _lasting(condition: Condition) -> Condition:
    """`Until` and `once` can be read only of the board. Of a deed they would need the whole game's history."""
    is_deed = any(condition.find(Count)) or any(condition.find(Places))
    if is_deed or condition.reads.isdisjoint({"tokens", "pawns", "die"}):
        raise Senseless
    return condition


@builder
def until(condition: Condition) -> Given:
    return given_not(_lasting(condition))


@builder
def once(condition: Condition) -> Given:
    return Given(_lasting(condition))


@builder
def purpose(deed: Condition) -> Given:
    return Given(deed, "purpose")


@builder
def before(deed: Condition) -> Given:
    return Given(deed, "before")


@builder
def from_setting(test: Test) -> Given:
    return Given(deeds.at("start", test))


@builder
def needs(*values: object) -> Condition:
    aim = one(Given, values)
    return If(aim.condition if aim else the(Condition, values), the(Rolls, values[::-1]))


@builder
def provided_first(*values: object) -> Condition:
    when, made = the(Given, values), the(Condition, values)
    if when.sort == "before" and not isinstance(made, Rolls | Exists):
        raise Senseless
    if when.sort == "purpose" and isinstance(made, Not | Permit) and values[0] is made:
        raise Senseless
    if isinstance(made, Permit) and not made.only and when.sort == "unless":
        return _guarded(Not(made.deed), negation(when.condition))
    return _guarded(made, when.condition)


@builder
def provided(made: Condition, when: Given) -> Condition | list[Condition]:
    if isinstance(made, If) and any(made.then.find(Permit)):
        inner = provided(made.then, when)
        return [If(made.condition, each) for each in (inner if isinstance(inner, list) else [inner])]
    if not isinstance(made, Permit) or when.sort != "if":
        return provided_first(when, made)
    deed = made.deed
    limit = _guarded(made, when.condition)
    if isinstance(deed, Count) and deed.amount.compare in ("bare", "at most", "exactly"):
        return limit
    only_if = _guarded(Not(deed), negation(when.condition))
    # `You may only go north if ...` may limit going north, or may limit you to it.
    is_heading = isinstance(deed, At) and isinstance(deed.test, Beyond)
    return [only_if, limit] if made.only and is_heading and isinstance(when.condition, At) else only_if


@builder
def only_provided(*values: object) -> Condition:
    *subject, when = (value for value in values if isinstance(value, Given))
    if when.sort != "if" or isinstance(the(Condition, values), Not):
        raise Senseless
    made = _guarded(Not(the(Condition, values)), negation(when.condition))
    return If(subject[0].condition, made) if subject else made


def _guarded(made: Condition, condition: Condition) -> Condition:
    if any(made.find(DoIt)):
        spelt_out = _done(made, condition)
        return If(condition, spelt_out) if "previous" in condition.reads else spelt_out
    denied = isinstance(condition, Not)
    inner = negation(condition) if denied else condition
    is_named = isinstance(made, Not) and isinstance(made.condition, At) and isinstance(made.condition.test, Named)
    if isinstance(inner, At) and inner.role == "it" and isinstance(made, Not) and not is_named:
        # `... unless it is blocked` narrows the stations that the ban is about.
        return Not(_narrowed(made.condition, logic.lacks(inner.test) if denied else inner.test))
    if isinstance(made, Not) and denied:
        return If(made.condition, inner)
    return If(condition, made)


def _narrowed(deed: Condition, test: Test) -> Condition:
    match deed:
        case At():
            return deed.but(test=logic.all_of([deed.test, test]))
        case Places():
            return deed.but(where=logic.all_of([deed.where, test]))
        case Count(what=Act(kind=kind) as what) if kind != "ride" or what.where:
            return deeds.filled(deed, "where", logic.all_of([what.where or ANYWHERE, test]))
        case Either():
            return Either(tuple(_narrowed(part, test) for part in deed.parts))
    raise Senseless


# Only and except


def _except_with(deed: Condition, adjunct: object) -> Condition:
    """The deed is allowed with this adjunct, and not otherwise."""
    if slot := deeds.slot_for(deed, adjunct):
        return Not(deeds.filled(deed, slot[0], deeds.opposite(slot[1])))
    if isinstance(adjunct, Lines) and (heading := deeds.heading_of(deed)):
        return _except_with(deeds.act("ride", heading), adjunct)
    whole = attach(deed, adjunct)
    if isinstance(whole, Qualified | Count | At | Places | Rolls) or deed == MOVE:
        return limited(whole)
    raise Senseless


@builder
def only_with(*values: object) -> Condition:
    subject = values[0] if isinstance(values[0], Given) else None
    deed, adjunct, *when = values[1:] if subject else values
    made = _except_with(the(Condition, (deed,)), adjunct)
    for condition in (each.condition for each in (*when, subject) if isinstance(each, Given)):
        made = If(condition, made)
    return made


@builder
def never_with(*values: object) -> Condition:
    *subject, deed, adjunct = values
    return forbid(*subject, attach(the(Condition, (deed,)), adjunct))


@builder
def instead(made: Condition, heading: Ways) -> Condition:
    return logic.all_hold([the(Not, (made,)), limited(deeds.move_way(heading))])


@builder
def exception(what: Node) -> Exempt:
    return Exempt(what)


@builder
def excepting(*values: object) -> Condition:
    made, exempt = the(Condition, values), the(Exempt, values)
    what = exempt.what
    match made:
        case If() if isinstance(made.then, Not | Permit | At):
            return made.but(then=excepting(made.then, exempt))
        case Permit(only=True):
            return excepting(limited(made.deed), exempt)
        case Not(condition=deed) if isinstance(what, Test) and not isinstance(what, There):
            return Not(_narrowed(deed, logic.lacks(plain(what))))
        case At() if isinstance(what, Test | Where):
            return made.but(test=logic.any_of([made.test, plain(what) if isinstance(what, Test) else what.test]))
        case Not(condition=Count(what=Act(lines=Lines(others=False) as lines)) as deed) if isinstance(what, Lines):
            return Not(deeds.filled(deed, "lines", Lines(tuple(n for n in lines.names if n not in what.names))))
        case Not(condition=deed) if isinstance(what, Where) and not deeds.slot_for(deed, what):
            return Not(_narrowed(deed, logic.lacks(what.test)))
        case Not(condition=deed) if not isinstance(deed, All | Either):
            return _except_with(deed, what)
        case _ if isinstance(what, Condition):
            return If(negation(what), made)
    raise Senseless
