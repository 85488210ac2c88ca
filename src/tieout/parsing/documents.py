"""Unwraps a file, however it was saved, into the documents of a filing."""

import gzip
import io
import re
import zlib
from dataclasses import dataclass
from html import unescape

from charset_normalizer import from_bytes

from tieout.parsing.errors import MAX_BYTES, UnreadableFilingError, check_size

_USE_THE_FILING = "Use the filing's main .htm document, or its full submission .txt."
_SIGNATURES = {
    rb"\s*%PDF": "a PDF",
    rb"PK\x03\x04": "a ZIP archive or an Office document",
    rb"\xd0\xcf\x11\xe0": "an Office document",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "an image",
    rb"bplist00": "a Safari web archive",
    rb"\{\\rtf": "an RTF document",
    rb'\s*\[?\s*\{\s*"': "JSON",
    rb"(?s).{0,1000}?<(?:\w+:)?xbrl\s+[^>]*xmlns": "an XBRL instance, which has no text",
    rb"(?s).{0,200}?<feed\s": "an Atom feed",
}
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252", "latin_1"]
_WEB_ARCHIVE = re.compile(
    rb"(?:From|MIME-Version|Content-Type):[^<]*(?:<[^<]*){0,3}multipart/related"
)
_DOCUMENT = re.compile(r"<DOCUMENT>\s*<TYPE>[ \t]*([^\r\n<]*)(?:[^<]*<(?!TEXT>)){0,5}[^<]*<TEXT>")
_HEADER_FIELD = re.compile(r"^[ \t]*([A-Z][A-Z ]+):[ \t]+(\S.*)", re.M)
_MARKUP = re.compile(r"<(?:html|body|div|p|font|br|td|pre|span)[\s>/]", re.I)
_HEAD = 20_000


@dataclass(frozen=True, slots=True)
class Document:
    type: str
    """EDGAR's word for it, such as `10-K` or `EX-13`; empty when the file does not say."""
    text: str
    is_closed: bool = True
    """False when its SGML wrapper opens and never closes."""

    @property
    def is_html(self) -> bool:
        return _MARKUP.search(self.text, 0, _HEAD) is not None

    @property
    def is_cut_short(self) -> bool:
        if self.type:
            return not self.is_closed
        opens = re.search(r"<html[\s>]", self.text[:_HEAD], re.I)
        return bool(opens) and not re.search("</(?:html|body)", self.text[-_HEAD:], re.I)


@dataclass(frozen=True, slots=True)
class Submission:
    header: dict[str, str]
    """The first value of each field of a full submission's header; empty for one document."""
    documents: list[Document]
    """The main document comes first."""


def unwrap(content: bytes) -> Submission:
    text = _decoded(_unpacked(content))
    if "&lt;SEC-DOCUMENT&gt;" in text[:_HEAD]:  # a browser saves a .txt inside a page of its own
        text = unescape(text)
    opening = _DOCUMENT.search(text, 0, 50 * _HEAD)
    if opening is None:
        return Submission({}, [Document("", text)])
    fields = _HEADER_FIELD.findall(text, 0, opening.start())
    documents = []
    while opening:
        end = text.find("</TEXT>", opening.end())
        body = text[opening.end() : end if end >= 0 else None]
        documents.append(Document(opening[1].strip().upper(), body, is_closed=end >= 0))
        opening = _DOCUMENT.search(text, end) if end >= 0 else None
    return Submission({name: value.strip() for name, value in reversed(fields)}, documents)


def _unpacked(content: bytes) -> bytes:
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            message = "It is a damaged or incomplete gzip file. Download it again."
            raise UnreadableFilingError(message) from error
    check_size(len(content))
    return _page_of(content) if _WEB_ARCHIVE.match(content[:2000]) else content


def _page_of(archive: bytes) -> bytes:
    """The largest page in an MHTML file: EDGAR's viewer keeps the filing in a frame."""
    import email

    pages = (
        part.get_payload(decode=True)
        for part in email.message_from_bytes(archive).walk()
        if "html" in part.get_content_type()
    )
    return max((page for page in pages if isinstance(page, bytes)), key=len, default=b"")


def _decoded(content: bytes) -> str:
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, content[:2000]):
            raise UnreadableFilingError(f"It is {kind}. {_USE_THE_FILING}")
    text = str(
        from_bytes(
            content, cp_isolation=_ENCODINGS, threshold=99, preemptive_behaviour=False
        ).best()
    )
    if not text or text.isspace():
        raise UnreadableFilingError("It is empty. Download the filing again.")
    head = text[:_HEAD]
    if len(re.findall(r"[\x00-\x08\x0e-\x1f]", head)) * 20 > len(head):
        raise UnreadableFilingError(f"It is binary data, not text. {_USE_THE_FILING}")
    return text
