"""From a filing's blocks to its tables: the passes, in order."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from tieout.collector import collector_paused
from tieout.core.amounts.models import HUNDREDTH, Amount, Unit
from tieout.core.forms import form_spec
from tieout.core.periods.models import Span
from tieout.parsing.models import Block, Cover, Fact, ParsedFiling
from tieout.parsing.tables import overlap
from tieout.parsing.tables.amounts.currencies import TableCurrencies
from tieout.parsing.tables.amounts.unit_words import prices_goods
from tieout.parsing.tables.drafts import DraftCell, DraftTable, draft_of
from tieout.parsing.tables.models import HeaderRow, Table, TableCell, TableRow
from tieout.parsing.tables.periods.calendar import calendar_of
from tieout.parsing.tables.periods.dates import Dates
from tieout.parsing.tables.structure.captions import Caption, caption_of
from tieout.parsing.tables.structure.frames import TableFrame, frames_of

_Tags = dict[tuple[int | None, int | None], Fact | None]
"""By block and cell. None where a cell shows several facts."""
_BASIS_POINT = Decimal("0.0001")
_RATES = {Unit.PERCENT: HUNDREDTH, Unit.POINTS: _BASIS_POINT}


@collector_paused()
def tables_of(filing: ParsedFiling) -> tuple[Table, ...]:
    frames = frames_of(filing.blocks)
    dates = Dates(
        calendar_of(filing, frames), looks_ahead=not form_spec(filing.cover.form).is_periodic
    )
    captions: dict[TableFrame | None, Caption] = {}
    for frame in frames:
        captions[frame] = caption_of(frame, captions.get(frame.before))
    drafts = [draft_of(frame, captions[frame], dates) for frame in frames]
    overlap.fill(drafts, filing)
    for draft in drafts:
        _tell_prices(draft)
    tags: _Tags = {}
    for fact in filing.facts:
        other = tags.setdefault((fact.block_id, fact.cell), fact)
        if other and abs(other.value) != abs(fact.value):
            tags[fact.block_id, fact.cell] = None
    return tuple([_table(draft, tags, dates, filing.cover.currency) for draft in drafts])


def tables_in(blocks: Sequence[Block]) -> tuple[Table, ...]:
    """Of an excerpt, which lacks the calendar and the scales that its filing would give."""
    return tables_of(ParsedFiling(Cover(form=""), tuple(blocks), sections=()))


def _tell_prices(draft: DraftTable) -> None:
    """The price of a barrel is as free of its table's scale as that of a share, but is money."""
    title = draft.caption.title
    for label, cells in zip(draft.labels, draft.rows, strict=True):
        for cell in (cell for cell in cells if cell.unit is Unit.PER_SHARE):
            if prices_goods(label.text, *label.path, draft.columns[cell.column].header, title):
                cell.unit = Unit.MONEY


def _table(draft: DraftTable, tags: _Tags, dates: Dates, reporting: str | None) -> Table:
    frame = draft.frame
    currencies = TableCurrencies(draft, reporting)
    rows = []
    for index, (label, cells) in enumerate(zip(draft.labels, draft.rows, strict=True)):
        block_id = label.block.id
        read = [
            _cell(
                cell, block_id, at, currencies.of(cell, label.text), tags.get((block_id, at)), dates
            )
            for at, cell in enumerate(cells)
        ]
        row = TableRow(
            block_id=block_id,
            label=label.text,
            cells=tuple(read),
            path=label.path,
            parent=label.parent,
            is_total=index in draft.totals or (label.says_total and bool(cells)),
            parts=draft.totals.get(index, ()),
            marks=label.marks,
            wrapped=label.wrapped,
        )
        rows.append(row)
    first = (frame.heads or frame.rows)[0]
    return Table(
        id=first.id,
        title=draft.caption.title,
        columns=tuple(draft.columns),
        rows=tuple(rows),
        heads=_header_rows(frame.heads, frame),
        repeated_heads=_header_rows(frame.repeated_heads, frame),
        introduction=draft.caption.introduction,
        item=first.item,
        path=first.path,
        exhibit=first.exhibit,
    )


def _header_rows(heads: list[Block], frame: TableFrame) -> tuple[HeaderRow, ...]:
    return tuple(
        HeaderRow(
            head.id,
            head.label,
            tuple(zip([cell.text for cell in head.cells], frame.spans[head.id], strict=True)),
        )
        for head in heads
    )


def _cell(
    cell: DraftCell, block_id: int, at: int, currency: str | None, fact: Fact | None, dates: Dates
) -> TableCell:
    printed, high, marks = cell.printed[:3]
    if printed is None:
        return TableCell(cell.text, block_id, at, cell.column, period=cell.period, fact=fact)
    amount, period = None, cell.period
    if fact and not high:
        amount = _as_tagged(printed, fact, cell.unit)
    if amount and fact:
        period = dates.calendar.label(Span(fact.start, fact.end))
    elif cell.power is not None:
        amount = _scaled(printed, cell.unit, cell.power, currency)
        high = high and _scaled(high, cell.unit, cell.power, currency)
    high = high if amount else None
    return TableCell(
        cell.text, block_id, at, cell.column, printed, amount, period, high, marks, fact
    )


def _scaled(printed: Amount, unit: Unit | None, power: int, currency: str | None) -> Amount:
    scale = _RATES.get(unit, _ten_to(power)) if unit and not printed.unit else _ten_to(power)
    step = printed.step and printed.step * scale
    currency = currency if unit in (Unit.MONEY, Unit.PER_SHARE) else None
    return Amount(printed.value * scale, unit, currency, step, printed.scale * scale)


def _as_tagged(printed: Amount, fact: Fact, unit: Unit | None) -> Amount | None:
    """None if the tag is of some other number than the cell's."""
    tagged = _tagged_unit(fact.unit)
    if tagged.unit or unit in (Unit.MONEY, Unit.PER_SHARE, Unit.SHARES):
        unit = tagged.unit
    if not (printed.value and fact.value):
        return Amount(printed.value, unit, tagged.currency) if printed.value == fact.value else None
    scale = _ten_to(fact.value.adjusted() - printed.value.adjusted())
    value = printed.value * scale
    if abs(value) != abs(fact.value) or (printed.is_rate and scale != 1):
        return None
    if not printed.is_rate and not tagged.unit:
        unit = {HUNDREDTH: Unit.PERCENT, _BASIS_POINT: Unit.POINTS}.get(scale, Unit.NUMBER)
    return Amount(
        value, unit, tagged.currency, printed.step and printed.step * scale, printed.scale * scale
    )


@lru_cache(maxsize=256)
def _tagged_unit(unit: str) -> Amount:
    return Amount.tagged(Decimal(0), unit)


@lru_cache(maxsize=64)
def _ten_to(power: int) -> Decimal:
    return Decimal(10) ** power
