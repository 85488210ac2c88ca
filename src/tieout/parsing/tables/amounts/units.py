"""What each number in a table counts, from its signs, its headers, its label and its neighbours."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tieout.core.amounts.models import Unit
from tieout.parsing.tables.amounts.printed import Printed
from tieout.parsing.tables.amounts.scales import currency_in, scales_in
from tieout.parsing.tables.structure.captions import Caption
from tieout.parsing.tables.structure.footing import Parts
from tieout.parsing.tables.structure.labels import Label

Grid = Sequence[Sequence[Printed | None]]
"""By row, and then by column."""

_AWARDS = r"shares|units|options|rsus?|psus?|sars|awards|warrants|restricted stock"
_WORDS_FOR = {
    "percent": r"(?<![\d.])(?<!\d )%|(?<!\d )\bpercent(?:age)?\b(?![ -]point| of completion)",
    "points": r"\bbasis points\b(?<!\d basis points)|\bbps\b(?<!\d bps)|\(pts?\b",
    "rate": r"\b(?:rates?|margins?|yields?|ratios?|return on|volatility|growth)\b",
    "per_share": r"\bper[ -](?:[\w-]+ ){0,3}(?:share|unit|ads|option|award)|\beps\b|\bprice\b"
    r"|grant[- ]date fair value|average.{0,20} fair value",
    "price": r"^[^$\d]*\b(?:value|price|dividends?)\b[^$\d]*per (?:\w+ )?share\)?$",
    "shares": rf"\b(?:number of|average|anti-?dilutive) (?:[\w-]+ ){{0,4}}(?:{_AWARDS})\b"
    r"(?!.{0,15}\b(?:price|value|term|life))|\bshares\)|\bshare count|\bdenominator"
    r"|^(?:[\w-]+ ){0,3}(?:shares|share equivalents)\b(?!.*\b(?:value|cost|price|amount))"
    r"|\bdilutive (?:effect|impact|securities|potential)|\b(?:effect|impact) of (?:\w+ )?dilut"
    r"|\b(?:in|of) shares\b(?!.*\$)|\bshares (?:outstanding|used)\b(?<!\d shares outstanding)",
    "awards": rf"\b(?:{_AWARDS}|anti-?dilutive)\b",
    "count": r"\bnumber\b|\bno\. of|# of|\(#\)|\bheadcount\b|\bcount\b|\bquantity\b",
    "time": r"\((?:in )?(?:years|months|days)\)|\bin (?:years|months|days)\b"
    r"|\b(?:useful|contract\w*|remaining|average|expected|lease) (?:term|life|lives)$",
    "money": r"\$(?! ?[\d.])|\bdollars?\b|\bamount\b|\bvalue\b|\bcost\b|\bexpense\b|par value",
}


@dataclass(frozen=True, slots=True)
class Says:
    """The kinds of number that a label or a header speaks of."""

    percent: bool = False
    points: bool = False
    rate: bool = False
    """It may be a percentage, or only named for one, as interest rate swaps are."""
    per_share: bool = False
    price: bool = False
    """It is per share even if printed in whole dollars."""
    shares: bool = False
    awards: bool = False
    """It names shares or awards, which may be counted or valued."""
    count: bool = False
    time: bool = False
    money: bool = False


_PATTERNS = {kind: re.compile(words) for kind, words in _WORDS_FOR.items()}
_ANY = re.compile(
    r"[%$#]|percent|point|bps|\(pt|rate|margin|yield|ratio|return on|volatil|growth|per[ -]|eps"
    r"|price|value|share|unit|option|[rp]su|sars|award|warrant|stock|dilut|denomin|quantity|number|no\."
    r"|count|years|months|days|term|li[fv]e|dollar|amount|cost|expense"
)
_EXCEPTION = re.compile(r"\bexcept\b[^)]*")
_LONG_NUMBER = re.compile(r"\d,\d{3}")
_NOTHING = Says()


@lru_cache(maxsize=4096)
def says(text: str) -> Says:
    text = text.lower()
    if not _ANY.search(text):
        return _NOTHING
    text = _EXCEPTION.sub("", text)
    return Says(**{kind: bool(pattern.search(text)) for kind, pattern in _PATTERNS.items()})


@dataclass(frozen=True, slots=True)
class _Line:
    """A row or a column: its words, and the signs that its cells print."""

    says: Says
    has_money: bool
    has_percent: bool
    places: int = 0
    """In a column, how many decimal places most of its amounts have."""


def units_of(
    grid: Grid,
    labels: Sequence[Label],
    headers: Sequence[str],
    caption: Caption,
    totals: Mapping[int, Parts],
) -> list[list[Unit | None]]:
    columns = [_column(header, cells) for header, *cells in zip(headers, *grid, strict=True)]
    about = says(f"{caption.title} {caption.introduction}")
    has_money = any(column.has_money for column in columns)
    notes = [line for line in (*caption.lines, *headers) if scales_in(line)]
    are_cents_scaled = bool(notes) and "per" not in " ".join([*notes, caption.title]).lower()
    noted = None if has_money else _noted_unit(notes)
    unsigned = [_unsigned(column, about, has_money) or noted for column in columns]
    in_money = _footing_to_money(grid, labels, totals, is_unsigned=noted is Unit.MONEY)
    units: list[list[Unit | None]] = []
    above: list[Unit | None] = [None] * len(columns)
    heading = _NOTHING
    for index, (label, cells) in enumerate(zip(labels, grid, strict=True)):
        signs = {cell.amount.unit for cell in cells if cell and cell.amount}
        row = _Line(
            says(label.text), Unit.MONEY in signs or index in in_money, Unit.PERCENT in signs
        )
        if not label.block.cells:
            heading = says(" ".join([*label.path[-1:], label.text]))
            heading = _NOTHING if _LONG_NUMBER.search(label.text) else heading
        found: list[Unit | None] = [None] * len(columns)
        for at, cell in enumerate(cells):
            if cell and cell.amount:
                unit = _unit(cell, row, columns[at], heading, above[at])
                unit = unit or unsigned[at]
                if unit is Unit.MONEY and _is_in_cents(cell) and not are_cents_scaled:
                    unit = Unit.PER_SHARE
                if unit is Unit.PER_SHARE and not row.says.per_share and scales_in(label.text):
                    unit = Unit.MONEY
                found[at] = above[at] = unit
        units.append(found)
    return units


def _is_in_cents(cell: Printed) -> bool:
    assert cell.amount
    return cell.places > 1 and cell.amount.scale == 1 and abs(cell.number or 0) < 1000


def _column(header: str, cells: Sequence[Printed | None]) -> _Line:
    signs = {cell.amount.unit for cell in cells if cell and cell.amount}
    places = [cell.places for cell in cells if cell and cell.number]
    usual = max(sorted(set(places)), key=places.count, default=0)
    return _Line(says(header), Unit.MONEY in signs, Unit.PERCENT in signs, usual)


def _noted_unit(notes: list[str]) -> Unit | None:
    """What the nearest note of scale is about, if it is about one thing."""
    if notes and scales_in(notes[0]).money is None:
        return Unit.SHARES if scales_in(notes[0]).shares else None
    return Unit.MONEY if currency_in(notes) else None


def _footing_to_money(
    grid: Grid, labels: Sequence[Label], totals: Mapping[int, Parts], is_unsigned: bool
) -> set[int]:
    """Rows that add up together count one thing, though only the first and last print a sign."""
    found: set[int] = set()
    for total, parts in totals.items():
        rows = {total, *(index for index, _ in parts)}
        cells = (cell for index in rows for cell in grid[index])
        is_signed = rows & found or any(c and c.amount and c.amount.currency for c in cells)
        if is_signed or (is_unsigned and not says(labels[total].text).shares):
            found |= rows
    return found


def _unit(
    cell: Printed, row: _Line, column: _Line, heading: Says, above: Unit | None
) -> Unit | None:
    assert cell.amount
    signed = cell.amount.unit
    if signed not in (None, Unit.MONEY) or cell.amount.scale != 1:
        return signed
    if not signed and (rate := _rate(cell, row, column, heading, above)):
        return rate
    if not signed and (column.says.time or row.says.time) and abs(cell.number or 0) < 400:
        return Unit.NUMBER
    is_counted_column = not column.has_money and (column.says.shares or column.says.count)
    if not signed and is_counted_column:
        return Unit.SHARES if column.says.shares or column.says.awards else Unit.NUMBER
    if _is_per_share(cell, row, column, heading):
        return Unit.PER_SHARE
    if signed or (row.has_money and column.has_money):
        return Unit.MONEY
    if row.has_money and (row.says.shares or heading.shares) and not column.says.awards:
        return None
    if row.says.shares or (heading.shares and not row.says.money):
        return Unit.SHARES
    if row.says.count or (heading.count and not row.says.money):
        return Unit.NUMBER
    if cell.places > max(1, column.places):  # finer than the amounts around it, so not one of them
        return Unit.PER_SHARE if above is Unit.PER_SHARE else Unit.NUMBER
    return Unit.MONEY if column.has_money else None


def _rate(
    cell: Printed, row: _Line, column: _Line, heading: Says, above: Unit | None
) -> Unit | None:
    """A percent sign is often printed only in the header, the label or a column's first row."""
    if abs(cell.number or 0) >= 1000 and column.has_money:
        return None
    if column.says.points or row.says.points:
        return Unit.POINTS
    if not column.has_money:
        is_all_rates = column.has_percent and (above is Unit.PERCENT or cell.places == 1)
        is_named = column.says.percent or row.says.percent or heading.percent
        is_other = row.says.time or row.says.per_share or row.says.count
        return Unit.PERCENT if (is_named or is_all_rates) and not is_other else None
    if row.has_money:
        return None
    is_named = row.says.percent or (heading.percent and not row.says.money)
    is_finer = cell.places > column.places and not (row.says.per_share or heading.per_share)
    follows_one = above is Unit.PERCENT and (is_finer or (row.has_percent and row.says.rate))
    return Unit.PERCENT if is_named or follows_one else None


def _is_per_share(cell: Printed, row: _Line, column: _Line, heading: Says) -> bool:
    if column.says.per_share or row.says.price:
        return bool(cell.places) or abs(cell.number or 0) < 1000
    is_named = row.says.per_share or heading.per_share
    if cell.places >= 2:
        is_money = cell.amount is not None and cell.amount.currency is not None
        return is_named or (is_money and column.places < 2)
    return is_named and not cell.number and not row.says.shares


def _unsigned(column: _Line, about: Says, has_money: bool) -> Unit | None:
    """For a number in a column that prints no currency, with nothing in its row to name it."""
    if column.says.awards and not column.says.money:
        return Unit.SHARES
    if about.awards and not column.says.money and (about.shares or not about.money or has_money):
        return Unit.SHARES
    return None
