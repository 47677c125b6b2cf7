"""Rewrites XML as indented lines of a key and a value, so that one scanner reads both."""

from collections.abc import Iterator

from .html_layout import is_html
from .lazy import regex
from .mapped import Edit, Mapped

_WHOLE = regex(r"(?s)\s*+(?:<[?!][^<>]*+>\s*+)*+<([\w:.-]{1,100}+)[\s>].*</\1>.{0,2000}\Z")
_TAG = regex(
    r"<(?P<closing>/)?(?:[\w.-]{1,40}+:)?(?P<tag>[^\W\d][\w.-]{0,60}+)(?P<attributes>[^<>]*+)>\s*+"
    r"|<!\[CDATA\[|\]\]>|<[?!][^<>]*+>"
)
_ATTRIBUTE = regex(r"""(?<=\s)(?!xmlns)([\w:.-]{1,60}+)=(["'])(.{0,2000}?)\2""")
_DEEPEST = 12


def xml_as_lines(text: Mapped) -> Mapped:
    is_xml = _WHOLE.match(text.text) and not is_html(text.text)
    return text.edited(_edits(text.text)) if is_xml else text


def _edits(text: str) -> Iterator[Edit]:
    depth = 0
    for tag in _TAG.finditer(text):
        if tag["closing"] or not tag["tag"]:
            depth -= bool(tag["closing"] and depth)
            yield *tag.span(), " " * (text[tag.end() : tag.end() + 1] not in "<")
            continue
        line = "\n" + "  " * min(depth, _DEEPEST)
        position, opening = tag.start(), f"{line}{tag['tag']}: "
        for attribute in _ATTRIBUTE.finditer(text, *tag.span("attributes")):
            yield position, attribute.start(3), f"{opening}{line}  {attribute[1]}: "
            position, opening = attribute.end(3), ""
        has_text = text[tag.end() : tag.end() + 2] == "<!" or text[tag.end() : tag.end() + 1] != "<"
        yield position, tag.end(), opening or f"{line}  {tag['tag']}: " * has_text
        depth += not tag["attributes"].endswith("/")
