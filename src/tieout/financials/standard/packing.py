"""Standard values as compressed JSON: some ten thousand versions of them in a few pages.

Amounts are text. A value names its period, and a fact its filing, tag and dates, by their places in
the lists of an outline.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import count
from typing import Any

import msgspec

from tieout.collector import collector_paused
from tieout.core.metrics import Metric
from tieout.core.periods.fiscal import FiscalCalendar, FiscalYear
from tieout.core.periods.models import Period
from tieout.financials.models import FiledFact, Split, Statements, Value
from tieout.financials.standard.build import LINES
from tieout.financials.standard.versions import StandardValues

_Row = list[Any]
_QUICK = 3
"""Of zlib's levels. The higher ones take twice as long to save a tenth."""


@dataclass(frozen=True)
class PackedValues:
    outline: bytes
    lines: Mapping[str, tuple[bytes, bytes | None]]
    """By metric, the latest values and the earlier ones. What is not wanted may be left out."""


@collector_paused()
def pack(values: StandardValues) -> PackedValues:
    latest, earlier = _by_metric(values.latest.values), _by_metric(values.earlier)
    packer = _Packer()
    lines = {key: (packer.values(latest[key]), packer.values(earlier[key])) for key in latest}
    return PackedValues(packer.outline(values.latest), lines)


@collector_paused()
def unpack(packed: PackedValues) -> StandardValues:
    unpacker = _Unpacker(packed.outline)
    lines = [(line, *packed.lines[line.key]) for line in LINES if line.key in packed.lines]
    latest = (value for line, rows, _ in lines for value in unpacker.values(line, rows))
    earlier = (value for line, _, rows in lines if rows for value in unpacker.values(line, rows))
    return StandardValues(unpacker.statements(latest), tuple(earlier))


def _by_metric(values: Iterable[Value]) -> defaultdict[str, list[Value]]:
    grouped = defaultdict(list)
    for value in values:
        grouped[value.metric.key].append(value)
    return grouped


def _places() -> defaultdict[tuple[object, ...], int]:
    """Numbers each thing as it is first asked for."""
    return defaultdict(count().__next__)


class _Packer:
    """Pack the values first: the outline lists the filings and periods that they refer to."""

    def __init__(self) -> None:
        self._filings, self._periods = _places(), _places()
        self._tags, self._spans = _places(), _places()

    def values(self, values: Iterable[Value]) -> bytes:
        return _packed([self._value(value) for value in values])

    def outline(self, statements: Statements) -> bytes:
        return _packed(
            {
                "currency": statements.currency,
                "years": [
                    [year.label, year.start, year.end, year.is_closed, year.quarter_ends]
                    for year in statements.calendar.years
                ],
                "splits": [[split.ratio, split.first_filed] for split in statements.splits],
                "filings": list(self._filings),
                "periods": list(self._periods),
                "tags": list(self._tags),
                "spans": list(self._spans),
            }
        )

    def _value(self, value: Value) -> _Row:
        period = value.period
        place = self._periods[period.fiscal_year, period.fiscal_period, period.start, period.end]
        row = [place, [self._fact(fact) for fact in value.sources]]
        if not (value.formula or value.original or value.is_split_adjusted):
            return row
        original = value.original and self._value(value.original)
        return [*row, value.amount, value.formula, value.split_factor, original, value.restated_on]

    def _fact(self, f: FiledFact) -> _Row:
        filing = (f.accession, f.form, f.filed, f.filing_year, f.filing_period, f.parse_id)
        tag, span = self._tags[f.concept, f.unit, f.is_from_release], self._spans[f.start, f.end]
        return [tag, f.block_id, f.cell, span, f.value, self._filings[filing]]


class _Unpacker:
    def __init__(self, outline: bytes) -> None:
        self._outline = _unpacked(outline)
        self._filings = self._outline["filings"]
        self._periods = [
            Period(year, part, _day(start), _day(end))
            for year, part, start, end in self._outline["periods"]
        ]

    def values(self, metric: Metric, packed: bytes) -> list[Value]:
        return [self._value(metric, row) for row in _unpacked(packed)]

    def statements(self, values: Iterable[Value]) -> Statements:
        outline = self._outline
        years = [
            FiscalYear(label, _day(start), _day(end), is_closed, tuple(e and _day(e) for e in ends))
            for label, start, end, is_closed, ends in outline["years"]
        ]
        return Statements(
            values=tuple(values),
            splits=tuple(Split(Decimal(ratio), _day(day)) for ratio, day in outline["splits"]),
            currency=outline["currency"],
            calendar=FiscalCalendar(years),
        )

    def _value(self, metric: Metric, row: _Row) -> Value:
        period, sources = self._periods[row[0]], tuple(map(self._fact, row[1]))
        if not row[2:]:
            return Value(metric, period, sources[0].value, sources)
        amount, formula, split_factor, original, restated_on = row[2:]
        return Value(
            metric=metric,
            period=period,
            amount=Decimal(amount),
            sources=sources,
            formula=formula,
            original=original and self._value(metric, original),
            split_factor=Decimal(split_factor),
            restated_on=restated_on and _day(restated_on),
        )

    def _fact(self, row: _Row) -> FiledFact:
        tag, block_id, cell, span, value, place = row
        concept, unit, is_from_release = self._outline["tags"][tag]
        start, end = self._outline["spans"][span]
        accession, form, filed, filing_year, filing_period, parse_id = self._filings[place]
        return FiledFact(
            concept=concept,
            unit=unit,
            start=start and _day(start),
            end=_day(end),
            value=Decimal(value),
            accession=accession,
            form=form,
            filed=_day(filed),
            filing_year=filing_year,
            filing_period=filing_period,
            parse_id=parse_id,
            block_id=block_id,
            cell=cell,
            is_from_release=bool(is_from_release),
        )


_day = cache(date.fromisoformat)


def _packed(content: object) -> bytes:
    return zlib.compress(msgspec.json.encode(content), _QUICK)


def _unpacked(packed: bytes) -> Any:
    return msgspec.json.decode(zlib.decompress(packed))
