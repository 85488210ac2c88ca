"""Unwraps a file, however it was saved, into the documents of a filing."""

import gzip
import io
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape

from charset_normalizer import from_bytes

from tieout.parsing.errors import (
    MAX_BYTES,
    UnreadableFilingError,
    check_size,
    refuse_other_files,
    refuse_other_pages,
)
from tieout.parsing.models import Exhibit

_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252", "latin_1"]
_WEB_ARCHIVE = re.compile(
    rb"(?:From|MIME-Version|Content-Type):[^<]*(?:<[^<]*){0,3}multipart/related"
)
_DOCUMENT = re.compile(r"<DOCUMENT>\s*<TYPE>[ \t]*([^\r\n<]*)(?:[^<]*<(?!TEXT>)){0,5}[^<]*<TEXT>")
_HEADER_FIELD = re.compile(r"^[ \t]*([A-Z][A-Z ]+):[ \t]+(\S.*)", re.M)
_MARKUP = re.compile(r"<(?:html|body|div|p|font|br|td|pre|span)[\s>/]", re.I)
_ENCODED = re.compile(r"\s*(?:<PDF>|begin \d{3} )")
_HEAD = 20_000


@dataclass(frozen=True, slots=True)
class Document:
    type: str
    """EDGAR's word for it, such as `10-K` or `EX-13`; empty when the file does not say."""
    text: str
    is_cut_short: bool

    @property
    def is_html(self) -> bool:
        return _MARKUP.search(self.text, 0, _HEAD) is not None


@dataclass(frozen=True, slots=True)
class Submission:
    header: dict[str, str]
    """The first value of each field of a full submission's header; empty for one document."""
    documents: list[Document]
    """The main document comes first."""


def unwrap(content: bytes) -> Submission:
    content = _unpacked(content)
    refuse_other_files(content)
    text = decoded(content)
    if "&lt;SEC-DOCUMENT&gt;" in text[:_HEAD]:  # a browser saves a .txt inside a page of its own
        text = unescape(text)
    opening = _DOCUMENT.search(text, 0, 50 * _HEAD)
    if opening is None:
        refuse_other_pages(text)
        return Submission({}, [Document("", text, _is_unclosed_html(text))])
    fields = _HEADER_FIELD.findall(text, 0, opening.start())
    documents = []
    while opening:
        end = text.find("</TEXT>", opening.end())
        body = text[opening.end() : end if end >= 0 else None]
        documents.append(Document(opening[1].strip().upper(), body, is_cut_short=end < 0))
        opening = _DOCUMENT.search(text, end) if end >= 0 else None
    return Submission({name: value.strip() for name, value in reversed(fields)}, documents)


def exhibits_of(kind: str, enclosed: list[Document], given: Sequence[Exhibit]) -> list[Document]:
    """The readable exhibits of one kind, such as `EX-99`, from the submission or beside it."""

    def is_wanted(exhibit_type: str) -> bool:
        return re.fullmatch(rf"{kind}(?:[.(A-Z][\w.()]{{0,12}})?", exhibit_type) is not None

    found = [document for document in enclosed if is_wanted(document.type)] or [
        _exhibit(exhibit) for exhibit in given if is_wanted(exhibit.type.upper())
    ]
    return [document for document in found if not _ENCODED.match(document.text)]


def _exhibit(exhibit: Exhibit) -> Document:
    try:
        document = unwrap(exhibit.content).documents[0]
    except UnreadableFilingError as error:
        raise UnreadableFilingError(
            f"Its exhibit {exhibit.type} cannot be read. {error}"
        ) from error
    return Document(exhibit.type.upper(), document.text, document.is_cut_short)


def _is_unclosed_html(text: str) -> bool:
    opens = re.search(r"<html[\s>]", text[:_HEAD], re.I)
    return bool(opens) and not re.search("</(?:html|body)", text[-_HEAD:], re.I)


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


def decoded(content: bytes) -> str:
    guesses = from_bytes(content, cp_isolation=_ENCODINGS, threshold=99, preemptive_behaviour=False)
    # Valid UTF-8 is nothing else, though "â‚¬" can score better than "€".
    return str(next((g for g in guesses if "utf_8" in g.could_be_from_charset), guesses.best()))
