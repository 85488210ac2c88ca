"""What changed between a company's filings, and in one topic over the years."""

import threading
from functools import lru_cache

from tieout.changes import latest, store
from tieout.changes.captions import RedlineCaption
from tieout.changes.models import Flag, StoredComparison, TimelineEntry, TopicHistory
from tieout.changes.timeline import timeline
from tieout.db import Connection, Database
from tieout.errors import BusyError
from tieout.filings.companies import NotInStoreError
from tieout.filings.models import Company, Filing
from tieout.queries.base import CompanyRef
from tieout.queries.filings import FilingQueries

# A comparison takes a second or two of CPU, and anyone who can read the site may ask for one.
_AT_ONCE = threading.BoundedSemaphore(2)
_PATIENCE = 5


class ChangeQueries(FilingQueries):
    def changes(
        self,
        company: CompanyRef,
        *,
        form: str | None = None,
        accession: str | None = None,
        against: str | None = None,
    ) -> StoredComparison:
        """What changed in the filing with this accession, or else in the latest 10-K or 10-Q.

        It is set against the one before it unless another is named, and made now if it is due.
        """
        found = self.company(company)
        if not against:
            return latest.comparison_of(self._db, found, form, accession)
        new = accession or latest.filing_of(self._db, found, form).accession
        return _between(self._db, found, against, new, tuple(self.filings(found)))

    def ready_changes(self, filing: Filing, against: str = "") -> StoredComparison | None:
        """As `changes`, but it stores nothing: None until a worker has made the usual one."""
        if against:
            return self.changes(filing.cik, accession=filing.accession, against=against)
        return self._db.run(store.comparison, filing.cik, filing.accession)

    def comparable_filings(self, company: CompanyRef) -> list[Filing]:
        """Newest first."""
        return [filing for filing in self.filings(company)[::-1] if filing.spec.is_compared]

    def last_changed_filing(self, company: Company) -> Filing | None:
        """The latest 10-K or 10-Q in which text changed, or else the latest."""
        reports = self.comparable_filings(company)
        summaries = self._db.run(store.summaries, company.cik)
        changed = {summary.accession for summary in summaries if summary.topics}
        telling = (f for f in reports if f.accession in changed and not f.is_amendment)
        return next(telling, reports[0] if reports else None)

    def flags_since(self, report: Filing) -> list[tuple[Filing, Flag]]:
        """What later 8-Ks flag, such as that its statements can no longer be relied on."""
        later = {
            filing.accession: filing
            for filing in self.filings(report.cik)
            if filing.spec.is_current and filing.filed >= report.filed
        }
        flags = self._db.run(store.flags, report.cik)
        return [(later[f.passage.accession], f) for f in flags if f.passage.accession in later]

    def redline_caption(self, stored: StoredComparison) -> RedlineCaption:
        earlier = " and ".join(filing.label for filing in stored.earlier) or "no earlier filing"
        return RedlineCaption(
            title=self.company(stored.filing.cik).name,
            subtitle=f"{stored.filing.label}, compared with {earlier}",
            warnings=[
                f"The later {filing.label} reports a {flag.kind}: {flag.passage.text}"
                for filing, flag in latest.events_since(self._db, stored.filing)
            ],
            topic_notes=self._db.run(_origins, stored),
        )

    def change_history(self, company: CompanyRef) -> list[TimelineEntry]:
        """Every filing with how much of it changed, oldest first. What is due is made now."""
        found = self.company(company)
        latest.bring_up_to_date(self._db, found.cik)
        return self._db.run(timeline, found)

    def topic_history(self, company: CompanyRef, key: str) -> TopicHistory:
        found = self.company(company)
        if history := self._db.run(store.history, found.cik, key):
            return history
        raise NotInStoreError(f"No stored comparison of {found.name} has that topic.")


def _origins(conn: Connection, stored: StoredComparison) -> dict[str, str]:
    """For the topics that an earlier stored filing is known to have introduced."""
    origins = {}
    for topic in stored.comparison.topics:
        past = store.history(conn, stored.filing.cik, topic.key)
        if past and past.is_first_ever and past.first_seen.filed < stored.filing.filed:
            origins[topic.key] = f"First appeared in the {past.first_seen.label}."
    return origins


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
