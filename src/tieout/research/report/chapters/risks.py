"""Risks with their exposure, and each legal matter in its latest state."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tieout.research.facts.models import FactSheet
from tieout.research.models import Claim, Subject
from tieout.research.report.chapters.material import Material
from tieout.research.report.essentials.exposures.finding import exposures
from tieout.research.report.essentials.exposures.kinds import repeats_the_regions
from tieout.research.report.essentials.matters import NOTABLE
from tieout.research.report.models import Chapter, ChapterKey
from tieout.research.writers.quoting.legal.choosing import legal_matters

_TAX_AUTHORITIES = {
    "federal": r"\bIRS\b|Internal Revenue Service|Tax Court",
    "other": r"(?<!Internal )Revenue Service|(?i:(?:revenue|tax) authorit)",
}


def risks(material: Material) -> Chapter:
    prose = material.standing(Subject.RISKS)
    # A dispute is told under legal matters, with its latest state.
    disputed = _quotes(material.standing(Subject.LEGAL).claims)
    found = (*material.concentration, *_factors_and_exposures(list(prose.claims), material))
    claims = (
        replace(claim, period="") if material.is_of_the_latest_period(claim) else claim
        for claim in found
        if disputed.isdisjoint(_quotes([claim]))
    )
    return Chapter(ChapterKey.RISKS, "Risks", (material.sourced(prose, claims),))


def legal(material: Material) -> Chapter:
    prose = material.standing(Subject.LEGAL)
    told = [claim for claim in prose.claims if not material.current.is_retold(claim)]
    told[1:1] = _tax_dispute(material, " ".join(claim.text for claim in told))
    claims = (c if material.is_of_the_latest_period(c) else material.dated(c) for c in told)
    part = material.sourced(prose, (*_since_the_last_report(material), *claims))
    return Chapter(ChapterKey.LEGAL, "Legal matters", (part,))


def _tax_dispute(material: Material, told: str) -> list[Claim]:
    """The note on income taxes may tell of one that the legal note leaves out."""
    for report in material.current.reports[:1]:
        assert report.context.parsed
        notes = (note for note in report.context.parsed.notes if "tax" in note.title.lower())
        passages = [report.passage_of(report.blocks[id_]) for n in notes for id_ in n.block_ids]
        for claim in legal_matters(passages, report.context):
            is_new = _tax_authorities(claim.text) - _tax_authorities(told)
            if is_new and report.context.materiality(claim.text) >= NOTABLE:
                return [replace(claim, topic="Tax dispute")]
    return []


def _tax_authorities(text: str) -> set[str]:
    return {name for name, words in _TAX_AUTHORITIES.items() if re.search(words, text)}


def _since_the_last_report(material: Material) -> list[Claim]:
    """From the newest 8-K or release that tells of any."""
    sheets = (context.facts for context in material.current.contexts)
    facts = next((sheet for sheet in sheets if sheet.of("revenue")), FactSheet())
    for prose in material.current.since_the_last_report:
        passages = [prose.passage_of(block) for block in prose.paragraphs]
        if found := legal_matters(passages, replace(prose.context, facts=facts)):
            return [material.dated(replace(claim, topic="")) for claim in found]
    return []


def _factors_and_exposures(factors: list[Claim], material: Material) -> list[Claim]:
    """A risk factor says why a figure matters, and so gives way only to a newer figure."""
    sized: list[Claim] = []
    for exposure, claims in exposures(material.current):
        on_it = [c for c in factors if exposure.question.fits(c.citations[-1].quote.lower())]
        if all(material.cited(c).filed < material.cited(claims[0]).filed for c in on_it):
            factors = [claim for claim in factors if claim not in on_it]
            sized += claims
    return [claim for claim in factors if not _is_tabulated(claim, material)] + sized


def _is_tabulated(factor: Claim, material: Material) -> bool:
    context = material.context_of(material.cited(factor))
    return repeats_the_regions(factor.citations[-1].quote, context)


def _quotes(claims: Iterable[Claim]) -> set[str]:
    return {citation.quote for claim in claims for citation in claim.citations}
