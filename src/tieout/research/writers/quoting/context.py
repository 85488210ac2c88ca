"""What the rest of a filing tells of a sentence: its age, its size, and the segment it is about."""

import math
import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property, lru_cache

from tieout.core.amounts.prose import measured_in
from tieout.core.figures import ScopeKind
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import periods_in, years_in
from tieout.core.periods.models import Period, When, month_end
from tieout.filings.models import Filing
from tieout.financials.calendars import calendar_of_filing
from tieout.financials.figures.parts import is_leftover
from tieout.parsing.models import Block, ParsedFiling
from tieout.research.facts.models import FactSheet, SheetFact
from tieout.research.facts.wording import named
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.part_headings import parts_by_heading
from tieout.research.writers.quoting.sums import BareSums
from tieout.text import sentences
from tieout.text.clauses import terms_of
from tieout.text.modality import CAUSE

_FISCAL = re.compile(r"(?i)fiscal|fy")
_UNSPACED = re.compile(r"(?<=[a-z]{3}\.)(?=[A-Z][a-z])")
"""Between two sentences that the filer ran together."""
_COMPARED = re.compile(r"(?i),? (?:as )?(?:compared|vs|versus)")
_AGAINST = re.compile(
    r"\b(?:compared (?:to|with)|(?:increase|decrease|up|down)\S* (?:\S+ )?(?:from|over))"
    r" (?:the (?:same|comparable) period (?:in|of) )?$"
)
_OPENS = re.compile(r"(?:In|During) ")
_AROUND_A_NAME = re.compile(
    r"(?i)\(.*?\)|\b(?:segments?|financial|results|of operations|earnings|revenues?|net sales)\b"
)
_SHORT_NAME = re.compile(r" \((?:the )?[“\"]?([A-Z][a-z]?[A-Z]{1,5})[”\"]?\)")
_YEAR_SO_FAR = re.compile(r"(?i)year[- ]to[- ]date|(?:six|nine)[- ]months?|first half")
_A_QUARTER = re.compile(r"(?i)quarter\b|\bthree[- ](?:and|months?)|\bthree- ")
_OPENS_ON_A_QUARTER = re.compile(r"(?i)(?:(?:for|in|during) the )?(?:fourth )?quarter\b")
_SUBJECT_LENGTH, _OPENING_LENGTH = 90, 50
_ABOUT_THE_SAME_END = timedelta(days=20)
# What was sold explains more than where it was sold.
_OF_A_REGION = 0.7


@dataclass(frozen=True)
class FilingContext:
    filing: Filing
    facts: FactSheet = field(default_factory=FactSheet)
    parsed: ParsedFiling | None = None
    by_movement: bool = False
    """Parts are weighed by how far their revenue moved, and not by its size."""

    @cached_property
    def parts(self) -> Mapping[str, float]:
        """Segments, product lines and regions by name, each weighed from 0 to 1."""
        weights: dict[str, float] = {}
        for kind in ScopeKind:
            facts = [f for f in self.facts.facts if f.part and f.part.kind is kind]
            sizes = self._sizes([fact for fact in facts if fact.metric == "revenue"])
            share = _OF_A_REGION if kind is ScopeKind.GEOGRAPHY else 1
            for name, size in sizes.items():
                weights.setdefault(name, share * float(size / (max(sizes.values()) or 1)))
        unsized = (name for name in self.facts.segments if not is_leftover(name))
        return dict.fromkeys(unsized, 0.0) | weights

    @cached_property
    def terms_of_parts(self) -> frozenset[str]:
        return terms_of(" ".join(self.parts))

    def share_of(self, part: str) -> float | None:
        """Of the whole company's revenue."""
        whole, own = self.facts.of("revenue"), self._revenue_of(part)
        if not (whole and own) or whole.amount.value <= 0:
            return None
        return float(own.amount.value / whole.amount.value)

    def is_slight(self, part: str, least: float) -> bool:
        """Beside segments that have figures, a name with none is a unit within one."""
        share = self.share_of(part)
        return any(map(self.share_of, self.facts.segments)) if share is None else share < least

    def is_a_segment(self, part: str) -> bool:
        return part in self.facts.segments

    def is_its(self, name: str) -> bool:
        """Whether the name is the company's own, or the start of it."""
        company = letters((self.parsed and self.parsed.cover.company) or "").removeprefix("the")
        return company.startswith(letters(name))

    def names_of(self, part: str) -> list[str]:
        return [part, *(alias for alias, name in self._aliases.items() if name == part)]

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """The other name that a filing gives a part, as in "Commercial Airplanes (BCA)"."""
        by_letters = {letters(name): name for name in self.parts}
        found: dict[str, str] = {}
        for block in self.parsed.blocks if self.parsed and self.parts else ():
            for defined in _SHORT_NAME.finditer(block.text):
                before = block.text[max(defined.start() - _SUBJECT_LENGTH, 0) : defined.start()]
                words = _words(before.removesuffix("segment"))
                endings = ("".join(words[at:]) for at in range(len(words)))
                if name := next(filter(None, map(by_letters.get, endings)), None):
                    found.setdefault(defined[1], name)
        return found

    def _revenue_of(self, part: str) -> SheetFact | None:
        own = (f for f in self.facts.facts if f.part and f.part.name == part)
        return next((fact for fact in own if fact.metric == "revenue"), None)

    def _sizes(self, revenues: list[SheetFact]) -> dict[str, Decimal]:
        named_parts = {f.part.name: f for f in revenues if f.part and not is_leftover(f.part.name)}
        if not self.by_movement:
            return {name: abs(fact.amount.value) for name, fact in named_parts.items()}
        moves = {
            name: fact.amount.value - (fact.year_ago or fact).amount.value
            for name, fact in named_parts.items()
        }
        trend = sum(moves.values())
        # A part that goes against the trend is news even when it is small.
        return {name: abs(move) * (3 if move * trend < 0 else 1) for name, move in moves.items()}

    @cached_property
    def bare_sums(self) -> BareSums:
        return BareSums(self.parsed)

    @cached_property
    def _headings(self) -> list[Block]:
        return [block for block in self.parsed.blocks if block.level] if self.parsed else []

    @cached_property
    def _parts_by_heading(self) -> list[str | None]:
        return parts_by_heading(self._headings, self.part_headed)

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
        headings = (h for h in excerpt.block.path if len(h) <= _SUBJECT_LENGTH)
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

    def part_named(self, text: str) -> str | None:
        """The part of the business that a sentence or a heading has for its subject."""
        subject = re.split(CAUSE, text, maxsplit=1)[0][:_SUBJECT_LENGTH]
        words = _words(subject)
        runs = {"".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, i + 8)}
        found = [name for name in self.parts if letters(name) in runs]
        found += (self._aliases[w] for w in re.findall(r"\w+", subject) if w in self._aliases)
        return max(found, key=len, default=None)

    def part_around(self, excerpt: Excerpt) -> str | None:
        """The part that it stands under, by its headings or by the opening of its paragraph."""
        block = excerpt.block
        if opening := self.part_named(block.text[: min(excerpt.start, _OPENING_LENGTH)]):
            return opening
        return self.part_at(block)

    def part_at(self, block: Block) -> str | None:
        """The part that a block stands under, by its headings."""
        above = bisect(self._headings, block.id, key=lambda heading: heading.id) - 1
        if above < 0:
            return None
        heading = self._headings[above]
        is_in_section = (heading.item, heading.exhibit) == (block.item, block.exhibit)
        return self._parts_by_heading[above] if is_in_section else None

    def part_headed(self, heading: str) -> str | None:
        """The part that a heading names and says no more of, as in "Cloud Segment"."""
        bare = letters(_AROUND_A_NAME.sub("", heading))
        tickers = self.parsed.cover.tickers if self.parsed else ()
        unbranded = (letters(heading[len(t) :]) for t in tickers if heading.startswith(f"{t} "))
        initials = "".join(word[0] for word in _words(heading))
        last = letters(re.split("[—–:]| - ", heading.strip(" .:"))[-1])
        readings = {bare, last, *unbranded}
        for name in self.parts:
            is_abbreviated = name.isupper() and letters(name) == initials
            if is_abbreviated or letters(name) in readings:
                return name
        part = self.part_named(heading) if len(heading) <= _OPENING_LENGTH else None
        return part if part and self.parts[part] and bare.startswith(letters(part)) else None


def is_of_the_year_so_far(text: str) -> bool:
    return bool(_YEAR_SO_FAR.search(text)) and not _A_QUARTER.search(text)


def _outwards(excerpt: Excerpt) -> tuple[str, ...]:
    """The sentence, then its paragraph so far, then its headings."""
    before = reversed(sentences.split(excerpt.block.text[: excerpt.start]))
    return (excerpt.text, *before, *reversed(excerpt.block.path))


@lru_cache(maxsize=4096)
def letters(name: str) -> str:
    """What is left of a name however it is spaced and joined."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z0-9]+", text.lower()) if word != "and"]
