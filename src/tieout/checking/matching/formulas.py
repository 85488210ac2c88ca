"""The catalogue's formulas, such as a margin or free cash flow, over a filing's own lines."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from tieout.checking.assertions.tokens import ADJUSTED
from tieout.checking.evidence.printed import (
    PROFIT,
    REVENUE,
    FigureWords,
    Terms,
    names_of,
    true_of_metric,
)
from tieout.checking.matching.candidates import Contender, best_first, half_step, levels
from tieout.checking.matching.likeness import Likeness
from tieout.checking.matching.sources import Holdings, Words
from tieout.core import metrics
from tieout.core.expressions import Computed, Evaluator, TermRef, TermValue, parse, working
from tieout.core.figures import GAAP
from tieout.core.metrics import Metric
from tieout.core.periods.models import Period

_ITSELF = Likeness({}, 0)
_Lines = dict[tuple[str, frozenset[Terms]], list[FigureWords]]


def by_formula(
    holdings: Holdings, words: Words, inherited: Words, bases: set[str], period: Period
) -> Iterator[Contender]:
    matcher = holdings.matcher(words, inherited, holdings.ledgers[0])
    named = [
        m for m in _with_formulas() if any(n <= matcher.claim.said for n in names_of(m.key, True))
    ]
    if not named:
        return
    lines = _standard_lines(holdings)
    scopes = {scope for _, scope in lines if all(part & matcher.claim.said for part in scope)}
    for metric in named:
        for scope in sorted(scopes, key=lambda scope: sorted(map(sorted, scope))):
            for basis in sorted(bases & {GAAP, ADJUSTED}):
                caption = _caption(metric, scope, basis)
                likeness = matcher.likeness(caption)
                if not likeness.is_barred:
                    yield from _worked_out(holdings, lines, caption, likeness, period)


@cache
def _with_formulas() -> list[Metric]:
    return [m for m in metrics.METRICS if m.formula and not m.formula.startswith("growth")]


def _standard_lines(holdings: Holdings) -> _Lines:
    lines: _Lines = defaultdict(list)
    for ledger in holdings.ledgers:
        for caption in ledger.standard:
            if caption.metric and holdings.counts(caption):
                lines[caption.metric, frozenset(caption.scope)].append(caption)
    return lines


def _caption(metric: Metric, scope: frozenset[Terms], basis: str) -> FigureWords:
    near = true_of_metric(metric.key).union(*scope)
    return FigureWords(
        names=names_of(metric.key, bool(scope)),
        scope=tuple(scope),
        near=near | {REVENUE, PROFIT} if metric.key.endswith("margin") else near,
        basis=basis,
        metric=metric.key,
    )


def _worked_out(
    holdings: Holdings, lines: _Lines, caption: FigureWords, likeness: Likeness, period: Period
) -> Iterator[Contender]:
    key, scope = caption.metric or "", frozenset(caption.scope)

    def lookup(term: TermRef, during: Period) -> TermValue[Contender] | None:
        metric = metrics.find(term.name)
        if metric is None or metric.key == key:
            return None
        is_adjusted = caption.basis == ADJUSTED and metric.key != "revenue"
        captions = lines.get((metrics.adjusted(metric).key if is_adjusted else metric.key, scope))
        found = levels([(c, _ITSELF) for c in captions or ()], during, holdings.calendar)
        found = [each for each in found if each.amount.is_rate == (metric.measure.name == "RATIO")]
        if not found:
            return None
        best = best_first(found)[0]
        return TermValue(
            label=metric.label, amount=best.amount, measure=metric.measure, source=best
        )

    result = Evaluator(lookup, holdings.calendar).evaluate(parse(key), period)
    if not isinstance(result, Computed) or not result.sources:
        return
    terms = result.sources
    spread = sum((half_step(t) / abs(t.amount.value) for t in terms if t.amount.value), Decimal(0))
    yield Contender(
        amount=result.amount,
        sign=1 if result.value >= 0 else -1,
        caption=caption,
        likeness=likeness,
        period=period,
        printed=tuple(each for term in terms for each in term.printed),
        working="; ".join(step for step in working(result) if " = " in step),
        error=abs(result.value) * spread,
        is_conjecture=bool(scope) or not (key.endswith("margin") or key == "tax_rate"),
    ).with_clues(derived=True)
