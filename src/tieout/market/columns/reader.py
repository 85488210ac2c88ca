"""The records as they stood on one day, laid out with a row for each company."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tieout.market.columns import records
from tieout.market.periods import SILENT_DAYS

NO_QUARTER = -1
Array = NDArray[Any]


class Versions(NamedTuple):
    """An entry for each company. Days are numbers, and a value that is not known is NaN."""

    value: Array
    filed: Array
    recast_on: Array

    @classmethod
    def unknown(cls, shape: int | tuple[int, int]) -> "Versions":
        return cls.undated(np.full(shape, np.nan))

    @classmethod
    def undated(cls, value: Array) -> "Versions":
        filed = np.full(value.shape, records.LAST_DAY, np.uint16)
        return cls(value, filed, np.zeros_like(filed))

    @property
    def is_known(self) -> Array:
        return np.logical_not(np.isnan(self.value))

    def where(self, chosen: Array, other: "Versions") -> "Versions":
        """These where chosen, and the others elsewhere."""
        return Versions(*(np.where(chosen, a, b) for a, b in zip(self, other, strict=True)))


class ColumnReader:
    """Fetches a metric's year when it is first asked for, so a screen reads only what it uses."""

    def __init__(self, ciks: Sequence[int], day: date, fetch: Callable[[str, int], bytes]) -> None:
        """`ciks` are in ascending order."""
        self.size = len(ciks)
        self._ciks, self._day, self._fetch = np.array(ciks, np.uint32), day, fetch
        self._years: dict[tuple[str, int], Versions] = {}

    def at(self, metric: str, quarters: Array, *, whole_year: bool = False) -> Versions:
        """Each company's value in a quarter of its own, or in the year which that closes."""
        found = Versions.unknown(self.size)
        years = quarters // 4
        for year in np.unique(years[quarters >= 0]).tolist():
            rows = np.flatnonzero(years == year)
            slots = records.WHOLE_YEAR if whole_year else quarters[rows] % 4
            for target, source in zip(found, self._year(metric, year), strict=True):
                target[rows] = source[rows, slots]
        return found

    def closes(self, quarters: Array) -> Array:
        return self.at(records.CLOSES, quarters).value

    def latest(self, *, annual: bool) -> tuple[Array, Array]:
        """Each company's last quarter in a report, and in a release. None if they had stopped."""
        return self._latest(records.REPORTS, annual), self._latest(records.RELEASES, annual)

    def _latest(self, kind: str, annual: bool) -> Array:
        latest = Versions.unknown((self.size, records.WHOLE_YEAR + 1))
        for year in range(self._day.year - 2, self._day.year + 1):
            reports = self._year(kind, year)
            latest = reports.where(reports.is_known, latest)
        is_filing = latest.filed[:, 0] >= records.day_number(self._day) - SILENT_DAYS
        quarters = latest.value[:, records.WHOLE_YEAR if annual else 0]
        return np.where(is_filing & ~np.isnan(quarters), quarters, NO_QUARTER).astype(np.int32)

    def _year(self, metric: str, year: int) -> Versions:
        if (metric, year) not in self._years:
            self._years[metric, year] = self._laid_out(self._fetch(metric, year))
        return self._years[metric, year]

    def _laid_out(self, content: bytes) -> Versions:
        table = Versions.unknown((self.size, records.WHOLE_YEAR + 1))
        if not self.size:
            return table
        each = np.frombuffer(content, records.RECORD)
        rows = np.searchsorted(self._ciks, each["cik"]).clip(max=self.size - 1)
        is_wanted = self._ciks[rows] == each["cik"]
        wanted = np.flatnonzero(is_wanted & (each["since"] <= records.day_number(self._day)))
        # A slot's records are oldest first, so the last that is wanted is the one that holds.
        holding = np.full(table.value.size, -1)
        places = rows[wanted] * (records.WHOLE_YEAR + 1) + each["slot"][wanted]
        np.maximum.at(holding, places, wanted)
        filled = np.flatnonzero(holding >= 0)
        for name, target in zip(table._fields, table, strict=True):
            target.reshape(-1)[filled] = each[name][holding[filled]]
        return table
