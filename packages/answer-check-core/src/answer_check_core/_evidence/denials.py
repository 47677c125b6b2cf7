"""What a sentence denies, and whether another affirms just that."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from .._document.words import listed_terms, terms_of
from .._passages.passage import Passage
from .._read.clauses import NEGATIONS, Clause
from .counterparts import IMPLIED_NEGATIONS, clause_of, clause_terms
from .opposites import keys_of, listed_opposites, opposites
from .statements import Statement

_SUPPOSING = frozenset({"if", "unless", "when", "whether", "where", "until", "despite"})
_FOLLOWING = re.compile(r" (?:and you|so you|so there's|so there is|so) (?:will )?$")
_WAITING = frozenset({"until", "unless"})
_SEQUENCE = frozenset({"after", "once", "when", "if"})
_COMPARING = frozenset({"than", "more", "as", "always", "all", "every", "necessarily", "enough"})
_SAVING = re.compile(r", (?:save (?:in|for|as|where|that)|other than|apart from)\b")
_NOTHING = re.compile(r"[$£€]0(?:\.00)?(?![\d.,])|(?<![\d.])0%|\b(?:None|[Nn]il)\b")
_GIVES_A_REASON = re.compile(r", as | because | since ")
_KEEPS_OUT = re.compile(r"\b(?:left|leaves?|keeps?|kept) (?:\w+ ){0,3}(?:out|off|away)\b")
_LONGEST_SCOPE = 4


@dataclass(slots=True)
class Denial:
    passage: Passage
    clause: Clause
    negation: int
    head: str
    """The first thing denied."""
    subject: frozenset[str]
    scope: frozenset[str]

    @property
    def terms(self) -> frozenset[str]:
        return self.subject | self.scope

    @property
    def words(self) -> list[str]:
        return self.passage.words[self.clause.words.start : self.clause.words.stop]


def denials(passage: Passage) -> list[Denial]:
    if not passage.may_deny:
        return []
    terms, weak = passage.reading.free_terms, listed_terms("weak")
    found = []
    for position, clause in enumerate(passage.clauses):
        if len(clause.negations) != 1 or not _SUPPOSING.isdisjoint(
            passage.words[clause.words.start :][:2]
        ):
            continue
        negation = clause.negations[0]
        if (
            passage.words[negation : negation + 2] == ["no", "longer"]
            or passage.words[negation] == "nor"
        ):
            continue
        is_conceded = passage.words[max(0, clause.words.start - 1) :][:2] == ["even", "though"]
        if _only_describes(passage, negation) or (is_conceded and passage.obligations):
            continue
        if passage.words[negation] == "without" and not any(terms[negation + 1 : negation + 3]):
            continue
        first = max(negation + 1, clause.words.start)
        after = [term for term in terms[first : _scope_end(passage, clause, first)] if term]
        scope = ([term for term in after if term not in weak] or after)[:_LONGEST_SCOPE]
        named = passage.word_terms if passage.reading.exacts else terms
        subject = [
            term for term in named[clause.words.start : negation] if term and term not in weak
        ]
        if (
            not subject
            and position
            and negation >= clause.words.start
            and passage.words[negation] not in ("no", "neither", "nothing")
        ):
            subject = [
                term for term in terms[: passage.clauses[0].words.stop] if term and term not in weak
            ][:2]
        if (
            not subject
            and len(passage.terms) < 4
            and passage.labels
            and passage.labels[-1].role != "title"
        ):
            subject = [term for term in terms_of(passage.labels[-1].words) if term][:1]
        if scope and len(subject) + len(after) > 1:
            found.append(
                Denial(
                    passage, clause, negation, scope[0], frozenset(subject[-4:]), frozenset(scope)
                )
            )
    return found


def _scope_end(passage: Passage, clause: Clause, first: int) -> int:
    """ "Never giving up and cherishing life" denies only the first."""
    words, last = passage.words, clause.words.stop
    joints = (i for i in range(first, last - 1) if words[i] == "and")
    return next((i for i in joints if words[i + 1][-3:] == words[first][-3:] == "ing"), last)


def _only_describes(passage: Passage, negation: int) -> bool:
    """As in "files that are not shared", though not in "if so, that does not matter"."""
    that = negation - 2
    if that < 1 or passage.words[that] != "that" or not passage.word_terms[that - 1]:
        return False
    return not passage.text.text.endswith(", ", 0, passage.reading.spans[that][0])


def affirmation(
    denial: Denial, other: Passage, implied: frozenset[str] = frozenset()
) -> int | None:
    """The word of `other` that affirms what is denied."""
    has_alternatives = "or" in denial.words or "nor" in denial.words
    heads = (
        denial.scope
        if has_alternatives and len(denial.scope) < 4 and denial.subject
        else {denial.head}
    )
    if other.terms.isdisjoint(heads):
        return None
    known = other.implied_terms | implied
    # A draft that denies a whole phrase of the source may name its subject in other words.
    lenient = (
        denial.subject
        if denial.passage.origin.is_answer and denial.scope <= known and len(denial.scope) > 1
        else frozenset()
    )
    missing = len(denial.scope - known) - has_alternatives
    if missing * 3 > len(denial.scope) or len(denial.subject - known - lenient) * 2 > len(
        denial.subject
    ):
        return None
    shared = len(other.terms & denial.passage.terms)
    is_same_statement = shared * 10 >= 7 * min(len(other.terms), len(denial.passage.terms))
    if len(denial.terms & known) < 2 and len(other.terms) > 3 and not is_same_statement:
        return None
    places = [i for i, term in enumerate(other.reading.terms) if term in heads]
    clauses = [clause_of(other, i) for i in places]
    if any(clause.negations for clause in clauses):
        return None
    best = max(
        range(len(places)), key=lambda n: len(denial.terms & clause_terms(other, clauses[n]))
    )
    together = denial.scope & clause_terms(other, clauses[best])
    return places[best] if len(together) * 2 >= len(denial.scope & known) else None


def is_of_another(denial: Denial, other: Passage, statement: Statement) -> bool:
    """The draft denies it of one plan or person, and `other` speaks of the next."""
    ours, index = denial.passage, statement.index
    named = (_capitalised(ours, denial.clause.words) or statement.inherited) & index.postings.keys()
    if unnamed := named - other.implied_terms:
        holders = (each for term in sorted(unnamed)[:3] for each in index.holding([term])[:8])
        has_its_own = any(not unnamed.isdisjoint(_owner(each)) for each in holders)
        return has_its_own and not _owner(other) <= clause_terms(ours, denial.clause)
    clauses = (each.words for each in other.clauses if denial.head in clause_terms(other, each))
    doers = [_capitalised(other, words[:3]) for words in clauses]
    return bool(named and doers) and all(each and each.isdisjoint(named) for each in doers)


def _capitalised(passage: Passage, words: range) -> set[str]:
    """Even a dictionary word is written so when it names a plan."""
    spans, text = passage.reading.spans, passage.text.text
    return {passage.word_terms[i] for i in words if text[spans[i][0]].isupper()} - {""}


def _owner(passage: Passage) -> set[str]:
    """Whom a passage is about: its last label, and the names that open it."""
    labelled = [label.terms for label in passage.labels[-1:] if label.role != "title"]
    return _capitalised(passage, range(min(3, len(passage.words)))).union(*labelled)


def is_a_consequence(denial: Denial, other: Passage) -> bool:
    """ "Pay early and you won't be charged" denies it only of that case."""
    ours = denial.passage
    is_supposed = "if" in ours.words and _SUPPOSING.isdisjoint(other.words)
    end = ours.reading.spans[denial.negation][0]
    return is_supposed or _FOLLOWING.search(ours.text.text, max(0, end - 20), end) is not None


def denies_too(denial: Denial, other: Passage) -> bool:
    for label in other.labels[-1:]:
        if not NEGATIONS.isdisjoint(label.words) and not denial.scope.isdisjoint(other.terms):
            return True
    rest = denial.scope - {denial.head}
    if rest and rest <= other.all_terms and listed_opposites(denial.head) & other.terms:
        return True  # "Did not pass" is "failed".
    for clause in other.clauses:
        terms = clause_terms(other, clause) if clause.negations else frozenset()
        # "But not for dermatology" leaves its verb to the clause before.
        is_of_another_name = _has_other_names(denial, other, clause)
        if (denial.scope & terms and not is_of_another_name) or (terms and terms <= denial.subject):
            return True
    if _NOTHING.search(other.text.text):
        return True
    return any(
        duty.force.endswith("not") and other.reading.terms[duty.action] in denial.scope
        for duty in other.obligations
    )


def _has_other_names(denial: Denial, other: Passage, clause: Clause) -> bool:
    """ "Does not ship to Brazil" says nothing of Canada."""
    ours = _capitalised(denial.passage, denial.clause.words) & denial.scope
    if not ours or not clause.negations or not ours.isdisjoint(other.all_terms):
        return False
    return bool(_capitalised(other, range(clause.negations[0], clause.words.stop)))


def may_say_the_same(denial: Denial, other: Passage, word: int) -> bool:
    """A denial can restate an affirmation through a second negative, an opposite or a limit."""
    denier, clause = denial.passage, clause_of(other, word)
    denied = denier.words[denial.clause.words.start : denial.clause.words.stop + 3]
    affirmed = other.words[max(0, clause.words.start - 4) : clause.words.stop + 3]
    # What follows "despite" is taken to be so.
    if other.words[clause.words.start] in _SUPPOSING - {"despite"} or "yet" in affirmed:
        return True
    if waits_for_something(denier, other) or is_only_entertained(other, word):
        return True
    if makes_an_exception(other) or _KEEPS_OUT.search(" ".join(affirmed)):
        return True
    for words, opposite in ((denied, other), (affirmed, denier)):
        if IMPLIED_NEGATIONS.intersection(words).difference(opposite.words):
            return True
    if any(_undoes(each, denial.head) for each in affirmed):
        return True
    if _COMPARING.intersection(denier.words[denial.negation : denial.clause.words.stop]).difference(
        other.words
    ):
        return True
    if denier.words[denial.negation] == "without":
        if "with" not in other.words[max(0, word - 3) : word]:
            return True
    elif "without" in denied:
        return True
    actions = {
        other.reading.terms[duty.action]
        for duty in other.obligations
        if duty.action in clause.words
    }
    if actions - listed_terms("weak") and actions.isdisjoint(clause_terms(denier, denial.clause)):
        return True
    limits = [
        {(f.bound, f.written) for f in each.reading.figures if f.bound} for each in (denier, other)
    ]
    if limits[0] != limits[1] and denier.reading.figures:
        return True
    if limits[1] and _GIVES_A_REASON.search(denier.text.text):
        return True  # The case falls short of the limit.
    # As in "covers bags but does not cover seats", where the other speaks of the bags.
    said = clause_terms(other, clause) - denial.subject
    affirmations = [clause_terms(denier, each) for each in denier.clauses if not each.negations]
    if any(denial.scope <= terms or {denial.head} < terms & said for terms in affirmations):
        return True
    other_keys = set(keys_of(affirmed))
    return any(
        not other_keys.isdisjoint(opposites().get(key, ()))
        for key in set(keys_of(denied)) - other_keys
    )


def waits_for_something(denier: Passage, other: Passage) -> bool:
    """ "Not until it is inspected" says what "after it is inspected" does."""
    return bool(_WAITING.intersection(denier.words).difference(other.words)) and (
        denier.origin.is_answer or not _SEQUENCE.isdisjoint(other.words)
    )


def is_only_entertained(passage: Passage, word: int) -> bool:
    """What is tried, wished for or supposed is not said to be so."""
    before = passage.word_terms[max(0, word - 3) : word]
    if ("i", "think") in pairwise(passage.words[max(0, word - 4) : word]):
        return False  # The speaker's own view is asserted.
    return not listed_terms("entertaining").isdisjoint(before)


def makes_an_exception(passage: Passage) -> bool:
    return _SAVING.search(passage.text.text) is not None


def _undoes(word: str, term: str) -> bool:
    """As "disapplied" undoes "apply"."""
    return word.startswith(("dis", "un")) and terms_of([word[2 + (word[0] == "d") :]]) == [term]


def shares_denied_word(denier: Passage, other: Passage) -> bool:
    """A quick test before any clause is read: `other` has a word that follows a negation."""
    places = [i for i, word in enumerate(denier.words) if word in NEGATIONS]
    reach = len(denier.words) if "— (a)" in denier.text.text else 7
    return any(not other.terms.isdisjoint(denier.word_terms[i : i + reach]) for i in places)
