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
_PEERS_SOURCE = "From each company's XBRL facts at the SEC, up to these filings."


class ResearchQueries(SubjectQueries):
    def published(self, company: CompanyRef) -> Report | None:
        """With open reviews, insiders and peers as they stand today, where the store has them."""
        found = self.company(company)
        report = self._db.run(store.report, found.cik)
        if report is None:
            return None
        report = self._db.run(with_additions, report)
        market = MarketQueries(self._db)
        review = market.peers(found)
        return with_parts(
            report, ChapterKey.PEERS, "Peers", _of_peers(market, review) if review else ()
        )

    def research(self, company: CompanyRef) -> Report:
        """The latest published report."""
        found = self.company(company)
        if report := self.published(found):
            return report
        raise NotInStoreError(
            f"No report on {found.name} is published. Run `tieout research {found.symbol}`."
        )


def _of_peers(market: MarketQueries, review: PeerReview) -> list[Part]:
    compared, parts = review.comparison, []
    if len(compared.rows) > 1:
        sourced = [(row, _source(market, row)) for row in compared.rows[:_MOST_ROWS]]
        rows = (
            *(_of_peer(row, source) for row, source in sourced),
            ("Median", tuple(_cell(wording.shown(amount)) for amount in compared.medians)),
        )
        columns = tuple(column.label for column in compared.columns)
        filings = (f"{row.company.symbol}: {source}" for row, source in sourced)
        note = " ".join([_PEERS_SOURCE, *filings, *wording.comparison_notes(compared)])
        parts.append(Part((), table=FinancialTable("", columns, rows, note)))
    if review.raised:
        signs = tuple((s.label, (_cell(wording.sign_value(s), s.meaning),)) for s in review.raised)
        table = FinancialTable("", ("Value",), signs, wording.SIGNS_ARE)
        parts.append(Part((), "Warning signs", table=table))
    return parts


def _source(market: MarketQueries, row: PeerRow) -> str:
    """The newest filing that the row rests on."""
    cited = market.working(row.company.cik, "net_income", end=row.period_end).cited
    if last := max(cited, key=lambda each: each.filed, default=None):
        return f"Form {last.form} filed {last.filed} ({last.accession})."
    return f"CIK {row.company.cik}."


def _of_peer(row: PeerRow, source: str) -> tuple[str, tuple[ReportCell, ...]]:
    return row.company.symbol, tuple(_cell(wording.shown(each), source) for each in row.amounts)


def _cell(text: str, provenance: str = "") -> ReportCell:
    return ReportCell(text, "", provenance, None)
