"""Small filings of one made-up company, whose fiscal year 2024 ends on February 2, 2025."""

from functools import cache

from tests.support.documents import document, fact, heading, item, table
from tieout.parsing import parse

YEARS = {
    "Fiscal 2024": "2024-01-29/2025-02-02",
    "Fiscal 2023": "2023-01-30/2024-01-28",
    "Fiscal 2022": "2022-01-31/2023-01-29",
}
YEAR_ENDS = {"February 2, 2025": "2025-02-02", "January 28, 2024": "2024-01-28"}
INTERIM = {
    "Three Months Ended October 27, 2024": "2024-07-29/2024-10-27",
    "Three Months Ended October 29, 2023": "2023-07-31/2023-10-29",
    "Nine Months Ended October 27, 2024": "2024-01-29/2024-10-27",
    "Nine Months Ended October 29, 2023": "2023-01-30/2023-10-29",
}
PER_SHARE = {"unit": "usdPerShare", "scale": 0}
RESULTS = (
    "Net sales increased 12% to $8.42 billion in fiscal 2024.",
    "Comparable sales increased 3.1%. Comparable sales in the Nordic region increased 3.6%.",
    "In fiscal 2024, 56% of orders came from wholesale customers and 44% from online customers.",
    "We had 4,150 and 3,900 employees as of February 2, 2025 and January 28, 2024, respectively.",
    "As of February 2, 2025, 317 stores, or 14% of the chain, were located in Canada.",
    "Our 4,150 employees, including 1,620 technicians, work in nine countries.",
    "We used $93 million to repurchase 1.8 million shares, compared with $620 million used in 2023"
    " to repurchase 22.2 million shares.",
    "Operating cash flow was $1.77 billion, due to higher subscription receipts.",
    "We expect capital expenditures of $600 million to $650 million in 2025 to support Robotics.",
    "Our store count was 2,264 as of February 2, 2025.",
    "The impact of the new useful lives was an increase in net income of $37 million.",
    "Freight increased $29 million, or 4%, in 2024, and $37 million, or 5%, in 2023.",
    "We recorded a restructuring charge of $61 million in the fourth quarter of fiscal 2024.",
    "Our average order value (AOV) is a measure of demand. We remain cautious about tariffs.",
)


def row(label, concept, periods, *values, **options):
    """A figure in brackets is negative."""

    def cell(value, period):
        if value.startswith("("):
            return f"({fact(f'us-gaap:{concept}', value[1:-1], period, sign='-', **options)})"
        return fact(f"us-gaap:{concept}", value, period, **options)

    return [label, *map(cell, values, periods.values())]


def statement(title, periods, *rows):
    return heading(title) + "<p>(In millions)</p>" + table(["", *periods], *rows)


def segment(name):
    return {"member": f"us-gaap:StatementBusinessSegmentsAxis=acme:{name}Member"}


def annual_report(*results):
    income = statement(
        "Statements of Earnings",
        YEARS,
        row("Net sales", "Revenues", YEARS, "8,420", "7,510", "6,020"),
        row("Total cost of sales", "CostOfRevenue", YEARS, "5,052", "4,620", "3,800"),
        row("Research and development", "ResearchAndDevelopmentExpense", YEARS, "640", "655"),
        row("Operating income", "OperatingIncomeLoss", YEARS, "1,137", "1,067"),
        row("Income tax provision (benefit)", "IncomeTaxExpenseBenefit", YEARS, "(48)", "203"),
        row("Net income", "NetIncomeLoss", YEARS, "1,105", "790"),
        row("Diluted EPS", "EarningsPerShareDiluted", YEARS, "4.42", "3.11", **PER_SHARE),
    )
    balances = statement(
        "Balance Sheets",
        YEAR_ENDS,
        row("Cash and cash equivalents", "CashAndCashEquivalentsAtCarryingValue", YEAR_ENDS, "912"),
        row("Inventories", "InventoryNet", YEAR_ENDS, "1,340", "1,485"),
        row("Total assets", "Assets", YEAR_ENDS, "6,930"),
        row("Total shareholders' deficit", "StockholdersEquity", YEAR_ENDS, "(470)", "(600)"),
    )
    operating, capex = (
        "NetCashProvidedByUsedInOperatingActivities",
        "PaymentsToAcquireProductiveAssets",
    )
    flows = statement(
        "Statements of Cash Flows",
        YEARS,
        row("Cash from operating activities", operating, YEARS, "1,768", "1,402"),
        row("Capital expenditures", capex, YEARS, "433", "390"),
    )
    segments = statement(
        "Segments",
        YEARS,
        row("Garden", "Revenues", YEARS, "6,230", "5,170", **segment("Garden")),
        row("Robotics", "Revenues", YEARS, "2,190", "2,340", **segment("Robotics")),
        row("Garden", "OperatingIncomeLoss", YEARS, "1,352", "1,407", **segment("Garden")),
        row("Robotics", "OperatingIncomeLoss", YEARS, "(215)", "(340)", **segment("Robotics")),
    )
    parent = {"member": "srt:ConsolidatedEntitiesAxis=srt:ParentCompanyMember"}
    notes = statement(
        "Fair Value",
        YEAR_ENDS,
        row("Total assets", "AssetsFairValueDisclosure", YEAR_ENDS, "392"),
        row("Total assets", "Assets", YEAR_ENDS, "3,806", **parent),
    ) + statement("Taxes", YEARS, row("Income taxes paid", "IncomeTaxesPaid", YEARS, "299"))
    measures = table(
        ["", "Fiscal 2024", "Fiscal 2023"],
        ["Return on equity", "15.9%", "27.0%"],
        ["Delivery cost ratio", "13.2", "14.7"],
        ["Average order value", "$90.07", "$86.40"],
    )
    undated = table(["Markdown rate", "7.4%", "8.9%"], ["Shrink rate", "1.2%", "1.5%"])
    channels = table(
        ["", "Fiscal 2024", "% of total", "Fiscal 2023", "% of total"],
        ["Catalog sales", "$6,062", "72%", "$3,004", "40%"],
    )
    return _filing(
        "10-K",
        item("7", "Management's Discussion and Analysis", *(results or RESULTS), measures),
        heading("Channels") + channels + heading("Rates") + undated,
        item("8", "Financial Statements", income, balances, flows, segments, notes),
        period_end="2025-02-02",
        DocumentFiscalYearFocus=2024,
    )


def quarterly_report():
    dividends = "CommonStockDividendsPerShareDeclared"
    income = statement(
        "Statements of Earnings",
        INTERIM,
        row("Net sales", "Revenues", INTERIM, "2,105", "1,880", "6,110", "5,590"),
        row("Net income (loss)", "NetIncomeLoss", INTERIM, "86", "(121)", "(227)", "(459)"),
        row("Dividends per share", dividends, INTERIM, "0.52", "0.48", "1.56", "1.44", **PER_SHARE),
    )
    results = (
        "Net sales increased 3% sequentially in the third quarter of fiscal 2024.",
        "For the first nine months of fiscal 2024, net sales were $6.11 billion.",
        "Our cash flow from operations was $1.7 billion for the trailing 12 months.",
        "Lease expense was $109 million and $84 million for the third quarter, and $310 million and"
        " $264 million for the first nine months, of fiscal 2024 and 2023, respectively.",
    )
    return _filing(
        "10-Q",
        heading("PART I"),
        item("1", "Financial Statements", income),
        item("2", "Management's Discussion and Analysis", *results),
        period_end="2024-10-27",
        DocumentFiscalPeriodFocus="Q3",
    )


def _filing(form, *parts, **cover):
    return document(form, *parts, company="Acme Widgets, Inc.", TradingSymbol="ACMW", **cover)


@cache
def annual():
    return parse(annual_report())


@cache
def quarterly():
    return parse(quarterly_report())


@cache
def bank():
    income = statement(
        "Statement of Income",
        YEARS,
        row("Net interest income", "InterestIncomeExpenseNet", YEARS, "4,768", "5,238"),
        row("Investment income", "NetInvestmentIncome", YEARS, "212"),
        row("Total noninterest income", "NoninterestIncome", YEARS, "3,462", "3,022"),
        row("Total revenue", "RevenuesNetOfInterestExpense", YEARS, "8,230", "8,260"),
        row("Provision for credit losses", "ProvisionForLoanLeaseAndOtherLosses", YEARS, "433"),
        row("Total noninterest expense", "NoninterestExpense", YEARS, "5,460", "5,556"),
    )
    balances = statement(
        "Balance Sheet",
        YEAR_ENDS,
        row("Investments", "Investments", YEAR_ENDS, "51,900"),
        row(
            "Noninterest-bearing deposits",
            "NoninterestBearingDepositLiabilities",
            YEAR_ENDS,
            "38,362",
        ),
        row("Total deposits", "Deposits", YEAR_ENDS, "137,180", "135,817"),
    )
    ratios = table(
        ["", "Fiscal 2024", "Fiscal 2023"],
        ["Net interest margin", "2.73%", "3.06%"],
        ["Efficiency ratio", "66", "67"],
        ["Book value per common share", "$48.85", "$46.25"],
        ["Tangible book value per common share", "$41.24", "$39.23"],
    )
    parts = item("7", "Management's Discussion", ratios), item("8", "Statements", income, balances)
    return parse(_filing("10-K", *parts, period_end="2025-02-02", DocumentFiscalYearFocus=2024))
