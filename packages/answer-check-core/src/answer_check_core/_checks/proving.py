"""Holds the writer's proofs to the sources, and says which claims each one settles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from .._align.claims import Claim, agreement_of
from .._align.index import SourceIndex
from .._align.statements import Statement, read_passages
from .._calculate.terms import ANY, MEASURE, MONEY, PERCENT, fits, kind_of
from .._calculate.working import Amount, MalformedError, Result, UnsoundError, Working
from .._document.lazy import regex
from .._document.mapped import Span
from .._inputs import InputError
from .._passages.mentions import Mention
from .._passages.passage import Passage
from .._proofs import Proof, wording_pattern
from .._read.reading import Value
from .._values.moments import Date
from .._values.quantity import Quantity, closeness
from .restyling import calculated
from .signal import Case, Kind, Signal

_OMISSION = regex(r"\.{3}|…")
_LONGEST_OMISSION = 400
_MOST_QUOTED = 12
_MOST_ROUNDS = 4
_DISPROVED = Kind("working", "wrong_arithmetic", "certain")


class Quotation(NamedTuple):
    source: int
    start: int
    end: int
    passages: Sequence[Passage]


class Proved(NamedTuple):
    """What one proof does for one statement."""

    settles: Sequence[Span] = ()
    signal: Signal | None = None
    note: str = ""
    quotation: Quotation | None = None


class Placed(NamedTuple):
    """A proof, and the words of one statement that make its claim."""

    proof: Proof
    statement: Statement
    span: Span
    quotation: Quotation | None


def place_proofs(proofs: Sequence[Proof], answer: str, every: Sequence[Statement]) -> list[Placed]:
    """Each statement also learns which passages are quoted for it."""
    placed = []
    for proof in proofs:
        quotation = _find_quotation(proof.quote, every[0].index) if proof.quote and every else None
        for (start, end), statement in product(proof.places(answer), every):
            origin = statement.passage.text.origin
            spans = statement.reading.spans if start < origin()[1] and origin()[0] < end else []
            if words := [w for w in spans if start < origin(*w)[1] and origin(*w)[0] < end]:
                placed.append(Placed(proof, statement, (words[0][0], words[-1][1]), quotation))
                statement.quoted += quotation.passages if quotation else ()
    return placed


def prove(
    placed: Sequence[Placed], cases: Mapping[Statement, Case], asked: Sequence[Mention]
) -> dict[Statement, list[Proved]]:
    """One working may use a figure that another settles, so those left over are tried again."""
    traces = (case.setting.traces.items() for case in cases.values())
    settled = [m for m, t in next(traces, ()) if t.is_worked_out and not t.rests_on_unproven]
    found = [Proved()] * len(placed)
    for _ in range(_MOST_ROUNDS):
        before = len(settled)
        for i, (proof, statement, span, quotation) in enumerate(placed):
            case = cases[statement]
            if proof.quote:
                found[i] = _quoted(case, span, quotation)
            elif not found[i].settles:
                claims = [each.mention for each in _within(case, span) if each.mention.value]
                others = [each for each in settled if each.key not in {c.key for c in claims}]
                found[i] = _worked(proof, case, claims, [*asked, *others])
                settled += [each for each in claims if each.span in found[i].settles]
        if len(settled) == before:
            break
    return {s: [f for f, p in zip(found, placed, strict=True) if p.statement is s] for s in cases}


def _find_quotation(quote: str, index: SourceIndex) -> Quotation | None:
    """An ellipsis may skip a little, between parts that keep their order."""
    parts = [wording_pattern(p) for p in _OMISSION.split(quote) if any(map(str.isalnum, p))]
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


def _quoted(case: Case, span: Span, quotation: Quotation | None) -> Proved:
    if not quotation:
        detail = "The proof's quote is in no source. Copy the source's own words."
        return Proved(signal=Signal("quote_absent", "certain", span, detail, {}))
    text = case.statement.index.sources[quotation.source].text[quotation.start : quotation.end]
    held = [each for passage in read_passages(text) for each in passage.values]
    settled, unheld = [], []
    for claim in _within(case, span):
        mention = claim.mention
        is_equal = mention.value and any(agreement_of(mention, each) for each in held)
        if is_equal or wording_pattern(mention.written).search(text):
            settled.append(mention.span)
        elif not claim.backing:
            unheld.append(mention.written)
    note = ""
    if unheld:
        note = f"The quote is real, but {unheld[0]} is not in it. Use its form, or send `working`."
    return Proved(settled, note=note, quotation=quotation)


def _within(case: Case, span: Span) -> list[Claim]:
    return [c for c in case.claims if c.mention.start < span[1] and span[0] < c.mention.end]


def _worked(proof: Proof, case: Case, claims: list[Mention], known: list[Mention]) -> Proved:
    try:
        result = Working(proof.working, known, case.statement.index).result()
    except MalformedError as error:
        raise InputError(
            f"`{proof.name}.working` cannot be read: {error}. Send arithmetic such as"
            ' "($1,900 * 2) + 15%", "3 May 2026 + 30 days" or "sum(amount where status is paid)".'
        ) from None
    except UnsoundError as error:
        return Proved(note=f"The working proves nothing: {error}.")
    results = [(claim, values) for claim in claims if (values := _as_values(result, claim))]
    if not results:
        return Proved(note="The working proves nothing: the claim has no value of its kind.")
    if right := [claim for claim, values in results if any(_agrees(claim, v) for v in values)]:
        return Proved([each.span for each in right], note=f"{proof.working} = {right[0].written}")
    backed = {each.mention for each in case.claims if each.backing}
    claim, values = min(results, key=lambda each: each[0] in backed)
    fix = calculated(claim, values[0])
    detail = f"This does not follow: {proof.working} gives {fix}."
    return Proved(signal=_DISPROVED.at(claim.span, detail, {}, None, fix))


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
    if (figure := claim.figure) and isinstance(value, Quantity):
        # Whole things are rounded up or down, as the boxes needed or the months covered are.
        is_whole = figure.step == 1 and figure.kind in ("", "time") and not figure.scale
        is_rounded = is_whole and abs(figure.written - value.written) < 1
        return is_rounded or bool(closeness(figure, value.written))
    return bool(agreement_of(claim, Mention(claim.passage, 0, 0, claim.family, "", value)))
