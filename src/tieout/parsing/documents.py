"""Unwraps a file, however it was saved, into the documents of a filing."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from html import unescape
from itertools import chain
from typing import BinaryIO

from charset_normalizer import from_bytes

from tieout.core.forms import FORMS
from tieout.parsing import limits
from tieout.parsing.errors import UnreadableFilingError, refuse_other_files, refuse_other_pages
from tieout.parsing.limits import Budget
from tieout.parsing.models import Exhibit

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
_WEB_ARCHIVE = re.compile(
    rb"(?:From|MIME-Version|Content-Type):[^<]*(?:<[^<]*){0,3}multipart/related"
)
_DOCUMENT = re.compile(
    rb"<DOCUMENT>\s*+<TYPE>[ \t]*+([^\r\n<]*+)(?:[^<]*+<(?!TEXT>)){0,5}[^<]*+<TEXT>"
)
_END = b"</TEXT>"
_HEADER_FIELD = re.compile(r"^[ \t]*([A-Z][A-Z ]+):[ \t]+(\S.*)", re.M)
_MARKUP = re.compile(r"<(?:html|body|div|p|font|br|td|pre|span)[\s>/]", re.I)
_ENCODED = re.compile(rb"\s*(?:<PDF>|begin \d{3} )")
_EXHIBIT_TYPES = tuple(exhibit.type for form in FORMS for exhibit in form.exhibits)
TEXT_DOCUMENTS = {form.text_document: form.name for form in FORMS if form.text_document}
"""The type of each document that stands in for a PDF, with the form that it is the text of."""
_HEAD = 20_000
_CHUNK = 2**20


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
    """The main document comes first. One that no form reads, such as an image, has no text."""


def unwrap(content: bytes | BinaryIO, budget: Budget) -> Submission:
    chunks = _unzipped(io.BytesIO(content) if isinstance(content, bytes) else content)
    head = next(chunks, b"")
    if not _WEB_ARCHIVE.match(head[:2000]):
        refuse_other_files(head)
        if _DOCUMENT.search(head):
            return _submission(head, chunks, budget)
    whole = _joined(chain([head], chunks), budget)
    text = as_text(whole)
    if "&lt;SEC-DOCUMENT&gt;" in text[:_HEAD]:  # a browser saves a .txt inside a page of its own
        limits.TAGS.check(text.count("&"))
        text = unescape(text)
    if "<DOCUMENT>" in text[:_CHUNK] and _DOCUMENT.search(text[:_CHUNK].encode()):
        whole, text = text.encode(), ""
        return _submission(whole, iter(()), Budget())
    refuse_other_pages(text)
    return Submission({}, [Document("", text, _is_unclosed_html(text))])


def _unzipped(file: BinaryIO) -> Iterator[bytes]:
    if not file.seekable():  # a pipe
        file = io.BytesIO(_joined(iter(partial(file.read, _CHUNK), b""), Budget()))
    is_zipped = file.read(2) == b"\x1f\x8b"
    limits.FILE_BYTES.check(file.seek(0, io.SEEK_END))
    file.seek(0)
    source = gzip.GzipFile(fileobj=file, mode="rb") if is_zipped else file
    try:
        while chunk := source.read(_CHUNK):
            limits.FILE_BYTES.check(source.tell())
            yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        message = "It is a damaged or incomplete gzip file. Download it again."
        raise UnreadableFilingError(message) from error


def _joined(chunks: Iterable[bytes], budget: Budget) -> bytes:
    joined = io.BytesIO()
    for chunk in chunks:
        budget.spend(limits.DOCUMENT_BYTES, joined.write(chunk))
    return joined.getvalue()


def _submission(head: bytes, chunks: Iterator[bytes], budget: Budget) -> Submission:
    """Most of a large one is images and data, which pass through here and are not kept."""
    fields = _HEADER_FIELD.findall(decoded(head.partition(b"<DOCUMENT>")[0]))
    unread = bytearray(head)
    documents: list[Document] = []
    while (kind := _next_type(unread, chunks)) is not None:
        limits.DOCUMENTS.check(len(documents) + 1)
        is_wanted = not documents or kind.startswith(_EXHIBIT_TYPES) or kind in TEXT_DOCUMENTS
        is_read = is_wanted and not _ENCODED.match(unread)
        body = _joined((piece for piece in _body(unread, chunks) if is_read), budget)
        documents.append(Document(kind, decoded(body), is_cut_short=not unread))
    documents.sort(key=lambda document: document.type not in TEXT_DOCUMENTS)
    return Submission({name: value.strip() for name, value in reversed(fields)}, documents)


def _next_type(unread: bytearray, chunks: Iterator[bytes]) -> str | None:
    """Moves on to the text of the next document, with its beginning in hand."""
    while not (opening := _DOCUMENT.search(unread)) or len(unread) - opening.end() < _HEAD:
        if not (chunk := next(chunks, b"")):
            break
        del unread[: opening.start() if opening else -_HEAD]
        unread += chunk
        limits.DOCUMENTS.check(unread.count(b"<DOCUMENT>"))
    if opening is None:
        return None
    kind = decoded(bytes(opening[1])).strip().upper()
    del unread[: opening.end()]
    return kind


def _body(unread: bytearray, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Up to the closing tag, or to the end of a file that is cut short."""
    while (end := unread.find(_END)) < 0 and (chunk := next(chunks, b"")):
        yield bytes(unread[: -len(_END)])
        del unread[: -len(_END)]
        unread += chunk
    end = end if end >= 0 else len(unread)
    yield bytes(unread[:end])
    del unread[:end]


def exhibits_of(
    kind: str, enclosed: list[Document], given: Sequence[Exhibit], budget: Budget
) -> list[Document]:
    """The readable exhibits of one kind, such as `EX-99`, from the submission or beside it."""

    def is_wanted(exhibit_type: str) -> bool:
        return re.fullmatch(rf"{kind}(?:[.(A-Z][\w.()]{{0,12}})?", exhibit_type) is not None

    limits.DOCUMENTS.check(len(given))
    found = [document for document in enclosed if is_wanted(document.type)] or [
        _exhibit(exhibit, budget)
        for exhibit in given
        if is_wanted(exhibit.type.upper()) and not _ENCODED.match(exhibit.content)
    ]
    return [document for document in found if document.text]


def _exhibit(exhibit: Exhibit, budget: Budget) -> Document:
    try:
        document = unwrap(exhibit.content, budget).documents[0]
    except UnreadableFilingError as error:
        raise UnreadableFilingError(
            f"Its exhibit {exhibit.type} cannot be read. {error}"
        ) from error
    return Document(exhibit.type.upper(), document.text, document.is_cut_short)


def _is_unclosed_html(text: str) -> bool:
    opens = re.search(r"<html[\s>]", text[:_HEAD], re.I)
    return bool(opens) and not re.search("</(?:html|body)", text[-_HEAD:], re.I)


def as_text(content: bytes) -> str:
    """Of a page that a browser saved as one MHTML file, the page."""
    return decoded(_page_of(content) if _WEB_ARCHIVE.match(content[:2000]) else content)


def _page_of(archive: bytes) -> bytes:
    """The largest page in an MHTML file: EDGAR's viewer keeps the filing in a frame."""
    import email

    limits.RUNS.check(archive.count(b"\n"))
    limits.DOCUMENTS.check(archive.count(b"\n--"))

    pages = (
        part.get_payload(decode=True)
        for part in email.message_from_bytes(archive).walk()
        if "html" in part.get_content_type()
    )
    return max((page for page in pages if isinstance(page, bytes)), key=len, default=b"")


def decoded(content: bytes) -> str:
    # With no sample to score, the first encoding that fits wins: "â‚¬" can outscore "€".
    return str(
        from_bytes(
            content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        ).best()
    )
