"""The chapters that code writes from figures."""

from collections.abc import Iterable

from tieout.core.periods.models import Period
from tieout.research.models import Claim, Stage, Subject
from tieout.research.report.chapters.material import Material, chapter_of
from tieout.research.report.essentials import (
    adjustments,
    charges,
    earnings_quality,
    guidance,
    matters,
    preliminary,
)
from tieout.research.report.essentials.cash import balances, capital, conversion
from tieout.research.report.essentials.operations import highlights, kpis, segments
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.questions import AnalystQuestion


def of_guidance(material: Material) -> Chapter:
    record = material.record
    outcomes = () if _is_overtaken(material) else guidance.outcomes(record.guidance, record.reader)
    in_words = guidance.in_words(record.guidance, record.reader)
    return chapter_of(ChapterKey.GUIDANCE, "Guidance", [*material.targets, *in_words, *outcomes])


def of_segments(material: Material) -> Chapter:
    reader, period, current = material.reader, material.period, material.current
    record, rows = material.record, material.record.latest_rows
    parts = list(segments.tables(reader, record.periods, rows))
    if period and rows:
        parts += material.drivers
        parts += kpis.own_measures(reader, period, rows, material.context_of(rows.filing))
    releases = current.releases
    is_fresh = bool(releases) and material.is_since_the_period(releases[0].filing)
    own = highlights.repeated_highlights(releases) if is_fresh else []
    results = material.written(Stage.COMPANY, Subject.RESULTS).claims
    is_told = any("performance obligations" in claim.text.lower() for claim in results)
    backlog = capital.backlog(reader, period) if period and not is_told else []
    deductions = current.since(period.end).latest(matters.DEDUCTIONS) if period else []
    parts.append(Part((*own, *backlog, *current.latest(*matters.BACKLOG), *deductions)))
    return Chapter(ChapterKey.SEGMENTS, "Segments and KPIs", tuple(parts))


def of_earnings_quality(material: Material) -> Chapter:
    reader, period, current = material.reader, material.period, material.current
    if period is None:
        return chapter_of(ChapterKey.QUALITY, "Earnings quality", material.one_offs)
    rows = material.record.latest_rows
    gap = adjustments.gap(material.record.bridges, period, reader, rows) if rows else []
    items = adjustments.item_names(material.record.bridges, period, reader)
    intro = material.written(Stage.INTRO, Subject.OVERVIEW).claims
    told = [*gap, *filter(material.is_of_the_latest_period, (*material.one_offs, *intro))]
    claims = [
        *earnings_quality.discontinued(reader, period),
        *gap,
        *charges.tabled(reader, period, rows, told),
        *charges.notable(material.one_offs, reader, period, items),
        *earnings_quality.outside_operations(reader, period),
        *earnings_quality.below_operations(reader, period, current),
        *earnings_quality.tax(reader, period),
        *earnings_quality.tax_reason(reader, period, current),
        *conversion.of_earnings(reader, period, rows),
        *earnings_quality.cash_flow_reason(reader, period, current),
        *conversion.inventory(reader, period, rows),
        *conversion.noncash_costs(reader, period, gap),
    ]
    return chapter_of(ChapterKey.QUALITY, "Earnings quality", claims)


def of_capital(material: Material) -> Chapter:
    reader, periods, current = material.reader, material.record.periods, material.current
    rows, is_ahead = material.record.latest_rows, _is_overtaken(material)
    has_flows = material.period and reader.to_date("operating_cash_flow", material.period)
    claims = [
        *_first(_balances(material, period) for period in periods),
        *current.latest(matters.RUNWAY),
        *(_recent(material, matters.DEBT) or _borrowed(material)),
        *_recent(material, matters.EQUITY_RAISED),
        *_first(capital.investment(reader, period, rows) for period in periods),
        *_first(capital.returns(reader, period, rows) for period in periods),
        *(capital.share_count(reader, material.period) if material.period and not is_ahead else ()),
        *([] if has_flows else current.latest(matters.REPURCHASED)),
        *_authorised(material),
        *_recent(material, *matters.RETURNS, matters.DEALS, matters.SEPARATED),
        *_commitments(material),
    ]
    return chapter_of(ChapterKey.CAPITAL, "Cash, debt and capital returned", claims)


def _recent(material: Material, *asked: AnalystQuestion) -> list[Claim]:
    """What the newest filing says of each, unless it only recalls an earlier year's event."""

    def is_recent(context: FilingContext, excerpt: Excerpt) -> bool:
        period = material.period
        return period is None or capital.is_recent(excerpt.text, context.filing.filed, period)

    return [claim for each in asked for claim in next(material.current.each(each, is_recent), [])]


def _borrowed(material: Material) -> list[Claim]:
    """An issue of notes that only replaced others is routine."""
    issued, period = _recent(material, matters.NOTES_ISSUED), material.period
    if period is None:
        return issued
    held = balances.position(material.reader, period, material.record.latest_rows)
    return [c for c in issued if balances.may_have_risen(held) or capital.is_after(c.text, period)]


def _authorised(material: Material) -> list[Claim]:
    """What was left at the period's end overtakes what the board approved before it."""
    quoted, period = _recent(material, matters.AUTHORISED), material.period
    if period is None or any(capital.is_after(claim.text, period) for claim in quoted):
        return quoted
    if any(capital.tells_what_is_left(claim, material.reader) for claim in quoted):
        return quoted
    return [*quoted, *capital.authorised(material.reader, period)]


def _is_overtaken(material: Material) -> bool:
    """Whether the company has since estimated the results of a later period."""
    return bool(preliminary.results(material.record.releases, material.reader))


def _balances(material: Material, period: Period) -> list[Claim]:
    reader = material.reader
    held = balances.position(reader, period, material.record.latest_rows)
    return [*balances.stated(held, reader, period), *balances.burden(held, reader, period)]


def _commitments(material: Material) -> list[Claim]:
    quoted = material.current.latest(matters.COMMITMENTS)
    if material.period is None or any(map(material.is_of_the_latest_period, quoted)):
        return quoted
    return capital.commitments(material.reader, material.period) or quoted


def _first(alternatives: Iterable[Iterable[Claim]]) -> list[Claim]:
    return next(filter(None, map(list, alternatives)), [])
