"""Reading the files of a release, from a URL or a folder."""

from __future__ import annotations

import ssl
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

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
            for chunk, total in _from_url(place) if self._folder is None else _from_file(place):
                received += len(chunk)
                if received > most_bytes:
                    raise DownloadError(f"{place} is larger than {most_bytes:,} bytes.")
                yield chunk, total
        except (OSError, ValueError) as error:
            raise DownloadError(f"Cannot fetch {place}: {error}.") from error


def _from_file(path: str) -> Iterator[tuple[bytes, int | None]]:
    size = Path(path).stat().st_size
    with Path(path).open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk, size


def _from_url(url: str) -> Iterator[tuple[bytes, int | None]]:
    import httpx  # Resolving a citation needs none of it.

    try:
        with httpx.stream(
            "GET",
            url,
            # The hash is that of the file as published, so nothing may be unpacked on the way.
            headers={"Accept-Encoding": "identity"},
            follow_redirects=True,
            timeout=_TIMEOUT_SECONDS,
            verify=ssl.create_default_context(),  # The system's store, as a company's mirror needs.
        ) as response:
            if not response.is_success:
                raise DownloadError(f"Cannot fetch {url}: HTTP status {response.status_code}.")
            length = response.headers.get("Content-Length")
            for chunk in response.iter_raw(_CHUNK_BYTES):
                yield chunk, int(length) if length else None
    except (httpx.RemoteProtocolError, httpx.ReadError) as error:
        raise DownloadError(f"The connection to {url} was cut. Try again.") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DownloadError(f"Cannot fetch {url}: {error}.") from error
