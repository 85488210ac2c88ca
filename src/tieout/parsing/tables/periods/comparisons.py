"""Columns that take their period from their neighbours: a change, or a share of a total."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from tieout.core.amounts.words import CURRENCY_CODES, CURRENCY_SIGNS
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import periods_in, without
from tieout.core.periods.models import Period
from tieout.parsing.tables.amounts.scales import scales_in
from tieout.parsing.tables.models import TableColumn
from tieout.parsing.tables.structure.labels import without_marks

_CHANGE = re.compile(
    r"\b(?:change|chg|growth|increase|decrease|variance|var|inc\.?/\(?dec|vs|versus|better|fav)\b"
    r"(?!s? in (?:fair|value|account))|\bv ?%|\b[yq](?:o|/|-o-)[yq]\b|sequential|-over-|^v$"
    r"|\bb/\(w\)",
    re.I,
)
_AGAINST = re.compile(r"\D*\b(?:vs|versus|from)\b", re.I)
_OF_ITS_NEIGHBOUR = re.compile(r"%|percent", re.I)
_SIGNS = "|".join(map(re.escape, (*CURRENCY_SIGNS, *CURRENCY_CODES)))
_ONLY_A_CURRENCY = re.compile(rf"(?:{_SIGNS})(?: ?['’]?000| ?m| million)?(?: ?\(Note.*)?")
_ABOUT_THE_PERIOD = re.compile(
    r"(?:\b(?:for|the|as|of|at|fiscal|years?|periods?|ended|ending|and)\b|[,\s])*\0[\0\s,]*"
    r"(?:(?:ended|ending)\b)?|\(unaudited\)|^unaudited$|^(?:as of|at|ended|fiscal(?: years?)?)$",
    re.I,
)


def with_comparisons(
    stacks: Sequence[tuple[str, ...]], periods: Sequence[Period | None], calendar: FiscalCalendar
) -> list[TableColumn]:
    columns: list[TableColumn] = []
    for stack, period in zip(stacks, periods, strict=True):
        column = TableColumn(stack, name_of(stack), period)
        if _CHANGE.search(column.header):
            column = _as_a_change(column, columns, calendar)
        elif columns and not period and _OF_ITS_NEIGHBOUR.search(column.header):
            column = replace(column, period=columns[-1].period)
        columns.append(column)
    return columns


@lru_cache(maxsize=2048)
def name_of(stack: tuple[str, ...]) -> str:
    """What a column's headers say besides a period and a scale."""
    texts = (without_marks(text)[0] for text in stack if not _ONLY_A_CURRENCY.fullmatch(text))
    header = " ".join(text for text in texts if text[0] != "(" or not scales_in(text))
    named = [found for found in periods_in(header) if found.when.quarters_back is None]
    return " ".join(_ABOUT_THE_PERIOD.sub(" ", without(named, header)).split())


def _as_a_change(
    column: TableColumn, before: list[TableColumn], calendar: FiscalCalendar
) -> TableColumn:
    said = [found.when for found in periods_in(column.header)]
    lengths = {when.months for when in said if when.months}
    compared = [p for p in _compared(before) if not lengths or p.months in lengths]
    compared.sort(key=lambda period: period.end, reverse=True)
    if len(compared) == 1:  # "Q2 | Q1 | Change | Q2 last year | Change"
        later = (c.period for c in before if c.period and c.period.end > compared[0].end)
        compared[:0] = [period for period in later if period.months == compared[0].months][:1]
    # Of two columns headed alike, the second sets last year against the year before.
    repeats = sum(other.headers == column.headers for other in _since_a_level(before))
    names_only_its_base = column.period and len(said) == 1 and _AGAINST.match(column.header)
    period = (None if names_only_its_base else column.period) or next(
        iter(compared[repeats:]), None
    )
    if period is None:
        return replace(column, is_change=True)
    earlier = [other for other in compared if other.end < period.end]
    bases = [when for when in said if when.quarters_back] or [w for w in said if w.year][1:]
    bases = said if names_only_its_base else bases
    if bases:
        base = calendar.compared_with(period, bases[-1])
    else:
        is_plain = len(earlier) == 1 or all(other.months == 12 for other in earlier)
        base = earlier[0] if earlier and is_plain else None
    return replace(column, period=period, is_change=True, changed_from=base)


def _since_a_level(columns: list[TableColumn]) -> list[TableColumn]:
    last_level = max((at for at, column in enumerate(columns) if not column.is_change), default=-1)
    return columns[last_level + 1 :]


def _compared(before: list[TableColumn]) -> set[Period]:
    """The periods of the nearest run of columns that are not changes."""
    found: set[Period] = set()
    for column in reversed(before):
        if column.is_change and found:
            break
        if column.period and not column.is_change:
            found.add(column.period)
    return found
