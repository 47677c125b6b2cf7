"""A rule that has a condition or an exception is stated without it.

It fires when the source says "only if", "unless", "except" or "provided that", or when the answer
makes a plain "if" absolute with a word such as "always". The condition may be given in a
neighbouring sentence.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._data import word_set
from .._evidence.counterparts import counterparts
from .._text.words import listed_terms, term_set
from .rule import Case, Example, Flag, Rule

_EXCLUSIVE = (
    r"only (?:if|when|where|with|after|once|while|on|for|to|by)|unless|except(?! as\b)|(?:provided|providing) that"
    r"|(?<=, )provided|as long as|so long as|on condition"
)
_CONDITION = re.compile(
    rf"\b(?:(?P<exclusive>{_EXCLUSIVE})|if|subject to|where|when|without|other than|excluding)\b[^,;.]*",
    re.I,
)
_HAS_CONDITION = re.compile(
    r"\b(?:if|unless|except\w*|only|provid(?:ed|ing)|subject|when|where|once|as long as|condition\w*|certain|some"
    r"|generally|usually|normally|typically|default|otherwise|eligible|qualif\w+|depend\w*|until|but|apart|other than|excluding)\b",
    re.I,
)
_ABSOLUTE = re.compile(
    rf"\b(?:{'|'.join(sorted(word_set('absolutes')))}|all|any|every|anyone|everyone)\b", re.I
)
_WAIVER = re.compile(r"\b(?:regardless|irrespective|whether or not|no matter|even (?:if|without|when)|without)\b[^,;.]*")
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
    }
)


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    waiver = _WAIVER.search(statement.text)
    topic = statement.topic - listed_terms("filler") - listed_terms("absolutes")
    topic -= term_set(waiver.group()) if waiver else frozenset()
    topic -= {statement.reading.terms[i] for name in statement.passage.names for i in name.words} - frozenset().union(*(p.all_terms for p in statement.nearest[:1]))
    if (
        len(topic) < 2
        or statement.disclaimed
        or statement.passage.is_heading
        or statement.text[-1] in ":?"
    ):
        return
    if all(_HINTS.isdisjoint(passage.words) for passage in statement.nearest[:2]):
        return
    found = counterparts(statement, topic)
    if (
        not found
        or found[0].share < 0.66
        or (not waiver and len(found) > 1 and found[1].shared == found[0].shared)
    ):
        return
    source = found[0].passage
    text = source.text.text
    absolutes = [
        m for m in _ABSOLUTE.finditer(statement.text) if m.group().lower() not in text.lower()
    ]
    strong = [m for m in absolutes if m.group().lower() not in _PLAIN_ABSOLUTES]
    if waiver and "without" not in source.words and not any(c.negations for c in source.clauses):
        absolutes, strong = [waiver], [waiver]
    if _HAS_CONDITION.search(statement.text) and not strong:
        return
    for condition in _CONDITION.finditer(text):
        terms = term_set(condition.group()) - listed_terms("weak")
        main = term_set(text[: condition.start()] + text[condition.end() :]) - listed_terms("weak")
        terms -= main
        if not terms or len(statement.passage.terms & main) < max(2, min(len(main) * 0.5, 5)):
            continue
        if strong == [waiver] and waiver and waiver.group().startswith("without") and terms.isdisjoint(term_set(waiver.group())):
            continue
        nearby = statement.passage.all_terms.union(
            statement.asked, *(each.terms for each in case.surrounding)
        )
        if not strong and (
            not terms.isdisjoint(statement.terms) or len(terms & nearby) * 3 >= len(terms)
        ):
            continue
        case.in_doubt |= bool(
            condition["exclusive"] or absolutes or condition.group().lower().startswith("if")
        )
        is_rule = (
            source.obligations
            or statement.passage.obligations
            or statement.reading.figures
            or absolutes
        )
        negations_match = any(c.negations for c in source.clauses) == any(
            c.negations for c in statement.passage.clauses
        )
        if strong or (condition["exclusive"] and is_rule and negations_match):
            span = (
                (strong or absolutes)[0].span()
                if absolutes
                else (0, len(statement.text.rstrip(".")))
            )
            detail = f'The source makes this conditional: "{condition.group()[:120]}".'
            yield Flag(span, detail, source, source.text.origin(*condition.span()))
            return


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
