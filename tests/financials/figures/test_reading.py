from decimal import Decimal

import pytest

from tests.support.documents import fact, heading, table
from tests.support.figures import SEGMENTS, annual_report, quarters, release, tagged_row, years
from tieout.core.figures import GAAP, FigureStatus, Nature, Origin, ScopeKind
from tieout.financials.figures.reading import figures_of

INCOME = quarters(
    "Consolidated Statements of Income",
    ["Revenue", "$9,412", "$8,137"],
    ["Cost of revenue", "4,101", "3,903"],
    ["Operating income", "5,311", "4,234"],
)
BY_SEGMENT = quarters(
    "Revenue by Segment",
    ["Cloud", "$6,207", "$5,113"],
    ["Devices", "3,205", "3,024"],
    ["Total", "$9,412", "$8,137"],
)


def printed(filing, text):
    """The figure of the last cell that prints this."""
    return [
        figure
        for figure in figures_of(filing)
        if figure.source.cell is not None
        if filing.blocks[figure.source.block_id].cells[figure.source.cell].text.strip("$") == text
    ][-1]


def line(figure):
    scope = None if figure.scope is None else [part.name for part in figure.scope]
    return figure.measure.metric, scope


def test_a_statement_row_has_every_field():
    figure = printed(release(INCOME), "9,412")
    assert line(figure) == ("revenue", [])
    assert figure.amount.value == 9_412_000_000
    assert figure.period.label == "Q2 FY2025"
    assert (figure.basis, figure.nature) == (GAAP, Nature.LEVEL)
    assert (figure.status, figure.source.origin) == (FigureStatus.ACTUAL, Origin.TABLE)


def test_rows_that_add_up_to_revenue_are_its_parts():
    figure = printed(release(INCOME, BY_SEGMENT), "6,207")
    assert line(figure) == ("revenue", ["Cloud"])
    assert figure.scope[0].kind is ScopeKind.SEGMENT


def test_a_table_under_a_segments_name_is_that_segments():
    margin = quarters("Devices Results", ["Operating margin", "2.1%", "3.4%"])
    assert line(printed(release(INCOME, BY_SEGMENT, margin), "2.1%")) == (
        "operating_margin",
        ["Devices"],
    )


def test_a_table_that_repeats_a_segments_revenue_is_that_segments():
    rows = (["Revenue", "$3,205", "$3,024"], ["Operating margin", "2.1%", "3.4%"])
    filing = release(INCOME, BY_SEGMENT, quarters("Highlights", *rows))
    assert line(printed(filing, "2.1%")) == ("operating_margin", ["Devices"])


def test_a_table_that_contradicts_the_statements_has_no_known_scope():
    rows = (["Cost of revenue", "$58", "$40"], ["Research and development", "119", "83"])
    filing = release(INCOME, quarters("Stock compensation is included in", *rows))
    assert line(printed(filing, "119")) == (None, None)
    assert line(printed(filing, "4,101")) == ("cost_of_revenue", [])


def test_an_investees_revenue_is_not_the_companys():
    filing = release(quarters("Results of Equity Method Investees", ["Revenue", "$731", "$655"]))
    assert line(printed(filing, "731")) == (None, None)


def test_an_adjusted_figure_never_has_the_plain_key():
    bridge = quarters(
        "Reconciliation of GAAP to Non-GAAP Results",
        ["GAAP operating income", "$5,311", "$4,234"],
        ["Restructuring", "210", "95"],
        ["Non-GAAP operating income", "$5,521", "$4,329"],
    )
    filing = release(INCOME, bridge)
    assert line(printed(filing, "5,521")) == ("operating_income_adjusted", [])
    assert printed(filing, "5,521").basis == "non-GAAP"
    assert printed(filing, "5,311").basis == GAAP


@pytest.mark.parametrize("owner", ["Example common shareholders", "Example Shareholders", "EXC"])
def test_net_income_is_the_owners_share_and_costs_in_brackets_are_positive(owner):
    filing = release(
        quarters(
            "Consolidated Statements of Operations",
            ["Earnings before income taxes", "$3,229", "$2,718"],
            ["Provision for income taxes", "(686)", "(512)"],
            ["Net earnings", "2,543", "2,206"],
            ["Earnings attributable to noncontrolling interests", "(195)", "(203)"],
            [f"Net earnings attributable to {owner}", "$2,348", "$2,003"],
        )
    )
    assert line(printed(filing, "2,348")) == ("net_income", [])
    assert line(printed(filing, "2,543")) == (None, [])
    assert printed(filing, "(686)").amount.value == 686_000_000


def test_changes_and_shares_are_not_levels():
    rows = (
        ["(in millions)", "Q2 2025", "Q2 2024", "% Change"],
        ["Research and development", "$1,203", "$1,002", "20%"],
        ["% of revenue", "12.8%", "12.3%", ""],
    )
    filing = release(INCOME, heading("Expenses") + table(*rows))
    change, share = printed(filing, "20%"), printed(filing, "12.8%")
    assert (change.measure.metric, change.nature) == ("research_and_development", Nature.CHANGE)
    assert (share.measure.metric, share.nature) == ("research_and_development", Nature.SHARE)
    assert share.share_of.metric == "revenue"


def test_a_quarter_to_come_is_guidance():
    outlook = quarters("Outlook", ["Gross margin", "57.5%", "55.1%"], quarter=3)
    filing = release(INCOME, outlook)
    assert printed(filing, "57.5%").status is FigureStatus.GUIDANCE
    assert printed(filing, "55.1%").status is FigureStatus.ACTUAL


def test_a_tag_gives_measure_and_scope_and_lends_them_to_a_row_that_repeats_it():
    cloud = {2024: 6_207, 2023: 5_113}
    filing = annual_report(
        2024,
        years("Segments", 2024, tagged_row("Cloud", "Revenues", cloud, f"{SEGMENTS}=ex:SkyMember")),
        f"Backlog was ${fact('ex:Backlog', '812', '2024-12-31')} million.",
        discussion=[years("How we did", 2024, ["Hosted business", "$6,207", "$5,113"])],
    )
    repeated, _, tagged, _, backlog = figures_of(filing)
    assert line(tagged) == line(repeated) == ("revenue", ["Cloud"])
    assert (tagged.source.origin, repeated.source.origin) == (Origin.TAG, Origin.TABLE)
    assert (backlog.measure.label, backlog.amount.value) == ("Backlog", Decimal(812_000_000))


def test_a_row_of_a_roll_forward_or_a_tax_reconciliation_is_no_cash_flow():
    goodwill = years(
        "Goodwill",
        2024,
        ["Beginning balance", "$900", "$880"],
        ["Acquisitions", "135", "20"],
        ["Ending balance", "$1,035", "$900"],
    )
    tax = years(
        "Reconciliation of the statutory rate", 2024, ["Stock-based compensation", "$41", "$9"]
    )
    filing = annual_report(2024, goodwill, tax)
    assert printed(filing, "135").measure.metric is None
    assert printed(filing, "41").measure.metric is None


def test_the_current_part_of_a_balance_is_not_the_balance():
    rows = (
        ["(in millions)", "June 30, 2025", "December 31, 2024"],
        ["Operating lease liabilities", "$29", "$31"],
        ["Operating lease liabilities, noncurrent", "230", "198"],
    )
    filing = release(heading("Consolidated Balance Sheets") + table(*rows))
    assert printed(filing, "29").measure.metric is None


def test_a_count_beside_an_amount_of_money_is_not_money():
    rows = (
        ["Backlog (in billions)", "$32.1", "$31.6"],
        ["Rides served (in millions)", "96", "104"],
    )
    rides = printed(release(quarters("Metrics", *rows, scale="(unaudited)")), "96")
    assert (rides.amount.value, rides.amount.currency) == (96_000_000, None)
