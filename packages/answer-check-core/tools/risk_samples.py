"""Turns labelled answers into the samples that `fit_risk.py` fits on."""

import json
import zlib

from answer_check_core import Checker
from answer_check_core._evidence.conditions import checking
from answer_check_core._evidence.effort import Effort
from answer_check_core._rules.examination import Options, examine
from answer_check_core._rules.risk import features_of, model_name

FOLDS = 5


def read_answers(path):
    """Each answer's open sentences, as features with a label, and whether a rule failed it."""
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        library, options = Checker(row["sources"])._library, Options(row.get("question") or "")
        sentences = []
        with checking():
            examined = examine(row["answer"], library, options, Effort.for_answer(row["answer"]))
            for piece, verdicts in examined:
                start, end = piece.text.origin()
                is_wrong = any(span["start"] < end and start < span["end"] for span in row["spans"])
                open_cases = [v.case for v in verdicts if not v.flags and v.support is None]
                sentences += [(features_of(case), is_wrong) for case in open_cases]
        yield {
            "model": model_name(examined[0][1][0].case),
            "corpus": path.stem,
            "fold": zlib.crc32(row["sources"][0]["text"].encode()) % FOLDS,
            "is_wrong": row["label"] == "unsupported",
            "is_flagged": any(v.flags for _, verdicts in examined for v in verdicts),
            "sentences": sentences,
        }
