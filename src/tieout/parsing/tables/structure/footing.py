"""Footing: which rows are totals, and of which rows above them."""

from collections.abc import Sequence
from itertools import product
from operator import mul

Numbers = Sequence[float | None]
"""A row as printed, by column. None where it has nothing that adds up, as a rate does not."""
Parts = tuple[tuple[int, int], ...]
"""Each row that goes into a total, by its index, with 1 if it is added or -1 if taken away."""

_MOST_PARTS = 60
_MOST_MIXED = 4
_MIXED_SIGNS = {
    count: [(1, *rest) for rest in product((1, -1), repeat=count - 1) if -1 in rest]
    for count in range(2, _MOST_MIXED + 1)
}


def totals(rows: Sequence[Numbers], step: float, named: Sequence[bool]) -> dict[int, Parts]:
    """By row. `step` is the last digit printed, and `named` marks the labels that say "total"."""
    found: dict[int, Parts] = {}
    unused: list[int] = []
    for index, row in enumerate(rows):
        if not any(row):
            if any(number is not None for number in row):
                unused.append(index)
            continue
        # Rounded parts may miss their total, but to allow that everywhere finds totals by chance.
        if parts := _parts(rows, row, unused[-_MOST_PARTS:], step, named[index]):
            found[index] = parts
            del unused[unused.index(parts[0][0]) :]
        unused.append(index)
    return found


def _parts(
    rows: Sequence[Numbers], total: Numbers, above: list[int], step: float, is_named: bool
) -> Parts:
    sizes = [abs(number or 0) for number in total]
    column = sizes.index(max(sizes))
    wanted = total[column] or 0
    may_be_rounded = is_named or sizes[column] > 1000 * step
    numbers = [rows[index][column] or 0 for index in above]
    below = 0.0
    for count, first in enumerate(reversed(numbers), start=1):
        slack = step * (min(count, 4) / 2 + 0.01 if may_be_rounded else 0.01)
        candidates: list[tuple[int, ...]] = []
        if abs(first + below - wanted) <= slack and (count > 1 or is_named):
            candidates.append((1,) * count)
        if count in _MIXED_SIGNS:
            last = numbers[-count:]
            mixed = _MIXED_SIGNS[count]
            candidates += [s for s in mixed if abs(sum(map(mul, s, last)) - wanted) <= slack]
        elif count > 1 and abs(first - below - wanted) <= slack:
            candidates.append((1, *(-1,) * (count - 1)))
        for signs in candidates:
            parts = tuple(zip(above[-count:], signs, strict=True))
            if _foots(rows, total, parts, slack) and (is_named or _is_telling(sizes, step)):
                return parts
        below += first
    return ()


def _is_telling(sizes: list[float], step: float) -> bool:
    """Small numbers in one column add up by chance."""
    return sum(len(str(round(size / step))) for size in sizes if size) > 2


def _foots(rows: Sequence[Numbers], total: Numbers, parts: Parts, slack: float) -> bool:
    """In most columns: one of averages or prices stands beside those that add up."""
    agreeing = differing = 0
    for column, wanted in enumerate(total):
        if wanted is not None:
            added = sum([sign * (rows[index][column] or 0) for index, sign in parts])
            if abs(added - wanted) > slack:
                differing += 1
            elif wanted:
                agreeing += 1
    return agreeing > 2 * differing
