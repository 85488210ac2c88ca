"""A column of changes often prints no sign. Arithmetic tells a percentage from a difference."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from tieout.core.amounts.models import Unit
from tieout.parsing.tables.amounts.printed import PrintedCell
from tieout.parsing.tables.amounts.units import Grid
from tieout.parsing.tables.models import TableColumn

_ROWS_TRIED = 6
_MOST_LEVELS = 8


def settle(grid: Grid, columns: Sequence[TableColumn], units: list[list[Unit | None]]) -> None:
    """Sets the unit of the bare numbers in each column of changes."""
    for at in (at for at, column in enumerate(columns) if column.is_change):
        levels = [n for n, column in enumerate(columns[:at]) if not column.is_change]
        levels = levels[-_MOST_LEVELS:]
        bare = [n for n, row in enumerate(grid) if _is_bare(row[at])]
        tried = [grid[n] for n in bare[:_ROWS_TRIED]]
        kinds = Counter(_kind(row[at], [row[level] for level in levels]) for row in tried)
        for n in bare:
            if kinds["percent"] > kinds["difference"] and units[n][at] is not Unit.POINTS:
                units[n][at] = Unit.PERCENT
            elif kinds["difference"] > kinds["percent"]:
                beside = next(filter(None, (units[n][level] for level in reversed(levels))), None)
                units[n][at] = units[n][at] if beside in (None, Unit.PERCENT) else beside


def _is_bare(cell: PrintedCell | None) -> bool:
    return bool(cell and cell.amount and cell.amount.unit is None and not cell.high)


def _kind(change: PrintedCell | None, levels: Sequence[PrintedCell | None]) -> str:
    if not (change and change.number):
        return ""
    slack = 10.0**-change.places
    pairs = list(permutations([cell.number for cell in levels if cell and cell.number], 2))
    is_difference = any(abs(new - old - change.number) <= slack for new, old in pairs)
    is_percent = any(abs(100 * (new / old - 1) - change.number) <= slack for new, old in pairs)
    return "" if is_percent == is_difference else "percent" if is_percent else "difference"
