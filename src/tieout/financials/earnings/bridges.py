"""Finds the reconciliations of a release by their arithmetic, down a column or along a row."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.core.figures import GAAP, Figure, LineItem
from tieout.financials.earnings.models import Bridge
from tieout.financials.earnings.printed import Printed, grouped
from tieout.financials.figures.names import tidy
from tieout.financials.figures.terms import own_name

_MOST_LINES = 40
_NEVER_GAAP = re.compile(r"ebit|free cash|funds from operations|\b[an]?ffo\b|\bexcl", re.I)
_AN_ADJUSTMENT = re.compile(r"adjustments?\b|\badj\.?$|\bimpact|\beffect", re.I)
_TAKEN_AWAY = re.compile(r"(?:less|deduct|minus)\b", re.I)


def bridges_in(cells: Sequence[Printed], gaap: Collection[Decimal]) -> Iterator[Bridge]:
    """`cells` are of one period. `gaap` are the values of its statements, where a bridge starts."""
    down = grouped(cells, lambda c: (c.table.id, c.cell.column, c.figure.amount.unit))
    along = grouped(cells, lambda c: (c.row.block_id, c.figure.amount.unit))
    for runs, is_along in ((down, False), (along, True)):
        for run in runs:
            for at, end in enumerate(run):
                label = end.column_name if is_along else end.row.label
                if _is_own_measure(end, label) and (found := _bridge(run[:at], end, gaap)):
                    yield found


def is_adjustment(each: Printed) -> bool:
    """It stands in the column between a GAAP figure and the adjusted one."""
    return bool(_AN_ADJUSTMENT.search(each.column_name)) and each.row.cells[-1] is not each.cell


def name_of(figure: Figure) -> str:
    return own_name(figure.measure.label if figure.measure else "", figure.basis)


def _is_own_measure(end: Printed, label: str) -> bool:
    is_not_gaap = end.figure.basis != GAAP or _NEVER_GAAP.search(label)
    return bool(is_not_gaap and end.figure.measure and end.value) and not _AN_ADJUSTMENT.search(
        label
    )


def _labelled(each: Printed, *, is_along: bool) -> Printed:
    """With the sign that is printed, by which a reconciliation adds up."""
    label = tidy(each.column_name if is_along else each.row.label)
    figure = replace(each.figure, amount=each.cell.amount or each.figure.amount)
    return replace(each, figure=replace(figure, measure=LineItem(label=label)))


def _bridge(before: Sequence[Printed], end: Printed, gaap: Collection[Decimal]) -> Bridge | None:
    for at in reversed(range(max(0, len(before) - _MOST_LINES), len(before) - 1)):
        start = before[at]
        if not start.value or start.value not in gaap or start.figure.basis != GAAP:
            continue
        between = [_labelled(each, is_along=each.row is end.row) for each in before[at + 1 :]]
        for lines in _readings(between):
            adjustments = tuple(line for line in lines if line.amount.value)
            if adjustments and _adds_up(start.figure, adjustments, end.figure):
                return Bridge(
                    name=name_of(end.figure),
                    start=start.figure,
                    adjustments=adjustments,
                    end=end.figure,
                )
    return None


def _readings(between: Sequence[Printed]) -> Iterator[list[Figure]]:
    """The lines, without subtotals; then without other measures that are set among them."""
    blocks = {each.row.block_id for each in between}
    lines = [each for each in between if not _is_subtotal(each, blocks)]
    plain = [each for each in lines if not _is_own_measure(each, each.row.label)]
    for chosen in (lines, plain, between):
        yield [each.figure for each in chosen]
        yield [_negated(each.figure) if _says_less(each) else each.figure for each in chosen]
        yield [_negated(each.figure) for each in chosen]
    # Each item may be given before tax, with its tax, and then net as what is taken away.
    yield [_negated(each.figure) for each in between if _says_less(each)]


def _is_subtotal(each: Printed, blocks: set[int]) -> bool:
    return len(blocks) > 1 and any(
        each.table.rows[at].block_id in blocks for at, _ in each.row.parts
    )


def _says_less(each: Printed) -> bool:
    return any(map(_TAKEN_AWAY.match, (each.row.label, *each.row.path[-1:])))


def _negated(figure: Figure) -> Figure:
    return replace(figure, amount=replace(figure.amount, value=-figure.amount.value))


def _adds_up(start: Figure, lines: Sequence[Figure], end: Figure) -> bool:
    """Rounding errors mostly cancel, so a long bridge is allowed little more than a short one."""
    total = start.amount.value + sum(line.amount.value for line in lines)
    rounding = (end.amount.step or Decimal(0)) * (1 if len(lines) < 4 else 2)
    return abs(total - end.amount.value) <= rounding
