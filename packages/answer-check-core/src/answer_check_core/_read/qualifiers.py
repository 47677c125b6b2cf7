"""The hedges and bounds that wrap a figure."""

from .._document.lazy import regex
from .._values.quantity import Bound, Quantity
from .scanning import listed, word_after

OPPOSITE: dict[Bound, Bound] = {"min": "max", "max": "min", "": ""}

_BEFORE: dict[str, Bound] = {
    **dict.fromkeys(listed("lower_bounds"), "min"),
    **dict.fromkeys(listed("upper_bounds"), "max"),
    **dict.fromkeys(listed("hedges"), ""),
}
_AFTER: dict[str, Bound] = {
    **dict.fromkeys(listed("lower_bounds_after"), "min"),
    **dict.fromkeys(listed("upper_bounds_after"), "max"),
    **dict.fromkeys(listed("hedges_after"), ""),
}
_PADDING = listed("padding")
_LAST_WORDS = frozenset(phrase.rpartition(" ")[2] for phrase in _BEFORE)
_BEFORE_A_RESULT, _BEFORE_A_LONG_TIME = listed("before_a_result"), listed("before_a_long_time")
_SIGNS = ("<=", ">=", "<", ">", "~", "≈", "≤", "≥")
_ARROW_OR_TAG = regex(r"(?:[-=]|</?\w+)>$")
_NEGATED = regex(r"(?:\bno|not|n't|never)(?:(?: to)? (?:be|go|take|last|fall|of)| to)? $")
_FOLLOWING = regex(
    r"(?P<plus>\+(?![ ($£€]*\d)|-plus\b)|(?P<rough>-?ish\b|-odd\b)"
    r"|(?: (?!(?:and|but|or|the|an?|its|with)\b)[a-z]{2,12}+){0,2}?,? \(?(?=[ogam])"
    rf"(?P<phrase>{'|'.join(sorted(_AFTER)[::-1])})\b"
    r"(?! (?:than|to\b|[$£€]?\d))"
)
_OBJECT = regex(r" (?:the|an?|this|that|its|their|of|is|was|\0{6})(?![a-z])")
_REACH = 48


def read_qualifiers(text: str, figure: Quantity, floor: int, after: int) -> None:
    """Set the figure's hedge and bound from the words in `text[floor:]` around it."""
    _read_before(text, figure, floor)
    if figure.bound or figure.ordinal or not (match := _FOLLOWING.match(text, after)):
        return
    if match["plus"]:
        figure.bound, figure.bound_span = "min", match.span()
    elif not _AFTER.get(phrase := match["phrase"]):
        figure.hedged = True
    elif phrase.startswith("or ") or not _OBJECT.match(text, match.end()):
        figure.bound, figure.bound_span = _AFTER[phrase], match.span("phrase")


def _read_before(text: str, figure: Quantity, floor: int) -> None:
    start = max(floor, figure.start - _REACH)
    before = text[start : figure.start].replace("İ", "I").lower().rstrip()
    is_padded = False
    for _ in range(5 if before else 0):
        rest, _, last = before.rpartition(" ")
        phrase = _phrase_ending(before) if last in _LAST_WORDS or not last.isalpha() else ""
        if not phrase:
            if last not in _PADDING:
                return
            before, is_padded = rest, last == "the" or is_padded
            continue
        end, before = start + len(before), before[: -len(phrase)]
        if not _BEFORE[phrase]:
            figure.hedged = figure.hedged or not is_padded
            before = before.rstrip()
            continue
        # In "$6 more than $9", the comparison belongs to the figure before.
        is_a_gap = phrase.endswith(" than") and start == floor > 0 and not before.strip()
        if is_a_gap or _sets_no_limit(text, figure, phrase, before):
            return
        negation = _NEGATED.search(before[-16:])
        figure.bound = OPPOSITE[_BEFORE[phrase]] if negation else _BEFORE[phrase]
        figure.bound_span = (start + len(before) - (len(negation.group()) if negation else 0), end)
        return


def _phrase_ending(before: str) -> str:
    if before.endswith(_SIGNS):
        is_comparison = not _ARROW_OR_TAG.search(before)
        return next(sign for sign in _SIGNS if before.endswith(sign)) if is_comparison else ""
    words = before.replace("(", " ").replace('"', " ").rsplit(" ", 4)
    if words[-1] in _LAST_WORDS:
        for length in (4, 3, 2, 1):
            if (phrase := " ".join(words[-length:])) in _BEFORE:
                return phrase
    return ""


def _sets_no_limit(text: str, figure: Quantity, phrase: str, before: str) -> bool:
    """Such as "adds up to $40" and "paid over three years"."""
    lead = before.rstrip().rpartition(" ")[2]
    if phrase == "up to":
        return lead in _BEFORE_A_RESULT
    if phrase == "over" and figure.kind == "time":
        is_age = word_after(text, figure.end) in ("old", "of", "ago")
        is_age = is_age or text.endswith(("age ", "age of "), 0, figure.start)
        return not (is_age or lead in _BEFORE_A_LONG_TIME)
    return False
