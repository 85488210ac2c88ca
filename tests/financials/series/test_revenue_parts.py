"""The parts of revenue that `tieout financials` gives beside the statements."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from tests.support.figures import PRODUCTS, SEGMENTS, annual_report, tagged_row, years
from tieout.financials import files
from tieout.financials.series.files import series_in
from tieout.financials.series.segments import segments_of
from tieout.queries.shapes.financials import FinancialsJson

REGIONS = "srt:StatementGeographicalAxis"
TOTAL = tagged_row("Total revenue", "Revenues", {2024: 100_003, 2023: 90_003})


def split(axis, *more, **amounts):
    """The year before, the first part was 10,000 less."""
    rows = [
        tagged_row(
            name.replace("_", " "),
            "Revenues",
            {2024: amount, 2023: amount - 10_000 * (not at)},
            f"{axis}=ex:{name.title().replace('_', '')}Member",
        )
        for at, (name, amount) in enumerate(amounts.items())
    ]
    return years("Revenue", 2024, *rows, *more, TOTAL)


def breakdowns(*tables, as_of=None):
    parsed = annual_report(2024, *tables)
    filings = {
        Path("10-k.htm"): replace(parsed, cover=replace(parsed.cover, filed=date(2025, 2, 20)))
    }
    company, values = files.read(filings, [])
    segments = segments_of(series_in(filings, values.latest, as_of))
    rows = FinancialsJson.of(company, values.latest, segments).breakdowns
    return [row for row in rows if row.fiscal_year == 2024]


def parts(*tables):
    return {row.label: row.value / 10**6 for row in breakdowns(*tables)}


def test_a_row_has_its_period_and_its_source():
    row, _ = breakdowns(split(SEGMENTS, East=60_002, West=40_001))
    assert (row.metric, row.label, row.value) == ("revenue_by_segment", "East", 60_002 * 10**6)
    assert (row.fiscal_period, row.start, row.unit) == ("FY", date(2024, 1, 1), "USD")
    assert (row.form, row.filed, row.concept) == ("10-K", date(2025, 2, 20), "us-gaap:Revenues")
    assert (row.derived, row.from_release) == (False, False)


def test_none_is_known_before_its_filing():
    assert breakdowns(split(SEGMENTS, East=60_002, West=40_001), as_of=date(2025, 2, 19)) == []


def test_a_subtotal_is_not_counted_beside_its_parts():
    note = split(PRODUCTS, Phones=45_001, Watches=25_001, Support=30_001)
    assert parts(note, split(PRODUCTS, Goods=70_002, Support=30_001)) == {
        "Phones": 45_001,
        "Support": 30_001,
        "Watches": 25_001,
    }


def test_products_that_fall_short_of_revenue_are_given_if_they_are_most_of_it():
    assert list(parts(split(PRODUCTS, Advertising=96_001, Payments=1_207))) == [
        "Advertising",
        "Payments",
    ]
    assert parts(split(PRODUCTS, Fuel=16_001, Tyres=1_207)) == {}


def test_products_that_come_to_more_than_revenue_overlap():
    assert parts(split(PRODUCTS, Cloud=46_001, Support=49_002, Applications=44_004)) == {}


def test_a_region_is_not_within_a_smaller_one_that_its_name_starts_with():
    regions = split(REGIONS, Asia_and_Pacific=60_002, Europe=40_001)
    assert list(parts(regions, split(REGIONS, Asia=52_007))) == ["Asia and Pacific", "Europe"]


def test_untagged_rows_that_add_up_are_no_segments_beside_tagged_ones():
    fuel = years(
        "Revenue by segment",
        2024,
        ["Without fuel", "91,001", "82,002"],
        ["Fuel", "9,002", "8,001"],
        ["Total revenue", "100,003", "90,003"],
    )
    assert list(parts(split(SEGMENTS, East=60_002, West=40_001), fuel)) == ["East", "West"]
