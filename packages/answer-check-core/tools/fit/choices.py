"""Examples for the two scores that come before the checks: alignments and derivations."""

import json
import random
from decimal import localcontext

from corpus import fold_of, index_of, sources_of, touching
from examples import is_fix
from mutations import nudged

from answer_check_core._align.claims import agreement_of, read_claims
from answer_check_core._align.comparison import FEATURES
from answer_check_core._align.statements import read_passages, read_pieces, read_statements
from answer_check_core._calculate.tracing import Tracer
from answer_check_core._passages.mentions import Mention
from answer_check_core._values.units import ARITHMETIC

DECOYS = 2


def _read(row):
    index = index_of(json.dumps(sources_of(row)))
    asked = read_passages(row.get("question") or "")
    statements = list(read_statements(read_pieces(row["answer"]), asked, index))
    return read_claims(statements), asked


def _errors_on(claim, row):
    return touching(
        row.get("spans") or [], *claim.statement.passage.text.origin(*claim.mention.span)
    )


def alignments_of(job):
    """A right claim is about a fact that agrees with it, and a wrong one about its fix.

    Gives rows for the trees, and for each wrong claim its rivals with which of them is the fix.
    """
    row, weight, _ = job
    rows, contests = [], []
    with localcontext(ARITHMETIC):
        claims = [claim for found in _read(row)[0].values() for claim in found]
    for claim in claims:
        fixes = [each["fix"] for each in _errors_on(claim, row) if each.get("fix")]
        if row["label"] == "supported" and claim.backing:
            # A fact that shares no word is a candidate only if it agrees, which would mislead.
            found = [
                a for a in claim.alignments if a.features["own_mass"] or a.features["inherited"]
            ]
            marks = [bool(each.agreement) for each in found]
        elif fixes:
            found = claim.alignments
            marks = [not each.agreement and is_fix(each.fact.written, fixes[0]) for each in found]
            contests += [([each.vector for each in found], marks, fold_of(row))] * any(marks)
        else:
            continue
        for each, is_it in zip(found, marks, strict=True) if any(marks) else ():
            share = weight / sum(marks) if is_it else weight
            rows.append(
                (dict(zip(FEATURES, each.vector, strict=False)), is_it, share, fold_of(row))
            )
    return rows, contests


class _Recording(Tracer):
    """Keeps each unstated claim's last calculation, and settles the claim as if it were right."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.calculations = {}

    def _is_wanted(self, claim, is_last_try):
        self.settled.update(dict.fromkeys(self.traces))
        return not claim.backing and not is_last_try and super()._is_wanted(claim, is_last_try)

    def _calculate(self, calculation, steps):
        self.calculations[calculation.claim.mention] = calculation, steps
        return [None, None]


def derivations_of(job):
    """For each right figure that no source states, and for wrong values beside it: the fits, and
    the misses with which of them give the right figure."""
    row, weight, _ = job
    chance, fold, fits, misses = random.Random(row["id"]), fold_of(row), [], []
    if row["label"] != "supported":
        return fits, misses
    with localcontext(ARITHMETIC):
        tracer = _Recording(*_read(row), [])
        tracer.traced()
        for mention, (calculation, steps) in tracer.calculations.items():
            right = mention.value
            decoys = [nudged(right, chance) for _ in range(DECOYS)]
            for value in [right, *(each for each in decoys if getattr(each, "written", 1))]:
                share = weight if value is right else weight / DECOYS
                if found := calculation.fits(value, steps):
                    fits.append(([each.features for each in found], value is right, share, fold))
                for each in calculation.misses(value, steps):
                    result = Mention(mention.passage, 0, 0, mention.family, "", each.result())
                    misses.append((each.features, agreement_of(mention, result) == 2, share, fold))
    return fits, misses
