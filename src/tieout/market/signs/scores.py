"""The scores and their parts. Each is a term of a screen, for any company but a bank or insurer."""

from tieout.core.amounts.models import Unit
from tieout.core.expressions import DefinedTerm, parse

SCORES: dict[str, DefinedTerm] = {}


def _define(key: str, label: str, *formulas: str, unit: Unit = Unit.NUMBER) -> None:
    SCORES[key] = DefinedTerm(label, unit, tuple(parse(each, SCORES) for each in formulas))


def _index(key: str, label: str, *ratios: str, is_inverse: bool = False) -> None:
    """This year's ratio over last year's or, if a fall is what counts, the other way up."""
    shape = "prior({0}) / ({0})" if is_inverse else "({0}) / prior({0})"
    _define(key, label, *map(shape.format, ratios))


# fmt: off
# Sloan (1996), from the cash flow statement.
_define("accruals", "Accruals over assets",
        "(net_income - operating_cash_flow) / average(total_assets, prior(total_assets))",
        unit=Unit.PERCENT)
_define("receivables_outgrowth", "Receivables growth less sales growth",
        "growth(receivables) - revenue_growth", unit=Unit.POINTS)
_define("inventory_outgrowth", "Inventory growth less sales growth",
        "growth(inventory) - revenue_growth", unit=Unit.POINTS)
_define("interest_cover", "Interest cover",
        "interest_coverage", "ebit / positive(interest_expense)", unit=Unit.MULTIPLE)

# Piotroski (2000). Returns and turnover are on the assets at the start of the year.
_define("piotroski_return", "Return on opening assets",
        "net_income / prior(total_assets)", unit=Unit.PERCENT)
_define("piotroski_leverage", "Long-term debt over average assets",
        "long_term_debt / average(total_assets, prior(total_assets))", unit=Unit.PERCENT)
_define("piotroski_turnover", "Sales over opening assets",
        "revenue / prior(total_assets)", unit=Unit.MULTIPLE)
_define("piotroski_f", "Piotroski F-score",
        "count(piotroski_return > 0, operating_cash_flow > 0,"
        " piotroski_return > prior(piotroski_return), operating_cash_flow > net_income,"
        " piotroski_leverage < prior(piotroski_leverage), current_ratio > prior(current_ratio),"
        " basic_shares <= prior(basic_shares), gross_margin > prior(gross_margin),"
        " piotroski_turnover > prior(piotroski_turnover))")

# Altman's four-ratio model, which takes equity at book value. His first needs a share price.
_define("altman_earnings", "Earnings before interest and taxes over assets",
        "ebit / total_assets", "operating_income / total_assets", unit=Unit.PERCENT)
_define("altman_z", "Altman Z″-score",
        "6.56 * (working_capital / total_assets) + 3.26 * (retained_earnings / total_assets)"
        " + 6.72 * altman_earnings"
        " + 1.05 * ((total_assets - total_liabilities) / total_liabilities)")

# Beneish (1999), with accruals from the cash flow statement, as in his paper of 2013.
_index("beneish_dsri", "Days’ sales in receivables index", "receivables / revenue")
_index("beneish_gmi", "Gross margin index", "positive(gross_margin)", is_inverse=True)
_index("beneish_aqi", "Asset quality index",
       "1 - (current_assets + property_plant_equipment) / total_assets")
_index("beneish_sgi", "Sales growth index", "positive(revenue)")
_index("beneish_depi", "Depreciation index",
       "depreciation / (depreciation + property_plant_equipment)",
       "depreciation_amortization / (depreciation_amortization + property_plant_equipment)",
       is_inverse=True)
_index("beneish_sgai", "SG&A index", "selling_general_administrative / revenue")
_index("beneish_lvgi", "Leverage index", "(long_term_debt + current_liabilities) / total_assets")
_define("beneish_tata", "Total accruals over assets",
        "(net_income - operating_cash_flow) / total_assets")
_define("beneish_m", "Beneish M-score",
        "-4.84 + 0.92 * beneish_dsri + 0.528 * beneish_gmi + 0.404 * beneish_aqi"
        " + 0.892 * beneish_sgi + 0.115 * beneish_depi - 0.172 * beneish_sgai"
        " + 4.679 * beneish_tata - 0.327 * beneish_lvgi")
# fmt: on
