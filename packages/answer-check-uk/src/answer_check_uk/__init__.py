"""Resolve UK legal citations against the statute book."""

from ._download import download_index
from ._index import UkIndexError
from ._release import DownloadError
from ._resolution import Candidate, Resolution
from ._resolver import UkResolver

__all__ = [
    "Candidate",
    "DownloadError",
    "Resolution",
    "UkIndexError",
    "UkResolver",
    "download_index",
]
