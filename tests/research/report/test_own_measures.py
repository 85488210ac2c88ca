"""What moved revenue, and the company's own measures, from the tables of its discussion."""

from datetime import date

from tests.research.report.test_earnings_quality import texts
from tests.research.report.test_segments import reader_of, shown
from tests.support.documents import heading, table
from tests.support.figures import annual_report, tagged_row, years
from tieout.filings.models import Filing
from tieout.research.facts.rows import FilingRows
from tieout.research.report.essentials.operations.drivers import of_growth
from tieout.research.report.essentials.operations.kpis import own_measures
from tieout.research.writers.quoting.context import FilingContext

FILING = Filing(1, "a", "10-K", date(2025, 2, 1), date(2024, 12, 31), parse_id=1)
DRIVERS = ["", "Volume", "Price", "Foreign Exchange", "Net Sales Change"]


def report_with(*discussion):
    revenue = tagged_row("Revenue", "Revenues", {2024: 1040, 2023: 1000})
    parsed = annual_report(
        2024, years("Statements of Income", 2024, revenue), discussion=discussion
    )
    return reader_of(parsed), FilingRows(FILING, parsed)


def growth(*rows):
    reader, filing = report_with(heading("Net Sales") + table(*rows))
    return of_growth(reader, reader.latest, [(filing, FilingContext(FILING, parsed=filing.parsed))])


def test_growth_is_split_as_the_company_splits_it():
    (part,) = growth(
        DRIVERS,
        ["Spades", "1%", "3%", "(1)%", "3%"],
        ["Rakes", "3%", "7%", "(5)%", "5%"],
        ["Total Company", "2%", "5%", "(3)%", "4%"],
    )

    assert texts(part.claims) == [
        "In fiscal 2024, revenue rose 4%; volume added 2% and price 5%, while currency took off 3%."
    ]
    assert shown(part.table)[1] == ("Rakes", "3%", "7%", "-5%", "5%")


def test_a_table_whose_total_is_not_this_periods_growth_is_not_used():
    assert growth(DRIVERS, ["Total Company", "2%", "9%", "(3)%", "8%"]) == []


def test_impacts_that_are_added_back_to_reach_organic_growth_are_not_given_as_drivers():
    (part,) = growth(
        ["", "Net Sales Growth", "Foreign Exchange Impact", "Organic Sales Growth"],
        ["Total Company", "4%", "3%", "7%"],
    )

    assert texts(part.claims) == ["In fiscal 2024, revenue rose 4% as reported and 7% organically."]


def test_a_headwind_that_is_printed_as_added_back_is_not_told_as_a_tailwind():
    (part,) = growth(
        ["", "Reported Change", "Translation", "Organic Change", "Organic Volume", "Net Pricing"],
        ["Total", "4%", "0.5%", "4.5%", "(1)%", "5.5%"],
    )

    assert texts(part.claims) == [
        "In fiscal 2024, revenue rose 4% as reported and 4.5% organically; price added 5.5%, "
        "while volume took off 1%."
    ]


def test_drivers_may_be_rows():
    (part,) = growth(
        ["", "2024"],
        ["Revenue growth", "4%"],
        ["Impact of acquisitions", "3%"],
        ["Impact of currency translation", "(1)%"],
        ["Organic revenue growth", "2%"],
    )

    assert texts(part.claims) == [
        "In fiscal 2024, revenue rose 4% as reported and 2% organically; acquisitions added 3%, "
        "while currency took off 1%."
    ]


def test_a_rate_of_growth_with_a_column_for_each_basis_says_which_it_is():
    metrics = table(
        ["", ("Year Ended December 31,", 4)],
        ["", ("2024", 2), ("2023", 2)],
        ["", ("Increase/(Decrease)", 4)],
        ["", "USD", "Local", "USD", "Local"],
        ["Garden volume growth", "8%", "11%", "10%", "12%"],
        ["United States", "7%", "7%", "6%", "6%"],
    )
    reader, rows = report_with(heading("Key Metrics") + metrics, "<p>Garden volume rose.</p>")

    (part,) = own_measures(reader, reader.latest, rows, FilingContext(FILING, parsed=rows.parsed))

    assert shown(part.table) == [("Garden volume growth (USD)", "8%", "10%")]


def test_own_measures_are_those_that_the_discussion_speaks_of():
    reader, rows = report_with(
        years(
            "Key Metrics",
            2024,
            ["Active gardeners (in millions)", "12.5", "11.0"],
            ["Sheds painted (in millions)", "3.0", "2.0"],
            ["Renewal rate", "91%", "89%"],
        ),
        "<p>Active gardeners grew in the spring, and our renewal rate rose with them.</p>",
    )

    (part,) = own_measures(reader, reader.latest, rows, FilingContext(FILING, parsed=rows.parsed))

    assert shown(part.table) == [
        ("Active gardeners", "12.5 million", "11.0 million"),
        ("Renewal rate", "91%", "89%"),
    ]


def test_growth_that_is_all_from_operations_is_not_said_again():
    heads = ["", "Operational", "Currency", "Net Sales Change"]

    assert growth(heads, ["Total Company", "4%", "0%", "4%"]) == []


def test_kinds_of_one_measure_are_shown_together():
    fees = years(
        "Key Metrics",
        2024,
        ["Domestic tolls", "$410", "$400"],
        ["Border tolls", "310", "300"],
        ["Bridge tolls", "210", "200"],
    )
    reader, rows = report_with(fees, "<p>Domestic tolls, border tolls and bridge tolls rose.</p>")

    (part,) = own_measures(reader, reader.latest, rows, FilingContext(FILING, parsed=rows.parsed))

    assert [row[0] for row in shown(part.table)] == [
        "Domestic tolls",
        "Border tolls",
        "Bridge tolls",
    ]
