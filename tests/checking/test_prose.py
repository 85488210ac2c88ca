"""Figures that a filing gives only in running text, beside others that look like them."""

import pytest

from tests.checking import acme
from tests.checking.cases import assert_only_the_true_version_passes
from tests.support.documents import document, item
from tieout.checking import Checker, Verdict
from tieout.checking.drafts.tying import check_draft
from tieout.parsing import UnreadableFilingError, parse


def checker_of(*paragraphs):
    return Checker({"10-K": parse(acme.annual_report(*paragraphs))})


@pytest.mark.parametrize(
    ("text", "case"),
    [
        (
            "We managed $159 million of freight for large retail chains, including $63 million of"
            " ocean freight.",
            "Acme managed {$159|$63} million of freight for retail chains.",
        ),
        (
            "We have $210 million of standby letters of credit, of which $150 million was drawn.",
            "Acme had drawn {$150|$210} million under its standby letters of credit.",
        ),
        (
            "We had 4,150 employees in nine countries, 1,930 were engaged in research and"
            " development and 2,220 were engaged in other positions.",
            "R&D employed {1,930|4,150} people.",
        ),
        (
            "The order book for firm contracts with dealers and landscapers was $380 million. Of"
            " our order book, $260 million was the order book for contracts with dealers.",
            "The order book with dealers and landscapers was {$380|$260} million.",
        ),
        (
            "We allocated $42 million of the $56 million purchase price to the trademark.",
            "The trademark took {$42|$56} million of the purchase price.",
        ),
    ],
)
def test_a_part_is_not_its_total(text, case):
    assert_only_the_true_version_passes(checker_of(text), case)


@pytest.mark.parametrize(
    ("text", "case"),
    [
        (
            "Mowers accounted for 47% of our worldwide unit volume.",
            "Mowers made up 47% of {|Canadian }unit volume.",
        ),
        ("Mowers accounted for 47% of our unit volume.", "Mowers were 47% of {volume|revenue}."),
        (
            "The hourly plan represented 64% and 58% of our pension obligation and plan assets,"
            " respectively.",
            "The hourly plan held {58|64}% of plan assets.",
        ),
    ],
)
def test_a_percentage_is_of_the_whole_that_the_filing_names(text, case):
    assert_only_the_true_version_passes(checker_of(text), case)


@pytest.mark.parametrize(
    ("text", "case"),
    [
        (
            "The increase was due to increases of $12.2 million in hosting driven by usage, $9.4"
            " million in payroll, and $7.5 million in travel.",
            "Payroll {rose|fell} $9.4 million, and hosting rose {$12.2|$7.5} million.",
        ),
        (
            "Additionally, we had federal and Oregon tax credits of $290 million and $99 million,"
            " respectively.",
            "Oregon tax credits were {$99|$290} million.",
        ),
        (
            "We recorded a goodwill impairment of $335 million.",
            "{Goodwill|Inventory} was written down by $335 million.",
        ),
        (
            "We had growth in unit volume of 7% in fiscal 2024.",
            "Acme posted {7|9}% unit volume growth in fiscal 2024.",
        ),
        ("Demand was firm.", "Garden added {$1.06|$1.60} billion of sales in fiscal 2024."),
    ],
)
def test_lists_and_turns_of_phrase_keep_their_meaning(text, case):
    assert_only_the_true_version_passes(checker_of(text), case)


@pytest.mark.parametrize(
    "case",
    [
        "It had a net loss of $1.4 million in {2021|2022}.",
        "Operating activities used $2.0 million of cash in {2021|2022}.",
        "Operating activities provided $0.8 million of cash in {2022|2021}.",
    ],
)
def test_a_profit_and_a_loss_named_apart_take_their_years_in_order(case):
    text = (
        "We had net income of $0.6 million and a net loss of $1.4 million in 2022 and 2021,"
        " respectively, and net cash provided by operating activities of $0.8 million and net cash"
        " used in operating activities of $2.0 million in 2022 and 2021, respectively."
    )
    filing = parse(document("10-K", item("7", "Discussion", text), period_end="2022-12-31"))

    assert_only_the_true_version_passes(Checker({"10-K": filing}), case)


def test_a_quarter_shares_the_year_of_the_months_named_with_it():
    text = "We recorded a charge for severance of $41 million in the third quarter and first nine"
    checker = checker_of(f"{text} months of fiscal 2023.")
    case = "The severance charge was $41 million in the third quarter of fiscal {2023|2024}."

    assert_only_the_true_version_passes(checker, case)


def test_a_segment_that_opens_a_sentence_confines_its_figure():
    checker = checker_of(
        "Garden Nordic online orders contributed 2.3% to comparable sales.",
        "Our Nordic online orders contributed 2.9% to comparable sales.",
    )
    case = "Nordic online orders contributed {2.9|2.3}% to comparable sales."

    assert_only_the_true_version_passes(checker, case)


def test_a_supposition_is_not_corrected_to_a_reported_line():
    (mark,) = checker_of().check("Inventories would have fallen by $59 million.").figures

    assert mark.verdict is Verdict.NOT_FOUND


def test_words_before_a_comma_are_not_the_first_item_of_a_sum():
    assert checker_of().check("For R&D and capex, spending was $1,073 million.").passed
    assert not checker_of().check("Within R&D, capex was $1,073 million.").passed


def test_a_filing_with_more_numbers_in_prose_than_any_real_one_is_refused():
    with pytest.raises(UnreadableFilingError, match="40,000 numbers outside its tables"):
        check_draft("Sales were $1.", checker_of(*["Sales were" + " $1," * 500] * 81))


def test_a_sentence_of_a_thousand_numbers_is_no_evidence_and_spoils_none():
    listed = "Fees were " + ", ".join(f"${n} million" for n in range(5000, 6000)) + "."
    checker = checker_of(f"{listed} We paid $77 million of royalties.")
    claims = check_draft("Fees were $5,500 million. Acme paid $77 million of royalties.", checker)
    assert [claim.check.passed for claim in claims] == [False, True]
