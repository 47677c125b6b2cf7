"""Reads figures: a number with its sign, currency, scale, unit, rate and range."""

from collections.abc import Collection
from decimal import Decimal

from .._document.lazy import regex
from .._document.words import FUNCTION_WORDS
from .._values.quantity import Quantity
from .._values.references import Exact
from .._values.units import COUNT, FREQUENCY, MULTIPLE, PERCENT, UNITS
from . import measures
from .neighbours import LONGEST_LINK, join_parts, join_range
from .number_words import AFTER_AN_ARTICLE, CARDINALS, OPENING_WORDS, is_idiom, read_words
from .numbers import ONE, VULGAR_FRACTIONS, Number, read_digits
from .qualifiers import read_qualifiers
from .scanning import listed, word_after, word_before, word_starts

_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_SPANS_OF_TIME = frozenset({"hour", "day", "week", "fortnight", "month", "year", "decade"})
_TIMES |= {f"{word}fold": value for word, value in CARDINALS.items() if value > 1}
GROWTHS = {"doubled": Decimal(2), "tripled": Decimal(3), "quadrupled": Decimal(4)}
GROWTHS["halved"] = Decimal("0.5")
NUMBER_WORDS = OPENING_WORDS | {*_TIMES, *GROWTHS}
AFTER_ARTICLE_WORDS = AFTER_AN_ARTICLE | _SPANS_OF_TIME
TRIGGER_WORDS = NUMBER_WORDS | AFTER_ARTICLE_WORDS

_BEFORE_A_DURATION = listed("before_a_duration")
_DIGIT = regex(rf"[\d{VULGAR_FRACTIONS}]")
_LETTERS = regex(r"[A-Za-z]{1,14}\b")
_NEXT = regex(r"( ?- ?| )?(?:([^\W\d_]{1,20}+)|[%°℃℉€£$¢₹¥×\\]|(['\"(]))")
_NOUN = regex(r"[ -]([^\W\d_]{2,20})\b")
_ORDINAL_ENDINGS = frozenset({"st", "nd", "rd", "th"})
_ECHO = regex(r"(?: per ?cent)? \((\d[\d,.]{0,15}|[a-z][a-z -]{2,40})(%?)\)")
_AGE_OR_DECADE = regex(
    r"(?i:\b(?:the|my|your|his|her|our|their|early|mid|late|low|high|upper)[ -]|')"
    r"(?:[1-9]0'?s,? (?:and |or |to )?){0,2}[1-9]0'?s$"
)
_MAY_RUN_ON = regex(r"[xX]\d|ish\b|(?<=[dhm])\d\d?[hms](?![a-z])|[\u3040-\ud7af]")
"""As in 3x4, 30ish and 1h30m, and in scripts that have no spaces."""
_NAMED = regex(r"[2-6]G|(?:480|720|1080|1440|2160)p")
_GLUED = regex(r"\w++(?:\.\w++)*+")
_HEIGHT = regex(r"(?:' ?|[ -](?:foot|feet|ft\.?)[ -])(\d|1[01])(?:\"|''| in\b|(?= tall|[.,]?$))")
_HOW_MANY = regex(r"10+s of\b|[1-5](?:xx|XX)\b|(?:(?<=nder-)|(?<=ver-))\d\d?s\b")


def read_quantities(
    text: str, decimal_comma: bool, triggers: Collection[str] = ()
) -> list[Quantity | Exact]:
    """`triggers` are the text's words among `TRIGGER_WORDS`.

    A run that starts with a digit and is no figure, such as 7c1e9ab, is an identifier.
    """
    spelled = _spelled_starts(text, triggers) if triggers else []
    found: list[Quantity | Exact] = []
    previous: Quantity | None = None
    position, digit = 0, -1
    while True:
        if digit < position:
            match = _DIGIT.search(text, position)
            digit = match.start() if match else len(text)
        while spelled and spelled[-1] < position:
            spelled.pop()
        if spelled and spelled[-1] < digit:
            figure = _spelled_figure(text, spelled.pop())
        elif digit == len(text):
            return found
        elif not (figure := _written_figure(text, digit, decimal_comma)):
            position = _pass_over(text, digit, found)
        if not figure:
            continue
        is_near = previous is not None and figure.start - previous.end < LONGEST_LINK
        floor = previous.end if previous else 0
        if previous and is_near and join_parts(text, previous, figure):
            position = measures.read_rate(text, previous)
            continue
        position = measures.read_rate(text, figure)
        if figure.unit is FREQUENCY and figure.period is None:
            if figure.spelled and figure.written == 1:
                continue
            figure.unit = MULTIPLE
        is_whole_text = figure.end - figure.start == len(text)
        if not (is_whole_text or (previous and is_near and join_range(text, previous, figure))):
            read_qualifiers(text, figure, floor, position)
        found.append(figure)
        previous = figure


def _spelled_starts(text: str, triggers: Collection[str]) -> list[int]:
    """Where a number in words may start, last first."""
    openings = [word for word in triggers if word in NUMBER_WORDS]
    openings += [
        f"{'an' if word[0] == 'e' or word == 'hour' else 'a'} {word}"
        for word in triggers
        if word in AFTER_ARTICLE_WORDS
    ]
    return word_starts(text, openings)[::-1]


def _pass_over(text: str, start: int, found: list[Quantity | Exact]) -> int:
    run = _GLUED.match(text, start)
    assert run
    if not _counts_nothing(text, start, run.end()):
        found.append(Exact(start, run.end(), "id", run.group().lower()))
    return run.end()


def _counts_nothing(text: str, start: int, end: int) -> bool:
    """Such as "in his 20s", "a 3rd party" and the caption "$000"."""
    if text[end - 1] == "s" and _AGE_OR_DECADE.search(text, max(0, start - 24), end):
        return word_after(text, end) in ("", *FUNCTION_WORDS) or word_before(text, start) != "the"
    is_a_phrase = text[end - 1] == "d" and is_idiom(text[start:end], word_after(text, end))
    return is_a_phrase or text[start:end] in ("000", "000s") or bool(_HOW_MANY.match(text, start))


def _written_figure(text: str, digit: int, decimal_comma: bool) -> Quantity | None:
    has_point = digit > 0 and text[digit - 1] == "." and text[digit].isdecimal()
    start = digit - (has_point and text[digit - 2 : digit - 1] in " ($£€=-")
    number = read_digits(text, start, decimal_comma)
    if number is None or text[start : number.end] == "000":
        return None
    figure = Quantity(start, number.end, (start, number.end), number.value, number.step)
    if start:
        measures.read_sign_and_currency(text, figure)
    _read_measure(text, figure, number)
    if figure.start < start and "(" in text[figure.start : start]:
        measures.close_bracket(text, figure)
    following = text[figure.end : figure.end + 1]
    if following.isalnum() and not _MAY_RUN_ON.match(text, figure.end):
        return None
    if _NAMED.fullmatch(text, start, figure.end) or _counts_nothing(text, start, figure.end):
        return None
    if "below " in text or "ative " in text or "inus " in text:
        measures.read_spelled_sign(text, figure)
    if text.endswith(("No. ", "No."), 0, start) and figure.written <= 100:
        figure.ordinal = figure.unit is COUNT
    return figure


def _spelled_figure(text: str, start: int) -> Quantity | None:
    number = read_words(text, start)
    if number is None:
        return _implied_figure(text, start)
    figure = Quantity(start, number.end, (start, number.end), number.value, number.step)
    figure.spelled, figure.ordinal = True, number.ordinal
    _read_echo(text, figure)
    _read_measure(text, figure, number)
    if number.fraction and figure.unit is COUNT:
        figure.unit, figure.hedged = PERCENT, True
        figure.written, figure.step = (number.value * 100).quantize(ONE), ONE
    measures.read_spelled_sign(text, figure)
    return figure


def _implied_figure(text: str, start: int) -> Quantity | None:
    """ "Twice", and "a year" where it is a length of time."""
    if not (first := _LETTERS.match(text, start)):
        return None
    word, end = first.group().lower(), first.end()
    times = _TIMES.get(word)
    figure = Quantity(start, end, (start, end), Decimal(times or 1), ONE, spelled=True)
    if times:
        figure.unit = FREQUENCY
        return figure
    span = word_after(text, end)
    if word in GROWTHS and span not in ("down", "back", "as"):
        figure.written, figure.unit, figure.hedged = GROWTHS[word], MULTIPLE, True
        return figure
    if word not in ("a", "an") or span not in _SPANS_OF_TIME:
        return None
    figure.unit, figure.end = UNITS[span], end + 1 + len(span)
    measures.read_half(text, figure)
    is_length = figure.written > 1 or word_before(text, start) in _BEFORE_A_DURATION
    return figure if is_length and text[figure.end : figure.end + 1] != "-" else None


def _read_measure(text: str, figure: Quantity, number: Number) -> None:
    """The scale, the unit and the thing counted."""
    following = _NEXT.match(text, figure.end)
    if not following:
        return
    gap, letters, mark = following.groups()
    word = letters.lower() if letters else ""
    if word in _ORDINAL_ENDINGS and not gap:
        figure.end, figure.ordinal = following.end(), True
    elif (mark == "'" or word in ("foot", "feet", "ft")) and _read_height(text, figure):
        return
    elif not figure.ordinal and (not word or word in measures.MEASURE_WORDS):
        if mark == "(":
            _read_echo(text, figure)
        measures.read_scale(text, figure, word)
        measures.read_unit(text, figure, is_fraction=number.fraction)
    if (noun := _NOUN.match(text, figure.end)) and noun[1] not in FUNCTION_WORDS:
        figure.noun = noun[1].lower()


def _read_echo(text: str, figure: Quantity) -> None:
    """The second spelling in "forty-five (45)" and "45 (forty-five)"."""
    if not (echo := _ECHO.match(text, figure.end)):
        return
    in_digits = echo[1][0].isdigit()
    again = read_digits(echo[1], 0, False) if in_digits else read_words(echo[1], 0)
    if again and again.value == figure.written and in_digits == figure.spelled:
        figure.end = echo.end()
        if echo[2] or "cent" in echo.group():
            figure.unit = PERCENT


def _read_height(text: str, figure: Quantity) -> bool:
    """5'3" and "6-foot-2 tall", in inches."""
    height = _HEIGHT.match(text, figure.end) if figure.written < 10 else None
    if height:
        figure.written, figure.unit = figure.written * 12 + int(height[1]), UNITS["inch"]
        figure.end, figure.digits = height.end(), (figure.digits[0], height.end(1))
    return height is not None
