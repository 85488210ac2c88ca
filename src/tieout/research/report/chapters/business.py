"""What the company sells. Where Item 1 does not say, or there is none, the notes may."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tieout.core.forms import Theme
from tieout.research.models import Claim, Subject
from tieout.research.report.chapters.material import Material
from tieout.research.report.essentials.current import FilingProse
from tieout.research.report.models import Chapter, ChapterKey
from tieout.research.writers.quoting import business as descriptions
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.informativeness import substantive
from tieout.research.writers.quoting.sections import placed

_OF_THE_BUSINESS = re.compile(r"(?i)segment|nature of|business$|organization|basis of|the company")


def business(material: Material) -> Chapter:
    prose = material.standing(Subject.BUSINESS)
    added = [] if prose.claims else what_it_sells(material)
    segments = tuple(_undescribed_segments(material, prose.claims))
    # The writer tells what is sold before it tells to whom.
    name = material.progress.company.name
    opening = sum(descriptions.is_of_its_trade(claim.text, name) for claim in prose.claims[:2])
    claims = (*added, *prose.claims[:opening], *segments, *prose.claims[opening:])
    remark = prose.remark if claims == prose.claims else ""
    return Chapter(
        ChapterKey.BUSINESS, "The business", (replace(prose, claims=claims, remark=remark),)
    )


def what_it_sells(material: Material) -> list[Claim]:
    """From the opening of a discussion of results, or of a note."""
    for prose, excerpts in _places(material):
        if found := descriptions.what_it_sells(excerpts, prose.context):
            return [placed(excerpt, Subject.BUSINESS, prose.context) for excerpt in found]
    return []


def _undescribed_segments(material: Material, told: tuple[Claim, ...]) -> Iterator[Claim]:
    done: set[str | None] = set()
    for prose, excerpts in _places(material):
        context = prose.context
        done.update(context.parts.named(claim.topic or claim.text[:50]) for claim in told)
        for part, excerpt in descriptions.segments_described(excerpts, context).items():
            if part not in done and context.parts.is_a_segment(part):
                done.add(part)
                yield placed(excerpt, Subject.BUSINESS, context)


def _places(material: Material) -> Iterator[tuple[FilingProse, list[Excerpt]]]:
    """Of the newest report: its discussion, and each note that may describe the business."""
    context = next((c for c in material.current.contexts if c.filing.spec.is_periodic), None)
    if context is None or context.parsed is None:
        return
    prose, spec = FilingProse(context), context.filing.spec
    notes = (note for note in context.parsed.notes if _OF_THE_BUSINESS.search(note.title))
    discussion = [b for b in prose.paragraphs if spec.item(b.item or "").theme is Theme.DISCUSSION]
    for blocks in (discussion, *map(context.parsed.blocks_of, notes)):
        yield prose, substantive([each for block in blocks for each in prose.excerpts_of(block)])
