"""The company's own measures of earnings, known by the line that they are reconciled from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import Figure
from tieout.core.periods.models import Period
from tieout.financials.earnings.models import Bridge
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import is_a_year_before

_LINES = ("net_income", "eps_diluted", "operating_income")
_OF_EARNINGS = re.compile(r"(?i)earnings|income|profit|loss|\beps\b|funds from op|\b[an]?ffo\b|^$")
_HIGHER_UP = re.compile(r"(?i)ebit|before|pre-?tax|cash|margin|gross|net operating income|segment")
_ASIDES = re.compile(r"(?i)\s*[(\[][^)\]]*[)\]]|,? ?\bnon.?gaap\b")
_COMMON_BASES = ("adjusted", "non-GAAP", "core", "comparable", "underlying")
_SAYS_PER_SHARE = re.compile(r"(?i)\beps\b|\bper\b")


@dataclass(frozen=True)
class OwnEarnings:
    metric: str
    """The line of the statements that it starts from."""
    now: Bridge
    before: Bridge | None

    def adjusted(self, reader: FactReader, rows: FilingRows) -> SheetFact:
        end = self.now.end
        year_ago = _fact(self.before.end, reader) if self.before else _printed_before(end, rows)
        return replace(_fact(end, reader), measure=self._name(rows), year_ago=year_ago)

    def reported(self, reader: FactReader) -> SheetFact:
        start = self.now.start
        is_continuing = start.measure and "continuing" in start.measure.label.lower()
        line = start.period and reader.standard(self.metric, start.period)
        standard = line.year_ago if line and line.amount.value == start.amount.value else None
        return replace(
            _fact(start, reader),
            measure="as reported" + " for continuing operations" * bool(is_continuing),
            year_ago=_fact(self.before.start, reader) if self.before else standard,
        )

    def _name(self, rows: FilingRows) -> str:
        """A label that only repeats the line's, or is only "Non-GAAP", is told by its basis."""
        label, basis = _bare(self.now), self.now.end.basis
        if not label or _metric(self.now.end) or metrics.of_label(label):
            line = metrics.in_a_sentence(metrics.get(self.metric))
            return f"{basis if basis in _COMMON_BASES else 'adjusted'} {line}"
        lacks_unit = self.metric == "eps_diluted" and not _SAYS_PER_SHARE.search(label)
        return rows.in_a_sentence(label) + " per share" * lacks_unit


def own_earnings(
    bridges: Sequence[Bridge], period: Period, reader: FactReader
) -> list[OwnEarnings]:
    """The nearest to net income first. Of those from one line, the fullest is the main one."""
    found = [
        OwnEarnings(metric, now, _year_before(now, bridges, period))
        for now in bridges
        if now.end.period and now.end.period.is_same(period)
        if (metric := _line(now, period, reader))
    ]
    return sorted(
        found,
        key=lambda m: (_LINES.index(m.metric), not _metric(m.now.end), -len(m.now.adjustments)),
    )


def _line(bridge: Bridge, period: Period, reader: FactReader) -> str | None:
    """By its labels or, where they are the company's own, by the amount that it starts from."""
    start, name = bridge.start, _bare(bridge)
    if not start.scope and f"{_metric(start)}_adjusted" == _metric(bridge.end):
        return _metric(start) if _metric(start) in _LINES else None
    # A pro forma figure is as if a deal or a rule had come earlier, and is no measure of results.
    is_supposed = (bridge.end.basis or "").startswith("pro")
    if is_supposed or _HIGHER_UP.search(name) or not _OF_EARNINGS.search(name):
        return None
    for metric in _LINES:
        line = reader.standard(metric, period)
        if line and line.amount.value == start.amount.value:
            return metric
    label = start.measure.label.lower() if start.measure else ""
    is_continuing = "continuing" in label and "basic" not in label and not start.scope
    return "eps_diluted" if is_continuing and start.amount.unit is Unit.PER_SHARE else None


def _year_before(now: Bridge, bridges: Sequence[Bridge], period: Period) -> Bridge | None:
    def identity(bridge: Bridge) -> object:
        return _metric(bridge.end) or bridge.name, bridge.end.amount.unit, bridge.end.scope

    alike = (b for b in bridges if identity(b) == identity(now))
    earlier = [b for b in alike if b.end.period and is_a_year_before(b.end.period, period)]
    return min(earlier, key=lambda bridge: bridge.name != now.name, default=None)


def _printed_before(end: Figure, rows: FilingRows) -> SheetFact | None:
    """In a year with nothing to adjust there is no bridge, but there is the same row and column."""
    if end.period is None or end.source.parse_id != rows.filing.parse_id:
        return None
    cells = [(t, row, cell) for t in rows.parsed.tables for row in t.rows for cell in row.cells]
    place = (end.source.block_id, end.source.cell)
    own = {
        (row.label, table.columns[cell.column].name, cell.unit)
        for table, row, cell in cells
        if (cell.block_id, cell.index) == place
    }
    earlier = {
        cell.value: rows.of_cell(row, cell)
        for table, row, cell in cells
        if cell.amount and cell.period and is_a_year_before(cell.period, end.period)
        if (row.label, table.columns[cell.column].name, cell.unit) in own
    }
    return next(iter(earlier.values())) if len(earlier) == 1 else None


def _fact(figure: Figure, reader: FactReader) -> SheetFact:
    assert figure.period
    tied = reader.tied(figure)
    return SheetFact(measure="", period=figure.period, amount=figure.amount, figure=tied)


def _bare(bridge: Bridge) -> str:
    return _ASIDES.sub("", bridge.name).strip(" ,:–—-")


def _metric(figure: Figure) -> str:
    return (figure.measure and figure.measure.metric) or ""
