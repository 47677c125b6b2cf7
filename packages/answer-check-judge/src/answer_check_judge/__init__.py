"""Model judges for answer-check: a model reads the prose that rules cannot."""

from ._client import Client
from ._errors import JudgeError
from ._judge.report import ajudge_report, judge_report
from ._providers.build import build_client, build_default_client
from ._same_claim import same_claim
from ._settings import Settings
from ._verify.draft import averify, verify
from ._verify.models import Failure, VerifyReport

__all__ = [
    "Client",
    "Failure",
    "JudgeError",
    "Settings",
    "VerifyReport",
    "ajudge_report",
    "averify",
    "build_client",
    "build_default_client",
    "judge_report",
    "same_claim",
    "verify",
]
