"""Connects answer-check-judge to the flags, the tools and the host's model."""
