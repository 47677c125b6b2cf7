"""The right action or role is given to the wrong party.

The sources lay a duty on another party, name someone else in the same place, or have the two
parties the other way round.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .._evidence.counterparts import clause_of, counterparts, neighbours
from .._evidence.duties import Duty, like_duties, party_of
from .._evidence.passages import PRONOUNS, Passage
from .._readers.clauses import Obligation
from .._text.mapped import Span
from .._text.words import listed_terms, part_of_speech, synonym_terms
from .rule import Case, Example, Flag, Rule


_ANY_PARTY = "parti"
"""A "party" may be anyone that the sources name."""


@dataclass(slots=True)
class _Party:
    words: list[int]
    terms: frozenset[str]
    span: Span
    is_name: bool


def check(case: Case) -> Iterator[Flag]:
    flag = (
        next(_of_duties(case), None) or next(_of_places(case), None) or next(_of_verbs(case), None)
    )
    if flag:
        yield flag


def _of_duties(case: Case) -> Iterator[Flag]:
    statement = case.statement
    passage = statement.passage
    for ours in passage.obligations:
        party = party_of(passage, ours)
        if (
            ours.passive
            or not party
            or not _is_party(passage, ours.subject)
            or not party <= case.index.postings.keys()
        ):
            continue
        duties = like_duties(statement, ours)
        if not duties or not all(
            duty.party
            and not duty.obligation.passive
            and duty.share >= 0.5
            and (duty.shared >= 2 or _are_swapped(passage, ours, duty))
            and _is_party(duty.passage, duty.obligation.subject)
            and _is_another(case, ours.subject, duty.party)
            and not (
                party <= duty.party
                or duty.party <= party
                or _same_head(party, duty.party, passage, ours.subject)
            )
            and not party <= _joint_subject(duty.passage, duty.obligation.subject)
            for duty in duties
        ):
            continue
        theirs = duties[0]
        span, source_span = (
            _span(passage, ours.subject),
            _span(theirs.passage, theirs.obligation.subject),
        )
        yield _flag(case, span, theirs.passage, source_span)


def _is_another(case: Case, ours: list[int], theirs: frozenset[str]) -> bool:
    """One party may go by two names, so the sources must know ours as a party of its own."""
    passage = case.statement.passage
    terms = frozenset(passage.reading.terms[i] for i in ours)
    words = passage.words[ours[0] : ours[-1] + 1]
    if _ANY_PARTY in terms ^ theirs:
        return False
    if len(words) > 1 and not case.index.has_phrase(words):
        return False
    holders = case.index.holding(terms)[:20]
    has_duties = any(party_of(p, duty) == terms for p in holders for duty in p.obligations)
    return has_duties or any(theirs | terms <= p.terms for p in holders)


def _are_swapped(ours: Passage, obligation: Obligation, duty: Duty) -> bool:
    objects = ours.reading.terms[obligation.action : obligation.action + 5]
    their_objects = duty.passage.reading.terms[duty.obligation.action : duty.obligation.action + 5]
    return duty.party <= set(objects) and party_of(ours, obligation) <= set(their_objects)


def _same_head(
    ours: frozenset[str], theirs: frozenset[str], passage: Passage, subject: list[int]
) -> bool:
    head = passage.reading.terms[subject[-1]]
    return head in theirs and head != _ANY_PARTY


def _joint_subject(passage: Passage, subject: list[int]) -> frozenset[str]:
    """Both parties of "the Supplier or the Customer may"."""
    start = max(0, subject[0] - 6)
    joined = {"or", "and", "either", "each"} & set(passage.reading.words[start : subject[0]])
    return frozenset(passage.reading.terms[start : subject[-1] + 1] if joined else ())


def _is_party(passage: Passage, words: list[int]) -> bool:
    reading = passage.reading
    named = any(words[-1] in name.words for name in passage.names)
    return named or _is_role(passage, words[-1])


def _is_role(passage: Passage, index: int) -> bool:
    word = passage.words[index]
    if word.endswith(("ing", "ed")) or not passage.reading.terms[index]:
        return False
    return passage.reading.terms[index] in listed_terms("parties") or part_of_speech(word) == "p"


def _span(passage: Passage, words: list[int]) -> Span:
    return passage.reading.spans[words[0]][0], passage.reading.spans[words[-1]][1]


def _parties(passage: Passage) -> list[_Party]:
    terms = passage.reading.terms
    found = [
        _Party(n.words, frozenset(terms[i] for i in n.words) - {""}, (n.start, n.end), True)
        for n in passage.names
    ]
    named = {i for party in found for i in party.words}
    for i in range(min(len(terms), 60)):
        if i not in named and i - 1 not in named and _is_role(passage, i):
            # "Line manager" and "finance director" are told apart by the noun before.
            is_compound = (
                i
                and terms[i - 1]
                and part_of_speech(passage.words[i - 1]) in "nv"
                and not any(terms[max(0, i - 2) : i - 1])
            )
            words = (
                [i - 1, i]
                if is_compound and passage.words[max(0, i - 2)] in ("a", "an", "the", "your")
                else [i]
            )
            found.append(
                _Party(words, frozenset(terms[j] for j in words), _span(passage, words), False)
            )
    return sorted((party for party in found if party.terms), key=lambda party: party.span)[:12]


def _slot(passage: Passage, party: _Party) -> tuple[list[str], list[str]]:
    return neighbours(passage, party.words[0], 2)[0], neighbours(passage, party.words[-1], 2)[1]


def _of_places(case: Case) -> Iterator[Flag]:
    """A party stands where the source, in otherwise the same words, has another."""
    statement = case.statement
    if len(statement.topic) < 3 or not (parties := _parties(statement.passage)):
        return
    for ours in parties:
        rest = statement.topic - ours.terms
        if (
            len(rest) < 3 - (_link(statement.passage, ours) in ("by", "to"))
            or not ours.terms <= case.index.postings.keys()
            or not statement.asserts(ours.span[0])
        ):
            continue
        found = counterparts(statement, rest)
        if not found or found[0].share < 0.7 or found[0].passage.cell:
            continue
        best = found[0].passage
        if any(
            ours.terms & each.passage.all_terms
            for each in found[1:]
            if each.shared >= found[0].shared - 1
        ):
            continue
        is_absent = ours.terms.isdisjoint(best.all_terms)
        if (
            is_absent
            and not PRONOUNS.isdisjoint(best.words)
            and not ours.terms.isdisjoint(best.setting)
        ):
            continue
        for theirs in _parties(best):
            if theirs.is_name == ours.is_name and _takes_place(case, ours, theirs, best, is_absent):
                yield _flag(case, ours.span, best, theirs.span)


def _of_verbs(case: Case) -> Iterator[Flag]:
    """A party opens the sentence, and the source has another do that same thing."""
    statement = case.statement
    parties = _parties(statement.passage)
    if not parties or parties[0].words[0] > 1 or not parties[0].terms <= case.index.postings.keys():
        return
    ours, reading = parties[0], statement.reading
    verb = next(
        (i for i in range(ours.words[-1] + 1, len(reading.words)) if reading.free_terms[i]), None
    )
    if verb is None or verb > ours.words[-1] + 3 or part_of_speech(reading.words[verb]) != "v":
        return
    deed = frozenset(reading.free_terms[verb : clause_of(statement.passage, verb).words.stop]) - {
        ""
    }
    found = counterparts(statement, deed)
    if (
        len(deed) < 2
        or not found
        or found[0].share < 0.65
        or (len(found) > 1 and found[1].shared == found[0].shared)
    ):
        return
    source = found[0].passage
    if (
        source.cell
        or reading.terms[verb] not in source.terms
        or not ours.terms.isdisjoint(source.all_terms)
    ):
        return
    their_verb = source.reading.terms.index(reading.terms[verb])
    clause = clause_of(source, their_verb).words
    doers = [party for party in _parties(source) if clause.start <= party.words[-1] < their_verb]
    is_passive = {"by", "be", "been", "was", "were", "is", "are"} & {
        *source.words[their_verb - 1 : their_verb + 2],
        *reading.words[verb - 1 : verb + 2],
    }
    if (
        len(doers) == 1
        and not _link(source, doers[0])
        and their_verb - doers[0].words[-1] < 5
        and not is_passive
    ):
        theirs = doers[0]
        if (
            theirs.is_name == ours.is_name
            and not _may_be_one(case, ours, theirs, source)
            and not _are_one(case, ours, theirs)
        ):
            yield _flag(case, ours.span, source, theirs.span)


def _takes_place(
    case: Case, ours: _Party, theirs: _Party, source: Passage, is_absent: bool
) -> bool:
    passage = case.statement.passage
    if ours.terms & theirs.terms or (
        case.index.holding(ours.terms | theirs.terms) and _are_one(case, ours, theirs)
    ):
        return False
    (before, after), (their_before, their_after) = _slot(passage, ours), _slot(source, theirs)
    same_before, same_after = before[:1] == their_before[:1], after[:1] == their_after[:1]
    if _link(passage, ours) != _link(source, theirs) or _is_listed(source, theirs):
        return False
    if is_absent and (
        _link(passage, ours) in ("in", "at", "of") or _may_be_one(case, ours, theirs, source)
    ):
        return False
    if is_absent:
        anchored = (
            (same_before and same_after and (before or after))
            or (len(after) == 2 and after == their_after and not (before and their_before))
            or (len(before) == 2 and before == their_before and not (after and their_after))
        )
        is_agent = _link(passage, ours) in ("by", "to") and same_before and ours.is_name
        return bool(anchored or is_agent) and theirs.terms.isdisjoint(passage.terms)
    # Both parties are on both sides: they are swapped if each has the other's place at the verb.
    following = ours.words[-1] + 1
    words = passage.reading.words
    verb = next(
        (i for i in range(following, min(following + 4, len(words))) if passage.reading.terms[i]),
        None,
    )
    if verb is None or not after or not same_after or part_of_speech(words[verb]) != "v":
        return False
    their_verb = source.reading.terms.index(after[0], theirs.words[-1])
    if ("by" in words[verb : verb + 4]) != (
        "by" in source.reading.words[their_verb : their_verb + 4]
    ):
        return False
    return (
        theirs.terms <= set(passage.reading.terms[verb:])
        and ours.terms <= set(source.reading.terms[their_verb:])
        and ours.terms.isdisjoint(source.reading.terms[:their_verb])
    )


def _may_be_one(case: Case, ours: _Party, theirs: _Party, source: Passage) -> bool:
    """An acronym, a plural or a demonym of the other."""
    names = (case.statement.text[slice(*ours.span)], source.text.text[slice(*theirs.span)])
    is_short_form = any(name.removesuffix("s").isupper() for name in names)
    is_plural = any(word.startswith(names[0].lower().removesuffix("s")) for word in source.words)
    is_synonym = not ours.is_name and not theirs.terms.isdisjoint(
        synonym_terms(names[0].lower().rpartition(" ")[2])
    )
    is_unlisted = (
        not ours.is_name and len(ours.words) == 1 and ours.terms.isdisjoint(listed_terms("parties"))
    )
    if (
        is_synonym
        or _ANY_PARTY in ours.terms ^ theirs.terms
        or (is_unlisted and not _is_subject_elsewhere(case, ours))
    ):
        return True
    return (
        is_plural or names[0][:4] == names[1][:4] or (is_short_form and names[0][0] == names[1][0])
    )


def _is_subject_elsewhere(case: Case, party: _Party) -> bool:
    return any(
        party_of(p, duty) == party.terms
        for p in case.index.holding(party.terms)[:20]
        for duty in p.obligations
    )


def _link(passage: Passage, party: _Party) -> str:
    """The preposition before a party, which shows its role."""
    words = [
        word
        for word in passage.reading.words[max(0, party.words[0] - 2) : party.words[0]]
        if word not in ("the", "a", "an")
    ]
    return (
        words[-1]
        if words and words[-1] in ("by", "to", "from", "with", "in", "at", "for", "of", "on")
        else ""
    )


def _is_listed(passage: Passage, party: _Party) -> bool:
    text = passage.text.text
    return text[: party.span[0]].endswith((" and ", " or ")) or text[party.span[1] :].startswith(
        (" and ", " or ")
    )


def _are_one(case: Case, ours: _Party, theirs: _Party) -> bool:
    """Two names that stand side by side somewhere are taken to be one party's."""
    for passage in case.index.holding(ours.terms | theirs.terms)[:8]:
        terms = passage.reading.terms
        here = [i for i, term in enumerate(terms) if term in ours.terms]
        there = [i for i, term in enumerate(terms) if term in theirs.terms]
        for i, j in ((i, j) for i in here[:4] for j in there[:4] if abs(i - j) <= 3):
            between = passage.reading.words[min(i, j) + 1 : max(i, j)]
            if all(
                word in ("the", "a", "of", "in", "as", "is")
                or (not part_of_speech(word) == "v" and word not in ("and", "or", "to", "with"))
                for word in between
            ):
                return True
    return False


def _flag(case: Case, span: Span, source: Passage, source_span: Span) -> Flag:
    ours, theirs = case.statement.text[slice(*span)], source.text.text[slice(*source_span)]
    detail = f'The source says this of "{theirs}", not "{ours}".'
    return Flag(span, detail, source, source.text.origin(*source_span), theirs, False)


RULE = Rule(
    "wrong_party",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "The Customer may terminate for convenience. The Supplier shall delete all data.",
            "The Supplier may terminate for convenience.",
            "The Customer can terminate for convenience.",
            "Customer",
        ),
    ),
    check,
)
