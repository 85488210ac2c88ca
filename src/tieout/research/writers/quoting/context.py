"""What the rest of a filing tells of a sentence: its period, its age and its size."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property

from tieout.core.amounts.prose import measured_in
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import periods_in, years_in
from tieout.core.periods.models import Period, When, month_end
from tieout.filings.models import Filing
from tieout.financials.calendars import calendar_of_filing
from tieout.parsing.models import ParsedFiling
from tieout.research.facts.models import FactSheet
from tieout.research.facts.wording import named
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.parts import CompanyParts, letters
from tieout.research.writers.quoting.sums import BareSums
from tieout.text import sentences

_FISCAL = re.compile(r"(?i)fiscal|fy")
_UNSPACED = re.compile(r"(?<=[a-z]{3}\.)(?=[A-Z][a-z])")
"""Between two sentences that the filer ran together."""
_COMPARED = re.compile(r"(?i),? (?:as )?(?:compared|vs|versus)")
_AGAINST = re.compile(
    r"\b(?:compared (?:to|with)|(?:increase|decrease|up|down)\S* (?:\S+ )?(?:from|over))"
    r" (?:the (?:same|comparable) period (?:in|of) )?$"
)
_OPENS = re.compile(r"(?:In|During) ")
_YEAR_SO_FAR = re.compile(r"(?i)year[- ]to[- ]date|(?:six|nine)[- ]months?|first half")
_A_QUARTER = re.compile(r"(?i)quarter\b|\bthree[- ](?:and|months?)|\bthree- ")
_OPENS_ON_A_QUARTER = re.compile(r"(?i)(?:(?:for|in|during) the )?(?:fourth )?quarter\b")
_LONGEST_HEADING = 90
_ABOUT_THE_SAME_END = timedelta(days=20)


@dataclass(frozen=True)
class FilingContext:
    filing: Filing
    facts: FactSheet = field(default_factory=FactSheet)
    parsed: ParsedFiling | None = None
    by_movement: bool = False
    """Parts are weighed by how far their revenue moved, and not by its size."""

    @cached_property
    def parts(self) -> CompanyParts:
        return CompanyParts(self.facts, self.parsed, self.by_movement)

    def is_its(self, name: str) -> bool:
        """Whether the name is the company's own, or the start of it."""
        company = letters((self.parsed and self.parsed.cover.company) or "").removeprefix("the")
        return company.startswith(letters(name))

    @cached_property
    def bare_sums(self) -> BareSums:
        return BareSums(self.parsed)

    @cached_property
    def _calendar(self) -> FiscalCalendar:
        return calendar_of_filing(self.parsed) if self.parsed else FiscalCalendar()

    def period_of(self, excerpt: Excerpt) -> str:
        """What a sentence about results is of, unless it says so itself."""
        reported = self.facts.period or self._calendar.latest
        end = reported.end if reported else self.filing.period_end or self.filing.filed
        fiscal_year = reported.fiscal_year if reported else self.filing.fiscal_year
        if any(str(year) in excerpt.text for year in (end.year, fiscal_year)):
            return ""
        if self.filing.spec.is_annual and not re.search(r"(?i)quarter", excerpt.text):
            if reported and not reported.is_quarter:
                return named(reported)
            return self.filing.label.partition(" for ")[2]
        ending = (
            p for p in self._periods_around(excerpt) if abs(p.end - end) < _ABOUT_THE_SAME_END
        )
        is_of_the_quarter = self.filing.spec.is_interim and self._span_said(excerpt) is _A_QUARTER
        if reported and reported.is_quarter and is_of_the_quarter:
            return named(reported)
        if period := next(ending, None):
            return named(period)
        # After a first quarter, the words could as well be about the year so far.
        if reported and reported.is_quarter and self._is_of_one_period(reported):
            return named(reported)
        return f"from the {self.filing.label}"

    def is_of_another_span(self, excerpt: Excerpt) -> bool:
        """A 10-Q's year so far, or a 10-K's last quarter, would be taken for its own period."""
        if self.filing.spec.is_interim:
            return self._span_said(excerpt) is _YEAR_SO_FAR
        openings = (*excerpt.block.path[-1:], excerpt.block.text, excerpt.text)
        return self.filing.spec.is_annual and any(map(_OPENS_ON_A_QUARTER.match, openings))

    def _span_said(self, excerpt: Excerpt) -> re.Pattern[str] | None:
        spans = (_A_QUARTER, _YEAR_SO_FAR)
        return next((s for text in _outwards(excerpt) for s in spans if s.search(text)), None)

    def last_day(self, when: When) -> date:
        """Of a period that is named with its year."""
        assert when.year
        period = None if when.month else self._calendar.resolve(when, ahead=True)
        month = when.month or 3 * (when.quarter or 0) or when.months or 12
        return period.end if period else when.date or month_end(when.year, min(month, 12))

    def _is_of_one_period(self, reported: Period) -> bool:
        is_mid_year_release = self.filing.spec.is_current and reported.fiscal_period != "Q4"
        return reported.fiscal_period == "Q1" or is_mid_year_release

    def _periods_around(self, excerpt: Excerpt) -> Iterator[Period]:
        for text in _outwards(excerpt):
            for mention in periods_in(text):
                period = self._calendar.resolve(mention.when)
                if period and period.months >= 3:
                    yield period

    def age(self, excerpt: Excerpt) -> int:
        """By how many years the oldest of its sentences and headings is before the period."""
        # An MD&A may repeat last year's discussion, dated only by a heading: "2023 vs. 2022".
        headings = (h for h in excerpt.block.path if len(h) <= _LONGEST_HEADING)
        texts = [*headings, *sentences.split(_UNSPACED.sub(" ", excerpt.text))]
        if not years_in(excerpt.text):
            # It goes on about whatever year its paragraph last named.
            texts += [
                s for s in sentences.split(excerpt.block.text[: excerpt.start]) if years_in(s)
            ][-1:]
        return max(map(self.age_of, texts))

    def age_of(self, text: str) -> int:
        """By the year that it opens with, or else by the latest that it names."""
        end = self.filing.period_end or self.filing.filed
        ages = []
        for mention in periods_in(text) if years_in(text) else ():
            when = mention.when
            if when.year is None:
                continue
            is_fiscal = _FISCAL.search(text, mention.start, mention.end)
            if when.day and when.month == end.month:
                this_year = end.year
            elif not when.day and (is_fiscal or _COMPARED.match(text, mention.end)):
                # A retailer's year that ends in January may be named for the year before.
                this_year = self.filing.fiscal_year or (end - timedelta(days=60)).year
            else:
                this_year = (end - timedelta(days=350)).year
            # "Down from 2023" is said of 2024.
            is_a_base = _AGAINST.search(text, 0, mention.start) is not None
            ages.append(this_year - when.year - is_a_base)
            if _OPENS.fullmatch(text, 0, mention.start) and text[mention.end :].startswith(", "):
                break
        return max(min(ages, default=0), 0)

    def materiality(self, text: str, most: float = 1) -> float:
        """Its largest amount against revenue: 1 at a tenth, and -1 at a thousandth or less."""
        money = (amount for amount in measured_in(text) if amount.currency and amount.scale > 1)
        amounts = [float(abs(amount.value)) for amount in money]
        # The others of such a list are of earlier years.
        amounts = amounts[:1] if "respectively" in text else amounts
        revenue = self.facts.of("revenue")
        if not any(amounts) or revenue is None or revenue.amount.value <= 0:
            return 0
        return max(-1, min(math.log10(100 * max(amounts) / float(revenue.amount.value)), most))


def is_of_the_year_so_far(text: str) -> bool:
    return bool(_YEAR_SO_FAR.search(text)) and not _A_QUARTER.search(text)


def _outwards(excerpt: Excerpt) -> tuple[str, ...]:
    """The sentence, then its paragraph so far, then its headings."""
    before = reversed(sentences.split(excerpt.block.text[: excerpt.start]))
    return (excerpt.text, *before, *reversed(excerpt.block.path))
