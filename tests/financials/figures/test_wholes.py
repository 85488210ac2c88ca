import pytest

from tests.financials.figures.test_reading import printed
from tests.support.documents import heading, table
from tests.support.figures import SEGMENTS, annual_report, quarters, release, tagged_row, years
from tieout.financials.figures.names import member_in_words


def metrics_of(statement, *texts):
    filing = release(statement)
    return [printed(filing, text).measure.metric for text in texts]


def income(*rows):
    return quarters("Consolidated Statements of Income", *rows)


def balance_sheet(*rows):
    heads = ["", "June 30, 2025", "December 31, 2024"]
    return heading("Consolidated Balance Sheets") + "<p>(in millions)</p>" + table(heads, *rows)


def test_a_row_that_goes_into_a_total_of_its_own_name_is_not_the_metric():
    statement = income(
        ["Net sales", "$9,301", "$8,036"],
        ["Membership income", "111", "101"],
        ["Total revenues", "9,412", "8,137"],
    )
    assert metrics_of(statement, "9,301", "9,412") == [None, "revenue"]


@pytest.mark.parametrize(("operating", "metric"), [("5,311", "total_costs"), ("3,207", None)])
def test_total_costs_are_all_that_come_off_before_operating_income(operating, metric):
    statement = income(
        ["Revenue", "$9,412", "$8,137"],
        ["Total costs and expenses", "4,101", "3,903"],
        ["Operating income", operating, "4,234"],
    )
    assert metrics_of(statement, "4,101") == [metric]


def test_interest_income_is_a_banks_line_only_beside_other_such_lines():
    rows = ["Interest income", "$412", "$337"], ["Interest expense", "101", "93"]
    assert metrics_of(income(*rows), "412") == [None]
    assert metrics_of(income(*rows, ["Net interest income", "311", "244"]), "412") == [
        "interest_income"
    ]


def test_a_current_part_and_equity_with_the_minoritys_are_not_the_metrics():
    sheet = balance_sheet(
        ["Accounts payable", "$901", "$803"],
        ["Operating lease liabilities", "74", "71"],
        ["Total current liabilities", "975", "874"],
        ["Noncontrolling interests", "18", "17"],
        ["Total stockholders’ equity", "4,118", "3,917"],
    )
    assert metrics_of(sheet, "901", "74", "4,118") == ["accounts_payable", None, None]


def test_a_country_has_its_name():
    members = ("country:CN", "country:TW", "country:US", "ex:CNMember")
    assert list(map(member_in_words, members)) == ["China", "Taiwan", "United States", "CN"]


def test_sales_that_are_counted_in_barrels_are_no_revenue():
    volumes = quarters("Volumes", ["Sales", "5,588", "5,320"], scale="(thousands of barrels daily)")
    assert metrics_of(volumes, "5,588") == [None]


def test_net_income_before_the_minoritys_share_is_not_the_companys():
    summary = quarters(
        "Summary", ["Net income", "$262", "$215"], ["Noncontrolling interests", "12", "10"]
    )
    assert metrics_of(summary, "262") == [None]


def test_earnings_per_share_from_continuing_operations_are_only_a_part():
    statement = income(
        ["Income from discontinued operations", "$30", "$21"],
        ["Per share from continuing operations:"],
        ["Diluted earnings per share", "$2.20", "$1.84"],
    )
    assert metrics_of(statement, "2.20") == [None]


def test_other_in_a_balance_sheet_is_not_the_segment_of_that_name():
    segments = quarters(
        "Revenue by Segment",
        ["Cloud", "$6,207", "$5,113"],
        ["Devices", "3,105", "2,924"],
        ["Other", "102", "101"],
        ["Total revenue", "9,414", "8,138"],
    )
    sheet = balance_sheet(["Current assets:"], ["Cloud", "$55", "$51"], ["Other", "78", "71"])
    other = printed(release(segments, sheet), "78")
    assert (other.measure.metric, other.scope) == (None, ())


def test_costs_that_are_added_back_to_reach_revenue_are_no_products():
    bridge = quarters(
        "Reconciliation",
        ["Operating income", "$1,223", "$1,019"],
        ["Fuel costs", "3,604", "3,102"],
        ["Upkeep", "1,167", "1,045"],
        ["Revenue", "5,994", "5,166"],
    )
    assert printed(release(bridge), "3,604").scope == ()


def test_a_table_whose_revenue_is_a_segments_is_the_segments_throughout():
    def revenue(label, *amounts, member=None):
        return tagged_row(label, "Revenues", dict(zip((2024, 2023), amounts, strict=True)), member)

    note = years(
        "Segments",
        2024,
        revenue("Jets", 33901, 26026, member=f"{SEGMENTS}=ex:JetsMember"),
        revenue("Total revenues", 77794, 66608),
    )
    rows = ["Revenues", "$33,901", "$26,026"], ["Operating margin", "4.8%", "9.1%"]
    filing = annual_report(2024, note, discussion=[years("Results", 2024, *rows)])

    assert [part.name for part in printed(filing, "4.8%").scope] == ["Jets"]


def test_a_change_beside_the_actual_one_is_in_constant_currency():
    heads = ["", "2024", "Percent Change Actual", "Percent Change Constant", "2023"]
    changes = table(heads, ["Total revenues", "$12,453", "9%", "8%", "$11,445"])
    filing = annual_report(2024, discussion=["(in millions)", changes])

    assert [printed(filing, text).basis for text in ("9%", "8%")] == ["GAAP", "constant currency"]


def test_a_segments_heading_in_capitals_ends_the_one_before_at_any_level():
    revenue = quarters(
        "Revenue by Segment",
        ["Jets", "$612", "$503"],
        ["Wind", "421", "410"],
        ["Total revenue", "$1,033", "$913"],
    )
    filing = release(
        revenue,
        heading("JETS", "font-weight:700;font-size:16pt") + "<p>We make engines.</p>",
        heading("Rivals") + "<p>There are few.</p>",
        heading("WIND, to be spun off") + "<p>We make turbines.</p>",
        heading("Trends") + "<p>Orders rose.</p>",
        table(["(in millions)", "Q2 2025", "Q2 2024"], ["Orders", "$777", "$655"]),
    )

    assert [part.name for part in printed(filing, "777").scope] == ["Wind"]
