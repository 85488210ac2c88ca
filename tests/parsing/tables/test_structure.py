from dataclasses import replace

from tests.parsing.tables.reading import decimals, indented, periods, row, tables_of, values
from tests.support.documents import document, heading, page_break, table
from tieout.parsing import parse
from tieout.parsing.models import Cell
from tieout.parsing.tables.finding import matching

YEARS = ["(In millions)", "2024", "2023"]
INCOME = table(
    YEARS,
    ["Sales:"],
    [indented("Pumps"), "$610", "$505"],
    [indented("Valves"), "320", "290"],
    [indented("Total sales", 20), "930", "795"],
    ["Cost of sales", "510", "444"],
    ["Gross profit", "420", "351"],
    ["Research", "95", "80"],
    ["Selling", "110", "102"],
    ["", "205", "182"],
    ["Operating income", "$215", "$169"],
)


def test_rows_lie_under_their_headings():
    [read] = tables_of(INCOME)
    assert [each.path for each in read.rows[:5]] == [(), ("Sales",), ("Sales",), ("Sales",), ()]
    assert read.rows[0].is_heading


def test_parts_that_are_set_in_above_their_sum_are_not_under_the_row_before():
    [read] = tables_of(
        table(
            YEARS,
            ["Receivables", "$787", "$895"],
            [indented("Raw materials"), "420", "353"],
            [indented("Finished goods"), "470", "858"],
            ["Inventories", "890", "1,211"],
        )
    )
    assert row(read, "Finished goods").path == ()


def test_statements_with_nothing_between_them_keep_their_own_names():
    first, second = tables_of(
        "Our year is over.",
        "Our results were good.",
        table(["Statements of Income", ("Year Ended December 31,", 2)], YEARS, ["Tax", "$9", "$7"]),
        table(["Balance Sheets", ("December 31,", 2)], YEARS, ["Cash", "$312", "$287"]),
    )
    assert (first.title, second.title) == ("Statements of Income", "Balance Sheets")


def test_footing_finds_totals_and_which_way_their_parts_run():
    [read] = tables_of(INCOME)
    assert {index: each.parts for index, each in enumerate(read.rows) if each.is_total} == {
        3: ((1, 1), (2, 1)),
        5: ((3, 1), (4, -1)),
        8: ((6, 1), (7, 1)),
        9: ((5, 1), (8, -1)),
    }


def test_a_total_that_does_not_foot_has_no_parts():
    [read] = tables_of(table(YEARS, ["A", "410", "300"], ["B", "220", "1"], ["Total", "700", "9"]))
    assert (row(read, "Total").is_total, row(read, "Total").parts) == (True, ())


def test_headers_stack_and_name_their_column():
    [read] = tables_of(
        table(
            ["", ("Pumps", 2), ("Valves", 2)],
            ["", "2024", "2023", "2024", "2023"],
            ["Sales", "$1", "$2", "$3", "$4"],
        )
    )
    assert read.columns[2].headers == ("Valves", "2024")
    assert [column.name for column in read.columns] == ["Pumps", "Pumps", "Valves", "Valves"]


def test_footnote_marks_leave_labels_and_figures():
    [read] = tables_of(
        table(
            YEARS,
            ["Sales (1)(2)", "$120(a)", "(5)"],
            ["Backlog<sup>3</sup>", "340<sup>4</sup>", "7"],
            ["Level 3", "1", "2"],
        )
    )
    assert [(each.label, each.marks) for each in read.rows] == [
        ("Sales", ("1", "2")),
        ("Backlog", ("3",)),
        ("Level 3", ()),
    ]
    assert values(read, "Sales") == decimals("120e6 -5e6")
    assert (values(read, "Backlog")[0], row(read, "Backlog").cells[0].marks) == (340e6, ("4",))


def test_a_label_that_wraps_is_whole():
    [read] = tables_of(table(YEARS, ["Purchases of plant and"], ["equipment", "$7", "$6"]))
    assert [each.label for each in read.rows] == ["Purchases of plant and equipment"]


def test_a_table_is_not_given_the_title_of_the_one_before():
    first, second = tables_of(
        heading("Inventories"),
        table(YEARS, ["Steel", "$1", "$2"]),
        "Steel was dear. The following table shows our debt:",
        table(YEARS, ["Notes", "$3", "$4"]),
    )
    assert (first.title, second.title) == ("Inventories", "The following table shows our debt")


def test_a_table_goes_on_over_a_page_with_its_headers_or_none():
    [read] = tables_of(
        table(YEARS, ["Pumps", "$610", "$505"]),
        page_break(),
        table(YEARS, ["Valves", "320", "290"], ["Seals", "1", "1"], ["Hoses", "1", "1"]),
        page_break(),
        table(["Parts", "", "1"], ["Other", "1", "1"], ["Fees", "1", "1"], ["Total", "934", "800"]),
    )
    assert len(row(read, "Total").parts) == 7
    assert (values(read, "Parts"), periods(read, "Parts")) == (decimals("1e6"), ["FY2023"])


def test_a_second_period_keeps_the_other_headers_and_the_scale():
    _, second = tables_of(
        table(
            ["(In thousands)", "Pumps", "Valves"],
            ["", ("2024", 2)],
            ["Sales", "$1", "$2"],
            ["", ("2023", 2)],
            ["Sales", "$3", "$4"],
        )
    )
    assert [column.headers for column in second.columns] == [("Pumps", "2023"), ("Valves", "2023")]
    assert values(second, "Sales") == [3000, 4000]


def test_labels_may_stand_between_the_columns():
    [read] = tables_of(
        table(
            ["4Q24", "Dollars in millions", "2024"],
            ["210", "Refining", "800"],
            ["110", "Chemicals", "450"],
        )
    )
    assert values(read, "Refining") == decimals("210e6 800e6")
    assert periods(read, "Refining") == ["Q4 FY2024", "FY2024"]


def test_page_numbers_are_not_figures():
    [read] = tables_of(table(["", "Page"], ["Balance sheet", "31"], ["Notes", "34"]))
    assert not read.has_figures


def test_typewritten_columns_are_read_though_their_headers_drift():
    text = """FORM 10-K
For the fiscal year ended June 30, 1997

Item 7. Management's Discussion and Analysis

(Dollars in thousands)
<TABLE>
                                   1997    Change  1996
<S>                                    <C>     <C>     <C>
Sales, less returns of $2 in 1997      $900    13%     $800
Net loss                               (160)(300%)     (40)
</TABLE>
"""
    [read] = parse(text.encode()).tables
    assert values(read, "Sales, less returns of $2 in 1997") == decimals("900e3 0.13 800e3")
    assert values(read, "Net loss") == decimals("-160e3 -3 -40e3")
    assert periods(read, "Net loss") == ["FY1997", "FY1997", "FY1996"]


def test_a_parse_that_kept_no_grid_is_read_by_its_headers():
    filing = parse(
        document(
            "10-K",
            table(
                ["(In millions)", ("Year Ended December 31,", 2)],
                ["", "2024", "2023"],
                ["Sales", "$30", "$20"],
                ["Impairment", "", "7"],
            ),
        )
    )
    blocks = [
        replace(b, cells=tuple(Cell(c.text, c.header) for c in b.cells)) for b in filing.blocks
    ]
    [read] = replace(filing, blocks=tuple(blocks)).tables
    assert read.columns == filing.tables[0].columns
    assert (values(read, "Impairment"), periods(read, "Impairment")) == ([7e6], ["FY2023"])


def test_a_match_in_a_title_comes_before_one_in_a_label():
    found = tables_of(
        heading("Cash"),
        table(YEARS, ["Repayment of debt", "$1", "$2"]),
        heading("Debts"),
        table(YEARS, ["Notes", "$3", "$4"]),
    )
    assert [each.title for each in matching(found, "debt")] == ["Debts", "Cash"]
    assert matching(found, "debt covenants") == []
