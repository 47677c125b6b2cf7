"""Check an answer against its sources, with no model and no network."""

from ._check_grounding import Grounding, check_grounding
from ._checker import Checker, assert_grounded, check
from ._inputs import InputError, Limits, Source
from ._messages import Conversation, check_messages, read_messages
from ._report.models import Evidence, Finding, JudgeInfo, Report, Sentence

__all__ = [
    "Checker",
    "Conversation",
    "Evidence",
    "Finding",
    "Grounding",
    "InputError",
    "JudgeInfo",
    "Limits",
    "Report",
    "Sentence",
    "Source",
    "assert_grounded",
    "check",
    "check_grounding",
    "check_messages",
    "read_messages",
]
