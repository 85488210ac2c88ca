from tests.support.documents import heading, table
from tests.support.guidance import lines, outlook

MILLIONS = "<p>(in millions, except per share data)</p>"


def test_updated_beside_prior():
    assert lines(
        heading("Full-Year 2025 Guidance"),
        table(
            ["", "Updated", "Prior"],
            ["Net sales", "$8.1 - $8.3 billion", "$7.9 - $8.3 billion"],
            ["Comparable sales", "(1.0%) to 1.0%", "(2.0%) to 1.0%"],
            ["Adjusted diluted EPS (1)", "$6.15 - $6.30", "$6.00 - $6.30"],
            ["Capital expenditures", "~$700 million", "~$750 million"],
        ),
    ) == [
        "FY2025 Revenue: $8.1 billion to $8.3 billion (was $7.9 billion to $8.3 billion)",
        "FY2025 Comparable sales: -1.0% to 1.0% (was -2.0% to 1.0%)",
        "FY2025 Adjusted diluted EPS: $6.15 to $6.30 (was $6.00 to $6.30)",
        "FY2025 Capital expenditures: $700 million (was $750 million)",
    ]


def test_columns_that_are_told_apart_by_their_dates():
    assert lines(
        heading("2025 Outlook"),
        table(
            ["", "As of April 24, 2025", "As of July 25, 2025"],
            ["Revenue", "$40.0 to $41.0 billion", "$41.0 to $42.0 billion"],
            ["Non-GAAP EPS", "$7.00 to $7.20", "Unchanged"],
        ),
    ) == [
        "FY2025 Revenue: $41.0 billion to $42.0 billion (was $40.0 billion to $41.0 billion)",
        "FY2025 Non-GAAP diluted EPS: $7.00 to $7.20 (was $7.00 to $7.20)",
    ]


def test_low_and_high_for_two_periods():
    assert lines(
        heading("Business Outlook"),
        MILLIONS,
        table(
            ["", ("Third Quarter 2025", 2), ("Full Year 2025", 2)],
            ["", "Low", "High", "Low", "High"],
            ["Revenue", "$510", "$520", "$2,040", "$2,070"],
            ["Diluted net loss per share", "$(0.12)", "$(0.08)", "$(0.40)", "$(0.30)"],
        ),
    ) == [
        "Q3 FY2025 Revenue: $510 million to $520 million",
        "FY2025 Revenue: $2,040 million to $2,070 million",
        "Q3 FY2025 Diluted EPS: -$0.12 to -$0.08",
        "FY2025 Diluted EPS: -$0.40 to -$0.30",
    ]


def test_a_column_for_each_basis():
    assert lines(
        "The following is our guidance for the third quarter of 2025:",
        table(
            ["", "GAAP", "Non-GAAP"],
            ["Gross margin", "38.5% ± 1.0%", "39.5% ± 1.0%"],
            ["Diluted earnings per share", "$1.50 ± $0.10", "$1.70 ± $0.10"],
        ),
    ) == [
        "Q3 FY2025 Gross margin: 37.5% to 39.5%",
        "Q3 FY2025 Non-GAAP gross margin: 38.5% to 40.5%",
        "Q3 FY2025 Diluted EPS: $1.40 to $1.60",
        "Q3 FY2025 Non-GAAP diluted EPS: $1.60 to $1.80",
    ]


def test_results_beside_guidance_are_left():
    assert lines(
        MILLIONS,
        table(
            ["", "2024 Actual", "2025 Guidance"],
            ["Sales", "$7,100", "$7,300 - $7,500"],
            ["Growth", "2%", "3% - 6%"],
            ["Free cash flow", "$900", "≥ $1,000"],
        ),
    ) == [
        "FY2025 Revenue: $7,300 million to $7,500 million",
        "FY2025 Revenue growth: 3% to 6%",
        "FY2025 Free cash flow: at least $1,000 million",
    ]


def test_the_steps_of_a_reconciliation_are_not_guidance():
    assert lines(
        heading("Reconciliation of 2025 EPS Guidance"),
        table(
            ["", "Year Ending December 31, 2025"],
            ["GAAP diluted EPS", "$3.00 - $3.20"],
            ["Amortization", "0.40"],
            ["Restructuring", "0.10"],
            ["Adjusted diluted EPS", "$3.50 - $3.70"],
        ),
    ) == ["FY2025 Diluted EPS: $3.00 to $3.20", "FY2025 Adjusted diluted EPS: $3.50 to $3.70"]


def test_rows_under_an_unknown_name_are_not_the_companys():
    assert lines(
        heading("2025 Outlook"),
        table(
            ["", "Guidance"],
            ["Aerospace", ""],
            ["Sales", "$3.0 - $3.1 billion"],
            ["Total company", ""],
            ["Sales", "$9.0 - $9.3 billion"],
        ),
    ) == ["FY2025 Revenue: $9.0 billion to $9.3 billion"]


def test_a_schedule_of_years_to_come_is_not_guidance():
    assert not lines(
        heading("Debt Maturities"),
        MILLIONS,
        table(["", "2026", "2027"], ["Interest expense", "$40", "$35"], ["Principal", "$1", "$2"]),
    )


def test_a_range_that_is_set_over_three_cells():
    assert lines(
        heading("Outlook"),
        MILLIONS,
        table(
            ["", ("Three Months Ending September 30, 2025", 3)],
            ["Revenue", "$1,200", "-", "$1,210"],
            ["GAAP EPS", "$1.00", "+/-", "$0.10"],
        ),
    ) == [
        "Q3 FY2025 Revenue: $1,200 million to $1,210 million",
        "Q3 FY2025 Diluted EPS: $0.90 to $1.10",
    ]


def test_a_dated_column_beside_the_current_one_and_midpoints_beside_ranges():
    assert lines(
        heading("2025 Financial Outlook"),
        table(
            ["", "Current", "April"],
            ["Sales / Mid-point", "$9.2B – $9.6B / $9.4B", "$9.0B – $9.8B / $9.4B"],
        ),
    ) == ["FY2025 Revenue: $9.2 billion to $9.6 billion (was $9.0 billion to $9.8 billion)"]


def test_a_segment_that_only_sentences_name_is_the_scope():
    assert lines(
        "Cloud Tools segment revenue was $600 million.",
        heading("Third Quarter 2025 Targets"),
        table(["", "Target"], ["Cloud Tools segment revenue", "$610 million to $620 million"]),
    ) == ["Q3 FY2025 Cloud Tools: revenue: $610 million to $620 million"]


def test_a_band_or_a_sum_with_no_scale_is_kept_as_its_row():
    parts = (
        heading("Full-Year 2025 Guidance"),
        table(
            ["", "Guidance"],
            ["Store opening costs", "$120 - $140"],
            ["Average selling price", "$410 - $420"],
            ["Gross margin", "Mid-40%"],
        ),
    )
    assert lines(*parts) == ["FY2025 Average selling price: $410 to $420"]
    assert [remark.text for remark in outlook(*parts).remarks] == [
        "Store opening costs | $120 - $140",
        "Gross margin | Mid-40%",
    ]


def test_from_and_to_beside_a_column_of_adjustments():
    assert lines(
        heading("Guidance"),
        MILLIONS,
        table(
            ["", ("GAAP", 2), "", ("Non-GAAP", 2)],
            ["", "From", "To", "Adjmts", "From", "To"],
            ["Three Months Ending September 30, 2025"],
            ["Operating income", "$310", "$330", "$90", "$400", "$420"],
        ),
    ) == [
        "Q3 FY2025 Operating income: $310 million to $330 million",
        "Q3 FY2025 Non-GAAP operating income: $400 million to $420 million",
    ]


def test_two_amounts_under_one_header_are_a_range():
    assert lines(
        heading("Raising 2025 Guidance"),
        MILLIONS,
        table(
            ["", ("Previous", 2), ("Current", 2)],
            ["Capital expenditures", "$900", "$950", "$940", "$980"],
        ),
    ) == [
        "FY2025 Capital expenditures: $940 million to $980 million"
        " (was $900 million to $950 million)"
    ]


def test_two_decimal_places_of_billions_are_not_cents():
    assert lines(
        heading("Outlook"),
        table(
            ["In billions, except per share data", "Q3 2025"],
            ["Revenue", "$1.12 - $1.16"],
            ["Diluted EPS", "$0.97 - $1.02"],
        ),
    ) == [
        "Q3 FY2025 Revenue: $1.12 billion to $1.16 billion",
        "Q3 FY2025 Diluted EPS: $0.97 to $1.02",
    ]


def test_a_schedule_of_estimated_costs_guides_nothing():
    schedule = table(["", "Amount"], ["Remainder of 2025", "$310"], ["2026", "$540"])
    assert lines("Estimated amortization is as follows (in millions):", schedule) == []
