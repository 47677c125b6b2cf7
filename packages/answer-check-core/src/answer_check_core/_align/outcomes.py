"""Where the sources show that a command, a test or a tool call failed or succeeded."""

from .._document.lazy import regex
from .._document.words import listed_terms
from .._passages.passage import Passage
from .index import SourceIndex

_FAILURE = regex(
    r"\b[1-9]\d* (?:\w+ )?(?:failed|failing|failures?|errors?)\b"
    r"|\bFAIL(?:ED|URE)?\b|\bERR(?:OR\b|!)"
    r"|^\W*(?i:error|fatal)\b|: error\b|[a-z](?:Error|Exception)\b|^Traceback|[Pp]ermission denied"
    r"|(?i:exit(?:ed with)?(?: code| status)?:? [1-9]|(?:build|command|job) failed|not found$)"
    r"|HTTP\S* [45]\d\d|^not ok\b|^\w+: (?:cannot|failed)\b"
)
_SUCCESS = regex(
    r"\b\d+ (?:\w+ )?pass(?:ed|ing)\b|\bPASS(?:ED)?\b|\bOK\b"
    r"|(?i:succe(?:ss|eded)|exit(?: code| status)?:? 0)|HTTP\S* 20\d"
)
_FAILED_STATES = ("failed", "failure", "error", "declined", "rejected", "denied", "timeout")
_MOST_READ = 2000


def outcomes_shown(index: SourceIndex) -> dict[Passage, bool]:
    """Whether each passage that shows an outcome shows success, in the order of the sources."""
    postings, hints = index.postings, listed_terms("outcomes")
    terms = [term for term in postings if term in hints or term.endswith(("error", "except"))]
    numbers = sorted({number for term in terms for number in postings[term]})
    passages = [index.passages[number] for number in numbers[-_MOST_READ:]]
    return {each: outcome for each in passages if (outcome := _outcome(each)) is not None}


def _outcome(passage: Passage) -> bool | None:
    key = "".join(passage.cell.key.words) if passage.cell and passage.cell.key else ""
    text = passage.text.text[:400]
    if key in ("ok", "success", "succeeded", "delivered", "sent") and passage.truth:
        return passage.truth == "yes"
    if key in ("error", "iserror", "errors", "failure", "exitcode", "returncode", "failed"):
        return passage.truth in ("no", "unknown") or text in ("0", "")
    if (key and text.lower() in _FAILED_STATES) or _FAILURE.search(text):
        return False
    return True if _SUCCESS.search(text) else None
