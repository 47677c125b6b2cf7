"""The answer-check command."""
