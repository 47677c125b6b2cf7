"""A URL, email, phone number, ID, version, flag, path or code name is in no source.

These are right only when exact. A near miss is offered the source's spelling. Code blocks are not
read, since an answer may rightly write new code.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import WORD, fold, listed_terms, terms_of
from .._evidence.spellings import nearest_spelling
from .._passages.passage import Passage
from .._values.references import Exact
from .rule import Case, Example, Flag, Rule

_CODE_NAME = re.compile(
    r"--?[a-z][\w-]+|[\w.-]+(?:/[\w.-]+)+|[A-Za-z]\w*(?:[_.]\w+)+|[A-Za-z]*[a-z][A-Z]\w*"
    r"|[A-Z]\w*(?:-[A-Z]\w*)+"
)
_PINNED = re.compile(r"(?:==|@|:)v?(\d{1,4}(?:\.\d{1,5}){1,2})(?![\d.])")
_KINDS_OF_FILING = frozenset({"10-k", "10-q", "8-k", "20-f"})
_MOST_SCANNED = 2000


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if statement.piece.block.kind == "code":
        return
    for exact in statement.reading.exacts:
        if not statement.asserts(exact.start) or exact.key in _KINDS_OF_FILING:
            continue
        if holders := _holders(case, exact):
            yield from _check_place(case, exact, holders)
        elif not _is_given(case, exact) and not _is_composed(case, exact):
            yield _flag(case, exact)


def _holders(case: Case, exact: Exact) -> list[Passage]:
    if exact.kind == "phone":
        return [
            p
            for p in case.index.passages_with_long_numbers
            if exact.key[-7:] in re.sub(r"\D", "", p.text.text)
            and exact.key[1:] in re.sub(r"\D", "", p.text.text)
        ]
    if exact.kind == "version":
        return [
            p
            for p, key in case.index.versions
            if f"{key}.0.".startswith(f"{exact.key}.") or exact.key == f"{key}.0"
        ]
    words = WORD.findall(fold(exact.key))
    joined = "[-_ ]?".join(map(re.escape, re.split("[-_ ]", exact.key.lstrip("-"))))
    # A command that stops short inside a word is another command.
    ending = "|-[a-z]" * (exact.kind == "code" and " " in exact.key)
    pattern = re.compile(rf"(?<![a-z0-9]){joined}(?![a-z0-9]{ending})")
    terms = [term for term in terms_of(words) if term in case.index.postings]
    is_known = case.index.words.issuperset(words) or len(terms) == len(words)
    found = case.index.holding(terms)[:100] if is_known else []
    if is_known and not terms:
        # The index leaves out small words, of which `--out` is one.
        found = [p for p in case.index.passages[:_MOST_SCANNED] if set(words) <= set(p.words)]
    return [
        p
        for p in found
        if pattern.search(" ".join([p.text.text, *(label.text for label in p.labels)]).lower())
    ]


def _is_given(case: Case, exact: Exact) -> bool:
    return (
        exact.key in case.setting.question.lower()
        or set(WORD.findall(exact.key)) <= case.setting.given_words
        or any(exact.key == each.key for title in case.index.captions for each in title.exacts)
    )


def _is_composed(case: Case, exact: Exact) -> bool:
    """A command or expression built from the sources' parts, or an ID spaced another way."""
    case.in_doubt = True
    if exact.kind == "id":
        squeezed = re.sub(r"\W", "", exact.key)
        stem = re.fullmatch(r"([a-z]{4,})-\d\d?", exact.key)
        is_short_form = (
            stem
            and stem[1] in case.index.words
            and f"{stem[1]}-" not in case.index.whole_text.lower()
        )
        is_size = re.fullmatch(r"\d[\d.]+[kmgt]", exact.key)
        is_acronym = len(squeezed) > 3 and case.library.spellings.is_spelled_out(squeezed)
        return (
            bool(is_short_form or is_size or is_acronym)
            or squeezed in case.library.spellings.squeezed
        )
    if exact.kind == "url":
        return _joins_a_base_and_a_path(case, exact)
    if exact.kind != "code":
        return False
    code = case.statement.text[exact.start : exact.end]
    for pinned in (Exact(0, 0, "version", version) for version in _PINNED.findall(code)):
        if case.index.versions and not (_holders(case, pinned) or _is_given(case, pinned)):
            return False
    parts = _CODE_NAME.findall(code)
    if [part.lower() for part in parts] == [exact.key.lower()] and "." not in exact.key:
        return False
    names = [name for part in parts for name in (part.split(".") if "/" not in part else [part])]
    return all(
        _holders(case, Exact(0, 0, "code", name.lower()))
        or not any(terms_of(WORD.findall(name.lower())))
        for name in names
    )


def _joins_a_base_and_a_path(case: Case, url: Exact) -> bool:
    text = case.index.whole_text.lower()
    cuts = [i for i, mark in enumerate(url.key[:200]) if mark == "/"][:8]
    parts = ((re.escape(url.key[:i]), re.escape(url.key[i:])) for i in cuts)
    return any(
        re.search(rf"{base}/?(?![\w/])", text) and re.search(rf"(?<![\w/]){path}(?![\w/])", text)
        for base, path in parts
    )


def _check_place(case: Case, exact: Exact, holders: list[Passage]) -> Iterator[Flag]:
    """A real version or ID can still be put on another's entry."""
    statement = case.statement
    topic = statement.topic
    if len(topic) < 2 and not statement.before:
        topic = topic.union(statement.asked)
    best_holder = max(holders, key=lambda p: len(topic & p.all_terms))
    family = _family(exact)
    alike = [e for e in statement.reading.exacts if _family(e) == family]
    for passage in statement.nearest[:1] if exact.kind != "code" and len(alike) == 1 else ():
        theirs = {text for text, other in _exacts_of(passage) if _family(other) == family}
        lead = len(topic & passage.all_terms) - max(
            len(topic & p.all_terms) for p in _under(case, exact, holders)
        )
        is_restated = lead >= 2 and len(topic & passage.all_terms) * 3 >= len(topic) * 2
        is_restated |= lead == 1 and topic - listed_terms("filler") <= passage.all_terms
        is_keyed = _names_key(topic, passage) and all(
            each.cell and not _names_key(topic, each) for each in holders
        )
        if (
            len(theirs) == 1
            and passage not in holders
            and statement.passage.has_negation == passage.has_negation
            and (is_restated or (is_keyed and lead >= 0))
        ):
            written, other = statement.text[exact.start : exact.end], theirs.pop()
            flag = Flag(
                (exact.start, exact.end),
                f"{written} is said of something else; here the source has {other}.",
                passage,
                None,
                other,
                True,
            )
            flag.rule = "wrong_binding"
            yield flag
            return
    case.in_doubt |= sum(_family(other) == family for other in best_holder.reading.exacts) > len(
        alike
    ) and exact.kind in ("id", "flag", "code")
    case.confirmations.append(best_holder)


def _names_key(topic: frozenset[str], passage: Passage) -> bool:
    key = passage.cell.key if passage.cell else None
    return key is not None and not topic.isdisjoint(key.terms)


def _under(case: Case, exact: Exact, holders: list[Passage]) -> list[Passage]:
    """The holders, and near passages that stand under a heading or in a row with the identifier."""
    return holders + [
        p
        for p in case.statement.nearest
        if exact.key in p.setting or (p.cell and any(h in p.cell.row.cells for h in holders[:5]))
    ]


def _family(exact: Exact) -> str:
    return re.sub(r"\d+", "0", exact.key) if exact.kind == "id" else exact.kind


def _exacts_of(passage: Passage) -> list[tuple[str, Exact]]:
    found = [(passage.text.text[e.start : e.end], e) for e in passage.reading.exacts[:20]]
    return found + [item for label in passage.labels for item in label.exacts]


def _flag(case: Case, exact: Exact) -> Flag:
    statement = case.statement
    written = statement.text[exact.start : exact.end]
    is_flag = exact.key.startswith("--")
    weights = dict.fromkeys(terms_of(WORD.findall(exact.key)), 1.0)
    passages = [*statement.nearest[:6], *case.index.search(weights, 4)]
    passages += [mate for p in passages[:2] if p.cell for mate in p.cell.row.cells[:16]]
    passages += case.index.search(dict.fromkeys(statement.asked, 1.0), 2)
    kinds = ("code", "path", "flag") if exact.kind in ("code", "path", "flag") else (exact.kind,)
    found = {
        text.strip("`"): p
        for p in reversed(passages)
        for text, e in _exacts_of(p)
        if e.kind in kinds
        and e.key.startswith("--") == is_flag
        and text.strip("`") not in statement.text
    }
    first = (
        [text for text, _ in _exacts_of(passages[0])] if passages and exact.kind != "url" else []
    )
    in_nearest = [text.strip("`") for text in first if text.strip("`") in found]
    if not in_nearest and len(found) == 1 and exact.kind != "url":
        in_nearest = list(found)
    nearest = None if exact.kind == "version" else nearest_spelling(written.strip("`"), found, 0.62)
    is_sure = nearest is not None
    nearest = nearest or (
        in_nearest[0] if in_nearest and (len(in_nearest) == 1 or exact.kind == "version") else None
    )
    if not nearest:
        return Flag((exact.start, exact.end), f"{written} is not in the sources.")
    fix = f"`{nearest}`" if written[0] == "`" else nearest
    return Flag(
        (exact.start, exact.end),
        f"{written} is not in the sources, which have {nearest}.",
        found[nearest],
        None,
        fix,
        is_sure,
    )


RULE = Rule(
    "identifier_absent",
    "invented",
    "entity-fabrication",
    __doc__,
    (
        Example(
            '{"tracking_number": "NH4471902663"}',
            "Your tracking number is NH4471902636.",
            "Your tracking number is NH4471902663.",
            "NH4471902663",
        ),
    ),
    check,
)
