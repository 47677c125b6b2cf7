"""The answer denies what a source states, or states what a source denies.

The two must be nearly the same statement, and no passage as close may agree with the answer. It
also fires when a passage holds the denied words, and none that speaks of them denies anything.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import listed_terms, terms_of
from .._evidence.counterparts import IMPLIED_NEGATIONS, clause_of, clause_terms, terms_in
from .._evidence.denials import (
    Denial,
    affirmation,
    denials,
    denies_too,
    is_a_consequence,
    is_of_another,
    is_only_entertained,
    makes_an_exception,
    may_say_the_same,
    shares_denied_word,
    waits_for_something,
)
from .._passages.passage import Passage
from .list_polarity import against_its_list
from .polarity import affirm, deny
from .prefixes import changed_prefix
from .rule import Case, Example, Flag, Rule

_ELLIPTICAL = re.compile(r"(?:but|though|although) not (?:in|for|on|at|to)\b")
"""It denies the verb of the clause before, and none of its own words."""
_BEING = frozenset({"am", "is", "are", "was", "were", "be", "been", "still", "currently", "also"})
_LABELLED = re.compile(r"\b(?!(?:Only|About|Some|The|Another|Around) )[A-Z][a-z]+ $")
_MOST_HOLDERS = 20


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if ours.is_heading or statement.text.endswith(("?", ":")):
        return
    if flag := against_its_list(case) or (None if ours.may_deny else changed_prefix(case)):
        yield flag
        return
    if not ours.may_deny and not any(p.may_deny for p in statement.nearest[:6]):
        return
    sources = [p for p in statement.nearest[:6] if _states(p)]
    for denial in denials(ours):
        if not statement.asserts(ours.reading.spans[denial.negation][0]):
            continue
        if _ELLIPTICAL.match(" ".join(denial.words)) and any(map(_contrasts, sources[:1])):
            continue
        if _is_of_a_number(denial) or denial.scope <= case.accounted_for:
            continue
        if source := _affirmed_by(case, denial, sources):
            span, fix = affirm(ours, denial.negation)
            yield Flag(span, "The source states what this denies.", source, None, fix, True)
            return
        if source := _never_denied(case, denial):
            span, fix = affirm(ours, denial.negation)
            yield Flag(span, "The sources speak of this and never deny it.", source, None, fix)
            return
    for source in sources:
        if not source.may_deny or not shares_denied_word(source, ours):
            continue
        if statement.under_another_heading(source):
            continue
        for denial in denials(source):
            if (word := _affirmed_here(case, denial, sources)) is not None:
                span, fix = deny(ours, word)
                yield Flag(
                    span, "The source denies this.", source, None, _as_source(fix, source), True
                )
                return


def _states(passage: Passage) -> bool:
    """A question, a yes-or-no cell and the name of a row or column affirm nothing."""
    cell = passage.cell
    names_a_row = cell is not None and cell.in_table and cell.row.cells[0] is passage
    is_key = names_a_row or (passage.is_heading and " " not in passage.text.text)
    return not (passage.truth or is_key or "?" in passage.text.text[-2:])


def _is_of_a_number(denial: Denial) -> bool:
    """ "52 runners did not finish" leaves room for others who did."""
    reading = denial.passage.reading
    return any(
        0 < denial.negation - reading.word_at(each.start) < (4 if each.noun.endswith("s") else 2)
        for each in reading.figures
        if not each.kind and not _is_a_label(reading.text, each.start)
    )


def _is_a_label(text: str, start: int) -> bool:
    """The number in "Room 4" counts nothing."""
    return _LABELLED.search(text, max(0, start - 20), start) is not None


def _contrasts(passage: Passage) -> bool:
    return ";" in passage.text.text or not {"but", "while", "whereas"}.isdisjoint(passage.words)


def _bears_on(case: Case, denial: Denial, source: Passage) -> bool:
    """It speaks of the same plan or person as the draft's denial, and of the same case."""
    return not (
        case.statement.under_another_heading(source)
        or is_of_another(denial, source, case.statement)
        or is_a_consequence(denial, source)
    )


def _affirmed_by(case: Case, denial: Denial, sources: list[Passage]) -> Passage | None:
    affirming = [(p, word) for p in sources if (word := affirmation(denial, p)) is not None]
    affirming = [each for each in affirming if _bears_on(case, denial, each[0])]
    if not affirming:
        return None
    source, word = affirming[0]
    shared = len(denial.terms & source.all_terms)
    if any(
        denies_too(denial, p) and len(denial.terms & p.all_terms) >= shared - 1 for p in sources
    ):
        return None
    case.in_doubt = True
    return None if may_say_the_same(denial, source, word) else source


def _never_denied(case: Case, denial: Denial) -> Passage | None:
    scope, ours = denial.scope - listed_terms("filler"), denial.passage
    if ours.words[denial.negation] == "without" or (len(scope) < 2 and case.matches):
        return None
    if ours.words[-1] == "yet" or _names_an_act(denial):
        return None
    if denial.head in listed_terms("discussing"):
        scope -= {denial.head}
    if terms_of([f"un{denial.head}ed"])[0] in case.index.postings:
        return None  # "No limit" is "unlimited".
    holders = case.index.holding(scope)
    related = case.index.holding([denial.head]) if denial.head in scope else holders
    if not holders or any(
        each.may_deny
        or each.cell
        or each.is_heading
        or not IMPLIED_NEGATIONS.isdisjoint(each.words)
        for each in related
    ):
        return None
    holders.sort(key=lambda each: (len(each.terms & ours.terms), each.text.text), reverse=True)
    return next(iter(_speaking_of_it(case, denial, holders)), None)


def _names_an_act(denial: Denial) -> bool:
    """ "Tips include not skipping meals" reports nothing as undone."""
    before, word, after = ["", *denial.passage.words, ""][denial.negation : denial.negation + 3]
    return word == "not" and after.endswith("ing") and before not in _BEING


def _speaking_of_it(case: Case, denial: Denial, holders: list[Passage]) -> list[Passage]:
    """In their own words, with no exception and no threshold for a figure to fall short of."""
    of_subject = case.index.holding(denial.subject)[:8]
    if any(each.cell for each in of_subject):
        return []
    needed = denial.subject if len(denial.scope) == 1 and of_subject else frozenset()
    return [
        each
        for each in holders[:_MOST_HOLDERS]
        if needed <= each.terms
        and not denial.scope.isdisjoint(each.terms)
        and _states(each)
        and not (makes_an_exception(each) or waits_for_something(denial.passage, each))
        and not _only_entertains(each, denial.head)
        and _bears_on(case, denial, each)
        and not (each.words[0] == "we" and denial.subject & listed_terms("parties"))
        and not (case.matches and any(figure.bound for figure in each.reading.figures))
    ]


def _only_entertains(passage: Passage, term: str) -> bool:
    return term in passage.terms and is_only_entertained(passage, passage.word_terms.index(term))


def _affirmed_here(case: Case, denial: Denial, sources: list[Passage]) -> int | None:
    statement = case.statement
    ours, source = statement.passage, denial.passage
    implied = frozenset(term for term, weight in statement.context.items() if weight >= 0.5)
    if ours.words[0] in ("it", "they") and len(denial.scope) > 2:
        implied |= denial.subject
    word = affirmation(denial, ours, implied)
    if word is None or not statement.asserts(ours.reading.spans[word][0]):
        return None
    rows = [label.terms for label in source.labels if label.role == "row" and label.terms]
    if rows and all(each.isdisjoint(ours.terms | implied) for each in rows):
        return None
    denied = (clause_terms(ours, clause) for clause in ours.clauses if clause.negations)
    if denial.subject and any(denial.subject <= terms for terms in denied):
        return None
    terms = clause_terms(ours, clause_of(ours, word)) - listed_terms("weak")
    known = source.all_terms.union(source.setting, statement.asked)
    if source.words[0] == "we":
        known |= statement.named & case.index.postings.keys()
    if len(terms - known) > max(1, len(terms & known) // 2):
        return None
    if _restates_another_limb(denial, terms) or _is_for_another_case(denial, ours, word):
        return None
    shared = len(terms & source.all_terms)
    for other in sources:
        if (
            other is not source
            and denial.head in other.terms
            and len(terms & other.all_terms) >= shared
        ) and not denies_too(denial, other):
            return None
    case.in_doubt = True
    return None if may_say_the_same(denial, ours, word) else word


def _is_for_another_case(denial: Denial, ours: Passage, word: int) -> bool:
    """ "Do not take it if you are pregnant" leaves "take it with food" alone."""
    source, end = denial.passage, denial.clause.words.stop
    if source.words[end : end + 1] != ["if"]:
        return False
    condition = terms_in(source, range(end, len(source.words)))
    added = clause_terms(ours, clause_of(ours, word)) - source.all_terms - listed_terms("filler")
    return bool(added) and condition.isdisjoint(ours.terms)


def _restates_another_limb(denial: Denial, terms: frozenset[str]) -> bool:
    """The denial is in one lettered paragraph, and the answer has more of another."""
    source = denial.passage
    shared = [(len(terms & terms_in(source, each.words)), each) for each in source.limbs]
    own = [count for count, limb in shared if denial.negation in limb.words]
    return bool(own) and max(count for count, _ in shared) > own[0]


def _as_source(fix: str | None, source: Passage) -> str | None:
    contracted = fix and fix.replace(" not", "n't", 1)
    return contracted if contracted and contracted.split()[0] in source.words else fix


RULE = Rule(
    "negation_flip",
    "conflict",
    "negation-flip",
    __doc__,
    (
        Example(
            "Alcohol is not reimbursable.",
            "Alcohol is reimbursable.",
            "Alcohol isn't reimbursable.",
            "is not reimbursable",
        ),
        Example(
            "The plan covers dental care.",
            "The plan does not cover dental care.",
            "Dental care is covered by the plan.",
        ),
    ),
    check,
)
