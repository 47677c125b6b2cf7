"""A statement is put at a place that does not say it: a source, a page, a line or a section."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from .._align.numbering import Numbering
from .._align.provisions import Provisions
from .._align.statements import Statement
from .._document.lazy import regex
from .._document.mapped import Span
from .._passages.passage import Passage
from .._values.references import Marker, Provision
from .counterparts import terms_in
from .signal import Case, Kind, Signal

_MOST_PLACES = 8
_LAST_NUMBER = regex(r"\d++(?=\D*+$)")


class _Citation(NamedTuple):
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
    words, own = (range(*map(reading.word_at, span)) for span in (cited.scope, cited.span))
    terms = terms_in(statement.passage, words) - terms_in(statement.passage, own)
    terms -= {word for _, line in statement.cited_lines for word in ("line", str(line))}
    passages = statement.index.search(dict.fromkeys(terms, 1.0), 24)
    shares = {each: len(terms & each.implied_terms) / len(terms) for each in passages}
    there = [each for each in passages if cited.holds(each)]
    others = [each for each in passages if cited.cite(each) and each not in there]
    home = max(others, key=shares.__getitem__, default=None)
    backed = [c for c in case.claims if c.backing and reading.word_at(c.mention.start) in words]
    backed = [each for each in backed if each.mention.start != cited.span[0]]
    astray = [c for c in backed if not any(cited.holds(each.fact.passage) for each in c.backings)]
    share, elsewhere = max(map(shares.__getitem__, there), default=0.0), shares[home] if home else 0
    if cited.exists and not astray and (not elsewhere or share >= max(0.5, elsewhere)):
        return
    for passage in [each.backings[0].fact.passage for each in astray[:1]]:
        home = passage if cited.cite(passage) and elsewhere <= share else home
    held = cited.terms.union(*[each.all_terms for each in there])
    distances = [abs(each.number - home.number) for each in there] if home else [0]
    features = {
        "place_exists": cited.exists,
        "agreeing": share,
        "closeness": elsewhere,
        "lead": elsewhere - share,
        "place_share": len(terms & held) / (len(terms) or 1),
        "clause_terms": len(terms),
        "claims_astray": len(astray),
        "claims_there": len(backed) - len(astray),
        "distance": min(distances, default=50),
        "home_shared": round(elsewhere * len(terms)),
        "closes": cited.span[1] >= len(statement.text) - 3,
    }
    written = statement.text[slice(*cited.span)]
    rule = "wrong_section" if cited.exists else "citation_absent"
    kind = Kind(cited.kind, rule if cited.kind == "provision" else "wrong_marker", "reference")
    detail = f"{written} {'does not say this' if cited.exists else 'is not in the sources'}."
    yield kind.at(cited.span, detail, features, home, cited.cite(home) if home else None)


def _markers(case: Case) -> Iterator[_Citation]:
    """Markers that stand together are one citation, for the words since the one before."""
    text, markers, start = case.statement.text, case.statement.reading.markers, 0
    groups: list[list[Marker]] = []
    for marker in markers[: 4 * _MOST_PLACES]:
        if not groups or marker.start - groups[-1][-1].end > 2:
            groups.append([])
        groups[-1].append(marker)
    for group in groups:
        span, is_own = (group[0].start, group[-1].end), text[group[0].start] in "[【("
        scope = (start * is_own, span[0] if is_own and group is not groups[-1] else len(text))
        numbers = {n for each in (group if is_own else markers) for n in each.numbers}
        if citation := _of_marker(case, group[0], numbers, span, scope):
            yield citation
        start = span[1]


def _of_marker(
    case: Case, marker: Marker, numbers: set[int], span: Span, scope: Span
) -> _Citation | None:
    index, numbering = case.statement.index, case.statement.index.view(Numbering)
    written = case.statement.text[slice(*span)]
    if marker.page:
        page, pages = marker.page, numbering.pages
        if not pages and str(page) in index.words:
            return None
        cite = partial(_renumbered, written, lambda passage: passage.page)
        return _Citation("page", span, lambda p: p.page == page, cite, page in pages, scope)
    if marker.name and not numbers:
        named = numbering.named(marker.name)
        return _of_sources(case, "named_source", named, span, scope) if named else None
    # A list or an interval of the source's own figures may look like a marker.
    exists = numbering.known >= numbers
    is_data = not exists and len(marker.numbers) > 1 and index.numerals >= set(map(str, numbers))
    if not numbers or not numbering.is_clear or is_data:
        return None

    def holds(passage: Passage) -> bool:
        return not numbers.isdisjoint(numbering.by_text[passage.text.text])

    terms = frozenset().union(*[numbering.terms.get(number, ()) for number in numbers])
    cite = partial(_renumbered, written, numbering.numbers.__getitem__)
    return _Citation("marker", span, holds, cite, exists, scope, terms)


def _of_sources(case: Case, kind: str, sources: list[int], span: Span, scope: Span) -> _Citation:
    index, written = case.statement.index, case.statement.text[slice(*span)]
    title = index.sources[sources[0]].title or ""
    held = [passage for number in sources[:4] for passage in index.by_source[number][:2000]]
    terms = frozenset().union(*[passage.all_terms for passage in held])

    def cite(passage: Passage) -> str | None:
        other = index.sources[passage.source].title
        return other and (written.replace(title, other) if title in written else other)

    return _Citation(kind, span, lambda p: p.source in sources, cite, True, scope, terms)


def _titles(case: Case) -> Iterator[_Citation]:
    """A source's title in the statement's own words: "according to the Travel Policy"."""
    statement = case.statement
    for span, sources in case.statement.index.view(Numbering).titles_in(statement.reading)[:1]:
        if statement.text[span[0] - 1 : span[0]] != "`":
            yield _of_sources(case, "title", sources, span, (0, len(statement.text)))


def _renumbered(written: str, number_of: Callable[[Passage], int], home: Passage) -> str | None:
    renumbered, count = _LAST_NUMBER.subn(str(number_of(home)), written)
    return renumbered if count and number_of(home) else None


def _lines(case: Case) -> list[_Citation]:
    text, numbering = case.statement.text, case.statement.index.view(Numbering)
    lines = numbering.lines if case.statement.cited_lines else {}

    def citation(span: Span, line: int) -> _Citation:
        cite = partial(_renumbered, text[slice(*span)], lambda p: min(lines.get(p, [0])))
        exists, whole = any(line in each for each in lines.values()), (0, len(text))
        return _Citation("line", span, lambda p: line in lines.get(p, ()), cite, exists, whole)

    return [citation(*cited) for cited in case.statement.cited_lines[:_MOST_PLACES] if lines]


def _provisions(case: Case) -> Iterator[_Citation]:
    statement, known = case.statement, case.statement.index.view(Provisions)
    cited = statement.reading.provisions[:_MOST_PLACES]
    under = {each: known.under(each) for each in cited}
    mentions = {each: known.mentions(each) for each in cited}
    held = {p for each in cited for p in (*under[each], *mentions[each]) if p}
    # In run-on text a clause's number only opens its sentence.
    numbers = tuple(f"{'.'.join(each.path)}{end}" for each in cited for end in (" ", ". "))
    held.update(p for p in statement.nearest if p.text.text.startswith(numbers))
    terms = frozenset().union(*[each.all_terms for each in held])
    for each in cited:
        number = statement.text[each.number_start : each.end].lower().strip()
        is_written = len(number) > 2 and number in statement.index.lower_text
        exists, whole = bool(under[each] or mentions[each] or is_written), (0, len(statement.text))
        if under[each] or None not in mentions[each]:
            span, cite = (each.start, each.end), partial(_cite, statement, each)
            yield _Citation("provision", span, held.__contains__, cite, exists, whole, terms)


def _cite(statement: Statement, model: Provision, home: Passage) -> str | None:
    """A passage's number, written as the answer wrote its own citation."""
    if not home.provision or model.word == "schedule":
        return None
    written = statement.text[model.number_start : model.end]
    path = home.provision[1:] if model.relative and len(home.provision) > 1 else home.provision
    parts = [part.upper() if part[0].isdigit() else part for part in path[: len(model.path)]]
    is_bracketed = written.lstrip()[0] == "("
    number = "".join(f"({part})" if i or is_bracketed else part for i, part in enumerate(parts))
    lead = statement.text[model.start : model.number_start]
    return lead + (".".join(parts) if "." in written else number)
