"""Each name and identifier against the one that the sources have in its place."""

import re
from collections.abc import Iterator
from functools import partial

from .._align.claims import Claim
from .._align.spellings import Spellings, nearest_spelling
from .._data import word_set
from .._document.lazy import regex
from .._document.words import words_of
from .._read.names import is_ordinary
from .rivalry import as_rival, likeness, rivalry_features
from .signal import Case, Remedy, Signal

_TOKEN = regex(r"[\w@#/-](?:[\w@#/.:-]{0,120}[\w/])?")
_NEAR_MISS = 0.6


def check_names(case: Case) -> Iterator[Signal]:
    for claim in case.claims:
        if claim.mention.value is None:
            yield _signal(case, claim)


def _signal(case: Case, claim: Claim) -> Signal:
    mention = claim.mention
    is_identifier = mention.family == "identifier"
    form = _of_identifier(case, claim) if is_identifier else _of_name(case, claim)
    is_missing = form["missing_share"] > 0
    absent = "identifier_absent" if is_identifier else "name_absent"
    misplaced = "wrong_party" if mention.key in word_set("parties") else "wrong_name"
    misplaced = "wrong_binding" if is_identifier else misplaced
    rule = absent if is_missing or not claim.backing else misplaced
    features = rivalry_features(claim, case.claims) | form
    is_given = bool(form["given"])
    # What the user named is not merely absent if the sources have another in its place.
    remedies = partial(_remedies, claim, misplaced if is_given else rule, is_missing)
    detail = f"{mention.written} is not in the sources."
    if not is_missing:
        detail = f"The sources do not say this of {mention.written}."
    passage = claim.backing.fact.passage if claim.backing else None
    # A command to run may be the writer's own advice, unless it garbles one of the sources'.
    is_advice = is_identifier and claim.statement.cues["imperative"] and not _near_spelling(claim)
    return Signal(
        rule,
        "name",
        mention.span,
        detail,
        features,
        passage,
        remedies,
        is_untraced=is_missing and not is_given,
        is_given=is_given or bool(is_advice),
        is_only_asked=is_missing and is_given,
    )


def _remedies(claim: Claim, rule: str, is_missing: bool) -> list[Remedy]:
    ours, remedies = claim.mention, []
    for rival in claim.rivals[:1]:
        fact, fix = rival.fact, _in_marks_of(ours.written, rival.fact.written)
        detail, features = f"The source says {fact.written}.", as_rival(claim, rival)
        remedies.append(Remedy(rule, detail, fix, features, fact.passage, fact.source_span()))
    if is_missing and (spelling := _near_spelling(claim)):
        features = {"is_spelling": 1, "rival_likeness": likeness(ours.key, spelling.lower())}
        fix = _in_marks_of(ours.written, spelling)
        remedies.append(Remedy(rule, f"The source has {spelling}.", fix, features))
    return remedies


def _in_marks_of(written: str, spelling: str) -> str:
    return f"`{spelling.strip('`')}`" if written.startswith("`") else spelling.strip("`")


def _of_name(case: Case, claim: Claim) -> dict[str, float]:
    spellings, written = case.statement.index.view(Spellings), claim.mention.written
    words, statement = claim.mention.key.split(), claim.statement
    missing = [
        word
        for i, word in enumerate(words[:12])
        if not spellings.has_word(word)
        and not spellings.has_variant(words, i, word.upper().removesuffix("S") in written)
    ]
    asked = set(words_of(case.setting.given_text)) if missing else set()
    return {
        "missing_share": len(missing) / len(words),
        "missing_rare": sum(not is_ordinary(word) for word in missing),
        "given": all(word in asked or f"{word}'s" in asked for word in missing)
        and words[0] in case.setting.given_text,
        "words": len(words),
        "length": len(written),
        "is_term": all(map(is_ordinary, words)),
        "is_part_known": any(word[:4] in statement.index.lower_text for word in missing),
        "is_whole": len(words) == 1 or statement.index.has_phrase(words),
        "is_capitals": written.isupper(),
        "names": len(statement.passage.names),
        "sources_use_codes": any(each.fact.written.isupper() for each in claim.rivals[:5]),
    }


def _of_identifier(case: Case, claim: Claim) -> dict[str, float]:
    mention, index = claim.mention, claim.statement.index
    key, written = mention.key, mention.written.strip("`")
    kind = next(each.kind for each in claim.statement.reading.exacts if each.start == mention.start)
    # A listing gives a folder and its files on separate lines.
    tokens = _TOKEN.findall(key if "://" in key else key.replace("/", " "))[:12] or [key]
    is_whole = any(e.fact.key == key for e in claim.backings) or _stands_in(key, index.lower_text)
    missing = [each for each in tokens if not (is_whole or _stands_in(each, index.lower_text))]
    words = words_of(key.replace("_", " "))
    return {
        "is_identifier": 1,
        f"is_{kind}": 1,
        "missing_share": len(missing) / len(tokens),
        "missing_words": sum(word not in index.words for word in words) / (len(words) or 1),
        "given": all(each in case.setting.given_text for each in missing or [key]),
        "words": len(tokens),
        "length": len(written),
        "is_whole": is_whole,
        "is_capitals": written.isupper(),
        "has_digit": any(map(str.isdigit, written)),
        "names": len(claim.statement.reading.exacts),
    }


def _stands_in(key: str, text: str) -> bool:
    """Not as the start of a longer number, though a hash or a version may be cut short."""
    if key[:1] == "v" and key[1:].isdigit() and re.search(rf"(?<![\d.]){key[1:]}\.\d+\.\d", text):
        return True
    if len(key) > 6 or not key[-1:].isdigit():
        return key in text
    return key in text and re.search(rf"{re.escape(key)}(?!\d)", text) is not None


def _near_spelling(claim: Claim) -> str | None:
    written = claim.mention.written.strip("`")
    if claim.mention.family == "name":
        return nearest_spelling(written, [each.fact.written for each in claim.rivals], _NEAR_MISS)
    passages = {*claim.statement.nearest, *(each.fact.passage for each in claim.alignments)}
    texts = [each.shown.text[:600] for each in passages]
    tokens = {token for text in texts for token in _TOKEN.findall(text)}
    alike = [each for each in tokens if abs(len(each) - len(written)) * 2 <= len(written)]
    return nearest_spelling(written, [e for e in alike if not is_ordinary(e.lower())], _NEAR_MISS)
