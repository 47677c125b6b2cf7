"""Parts the words that a PDF's text has run together, as in "Incomebeforeincometaxes"."""

from __future__ import annotations

import re
from itertools import islice

from .._data import ordinary_words
from .mapped import Mapped
from .words import FUNCTION_WORDS

_TELLTALE = re.compile(r"^[A-Z][a-z]{16,80}+", re.MULTILINE)
_RUN = re.compile(r"(?<![A-Za-z])[A-Za-z]{8,80}+(?![A-Za-z])")
_FEWEST_TELLTALES = 2
_MOST_TRIED = 20
_MOST_RUNS = 2000
_LONGEST_WORD = 16


def part_run_together_words(text: Mapped) -> Mapped:
    """Only in a document whose lines show the fault, since a name may look like two words."""
    telltales = (match.group() for match in islice(_TELLTALE.finditer(text.text), _MOST_TRIED))
    if sum(len(_words_in(run)) > 2 for run in telltales) < _FEWEST_TELLTALES:
        return text
    runs = islice(_RUN.finditer(text.text), _MOST_RUNS)
    return text.edited(
        (position, position, " ")
        for run in runs
        for position in (run.start() + cut for cut in _words_in(run.group())[:-1])
    )


def _words_in(run: str) -> list[int]:
    """Where each word ends, in the reading with fewest words. Empty if there is none."""
    letters, known = run.lower(), ordinary_words()
    if letters in known:
        return [len(letters)]
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}
    for start in filter(best.__contains__, range(len(letters))):
        cost, ends = best[start]
        for end in range(start + 2, min(start + _LONGEST_WORD, len(letters)) + 1):
            word = letters[start:end]
            if word in FUNCTION_WORDS or (len(word) > 2 and word in known):
                # "Net sales" is likelier than "Nets ales".
                reading = (cost + 1 + 0.1 * word.endswith("s"), [*ends, end])
                best[end] = min(reading, best.get(end, reading))
    return best.get(len(letters), (0, []))[1]
