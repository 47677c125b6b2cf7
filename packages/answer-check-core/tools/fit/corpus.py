"""The labelled answers that the weights are fitted on."""

import json
import zlib
from decimal import localcontext
from functools import lru_cache
from pathlib import Path

from answer_check_core import Checker
from answer_check_core._checks.examination import examine
from answer_check_core._values.units import ARITHMETIC

DATA = Path(__file__).parents[2] / "tests/data"
FOLDS = 5
# How much an answer of each folder counts, and how many wrong copies are made of a right one.
FOLDERS = {"natural": (1.0, 1), "short": (1.0, 1), "statutes": (1.0, 1), "puzzles": (0.5, 0)}
FOLDERS["plain"] = (2.0, 1)
EXTRA = (0.7, 0)


def load(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) | {"file": f"{path.parent.name}/{path.stem}"} for line in lines]


def jobs(extra_files):
    """Each row, with its weight and its number of wrong copies."""
    files = [
        (path, how)
        for name, how in FOLDERS.items()
        for path in sorted(DATA.glob(f"{name}/*.jsonl"))
    ]
    files += [(path, EXTRA) for path in extra_files]
    return [(row, *how) for path, how in files for row in load(path)]


def fold_of(row):
    """Answers on the same source stay together."""
    return zlib.crc32(row["sources"][0]["text"][:400].encode(errors="replace")) % FOLDS


def sources_of(row):
    return [{k: v for k, v in source.items() if v is not None} for source in row["sources"]]


def touching(spans, start, end):
    return [each for each in spans if each["start"] < end and start < each["end"]]


def corrected(row):
    answer = row["answer"]
    for span in sorted(row["spans"], key=lambda each: -each["start"]):
        before, after = answer[: span["start"]], answer[span["end"] :]
        answer = before + span["fix"] + after if span.get("fix") else before.rstrip(" ") + after
    return {**row, "answer": answer}


@lru_cache(8)
def index_of(sources):
    return Checker(json.loads(sources))._index


@lru_cache(8)
def _examined(answer, sources, question):
    with localcontext(ARITHMETIC):
        return examine(answer, index_of(sources), question)


def examined(row):
    return _examined(row["answer"], json.dumps(sources_of(row)), row.get("question") or "")
