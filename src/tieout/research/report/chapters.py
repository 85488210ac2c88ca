"""The chapters on how the company stands, from code's essentials and a writer's prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from tieout.core.amounts.prose import measured_in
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
    charges,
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
_OF_A_LENDER = ("net_interest_income", "credit_loss_provision", "net_interest_margin")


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
        said = [claim for claim in prose.claims if not self._is_superseded(claim)]
        # The writer ends with what the company is, which never comes before the news.
        business = self._written(Stage.COMPANY, Subject.BUSINESS).claims
        has_identity = said and business and (said[-1].is_by_model or said[-1] in business)
        identity = [said.pop()] if has_identity else self._current.identity()
        claims = (
            *ahead,
            *headline,
            *self._behind_the_profit(),
            *said[:2],
            *self._targets[:1],
            *[claim for claim in self._moves if _A_CHIEF_GOES.search(claim.text)][:1],
            *said[2:],
            *identity,
        )
        remark = f"As of {self._progress.as_of}" if claims else ""
        return Chapter(ChapterKey.INTRO, BOTTOM_LINE, (replace(prose, claims=claims),), remark)

    def results(self) -> Chapter:
        period, prose = self._period, self._written(Stage.COMPANY, Subject.RESULTS)
        said = [claim for claim in prose.claims if not self._is_superseded(claim)]
        latest = [claim for claim in said if self._is_of_the_latest_period(claim)]
        earlier = [claim for claim in said if claim not in latest]
        if period is None:
            return Chapter(ChapterKey.RESULTS, "Results", tuple(self._by_filing(prose, said)))
        lines = _OF_A_LENDER if self._reader.is_a_lender(period) else _MARGINS
        margins = sentence(
            self._reader.standard(key, period) for key in (*lines, "ebitda_adjusted")
        )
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
        reader, period, current = self._reader, self._period, self._current
        parts = list(segments.tables(reader, self._record.periods))
        parts += segments.own_measures(reader, period) if period else ()
        releases = current.releases
        is_fresh = bool(releases) and self._is_since_the_period(releases[0].filing)
        own = highlights.repeated_highlights(releases) if is_fresh else []
        backlog = capital.backlog(reader, period) if period else []
        parts.append(Part((*own, *backlog, *current.latest(*matters.BACKLOG))))
        return Chapter(ChapterKey.SEGMENTS, "Segments and KPIs", tuple(parts))

    def earnings_quality(self) -> Chapter:
        reader, period, claims = self._reader, self._period, self._one_offs
        if period:
            claims = [
                *earnings_quality.from_figures(reader, period, self._record.releases),
                *charges.swings(reader, period),
                *claims,
                *earnings_quality.tax_reason(reader, period, self._current),
                *earnings_quality.below_operations(reader, period, self._current),
                *earnings_quality.cash_flow_reason(reader, period, self._current),
            ]
        return _chapter(ChapterKey.QUALITY, "Earnings quality", claims)

    def capital(self) -> Chapter:
        reader, periods, current = self._reader, self._record.periods, self._current
        sheets = [context.facts for context in current.contexts]
        # Code states what was bought back in the year so far, but not in a later quarter alone.
        so_far = self._period and reader.to_date("buybacks", self._period)
        is_stated = so_far and so_far.period.months == (self._period and self._period.months)
        claims = [
            *_first(capital.balances(reader, period, sheets) for period in periods),
            *current.latest(matters.RUNWAY, matters.DEBT, matters.EQUITY_RAISED),
            *_first(capital.uses(reader, period) for period in periods),
            *(capital.share_count(reader, self._period) if self._period else ()),
            *([] if is_stated else current.latest(matters.REPURCHASED)),
            *current.latest(*matters.RETURNS, matters.DEALS, matters.SEPARATED),
            *self._commitments(),
        ]
        return _chapter(ChapterKey.CAPITAL, "Cash, debt and capital returned", claims)

    def risks(self) -> Chapter:
        prose = self._standing(Subject.RISKS)
        is_told = any("tariff" in claim.text for claim in prose.claims)
        trade = [] if is_told else self._current.latest(matters.TRADE)
        part = replace(prose, claims=(*self._concentration, *prose.claims, *trade))
        return Chapter(ChapterKey.RISKS, "Risks", (part,))

    def legal(self) -> Chapter:
        prose = self._standing(Subject.LEGAL)
        claims = tuple(
            c if self._is_of_the_latest_period(c) else replace(c, period=self._as_of(c))
            for c in prose.claims
            if not self._current.is_retold(c)
        )
        claims = (*self._current.latest(matters.LEGAL_EXPOSURE), *claims)
        return Chapter(ChapterKey.LEGAL, "Legal matters", (replace(prose, claims=claims),))

    def management(self) -> Chapter:
        return _chapter(ChapterKey.MANAGEMENT, "Management changes", self._moves)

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
            is_a_plan = not is_guidance and not excerpt.leans
            return is_fresh and is_a_plan and _looks_ahead(context, excerpt.text)

        latest = self._current.since(self._period.end) if self._period else self._current
        claims = [
            *next(self._current.each(matters.WARNINGS, is_in_a_release), ()),
            *latest.latest(matters.SINCE_THE_PERIOD, matters.PENDING),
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
        return charges.one_offs(self._current)

    @cached_property
    def _moves(self) -> list[Claim]:
        """Of officers. One director more or less changes little."""
        said = (claim for piece in self._events(of_officers=True) for claim in piece.claims)
        told = (c for c in said if _A_MOVE.search(c.text) and _AN_OFFICER.search(c.text))
        chiefs = officers.change_of_chief(self._progress.company.name, self._current.contexts)
        return [*chiefs, *map(self._dated, told)]

    def _behind_the_profit(self) -> list[Claim]:
        """What the headline's profit would mislead without, whatever management's reasons."""
        reader, period = self._reader, self._period
        if period is None:
            return []
        recent = filter(self._is_of_the_latest_period, self._one_offs)
        item = charges.behind_the_profit(recent, reader, period)
        tax = earnings_quality.tax_reason(reader, period, self._current)
        return [*earnings_quality.with_minorities(reader, period), *(item or tax)]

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
            if not self._progress.is_recent(step.filing):
                continue
            item = step.filing.spec.item(step.item)
            place = (step.filing.accession, step.title, Subject.EVENT)
            for piece in self._pieces:
                is_wanted = (item.theme is Theme.OFFICER_CHANGE) == of_officers
                if (piece.accession, piece.title, piece.subject) == place and is_wanted:
                    news = tuple(c for c in piece.claims if item.is_grave or _names_a_sum(c))
                    yield from [replace(piece, claims=news)] if news else ()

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
_AN_OFFICER = re.compile(r"(?i)\b(?:chief|president|chair\w*|c[efo]o|general counsel)\b")
_A_CHIEF_GOES = re.compile(r"(?i)\bas (?:\S+ ){0,4}(?:chief executive|ceo\b)")


def _names_a_sum(claim: Claim) -> bool:
    """Or a cut in staff. A dividend per share is declared every quarter."""
    amounts = list(measured_in(claim.text))
    is_of_staff = bool(amounts) and "workforce" in claim.text
    return is_of_staff or any(amount.currency and amount.value >= 10**5 for amount in amounts)


def _chapter(key: ChapterKey, title: str, claims: Iterable[Claim]) -> Chapter:
    return Chapter(key, title, (Part(tuple(claims)),))


def _first(alternatives: Iterable[Iterable[Claim]]) -> list[Claim]:
    return next(filter(None, map(list, alternatives)), [])


def _looks_ahead(context: FilingContext, text: str) -> bool:
    """Whether it names a period that begins after the results, and soon."""
    return any(context.is_ahead(mention.when) for mention in periods_in(text))
