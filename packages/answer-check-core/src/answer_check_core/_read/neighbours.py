"""Two figures side by side: the parts of one measure, or the ends of a range."""

from decimal import Context, Decimal

from .._document.lazy import regex
from .._values.quantity import Quantity
from .._values.units import COUNT, DEGREES, PERCENT, POUNDS, UNITS
from .scanning import listed, word_before

_LINK = regex(r" ?(?:--|[-–—]) ?|-? (?:to|and|or|through) |-to-")
_BEFORE_A_CHANGE, _BEFORE_A_RANGE = listed("before_a_change"), listed("before_a_range")
_MINUTES, _METRES, _SECONDS = (UNITS[name] for name in ("min", "m", "seconds"))
LONGEST_LINK = 11
_SHARES = Context(prec=3)


def join_parts(text: str, first: Quantity, second: Quantity) -> bool:
    """Fold "1 hour 30 minutes", "5 ft 10 inches" and "one in five" into their first figure."""
    link = text[first.end : second.start]
    if first.unit is COUNT:
        return link in (" in ", "-in-", " in every ") and _join_share(first, second)
    if link not in ("", " ", " and ", ", "):
        return False
    large = _MINUTES if first.unit is _METRES and second.unit is _SECONDS else first.unit
    large = UNITS["lb"] if large is POUNDS and second.kind == "mass" else large
    small = _MINUTES if second.unit is _METRES and first.kind == "time" else second.unit
    if large.dimension != small.dimension or small.dimension not in ("time", "length", "mass"):
        return False
    is_next_smaller = small.to_base(second.amount) < large.size <= small.size * 60
    if not is_next_smaller or large is small or first.step != 1 or first.period or first.scale:
        return False
    first.written = small.from_base(large.to_base(first.written)) + second.amount
    first.unit, first.step, first.end, first.noun = small, second.step, second.end, second.noun
    first.digits = (first.digits[0], second.digits[1])
    return True


def join_range(text: str, low: Quantity, high: Quantity) -> bool:
    """The two ends of "3 to 5 days" share what is written once, and so do "3 or 5 days"."""
    link = _LINK.fullmatch(text, low.end, high.start)
    if not link or low.ordinal != high.ordinal or low.range_end:
        return False
    if low.kind and high.kind and low.kind != high.kind:
        return False
    word = link.group().strip(" -–—")
    lead = word_before(text, low.start)
    if word == "to" and lead in _BEFORE_A_CHANGE and lead != "from":
        return False
    if not _share_measure(low, high, word):
        return False
    before = text[max(0, low.start - 24) : low.start].lower()
    if word == "or" or (word == "and" and "between" not in before) or low.base >= high.base:
        return False
    if word == "to" and lead == "from" and _BEFORE_A_RANGE.isdisjoint(before.split()):
        return False
    low.range_end, high.range_end = "min", "max"
    high.hedged, high.bound = low.hedged, low.bound
    return True


def _share_measure(low: Quantity, high: Quantity, link: str) -> bool:
    is_list = link in ("and", "or")
    low_is_bare = low.digits[1] == low.end
    if low.unit is COUNT or low.unit is DEGREES:
        if high.unit.currency and high.start < high.digits[0] and (is_list or low.spelled):
            return False
        low.unit = high.unit if high.unit is not COUNT else low.unit
    elif high.unit is COUNT and not is_list:
        if link and (not low_is_bare or high.noun.endswith("s")):
            return False
        high.unit = low.unit
    shares_scale = low.written < 1000 and (low.written < high.written or link == "to")
    if low_is_bare and shares_scale:
        low.scale = high.scale
    low.period, low.noun = low.period or high.period, low.noun or high.noun
    return True


def _join_share(part: Quantity, whole: Quantity) -> bool:
    is_usual_whole = whole.amount <= 10 or (whole.written < 10_000 and whole.written % 10 == 0)
    are_counts = whole.unit is COUNT and part.step == whole.step == 1 and not whole.ordinal
    if not (are_counts and is_usual_whole and 0 < part.amount < whole.amount and part.amount < 10):
        return False
    share = _SHARES.divide(part.amount * 100, whole.amount)
    part.written, part.step = share, Decimal(1).scaleb(min(0, share.adjusted() - 1))
    part.unit, part.hedged, part.spelled = PERCENT, True, True
    part.end, part.digits = whole.end, (part.digits[0], whole.end)
    return True
