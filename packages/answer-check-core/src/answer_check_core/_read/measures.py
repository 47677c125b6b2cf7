"""Reads what is written around a number: sign, currency, scale, unit and rate."""

import re
from decimal import Decimal

from .._document.lazy import regex
from .._document.words import FUNCTION_WORDS
from .._values.quantity import Quantity
from .._values.units import (
    COUNT,
    CURRENCY_SIGNS,
    DAYS,
    FREQUENCY,
    PERIOD_ADVERBS,
    PERIODS,
    SCALES,
    SCALES_ABROAD,
    SHORT_SCALES,
    UNITS,
    Unit,
    unit_named,
)
from .scanning import counts_things, listed, word_after, word_before

_BEFORE_A_UNIT, _BEFORE_A_SIGN = listed("before_a_unit"), listed("before_a_sign")
_SCALE_WORDS_ABROAD = frozenset(word.partition(" ")[0] for word in SCALES_ABROAD)
MEASURE_WORDS = frozenset(
    {re.split(r"[ ./\d]", spelling.lower())[0] for spelling in UNITS}
    | {*SCALES, *SHORT_SCALES, *_BEFORE_A_UNIT, *(f"{scale}s" for scale in SCALES)}
    | {"times", "x", "fold", "d", "dozen", "of", "a", "an", *_SCALE_WORDS_ABROAD}
)
"""A number before any other word has no scale or unit."""

_SIGNS = "|".join(map(re.escape, sorted(CURRENCY_SIGNS, key=len, reverse=True)))
_CURRENCY_BEFORE = regex(rf"(?<![A-Za-z])({_SIGNS})(?: ?[$£€])? ?([-(]?)$")
_SIGN_ENDINGS = frozenset(sign[-2:] for sign in CURRENCY_SIGNS)
_BRACKETED_CELL = regex(r" ?\([^()]{1,24}\) ?[^\s\d]{0,9} ?")
_SCALE = regex(
    rf"[ -]?({'|'.join(SCALES)})s?\b|( ?)([a-z]{{1,4}})\b(?![/²³]|-[a-z])",
    re.IGNORECASE,
)
_SCALE_ABROAD = regex(
    rf" ({'|'.join(map(re.escape, sorted(SCALES_ABROAD, reverse=True)))}"
    r"|mil(?= (?:euros|d[óo]lares|pesos|reais|personas|pessoas)))(?!\w)",
    re.IGNORECASE,
)
_OF_A_CURRENCY = regex(r" d(?:[ei](?= )|')")
_PRICE_BEFORE = regex(r"[$£€][\d.,]+(?: ?[-–] ?| to )$")
_BELOW_ZERO = regex(r"(?: degrees?)? below (?:zero|0(?![\d.,]\d)(?: ?°[CF]?)?|freezing)")
_SCALES_OF_MONEY_ONLY = frozenset({"m", "mm", "t", "b", "mil", "cr"})
_UNIT = regex(
    r"(?: ?- ?(?=[^\W\d_])| )?([%°º℃℉€£$¢₹¥]|[dhm](?=\d\d?[hms](?![a-z]))"
    r"|[^\W\d_]{1,14}+[23]?(?!\w))"
    r"(\.?[ /-]?[^\W\d_]{1,14}+(?!\w))?([ -][^\W\d_]{1,10}\b)?"
)
_UNITS_ONLY_WHEN_JOINED = frozenset({"p", "pc", "rand", "G"})
_DAYS = regex(r"(?<!\w)(?:(?![23]d)\d{1,3}d|\dd\d)")
"""As in 30d and 2d6h, but not 3d."""
_TIMES = regex(r" times\b|x(?= \([A-Za-z]| \([^()]{1,40} / )| ?[x×](?! ?[\d$£€(]|\w)|[ -]?fold\b")
_FIGURE_AHEAD = regex(r"[(-]?\d")
_OF_ONE = regex(r"(?: of)?(?:[ -]an?(?=[ -]))?")
_RATE = regex(
    r"(?: (?!(?:and|or|for|in|to|per|an?|each|every|once|twice)\b)"
    r"(?:[a-z]{2,20}+|[A-Z]{2,6}+s?)){0,3}?"
    r"(?P<rate>(?P<link> ?/ ?|,? per | an? | all'|(?<=cent)\. (?:per|an?) "
    r"|(?:,? for)? (?:each|every) |-(?:an?|per)-"
    r"|(?: (?:pro|par|por) \w++(?: et| und| y| e)?)? (?:pro|par|por|im|am|al|ao) )"
    r"(?:(?:calendar|contract|tax|full|fiscal|financial|academic|policy|plan|working|business) )?"
    r"(?P<word>[^\W\d_]{1,14}+)(?![\w-]))"
)
_RATE_ADVERB = regex(r"[ -]?([Pp]\.[Aa]\.?|mtl\.|(?:[Ss]emi-|[Hh]alf-)?[^\W\d_]{2,12}+)(?![\w-])")
_NO_RATE_AFTER = frozenset({"ago", "earlier", "later", "time"})
_HEAT = regex(r"(?i)kelvin|temperature|cool|heat|boil|melt|freez|bulb|lamp|white")


def read_sign_and_currency(text: str, figure: Quantity) -> None:
    start = figure.start
    before = text[start - 10 if start > 10 else 0 : start]
    tail = before.rstrip(" (-")
    negative = False
    may_be_money = tail[-1:] in _SIGN_ENDINGS or tail[-2:] in _SIGN_ENDINGS
    if may_be_money and (sign := _CURRENCY_BEFORE.search(before)):
        figure.unit, figure.start = CURRENCY_SIGNS[sign[1]], start - len(sign.group())
        before, negative = before[: sign.start()], sign[2] == "-"
        if sign[2] == "(":
            return
    last = before[-1:]
    if last in ("-", "–"):
        # After another figure, a dash is a range or a subtraction.
        stands_apart = before[-2:-1] in " ([{=:|~≈×*/+<>"
        if stands_apart and not before[:-1].rstrip()[-1:].isdigit():
            negative, figure.start = True, figure.start - 1
    elif last == "(" and _BRACKETED_CELL.fullmatch(text):
        # Brackets mean a negative only around a whole cell. In prose they mean an aside.
        figure.start -= 1
    if negative:
        figure.written = -figure.written


def read_spelled_sign(text: str, figure: Quantity) -> None:
    """After another figure, "minus" is a subtraction."""
    if below := "below " in text and _BELOW_ZERO.match(text, figure.end):
        figure.written, figure.end, figure.noun = -abs(figure.written), below.end(), ""
    elif text.endswith(("egative ", "inus "), 0, figure.start):
        lead = word_before(text, figure.start)
        start = figure.start - len(lead) - 1
        is_alone = figure.kind == "temperature" or word_before(text, start) in _BEFORE_A_SIGN
        if lead == "negative" or (lead == "minus" and is_alone):
            figure.written, figure.start = -abs(figure.written), start


def close_bracket(text: str, figure: Quantity) -> None:
    """The end of an accounting negative: $(5) million, (5.2%) or (5.2)%."""
    if text[figure.end : figure.end + 1] == ")":
        figure.written, figure.end = -abs(figure.written), figure.end + 1
        read_scale(text, figure)
        read_unit(text, figure)
    elif text[figure.start] == "(":
        figure.start += 1


def read_scale(text: str, figure: Quantity, word: str = "") -> None:
    if text.startswith((" dozen", "-dozen"), figure.end):
        figure.written, figure.step, figure.end = figure.written * 12, Decimal(1), figure.end + 6
        figure.digits = (figure.digits[0], figure.end)
    elif word in _SCALE_WORDS_ABROAD and (match := _SCALE_ABROAD.match(text, figure.end)):
        figure.scale, figure.end = SCALES_ABROAD.get(match[1].lower(), 3), match.end()
    elif match := _SCALE.match(text, figure.end):
        if match[1]:
            figure.scale, figure.end = SCALES[match[1].lower()], match.end()
            if figure.scale == 2 and word_after(text, figure.end) == "thousand":
                figure.scale, figure.end = 5, figure.end + len(" thousand")
            read_half(text, figure)
        elif (short := match[3].lower()) in SHORT_SCALES and _is_scale(text, figure, match):
            figure.scale, figure.end = SHORT_SCALES[short], match.end()


def _is_scale(text: str, figure: Quantity, match: re.Match[str]) -> bool:
    """Whether the m of "5m" is millions rather than metres."""
    space, letters = match[2], match[3]
    following = word_after(text, match.end())
    is_a_range = _PRICE_BEFORE.search(text, max(0, figure.start - 16), figure.start)
    if figure.unit.currency or is_a_range or ((unit := unit_named(following)) and unit.currency):
        return True
    if letters.lower() in _SCALES_OF_MONEY_ONLY and letters not in ("M", "B", "MM"):
        counts = counts_things(text, match.end())
        return letters == "m" and not space and counts and following not in FUNCTION_WORDS
    if letters == "K" and (figure.written >= 1000 or _HEAT.search(text)):
        return following.endswith("s")
    return not space or len(letters) > 1


def unit_at(text: str, position: int) -> tuple[Unit, int] | None:
    """The longest spelling of a unit that starts here, and where it ends."""
    match = _UNIT.match(text, position)
    if not match:
        return None
    start = match.start(1)
    for group in (3, 2, 1):
        if (end := match.end(group)) > 0:
            spelling = text[start:end].replace("-", " ")
            is_days = spelling == "d" and _DAYS.search(text, max(0, start - 4), end + 1)
            if unit := DAYS if is_days else unit_named(spelling):
                is_parted = start > position and spelling in _UNITS_ONLY_WHEN_JOINED
                return None if is_parted or _is_no_unit(text, spelling, end) else (unit, end)
    return None


def _is_no_unit(text: str, spelling: str, end: int) -> bool:
    """As in "5 stone walls", "Block 5 H" and "603 C.M.R."."""
    if spelling in ("stone", "bar"):
        return word_after(text, end) not in ("", "pressure", *FUNCTION_WORDS)
    is_a_capital = len(spelling) == 1 and spelling.isupper()
    return is_a_capital and (spelling not in "WVLCFKG" or text[end : end + 3 : 2] == "..")


def read_unit(text: str, figure: Quantity, *, is_fraction: bool = False) -> None:
    position = figure.end
    if is_fraction and (of_one := _OF_ONE.match(text, position)):
        position = of_one.end()
    if figure.unit is COUNT and (times := _TIMES.match(text, position)):
        figure.unit, figure.end = FREQUENCY, times.end()
        return
    if figure.scale and (link := _OF_A_CURRENCY.match(text, position)):
        position = link.end()
    found = unit_at(text, position)
    for _ in range(2):
        if not found and (word := word_after(text, position)) in _BEFORE_A_UNIT:
            position += 1 + len(word)
            found = unit_at(text, position)
    if not found:
        return
    unit, end = found
    names_the_dollar = figure.unit.currency == "$" and unit.currency and unit.size == 1
    opens_next_figure = unit.currency and _FIGURE_AHEAD.match(text, end)
    if (figure.unit is COUNT or names_the_dollar) and not opens_next_figure:
        figure.unit, figure.end = unit, end
        read_half(text, figure)


def read_half(text: str, figure: Quantity) -> None:
    """The end of "a year and a half"."""
    if figure.spelled and text.startswith(" and a half", figure.end):
        figure.written, figure.step = figure.written + Decimal("0.5"), Decimal("0.1")
        figure.end += len(" and a half")


def read_rate(text: str, figure: Quantity) -> int:
    """Read "per user per month" and the like. Return where the next figure may start."""
    end = figure.end
    for _ in range(3 if end + 1 < len(text) else 0):
        adverb = _RATE_ADVERB.match(text, end)
        if adverb and (period := PERIOD_ADVERBS.get(adverb[1].lower())):
            figure.period, figure.period_span = figure.period or period, adverb.span(1)
            return adverb.end()
        if not (match := _RATE.match(text, end)):
            break
        is_described = figure.noun or text.startswith((" more", " less", " of "), end)
        if match.start("rate") > end and (end > figure.end or not is_described):
            break
        link, word = match["link"].strip(" ,.-").removeprefix("for "), match["word"].lower()
        if link in ("a", "an") and word_after(text, match.end()) in _NO_RATE_AFTER:
            break
        if (period := PERIODS.get(word) or PERIODS.get(match["word"])) and not figure.period:
            start = match.end("link") - len(match["link"].lstrip(" ,."))
            figure.period, figure.period_span = period, (start, match.end())
        elif link not in ("/", "per", "each") or word in FUNCTION_WORDS:
            break
        elif not figure.per:
            unit = unit_at(text, match.start("word"))
            figure.per = unit[0].dimension if unit else word[:4]
        end = match.end()
    return end
