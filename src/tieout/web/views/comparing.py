"""The comparison of any two of a company's filings."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from tieout.changes import latest
from tieout.changes import store as changes
from tieout.changes.models import Flag, StoredComparison, TopicHistory
from tieout.core.forms import BaseForm
from tieout.db import Database
from tieout.errors import BusyError
from tieout.filings.companies import NotInStoreError
from tieout.filings.models import Company, Filing, FilingState
from tieout.filings.store import filings_of
from tieout.web.subjects import stored_filing

# One takes a second or two of CPU, and anyone who can read the site may ask for one.
_AT_ONCE = threading.BoundedSemaphore(2)
_PATIENCE = 5


def comparable(filings: Sequence[Filing]) -> list[Filing]:
    """Newest first."""
    periodic = (BaseForm.ANNUAL, BaseForm.QUARTERLY)
    return [f for f in filings[::-1] if f.state is FilingState.STORED and f.base_form in periodic]


def choose(db: Database, company: Company, accession: str) -> Filing | None:
    """The filing with that accession, or else the latest 10-K or 10-Q in which text changed."""
    if accession:
        return stored_filing(db, company, accession)
    reports = comparable(db.run(filings_of, company.cik))
    changed = {each.accession for each in db.run(changes.summaries, company.cik) if each.topics}
    telling = (f for f in reports if f.accession in changed and not f.is_amendment)
    return next(telling, reports[0] if reports else None)


def comparison(db: Database, company: Company, new: Filing, old: str) -> StoredComparison | None:
    """Without the accession `old`, the one that a worker made, or None until it has."""
    if not old:
        return db.run(changes.comparison, company.cik, new.accession)
    return _between(db, company, old, new.accession, tuple(db.run(filings_of, company.cik)))


def flagged_since(db: Database, report: Filing) -> list[tuple[Filing, Flag]]:
    """What later 8-Ks flag, such as that its statements can no longer be relied on."""
    later = {
        filing.accession: filing
        for filing in db.run(filings_of, report.cik)
        if filing.base_form is BaseForm.CURRENT and filing.filed >= report.filed
    }
    flags = db.run(changes.flags, report.cik)
    return [(later[f.passage.accession], f) for f in flags if f.passage.accession in later]


def history(db: Database, company: Company, key: str) -> TopicHistory:
    if found := db.run(changes.history, company.cik, key):
        return found
    raise NotInStoreError(f"No stored comparison of {company.name} has that topic.")


@lru_cache(maxsize=16)
def _between(
    db: Database, company: Company, old: str, new: str, inputs: tuple[Filing, ...]
) -> StoredComparison:
    if not _AT_ONCE.acquire(timeout=_PATIENCE):
        raise BusyError("Other comparisons are being made. Try again in a few seconds.")
    try:
        return latest.between(db, company, old, new)
    finally:
        _AT_ONCE.release()
