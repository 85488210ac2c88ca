"""Which explanations of a discussion of results are quoted, and how each is placed."""

import pytest

from tests.support.documents import heading, table
from tests.support.sections import moved, quoted
from tieout.core.figures import ScopeKind
from tieout.research.models import Subject
from tieout.research.writers.quoting.results.movements import IncomeLine, movement_in

FACTS = (
    moved("revenue", 1000, 900),
    moved("operating_income", 100, 120),
    moved("revenue", 700, 580, "Spades"),
    moved("revenue", 300, 320, "Garden Rakes"),
    moved("operating_income", 80, 100, "Spades"),
    moved("revenue", 400, 380, "Handles", ScopeKind.PRODUCT),
)


def told(*parts):
    claims = quoted(Subject.RESULTS, *parts, facts=FACTS, segments=("Spades", "Garden Rakes"))
    return [claim.text for claim in claims]


@pytest.mark.parametrize(
    ("sentence", "line", "qualifiers"),
    [
        ("For 2024, our total net revenues increased 4%.", IncomeLine.SALES, set()),
        ("The $9 million decrease in operating income was due to steel.", IncomeLine.PROFIT, set()),
        (
            "Cost of sales, as a percentage of net sales, rose to 61%.",
            IncomeLine.GROSS_MARGIN,
            set(),
        ),
        ("Revenue from government customers grew 14%.", IncomeLine.SALES, {"govern"}),
        ("In Canada, total sales decreased 16 percent.", IncomeLine.SALES, {"canada"}),
        ("Sales in the U.S. increased 3%.", IncomeLine.SALES, {"usa"}),
        ("Volume increased slightly in Norway due to rain.", IncomeLine.DEMAND, {"norway"}),
        ("Adjusted earnings were $3 million.", IncomeLine.NET_INCOME, {"adjust"}),
    ],
)
def test_a_sentence_names_its_line_and_what_narrows_it(sentence, line, qualifiers):
    movement = movement_in(sentence)

    assert (movement.line, movement.qualifiers) == (line, qualifiers)


@pytest.mark.parametrize(
    "sentence",
    [
        "Cost of revenue increased by $22 million due to hosting.",
        "Deferred revenue increased 15% due to renewals.",
        "Net sales were negatively impacted by $3 million of currency movements.",
    ],
)
def test_these_tell_of_no_line_that_moved(sentence):
    assert movement_in(sentence) is None


def test_a_segments_reason_with_no_figure_is_given_the_figure():
    said = "Operating income decreased primarily due to higher steel prices."

    (claim,) = quoted(Subject.RESULTS, heading("Spades"), said, facts=FACTS, segments=("Spades",))

    assert claim.text.startswith("Operating income [down 20.0%, to $80.0 million] decreased")
    assert [claim.text[tick.start : tick.end] for tick in claim.ticks] == ["20.0%", "$80.0 million"]


@pytest.mark.parametrize(
    "of_some_part",
    [
        "Net sales decreased 6% due to a wet spring in France.",
        "Net sales increased $12 million due to orders from Dutch nurseries.",
    ],
)
def test_a_sentence_that_the_figures_contradict_is_not_given_as_the_companys(of_some_part):
    assert told(of_some_part) == []


def test_a_movement_is_quoted_with_the_factors_that_follow_it():
    said = (
        "Net sales increased 11% to $1.0 billion in 2024. Higher pricing increased net sales by 9%."
    )

    assert told(f"{said} We opened a new office in Ghent.") == [said]


def test_a_reason_is_quoted_with_what_it_is_made_of():
    said = "Net sales increased 11% to $1.0 billion in 2024, driven by volume growth of 4%."
    bought = "Acquisitions contributed 7% to volume."

    assert told(f"{said} {bought}") == [f"{said} {bought}"]
    assert told(f"{said} We contributed $2 million to charities.") == [said]


def test_a_movement_is_quoted_with_the_list_of_its_reasons():
    opening = "Gross margin decreased 90 basis points in 2024. The decrease was due to:"

    (text,) = told(opening, "• dearer steel from Sweden;", "• a new tariff on ash handles.")

    assert text == f"{opening} dearer steel from Sweden; a new tariff on ash handles."


def test_last_years_reasons_do_not_follow_this_years():
    now = "Comparable sales increased 4% in 2024, driven by higher ticket prices."

    assert told(f"{now} Comparable sales in 2023 were driven by a dry spring.") == [now]


def test_a_product_under_a_segments_heading_is_not_given_the_products_total():
    said = "Handles revenue increased due to orders from Dutch nurseries."

    assert told(heading("Spades"), said) == []


def test_volume_in_a_paragraph_on_one_kind_of_sales_is_not_the_companys():
    assert told("Hose revenues increased in 2024. Volume increased 39% due to a drought.") == []


def test_a_segment_is_known_by_the_initials_that_the_filing_gives_it():
    said = "GRK revenue decreased due to a wet spring in France."

    (text,) = told("We sell through Spades and Garden Rakes (GRK).", said)

    assert text.startswith("GRK revenue [down 6.3%, to $300.0 million] decreased")


@pytest.mark.parametrize(("rise", "is_told"), [("$2 million", False), ("$40 million", True)])
def test_a_cost_is_told_only_if_it_moved_enough(rise, is_told):
    said = f"Research and development expense increased by {rise} due to a new laboratory."

    assert told(said) == [said] * is_told


def test_a_change_on_the_last_quarter_is_not_the_change_on_the_year():
    assert told("Compared to the third quarter, earnings increased due to dearer spades.") == []


@pytest.mark.parametrize(
    "lead",
    [
        "Net sales increased by $100 million in 2024, due to the following factors:",
        "Net sales increased $100 million in 2024. The increase was due to the following factors:",
    ],
)
def test_reasons_in_a_table_are_told_by_their_largest_rows(lead):
    factors = table(
        ["(In millions)", "Change"],
        ["Mild weather", "$(30.0)"],
        ["New rates in Ohio", "$120.0"],
        ["Hose rentals", "$4.0"],
        ["Late fees", "$6.0"],
        ["Total", "$100.0"],
    )

    assert told(lead, factors) == [
        f"{lead} New rates in Ohio +$120.0 million; Mild weather −$30.0 million; "
        "Late fees +$6.0 million; …"
    ]


def test_a_lead_whose_table_cannot_be_read_is_not_left_hanging():
    lead = "Net sales increased by $100 million in 2024, due to the following factors:"

    assert told(lead, table(["Weather", "mild"], ["Rates", "new"])) == []


def test_a_segments_margin_is_given_from_its_profit_and_revenue():
    said = "Operating margin decreased primarily due to higher steel prices."

    (text,) = told(heading("Spades"), said)

    assert text.startswith("Operating margin [11.4%, against 17.2% a year earlier] decreased")


def test_a_loss_is_not_said_of_a_company_that_made_a_profit():
    assert told("Operating loss decreased primarily due to lower pension charges.") == []


def test_reported_growth_is_not_put_into_a_sentence_on_another_basis():
    said = "Excluding currency effects, revenue increased due to orders from Dutch nurseries."

    assert told(heading("Spades"), said) == [said]


def test_a_sum_in_a_filing_that_declares_its_scale_once_is_given_that_scale():
    others = "We paid $11 in May, $12 in June, $13 in July and $14 in August for rent."
    said = "Net sales increased 11% to $1,001 in 2024, driven by dearer spades."

    (text,) = told("(Dollars in millions)", others, said)

    assert text == said.replace("$1,001", "$1,001 [million]")


def test_a_reference_in_brackets_is_left_out_and_the_rest_is_kept():
    said = "Net sales increased 11% due to a new tariff (see Note 7) and to dearer spades."

    assert told(said) == [said.replace(" (see Note 7)", "")]


def test_how_a_measure_is_worked_out_is_no_reason_for_its_move():
    said = "Unit volume increased 4% in 2024 compared with 2023."

    assert told(f"{said} Volume growth is calculated daily, and is impacted by holidays.") == [said]


def test_what_worked_against_a_rise_is_told_with_its_reasons():
    said = (
        "Research and development expense increased by $40 million due to $70 million of new pay. "
        "This was partially offset by a $30 million fall in rent."
    )

    assert told(said) == [said]


def test_the_reason_for_another_line_is_passed_over():
    said = "Cost of sales as a percentage of net sales was 84% in 2024 and 83% in 2023."
    other = "The increase in dollars of cost of sales was due to freight. This was due to fuel."
    own = "The higher cost of sales as a percentage of net sales was due to Swedish steel."

    assert told(f"{said} {other} {own}") == [f"{said} … {own}"]


@pytest.mark.parametrize(
    "said",
    [
        "In the fourth quarter of 2024, orders decreased 42% due to a wet autumn.",
        "During 2021, orders for delivery from 2024 to 2026 increased 9% due to a drought.",
    ],
)
def test_a_sentence_that_opens_on_another_period_is_not_this_years(said):
    assert told(f"We sell spades and rakes to many garden centres. {said}") == []


def test_one_figure_is_not_given_for_two_lines():
    said = "Revenue and operating income decreased primarily due to higher steel prices."

    assert told(heading("Spades"), said) == [said]


def test_a_table_that_is_headed_by_a_segments_name_heads_the_paragraph_below_it():
    figures = table(["Spades", "Organic"], ["Revenues", "$700"], ["Segment income", "$80"])
    said = "The increase in organic revenues was due to orders from Dutch tulip nurseries."

    (claim,) = quoted(Subject.RESULTS, figures, said, facts=FACTS, segments=("Spades",))

    assert (claim.topic, claim.text) == ("Spades", said)


def test_under_a_heading_for_all_segments_an_unnamed_ones_sales_are_not_the_companys():
    said = "The decrease in organic revenues was due to a wet spring in northern France."

    assert told(heading("Segment Results"), said) == []


def test_this_increase_comes_with_the_sentence_on_another_basis_that_it_explains():
    said = (
        "Gross margin was 20.2% in 2024, an increase of 50 bps. "
        "Excluding closures, gross margin was 20.6%, an increase of 60 bps. "
        "This increase was due to cheaper Swedish steel (60 bps)."
    )

    assert told(said) == [said]


@pytest.mark.parametrize(("before", "is_told"), [("$310 million", True), ("$40 million", False)])
def test_a_kind_of_sales_that_collapsed_is_told_without_a_reason(before, is_told):
    opening = "Our Spades and Garden Rakes segments both served the snow trade for years."
    said = f"Sales of snow shovels were $33 million and {before} in 2024 and 2023, respectively."

    assert told(f"{opening} {said}") == [said] * is_told


def test_results_that_seem_to_stand_under_a_dull_heading_are_read():
    said = "Net sales increased 11% in 2024 due to orders from Dutch nurseries."
    styles = ("font-weight:700;font-size:14pt", "font-weight:700", "font-style:italic")
    headings = map(heading, ("Non-GAAP Measures", "Example Corp", "Net sales"), styles)

    assert told(*headings, said) == [said]
    assert told(heading("Non-GAAP Measures"), said) == []
