"""Reading the files of a release, from a URL or a folder."""

from __future__ import annotations

from collections.abc import Iterator
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from typing import BinaryIO
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import url2pathname, urlopen

_CHUNK_BYTES = 1 << 18
_TIMEOUT_SECONDS = 60


class DownloadError(Exception):
    """The index could not be fetched, verified or installed."""


class Release:
    """A place that holds SHA256SUMS and the archives that it lists."""

    def __init__(self, place: str) -> None:
        self._url = ""
        self._folder: Path | None = None
        if "://" not in place:
            self._folder = Path(place).expanduser()
        else:
            try:
                parts = urlsplit(place)
            except ValueError as error:
                raise DownloadError(f"The mirror is not a valid URL: {error}.") from error
            if parts.scheme == "file":
                self._folder = Path(url2pathname(parts.path))
            elif parts.scheme not in ("http", "https"):
                raise DownloadError("The mirror must be an http or https URL, or a folder.")
            elif "@" in parts.netloc or parts.query or parts.fragment:
                raise DownloadError(
                    "The mirror's URL cannot hold a password, a query or a fragment. "
                    "Fetch its files yourself and name their folder."
                )
            self._url = place.rstrip("/")
        if self._folder is not None and not self._folder.is_dir():
            raise DownloadError(
                f"The mirror {self._folder} is not a folder. "
                "Name the folder or URL that holds SHA256SUMS and the archive."
            )

    def locate(self, name: str) -> str:
        return f"{self._url}/{name}" if self._folder is None else str(self._folder / name)

    def read(self, name: str, *, most_bytes: int) -> Iterator[tuple[bytes, int | None]]:
        """Yield the file in chunks, each with the size of the whole if that is known."""
        place = self.locate(name)
        received = 0
        try:
            stream, total = self._open(name)
            with stream:
                while chunk := stream.read(_CHUNK_BYTES):
                    received += len(chunk)
                    if received > most_bytes:
                        raise DownloadError(f"{place} is larger than {most_bytes:,} bytes.")
                    yield chunk, total
        except HTTPError as error:
            error.close()
            raise DownloadError(f"Cannot fetch {place}: HTTP status {error.code}.") from error
        except (IncompleteRead, ConnectionResetError) as error:
            raise DownloadError(f"The connection to {place} was cut. Try again.") from error
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            raise DownloadError(f"Cannot fetch {place}: {cause}.") from error
        if total is not None and received < total:
            raise DownloadError(
                f"The connection was cut after {received:,} of the {total:,} bytes of {place}. "
                "Try again."
            )

    def _open(self, name: str) -> tuple[BinaryIO, int | None]:
        if self._folder is not None:
            path = self._folder / name
            size = path.stat().st_size
            return path.open("rb"), size
        response = urlopen(self.locate(name), timeout=_TIMEOUT_SECONDS)
        return response, response.length
