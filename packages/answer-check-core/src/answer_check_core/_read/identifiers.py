"""Reads addresses, phone numbers, versions, flags, paths, code and other identifiers."""

from .._data import is_in_dictionary
from .._document.lazy import regex
from .._values.references import Exact
from .._values.units import CURRENCY_SIGNS, unit_named
from .scanning import listed

_DOMAINS = "|".join(sorted(listed("domains")))
_FILE_TYPES = "|".join([*sorted(listed("file_types")), r"(?:c|h|cc)(?=:\d|#L)"])
_LINE = r"(?::|#L|\", line |\((?=\d+,\d+\)))(?P<line>\d{1,6})(?:,\d+\)|(?:[-–:]L?\d{1,6})?\b)"
_AT_LINE = regex(_LINE)
_PATH_AT_LINE = regex(rf"(?P<path>[\w./\\~-]+\.(?:{_FILE_TYPES})){_LINE}")
_ADDRESSES = regex(
    r"`(?P<code>[^`]{1,300})`"
    r"|(?<![\w.@/\\-])(?![ ,]|[A-Za-z]++[ ,])"
    r"(?:(?P<email>[\w.+-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,5})"
    r"|(?P<url>(?:[a-z]{2,10}://|www\.)[^\s<>\"'`)\]]{1,500}"
    rf"|(?:[a-z0-9-]{{1,40}}+\.){{1,4}}(?:{_DOMAINS})(?![\w@(]|\.\w)(?:/[^\s<>\"'`)\]]{{0,300}})?)"
    r"|(?P<flag>--[a-z][\w-]{1,60})|(?P<header>X(?:-[A-Z][A-Za-z]{1,30}+){2,5})"
    r"|(?P<path>(?:~|\.\.?)?(?:/[a-z_.][\w.{}-]{0,60}+)(?:/[\w.{}-]{1,60}+){1,12}"
    r"|(?:~|\.\.?)/[\w.-]{1,60}+|[A-Z]:(?:\\[\w.-]{1,60}+){1,12}"
    rf"|(?:[\w.-]{{1,60}}+/){{0,12}}(?:[\w-]{{1,60}}+\.){{1,3}}(?:{_FILE_TYPES})\b)"
    r"|(?P<name>[A-Za-z][A-Za-z0-9.]{0,60}+(?:(?:_[A-Za-z0-9]{1,40}+){1,12}(?:\(\))?|\(\)))"
    r"|(?P<ticket>#\d{2,12}\b))"
)
_ADDRESS_MARK = regex(
    r"[`@_/#\\(.-](?:(?<=[`@_/\\])|(?<=#)0|(?<=\()\)|(?<=\.)aa|(?<=-)(?:-|(?<=\bA-)A))"
)
_NUMBERED = regex(
    r"(?![ ,]|[A-Za-z]++[ ,])"
    r"(?:(?<![\w.-])(?P<uuid>[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b)"
    r"|(?<![\w.,$£€/+-])(?:(?P<phone>"
    r"(?:\+\d{1,3}[ .-]?|1[-.])?(?:\(\d{2,5}\) ?|\d{3}[-. ])\d{3,4}[ .-]\d{4}"
    r"|\+(?=(?:[ ().-]{0,2}\d){9})\d{1,3}(?:[ .-]?\(?\d{1,5}\)?){2,6}(?<=\d{2})"
    r"|0\d{2,4} \d{3,4} ?\d{3,4})(?![\w-]|[.,]\d)"
    r"|(?P<version>[vV]\d{1,4}(?:\.\d{1,5}){1,3}(?:-[a-z]{1,8}\.?\d{0,3})?"
    r"|(?:\d{1,3}\.){2,3}\d{1,5}+(?:-(?:alpha|beta|rc|dev)\.?\d{0,3})?"
    r"|(?<=ersion )\d{1,3}\.\d{1,3}+)(?![.,]\d)"
    r"|(?P<clause>\d{3}\([a-z]\)(?:\(\d\))?))"
    r"|(?<![\w.\\-])(?P<id>[A-Za-z]{1,20}+(?:-[A-Za-z]{1,12}+){0,3}-?\d\w{0,60}+"
    r"(?:[-./]\d\w{0,30}+|-[A-Z]\w{0,30}+){0,8}"
    r"|\d{1,8}+-[A-Z]{1,4}\b(?:-?\d{1,8})?|\d{2,8}+(?:-\d{2,8}+){2,5}"
    r"|(?<!\d[, ])0\d{3,30}+(?![.,]\d)))"
)
_NUMBERED_SHAPE = regex(
    r"0(?:(?<=[aA]0)|(?<=[aA]-0)|(?<=\+0)|(?<=\) 0)|[-.]0++[-.]0|-A|\(a\)|00[ .-]000)"
)
_LEADING_ZERO = regex(r"0(?<![\d,.]0)\d\d")
_GROUPED_NUMBER = regex(r"\d{1,3}(?:\.\d{3}){1,2}|\d{1,3}(?:\.\d{3}){2}\.000")
_LETTERS, _THOUSANDS = regex(r"[A-Za-z]+"), regex(r",\d{3}\b")
_URL_TRIMMINGS = regex(r"^(?:https?://)?(?:www\.)?|/$")
_KINDS = {"name": "code", "header": "code", "ticket": "id", "clause": "id", "uuid": "id"}


def may_hold_address(shape: str) -> bool:
    return _ADDRESS_MARK.search(shape) is not None


def read_addresses(text: str) -> list[Exact]:
    """Things that hold digits or dots which no other reader should see."""
    found = []
    for match in _ADDRESSES.finditer(text):
        group = match.lastgroup or ""
        written = match[group] if group == "code" else match[group].rstrip(".,;:!?")
        end = match.end() if group == "code" else match.start() + len(written)
        kind = _KINDS.get(group, group)
        line = None
        if group == "code" and (line := _PATH_AT_LINE.fullmatch(written)):
            kind, written = "path", line["path"]
        elif group == "path" and (line := _AT_LINE.match(text, end)):
            end = line.end()
        number = int(line["line"]) if line else 0
        found.append(Exact(match.start(), end, kind, spelling_key(written, kind), number))
    return found


def read_numbered(text: str, shape: str) -> list[Exact]:
    is_padded = "000" in shape and _LEADING_ZERO.search(text)
    if not (is_padded or _NUMBERED_SHAPE.search(shape) or "ersion " in text):
        return []
    found = []
    for match in _NUMBERED.finditer(text):
        group, written = match.lastgroup or "", match.group()
        is_a_number = group == "version" and _GROUPED_NUMBER.fullmatch(written)
        is_grouped = _THOUSANDS.match(text, match.end()) is not None
        if is_a_number or (group == "id" and _is_word_beside_figure(written, is_grouped)):
            continue
        kind = _KINDS.get(group, group)
        found.append(Exact(*match.span(), kind, spelling_key(written, kind)))
    return found


def spelling_key(written: str, kind: str) -> str:
    key = written.lower()
    if kind == "url":
        return _URL_TRIMMINGS.sub("", key)
    if kind == "phone":
        # The last digits are the same with or without a country code.
        return "".join(filter(str.isdigit, key))[-9:]
    if kind == "version":
        return key.removeprefix("v")
    return key.strip().removesuffix("()").removeprefix("#")


def _is_word_beside_figure(written: str, is_grouped: bool) -> bool:
    """Such as USD100, x3, under-18, mid-2019 or 10-GB."""
    word = _LETTERS.match(written)
    if not word:
        return unit_named(written.rpartition("-")[2]) is not None and written[-2] != "-"
    letters, is_hyphenated = word.group(), written[word.end()] == "-"
    if letters in CURRENCY_SIGNS or letters == "x":
        return not is_hyphenated and (letters != "R" or len(written) > 3 or is_grouped)
    is_a_word = is_in_dictionary(letters.lower()) and len(letters) > 2 and letters[1:].islower()
    return is_hyphenated and (is_a_word or letters.lower() in ("pre", "mid", "sub"))
