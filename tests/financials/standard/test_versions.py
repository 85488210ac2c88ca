from datetime import date

from tests.support.facts import amounts, filing, statements_of, value
from tieout.financials.standard import derived
from tieout.financials.standard.build import standard_values


def known_on(day, *filings):
    values = standard_values(fact for facts in filings for fact in facts)
    return derived.completed(values.known_on(date.fromisoformat(day)))


def test_a_day_sees_no_later_filing_restatement_or_split():
    filings = (
        filing("10-K", "2024-02-20", {"FY 2023": {"Revenues": 100, "EPS": 6, "Shares": 10}}),
        filing(
            "10-K",
            "2025-02-20",
            {
                "FY 2024": {"Revenues": 120, "EPS": 3, "Shares": 30},
                "FY 2023": {"Revenues": 80, "EPS": 2, "Shares": 30},
            },
        ),
    )
    before, after = known_on("2025-02-19", *filings), known_on("2025-02-20", *filings)

    assert amounts(before, "revenue") == {"FY2023": 100}
    assert not value(before, "revenue", "FY2023").is_restated
    assert (amounts(before, "eps_diluted"), before.splits) == ({"FY2023": 6}, ())
    assert after == statements_of(*filings)
    assert amounts(after, "revenue_growth") == {"FY2024": 0.5}
    assert not known_on("2024-02-19", *filings).values


def test_a_fourth_quarter_is_known_from_the_day_of_the_annual_report():
    nine_months = {"9M 2023": {"Revenues": 70}, "Q3 2023": {"Revenues": 25}}
    filings = (
        filing("10-Q", "2023-11-01", nine_months),
        filing("10-K", "2024-02-20", {"FY 2023": {"Revenues": 100}}),
        filing("10-K", "2025-02-20", {"FY 2024": {"Revenues": 120}, "FY 2023": {"Revenues": 100}}),
    )
    assert value(known_on("2024-02-19", *filings), "revenue", "Q4 FY2023") is None
    assert value(known_on("2024-02-20", *filings), "revenue", "Q4 FY2023").amount == 30


def test_a_quarter_stays_known_on_its_day_when_later_filings_change_the_concept():
    concept = "RevenueFromContractWithCustomerExcludingAssessedTax"
    nine, year = {concept: 70}, {concept: 100}
    filings = (
        filing("10-Q", "2023-11-01", {"9M 2023": {"Revenues": 70}, "Q3 2023": {"Revenues": 25}}),
        filing("10-K", "2024-02-20", {"FY 2023": {"Revenues": 100}}),
        filing("10-Q", "2024-11-01", {"9M 2024": nine, "9M 2023": nine}),
        filing("10-K", "2025-02-20", {"FY 2024": year, "FY 2023": year}),
    )
    assert value(known_on("2024-02-20", *filings), "revenue", "Q4 FY2023").amount == 30


def quarters(first, year=40):
    given = {"FY 2023": year, "Q1 2023": first, "Q2 2023": 12, "Q3 2023": 17, "Q4 2023": 19}
    return filing("10-K", "2024-02-20", {p: {"NetIncomeLoss": a} for p, a in given.items()})


def test_a_sign_that_flips_is_the_one_with_which_the_quarters_add_up():
    for first, later in ((-8, 8), (8, -8)):
        interim = filing("10-Q", "2023-05-01", {"Q1 2023": {"NetIncomeLoss": first}})
        found = value(statements_of(interim, quarters(later)), "net_income", "Q1 FY2023")
        assert (found.amount, found.is_restated) == (-8, False)


def test_a_sign_that_nothing_settles_is_a_gap():
    interim = filing("10-Q", "2023-05-01", {"Q1 2023": {"NetIncomeLoss": -8}})
    assert value(statements_of(interim, quarters(8, year=90)), "net_income", "Q1 FY2023") is None


def test_twelve_months_name_their_quarters():
    interim = filing("10-Q", "2024-05-01", {"Q1 2024": {"NetIncomeLoss": 5}})
    trailing = derived.trailing(statements_of(quarters(-8), interim))

    assert amounts(trailing, "net_income") == {"FY2023": 40, "LTM to 2024-03-31": 53}
    assert trailing.values[-1].formula == "Q2 FY2023 + Q3 FY2023 + Q4 FY2023 + Q1 FY2024"


def test_a_transition_period_is_a_stub_whichever_report_gives_it():
    old, stub, new = "FY 2021", "2022-01-01..2022-06-30", "2022-07-01..2023-06-30"
    before = filing("10-K", "2022-02-20", {old: {"Revenues": 80}})
    own_report = filing("10-QT", "2022-08-09", {stub: {"Revenues": 45}})
    next_annual = filing("10-K", "2023-08-20", {new: {"Revenues": 99}, stub: {"Revenues": 45}})

    for later in (own_report, next_annual):
        built = statements_of(before, later)
        assert amounts(built, "revenue")["Stub FY2022"] == 45
        assert not amounts(built, "revenue_growth")
