"""A post's own words, without its quotations, struck-out text, markup and decoration."""

import html
import re
import unicodedata

EMPHASIS = "\x02"  # stands before words in bold, which is how many games mark the call

_QUOTATION = re.compile(
    r"(?is)\[quote\b[^\]]*\](?:(?!\[quote\b).)*?\[/quote\]|<blockquote\b[^>]*>(?:(?!<blockquote\b).)*?</blockquote>"
)
_DEEPEST_QUOTATION = 8
_TAGS = "a|b|i|u|p|em|strong|span|div|font|code|pre|tt|big|small|sub|sup|mark|center|li|ul|ol|h[1-6]|img"
_CODES = "b|i|u|url|colou?r|size|font|center|code|spoiler|highlight|list|email|indent|left|right|sub|sup"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), plain)
    for pattern, plain in (
        (r">!(.*?)!<", r"\1"),
        (r"\bs/[^/\n]+/([^/\n]+)/?", r"I meant \1"),
        (r"(?<!\S)@(?= )", "about"),
        (r"<br */?>|</(?:p|div|li)>", "\n"),
        (r"^\s*(?:>|&gt;).*", ""),
        (r"~~.*?~~|(?<!\w)~\w[^~\n]*~|\[(s|strike|del|img)\].*?\[/\1\]|<(s|strike|del)>.*?</\2>|\w+(?:\^H)+", " "),
        (r"\[([^\]\n]*)\]\(\S+\)", r"\1"),
        (r"https?://\S+|(?<![\w&])[#@][^\W\d][\w.@-]*|<[@#][^>\s]*>|^\s*[!/](?:mc|play|move|call|go)\b", " "),
        (r"\*\*(?=\S)(.*?)\*\*|\[b\](.*?)\[/b\]|<(?:b|strong)>(.*?)</(?:b|strong)>", EMPHASIS + r"\1\2\3"),
        (rf"</?(?:{_TAGS})(?: [^<>]*)?>|\[/?(?:{_CODES})(?:=[^\]]*)?\]", ""),
        (r"(?:(?:^|\s)-- |_{3,}|\bsent from my\b|\blast edited\b|\b(?:kind )?regards,|\byours,).*", ""),
        (r"\(edited\)|<[^<>]* (?:omitted|edited)>|\b\d\d?:\d\d\b", " "),
        (
            r"(?<!\w):[a-z_+][\w+-]*:|(?<!\S)(?:[:;=][-'^]?[\w()\[\]/|?*]\)*|[B8]-?\)|D:|x[DP]|<3|\^_*\^|\\o/)(?![^\s.,!])",
            " , ",
        ),
    )
]
_ARROW = re.compile(r" ?(?:-+>|=+>| > |[→⇒⟶➡➔➜]) ?")
_ASIDE = re.compile(r"(?<!\w)([*_])([^*_\n]+)\1(?!\w)")


def without_quotations(text: str) -> str:
    """Lines keep their numbers."""
    for _ in range(_DEEPEST_QUOTATION):
        text, found = _QUOTATION.subn(lambda quoted: " " + "\n" * quoted[0].count("\n"), text)
        if not found:
            break
    return text


def plain_text(post: str) -> str:
    text = without_quotations(post)
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    text = _ARROW.sub(" → ", unicodedata.normalize("NFKC", html.unescape(text)).replace("’", "'"))
    # Between stars or underscores may be a stage direction, which is a sentence of its own, or a word in italics.
    text = _ASIDE.sub(lambda aside: aside[2] if aside[2][0].isupper() else f" ; {aside[2]} ; ", text)
    text = re.sub(r"[*_`|]+|^#+", lambda marks: " " * (marks[0][0] == "|"), text)
    if not text.isascii():
        text = "".join(" , " if _is_picture(mark) else mark for mark in text if unicodedata.category(mark) != "Cf")
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _is_picture(mark: str) -> bool:
    return mark != "→" and (unicodedata.category(mark) in ("So", "Sk") or mark == "\ufe0f")
