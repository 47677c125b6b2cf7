"""Loading the router's index, and asking it."""

from __future__ import annotations

import re
from pathlib import Path

from legal_rag_router import IndexLoadError, Router, RouteResult

from answer_check_core import InputError

_UK_PREFIX = re.compile(r"\b(?:UK|U\.K\.|United Kingdom|British|English)(?:['’]s)?\s+(?=[A-Z])")
# Invisible characters and Markdown emphasis, which would part a provision from its Act.
_NOISE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff*`]|\b_++|(?<!_)_++\b")


class UkIndexError(InputError):
    """The index is missing or damaged. The message gives the remedy."""


def load_router(folder: Path) -> Router:
    """Verify and map the index. Raises IndexLoadError, whatever is wrong with it."""
    if not folder.is_dir():
        raise IndexLoadError("it is not a folder" if folder.exists() else "there is no such folder")
    try:
        return Router.from_path(folder)
    except OSError as error:
        raise IndexLoadError(str(error)) from error
    except (ValueError, KeyError, TypeError, AttributeError, IndexError) as error:
        # The router checks each file's hash, but trusts the rest of the manifest.
        raise IndexLoadError(f"its contents are malformed ({error!r})") from error


def route(router: Router, text: str) -> RouteResult:
    text = _NOISE.sub("", text)
    result = router.route(text)
    if result.reason == "embedded_title":
        # The router takes "the UK Equality Act 2010" for a longer title, and refuses it.
        for prefix in _UK_PREFIX.finditer(text):
            retried = router.route(text[: prefix.start()] + text[prefix.end() :])
            if retried.reason not in ("embedded_title", "no_such_title", "wrong_year"):
                return retried
    return result
