"""And, or, not and if, for tests and for conditions."""

from collections.abc import Iterable

from mcref.chancery.routes.formula import Formula, every, negated, some
from mcref.chancery.rules.node import Condition, Scene, Test
from mcref.chancery.rules.stations import Named


class Lacks(Test):
    test: Test

    def stations(self, scene: Scene, sure: bool) -> int:
        return scene.atlas.everywhere & ~self.test.mask(scene, not sure)

    def says(self) -> str:
        if isinstance(self.test, AllOf | AnyOf | Lacks):
            return f"is not ({self.test.noun()})"
        verb, _, rest = self.test.says().replace("starts and ends", "starts and end").partition(" ")
        return (
            f"{verb} not {rest}"
            if verb in ("is", "was")
            else f"does not {'have' if verb == 'has' else verb[:-1]} {rest}"
        )


class AllOf(Test):
    tests: tuple[Test, ...]

    def stations(self, scene: Scene, sure: bool) -> int:
        mask = scene.atlas.everywhere
        for test in self.tests:
            mask &= test.mask(scene, sure)
        return mask

    def says(self) -> str:
        return " and ".join(map(_member, self.tests))

    def noun(self) -> str:
        return self.long_noun()


class AnyOf(Test):
    tests: tuple[Test, ...]

    def stations(self, scene: Scene, sure: bool) -> int:
        mask = 0
        for test in self.tests:
            mask |= test.mask(scene, sure)
        return mask

    def says(self) -> str:
        return " or ".join(map(_member, self.tests))

    def noun(self) -> str:
        return self.long_noun()


def _member(test: Test) -> str:
    return f"({test.says()})" if isinstance(test, AllOf | AnyOf) else test.says()


def lacks(test: Test) -> Test:
    return test.test if isinstance(test, Lacks) else Lacks(test)


def all_of(tests: Iterable[Test]) -> Test:
    flat = (part for test in tests for part in (test.tests if isinstance(test, AllOf) else (test,)))
    parts = tuple(dict.fromkeys(flat))
    telling = tuple(part for part in parts if part.values != ("any",)) or parts
    return telling[0] if len(telling) == 1 else AllOf(telling)


def any_of(tests: Iterable[Test]) -> Test:
    """Tests that differ only in a list are merged, so that `zone 1 or zone 2` is said back as `zone 1 or 2`."""
    parts: list[Test] = []
    for part in (part for test in tests for part in (test.tests if type(test) is AnyOf else (test,))):
        lists = [field for field in ("names", "zones", "texts") if hasattr(part, field)]
        twins = (n for n, kept in enumerate(parts) if type(kept) is type(part) and lists)
        twin = next((n for n in twins if parts[n].but(**{lists[0]: ()}) == part.but(**{lists[0]: ()})), None)
        if twin is not None:
            joined = dict.fromkeys(getattr(parts[twin], lists[0]) + getattr(part, lists[0]))
            parts[twin] = part.but(**{lists[0]: tuple(joined)})
        elif part not in parts:
            parts.append(part)
    return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))


def closed_noun(test: Test) -> str:
    """A noun that is safe with more words after it."""
    compound = isinstance(test, AllOf | AnyOf) or (isinstance(test, Lacks) and isinstance(test.test, Named))
    return f"({test.noun()})" if compound else test.noun()


class Not(Condition):
    condition: Condition

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return negated(self.condition.formula(scene, not sure), scene.atlas.everywhere)

    def does(self) -> str | None:
        done = self.condition.does()
        return done and f"not {bracketed(self.condition, done)}"

    def clause(self) -> str:
        done = self.does()
        return f"you do {done}" if done else f"it is not so that ({self.condition.clause()})"


class _Junction(Condition):
    parts: tuple[Condition, ...]

    def word(self) -> str:
        return " and " if isinstance(self, All) else " or "

    def does(self) -> str | None:
        deeds = [bracketed(part, done) for part in self.parts if (done := part.does())]
        return self.word().join(deeds) if len(deeds) == len(self.parts) else None

    def clause(self) -> str:
        return self.word().join(bracketed(part, part.clause()) for part in self.parts)


class All(_Junction):
    def formula(self, scene: Scene, sure: bool) -> Formula:
        return every(part.formula(scene, sure) for part in self.parts)


class Either(_Junction):
    def formula(self, scene: Scene, sure: bool) -> Formula:
        return some(part.formula(scene, sure) for part in self.parts)


class If(Condition):
    condition: Condition
    then: Condition

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return self.as_either().formula(scene, sure)

    def as_either(self) -> Condition:
        return Either((negation(self.condition), self.then))

    def clause(self) -> str:
        return self.as_either().clause()


def bracketed(condition: Condition, words: str) -> str:
    return f"({words})" if isinstance(condition, _Junction | If) or words.startswith("not ") else words


def negation(condition: Condition) -> Condition:
    return condition.condition if isinstance(condition, Not) else Not(condition)


def all_hold(conditions: Iterable[Condition]) -> Condition:
    parts = tuple(part for c in conditions for part in (c.parts if type(c) is All else (c,)))
    return parts[0] if len(parts) == 1 else All(parts)


def either(conditions: Iterable[Condition]) -> Condition:
    parts = tuple(part for c in conditions for part in (c.parts if type(c) is Either else (c,)))
    return parts[0] if len(parts) == 1 else Either(parts)
