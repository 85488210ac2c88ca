from datetime import date
from io import BytesIO

import pytest
import xlsxwriter
from openpyxl import load_workbook

from tests.support.drafts import checked, placed, saved, workbook
from tieout.render.drafts.files import marked_up


def test_a_row_with_no_header_is_checked():
    draft = checked("Revenue ($m),999999,8420", "model.csv")
    assert [(c.line, c.where, c.check.verdict) for c in draft.claims] == [
        (1, "B1", "conflicts"),
        (1, "C1", "ties"),
    ]
    assert not draft.passed


@pytest.mark.parametrize(
    "table",
    [
        '$m,FY24,FY23\n"Sales, net","8,420","7,150"',
        "$m;FY24;FY23\r\nSales;8,420;7,150\r\n;;\r\n",
        "$m\tFY24\tFY23\nSales\t8,420\t7,150",
    ],
)
def test_any_separator_gives_the_same_result(table):
    assert placed(table, "model.csv") == [("B2", "ties"), ("C2", "conflicts")]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (8420.4, "#,##0_);(#,##0)", "8,420"),
        (0.13504, "0.0%", "13.5%"),
        (8_420_000_000, '"$"#,##0.0,,,"bn"', "$8.4bn"),
        (-48, '_("$"* #,##0_);_("$"* \\(#,##0\\)', "-$48"),
        (4.42, "[$€-407] 0.00", "€4.42"),
        (0.1 + 0.2, "General", "0.3"),
        (13.5, '0.0"%"', "13.5%"),
        (13.5, "0.0\\%", "13.5%"),
        (8420, '[>=1000000]0.0,,"M";0', "8420"),
    ],
)
def test_a_number_is_read_as_its_cell_shows_it(value, number_format, shown):
    content = saved(workbook(["Line", value], formats={"B1": number_format}))
    assert checked(content, "model.xlsx").claims[0].check.sentence == f"Line: {shown}"


def test_a_cell_is_named_by_its_sheet_and_an_unworked_formula_fails():
    rows = [], ["$m", date(2025, 2, 2), "FY23"], ["Inventory", 1340, "=B3+145"]
    content = saved(workbook(*rows))
    assert placed(content, "model.xlsx") == [("Model!B3", "ties"), ("Model!C3", "not-found")]
    assert "no saved result" in checked(content, "model.xlsx").claims[-1].check.figures[0].reason


@pytest.mark.parametrize(
    ("number_format", "head"),
    [("d-mmm-yy", "January 1, 2025"), ("mmm-yy", "Jan 31, 2025"), ('"FY"yy', "FY2025")],
)
def test_a_date_says_no_more_than_its_cell_shows(number_format, head):
    book = workbook([None, date(2025, 1, 1)], ["Cash", "$2bn"], formats={"B1": number_format})
    assert checked(saved(book), "model.xlsx").claims[-1].check.sentence == f"Cash, {head}: $2bn"


def test_a_formula_that_may_give_nothing_fails_too_if_it_has_no_saved_result():
    unworked = saved(workbook(["Sales ($m)", '=IFERROR(C1/D1,"")']))
    assert placed(unworked, "model.xlsx") == [("Model!B1", "not-found")]


def test_a_text_box_is_checked_and_a_chart_is_said_to_be_unread():
    file = BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet, chart = book.add_worksheet(), book.add_chart({"type": "line"})
        sheet.insert_textbox("B2", "EPS was $4.24.")
        chart.add_series({"values": "=Sheet1!$A$1:$A$2"})
        sheet.insert_chart("H2", chart)
    draft = checked(file.getvalue(), "model.xlsx")
    assert [(c.where, c.check.verdict) for c in draft.claims] == [("text box 1", "conflicts")]
    assert draft.document.unread == ("1 chart",)
    boxes = load_workbook(BytesIO(marked_up(draft, ".xlsx")))["Text boxes"]
    assert "should be $4.42" in boxes["A1"].comment.text
