"""The exposures that a report finds outside the risk factors."""

from datetime import date
from decimal import Decimal

import pytest

from tests.support.documents import document, fact, heading, item, table
from tieout.filings.models import Filing
from tieout.parsing import parse
from tieout.research.facts.sheets import sheet_of
from tieout.research.report.essentials.current import CurrentFilings
from tieout.research.report.essentials.exposures.finding import customers, exposures
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.sums import size_of

YEAR, YEAR_BEFORE = "2024-01-01/2024-12-31", "2023-01-01/2023-12-31"
FILING = Filing(
    1234, "k", "10-K", date(2025, 2, 1), date(2024, 12, 31), parse_id=1, fiscal_year=2024
)
RESULTS = table(
    ["", "2024"],
    ["Revenue", fact("us-gaap:Revenues", "1,000", YEAR)],
    ["Net income", fact("us-gaap:NetIncomeLoss", "100", YEAR)],
)


def context_of(*parts):
    risk = item("7A", "Quantitative and Qualitative Disclosures About Market Risk", *parts)
    parsed = parse(document("10-K", risk, item("8", "Financial Statements", RESULTS)))
    return FilingContext(FILING, sheet_of(FILING, parsed), parsed)


def found(*parts):
    current = CurrentFilings([context_of(*parts)])
    claims = (*customers(current), *(c for _, each in exposures(current) for c in each))
    return [(claim.topic, claim.text) for claim in claims]


@pytest.mark.parametrize(
    ("risk", "sentence"),
    [
        ("Customer concentration", "Sales to Walmart Inc. represented 15% of net sales in 2024."),
        ("Customer concentration", "Our ten largest tenants accounted for 38% of base rent."),
        ("Supply concentration", "Most of our products are manufactured by foundries in Taiwan."),
        (
            "Goodwill and intangibles at risk",
            "The fair value of the Rakes reporting unit exceeded its carrying value by 6%.",
        ),
        ("Country exposure", "Our business in Russia was approximately 3% of our net sales."),
        ("Currency and country exposure", "We earn 65% of our revenue outside the United States."),
        (
            "Sensitivity",
            "A hypothetical 10% rise in steel prices would reduce net income by $20 million.",
        ),
        (
            "Customer concentration",
            "Much of our revenue is from our five largest customers. "
            "In 2024, revenue from these customers was $210 million, or 21%, of total revenue.",
        ),
        ("War and trade", "Since late 2024, the war in Sudan has adversely affected our sales."),
        ("Regional concentration", "About 31% of our base rent is from properties in Texas."),
        ("Guarantees", "Our maximum exposure under guarantees of growers' loans is $90 million."),
        ("Labor", "About 85% of our employees are covered by collective bargaining agreements."),
        ("Voting control", "Our founder, Ann Oak, controls 79% of the combined voting power."),
    ],
)
def test_a_sized_exposure_is_told_under_the_name_of_its_risk(risk, sentence):
    assert found(sentence) == [(risk, sentence)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Our services business, which helps customers, represented 10% of total revenues.",
        "The fair value of the Rakes reporting unit exceeded its carrying value by 160%.",
        "A hypothetical 10% rise in steel prices would reduce net income by $0.2 million.",
        "A hypothetical 10% fall in the dollar would cut the value of our swaps by $40 million.",
        "Intangible assets are more susceptible to impairment when newly bought at fair value.",
        "About 4% of our employees are covered by collective bargaining agreements.",
        "Sales to Walmart Inc. represented 15% of net sales in 2022.",
    ],
)
def test_one_that_is_slight_or_old_or_no_risk_is_left_out(sentence):
    assert found(sentence) == []


def test_customers_shares_that_only_a_table_gives_are_written_from_their_tags():
    members = (
        "srt:MajorCustomersAxis=ex:DistributorAMember,"
        "us-gaap:ConcentrationRiskByBenchmarkAxis=us-gaap:SalesRevenueNetMember,"
        "us-gaap:ConcentrationRiskByTypeAxis=us-gaap:CustomerConcentrationRiskMember"
    )
    shares = (
        fact("us-gaap:ConcentrationRiskPercentage1", n, year, unit="pure", scale=-2, member=members)
        for n, year in (("34", YEAR), ("24", YEAR_BEFORE))
    )

    (told,) = found(table(["", "2024", "2023"], ["Distributor A", *shares]))

    assert told[1] == "Shares of revenue in fiscal 2024: Distributor A 34% (24% a year earlier)."


def test_a_sum_written_without_its_scale_is_given_the_one_of_its_tag():
    accrual = fact("us-gaap:AccrualForEnvironmentalLossContingencies", "844", "2024-12-31")

    (told,) = found(
        heading("Cleanup"), f"At December 31, 2024, environmental reserves were ${accrual}."
    )

    assert told[1] == "At December 31, 2024, environmental reserves were $844 [million]."


def test_a_sum_is_sized_against_a_years_revenue():
    assert size_of(Decimal(10**8), context_of("Nothing.")) == 1
