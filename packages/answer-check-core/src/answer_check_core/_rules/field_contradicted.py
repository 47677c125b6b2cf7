"""A record or table says otherwise: `false` for "offers X", or another status, owner or category.

The sentence must name the record, if there are several. Prose in the sources that says the same
as the answer keeps the rule quiet.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from .._data import word_groups, word_set
from .._document.mapped import Span
from .._document.words import listed_terms, part_of_speech, terms_of
from .._evidence.counterparts import clause_of, is_negated
from .._evidence.flags import Mention
from .._evidence.opposites import keys_of, listed_opposites
from .._evidence.rows import is_category, is_stated, named_rows
from .._evidence.statements import Statement
from .._passages.passage import Passage
from .flag_fields import spoken_fields
from .neighbouring_cells import from_another_column
from .polarity import affirm, deny
from .restyling import reversed_word
from .rule import Case, Example, Flag, Rule

_STAGES = [terms_of(stages) for stages in word_groups("stages")]
_STATE_KEYS = frozenset({"status", "state", "result", "outcome", "conclusion", "decision", "flag"})
_VERDICTS = word_set("verdicts")
_NOUN_ENDINGS = ("y", "ure", "ures", "ment", "al")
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
            case.accounted_for.update(reading.terms[i] for i in mention.words)
        else:
            span = (reading.spans[mention.words[0]][0], reading.spans[mention.words[-1]][1])
            turned, fix = _turned(case.statement.passage, mention)
            detail = f'The source has "{field.text.text}" for "{reading.text[slice(*span)]}".'
            yield Flag(turned if fix else span, detail, field, None, fix)
    yield from _categories(case)
    yield from _has_another_verdict(case)
    if flag := from_another_column(case):
        yield flag


def _turned(passage: Passage, mention: Mention) -> tuple[Span, str | None]:
    """A fix, when the clause speaks of this field alone."""
    reading, clause = passage.reading, clause_of(passage, mention.words[0])
    if "," in reading.text or {"and", "or"} & set(
        reading.words[clause.words.start : clause.words.stop]
    ):
        return (0, 0), None
    for i in clause.words:
        if reading.words[i] in ("enabled", "disabled") and not clause.negations:
            return reading.spans[i], reversed_word(reading.words[i])
    if clause.negations:
        return affirm(passage, clause.negations[0])
    verb = next(
        (i for i in clause.words if part_of_speech(reading.words[i]) == "v"), mention.words[0]
    )
    return deny(passage, verb)


def _categories(case: Case) -> Iterator[Flag]:
    """The sentence names a row, and gives it a value from elsewhere in its column."""
    statement = case.statement
    if statement.disclaimed or statement.text.endswith(("?", ":")):
        return
    for naming, row in named_rows(statement):
        for cell in row[:24]:
            if cell is naming or not _may_bear_on(statement, cell) or not is_category(cell):
                continue
            if is_stated(statement, cell):
                case.in_doubt |= _names_another_field(statement, cell, row)
                case.confirmations.append(cell)
            else:
                yield from _replaced(case, cell)


def _may_bear_on(statement: Statement, cell: Passage) -> bool:
    """A lone field has no column of other values, so it matters only if it or its key is named."""
    if not cell.cell or len(cell.cell.column.cells) > 1 or _is_state(cell):
        return True
    return not statement.passage.terms.isdisjoint(cell.all_terms)


def _names_another_field(statement: Statement, cell: Passage, row: list[Passage]) -> bool:
    """Several fields hold verdicts, and the one that the sentence names has the opposite."""
    opposite = listed_opposites(keys_of(cell.words)[0])
    return any(
        mate.cell and mate.cell.key and mate.cell.key.terms <= statement.terms
        for mate in row[:24]
        if len(mate.words) == 1 and keys_of(mate.words)[0] in opposite
    )


def _alternatives(statement: Statement, cell: Passage) -> list[frozenset[str]]:
    """What the cell might have been: an opposite, a later stage, or another cell's value."""
    assert cell.cell
    column = [
        other for other in cell.cell.column.cells[:200] if other.terms <= statement.passage.terms
    ]
    found = [other.terms for other in column if is_category(other)] + _other_names(statement, cell)
    if _is_state(cell):
        own = keys_of(cell.words)
        later = [stages[stages.index(own[0]) + 1 :] for stages in _STAGES if own[0] in stages]
        opposite = sorted(listed_opposites(own[0])) if len(own) == 1 else []
        found = [frozenset({key}) for key in chain(opposite, *later)] + found
    return [terms for terms in found if terms and not terms <= cell.terms]


def _other_names(statement: Statement, cell: Passage) -> list[frozenset[str]]:
    """The sentence names this field, with a name that the record has under another."""
    key = cell.cell.key if cell.cell else None
    if not cell.cell or not key or key.terms.isdisjoint(statement.terms) or not cell.names:
        return []
    return [
        frozenset(mate.word_terms[i] for i in mate.names[0].words)
        for mate in cell.cell.row.cells[:24]
        if mate.cell and mate.cell.key and mate.cell.key.terms.isdisjoint(statement.terms)
        if mate.names and len(mate.names[0].words) > 1 and mate is not cell.cell.row.cells[0]
    ]


def _is_state(cell: Passage) -> bool:
    key = cell.cell.key if cell.cell else None
    return key is not None and not _STATE_KEYS.isdisjoint(key.words)


def _has_another_verdict(case: Case) -> Iterator[Flag]:
    """ "The flu test was positive", where the field of that name holds "negative"."""
    ours = case.statement.passage
    for cell in case.statement.nearest[:1] if not ours.may_deny else ():
        key = cell.cell.key if cell.cell else None
        if not key or not cell.words or cell.words[0] not in _VERDICTS or _is_state(cell):
            continue
        opposite = listed_opposites(cell.word_terms[0])
        said = [i for i, term in enumerate(ours.word_terms) if term in opposite]
        if len(said) == 1 and key.terms <= ours.terms and cell.word_terms[0] not in ours.terms:
            detail = f'The source has "{cell.text.text}" here, not "{ours.words[said[0]]}".'
            yield Flag(ours.reading.spans[said[0]], detail, cell, None, cell.words[0])


def _is_anothers(statement: Statement, cell: Passage, terms: frozenset[str]) -> bool:
    """A field that the sentence names has that very value."""
    mates = (each for each in cell.cell.row.cells[:24] if each.terms == terms) if cell.cell else ()
    return any(
        each.cell and each.cell.key and each.cell.key.terms <= statement.terms for each in mates
    )


def _replaced(case: Case, cell: Passage) -> Iterator[Flag]:
    assert cell.cell
    statement = case.statement
    reading, is_state = statement.reading, _is_state(cell)
    alternatives = [
        terms for terms in _alternatives(statement, cell) if terms <= statement.passage.terms
    ]
    if not alternatives or not cell.terms.isdisjoint(statement.terms):
        return
    elsewhere = frozenset().union(*(p.all_terms for p in cell.cell.row.cells[:24]))
    names_column = cell.cell.key is not None and not cell.cell.key.terms.isdisjoint(
        statement.pointer()
    )
    for terms in alternatives:
        at = [i for i, term in enumerate(reading.terms) if term in terms]
        # It opens the sentence, so the row that came before is no longer the one meant.
        opens = at[0] < 3 and statement.named <= terms and not statement.passage.cell
        is_a_new_subject = opens and not (is_state or names_column)
        if terms <= listed_terms("filler") or is_a_new_subject:
            continue
        span = (reading.spans[at[0]][0], reading.spans[at[: len(terms)][-1]][1])
        written = reading.text[slice(*span)]
        if is_negated(statement.passage, at[0]) or not _NOT_YET.isdisjoint(
            reading.words[max(0, at[0] - 4) : at[0]]
        ):
            continue
        if is_state and (
            written.endswith(_NOUN_ENDINGS)
            or (terms <= elsewhere and (reading.figures or _is_anothers(statement, cell, terms)))
            or (reading.words[max(0, at[0] - 1)] == "the" and any(reading.terms[at[0] + 1 :][:1]))
        ):
            continue
        is_bare = statement.topic - listed_terms("filler") <= elsewhere | terms
        if not is_state and (
            (terms <= elsewhere and terms not in _other_names(statement, cell))
            or (written.isalpha() and written.islower() and not (names_column or is_bare))
        ):
            continue
        fix = cell.text.text.lower() if written.islower() else cell.text.text
        detail = f'The source has "{cell.text.text}" here, not "{written}".'
        yield Flag(span, detail, cell, cell.text.origin(), fix, True)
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
