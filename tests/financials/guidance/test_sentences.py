# ruff: noqa: E501
import pytest

from tests.support.documents import document, heading, item
from tests.support.figures import quarters, release
from tests.support.guidance import lines, outlook
from tieout.core.figures import FigureStatus
from tieout.financials.guidance.reading import guidance_of
from tieout.parsing import parse

SEGMENTS = quarters(
    "Revenue by Segment",
    ["Cloud", "$600", "$500"],
    ["Devices", "421", "410"],
    ["Total revenue", "$1,021", "$910"],
)
# fmt: off
READ = {
    "For the third quarter of 2025, we expect revenue of $1.20 billion to $1.25 billion and adjusted"
    " EPS of $0.80 to $0.84.":
        ["Q3 FY2025 Revenue: $1.20 billion to $1.25 billion", "Q3 FY2025 Adjusted diluted EPS: $0.80 to $0.84"],
    "We expect revenue of $990 million for the third quarter and $4.3 billion for the full year.":
        ["Q3 FY2025 Revenue: $990 million", "FY2025 Revenue: $4.3 billion"],
    "Example expects sales of $4.0-4.2B and earnings of $3.10 to $3.30 per diluted share in 2025.":
        ["FY2025 Revenue: $4.0 billion to $4.2 billion", "FY2025 Diluted EPS: $3.10 to $3.30"],
    "Third-quarter revenue is expected to be $800 million +/- $20 million.":
        ["Q3 FY2025 Revenue: $780 million to $820 million"],
    "Third-quarter GAAP and non-GAAP gross margins should be 60.0% and 62.0%, respectively, plus or"
    " minus 100 basis points.":
        ["Q3 FY2025 Gross margin: 59.0% to 61.0%", "Q3 FY2025 Non-GAAP gross margin: 61.0% to 63.0%"],
    "We now see 2025 free cash flow of at least $900 million.":
        ["FY2025 Free cash flow: at least $900 million"],
    "Capital spending in 2025 will be up to $400 million.":
        ["FY2025 Capital expenditures: at most $400 million"],
    "The company is raising its full-year EPS guidance from $2.00 to $2.10 to $2.20 to $2.30.":
        ["FY2025 Diluted EPS: $2.20 to $2.30 (was $2.00 to $2.10)"],
    "The company raised its full-year EPS guidance to $2.20 to $2.30 from $2.00 to $2.10.":
        ["FY2025 Diluted EPS: $2.20 to $2.30 (was $2.00 to $2.10)"],
    "The company lowered its 2025 revenue outlook from $5.2 billion to $5.0 billion.":
        ["FY2025 Revenue: $5.0 billion (was $5.2 billion)"],
    "We are raising 2025 adjusted EPS guidance by $0.10 to a range of $6.10 to $6.30.":
        ["FY2025 Adjusted diluted EPS: $6.10 to $6.30"],
    "Full-year EPS is now expected to be $8 to $9, compared with the prior range of $7 to $9.":
        ["FY2025 Diluted EPS: $8.00 to $9.00 (was $7.00 to $9.00)"],
    "We expect 2025 EPS of $4.10 to $4.20 (previously $3.90 to $4.10), compared to $3.50 in 2024.":
        ["FY2025 Diluted EPS: $4.10 to $4.20 (was $3.90 to $4.10)"],
    "Example reaffirms its previously issued 2025 EPS guidance of $3.00 to $3.10.":
        ["FY2025 Diluted EPS: $3.00 to $3.10"],
    "We previously expected 2025 revenue of $9 billion and now expect $8 billion.":
        ["FY2025 Revenue: $8 billion"],
    "We expect a third-quarter net loss per share of $0.10 to $0.15.":
        ["Q3 FY2025 Diluted EPS: -$0.15 to -$0.10"],
    "We expect third-quarter GAAP EPS of $(0.05) to $0.02.":
        ["Q3 FY2025 Diluted EPS: -$0.05 to $0.02"],
    "We expect 2025 net sales to decline 2% to 4% and comparable sales to be down 1% to up 1%.":
        ["FY2025 Revenue growth: -4% to -2%", "FY2025 Comparable sales: -1% to 1%"],
    "For fiscal 2025 we anticipate organic sales growth of flat to up 2%.":
        ["FY2025 Organic revenue growth: 0% to 2%"],
    "Full-year sales are expected to be between $70 and $72 billion, or to grow between 3% and 5%.":
        ["FY2025 Revenue: $70 billion to $72 billion", "FY2025 Revenue growth: 3% to 5%"],
    "We project 2025 EPS of $5.00 to $5.20 on a reported basis and $6.00 to $6.20 on a non-GAAP basis.":
        ["FY2025 Diluted EPS: $5.00 to $5.20", "FY2025 Non-GAAP diluted EPS: $6.00 to $6.20"],
    "We expect 2025 GAAP EPS of $4.00 to $4.20, or $4.50 to $4.70 on an adjusted basis.":
        ["FY2025 Diluted EPS: $4.00 to $4.20", "FY2025 Adjusted diluted EPS: $4.50 to $4.70"],
    "We expect 2025 EPS of $4.50 to $4.70, excluding restructuring.":
        ["FY2025 Diluted EPS excluding items: $4.50 to $4.70"],
    "Management expects 2025 net interest income of about $14 billion and an efficiency ratio below 55%.":
        ["FY2025 Net interest income: $14 billion", "FY2025 Efficiency ratio: at most 55%"],
    "We expect 2025 subscription and support revenue of $900 million to $910 million.":
        ["FY2025 Subscription and support revenue: $900 million to $910 million"],
    "We expect 2025 EPS of $3.00 to $3.10, including a $0.20 headwind from tariffs.":
        ["FY2025 Diluted EPS: $3.00 to $3.10"],
    "We expect 2025 capital expenditures of about 4% of sales.":
        ["FY2025 Capital expenditures, % of sales: 4%"],
    "Second-quarter EPS was $1.10, and we expect full-year EPS of $4.00 to $4.40.":
        ["FY2025 Diluted EPS: $4.00 to $4.40"],
    "Net income attributable to Example Corp is forecast to be $2.10 per share to $2.30 per share for 2025.":
        ["FY2025 Diluted EPS: $2.10 to $2.30"],
    "For the Cloud segment, we expect 2025 revenue of $2.5 billion.":
        ["FY2025 Cloud: revenue: $2.5 billion"],
    "Full-year revenue for Devices is expected to be $1.7 billion. Operating income will be $90 million.":
        ["FY2025 Devices: revenue: $1.7 billion", "FY2025 Devices: operating income: $90 million"],
    "Based on strong demand in Cloud, we now expect 2025 revenue of $4.4 billion.":
        ["FY2025 Revenue: $4.4 billion"],
    "We expect 2025 Cloud revenue of $2.5 billion and total revenue of $4.2 billion.":
        ["FY2025 Cloud: revenue: $2.5 billion", "FY2025 Revenue: $4.2 billion"],
    "We now target a 29% operating margin for 2025, and $2 billion in free cash flow.":
        ["FY2025 Operating margin: 29%", "FY2025 Free cash flow: $2 billion"],
    "For 2025 we expect to deliver 4 percent organic revenue growth (previously 6 percent).":
        ["FY2025 Organic revenue growth: 4% (was 6%)"],
    "We forecast 2025 revenue of $4.0-$4.2B (+$0.1B vs. our last forecast).":
        ["FY2025 Revenue: $4.0 billion to $4.2 billion"],
    "Full-year adjusted EPS, which excludes legal gains, is expected to be $7.00 to $9.00.":
        ["FY2025 Adjusted diluted EPS: $7.00 to $9.00"],
    "2025 guidance for earnings per share: GAAP: $0.63 to $0.68; Non-GAAP: $0.97 to $0.99":
        ["FY2025 Diluted EPS: $0.63 to $0.68", "FY2025 Non-GAAP diluted EPS: $0.97 to $0.99"],
    "On a non-GAAP basis, we expect 2025 EPS of $20.20 and a tax rate of 15%.":
        ["FY2025 Non-GAAP diluted EPS: $20.20", "FY2025 Non-GAAP effective tax rate: 15%"],
    "For 2025, we expect revenue of $200 million.": [],  # Under a quarter's, so of some part.
    "Capital expenditures were $90 million, consistent with our full-year guidance of $400 million.":
        ["FY2025 Capital expenditures: $400 million"],
    "We are increasing 2025 capital expenditures to about $500 million.":
        ["FY2025 Capital expenditures: $500 million"],
    "To meet demand, we plan to spend $450 million in capital expenditures in 2025.":
        ["FY2025 Capital expenditures: $450 million"],
    "We expect 2025 EPS growth of 3% to 5% versus 2024 EPS of $6.00.":
        ["FY2025 Diluted EPS growth: 3% to 5%"],
    "We expect 2025 operating EPS of $3.10 to $3.30.":
        ["FY2025 Operating diluted EPS: $3.10 to $3.30"],
    "We expect 2025 adjusted EPS from continuing operations of $3.10 to $3.30.":
        ["FY2025 Adjusted diluted EPS: $3.10 to $3.30"],
    "We expect 2025 EPS of $5.00 to $5.50 before pension remeasurement.":
        ["FY2025 EPS excluding items: $5.00 to $5.50"],
    "We expect 2025 EPS of $4.00 ($5.00 adjusted).":
        ["FY2025 Diluted EPS: $4.00", "FY2025 Adjusted diluted EPS: $5.00"],
    "We expect 2025 GAAP EPS and adjusted EPS of $4.00 and $5.00, respectively.":
        ["FY2025 Diluted EPS: $4.00", "FY2025 Adjusted diluted EPS: $5.00"],
    "We expect 2025 operating earnings of $5.00 to $5.20 per fully diluted share.":
        ["FY2025 Operating diluted EPS: $5.00 to $5.20"],
    "We expect 2025 gross margin to improve to 45%.": ["FY2025 Gross margin: 45%"],
    "Third-quarter revenue should be $1.1 billion at the midpoint, plus or minus $0.1 billion.":
        ["Q3 FY2025 Revenue: $1.0 billion to $1.2 billion"],
}
NO_TARGET = [
    "We expect 2025 gross margin up about 1%.",
    "For 2025, the Gadgets unit expects revenue of $2.0 billion.",
    "In January we guided to 2025 revenue of $4.0 billion to $4.2 billion.",
    "Our 2025 outlook compares with revenue of $3.9 billion and EPS of $3.00.",
    "We expect a strong 2025, building on revenue of $1.0 billion and EPS of $1.10.",
    "We are raising 2025 guidance, and we delivered revenue of $1.0 billion and EPS of $1.10.",
    "We are raising our 2025 outlook, with revenue up 10% to $1.0 billion in the quarter.",
    "We are increasing capacity in 2025, and revenue of $1.0 billion shows why.",
    "We expect 2025 quarterly revenue of $1.1 billion.",
    "We expect a strong 2025, as revenue reached $1 billion.",
    "In Europe, we expect 2025 revenue of $2 billion.",
    "Second-quarter revenue of $1.0 billion exceeded our guidance of $950 million to $980 million.",
    "We expect to report second-quarter revenue of $1.0 billion to $1.1 billion.",
    "We expect tariffs to reduce 2025 operating income by $100 million.",
    "We expect a negative impact on 2025 revenue of $200 million.",
    "We expect currency to be a headwind to 2025 EPS of $0.10.",
    "The acquisition is expected to add 2025 revenue of $300 million.",
    "The acquired business expects 2025 revenue of $300 million.",
    "We expect 2025 revenue to increase $300 million to $400 million.",
    "We expect 2025 EPS to be $0.10 higher than our last outlook.",
    "We raised the midpoint of our 2025 EPS guidance to $4.10.",
    "We raised the low end of our 2025 EPS guidance to $4.10.",
    "We expect 2025 revenue at the low end of the range of $4.0 billion to $4.2 billion.",
    "We expect third-quarter results between a loss of $0.05 and earnings of $0.02 per share.",
    "We expect third-quarter EPS to range from a loss of $0.05 to income of $0.02.",
    "We expect capital expenditures of $2 billion for the remainder of 2025.",
    "We plan capital expenditures of $20 billion from 2025 through 2029.",
    "We expect capital expenditures of $20 billion over the next five years.",
    "We expect capital expenditures of $20 billion in 2025-2029.",
    "We expect third-quarter and full-year revenue of $1 billion and $4 billion, respectively.",
    "In April we had expected 2025 revenue of $4.4 billion.",
    "We no longer expect 2025 revenue of $4.4 billion.",
    "We do not expect 2025 revenue to reach $4.4 billion.",
    "We expect revenue of $4.4 billion.",
]
# fmt: on


@pytest.mark.parametrize(("sentence", "expected"), READ.items())
def test_a_sentence_gives_its_targets(sentence, expected):
    assert lines(sentence, SEGMENTS) == expected


@pytest.mark.parametrize("sentence", NO_TARGET)
def test_what_is_not_a_target_gives_none(sentence):
    assert lines(sentence) == []


def test_bullets_take_their_period_from_the_line_that_leads_to_them():
    assert lines(
        heading("Financial Outlook"),
        "For the third quarter of 2025, the company expects:",
        "• Total revenue of $690 million to $695 million, representing growth of 12%",
        "• Non-GAAP operating income between $100 million and $104 million",
        "For the full year, the company expects:",
        "• Non-GAAP net income per share: $1.70 - $1.74, assuming 340 million diluted shares",
        heading("Recent Highlights"),
        "• Revenue of $650 million",
    ) == [
        "Q3 FY2025 Revenue: $690 million to $695 million",
        "Q3 FY2025 Revenue growth: 12%",
        "Q3 FY2025 Non-GAAP operating income: $100 million to $104 million",
        "FY2025 Non-GAAP diluted EPS: $1.70 to $1.74",
        "FY2025 Diluted shares: 340 million",
    ]


def test_results_under_a_headline_that_raises_guidance_are_not_guidance():
    assert lines(
        heading("Example Reports Second Quarter Results and Raises 2025 Guidance"),
        "• Revenue of $1.0 billion, above guidance, and EPS of $1.10",
        "• Raising EPS guidance to $4.20 to $4.40",
    ) == ["FY2025 Diluted EPS: $4.20 to $4.40"]


def test_a_range_under_a_headline_about_the_outlook_is_guidance():
    assert lines(heading("Updates 2025 outlook"), "• Sales of $4.1 to $4.3 billion") == [
        "FY2025 Revenue: $4.1 billion to $4.3 billion"
    ]


def test_a_heading_that_is_only_a_period_dates_what_is_expected_under_it():
    assert lines(heading("Full Year 2025"), "We expect EPS of $4.00.", "EPS was $1.00.") == [
        "FY2025 Diluted EPS: $4.00"
    ]


def test_a_lead_in_takes_its_period_from_the_sentence_before():
    assert lines(
        heading("Forward-Looking Guidance"),
        "Example gave its guidance for the third quarter of 2025. It expects:",
        "• Revenue of $1.1 billion",
    ) == ["Q3 FY2025 Revenue: $1.1 billion"]


def test_a_sentence_that_repeats_the_adjusted_range_gives_no_gaap_one():
    assert lines(
        "We expect 2025 EPS of $5.00 to $6.00.",
        heading("2025 Guidance1"),
        "We expect EPS of $5.00 to $6.00.",
        "1Non-GAAP measures.",
    ) == ["FY2025 Non-GAAP diluted EPS: $5.00 to $6.00"]


def test_only_one_target_is_the_adjusted_one():
    said = "We expect 2025 EPS of $4.00, excluding restructuring. We expect adjusted EPS of $4.50."
    assert [guided.metric for guided in outlook(said).targets] == [None, "eps_diluted_adjusted"]


def test_the_full_year_after_a_fourth_quarter_is_the_one_that_has_begun():
    said = "We expect full-year revenue of $5 billion and first-quarter revenue of $1 billion."
    assert lines(said, quarter=4) == ["FY2026 Revenue: $5 billion", "Q1 FY2026 Revenue: $1 billion"]


def test_a_target_points_at_its_own_characters():
    filing = release("Demand is firm. We expect 2025 revenue of $4.0 to $4.2 billion, a record.")
    (figure,) = guidance_of(filing).figures
    start, end = figure.source.characters
    assert filing.blocks[figure.source.block_id].text[start:end] == "$4.0 to $4.2 billion"
    assert figure.status is FigureStatus.GUIDANCE


def test_guidance_without_a_number_is_kept_as_its_sentence():
    said = "We expect 2025 revenue to grow in the mid single digits."
    read = outlook(said, "The call will discuss forward-looking statements on 2025 revenue.")
    assert (read.targets, [remark.text for remark in read.remarks]) == ((), [said])


def test_two_statements_that_disagree_are_both_kept_as_sentences():
    read = outlook("We expect 2025 revenue of $4 billion.", "2025 revenue will be $1 billion.")
    assert (read.targets, len(read.remarks)) == ((), 2)


def test_a_report_gives_guidance_in_its_discussion_and_not_in_its_risks():
    report = document(
        "10-K",
        item("1A", "Risk Factors", "We expect 2025 revenue of $1 billion if the plant closes."),
        item(
            "7",
            "Management's Discussion and Analysis",
            "We anticipate capital expenditures of $300 million to $350 million in 2025.",
        ),
        period_end="2024-12-31",
    )
    (guided,) = guidance_of(parse(report)).targets
    assert (guided.metric, guided.period.label, guided.high) == ("capex", "FY2025", 350_000_000)


@pytest.mark.parametrize(
    "guided",
    [
        "operating expense growth to be in the high-30% range",
        "gross margin to be in the low 40% range",
        "gross margin to be in the mid-to-high 40% range",
        "gross margin to be in the mid\u201140% range",
        "gross margin of high-30% to low-40%",
        "gross margin of 38% to the low 40s",
        "revenue growth of high teens to 20%",
        "gross margin in the 40s",
        "gross margin in the 40%s",
        "gross margin of 40%-ish",
        "revenue in the low $400 million range",
        "intangible amortization of ~$1,625",
        "restructuring costs of $120 to $140",
        "total debt of $4,500",
    ],
)
def test_a_band_or_a_sum_with_no_scale_is_kept_as_its_sentence(guided):
    sentence = f"For 2025, we expect {guided}."
    found = outlook(sentence)
    assert found.targets == ()
    assert [remark.text for remark in found.remarks] == [sentence]


def test_a_band_beside_a_target_loses_neither():
    sentence = "For 2025, we expect gross margin in the mid-70% range and revenue of $4 billion."
    assert lines(sentence) == ["FY2025 Revenue: $4 billion"]
    assert [remark.text for remark in outlook(sentence).remarks] == [sentence]
