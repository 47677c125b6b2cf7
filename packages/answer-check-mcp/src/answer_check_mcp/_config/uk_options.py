"""The --uk-index flag and its variable."""

from __future__ import annotations

import argparse
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from answer_check_uk import UkResolver

INDEX_VARIABLE = "ANSWER_CHECK_UK_INDEX"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--uk-index",
        metavar="DIR",
        help=f"look UK citations up in this index (or set {INDEX_VARIABLE}); "
        "`answer-check uk download` fetches it",
    )


def named_index(flag: str | None) -> str | None:
    return flag or os.environ.get(INDEX_VARIABLE, "").strip() or None


def from_arguments(args: argparse.Namespace) -> UkResolver | None:
    """Load the index that the user named. A missing or damaged one raises InputError."""
    folder = named_index(args.uk_index)
    if folder is None:
        return None
    from answer_check_uk import UkResolver

    return UkResolver(folder)
