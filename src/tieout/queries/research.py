"""A company's published report."""

from tieout.filings.companies import NotInStoreError
from tieout.market import wording
from tieout.market.models import PeerReview, PeerRow
from tieout.queries.base import CompanyRef, SubjectQueries
from tieout.queries.market import MarketQueries
from tieout.research import store
from tieout.research.report.additions import with_additions, with_parts
from tieout.research.report.models import (
    ChapterKey,
    FinancialTable,
    Part,
    Report,
    ReportCell,
)

_MOST_ROWS = 6
_PEERS_SOURCE = "From each company's XBRL facts at the SEC, which cite no passage."


class ResearchQueries(SubjectQueries):
    def published(self, company: CompanyRef) -> Report | None:
        """With open reviews, insiders and peers as they stand today, where the store has them."""
        found = self.company(company)
        report = self._db.run(store.report, found.cik)
        if report is None:
            return None
        report = self._db.run(with_additions, report)
        review = MarketQueries(self._db).peers(found)
        return with_parts(report, ChapterKey.PEERS, "Peers", _of_peers(review) if review else ())

    def research(self, company: CompanyRef) -> Report:
        """The latest published report."""
        found = self.company(company)
        if report := self.published(found):
            return report
        raise NotInStoreError(
            f"No report on {found.name} is published. Run `tieout research {found.symbol}`."
        )


def _of_peers(review: PeerReview) -> list[Part]:
    compared, parts = review.comparison, []
    if len(compared.rows) > 1:
        rows = (
            *map(_of_peer, compared.rows[:_MOST_ROWS]),
            ("Median", tuple(_cell(wording.shown(amount)) for amount in compared.medians)),
        )
        columns = tuple(column.label for column in compared.columns)
        note = " ".join([_PEERS_SOURCE, *wording.comparison_notes(compared)])
        parts.append(Part((), table=FinancialTable("", columns, rows, note)))
    if review.raised:
        signs = tuple((s.label, (_cell(wording.sign_value(s), s.meaning),)) for s in review.raised)
        table = FinancialTable("", ("Value",), signs, wording.SIGNS_ARE)
        parts.append(Part((), "Warning signs", table=table))
    return parts


def _of_peer(row: PeerRow) -> tuple[str, tuple[ReportCell, ...]]:
    source = f"From the XBRL facts of {row.company.name} (CIK {row.company.cik})"
    source += f", for the period ended {row.period_end}." if row.period_end else "."
    return row.company.symbol, tuple(_cell(wording.shown(each), source) for each in row.amounts)


def _cell(text: str, provenance: str = "") -> ReportCell:
    return ReportCell(text, "", provenance, None)
