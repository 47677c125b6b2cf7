"""Where the sources show that a command, a test or a tool call failed or succeeded."""

from .._data import word_set
from .._document.lazy import regex
from .._document.words import listed_terms
from .._passages.passage import Passage
from .index import SourceIndex

_FAILURE = regex(
    r"\b[1-9]\d* (?:\w+ )?(?:failed|failing|failures?|errors?)\b"
    r"|\bFAIL(?:ED|URE)?\b|\bERR(?:OR\b|!)"
    r"|^\W*(?i:error|fatal)\b|: error\b|[a-z](?:Error|Exception)\b|^Traceback|[Pp]ermission denied"
    r"|(?i:exit(?:ed with)?(?: code| status)?:? [1-9]|(?:build|command|job) failed|not found$)"
    r"|HTTP\S* [45]\d\d|^not ok\b|^\w+: (?:cannot|failed)\b|[Tt]imed out\b|^Killed|\(0 rows\)"
)
_SUCCESS = regex(
    r"\b[1-9]\d* (?:\w+ )?pass(?:ed|ing)\b|\bPASS(?:ED)?\b|\bOK\b|^ok\b|\. ok$|HTTP\S* 20\d"
    r"|(?i:succe(?:ss|eded)|exit(?: code| status)?:? 0|\b(?:0|no) (?:errors|failures|issues)"
    r"|\ball .{0,20}passed|\bcomplete[d!.]|\bdone\b|^finished)"
)
_MOST_READ = 2000


def outcomes_shown(index: SourceIndex) -> dict[Passage, bool]:
    """Whether each passage that shows an outcome shows success, in the order of the sources."""
    postings, hints = index.postings, listed_terms("outcomes")
    terms = [term for term in postings if term in hints or term.endswith(("error", "except"))]
    numbers = sorted({number for term in terms for number in postings[term]})
    passages = [index.passages[number] for number in numbers[-_MOST_READ:]]
    return {each: outcome for each in passages if (outcome := _outcome(each)) is not None}


def _outcome(passage: Passage) -> bool | None:
    key = passage.cell.key.words if passage.cell and passage.cell.key else [""]
    name, text = "".join(key), passage.text.text[:400]
    if name in word_set("success_keys") and passage.truth:
        return passage.truth == "yes"
    if name in word_set("failure_keys"):
        return passage.truth in ("no", "unknown") or text in ("0", "")
    if not word_set("state_keys").isdisjoint(key) and passage.words:
        if not word_set("unfinished_states").isdisjoint(passage.words[:2]):
            return False
        if passage.words[0] in word_set("success_keys"):
            return True
    if _FAILURE.search(text):
        return False
    return True if _SUCCESS.search(text) else None
