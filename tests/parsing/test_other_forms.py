from datetime import date
from decimal import Decimal

import pytest

from tests.support import other_forms as forms
from tests.support.documents import heading, page, submission, table
from tieout.parsing import UnreadableFilingError, parse


def text(parsed, item):
    return parsed.text_of(parsed.section(item))


def amounts(parsed, label):
    [row] = [row for each in parsed.tables for row in each.rows if row.label == label]
    return [(cell.amount.value, cell.amount.currency) for cell in row.cells]


def test_a_20f_has_its_risks_and_lawsuits_cut_out_of_the_items_that_hold_them():
    parsed = parse(forms.foreign_annual())

    assert [section.item for section in parsed.sections] == [
        *("1", "3", "3D", "4", "4A", "5", "8", "8A7", "16I", "16K", "17", "18", "19")
    ]
    assert text(parsed, "3D").startswith("Earthquakes could halt")
    assert "Earthquakes" not in text(parsed, "3")
    assert text(parsed, "8A7") == "A rival has sued us over two patents on coatings."
    assert text(parsed, "8") == "Dividend Policy\nWe pay a dividend each year."
    assert parsed.section("17").status == "found"


@pytest.mark.parametrize(
    "printed", ["Risk Factors", "3.D. Risk Factors", "Item 3.D Risk Factors", "(d) RISK FACTORS"]
)
def test_risk_factors_are_found_however_they_are_numbered(printed):
    parsed = parse(forms.foreign_annual().replace(b"D. Risk Factors", printed.encode()))
    assert text(parsed, "3D").startswith("Earthquakes could halt")


def test_a_lettered_part_of_item_4_is_not_taken_for_item_4a():
    parsed = parse(forms.foreign_annual().replace(b"A. History", b"Item 4.A History"))
    assert text(parsed, "4A") == "None."
    assert "precision lenses" in text(parsed, "4")


def test_each_column_has_its_own_currency_whatever_sign_its_cells_print():
    parsed = parse(forms.foreign_annual())

    assert parsed.cover.currency == "TWD"
    assert amounts(parsed, "Net revenue") == [(9e9, "TWD"), (9.6e9, "TWD"), (3e8, "USD")]
    assert amounts(parsed, "Net income") == [(3.2e9, "TWD"), (3.52e9, "TWD"), (1.1e8, "USD")]


@pytest.mark.parametrize(
    ("declared", "dollar"), [("Canadian dollars", "CAD"), ("euros", "USD"), ("US dollars", "USD")]
)
def test_a_bare_dollar_is_the_reporting_currency_only_if_that_is_a_dollar(declared, dollar):
    rows = table(["", "2024"], ["Cash", "$70"], ["Inventory", "$30"])
    parsed = parse(forms.foreign_current(f"All amounts are expressed in {declared}.", rows))
    assert {cell.amount.currency for cell in parsed.tables[0].cells} == {dollar}


def test_a_6k_with_results_has_a_release_that_leaves_out_the_cover():
    parsed = parse(forms.foreign_current(*forms.QUARTER))

    assert (parsed.cover.company, parsed.cover.currency) == ("Example Ltd", "EUR")
    assert text(parsed, "RELEASE").startswith("Example Ltd reports first quarter")
    assert amounts(parsed, "Dividend per share in CHF")[0] == (Decimal("0.51"), "CHF")
    assert [column.period.end for column in parsed.tables[0].columns] == [
        date(2025, 3, 31),
        date(2024, 3, 31),
    ]


def test_a_6k_with_only_a_months_sales_is_no_release():
    sales = table(["", "March 2025", "First quarter"], ["Net revenue", "900", "2,600"])
    parsed = parse(forms.foreign_current(heading("March revenue report"), sales))
    assert (parsed.sections, parsed.warnings) == ((), ())


def test_of_a_6ks_exhibits_only_those_with_results_are_its_release():
    main = forms.foreign_current(table(["99.1", "Press release"], ["99.2", "Dividend notice"]))
    notice = page("The board declared a dividend for the first quarter.")

    assert parse(main).missing_exhibits == ("EX-99",)
    whole = parse(submission(("6-K", main), ("EX-99.1", page(*forms.QUARTER)), ("EX-99.2", notice)))
    assert {block.exhibit for block in whole.blocks_of(whole.section("RELEASE"))} == {"EX-99.1"}


@pytest.mark.parametrize("report", ["10-K", "10-Q", "20-F"])
def test_a_late_notice_is_named_by_its_checked_box_and_gives_its_reason(report):
    parsed = parse(forms.late_notice(report))

    cover = parsed.cover
    assert (cover.form, cover.company) == (f"NT {report}", "Example Corp")
    assert cover.signed == date(2025, 5, 12)
    assert text(parsed, "NOTICE").startswith("The audit committee needs more time")


def proxy(checked):
    kinds = ("Preliminary Proxy Statement", "Definitive Proxy Statement")
    return page(
        "SCHEDULE 14A",
        *(f"{'☒' if kind.startswith(checked) else '☐'} {kind}" for kind in kinds),
        "The meeting is on May 20, 2025. We first mailed this on or about April 8, 2025.",
    )


def test_a_proxy_statement_is_known_by_its_schedule_and_dated_by_its_mailing():
    cover = parse(proxy("Definitive")).cover
    assert (cover.form, cover.signed) == ("DEF 14A", date(2025, 4, 8))


def test_a_preliminary_proxy_is_not_taken_for_the_final_one():
    with pytest.raises(UnreadableFilingError, match="Form PRE 14A"):
        parse(proxy("Preliminary"))


@pytest.mark.parametrize(
    ("content", "form"),
    [
        (forms.extract("April 2, 2024", forms.QUESTIONS), "UPLOAD"),
        (forms.reply("April 2, 2024", about="Form 10-K"), "CORRESP"),
    ],
    ids=["staff", "company"],
)
def test_a_letter_is_not_taken_for_the_form_that_it_is_about(content, form):
    cover = parse(content).cover
    assert (cover.form, cover.company, cover.signed) == (form, "Example Corp", date(2024, 4, 2))
