"""Whether the sources hold a name under any fair spelling, and the nearest that they do hold."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from .._data import ordinary_words, word_groups, word_table
from .._document.lazy import lazy
from .._document.words import FUNCTION_WORDS, fold, terms_of
from .._read.names import bare
from .index import SourceIndex

_LONGEST_NAME = 8
_ASIDE = re.compile(r"\[[^][]{0,30}\](?!\()|\([^()]{0,120}\)")
_SAME_NAMES: dict[str, list[str]] = {}
for _group in word_groups("same_names"):
    for _spelling in _group:
        _SAME_NAMES.setdefault(_spelling, []).extend(each for each in _group if each != _spelling)


@dataclass
class Spellings:
    index: SourceIndex

    @lazy
    def _initials(self) -> str:
        """The first letters of every word, with and without function words."""
        rows = dict.fromkeys(each for p in self.index.passages if p.cell for each in p.labels)
        words = self.index.plain_text.split() + [word for each in rows for word in each.words]
        return (
            "".join(w[0] for w in words if w not in FUNCTION_WORDS)
            + " "
            + "".join(w[0] for w in words)
        )

    @lazy
    def squeezed(self) -> str:
        return self.index.plain_text.replace(" ", "").replace("'", "")

    @lazy
    def letters(self) -> str:
        """The sources' letters alone: as they stand, and again without links and references."""
        texts = (self.index.plain_text, fold(_ASIDE.sub("", self.index.whole_text)))
        return " ".join(re.sub(r"[\W\d_¹²³⁰-⁹]+", "", text) for text in texts)

    @lazy
    def _title_codes(self) -> list[str]:
        """Such as the ticker that is all a filing's name says of its company."""
        titles = " ".join(each.text for each in self.index.captions[:50])
        return sorted(
            {code.lower() for code in re.findall(r"(?<![A-Za-z])[A-Z]{3,5}(?![A-Za-z])", titles)}
        )

    def has_word(self, word: str) -> bool:
        word, words = bare(word), self.index.words
        if word.endswith("s") and word[:-1] in words and word in ordinary_words():
            return True
        return word in words or f"{word}'s" in words or terms_of([word])[0] in self.index.postings

    def has_variant(self, words: list[str], position: int, is_acronym: bool) -> bool:
        """Allow for acronyms, abbreviations, demonyms, and words run together."""
        first = max(0, position - _LONGEST_NAME)
        words, position = list(map(bare, words[first : position + _LONGEST_NAME])), position - first
        word = words[position]
        phrases = {
            " ".join(words[a:b])
            for a in range(max(0, position - 2), position + 1)
            for b in range(position + 1, position + 4)
        }
        aliases = [alias for phrase in phrases for alias in _SAME_NAMES.get(phrase, ())]
        demonyms = word_table("demonyms")
        aliases += (demonyms.get(word) or demonyms.get(word.removesuffix("s"), "")).split()
        aliases += [other for alias in aliases for other in _SAME_NAMES.get(alias, ())]
        if is_acronym and len(word) > 4:
            aliases.append(word[:-1])
        if any(self._has_alias(alias) for alias in aliases):
            return True
        initials = "".join(each if each in ("us", "uk") else each[0] for each in words)
        runs = {
            initials[a:b]
            for a in range(position + 1)
            for b in range(position + 1, len(initials) + 1)
            if b - a > 1
        }
        if any(
            run in self.index.words and self._is_capitals(run)
            for run in runs
            if len(run) > 2 or (run == initials and not self._is_half_known(words, word))
        ):
            return True
        if any(_is_cut_from(short, "".join(words)) for short in self._title_codes):
            return True
        if len(self.index.plain_text) > 400_000:
            return False
        if is_acronym:
            return self.is_spelled_out(word.removesuffix("s") if len(word) > 3 else word)
        is_long = len(word) > 4 or word not in ordinary_words()
        letters = word.replace("'", "").removesuffix("s")
        return is_long and (
            f"@{letters}" in self.index.lower_text or self._is_run_together(letters)
        )

    def _is_run_together(self, letters: str) -> bool:
        """It is part of a longer word, or is made of neighbouring ones."""
        if letters not in self.squeezed:
            return False
        text = self.index.plain_text
        return (
            letters in text
            or re.search(" " + "[ ']?".join(map(re.escape, letters)), text) is not None
        )

    def _is_half_known(self, words: list[str], missing: str) -> bool:
        """Two letters fit by chance, so "FM" does not excuse "Fort Myers" for "Fort Worth"."""
        return missing not in ordinary_words() and any(map(self.has_word, words))

    def _has_alias(self, alias: str) -> bool:
        if len(alias) == 2:
            return self._is_capitals(alias) or (
                alias not in FUNCTION_WORDS and alias in self.index.words
            )
        return (
            f" {alias.replace('.', ' ').strip()} " in self.index.plain_text
            if " " in alias or "." in alias
            else self.has_word(alias)
        )

    def _is_capitals(self, letters: str) -> bool:
        return letters.upper() in self._capitals

    @lazy
    def _capitals(self) -> frozenset[str]:
        texts = [source.text for source in self.index.sources] + [
            each.text for each in self.index.captions
        ]
        words = (
            " ".join(texts)
            .replace(".", "")
            .translate(str.maketrans(dict.fromkeys("\"',()/-:;|", " ")))
            .split()
        )
        return frozenset(filter(str.isupper, words))

    def is_spelled_out(self, letters: str) -> bool:
        if letters in self._initials:
            return True
        # "HOA" takes two letters from one word of "homeowners association".
        if len(letters) != 3 or letters[::2] not in self._initials:
            return False
        first, middle, last = map(re.escape, letters)
        compound = rf" ({first}[a-z]{{3,6}})({middle}[a-z]{{4,12}}) {last}[a-z]{{3}}"
        found = re.findall(compound, f" {self.index.plain_text}")
        return any(ordinary_words().issuperset(parts) for parts in found)


def _is_cut_from(short: str, name: str) -> bool:
    letters = iter(name)
    return name[0] == short[0] and all(letter in letters for letter in short)


def nearest_spelling(written: str, candidates: Iterable[str], floor: float) -> str | None:
    """The one candidate that is most like `written`, if it is at least `floor` alike."""
    matcher = SequenceMatcher(None, "", written.lower()[:200], autojunk=False)
    scored = []
    for candidate in sorted(set(candidates))[:60]:
        matcher.set_seq1(candidate.lower()[:200])
        if matcher.real_quick_ratio() >= floor and matcher.quick_ratio() >= floor:
            scored.append((matcher.ratio(), candidate))
    scored.sort(reverse=True)
    is_clear = (
        scored and scored[0][0] >= floor and (len(scored) == 1 or scored[1][0] < scored[0][0])
    )
    return scored[0][1] if is_clear else None
