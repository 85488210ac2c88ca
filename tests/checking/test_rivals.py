"""Loose words tie where no other figure fits them as well."""

from dataclasses import replace

import pytest

from tests.checking import acme
from tests.checking.cases import assert_only_the_true_version_passes
from tests.support.documents import document, item, table
from tieout.checking import Checker, Field, Verdict, check_draft
from tieout.parsing import parse

ANNUAL = Checker({"10-K": acme.annual()})


def checker_of(*paragraphs):
    return Checker({"10-K": parse(acme.annual_report(*paragraphs))})


@pytest.mark.parametrize(
    "case",
    [
        "Believe it or not, revenue was {$8.42|$7.51} billion.",
        "The Ohio mower maker earned {$1,105|$1,137} million.",
        "Spending looks disciplined, with R&D at {$640|$655} million.",
        "Garden was the bright spot, with sales of {$6.23|$8.42} billion.",
        "R&D swallowed {8|12} cents of every dollar of revenue.",
        "Operating cash flow less capex was {$1,335|$2,201} million.",
        "Operating income covered R&D {1.8|2.8}x.",
        "{Garden|GardenPro} revenue was $6.23 billion.",
        "Diluted EPS was {442c|311c}.",
        "Inventories were {$1.3|$1} billion.",
    ],
)
def test_a_writers_asides_and_idioms_change_nothing(case):
    assert_only_the_true_version_passes(ANNUAL, case)


@pytest.mark.parametrize(
    ("text", "case"),
    [
        (
            "Dealer rebates were $54 million, and dealer training costs were $61 million.",
            "Acme handed its grumbling dealers {$54|$61} million in rebates.",
        ),
        (
            "We sold $65 million of mowers to a customer outside of China.",
            "Acme sold $65 million of mowers to a customer {outside|in} China.",
        ),
        (
            "We recorded a sale of $65 million to a customer in Norway.",
            "Acme had {a sale|fines|net income} of $65 million from a customer in Norway.",
        ),
        (
            "Gross margin was 41%, or 43% when excluding stock-based compensation.",
            "Gross margin excluding stock-based compensation was {43|41}%.",
        ),
        (
            "We paid Delta $45 million under the settlement.",
            "{Acme paid Delta|Delta paid Acme} $45 million under the settlement.",
        ),
        (
            "Delta paid us $45 million under the settlement.",
            "Acme {received|paid} $45 million under the Delta settlement.",
        ),
        (
            "If the merger is terminated, we must pay a termination fee of $85 million.",
            "Acme {would owe|paid} a termination fee of $85 million.",
        ),
        (
            "We may be required to pay penalties of $38 million.",
            "Acme {could pay|paid} penalties of $38 million.",
        ),
        (
            "Warranty claims were zero, $5 million and $65 million in fiscal 2024, 2023 and 2022,"
            " respectively.",
            "Warranty claims were $65 million in fiscal {2022|2023}.",
        ),
        (
            "We raised the dividend to $0.52 per share, our 31st consecutive annual increase.",
            "The dividend rose to $0.52 a share, the {31st|13th} annual increase in a row.",
        ),
        (
            "We now expect fiscal 2025 capital expenditures of $700 million, up from our prior"
            " outlook of $600 million.",
            "Acme expects fiscal 2025 capex of {$700|$600} million.",
        ),
    ],
)
def test_the_filings_figure_for_something_else_does_not_tie(text, case):
    assert_only_the_true_version_passes(checker_of(text), case)


@pytest.mark.parametrize("wrong", ["trailed", "was lower than", "fell short of"])
def test_two_true_figures_in_a_false_comparison_are_unconfirmed(wrong):
    claim = "Garden revenue of $6.23 billion {} Robotics revenue of $2.19 billion."

    _, second = ANNUAL.check(claim.format(wrong)).figures

    assert (second.verdict, second.doubts) == (Verdict.UNCONFIRMED, (Field.DIRECTION,))
    assert ANNUAL.check(claim.format("dwarfed")).passed


def test_free_cash_flow_ties_by_the_companys_definition_and_by_the_usual_one():
    own = "<p>(In millions)</p>" + table(["", "Fiscal 2024"], ["Free cash flow", "$1,310"])
    checker = checker_of(own)

    said = (checker.check(f"Free cash flow was ${n} million.") for n in ("1,310", "1,335", "1,768"))

    assert [check.verdict for check in said] == ["ties", "derived", "conflicts"]


def test_a_year_of_a_schedule_is_not_its_total():
    due = {"2026": "2025-02-02", "2027": "2025-02-02", "Total": "2025-02-02"}
    row = acme.row("Purchase obligations", "PurchaseObligation", due, "626", "337", "963")
    checker = checker_of(acme.statement("Commitments", due, row))

    assert_only_the_true_version_passes(checker, "Purchase obligations total {$963|$626} million.")
    assert_only_the_true_version_passes(
        checker, "{$626|$337}m of purchase obligations is due in 2026."
    )


def test_a_release_with_no_cover_knows_its_companys_name():
    opening = "Bolt Works, Inc. (NYSE: BLTW) today reported results."
    body = item("2.02", "Results", opening, "Revenue was $912 million in fiscal 2024.")
    release = parse(document("8-K", body))
    release = replace(release, cover=replace(release.cover, company=None))

    case = "{Bolt's|Nut's} revenue was $912 million in fiscal 2024."
    assert_only_the_true_version_passes(Checker({"release": release}), case)


def test_an_abbreviation_does_not_cut_a_basis_off_its_figure():
    (claim,) = check_draft("Adj. EPS was $4.42.", ANNUAL)

    assert claim.check.figures[0].doubts == (Field.BASIS,)
