from datetime import date

from tests.support.figures import quarters, release, series_in
from tieout.core.figures import FigureSource, Origin
from tieout.financials.figures import packing
from tieout.financials.figures.reading import figures_of
from tieout.financials.series.finding import matching
from tieout.financials.series.kpis import kpis_of


def reported(year, quarter, title, *rows, said=()):
    return release(
        *said, quarters(title, *rows, quarter=quarter, year=year), quarter=quarter, year=year
    )


def amounts(series):
    return {value.period.label: value.value / 10**6 for value in series.values}


def test_a_row_is_followed_through_a_change_of_label_by_its_year_ago_column():
    old = reported(2024, 2, "Other Data", ["Unfilled orders", "$4,127,301", "$3,905,118"])
    new = reported(2025, 2, "Key Metrics", ["Backlog", "$4,562,940", "$4,127,301"])
    (series,) = series_in(old, new)
    assert series.label == "Backlog"
    assert list(amounts(series).values()) == [3_905_118, 4_127_301, 4_562_940]
    assert matching([series], "unfilled orders") == [series]


def test_rows_that_are_equal_in_one_filing_stay_apart():
    rows = (["Orders", "$4,127", "$3,905"], ["Shipments", "4,127", "3,905"])
    assert len(series_in(reported(2025, 2, "Key Metrics", *rows))) == 2


def test_the_newest_filing_wins_and_the_earlier_value_stays():
    old = reported(2024, 2, "Results", ["Revenue", "$8,137", "$7,020"])
    new = reported(2025, 2, "Results", ["Revenue", "$9,412", "$7,950"])
    (series,) = series_in(old, new)
    recast = series.values[1]
    assert (recast.value, recast.accession) == (7_950_000_000, "2")
    assert [figure.amount.value for figure in recast.earlier] == [8_137_000_000]


def test_a_rounder_repeat_does_not_replace_an_exact_figure():
    old = reported(2024, 2, "Results", ["Revenue", "$8,137", "$7,020"])
    rounded = quarters("Results", ["Revenue", "$9.4", "$8.1"], scale="(in billions)")
    (series,) = series_in(old, release(rounded))
    assert (series.values[1].value, series.values[1].earlier) == (8_137_000_000, ())


def test_a_measure_that_releases_state_only_in_words_is_a_series_and_a_kpi():
    filings = [
        reported(
            2025,
            quarter,
            "Consolidated Statements of Income",
            ["Revenue", "$9,412", "$8,137"],
            said=[
                f"Daily active people (DAP) – DAP was {count} million, up 8% from a year ago.",
                "We expect that headcount of 9,000 will be enough.",
            ],
        )
        for quarter, count in ((1, "41.2"), (2, "43.9"))
    ]
    every = series_in(*filings)
    (kpi,) = kpis_of(every)
    assert kpi.label == "Daily active people (DAP)"
    assert {label: float(value) for label, value in amounts(kpi).items()} == {
        "Q1 FY2025": 41.2,
        "Q2 FY2025": 43.9,
    }
    assert matching(every, "daily users") == [kpi]
    assert matching(every, "headcount") == []


def test_a_sentence_at_a_years_end_that_names_no_period_is_not_given_one():
    said = ["Load factor was 84.1%.", "Full year 2025 on-time rate was 77.0%."]
    filing = reported(2025, 4, "Results", ["Revenue", "$9,412", "$8,137"], said=said)
    every = series_in(filing)
    assert matching(every, "load factor") == []
    assert matching(every, "on-time rate")[0].values[0].period.label == "FY2025"


def test_a_comparison_after_the_amount_is_not_its_period():
    said = ["The second quarter load factor of 84.1% increased 40 basis points year-over-year."]
    filing = reported(2025, 2, "Results", ["Revenue", "$9,412", "$8,137"], said=said)
    assert matching(series_in(filing), "load factor")[0].values[0].period.label == "Q2 FY2025"


def test_packed_figures_come_back_the_same():
    source = FigureSource(origin=Origin.TABLE, accession="1", filed=date(2025, 7, 25), parse_id=3)
    rows = (["Revenue", "$9,412", "$8,137"], ["Non-GAAP gross margin", "57.5%", "55.1%"])
    figures = figures_of(reported(2025, 2, "Results", *rows), source)
    assert len(figures) == 4
    assert packing.unpack(packing.pack(figures), source) == figures


def test_each_step_of_a_bridge_is_a_series_under_the_measure_that_it_leads_to():
    bridges = quarters(
        "Reconciliation",
        ["GAAP gross profit", "$6,120", "$5,310"],
        ["Restructuring", "41", "33"],
        ["Non-GAAP gross profit", "6,161", "5,343"],
        ["GAAP operating income", "$2,450", "$2,030"],
        ["Restructuring", "187", "152"],
        ["Non-GAAP operating income", "2,637", "2,182"],
    )
    every = series_in(release(bridges))
    for measure, amounts in (("gross profit", [33, 41]), ("operating income", [152, 187])):
        best = matching(every, f"restructuring non-GAAP {measure}")[0]
        assert [value.value / 10**6 for value in best.values] == amounts
