"""A record or table says otherwise: `false` for "offers X", or another status, owner or category.

The sentence must name the record, if there are several. Prose in the sources that says the same
as the answer keeps the rule quiet.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._data import word_groups
from .._evidence.binding import coverage
from .._evidence.counterparts import clause_of, is_negated
from .._evidence.flags import Mention
from .._evidence.opposites import keys_of, listed_opposites
from .._evidence.passages import Passage
from .._text.mapped import Span
from .._text.words import listed_terms, part_of_speech, terms_of
from .flag_fields import spoken_fields
from .polarity import affirm, deny
from .restyling import reversed_word
from .rule import Case, Example, Flag, Rule

_STAGES = [terms_of(stages) for stages in word_groups("stages")]
_NOT_YET = frozenset(
    {
        "will",
        "should",
        "be",
        "expected",
        "due",
        "once",
        "when",
        "until",
        "if",
        "estimated",
        "scheduled",
        "being",
    }
)


def check(case: Case) -> Iterator[Flag]:
    reading = case.statement.reading
    for mention in spoken_fields(case):
        field = mention.field
        if field.truth == "unknown":
            continue
        if (field.truth == "yes") == mention.affirms:
            case.confirmations.append(field)
        else:
            span = (reading.spans[mention.words[0]][0], reading.spans[mention.words[-1]][1])
            turned, fix = _turned(case.statement.passage, mention)
            detail = f'The source has "{field.text.text}" for "{reading.text[slice(*span)]}".'
            yield Flag(turned if fix else span, detail, field, None, fix)
    yield from _categories(case)


def _turned(passage: Passage, mention: Mention) -> tuple[Span, str | None]:
    """A fix, when the clause speaks of this field alone."""
    reading, clause = passage.reading, clause_of(passage, mention.words[0])
    if "," in reading.text or {"and", "or"} & set(reading.words[clause.words.start : clause.words.stop]):
        return (0, 0), None
    for i in clause.words:
        if reading.words[i] in ("enabled", "disabled") and not clause.negations:
            return reading.spans[i], reversed_word(reading.words[i])
    if clause.negations:
        return affirm(passage, clause.negations[0])
    verb = next((i for i in clause.words if part_of_speech(reading.words[i]) == "v"), mention.words[0])
    return deny(passage, verb)


def _categories(case: Case) -> Iterator[Flag]:
    """The sentence names a row, and gives it a value from elsewhere in its column."""
    statement = case.statement
    cells = [p for p in statement.nearest if p.cell and not p.cell.is_length]
    if not cells or statement.disclaimed:
        return
    weights = {**statement.context, **dict.fromkeys(statement.passage.terms, 1.0)}
    rows = list({p.cell.row: p.cell.row.cells for p in cells if p.cell}.values())
    scores = [_naming(weights, row) for row in rows]
    for row, score in zip(rows, scores, strict=True):
        is_alone = all(len(p.cell.column.cells) == 1 for p in row if p.cell)
        if not is_alone and (score < 0.7 or sum(other >= 0.7 for other in scores) > 1):
            continue
        for cell in row[:24]:
            if 0 < len(cell.words) <= 4 and not cell.truth and not cell.may_hold_values:
                if cell.terms and cell.terms <= statement.passage.terms:
                    case.confirmations += [cell] if cell is not row[0] else []
                elif cell.terms.isdisjoint(statement.passage.terms):
                    yield from _replaced(case, cell)


def _naming(weights: dict[str, float], row: list[Passage]) -> float:
    """How surely the sentence names this row by its first field or cell."""
    terms = row[0].terms if row else frozenset()
    column = row[0].cell.column.cells if row and row[0].cell else []
    others = [p for p in column[:50] if p is not row[0]]
    apart = terms.difference(*(p.terms for p in others if p.terms != terms))
    return coverage(weights, apart) if apart and all(p.terms != terms for p in others) else 0.0


def _replaced(case: Case, cell: Passage) -> Iterator[Flag]:
    assert cell.cell
    statement = case.statement
    reading = statement.reading
    own = keys_of(cell.words)
    alternatives = (
        [frozenset({key}) for key in sorted(listed_opposites(own[0]))] if len(own) == 1 else []
    )
    is_state = bool(
        cell.cell.key
        and {"status", "state", "result", "outcome", "conclusion"} & set(cell.cell.key.words)
    )
    if is_state:
        alternatives += [
            frozenset({later})
            for stages in _STAGES
            if own[0] in stages
            for later in stages[stages.index(own[0]) + 1 :]
        ]
    else:
        alternatives = []
    if cell is not cell.cell.row.cells[0]:
        alternatives += [
            other.terms
            for other in cell.cell.column.cells[:200]
            if other.terms and len(other.words) <= 4
        ]
    elsewhere = frozenset().union(*(p.all_terms for p in cell.cell.row.cells[:24])) | listed_terms(
        "filler"
    )
    for terms in alternatives:
        if not terms <= statement.terms or (terms <= elsewhere and not is_state):
            continue
        at = [i for i, term in enumerate(reading.terms) if term in terms]
        if is_negated(statement.passage, at[0]) or not _NOT_YET.isdisjoint(
            reading.words[max(0, at[0] - 4) : at[0]]
        ):
            continue
        if is_state and (
            reading.words[at[0]].endswith(("y", "ure", "ures", "ment", "al"))
            or (terms <= elsewhere and reading.figures)
        ):
            continue
        span = (reading.spans[at[0]][0], reading.spans[at[: len(terms)][-1]][1])
        written = reading.text[slice(*span)]
        fix = cell.text.text.lower() if written.islower() else cell.text.text
        yield Flag(
            span,
            f'The source has "{cell.text.text}" here, not "{written}".',
            cell,
            cell.text.origin(),
            fix,
            True,
        )
        return


RULE = Rule(
    "field_contradicted",
    "conflict",
    "negation-flip",
    __doc__,
    (
        Example(
            '{"name": "Alder Inn", "free_parking": false}',
            "The inn offers free parking.",
            "The inn has no free parking.",
        ),
        Example(
            '[{"name": "lint", "status": "passed"}, {"name": "build", "status": "failed"}]',
            "The build job passed.",
            "The lint job passed.",
            "failed",
        ),
    ),
    check,
)
