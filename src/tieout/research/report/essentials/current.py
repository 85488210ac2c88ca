"""The filings that tell how things stand: the latest annual report, and all that followed it."""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from functools import cached_property, partial
from itertools import takewhile

from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme
from tieout.core.periods.mentions import periods_in, years_in
from tieout.filings.models import Filing
from tieout.parsing.models import Block, BlockKind
from tieout.research.facts.wording import quotation
from tieout.research.models import Citation, Claim, Subject
from tieout.research.writers.protocol import Passage
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt, excerpts
from tieout.research.writers.quoting.informativeness import likeness, substantive
from tieout.research.writers.quoting.questions import AnalystQuestion
from tieout.research.writers.quoting.ranking import answers_to
from tieout.research.writers.quoting.sections import placed
from tieout.research.writers.quoting.sums import with_scales_marked
from tieout.text import sentences

_PROSE = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
_UNTOLD = (Theme.EXHIBITS, Theme.MARKET_RISK, Theme.CONTROLS)
_SAME_PARAGRAPH = 0.6
_NAME = re.compile(r"(?<=[a-z,] )“?([A-Z][\w-]+ [A-Z][\w-]+)")
_AN_INSTITUTION = re.compile(
    r"Court|Commission|Department|District|Circuit|States|Union|Company|Board|Annual|Class|Inc"
)
_REVERSAL = re.compile(r"\b(?:rescind(?:ed)?|repealed|vacated|withdr[ae]wn?|struck down)\b")


class CurrentFilings:
    def __init__(self, contexts: Sequence[FilingContext]) -> None:
        """Each with its parse and its fact sheet, the newest first."""
        self.contexts = contexts
        self._read = [FilingProse(context) for context in contexts]

    @property
    def releases(self) -> list["FilingProse"]:
        return [p for p in self._read if p.filing.spec.is_current and p.context.facts.period]

    @property
    def reports(self) -> list["FilingProse"]:
        return [prose for prose in self._read if prose.filing.spec.is_periodic]

    @property
    def since_the_last_report(self) -> list["FilingProse"]:
        return list(takewhile(lambda prose: prose.filing.spec.is_current, self._read))

    def since(self, day: date) -> "CurrentFilings":
        later = copy(self)
        later._read = [prose for prose in self._read if prose.filing.filed > day]
        return later

    def latest(self, *matters: AnalystQuestion) -> list[Claim]:
        """For each matter, what the newest filing that speaks of it says."""
        claims: list[Claim] = []
        for matter in matters:
            claims += next(filter(None, (prose.answers(matter) for prose in self._read)), ())
        return claims

    def each(
        self,
        matter: AnalystQuestion,
        is_wanted: Callable[[FilingContext, Excerpt], bool] | None = None,
    ) -> Iterator[list[Claim]]:
        """What each filing says of it, where that is anything."""
        return filter(None, (prose.answers(matter, is_wanted) for prose in self._read))

    def is_retold(self, claim: Claim) -> bool:
        """Whether a later report has a version of one of its paragraphs, or its heading."""
        later = self._after(claim.citations[0])
        headings = (block.text for prose in later for block in prose.blocks if block.level)
        if claim.topic and any(_is_headed(claim.topic, heading) for heading in headings):
            return True
        by_paragraph = {cited.block_id: cited for cited in claim.citations}
        return any(any(self._later_versions(cited)) for cited in by_paragraph.values())

    def is_outdated(self, claim: Claim) -> bool:
        """Whether it has been reversed, or a later report has its paragraph with other news."""
        cited = claim.citations[0]
        names = {name for name in _NAME.findall(claim.text) if not _AN_INSTITUTION.search(name)}
        own = [prose for prose in self._read if prose.filing.parse_id == cited.parse_id]
        reversals = (each for prose in (*own, *self._after(cited)) for each in prose.reversals)
        told = " ".join(citation.quote for citation in claim.citations)
        if any(name in each and each not in told for each in reversals for name in names):
            return True
        for old, new in self._later_versions(cited):
            return cited.quote not in new or not _dates(new) <= _dates(old)
        return False

    def _after(self, cited: Citation) -> list["FilingProse"]:
        """The reports since the one cited, the newest first."""
        own = (p.filing.filed for p in self._read if p.filing.parse_id == cited.parse_id)
        since = next(own, date.max)
        return [p for p in self._read if p.filing.filed > since and p.filing.spec.is_periodic]

    def _later_versions(self, cited: Citation) -> Iterator[tuple[str, str]]:
        for later in self._after(cited):
            own = next(p for p in self._read if p.filing.parse_id == cited.parse_id)
            old = own.blocks[cited.block_id].text
            texts = (block.text for block in later.paragraphs)
            closest = max(texts, key=partial(likeness, old), default="")
            if likeness(old, closest) >= _SAME_PARAGRAPH:
                yield old, closest


class FilingProse:
    """The paragraphs of one filing, wherever they stand in it."""

    def __init__(self, context: FilingContext) -> None:
        assert context.parsed
        self.context = context
        self.filing: Filing = context.filing
        self.blocks = context.parsed.blocks
        self._excerpts: dict[int, list[Excerpt]] = {}

    @cached_property
    def paragraphs(self) -> list[Block]:
        assert self.context.parsed
        in_notes = {id_ for note in self.context.parsed.notes for id_ in note.block_ids}

        def is_told(block: Block) -> bool:
            if block.exhibit or block.id in in_notes:
                return True
            return block.item is not None and self.filing.spec.item(block.item).theme not in _UNTOLD

        return [block for block in self.blocks if block.kind in _PROSE and is_told(block)]

    @cached_property
    def reversals(self) -> list[str]:
        """Its sentences that tell of something undone."""
        texts = (block.text for block in self.paragraphs if _REVERSAL.search(block.text))
        told = (sentence for text in texts for sentence in sentences.split(text))
        return [each for each in told if _REVERSAL.search(each) and years_in(each)]

    @cached_property
    def _lowered(self) -> dict[int, str]:
        prose = (*(b for b in self.blocks if b.kind in _PROSE and b.item), *self.paragraphs)
        in_full = self.context.bare_sums.in_full
        return {block.id: in_full(block.text, block.id).lower() for block in prose}

    def mentioning(self, pattern: str, anywhere: bool = False) -> Iterator[Excerpt]:
        """Those of the paragraphs that match. `anywhere` takes in the Item on market risk."""
        sought = re.compile(pattern)
        for id_ in self._lowered if anywhere else (block.id for block in self.paragraphs):
            if sought.search(self._lowered[id_]):
                yield from (e for e in self.excerpts_of(self.blocks[id_]) if not e.needs_heading)

    def answers(
        self,
        matter: AnalystQuestion,
        is_wanted: Callable[[FilingContext, Excerpt], bool] | None = None,
    ) -> list[Claim]:
        context, mentions = self.context, self.mentioning(matter.needs[0])
        candidates = [e for e in mentions if is_wanted is None or is_wanted(context, e)]
        current = [excerpt for excerpt in substantive(candidates) if not context.age(excerpt)]
        found = answers_to([matter], current, context)
        one_a_paragraph = {excerpt.position: excerpt for excerpt in reversed(found)}
        return [self.claim_of(excerpt) for excerpt in found if excerpt in one_a_paragraph.values()]

    def passage_of(self, block: Block) -> Passage:
        filing = self.filing
        assert filing.parse_id is not None
        citation = Citation(filing.accession, filing.parse_id, block.id, block.text)
        return Passage(block.text, (citation,), "", filing, Subject.OVERVIEW, block)

    def excerpts_of(self, block: Block) -> list[Excerpt]:
        if block.id not in self._excerpts:
            self._excerpts[block.id] = [
                replace(e, text=self.context.bare_sums.in_full(e.text, block.id), position=block.id)
                for e in excerpts([self.passage_of(block)])
            ]
        return self._excerpts[block.id]

    def claim_of(self, excerpt: Excerpt) -> Claim:
        """A sentence that names no year is dated by its filing, unless it is about results."""
        excerpt = replace(excerpt, text=with_scales_marked(excerpt.text, excerpt.citations))
        if years_in(excerpt.text):
            return quotation(excerpt.text, excerpt.citations, self._segment(excerpt))
        if self.filing.spec.is_current and periods_in(excerpt.text):
            return placed(excerpt, Subject.EARNINGS, self.context)
        claim = quotation(excerpt.text, excerpt.citations, self._segment(excerpt))
        return replace(claim, period=f"from the {self.filing.label}")

    def _segment(self, excerpt: Excerpt) -> str:
        heading = excerpt.block.path[-1] if excerpt.block.path else ""
        is_said = self.context.parts.named(excerpt.text) or not measured_in(excerpt.text)
        if is_said or heading.endswith("."):
            return ""
        is_discussed = self.filing.spec.item(excerpt.block.item or "").theme is Theme.DISCUSSION
        around = self.context.parts.around(excerpt) if is_discussed else None
        segment = around if around in self.context.facts.segments else None
        return segment or self.context.parts.headed(heading) or ""


def _is_headed(topic: str, heading: str) -> bool:
    return heading.strip(" .:–—-").lower() == topic.lower()


def _dates(text: str) -> set[tuple[int | None, int | None]]:
    return {(m.when.year, m.when.month) for m in periods_in(text) if m.when.year and m.when.month}
