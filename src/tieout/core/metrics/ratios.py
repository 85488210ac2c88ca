"""Margins, growth, returns, turnover, liquidity and leverage. Each is a formula."""

from functools import partial

from tieout.core.metrics.models import Measure, Metric, Statement

_ratio = partial(Metric, statement=Statement.RATIOS, measure=Measure.RATIO, is_signed=True)
_return = partial(Metric, statement=Statement.RETURNS, measure=Measure.RATIO, is_signed=True)
_turns = partial(Metric, statement=Statement.RETURNS, measure=Measure.MULTIPLE)
_days = partial(Metric, statement=Statement.RETURNS, measure=Measure.DAYS)
_cover = partial(Metric, statement=Statement.SOLVENCY, measure=Measure.MULTIPLE, is_signed=True)

_GREW = "(growth [rate]|grow|grew)"


def _margin(key: str, label: str, of: str, name: str, wordings: str) -> Metric:
    formula = f"{of} / positive(revenue)"
    return _ratio(
        key, label, definition=f"{name} over revenue.", wordings=wordings, formula=formula
    )


def _growth(key: str, label: str, of: str, names: str) -> Metric:
    definition = "The change from a year earlier. There is none from a loss, or into one."
    wordings = f"{names} {_GREW}, growth (in|of) {names}"
    return _ratio(key, label, definition=definition, wordings=wordings, formula=f"growth({of})")


def _over_average(flow: str, balance: str) -> str:
    return f"ltm({flow}) / average(positive({balance}), prior(positive({balance})))"


# fmt: off
MARGINS = (
    _margin("gross_margin", "Gross margin", "gross_profit", "Gross profit",
            "gross (margin|profit) (percentage|rate), gross profit margin, "
            "gross (margin|profit) as a (percent|percentage) of [net] (sales|revenue)"),
    _margin("operating_margin", "Operating margin", "operating_income", "Operating income",
            "operating (profit|income) margin"),
    _margin("ebitda_margin", "EBITDA margin", "ebitda", "EBITDA", ""),
    _margin("pretax_margin", "Pretax margin", "pretax_income", "Income before taxes",
            "pretax profit margin"),
    _margin("net_margin", "Net margin", "net_income", "Net income",
            "net (profit|income|earnings) margin"),
    _margin("free_cash_flow_margin", "Free cash flow margin", "free_cash_flow", "Free cash flow",
            "fcf margin"),
    _ratio("tax_rate", "Effective tax rate",
           definition="Income taxes over income before taxes. There is none on a loss.",
           wordings="effective income tax rate, [income] tax rate, etr", loosely="effective rate",
           formula="income_tax / positive(pretax_income)"),
    _ratio("payout_ratio", "Payout ratio",
           definition="Dividends paid over net income.", wordings="dividend payout [ratio]",
           formula="dividends / positive(net_income)"),
)

GROWTH = (
    _growth("revenue_growth", "Revenue growth", "revenue", "([net] (sales|revenue)|top line)"),
    _growth("operating_income_growth", "Operating income growth", "operating_income",
            "operating (income|profit)"),
    _growth("net_income_growth", "Net income growth", "net_income", "net (income|earnings|profit)"),
    _growth("eps_growth", "Diluted EPS growth", "eps_diluted",
            "[diluted] (eps|earnings per share)"),
    _ratio("comparable_sales", "Comparable sales",
           definition="Growth at stores open for a year or so, as the company reports it.",
           wordings="(comparable|same) store sales [growth], comp sales, comps, "
           "comparable sales growth"),
)

RETURNS = (
    _return("return_on_equity", "Return on equity",
            definition="Twelve months’ net income over the average of opening and closing equity.",
            wordings="return on [average] [shareholders] equity, roe",
            formula=_over_average("net_income", "equity")),
    _return("return_on_assets", "Return on assets",
            definition="Twelve months’ net income over the average of opening and closing assets.",
            wordings="return on [average] [total] assets, roa",
            formula=_over_average("net_income", "total_assets")),
    _return("return_on_invested_capital", "Return on invested capital", is_for_banks=False,
            definition="Twelve months’ operating income, taxed at the effective rate, over the "
            "average of opening and closing debt plus equity.",
            wordings="roic",
            formula="ltm(operating_income * (1 - tax_rate)) / "
            "average(positive(total_debt + equity), prior(positive(total_debt + equity)))"),
    _turns("asset_turnover", "Asset turnover", is_for_banks=False,
           definition="Twelve months’ revenue over the average of opening and closing assets.",
           wordings="[total] asset turnover [ratio]",
           formula=_over_average("revenue", "total_assets")),
    _turns("inventory_turnover", "Inventory turnover",
           definition="Twelve months’ cost of revenue over the average of opening and closing "
           "inventories.",
           wordings="inventory (turns|turnover ratio)",
           formula=_over_average("cost_of_revenue", "inventory")),
    _turns("receivables_turnover", "Receivables turnover",
           definition="Twelve months’ revenue over the average of opening and closing receivables.",
           wordings="[accounts] receivable turnover [ratio]",
           formula=_over_average("revenue", "receivables")),
    _days("days_sales_outstanding", "Days of sales outstanding",
          definition="Closing receivables, in days of the period's revenue.",
          wordings="days sales outstanding, dso, receivable days",
          formula="receivables / positive(revenue) * days"),
    _days("days_inventory_outstanding", "Days of inventory",
          definition="Closing inventories, in days of the period's cost of revenue.",
          wordings="days [of] inventory outstanding, days sales (of|in) inventory, "
          "dio, dsi, inventory days",
          formula="inventory / positive(cost_of_revenue) * days"),
    _days("days_payables_outstanding", "Days of payables",
          definition="Closing accounts payable, in days of the period's cost of revenue.",
          wordings="days [of] payables outstanding, dpo, payable days",
          formula="accounts_payable / positive(cost_of_revenue) * days"),
    _days("cash_conversion_cycle", "Cash conversion cycle", is_signed=True,
          definition="Days of sales outstanding plus days of inventory, less days of payables.",
          wordings="cash cycle, ccc",
          formula="days_sales_outstanding + days_inventory_outstanding"
          " - days_payables_outstanding"),
)

SOLVENCY = (
    _cover("current_ratio", "Current ratio",
           definition="Current assets over current liabilities.", wordings="working capital ratio",
           formula="current_assets / positive(current_liabilities)"),
    _cover("quick_ratio", "Quick ratio",
           definition="Current assets other than inventories, over current liabilities.",
           wordings="acid test [ratio]",
           formula="(current_assets - inventory) / positive(current_liabilities)"),
    _cover("cash_ratio", "Cash ratio",
           definition="Cash and equivalents over current liabilities.",
           formula="cash / positive(current_liabilities)"),
    _cover("debt_to_equity", "Debt to equity",
           definition="Total debt over shareholders’ equity.",
           wordings="[total] debt [to] equity ratio", formula="total_debt / positive(equity)"),
    _cover("net_debt_to_ebitda", "Net debt to EBITDA",
           definition="Net debt over twelve months’ EBITDA.",
           wordings="net debt [to] ebitda [ratio]", loosely="net leverage [ratio]",
           formula="net_debt / positive(ltm(ebitda))"),
    _cover("interest_coverage", "Interest coverage", is_for_banks=False,
           definition="Operating income over interest expense.",
           wordings="interest (cover|coverage) [ratio], times interest earned",
           formula="operating_income / positive(interest_expense)"),
)
# fmt: on
