from dataclasses import replace

from tests.support.documents import heading, table
from tests.support.figures import (
    PRODUCTS,
    SEGMENTS,
    annual_report,
    release,
    series_in,
    tagged_row,
    years,
)
from tieout.core.figures import Origin
from tieout.financials.series.segments import segments_of


def segment_note(year, devices_member, cloud, devices, total):
    def row(label, concept, amounts, member=None):
        by_year = dict(zip((year, year - 1), amounts, strict=True))
        return tagged_row(label, concept, by_year, member and f"{SEGMENTS}=ex:{member}")

    profits = [[amount // 4 for amount in each] for each in (cloud, devices)]
    return annual_report(
        year,
        years(
            "Revenue",
            year,
            row("Cloud", "Revenues", cloud, "CloudMember"),
            row("Devices", "Revenues", devices, devices_member),
            row("Total", "Revenues", total),
        ),
        years(
            "Operating income",
            year,
            row("Cloud", "OperatingIncomeLoss", profits[0], "CloudMember"),
            row("Devices", "OperatingIncomeLoss", profits[1], devices_member),
        ),
    )


def millions(segments):
    return {
        name: [value.value / 10**6 for value in series.values] for name, series in segments.rows
    }


Y2023 = segment_note(2023, "DevicesMember", (5_113, 4_021), (3_024, 2_911), (8_137, 6_932))
Y2024 = segment_note(2024, "HardwareSegmentMember", (6_207, 5_113), (3_505, 3_024), (9_412, 8_137))


def test_a_segment_is_one_row_though_its_member_changes_and_has_its_profit():
    revenue, profit = segments_of(series_in(Y2023, Y2024))
    assert revenue.title == "Revenue by segment"
    assert millions(revenue)["Devices"] == [2_911, 3_024, 3_505]
    assert millions(profit) == {"Cloud": [1_005, 1_278, 1_551], "Devices": [727, 756, 876]}


def test_what_the_segments_leave_of_the_total_shows_its_working():
    revenue, _ = segments_of(series_in(Y2023, Y2024))
    (left,) = revenue.remainder.values
    assert (left.period.label, left.value) == ("FY2024", -300_000_000)
    assert left.working == (
        "The total ($9,412 million) less Cloud ($6,207 million), Devices ($3,505 million)"
    )


def test_a_fourth_quarter_is_the_year_less_the_nine_months_of_a_release():
    nine_months = release(
        heading("Revenue by Segment"),
        "(in millions)",
        table(
            ["", ("Nine Months Ended September 30,", 2)],
            ["", "2024", "2023"],
            ["Cloud", "$4,511", "$3,702"],
            ["Devices", "2,604", "2,218"],
            ["Total revenue", "$7,115", "$5,920"],
        ),
        quarter=3,
        year=2024,
    )
    revenue, _ = segments_of(series_in(nine_months, Y2024))
    fourth = next(v for v in revenue.parts[0].values if v.period.label == "Q4 FY2024")
    assert (fourth.value, fourth.is_derived) == (1_696_000_000, True)
    assert fourth.working == "FY2024 ($6,207 million) less 9M FY2024 ($4,511 million)"


def test_a_year_that_was_cut_anew_shows_only_the_new_parts():
    def regions(year, **parts):
        def row(label, amounts, member=None):
            by_year = dict(zip((year, year - 1), amounts, strict=True))
            return tagged_row(label, "Revenues", by_year, member)

        axis = "srt:StatementGeographicalAxis"
        rows = [row(name, amounts, f"{axis}=ex:{name}Member") for name, amounts in parts.items()]
        total = row("Total", map(sum, zip(*parts.values(), strict=True)))
        return annual_report(year, years("Revenue", year, *rows, total))

    before = regions(2023, Canada=(5_113, 4_021), Abroad=(3_024, 2_911))
    after = regions(2024, Canada=(6_207, 5_113), Japan=(1_300, 1_011), Other=(2_205, 2_013))
    (revenue,) = segments_of(series_in(before, after))

    assert millions(revenue) == {
        "Canada": [4_021, 5_113, 6_207],
        "Japan": [1_011, 1_300],
        "Other": [2_013, 2_205],
        "Abroad": [2_911],
        "Total": [6_932, 8_137, 9_712],
    }


PLACES = "srt:StatementGeographicalAxis"


def revenue_rows(*rows):
    """Each is a label, its amount in 2024 and its dimensions."""
    tagged = (
        tagged_row(label, "Revenues", {2024: amount, 2023: amount - 100}, member)
        for label, amount, member in rows
    )
    tables = segments_of(series_in(annual_report(2024, years("Revenue", 2024, *tagged))))
    return {
        (table.by, name): series.values[-1].value / 10**6
        for table in tables
        for name, series in table.rows
        if series.part
    }


def test_regions_that_are_tagged_as_a_concentration_are_regions():
    risk = "us-gaap:ConcentrationRiskByTypeAxis=us-gaap:GeographicConcentrationRiskMember"
    assert revenue_rows(
        ("Europe", 3_205, f"{PLACES}=srt:EuropeMember,{risk}"),
        ("Asia", 6_207, f"{PLACES}=srt:AsiaMember,{risk}"),
    ) == {("geography", "Europe"): 3_205, ("geography", "Asia"): 6_207}


def test_a_member_that_is_both_a_segment_and_a_region_keeps_both_amounts():
    found = revenue_rows(
        ("Home", 6_100, f"{SEGMENTS}=ex:HomeMember"),
        ("Abroad", 3_150, f"{SEGMENTS}=ex:AbroadMember"),
        ("Canada", 6_207, f"{PLACES}=country:CA"),
        ("Abroad", 3_205, f"{PLACES}=ex:AbroadMember"),
    )
    assert (found["segment", "Abroad"], found["geography", "Abroad region"]) == (3_150, 3_205)


def test_a_products_revenue_is_that_after_eliminations():
    before = "srt:ConsolidationItemsAxis=us-gaap:OperatingSegmentsMember"
    found = revenue_rows(
        ("Fuel", 6_190, f"{PRODUCTS}=ex:FuelMember,{before}"),
        ("Fuel", 6_207, f"{PRODUCTS}=ex:FuelMember"),
        ("Plastics", 3_205, f"{PRODUCTS}=ex:PlasticsMember"),
    )
    assert found["product", "Fuel"] == 6_207


def test_an_untagged_row_does_not_carry_on_a_segment_in_a_filing_that_tags_the_others():
    def untagged(figure):
        is_new = figure.source.accession == "2"
        return (
            replace(figure, source=replace(figure.source, origin=Origin.TABLE))
            if is_new
            else figure
        )

    series = [
        replace(each, figures=tuple(map(untagged, each.figures)))
        if "Devices" in each.title
        else each
        for each in series_in(Y2023, Y2024)
    ]

    parts = segments_of(series)[0].parts

    assert [part.part.name for part in parts if part.values[-1].accession == "2"] == ["Cloud"]
