"""The words that the grammar knows, beside metrics, periods and a company's own names.

Phrases are written as the catalogue's are, with `[optional]` words and `(either|or)` choices.
A word belongs among the fillers only if no question's answer could turn on it.
"""

from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core.amounts.models import Unit
from tieout.text.words import word_set

_SHARE = "(percent|percentage|pct|%|share|proportion|fraction|portion)"
_HOLDERS = "[its|their] (shareholders|stockholders|investors|owners)"
_FILLERS = (
    "a, an, the, is, are, was, were, be, been, do, does, did, has, have, had, it, its, they, "
    "their, there, company, firm, inc, corp, corporation, co, of, in, for, at, on, by, during, "
    "with, that, this, please, can you, could you, i (need|want) [to know], like, look, fiscal, "
    "financial year, year, years, period, end, ended, ending, close, as (of|at), amount, value, "
    "figure, level, size, balance, number, report, reported, record, recorded, post, posted, "
    "book, booked, hold, held, carry, carried, achieve, achieved, log, logged, (come|came) to, "
    "outstanding, consolidated, overall, (us|u s) gaap, gaap, unadjusted, actual, "
    "exactly, roughly, approximately, here, across, money, (tied up|sat|sitting), pls, plz, "
    "thanks, actually, effectively, really, just, ballpark, quick question, remind me, "
    "(do|would) you know, i (would|d) like [to know], (run|runs|ran|running) at, "
    "(clock|clocked) in, on (hand|the books), (company|firm) wide, companywide, gaap basis, "
    "so, ok, hey, (can|could) i (get|have|see), (pull|look) up"
)

KEYWORDS: dict[tuple[K, str], str] = {
    (K.ASK, ""): "what, whats, how (big|large|high|many times), tell me, give me, show [me]",
    (K.ASK, "order"): "calculate, compute, find, work out, determine, list, chart, plot",
    (K.ASK, "how much"): "how much, how far",
    (K.ASK, "how"): "how",
    (K.ASK, "count"): "how many, number of",
    (K.ASK, "where"): "where (is|was|were|are|did|does|do), wheres",
    (K.FILLER, ""): _FILLERS,
    (K.FILLER, "level"): "stand, stood, land, landed, (come|came) (in|out), (end|ended) up",
    (K.LATEST, ""): "latest, most recent, currently, now, right now, today",
    (K.LATEST, "current"): "current",
    (K.BOTH_TERMS, "both terms"): "[both] (current|short term) (and|plus) (noncurrent|non current|"
    "long term) [portions], including [the] current portion",
    (K.ADJUSTED, ""): "non gaap [basis], adjusted basis",
    (K.OWE, ""): "(owe|owed|owes) [under]",
    (K.SPEND, ""): "spend, spends, spent, spending, invest, invested, outlay, outlays, "
    "(shell|shelled|lay|laid) out",
    (K.PAY, ""): "(pay|pays|paid) [out], (payments|payment)",
    (K.EARN, ""): "earn, earns, earned, make, makes, made, generate, generates, generated, "
    "produce, produced, (throw|threw) off, deliver, delivered, "
    "recognize, recognized, incur, incurred, get, got",
    (K.EARN, "revenue"): "(bring|brings|brought|pull|pulled|take|took) in",
    (K.EARN, "operating_income"): "lose, lost, loss",
    (K.RETURN, ""): (
        f"(return|returned|returns|distribute|distributed) [capital|cash] to {_HOLDERS}, "
        f"(hand|handed|give|gave|given|go|went) back to {_HOLDERS}, "
        f"(capital|cash) returned [to {_HOLDERS}], "
        "(capital|shareholder) (return|distributions|payouts|payout), capital returns"
    ),
    (K.COMPOSE, "portion"): "(come|comes|came) from, (go|goes|went) (to|toward|towards|into), "
    "(make|makes|made) up, (account|accounts|accounted) for, represent, represents, represented, "
    "contribute, contributed, (convert|converted) (to|into)",
    (K.USING, ""): "using, via, based on, in the form of",
    (K.FROM, ""): "from",
    (K.SINCE, ""): "since",
    (K.BETWEEN, ""): "between",
    (K.TO, ""): "to, through, thru, until",
    (K.AND, ""): "and, &",
    (K.VERSUS, ""): (
        "versus, vs, against, (compare|compared|compares|comparison) [to|with], than, or"
    ),
    (K.EACH, ""): (
        "each, trend, trended, history, over time, respectively, annual, annually, yearly, "
        "breakdown"
    ),
    (K.PLUS, ""): "plus, +",
    (K.MINUS, ""): "minus, less, -, −",
    (K.TIMES, ""): "times, multiplied by, *, ×",
    (K.OVER, ""): "over, divided by, /, ÷, per dollar of, as a multiple of",
    (K.SHARE_OF, ""): f"[expressed] [as] [a] {_SHARE} of, how much of",
    (K.SHARE_OF, "relative"): "relative to",
    (K.RATIO, ""): "ratio",
    (K.MARGIN, ""): "[%] margin, intensity",
    (K.OPEN, ""): "⟨",
    (K.CLOSE, ""): "⟩",
    (K.MOVE, "growth"): "growth [rate], rate of growth, grow, grew, grown, growing, "
    "how (fast|quickly)",
    (K.MOVE, ""): "change, changed, increase, increased, rise, rose, risen, move, moved, movement, "
    "(go|went|gone) up, up, expand, expanded, expansion, improve, improved, improvement, shift, "
    "shifted, delta, difference, jump, jumped, climb, climbed, swing, widen, widened",
    (K.MOVE, "fall"): "decrease, decreased, decline, declined, fall, fell, fallen, drop, dropped, "
    "(go|went|gone) down, down, shrink, shrank, shrunk, contracted, compress, compressed, "
    "narrow, narrowed, slip, slipped, dip, dipped",
    (K.COMPOUND, ""): "cagr, (compound|compounded) [annual|annually|yearly] [rate], annuali(z|s)ed "
    "[rate], (annual|yearly) rate",
    (K.AVERAGE, ""): "[simple|arithmetic] (average|mean), avg, averaged",
    (K.SUM, ""): "in (total|all|aggregate), sum, summed, combined, cumulative, cumulatively, "
    "aggregate, altogether, [added] together, (add|added) up [to]",
    (K.TOTAL, ""): "total",
    (K.WHICH, ""): "which, who (has|had)",
    (K.RANK, "most"): "most, highest, largest, biggest, greatest",
    (K.RANK, "least"): "least, lowest, smallest",
    (K.RANK, "fastest"): "fastest, faster",
    (K.RANK, "slowest"): "slowest, slower",
    (K.RANK, "more"): "higher, larger, bigger, greater, more",
    (K.RANK, "fewer"): "lower, smaller",
    (K.AXIS, "segment"): "[reportable|operating|business] (segment|segments), division, divisions",
    (K.AXIS, "product"): "(product|products) [line|lines|category|categories]",
    (K.AXIS, "geography"): "[geographic] (region|regions), geography, geographies",
    (K.PERCENT, ""): "[units of] (percent|percents|percentage|pct|%) [terms]",
    (K.ABSOLUTE, "money"): "dollars, dollar [terms], usd, $, absolute [terms]",
    (K.ABSOLUTE, "points"): "[percentage|basis] (points|point), bps, pp",
    (K.SCALE, "3"): "thousands, $ k",
    (K.SCALE, "6"): "millions, $ (m|mm|mn)",
    (K.SCALE, "9"): "billions, $ (b|bn)",
    (K.DEFINE, ""): "define, defining, where, treating, let",
    (K.DEFINE, "call"): "call",
    (K.MEANS, ""): "[which] [is|are] [here] (defined|calculated|computed|measured) [here] as, =, "
    "i e, ie, meaning, equals, by which i mean, taken as",
    (K.AS, ""): "as",
    (K.STATEMENT, ""): "[as] [shown|reported|stated] [from|in|on|per] [the|its] (balance (sheet|"
    "sheets)|(income|cash flow|cash flows|p&l|profit and loss|financial) (statement|statements)|"
    "p&l|(statement|statements) of (income|operations|earnings|cash flows|cash flow|"
    "financial position)|10 [-] k|10k|annual report)",
    (K.ROLE, ""): "[equity|equities] [research] analyst, banker, accountant, auditor",
    (K.GUIDANCE, ""): "guidance, outlook, guide, guided, guiding, forecast, forecasts, "
    "forecasting, expect, expects, expecting, will",
    (K.GUIDANCE, "beside"): "management, raise, raised, cut, lowered, withdraw, withdrawn, range, "
    "give, gave, given, issue, issued, provide, provided, own",
    (K.OUTCOME, ""): "beat, miss, missed, meet, met, exceed, exceeded",
    (K.OUTCOME, "against"): "above, below, ahead of, [fall|fell] short of, topped",
    (K.BOUND, "guidance"): "midpoint, mid point, middle, mid",
    (K.BOUND, "guidance_low"): "(low|lower|bottom) (end|bound), floor, bottom of",
    (K.BOUND, "guidance_high"): "(high|upper|top) (end|bound), ceiling, top of",
    (K.INSIDERS, ""): "insider, insiders",
    (K.TRADE, "insider_selling"): "sell, sold, selling",
    (K.TRADE, "insider_buying"): "buy, bought, buying, purchases, purchased",
    (K.TRADE, "insider_net_buying"): "net (buying|purchases)",
    (K.COMMA, ""): "‚",
    (K.COLON, ""): ":",
}

_AVERAGE = "average({0}, prior({0}))".format
IDIOMS: dict[str, tuple[str, Unit]] = {
    "fixed asset turnover": (
        f"ltm(revenue) / {_AVERAGE('property_plant_equipment')}",
        Unit.MULTIPLE,
    ),
    "free cash flow conversion, fcf conversion": (
        "free_cash_flow / positive(net_income)",
        Unit.PERCENT,
    ),
    "retention ratio": ("1 - payout_ratio", Unit.PERCENT),
    "operating cash flow ratio": ("operating_cash_flow / current_liabilities", Unit.MULTIPLE),
    "capital intensity": ("capex / revenue", Unit.PERCENT),
    "income taxes paid, [cash] [income] (tax|taxes) (paid|payments), cash [income] taxes, "
    "cash paid for [income] taxes": ('line("income taxes paid")', Unit.MONEY),
    "interest paid, cash interest [paid], cash paid for interest": (
        'line("interest paid")',
        Unit.MONEY,
    ),
    "shares outstanding, outstanding shares": (
        'line("common stock shares outstanding")',
        Unit.SHARES,
    ),
}
"""Names that the catalogue lacks, by their phrases. The first is the label."""

SHORTHAND = {
    "property_plant_equipment": "[net] ppne",
    "inventory_turnover": "(turn|turned) [over] [its] inventory [over]",
    "receivables": "[net] ar",
    "loss_ratio": "mcr, mlr",
    "buybacks": "(repurchasing|buying back) [its] [own] (stock|shares)",
    "net_income": "net (income|earnings) attributable to [common] (shareholders|stockholders)",
}
SOMETIMES_A_PART = frozenset({"net sales"})
TOO_LOOSE = word_set("cfo dividend turnover acquisition acquisitions profitable") | {
    "marketable securities",
    "fee income",
    "operating costs",
}
"""Outside a formula, these as often mean something else."""

NEVER_CURRENT = word_set("cash total_debt net_debt equity total_assets revenue eps_diluted")
"""Of these, "current" can only mean the latest."""
OF_BOTH_TERMS = word_set("operating_lease_liabilities finance_lease_liabilities total_debt")

WHEN_PAID = {"income_tax": "income taxes paid", "interest_expense": "interest paid"}
"""What is paid in a year is not that year's expense."""
OUTLAYS = word_set(
    """cost_of_revenue research_and_development sales_and_marketing general_administrative
    selling_general_administrative operating_expenses total_costs interest_expense income_tax
    stock_compensation capex acquisitions buybacks dividends dividends_per_share payout_ratio
    tax_rate"""
)

INSTRUCTION_WORDS = word_set(
    """answer answers question following response respond solution result express state stated
    provide only primarily your you we us our help need want metric asked units unit extract use
    assume approach address base judgment judgments information details line items need
    reasonable approximation possible if exact"""
)
QUALIFIERS = word_set(
    """exclude excluding excludes ex include including includes except without ignore ignoring
    before after adjust adjusted adjusting restated originally constant organic forma suppose
    business businesses subsidiary subsidiaries domestic international foreign continuing
    discontinued per net gross instead"""
)
"""With one of these, a clause is more than an instruction, and a name more than a name."""
