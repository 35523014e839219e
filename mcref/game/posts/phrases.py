"""The English that shows whether a station is being called, or only talked of.

Each pattern is matched against the words of one clause, in lower case, without apostrophes, and with § for a station.
"""

import re


def _any(choices: str) -> str:
    """A group of patterns, which are parted by a comma and a space, or by a new line."""
    return "(?:" + "|".join(re.split(r", |\n *", choices.strip())) + ")"


# Words that say nothing

_FILLER = _any(r"""
    o+h*, a+h+a?, h+m+, e+r+m*, u+[hm]+, ugh+, ok, okay, k, right, righto, alright, so, and, but, well, now, then
    fine, yes, yeah, yep, sure, anyway, anyhow, also, just, simply, instead, again, please, pls, obviously, obvs
    naturally, clearly, surely, of course, ofc, lol, lmao, haha\w*, heh, gg, x+, tbh, ngl, ig, imo, innit, btw, mate
    lads, folks, chaps, all, everyone, i (?:think|guess|suppose|reckon|believe|fear), im afraid, hence, thus, therefore
    ergo, finally, nevertheless, regardless, meanwhile, go on, for now, at last, once more, this time, in that case
    \d+, sigh, behold, voila, ta-?da, boom, sadly, alas, actually, definitely, inevitably, reluctantly, apparently, ffs
    good old, why not, thanks, cheers, yolo, ez, baby+, smh, lets go+, (?:your|ur) (?:go|move|turn), nah, \x02
""")
FILLERS = re.compile(rf"(?:{_FILLER}(?: |$))*+")
PLAIN_WORD = re.compile(
    _any("north, south, east, west, high, new, great, old, st, royal, london, the, wood, park, green, queens, kings")
)
# What stands before one of these has no bearing on what follows it.
_ANEW = _any("so(?! is| was| does), then, hence, therefore, anyway, but, wait, nah, and(?= (?:i|ill|im|my|play|go)\\b)")
NEW_THOUGHT = re.compile(rf"\b{_ANEW}\b")

# Words that call a station

_ADVERBS = rf"(?:(?:{_FILLER}|\w+ly|still|only|better|straight|rather) ){{0,4}}"
_CALL = _any("""
    play, say, go, goto, get, move?, call, take?, try, choose?, pick, open, start, begin, answer, reply, respond, plump
    counter, opt, settle?, risk, chance?, venture?, offer, propose?, declare?, nominate?, select, claim, have?, make?
    do, head, raise you, give you, present, substitute?, follow, continue?, block(?=\\w* with), kick off, get us going
    retreat, return, stick, toddle?, nip, pop, hop, slip, wander, shuffle?, lead, bid, submit, announce?, invoke?, fancy
    resume?, deploy, unleash, make do
""")
_SPEAKER = _any("i, ill, im, id like to, id better, ive got to, we, well, were, am, lets, let us, let me, lemme, imma")
_WILL = _any("""
    will, shall, must, can, am, are, think i(?:ll| shall| will), (?:going|have|got|forced|obliged|compelled|like) to
    (?:sh|w)ould like to, gonna, gotta, had better, hereby, choose to, elect to, see your § and, go ahead and
""")
_ONTO = r"(?: (?:back|off|on|over|up|down|out|straight|in|across|along|round))*(?: (?:to|for|with|w/|at|on|into))?"
_EPITHET = r"(?: an?(?: \w+){1,3})?"
_DECLARES = _any(rf"""
    {_SPEAKER} {_ADVERBS}(?:{_WILL} {_ADVERBS}){{0,3}}(?:{_CALL}(?:\w?ing)?|off|forced|reduced|obliged|back){_ONTO}
    ^{_ADVERBS}(?:{_WILL} )?(?:(?:play|move|go|call|take|try)(?:ing)?|goto|back|off|on|over|onwards?){_ONTO}
    ^{_ADVERBS}{_CALL}\w?ing(?= (?:to|for|with|w/)){_ONTO}
    (?:^|my |our )(?:\w+ )?(?:move|go|call|turn|play|answer|reply|response|choice|pick|opener|opening) (?:is|will be)
    ^why not, ^(?:have|got) to make do with, (?:has|have|got|going|gonna|gotta)(?: to)?(?: have to)? be
    (?:must|can only|shall) be, make (?:it|that|mine), put me down for, change mine to, (?:^|i |sorry )meant, i mean
    how about, what about, give me, gimme, (?:can|may|could) i (?:have|play|go|say|offer|try|suggest)
    (?:met|countered|answered|trumped) (?:by|with), (?:pleasure|pleased|proud|delighted) to (?:say|play|call|announce)
    no (?:choice|option|alternative) (?:to|than|except)
    (?:leaves|gives|brings|takes|forces|lets) (?:me|us)(?: \w+){{0,3}}?(?: to| with| at| into)?
""")
DECLARES = re.compile(rf"(?:\b{_DECLARES}{_EPITHET}|→)$")
DECLARED_AFTER = re.compile(
    _any(r"""
    it is, it must be, it has to be, it shall be, for me, from me, for the win, ftw, instead(?! of)
    is my (?:\w+ )?(?:move|go|call|play|answer|reply|choice|pick), (?:will|ll) (?:have to )?do, is all i
    """)
    + r"\b"
)
ASKS_FOR = re.compile(r"\b(?:how about|what about|(?:can|may|could) i)\b")
INTRODUCES = re.compile(r"\b(?:my (?:move|go|turn|call)|i (?:give you|present|play|say)|which (?:means|leaves))$")
CLAIMS = re.compile(r"\b(?:that(?:s| is) my (?:move|go|call)|i(?:m having|ll have|ll take| claim) it)\b")

# Words beside which a call may well stand

_JOINING = _any(r"""
    for, with, via, in, by, as, under, because, bc, since, from, before, while, unless, if, which, where, thereby
    cos, coz, cuz, till?, \w+ly to, sorry, after, instead, rather, not, without, using, i, im, \w+ing
""")
_MAY_JOIN = _any(
    "and, on, at, to, until, or, whence, like, this, here, today, first, next, it, ill, ive, §, whilst, despite, myself"
)
MAY_FOLLOW = re.compile(rf"$|(?:{_JOINING}|{_MAY_JOIN}|{_FILLER})(?: |$)")
_DOES = _any("""
    block, undoe, put, open, close, keep, force, leave, give, take, doe, win, seal, set, get, bring, hold, cover, cut
    stop, spring, beckon, call, suit, break, complete, shut, make, send, buy, await, settle, restore, trap, lock, seem
    feel, look, sound
""")
GOES_ON = re.compile(rf"(?:{_JOINING}|and(?! §)|on the|at a|to (?!§)|should|ought|will|(?:\w+ly )?{_DOES}s)\b")
_LEADS_TO = _any(r"""
    to, into, onto, towards?, only, leaves, its, (?<!so )is, means, demands, forces my, for, plays?, playing, choose
    says?, arriving, taking, picking
    (?:i|im|ill|me|myself|\w+ing)\b.* (?:at|with|in|on), recommends, (?:you|youre) (?:get|getting|can have)
""")
PLACES = re.compile(r"\b(?:at|by|in|near|with|on|back|my|so is)$")  # as often where someone is as what they call
LEADS_TO = re.compile(rf"\b{_LEADS_TO}{_EPITHET}$|^an? \w+(?: little)?$")

# Words that show a station to be only talked of

_SUPPOSES = _any(r"""
    if, unless, whether, suppose (?!i), imagine, hypothetically, (?:w|c|sh)ould(?:ve|nt)?, might, id(?! like| better)
    not, no, never, nor, cannot, (?:ca|wo|do|does|did|is|are|was|were|has|have|had|must|sha|ai)nt, was, had, did, went
    played, said, moved, been, came, left, reacted, thought, saw, used, once, last, tempt\w*, consider\w*, almost
    toyed, looked, wanted, fancied, pondered, ignoring
    nearly, torn, between, either, withdraw\w*(?! to), scratch, retract, who, whoever, anyone, anybody
    someone, somebody, you(?! get| can have)(?<!raise you)(?<!give you), u, youve, youll, youd, he, she, hes, shes
    they, theyre, why(?! not), how, what, when, next, stuck, live, lives, work, first to, away, close to, near
    wish, hope
""")
SUPPOSES = re.compile(rf"\b{_SUPPOSES}\b")
_TALK_BEFORE = _any(r"""
    your, ur, his, her, their, that, this, the, an?, after, from, via, through, past, than, of, off, about, at least
    against, despite, (?:reply|response|answer) to, nice, lovely, good, great, bold, clever, cheeky, classic
    thanks for, block(?:ing)?, threaten\w*, avoid\w*, forget, leaving, changing at, stopping at, § (?:and|or), eye on
""")
_POSSESSIVE = rf"(?!(?:{_LEADS_TO}|{_FILLER})$)\w+s"
TALK_BEFORE = re.compile(rf"\b(?:{_TALK_BEFORE}|{_POSSESSIVE})(?: both)?$")
_TALK_AFTER = _any(r"""
    was, wasnt, isnt, has, had, would, is(?! my| all i), s, line, rules?, gambit, convention, variation, amendment
    in (?:\d+|one|two|three|four|five|six|a few), next (?:go|turn|move|time|round), yet, anyone, my (?:foot|arse|eye)
    irl, of all, you say, he says, she says, eh
""")
TALK_AFTER = re.compile(rf"(?:to|→) §|{_TALK_AFTER}\b")

# Whole clauses before or after a station that show the same

_LABELS = (
    r"re, fwd?, sticky, subject, topic.*, location, from, was, previous(?:ly)?, last (?:move|call), .*posted by .*"
)
LABEL = re.compile(_any(_LABELS) + "|.* (?:wrote|said)")
ADDRESSES = re.compile(r"\b(?:your (?:go|turn|move)|over to you|thank you|well (?:played|done)|dear \w+)$")
_RETRACTS = _any("""
    no+, nope, nah, wait, no wait, wait no, sorry, hang on, i mean, scratch that, or rather, not really, as if, i wish
    (?:only |just )?(?:joking|kidding), jk
""")
RETRACTS = re.compile(rf"(?:(?:oh|ah|er|hmm|actually|but|no|nah) )?{_RETRACTS}")
CORRECTS = re.compile(r"(?:no )?(?:wait|sorry|i meant?)\b(?: \w+){0,3} §$")
TAG = re.compile(_any(r"eh, is it, really, seriously, you say, again, huh, hm+, right, already, are you \w+"))
_REMARK = _any("""
    (?:he|she|you) says?, eh, indeed, bold, crafty, clever, nice, brave, sneaky, interesting, well played
    its your (?:turn|go)
""")
REMARK = re.compile(rf"(?:(?:very|how|thats|what an?) )?{_REMARK}")
NOT_YET = re.compile(
    r"(?:is|was|would|anyone|not yet|soon|here i come|in \w+|next|eventually|one day|game \d+|round \d+|loser)\b"
)
