"""Get one filing's documents, from the store or else from EDGAR, and parse them."""

from dataclasses import replace

from tieout.db import Database
from tieout.edgar import replies
from tieout.edgar.client import Edgar
from tieout.edgar.errors import BadReplyError, NotOnEdgarError
from tieout.filings import documents, store
from tieout.filings.documents import INDEX, MAIN, SUBMISSION, KeptDocument
from tieout.filings.models import Filing
from tieout.parsing import parse
from tieout.parsing.models import Exhibit, ParsedFiling

_TEXT_FILES = (".htm", ".html", ".txt")


class FilingSource:
    """Each document is committed as it arrives, so a job that runs again fetches nothing twice."""

    def __init__(self, filing: Filing, db: Database, edgar: Edgar, *, is_last_try: bool) -> None:
        """On the last try, a file that EDGAR still sends wrong counts as one that it lacks."""
        self._filing = filing
        self._db = db
        self._edgar = edgar
        self._is_last_try = is_last_try
        self._kept = db.run(documents.kept, filing.accession)

    def read(self) -> ParsedFiling:
        # A kept index shows that an earlier try began on the exhibits, and it may not have all.
        began_exhibits = self._first(INDEX) is not None
        self._drop_flawed()
        if not self._first(MAIN, SUBMISSION):
            self._fetch_main()
        parsed = self._parse()
        # Only EDGAR's own listing names a document, and an import should need no network.
        if not self._filing.document or self._first(SUBMISSION):
            return parsed
        if not parsed.missing_exhibits and not began_exhibits:
            return parsed
        types, had = tuple(exhibit.type for exhibit in self._filing.spec.exhibits), len(self._kept)
        try:
            self._fetch_exhibits(types)
        except NotOnEdgarError:
            return replace(parsed, missing_exhibits=parsed.missing_exhibits or types)
        return self._parse() if len(self._kept) > had else parsed

    def _drop_flawed(self) -> None:
        """Where EDGAR has the filing. Of any other, a part is better than nothing."""
        filing = self._filing
        flawed = documents.flawed(filing, self._kept)
        if flawed and (filing.document or self._db.run(store.is_seen, filing)):
            self._db.run(store.mark_spoilt, filing)
            self._db.run(documents.forget, filing.accession, flawed)
            self._kept = [document for document in self._kept if document not in flawed]

    def _parse(self) -> ParsedFiling:
        whole = self._first(SUBMISSION) or self._first(MAIN)
        assert whole is not None
        exhibits = [Exhibit(d.type, d.content) for d in self._kept if d.type.startswith("EX-")]
        return parse(whole.content, exhibits if whole.type == MAIN else (), form=self._filing.form)

    def _fetch_main(self) -> None:
        # A folder in the name is a stylesheet's, and gives a picture of the XML that is filed.
        name = self._filing.document.rpartition("/")[2]
        if not name.lower().endswith((*_TEXT_FILES, ".xml")):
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

    def _fetch(self, name: str, kind: str) -> KeptDocument:
        if document := next((d for d in self._kept if d.name in (name, f"{name}.gz")), None):
            return document
        filing = self._filing
        has_cover = documents.has_cover(filing, name)
        try:
            content = self._edgar.document(
                filing.filer, filing.accession, name, has_cover=has_cover
            )
        except BadReplyError as error:
            if not self._is_last_try:
                raise
            self._db.run(store.mark_awaited, [filing])
            raise NotOnEdgarError(str(error)) from error
        document = KeptDocument(name, kind, content)
        self._db.run(documents.keep, filing.accession, document)
        self._kept.append(document)
        return document

    def _first(self, *types: str) -> KeptDocument | None:
        return next((document for document in self._kept if document.type in types), None)
