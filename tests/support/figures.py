"""Small earnings releases and annual reports, for reading figures and series from."""

from datetime import date

from tests.support.documents import document, fact, heading, item, page, table
from tieout.core.figures import FigureSource, Origin
from tieout.financials.figures.packing import unpack
from tieout.financials.figures.store import packed_figures
from tieout.financials.series.building import series_of
from tieout.parsing import parse
from tieout.parsing.models import Exhibit

SEGMENTS = "us-gaap:StatementBusinessSegmentsAxis"
PRODUCTS = "srt:ProductOrServiceAxis"
_ENDS = {1: "March 31", 2: "June 30", 3: "September 30", 4: "December 31"}
_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}


def quarters(title, *rows, quarter=2, year=2025, scale="(in millions, except per share data)"):
    """A titled table of a quarter beside the year before's."""
    heads = (["", (f"Three Months Ended {_ENDS[quarter]},", 2)], ["", str(year), str(year - 1)])
    return heading(title) + f"<p>{scale}</p>" + table(*heads, *rows)


def release(*parts, quarter=2, year=2025):
    opening = (
        f"Example Corp today reported results for the {_ORDINALS[quarter]} quarter of {year},"
        f" which ended {_ENDS[quarter]}, {year}."
    )
    day = f"{year + quarter // 4}-{quarter % 4 * 3 + 1:02d}-25"
    main = document(
        "8-K", item("2.02", "Results of Operations", "See Exhibit 99.1."), period_end=day
    )
    return parse(main, [Exhibit("EX-99.1", page(opening, *parts))])


def tagged_row(label, concept, amounts, member=None):
    """`amounts` are in millions, by year or by "start/end"."""
    spans = {key: key if "/" in str(key) else f"{key}-01-01/{key}-12-31" for key in amounts}
    cells = (
        fact(f"us-gaap:{concept}", f"{abs(amount):,}", spans[key], member=member, **sign)
        for key, amount in amounts.items()
        for sign in [{"sign": "-"} if amount < 0 else {}]
    )
    return [label, *cells]


def years(title, year, *rows):
    heads = (["", ("Year Ended December 31,", 2)], ["", str(year), str(year - 1)])
    return heading(title) + "<p>(in millions)</p>" + table(*heads, *rows)


def annual_report(year, *statements, discussion=()):
    parts = (
        item("7", "Management's Discussion and Analysis", *discussion),
        item("8", "Financial Statements and Supplementary Data", *statements),
    )
    return parse(document("10-K", *parts, period_end=f"{year}-12-31"))


def series_in(*filings):
    """The filings are oldest first, and their accessions are "1", "2" and so on."""
    figures = []
    for number, filing in enumerate(filings, 1):
        source = FigureSource(
            origin=Origin.TABLE, accession=str(number), filed=date(2025, 1, number)
        )
        figures += unpack(packed_figures(filing), source)
    return series_of(figures)
