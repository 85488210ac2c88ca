"""What the quoting writer picks from one Item, or from one topic's changes."""

from datetime import date

import pytest

from tests.support.documents import document, heading, item
from tieout.filings.models import Company, Filing
from tieout.parsing import parse
from tieout.research.facts.models import FactSheet
from tieout.research.models import Citation, Stage, Subject
from tieout.research.writers.protocol import ADDED, BEFORE, NOW, Assignment, Passage
from tieout.research.writers.quoting.writer import QuotingWriter

COMPANY = Company(cik=1234, name="Example Corp")
FILING = Filing(
    1234, "k", "10-K", date(2025, 2, 1), date(2024, 12, 31), parse_id=1, fiscal_year=2024
)
ITEMS = {
    Subject.BUSINESS: ("1", "Business"),
    Subject.RISKS: ("1A", "Risk Factors"),
    Subject.LEGAL: ("3", "Legal Proceedings"),
    Subject.RESULTS: ("7", "Management's Discussion and Analysis"),
}


def write(stage, subject, parsed, passages, segments=()):
    facts = FactSheet(segments=segments)
    given = Assignment(
        stage, subject, "Topic", COMPANY, FILING, passages, 10, lambda _: parsed, facts
    )
    claims = QuotingWriter().write(given).claims
    for citation in (citation for claim in claims for citation in claim.citations):
        assert citation.quote in parsed.blocks[citation.block_id].text
    return claims


def summary(subject, *parts, segments=()):
    number, title = ITEMS[subject]
    parsed = parse(document("10-K", item(number, title, *parts)))
    passages = tuple(
        Passage(b.text, (Citation("k", 1, b.id, b.text),), "", FILING, subject, b)
        for b in parsed.blocks_of(parsed.section(number))
    )
    return write(Stage.SECTION, subject, parsed, passages, segments)


def change(paragraph, *sides):
    parsed = parse(document("10-K", item("1A", "Risk Factors", paragraph)))
    block = parsed.blocks[-1]
    passages = tuple(
        Passage(text, (Citation("k", 1, block.id, text),), side, FILING, Subject.CHANGE)
        for side, text in sides
    )
    return write(Stage.CHANGE, Subject.CHANGE, parsed, passages)


def texts(claims):
    return [claim.text for claim in claims]


def test_a_cause_is_quoted_with_what_it_caused():
    both = "Net sales increased 12% in 2024. The increase was due to higher demand in Germany."

    assert texts(summary(Subject.RESULTS, both)) == [both]


@pytest.mark.parametrize(
    "last_year",
    [
        ["Net sales decreased 9% in 2023 due to a wet spring in France."],
        [
            heading("2023 Compared with 2022"),
            "Net sales decreased 9% due to a wet spring in France.",
        ],
    ],
)
def test_last_years_discussion_is_not_given_as_this_years(last_year):
    this_year = "Net sales increased 12% due to higher demand in Germany."

    claims = summary(Subject.RESULTS, heading("2024 Compared with 2023"), this_year, *last_year)

    assert texts(claims) == [this_year]
    assert claims[0].period == "fiscal 2024"


def test_a_sentence_under_a_segment_carries_its_name():
    margin = "Operating margin decreased to 2.1% due to higher steel costs."

    (claim,) = summary(Subject.RESULTS, heading("Spades"), margin, segments=("Spades", "Rakes"))

    assert (claim.topic, claim.period, claim.text) == ("Spades", "fiscal 2024", margin)


def test_a_sentence_with_no_year_is_as_old_as_the_one_before_it():
    old = "Net sales fell in 2023 compared with 2022. Rake sales decreased 9% due to a wet spring."

    assert summary(Subject.RESULTS, old) == ()


def test_a_dateline_is_no_part_of_the_first_sentence():
    sentence = "Net sales increased 12% in 2024 due to higher demand in Germany."

    claims = summary(Subject.RESULTS, f"ELY, Nev.—Feb. 1, 2025―{sentence}")

    assert texts(claims) == [sentence]


def test_a_risk_that_has_happened_comes_before_one_that_any_company_has():
    statement = "We depend on a single steel supplier for all of our tools."
    event = "In March 2024 a fire closed its mill, and we incurred a charge of $40 million."

    claims = summary(
        Subject.RISKS,
        heading("The market price of our common stock may be volatile."),
        "Many things could move our share price in ways that we cannot foresee.",
        heading(statement),
        event,
    )

    assert claims[0].text == f"{statement} … {event}"


def test_an_older_outcome_is_not_the_latest_state_of_a_newer_event():
    bought = "We acquired Rake Works in December 2024 for $40 million."
    old = "In 2017, Rake Works agreed to a judgment with the Federal Trade Commission."

    (claim,) = summary(Subject.RISKS, heading("We face claims over privacy."), f"{bought} {old}")

    assert claim.text.endswith(bought)


def test_a_risk_with_no_fact_is_told_only_if_it_is_particular():
    named = "A port strike in Rotterdam would halt our shipments."
    padding = "Many things that we cannot foresee could harm our results."

    claims = summary(
        Subject.RISKS,
        *(heading("Strong competition could reduce demand for our products."), padding),
        *(heading("Our reliance on sole sources of supply could delay production."), padding),
        heading("Our indebtedness may limit our activities."),
        "As of December 31, 2024, we had $900 million in outstanding indebtedness.",
        *(heading(named), padding),
    )

    assert texts(claims) == [named]


def test_that_sales_rose_is_no_reason_for_revenue_rising():
    circle = "Total revenues increased 5% in 2024, primarily due to an increase in net sales."

    assert summary(Subject.RESULTS, circle) == ()


ORDER = "In May 2024, a federal court issued an order that bars our largest distributor."
REVERSAL = "A reversal of the order on appeal could restore 20% of our sales."


def test_an_added_sentence_is_quoted_with_the_old_one_that_it_leans_on():
    (claim,) = change(f"{ORDER} {REVERSAL}", (ADDED, REVERSAL))

    assert (claim.topic, claim.text) == ("Added", f"{ORDER} {REVERSAL}")
    assert [claim.text[slice(*span)] for span in claim.changed] == [REVERSAL]


def test_an_event_is_quoted_with_what_came_of_it():
    event = "On May 2, 2024, Rake Works was found to have infringed our patents."
    sequel = "In connection with this finding, a federal court ordered it to stop selling rakes."

    (claim,) = change(f"{event} {sequel}", (ADDED, f"{event} {sequel}"))

    assert (claim.text, claim.changed) == (f"{event} {sequel}", ())


def test_an_added_sentence_whose_subject_cannot_be_found_is_left_out():
    assert change(REVERSAL, (ADDED, REVERSAL)) == ()


def test_an_edit_shows_both_of_its_sides():
    now, before = (f"{share} of our tools are made in one plant." for share in ("Most", "All"))

    claims = change(f"{now} {before}", (NOW, now), (BEFORE, before))

    assert [(claim.topic, claim.text) for claim in claims] == [("Now", now), ("Before", before)]


BACKLOG = "Total backlog increased 9% due to orders from Dutch nurseries."


@pytest.mark.parametrize(
    ("before", "after", "topic"),
    [
        (["Spades", "Trends in Gardening", "Backlog"], ["Rakes"], "Spades"),
        (["Rakes", "Trends in Gardening", "Spades", "Trends in Gardening"], [], "Spades"),
        (["Garden Tools—Spades", "Backlog"], [], "Spades"),
        (["Long Handled Tools", "Backlog"], [], "LHT"),
        (["Spades", "Liquidity", "Backlog"], ["Rakes"], ""),
    ],
)
def test_a_segment_lasts_through_headings_that_are_set_like_its_own(before, after, topic):
    parts = (*map(heading, before), BACKLOG, *map(heading, after), "Rakes sell in autumn.")

    (claim,) = summary(Subject.RESULTS, *parts, segments=("Spades", "Rakes", "LHT"))

    assert claim.topic == topic


def test_a_years_last_quarter_is_not_given_as_the_year():
    quarter = "Net sales decreased 9% due to a wet autumn in France."
    year = "Net sales increased 12% due to higher demand in Germany."

    parts = (year, heading("Fourth Quarter Snapshot"), quarter)
    assert texts(summary(Subject.RESULTS, *parts)) == [year]


def test_a_sentence_that_names_only_the_year_that_it_compares_with_is_current():
    said = "Net sales were $9 million, an increase from the same period in 2023, due to exports."

    assert texts(summary(Subject.RESULTS, said)) == [said]


def test_an_increase_of_a_sum_is_quoted_with_what_increased():
    both = "Net sales were $9 million in 2024. The increase of $2 million was due to exports."

    assert texts(summary(Subject.RESULTS, both)) == [both]


@pytest.mark.parametrize(
    "said",
    [
        "Net earnings increased 7% in 2024 due to a 280 basis-point increase in earnings margin.",
        "Net earnings attributable to Example Corp decreased $5 million, or 60%, in 2024.",
    ],
)
def test_a_margin_or_an_owner_is_no_reason_for_a_change_in_earnings(said):
    assert summary(Subject.RESULTS, said) == ()


@pytest.mark.parametrize(
    "detail",
    [
        "Gross margin decreased slightly due to unfavorable foreign exchange impacts.",
        "SG&A as a percentage of net sales decreased 1% due to lower marketing spending.",
        "Favorable mix increased net sales by 2% due to the growth of premium handles.",
    ],
)
def test_one_line_of_one_segments_accounts_is_left_out(detail):
    assert summary(Subject.RESULTS, heading("Spades"), detail, segments=("Spades", "Rakes")) == ()


def test_an_unnamed_segments_revenue_is_not_given_as_the_companys():
    lead = heading("For 2024, segment revenues were up $2 million")

    assert summary(Subject.RESULTS, lead, "Revenues increased 17% due to Dutch demand.") == ()


def test_a_restriction_that_was_lately_put_on_the_companys_goods_is_a_risk():
    statement = "Laws on trade could limit what we may sell abroad."
    event = "During 2024, the government announced new export restrictions on our forged spades."

    (claim,) = summary(Subject.RISKS, heading(statement), event)

    assert claim.text == f"{statement} … {event}"
