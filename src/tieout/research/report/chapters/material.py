"""What the chapters are made from, and whether a claim in it still holds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from tieout.filings.models import Filing
from tieout.research.facts.wording import day_named
from tieout.research.models import Claim, Piece, Stage, Subject
from tieout.research.plan.progress import Progress
from tieout.research.report.essentials import charges, guidance, matters
from tieout.research.report.essentials.exposures.finding import customers
from tieout.research.report.essentials.operations import drivers
from tieout.research.report.essentials.record import CompanyRecord
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.writers.quoting.context import FilingContext
from tieout.text.lists import listed


class Material:
    def __init__(self, progress: Progress, pieces: Sequence[Piece], record: CompanyRecord) -> None:
        self.progress = progress
        self.pieces = pieces
        self.record = record
        self.reader = record.reader
        self.current = record.current
        self.period = record.reader.latest

    @cached_property
    def one_offs(self) -> list[Claim]:
        return charges.one_offs(self.current)

    @cached_property
    def targets(self) -> list[Claim]:
        return guidance.targets(self.record.guidance, self.reader)

    @cached_property
    def drivers(self) -> list[Part]:
        filings = [(each, self.context_of(each.filing)) for each in self.record.rows]
        return drivers.of_growth(self.reader, self.period, filings) if self.period else []

    @cached_property
    def concentration(self) -> list[Claim]:
        return customers(self.current)

    def written(self, stage: Stage, subject: Subject) -> Part:
        found = (Part.of(p) for p in self.pieces if (p.stage, p.subject) == (stage, subject))
        return next(found, Part(()))

    def standing(self, subject: Subject) -> Part:
        """What still holds of a chapter's piece, which says from when it speaks."""
        prose = self.written(Stage.COMPANY, subject)
        return self.sourced(prose, (claim for claim in prose.claims if not self.is_stale(claim)))

    def sourced(self, prose: Part, shown: Iterable[Claim]) -> Part:
        """With these claims, and a remark that names their filings."""
        claims = tuple(shown)
        labels = dict.fromkeys(f"the {self.cited(claim).label}" for claim in claims)
        return replace(prose, claims=claims, remark=f"From {listed(labels)}" if claims else "")

    def is_stale(self, claim: Claim) -> bool:
        """Whether a later filing has said otherwise, or more, on the same matter."""
        return self.is_superseded(claim) or self.current.is_outdated(claim)

    def is_superseded(self, claim: Claim) -> bool:
        cited = claim.citations[0]
        if not self.progress.is_recent(self.cited(claim)):
            return True
        overtaken = self.record.guidance.superseding(cited.accession, cited.block_id)
        steps = (step for history in overtaken for step in history.steps[:-1])
        if any(step.text in cited.quote or cited.quote in step.text for step in steps):
            return True
        newer = (c for c in self.concentration if self.cited(c).filed > self.cited(claim).filed)
        return any(newer) and matters.CONCENTRATION.fits(claim.text.lower())

    def context_of(self, filing: Filing) -> FilingContext:
        own = (s for s in self.current.contexts if s.filing.accession == filing.accession)
        return next(own, FilingContext(filing))

    def cited(self, claim: Claim) -> Filing:
        return self.progress.filings[claim.citations[0].accession]

    def dated(self, claim: Claim) -> Claim:
        return replace(claim, period=f"as of {day_named(self.cited(claim).filed)}")

    def is_of_the_latest_period(self, claim: Claim) -> bool:
        return self.is_since_the_period(self.cited(claim))

    def is_since_the_period(self, filing: Filing) -> bool:
        return self.period is None or filing.filed > self.period.end


def chapter_of(key: ChapterKey, title: str, claims: Iterable[Claim]) -> Chapter:
    return Chapter(key, title, (Part(tuple(claims)),))
