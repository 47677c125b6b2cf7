"""Something is put on another day of the week than the sources put it.

The passage that the sentence restates names its days one by one, and no other passage gives the
thing to the sentence's day. Ranges, exceptions and days that a date may imply are left alone.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.words import listed_terms, terms_named
from .._evidence.counterparts import counterparts
from .._passages.passage import Passage
from .._read.schedules import DAY_NAMES, DAY_WORDS, Opening, day_terms, read_days
from .._values.moments import WEEKDAYS, Date
from .rule import Case, Example, Flag, Rule

_RELATIVE = frozenset(
    {"before", "after", "by", "until", "from", "since", "except", "closed", "if", "so", "instead"}
    | {"today", "tomorrow", "yesterday", "overnight", "later", "earlier"}
)
_MOST_HOLDERS = 20


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if DAY_NAMES.isdisjoint(ours.words) or statement.disclaimed or not (said := _plain_days(ours)):
        return
    topic = statement.topic - listed_terms("filler") - day_terms()
    found = counterparts(statement, topic) if topic else []
    dated = [each for each in found if each.shared == found[0].shared and _days_of(each.passage)]
    if (
        not dated
        or dated[0].shared * 2 < len(topic)
        or not _is_alone_in_it(topic, dated[0].passage, case)
    ):
        return
    source = dated[0].passage
    theirs = _plain_days(source)
    given = {day for each in theirs for day in each.days}
    wrong = [each for each in said if each.days.isdisjoint(given)]
    if not theirs or not wrong:
        return
    case.in_doubt = True
    if _gives_it_too(case, topic & source.all_terms, source, wrong[0]):
        return
    unsaid = [each for each in theirs if all(each.days != own.days for own in said)]
    written = statement.text[slice(*wrong[0].span)]
    names = [WEEKDAYS[min(each.days)].title() for each in unsaid]
    if names:
        fix = names[0] + "s" * written.endswith("s") if len(names) == 1 else None
        detail = f"The source says {' and '.join(names)}, not {written}."
        yield Flag(wrong[0].span, detail, source, source.text.origin(*unsaid[0].span), fix)


def _days_of(passage: Passage) -> list[Opening]:
    return [] if DAY_WORDS.isdisjoint(passage.words) else read_days(passage.text.text)[:14]


def _plain_days(passage: Passage) -> list[Opening]:
    """Its days, if it names each outright and nothing in it could point to another."""
    days = _days_of(passage)
    is_dated = any(isinstance(value, Date) and value.day for value in passage.reading.values)
    if passage.may_deny or is_dated or not _RELATIVE.isdisjoint(passage.words):
        return []
    return days if all(len(each.days) == 1 for each in days) else []


def _is_alone_in_it(topic: frozenset[str], source: Passage, case: Case) -> bool:
    """It holds a word of the sentence's that no other passage does."""
    return any(len(case.index.postings.get(term, ())) == 1 for term in topic & source.all_terms)


def _gives_it_too(case: Case, shared: frozenset[str], source: Passage, day: Opening) -> bool:
    name = WEEKDAYS[min(day.days)]
    holders = case.index.holding(terms_named([name]))[:_MOST_HOLDERS]
    others = (each for each in holders if each is not source)
    return any(name in label.words for label in source.labels) or any(
        not shared.isdisjoint(each.implied_terms) for each in others
    )


RULE = Rule(
    "wrong_day",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "General waste is collected on Tuesdays. Recycling goes out every Thursday.",
            "Recycling goes out on Tuesdays.",
            "Recycling goes out on Thursdays.",
            "Thursdays",
        ),
        Example(
            "Lectures are on Mondays and Wednesdays.",
            "Lectures are on Monday and Thursday.",
            "There is a lecture on Wednesday.",
            "Wednesday",
        ),
    ),
    check,
)
