"""One spelling for text that is matched by its wording, and its clauses."""

import re
import unicodedata

from .._document.lazy import regex

_MARKUP = regex(r"[\u00ad\u200b-\u200f\u2060\ufeff*`\"“”{}]|\b_++|(?<!_)_++\b|\[\^?\d{1,3}\]")
_LINE_MARKER = regex(r"^[ \t>#]*+(?:[-+•]|\d{1,2}[.)])?[ \t]+", re.MULTILINE)
_WRAPPED_LINE = regex(r"(?<=[\w,])[ \t]?\r?\n(?=[a-z])")
_CONTRACTIONS = [
    (regex(pattern), full)
    for pattern, full in (
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\b(do|does|did|is|are|was|were|has|have|had|could|would|should)n'?t\b", r"\1 not"),
        (r"\bi'?m\b", "i am"),
        (r"\b(it|that|there|what|here|he|she|one)'s\b", r"\1 is"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
    )
]
_HARD_BREAK = regex(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\b[mdv][rs])(?<!\bmrs)(?<!\b[a-z]\.[a-z])[.!…](?=\s|$)"
    r"|(?<=\?)\s|[;\n()|—]|:\s|\s[-–]+\s|--"
    r"|\b(?:but|however|nevertheless|nonetheless|that said|therefore|because|since(?! \d))\b"
    r"|(?=\b(?:although|though|whereas)\b)"
    r"|\bso\b(?= (?:i|we|you|it|the|there|please|my|yes|no|probably)\b)"
)
_SOFT_BREAK = regex(r"(, (?:and |so |yet )?| and | yet )")
_STARTS_CLAUSE = regex(
    r"(?!(?:or|nor|whether|if|how|what|when|where|who|why|such|including)\b)(?:\S+ ){0,6}?"
    r"(?:is|are|am|was|were|will|would|can|could|may|might|should|must|has|have|do|does|did|costs"
    r"|takes|charges|opens|closes|covers|says|states|mentions|i|please|probably|likely|maybe"
    r"|possibly|perhaps|presumably|typically|usually|expect|assume|only|none|neither)\b"
)
_OPEN_QUESTION = regex(r"\w (?:if|whether) ")
_SUBORDINATE = regex(r"(?:although|though|while|whilst|even though|if|unless|when|as)\b")


def plain(text: str) -> str:
    """Lower case, without markup or contractions. Offsets are not kept."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("ʼ", "'")
    text = _LINE_MARKER.sub("", _WRAPPED_LINE.sub(" ", text))
    text = _MARKUP.sub("", text).lower().replace("_", " ")
    for contraction, full in _CONTRACTIONS:
        text = contraction.sub(full, text)
    return re.sub(r"[^\S\n]+", " ", text)


def clauses(text: str) -> list[str]:
    """The clauses of plain text. A list stays with the clause that it belongs to."""
    found: list[str] = []
    for stretch in _HARD_BREAK.split(text):
        first, *rest = _SOFT_BREAK.split(stretch.strip(" ,"))
        found.append(first)
        for joint, part in zip(rest[::2], rest[1::2], strict=True):
            ends_subordinate = joint == ", " and _SUBORDINATE.match(found[-1])
            continues_question = joint == " and " and _OPEN_QUESTION.search(found[-1])
            if ends_subordinate or (_STARTS_CLAUSE.match(part) and not continues_question):
                found.append(part)
            else:
                found[-1] += joint + part
    return [clause for clause in found if re.search(r"\w", clause)]
