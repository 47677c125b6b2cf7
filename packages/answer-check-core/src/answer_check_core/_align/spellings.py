"""Whether the sources hold a name under any fair spelling, and the nearest that they do hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from .._data import is_in_dictionary, word_groups
from .._document.lazy import lazy
from .._document.words import FUNCTION_WORDS, fold, relatives, terms_of, words_of
from .._read.names import bare
from .index import SourceIndex

_LONGEST_NAME = 8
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
        telling = [word for word in words if word not in FUNCTION_WORDS]
        return "".join(word[0] for word in [*telling, " ", *words])

    @lazy
    def squeezed(self) -> str:
        return self.index.plain_text.replace(" ", "").replace("'", "")

    @lazy
    def letters(self) -> str:
        """Without what a quotation may skip: line numbers, footnote marks, links and asides."""
        prose = fold(" ".join(each.text.text for each in self.index.passages))
        return re.sub(r"\[[^\[\]]{0,40}\]|\([^()]{0,80}\)|[\W\d_]", "", prose)

    @lazy
    def _title_codes(self) -> list[str]:
        """Such as the ticker that is all a filing's name says of its company."""
        titles = " ".join(each.text for each in self.index.captions[:50])
        return [code.lower() for code in re.findall(r"(?<![A-Za-z])[A-Z]{3,5}(?![A-Za-z])", titles)]

    def has_word(self, word: str) -> bool:
        word, words = bare(word), self.index.words
        is_written = not words.isdisjoint((word, f"{word}s", f"{word}'s"))
        return is_written or terms_of([word])[0] in self.index.postings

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
        aliases += relatives(word, "demonyms")
        aliases += [other for alias in aliases for other in _SAME_NAMES.get(alias, ())]
        initials = "".join(each[0] for each in words)
        if any(map(self._has_alias, aliases)) or (len(words) > 1 and self._has_alias(initials)):
            return True
        if any(_is_cut_from(short, "".join(words)) for short in self._title_codes):
            return True
        if len(self.index.plain_text) > 400_000:
            return False
        letters = word.replace("'", "").removesuffix("s" * (len(word) > 3))
        is_long = len(word) > 4 or not is_in_dictionary(word)
        if is_acronym:
            return letters in self._initials or letters.upper() in self.index.whole_text
        return is_long and letters in self.squeezed

    def _has_alias(self, alias: str) -> bool:
        if alias in FUNCTION_WORDS:
            return alias.upper() in self.index.whole_text
        return self.index.has_phrase(words_of(alias))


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
    is_tied = len(scored) > 1 and scored[1][0] == scored[0][0]
    return scored[0][1] if scored and scored[0][0] >= floor and not is_tied else None
