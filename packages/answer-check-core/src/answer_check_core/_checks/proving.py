"""Holds the writer's proofs to the sources, and says which claims each one settles."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from .._align.claims import Claim, agreement_of
from .._align.index import SourceIndex
from .._align.mentions import Mention, value_mentions
from .._align.statements import Statement, read_pieces
from .._calculate.terms import ANY, MEASURE, MONEY, PERCENT, fits, kind_of
from .._calculate.working import Amount, MalformedError, Result, UnsoundError, Working
from .._document.mapped import Span
from .._inputs import InputError
from .._passages.passage import Passage
from .._proofs import Proof, wording_pattern
from .._read.reading import Value
from .._values.moments import Date
from .._values.quantity import Quantity, closeness
from .restyling import calculated
from .signal import Case, Remedy, Signal

_OMISSION = re.compile(r"\.{3}|…")
_LONGEST_OMISSION = 400
_MOST_QUOTED = 12
_MOST_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class Quotation:
    source: int
    start: int
    end: int
    passages: Sequence[Passage]


@dataclass(frozen=True, slots=True)
class Proved:
    """What one proof does for one statement."""

    settles: Sequence[Span] = ()
    signal: Signal | None = None
    note: str = ""
    quotation: Quotation | None = None


def spans_of(
    proof: Proof, answer: str, statements: Sequence[Statement]
) -> Iterator[tuple[Statement, Span]]:
    """Each statement that makes a proof's claim, with the claim's words in it."""
    for start, end in proof.places(answer):
        for statement in statements:
            text = statement.passage.text
            first, last = text.origin()
            if first < end and start < last:
                words = [
                    w
                    for w in statement.reading.spans
                    if start < text.origin(*w)[1] and text.origin(*w)[0] < end
                ]
                if words:
                    yield statement, (words[0][0], words[-1][1])


def find_quotation(quote: str, index: SourceIndex) -> Quotation | None:
    """An ellipsis may skip a little, between parts that keep their order."""
    parts = [
        wording_pattern(part) for part in _OMISSION.split(quote) if any(map(str.isalnum, part))
    ]
    for number, source in enumerate(index.sources):
        for opening in parts[0].finditer(source.text) if parts else ():
            start, end = opening.span()
            for part in parts[1:]:
                found = part.search(source.text, end) if end else None
                end = found.end() if found and found.start() - end <= _LONGEST_OMISSION else 0
            if end:
                spans = ((each, each.quote_span()) for each in index.by_source[number])
                passages = [each for each, (first, last) in spans if first < end and start < last]
                return Quotation(number, start, end, passages[:_MOST_QUOTED])
            break
    return None


def by_quotation(case: Case, span: Span, quotation: Quotation | None) -> Proved:
    if not quotation:
        detail = "The proof's quote is in no source. Copy the source's own words."
        return Proved(signal=Signal("quote_absent", "certain", span, detail, {}))
    text = case.statement.index.sources[quotation.source].text[quotation.start : quotation.end]
    held = [
        each for piece in read_pieces(text) for p in piece.passages for each in value_mentions(p)
    ]
    settled = [
        claim.mention.span
        for claim in _within(case, span)
        if wording_pattern(claim.mention.written).search(text)
        or any(agreement_of(claim.mention, each) for each in held if claim.mention.value)
    ]
    unheld = [
        claim.mention.written
        for claim in _within(case, span)
        if not claim.backing and claim.mention.span not in settled
    ]
    note = ""
    if unheld:
        note = f"The quote is real, but {unheld[0]} is not in it. Use its form, or send `working`."
    return Proved(settled, note=note, quotation=quotation)


def _within(case: Case, span: Span) -> list[Claim]:
    return [c for c in case.claims if c.mention.start < span[1] and span[0] < c.mention.end]


def by_working(
    proofs: Sequence[tuple[Proof, Case, Span]], cases: Sequence[Case], asked: Sequence[Mention]
) -> list[Proved]:
    """One proof may use a figure that another settles, so those left over are tried again."""
    if not proofs:
        return []
    settled = [
        claim.mention
        for case in cases
        for claim in case.claims
        if (trace := case.setting.traces.get(claim.mention))
        and trace.is_worked_out
        and not trace.rests_on_unproven
    ]
    found = [Proved()] * len(proofs)
    for _ in range(_MOST_ROUNDS):
        before = len(settled)
        for i, (proof, case, span) in enumerate(proofs):
            if not found[i].settles:
                claims = [each.mention for each in _within(case, span) if each.mention.value]
                others = [each for each in settled if each.key not in {c.key for c in claims}]
                found[i] = _worked(proof, case, claims, [*asked, *others])
                settled += [each for each in claims if each.span in found[i].settles]
        if len(settled) == before:
            break
    return found


def _worked(proof: Proof, case: Case, claims: list[Mention], known: list[Mention]) -> Proved:
    try:
        result = Working(proof.working, known, case.setting.library).result()
    except MalformedError as error:
        raise InputError(
            f"`{proof.name}.working` cannot be read: {error}. Send arithmetic such as"
            ' "($1,900 * 2) + 15%", "3 May 2026 + 30 days" or "sum(amount where status is paid)".'
        ) from None
    except UnsoundError as error:
        return Proved(note=f"The working proves nothing: {error}.")
    results = [(claim, values) for claim in claims if (values := _as_values(result, claim))]
    if not results:
        return Proved(
            note="The working proves nothing: the claim has no value of its result's kind."
        )
    if right := [
        claim for claim, values in results if any(_agrees(claim, each) for each in values)
    ]:
        return Proved([each.span for each in right], note=f"{proof.working} = {right[0].written}")
    backed = {each.mention for each in case.claims if each.backing}
    claim, values = min(results, key=lambda each: each[0] in backed)
    fix = calculated(claim, values[0])
    detail = f"This does not follow: {proof.working} gives {fix}."
    remedies = [Remedy("wrong_arithmetic", detail, fix, {})]
    return Proved(
        signal=Signal("wrong_arithmetic", "certain", claim.span, detail, {}, None, remedies.copy)
    )


def _as_values(result: Result, claim: Mention) -> list[Value]:
    """The result in the claim's terms, in each way that it may be meant, the nearest first."""
    figure = claim.figure
    if not isinstance(result, Amount):
        return [result] if type(result) is type(claim.value) else []
    if not figure:
        return [Date(0, 0, round(result.value))] if getattr(claim.value, "is_year", False) else []
    kind, value = kind_of(claim, figure), Decimal(f"{result.value:.12g}")
    if result.unit and result.unit.dimension == figure.kind:
        amounts = [figure.unit.from_base(result.unit.to_base(value)), value]
    elif kind == PERCENT and result.kinds & {PERCENT, MEASURE, ANY}:
        amounts = [value * 100, value]
    elif any(fits(each, kind) for each in result.kinds) or MONEY not in {kind, *result.kinds}:
        amounts = [value / figure.unit.size if kind == MONEY else value, value.scaleb(figure.scale)]
    else:
        return []
    amounts.sort(key=lambda each: abs(abs(each) - abs(figure.amount)))
    return [replace(figure, written=each, scale=0) for each in amounts]


def _agrees(claim: Mention, value: Value) -> bool:
    if claim.figure and isinstance(value, Quantity):
        # Whole things are rounded up or down, as the boxes needed or the months covered are.
        is_whole = (
            claim.figure.step == 1 and claim.figure.kind in ("", "time") and not claim.figure.scale
        )
        return bool(closeness(claim.figure, value.written)) or (
            is_whole and abs(claim.figure.written - value.written) < 1
        )
    return bool(agreement_of(claim, Mention(claim.passage, 0, 0, claim.family, "", value)))
