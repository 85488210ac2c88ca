"""A filing's statements as compact bytes, without what says which filing it is."""

import zlib
from decimal import Decimal

from pydantic import TypeAdapter

from tieout.core.amounts.models import Amount
from tieout.core.figures import FigureSource, Origin
from tieout.core.periods.models import Period
from tieout.financials.reported.models import (
    FootingDifference,
    Parts,
    ReportedLine,
    ReportedStatement,
    ReportedValue,
    StatementColumn,
    StatementKind,
)

# A value names its period, and an amount with its unit and scale, by their places in two lists.
_Value = tuple[Decimal, int, int, Origin, int | None, int | None, Parts, FootingDifference | None]
_Line = tuple[str, tuple[str, ...], str | None, tuple[str, ...], bool, list[_Value | None]]
_Statement = tuple[StatementKind, str, tuple[StatementColumn, ...], tuple[str, ...], list[_Line]]
_PACKED = TypeAdapter(tuple[list[Amount], list[Period | None], list[_Statement]])


def pack(statements: tuple[ReportedStatement, ...]) -> bytes:
    """They must be as one filing prints them."""
    units: dict[Amount, int] = {}
    periods: dict[Period | None, int] = {}

    def value(each: ReportedValue) -> _Value:
        amount, source = each.amount, each.sources[0]
        nil = Amount(Decimal(0), amount.unit, amount.currency, amount.step, amount.scale)
        unit, period = (
            units.setdefault(nil, len(units)),
            periods.setdefault(each.period, len(periods)),
        )
        place = (source.origin, source.block_id, source.cell)
        return amount.value, unit, period, *place, each.parts, each.discrepancy

    def line(each: ReportedLine) -> _Line:
        values = [value(cell) if cell else None for cell in each.values]
        return each.label, each.path, each.concept, each.members, each.is_total, values

    rows = [(s.kind, s.title, s.columns, s.gaps, list(map(line, s.lines))) for s in statements]
    return zlib.compress(_PACKED.dump_json((list(units), list(periods), rows)))


def unpack(packed: bytes, filing: FigureSource) -> tuple[ReportedStatement, ...]:
    units, periods, rows = _PACKED.validate_json(zlib.decompress(packed))

    def value(row: _Value) -> ReportedValue:
        number, unit, period, origin, block_id, cell, parts, discrepancy = row
        nil = units[unit]
        source = FigureSource(
            origin=origin,
            accession=filing.accession,
            form=filing.form,
            filed=filing.filed,
            parse_id=filing.parse_id,
            block_id=block_id,
            cell=cell,
        )
        return ReportedValue(
            amount=Amount(number, nil.unit, nil.currency, nil.step, nil.scale),
            period=periods[period],
            sources=(source,),
            parts=parts,
            discrepancy=discrepancy,
        )

    def line(row: _Line) -> ReportedLine:
        label, path, concept, members, is_total, values = row
        return ReportedLine(
            label=label,
            values=tuple([value(each) if each else None for each in values]),
            path=path,
            concept=concept,
            members=members,
            is_total=is_total,
        )

    return tuple(
        ReportedStatement(
            kind=kind, title=title, columns=columns, gaps=gaps, lines=tuple(map(line, lines))
        )
        for kind, title, columns, gaps, lines in rows
    )
