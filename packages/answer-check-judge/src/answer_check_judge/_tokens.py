"""Bounds on a text's tokens, for models whose tokenisers we do not have."""

from __future__ import annotations

import re

# Many models spend a token on each digit, and one on the space before it.
_SMALL_PIECE = re.compile(r"[A-Za-z]{1,6}|[\u00c0-\u06ff]{1,2}|\S|\n| (?=[\d ]) *")
# None joins two words, or more than three digits.
_LARGE_PIECE = re.compile(r"[!-/:-@[-`{-~]*[^\s!-@[-`{-~]+|[0-9]{1,3}|[!-/:-@[-`{-~]+")
_SMALLEST_CONTEXT = 2048
_KEPT_TOKENS = 8


def most_tokens(text: str) -> int:
    return _SMALL_PIECE.subn("", text)[1]


def context_that_cut(prompt: str, tokens_read: int) -> int | None:
    """The server's context, if its count of tokens shows that it read only part of the prompt.

    Ollama cuts a long prompt to half its context, or to all of it in older versions, and
    answers 200.
    """
    most = most_tokens(prompt)
    if most < _SMALLEST_CONTEXT or not 0 < tokens_read < most:
        return None
    too_few = tokens_read < 0.8 * _LARGE_PIECE.subn("", prompt)[1]
    # Digits leave those bounds far apart, but a context is a round number, and so is its half.
    if too_few or (2 * tokens_read < most and _is_round(tokens_read, 500, 512)):
        return max(2 * (tokens_read - _KEPT_TOKENS), _SMALLEST_CONTEXT)
    power_of_two = 1 << (tokens_read + _KEPT_TOKENS).bit_length() - 1
    if power_of_two >= _SMALLEST_CONTEXT and _is_round(tokens_read, power_of_two):
        return power_of_two
    return None


def _is_round(count: int, *steps: int) -> bool:
    return any((count + _KEPT_TOKENS) % step <= 2 * _KEPT_TOKENS for step in steps)
