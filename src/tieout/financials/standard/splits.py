"""Find stock splits from the way a filing re-reports earlier share counts and earnings per share.

The tag for a split's ratio is optional, is dated freely and does not say which way it goes.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from math import prod
from statistics import median_low
from typing import NamedTuple

from tieout.core.metrics.recipes import concepts
from tieout.core.periods.models import Span
from tieout.financials.models import FiledFact, Split
from tieout.financials.standard.reports import PeriodicReport

_AVERAGE_SHARES = concepts(
    "WeightedAverageNumberOfSharesOutstandingBasic",
    "WeightedAverageNumberOfDilutedSharesOutstanding",
    "WeightedAverageNumberOfShareOutstandingBasicAndDiluted",
)
_CLOSING_SHARES = concepts("CommonStockSharesOutstanding", "CommonStockSharesIssued")
_EARNINGS = concepts(
    "EarningsPerShareBasic", "EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted"
)
_INCOME = concepts("NetIncomeLoss")
_GROUPS = (_AVERAGE_SHARES, _CLOSING_SHARES, _EARNINGS, _INCOME)
EVIDENCE = frozenset(concept for group in _GROUPS for concept in group)

_LEAST_RATIO = Decimal("1.015")
_HALF_CENT = Decimal("0.005")
_MISTAKEN_SCALES = (1000, 1_000_000)


class _Retold(NamedTuple):
    """A figure as last filed, in the shares known so far, and as a later filing gives it."""

    before: Decimal
    now: Decimal
    factor: Decimal


def find(reports: Sequence[PeriodicReport]) -> tuple[Split, ...]:
    splits: list[Split] = []
    last: dict[tuple[str, Span], FiledFact] = {}
    untested: list[PeriodicReport] = []
    for report in reports:
        facts = {
            (concept, span): column[concept]
            for span, column in report.columns.items()
            for concept in EVIDENCE & column.keys()
            if column[concept].value
        }
        pairs = [(last[key], fact) for key, fact in facts.items() if key in last]
        average, closing, earnings, income = (
            [_retold(old, new, splits) for old, new in pairs if new.concept in group]
            for group in _GROUPS
        )
        if ratio := _ratio(average, closing, earnings, income):
            splits.append(Split(ratio, _first_in_new_shares(report, untested, ratio).filed))
        untested = [] if ratio or average or earnings else [*untested, report]
        last |= facts
    return tuple(splits)


def factor(splits: Iterable[Split], filed: date) -> Decimal:
    """Today's shares for each share in a filing of this date."""
    return prod((split.ratio for split in splits if split.first_filed > filed), start=Decimal(1))


def _first_in_new_shares(
    report: PeriodicReport, untested: list[PeriodicReport], ratio: Decimal
) -> PeriodicReport:
    """A filing whose comparatives are new to us proves no split, but its share count shows one."""
    for earlier in reversed(untested):
        now, then = _share_count(report), _share_count(earlier)
        if not now or not then or abs((then / now).ln()) > abs((then * ratio / now).ln()):
            break
        report = earlier
    return report


def _share_count(report: PeriodicReport) -> Decimal | None:
    counts = [
        (s.end, facts[c].value) for s, facts in report.flows for c in _AVERAGE_SHARES if c in facts
    ]
    return abs(max(counts)[1]) if counts else None


def _retold(old: FiledFact, new: FiledFact, splits: list[Split]) -> _Retold:
    since = factor(splits, old.filed)
    if old.concept in _EARNINGS:
        return _Retold(old.value / since, new.value, since)
    return _Retold(old.value * (1 if old.concept in _INCOME else since), new.value, since)


def _ratio(
    average: list[_Retold], closing: list[_Retold], earnings: list[_Retold], income: list[_Retold]
) -> Decimal | None:
    if earnings and _most_fit(earnings, Decimal(1)):
        return None
    for counts in (average, closing):
        seen = median_low([abs(count.now / count.before) for count in counts] or [Decimal(1)])
        if not 1 / _LEAST_RATIO < seen < _LEAST_RATIO and (ratio := _confirmed(seen, earnings)):
            return ratio
    # Companies with several classes of shares give no counts for the company as a whole.
    if earnings and income and all(figure.before == figure.now for figure in income):
        clearest = max(earnings, key=lambda figure: abs(figure.now))
        ratio = _simple(abs(clearest.before / clearest.now), (1, 2), within=Decimal("0.04"))
        if ratio and ratio != 1 and _most_fit(earnings, ratio) and not _is_steady(average):
            return ratio
    return None


def _confirmed(seen: Decimal, earnings: list[_Retold]) -> Decimal | None:
    """Share counts also change through errors of scale, which leave earnings per share alone."""
    plain = _simple(seen, (1, 2))
    if plain and round(max(plain, 1 / plain)) in _MISTAKEN_SCALES:
        return plain if earnings and _most_fit(earnings, plain) else None
    if not earnings:
        return plain
    if plain:
        # Earnings may have been restated in the same filing.
        return plain if _most_fit(earnings, plain, leeway=Decimal("0.2")) else None
    ratio = _simple(seen, (3, 4, 5, 10, 20), within=Decimal("0.002")) or Decimal(f"{seen:.4g}")
    return ratio if _most_fit(earnings, ratio) else None


def _is_steady(counts: list[_Retold]) -> bool:
    return any(count.before == count.now for count in counts)


def _most_fit(earnings: list[_Retold], ratio: Decimal, leeway: Decimal = Decimal("0.003")) -> bool:
    fitting = sum(
        abs(before / ratio - now) < _HALF_CENT * (1 + 1 / (ratio * since)) + leeway * abs(now)
        for before, now, since in earnings
    )
    return fitting * 2 > len(earnings)


def _simple(
    seen: Decimal, denominators: tuple[int, ...], within: Decimal = Decimal("0.005")
) -> Decimal | None:
    """The ratio, such as 4, 3/2 or 1/8, that rounded figures only come near."""
    larger = max(seen, 1 / seen)
    for denominator in denominators:
        numerator = Decimal(round(larger * denominator))
        if abs(numerator / denominator / larger - 1) <= within:
            return numerator / denominator if seen >= 1 else denominator / numerator
    return None
