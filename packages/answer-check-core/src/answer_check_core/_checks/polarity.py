"""A statement denies what a source states, or states what a source denies."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from .._align.statements import Statement
from .._data import word_set
from .._passages.passage import Passage
from .._read.clauses import NEGATIONS, Clause
from .counterparts import MOST_WORDS, has_listed, likeness_of, quoted, span_of, terms_in
from .signal import Case, Kind, Signal

_MOST_CLAUSES = 12
_NONE = frozenset({"0", "zero"})


class _Counterpart(NamedTuple):
    closeness: float
    passage: Passage
    clause: Clause
    denies: bool


def check_polarity(case: Case) -> Iterator[Signal]:
    statement, passage = case.statement, case.statement.passage
    if not any(map(_may_deny, (passage, *statement.nearest))):
        return
    theirs = [
        (source, clause, terms_in(source, clause.words))
        for source in statement.nearest
        if not (source.truth and source.cell) and not source.text.text.endswith("?")
        for clause in source.clauses[: 2 * _MOST_CLAUSES]
        if clause.words.start < MOST_WORDS
    ]
    for clause in passage.clauses[:_MOST_CLAUSES]:
        ours, denies = terms_in(passage, clause.words), _denies(passage, clause)
        found = [
            _Counterpart(_closeness(statement, ours, p, terms), p, other, _denies(p, other))
            for p, other, terms in theirs
            if not ours.isdisjoint(terms) or (p.cell and not ours.isdisjoint(p.all_terms))
        ]
        against = max((c for c in found if c.denies != denies), default=None, key=itemgetter(0))
        agreeing = max((c.closeness for c in found if c.denies == denies), default=0.0)
        if against and against.closeness > max(0.3, agreeing - 0.1):
            yield _signal(statement, clause, against, agreeing)


def _closeness(
    statement: Statement, ours: frozenset[str], source: Passage, theirs: frozenset[str]
) -> float:
    shared = len(ours & theirs) + len(ours & source.implied_terms - theirs) / 2
    of_theirs = len(theirs & statement.passage.all_terms) / (len(theirs) or 1)
    return 0.7 * shared / len(ours) + 0.15 * of_theirs + 0.15 * statement.share_in(source)


def _is_under_a_denial(passage: Passage) -> bool:
    """As the items under "Not covered:" are."""
    label = passage.labels[-1] if passage.labels else None
    if not label or label.role not in ("heading", "lead") or len(label.words) > 12:
        return False
    return any(word in NEGATIONS or word in word_set("withholding") for word in label.words)


def _is_empty(passage: Passage) -> bool:
    """A field that says no, or a few words that count none: "(0 rows)"."""
    counts_none = len(passage.words) < 7 and not _NONE.isdisjoint(passage.words)
    return passage.truth == "no" or counts_none


def _may_deny(passage: Passage) -> bool:
    return passage.may_deny or _is_empty(passage) or _is_under_a_denial(passage)


def _denies(passage: Passage, clause: Clause) -> bool:
    return bool(clause.negations) or _is_empty(passage) or _is_under_a_denial(passage)


def _head(passage: Passage, clause: Clause) -> int:
    """The word that a denial bears on."""
    start = min(clause.negations[0], clause.words[-1]) if clause.negations else clause.words.start
    return next((i for i in range(start, clause.words.stop) if passage.word_terms[i]), start)


def _signal(statement: Statement, clause: Clause, against: _Counterpart, agreeing: float) -> Signal:
    passage, source, other = statement.passage, against.passage, against.clause
    sides = [(passage, clause), (source, other)]
    (denier, denying), (plain, stating) = sides[::-1] if against.denies else sides
    head = _head(denier, denying)
    term = denier.word_terms[head]
    twin = next((i for i in stating.words if term and plain.word_terms[i] == term), None)
    places = (head, stating.words.start if twin is None else twin)
    ours, theirs = places[::-1] if against.denies else places
    negation = denier.words[denying.negations[0]] if denying.negations else ""
    rest = terms_in(denier, range(head, denying.words.stop))
    features = likeness_of(statement, ours, source, theirs) | {
        "closeness": against.closeness,
        "agreeing": agreeing,
        "lead": against.closeness - agreeing,
        "head_is_shared": twin is not None,
        "denied_share": len(rest & plain.all_terms) / (len(rest) or 1),
        "denied_by_label": not negation,
        "denied_by_no": negation in ("no", "none", "nothing", "nobody"),
        "denied_by_without": negation == "without",
        "clause_terms": len(terms_in(passage, clause.words)),
    }
    detail = f'The source says "{quoted(source, other.words[0], other.words[-1])}".'
    if source.cell or not negation:
        detail = "The source says otherwise."
    kind = "denial_dropped" if against.denies else "denial_added"
    span = span_of(passage, clause.words[0], clause.words[-1])
    # "There are none" and "it is not installed" are refuted by a mere listing.
    is_of_presence = features["denied_by_no"] or has_listed(passage, "presence")
    is_listed = _is_empty(source) or (is_of_presence and not against.denies)
    flipped = Kind(kind, "negation_flip", "detail" if is_listed else "wording")
    return flipped.at(span, detail, features, source)
