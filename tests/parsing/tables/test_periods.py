import pytest

from tests.parsing.tables.reading import periods, row, tables_of, values
from tests.support.documents import heading, page, table
from tieout.parsing import parse

SECOND_QUARTER = {"form": "10-Q", "period_end": "2024-06-30"}


def test_stacked_headers_give_quarters_and_years_to_date():
    [read] = tables_of(
        table(
            ["", ("THREE MONTHS ENDED JUNE 30,", 2), ("SIX MONTHS ENDED JUNE 30,", 2)],
            ["", "2024", "2023", "2024", "2023"],
            ["Sales", "$1", "$2", "$3", "$4"],
        ),
        **SECOND_QUARTER,
    )
    assert periods(read, "Sales") == ["Q2 FY2024", "Q2 FY2023", "H1 FY2024", "H1 FY2023"]


def test_bare_years_take_their_days_from_the_sentence_before():
    [read] = tables_of(
        "The following table shows loans as of June 30, 2024 and December 31, 2023:",
        table(["", "2024", "2023"], ["Loans", "$1", "$2"]),
        **SECOND_QUARTER,
    )
    assert periods(read, "Loans") == ["2024-06-30", "2023-12-31"]


@pytest.mark.parametrize("year", [2024, 2025])
def test_a_fiscal_year_is_named_as_the_company_names_it(year):
    [read] = tables_of(
        table(["", f"Fiscal {year}", f"Fiscal {year - 1}"], ["Sales", "$1", "$2"]),
        period_end="2025-01-31",
    )
    assert [str(cell.period.end) for cell in read.cells] == ["2025-01-31", "2024-01-31"]


def test_opening_and_closing_balances_are_instants_at_the_edges_of_their_column():
    [read] = tables_of(
        table(
            ["", "2024", "2023"],
            ["Balance, beginning of year", "$150", "$110"],
            ["Additions", "25", "40"],
            ["Allowance", "$175", "$150"],
        )
    )
    assert periods(read, "Balance, beginning of year") == ["2023-12-31", "2022-12-31"]
    assert periods(read, "Additions") == ["FY2024", "FY2023"]
    assert periods(read, "Allowance") == ["2024-12-31", "2023-12-31"]


def test_a_movement_lies_between_the_balances_around_it():
    [read] = tables_of(
        table(
            ["", "Shares", "Total Equity"],
            ["Balance at January 1, 2024", "10", "$100"],
            ["Issued", "2", "30"],
            ["Balance at December 31, 2024", "12", "$130"],
            ["Exercisable", "5", ""],
        )
    )
    assert [each.cells[-1].period.label for each in read.rows] == [
        "2023-12-31",
        "FY2024",
        "2024-12-31",
        "2024-12-31",
    ]


def test_what_falls_due_is_dated_at_the_balance_sheet():
    [read] = tables_of(table(["", "Leases"], ["2025", "$5"], ["2026", "4"], ["Thereafter", "9"]))
    assert {cell.period.label for cell in read.cells} == {"2024-12-31"}


def test_a_date_in_a_name_is_not_a_period():
    [read] = tables_of(table(["", "Principal"], ["Notes due March 1, 2024", "$5"]))
    assert [cell.period for cell in read.cells] == [None]


def test_years_hold_balances_if_the_balance_sheet_prints_the_same_numbers():
    _, parts = tables_of(
        heading("Balance Sheets"),
        table(["", "December 31, 2024", "December 31, 2023"], ["Stock", "$4,317", "$3,952"]),
        heading("Stock"),
        table(["", "2024", "2023"], ["Steel", "$17", "$52"], ["All", "$4,317", "$3,952"]),
    )
    assert periods(parts, "Steel") == ["2024-12-31", "2023-12-31"]


RELEASE = (
    "Example Corp Reports Results for the Second Quarter of Fiscal 2026",
    "Revenue rose in the second quarter ended July 27, 2025.",
    table(
        ["($ in millions)", ("GAAP", 3), ("Change", 2), "Outlook"],
        ["", "Q2 FY26", "Q1 FY26", "Q2 FY25", "Q/Q", "Y/Y", "Q3 FY26"],
        ["Revenue", "$460", "$440", "$300", "5%", "53%", "$500 - $520"],
    ),
)


@pytest.mark.parametrize("first_lines", [["Exhibit 99.1"], []])
def test_a_release_is_read_without_its_report(first_lines):
    filing = parse(page(*first_lines, *RELEASE))
    [read] = filing.tables
    assert filing.cover.form.startswith("EX-99")
    assert [
        (c.name, c.period.label, c.changed_from and c.changed_from.label) for c in read.columns
    ] == [
        ("GAAP", "Q2 FY2026", None),
        ("GAAP", "Q1 FY2026", None),
        ("GAAP", "Q2 FY2025", None),
        ("Change Q/Q", "Q2 FY2026", "Q1 FY2026"),
        ("Change Y/Y", "Q2 FY2026", "Q2 FY2025"),
        ("Outlook", "Q3 FY2026", None),
    ]
    assert str(read.columns[0].period.end) == "2025-07-27"
    assert (values(read, "Revenue")[-1], row(read, "Revenue").cells[-1].high.value) == (5e8, 5.2e8)


def test_quarters_belong_to_the_year_that_heads_their_rows():
    [read] = tables_of(
        table(
            ["", "First Quarter", "Second Quarter"],
            ["Year ended December 31, 2023"],
            ["Sales", "$1", "$2"],
        )
    )
    assert periods(read, "Sales") == ["Q1 FY2023", "Q2 FY2023"]


def test_a_column_of_years_dates_its_rows():
    [read] = tables_of(
        table(
            ["Segment", "", "Sales", "Profit"],
            ["Pumps", "2024", "$9", "$1"],
            ["", "2023", "8", "2"],
        )
    )
    assert [each.cells[-1].period.label for each in read.rows] == ["FY2024", "FY2023"]


def test_headers_hold_past_a_subheading():
    _, second = tables_of(
        table(["(In millions)", "2024", "2023"], ["Sales", "$1", "$2"]),
        heading("Valves"),
        table(["Sales", "$3", "$4"], ["Profit", "1", "2"]),
    )
    assert (second.title, periods(second, "Sales")) == ("Valves", ["FY2024", "FY2023"])
    assert values(second, "Sales") == [3e6, 4e6]


@pytest.mark.parametrize("name", ["2021 acquisitions", "2021 Restructuring Plan"])
def test_a_year_in_a_name_dates_nothing(name):
    [read] = tables_of(
        f"The amounts recorded for the {name} are as follows:",
        table(["", "Acme", "Zenith"], ["Goodwill", "$1,250", "$1,100"]),
    )
    assert periods(read, "Goodwill") == [None, None]


def test_columns_between_two_days_are_of_the_time_between_whatever_the_caption_says():
    [read] = tables_of(
        "The changes for the years ended December 31, 2024 and 2023 were as follows:",
        table(
            ["", "December 31, 2022", "Gains", "Sales", "December 31, 2023"],
            ["Bonds", "$1,250", "31", "(12)", "$1,269"],
        ),
    )
    assert periods(read, "Bonds") == ["2022-12-31", "FY2023", "FY2023", "2023-12-31"]


def test_an_opening_balance_keeps_its_day_under_a_dated_span():
    months = ("Six Months Ended June 30, 2024", 2)
    [read] = tables_of(
        table(
            ["", months],
            ["", "Severance", "Other"],
            ["Balance at December 31, 2023", "$30", "$3"],
            ["Charges", "12", "4"],
        ),
    )
    assert periods(read, "Balance at December 31, 2023") == ["2023-12-31"] * 2


def test_quarters_under_a_title_of_trailing_quarters_each_end_a_year():
    heads = ["", "Q3 2024", "Q4 2024"]
    [read] = tables_of(
        heading("Cash Flow - Trailing 4-Quarters"), table(heads, ["Cash", "$9", "$8"])
    )
    assert [column.period.months for column in read.columns] == [12, 12]


def test_a_change_after_a_column_of_the_past_is_that_of_the_newest_period():
    heads = ["", "Q4 2024", "Q4 2023", "Y/Y", "Q3 2024", "Q/Q", "vs. Q4 2023"]
    [read] = tables_of(table(heads, ["Sales", "$110", "$100", "10%", "$105", "5%", "10%"]))
    changes = [(c.period.label, c.changed_from.label) for c in read.columns if c.is_change]
    assert changes == [("Q4 FY2024", base) for base in ("Q4 FY2023", "Q3 FY2024", "Q4 FY2023")]


@pytest.mark.parametrize("heads", [["Dec-24", "Sep-24"], ["31-Dec-24", "30-Sep-24"]])
def test_a_year_of_two_digits_after_a_month(heads):
    [read] = tables_of(table(["", *heads], ["Cash", "$110", "$100"]))
    assert [str(column.period.end) for column in read.columns] == ["2024-12-31", "2024-09-30"]


def test_a_column_headed_by_a_percent_sign_is_not_joined_to_the_year_before_it():
    [read] = tables_of(table(["", "2024", "2023", "%"], ["Sales", "$110", "$100", "10%"]))
    assert [column.header for column in read.columns] == ["2024", "2023", "%"]
