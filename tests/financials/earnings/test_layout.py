from tests.support.earnings import income_statement
from tests.support.figures import release, years
from tieout.financials.earnings import layout
from tieout.financials.earnings.models import Earnings
from tieout.financials.earnings.reading import read_release
from tieout.financials.earnings.summary import as_text, in_brief


def shown(heading, *filings):
    [table] = layout.tables(Earnings(tuple(map(read_release, filings))))[heading]
    return table.heads, {row.label: table.texts(row, table.power) for row in table.rows}


def test_a_sum_keeps_the_places_that_it_was_printed_with():
    _, rows = shown("Results", release(income_statement(revenue="351.6")))
    assert rows["Revenue"][:2] == ["351.6", "1,000"]


def test_thousands_shown_as_millions_keep_one_place():
    statement = income_statement(revenue="1,351,612", scale="(in thousands, except per share data)")
    _, rows = shown("Results", release(statement))
    assert rows["Revenue"][0] == "1,351.6"


def test_a_release_of_only_the_year_is_shown_as_the_year():
    rows = ["Net sales", "$4,500", "$3,900"], ["Net income", "$640", "$700"]
    annual = release(years("Consolidated Statements of Income", 2025, *rows), quarter=4)
    heads, rows = shown("Quarters", release(income_statement(quarter=3), quarter=3), annual)

    assert heads == ("Q3 FY2025", "FY2025")
    assert rows["Revenue"] == ["1,200", "4,500"]
    assert as_text(in_brief(read_release(annual))).startswith("Results for FY2025: revenue of $4.5")
