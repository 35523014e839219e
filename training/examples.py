"""The labelled talk as examples for the model, with more made by recombining clauses."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import mcref
from mcref.chancery.language.proposer.mentions import respelt, sentence_tokens, with_move
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.speech import read_law
from mcref.chancery.play.parsing import parse_move_with_token
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.logic import All, If, all_hold, negation
from mcref.chancery.rules.node import BOARD_READS, Scene
from mcref.chancery.rules.readback import reading
from mcref.chancery.search.demands import fault_in
from mcref.chancery.search.plainest import Move, Wish, find_move

TALK = Path(__file__).with_name("talk.tsv")
READINGS = Path(__file__).parent.parent / "tests" / "chancery" / "language" / "readings.txt"
LONDON = mcref.load_map("london")
SETTING = Setting(LONDON, LONDON.goal)


class Row(NamedTuple):
    group: str
    said: str
    move: Move | None
    rule: object  # None for what is no rule, or none that the referee can check
    gloss: str  # the meaning in its writer's plain words
    label: str
    others: tuple = ()  # other natural readings of the words, which only a test set gives


def read_rows(path):
    lines = [line.split("\t") for line in Path(path).read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    return [
        Row(group, said, move_called(move) if move else None, rule_of(label) if label else None, gloss, label, (*more,))
        for group, said, move, gloss, label, *more in lines[1:]
    ]


@cache
def rule_of(label):
    return read_law(label, SETTING, 1).tree


@cache
def move_called(text):
    call, token = parse_move_with_token(LONDON, text)
    return find_move(LONDON, [], Board(), Wish(*call, token))


def english_words(rows):
    """A gloss is spelt properly, so it counts for more than what was said."""
    counts = Counter(
        re.findall("[a-z]+", " ".join([row.said for row in rows] + [row.gloss for row in rows] * 3).lower())
    )
    return frozenset(word for word, count in counts.items() if count > 2)


class Examples:
    """Each call of `epoch` gives the rows afresh, as pairs of tokens and a rule."""

    def __init__(self, rows, english, seed):
        self.rows, self.random = rows, Random(seed)
        self.tokens = cache(lambda text: sentence_tokens(respelt(text, SETTING, english), SETTING))
        self.moves = sorted({row.move for row in rows if row.move}, key=repr)
        self.breaking = cache(self._breaking)
        lines = [line.strip() for line in READINGS.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
        pairs = zip(lines[::2], lines[1::2], strict=True)
        self.plain = [(said, rule_of(label)) for said, label in pairs if "mover is" not in label]
        self.plain += [(row.gloss, row.rule) for row in rows if row.rule]
        self.conditions, self.clauses, self.lore = [], [], []
        for row in (row for row in rows if row.rule):
            self._take_apart(row.gloss, row)
            if row.group == "in-character":
                self._take_lore(row)
            else:
                self._take_apart(row.said, row)

    def _take_apart(self, said, row):
        said = said.rstrip(".!")
        if re.search(r"[.!?;:]", said):
            return
        parts = re.fullmatch(r"(?i)(?:if|when|whenever) ([^,]+), (?:then )?([^,]+)", said)
        if parts and isinstance(row.rule, If) and re.fullmatch(r"If [^,]+, [^,.]+\.", row.label):
            if reading(row.rule).startswith("If") and not re.search(r"\b(it|there|too|one|to|also)$", parts[2]):
                self.conditions.append((parts[1], row.rule.condition))
                self.clauses.append((parts[2], row.rule.then))
        elif row.group in ("plain", "beyond") and not isinstance(row.rule, If | All) and "," not in said:
            self.clauses.append((said[0].lower() + said[1:] if said.split()[0].lower() in _OPENERS else said, row.rule))

    def _take_lore(self, row):
        """The sentences that have nothing to do with the rule, to be put beside other rules."""
        sentences = re.split(r"(?<=[.!?]) ", row.said)
        meant = {word[:4] for word in re.findall("[a-z]{4,}", f"{row.gloss} {row.label}".lower())}
        for sentence in sentences if sentences[1:] else ():
            is_named = any(token.values.keys() & {"station", "line", "number"} for token in self.tokens(sentence))
            if (
                not is_named
                and not _RULE_LIKE.search(sentence)
                and meant.isdisjoint(word[:4] for word in re.findall("[a-z]{3,}", sentence.lower()))
            ):
                self.lore.append(sentence)

    def with_lore(self, tokens, chance):
        before, after = (self.tokens(self.random.choice(self.lore)) for _ in range(2))
        ending = [] if tokens[-1].features[:1] == (".",) else self.tokens(".")
        return (
            before * (self.random.random() < chance) + tokens + (ending + after) * (self.random.random() < chance / 2)
        )

    def _breaking(self, rule):
        """Some moves that a rule would veto. With no board to hand, a rule about the board may veto any."""
        moves = self.random.sample(self.moves, 12)
        if rule is None or rule.reads & (BOARD_READS - {"placing"}):
            return moves
        scene = Scene(atlas_of(LONDON), Board(), None)
        return [move for move in moves if fault_in(rule, scene, *move) is not None]

    def recombined(self):
        (condition, given), (clause, rule) = self.random.choice(self.conditions), self.random.choice(self.clauses)
        other, second = self.random.choice(self.clauses)
        forms = [
            (("if", condition, ",", clause), If(given, rule)),
            (("when", condition, ",", clause), If(given, rule)),
            (("if", condition, "then", clause), If(given, rule)),
            (("unless", condition, ",", clause), If(negation(given), rule)),
            ((clause, "unless", condition), If(negation(given), rule)),
            ((clause, ",", "except when", condition), If(negation(given), rule)),
            ((clause, ",", "and", other), all_hold([rule, second])),
            ((clause, ".", other), all_hold([rule, second])),
        ]
        if not re.search(r"(?i)\b(only|may(?! not)|can(?!['’]t| not))\b", clause):
            forms.append(((clause, "if", condition), If(given, rule)))
        parts, whole = self.random.choice(forms)
        tokens = []
        for before, part in zip(("", *parts), parts, strict=False):
            first, *rest = self.tokens(part) or [None]
            if first:
                tokens += [first._replace(features=(*first.features, *["<comma>"] * (before == ","))), *rest]
        return tokens + self.tokens(".") * self.random.randint(0, 1), whole

    def with_some_move(self, tokens, rule):
        breaking = self.breaking(rule) if self.random.random() < 0.3 else ()
        return with_move(tokens, self.random.choice(breaking), SETTING) if breaking else tokens

    def as_said(self, row):
        return with_move(self.tokens(row.said), row.move, SETTING) if row.move else self.tokens(row.said), row.rule

    def each_once(self):
        plain = ((self.tokens(said), rule) for said, rule in self.plain)
        return [*map(self.as_said, self.rows), *plain, *(self.recombined() for _ in range(500))]

    def epoch(self):
        random = self.random
        # Rules that go beyond one move are of many kinds, with few rows for each.
        for row in [*self.rows, *(row for row in self.rows if row.group == "beyond" and random.random() < 0.5)]:
            tokens = self.with_lore(self.tokens(row.said), 0.1 if row.group == "in-character" else 0.2)
            if row.move:
                yield with_move(tokens, row.move, SETTING) if random.random() < 0.85 else tokens, row.rule
            else:
                yield self.with_some_move(tokens, row.rule), row.rule
        for said, rule in random.sample(self.plain, len(self.rows) // 4):
            yield self.with_lore(self.tokens(said), 0.2), rule
        for _ in range(len(self.rows) // 3):
            tokens, rule = self.recombined()
            yield self.with_lore(tokens, 0.1), rule


_RULE_LIKE = re.compile(
    r"(?i)\b(y(ou|e|er|a)\b|u\b|ur\b|can|no|must|only|never|unless|line|stop|zone|river|thames|water|chang|letter|word|"
    r"name|station|north|south|east|west|win|end|move|go|back|termin|buffer|token|block|roll|far|if\b)"
)
_OPENERS = {"you", "no", "the", "a", "every", "all", "your", "nobody", "players", "moves", "never", "each", "only"}
