"""The chapters on how the company stands, from code's essentials and a writer's prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from tieout.core.forms import Theme
from tieout.core.periods.mentions import periods_in, years_in
from tieout.filings.models import Filing
from tieout.research.facts.models import sentence
from tieout.research.facts.sheets import HEADLINE
from tieout.research.facts.wording import capitalised, named
from tieout.research.models import Claim, Piece, Stage, Subject
from tieout.research.plan.pieces import BOTTOM_LINE
from tieout.research.plan.progress import Progress
from tieout.research.report.essentials import (
    capital,
    earnings_quality,
    guidance,
    highlights,
    matters,
    officers,
    preliminary,
    segments,
)
from tieout.research.report.essentials.record import CompanyRecord
from tieout.research.report.financial_table import quarterly_table
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.text.lists import listed

_MARGINS = ("gross_margin", "operating_income", "operating_margin")


class CurrentChapters:
    def __init__(self, progress: Progress, pieces: Sequence[Piece], record: CompanyRecord) -> None:
        self._progress = progress
        self._pieces = pieces
        self._record = record
        self._reader, self._current = record.reader, record.current
        self._period = record.reader.latest

    def bottom_line(self) -> Chapter:
        period, prose = self._period, self._written(Stage.INTRO, Subject.OVERVIEW)
        ahead = preliminary.results(self._record.releases, self._reader)
        # Beside newer figures, older ones per share may be from before a split.
        metrics = ("revenue", "net_income") if ahead else (*HEADLINE, "eps_diluted_adjusted")
        headline = sentence(self._reader.standard(m, period) for m in metrics) if period else []
        one_off = [c for c in self._one_offs[:1] if self._is_of_the_latest_period(c)]
        said = [claim for claim in prose.claims if not self._is_superseded(claim)]
        # The writer ends with what the company is, which never comes before the news.
        lead = said[:-1][:1]
        claims = (*ahead, *headline, *lead, *one_off, *self._targets[:1], *said[len(lead) :])
        remark = f"As of {self._progress.as_of}" if claims else ""
        return Chapter(ChapterKey.INTRO, BOTTOM_LINE, (replace(prose, claims=claims),), remark)

    def results(self) -> Chapter:
        period, prose = self._period, self._written(Stage.COMPANY, Subject.RESULTS)
        said = [claim for claim in prose.claims if not self._is_superseded(claim)]
        latest = [claim for claim in said if self._is_of_the_latest_period(claim)]
        earlier = [claim for claim in said if claim not in latest]
        if period is None:
            return Chapter(ChapterKey.RESULTS, "Results", tuple(self._by_filing(prose, said)))
        margins = sentence(self._reader.standard(metric, period) for metric in _MARGINS)
        table = quarterly_table(self._reader) if period.is_quarter else None
        parts = [replace(prose, claims=(*margins, *latest), table=table)]
        if earlier:
            parts.append(Part(tuple(earlier), "Earlier results"))
        title = f"The latest {'quarter' if period.is_quarter else 'year'}: {named(period)}"
        return Chapter(ChapterKey.RESULTS, title, tuple(parts))

    def guidance(self) -> Chapter:
        outcomes = guidance.outcomes(self._record.guidance, self._reader)
        return _chapter(ChapterKey.GUIDANCE, "Guidance", [*self._targets, *outcomes])

    def segments(self) -> Chapter:
        tables = segments.tables(self._reader, self._record.periods)
        releases = self._current.releases
        is_fresh = bool(releases) and self._is_since_the_period(releases[0].filing)
        own = highlights.repeated_highlights(releases) if is_fresh else []
        parts = (*tables, Part((*own, *self._current.latest(*matters.BACKLOG))))
        return Chapter(ChapterKey.SEGMENTS, "Segments and KPIs", parts)

    def earnings_quality(self) -> Chapter:
        claims = list(self._one_offs)
        if self._period:
            releases = self._record.releases
            claims[:0] = earnings_quality.from_figures(self._reader, self._period, releases)
        return _chapter(ChapterKey.QUALITY, "Earnings quality", claims)

    def capital(self) -> Chapter:
        reader, periods, current = self._reader, self._record.periods, self._current
        claims = [
            *_first(capital.balances(reader, period) for period in periods),
            *current.latest(matters.DEBT),
            *_first(capital.uses(reader, period) for period in periods),
            *current.latest(*matters.RETURNS, matters.DEALS),
            *self._commitments(),
        ]
        return _chapter(ChapterKey.CAPITAL, "Cash, debt and capital returned", claims)

    def risks(self) -> Chapter:
        prose = self._standing(Subject.RISKS)
        part = replace(prose, claims=(*self._concentration, *prose.claims))
        return Chapter(ChapterKey.RISKS, "Risks", (part,))

    def legal(self) -> Chapter:
        prose = self._standing(Subject.LEGAL)
        claims = tuple(
            c if self._is_of_the_latest_period(c) else replace(c, period=self._as_of(c))
            for c in prose.claims
            if not self._current.is_retold(c)
        )
        return Chapter(ChapterKey.LEGAL, "Legal matters", (replace(prose, claims=claims),))

    def management(self) -> Chapter:
        told = [
            claim
            for piece in self._events(of_officers=True)
            for claim in piece.claims
            if _A_MOVE.search(claim.text)
        ]
        changes = officers.change_of_chief(self._progress.company.name, self._current.contexts)
        claims = [*changes, *map(self._dated, told)]
        return _chapter(ChapterKey.MANAGEMENT, "Management changes", claims)

    def events(self) -> Chapter:
        parts = (
            replace(Part.of(piece, piece.title), remark=self._cited(piece.claims[0]).label)
            for piece in self._events(of_officers=False)
        )
        return Chapter(ChapterKey.EVENTS, "Other events", tuple(parts))

    def watch(self) -> Chapter:
        shown = {(c.accession, c.block_id) for claim in self._targets for c in claim.citations}
        in_numbers = [
            step.text
            for history in self._record.guidance.histories
            for step in history.steps
            if history.is_over or (step.source.accession, step.source.block_id) in shown
        ]

        def is_of_the_last_results(filing: Filing) -> bool:
            released = [r.quarter.end for r in self._record.releases if r.quarter]
            return self._is_since_the_period(filing) and all(filing.filed > end for end in released)

        def is_in_a_release(context: FilingContext, excerpt: Excerpt) -> bool:
            return bool(excerpt.block.exhibit) and is_of_the_last_results(context.filing)

        def is_ahead(context: FilingContext, excerpt: Excerpt) -> bool:
            block, filing = excerpt.block, context.filing
            is_discussed = (
                block.exhibit or filing.spec.item(block.item or "").theme is Theme.DISCUSSION
            )
            is_guidance = any(text in excerpt.text for text in in_numbers)
            is_fresh = bool(is_discussed) and is_of_the_last_results(filing)
            return is_fresh and not is_guidance and _looks_ahead(context, excerpt.text)

        claims = [
            *next(self._current.each(matters.WARNINGS, is_in_a_release), ()),
            *(claim for found in self._current.each(matters.PLANS, is_ahead) for claim in found),
        ]
        kept = [claim for claim in claims if not self._is_superseded(claim)]
        return _chapter(ChapterKey.WATCH, "What to watch", kept)

    def business(self) -> Chapter:
        return Chapter(ChapterKey.BUSINESS, "The business", (self._standing(Subject.BUSINESS),))

    def history(self) -> Chapter:
        prose = self._written(Stage.COMPANY, Subject.OVERVIEW)
        return Chapter(
            ChapterKey.HISTORY, "Earlier periods", tuple(self._by_filing(prose, prose.claims))
        )

    def context_of(self, filing: Filing) -> FilingContext:
        own = (s for s in self._current.contexts if s.filing.accession == filing.accession)
        return next(own, FilingContext(filing))

    def is_stale(self, claim: Claim) -> bool:
        """Whether a later filing has said otherwise, or more, on the same matter."""
        return self._is_superseded(claim) or self._current.is_outdated(claim)

    @cached_property
    def _one_offs(self) -> list[Claim]:
        return earnings_quality.one_offs(self._current)

    @cached_property
    def _targets(self) -> list[Claim]:
        return guidance.targets(self._record.guidance, self._reader)

    @cached_property
    def _concentration(self) -> list[Claim]:
        return self._current.latest(matters.CONCENTRATION)

    def _commitments(self) -> list[Claim]:
        quoted = self._current.latest(matters.COMMITMENTS)
        if self._period is None or any(map(self._is_of_the_latest_period, quoted)):
            return quoted
        return capital.commitments(self._reader, self._period) or quoted

    def _is_superseded(self, claim: Claim) -> bool:
        cited = claim.citations[0]
        if not self._progress.is_recent(self._cited(claim)):
            return True
        overtaken = self._record.guidance.superseding(cited.accession, cited.block_id)
        steps = (step for history in overtaken for step in history.steps[:-1])
        if any(step.text in cited.quote or cited.quote in step.text for step in steps):
            return True
        newer = (c for c in self._concentration if self._cited(c).filed > self._cited(claim).filed)
        return any(newer) and matters.CONCENTRATION.fits(claim.text.lower())

    def _written(self, stage: Stage, subject: Subject) -> Part:
        found = (Part.of(p) for p in self._pieces if (p.stage, p.subject) == (stage, subject))
        return next(found, Part(()))

    def _standing(self, subject: Subject) -> Part:
        """What still holds of a chapter's piece, which says from when it speaks."""
        prose = self._written(Stage.COMPANY, subject)
        claims = tuple(claim for claim in prose.claims if not self.is_stale(claim))
        labels = dict.fromkeys(f"the {self._cited(claim).label}" for claim in claims)
        return replace(prose, claims=claims, remark=f"From {listed(labels)}" if claims else "")

    def _by_filing(self, whole: Part, claims: Iterable[Claim]) -> Iterator[Part]:
        for filing, group in groupby(claims, self._cited):
            yield replace(whole, claims=tuple(group), heading=capitalised(filing.label))

    def _events(self, *, of_officers: bool) -> Iterator[Piece]:
        """One that is not grave is news only if it names an amount."""
        for step in self._progress.steps.values():
            if step.subject is not Subject.EVENT or step.filing is None:
                continue
            item = step.filing.spec.item(step.item)
            place = (step.filing.accession, step.title, Subject.EVENT)
            for piece in self._pieces:
                is_news = item.is_grave or any(claim.ticks for claim in piece.claims)
                is_wanted = (item.theme is Theme.OFFICER_CHANGE) == of_officers
                if (piece.accession, piece.title, piece.subject) == place and piece.claims:
                    yield from [piece] if is_news and is_wanted else ()

    def _dated(self, claim: Claim) -> Claim:
        return claim if years_in(claim.text) else replace(claim, period=self._as_of(claim))

    def _as_of(self, claim: Claim) -> str:
        return f"as of {self._cited(claim).filed}"

    def _cited(self, claim: Claim) -> Filing:
        return self._progress.filings[claim.citations[0].accession]

    def _is_of_the_latest_period(self, claim: Claim) -> bool:
        return self._is_since_the_period(self._cited(claim))

    def _is_since_the_period(self, filing: Filing) -> bool:
        return self._period is None or filing.filed > self._period.end


_A_MOVE = re.compile(
    r"\b(?:appoint(?:ed|s)|resign\w*|retir(?:e|ed|es|ing)\b|retirement (?:as|from|of)|elected"
    r"|step(?:s|ped|ping)? down|succe(?:ed|ssor)\w*|named (?!executive)|promoted|depart(?:ure|ed))"
)


def _chapter(key: ChapterKey, title: str, claims: Iterable[Claim]) -> Chapter:
    return Chapter(key, title, (Part(tuple(claims)),))


def _first(alternatives: Iterable[Iterable[Claim]]) -> list[Claim]:
    return next(filter(None, map(list, alternatives)), [])


def _looks_ahead(context: FilingContext, text: str) -> bool:
    """Whether it names a period that begins after the results, and soon."""
    return any(context.is_ahead(mention.when) for mention in periods_in(text))
