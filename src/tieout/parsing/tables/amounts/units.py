"""What each number in a table counts, from its signs, its headers, its label and its neighbours."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.parsing.tables.amounts.printed import WORDS, PrintedCell
from tieout.parsing.tables.amounts.scales import IN_FULL, UNSTATED, Scales, currency_in, scales_in
from tieout.parsing.tables.amounts.unit_words import NOTHING, Says, says
from tieout.parsing.tables.structure.captions import Caption
from tieout.parsing.tables.structure.footing import Parts
from tieout.parsing.tables.structure.labels import Label

Grid = Sequence[Sequence[PrintedCell | None]]
"""By row, and then by column."""

_LONG_NUMBER = re.compile(r"\d,\d{3}")
_A_NAME = re.compile(r"[A-Za-z]{2}\D+")
_FOR_EACH = re.compile(r"\b(?:per|average|price|rate|ratio)\b|[/(]", re.I)
_IN_UNITS = re.compile(r"\bin units\b(?! of)", re.I)
_LONGEST_NOTE = 60
_LARGEST_PRICE = 1000
_LARGEST_RATIO = 10
_BILLIONS = 9
_LONGEST_TIME = 400


@dataclass(slots=True)
class _Row:
    says: Says
    heading: Says
    has_money: bool
    """It prints a currency, or adds up with a row that does."""
    has_percent: bool
    has_scale: bool
    has_fine_sums: bool
    """Its scale is its own, or so large that two decimal places are no sign of cents."""


@dataclass(slots=True)
class _Column:
    says: Says
    has_money: bool
    has_percent: bool
    places: int
    """How many decimal places most of its amounts have."""
    unsigned: Unit | None = None
    """Of a number that nothing in its row names."""
    above: Unit | None = None
    places_above: int = 0


def units_of(
    grid: Grid,
    labels: Sequence[Label],
    headers: Sequence[str],
    caption: Caption,
    totals: Mapping[int, Parts],
) -> list[list[Unit | None]]:
    columns = [_column(header, cells) for header, *cells in zip(headers, *grid, strict=True)]
    has_money = any(column.has_money for column in columns)
    notes = [
        line for line in (*caption.lines, *headers) if scales_in(line) not in (UNSTATED, IN_FULL)
    ]
    noted = None if has_money else _noted_unit(notes, caption)
    for column in columns:
        counts_awards = not column.has_money and _counts_awards(column, caption, has_money)
        column.unsigned = (
            Unit.MONEY if column.has_money else Unit.SHARES if counts_awards else noted
        )
    are_cents_scaled = bool(notes) and "per" not in " ".join([*notes, caption.title]).lower()
    in_billions = any(scales_in(note).money == _BILLIONS for note in notes)
    signs = [{cell.unit for cell in cells if cell} for cells in grid]
    in_money = _footing_to_money(signs, labels, totals, is_unsigned=noted is Unit.MONEY)
    first_sum = next((at for at, cells in enumerate(grid) if any(map(_is_a_sum, cells))), 0)
    signs_each_sum = _signs_each_sum(signs, in_money)
    # "Dollars in millions" leaves a count unscaled, and "In millions" may not.
    counted = None if any(scales_in(note).counts for note in notes) else Unit.NUMBER
    units: list[list[Unit | None]] = []
    heading = NOTHING
    for index, (label, cells) in enumerate(zip(labels, grid, strict=True)):
        found: list[Unit | None] = [None] * len(columns)
        units.append(found)
        if not label.block.cells:
            is_name = not _LONG_NUMBER.search(label.text)
            heading = says(" ".join([*label.path[-1:], label.text])) if is_name else NOTHING
            continue
        if has_money and cells[-1] is WORDS and _heads_counts(label, grid[index:], labels, caption):
            columns = [_column("number", below) for below in zip(*grid[index:], strict=True)]
        row = _Row(
            says=says(label.text),
            heading=heading,
            has_money=Unit.MONEY in signs[index] or index in in_money,
            has_percent=Unit.PERCENT in signs[index],
            has_scale=bool(own_scales(label, labels)),
            has_fine_sums=in_billions or bool(own_scales(label, labels)),
        )
        for at, cell in enumerate(cells):
            if cell and cell.amount:
                column = columns[at]
                unit = _unit(cell, row, column)
                if unit is Unit.MONEY and not are_cents_scaled and _is_in_cents(cell, row):
                    unit = Unit.PER_SHARE
                may_be_bare = index < first_sum or signs_each_sum
                if unit is Unit.MONEY and may_be_bare and not _may_be_money(label, row):
                    # A table prints its currency on its first row of money, and some on each.
                    unit = counted if index < first_sum else None
                found[at] = column.above = unit
                column.places_above = cell.places
    return units


def own_scales(label: Label, labels: Sequence[Label]) -> Scales:
    """Those in its label, or in that of the row of figures which it is some of."""
    own = scales_in(label.text)
    if own or label.parent is None or not labels[label.parent].block.cells:
        return own
    whole = scales_in(labels[label.parent].text)
    return whole if whole and not _FOR_EACH.search(label.text) else UNSTATED


def _signs_each_sum(signs: Sequence[set[Unit | None]], in_money: set[int]) -> bool:
    """Whether most rows print a currency, leaving aside rates and the rows of a sum."""
    loose = [found for at, found in enumerate(signs) if at not in in_money]
    signed = sum(Unit.MONEY in found for found in loose)
    return signed > 3 and signed > 2 * sum(found == {None} for found in loose)


def _is_a_sum(cell: PrintedCell | None) -> bool:
    return cell is not None and cell.unit is Unit.MONEY and cell.places < 2


def _may_be_money(label: Label, row: _Row) -> bool:
    words = " ".join((*label.path, label.text))
    return row.has_money or row.says.money or bool(metrics.mentions(words))


def _column(header: str, cells: Sequence[PrintedCell | None]) -> _Column:
    signs = {cell.unit for cell in cells if cell}
    places = [cell.places for cell in cells if cell and cell.number]
    usual = max(sorted(set(places)), key=places.count, default=0)
    return _Column(says(header), Unit.MONEY in signs, Unit.PERCENT in signs, usual)


def _heads_counts(label: Label, rest: Grid, labels: Sequence[Label], caption: Caption) -> bool:
    """Whether it is a second set of headers, over rows with no currency sign, in a table whose
    note gives one scale for money and another for something else, such as members."""
    if any(cell and cell.amount for cell in rest[0]):
        return False
    if not all(_A_NAME.fullmatch(cell.text) for cell in label.block.cells):
        return False
    if any(cell and cell.unit is Unit.MONEY for row in rest for cell in row):
        return False
    notes = map(scales_in, (*caption.lines, *(each.text for each in labels)))
    return any(note.money and note.counts not in (None, note.money) for note in notes)


def _noted_unit(notes: list[str], caption: Caption) -> Unit | None:
    """What the nearest note is about, if it is about one thing."""
    if any(says(line).percent for line in caption.lines[:2] if len(line) < _LONGEST_NOTE):
        return None if notes else Unit.PERCENT
    if notes and scales_in(notes[0]).money is None:
        return Unit.SHARES if scales_in(notes[0]).shares else Unit.NUMBER
    if any(_IN_UNITS.search(line) for line in caption.lines[:1]) and not notes:
        return Unit.NUMBER
    return Unit.MONEY if currency_in(notes) else None


def _counts_awards(column: _Column, caption: Caption, has_money: bool) -> bool:
    if column.says.money or column.says.awards:
        return not column.says.money
    about = says(f"{caption.title} {caption.introduction}")
    return about.awards and (about.shares or not about.money or has_money)


def _footing_to_money(
    signs: Sequence[set[Unit | None]],
    labels: Sequence[Label],
    totals: Mapping[int, Parts],
    is_unsigned: bool,
) -> set[int]:
    """Rows that add up together count one thing, though only the first and last print a sign."""
    found: set[int] = set()
    for total, parts in totals.items():
        rows = {total, *(index for index, _ in parts)}
        is_signed = rows & found or any(Unit.MONEY in signs[index] for index in rows)
        if is_signed or (is_unsigned and not says(labels[total].text).shares):
            found |= rows
    return found


def _unit(cell: PrintedCell, row: _Row, column: _Column) -> Unit | None:
    if cell.unit not in (None, Unit.MONEY) or cell.has_scale:
        return cell.unit
    if cell.unit is None and (named := _rate(cell, row, column) or _counted(cell, row, column)):
        return named
    if _is_per_share(cell, row, column):
        return Unit.PER_SHARE
    if cell.unit or row.has_money:
        return cell.unit or column.unsigned
    heading = NOTHING if row.says.money else row.heading
    if row.says.shares or heading.shares:
        return Unit.SHARES
    if row.says.count or heading.count:
        return Unit.NUMBER
    if row.has_scale and not row.says.money and column.has_money:
        return None  # With a scale of its own, it does not share its neighbours' currency sign.
    if cell.places > max(1, column.places):  # finer than the amounts around it, so not one of them
        if column.above is Unit.PER_SHARE and cell.size < _LARGEST_RATIO:
            return Unit.PER_SHARE
        return Unit.NUMBER if row.says.rate or cell.size < _LARGEST_RATIO else None
    return column.unsigned


def _rate(cell: PrintedCell, row: _Row, column: _Column) -> Unit | None:
    """A percent sign is often printed only in the header, the label or a column's first row."""
    if column.has_money and (row.has_money or cell.size >= _LARGEST_PRICE):
        return None
    if column.says.points or row.says.points:
        return Unit.POINTS
    follows_one = column.above is Unit.PERCENT
    if column.has_money:
        is_named = row.says.percent or (row.heading.percent and not row.says.money)
        is_alike = column.places < cell.places == column.places_above
        is_alike &= not (row.says.per_share or row.heading.per_share)
        is_percent = is_named or (follows_one and (is_alike or (row.has_percent and row.says.rate)))
        return Unit.PERCENT if is_percent else None
    is_all_rates = column.has_percent and (follows_one or cell.places == 1)
    is_named = column.says.percent or row.says.percent or row.heading.percent
    is_other = not column.says.percent and (row.says.time or row.says.per_share or row.says.count)
    return Unit.PERCENT if (is_named or is_all_rates) and not is_other else None


def _counted(cell: PrintedCell, row: _Row, column: _Column) -> Unit | None:
    if (column.says.time or row.says.time) and cell.size < _LONGEST_TIME:
        return Unit.NUMBER
    if column.has_money or not (column.says.shares or column.says.count):
        return None
    return Unit.SHARES if column.says.shares or column.says.awards else Unit.NUMBER


def _is_per_share(cell: PrintedCell, row: _Row, column: _Column) -> bool:
    if column.says.per_share or row.says.price:
        return bool(cell.places) or cell.size < _LARGEST_PRICE
    is_named = row.says.per_share or row.heading.per_share
    if cell.places > 1:
        return is_named or (cell.unit is Unit.MONEY and column.places < 2 and not row.has_fine_sums)
    return is_named and not cell.number and not row.says.shares


def _is_in_cents(cell: PrintedCell, row: _Row) -> bool:
    is_scaled = cell.has_scale or row.has_fine_sums
    return cell.places > 1 and cell.size < _LARGEST_PRICE and not is_scaled
