"""Expressions as screens and comparisons take them: over metrics, scores and supplied terms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.models import Amount, Unit
from tieout.core.expressions import (
    Expression,
    ExpressionError,
    TermRef,
    formula_of,
    is_condition,
    parse,
    terms_in,
)
from tieout.core.expressions.evaluator import AVERAGE_SHARES, OF_BANKS
from tieout.core.expressions.syntax import Earlier, InPeriod, walk
from tieout.market.models import MarketColumn
from tieout.market.signs.scores import SCORES
from tieout.market.supplied import SUPPLIED

MOST_COLUMNS = 40
MONEY = (Unit.MONEY, Unit.PER_SHARE)
_LABELS = {key: term.label for key, term in SCORES.items()} | {
    key: term.label for key, term in SUPPLIED.items()
}


@dataclass(frozen=True)
class AskedExpression:
    text: str
    tree: Expression

    @property
    def column(self) -> MarketColumn:
        metric = metrics.find(self.text)
        label = metric.label if metric else _LABELS.get(self.text, self.text)
        return MarketColumn(self.text, label, is_condition(self.tree))


def read(text: str) -> AskedExpression:
    tree = parse(text, _LABELS)
    for term in terms_in(tree):
        if term.arguments:
            raise _mistake(f"{term.name} takes no arguments.", text, term)
        if (metric := metrics.find(term.name)) and not (metric.recipes or metric.formula):
            problem = f"Companies do not tag {term.name} alike, so the market has no such figure."
            raise _mistake(problem, text, term)
    for moved in (node for node in walk(tree) if isinstance(node, Earlier | InPeriod)):
        for term in (term for term in terms_in(moved) if term.name in SUPPLIED):
            raise _mistake(f"{term.name} has no periods. Ask as of an earlier day.", text, term)
    return AskedExpression(text, tree)


def read_all(texts: Iterable[str]) -> list[AskedExpression]:
    wanted = list(dict.fromkeys(texts))
    if len(wanted) > MOST_COLUMNS:
        raise ExpressionError(f"That is {len(wanted)} columns. Ask for {MOST_COLUMNS} at most.")
    return [read(text) for text in wanted]


def glossary() -> dict[str, str]:
    """Every term, with what it means."""
    standard = {m.key: m.definition for m in metrics.METRICS if m.recipes or m.formula}
    scores = {key: f"{score.label}." for key, score in SCORES.items()}
    return standard | scores | {key: term.definition for key, term in SUPPLIED.items()}


def names_behind(expressions: Iterable[AskedExpression]) -> set[str]:
    """Every term that working them out may look up."""
    used = (term for each in expressions for term in _behind(each.tree))
    return {term.name for term in (OF_BANKS, AVERAGE_SHARES, *used)}


def amount_of(value: Decimal | float, unit: Unit | None, currency: str) -> Amount:
    """To six places or 15 digits, so that a screen and its working show the same figure."""
    rounded = Decimal(f"{round(float(value), 6) + 0:.15g}")
    return Amount(rounded, unit, currency if unit in MONEY else None)


def _behind(expression: Expression) -> Iterator[TermRef]:
    for term in terms_in(expression):
        yield term
        if score := SCORES.get(term.name):
            yield from (each for formula in score.formulas for each in _behind(formula))
        elif (metric := metrics.find(term.name)) and (formula := formula_of(metric)):
            yield from _behind(formula)


def _mistake(problem: str, text: str, term: TermRef) -> ExpressionError:
    start = text.strip().find(term.name)
    return ExpressionError(problem, text.strip(), start, start + len(term.name))
