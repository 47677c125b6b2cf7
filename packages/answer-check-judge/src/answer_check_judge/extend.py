"""What answer-check-mcp needs to add the host's model as a provider. It may change with it."""

from ._client import Reply, Request
from ._errors import CallFailed, Remedy
from ._measurement import read_measurement
from ._settings import forced_verify_mode
from ._verify.draft import MOST_RUNS

__all__ = [
    "MOST_RUNS",
    "CallFailed",
    "Remedy",
    "Reply",
    "Request",
    "forced_verify_mode",
    "read_measurement",
]
