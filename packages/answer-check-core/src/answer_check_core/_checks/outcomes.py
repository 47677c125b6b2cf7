"""Something is reported as done that the sources show failed or only planned, or the reverse."""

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

_OUTCOME = regex(
    r"\b(?:(?P<passing>pass(?:es|ed|ing)?|green)"
    r"|(?P<failing>fail(?:s|ed|ing)?|broken?|errors|rejected|refused|could(?:n't| not))"
    r"|(?P<success>succe(?:ss|ssful|ssfully|eded|eds)|(?:went|gone) through"
    r"|clean(?:ly)?|done|works|now|ready|healthy|up to date)"
    r"|(?P<completion>(?:^|(?:have|has|is|are|was|were|I|I've|we've) (?:now |been |all )*)"
    r"(?:\w+ed|sent|written|made|paid|set|built|run|live|complete)))\b",
    re.IGNORECASE,
)
_MOST_SHOWN = 40
_FAILURE = Kind("failure", "wrong_outcome", "detail")
_SUCCESS = Kind("success", "wrong_outcome", "detail")
_DIFF = Kind("diff", "wrong_direction", "detail")
_PLANNED = Kind("planned", "wrong_outcome", "detail")


def check_outcomes(case: Case) -> Iterator[Signal]:
    statement = case.statement
    for claim in list(_OUTCOME.finditer(statement.text, 0, 600))[:3]:
        at = statement.reading.word_at(claim.end()) - 1
        is_denial = is_denied(statement.passage, at) and not claim.group().startswith("could")
        is_good = is_denial == (claim.lastgroup == "failing")
        is_attempt = statement.reading.words[at] in word_set("attempts")
        if not is_attempt and (is_good or claim.lastgroup != "completion"):
            yield from _against_outcomes(case, claim, at, is_good)
    for source in statement.nearest[:2]:
        yield from _only_planned(statement, source)
        if source.change:
            yield from _diff_read_backwards(statement, source)


def _against_outcomes(case: Case, claim: re.Match[str], at: int, is_good: bool) -> Iterator[Signal]:
    statement, passage, index = case.statement, case.statement.passage, case.statement.index
    shown = index.view(outcomes_shown)
    contrary = [each for each in shown if shown[each] != is_good][-_MOST_SHOWN:]
    agreeing = [each for each in shown if shown[each] == is_good][-_MOST_SHOWN:]
    # A run that failed may show many a step that did not.
    if not contrary or (not is_good and agreeing and agreeing[-1].source >= contrary[-1].source):
        return
    ours = terms_in(passage, clause_at(passage, at).words) - listed_terms("outcomes")

    def share(source: Passage) -> float:
        mates = source.cell.row.cells[:12] if source.cell else index.around(source)
        return len(ours & source.all_terms.union(*[m.terms for m in mates])) / (len(ours) or 1)

    against, last = max(reversed(contrary), key=share), contrary[-1]
    closeness, best = share(against), max(map(share, agreeing), default=-1)
    later, failing = index.captions[last.source + 1 :], listed_terms("failing")
    features = {
        f"claims_{claim.lastgroup}": 1.0,
        "closeness": closeness,
        "agreeing": best,
        "lead": closeness - max(best, 0),
        "later_agrees": any(each.number > last.number + 1 for each in agreeing),
        "later_sources": len(later),
        "is_rerun": any(each.words[:2] == index.captions[last.source].words[:2] for each in later),
        "none_agree": not agreeing,
        "ends_against": len(index.passages) - last.number < 4,
        "passages": len(index.passages),
        "source_is_cell": bool(against.cell),
        "admits_here": is_good and (passage.may_deny or not failing.isdisjoint(passage.terms)),
        "admits_elsewhere": is_good and not failing.isdisjoint(case.setting.terms),
        "repeats_it": len(against.terms & case.setting.terms) / (len(against.terms) or 1),
        "names_it": any(e.key in against.text.text.lower() for e in statement.reading.exacts),
        "says_all": not word_set("all_of_them").isdisjoint(passage.words),
    }
    detail = f'The source shows otherwise: "{against.shown.text[:120]}".'
    yield (_FAILURE if is_good else _SUCCESS).at(claim.span(), detail, features, against)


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
