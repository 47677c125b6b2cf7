"""Unpacking the index archive without trusting it."""

from __future__ import annotations

import gzip
import shutil
import tarfile
import zlib
from pathlib import Path, PureWindowsPath

from legal_rag_router.index import INDEX_FILES, MANIFEST_NAME

from ._release import DownloadError

INDEX_NAMES = frozenset({MANIFEST_NAME, *INDEX_FILES})
_MOST_UNPACKED_BYTES = 4 << 30


def unpack(archive: Path, folder: Path) -> None:
    """Write the index's own files to `folder`. No path is ever taken from the archive."""
    folder.mkdir()
    size = 0
    try:
        with tarfile.open(archive, "r:gz") as tar:
            for member in tar:
                _refuse_unsafe(member, archive.name)
                size += member.size
                if size > _MOST_UNPACKED_BYTES:
                    raise DownloadError(
                        f"{archive.name} unpacks to more than {_MOST_UNPACKED_BYTES:,} bytes."
                    )
                name = member.name.removeprefix("./")
                if name in INDEX_NAMES and (content := tar.extractfile(member)):
                    with content, (folder / name).open("wb") as file:
                        shutil.copyfileobj(content, file)
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise DownloadError(f"{archive.name} is not a readable archive: {error}.") from error


def _refuse_unsafe(member: tarfile.TarInfo, archive: str) -> None:
    # Windows rules are the stricter: either slash separates, and a drive letter anchors.
    path = PureWindowsPath(member.name)
    if path.anchor or ".." in path.parts:
        raise DownloadError(f"{archive} is unsafe: {member.name!r} escapes the folder.")
    if not (member.isfile() or member.isdir()):
        raise DownloadError(f"{archive} is unsafe: {member.name!r} is a link or a device.")
