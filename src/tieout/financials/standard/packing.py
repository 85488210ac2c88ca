"""Standard values as compressed JSON: some ten thousand versions of them in a few pages.

Dates are ordinals, amounts are text, and a fact names its filing by its place in a list.
"""

import json
import zlib
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from tieout.core.metrics import Metric
from tieout.core.periods.fiscal import FiscalCalendar, FiscalYear
from tieout.core.periods.models import Period
from tieout.financials.models import Breakdown, FiledFact, Part, Split, Statements, Value

_Row = list[Any]


class Packer:
    """Pack the values first: the outline lists the filings and periods that they refer to."""

    def __init__(self) -> None:
        self._filings: dict[tuple[object, ...], int] = {}
        self._periods: dict[Period, int] = {}

    def values(self, values: Iterable[Value]) -> bytes:
        return _packed([self._value(value) for value in values])

    def outline(self, statements: Statements) -> bytes:
        breakdowns = [self._breakdown(breakdown) for breakdown in statements.breakdowns]
        return _packed(
            {
                "currency": statements.currency,
                "years": [
                    [year.label, year.start, year.end, year.is_closed, year.quarter_ends]
                    for year in statements.calendar.years
                ],
                "splits": [[split.ratio, split.first_filed] for split in statements.splits],
                "breakdowns": breakdowns,
                "filings": list(self._filings),
                "periods": [
                    [p.fiscal_year, p.fiscal_period, p.start, p.end] for p in self._periods
                ],
            }
        )

    def _value(self, value: Value) -> _Row:
        row = [self._period(value.period), [self._fact(fact) for fact in value.sources]]
        if not (value.formula or value.original or value.is_split_adjusted):
            return row
        original = value.original and self._value(value.original)
        return [*row, value.amount, value.formula, value.split_factor, original, value.restated_on]

    def _breakdown(self, breakdown: Breakdown) -> _Row:
        parts = [[p.member, p.label, p.amount, self._fact(p.source)] for p in breakdown.parts]
        return [breakdown.by, self._period(breakdown.period), breakdown.total, parts]

    def _period(self, period: Period) -> int:
        return self._periods.setdefault(period, len(self._periods))

    def _fact(self, f: FiledFact) -> _Row:
        filing = (f.accession, f.form, f.filed, f.filing_year, f.filing_period, f.parse_id)
        place = self._filings.setdefault(filing, len(self._filings))
        return [f.concept, f.unit, f.dimensions, f.block_id, f.start, f.end, f.value, place]


class Unpacker:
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
            breakdowns=tuple(map(self._breakdown, outline["breakdowns"])),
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

    def _breakdown(self, row: _Row) -> Breakdown:
        by, period, total, parts = row
        each = (Part(member, label, Decimal(a), self._fact(f)) for member, label, a, f in parts)
        return Breakdown(by, self._periods[period], Decimal(total), tuple(each))

    def _fact(self, row: _Row) -> FiledFact:
        concept, unit, dimensions, block_id, start, end, value, place = row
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
            dimensions=tuple(map(tuple, dimensions)),
            parse_id=parse_id,
            block_id=block_id,
        )


_day = cache(date.fromordinal)


def _packed(content: object) -> bytes:
    return zlib.compress(json.dumps(content, separators=(",", ":"), default=_plain).encode())


def _plain(field: date | Decimal) -> int | str:
    return field.toordinal() if isinstance(field, date) else str(field)


def _unpacked(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))
