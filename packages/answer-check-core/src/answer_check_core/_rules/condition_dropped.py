"""A rule that has a condition or an exception is stated without it.

It fires when the source says "only if", "unless", "except" or "provided that", or when the answer
makes a plain "if" absolute with a word such as "always". The condition may be given in a
neighbouring sentence.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._data import word_set
from .._document.words import listed_terms, term_set
from .._evidence.counterparts import counterparts, terms_in
from .._evidence.matches import Outcome
from .._passages.passage import Passage
from .._read.clauses import NEGATIONS
from .rule import Case, Example, Flag, Rule

_EXCLUSIVE = (
    r"only (?:if|when|where|with|after|once|while|on|in|for|to|by)|unless|except(?! (?:as|per)\b)"
    r"|(?:provided|providing) (?:that|you|they|it)"
    r"|(?<=\()[\w -]{1,40} only(?=\))"
    r"|(?<=, )provided|as long as|so long as|on condition|save (?:that|for|where)"
)
_CONDITION = re.compile(
    rf"\b(?:(?P<exclusive>{_EXCLUSIVE})|if|subject to|where|when(?! \w+ was\b)|without|other than"
    rf"|with(?= (?:[\w']+ ){{0,4}}(?:consent|approval|permission)\b)|excluding)\b[^,;.]*",
    re.I,
)
_HAS_CONDITION = re.compile(
    r"\b(?:if|unless|except\w*|only|provid(?:ed|ing)|subject|when|where|once|as long as|in case"
    r"|condition\w*|certain|some"
    r"|generally|usually|normally|typically|default|otherwise|eligible|qualif\w+|depend\w*|until"
    r"|but|apart|other than|excluding)\b",
    re.I,
)
_ABSOLUTE = re.compile(
    rf"\b(?:{'|'.join(sorted(word_set('absolutes')))}|all|any|every|anyone|everyone)\b", re.I
)
_WAIVER = re.compile(
    r"\b(?:regardless|irrespective|whether or not|no matter|even (?:if|without|when|during)"
    r"|however (?:long|much|many|close|soon|late|far|often|large|small|old|you|they)"
    r"|for all (?:types|kinds)|with no exceptions?|whenever you"
    r"|whatever|in (?:every|all) cases?|with no need to|with or without|without)\b[^,;.]*"
)
_INSISTING = frozenset({"including", "included", "even"})
_EXCEPTING = frozenset({"except", "excluding", "excluded", "apart", "other", "but", "unless"})
_WAIVING = frozenset({"regardless", "irrespective", "whatever", "matter"})
_PLAIN_ABSOLUTES = ("all", "any", "every", "anyone", "everyone")
_HINTS = frozenset(
    {
        "if",
        "unless",
        "except",
        "only",
        "provided",
        "subject",
        "long",
        "where",
        "when",
        "without",
        "excluding",
        "other",
        "save",
        "consent",
        "approval",
        "permission",
    }
)


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if statement.disclaimed or statement.passage.is_heading or statement.text[-1] in ":?":
        return
    backing = [m.backings[0].passage for m in case.with_outcome(Outcome.BACKED)]
    if not _WAIVING.isdisjoint(statement.passage.words) and (flag := _waives_a_limit(case)):
        yield flag
        return
    if all(_HINTS.isdisjoint(passage.words) for passage in (*statement.nearest[:2], *backing)):
        return
    waiver = _WAIVER.search(statement.text)
    if (source := _source_of(case, waiver, backing)) is None:
        return
    text = source.text.text
    absolutes = [
        m for m in _ABSOLUTE.finditer(statement.text) if m.group().lower() not in text.lower()
    ]
    strong = [m for m in absolutes if m.group().lower() not in _PLAIN_ABSOLUTES]
    if waiver and waiver.group().split()[0] not in source.words:
        absolutes, strong = [waiver], [waiver]
    insists = not _INSISTING.isdisjoint(statement.passage.words)
    if flag := _turns_an_exception(case, source):
        yield flag
        return
    has_condition = _HAS_CONDITION.search(statement.text) is not None
    if has_condition and not (strong or insists):
        return
    denials = [each.has_negation for each in (source, statement.passage)]
    is_its_figure = bool(strong) and source in backing
    for condition in _CONDITION.finditer(text):
        main = term_set(text[: condition.start()] + text[condition.end() :])
        terms = term_set(condition.group()) - listed_terms("weak") - main
        shared = len(statement.passage.terms & main)
        needed = 2 if is_its_figure else max(2, min(len(main - listed_terms("weak")) / 2, 5))
        if not terms or shared < needed:
            continue
        if (
            any(
                statement.reading.terms[duty.action] not in main
                for duty in statement.passage.obligations[:1]
            )
            and not strong
            and not backing
        ):
            continue
        if strong and strong[0].group().startswith("without"):
            denies = denials[0] or NEGATIONS.intersection(statement.reading.words) - {"without"}
            is_dropped = _waives(strong[0].group(), condition.group()) and not denies
        elif strong:
            is_dropped = strong[0].group().lower() != "never" or bool(condition["exclusive"])
        elif insists and _takes_in(case, condition.group(), terms):
            is_dropped = True
        elif has_condition or _is_given_nearby(case, terms):
            continue
        else:
            is_if = condition.group().lower().startswith("if ")
            needs_leave = not listed_terms("leave").isdisjoint(terms)
            case.in_doubt |= is_if or needs_leave or bool(condition["exclusive"] or absolutes)
            is_rule = source.obligations or statement.passage.obligations or backing or absolutes
            is_all_of_it = (
                is_if
                and bool(backing)
                and len(statement.topic - main) < 3
                and shared * 4 >= len(main) * 3
            )
            is_dropped = (
                bool((condition["exclusive"] and is_rule) or is_all_of_it)
                and denials[0] == denials[1]
            )
        if is_dropped:
            span = (
                (strong or absolutes)[0].span()
                if absolutes
                else (0, len(statement.text.rstrip(".")))
            )
            detail = f'The source makes this conditional: "{condition.group()[:120]}".'
            yield Flag(span, detail, source, source.text.origin(*condition.span()))
            return


def _turns_an_exception(case: Case, source: Passage) -> Flag | None:
    """ "Free if the seal is broken", for "free unless the seal is broken"."""
    ours = case.statement.passage
    if "if" not in ours.words or "unless" not in source.words or ours.may_deny or source.may_deny:
        return None
    i, j = ours.words.index("if"), source.words.index("unless")
    sides = [(range(i), range(j)), (range(i, len(ours.words)), range(j, len(source.words)))]
    if all(frozenset() < terms_in(ours, a) <= terms_in(source, b) for a, b in sides):
        detail = 'The source says "unless", not "if".'
        return Flag(ours.reading.spans[i], detail, source, None, "unless")
    return None


def _waives_a_limit(case: Case) -> Flag | None:
    """ "Regardless of length of service", where the source asks for at least a year of it."""
    waiver = _WAIVER.search(case.statement.text)
    source = _source_of(case, waiver, []) if waiver else None
    if not waiver or not source or not _WAIVING.isdisjoint(source.words):
        return None
    waived = term_set(waiver.group()) - listed_terms("weak")
    for fact in source.facts:
        after = source.reading.word_at(fact.value.end)
        if getattr(fact.value, "bound", "") and waived & set(source.word_terms[after : after + 3]):
            detail = f"The source sets a limit of {fact.written} on this."
            return Flag.against(fact, waiver.span(), detail, None, False)
    return None


def _takes_in(case: Case, condition: str, terms: frozenset[str]) -> bool:
    """It names, as covered, the very thing that the source leaves out."""
    ours = case.statement.passage
    is_exception = condition.lower().startswith(("except", "excluding", "other than", "save "))
    excepts_too = not _EXCEPTING.isdisjoint(ours.words)
    is_named = not terms.isdisjoint(ours.terms)
    return is_exception and is_named and not (ours.may_deny or excepts_too)


def _waives(waiver: str, condition: str) -> bool:
    waived, needed, leave = term_set(waiver), term_set(condition), listed_terms("leave")
    is_of_leave = not waived.isdisjoint(leave) and not needed.isdisjoint(leave)
    return is_of_leave or not waived.isdisjoint(needed) or waiver.startswith("without exception")


def _source_of(case: Case, waiver: re.Match[str] | None, backing: list[Passage]) -> Passage | None:
    """The one passage that the sentence restates."""
    statement = case.statement
    terms = statement.terms - listed_terms("absolutes") - term_set(waiver.group() if waiver else "")
    terms = terms - listed_terms("filler") or terms
    if backing and len(terms & backing[0].all_terms) * 2 >= len(terms):
        return backing[0]
    found = counterparts(statement, terms) if terms else []
    if (
        not found
        or found[0].share < 0.66
        or (len(found) > 1 and found[1].shared == found[0].shared)
    ):
        return None
    return found[0].passage


def _is_given_nearby(case: Case, terms: frozenset[str]) -> bool:
    statement = case.statement
    nearby = statement.passage.all_terms.union(
        statement.asked, *(each.terms for each in case.surrounding)
    )
    return not terms.isdisjoint(statement.terms) or len(terms & nearby) * 3 >= len(terms)


RULE = Rule(
    "condition_dropped",
    "conflict",
    "conditional-as-absolute",
    __doc__,
    (
        Example(
            "Tenants may keep a pet only if the landlord agrees in writing.",
            "Tenants may keep a pet.",
            "Tenants may keep a pet with the landlord's written agreement.",
        ),
    ),
    check,
)
