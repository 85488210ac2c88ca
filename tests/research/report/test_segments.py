from datetime import date

from tests.support.figures import PRODUCTS, SEGMENTS, annual_report, tagged_row, years
from tieout.filings.models import Filing
from tieout.financials.figures.reading import figures_of
from tieout.financials.figures.store import source_of
from tieout.financials.inline import of_filing
from tieout.financials.series.building import series_of
from tieout.research.facts.reading import FactReader
from tieout.research.report.essentials.operations.segments import tables

REGIONS = "srt:StatementGeographicalAxis"


def tables_of(*rows):
    revenue = tagged_row("Revenue", "Revenues", {2024: 1000, 2023: 900})
    statements = years("Statements of Operations", 2024, revenue), years("Parts", 2024, *rows)
    reader = reader_of(annual_report(2024, *statements))
    return {part.heading: part.table for part in tables(reader, [reader.latest])}


def reader_of(parsed):
    filing = Filing(1, "a", "10-K", date(2025, 2, 1), parsed.cover.period_end, parse_id=1)
    series = series_of(list(figures_of(parsed, source_of(filing))))
    return FactReader(of_filing(filing, parsed), series, lambda _, id_: parsed.blocks[id_].text)


def product(name, amount):
    return tagged_row(name, "Revenues", {2024: amount}, f"{PRODUCTS}=ex:{name}Member")


def test_products_get_a_table_unless_one_is_nearly_all_of_revenue():
    assert list(tables_of(product("Tools", 700), product("Hire", 300))) == [
        "By product or market, fiscal 2024"
    ]
    assert tables_of(product("Tools", 980), product("Hire", 20)) == {}


def test_segments_that_are_tagged_only_by_region_have_their_profit_shown():
    rows = (
        tagged_row(
            f"{segment} in {region}",
            "OperatingIncomeLoss",
            {2024: profit, 2023: 5},
            f"{SEGMENTS}=ex:{segment}Member,{REGIONS}=ex:{region}Member",
        )
        for segment, region, profit in (("Spades", "Europe", 30), ("Rakes", "Asia", 70))
    )

    table = tables_of(*rows)["By segment and region, fiscal 2024"]

    assert table.caption == "USD thousands"
    assert [(name, cells[0].text) for name, cells in table.rows] == [
        ("Rakes, Asia", "70,000"),
        ("Spades, Europe", "30,000"),
    ]


def test_products_that_leave_out_much_of_revenue_get_no_table():
    assert tables_of(product("Tools", 450), product("Hire", 150)) == {}


def test_segment_profit_that_is_tagged_as_gross_profit_keeps_its_own_name():
    rows = (
        tagged_row("Segment profit", "GrossProfit", {2024: profit}, f"{SEGMENTS}=ex:{name}Member")
        for name, profit in (("Spades", 30), ("Rakes", 70))
    )

    assert tables_of(*rows)["By segment, fiscal 2024"].columns[0] == "Segment profit"


def shown(table):
    return [(name, *(cell and cell.text for cell in cells)) for name, cells in table.rows]


def test_a_product_that_is_a_part_of_another_stands_under_it():
    amounts = {"Goods": 700, "Hire": 300, "Spades": 450, "Rakes": 250}

    (table,) = tables_of(*map(product, amounts, amounts.values())).values()

    assert [row[0] for row in shown(table)] == [
        "Goods",
        "of which Spades",
        "of which Rakes",
        "Hire",
    ]


def test_segments_have_their_margins_and_add_up_to_the_company():
    rows = (
        tagged_row(name, concept, {2024: amount}, f"{SEGMENTS}=ex:{name}Member")
        for concept, amounts in (("Revenues", (800, 300)), ("OperatingIncomeLoss", (200, 30)))
        for name, amount in zip(("Spades", "Rakes"), amounts, strict=True)
    )

    assert shown(tables_of(*rows)["By segment, fiscal 2024"]) == [
        ("Spades", "800", None, "200", None, "25.0%", None),
        ("Rakes", "300", None, "30", None, "10.0%", None),
        ("Not split by segment", "(100)", None, None, None, None, None),
        ("Company", "1,000", "11.1%", None, None, None, None),
    ]


def test_a_segments_products_stand_under_it_where_they_add_up_to_it():
    def sales(name, amount, *members):
        return tagged_row(name, "Revenues", {2024: amount}, ",".join(members))

    spades, rakes = (f"{SEGMENTS}=ex:{name}Member" for name in ("Spades", "Rakes"))
    table = tables_of(
        sales("Steel", 450, spades, f"{PRODUCTS}=ex:SteelMember"),
        sales("Wood", 250, spades, f"{PRODUCTS}=ex:WoodMember"),
        sales("Spades", 700, spades),
        sales("Rakes", 300, rakes),
    )["By segment, fiscal 2024"]

    assert [row[0] for row in shown(table)] == [
        "Spades",
        "of which Steel",
        "of which Wood",
        "Rakes",
    ]


def part(axis, name, amount, concept="Revenues"):
    return tagged_row(name, concept, {2024: amount}, f"{axis}=ex:{name.replace(' ', '')}Member")


def test_a_remainder_is_called_eliminations_where_the_filing_has_them():
    amounts = {"Spades": 800, "Rakes": 300, "Eliminations": -100}

    (table,) = tables_of(*(part(SEGMENTS, *each) for each in amounts.items())).values()

    assert shown(table)[2][:2] == ("Unallocated and eliminations", "(100)")


def test_a_business_that_the_regions_leave_out_is_named_and_gets_no_profit():
    profit = "OperatingIncomeLoss"
    table = tables_of(
        tagged_row("Operating income", profit, {2024: 150}),
        *(part(SEGMENTS, *each) for each in (("Tools", 800), ("Hire", 200))),
        *(part(REGIONS, *each) for each in (("Europe", 500), ("Asia", 300))),
        *(part(REGIONS, *each, profit) for each in (("Europe", 90), ("Asia", 40))),
    )["By geography, fiscal 2024"]

    assert shown(table)[2] == ("Hire (not split by region)", "200", *[None] * 5)
    assert shown(table)[3][3] is None


def test_the_other_of_one_split_is_no_part_of_the_other_of_another():
    def places(title, **amounts):
        return years(title, 2024, *(part(REGIONS, *each) for each in amounts.items()))

    revenue = tagged_row("Revenue", "Revenues", {2024: 1000})
    parsed = annual_report(
        2024,
        years("Statements of Operations", 2024, revenue),
        places("Countries", Canada=520, Other=480),
        places("Regions", Americas=610, Europe=355, **{"Other regions": 35}),
    )
    reader = reader_of(parsed)

    (found,) = tables(reader, [reader.latest])

    assert not any(row[0].startswith("of which") for row in shown(found.table))
