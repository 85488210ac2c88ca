"""Figures that code works out, with their working and sources."""

from datetime import date
from decimal import Decimal

import pytest

from tests.support.earnings import income_statement
from tests.support.figures import quarters, release
from tests.support.questions import without_model
from tests.support.stored import ACME, store_filing
from tieout.answers.figures.books import Books
from tieout.answers.figures.calculating import Presentation, Wanted, calculated
from tieout.answers.lookups import Lookups
from tieout.answers.models import Absence
from tieout.answers.shapes import AnswerJson
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.financials import store as financials
from tieout.financials.models import FiledFact

BOLT = Company(9_900_002, "Bolt Corp", ("BOLT",))


def filed(db, company, *facts):
    """Each is a concept, its year, its amount and the year in which it was filed."""
    db.run(companies.add, company)
    rows = [
        FiledFact(
            concept=f"us-gaap:{concept}",
            unit="USD",
            start=date(year, 1, 1),
            end=date(year, 12, 31),
            value=Decimal(amount),
            accession=f"{company.cik}-{filed_in}",
            form="10-K",
            filed=date(filed_in, 2, 20),
            filing_year=filed_in - 1,
            filing_period="FY",
        )
        for concept, year, amount, filed_in in facts
    ]
    db.run(financials.save_company_facts, company.cik, rows)


@pytest.fixture
def acme(db):
    filed(
        db,
        ACME,
        *(("Revenues", 2022, 800, 2023), ("Revenues", 2023, 1000, 2024)),
        *(("Revenues", 2022, 800, 2024), ("Revenues", 2024, 1800, 2025)),
        *(("NetIncomeLoss", 2023, 100, 2024), ("NetIncomeLoss", 2024, 270, 2025)),
        *(("AdvertisingExpense", 2023, 40, 2024), ("AdvertisingExpense", 2023, 45, 2025)),
    )
    return lambda question: without_model(db, question, ACME.cik)


@pytest.mark.parametrize(
    ("question", "value", "unit"),
    [
        ("Revenue CAGR from 2022 to 2024", "0.5", "percent"),
        ("How did net margin change in 2024?", "0.05", "points"),
        ("Revenue in 2024, in USD thousands", "1800", "money"),
        ("How much did it spend on advertising in 2023?", "45", "money"),
        ("2024 yield, defined as net income / revenue * 100", "0.15", "percent"),
    ],
)
def test_one_figure_has_a_value_and_a_unit(acme, question, value, unit):
    shape = AnswerJson.of(acme(question)).model_dump(mode="json")

    assert (shape["answered"], shape["value"], shape["unit"]) == (True, value, unit)


def test_the_answer_shows_its_reading_its_working_and_each_source(acme):
    calculation = acme("Net income as a percent of sales in 2024").calculation

    assert calculation.understood.startswith("Net income as a share of revenue in FY2024")
    assert calculation.working == ("$270 / $1,800 = 0.15",)
    assert [(source.label, source.accession) for source in calculation.sources] == [
        ("Net income, FY2024", "9900001-2025"),
        ("Revenue, FY2024", "9900001-2025"),
    ]


def test_a_run_of_periods_is_a_table_whose_gaps_are_told(acme):
    answer = acme("Net income each year from 2022 to 2024")

    (row,) = answer.calculation.table.rows
    assert [cell.amount.value for cell in row.cells] == [100, 270]
    assert answer.calculation.remarks == ("Net income is not known for FY2022.",)
    assert answer.value is None


def test_several_companies_are_rows_of_one_table(db, acme):
    filed(db, BOLT, ("Revenues", 2024, 2500, 2025))

    calculation = acme("Which had the higher revenue in 2024, Acme or Bolt?").calculation

    assert [row.label for row in calculation.table.rows] == ["ACME: Revenue", "BOLT: Revenue"]
    assert calculation.lead.startswith("Highest: BOLT: Revenue in FY2024")


def test_terms_from_both_sides_of_a_recast_are_taken_as_they_stood_before_it(db, acme):
    filed(db, ACME, ("Revenues", 2023, 600, 2025))

    answer = acme("Revenue growth in 2023")

    assert answer.value == Decimal("0.25")
    assert "before a later recast" in answer.calculation.understood


def test_the_part_that_grew_most_is_named(samples):
    calculation = without_model(samples, "Which segment grew most in 2025?").calculation

    fastest = max(calculation.table.rows, key=lambda row: row.cells[0].amount.value)
    assert len(calculation.table.rows) > 1
    assert calculation.lead.startswith(f"Highest: {fastest.label} in FY2025")


def test_a_year_that_is_not_reported_has_no_figure(samples):
    answer = without_model(samples, "What was revenue in 2034?")

    assert (answer.is_answered, answer.absence) == (False, Absence.NO_FIGURE)
    assert answer.verdict.endswith("Revenue is not known for FY2034.")


def test_the_whole_is_offered_for_an_unknown_part_and_not_given(samples):
    answer = without_model(samples, "What was revenue in Peru in 2025?")

    assert (answer.is_answered, answer.value) == (False, None)
    assert "“Peru”" in answer.verdict
    assert answer.readings == ("revenue in 2025",)


@pytest.fixture
def guiding(db):
    april = release(
        "We expect second-quarter revenue of $1.10 billion to $1.15 billion.",
        "We expect 2025 EPS of $9.00 to $9.50.",
        income_statement(quarter=1),
        quarter=1,
    )
    july = release("We now expect 2025 EPS of $9.60 to $9.90.", income_statement())
    for parsed, month in ((april, 4), (july, 7)):
        db.run(store_filing, parsed, ACME, None, date(2025, month, 25))
    return lambda question: without_model(db, question, ACME.cik)


def test_guidance_is_what_now_stands(guiding):
    (claim,) = guiding("What is the current EPS guidance?").claims

    assert "raised to $9.60 to $9.90" in claim.text
    assert claim.citations[0].quote == "We now expect 2025 EPS of $9.60 to $9.90."
    assert guiding("What is the midpoint of EPS guidance?").value == Decimal("9.75")
    assert not guiding("What is the revenue outlook?").is_answered, "that quarter is over"


def test_a_question_about_revisions_gets_every_step(guiding):
    (claim,) = guiding("How has the EPS guidance changed?").claims

    assert claim.text.index("issued at $9.00") < claim.text.index("raised to $9.60")
    assert len(claim.citations) == 2


def test_a_beat_is_measured_against_the_last_guidance(guiding):
    (claim,) = guiding("Did it beat its revenue guidance?").claims

    assert claim.text.endswith("above by $50.0 million.")


def test_a_result_is_measured_from_the_midpoint_or_an_end(guiding):
    above = guiding("How far above the top end of guidance did Q2 25 revenue land?")

    assert above.value == 50_000_000
    assert guiding("By how much did Q2 2025 revenue beat the midpoint?").value == 75_000_000
    assert not guiding("Did 2025 EPS beat the midpoint?").is_answered, "the year is not over"


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("By how many dollars did Q2 2025 revenue clear the midpoint of its guide?", 75_000_000),
        ("How far was Q2 2025 revenue from the midpoint of guidance?", 75_000_000),
        ("Did Q2 2025 revenue clear the midpoint of guidance?", None),
        ("Q2 2025 revenue over the midpoint of guidance", None),
        ("How far is the low end of EPS guidance from the high end?", None),
    ],
)
def test_guidance_itself_is_no_answer_to_how_far_from_it(guiding, question, value):
    assert guiding(question).value == value


def test_a_model_is_shown_the_companys_own_measure_under_a_term_that_gives_it(db):
    rows = [
        ["Net cash provided by operating activities", "$500", "$400"],
        ["Purchases of property and equipment", "(100)", "(90)"],
        ["Principal payments on equipment", "(7)", "(6)"],
        ["Free cash flow", "$393", "$304"],
    ]
    parsed = release(income_statement(), quarters("Free Cash Flow", *rows))
    db.run(store_filing, parsed, ACME, None, date(2025, 7, 25))
    books = Books(db, db.run(companies.company, ACME.cik))

    notes = Lookups(db, books, searcher=None).by_name["series"]("free cash flow").notes
    term = next(note for note in notes if "$393 million" in note).partition(" is “")[0]
    wanted = Wanted(books=books, expression=f"{term}[Q2 FY2025]")

    assert calculated("", [wanted], Presentation()).value == 393_000_000


def test_a_row_in_brackets_is_never_taken_away_twice(db):
    rows = [["Purchases of kilns", "$(300)", "$(200)"], ["Kiln write-offs", "(40)", "(30)"]]
    parsed = release(income_statement(revenue="9,712"), quarters("Other Data", *rows))
    db.run(store_filing, parsed, ACME, None, date(2025, 7, 25))

    outlay = without_model(db, "Revenue less purchases of kilns in Q2 2025", ACME.cik)
    unclear = without_model(db, "Revenue less kiln write-offs in Q2 2025", ACME.cik)

    assert outlay.value == 9_412_000_000
    assert "its sign is unclear" in unclear.verdict


def test_a_half_is_the_sum_of_its_quarters(guiding):
    first, second, half = (guiding(f"Revenue in {part} 2025").value for part in ("Q1", "Q2", "H1"))

    assert half == first + second


def test_a_part_may_be_called_by_a_word_of_the_grammars(db):
    rows = [["Compute", "$6,207", "$5,113"], ["Storage", "3,505", "3,024"]]
    segments = quarters("Revenue by Segment", *rows, ["Total revenue", "$9,712", "$8,137"])
    parsed = release(income_statement(revenue="9,712"), segments)
    db.run(store_filing, parsed, ACME, None, date(2025, 7, 25))

    answer = without_model(db, "What was Compute revenue in Q2 2025?", ACME.cik)

    assert answer.value == 6_207_000_000


def test_what_a_loss_making_part_lost_is_its_operating_income(db):
    sales = [["Kilns", "$6,207", "$5,113"], ["Labs", "3,505", "3,024"]]
    profits = [["Kilns", "$900", "$800"], ["Labs", "(70)", "(60)"]]
    parsed = release(
        income_statement(revenue="9,712"),
        quarters("Revenue by Segment", *sales, ["Total revenue", "$9,712", "$8,137"]),
        quarters("Operating Income by Segment", *profits, ["Total", "$830", "$740"]),
    )
    db.run(store_filing, parsed, ACME, None, date(2025, 7, 25))

    assert without_model(db, "How much did Labs lose in Q2 2025?", ACME.cik).value == -70_000_000
    assert not without_model(db, "How much revenue did Labs lose?", ACME.cik).is_answered
