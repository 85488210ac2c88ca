"""The chapters that code writes from figures."""

from collections.abc import Iterable

from tieout.research.models import Claim
from tieout.research.report.chapters.material import Material, chapter_of
from tieout.research.report.essentials import (
    capital,
    charges,
    earnings_quality,
    guidance,
    highlights,
    matters,
    segments,
)
from tieout.research.report.models import Chapter, ChapterKey, Part


def of_guidance(material: Material) -> Chapter:
    outcomes = guidance.outcomes(material.record.guidance, material.reader)
    return chapter_of(ChapterKey.GUIDANCE, "Guidance", [*material.targets, *outcomes])


def of_segments(material: Material) -> Chapter:
    reader, period, current = material.reader, material.period, material.current
    parts = list(segments.tables(reader, material.record.periods))
    parts += segments.own_measures(reader, period) if period else ()
    releases = current.releases
    is_fresh = bool(releases) and material.is_since_the_period(releases[0].filing)
    own = highlights.repeated_highlights(releases) if is_fresh else []
    backlog = capital.backlog(reader, period) if period else []
    parts.append(Part((*own, *backlog, *current.latest(*matters.BACKLOG))))
    return Chapter(ChapterKey.SEGMENTS, "Segments and KPIs", tuple(parts))


def of_earnings_quality(material: Material) -> Chapter:
    reader, period, claims = material.reader, material.period, material.one_offs
    if period:
        claims = [
            *earnings_quality.from_figures(reader, period, material.record.releases),
            *charges.swings(reader, period),
            *claims,
            *earnings_quality.tax_reason(reader, period, material.current),
            *earnings_quality.below_operations(reader, period, material.current),
            *earnings_quality.cash_flow_reason(reader, period, material.current),
        ]
    return chapter_of(ChapterKey.QUALITY, "Earnings quality", claims)


def of_capital(material: Material) -> Chapter:
    reader, periods, current = material.reader, material.record.periods, material.current
    sheets = [context.facts for context in current.contexts]
    # Code states what was bought back in the year so far, but not in a later quarter alone.
    so_far = material.period and reader.to_date("buybacks", material.period)
    is_stated = so_far and so_far.period.months == (material.period and material.period.months)
    claims = [
        *_first(capital.balances(reader, period, sheets) for period in periods),
        *current.latest(matters.RUNWAY, matters.DEBT, matters.EQUITY_RAISED),
        *_first(capital.uses(reader, period) for period in periods),
        *(capital.share_count(reader, material.period) if material.period else ()),
        *([] if is_stated else current.latest(matters.REPURCHASED)),
        *current.latest(*matters.RETURNS, matters.DEALS, matters.SEPARATED),
        *_commitments(material),
    ]
    return chapter_of(ChapterKey.CAPITAL, "Cash, debt and capital returned", claims)


def _commitments(material: Material) -> list[Claim]:
    quoted = material.current.latest(matters.COMMITMENTS)
    if material.period is None or any(map(material.is_of_the_latest_period, quoted)):
        return quoted
    return capital.commitments(material.reader, material.period) or quoted


def _first(alternatives: Iterable[Iterable[Claim]]) -> list[Claim]:
    return next(filter(None, map(list, alternatives)), [])
