"""A company's releases as tables, which the terminal, the site and the workbook all show."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts import formatting
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import Figure, FigureStatus
from tieout.core.periods.models import Period
from tieout.financials.earnings.models import Bridge, Earnings, Release
from tieout.financials.models import Value

_HEADLINE = (
    "revenue", "gross_margin", "operating_income", "operating_income_adjusted", "net_income",
    "net_income_adjusted", "eps_diluted", "eps_diluted_adjusted", "diluted_shares",
)  # fmt: skip
_MOST_QUARTERS = 8


@dataclass(frozen=True)
class EarningsRow:
    label: str
    cells: tuple[Figure | Decimal | None, ...] = ()
    """A bare number is a growth rate that we worked out. A heading has no cells."""
    is_total: bool = False


@dataclass(frozen=True)
class EarningsTable:
    title: str
    heads: tuple[str, ...]
    rows: tuple[EarningsRow, ...]

    @property
    def power(self) -> int:
        """Its sums and counts of shares are shown in ten to this power."""
        sums = [figure.amount for figure in self._figures() if figure.amount.unit is Unit.MONEY]
        if max((abs(each.value) for each in sums), default=0) >= 10**9:
            return 6
        return min(6, min((each.scale.adjusted() for each in sums), default=0))

    @property
    def caption(self) -> str:
        currency = next((f.amount.currency for f in self._figures() if f.amount.currency), "")
        scale = {6: " millions, except per share", 3: " thousands, except per share"}
        return f"{currency}{scale.get(self.power, '')}".strip()

    def texts(self, row: EarningsRow, power: int) -> list[str]:
        return [_text(cell, power) for cell in row.cells]

    def _figures(self) -> Iterator[Figure]:
        return (cell for row in self.rows for cell in row.cells if isinstance(cell, Figure))


def tables(earnings: Earnings) -> dict[str, list[EarningsTable]]:
    """Under their headings, leaving out those with nothing to show."""
    latest = earnings.latest
    if latest is None:
        return {}
    by_quarter = _by_quarter(earnings.releases)
    groups = {
        "Quarters": [_quarters(by_quarter)] if len(by_quarter) > 1 else [],
        "Results": [_beside_a_year_ago("Results", latest, latest.results)],
        "Segments": [_beside_a_year_ago("Segments", latest, latest.segments)],
        "KPIs": [_beside_a_year_ago("KPIs", latest, latest.kpis)],
        "Bridges": list(_bridges(by_quarter)),
    }
    shown = {name: [table for table in group if table.rows] for name, group in groups.items()}
    return {name: group for name, group in shown.items() if group}


def revision(value: Value) -> str:
    """A sentence on a figure that a report gave otherwise than its release."""
    assert value.released
    first = value.original or value
    then, now = (
        formatting.in_full(Amount.tagged(each.amount, each.source.unit))
        for each in (value.released, first)
    )
    return (
        f"{value.metric.label}, {value.period.label}: {then} in the release, "
        f"and {now} by the {first.source.form} filed {first.filed}."
    )


def name_of(figure: Figure) -> str:
    """The catalogue's for a GAAP metric, and otherwise the company's own."""
    assert figure.measure
    metric = metrics.find(figure.measure.metric or "")
    return metric.label if metric and not metric.adjusts else figure.measure.label


def _beside_a_year_ago(title: str, release: Release, figures: Sequence[Figure]) -> EarningsTable:
    spans = {f.period.months: f.period for f in figures if f.period and f.period.start}
    periods = [spans[months] for months in sorted(spans)] or list(filter(None, [release.quarter]))
    lines: dict[str, dict[object, dict[int, Figure]]] = {}
    for figure in figures:
        assert figure.period
        line = lines.setdefault(_heading(figure), {}).setdefault(figure.series, {})
        line[figure.period.months or periods[0].months] = figure
    rows: list[EarningsRow] = []
    for heading, group in lines.items():
        rows += [EarningsRow(heading)] if heading else []
        for line in group.values():
            cells = [c for p in periods for c in _compared(release, line.get(p.months))]
            rows.append(EarningsRow(_row_label(next(iter(line.values()))), tuple(cells)))
    heads = tuple(head for period in periods for head in (period.label, "Year ago", "Growth"))
    return EarningsTable(title, heads, tuple(rows))


def _row_label(figure: Figure) -> str:
    """A part's metric is named by the heading above it."""
    parts = [part.name for part in figure.scope or ()]
    is_headed = parts and figure.measure and figure.measure.metric
    return ", ".join(parts if is_headed else [*parts, name_of(figure)])


def _heading(figure: Figure) -> str:
    assert figure.measure
    metric = metrics.find(figure.measure.metric or "")
    if metric is None:
        return "".join(figure.measure.parents[-1:])
    if figure.scope:
        return name_of(figure)
    return "Adjusted by the company" if metric.adjusts else metric.statement.value


def _compared(release: Release, figure: Figure | None) -> tuple[Figure | Decimal | None, ...]:
    if figure is None:
        return None, None, None
    return figure, release.year_before(figure), release.growth(figure)


def _by_quarter(releases: Iterable[Release]) -> dict[str, Release]:
    """The last word on each of the latest quarters, or on a year that is given by itself."""
    found = {each.period.label: each for each in releases if each.period and each.results}
    return dict(list(found.items())[-_MOST_QUARTERS:])


def _quarters(releases: dict[str, Release]) -> EarningsTable:
    rows = (
        EarningsRow(
            metrics.get(key).label, tuple(r.result(key, r.period) for r in releases.values())
        )
        for key in _HEADLINE
    )
    shown = tuple(row for row in rows if any(row.cells))
    return EarningsTable("Quarters, as released", tuple(releases), shown)


def _bridges(releases: dict[str, Release]) -> Iterator[EarningsTable]:
    """For each measure that the latest release bridges, its quarters and then its year."""
    series: dict[object, dict[Period, Bridge]] = {}
    newest = next(reversed(releases.values()), None)
    for release in releases.values():
        for bridge in release.bridges:
            period = bridge.end.period
            if period and (period.is_quarter or release is newest):
                series.setdefault(_measure_of(bridge), {})[period] = bridge
    for key in dict.fromkeys(map(_measure_of, newest.bridges if newest else ())):
        ordered = sorted(series[key].items(), key=lambda each: (each[0].months, each[0].end))
        yield _bridge_table(dict(ordered))


def _measure_of(bridge: Bridge) -> object:
    metric = bridge.end.measure and bridge.end.measure.metric
    return metric or (bridge.name.casefold(), bridge.end.amount.unit)


def _bridge_table(bridges: dict[Period, Bridge]) -> EarningsTable:
    lines: dict[tuple[str, int], dict[Period, Figure]] = {}
    for period, bridge in reversed(bridges.items()):
        labels = [name_of_line(figure).casefold() for figure in bridge.adjustments]
        for at, figure in enumerate(bridge.adjustments):
            lines.setdefault((labels[at], labels[:at].count(labels[at])), {})[period] = figure
    last = next(reversed(bridges.values()))
    rows = (
        EarningsRow(name_of(last.start), tuple(each.start for each in bridges.values())),
        *(
            EarningsRow(name_of_line(next(iter(line.values()))), tuple(map(line.get, bridges)))
            for line in lines.values()
        ),
        EarningsRow(last.name, tuple(each.end for each in bridges.values()), is_total=True),
    )
    return EarningsTable(last.name, tuple(period.label for period in bridges), rows)


def name_of_line(adjustment: Figure) -> str:
    return adjustment.measure.label if adjustment.measure else ""


def _text(cell: Figure | Decimal | None, power: int) -> str:
    if cell is None:
        return ""
    if isinstance(cell, Decimal):
        return formatting.in_cell(Amount(cell, Unit.PERCENT))
    ends = (_in_cell(amount, power) for amount in (cell.amount, cell.high) if amount)
    return " to ".join(ends) + " p" * (cell.status is FigureStatus.PRELIMINARY)


def _in_cell(amount: Amount, power: int) -> str:
    is_scaled = amount.unit in (Unit.MONEY, Unit.SHARES) and amount.scale > 1
    if is_scaled or amount.is_rate or amount.unit is Unit.PER_SHARE:
        return formatting.in_cell(amount, power, _places(amount, power))
    return formatting.in_full(amount)


def _places(amount: Amount, power: int) -> int:
    """As many as were printed. Thousands that are shown as millions keep one."""
    printed = max(0, power - (amount.step or amount.scale).adjusted())
    return printed if amount.scale.adjusted() >= power else min(printed, 1)
