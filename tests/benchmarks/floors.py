"""The first stages of a check, alone. No check with the same verdicts can take less."""

import time
from decimal import localcontext


def _timed(row, stage):
    from answer_check_core import Checker, Limits
    from answer_check_core._align.statements import read_passages, read_pieces, read_statements
    from answer_check_core._values.units import ARITHMETIC

    began = time.process_time()
    with localcontext(ARITHMETIC):
        index = Checker(row["sources"], limits=Limits.large())._index
        asked = read_passages(row.get("question") or "")
        stage(list(read_statements(read_pieces(row["answer"]), asked, index)), index)
    return time.process_time() - began


def reading(row):
    """Indexing the sources, and reading the answer and only those passages that a check reads."""
    from answer_check_core import Checker

    checker = Checker(row["sources"])
    checker.check(row["answer"], question=row.get("question"))
    needed = [each.number for each in checker._index.passages if "reading" in vars(each)]
    del checker
    return _timed(row, lambda _, index: [index.passages[n].reading for n in needed])


def aligning(row):
    """That, and finding the facts that each claim may be about. Nothing is decided."""
    from answer_check_core._align.claims import read_claims

    return _timed(row, lambda statements, _: read_claims(statements))


def importing():
    """pydantic and one model of one field. A report is a pydantic model."""
    began = time.process_time()
    from pydantic import BaseModel, Field

    class Report(BaseModel):
        passed: bool = Field(description="")

    Report(passed=True)
    return time.process_time() - began


STAGES = {stage.__name__: stage for stage in (reading, aligning)}
