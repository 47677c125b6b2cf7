"""Reads addresses, phone numbers, versions, flags, paths, code and other identifiers."""

from __future__ import annotations

import re

from .._data import ordinary_words
from .._values.references import Exact
from .._values.units import CURRENCY_SIGNS, unit_named

_DOMAINS = "com|org|net|gov|edu|io|dev|app|ai|co|uk|eu|info|example|test"
_FILE_TYPES = (
    "py|js|jsx|ts|tsx|json|ya?ml|toml|md|txt|csv|pdf|html|css|xml|sh|go|rs|java|rb|cpp|sql|log"
    "|conf|cfg|ini|env|lock|docx?|xlsx?|png|jpe?g|zip|gz|exe"
)
_HINT = re.compile(r"[`@_/#]|--|[a-z][A-Z]|\.[a-z]{2}|\(\)")
_ADDRESSES = re.compile(
    r"`(?P<code>[^`]{1,300})`"
    r"|(?<![\w.@/-])(?:(?P<url>(?:https?://|www\.)[^\s<>\"'`)\]]{1,500}"
    rf"|(?:[a-z0-9-]{{1,40}}+\.){{1,4}}(?:{_DOMAINS})(?![\w@])(?:/[^\s<>\"'`)\]]{{0,300}})?)"
    r"|(?P<email>[\w.+-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,5})"
    r"|(?P<flag>--[a-z][\w-]{1,60})"
    r"|(?P<path>(?:~|\.\.?)?(?:/[a-z_.][\w.{}-]{0,60}+)(?:/[\w.{}-]{1,60}+){1,12}"
    rf"|(?:[\w.-]{{1,60}}+/){{0,12}}(?:[\w-]{{1,60}}+\.){{1,3}}(?:{_FILE_TYPES})\b)"
    r"|(?P<name>[A-Za-z][A-Za-z0-9.]{0,60}+(?:(?:_[A-Za-z0-9]{1,40}+){1,12}(?:\(\))?|\(\)))"
    r"|(?P<ticket>#\d{2,12}\b))"
)
_NUMBERED = re.compile(
    r"(?<![\w.,$£€/+-])(?:(?P<phone>(?:\+\d{1,3}[ .-]?|1[-.])?(?:\(\d{2,5}\) ?|\d{3}[-.])\d{3,4}[ .-]\d{4}"
    r"|\+\d{1,3}(?:[ .-]?\(?\d{1,5}\)?){2,5}(?<=\d{2})|0\d{2,4} \d{3,4} ?\d{3,4})(?![\w-]|[.,]\d)"
    r"|(?P<version>[vV]\d{1,4}(?:\.\d{1,5}){1,3}(?:-[a-z]{1,8}\.?\d{0,3})?"
    r"|(?:\d{1,3}\.){2,3}\d{1,5}(?!\d)|(?<=ersion )\d{1,3}\.\d{1,3})(?![.,]\d)"
    r"|(?P<clause>\d{3}\([a-z]\)(?:\(\d\))?))"
    r"|(?<![\w.-])(?P<id>[A-Za-z]{1,20}+(?:-[A-Za-z]{1,12}+){0,3}-?\d\w{0,60}+(?:[-./]\d\w{0,30}+|-[A-Z]\w{0,30}+){0,8}"
    r"|\d{1,8}+-[A-Z]{1,4}\b(?:-?\d{1,8})?|\d{2,8}+(?:-\d{2,8}+){2,5}|0\d{3,30}+(?![.,]\d))"
)
_NUMBERED_HINT = re.compile(
    r"[A-Za-z]-?\d|\d[-.(]\w+[-.)]|\d-[A-Z]|[+)] ?\d|(?<![\d,.])0\d\d|ersion \d"
)
_GROUPED_NUMBER = re.compile(r"\d{1,3}(?:\.\d{3})+")
_STARTS_WITH_WORD = re.compile(r"[A-Za-z]+")


def read_addresses(text: str) -> list[Exact]:
    """Things that hold digits or dots which no other reader should see."""
    if not _HINT.search(text):
        return []
    found = []
    for match in _ADDRESSES.finditer(text):
        kind = match.lastgroup or ""
        written = match[kind] if kind == "code" else match[kind].rstrip(".,;:!?")
        end = match.end() if kind == "code" else match.start() + len(written)
        kind = {"name": "code", "ticket": "id"}.get(kind, kind)
        found.append(Exact(match.start(), end, kind, spelling_key(written, kind)))
    return found


def read_numbered(text: str) -> list[Exact]:
    if not _NUMBERED_HINT.search(text):
        return []
    found = []
    for match in _NUMBERED.finditer(text):
        kind, written = match.lastgroup or "", match.group()
        if kind == "id" and _is_word_before_figure(written):
            continue
        if kind == "version" and _GROUPED_NUMBER.fullmatch(written):
            continue
        kind = "id" if kind == "clause" else kind
        found.append(Exact(*match.span(), kind, spelling_key(written, kind)))
    return found


def spelling_key(written: str, kind: str) -> str:
    key = written.lower()
    if kind == "url":
        return re.sub(r"^(?:https?://)?(?:www\.)?|/$", "", key)
    if kind == "phone":
        return re.sub(r"\D", "", key)[-9:]
    if kind == "version":
        return key.removeprefix("v")
    return key.strip().removesuffix("()").removeprefix("#")


def _is_word_before_figure(written: str) -> bool:
    """Such as USD100, x3, under-18 or 10-GB."""
    word = _STARTS_WITH_WORD.match(written)
    if not word:
        return unit_named(written.rpartition("-")[2]) is not None and written[-2] != "-"
    letters, rest = word.group(), written[word.end() :]
    if letters in CURRENCY_SIGNS or letters == "x":
        return rest[0] != "-"
    return (
        letters[1:].islower()
        and letters.lower() in ordinary_words()
        and len(letters) > 2
        and rest[0] == "-"
    )
