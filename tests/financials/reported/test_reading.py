from tests.support.documents import heading, submission, table
from tests.support.figures import release, tagged_row, years
from tests.support.statements import (
    BALANCE,
    CASH_FLOW,
    INCOME,
    columns,
    in_millions,
    report,
    statement,
)
from tieout.core.figures import FigureSource, Origin
from tieout.financials.reported import packing
from tieout.financials.reported.reading import statements_of
from tieout.parsing import parse

YEARS = (2024, 2023)
EARNINGS = (
    "Revenues:",
    "Premiums | $9,000 | $8,000",
    "Fees | 1,000 | 900",
    "Total revenues | 10,000 | 8,900",
    "Medical costs | 7,500 | 6,800",
    "Interest expense | (120) | (110)",
    "Provision for income taxes | 500 | 400",
    "Net earnings | $1,880 | $1,590",
    "Diluted earnings per share | $4.70 | $3.98",
)
ASSETS = ("Cash | $4,100 | $3,200", "Loans | 6,050 | 5,100", "Total assets | 10,150 | 8,300")
CLAIMS = (
    "Deposits | 7,000 | 6,000",
    "Total liabilities | 7,000 | 6,000",
    "Common stock | 150 | 140",
    "Retained earnings | 3,000 | 2,160",
    "Total equity | 3,150 | 2,300",
    "Total liabilities and equity | $10,150 | $8,300",
)
FLOWS = (
    "Net earnings | $1,880 | $1,590",
    "Depreciation | 220 | 210",
    "Net cash provided by operating activities | 2,100 | 1,800",
    "Dividends paid | (1,200) | (1,100)",
    "Net cash used in financing activities | (1,200) | (1,100)",
)
ALL = (
    statement(INCOME, YEARS, *EARNINGS),
    statement(BALANCE, YEARS, *ASSETS, *CLAIMS, months=0),
    statement(CASH_FLOW, YEARS, *FLOWS),
)


def read(*parts, **options):
    return statements_of(parse(report(2024, *parts, **options)))


def totals(found):
    return [line.label for line in found.lines if line.is_total]


def test_every_line_keeps_its_order_words_level_and_sign():
    income, balance, cash_flow = read(*ALL)

    assert [each.kind for each in (income, balance, cash_flow)] == [
        "income",
        "balance",
        "cash_flow",
    ]
    assert [(line.label, line.level) for line in income.lines[:3]] == [
        ("Revenues:", 0),
        ("Premiums", 1),
        ("Fees", 1),
    ]
    assert in_millions(income)["Interest expense"] == [-120, -110]
    assert in_millions(income)["Diluted earnings per share"] == [4.70, 3.98]
    assert (columns(income), columns(balance)) == (
        ["FY2024", "FY2023"],
        ["2024-12-31", "2023-12-31"],
    )
    assert totals(income) == ["Total revenues", "Net earnings"]
    assert income.lines[7].values[0].parts == ((3, 1), (4, -1), (5, 1), (6, -1))
    assert all(each.foots for each in (income, balance, cash_flow))


def test_the_last_line_of_equity_is_not_taken_for_assets_less_the_rest():
    [balance] = read(ALL[1])
    assert "Retained earnings" not in totals(balance)


def test_equity_does_not_foot_merely_because_the_two_sides_are_equal():
    wrong = [row.replace("150 | 140", "950 | 940") for row in CLAIMS]
    [balance] = read(statement(BALANCE, YEARS, *ASSETS, "Bonds | -0- | -0-", *wrong, months=0))
    assert balance.remarks == ["Total equity does not foot in 2024-12-31, 2023-12-31."]


def test_a_total_that_fails_in_one_column_says_by_how_much_and_spoils_no_other():
    wrong = [row.replace("Fees | 1,000", "Fees | 1,090") for row in EARNINGS]
    [income] = read(statement(INCOME, YEARS, *wrong))

    assert not income.foots
    assert income.remarks == [
        "Total revenues does not foot in FY2024 "
        "(it is 10,000,000,000, and its lines come to 10,090,000,000)."
    ]


def test_a_profit_that_foots_nowhere_is_reported_though_it_is_not_called_a_total():
    [income] = read(statement(INCOME, YEARS, *EARNINGS[:-2], "Net earnings | $1,780 | $1,490"))
    assert income.remarks == ["Net earnings does not foot in FY2024, FY2023."]


def test_rounding_is_not_a_discrepancy():
    rows = ("Cash | $4,100 | $3,200", "Loans | 6,051 | 5,100", "Total assets | 10,150 | 8,300")
    assert read(statement(BALANCE, YEARS, *rows, *CLAIMS, months=0))[0].foots


def test_an_extract_and_the_parent_s_accounts_are_not_the_primary_statements():
    other = statement(INCOME, YEARS, "Total revenues | $5 | $4", "Net earnings | 3 | 2")
    found = read(*ALL, before=[other], after=[other])
    assert [each.kind for each in found] == ["income", "balance", "cash_flow"]
    assert in_millions(found[0])["Total revenues"] == [10_000, 8_900]


def test_a_balance_sheet_over_two_pages_is_one():
    pages = (statement(BALANCE, YEARS, *ASSETS, months=0), "See the accompanying notes.")
    [balance] = read(*pages, statement(f"{BALANCE} (continued)", YEARS, *CLAIMS, months=0))
    assert len(balance.lines) == len(ASSETS + CLAIMS)
    assert balance.foots


def test_one_statement_of_income_and_comprehensive_income_is_the_income_statement():
    [found] = read(statement("Statements of Comprehensive Income", YEARS, *EARNINGS))
    assert found.kind == "income"


def test_equity_has_a_column_for_each_component():
    rows = (
        ["(In millions)", "Common Stock", "Retained Earnings", "Total"],
        ["Balance at December 31, 2023", "$140", "$2,160", "$2,300"],
        ["Net earnings", "", "1,880", "1,880"],
        ["Other comprehensive income", "", "20", "20"],
        ["Total comprehensive income", "", "", "1,900"],
        ["Stock issued", "10", "", "10"],
        ["Dividends ($2.65 per share)", "", "(1,060)", "(1,060)"],
        ["Balance at December 31, 2024", "$150", "$3,000", "$3,150"],
    )
    [equity] = read(heading("Consolidated Statements of Stockholders’ Equity"), table(*rows))
    assert (equity.kind, columns(equity)) == (
        "equity",
        ["Common Stock", "Retained Earnings", "Total"],
    )
    assert str(equity.lines[0].values[0].period.end) == "2023-12-31"
    assert in_millions(equity)["Dividends ($2.65 per share)"] == [None, -1_060, -1_060]
    assert [value.foots for value in equity.lines[-1].values] == [True] * 3


def test_a_tagged_line_has_its_concept_and_member():
    amounts = {2024: 700, 2023: 600}
    product = "srt:ProductOrServiceAxis=us-gaap:ServiceMember"
    [income] = read(years(INCOME, 2024, tagged_row("Services", "Revenues", amounts, product)))
    [line] = income.lines
    assert (line.concept, line.members) == ("us-gaap:Revenues", ("us-gaap:ServiceMember",))
    assert line.values[0].sources[0].origin is Origin.TAG


def test_a_release_s_quarter_and_half_year_are_joined_and_its_reconciliation_is_left():
    def income(title, months, *rows):
        return statement(title, (2025, 2024), *rows, months=months, to=6)

    [found] = statements_of(
        release(
            income(INCOME, 3, "Revenue | $500 | $400", "Net income | 50 | 40"),
            income(INCOME, 6, "Revenue | $950 | $780", "Gain | 5 | 4", "Net income | 90 | 70"),
            income(f"Reconciliation of {INCOME}", 3, "Revenue | $1 | $2", "Net income | 3 | 4"),
        )
    )
    assert columns(found) == ["Q2 FY2025", "Q2 FY2024", "H1 FY2025", "H1 FY2024"]
    assert in_millions(found) == {
        "Revenue": [500, 400, 950, 780],
        "Gain": [None, None, 5, 4],
        "Net income": [50, 40, 90, 70],
    }


def test_plain_text_is_read():
    text = b"""
                                FORM 10-K

Item 8.  Financial Statements and Supplementary Data

                   CONSOLIDATED STATEMENTS OF OPERATIONS
                              (In thousands)

<TABLE>
<CAPTION>
                                          Year Ended December 31,
                                             1997           1996
<S>                                      <C>            <C>
Net sales ........................       $ 52,100       $ 48,300
Cost of sales ....................         31,000         29,900
                                         --------       --------
Net income .......................       $ 21,100       $ 18,400
</TABLE>
"""
    [income] = statements_of(parse(submission(("10-K", text), filed="19980301", period="19971231")))
    assert in_millions(income)["Net income"] == [21.1, 18.4]
    assert income.foots


def test_a_figure_that_cannot_be_read_is_a_gap():
    [income] = read(statement(INCOME, YEARS, *EARNINGS, "Dividends | 1,2,00 | 1,100"))
    assert income.remarks == ["Figures whose size could not be read are left out: 1,2,00."]


def test_statements_are_the_same_once_packed():
    source = FigureSource(origin=Origin.TABLE, accession="1", parse_id=7)
    wrong = statement(CASH_FLOW, YEARS, *FLOWS[:2], FLOWS[2].replace("2,100", "2,200"))
    found = statements_of(parse(report(2024, *ALL[:2], wrong)), source)
    assert packing.unpack(packing.pack(found), source) == found


def test_shares_repurchased_are_a_payment_among_cash_flows():
    rows = [row.replace("Dividends paid", "Shares repurchased") for row in FLOWS]
    [found] = read(statement(CASH_FLOW, YEARS, *rows).replace("per share data", "shares"))
    assert (found.lines[3].unit, found.lines[3].values[0].value) == ("money", -1_200_000_000)


def test_a_part_of_earnings_per_share_is_not_in_millions():
    parts = ("Earnings per share", "Basic", "Discontinued operations:", "Net earnings | .05 | .04")
    [found] = read(statement(INCOME, YEARS, *EARNINGS[:-1], *parts))
    assert (found.lines[-1].unit, float(found.lines[-1].values[0].value)) == ("per_share", 0.05)


def test_an_outlook_after_a_list_of_the_statements_is_not_one():
    outlook = statement("Outlook", (2025,), "Revenue | $900", "Costs | 800", "Net earnings | 100")
    assert statements_of(release(INCOME, outlook)) == ()


def test_a_roll_forward_of_something_else_is_no_statement_of_equity():
    heads = ["", "2025", "2024"]
    income = table(heads, ["Revenue", "$900", "$800"], ["Net income", "90", "80"])
    rolled = table(
        heads,
        ["Beginning balance", "$4,100", "$3,700"],
        ["Net inflows", "300", "400"],
        ["Ending balance", "$4,400", "$4,100"],
    )
    filing = release(heading("Statements of Income"), income, heading("Client Assets"), rolled)
    assert [each.kind.value for each in statements_of(filing)] == ["income"]
