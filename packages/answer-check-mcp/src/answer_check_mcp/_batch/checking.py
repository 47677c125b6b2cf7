"""Checks rows in order, on one process or several, holding only a few at a time."""

from __future__ import annotations

import argparse
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import Any

from answer_check_core import InputError, Report, read_messages

from .._config import limit_options
from .._config.shell_checker import ShellChecker
from .._io.records import Record
from .columns import Columns, row_id

_ROWS_PER_TASK = 8
_TASKS_PER_JOB = 3


@dataclass(frozen=True, slots=True)
class Outcome:
    line: int
    id: str | int | None
    report: Report | None = None
    error: str | None = None
    answer: str = ""
    question: str | None = None
    titles: tuple[str | None, ...] = ()
    may_be_several: bool = False


class RowChecker:
    def __init__(self, args: argparse.Namespace, columns: Columns) -> None:
        self._checker = ShellChecker(args)
        self._columns = columns

    def __call__(self, row: Record) -> Outcome:
        label = row_id(row.fields)
        if row.error:
            return Outcome(row.line, label, error=row.error, may_be_several=row.may_be_several)
        try:
            arguments = self._columns.arguments(row.fields, from_table=row.from_table)
            return self._check(row.line, label, arguments)
        except InputError as error:
            return Outcome(row.line, label, error=limit_options.explain(error))
        except Exception as error:  # One row must not cost the run its other results.
            return Outcome(row.line, label, error=f"The check failed: {error!r}")

    def _check(self, line: int, label: str | int | None, given: dict[str, Any]) -> Outcome:
        """Where nothing was retrieved, the one grounded answer is a refusal."""
        shell, conversation = self._checker, None
        if (messages := given.pop("messages")) is not None:
            answer, retrieved = given.pop("answer"), given.pop("sources")
            if answer is not None and isinstance(messages, list):
                messages = [*messages, {"role": "assistant", "content": answer}]
            conversation = read_messages(messages)
            given = conversation.arguments(**given, **shell.options, limits=shell.setup.limits)
            if retrieved:
                given["sources"][:0] = retrieved if isinstance(retrieved, list) else [retrieved]
            elif retrieved == [] and all(entry.role == "user" for entry in conversation.entries):
                given["must_abstain"] = True
            del given["limits"]
        answer, checker = given.pop("answer"), shell.setup.checker(given.pop("sources"))
        given["must_abstain"] |= not any(source.text.strip() for source in checker.sources)
        report = shell.check(checker, answer, **given)
        if conversation:
            report = conversation.noting_unread(report)
        titles = tuple(source.title or source.citation for source in checker.sources)
        return Outcome(line, label, report, None, answer, given["question"], titles)


def check_rows(
    rows: Iterator[Record], args: argparse.Namespace, columns: Columns
) -> Generator[Outcome, None, None]:
    # Built here even for several jobs, so that a bad setting is reported once and plainly.
    checker = RowChecker(args, columns)
    if args.jobs == 1:
        yield from map(checker, rows)
        return
    # Forking is unsafe beside the progress bar's thread.
    pool = ProcessPoolExecutor(
        args.jobs, multiprocessing.get_context("spawn"), _start_worker, (args, columns)
    )
    running: deque[Future[list[Outcome]]] = deque()
    try:
        while task := list(islice(rows, _ROWS_PER_TASK)):
            running.append(pool.submit(_check_task, task))
            if len(running) >= args.jobs * _TASKS_PER_JOB:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    except BrokenExecutor as error:
        raise InputError(
            "A worker was killed, perhaps for want of memory, so not every row was checked."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


_worker_checker: RowChecker


def _start_worker(args: argparse.Namespace, columns: Columns) -> None:
    global _worker_checker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _worker_checker = RowChecker(args, columns)


def _end_with_parent() -> None:
    """A parent that is killed has no chance to stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _check_task(rows: list[Record]) -> list[Outcome]:
    return [_worker_checker(row) for row in rows]
