"""Which numbers of an answer cannot be traced to any given text."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext

from .._align.index import SourceIndex
from .._document.cleaning import clean_characters
from .._document.lazy import regex
from .._document.mapped import Mapped
from .._inputs import Source
from .._read.reading import Value, read
from .._report.models import Sentence
from .._values.moments import Date, moment_agreement
from .._values.quantity import Quantity, agreement, within_bound
from .._values.units import ARITHMETIC
from .tokens import statements

_FRACTION = regex(r"half|third|quarter|fifth|tenth", re.IGNORECASE)
_NUMBER = regex(r"\d{1,3}(?:,\d{3})++(?:\.\d++)?|\d++(?:\.\d++)?")


class Tracer:
    """Holds the texts that a number may come from."""

    def __init__(self, context: SourceIndex, others: Sequence[str]) -> None:
        self._indexes = (context, SourceIndex([Source(text) for text in others]))
        texts = [*(source.text for source in context.sources), *others]
        joined = clean_characters(Mapped("\n".join(texts))).text
        self._numbers = frozenset(map(Decimal, _bare_numbers(joined)))

    def untraced(self, sentence: Sentence) -> dict[str, str]:
        """Each bare number that traces to nothing, with the words that hold it."""
        with localcontext(ARITHMETIC):
            return dict(self._untraced(sentence))

    def _untraced(self, sentence: Sentence) -> Iterator[tuple[str, str]]:
        failed = [part for claim in sentence.ungrounded for part in statements(claim)]
        for statement in statements(sentence.text):
            for token in statement.tokens:
                if token.value is not None:
                    written = statement.text[token.start : token.end]
                    has_failed = any(written in claim.text for claim in failed)
                    numbers = self._untraced_in(token.value, written, has_failed)
                    yield from ((number, written) for number in numbers)
        # A section number holds numbers too, and so does a failed version or code.
        for cited in (sentence.text[p.start : p.end] for p in read(sentence.text).provisions):
            yield from ((number, cited) for number in self._absent(cited))
        for claim in failed:
            if not any(token.value for token in claim.tokens):
                yield from ((number, claim.text) for number in self._absent(claim.text))

    def _untraced_in(self, value: Value, written: str, has_failed: bool) -> list[str]:
        if self._is_given(value):
            # A date agrees with one that has no year, so its year is traced apart.
            year = value.year if isinstance(value, Date) else 0
            is_new = year and year not in self._numbers and not self._is_given(Date(0, 0, year))
            return [str(year)] if is_new else []
        if not isinstance(value, Quantity):
            return self._absent(written)
        number = value.amount if value.spelled else value.written
        # "Two things", "the third" and "half" are the writer's own counting.
        is_counting = value.is_small_count or value.ordinal or _FRACTION.search(written)
        is_traced = (value.spelled and is_counting) or abs(number) in self._numbers
        return [] if is_traced and not has_failed else [f"{number:f}"]

    def _absent(self, text: str) -> list[str]:
        return [n for n in _bare_numbers(text) if Decimal(n) not in self._numbers]

    def _is_given(self, value: Value) -> bool:
        facts = (fact.value for index in self._indexes for fact in index.values.like(value))
        if isinstance(value, Quantity):
            figures = (each for each in facts if isinstance(each, Quantity))
            return any(agreement(value, each) or within_bound(value, each) for each in figures)
        return any(moment_agreement(value, each) for each in facts)


def _bare_numbers(text: str) -> list[str]:
    return [number.replace(",", "") for number in _NUMBER.findall(text)]
