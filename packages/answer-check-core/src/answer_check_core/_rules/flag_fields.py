"""Which yes-or-no fields a sentence really speaks of. Two rules share this."""

from __future__ import annotations

from .._document.words import listed_terms
from .._evidence.binding import AXES, coverage
from .._evidence.counterparts import clause_of, clause_terms
from .._evidence.flags import Mention
from .._evidence.statements import Statement
from .._passages.passage import Passage
from .._read.attachment import Weights, value_terms
from .rule import Case


def spoken_fields(case: Case) -> list[Mention]:
    if case.spoken_fields is None:
        case.spoken_fields = _find(case)
    return case.spoken_fields


def _find(case: Case) -> list[Mention]:
    statement = case.statement
    if (
        not case.index.cells_by_truth
        or statement.passage.is_heading
        or statement.text.endswith((":", "?"))
    ):
        return []
    reading = statement.reading
    by_place: dict[int, list[Mention]] = {}
    for mention in case.library.flags.mentions(statement):
        if mention.field.facts and reading.figures:
            continue  # Of "no (€25 a night)", it may be the price that is meant.
        if statement.asserts(reading.spans[mention.words[0]][0]):
            by_place.setdefault(mention.words[0], []).append(mention)
    spoken = []
    for mentions in by_place.values():
        if (meant := _the_one_meant(case, mentions)) and not _prose_says_so(case, meant):
            spoken.append(meant)
    return spoken


def _the_one_meant(case: Case, mentions: list[Mention]) -> Mention | None:
    """Of like fields in several records, the one whose record the sentence names."""
    statement = case.statement
    ours = statement.passage
    beside = clause_terms(ours, clause_of(ours, mentions[0].words[0]))
    # The 2 of "web-02" is part of its name.
    suffixes = (f for f in statement.reading.figures[:8] if statement.text[f.start - 1] == "-")
    numbers = (term for figure in suffixes for term in value_terms(figure))
    weights = {**statement.context, **dict.fromkeys([*ours.terms, *numbers], 1.0)}
    longest = max(len(mention.words) for mention in mentions)
    mentions = [mention for mention in mentions if len(mention.words) == longest]
    field = mentions[0].field
    if len({mention.field.truth for mention in mentions}) == 1:
        if _is_an_unnamed_row(field, len(mentions), weights):
            return None
        sections = [label for label in field.labels if label.role == "section"]
        is_one_word = longest == 1 and len(sections) > 1
        return (
            None if is_one_word and sections[-1].terms.isdisjoint(statement.terms) else mentions[0]
        )
    shared = frozenset.intersection(*(mention.field.all_terms for mention in mentions))
    scored = [
        (
            max(
                (
                    coverage(weights, label.terms - shared)
                    for label in m.field.labels
                    if label.terms - shared
                ),
                default=0,
            ),
            m,
        )
        for m in mentions
    ]
    own = [m for m in mentions if not (m.field.all_terms - shared).isdisjoint(statement.named)]
    in_clause = [m for m in mentions if (apart := _name_of(m.field) - shared) and apart <= beside]
    if own := in_clause or own:
        scored = [(max(score, 0.3), m) for score, m in scored if m in own]
    best = max(score for score, _ in scored)
    named = [mention for score, mention in scored if score >= max(0.3, best - 0.1)]
    if len({mention.field.truth for mention in named}) == 1:
        return named[0]
    case.in_doubt = True
    if not best and _is_said_of_all(statement, shared):
        return next((m for m in mentions if m.field.truth == "no" and m.affirms), None)
    return None


def _name_of(field: Passage) -> frozenset[str]:
    return frozenset().union(*(label.terms for label in field.labels if label.role in AXES))


def _is_said_of_all(statement: Statement, shared: frozenset[str]) -> bool:
    """ "All three plans have it", with no word that picks out some of them."""
    own = statement.topic - shared - listed_terms("filler")
    return statement.passage.words[0] in ("all", "both", "every") and len(own) < 2


def _is_an_unnamed_row(field: Passage, alike: int, weights: Weights) -> bool:
    """Other rows have words in this column, so its yes or no holds only for a row that is named."""
    if not field.cell or field.cell.key is None:
        return False
    if field.cell.key.terms.isdisjoint(weights) or alike >= len(field.cell.column.cells):
        return False
    return not any(
        coverage(weights, each.terms) > 0.5 for each in field.labels if each.role == "row"
    )


def _prose_says_so(case: Case, mention: Mention) -> bool:
    if mention.field.truth != "unknown" and (mention.field.truth == "yes") == mention.affirms:
        return False
    terms = case.statement.reading.terms[mention.words.start : mention.words.stop]
    wanted = frozenset(terms) - {""}
    if mention.field.cell and (key := mention.field.cell.key):
        # Prose that only names the thing does not say that it is "included" or "active".
        wanted |= key.terms & case.statement.passage.terms & listed_terms("flag_words")
    holders = (each for each in case.index.holding(wanted) if wanted <= each.terms)
    prose = [
        each
        for each in holders
        if not (each.cell or each.is_heading or each.text.text.endswith(":"))
    ]
    case.in_doubt = True
    return any(any(clause.negations for clause in p.clauses) != mention.affirms for p in prose[:10])
