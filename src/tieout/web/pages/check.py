"""Checking a draft that is pasted or uploaded. It is held in memory, and only for the request."""

import threading
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from tieout.checking import Mark
from tieout.checking.drafts.models import CheckedDraft
from tieout.checking.drafts.reading import LARGEST_FILE, read_draft
from tieout.checking.drafts.tying import assertions_in, check_document
from tieout.db import Database
from tieout.errors import BusyError, PermanentError, TieoutError
from tieout.filings import store as filings
from tieout.queries.checking import stored_checker
from tieout.render.drafts.files import marked_up, suffixes_for
from tieout.render.drafts.page import marked_blocks
from tieout.web import failures, links
from tieout.web.access import CsrfOwed, require_csrf
from tieout.web.downloads import download
from tieout.web.rendering import Page, Render
from tieout.web.site import Store

_LARGEST_BODY = LARGEST_FILE + 2**20
_MOST_ASSERTIONS = 3000
_LONGEST_NAME = 200
_CHECKING = threading.BoundedSemaphore(2)

router = APIRouter()


@dataclass(frozen=True)
class _Submission:
    against: str = ""
    text: str = ""
    file_name: str = ""
    content: bytes = b""
    wants_copy: bool = False


class _InMemory(MultiPartParser):
    spool_max_size = _LARGEST_BODY
    """An upload of more would go to a temporary file."""


async def _submitted(request: Request, owed: CsrfOwed) -> _Submission:
    """The CSRF token is among the form's parts, which can be read only once."""
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        require_csrf("", owed)
        raise HTTPException(415, "Send the form as multipart/form-data.")
    parser = _InMemory(
        request.headers, request.stream(), max_files=1, max_fields=5, max_part_size=_LARGEST_BODY
    )
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(400, error.message) from None
    typed = {name: value for name, value in form.items() if isinstance(value, str)}
    sent = _Submission(
        against=typed.get("against", "").strip()[:_LONGEST_NAME],
        text=typed.get("text", ""),
        wants_copy="download" in typed,
    )
    if isinstance(file := form.get("file"), UploadFile) and file.filename:
        sent = replace(sent, file_name=file.filename[-_LONGEST_NAME:], content=await file.read())
    await form.close()
    require_csrf(typed.get("csrf", ""), owed)
    return sent


@router.get("/check")
def form(page: Render, against: str = "") -> Response:
    return _shown(page, _Submission(against))


@router.post("/check", max_body_size=_LARGEST_BODY)
def check(page: Render, db: Store, sent: Annotated[_Submission, Depends(_submitted)]) -> Response:
    try:
        checked = _checked(db, sent)
        if sent.wants_copy:
            return _copy(checked, sent)
    except TieoutError as error:
        return _shown(page, sent, failures.status_of(error), refusal=str(error))
    filing_of = cache(lambda accession: db.run(filings.filing, accession))

    def link_to(mark: Mark) -> list[str]:
        addresses = (
            links.cell(filing.cik, filing.accession, filing.parse_id, each.block_id, each.cell)
            for each in mark.evidence
            if each.block_id is not None and (filing := filing_of(each.source))
        )
        return list(dict.fromkeys(addresses))

    return _shown(page, sent, checked=checked, blocks=marked_blocks(checked), link_to=link_to)


def _checked(db: Database, sent: _Submission) -> CheckedDraft:
    if not sent.against:
        raise PermanentError("Name the company or the filing to check the draft against.")
    if sent.file_name and sent.text.strip():
        raise PermanentError("Paste a draft or choose a file, but not both.")
    if "\0" in sent.against:
        raise PermanentError("The company's name holds a NUL character.")
    if not _CHECKING.acquire(blocking=False):
        raise BusyError("Two other drafts are being checked. Try again in a moment.")
    try:
        content = sent.content if sent.file_name else sent.text.encode()
        document = read_draft(content, sent.file_name or "Your draft")
        if any(islice(assertions_in(document), _MOST_ASSERTIONS, None)):
            raise PermanentError(
                f"The draft has over {_MOST_ASSERTIONS:,} sentences and cells. "
                "Check it in parts, or with `tieout check`."
            )
        return check_document(document, stored_checker(db, sent.against))
    finally:
        _CHECKING.release()


def _copy(checked: CheckedDraft, sent: _Submission) -> Response:
    """A file comes back in its own format where it can, and pasted text as a page."""
    suffix = suffixes_for(checked.document.format)[0] if sent.file_name else ".html"
    return download(marked_up(checked, suffix), f"checked{suffix}")


def _shown(page: Page, sent: _Submission, status: int = 200, **values: object) -> Response:
    values = {"checked": None, "refusal": ""} | values
    response = page("check.html", status, against=sent.against, text=sent.text, **values)
    response.headers["Cache-Control"] = "no-store"
    return response
