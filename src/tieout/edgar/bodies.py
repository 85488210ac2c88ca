"""Tell a file from what EDGAR sends in its place with status 200: nothing, part of it, a notice."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

import msgspec

EMPTY = "an empty reply"
PARTIAL = "a reply that was cut short"
NOTICE = "a maintenance or error page"

_ENDS = 20_000
_FIRST_ELEMENT = re.compile(rb"(?s)(?:\s|\xef\xbb\xbf|<!--.*?-->|<[?!][^>]*>)*+<([\w:-]+)[\s>]")
_SIGNED = re.compile(rb"\s*-----BEGIN PRIVACY-ENHANCED MESSAGE")
# EDGAR puts these around what was filed, so they show both that it is a filing and that it is all.
_ENVELOPES = (b"sec-document", b"ims-document", b"document")
_LONGEST_NOTICE = 200_000
_FEWEST_WORDS_OF_A_FILING = 250
# EDGAR accepts no filing with these.
_OF_A_WEBSITE = re.compile(
    rb"(?i)<title>\s*SEC\.gov|<(?:nav|header|footer|form|button|input)[\s>]|<meta name=.?viewport"
)
_HEADLINE = re.compile(rb"(?i)<(?:title|h1)[^<>]*>([^<]*)")
_NOT_TEXT = re.compile(rb"(?is)<(script|style)\b.*?(?:</\1|\Z)|<[^<>]*>")
_TROUBLE = re.compile(
    rb"(?i)\b(?:maintenance|unavailable|outage|errors?|try again|back (?:soon|shortly)|right back"
    rb"|not found|denied|gateway|too many requests|rate threshold|automated tool)\b"
)
_COVER = re.compile(rb"(?i)\b(?:pursuant|registrant|form\W+\d|item\W+\d)")


def flaw(name: str, body: bytes, *, has_cover: bool = False) -> str | None:
    """What the body is, if it is not the whole file of that name.

    `has_cover` is for the main document of a report, which a page of any other words cannot be.
    """
    if not body.strip():
        return EMPTY
    if name.endswith(("-index.htm", "-index.html")):
        return _of_index_page(body)
    if check := _BY_SUFFIX.get(PurePosixPath(name).suffix.lower()):
        return check(body)
    return _of_text(body, has_cover)


def _of_text(body: bytes, has_cover: bool) -> str | None:
    head, tail = body[:_ENDS], body[-_ENDS:].lower()
    if _SIGNED.match(head):
        return None if b"-----end privacy-enhanced" in tail else PARTIAL
    root = _root(head)
    if root in _ENVELOPES:
        return None if b"</%s>" % root in tail else PARTIAL
    if _is_notice(body, has_cover):
        return NOTICE
    if root == b"html":
        return None if b"</html" in tail or b"</body" in tail else PARTIAL
    ends_in_its_prolog = root is None and head.lstrip().startswith(b"<") and len(body) < _ENDS
    return PARTIAL if ends_in_its_prolog else None


def _is_notice(body: bytes, has_cover: bool) -> bool:
    if len(body) > _LONGEST_NOTICE or b"<ix:header" in body or body.startswith(b"%PDF"):
        return False
    if _OF_A_WEBSITE.search(body) or any(map(_TROUBLE.search, _HEADLINE.findall(body))):
        return True
    text = _NOT_TEXT.sub(b" ", body)
    if has_cover:
        return not _COVER.search(text)
    return len(text.split()) < _FEWEST_WORDS_OF_A_FILING and bool(_TROUBLE.search(text))


def _of_index_page(body: bytes) -> str | None:
    """It has no closing tag of its own, but the list of files is a table."""
    if b"tableFile" not in body:
        return NOTICE
    return None if body.count(b"<table") == body.count(b"</table>") else PARTIAL


def _of_xml(body: bytes) -> str | None:
    root = _root(body[:_ENDS])
    if root is None or root in (b"html", b"error"):
        return NOTICE
    return None if b"</%s" % root in body[-_ENDS:].lower() else PARTIAL


def _of_json(body: bytes) -> str | None:
    try:
        msgspec.json.decode(body, type=msgspec.Raw)
    except msgspec.DecodeError:
        return PARTIAL if body.lstrip().startswith(b"{") else NOTICE
    return None


def _of_binary(opening: bytes, closing: bytes, body: bytes) -> str | None:
    if not body.startswith(opening):
        return NOTICE
    return None if closing in body[-_ENDS:] else PARTIAL


def _root(head: bytes) -> bytes | None:
    first = _FIRST_ELEMENT.match(head)
    return first[1].lower() if first else None


_BY_SUFFIX: dict[str, Callable[[bytes], str | None]] = {
    ".xml": _of_xml,
    ".xsd": _of_xml,
    ".json": _of_json,
    ".pdf": partial(_of_binary, b"%PDF", b"%%EOF"),
    ".zip": partial(_of_binary, b"PK", b"PK\x05\x06"),
}
