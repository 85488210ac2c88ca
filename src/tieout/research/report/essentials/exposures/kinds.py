"""The kinds of exposure that filings put a size on. Patterns match lower-case text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from tieout.core.amounts.prose import measured_in
from tieout.core.figures import ScopeKind
from tieout.research.report.essentials.matters import CONCENTRATION, MILLIONS, PERCENT
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.informativeness import (
    names_in,
)
from tieout.research.writers.quoting.questions import AnalystQuestion, any_of
from tieout.research.writers.quoting.sums import size_of

Measure = Callable[[Excerpt, FilingContext], bool]


@dataclass(frozen=True)
class Exposure:
    name: str
    """It says what the risk is, which a sentence with a figure seldom does."""
    question: AnalystQuestion
    matters: Measure = lambda *_: True


def _a_share_of_at_least(percent: int) -> Measure:
    def is_enough(excerpt: Excerpt, _: FilingContext) -> bool:
        shares = [amount.value for amount in measured_in(excerpt.text) if amount.is_rate]
        return max(shares, default=1) >= Decimal(percent) / 100

    return is_enough


def _a_sum_of_at_least(percent: float) -> Measure:
    """Of a year's revenue, as `size_of` counts it."""

    def is_enough(excerpt: Excerpt, context: FilingContext) -> bool:
        sums = [amount.value for amount in measured_in(excerpt.text) if amount.currency]
        # The others of a list are of earlier years.
        largest = max(sums[:1] if "respectively" in excerpt.text else sums, default=Decimal(0))
        return bool(largest and context.facts.facts) and 10 ** size_of(largest, context) >= percent

    return is_enough


def _names_someone(excerpt: Excerpt, _: FilingContext) -> bool:
    return bool(names_in(excerpt.text) - {"Company"})


def _is_of_one_asset(excerpt: Excerpt, context: FilingContext) -> bool:
    return _names_someone(excerpt, context) or bool(re.search(r"\d|\bone\b", excerpt.text))


def _is_of_a_few(excerpt: Excerpt, _: FilingContext) -> bool:
    """Customers who are counted or named, and not a kind of customer or of sales."""
    return _A_FEW.search(excerpt.text) is not None


_A_FEW = re.compile(
    r"(?i:\b(?:one|two|three|four|five|ten|twenty|top(?: \d+)?|largest|single) (?:[\w-]+ ){0,3}"
    r"(?:customer|client|distributor|payer|wholesaler|tenant|partner))|\bCustomer [A-Z]\b"
    r"|(?:[Ss]ales to|[Rr]evenues? from) (?:the )?"
    r"(?!U\.S\. (?!gov)|Europe|Asia|China|[A-Z]+s\b)[A-Z]"
)
_A_SHARE = any_of(PERCENT, r"\b(?:half|two-thirds|one-third|(?:forty|fifty|sixty|seventy) percent)")
_OF_THE_WHOLE = (
    rf"{_A_SHARE}(?:[ ,]+(?:and )?\d+ ?%)*,? (?:respectively, )?(?:of )?"
    r"(?:(?:our|its|the|company.s|total|net|consolidated|worldwide|annual|operating|fiscal"
    r"|\d{4}) )*"
    r"(?:revenues?|sales|income|profit|assets|(?:\w+ ){0,2}volume)\b"
)
_A_MOVE = r"\b(?:increased|decreased|grew|declined|rose|fell)\b"
_SUPPOSING = any_of(
    r"hypothetical|^if .{0,80}\d+ ?(?:basis points|%|percent)",
    r"\b(?:an?|each|every) (?:\w+ ){0,2}"
    r"(?:[\d.]+ ?(?:%|percent)|\w+[ -](?:basis|percentage)[ -]point)",
)

_ABROAD = AnalystQuestion(
    (
        r"outside (?:of )?the u|non-u\.s|emerging markets"
        r"|\binternational (?:sales|revenue|operations|markets)",
        _OF_THE_WHOLE,
    ),
    unless=rf"{_A_MOVE}|segment",
    prefers=r"currenc|dollar",
)
_NAMED_COUNTRY = (
    r"china|taiwan|russia|ukraine|israel|argentin|t[uü]rk(?:ey|iye)|venezuela|inflation"
)


def repeats_the_regions(text: str, context: FilingContext) -> bool:
    """A share of sales made abroad, which the table of regions gives in full."""
    lowered = text.lower()
    is_more = re.search(rf"{_NAMED_COUNTRY}|emerging|income|profit", lowered)
    has_a_table = any(f.part and f.part.kind is ScopeKind.GEOGRAPHY for f in context.facts.facts)
    return has_a_table and _ABROAD.fits(lowered) and not is_more


def _is_untabulated(excerpt: Excerpt, context: FilingContext) -> bool:
    is_large = _a_share_of_at_least(30)(excerpt, context)
    return is_large and not repeats_the_regions(excerpt.text, context)


CUSTOMERS = Exposure("Customer concentration", CONCENTRATION, _is_of_a_few)
EXPOSURES = (
    Exposure(
        "Supply concentration",
        AnalystQuestion(
            (
                any_of(
                    rf"(?:substantially all|most|majority|{PERCENT}) of .{{0,60}}"
                    r"\b(?:is|are|was|were) (?:\w+ )?"
                    r"(?:manufactured|performed|produced|sourced|purchased)"
                    r".{0,80}\b(?:in|from|by) ",
                    r"\b(?:purchase|buy|obtain)s? (?:substantially all|most|all) of .{0,60} from",
                    r"\b(?:relies|rely|depends?) on .{0,120}\b(?:sole|exclusive|only) supplier",
                ),
            ),
            unless=r"similar|\bif\b|readily available|multiple (?:suppliers|sources)",
        ),
        _names_someone,
    ),
    Exposure(
        "War and trade",
        AnalystQuestion(
            (
                r"\b(?:war|conflict|boycotts?|sanctions|export controls|tariffs)\b",
                r"\bha(?:s|ve) (?:been )?(?:negatively|adversely) (?:impacted|affected)"
                r"|tariffs were (?:announced|imposed)",
                r"\b20\d\d\b",
            ),
        ),
        _names_someone,
    ),
    Exposure(
        "Tariffs",
        AnalystQuestion(
            (
                r"tariffs",
                r"\bwe (?:\w+ )?(?:source|import|manufacture)\b"
                r"|\b(?:sourced|manufactured|imported) (?:in|from)",
                r"china|mexico|canada|vietnam|india|taiwan|asia|europe",
            ),
        ),
    ),
    Exposure(
        "Goodwill and intangibles at risk",
        AnalystQuestion(
            (
                r"fair value|(?:future|to) impairment",
                any_of(
                    r"not (?:substantially|significantly) (?:in excess|exceed)",
                    r"(?:unit|trademark|trade name|brand|intangible asset)s? (?:continues? to )?"
                    r"approximates? (?:its|their) carrying",
                    rf"(?:exceed\w+|excess of) .{{0,30}}carrying \w+ by "
                    rf"(?:[a-z]+ ){{0,2}}(?:1?|less than 2){PERCENT}",
                    r"(?:(?:at|heightened) risk (?:of|for)|susceptible to) (?:\w+ )?impairment",
                ),
            ),
            unless=r"\bdebt\b|^(?:if|when)\b|\b(?:could|may|not) .{0,30}risk"
            r"|by (?:at least|more than|over)"
            r"|\bno(?:ne)? (?:of|report)",
        ),
        _is_of_one_asset,
    ),
    Exposure(
        "Credit rating",
        AnalystQuestion(
            (
                r"moody|s&p|standard & poor|fitch",
                r"\bdowngraded|negative (?:outlook|watch)|watch negative",
            ),
            unless=r"\b(?:if|were|could|would)\b|securities|portfolio|investments",
        ),
    ),
    Exposure(
        "Country exposure",
        AnalystQuestion(
            (
                _NAMED_COUNTRY,
                _OF_THE_WHOLE,
            ),
            unless=rf"{_A_MOVE}|(?:in|outside of) the united states,|(?:less|more) than"
            r"|\bfines?\b|up to",
        ),
        _a_share_of_at_least(2),
    ),
    Exposure(
        "Currency and country exposure",
        _ABROAD,
        _is_untabulated,
    ),
    Exposure(
        "Sensitivity",
        AnalystQuestion(
            (
                _SUPPOSING,
                r"\b(?:would|could)\b",
                r"earnings|income\b|net loss|revenues?\b|\bsales\b|interest expense|profit",
            ),
            unless=r"comprehensive|pension|expected (?:long-term )?(?:rate|return)"
            r"|reporting unit|would not"
            r"|(?:hedging|forward) contracts",
            most=2,
        ),
        _a_sum_of_at_least(0.3),
    ),
    Exposure(
        "Regional concentration",
        AnalystQuestion(
            (
                rf"{PERCENT} of .{{0,40}}"
                r"\b(?:rent|premiums|loans|portfolio|net operating income)\b",
                r"\b(?:(?:located|concentrated|written|properties) in|(?:were|was|came) from) "
                r"(?:the state of )?"
                r"(?:california|texas|florida|new york|[a-z]+ (?:area|region|market))"
                r"|(?:located|concentrated) in (?!the u)",
            ),
            unless=rf"{_A_MOVE}|\bno\b",
        ),
        _a_share_of_at_least(15),
    ),
    Exposure(
        "Guarantees",
        AnalystQuestion(
            (r"guarante", r"maximum (?:\w+ )?(?:exposure|payments?|amount)|contingently", MILLIONS),
            unless=r"credit (?:facilit|agreement)|\bnotes\b",
        ),
        _a_sum_of_at_least(5),
    ),
    Exposure(
        "Catastrophes",
        AnalystQuestion(
            (r"probable maximum loss|\b\d+[- ]year (?:return period|event)|\b1.in.\d+\b", MILLIONS)
        ),
        _a_sum_of_at_least(1),
    ),
    Exposure(
        "Environmental liabilities",
        AnalystQuestion(
            (
                r"(?:liabilit\w+|reserves?|accruals?) (?:\S+ ){0,5}[“\"]?(?:other )?environmental"
                r"|environmental (?:\w+ )?(?:liabilit|reserve|accrual)",
                r"\b(?:as of|at) \w+ \d",
                MILLIONS,
            ),
            unless=rf"{_A_MOVE}|receivable",
            prefers="total",
        ),
        _a_sum_of_at_least(0.3),
    ),
    Exposure(
        "Pensions",
        AnalystQuestion(
            (r"pension", r"underfunded by|unfunded (?:status|liabilit)|deficit", MILLIONS)
        ),
        _a_sum_of_at_least(5),
    ),
    Exposure(
        "Labor",
        AnalystQuestion((r"\bunions?\b|collective bargaining", "employees|workforce", PERCENT)),
        _a_share_of_at_least(25),
    ),
    Exposure(
        "Voting control",
        AnalystQuestion(
            (rf"{PERCENT} of (?:\w+ ){{0,3}}voting power", r"\b(?:holds?|controls?|owns?|held)\b"),
            unless=r"\b(?:if|until|unless|so long as|at least|(?:less|more) than|vote of)\b",
        ),
        _a_share_of_at_least(30),
    ),
)
