"""Something is reported as done that the sources show failed, undone or only planned."""

import re
from collections.abc import Iterator

from .._align.outcomes import outcomes_shown
from .._align.statements import Statement
from .._data import look_up, word_set
from .._document.lazy import regex
from .._document.words import listed_terms
from .._passages.passage import Passage
from .counterparts import MOST_WORDS, clause_at, is_denied, likeness_of, quoted, span_of, terms_in
from .signal import Case, Kind, Signal

_SUCCEEDS = regex(
    r"\b(?:(?P<passing>pass(?:es|ed|ing)?|green)"
    r"|(?P<success>succe(?:ss|ssful|ssfully|eded|eds)|(?:went|gone) through"
    r"|clean(?:ly)?|done|works|now)"
    r"|(?P<completion>(?:(?:have|has|is|are|was|were|I|I've|we've) (?:now |been |all )*)"
    r"(?:\w+ed|sent|written|made|paid|set|built|run|live|complete)))\b",
    re.IGNORECASE,
)
_FAILURE = Kind("failure", "wrong_outcome", "detail")
_DIFF = Kind("diff", "wrong_direction", "detail")
_PLANNED = Kind("planned", "wrong_outcome", "detail")


def check_outcomes(case: Case) -> Iterator[Signal]:
    statement = case.statement
    for claim in list(_SUCCEEDS.finditer(statement.text, 0, 600))[:3]:
        at = statement.reading.word_at(claim.start())
        if not is_denied(statement.passage, at + len(claim.group().split())):
            yield from _after_a_failure(case, claim, at)
    for source in statement.nearest[:2]:
        yield from _only_planned(statement, source)
        if source.change:
            yield from _diff_read_backwards(statement, source)


def _after_a_failure(case: Case, claim: re.Match[str], at: int) -> Iterator[Signal]:
    statement, shown = case.statement, case.statement.index.view(outcomes_shown)
    failures = [passage for passage, is_success in shown.items() if not is_success][-40:]
    if not failures:
        return
    successes = [passage for passage, is_success in shown.items() if is_success][-40:]
    ours = terms_in(statement.passage, clause_at(statement.passage, at).words)
    ours -= listed_terms("outcomes")

    def share(passage: Passage) -> float:
        mates = passage.cell.row.cells[:12] if passage.cell else statement.index.around(passage)
        return len(ours & passage.all_terms.union(*[m.terms for m in mates])) / (len(ours) or 1)

    failure = max(reversed(failures), key=share)
    last = failures[-1]
    features = likeness_of(statement, at, failure, 0) | {
        f"claims_{claim.lastgroup}": 1.0,
        "closeness": share(failure),
        "agreeing": max(map(share, successes), default=-1),
        "later_success": any(each.number > last.number + 1 for each in successes),
        "no_success": not successes,
        "ends_in_failure": len(statement.index.passages) - last.number < 4,
        "admits_elsewhere": not listed_terms("failing").isdisjoint(case.setting.terms),
        "names_failure": any(e.key in failure.text.text.lower() for e in statement.reading.exacts),
        "says_all": not word_set("all_of_them").isdisjoint(statement.reading.words),
    }
    shown_text = (failure.cell.shown if failure.cell else failure.text).text
    detail = f'The source shows a failure: "{shown_text[:120]}".'
    yield _FAILURE.at(claim.span(), detail, features, failure)


def _only_planned(statement: Statement, source: Passage) -> Iterator[Signal]:
    passage, intending = statement.passage, word_set("intending")
    if intending.isdisjoint(source.words) or not intending.isdisjoint(passage.words):
        return
    for j, term in enumerate(source.word_terms[:MOST_WORDS]):
        before = source.words[max(0, j - 4) : j]
        if term in passage.terms and not intending.isdisjoint(before):
            i = passage.word_terms.index(term)
            word = passage.words[i]
            if word.endswith("ed") or look_up("base_forms", word):
                features = likeness_of(statement, i, source, j)
                features["agreeing"] = sum(word in each.words for each in statement.nearest)
                auxiliaries = set(passage.words[max(0, i - 3) : i])
                features["claims_completion"] = bool(auxiliaries & {"has", "have", "was", "were"})
                features["is_ongoing"] = bool(auxiliaries & {"be", "being"})
                detail = f'The source only says "{quoted(source, max(0, j - 4), j)}".'
                yield _PLANNED.at(span_of(passage, i, i), detail, features, source)
                return


def _diff_read_backwards(statement: Statement, source: Passage) -> Iterator[Signal]:
    passage = statement.passage
    contrary = listed_terms("removing" if source.change == "added" else "adding")
    for i in [i for i, term in enumerate(passage.word_terms) if term in contrary][:1]:
        others = [each for each in statement.nearest if each.change not in ("", source.change)]
        features = likeness_of(statement, i, source, 0)
        features["agreeing"] = max(map(statement.share_in, others), default=0)
        detail = f"The diff shows this line as {source.change}."
        yield _DIFF.at(span_of(passage, i, i), detail, features, source)
