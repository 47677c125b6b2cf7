"""Check an answer against its sources, with no model and no network."""

from ._inputs import InputError, Limits, Source
from ._report.models import Evidence, Finding, JudgeInfo, Report, Sentence

__all__ = [
    "Evidence",
    "Finding",
    "InputError",
    "JudgeInfo",
    "Limits",
    "Report",
    "Sentence",
    "Source",
]
