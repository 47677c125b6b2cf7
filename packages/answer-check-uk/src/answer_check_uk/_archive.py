"""Unpacking the index archive without trusting it."""

from __future__ import annotations

import gzip
import tarfile
import zlib
from pathlib import Path

from legal_rag_router.index import INDEX_FILES, MANIFEST_NAME

from ._release import DownloadError

INDEX_NAMES = frozenset({MANIFEST_NAME, *INDEX_FILES})
_MOST_UNPACKED_BYTES = 4 << 30


def unpack(archive: Path, folder: Path) -> None:
    """Write the index's own files to `folder`, and nothing else that the archive holds."""
    size = 0

    def index_file(member: tarfile.TarInfo, destination: str) -> tarfile.TarInfo | None:
        nonlocal size
        size += member.size
        if size > _MOST_UNPACKED_BYTES:
            raise DownloadError(
                f"{archive.name} unpacks to more than {_MOST_UNPACKED_BYTES:,} bytes."
            )
        safe = tarfile.data_filter(member, destination)
        return safe if safe.isfile() and safe.name.removeprefix("./") in INDEX_NAMES else None

    folder.mkdir()
    try:
        with tarfile.open(archive, "r:gz") as tar:
            tar.extractall(folder, filter=index_file)
    except tarfile.FilterError as error:
        raise DownloadError(f"{archive.name} is unsafe: {error}.") from error
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise DownloadError(f"{archive.name} is not a readable archive: {error}.") from error
