"""Writes a file whole or not at all, and never over one that another program made."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from answer_check_core import InputError


@dataclass(frozen=True, slots=True)
class OutputFile:
    path: Path
    flag: str
    kind: str
    is_earlier: Callable[[Path], bool]
    """Whether an existing file is of this kind, and so may be replaced."""

    def require_writable(self) -> None:
        """Call it before a long run too, so as to fail early."""
        path, named = self.path, f"{self.flag} {self.path}"
        try:
            if path.is_dir():
                raise InputError(f"{named} is a folder. Name a file.")
            if not path.parent.is_dir():
                raise InputError(f"{named}: the folder {path.parent} does not exist.")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise InputError(f"{named}: permission denied.")
            if path.is_file() and path.stat().st_size and not self.is_earlier(path):
                raise InputError(
                    f"{named} would overwrite a file that is not {self.kind}. Name another file."
                )
        except OSError as error:
            raise self._unwritable(error) from error

    def write(self, text: str) -> None:
        self.require_writable()
        try:
            if self.path.exists() and not self.path.is_file():
                self.path.write_bytes(text.encode())  # A pipe or a device cannot be replaced.
            else:
                _replace(Path(os.path.realpath(self.path)), text.encode())
        except OSError as error:
            raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> InputError:
        return InputError(f"Cannot write {self.path}: {error.strerror}.")


def _replace(path: Path, data: bytes) -> None:
    # In a folder of its own the file gets ordinary permissions; mkstemp's would be private.
    with tempfile.TemporaryDirectory(prefix=".answer-check-", dir=path.parent) as folder:
        new = Path(folder, path.name)
        with new.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, new)
        new.replace(path)
