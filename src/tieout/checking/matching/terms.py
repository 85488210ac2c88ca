"""What is known of a term whatever the filing: how much it says, and what it rules out."""

from functools import cache, lru_cache

from tieout.checking.assertions.tokens import PER_SHARE, term_of
from tieout.checking.evidence.printed import NO_TERMS, Terms, terms

GENERIC = terms("profit cost cash debt share dividend tax asset liability equity loan backlog")
"""Every company has these, so they single out no figure."""
DEEDS = terms(
    "profit cost paid issue sale purchase acquisition received collected released returned owed"
    " distributed invested saved raised hired opened borrowed lent shipped sold recovered"
)
"""Verbs that say which figure is meant. Others, such as "handled", only lead up to it."""
EITHER_WAY = ("investing_cash_flow", "financing_cash_flow")
"""Metrics that are as often negative as not, so that a writer may leave the sign unsaid."""
UNDERSTOOD = {
    term_of("authorization"): terms("available additional"),
    term_of("proceeds"): terms("issue sale collected received"),
    term_of("excluding"): terms("outside before without"),
    term_of("outside"): terms("excluding international"),
    "@income_tax": terms("tax"),
    term_of("diluted"): frozenset({PER_SHARE}),
}
"""A word of a name that goes without saying beside others: "$5 billion left for buybacks"."""

_OPPOSED = (
    ("paid", "received collected"),
    ("issue borrowed", "repayment"),
    ("purchase acquisition", "sale"),
    ("us", "international"),
    ("asset", "liability"),
    ("receivable", "payable"),
    ("basic", "diluted"),
    ("drawn", "available"),
    ("opened", "closure"),
    ("fair", "carrying"),
    ("fixed", "variable floating"),
    ("short", "long"),
    ("federal", "state"),
    ("megawatt", "gigawatt"),
    ("aftertax", "pretax"),
)
_NEGATING = ("in", "un", "non")
_LETTERS_OF_A_ROOT = 5
_SHORTEST_CLIPPING = 3


def is_specific(term: str) -> bool:
    """Whether it is the company's own word, and not one that every company has."""
    return not term.startswith("@") and term not in GENERIC


def is_akin(written: str, term: str) -> bool:
    """Whether it is another form of the term, as "theater" is of "theatre" and "gov" is clipped."""
    start = written[:_LETTERS_OF_A_ROOT]
    return len(start) >= _SHORTEST_CLIPPING and start.isalpha() and term.startswith(start)


@lru_cache(maxsize=20_000)
def opposites_of(term: str) -> Terms:
    negated = (prefix + term for prefix in _NEGATING)
    plain = (term.removeprefix(prefix) for prefix in _NEGATING if term.startswith(prefix))
    return _opposites().get(term, NO_TERMS).union(negated, plain)


@cache
def _opposites() -> dict[str, Terms]:
    sides = [(terms(one), terms(other)) for one, other in _OPPOSED]
    return {term: far for pair in sides for near, far in (pair, pair[::-1]) for term in near}
