"""Risks with their exposure, and each legal matter in its latest state."""

from dataclasses import replace

from tieout.research.models import Subject
from tieout.research.report.chapters.material import Material
from tieout.research.report.essentials.matters import MILLIONS, NOTABLE
from tieout.research.report.models import Chapter, ChapterKey
from tieout.research.writers.quoting.questions import AnalystQuestion

_TRADE = AnalystQuestion(
    (
        r"tariffs",
        r"\bwe (?:\w+ )?(?:source|import|manufacture)\b"
        r"|\b(?:sourced|manufactured|imported) (?:in|from)",
        r"china|mexico|canada|vietnam|india|taiwan|asia|europe",
    ),
    head_start=3,
)
"""Where its goods come from, if that is named. The company can only say what tariffs could do."""

_LEGAL_EXPOSURE = AnalystQuestion(
    (
        r"reasonably possible|\baccru(?:ed|als?) ",
        r"litigation|legal|lawsuits|proceedings",
        MILLIONS,
    ),
    unless=r"tax (?:benefit|position)|warrant|interest",
    prefers=r"up to|in excess of|aggregate|total",
    least_size=NOTABLE,
    by_size=2,
)


def risks(material: Material) -> Chapter:
    prose = material.standing(Subject.RISKS)
    is_told = any("tariff" in claim.text for claim in prose.claims)
    trade = [] if is_told else material.current.latest(_TRADE)
    part = replace(prose, claims=(*material.concentration, *prose.claims, *trade))
    return Chapter(ChapterKey.RISKS, "Risks", (part,))


def legal(material: Material) -> Chapter:
    prose = material.standing(Subject.LEGAL)
    claims = tuple(
        c if material.is_of_the_latest_period(c) else material.dated(c)
        for c in prose.claims
        if not material.current.is_retold(c)
    )
    claims = (*material.current.latest(_LEGAL_EXPOSURE), *claims)
    return Chapter(ChapterKey.LEGAL, "Legal matters", (replace(prose, claims=claims),))
