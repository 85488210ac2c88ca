"""The first screen, which must stand alone."""

import re
from dataclasses import replace

from tieout.research.facts.models import sentence
from tieout.research.facts.sheets import HEADLINE
from tieout.research.models import Claim, Stage, Subject
from tieout.research.plan.pieces import BOTTOM_LINE
from tieout.research.report.chapters.events import officer_moves
from tieout.research.report.chapters.material import Material
from tieout.research.report.essentials import charges, earnings_quality, preliminary
from tieout.research.report.models import Chapter, ChapterKey

_A_CHIEF_GOES = re.compile(r"(?i)\bas (?:\S+ ){0,4}(?:chief executive|ceo\b)")


def bottom_line(material: Material) -> Chapter:
    period, prose = material.period, material.written(Stage.INTRO, Subject.OVERVIEW)
    ahead = preliminary.results(material.record.releases, material.reader)
    # Beside newer figures, older ones per share may be from before a split.
    metrics = ("revenue", "net_income") if ahead else (*HEADLINE, "eps_diluted_adjusted")
    headline = sentence(material.reader.standard(m, period) for m in metrics) if period else []
    said = [claim for claim in prose.claims if not material.is_superseded(claim)]
    # The writer ends with what the company is, which never comes before the news.
    business = material.written(Stage.COMPANY, Subject.BUSINESS).claims
    has_identity = said and business and (said[-1].is_by_model or said[-1] in business)
    identity = [said.pop()] if has_identity else material.current.identity()
    claims = (
        *ahead,
        *headline,
        *_behind_the_profit(material),
        *said[:2],
        *material.targets[:1],
        *[claim for claim in officer_moves(material) if _A_CHIEF_GOES.search(claim.text)][:1],
        *said[2:],
        *identity,
    )
    remark = f"As of {material.progress.as_of}" if claims else ""
    return Chapter(ChapterKey.INTRO, BOTTOM_LINE, (replace(prose, claims=claims),), remark)


def _behind_the_profit(material: Material) -> list[Claim]:
    """What the headline's profit would mislead without, whatever management's reasons."""
    reader, period = material.reader, material.period
    if period is None:
        return []
    recent = filter(material.is_of_the_latest_period, material.one_offs)
    item = charges.behind_the_profit(recent, reader, period)
    tax = earnings_quality.tax_reason(reader, period, material.current)
    return [*earnings_quality.with_minorities(reader, period), *(item or tax)]
