"""Table talk: which call some words make outright."""

import re

from mcref.chancery.language.setting import Setting
from mcref.chancery.language.speech import words_and_answer
from mcref.chancery.play.state import Stage, TableState
from mcref.errors import CHOSEN
from mcref.game import split_word

SPEAKER = r"(?:(?:i think )?i(?:['’]?(?:ll|m|d)| will| shall| am)?(?: (?:like|want|going|have) to)? |let['’]s |let me )"
_IT = r"(?: (?:it|that(?: one)?|this(?: one)?|you|(?:the|that|this|your) (?:move|rule|veto|variant)))?"
_IT_IS = r"(?:(?:it|that|this|(?:that|this|the) (?:rule|move))(?: is|['’]?s) )?"
_YES, _NO = r"y|yes|yeah|yep|aye", r"n|no|nope|nay"
_IT_DOES = r"(?:it )?(?:certainly|clearly|absolutely)(?: does| is)?|it (?:does|is)|of course"
_IT_DOES_NOT = r"never|(?:certainly|absolutely|of course) not|it (?:certainly )?(?:does|is) ?n[o'’]t"
_GOOD = r"ok(?:ay)?|fine|fair(?: enough)?|good|legal|reasonable|all ?right"
_ASSENT = (
    rf"accept(?:ed)?|agreed?|allow(?:ed)?|sure|(?:go|carry|play) on|go ahead|concede"
    rf"|no (?:veto|objections?|challenge|complaints?)|let{_IT} (?:stand|pass|go)"
    rf"|{_IT_IS}(?:(?:sounds|seems|looks) )?(?:{_GOOD})"
)
_FROM_ME = r"(?: (?:(?:by|with|to|from|for) me|here|then))?"
_CONCEDING = (
    r"of course|naturally|quite (?:right|so)|very well|so be it|well (?:spotted|played)|(?:good|fair) point|my mistake"
    rf"|stand corrected|wave{_IT} through|can['’]?t argue(?: with that)?|nothing from me|(?:suits|works for) me"
    r"|k|lgtm|👍|gg|(?:nicely|beautifully) (?:played|done)|if you (?:say so|insist)|nothing (?:further |more )?to add"
    r"|hear,? hear"
)
_ANSWERING = (Stage.VETO, Stage.REPLY)

# The stages at which some words make a call (none for any), the words, and the call.
_SAYINGS: tuple[tuple[tuple[Stage, ...], str, str], ...] = (
    (
        (Stage.VOTE,),
        rf"(?:vote:? )?(?:{_YES}|for|in favou?r|agreed?|\+1|{_IT_DOES}){_FROM_ME}",
        "vote yes",
    ),
    (
        (Stage.VOTE,),
        rf"(?:vote:? )?(?:{_NO}|against|disagree|opposed?|-1|{_IT_DOES_NOT}){_FROM_ME}",
        "vote no",
    ),
    (_ANSWERING, rf"{_YES}|pass|{_CONCEDING}", "accept"),
    ((Stage.VETO,), _NO, "veto"),
    ((Stage.MOVE,), r"(?:pass|skip|sit(?:ting)?|not moving)(?: me| (?:my|this|the) (?:turn|go|one))?(?: out)?", "pass"),
    ((Stage.MOVE,), r"stay(?:ing)?(?: here| put| where i am)?|no move", "pass"),
    ((), r"pass", "pass"),
    ((Stage.MOVE,), r"accept all|all accept", "accept"),
    ((), rf"(?:{_ASSENT}){_IT}{_FROM_ME}", "accept"),
    ((), rf"{_IT_IS}over-? ?(?:rul(?:ed?|ing)|ride){_IT}", "overrule"),
    ((), rf"(?:call(?:ing)?{_IT} )?{_IT_IS}(?:dubious|(?:a )?deadlock)|(?:it|that) deadlocks \w+", "challenge"),
    ((), r"(?:(?:call|declare) )?(?:a )?stalemate", "stalemate"),
)
_FIRST_WORDS = {
    "dubious": "challenge",
    "vetoed": "veto",
    "vetoing": "veto",
    "object": "veto",
    "objection": "veto",
    "opening": "variant",
    "suggestions": "suggest",
}
_DEMURRING = re.compile(r"(?i)\b(?:no\w*|nah|\w+n['’]t|veto|object\w*|foul|wait|hang|hold|stop|steady|slow|whoa|tut)\b")
_CITING = r"(?i)^(?!.*\?$).*\b(?:break|breach|against|violat|forg[eo]t|contra|foul|remember|under|invok)"
_CLAUSE_END = re.compile(r"[,.;!]+ *(?:and |but |so )?| [-–—] ")


def spoken_call(state: TableState, text: str) -> tuple[str, str]:
    """The word that would name the call, and the rest as typed. The word may be one that no call has."""
    if call := _saying(state, text):
        return split_word(call)
    word, rest = split_word(re.sub(rf"(?i)^{SPEAKER}|^the (?=variant\b)", "", text))
    word = _FIRST_WORDS.get(word, word)
    rest = re.sub(r"(?i)^(?:that|this|it)(?: move| one)?(?:[,:;.!] +|[.!]*$)", "", rest) if word == "veto" else rest
    cited = [law for law in state.table_rules if law.name and re.search(rf"(?i)\b{re.escape(law.name)}\b", text)]
    if state.stage == Stage.VETO and cited and re.search(_CITING, text) and word not in ("veto", "clarify", "vet"):
        return "cite", cited[0].name
    if (
        word == "veto"
        and (named := re.sub(r"(?i)^under ", "", rest))
        and any(law.is_called(named) for law in state.laws)
    ):
        return "cite", named
    return word, rest


def _saying(state: TableState, text: str) -> str:
    words = re.sub(rf"(?i)^{SPEAKER}", "", text).lower()
    plain = re.sub(r"(?:,? (?:please|thanks|thank you))?[.! ]*$", "", words)
    fitting = (
        call for stages, saying, call in _SAYINGS if state.stage in (stages or Stage) and re.fullmatch(saying, plain)
    )
    call = next(fitting, "")
    # On a citation, `accept` could mean either the move or the charge.
    return "vote yes" if call == "accept" and state.ballot and state.ballot.motion in ("supply", "add") else call


def call_among_chatter(state: TableState, setting: Setting, text: str) -> str:
    """As in `oh no you don't, I overrule that`: one clause makes a call, and the others say nothing."""
    clauses = [clause for clause in _CLAUSE_END.split(text) if clause]
    is_bare = re.compile(rf"(?i){_YES}|{_NO}" if state.stage != Stage.VOTE else "").fullmatch
    calls = {clause: call for clause in clauses if not is_bare(clause) and (call := _saying(state, clause))}
    others = [clause for clause in clauses if clause not in calls]
    if len(set(calls.values())) != 1 or ("accept" in calls.values() and _DEMURRING.search(" ".join(others))):
        return ""
    from mcref.chancery.language.fillers import is_chatter

    return calls.popitem()[1] if all(is_chatter(clause, setting) for clause in others) else ""


def spoken_rule(text: str) -> str:
    """`[NAME:] RULE`, from a rule that is in quotes, follows `because`, or has its name in quotes before it."""
    words, answer = words_and_answer(text)
    words = re.sub(r"(?i)^(?:(?:that|it),? )?because |^is:? ", "", words)
    words = re.sub(r'^["“]([^"“”]+)["”]$', r"\1", words)
    words = re.sub(r'^(["“][^"“”]+["”]),? (?=\w)(?!(?:means|says|forbids|requires|applies|is|are)\b)', r"\1: ", words)
    return words + CHOSEN + answer if answer else words
