"""A filing's figures, grouped under the words that name them."""

import re
from dataclasses import dataclass, field
from functools import cache

from tieout.checking.assertions.tokens import (
    ADJUSTED,
    CONSTANT_CURRENCY,
    PER_SHARE,
    spelt_out,
    term_of,
    terms_of_metric,
)
from tieout.checking.assertions.words import Word, WordUse, words_of
from tieout.core import metrics
from tieout.core.figures import GAAP, Figure
from tieout.core.periods.models import Period

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()


def terms(words: str) -> Terms:
    return frozenset(map(term_of, words.split()))


PROFIT, COST, REVENUE = term_of("profit"), term_of("cost"), "@revenue"
PROFITS = frozenset(
    {"@gross_profit", "@operating_income", "@pretax_income", "@net_income", "@ebitda", "@ebit"}
)
QUALIFIERS = terms(
    """
    other deferred accrued accumulated noncontrolling discontinued proceeds basic statutory
    intersegment repayment prepaid restricted tangible intangible amortization depreciation impact
    authorization cumulative beginning excluding outside impairment drawn available pending
    allowance previous gigawatt megawatt
    """
)
"""Words that make a line another line, whichever side says them: deferred tax is not tax."""

_ALSO_CALLED = {
    "operating_cash_flow": ("operation cash",),
    "capex": ("PP&E cost", "capital invest"),
    "income_tax": ("tax",),
    "operating_income": ("EBIT",),
    "operating_margin": ("EBIT",),
    "credit_loss_provision": ("provision",),
    "interest_expense": ("interest cost",),
    "buybacks": ("purchase own share",),
    "diluted_shares": ("diluted share",),
    "basic_shares": ("average share",),
}
_IMPLIED = {
    "revenue": "net",
    "buybacks": "share cash paid return shareholder own",
    "dividends": "cash paid received return shareholder distribute",
    "dividends_per_share": "cash paid declare shareholder",
    "eps_diluted": "diluted share shareholder",
    "eps_basic": "share shareholder",
    "net_income": "shareholder",
    "capex": "cash paid invest capital property plant equipment",
    "research_and_development": "invest",
    "operating_cash_flow": "cash flow operation",
    "free_cash_flow": "cash",
    "income_tax": "provision benefit",
    "diluted_shares": "count weighted average",
    "basic_shares": "count weighted average",
    "cash": "equivalents hand",
    "long_term_debt": "excluding current portion",
}
"""Words that say nothing more of a metric than its name does."""
_ENTAILED = {
    term_of(word): terms(others)
    for word, others in {
        "issue": "sale borrowed",
        "acquisition": "purchase",
        "purchase": "acquisition",
        "repayment": "paid",
        "noncontrolling": "interest",
        "proceeds": "issue sale received collected",
        "paid": "cash",
    }.items()
}
"""What else is true of a deed: notes that are issued are sold."""
_NEGATED = re.compile(r"(?:un|non)(?!i[toqfv]|der)[a-z]{4}")


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class PrintedFigure:
    figure: Figure
    source: str | None
    quote: str
    """Its row or its sentence."""
    periods: tuple[Period, ...]
    """Its own or, where a sentence leaves that open, each that it may be."""
    bases: tuple[Period, ...] = ()
    """Likewise, what a change is from."""
    sign: int = 0
    """Of a level, -1 for a loss and 1 for a gain. Of a change, its direction. 0 if unknown."""
    direction: int = 0
    """Of a level, as its sentence says."""
    header: str = ""
    place: int | None = None
    """The block of its paragraph, or the first of its table."""
    is_dated: bool = True
    """False where its period is only assumed."""
    is_effect: bool = False
    is_estimate: bool = False
    is_supposed: bool = False
    is_unclear: bool = False


@dataclass(slots=True, kw_only=True, eq=False)
class FigureWords:
    """The words that a row's like cells share, or those of one figure in a sentence."""

    names: tuple[Terms, ...]
    """Each way to name what it measures. The first is the filing's own."""
    scope: tuple[Terms, ...] = ()
    near: Terms = NO_TERMS
    """Every term that is true of it: those of its names, and of the labels above it."""
    beside: Terms = NO_TERMS
    """Those of its sentence that name no other figure."""
    far: Terms = NO_TERMS
    """Those of its headings and its paragraph."""
    heading: Terms = NO_TERMS
    """Of a table's line with no scope, the segment whose heading it stands under."""
    members: Terms = NO_TERMS
    """What its tag confines it to, other than a part of the company: a plan, a class of debt."""
    above: Terms = NO_TERMS
    """What the labels above it, or its tag, add to its name."""
    proper: Terms = NO_TERMS
    basis: str = GAAP
    metric: str | None = None
    """Set when it is the filing's figure for that metric of the catalogue."""
    is_prose: bool = False
    is_part: bool = False
    is_total: bool = False
    is_scope_known: bool = True
    figures: list[PrintedFigure] = field(default_factory=list)

    @property
    def line(self) -> object:
        """The same for the same line in another table or filing."""
        above = None if self.metric else self.above
        return self.metric or self.names[0], frozenset(self.scope), self.basis, above


def is_qualifier(term: str) -> bool:
    return term in QUALIFIERS or bool(_NEGATED.match(term))


def named_by(words: tuple[Word, ...]) -> Terms:
    """The terms that a name is made of. "Expense" is one only beside revenue: a cost of sales."""
    found = {word.term for word in words if word.use is not WordUse.LIGHT}
    if REVENUE not in found and len(found) > 1:
        found.discard(COST)
    return frozenset(found or (word.term for word in words if word.term not in _MERE_TOTALS))


_MERE_TOTALS = terms("total net consolidated company amount balance worldwide")


def true_of(words: tuple[Word, ...]) -> Terms:
    """With each metric spelt out too, so that "debt" is true of long-term debt."""
    found = {word.term for word in words}
    for word in words:
        found |= _ENTAILED.get(word.term, NO_TERMS)
        if word.use is WordUse.METRIC:
            found |= spelt_out(word.text) | _implied().get(word.term, NO_TERMS)
    return frozenset(found)


@cache
def names_of(key: str, is_scoped: bool) -> tuple[Terms, ...]:
    """Of a metric. A segment's "earnings" are whichever profit the company gives for it."""
    metric = metrics.get(key.removesuffix("_adjusted"))
    own = frozenset(terms_of_metric(key))
    loose = [named_by(words_of(name)) for name in metrics.phrases(metric, loose=True)]
    loose += (frozenset(w.term for w in words_of(n)) for n in _ALSO_CALLED.get(metric.key, ()))
    if own & PROFITS and (is_scoped or "@net_income" in own or metric.measure.is_pure):
        loose.append(own - PROFITS | {PROFIT})
    return tuple(dict.fromkeys([own, *(name | own & {PER_SHARE} for name in loose if name)]))


@cache
def true_of_metric(key: str) -> Terms:
    key = key.removesuffix("_adjusted")
    label = spelt_out(metrics.get(key).label)
    short = (name for name in names_of(key, True) if len(name) < 3)
    return NO_TERMS.union(*short, label, terms_of_metric(key), terms(_IMPLIED.get(key, "")))


@cache
def _implied() -> dict[str, Terms]:
    return {f"@{key}": terms(words) for key, words in _IMPLIED.items()} | {
        profit: frozenset({PROFIT}) for profit in PROFITS
    }


def kind_of_basis(basis: str | None) -> str:
    """Companies have many names for an adjusted figure, and writers use them interchangeably."""
    name = (basis or GAAP).replace(f"{GAAP}, ", "")
    if "currency" in name:
        return CONSTANT_CURRENCY
    if "organic" in name:
        return f"{ADJUSTED} organic" if ADJUSTED in name else "organic"
    return name if name in (GAAP, "pro forma") else ADJUSTED
