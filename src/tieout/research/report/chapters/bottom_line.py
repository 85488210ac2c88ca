"""The first screen, which must stand alone."""

import re
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.models import Unit
from tieout.core.amounts.prose import measured_in
from tieout.core.figures import ScopeKind
from tieout.core.periods.models import Period
from tieout.research.facts.models import ratio, sentence
from tieout.research.facts.sheets import HEADLINE
from tieout.research.facts.wording import claim_of, during, joined
from tieout.research.models import Claim, Stage, Subject
from tieout.research.plan.pieces import BOTTOM_LINE
from tieout.research.report.chapters.business import what_it_sells
from tieout.research.report.chapters.events import officer_moves
from tieout.research.report.chapters.material import Material
from tieout.research.report.essentials import adjustments, charges, earnings_quality, preliminary
from tieout.research.report.headings import in_ordinary_case
from tieout.research.report.models import Chapter, ChapterKey
from tieout.research.writers.quoting.results.movements import before_its_reasons

_ROUNDING = Decimal("1.002")
_SWING = Decimal("0.08")
_LARGEST_PARTS, _NEARLY = 3, Decimal("0.1")
_A_CHIEF_GOES = re.compile(r"(?i)\bas (?:\S+ ){0,4}(?:chief executive|ceo\b)")


def bottom_line(material: Material) -> Chapter:
    period, prose = material.period, material.written(Stage.INTRO, Subject.OVERVIEW)
    ahead = preliminary.results(material.record.releases, material.reader)
    # Beside newer figures, older ones per share may be from before a split.
    headline = _headline(material, period, per_share=not ahead) if period else []
    said = [claim for claim in prose.claims if not material.is_superseded(claim)]
    # The writer ends with what the company is, which never comes before the news.
    business = material.written(Stage.COMPANY, Subject.BUSINESS).claims
    has_identity = said and business and (said[-1].is_by_model or said[-1] in business)
    identity = [said.pop()] if has_identity else what_it_sells(material)[:1] or _mix(material)
    claims = (
        *ahead,
        *headline,
        *_behind_the_profit(material),
        *(claim for part in material.drivers for claim in part.claims),
        *said[:2],
        *material.targets[:1],
        *[claim for claim in officer_moves(material) if _A_CHIEF_GOES.search(claim.text)][:1],
        *said[2:],
        *identity,
    )
    remark = f"As of {material.progress.as_of}" if claims else ""
    return Chapter(ChapterKey.INTRO, BOTTOM_LINE, (replace(prose, claims=claims),), remark)


def _headline(material: Material, period: Period, *, per_share: bool) -> list[Claim]:
    reader, record = material.reader, material.record
    if not per_share:
        return sentence(reader.standard(metric, period) for metric in ("revenue", "net_income"))
    adjusted = adjustments.per_share(record.bridges, period, reader, record.latest_rows)
    return sentence([*(reader.standard(metric, period) for metric in HEADLINE), adjusted])


def _behind_the_profit(material: Material) -> list[Claim]:
    """What the headline's profit would mislead without, whatever management's reasons."""
    reader, period = material.reader, material.period
    if period is None:
        return []
    recent = filter(material.is_of_the_latest_period, material.one_offs)
    item = charges.behind_the_profit(recent, reader, period, material.record.latest_rows)
    bridges, rows = material.record.bridges, material.record.latest_rows
    if rows and not item and adjustments.tells_another_story(bridges, period, reader):
        item = adjustments.gap(bridges, period, reader, rows)
    return [*earnings_quality.with_minorities(reader, period), *(item or _tax(material, period))]


def _tax(material: Material, period: Period) -> list[Claim]:
    """A swing in the rate that is large enough to lead, with the rates before the reason."""
    rate = material.reader.standard("tax_rate", period)
    if not (rate and rate.year_ago) or abs(rate.amount.value - rate.year_ago.amount.value) < _SWING:
        return []
    reason = earnings_quality.tax_reason(material.reader, period, material.current)
    is_sized = any(measured_in(before_its_reasons(claim.text)) for claim in reason)
    if is_sized or not reason:
        return reason
    return [*earnings_quality.tax(material.reader, period), *reason]


def _mix(material: Material) -> list[Claim]:
    """Where its revenue comes from, for a company that describes itself only in slogans."""
    reader, period = material.reader, material.period
    whole = reader.standard("revenue", period) if period else None
    if period is None or whole is None or whole.amount.value <= 0:
        return []
    for table in (table for table in reader.segments if table.by is not ScopeKind.GEOGRAPHY):
        facts = (reader.of_series(p, period) for p in table.parts if p.id not in table.overlapping)
        parts = [fact for fact in facts if fact and fact.part and fact.metric == "revenue"]
        parts.sort(key=lambda fact: -fact.amount.value)
        total = sum(fact.amount.value for fact in parts)
        if len(parts) < 2 or abs(total / whole.amount.value - 1) > _NEARLY:
            continue
        if table.by is ScopeKind.SEGMENT or parts[0].amount.value < (1 - _NEARLY) * total:
            shares = (
                (f"{in_ordinary_case(fact.part.name)} ", ratio(fact, whole, Unit.PERCENT))
                for fact in parts[:_LARGEST_PARTS]
                if fact.part
            )
            sold = ", before eliminations" * (total > whole.amount.value * _ROUNDING)
            opening = f"The largest sources of revenue {during(period)}{sold}: "
            return [claim_of((opening, *joined(shares, "; ", "; "), "."))]
    return []
