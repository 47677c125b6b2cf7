"""`answer-check uk download` and `answer-check uk resolve`."""

from __future__ import annotations

import argparse
import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from .._config import uk_options
from .._io.json_text import to_json
from .._io.terminal import escape, fail

if TYPE_CHECKING:
    from answer_check_uk import Resolution

_OUTCOMES = {
    "ROUTE_BOUNDED": "Found",
    "ROUTE_AMBIGUOUS": "Ambiguous",
    "EPISTEMIC_ABSTENTION_INSTRUMENT_NOT_FOUND": "No such law",
    "EPISTEMIC_ABSTENTION_PROVISION_NOT_FOUND": "No such provision",
    "ROUTE_OUT_OF_COVERAGE": "Out of coverage",
    "ROUTE_UNRESOLVED": "Not resolved",
}


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    summary = "fetch the index of UK law, or look a citation up in it"
    parser = subparsers.add_parser("uk", help=summary, description=summary)
    commands = parser.add_subparsers(dest="uk_command", metavar="COMMAND", required=True)

    summary = "fetch and verify the index (about 360 MB unpacked)"
    download = commands.add_parser("download", help=summary, description=summary)
    download.add_argument(
        "folder",
        nargs="?",
        metavar="DIR",
        help=f"where to put it (default: {uk_options.INDEX_VARIABLE}, or else your data folder)",
    )
    download.add_argument(
        "--from",
        dest="mirror",
        metavar="URL_OR_FOLDER",
        help="a mirror that holds SHA256SUMS and the index archive",
    )
    download.set_defaults(run=_download)

    summary = "look a citation up; exit 0 if it resolves and 1 if not"
    resolve = commands.add_parser("resolve", help=summary, description=summary)
    resolve.add_argument("citation", nargs="+", help='such as "s. 13 Equality Act 2010"')
    resolve.add_argument("--json", action="store_true", help="print what the MCP tool returns")
    uk_options.add_arguments(resolve)
    resolve.set_defaults(run=_resolve)


def _index_folder(flag: str | None) -> Path:
    if named := uk_options.named_index(flag):
        return Path(named).expanduser().absolute()
    data = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(data or Path.home() / ".local" / "share", "answer-check", "uk-index")


def _download(args: argparse.Namespace) -> int:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    from answer_check_uk import DownloadError, download_index

    folder = _index_folder(args.folder)
    columns = ("UK index", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    try:
        with Progress(*columns, console=Console(stderr=True)) as bar:
            task = bar.add_task("download", total=None, visible=False)
            snapshot = download_index(
                folder,
                mirror=args.mirror,
                progress=lambda done, total: bar.update(
                    task, completed=done, total=total, visible=True
                ),
            )
    except DownloadError as error:
        fail(f"{error} Nothing was installed.")
        return 1
    print(escape(f"Installed the UK index of {snapshot} in {folder}"))
    print(escape(f"Use it with: answer-check-mcp --uk-index {shlex.quote(str(folder))}"))
    return 0


def _resolve(args: argparse.Namespace) -> int:
    from answer_check_uk import UkResolver

    resolution = UkResolver(_index_folder(args.uk_index)).resolve(" ".join(args.citation))
    if args.json:
        print(to_json(resolution.model_dump(), indent=2))
    else:
        print(escape("\n".join(_lines(resolution))))
    return 0 if resolution.status == "ROUTE_BOUNDED" else 1


def _lines(found: Resolution) -> list[str]:
    places = zip(found.coordinates, found.links, strict=True)
    details = [
        *(f"{coordinate}  {link}" for coordinate, link in places),
        *(f"Except {coordinate}" for coordinate in found.excluded),
        *(f"Corrected: {typed} -> {read}" for typed, read in found.corrections),
        *(["Repealed or revoked."] if found.repealed else []),
        *found.messages,
        *([found.clarification] if found.clarification else []),
        *(f"{offer.label}  {offer.link}" for offer in found.candidates),
        *(f"Close real title: {offer.label}  {offer.link}" for offer in found.suggestions),
    ]
    heading = f"{_OUTCOMES[found.status]} ({found.status}, index of {found.index_snapshot})"
    return [heading, *(f"  {line}" for line in details)]
