"""From a parsed filing to the release in it. Nothing here needs a database."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import GAAP, Figure, FigureSource, FigureStatus, Nature
from tieout.core.forms import Theme, form_spec
from tieout.core.periods.models import Period
from tieout.financials.calendars import calendar_of_filing
from tieout.financials.earnings.bridges import bridges_in, is_adjustment, name_of
from tieout.financials.earnings.models import Bridge, Release
from tieout.financials.earnings.printed import Printed, agreed, ends_with, grouped, levels_in
from tieout.financials.earnings.results import results_in
from tieout.financials.figures.highlights import highlights_among
from tieout.financials.figures.reading import figures_of
from tieout.financials.prose.results import results_said
from tieout.financials.reported.models import StatementKind
from tieout.financials.series.building import series_of
from tieout.financials.series.kpis import kpis_of
from tieout.financials.sources import source_on
from tieout.parsing.models import BlockKind, ParsedFiling

VERSION = 7
"""Raise it when the same parse would give another release; stored ones are then read again."""

_ORDER = {metric.key: place for place, metric in enumerate(metrics.METRICS)}
_OPENING_BLOCKS = 12
_PRE_ANNOUNCES = re.compile(
    r"\bpreliminary\b|\bpre-?announc|\b(?:expects?|anticipates?) (?:to report|reporting)"
    r"|\bestimated\b.{0,30}\bresults\b",
    re.I,
)
_AN_ESTIMATE = re.compile(r"expect|estimat|preliminary|range", re.I)
_EARLIER_GUIDANCE = re.compile(r"guidance|outlook|prior|previous|original", re.I)


@dataclass(frozen=True)
class _Reported:
    """What the tables give for the periods that end on one day."""

    results: list[Figure]
    segments: list[Figure]
    bridges: list[Bridge]


def holds_release(filing: ParsedFiling) -> bool:
    """It has the Item for results, or is an exhibit by itself."""
    spec = form_spec(filing.cover.form)
    themes = {spec.item(section.item).theme for section in filing.sections}
    return Theme.RESULTS_RELEASE in themes or all(block.exhibit for block in filing.blocks)


def read_release(filing: ParsedFiling, source: FigureSource | None = None) -> Release:
    """`source` says which stored filing it is. Without it, the cover does."""
    cover = filing.cover
    source = source or source_on(cover)
    calendar = calendar_of_filing(filing)
    quarter = calendar.latest
    issued = source.filed or cover.signed or cover.period_end
    if quarter is None:
        return Release(source=source, issued=issued, quarter=None)
    figures = figures_of(filing, source)
    cells = list(levels_in(filing, figures))
    has_statements = any(each.statement is StatementKind.INCOME for each in cells)
    is_estimate = _calls_itself_preliminary(filing, has_statements=has_statements)
    if is_estimate:
        cells = list(_as_estimates(cells, quarter))
    cells = [each for each in cells if each.figure.status is not FigureStatus.GUIDANCE]
    year_ago = calendar.shift(quarter, -4)
    now, before = _reported(cells, quarter), _reported(cells, year_ago)
    in_words = results_said(filing, source)
    said = _said_only(
        [f for f in in_words if ends_with(f.period, quarter)], now.results, is_estimate
    )
    highlights = highlights_among(in_words)
    kpis = _kpis(figures, [figure for figure in highlights if not _is_segments(figure)])
    spoken = [f for f in highlights if _is_segments(f) and ends_with(f.period, quarter)]
    tabled = {(figure.series, figure.period) for figure in now.segments}
    return Release(
        source=source,
        issued=issued,
        quarter=quarter,
        kpis=tuple(figure for figure in kpis if ends_with(figure.period, quarter)),
        results=tuple(sorted([*now.results, *said], key=_place)),
        segments=(*now.segments, *(f for f in spoken if (f.series, f.period) not in tabled)),
        bridges=tuple(now.bridges),
        year_ago=(
            *before.results,
            *before.segments,
            *(k for k in kpis if ends_with(k.period, year_ago)),
        ),
    )


def bridges_of(
    filing: ParsedFiling, figures: Iterable[Figure], period: Period | None
) -> list[Bridge]:
    """Of this period and a year before, in any filing, since many reports print them too."""
    cells = levels_in(filing, figures)
    actual = [each for each in cells if each.figure.status is not FigureStatus.GUIDANCE]
    year_ago = period and calendar_of_filing(filing).shift(period, -4)
    return [*_reported(actual, period).bridges, *_reported(actual, year_ago).bridges]


def _calls_itself_preliminary(filing: ParsedFiling, *, has_statements: bool) -> bool:
    """Beside full statements, only the headline counts: the small print calls many things so."""
    prose = [block for block in filing.blocks if not block.cells]
    if not has_statements:
        return any(_PRE_ANNOUNCES.search(block.text) for block in prose)
    own = [block for block in prose if block.exhibit] or [b for b in prose if b.item] or prose
    headlines = (block for block in own[:_OPENING_BLOCKS] if block.kind is BlockKind.HEADING)
    return any(re.search(r"preliminary.*results", each.text, re.I) for each in headlines)


def _kpis(printed: Sequence[Figure], said: Sequence[Figure]) -> list[Figure]:
    """Those that its tables lead with, and those that it states only in words."""
    values = (value for each in kpis_of(series_of(printed)) for value in each.values)
    kpis = [*(value.figure for value in values if not value.is_derived), *said]
    once: dict[object, Figure] = {}
    for figure in kpis:
        if figure.measure and figure.period and figure.nature is Nature.LEVEL:
            once.setdefault((figure.period.end, figure.amount.value), figure)
    return list(once.values())


def _as_estimates(cells: Iterable[Printed], quarter: Period) -> Iterator[Printed]:
    """A pre-announcement sets ranges beside the guidance that they replace, often undated."""
    for each in cells:
        period = each.figure.period or quarter
        if not ends_with(period, quarter):
            yield each
        elif not _EARLIER_GUIDANCE.search(each.column_name):
            figure = replace(each.figure, period=period, status=FigureStatus.PRELIMINARY)
            yield _named_by_row(replace(each, figure=figure))


def _named_by_row(each: Printed) -> Printed:
    """A column such as "Expected range" says nothing of what is measured."""
    figure = each.figure
    unit = figure.amount.unit
    metric = metrics.of_label(each.row.label, measures=metrics.MEASURES_IN[unit]) if unit else None
    is_estimate = _AN_ESTIMATE.search(each.column_name) and figure.scope == ()
    return each.as_metric(metric.key, figure.basis or GAAP) if metric and is_estimate else each


def _reported(cells: Sequence[Printed], quarter: Period | None) -> _Reported:
    current = [each for each in cells if ends_with(each.figure.period, quarter)]
    reported = _Reported([], [], [])
    for period in grouped(current, lambda each: each.figure.period and each.figure.period.months):
        plain = [*(each for each in period if each.statement), *results_in(period, ())]
        gaap = {each.value for each in plain if not (each.metric or "").endswith("_adjusted")}
        bridges = list(bridges_in(period, gaap))
        results = [each.figure for each in results_in(period, (b.end for b in bridges))]
        reported.results.extend(results)
        reported.segments.extend(_segments(period))
        reported.bridges.extend(_once_each(bridges, results))
    return reported


def _segments(cells: Iterable[Printed]) -> Iterator[Figure]:
    """Each part's revenue and profit. Its assets and costs are left to `tieout series`."""
    of_parts = (each for each in cells if each.figure.scope and not is_adjustment(each))
    wanted = (each for each in of_parts if _is_segment_result(each.metric))
    for found in filter(None, map(agreed, grouped(wanted, lambda each: each.figure.series))):
        assert found.figure.measure
        measure = replace(found.figure.measure, label=name_of(found.figure))
        yield replace(found.figure, measure=measure)


def _is_segments(said: Figure) -> bool:
    return bool(said.scope and said.measure and _is_segment_result(said.measure.metric))


def _is_segment_result(metric: str | None) -> bool:
    shown = ("revenue", "gross_profit", "operating_income", "operating_margin", "net_income")
    return (metric or "").removesuffix("_adjusted") in (*shown, "ebitda")


def _once_each(bridges: Iterable[Bridge], results: Sequence[Figure]) -> Iterable[Bridge]:
    """Two exhibits often print the same one. Its end is one of the results, where it can be."""
    once: dict[object, Bridge] = {}
    for bridge in bridges:
        amounts = bridge.start.amount.value, bridge.end.amount.value
        own = (f for f in results if f.basis == bridge.end.basis and f.amount.value == amounts[1])
        once.setdefault(amounts, replace(bridge, end=next(own, bridge.end)))
    return once.values()


def _said_only(
    in_words: Iterable[Figure], printed: Sequence[Figure], is_estimate: bool
) -> Iterator[Figure]:
    """Sentences round their sums, so of final results they give only the figures per share."""
    known = set(map(_place, printed))
    said: dict[object, list[Figure]] = {}
    for figure in in_words:
        if not (figure.measure and figure.measure.metric) or figure.scope != ():
            continue
        is_final = figure.status is FigureStatus.ACTUAL and not figure.high
        is_exact = is_final and figure.amount.unit is Unit.PER_SHARE
        if _place(figure) not in known and (is_estimate or is_exact):
            status = FigureStatus.PRELIMINARY if is_estimate else FigureStatus.ACTUAL
            said.setdefault(_place(figure), []).append(replace(figure, status=status))
    for figures in said.values():
        if len({figure.amount.value for figure in figures}) == 1:
            yield figures[0]


def _place(figure: Figure) -> tuple[bool, int, int]:
    """In the order of the statements, with the adjusted measures last."""
    key = (figure.measure and figure.measure.metric) or ""
    plain = key.removesuffix("_adjusted")
    return key != plain, _ORDER[plain], figure.period.months if figure.period else 0


def in_order(releases: Iterable[Release]) -> tuple[Release, ...]:
    """Oldest first."""

    def day(release: Release) -> date:
        return release.issued or (release.quarter.end if release.quarter else date.min)

    return tuple(sorted(releases, key=day))
