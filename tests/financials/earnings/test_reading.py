from decimal import Decimal

import pytest

from tests.support.documents import heading, table
from tests.support.earnings import exhibit, income_statement, reconciliation
from tests.support.figures import quarters, release
from tieout.core.figures import FigureStatus
from tieout.financials.earnings.reading import holds_release, read_release
from tieout.parsing import parse

TITLE = "Consolidated Statements of Income"
MILLION = 10**6


def results(*parts, **when):
    found = read_release(release(*parts, **when))
    of_quarter = (figure for figure in found.results if figure.period.months == 3)
    return {figure.measure.metric: float(figure.amount.value) for figure in of_quarter}


def statement(*rows):
    """Each row is a label, with this year's amount unless it is a heading."""
    return quarters(TITLE, *([*row, row[-1].replace("2", "1")] if row[1:] else row for row in rows))


def test_the_quarter_is_told_from_the_year_and_from_an_earlier_year_printed_first():
    printed = table(
        ["", ("Year Ended December 31,", 2), ("Three Months Ended December 31,", 2)],
        ["", "2024", "2025", "2024", "2025"],
        ["Revenue", "$3,900", "$4,500", "$1,000", "$1,200"],
        ["Net income (loss)", "700", "640", "205", "(250)"],
        ["Diluted earnings (loss) per share", "$7.00", "$6.40", "$2.05", "$(2.50)"],
    )
    scale = "(in millions, except per share data)"
    found = read_release(release(heading(TITLE), scale, printed, quarter=4))

    assert {(f.measure.metric, f.period.label): f.amount.value for f in found.results} == {
        ("revenue", "Q4 FY2025"): 1200 * MILLION,
        ("revenue", "FY2025"): 4500 * MILLION,
        ("net_income", "Q4 FY2025"): -250 * MILLION,
        ("net_income", "FY2025"): 640 * MILLION,
        ("eps_diluted", "Q4 FY2025"): Decimal("-2.50"),
        ("eps_diluted", "FY2025"): Decimal("6.40"),
    }
    assert found.growth(found.result("revenue")) == Decimal("0.2")
    assert found.growth(found.result("net_income")) is None


@pytest.mark.parametrize(
    "rows",
    [
        [["Net sales", "$1,150"], ["Membership fees", "50"], ["Total revenues", "1,200"]],
        [["Machinery", "$1,100"], ["Financing", "100"], ["Total sales and revenues", "1,200"]],
        [["Revenues"], ["Net sales", "$1,150"], ["Interest", "50"], ["Total", "1,200"]],
        [["Total revenues", "1,720"], ["Interest expense", "520"], ["Net revenues", "1,200"]],
    ],
)
def test_revenue_is_the_last_total(rows):
    found = results(statement(*rows, ["Net income", "250"], ["Diluted EPS", "$2.50"]))

    assert found["revenue"] == 1200 * MILLION


def test_a_total_with_other_income_in_it_leaves_revenue_a_gap():
    rows = ["Sales", "1,150"], ["Other income", "50"], ["Total revenues and other income", "1,200"]

    assert "revenue" not in results(statement(*rows, ["Net income", "250"]))


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Consolidated net income", "262"],
            ["Net income attributable to noncontrolling interest", "(12)"],
            ["Consolidated net income attributable to EXM", "250"],
        ],
        [
            ["Profit of consolidated companies", "262"],
            ["Less: Profit attributable to noncontrolling interests", "12"],
            ["Profit", "250"],
        ],
        [
            ["Net income before noncontrolling interests", "262"],
            ["Noncontrolling interests", "12"],
            ["Example's net income", "250"],
        ],
        [
            ["Net earnings", "250"],
            ["Preferred stock dividends", "22"],
            ["Net earnings applicable to common shareholders", "228"],
        ],
    ],
)
def test_net_income_is_after_minorities_and_before_preferred_dividends(rows):
    found = results(statement(["Revenue", "$1,200"], *rows, ["Diluted EPS", "$2.50"]))

    assert found["net_income"] == 250 * MILLION


@pytest.mark.parametrize(
    "rows",
    [
        [["Earnings per share attributable to EXM Holdings—diluted", "$2.50"]],
        [["Diluted earnings per share of Class A, Class B, and Class C stock", "$2.50"]],
        [["Profit per common share", "$2.62"], ["Profit per common share - diluted", "$2.50"]],
        [["Diluted earnings per share (in EUR)", "2.50"]],
        [["Profit per share", "$2.62"], ["Profit per share - diluted 2", "$2.50"]],
        [["Net income per share of common stock:"], ["Basic", "$2.62"], ["Diluted", "$2.50"]],
        [
            ["Diluted earnings per share:"],
            ["Continuing operations", "$2.22"],
            ["Discontinued operations", "0.28"],
            ["Net income", "$2.50"],
        ],
    ],
)
def test_diluted_eps_is_told_from_its_neighbours_and_from_the_share_count(rows):
    shares = ["Average shares used in the calculation:"], ["Basic", "95.2"], ["Diluted", "100.2"]
    found = results(statement(["Revenue", "$1,200"], ["Net income", "250"], *rows, *shares))

    assert found["eps_diluted"] == 2.50
    assert found["diluted_shares"] == 100.2 * MILLION


@pytest.mark.parametrize(
    "label",
    [
        "Core EPS",
        "Diluted EPS excluding certain items",
        "EPS attributable to common stockholders, diluted (non-GAAP)",
        "Adjusted profit per share",
    ],
)
def test_adjusted_eps_keeps_its_name_and_never_stands_in(label):
    rows = [label, "$2.81", "$2.08"], [f"{label} in constant currency", "$2.92", "$2.08"]
    adjusted = quarters("Other measures", *rows)
    found = read_release(release(income_statement(), adjusted))

    assert found.result("eps_diluted").amount.value == Decimal("2.50")
    assert found.result("eps_diluted_adjusted").amount.value == Decimal("2.81")
    assert found.result("eps_diluted_adjusted").measure.label.startswith(label)
    assert "eps_diluted" not in results(adjusted)


def test_a_banks_managed_revenue_is_not_its_revenue():
    managed = quarters(
        "Reconciliation from Reported to Managed Basis",
        ["Total net revenue - reported", "$1,200", "$1,000"],
        ["Tax-equivalent adjustments", "35", "30"],
        ["Total net revenue - managed", "$1,235", "$1,030"],
    )
    found = results(managed, income_statement())

    assert (found["revenue"], found["revenue_adjusted"]) == (1200 * MILLION, 1235 * MILLION)


def lines(bridge):
    figures = (bridge.start, *bridge.adjustments, bridge.end)
    return [(figure.measure.label, figure.amount.value / MILLION) for figure in figures]


def test_a_bridge_is_read_line_by_line():
    [bridge] = read_release(release(income_statement(), reconciliation())).bridges

    assert lines(bridge) == [
        ("GAAP net income", 250),
        ("Restructuring", 40),
        ("Tax effect", -9),
        ("Adjusted net income", 281),
    ]


def test_a_bridge_may_run_along_a_row():
    across = table(
        ["", ("Three Months Ended June 30, 2025", 3)],
        ["", "GAAP", "Adjustments", "Non-GAAP"],
        ["Operating income", "$310", "$40", "$350"],
        ["Net income", "250", "31", "281"],
    )
    found = read_release(release(income_statement(), heading("Bridge"), "(in millions)", across))

    assert [[amount for _, amount in lines(b)] for b in found.bridges] == [
        [310, 40, 350],
        [250, 31, 281],
    ]
    assert found.result("net_income_adjusted").amount.value == 281 * MILLION


def test_what_is_taken_away_is_negative_and_what_does_not_add_up_is_no_bridge():
    def bridges(adjusted):
        rows = (
            ["GAAP net income", "$250", "$205"],
            ["Less: gain on sale", "30", "5"],
            ["Adjusted net income", adjusted, "$200"],
        )
        return read_release(release(income_statement(), quarters("Bridge", *rows))).bridges

    assert lines(bridges("$220")[0])[1] == ("Less: gain on sale", -30)
    assert bridges("$227") == ()


def test_a_pre_announcement_is_preliminary_and_a_segments_figure_is_not_the_companys():
    found = read_release(
        release(
            "The company expects to report revenue in the range of $1.1 billion to $1.2 billion"
            " and GAAP loss per share of ($0.42), compared with guidance of $0.10.",
            "Marine Engines expects to report operating income of $75 million.",
            "For the third quarter of 2025, we expect revenue of $1.4 billion.",
        )
    )

    assert found.is_preliminary
    assert {f.status for f in found.results} == {FigureStatus.PRELIMINARY}
    assert [(f.measure.metric, f.amount.value, f.high and f.high.value) for f in found.results] == [
        ("revenue", 1100 * MILLION, 1200 * MILLION),
        ("eps_diluted", Decimal("-0.42"), None),
    ]


def test_a_table_of_estimates_is_read_without_the_guidance_beside_it():
    estimates = table(
        ["", "<b>Expected Range</b>", "<b>Prior Guidance</b>"],
        ["Net sales", "$1.15 billion to $1.20 billion", "$1.0 billion to $1.1 billion"],
        ["Diluted EPS", "$2.40 to $2.50", "$2.00 to $2.20"],
    )
    found = read_release(release("These results are preliminary.", estimates))

    assert found.is_preliminary
    assert [(f.amount.value, f.high.value) for f in found.results] == [
        (1150 * MILLION, 1200 * MILLION),
        (Decimal("2.40"), Decimal("2.50")),
    ]


def test_a_sentence_gives_only_the_figures_per_share_that_no_table_has():
    said = "Adjusted net income was $0.3 billion, or $2.81 per diluted share."
    ahead = "We expect adjusted EPS of $3.10."
    found = results(said, ahead, income_statement())

    assert found["eps_diluted_adjusted"] == 2.81
    assert "net_income_adjusted" not in found


@pytest.mark.parametrize(
    ("said", "gaap", "adjusted"),
    [
        ("Example today reported GAAP and adjusted EPS of $2.40.", 2.40, 2.40),
        ("Example today reported adjusted EPS of $2.81.", None, 2.81),
        ("Adjusted(1) diluted EPS was $2.81, against $2.08 a year ago.", None, 2.81),
        ("EPS rose from $2.05 to $2.50, and core EPS rose 9% to $2.81.", 2.50, 2.81),
        ("EPS was $2.50, compared with EPS of $2.05 and adjusted EPS of $2.08.", 2.50, None),
        ("EPS was $2.50, versus $2.05 in 2024; adjusted EPS was $2.81.", 2.50, 2.81),
        ("Earnings were $250 million, or $2.50 per share, up $0.45.", 2.50, None),
        ("Net income was $250 million, including $30 million, or $0.30 per share.", None, None),
        ("EPS from continuing operations was $2.22.", None, None),
        ("On a non-GAAP basis, margin was 40% and EPS was $2.81.", None, 2.81),
        ("Net income and diluted EPS were $250 million and $2.50, respectively.", 2.50, None),
        ("Adjusted net income and EPS were $281 million and $2.81, respectively.", None, None),
        ("Tariffs lowered EPS by $0.10.", None, None),
    ],
)
def test_eps_in_a_sentence(said, gaap, adjusted):
    found = results(said)

    assert (found.get("eps_diluted"), found.get("eps_diluted_adjusted")) == (gaap, adjusted)


def test_an_income_statement_is_known_by_its_lines_under_any_title():
    found = results(
        quarters(
            "Consolidated Earnings Information",
            ["NET SALES", "$1,200", "$1,000"],
            ["OPERATING INCOME", "350", "280"],
            ["EARNINGS BEFORE INCOME TAXES", "340", "270"],
            ["NET EARNINGS", "262", "215"],
            ["Earnings applicable to noncontrolling interests", "12", "10"],
            ["NET EARNINGS APPLICABLE TO EXM", "$250", "$205"],
        )
    )

    assert (found["operating_income"], found["net_income"]) == (350 * MILLION, 250 * MILLION)


def test_a_table_of_non_gaap_results_is_adjusted_throughout():
    found = results(
        quarters("GAAP Quarterly Results", ["Operating income ($M)", "$310", "$250"]),
        quarters("Non-GAAP Quarterly Results", ["Operating income ($M)", "$350", "$280"]),
    )

    assert found == {"operating_income": 310 * MILLION, "operating_income_adjusted": 350 * MILLION}


def test_a_lone_exhibit_is_a_release():
    parsed = parse(exhibit())

    assert holds_release(parsed)
    assert read_release(parsed).result("revenue").amount.value == 1200 * MILLION


def test_a_segment_that_no_table_has_takes_its_revenue_from_a_sentence():
    said = "Cloud Tools segment revenue was $600 million."
    ahead = "We expect Cloud Tools segment revenue to grow."
    found = read_release(release(said, ahead, income_statement()))

    assert [(f.scope[0].name, f.amount.value) for f in found.segments] == [
        ("Cloud Tools", 600 * MILLION)
    ]
