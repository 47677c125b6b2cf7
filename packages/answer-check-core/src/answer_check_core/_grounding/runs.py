"""Where a sentence has the words and values of an expected fact, denied or not."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from .._document.lazy import regex
from .._document.words import FUNCTION_WORDS
from .._read.reading import Value
from .._values.moments import Date, date_agreement, moment_agreement
from .._values.quantity import Agreement, Quantity
from .._values.units import COUNT, DEGREES, PERIOD_ADVERBS
from .denial import BREAKS, LISTS, NEGATIONS
from .tokens import Statement, Token

Run = tuple[int, int]
"""The first and last token of a match."""

_LINKS = LISTS["links"]
_GLUE = _LINKS | LISTS["glue"]
_FREE = _GLUE | FUNCTION_WORDS | NEGATIONS
_DIVIDERS = BREAKS | {",", "and"}
# Leaves out the scripts that put no spaces between words.
_WORD_PART = r"[^\W_\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]"
_OPTIONAL_MARK = regex(r"(?<=[A-Za-z])[-.]?(?=[A-Za-z])|(?<=\d{3})[ -]?(?=\d{3})")
_LONGEST_RESPELLED = 24


class Wanted:
    """One sentence of an expected fact, ready to be looked for."""

    def __init__(self, fact: Statement) -> None:
        self._fact = fact
        self._tokens = fact.tokens
        wording = fact.text.rstrip(".!,;")
        # Only their capitals tell "US", "WHO" and "May" from everyday words.
        has_capitals = wording == "May" or (wording.isupper() and wording != "NO")
        self._is_name = has_capitals and wording.lower() in FUNCTION_WORDS
        self._verbatim = re.compile(
            rf"(?<!{_WORD_PART})(?<!\d[.,]){_spellings(wording)}(?!{_WORD_PART}|[.,]\d|\+\+|#|'t)",
            0 if self._is_name else re.IGNORECASE,
        )
        self.keys = [index for index in range(len(self._tokens)) if self._is_key(index)]
        """Where the fact has tokens that the answer must have too."""

    def verbatim_runs(self, sentence: Statement) -> Iterator[Run]:
        """The fact's own characters, which the readers may take differently in a sentence."""
        for match in self._verbatim.finditer(sentence.text):
            start, end = match.span()
            run = [i for i, t in enumerate(sentence.tokens) if t.start < end and t.end > start]
            if run and not any(_cuts_figure(sentence.tokens[i], start, end) for i in run):
                yield run[0], run[-1]

    def reworded_runs(self, sentence: Statement) -> Iterator[Run]:
        places = {}
        for key in self.keys:
            places[key] = _places_of(self._tokens[key], self._fact, sentence)
            if not places[key] or self._is_name:
                return
        # Each turn puts the end of the fact first: "free shipping" is also "shipping is free".
        for turn in range(len(self.keys)):
            if turn and not self._may_part(self.keys[turn - 1], self.keys[turn]):
                continue
            order = self.keys[turn:] + self.keys[:turn]
            for start in places[order[0]]:
                end = start
                for previous, key in pairwise(order):
                    following = bisect_right(places[key], end)
                    if following == len(places[key]):
                        break
                    between = sentence.tokens[end + 1 : places[key][following]]
                    if not self._joins([token.word for token in between], previous, key):
                        break
                    end = places[key][following]
                else:
                    yield start, end

    def _is_key(self, index: int) -> bool:
        token, is_last = self._tokens[index], index == len(self._tokens) - 1
        if token.word in LISTS["before_a_value"] and index and not is_last:
            return self._tokens[index + 1].value is None
        if token.word in _GLUE:
            # The A of "Plan A", and the "in" of "opt in".
            is_label = token.is_capitalised and token.word in ("a", "it")
            return index > 0 and (is_label or (is_last and token.word in ("in", "on")))
        return token.word not in NEGATIONS

    def _joins(self, between: list[str], previous: int, key: int) -> bool:
        """Whether these words of the answer join two keys as the fact joins them."""
        extra = [word for word in between if word not in _FREE]
        if len(extra) > 1 or "" in extra:
            return False
        if key < previous:
            has_value = bool(self._tokens[previous].value or self._tokens[key].value)
            is_linked = not _LINKS.isdisjoint([*between, *(t.word for t in self._tokens)])
            return _DIVIDERS.isdisjoint(between) and (has_value or (is_linked and not extra))
        if self._is_one_name(previous, key):
            return not between
        joint = [token.word for token in self._tokens[previous + 1 : key]]
        is_range = joint == ["to"] and between in (["-"], ["–"], ["and"])
        return is_range or _DIVIDERS.isdisjoint(between) or not _DIVIDERS.isdisjoint(joint)

    def _is_one_name(self, previous: int, key: int) -> bool:
        first, second = self._tokens[previous], self._tokens[key]
        return key == previous + 1 and first.is_capitalised and second.is_capitalised

    def _may_part(self, previous: int, key: int) -> bool:
        joint = (token.word for token in self._tokens[previous : key + 1])
        return LISTS["directions"].isdisjoint(joint) and not self._is_one_name(previous, key)


def _spellings(wording: str) -> str:
    """Lets "e-mail" meet "email", "U.S." meet "US", and a phone number regroup."""
    if len(wording) > _LONGEST_RESPELLED:
        return re.escape(wording)
    first, *pieces = _OPTIONAL_MARK.split(wording)
    marked = (("[ -]?" if p[:1].isdigit() else "[-.]?") + re.escape(p) for p in pieces if p)
    return re.escape(first) + "".join(marked)


def _cuts_figure(token: Token, start: int, end: int) -> bool:
    """As "thirty days" does in "one hundred and thirty days"."""
    is_figure = token.value is not None and not isinstance(token.value, Date)
    return is_figure and (token.start < start or token.end > end)


def _places_of(wanted: Token, fact: Statement, answer: Statement) -> list[int]:
    """The positions of the answer's tokens that say the same as `wanted`."""
    if wanted.value is None:
        return answer.places.get(wanted.root, [])
    values = answer.places.get("", [])
    return [at for at in values if _same_value(wanted.value, fact, answer.tokens[at].value, answer)]


def _same_value(wanted: Value, fact: Statement, found: Value | None, answer: Statement) -> bool:
    if isinstance(wanted, Quantity) and isinstance(found, Quantity):
        return (
            _same_size(wanted, found)
            and (wanted.ordinal == found.ordinal or not wanted.noun)
            and _same_period(wanted, found, answer)
            and _same_bound(wanted, fact, found, answer)
        )
    return _same_moment(wanted, found)


def _same_size(wanted: Quantity, found: Quantity) -> bool:
    if wanted.unit is COUNT or (DEGREES in (wanted.unit, found.unit) and wanted.kind == found.kind):
        return wanted.amount == found.amount
    is_alike = wanted.kind == found.kind and wanted.unit.same_currency(found.unit)
    return is_alike and wanted.base == found.base


def _same_period(wanted: Quantity, found: Quantity, answer: Statement) -> bool:
    if wanted.period is None or found.period is not None:
        return wanted.period in (None, found.period)
    return any(PERIOD_ADVERBS.get(token.word) == wanted.period for token in answer.tokens)


def _same_bound(wanted: Quantity, fact: Statement, found: Quantity, answer: Statement) -> bool:
    if not wanted.bound_span or found.bound:
        return wanted.bound in ("", found.bound)
    # "You have 30 days" says "within 30 days", but "$500" does not say "up to $500".
    is_window = fact.text[slice(*wanted.bound_span)].lower().startswith("within")
    return is_window and not answer.text[: found.start].lower().endswith(("after ", "beyond "))


def _same_moment(wanted: Value, found: Value | None) -> bool:
    if isinstance(wanted, Date) and isinstance(found, Date):
        return date_agreement(wanted, found) is Agreement.YES and wanted.year in (0, found.year)
    # Alone, "2000" reads as a year.
    if isinstance(wanted, Date) and isinstance(found, Quantity):
        return wanted.is_year and wanted.year == found.amount
    if isinstance(wanted, Quantity) and isinstance(found, Date):
        return found.is_year and wanted.unit is COUNT and wanted.amount == found.year
    return bool(moment_agreement(wanted, found))
