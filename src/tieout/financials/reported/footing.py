"""Check each total against the lines above it, column by column.

A table's own footing asks only which rows look like totals. This is stricter, since it reports a
total that fails in any column, and searches further, since it knows which lines must foot.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain, combinations, product
from operator import mul

from tieout.financials.reported.models import (
    FootingDifference,
    Parts,
    ReportedLine,
    ReportedStatement,
    ReportedValue,
    StatementKind,
)

_MOST_PARTS = 70
_MOST_MIXED = 9
_MOST_MIXED_UNNAMED = 6
_MOST_APART = 25
_LEAST_DIGITS = 3
_LEAST_DIGITS_IF_ROUNDED = 7
_ALL_ASSETS = re.compile(r"total\s+assets", re.I)


def footed(statement: ReportedStatement) -> ReportedStatement:
    """Lines come with `is_total` where their words say so. Any other that foots is one too."""
    lines = list(statement.lines)
    unused: list[int] = []
    first = 0
    for index, line in enumerate(lines):
        if statement.kind is StatementKind.BALANCE and _opens_liabilities(lines, index):
            # The two sides are equal, so the last line of equity would pass for their difference.
            unused, first = [], index
        if line.is_heading or any(value.amount.is_rate for value in line.values if value):
            continue
        runs = _runs(lines, line, unused[-_MOST_PARTS:])
        parts = _best(
            lines, line, chain(runs, _scattered(lines, first, index) if line.is_total else ())
        )
        if line.is_total and not parts and lines[index - 1].is_heading:
            # It opens a memorandum, with a total of lines that are not printed.
            lines[index] = replace(line, is_total=False)
        elif parts or line.is_total:
            lines[index] = _checked(lines, index, parts)
            if _is_of_some_columns(lines, line, parts):
                continue
            # Even a total that fails spends its lines, so that later totals do not fail with it.
            spent = [at for at, _ in parts] or _since_a_break(lines, index)
            unused = [at for at in unused if at not in spent]
        unused.append(index)
    return replace(statement, lines=tuple(lines))


def _opens_liabilities(lines: Sequence[ReportedLine], index: int) -> bool:
    line, before = lines[index], lines[index - 1]
    is_after_a_total = before.is_total and not before.label and line.is_heading
    is_titled = is_after_a_total and "liabilities" in line.label.lower()
    return is_titled or _ALL_ASSETS.fullmatch(before.label) is not None


def _is_of_some_columns(lines: Sequence[ReportedLine], total: ReportedLine, parts: Parts) -> bool:
    """As comprehensive income is in a statement of equity. It cannot stand in for its lines."""
    blank = [column for column, value in enumerate(total.values) if value is None]
    return any(added(lines, column, parts) for column in blank)


def rechecked(statement: ReportedStatement, layouts: Sequence[set[Parts]]) -> ReportedStatement:
    """Checks a stitched statement. `layouts` has, for each line, its parts in every filing."""
    lines = list(statement.lines)
    for index, line in enumerate(lines):
        values = list(line.values)
        for column, value in enumerate(values):
            if value and value.parts and not _agrees(lines, value, column, value.parts):
                misses = {p: abs(added(lines, column, p) - value.value) for p in layouts[index]}
                nearest = min(sorted(misses), key=misses.__getitem__)
                foots = _agrees(lines, value, column, nearest)
                values[column] = (
                    replace(value, parts=nearest)
                    if foots
                    else _failed(lines, value, column, nearest)
                )
        lines[index] = replace(line, values=tuple(values))
    return replace(statement, lines=tuple(lines))


def _checked(lines: Sequence[ReportedLine], index: int, parts: Parts) -> ReportedLine:
    values = list(lines[index].values)
    for column, value in enumerate(values):
        if value and parts and _agrees(lines, value, column, parts):
            values[column] = replace(value, parts=parts)
        elif value and (parts or value.value):
            values[column] = _failed(lines, value, column, parts)
    return replace(lines[index], values=tuple(values), is_total=True)


def _failed(
    lines: Sequence[ReportedLine], total: ReportedValue, column: int, parts: Parts
) -> ReportedValue:
    expected = added(lines, column, parts) if parts else None
    return replace(total, parts=(), discrepancy=FootingDifference(expected))


def added(lines: Sequence[ReportedLine], column: int, parts: Parts) -> Decimal:
    terms = ((lines[index].values[column], sign) for index, sign in parts)
    return sum((value.value * sign for value, sign in terms if value), Decimal(0))


def _agrees(lines: Sequence[ReportedLine], total: ReportedValue, column: int, parts: Parts) -> bool:
    return abs(added(lines, column, parts) - total.value) <= _rounding(total, len(parts))


def _rounding(total: ReportedValue, count: int) -> Decimal:
    """Each printed figure may be off by half of its last digit, though seldom all one way."""
    return (total.amount.step or Decimal(0)) * (min(count + 1, 6) // 2) * len(total.sources)


def _best(lines: Sequence[ReportedLine], line: ReportedLine, candidates: Iterable[Parts]) -> Parts:
    """The first that foots exactly. Failing that, the one that foots in the most columns."""
    given = [(column, value) for column, value in enumerate(line.values) if value]
    sizes = [abs(round(v.value / (v.amount.step or 1))) for _, v in given if v.value]
    digits = sum(len(str(size)) for size in sizes)
    # Small numbers add up by chance, so a line that is not named a total needs more to show it.
    if not line.is_total and digits < _LEAST_DIGITS:
        return ()
    best: Parts = ()
    most = (0, 0)
    for parts in candidates:
        exact = sum(added(lines, column, parts) == value.value for column, value in given)
        if exact == len(given):
            return parts
        agreeing = [value for column, value in given if _agrees(lines, value, column, parts)]
        if line.is_total:
            is_likely = 2 * sum(bool(value.value) for value in agreeing) >= len(sizes)
        else:
            is_large = digits >= _LEAST_DIGITS_IF_ROUNDED and max(sizes) >= 100
            is_likely = is_large and len(agreeing) == len(given)
        if is_likely and (len(agreeing), exact) > most:
            best, most = parts, (len(agreeing), exact)
    return best


def _runs(lines: Sequence[ReportedLine], line: ReportedLine, unused: list[int]) -> Iterator[Parts]:
    """Runs of lines that end just above it, and come to it in one of its largest columns."""
    for column, total in _largest(line)[: 2 if line.is_total else 1]:
        numbers, wanted = _numbers(lines, unused, column), float(total.value)
        slack = float(_rounding(total, _MOST_PARTS)) + 1e-4
        for signs in _signs(len(unused), line.is_total):
            if abs(sum(map(mul, numbers[-len(signs) :], signs)) - wanted) <= slack:
                yield tuple(zip(unused[-len(signs) :], signs, strict=True))


def _signs(available: int, is_named: bool) -> Iterator[tuple[int, ...]]:
    """Simplest first. Costs are often printed without a sign, and taken away."""
    for count in range(1 if is_named else 2, available + 1):
        yield (1,) * count
    for count in range(2, available + 1):
        yield (1, *(-1,) * (count - 1))
    for count in range(1, min(available, _MOST_MIXED if is_named else _MOST_MIXED_UNNAMED) + 1):
        first = (1, -1) if is_named else (1,) if count > 2 else ()
        yield from product(first, *[(1, -1)] * (count - 1))


def _scattered(lines: Sequence[ReportedLine], first: int, index: int) -> Iterator[Parts]:
    """Up to three lines anywhere above, as when a share of net income is printed between."""
    above = [at for at in reversed(range(first, index)) if not lines[at].is_heading][:_MOST_APART]
    for column, total in _largest(lines[index])[:1]:
        numbers = dict(zip(above, _numbers(lines, above, column), strict=True))
        wanted, slack = float(total.value), float(_rounding(total, 2)) + 1e-4
        for signs in ((1,), (1, 1), (-1, 1), (1, 1, 1), (-1, 1, 1), (1, -1, 1), (-1, -1, 1)):
            for chosen in combinations(above, len(signs)):
                if abs(sum(map(mul, map(numbers.__getitem__, chosen), signs)) - wanted) <= slack:
                    yield tuple(zip(chosen, signs, strict=True))[::-1]


def _largest(line: ReportedLine) -> list[tuple[int, ReportedValue]]:
    given = [(column, value) for column, value in enumerate(line.values) if value and value.value]
    return sorted(given, key=lambda each: -abs(each[1].value))


def _numbers(lines: Sequence[ReportedLine], indexes: list[int], column: int) -> list[float]:
    values = (lines[index].values[column] for index in indexes)
    return [float(value.value) if value else 0.0 for value in values]


def _since_a_break(lines: Sequence[ReportedLine], index: int) -> list[int]:
    breaks = [at for at in range(index) if lines[at].is_heading or lines[at].is_total]
    return list(range(breaks[-1] + 1 if breaks else 0, index))
