"""The one place where signals are weighed and verdicts are made."""
