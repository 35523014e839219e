"""Which station a post calls, if any.

Each station that a post names is given a stance by the words of its own clause. The firmest stance is the call. A
station with nothing to say for it is talk, since a call that is missed does less harm than one that is made up.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from mcref.errors import AmbiguousStation, UnknownStation
from mcref.game.calls import MoveCall
from mcref.game.posts import phrases
from mcref.game.posts.markup import EMPHASIS, plain_text
from mcref.network import Network
from mcref.network.mentions import Mention, finder_for
from mcref.network.names import PLAINLY_A_TYPO
from mcref.network.spelling import name_words
from mcref.prose import listed, quoted

STATION = "§"  # stands for a name, in the words that `phrases` are matched against
_MARKS = r"!?…,;:(){}\[\]\n—–†"
_CLAUSE_END = re.compile(rf"""(?:(?<! v)\.|[{_MARKS}]| -+ | (?=(?:but|though|because|bc)\b))[{_MARKS}\s."“”'‘-]*""")
_PART_OF_SOMETHING = re.compile(r"-\w| (?!I\b|It\b)[A-Z](?:[a-z]|\b(?! [A-Z]))")  # Victoria Falls, the Oval Gambit
_SENTENCE_END = re.compile(r"[.!?…;\n]")
_LONGEST_POST = 4000  # characters; a call is near one end of an essay
_LONGEST_TYPO = 40
_SHORT_REMARK = 4  # words


class Stance(IntEnum):
    TALK = 0  # refused, supposed, remembered, another player's, or no station at all
    PASSING = 1  # named, with nothing for or against
    LIKELY = 2  # where a call would stand in a sentence
    APART = 3  # a clause to itself
    ALONE = 4  # and one that opens a sentence
    DECLARED = 5  # `I play X`, `X it is`


class _Clause(NamedTuple):
    words: str  # in lower case, with `STATION` for each name
    ending: str
    mentions: list[Mention]


class Named(NamedTuple):
    mention: Mention
    stance: Stance
    before: str  # the words of its clause that lead up to it
    sentence: int
    is_last_word: bool  # nothing that matters follows it in its sentence


def read_call(network: Network, post: str, goal: str | None = None, at: str | None = None) -> MoveCall | None:
    """None for talk. `at` is where play stands. Raises `UnresolvedName` for a call that fits no one station."""
    half = _LONGEST_POST // 2
    text = plain_text(post if len(post) < _LONGEST_POST else f"{post[:half]} … {post[-half:]}")
    named = stations_named(network, text, goal, at)
    firmest = max((each.stance for each in named), default=Stance.TALK)
    if firmest < Stance.LIKELY:
        _check_for_a_typo(network, text, named)
        return None
    rivals = [each for each in named if each.stance == firmest]
    called = rivals[-1]
    # Of two stations the later is the call, but only if it is the last word on the matter.
    is_settled = firmest > Stance.LIKELY and (called.is_last_word or firmest == Stance.DECLARED)
    least = Stance.LIKELY if firmest < Stance.DECLARED and not called.is_last_word else Stance.ALONE
    later = named[named.index(called) :]
    afterthoughts = [
        each for each in later if each.stance >= least and each.is_last_word and each.sentence > called.sentence
    ]
    rivals = [*([called] if is_settled else rivals), *afterthoughts]
    # A win that is made up is the worst mistake of all.
    rivals += [each for each in named if each.stance >= Stance.APART and called.mention.key == goal]
    if len(names := {each.mention.key: each.mention.name for each in rivals}) > 1:
        raise _unclear(network, text, list(names.values()))
    return _move(network, text, named, named.index(called))


def _unclear(network: Network, text: str, names: Sequence[str]) -> AmbiguousStation:
    choices = [station for name in names for station in network.names.candidates(name)]
    return AmbiguousStation(f"This could call {listed(names, 'or')}. Say which.", text, choices)


def likeliest_stations(network: Network, line: str, goal: str | None = None) -> list[str]:
    """Those that the words name in full, with the one that they seem to call first."""
    named = [each for each in stations_named(network, plain_text(line), goal, None) if each.mention.is_whole]
    ranked = sorted(named, key=lambda each: (-each.stance, each.mention.key == goal, -each.mention.start))
    return list(dict.fromkeys(name for each in ranked for name in network.names.candidates(each.mention.name)))


def is_a_typo(network: Network, typed: str) -> bool:
    """Talk round one station's name is no misspelling of another."""
    return not likeliest_stations(network, typed) and bool(network.names.nearest(typed, PLAINLY_A_TYPO))


def stations_named(network: Network, text: str, goal: str | None, at: str | None) -> list[Named]:
    mentions = list(finder_for(network.names).find(text))
    clauses = list(_clauses(text, mentions)) if mentions else []
    named, sentence = list[Named](), 0
    for index, clause in enumerate(clauses):
        earlier, later = _beside(clauses, index)
        parts = clause.words.split(STATION)
        for number, mention in enumerate(clause.mentions, 1):
            before, after = STATION.join(parts[:number]).strip(), STATION.join(parts[number:]).strip()
            stance = _stance(before, after, clauses, index)
            is_in_a_list = earlier.words.endswith(STATION) and earlier.ending == "," and not before
            # The goal, the station just called and half a name all come up in talk, so they take more showing.
            if _PART_OF_SOMETHING.match(text, mention.end) and not text.istitle():
                is_shown = False
            elif is_in_a_list and named[-1].stance < Stance.LIKELY and (after or clause.ending == ","):
                is_shown = not re.match(r"$|and §|or §", after)
            elif mention.key == goal:
                is_shown = stance >= Stance.APART and not phrases.NOT_YET.match(later.words)
            elif mention.key == at:
                is_shown = stance == Stance.DECLARED or (len(clauses) == 1 and clause.words == STATION)
            elif not mention.is_whole:
                is_shown = stance >= Stance.APART and _is_enough(network, mention, stance)
            else:
                is_shown = stance >= Stance.APART or not _is_common_word(text, mention, before)
            is_last_word = _ends_sentence(after, clauses[index:])
            named.append(Named(mention, stance if is_shown else Stance.TALK, before, sentence, is_last_word))
        sentence += bool(_SENTENCE_END.search(clause.ending))
    return named


def _beside(clauses: Sequence[_Clause], index: int) -> tuple[_Clause, _Clause]:
    earlier, later = (clauses[at] if 0 <= at < len(clauses) else _Clause("", "", []) for at in (index - 1, index + 1))
    return earlier, later


def _leading_up(clauses: Sequence[_Clause], index: int) -> Iterator[_Clause]:
    """The clauses before this one, back to the last station or the end of a sentence."""
    return takewhile(lambda each: not (each.mentions or _SENTENCE_END.search(each.ending)), reversed(clauses[:index]))


def _ends_sentence(after: str, clauses: Sequence[_Clause]) -> bool:
    for words, clause in zip([after, *(each.words for each in clauses[1:])], clauses, strict=True):
        if not phrases.FILLERS.fullmatch(words):
            return False
        if _SENTENCE_END.search(clause.ending):
            break
    return True


def _clauses(text: str, mentions: Sequence[Mention]) -> Iterator[_Clause]:
    edges = [0, *(edge for mention in mentions for edge in (mention.start, mention.end)), len(text)]
    pieces = (text[start:end].replace(STATION, "") for start, end in zip(edges[::2], edges[1::2], strict=True))
    masked, waiting, start = STATION.join(pieces).lower(), list(mentions), 0
    for end in [*_CLAUSE_END.finditer(masked), None]:
        words = " ".join(
            re.findall(rf"[\w&/]+(?:['-]\w+)*|[{STATION}{EMPHASIS}→]", masked[start : end and end.start()])
        )
        count = words.count(STATION)
        if words:
            yield _Clause(words.replace("'", ""), end[0].strip(" ") if end else "", waiting[:count])
        waiting, start = waiting[count:], end.end() if end else 0


def _stance(before: str, after: str, clauses: Sequence[_Clause], index: int) -> Stance:
    clause, (earlier, later) = clauses[index], _beside(clauses, index)
    is_bold, before = before.endswith(EMPHASIS), before.replace(EMPHASIS, "").strip()
    after, lead = after.replace(EMPHASIS, "").strip(), phrases.NEW_THOUGHT.split(before)[-1].strip()
    is_alone = phrases.FILLERS.fullmatch(before) and phrases.FILLERS.fullmatch(after)
    # `Fairlop, with three in Nidd?` is one question.
    is_question = "?" in clause.ending or (clause.ending == "," and "?" in later.ending and later.words[:4] == "with")
    is_corrected = later.words not in ("sorry", "wait") or _beside(clauses, index + 1)[1].mentions
    is_retracted = phrases.RETRACTS.fullmatch(later.words) and phrases.FILLERS.fullmatch(after) and is_corrected
    is_heading = any(phrases.LABEL.fullmatch(each.words) and ":" in each.ending for each in _leading_up(clauses, index))
    if is_retracted or is_heading:
        return Stance.TALK
    if phrases.TALK_AFTER.match(after) or (later.mentions and phrases.CORRECTS.match(later.words)):
        return Stance.TALK
    if declared := phrases.DECLARES.search(lead):
        is_supposed = phrases.SUPPOSES.search(lead[: declared.start()])
        if not is_supposed and phrases.MAY_FOLLOW.match(after) and (not is_question or phrases.ASKS_FOR.search(lead)):
            return Stance.DECLARED
    is_only = sum(len(each.mentions) for each in clauses) == 1
    if is_only and phrases.CLAIMS.search(later.words):
        return Stance.LIKELY
    if (phrases.TALK_BEFORE.search(before) and not is_bold) or phrases.SUPPOSES.search(lead):
        return Stance.TALK
    if not is_question and (phrases.DECLARED_AFTER.match(after) or is_bold):
        return Stance.DECLARED
    if is_question or (later.ending.startswith("?") and phrases.TAG.fullmatch(later.words)):
        is_whole_post = is_alone and clause.ending in ("?", "!?") and not later.words
        return Stance.LIKELY if is_whole_post else Stance.TALK
    if is_alone:
        if clause.ending == "," and later.words == STATION and later.ending == ",":
            return Stance.TALK
        if (not before and ":" in earlier.ending) or phrases.INTRODUCES.search(earlier.words):
            return Stance.DECLARED
        if phrases.REMARK.fullmatch(later.words) or (earlier.ending == "," and phrases.ADDRESSES.search(earlier.words)):
            return Stance.TALK
        opens = not index or _SENTENCE_END.search(earlier.ending) or phrases.FILLERS.fullmatch(earlier.words)
        return Stance.ALONE if opens else Stance.APART
    if lead != before and phrases.FILLERS.fullmatch(lead) and phrases.FILLERS.fullmatch(after):
        return Stance.APART
    opens = phrases.FILLERS.fullmatch(lead) and phrases.GOES_ON.match(after)
    closes = phrases.LEADS_TO.search(lead) and not (index and lead == "to") and phrases.MAY_FOLLOW.match(after)
    is_last = phrases.FILLERS.fullmatch(after) and not (phrases.PLACES.search(lead) or lead == "to")
    # One word may be any word, but a name of several at the head of a post is there for a reason.
    is_first = not (index or before) and " " in clause.mentions[0].name and len(after.split()) <= _SHORT_REMARK
    return Stance.LIKELY if opens or closes or (is_only and (is_last or is_first)) else Stance.PASSING


def _is_common_word(text: str, mention: Mention, before: str) -> bool:
    """`bank` or `temple`, by someone who gives other words their capitals."""
    return mention.name.islower() and " " not in mention.name and not text.islower() and bool(before)


def _is_enough(network: Network, mention: Mention, stance: Stance) -> bool:
    """`Notting Hill` is a call and `Clapham` an unclear one, but `Great!` is neither."""
    holders, words = network.names.candidates(mention.name), name_words(mention.name)
    if not holders or phrases.PLAIN_WORD.fullmatch(mention.name.lower()):
        return False
    return len(words) > 1 or len(holders) > 1 or stance == Stance.DECLARED


def _move(network: Network, text: str, named: Sequence[Named], index: int) -> MoveCall:
    called, via = named[index], []
    for each in named[index + 1 :]:
        if not re.search(r"\bvia(?: § and)?$", each.before):
            break
        via.append(_resolved(network, text, each.mention))
    has_start = index and re.fullmatch(rf"(?:from )?{STATION} (?:to|→)", called.before)
    start = _resolved(network, text, named[index - 1].mention) if has_start else None
    if re.match(r",? or ", text[called.mention.end :], re.IGNORECASE) and named[index + 1 :]:
        raise _unclear(network, text, [called.mention.name, named[index + 1].mention.name])
    return MoveCall(start, _resolved(network, text, called.mention), tuple(via))


def _resolved(network: Network, text: str, mention: Mention) -> str:
    """A line that the post names elsewhere may tell namesakes apart."""
    if len(namesakes := network.names.candidates(mention.name)) > 1 and mention.is_whole:
        rest = text[: mention.start] + text[mention.end :]
        said = re.findall(
            r"(?i)(?:\b(?:(?:on|by) )?the |\b(?:on|by) |^)([\w&]+)|([\w&]+) (?:line|one|side|branch)", rest
        )
        lines = [line for pair in said for line in pair if len(line) > 2 and network.names.qualifiers.wanted(line)]
        if len(fitting := {name for line in lines for name in network.names.whole(f"{mention.name} ({line})")}) == 1:
            return fitting.pop() if fitting <= set(namesakes) else network.resolve(mention.name)
    return network.resolve(mention.name)


def _check_for_a_typo(network: Network, text: str, named: Sequence[Named]) -> None:
    """A post that is little but a misspelt name is reported, and never acted on."""
    words = _CLAUSE_END.split(text.replace(EMPHASIS, "").strip(" .…"), maxsplit=1)[0].strip()
    if len(words) < 6 or len(text) > _LONGEST_TYPO or any(each.mention.name == words for each in named):
        return
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    printed = network.names.by_lower_case
    found = process.extractOne(words.lower(), [*printed], scorer=OSA.normalized_similarity, score_cutoff=PLAINLY_A_TYPO)
    if found and not network.names.candidates(words):
        meant = printed[found[0]]
        raise UnknownStation(f"{quoted(words)} is no station. Did you mean {meant}?", words, [meant])
