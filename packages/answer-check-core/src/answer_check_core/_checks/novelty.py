"""How much of a statement's wording the sources lack."""

from collections.abc import Iterator
from itertools import pairwise

from .._document.words import part_of_speech
from .counterparts import span_of, terms_in
from .signal import Case, Signal

_MOST_CLAUSES = 8
_SHORT_WORD = 6


def check_novelty(case: Case) -> Iterator[Signal]:
    statement, passage = case.statement, case.statement.passage
    topic, nearest = statement.topic, statement.nearest
    terms = [term for term in statement.reading.free_terms if term in statement.topic]
    marks = "".join("x" if term in statement.new_terms else " " for term in terms)
    unsourced = {term for term, alike in statement.synonyms.items() if not alike}
    spelling = dict(zip(passage.word_terms, passage.words, strict=True))
    uses = [part_of_speech(spelling[term]) for term in sorted(unsourced)]
    pairs = set(pairwise(passage.words))
    uncopied = pairs.difference(*[pairwise(each.words) for each in nearest[:3]])
    clauses = [
        (terms_in(passage, each.words) & statement.topic, each.words)
        for each in passage.clauses[:_MOST_CLAUSES]
    ]
    shares = [
        max((len(own & each.implied_terms) for each in nearest), default=0) / len(own)
        for own, _ in clauses
        if len(own) > 1
    ]
    worst, words = max(clauses, key=lambda each: len(each[0] & unsourced))
    beside = [each.cues["known_share"] for each in case.surrounding if each.topic]
    features = {
        "new_count": marks.count("x"),
        "unsourced": len(unsourced),
        "unsourced_share": len(unsourced) / (len(statement.topic) or 1),
        "unsourced_nouns": uses.count("n") + uses.count("p"),
        "unsourced_verbs": uses.count("v"),
        # Short words tend to name things, and long ones to describe or sum up.
        "unsourced_short": sum(len(spelling[term]) <= _SHORT_WORD for term in unsourced),
        "longest_new_run": max(map(len, marks.split()), default=0),
        "worst_clause_unsourced": len(worst & unsourced),
        "worst_clause_new_share": len(worst & statement.new_terms) / (len(worst) or 1),
        "worst_clause_share": min(shares, default=1.0),
        "three_passage_share": statement.share_in(*nearest[:3]),
        "asked_share": len(topic.intersection(statement.asked)) / (len(topic) or 1),
        "shared_pairs": 1 - len(uncopied) / (len(pairs) or 1),
        "backed_claims": sum(bool(claim.backing) for claim in case.claims),
        "unbacked_claims": sum(not claim.backing for claim in case.claims),
        "has_marker": bool(statement.reading.markers),
        "obliges": any(each.force in ("must", "must not") for each in passage.obligations),
        "denies": passage.may_deny,
        "is_aside": not statement.asserts(len(statement.text) - 2),
        "nearest_is_cell": any(each.cell for each in nearest[:1]),
        "answer_new_share": case.setting.new_share,
        "beside_known_share": sum(beside) / len(beside) if beside else -1,
        "words": len(passage.words),
    }
    is_part = len(worst & unsourced) == len(unsourced) > 0
    first, last = (words[0], words[-1]) if is_part else (0, len(passage.words) - 1)
    span, detail = span_of(passage, first, last), "The sources do not say this."
    yield Signal("statement_absent", "statement", span, detail, features)
