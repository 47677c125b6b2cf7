"""The folders named by --root, and the reading of `{"path": ...}` sources inside them."""

from __future__ import annotations

import argparse
import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from answer_check_core import InputError, Limits

from .._config.limit_options import add_limit, add_pdf_pages
from .._io.files.decoding import Warn
from .._io.files.documents import PDF_PAGES, Document, Reader, display_name, past
from .._io.files.folders import is_named_as_secret, read_sources, without_copies

_FLAGS = {"source_chars": "--max-path-chars", "sources": "--max-path-files"}
_LONGEST_PATH = 4096


@dataclass(frozen=True, slots=True)
class Roots:
    folders: tuple[Path, ...] = ()
    limits: Limits = field(default_factory=Limits.large)
    pdf_pages: int = PDF_PAGES

    def read(self, paths: list[str], draft: object, note: Warn) -> list[list[Document]]:
        """The documents of each path. What is left out or read in part goes to `note`."""
        found: list[list[Document]] = []
        totals = {"sources": 0, "source_chars": 0}
        try:
            for path in paths:
                found.append(self._read(path, draft, note))
                totals["sources"] += len(found[-1])
                totals["source_chars"] += sum(len(document.text) for document in found[-1])
                for limit, total in totals.items():
                    if total > getattr(self.limits, limit):
                        raise past(self.limits, limit, f"With {path} there are too many")
        except InputError as error:
            if error.limit in _FLAGS:
                raise InputError(f"{error} The server's flag is {_FLAGS[error.limit]}.") from None
            raise
        return found

    def name_of(self, path: str | Path) -> str:
        """Its name within a root, with links followed. Raises InputError if it may not be read."""
        real = Path(os.path.realpath(path))
        names = [real.relative_to(root) for root in self.folders if real.is_relative_to(root)]
        shown = display_name(str(path))
        if not names:
            raise InputError(f"{shown} is outside the folders that this server may read.")
        for name in names:
            if not any(part.startswith(".") for part in name.parts):
                return display_name(name.as_posix())
        raise InputError(f"{shown} is hidden, and hidden files are not read.")

    def _read(self, path: str, draft: object, note: Warn) -> list[Document]:
        if not self.folders:
            raise InputError(
                'This server opens no files, since it has no --root. Send {"text": "..."}.'
            )
        if not path.strip() or not path.isprintable() or len(path) > _LONGEST_PATH:
            raise InputError("`path` must name a file or folder.")
        places = [root / path for root in self.folders]
        place = next(filter(os.path.exists, places), places[0])
        self.name_of(place)

        def leave_out(cause: str) -> None:
            note(f"Left out: {cause}")

        reader = _RootedReader(self.limits, note, pdf_pages=self.pdf_pages, roots=self)
        documents = read_sources([str(place)], reader, answer_path="", leave_out=leave_out)
        return without_copies(documents, str(draft), leave_out)


@dataclass(frozen=True, kw_only=True)
class _RootedReader(Reader):
    """Tests every file, since one that a folder holds may be a link to a hidden one."""

    roots: Roots

    def source(self, path: str) -> Document:
        name = self.roots.name_of(path)
        # The path comes from a model, which a text that it has read may have put up to it.
        if is_named_as_secret(path):
            raise InputError(f"{name} may hold secrets, and is not read.")
        if not os.path.isfile(path):  # noqa: PTH113 - Path's can raise
            raise InputError(f"{name} does not exist, or is not an ordinary file.")
        return replace(super().source(path), name=name)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "files", 'With --root, a source of check_answer may be {"path": "a file or folder"}.'
    )
    group.add_argument(
        "--root",
        action="append",
        default=[],
        metavar="DIR",
        help="a folder whose files every client may have read, unless hidden or secret; repeatable",
    )
    add_limit(group, "path_chars", "characters read for one call", Limits.large().source_chars)
    add_limit(group, "path_files", "files read for one call", Limits.large().sources)
    add_pdf_pages(group)


def from_arguments(args: argparse.Namespace) -> Roots:
    # A host starts the server with no shell to expand "~".
    folders = tuple(Path(os.path.realpath(Path(each).expanduser())) for each in args.root)
    for given, folder in zip(args.root, folders, strict=True):
        if not given.strip() or not folder.is_dir():
            raise InputError(f"--root must be a folder, and {given!r} is not one.")
    limits = Limits(sources=args.max_path_files, source_chars=args.max_path_chars)
    return Roots(folders, limits, args.max_pdf_pages)
