"""What a draft holds besides words. Numbers in these are not checked, so the user is told."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from tieout.text.lists import counted

_IN_TEXT = {
    "picture": re.compile(r"(?i)<(?:img|svg|canvas)\b|!\[[^\[\]]*\]\("),
    "embedded file": re.compile(r"(?i)<(?:iframe|object|embed)\b"),
    "code block": re.compile(r"(?ms)^ *(```|~~~).*?^ *\1"),
}
_IN_OFFICE_XML = {
    "picture": re.compile(rb"<(?:pic|xdr):pic[ >]"),
    "chart": re.compile(rb"<cx?:chart [^<>]*r:id"),
    "diagram": re.compile(rb"<dgm:relIds "),
    "embedded file": re.compile(rb"<(?:o:OLEObject|oleObjects|w:altChunk)[ >]"),
    "equation": re.compile(rb"<m:oMath[ >]"),
}
_SHOWN_PART = re.compile(r"word/document\w*\.xml|xl/(?:drawings|worksheets)/\w+\.xml")


def in_text(text: str) -> tuple[str, ...]:
    return _tallied(kind for kind, pattern in _IN_TEXT.items() for _ in pattern.finditer(text))


def in_office_file(content: bytes) -> tuple[str, ...]:
    with ZipFile(BytesIO(content)) as archive:
        xml = b"".join(map(archive.read, filter(_SHOWN_PART.fullmatch, archive.namelist())))
    return _tallied(kind for kind, pattern in _IN_OFFICE_XML.items() for _ in pattern.finditer(xml))


def _tallied(kinds: Iterator[str]) -> tuple[str, ...]:
    return tuple(counted(count, kind) for kind, count in Counter(kinds).items())
