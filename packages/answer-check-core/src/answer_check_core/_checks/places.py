"""A statement is put at a place that does not say it: a source, a page, a line or a section."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from .._align.statements import Statement
from .._document.mapped import Span
from .._passages.passage import Passage
from .._values.references import Marker, Provision
from .counterparts import terms_in
from .signal import Case, Signal, wording_signal

_MOST_PLACES = 8
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class _Citation:
    rule: str
    kind: str
    span: Span
    holds: Callable[[Passage], bool]
    """Whether a passage is at the place cited."""
    cite: Callable[[Passage], str | None]
    """How a passage's own place would be written here."""
    exists: bool
    scope: Span
    """The words that it is cited for."""
    terms: frozenset[str] = frozenset()
    """All those at the place, where they are known."""


def check_places(case: Case) -> Iterator[Signal]:
    cited = [*_markers(case), *_lines(case), *_provisions(case), *_titles(case)]
    for citation in cited[:_MOST_PLACES]:
        yield from _weighed(case, citation)


def _weighed(case: Case, cited: _Citation) -> Iterator[Signal]:
    statement, reading = case.statement, case.statement.reading
    words = range(reading.word_at(cited.scope[0]), reading.word_at(cited.scope[1]))
    own = terms_in(
        statement.passage, range(reading.word_at(cited.span[0]), reading.word_at(cited.span[1]))
    )
    terms = terms_in(statement.passage, words) - own
    passages = statement.index.search(dict.fromkeys(terms, 1.0), 24)
    shares = {each: len(terms & each.implied_terms) / len(terms) for each in passages}
    there = [each for each in passages if cited.holds(each)]
    home = max(
        (each for each in passages if cited.cite(each) and each not in there),
        key=shares.__getitem__,
        default=None,
    )
    backed = [
        c
        for c in case.claims
        if c.backing
        and cited.scope[0] <= c.mention.start < cited.scope[1]
        and c.mention.start != cited.span[0]
    ]
    astray = [c for c in backed if not any(cited.holds(each.fact.passage) for each in c.backings)]
    share, elsewhere = (
        max(map(shares.__getitem__, there), default=0.0),
        shares[home] if home else 0.0,
    )
    if cited.exists and not astray and share >= max(0.5, elsewhere):
        return
    if (
        astray
        and astray[0].backing
        and cited.cite(astray[0].backing.fact.passage)
        and elsewhere <= share
    ):
        home = astray[0].backing.fact.passage
    held = cited.terms.union(*[each.all_terms for each in there])
    features = {
        "place_exists": cited.exists,
        "agreeing": share,
        "closeness": elsewhere,
        "lead": elsewhere - share,
        "place_share": len(terms & held) / (len(terms) or 1),
        "clause_terms": len(terms),
        "claims_astray": len(astray),
        "claims_there": len(backed) - len(astray),
        "distance": min((abs(each.number - home.number) for each in there), default=50)
        if home
        else 0,
        "home_shared": round(elsewhere * len(terms)),
        "closes": cited.span[1] >= len(statement.text) - 3,
        "disclaims": statement.disclaims,
        "asked_word": statement.text[slice(*cited.span)].lower() in case.setting.given_text,
    }
    written = statement.text[slice(*cited.span)]
    rule = "citation_absent" if cited.rule == "wrong_section" and not cited.exists else cited.rule
    detail = (
        f"{written} does not say this." if cited.exists else f"{written} is not in the sources."
    )
    yield wording_signal(
        rule,
        cited.kind,
        cited.span,
        detail,
        features,
        home,
        cited.cite(home) if home else None,
        family="reference",
    )


def _markers(case: Case) -> Iterator[_Citation]:
    """Markers that stand together are one citation, for the words since the one before."""
    statement, start = case.statement, 0
    markers = statement.reading.markers
    ends = {each.end + gap for each in markers for gap in range(3)}
    groups: list[list[Marker]] = []
    for marker in markers[: 4 * _MOST_PLACES]:
        if marker.start in ends and groups:
            groups[-1].append(marker)
        else:
            groups.append([marker])
    for group in groups:
        span = (group[0].start, group[-1].end)
        closes = statement.text[span[0]] in "[【(" and group is not groups[-1]
        is_own = closes or (len(groups) > 1 and statement.text[span[0]] in "[【(")
        scope = (
            (start, span[0] if closes else len(statement.text))
            if is_own
            else (0, len(statement.text))
        )
        start = span[1]
        numbers = {n for each in (group if is_own else markers) for n in each.numbers}
        if citation := _of_marker(case, group[0], numbers, span, scope):
            yield citation


def _of_marker(
    case: Case, marker: Marker, numbers: set[int], span: Span, scope: Span
) -> _Citation | None:
    index, numbering = case.statement.index, case.setting.library.numbering
    written = case.statement.text[slice(*span)]
    if marker.page:
        pages = numbering.pages
        if not pages and any(str(marker.page) in each.words for each in index.captions):
            return None
        return _Citation(
            "wrong_marker",
            "page",
            span,
            lambda p: p.page == marker.page,
            lambda p: _renumbered(written, p.page),
            marker.page in pages,
            scope,
        )
    if marker.name and not numbers:
        named = numbering.named(marker.name)
        return _of_sources(case, "named_source", named, span, scope) if named else None
    # A list or an interval of the source's own figures may look like a marker.
    is_data = not numbering.known >= numbers and len(marker.numbers) > 1
    if (
        not numbers
        or not numbering.is_clear
        or (is_data and index.numerals >= set(map(str, numbers)))
    ):
        return None
    terms = frozenset().union(*map(numbering.terms_in, numbers))
    return _Citation(
        "wrong_marker",
        "marker",
        span,
        lambda p: not numbers.isdisjoint(numbering.every(p)),
        lambda p: _renumbered(written, numbering.of(p)),
        numbering.known >= numbers,
        scope,
        terms,
    )


def _of_sources(
    case: Case, kind: str, sources: Sequence[int], span: Span, scope: Span
) -> _Citation:
    index, written = case.statement.index, case.statement.text[slice(*span)]
    title = index.sources[sources[0]].title or ""
    terms = frozenset().union(
        *[p.all_terms for n in sources[:4] for p in index.by_source[n][:2000]]
    )

    def cite(passage: Passage) -> str | None:
        other = index.sources[passage.source].title
        return other and (written.replace(title, other) if title in written else other)

    return _Citation(
        "wrong_marker", kind, span, lambda p: p.source in sources, cite, True, scope, terms
    )


def _titles(case: Case) -> Iterator[_Citation]:
    """A source's title in the statement's own words: "according to the Travel Policy"."""
    statement = case.statement
    for span, sources in case.setting.library.numbering.titles_in(statement.reading)[:1]:
        if statement.text[span[0] - 1 : span[0]] != "`":
            yield _of_sources(case, "title", sources, span, (0, len(statement.text)))


def _renumbered(written: str, number: int) -> str | None:
    *_, last = [None, *_DIGITS.finditer(written)]
    return (
        written[: last.start()] + str(number) + written[last.end() :] if last and number else None
    )


def _lines(case: Case) -> list[_Citation]:
    statement, numbering = case.statement, case.setting.library.numbering

    def citation(span: Span, line: int) -> _Citation:
        written = statement.text[slice(*span)]
        return _Citation(
            "wrong_marker",
            "line",
            span,
            lambda p: line in numbering.lines.get(p, ()),
            lambda p: _renumbered(written, min(numbering.lines.get(p, [0]))),
            line in numbering.known_lines,
            (0, len(statement.text)),
        )

    return [citation(*cited) for cited in statement.cited_lines if numbering.lines]


def _provisions(case: Case) -> Iterator[_Citation]:
    statement, known = case.statement, case.setting.library.provisions
    cited = statement.reading.provisions[:_MOST_PLACES]
    under = {each: known.under(each) for each in cited}
    mentions = {each: known.mentions(each) for each in cited}
    held = {p for each in cited for p in (*under[each], *mentions[each]) if p}
    terms = frozenset().union(*[each.all_terms for each in held])
    for each in cited:
        number = statement.text[each.number_start : each.end].lower().strip()
        exists = bool(under[each] or mentions[each]) or (
            len(number) > 2 and number in statement.index.lower_text
        )
        if statement.asserts(each.start) and (under[each] or None not in mentions[each]):
            yield _Citation(
                "wrong_section",
                "provision",
                (each.start, each.end),
                held.__contains__,
                partial(_cite, statement, each),
                exists,
                (0, len(statement.text)),
                terms,
            )


def _cite(statement: Statement, model: Provision, home: Passage) -> str | None:
    """A passage's number, written as the answer wrote its own citation."""
    if not home.provision or model.word == "schedule":
        return None
    written = statement.text[model.number_start : model.end]
    path = home.provision[1:] if model.relative and len(home.provision) > 1 else home.provision
    parts = [part.upper() if part[0].isdigit() else part for part in path[: len(model.path)]]
    if "." in written:
        number = ".".join(parts)
    else:
        number = "".join(
            f"({part})" if i or written.lstrip()[0] == "(" else part for i, part in enumerate(parts)
        )
    return statement.text[model.start : model.number_start] + number
