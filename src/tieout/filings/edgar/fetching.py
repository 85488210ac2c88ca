"""Get one filing's documents, from the store or else from EDGAR, and parse them."""

from contextlib import suppress

from tieout.db import Database
from tieout.edgar import replies
from tieout.edgar.client import Edgar
from tieout.edgar.errors import NotOnEdgarError
from tieout.filings import documents
from tieout.filings.documents import INDEX, MAIN, SUBMISSION, Document
from tieout.filings.models import Filing
from tieout.parsing import parse
from tieout.parsing.models import Exhibit, ParsedFiling

_TEXT_FILES = (".htm", ".html", ".txt")


class FilingSource:
    """Each document is committed as it arrives, so a job that runs again fetches nothing twice."""

    def __init__(self, filing: Filing, db: Database, edgar: Edgar) -> None:
        self._filing = filing
        self._db = db
        self._edgar = edgar
        self._kept = db.run(documents.kept, filing.accession)

    def read(self) -> ParsedFiling:
        if not self._first(MAIN, SUBMISSION):
            self._fetch_main()
        parsed = self._parse()
        # Only EDGAR's own listing names a document, and an import should need no network.
        if parsed.missing_exhibits and self._filing.document and not self._first(SUBMISSION):
            with suppress(NotOnEdgarError):
                self._fetch_exhibits(parsed.missing_exhibits)
                return self._parse()
        return parsed

    def _parse(self) -> ParsedFiling:
        whole = self._first(SUBMISSION) or self._first(MAIN)
        assert whole is not None
        exhibits = [Exhibit(d.type, d.content) for d in self._kept if d.type.startswith("EX-")]
        return parse(whole.content, exhibits if whole.type == MAIN else (), form=self._filing.form)

    def _fetch_main(self) -> None:
        name = self._filing.document
        if not name.lower().endswith(_TEXT_FILES):
            self._fetch_submission()
            return
        try:
            self._fetch(name, MAIN)
        except NotOnEdgarError as missing:
            try:
                self._fetch_submission()
            except NotOnEdgarError:
                raise missing from None

    def _fetch_exhibits(self, types: tuple[str, ...]) -> None:
        # The whole submission has them too, but with every image and schema it can be 100 MB.
        try:
            index = self._fetch(f"{self._filing.accession}-index.html", INDEX)
            for attachment in replies.attachments(index.content):
                wanted = attachment.type.partition(".")[0] in types
                if wanted and attachment.name.lower().endswith(_TEXT_FILES):
                    self._fetch(attachment.name, attachment.type)
        except NotOnEdgarError:
            self._fetch_submission()

    def _fetch_submission(self) -> None:
        self._fetch(f"{self._filing.accession}.txt", SUBMISSION)

    def _fetch(self, name: str, kind: str) -> Document:
        if document := next((kept for kept in self._kept if kept.name == name), None):
            return document
        filing = self._filing
        document = Document(name, kind, self._edgar.document(filing.cik, filing.accession, name))
        self._db.run(documents.keep, filing.accession, document)
        self._kept.append(document)
        return document

    def _first(self, *types: str) -> Document | None:
        return next((document for document in self._kept if document.type in types), None)
