"""A filing's figures as compressed JSON, in which what they share is written once."""

import json
import zlib
from collections.abc import Hashable, Iterable
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from tieout.core.amounts.models import Amount, Hedge, Unit
from tieout.core.figures import (
    Figure,
    FigureSource,
    FigureStatus,
    LineItem,
    Nature,
    Origin,
    ScopeKind,
    ScopePart,
)
from tieout.core.periods.models import Period

_Row = Any


def pack(figures: Iterable[Figure]) -> bytes:
    lines: dict[Hashable, int] = {}
    periods: dict[Hashable, int] = {None: 0}
    precisions: dict[Hashable, int] = {}

    def amount(of: Amount) -> _Row:
        precision = of.unit, of.currency, of.step, of.scale
        return of.value, precisions.setdefault(precision, len(precisions))

    def period(of: Period | None) -> int:
        fields = of and (of.fiscal_year, of.fiscal_period, of.start, of.end, of.is_estimated)
        return periods.setdefault(fields, len(periods))

    rows = [
        (
            lines.setdefault(_line(figure), len(lines)),
            amount(figure.amount),
            figure.high and amount(figure.high),
            period(figure.period),
            period(figure.changed_from),
            (figure.source.block_id, figure.source.cell, figure.source.characters),
        )
        for figure in figures
    ]
    packed = [list(lines), list(periods), list(precisions), rows]
    return zlib.compress(json.dumps(packed, default=str, separators=(",", ":")).encode())


def unpack(packed: bytes, filing: FigureSource) -> tuple[Figure, ...]:
    """`filing` says whose they are, since two filings may share a parse."""
    packed_lines, packed_periods, packed_precisions, rows = json.loads(zlib.decompress(packed))
    lines = [_fields(*line) for line in packed_lines]
    periods = [period and _period(*period) for period in packed_periods]
    precisions = [
        (unit and Unit(unit), currency, step and Decimal(step), Decimal(scale))
        for unit, currency, step, scale in packed_precisions
    ]

    def amount(value: str, precision: int) -> Amount:
        return Amount(Decimal(value), *precisions[precision])

    return tuple(
        Figure(
            amount=amount(*low),
            high=high and amount(*high),
            period=periods[period],
            changed_from=periods[changed_from],
            source=FigureSource(
                origin=lines[line][0],
                accession=filing.accession,
                form=filing.form,
                filed=filing.filed,
                parse_id=filing.parse_id,
                block_id=block_id,
                cell=cell,
                characters=characters and tuple(characters),
            ),
            **lines[line][1],
        )
        for line, low, high, period, changed_from, (block_id, cell, characters) in rows
    )


def _line(figure: Figure) -> Hashable:
    parts = tuple((part.name, part.kind, part.member) for part in figure.scope or ())
    scope = None if figure.scope is None else parts
    items = (
        i and (i.metric, i.label, i.parents, i.concept) for i in (figure.measure, figure.share_of)
    )
    kinds = figure.basis, figure.nature, figure.status, figure.hedge
    return figure.source.origin, scope, *items, *kinds


def _fields(
    origin: str, scope: _Row, measure: _Row, share_of: _Row, basis: str, *kinds: str | None
) -> tuple[Origin, dict[str, Any]]:
    nature, status, hedge = kinds
    return Origin(origin), {
        "measure": measure and _item(*measure),
        "share_of": share_of and _item(*share_of),
        "scope": None if scope is None else tuple(_part(*part) for part in scope),
        "basis": basis,
        "nature": nature and Nature(nature),
        "status": status and FigureStatus(status),
        "hedge": hedge and Hedge(hedge),
    }


def _item(metric: str | None, label: str, parents: list[str], concept: str | None) -> LineItem:
    return LineItem(metric, label, tuple(parents), concept)


def _part(name: str, kind: str | None, member: str | None) -> ScopePart:
    return ScopePart(name, ScopeKind(kind) if kind else None, member)


@cache
def _period(year: int | None, name: str, start: str | None, end: str, estimated: bool) -> Period:
    first = date.fromisoformat(start) if start else None
    return Period(year, name, first, date.fromisoformat(end), estimated)
