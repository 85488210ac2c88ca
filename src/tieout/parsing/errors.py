"""What the parser refuses, each with a message that names it: other files, and other pages."""

import re

from tieout.errors import PermanentError

USE_THE_FILING = "Use the filing's main .htm document, or its full submission .txt."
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
_WAIT = "Wait ten minutes and download the filing again."
_OTHER_PAGES = {
    "Request Rate Threshold Exceeded": f"EDGAR's page for too many requests. {_WAIT}",
    "Undeclared Automated Tool": "EDGAR's refusal of a client that gave no name and e-mail"
    " address. Download the filing again with both in the User-Agent.",
    "AccessDenied|Access Denied|NoSuchKey|(?:Page|File|404) Not Found": "EDGAR's error page for a"
    " missing file. Check the address and download the filing again.",
    "(?:temporarily|Service|File) Unavailable": f"EDGAR's page for an outage. {_WAIT}",
    "EDGAR Filing Documents for|Directory List": f"a filing's index page. {USE_THE_FILING}",
    r"(?:Inline )?XBRL Viewer</title>": "EDGAR's viewer, saved without the filing in it."
    " Choose Menu, then Open as HTML, and save that page.",
}
_RENDERED_OWNERSHIP = re.compile(r"<title>\s*SEC FORM\s+[345]\s*</title>", re.I)
_LONGEST_OTHER_PAGE = 200_000


class UnreadableFilingError(PermanentError):
    """The bytes are not a filing that Tieout reads. The message says what they are."""


def refuse_other_files(content: bytes) -> None:
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, content[:2000]):
            raise UnreadableFilingError(f"It is {kind}. {USE_THE_FILING}")


def refuse_other_pages(text: str) -> None:
    """Raises for text that is blank or binary, or that EDGAR serves in place of a filing."""
    if not text or text.isspace():
        raise UnreadableFilingError("It is empty. Download the filing again.")
    head = text[:2000]
    if len(re.findall(r"[\x00-\x08\x0e-\x1f]", head)) * 20 > max(len(head), 200):
        raise UnreadableFilingError(f"It is binary data, not text. {USE_THE_FILING}")
    if _RENDERED_OWNERSHIP.search(head):
        raise UnreadableFilingError(
            "It is EDGAR's picture of a Form 3, 4 or 5, not the form's XML. Take the folder that "
            "begins with xslF345 out of its address, and save that file."
        )
    if len(text) < _LONGEST_OTHER_PAGE and not re.search(r"pursuant\s+to|ix:header", text, re.I):
        for marker, kind in _OTHER_PAGES.items():
            if re.search(marker, text, re.I):
                raise UnreadableFilingError(f"It is {kind}")
