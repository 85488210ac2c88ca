from datetime import date

import pytest

from tests.support.documents import document, heading, item, page, submission, table
from tieout.filings.models import Filing
from tieout.parsing.filing import parse
from tieout.research.models import Claim
from tieout.research.report.chapters.watch import to_watch
from tieout.research.writers.quoting.context import FilingContext

FILED = date(2025, 2, 15)
AGREED = "In October 2024, we entered into a definitive agreement to acquire Hedge Systems Inc."
PRICE = "The purchase price is $900 million in cash."
CLOSING = "The transaction is expected to close in the second quarter of 2025."


def watched(context, today=FILED, said=()):
    return [(claim.topic, claim.text) for claim in to_watch([context], today, said)]


def test_a_pending_deal_is_told_with_its_price_and_its_date(annual):
    story = f"{AGREED[:-1]} of Ely. Hedge Systems trims hedges. {PRICE} {CLOSING}"

    assert watched(annual(story)) == [
        ("Pending deal", f"{AGREED[:-1]} of Ely. … {PRICE} {CLOSING}")
    ]


@pytest.mark.parametrize(
    "story",
    [
        "In March 2024, we entered into an agreement to sell Rakes Ltd for $900 million, subject to"
        " closing conditions.",
        f"{AGREED[:-1]} of Ely. {PRICE} {CLOSING} We completed the purchase on February 3, 2025.",
        f"{AGREED[:-1]} of Ely. The purchase price is $2 million. {CLOSING}",
    ],
)
def test_a_deal_that_is_old_done_or_small_is_not_pending(annual, story):
    assert watched(annual(story)) == []


def test_a_plan_whose_date_has_passed_is_not_told(annual):
    spending = "We expect capital expenditures of $400 million in the first quarter of 2025."
    context = annual(f"{AGREED[:-1]} of Ely. {PRICE} {CLOSING}", spending)

    assert len(watched(context)) == 2
    assert watched(context, today=date(2025, 8, 1)) == []


def test_a_restructuring_plan_is_introduced_before_it_is_named(annual):
    opening = "In July 2024, the Board approved a productivity program (the “Trim Program”)."
    cost = "The Trim Program is expected to result in charges of $200 million through 2026."

    context = annual(f"{opening} It covers all regions. {cost}")

    assert watched(context) == [("Restructuring", f"{opening} … {cost}")]


def test_an_order_on_rates_replaces_the_request(annual):
    asked = "In April 2024, Ely Gas filed a rate case requesting an increase of $290 million."
    order = "In December 2024, the regulator approved an increase in base rates of $210 million."

    assert watched(annual(heading("Regulatory Matters"), asked, order)) == [("Rates", order)]


def test_an_event_since_the_period_is_told_unless_it_is_routine_or_small(annual):
    fire = "On January 9, 2025, a fire destroyed our mill in Ely."
    notes = (
        heading("Note 9. Subsequent Events"),
        fire,
        "On January 20, 2025, the Board declared a dividend of $0.50 per share.",
        "On February 2, 2025, we bought a shed for $2 million.",
    )

    assert watched(annual(notes=notes)) == [("Since the period", fire)]


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("Subsequent to year-end, the Company acquired two mills for $310 million.", True),
        ("We lost $400 million in the January 2025 floods, net of insurance.", True),
        ("As of January 31, 2025, we had $400 million of orders.", False),
        ("We owe $400 million on notes maturing February 2025.", False),
    ],
)
def test_a_large_event_since_the_period_is_told_from_anywhere(annual, text, is_told):
    assert watched(annual(text)) == [("Since the period", text)] * is_told


def test_a_request_for_rates_is_told_with_its_sum_and_its_date(annual):
    case = (
        "In November 2024, Ely Gas filed a general rate case. The case proposes an increase in base"
        " rates of $289 million. New rates are expected to be effective by October 2025."
    )

    assert watched(annual(heading("Regulatory Matters"), case)) == [("Rates", case)]


def test_a_union_contract_that_ends_within_a_year_is_told(annual):
    ending = "Our agreement with Local 12 in Ely expires in September 2025."
    unions = table(["Union", "Status of Union Agreements"], ["Toolmakers Union", ending])
    later = "Our collective bargaining agreement with the Carters of Kent expires in 2029."

    assert watched(annual(business=(unions, later))) == [("Toolmakers Union", ending)]


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("We expect tariffs to add $150 million to our costs in 2025.", True),
        ("We expect revenues to decline in 2025, reflecting a weak housing market.", True),
        ("In 2025, the Company plans to open more than 200 new stores.", True),
        ("We expect capital expenditures to stay higher, as we build more mills.", True),
        ("We expect revenues to decline.", False),
        ("We expect capital expenditures to grow in 2025.", False),
        ("We expect to make the final payment of $900 million in 2025.", False),
        ("We expect strong revenue growth in 2025.", False),
        ("Revenue in 2024 was $90 million higher than expected in our plan.", False),
        ("We expect amortization expense of $300 million in 2025.", False),
        ("We expect to spend $2 million on capital expenditures for sheds in 2025.", False),
    ],
)
def test_an_expectation_needs_a_time_and_a_number_or_a_direction(annual, text, is_told):
    assert watched(annual(text)) == [("", text)] * is_told


def test_of_a_split_that_is_half_done_the_telling_that_names_the_rest_is_chosen(annual):
    vague = "In 2021, we announced plans to form three companies."
    named = "We announced a plan to form three companies: Spades, Rakeco and our former Hose unit."

    context = annual(vague, named, "Agencies are reviewing the planned spin-off of Rakeco.")

    assert watched(context) == [("Pending deal", named)]


def test_a_release_tells_what_its_outlook_assumes_and_is_dated_by_its_heading():
    assumed = "We have not assumed any shipments to China in our outlook."
    headwind = "The company expects a 3% to 4% currency headwind."
    parsed = parse(
        submission(
            ("8-K", document("8-K", item("2.02", "Results of Operations", "See Exhibit 99.1."))),
            ("EX-99.1", page("It rained.", heading("Full Year 2025"), assumed, headwind)),
        )
    )

    release = FilingContext(Filing(1, "r", "8-K", FILED, parse_id=1), parsed=parsed)

    claims = to_watch([release], FILED)

    assert [(c.period, c.text) for c in claims] == [("", assumed), ("Full Year 2025", headwind)]


def test_what_guidance_has_given_is_not_told_again(annual):
    guided = Claim("Guidance for 2025 capital expenditures is $400 million.", (), is_from_xbrl=True)

    assert watched(annual("We plan to invest $0.4 billion in 2025."), said=[guided]) == []


def test_of_two_restructurings_the_larger_is_told_with_its_day(annual):
    older = (
        "In October 2024, we announced cuts at our mill. The restructuring charges for this action"
        " are expected to be $110 million."
    )
    newer = (
        "In January 2025 we announced cuts at every site. Our employment will fall 12 percent."
        " The restructuring charges for this action will be about $300 million."
    )

    assert watched(annual(older, newer)) == [("Restructuring", newer)]


def test_a_purchase_since_the_period_is_told_with_its_price(annual):
    bought = (
        "After the date of these financial statements, we acquired Ely Pipeline, effective"
        " January 20, 2025. The $177 million of cash consideration is preliminary."
    )

    assert watched(annual(bought)) == [("Since the period", bought)]


def test_a_proposed_rule_is_told_if_it_is_new_and_says_how_far_a_price_would_fall(annual):
    rule = "In {}, the Water Board issued a proposal that would lower the rate cap{}."
    sized = rule.format("October 2024", " by 28%")
    rules = (rule.format("May 2021", " by 40%"), rule.format("June 2024", ""), sized)

    context = annual(business=(heading("Government Regulation"), *rules))

    assert watched(context) == [("Proposed rule", sized)]


def test_one_expected_tax_rate_is_enough(annual):
    reported = "We expect our effective tax rate in 2025 will be between 4% and 6%."
    adjusted = "We expect our adjusted tax rate will be approximately 10.5% in 2025."

    assert watched(annual(f"{reported} {adjusted}")) == [("", reported)]
