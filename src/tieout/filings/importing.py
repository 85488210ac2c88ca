"""Take filings from disk: single files, full submissions, and the folders of downloaders."""

import gzip
import hashlib
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tieout.core.forms import is_read
from tieout.core.periods.mentions import dates_in
from tieout.db import Connection, Database
from tieout.errors import PermanentError
from tieout.filings import companies, documents, store
from tieout.filings.documents import MAIN, SUBMISSION, KeptDocument
from tieout.filings.models import LOCAL_PREFIX, Company, Filing, FilingState, FormerName
from tieout.filings.naming import accession_of, as_accession, as_cik, name_key
from tieout.parsing import limits, parse
from tieout.parsing.cover import is_release
from tieout.parsing.documents import decoded
from tieout.parsing.errors import USE_THE_FILING
from tieout.parsing.models import CUT_SHORT, Cover, ParsedFiling
from tieout.parsing.ownership.xml import is_ownership

_DOCUMENT_FILE = re.compile(r"(?i)(?<!-index)\.(x?html?|txt|xml|mht(ml)?)(\.gz)?$")
_XML_HEAD = 2_000
_DATELINE_BLOCKS = 25
# A date that is not the dateline's: the end of a period, or a day to come.
_OTHER_DAY = re.compile(r"(?i)\b(?:ended|ending|as of|at|on|through|since) \w+\.? \w+,? \d{4}")
_EXHIBIT_FILE = re.compile(r"(?i)ex(?:hibit|v)?[-_ ]?(13|99)")


@dataclass(frozen=True)
class ImportedFile:
    """A file that may be a filing, with the exhibits that lie beside it."""

    path: Path
    exhibits: tuple[Path, ...] = ()


@dataclass(frozen=True)
class ImportedFiling:
    company: Company
    filing: Filing
    documents: Sequence[KeptDocument]

    def save(self, conn: Connection) -> None:
        """List the filing and keep its documents, unless the store already has it whole."""
        _learn_name(conn, self.company, self.filing)
        store.add(conn, [self.filing])
        accession = self.filing.accession
        known = store.filing(conn, accession, self.filing.cik)
        assert known is not None
        if spoilt := _spoilt(conn, known):
            store.mark_spoilt(conn, known)
            documents.forget(conn, accession, spoilt)
        elif known.parse_id and not known.gap:
            return
        for document in self.documents:
            documents.keep(conn, accession, document)


def sources(path: Path) -> Iterator[ImportedFile]:
    """A file itself, or the files below a folder with each full submission ahead of its parts."""
    if not path.is_dir():
        yield ImportedFile(path)
        return
    folders = defaultdict(list)
    for file in sorted(path.rglob("*")):
        if file.is_file() and _may_be_filing(file):
            folders[file.parent].append(file)
    for folder, files in folders.items():
        if not as_accession(folder.name):
            yield from map(ImportedFile, files)
        elif whole := [file for file in files if _is_submission(file)]:
            yield ImportedFile(whole[0])
        else:
            exhibits = tuple(file for file in files if _EXHIBIT_FILE.search(file.name))
            mains = [ImportedFile(file, exhibits) for file in files if file not in exhibits]
            yield from mains or map(ImportedFile, exhibits)


def read(source: ImportedFile, db: Database, owner: Company | None = None) -> ImportedFiling:
    """Work out which filing a file is. `owner` is the company of a file that does not say."""
    limits.FILE_BYTES.check(source.path.stat().st_size)
    limits.DOCUMENT_BYTES.check(sum(file.stat().st_size for file in source.exhibits))
    exhibits = [
        KeptDocument(file.name, f"EX-{number[1]}", file.read_bytes())
        for file in source.exhibits
        if (number := _EXHIBIT_FILE.search(file.name))
    ]
    return identify(source.path, source.path.read_bytes(), db, owner, exhibits)


def identify(
    path: Path,
    content: bytes,
    db: Database,
    owner: Company | None = None,
    exhibits: Iterable[KeptDocument] = (),
) -> ImportedFiling:
    parsed = parse(content)
    cover = parsed.cover
    company = _company(cover, path.absolute(), db, owner)
    if is_release(cover.form):
        return _release(KeptDocument(path.name, cover.form, content), parsed, company, path, db)
    filed = cover.filed or cover.signed or cover.period_end
    if filed is None or not is_read(cover.form):
        raise PermanentError("It has no cover page that gives its form and period.")
    named = accession_of(path)
    accession = cover.accession or named or _local_accession(content)
    main = KeptDocument(path.name, SUBMISSION if cover.accession else MAIN, content)
    filing = Filing(company.cik, accession, cover.form, filed, cover.period_end)
    if accession.startswith(LOCAL_PREFIX):
        filing = db.run(_lacking, filing) or filing
    return ImportedFiling(company, filing, [main, *exhibits])


def _release(
    exhibit: KeptDocument, parsed: ParsedFiling, company: Company, path: Path, db: Database
) -> ImportedFiling:
    """It joins its report if its folder names one in the store. Otherwise it stands alone."""
    named = as_accession(path.absolute().parent.name)
    report = db.run(store.filing, named, company.cik) if named else None
    if report and report.parse_id:
        return ImportedFiling(company, report, [exhibit])
    opening = " ".join(block.text for block in parsed.blocks[:_DATELINE_BLOCKS] if not block.cells)
    issued = next(iter(dates_in(_OTHER_DAY.sub("", opening))), None)
    if issued is None:
        raise PermanentError(f"It is a release that does not give its date. {USE_THE_FILING}")
    form = exhibit.type.partition(".")[0]
    if not parse(exhibit.content, form=form).sections:
        raise PermanentError(f"It is a release with no table of results. {USE_THE_FILING}")
    filing = Filing(company.cik, _local_accession(exhibit.content), form, issued)
    return ImportedFiling(company, filing, [replace(exhibit, type=MAIN)])


def _local_accession(content: bytes) -> str:
    return LOCAL_PREFIX + hashlib.sha256(content).hexdigest()[:14]


def _lacking(conn: Connection, local: Filing) -> Filing | None:
    """The one filing on EDGAR that a file can be, if the store has something else in its place."""
    alike = [
        listed
        for listed in store.filings_of(conn, local.cik)
        if (listed.form, listed.period_end) == (local.form, local.period_end)
        and not listed.accession.startswith(LOCAL_PREFIX)
    ]
    return alike[0] if len(alike) == 1 and _spoilt(conn, alike[0]) else None


def _spoilt(conn: Connection, known: Filing) -> list[KeptDocument]:
    """The kept documents that an imported copy should replace."""
    kept = documents.kept(conn, known.accession)
    is_unread = known.state is FilingState.GAP or known.gap == CUT_SHORT
    return kept if is_unread else documents.flawed(known, kept)


def _may_be_filing(file: Path) -> bool:
    if file.name.startswith(".") or not (suffix := _DOCUMENT_FILE.search(file.name)):
        return False
    if suffix[1].lower() != "xml":
        return True
    # A report's folder has XBRL and rendered statements in XML, which are no filings.
    try:
        with (gzip.open if suffix[3] else open)(file, "rb") as opened:
            return is_ownership(decoded(opened.read(_XML_HEAD)))
    except (OSError, EOFError, zlib.error):
        return True  # reading it says what is wrong


def _is_submission(file: Path) -> bool:
    stem = file.name.partition(".")[0]
    return stem == "full-submission" or as_accession(stem) is not None


def _company(cover: Cover, path: Path, db: Database, owner: Company | None) -> Company:
    """By the filing's own word, else the user's, else its folder or its name."""
    folder_names = [folder.name for folder in path.parents]
    in_accession_folder = bool(as_accession(folder_names[0]))
    # EDGAR's layout is CIK/ACCESSION; a downloader's is TICKER/FORM/ACCESSION, or CIK for TICKER.
    hints = folder_names[1:3] if in_accession_folder else []
    cik = cover.cik or (owner and owner.cik) or next(filter(None, map(as_cik, hints)), None)
    if cik:
        name = cover.company or (owner and owner.name) or f"CIK {cik}"
        by_downloader = folder_names[3:4] == ["sec-edgar-filings"] and not as_cik(folder_names[2])
        return Company(cik, name, cover.tickers or ((folder_names[2],) if by_downloader else ()))
    for hint in (*hints[1:], cover.company):
        if hint and (stored := db.run(companies.matching, hint)):
            return stored
    raise PermanentError("It does not give its company's CIK. Name the company with --company.")


def _learn_name(conn: Connection, named: Company, filing: Filing) -> None:
    """A company known only from imports takes the name on its newest filing."""
    known = companies.company(conn, named.cik)
    if known is None:
        companies.save(conn, named)
        return
    if filing.spec.is_background:  # an insider's or a letter's spelling may not be the legal name
        return
    filings = store.filings_of(conn, named.cik)
    if any(f.document for f in filings) or name_key(known.name) == name_key(named.name):
        return
    if all(other.filed <= filing.filed for other in filings):
        former = (FormerName(known.name, filing.filed),)
        latest = Company(named.cik, named.name, named.tickers or known.tickers, former)
    else:
        latest = Company(known.cik, known.name, known.tickers, (FormerName(named.name, None),))
    companies.save(conn, latest)
