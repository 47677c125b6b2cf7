"""Resolve UK legal citations against the statute book, for answer-check."""
