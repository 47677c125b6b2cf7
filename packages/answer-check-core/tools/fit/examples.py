"""Runs the checks over labelled answers, and labels each signal and fix."""

import re
import zlib
from dataclasses import dataclass, field

from corpus import corrected, examined, fold_of, touching
from mutations import copied, doubled, mutated, with_two_versions

from answer_check_core._decide.scores import Weighed, features_of, fix_features

MUTATION_WEIGHT = 0.4
NEAR = 12
"""Characters by which a signal may miss the labelled words."""


@dataclass
class Example:
    """One signal. `is_wrong` is None where the labels do not tell."""

    weighed: Weighed
    is_wrong: bool | None
    fixes: list = field(default_factory=list)


@dataclass
class Statement:
    examples: list
    is_wrong: bool | None
    span: tuple


@dataclass
class Answer:
    row: dict
    weight: float
    fold: int
    statements: list


def answers_of(job):
    row, weight, copies = job
    found = [_labelled(row, weight)]
    if copies and row["label"] == "supported":
        made = [mutated(row, examined(row), seed) for seed in range(copies)]
        if zlib.crc32(row["id"].encode()) % 5 == 0 and (copy := copied(row, examined(row))):
            altered = mutated(copy, examined(copy), 0)
            made += [copy, altered, altered and with_two_versions(altered)]
            made.append(mutated(copy, examined(copy), 1, doubled))
        found += [_labelled(each | {"file": "mutations"}, MUTATION_WEIGHT) for each in made if each]
    return found


def is_fix(suggestion, fix, spare_words=2):
    """Equal as whole words, allowing one to carry a unit or a sign that the other omits."""
    words = (
        re.findall(r"\d[\d.]*\d|\w+", t.casefold().replace(",", "")) for t in (suggestion, fix)
    )
    short, long = sorted(words, key=len)
    is_within = any(long[i : i + len(short)] == short for i in range(len(long)))
    return bool(short) and is_within and len(long) - len(short) <= spare_words


def _identity(signal):
    return signal.rule, signal.detail, signal.passage and signal.passage.number


def _labelled(row, weight):
    spans = row.get("spans") or []
    # A twin's other sentences repeat the right answer's, and may build on its mistakes.
    rest_is_right = row["label"] == "supported" or (bool(spans) and "fix" not in spans[0])
    # A signal that the corrected answer gives too has not found the mistake.
    right = examined(corrected(row)) if any(each.get("fix") for each in spans) else []
    innocent = {_identity(signal) for each in right for signal in each.signals}
    answer = Answer({k: v for k, v in row.items() if k != "sources"}, weight, fold_of(row), [])
    for each in examined(row):
        origin = each.case.statement.passage.text.origin
        errors = touching(spans, *origin())
        label = False if rest_is_right and not errors else None
        examples = []
        for signal in each.signals:
            found = _found_by(signal, *origin(*signal.span), errors, innocent)
            # Nothing of the sources is kept, since they would not all fit in memory.
            light = signal._replace(passage=None, remedies=tuple, features={})
            weighed = Weighed(light, features_of(each.case, signal), 0.0)
            fixes = [error["fix"] for error in found if error.get("fix")]
            remedies = [
                (fix_features(weighed, remedy), any(is_fix(remedy.fix, f, 12) for f in fixes))
                for remedy in (signal.remedies() if found and "fix" in found[0] else ())
            ]
            is_wrong = True if found else label
            # Made-up mistakes teach the other families the wrong lessons.
            if row["file"] == "mutations" and signal.family not in ("value", "name"):
                is_wrong = None
            examples.append(Example(weighed, is_wrong, remedies))
        answer.statements.append(Statement(examples, True if errors else label, origin()))
    return answer


def _found_by(signal, start, end, errors, innocent):
    """The labelled errors that a signal is about."""
    if signal.family == "statement":
        return [e for e in errors if not e.get("fix") and e["kind"] not in ("figure", "name")]
    if signal.family in ("value", "name"):
        # A long wrong stretch does not make each stated figure in it wrong.
        longest = float("inf") if signal.is_untraced else end - start + 2 * NEAR
        return [e for e in touching(errors, start, end) if e["end"] - e["start"] <= longest]
    if _identity(signal) in innocent:
        return []
    near = touching(errors, start - NEAR, end + NEAR)
    if signal.family == "reference" or (signal.family == "detail" and near):
        return near
    if signal.family == "swap":
        return [e for e in touching(errors, start, end) if e.get("fix") or _is_short_conflict(e)]
    return [e for e in errors if e.get("fix") or (e in near and _is_short_conflict(e))]


def _is_short_conflict(error):
    return "conflict" in (error["kind"] or "") and error["end"] - error["start"] < 60
