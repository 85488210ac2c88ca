"""The address of each page. They name a company by its CIK, which outlasts its tickers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

from tieout.changes.models import ChangedText
from tieout.core.figures import FigureSource
from tieout.core.periods.models import Period
from tieout.filings.models import Filing
from tieout.financials.models import FiledFact, Statements
from tieout.queries.timeline import TimelineEvent
from tieout.research.models import Citation
from tieout.research.report.models import Part
from tieout.web.views.quotes import name_of


def company(cik: int, *path: object, **query: object) -> str:
    """`company(1, "changes", new="x")` is `/companies/1/changes?new=x`."""
    parts = (quote(str(part), safe="") for part in (cik, *path))
    return with_query("/companies/" + "/".join(parts), **query)


def with_query(path: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def filing(filing: Filing) -> str:
    return company(filing.cik, "filings", filing.accession)


def changes(filing: Filing) -> str:
    return company(filing.cik, "changes", new=filing.accession)


def event(entry: TimelineEvent) -> str:
    """The page that says most about a filing in the news."""
    assert entry.filing
    if entry.filing.spec.is_letter:
        return company(entry.company.cik, "letters")
    if entry.release and entry.release.results:
        return company(entry.company.cik, "earnings")
    return changes(entry.filing) if entry.is_compared else filing(entry.filing)


def block(
    cik: int,
    accession: str,
    parse_id: int | None,
    block_id: int,
    *quotes: str,
    cells: Iterable[int | None] = (),
    characters: Iterable[tuple[int, int] | None] = (),
) -> str:
    """The filing, scrolled to a block in which the quotations and the figures are marked."""
    marked = {
        "quote": list(dict.fromkeys(map(name_of, quotes))),
        "cell": [index for index in dict.fromkeys(cells) if index is not None],
        "at": [f"{span[0]}-{span[1]}" for span in dict.fromkeys(characters) if span],
    }
    page = company(cik, "filings", accession, parse=parse_id, block=block_id, **marked)
    return f"{page}#b{block_id}"


def cell(cik: int, accession: str, parse_id: int | None, block_id: int, index: int | None) -> str:
    """The filing, scrolled to a table's row with one of its cells marked."""
    return block(cik, accession, parse_id, block_id, cells=[index])


def printed(cik: int, source: FigureSource) -> str:
    """A figure's own cell or sentence or, if the filing does not display it, the filing."""
    if source.block_id is None:
        return company(cik, "filings", source.accession)
    place = source.accession or "", source.parse_id, source.block_id
    return block(cik, *place, cells=[source.cell], characters=[source.characters])


def table_file(filing: Filing, parse_id: int, table_id: int, suffix: str) -> str:
    name = f"{table_id}.{suffix}"
    return company(filing.cik, "filings", filing.accession, "tables", name, parse=parse_id)


def citation(cik: int, cited: Citation, *of_the_same_block: Citation) -> str:
    every = (cited, *of_the_same_block)
    return block(
        cik,
        cited.accession,
        cited.parse_id,
        cited.block_id,
        *(each.quote for each in every),
        cells=(each.cell for each in every),
        characters=(each.characters for each in every),
    )


def passage(cik: int, changed: ChangedText) -> str:
    return block(cik, changed.accession, changed.parse_id, changed.block_id, changed.text)


def figure(cik: int, metric: str, period: Period) -> str:
    return company(cik, "financials", metric, period.fiscal_period, period.end)


def fact(cik: int, filed: FiledFact) -> str:
    """Its cell or, if the filing does not display it, the filing."""
    if filed.block_id is None:
        return company(cik, "filings", filed.accession)
    return cell(cik, filed.accession, filed.parse_id, filed.block_id, filed.cell)


@dataclass(frozen=True)
class CompanyLinks:
    """The site's `ReportLinks`."""

    cik: int
    statements: Statements = field(default_factory=Statements)

    def citation(self, cited: Citation, *of_the_same_block: Citation) -> str:
        return citation(self.cik, cited, *of_the_same_block)

    def figure(self, row: str, column: str) -> str | None:
        """The report's table keeps only labels."""
        values = (v for v in self.statements.values if v.metric.label == row)
        value = next((value for value in values if value.period.label == column), None)
        return figure(self.cik, value.metric.key, value.period) if value else None

    def redline(self, part: Part) -> str:
        return f"{company(self.cik, 'changes', new=part.accession)}#topic-{part.topic_key}"
