"""Reads figures: a number with its sign, currency, scale, unit, rate and range."""

from __future__ import annotations

import re
from decimal import Decimal

from .._text.words import FUNCTION_WORDS
from .._values.quantity import Quantity
from .._values.references import Exact
from .._values.units import (
    COUNT,
    CURRENCY_SIGNS,
    DEGREES,
    FREQUENCY,
    MULTIPLE,
    PERCENT,
    PERIOD_ADVERBS,
    PERIODS,
    SCALES,
    SHORT_SCALES,
    UNITS,
    Unit,
    unit_named,
)
from .numbers import OPENING_WORDS, VULGAR_FRACTIONS, Number, read_digits, read_words
from .qualifiers import read_qualifiers

_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_SPANS_OF_TIME = frozenset({"hour", "day", "week", "fortnight", "month", "year", "decade"})
TRIGGER_WORDS = OPENING_WORDS | _SPANS_OF_TIME | frozenset(_TIMES)

_DIGIT_START = re.compile(rf"[\d{VULGAR_FRACTIONS}]")
_ANY_START = re.compile(
    rf"[\d{VULGAR_FRACTIONS}]|\b(?i:an?(?= [a-z]{{3}})|(?=[defhnostz])(?:"
    rf"{'|'.join(sorted({*OPENING_WORDS, *_TIMES} - {*SCALES, 'dozen', 'quarter'}))}))\b"
)
_SIGNS = "|".join(map(re.escape, sorted(CURRENCY_SIGNS, key=len, reverse=True)))
_CURRENCY_BEFORE = re.compile(rf"(?<![A-Za-z])({_SIGNS})(?: ?\$)? ?([-(]?)$")
_SCALE = re.compile(rf"[ -]?({'|'.join(SCALES)})s?\b|( ?)([a-z]{{1,3}})\b(?![/²³])", re.IGNORECASE)
_UNIT = re.compile(
    r"(?: ?-| )?([%°º℃℉€£$¢]|[^\W\d_]{1,14}[23²³]?(?!\w)|[^\W\d_]{1,3}[²³])"
    r"(\.?[ /-]?[^\W\d_]{1,14}\b)?( [^\W\d_]{1,10}\b)?"
)
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\b")
_ECHO = re.compile(r"(?: per ?cent)? \((\d[\d,.]{0,15})(%?)\)")
_RATE = re.compile(
    r"(?:( ?/ ?| per | an? | each | every |-an?-)(?:(?:calendar|contract|tax|full) )?|( ))"
    r"([^\W\d_]{1,14}(?:\.a\.)?)(?![\w-])"
)
_COUNTED = re.compile(r"[ -](?!per\b|an?\b|each\b|every\b)([^\W\d_]{2,20})\b")
_COUNTED_THEN_RATE = re.compile(
    r"(?: (?!and\b|or\b|for\b|in\b|to\b)[a-z]{2,20}){1,3}?(?= ?/ ?[a-z]| per | an? | each )"
)
_RANGE = re.compile(r" ?[-–—] ?| to | and | or | through |-to-")
_AND_A_HALF = re.compile(r" and a half\b")
_OF_ONE = re.compile(r"(?: of)? an?(?= )")
_TIMES_WORD = re.compile(r" times\b| ?[x×](?! ?[\d$£€(]|\w)|-?fold\b")
_SPAN_AFTER_A = re.compile(rf" ({'|'.join(sorted(_SPANS_OF_TIME))})\b(?!-)")
_GLUED = re.compile(r"[\w.]*\w")
_LEADS_TO_DURATION = ("for", "within", "than", "about", "nearly", "almost", "over", "after", "to")
_LEADS_TO_DURATION += ("least", "was", "is", "takes", "took", "lasts", "around", "roughly", "under")
_NOT_UNITS_APART = frozenset({"s", "in.", "p", "pc", "bar", "second", "C", "F", "m2", "rand"})


def read_quantities(text: str, decimal_comma: bool, has_words: bool) -> list[Quantity | Exact]:
    """A run that starts with a digit and is no figure, such as 7c1e9ab, is an identifier."""
    pattern = _ANY_START if has_words else _DIGIT_START
    found: list[Quantity | Exact] = []
    previous: Quantity | None = None
    position = 0
    while match := pattern.search(text, position):
        start = match.start()
        if text[start - 1 : start] == "." and text[start - 2 : start - 1] in (
            "",
            " ",
            "(",
            "$",
            "=",
        ):
            start -= 1
        figure = _figure_at(text, start, decimal_comma)
        if figure is None or (
            text[figure.end : figure.end + 1].isalnum() and not _is_product(text, figure)
        ):
            run = _GLUED.match(text, start) if text[start].isdigit() else None
            if run:
                found.append(Exact(start, run.end(), "id", run.group().lower()))
            position = max(match.end(), run.end() if run else 0)
            continue
        floor, position = position if previous is None else previous.end, figure.end
        if previous and _joins(text, previous, figure):
            found.pop()
            figure = previous
        elif figure.unit is FREQUENCY or figure.period is None:
            position = _read_rate(text, figure)
        if figure.unit is FREQUENCY and figure.period is None:
            if figure.spelled and figure.written == 1:
                continue
            figure.unit = MULTIPLE
        if not (previous and previous is not figure and _is_range(text, previous, figure)):
            read_qualifiers(text, figure, floor, position)
        found.append(figure)
        previous = figure
    return found


def _is_product(text: str, figure: Quantity) -> bool:
    return text[figure.end] in "xX" and text[figure.end + 1 : figure.end + 2].isdigit()


def _figure_at(text: str, start: int, decimal_comma: bool) -> Quantity | None:
    spelled = text[start].isalpha()
    number = read_words(text, start) if spelled else read_digits(text, start, decimal_comma)
    if number is None:
        return _idiom(text, start) if spelled else None
    figure = Quantity(start, number.end, (start, number.end), number.value, number.step)
    figure.spelled, figure.ordinal = spelled, number.ordinal
    if spelled and (echo := _ECHO.match(text, figure.end)):
        repeated = read_digits(echo.group(1), 0, decimal_comma)
        if repeated and repeated.value == number.value:
            figure.end, figure.unit = echo.end(), PERCENT if echo.group(2) else COUNT
    if not spelled:
        _read_sign_and_currency(text, figure)
        if suffix := _ORDINAL.match(text, figure.end):
            figure.end, figure.ordinal = suffix.end(), True
    if not figure.ordinal:
        _read_scale(text, figure)
        _read_unit(text, figure, number)
        if figure.start < start and text[figure.start] == "(":
            _close_bracket(text, figure)
    if (noun := _COUNTED.match(text, figure.end)) and noun.group(1) not in FUNCTION_WORDS:
        figure.noun = noun.group(1).lower()
    return figure


def _idiom(text: str, start: int) -> Quantity | None:
    """ "Twice", and "a year" where it is a length of time."""
    word = text[start : start + 7].partition(" ")[0].rstrip(".,").lower().removesuffix("-d")
    end = start + len(word)
    one = Decimal(1)
    if word in _TIMES:
        times = Decimal(_TIMES[word])
        return Quantity(start, end, (start, end), times, one, unit=FREQUENCY, spelled=True)
    span = _SPAN_AFTER_A.match(text, end) if word in ("a", "an") else None
    lead = text[max(0, start - 12) : start].lower().rstrip().rpartition(" ")[2]
    if not span or lead not in _LEADS_TO_DURATION:
        return None
    figure = Quantity(start, span.end(), (start, end), one, one, unit=UNITS[span.group(1)])
    figure.spelled = True
    _read_half(text, figure)
    return figure


def _read_sign_and_currency(text: str, figure: Quantity) -> None:
    before = text[max(0, figure.start - 8) : figure.start]
    tail = before.rstrip(" (-")[-1:]
    negative = False
    if tail and (tail.isupper() or not tail.isalnum() or before.rstrip().endswith("Rs")):
        if sign := _CURRENCY_BEFORE.search(before):
            figure.unit = CURRENCY_SIGNS[sign.group(1)]
            figure.start -= len(sign.group())
            before = before[: sign.start()]
            negative = sign.group(2) == "-"
            if sign.group(2) == "(" and text[figure.end : figure.end + 1] == ")":
                negative, figure.end = True, figure.end + 1
    if before[-1:] in ("-", "–") and before[-2:-1] in ("", " ", "(", "=", "[", ":", "|", "~"):
        # After another figure, a dash is a range or a subtraction.
        if not before[:-1].rstrip()[-1:].isdigit():
            negative, figure.start = True, figure.start - 1
    elif before[-1:] == "(" and _is_accounting(text, figure):
        figure.start -= 1
    if negative:
        figure.written = -figure.written


def _is_accounting(text: str, figure: Quantity) -> bool:
    """Brackets mean a negative only around a whole cell; in prose they mean an aside."""
    return not text[: figure.start - 1].strip(" $£€") if figure.start < 6 else False


def _close_bracket(text: str, figure: Quantity) -> None:
    if text[figure.end : figure.end + 1] != ")":
        figure.start += 1
        return
    figure.written, figure.end = -abs(figure.written), figure.end + 1
    if figure.unit is COUNT and (unit := unit_at(text, figure.end)):
        figure.unit, figure.end = unit


def _read_scale(text: str, figure: Quantity) -> None:
    match = _SCALE.match(text, figure.end)
    if not match:
        return
    word, space, letters = match.groups()
    if word:
        figure.scale, figure.end = SCALES[word.lower()], match.end()
    elif (short := letters.lower()) in SHORT_SCALES:
        is_money = figure.kind == "money"
        plain = short not in ("m", "mm", "t", "b", "mil") or letters in ("M", "B", "MM")
        counts = (
            letters == "m" and not space and re.match(r" [a-z]{3,}s\b", text[match.end() :][:24])
        )
        if is_money or (plain and (not space or len(short) > 1)) or counts:
            figure.scale, figure.end = SHORT_SCALES[short], match.end()


def unit_at(text: str, position: int) -> tuple[Unit, int] | None:
    match = _UNIT.match(text, position)
    if not match:
        return None
    for group in (3, 2, 1):
        if (end := match.end(group)) > 0:
            spelling = text[match.start(1) : end].replace("-", " ")
            if unit := unit_named(spelling):
                apart = match.start(1) > position
                if (
                    apart
                    and spelling in _NOT_UNITS_APART
                    and not _plainly_a_unit(text, spelling, end)
                ):
                    return None
                if len(spelling) == 1 and spelling.isupper() and spelling not in "WVLCF":
                    return None
                return unit, end
    return None


def _plainly_a_unit(text: str, spelling: str, end: int) -> bool:
    return (
        spelling in ("s", "second", "C", "F", "m2", "bar") and text[end : end + 1] != "."
    ) or end + 1 >= len(text)


def _read_unit(text: str, figure: Quantity, number: Number) -> None:
    position = figure.end
    if number.fraction and (of_one := _OF_ONE.match(text, position)):
        position = of_one.end()
    if figure.unit is COUNT and (times := _TIMES_WORD.match(text, position)):
        figure.unit, figure.end = FREQUENCY, times.end()
    elif found := unit_at(text, position):
        unit, end = found
        if figure.unit is COUNT or (
            unit.currency and figure.unit.currency == "$" and unit.size == 1
        ):
            if unit.name not in ("$", "£", "€") or not text[end : end + 1].isdigit():
                figure.unit, figure.end = unit, end
                _read_half(text, figure)
    if number.fraction and figure.unit is COUNT and figure.spelled:
        figure.unit, figure.hedged = PERCENT, True
        figure.written, figure.step = (number.value * 100).quantize(Decimal(1)), Decimal(1)


def _read_half(text: str, figure: Quantity) -> None:
    if figure.spelled and (half := _AND_A_HALF.match(text, figure.end)):
        figure.written, figure.step = figure.written + Decimal("0.5"), Decimal("0.1")
        figure.end = half.end()


def _read_rate(text: str, figure: Quantity) -> int:
    """Read "per user per month" and the like. Return where the next figure may start."""
    position = end = figure.end
    if figure.kind != "frequency" and (counted := _COUNTED_THEN_RATE.match(text, position)):
        if figure.noun and figure.noun not in _TIMES and counted.group().split()[-1] not in _TIMES:
            position = counted.end()
    for _ in range(3):
        if not (match := _RATE.match(text, position)):
            break
        link, _, written = match.groups()
        word = written.lower()
        period = (PERIODS if link else PERIOD_ADVERBS).get(word)
        if period and not figure.period:
            figure.period, figure.period_span = (
                period,
                (match.start() + (text[position] == " "), match.end()),
            )
        elif link and (link.strip() in ("/", "per", "each") or word in ("head", "person")):
            if word in FUNCTION_WORDS:
                break
            divisor = unit_named(written)
            figure.per = figure.per or (divisor.name if divisor else word)
        else:
            break
        position = end = match.end()
    return end


def _joins(text: str, first: Quantity, second: Quantity) -> bool:
    """Fold "1 hour 30 minutes" and "5 ft 10 in" into their first figure."""
    fits = first.kind == second.kind in ("time", "length", "mass") and first.step == 1
    if not fits or text[first.end : second.start] not in ("", " ", " and ", ", "):
        return False
    if not second.base < first.unit.size <= second.unit.size * 60 or first.period:
        return False
    first.written = second.unit.from_base(first.base + second.base)
    first.unit, first.step, first.end, first.noun = (
        second.unit,
        second.step,
        second.end,
        second.noun,
    )
    first.digits = (first.digits[0], second.digits[1])
    return True


def _is_range(text: str, low: Quantity, high: Quantity) -> bool:
    """The two ends of "3 to 5 days" share what is written once."""
    link = _RANGE.fullmatch(text, low.end, high.start) if high.start - low.end < 10 else None
    if not link or low.ordinal != high.ordinal or low.range_end:
        return False
    if low.kind and high.kind and low.kind != high.kind:
        return False
    word = link.group().strip()
    before = text[max(0, low.start - 9) : low.start].lower()
    if low.unit is COUNT or low.unit is DEGREES:
        if high.kind == "money" and high.start < high.digits[0] and word in ("and", "or"):
            return False
        low.unit = high.unit
    elif high.unit is COUNT and word not in ("and", "or"):
        high.unit = low.unit
    if not low.scale and low.digits[1] == low.end and (low.written < high.written or word == "to"):
        low.scale = high.scale if low.written < 1000 else 0
    low.period, low.per = low.period or high.period, low.per or high.per
    low.noun = low.noun or high.noun
    if word == "or" or (word == "and" and "between" not in before) or low.base >= high.base:
        return False
    if word == "to" and "from" in before:
        return False
    low.range_end, high.range_end = "min", "max"
    high.hedged, high.bound = low.hedged, low.bound
    return True
