"""Small untagged reports, for reading and stitching statements.

A row is its label and then its figures as printed, between bars: "Revenue | 100 | 90".
"""

from datetime import date, timedelta

from tests.support.documents import document, heading, item, table
from tieout.core.figures import FigureSource, Origin
from tieout.financials.reported.reading import filing_statements
from tieout.parsing import parse

INCOME = "Consolidated Statements of Income"
BALANCE = "Consolidated Balance Sheets"
CASH_FLOW = "Consolidated Statements of Cash Flows"

_ENDS = {3: "March 31", 6: "June 30", 9: "September 30", 12: "December 31"}
_LENGTHS = {3: "Three Months", 6: "Six Months", 9: "Nine Months", 12: "Year"}


def statement(title, years, *rows, months=12, to=None):
    """Each column is of `months` that end with the month `to`. With `months=0`, of a day."""
    end = _ENDS[to or months or 12]
    over = f"{_LENGTHS[months]} Ended {end}," if months else f"{end},"
    heads = (["", (over, len(years))], ["", *map(str, years)])
    lines = ([cell.strip() for cell in row.split("|")] for row in rows)
    return heading(title) + "<p>(In millions, except per share data)</p>" + table(*heads, *lines)


def report(year, *statements, quarter=4, before=(), after=()):
    """As bytes. `before` goes into the discussion of results, and `after` into the notes."""
    end = date(year + quarter // 4, quarter % 4 * 3 + 1, 1) - timedelta(days=1)
    filler = [f"Paragraph {number} of the report says little." for number in range(120)]
    if quarter < 4:
        body = heading("PART I") + item("1", "Financial Statements", *statements)
        focus = {"DocumentFiscalPeriodFocus": f"Q{quarter}"}
        return document("10-Q", body, period_end=str(end), **focus)
    discussion = item("7", "Management's Discussion and Analysis", *before, *filler * bool(before))
    notes = [*filler * bool(after), *after]
    accounts = item("8", "Financial Statements and Supplementary Data", *statements, *notes)
    return document("10-K", discussion, accounts, period_end=str(end))


def filed(*reports):
    """Each is filed 40 days after its period ends, and its accession is its place in the list."""
    filings = []
    for number, parsed in enumerate(map(parse, reports), 1):
        day = parsed.cover.period_end + timedelta(days=40)
        source = FigureSource(
            origin=Origin.TABLE, accession=str(number), form=parsed.cover.form, filed=day
        )
        filings.append(filing_statements(parsed, source))
    return filings


def in_millions(statement):
    """Each line's figures by its label, with None for a blank."""

    def figure(value):
        return float(value.value / (1 if value.amount.unit == "per_share" else 10**6))

    return {
        line.label: [figure(value) if value else None for value in line.values]
        for line in statement.lines
        if not line.is_heading
    }


def columns(statement):
    return [column.label for column in statement.columns]
