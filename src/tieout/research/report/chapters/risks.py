"""Risks with their exposure, and each legal matter in its latest state."""

from dataclasses import replace

from tieout.research.models import Claim, Subject
from tieout.research.report.chapters.material import Material
from tieout.research.report.essentials.exposures import exposures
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


def risks(material: Material) -> Chapter:
    prose = material.standing(Subject.RISKS)
    factors = list(prose.claims)
    sized: list[Claim] = []
    for exposure, claims in exposures(material.current):
        on_it = [
            claim for claim in factors if exposure.question.fits(claim.citations[-1].quote.lower())
        ]
        # A risk factor says why the figure matters, and gives way only to a newer one.
        if any(material.cited(claim).filed >= material.cited(claims[0]).filed for claim in on_it):
            continue
        factors = [claim for claim in factors if claim not in on_it]
        sized += claims
    if not any("tariff" in claim.text for claim in factors):
        sized += (replace(claim, topic="Tariffs") for claim in material.current.latest(_TRADE))
    # A dispute is told under legal matters, with its latest state.
    disputed = {quote for claim in _matters(material) for quote in _quotes(claim)}
    found = (*material.concentration, *factors, *sized)
    undisputed = tuple(claim for claim in found if disputed.isdisjoint(_quotes(claim)))
    return Chapter(ChapterKey.RISKS, "Risks", (replace(prose, claims=undisputed),))


def legal(material: Material) -> Chapter:
    part = replace(material.standing(Subject.LEGAL), claims=_matters(material))
    return Chapter(ChapterKey.LEGAL, "Legal matters", (part,))


def _matters(material: Material) -> tuple[Claim, ...]:
    return tuple(
        claim if material.is_of_the_latest_period(claim) else material.dated(claim)
        for claim in material.standing(Subject.LEGAL).claims
        if not material.current.is_retold(claim)
    )


def _quotes(claim: Claim) -> set[str]:
    return {citation.quote for citation in claim.citations}
