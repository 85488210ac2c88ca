"""Names for measures, beside the catalogue's own. They are written as the lexicon's phrases are."""

from collections import defaultdict
from functools import cache

from tieout.answers.figures.names import NameKey, key_of
from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.metrics.wordings import expanded
from tieout.text.words import word_set

SHORTHAND = {
    "property_plant_equipment": "[net] ppne, [net] pp and e, [net] plant and equipment",
    "inventory_turnover": "turn~ [over] [its|their] inventory [over], stock turns",
    "receivables": "[net] (ar|a / r), [trade] debtors, "
    "[its|their] (customers|clients) [still] (owe|owed), "
    "(owed|due) (by|from) [its|their] (customers|clients)",
    "accounts_payable": "ap, a / p",
    "loss_ratio": "mcr, mlr",
    "net_income": "net (income|earnings|profit) (attributable|available) to [common] "
    "(shareholders|stockholders), ni, npat, net (income|earnings) [‚] (excluding|after) "
    "(noncontrolling|non controlling|minority) (interest|interests)",
    "pretax_income": "pbt",
    "net_margin": "(after tax|bottom line) [profit] margin",
    "gross_margin": "gm",
    "cost_of_revenue": "cos",
    "research_and_development": "r and d, rnd",
    "selling_general_administrative": "sga, sg and a",
    "capex": "cap ex, capital spend, capital (expense|expenses)",
    "operating_cash_flow": "cffo, cash (flow|flows) (from|of) operating",
    "free_cash_flow": "free cash",
    "cash": "cash (pile|position|hoard), "
    "cash [and] [cash] [equivalents] [‚] excluding restricted cash",
    "total_assets": "asset base",
    "equity": "net worth, book equity, book value of equity, (common|owners) equity, "
    "[shareholders|stockholders] equity [‚] excluding (noncontrolling|minority) interests",
    "total_debt": "[total] debt (pile|burden|load)",
    "debt_to_equity": "d / e",
    "stock_compensation": "(stock|share) based expense",
    "acquisitions": "m&a, business acquisitions",
    "dividends": "common [stock] dividends, dividend (bill|payouts)",
    "comparable_sales": "comp, sss",
}

_AVERAGE = "average({0}, prior({0}))".format
FORMULAS: dict[str, tuple[str, Unit]] = {
    "fixed asset turnover, (pp&e|ppe) turnover": (
        f"ltm(revenue) / {_AVERAGE('property_plant_equipment')}",
        Unit.MULTIPLE,
    ),
    "free cash flow conversion, fcf conversion": (
        "free_cash_flow / positive(net_income)",
        Unit.PERCENT,
    ),
    "retention ratio, (earnings retention|plowback) (ratio|rate)": (
        "1 - payout_ratio",
        Unit.PERCENT,
    ),
    "operating cash flow ratio": ("operating_cash_flow / current_liabilities", Unit.MULTIPLE),
    "capital intensity": ("capex / revenue", Unit.PERCENT),
    "total payout ratio": ("(buybacks + dividends) / positive(net_income)", Unit.PERCENT),
}
"""Ratios that the catalogue lacks. The first phrase is the label."""

LINES = {
    "income taxes paid": "[cash] [income] (tax|taxes) (paid|payments), cash [income] (tax|taxes)",
    "interest paid": "[cash] interest (paid|payments), cash interest",
    "common stock shares outstanding": "[common] shares outstanding, outstanding [common] shares",
    "amortization of intangible assets": "amortization of [acquired|purchased] "
    "(intangibles|intangible assets), [acquired] (intangible|intangibles) [asset] amortization",
    "property plant and equipment gross": "gross (pp&e|ppe|property [plant] and equipment)",
    "accumulated depreciation depletion and amortization property plant and equipment": (
        "accumulated depreciation"
    ),
    "accumulated other comprehensive income loss net of tax": (
        "aoci, accumulated other comprehensive (income|loss)"
    ),
    "operating lease right of use asset": "[operating lease] (rou|right of use) (asset|assets)",
    "operating lease liability current": "current [portion of] operating lease liabilities",
    "long term debt current": "current (portion|maturities) of long term debt",
    "current income tax expense benefit": "current [income] tax (expense|provision)",
    "deferred income tax expense benefit": "deferred [income] tax (expense|provision)",
    "comprehensive income net of tax": "comprehensive (income|loss)",
    "revenue remaining performance obligation": "remaining performance obligations, rpo",
    "nonoperating income expense": "(nonoperating|non operating) (income|expense)",
    "minority interest": "(noncontrolling|non controlling|minority) (interest|interests)",
}
"""How people say the names of concepts that most companies tag. A company's own row comes first."""

_MAKE, _GOODS = "(make|earn|bring in)", "(goods|products|merchandise|stuff|things)"
_PROFIT, _STAFF = "(profit|earnings|income|net income)", "(employees|people|staff|workers)"
PARAPHRASES = {
    "revenue": "(bring in|collect) customers",
    "cost_of_revenue": f"(cost|spend|pay) [make|buy|produce] {_GOODS} sell, "
    f"(cost|spend) (make|produce) {_GOODS}, direct cost [sales], cost (make|deliver) sell",
    "gross_profit": "(profit|earn|make) gross, (left|profit) after (cost of sales|direct cost)",
    "research_and_development": "spend research, research (cost|budget), "
    "(spend|cost) (developing|development) [new] products",
    "selling_general_administrative": "overhead [cost]",
    "operating_income": f"(earn|{_PROFIT}) [make|earn] [core] operations, (make|earn) operating",
    "interest_expense": "(expense|cost) interest, gross interest expense, "
    "interest (cost|expense) (debt|borrowings)",
    "pretax_income": f"[make|earn] {_PROFIT} pretax, (make|earn) pretax",
    "income_tax": "expense taxes",
    "net_income": f"[make|earn] {_PROFIT} [left] after tax, (make|earn|left) after tax, "
    f"{_PROFIT} (holders|left), (make|earn) net, [net] income [make|earn], "
    "net income after minorities",
    "eps_diluted": f"(make|earn|{_PROFIT}) per share, (diluted eps|eps) per share",
    "eps_basic": f"(make|earn|{_PROFIT}) (per basic share|per share basic)",
    "dividends_per_share": "[pay|declare] [cash] dividends [holders] per share, declare per share",
    "tax_rate": "[pay] [income] taxes rate",
    "cash": "cash [cash] equivalents",
    "receivables": "(unpaid|uncollected|outstanding) [customer] (invoices|bills)",
    "inventory": f"(unsold|warehoused) {_GOODS}, inventory (stock|{_GOODS}), {_GOODS} shelves",
    "total_assets": "everything (own|owns) [worth|value]",
    "accounts_payable": "owe suppliers, unpaid [supplier] bills suppliers",
    "total_liabilities": "owe (everything|everyone|everybody)",
    "total_debt": "owe (lenders|bondholders)",
    "equity": "equity holders, holders stake",
    "operating_cash_flow": f"[{_MAKE}] [net] cash [flow] operations, {_MAKE} cash operating",
    "capex": "(spend|pay|buy) [buy] [new] (pp&e|property equipment|plant equipment|fixed assets|"
    "property plant equipment|buildings equipment|factories equipment|capital projects|"
    "capital assets), spend capital",
    "acquisitions": "(spend|pay) (buy|acquiring) [other] (businesses|companies)",
    "buybacks": "[spend|pay] (buy back|buybacks) [own] stock, (spend|pay) buy own stock",
    "dividends": "[pay|get] dividends holders",
    "stock_compensation": f"(pay|compensate|compensation) {_STAFF} stock, stock (pay|awards)",
    "days_inventory_outstanding": "days [sell] inventory",
    "days_sales_outstanding": "days collect [receivables|customers]",
    "days_payables_outstanding": "days pay (suppliers|bills)",
    "depreciation_amortization": "depreciation amortization",
    "income taxes paid": "pay [cash] [income] (taxes|tax expense) [government]",
    "interest paid": "pay [cash] interest [expense] [lenders|debt]",
}
"""Their words may come in any order, and a verb or noun of the lexicon stands for all its class.

What is paid in a year is not that year's expense.
"""
OF_A_VERB = {"earn": "net_income", "lose": "net_income", "sell": "revenue", "buy back": "buybacks"}
OF_A_PARTS_VERB = {"bring in": "revenue", "sell": "revenue", "lose": "operating_income"}
"""What is meant when no measure is named: of the whole company, and of a part."""
IN_A_FORMULA = {"taxes": "income_tax", "interest": "interest_expense"}

SOMETIMES_A_PART = frozenset({"net sales"})
TOO_LOOSE = word_set("cfo dividend turnover acquisition acquisitions profitable comp") | {
    "marketable securities",
    "fee income",
    "operating costs",
}
"""Outside a formula, these as often mean something else."""

NEVER_CURRENT = word_set("cash total_debt net_debt equity total_assets revenue eps_diluted")
"""Of these, "current" can only mean the latest."""
OF_BOTH_TERMS = word_set("operating_lease_liabilities finance_lease_liabilities total_debt")
NET_ALREADY = word_set(
    """property_plant_equipment receivables inventory intangible_assets goodwill revenue
    operating_cash_flow investing_cash_flow financing_cash_flow acquisitions"""
)
OUTLAYS = word_set(
    """cost_of_revenue research_and_development sales_and_marketing general_administrative
    selling_general_administrative operating_expenses total_costs interest_expense income_tax
    stock_compensation capex acquisitions buybacks dividends dividends_per_share payout_ratio
    tax_rate claims_incurred"""
)


@cache
def keys_of(metric: metrics.Metric) -> set[NameKey]:
    return {words_key(phrase) for phrase in metrics.phrases(metric)}


def words_key(words: str) -> NameKey:
    """Net debt is not debt, though a row's "net" seldom tells it from another."""
    return key_of(words) | ({"net"} if "net" in words.lower().split() else set())


@cache
def names() -> dict[NameKey, str]:
    """A metric's key or a line's name, by its words. Words that fit two name neither."""
    fitting: defaultdict[NameKey, set[str]] = defaultdict(set)
    for metric in metrics.METRICS:
        for key in keys_of(metric):
            fitting[key].add(metric.key)
    return {key: min(each) for key, each in fitting.items() if len(each) == 1} | paraphrases()


@cache
def paraphrases() -> dict[NameKey, str]:
    return {
        words_key(phrase): name
        for name, phrases in (*LINES.items(), *PARAPHRASES.items())
        for pattern in phrases.split(", ")
        for phrase in expanded(pattern)
    }
