"""Installing the router's release index in a folder."""

from __future__ import annotations

import hashlib
import os
import re
import tarfile
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from legal_rag_router import IndexLoadError

from ._archive import INDEX_NAMES, unpack
from ._index import load_router
from ._release import DownloadError, Release

_RELEASE_URL = "https://github.com/azterizm/legal-rag-router/releases/download/v0.1.1"
_SUMS = "SHA256SUMS"
_MOST_SUMS_BYTES = 1 << 20
_MOST_ARCHIVE_BYTES = 4 << 30
_INDEX_LINE = re.compile(
    r"^([0-9a-fA-F]{64}) [ *](?:\./)?(index-uk-[\w.-]+\.tar\.gz)\s*$", re.MULTILINE | re.ASCII
)
_WORK_PREFIX = ".download-"


def download_index(
    folder: str | os.PathLike[str],
    *,
    mirror: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int | None], None] | None = None,
) -> str:
    """Fetch, verify and install the index in `folder`, and return its snapshot date.

    `mirror` is a URL or folder that holds SHA256SUMS and the archive. `progress` is called with
    the bytes received and the total, if known. After a DownloadError, `folder` is as it was.
    """
    if not hasattr(tarfile, "data_filter"):
        raise DownloadError("Unpacking the index safely needs Python 3.11.4 or later.")
    target = Path(folder).expanduser()
    release = Release(_RELEASE_URL if mirror is None else os.fspath(mirror))
    try:
        _refuse_unrelated(target)
        name, digest = _listed_archive(release)
        is_new = not target.exists()
        target.mkdir(parents=True, exist_ok=True)
        try:
            # Inside the target, so that the last step is a rename even on a mounted volume.
            with tempfile.TemporaryDirectory(prefix=_WORK_PREFIX, dir=target) as work:
                archive, fresh = Path(work, name), Path(work, "new")
                _fetch(release, archive, digest, progress)
                unpack(archive, fresh)
                snapshot = _snapshot_of(fresh, name)
                _swap(fresh, target, backup=Path(work, "old"))
        except BaseException:
            if is_new:
                with suppress(OSError):
                    target.rmdir()
            raise
    except OSError as error:
        raise DownloadError(f"Cannot write the index to {target}: {error}.") from error
    return snapshot


def _refuse_unrelated(target: Path) -> None:
    if not target.exists():
        return
    if not target.is_dir():
        raise DownloadError(f"{target} is a file. Name a folder for the index.")
    names = {p.name for p in target.iterdir() if not p.name.startswith((".", "lost+found"))}
    # aliases.json alone is too common a name to show that the folder is ours.
    if names and not names & (INDEX_NAMES - {"aliases.json"}):
        raise DownloadError(f"{target} holds other files and no index. Name a new or empty folder.")


def _listed_archive(release: Release) -> tuple[str, str]:
    sums = b"".join(chunk for chunk, _ in release.read(_SUMS, most_bytes=_MOST_SUMS_BYTES))
    listed = _INDEX_LINE.findall(sums.decode("utf-8-sig", errors="replace"))
    if not listed:
        raise DownloadError(f"{release.locate(_SUMS)} lists no index-uk-<date>.tar.gz.")
    # Names end in an ISO date, so the greatest is the newest.
    return max((name, digest.lower()) for digest, name in listed)


def _fetch(
    release: Release, archive: Path, digest: str, progress: Callable[[int, int | None], None] | None
) -> None:
    received = hashlib.sha256()
    with archive.open("wb") as file:
        for chunk, total in release.read(archive.name, most_bytes=_MOST_ARCHIVE_BYTES):
            file.write(chunk)
            received.update(chunk)
            if progress is not None:
                progress(file.tell(), total)
    if received.hexdigest() != digest:
        raise DownloadError(
            f"{archive.name} does not match {_SUMS}: its SHA-256 hash is {received.hexdigest()}, "
            f"not {digest}. Try again, or use another mirror."
        )


def _snapshot_of(fresh: Path, name: str) -> str:
    try:
        return load_router(fresh).index.snapshot
    except IndexLoadError as error:
        raise DownloadError(f"The index in {name} does not load: {error}.") from error


def _swap(fresh: Path, target: Path, backup: Path) -> None:
    """Move file by file, so that anything else the user keeps in `target` stays."""
    backup.mkdir()
    moves = [(target / n, backup / n) for n in sorted(INDEX_NAMES) if (target / n).is_file()]
    moves += [(fresh / n, target / n) for n in sorted(INDEX_NAMES)]
    done = []
    try:
        for source, destination in moves:
            source.replace(destination)
            done.append((source, destination))
    except BaseException:
        for source, destination in reversed(done):
            destination.replace(source)
        raise
