from dataclasses import replace
from decimal import Decimal

from tests.support.facts import filing
from tieout.financials.standard.build import build
from tieout.parsing.models import Block, BlockKind, Cell

(TOTAL,) = filing("10-K", "2025-02-20", {"FY 2024": {"Revenues": 100_003}})
SEGMENT, PRODUCT = "us-gaap:StatementBusinessSegmentsAxis", "srt:ProductOrServiceAxis"


def members(axis, **amounts):
    return [
        replace(TOTAL, value=Decimal(amount), dimensions=((axis, f"acme:{name}Member"),))
        for name, amount in amounts.items()
    ]


def mix(facts, *rows):
    built = build([TOTAL, *facts], {(1, block.id): block for block in rows})
    return {
        by: {label: amount for label, (amount,) in lines}
        for by, lines in built.revenue_mix(built.years).items()
    }


def test_a_subtotal_is_not_counted_beside_its_parts():
    facts = members(PRODUCT, Goods=70_002, Service=30_001, Phones=45_001, WatchesAndHome=25_001)

    assert mix(facts) == {
        "product": {"Phones": 45_001, "Service": 30_001, "Watches and Home": 25_001}
    }


def test_of_two_cuts_on_one_axis_the_finer_is_shown():
    facts = members(PRODUCT, Retail=61_000, Trade=39_003, Paint=50_001, Tools=30_001, Wood=20_001)

    assert list(mix(facts)["product"]) == ["Paint", "Tools", "Wood"]


def test_members_that_do_not_add_up_are_not_shown():
    assert mix(members(PRODUCT, Cloud=46_000, Support=49_000, Applications=44_000)) == {}
    assert mix(members(SEGMENT, East=30_000, West=20_000)) == {}


def test_segments_that_sell_to_each_other_show_the_eliminations():
    eliminated = members("srt:ConsolidationItemsAxis", IntersegmentElimination=-20_000)
    facts = members(SEGMENT, Insurance=80_001, Pharmacy=40_002)

    assert mix(facts) == {}
    assert mix(facts + eliminated) == {
        "segment": {"Insurance": 80_001, "Pharmacy": 40_002, "Eliminations and other": -20_000}
    }


def test_row_labels_name_the_parts_only_when_they_tell_them_apart():
    facts = [
        replace(fact, parse_id=1, block_id=block)
        for block, fact in enumerate(members(PRODUCT, IPhone=60_002, Mac=40_001))
    ]

    def names(*labels):
        rows = [Block(at, BlockKind.TABLE_ROW, "", label=label) for at, label in enumerate(labels)]
        return list(mix(facts, *rows)["product"])

    assert names("iPhone (1)", "Mac®") == ["iPhone", "Mac"]
    assert names("Sales", "Sales") == ["I Phone", "Mac"]


def test_column_headers_name_the_parts_of_one_row():
    facts = members(SEGMENT, APacific=60_002, Carerx=40_001)
    cells = (
        Cell("$60,002", "Year Ended December 31, 2024 Asia Pacific (in millions)"),
        Cell("40,001", "Care Care Rx (a)"),
    )
    row = Block(7, BlockKind.TABLE_ROW, "", label="Revenues", cells=cells)

    shown = [replace(fact, parse_id=1, block_id=7) for fact in facts]
    assert list(mix(shown, row)["segment"]) == ["Asia Pacific", "Care Rx"]
