"""How alike a word's surroundings are in a statement and in a source's passage."""

from .._align.comparison import common_run
from .._align.statements import Statement
from .._data import word_set
from .._document.words import listed_terms
from .._passages.passage import Passage
from .._read.clauses import Clause
from .._read.stance import cues_among

_NEARNESS = (1.0, 0.8, 0.6, 0.45, 0.3, 0.2)
_WINDOW = 16
_CLAUSE_CUES = frozenset({"condition", "exception", "implied_denial", "hedge", "absolute"})
MOST_WORDS = 250
"""Of one passage, that are compared word by word."""


def clause_at(passage: Passage, word: int) -> Clause:
    return next((each for each in passage.clauses if word in each.words), Clause(range(0)))


def terms_in(passage: Passage, words: range) -> frozenset[str]:
    return frozenset(passage.word_terms[words.start : words.stop]) - listed_terms("weak") - {""}


def has_listed(passage: Passage, name: str) -> bool:
    return bool(listed_terms(name) & passage.terms or word_set(name).intersection(passage.words))


def is_denied(passage: Passage, word: int) -> bool:
    return passage.may_deny and any(at < word for at in clause_at(passage, word).negations)


def around(passage: Passage, word: int) -> dict[str, float]:
    """The terms on both sides of a word, the closest counting most."""
    terms = passage.word_terms
    near = {term: 0.6 for label in passage.labels[-2:] for term in sorted(label.terms)[:12]}
    for side in (terms[max(0, word - _WINDOW) : word][::-1], terms[word + 1 : word + _WINDOW]):
        for nearness, term in zip(_NEARNESS, filter(None, side), strict=False):
            near[term] = max(nearness, near.get(term, 0))
    return near


def local_likeness(ours: dict[str, float], passage: Passage, word: int) -> float:
    theirs = around(passage, word)
    return sum(min(weight, theirs[term]) for term, weight in ours.items() if term in theirs)


def likeness_of(statement: Statement, ours: int, source: Passage, theirs: int) -> dict[str, float]:
    """The features that every check of wording shares. `ours` and `theirs` index words."""
    passage = statement.passage
    our_clause, their_clause = clause_at(passage, ours), clause_at(source, theirs)
    our_terms = terms_in(passage, our_clause.words)
    their_terms = terms_in(source, their_clause.words)
    labelled = their_terms.union(*[label.terms for label in source.labels])
    features: dict[str, float] = {
        "local": local_likeness(around(passage, ours), source, theirs),
        "left_run": common_run(passage.words[:ours][:-6:-1], source.words[:theirs][:-6:-1]),
        "right_run": common_run(passage.words[ours + 1 : ours + 6], source.words[theirs + 1 :]),
        "we_qualify": (we_qualify := _qualifies(passage)),
        "they_qualify": (they_qualify := _qualifies(source)),
        "both_qualify": we_qualify and they_qualify,
        "others_new": len(statement.topic - source.implied_terms),
        "clause_shared": len(our_terms & labelled),
        "clause_share": len(our_terms & labelled) / (len(our_terms) or 1),
        "clause_in_passage": len(our_terms & source.implied_terms) / (len(our_terms) or 1),
        "their_clause_share": len(their_terms & passage.all_terms) / (len(their_terms) or 1),
        "passage_share": statement.share_in(source),
        "their_share": len(source.terms & passage.all_terms) / (len(source.terms) or 1),
        "rank": statement.nearest.index(source) if source in statement.nearest else 5,
        "source_is_cell": bool(source.cell),
        "they_count_none": "0" in source.words[max(0, theirs - 3) : theirs],
        "we_deny": bool(our_clause.negations),
        "they_deny": bool(their_clause.negations),
        "we_deny_elsewhere": passage.may_deny and not our_clause.negations,
        "denials_differ": bool(our_clause.negations) != bool(their_clause.negations),
    }
    for side, each, clause in (("our", passage, our_clause), ("their", source, their_clause)):
        words = each.words[clause.words.start : clause.words.stop]
        features |= {f"{side}_{cue}": 1.0 for cue in cues_among(words) if cue in _CLAUSE_CUES}
    return features


def _qualifies(passage: Passage) -> bool:
    """It has a condition, an exception or a limit, on whose other side the opposite may hold."""
    is_bounded = passage.may_hold_values and any(each.bound for each in passage.reading.figures)
    return is_bounded or not word_set("qualifying").isdisjoint(passage.words)


def span_of(passage: Passage, first: int, last: int) -> tuple[int, int]:
    spans = passage.reading.spans
    return spans[first][0], spans[last][1]


def quoted(passage: Passage, first: int, last: int) -> str:
    start, end = span_of(passage, first, min(last, first + 24))
    return passage.text.text[start:end]
