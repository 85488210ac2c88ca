"""What the rest of a filing tells of a sentence: its age, its size, and the segment it is about."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from tieout.core.amounts.prose import measured_in
from tieout.core.periods.mentions import periods_in, years_in
from tieout.filings.models import Filing
from tieout.parsing.models import Block
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.text import sentences
from tieout.text.modality import CAUSE

_FISCAL = re.compile(r"(?i)fiscal|fy")
_COMPARED = re.compile(r"(?i),? (?:as )?(?:compared|vs|versus)")
_SUBJECT_LENGTH, _OPENING_LENGTH = 90, 50


@dataclass(frozen=True)
class Setting:
    filing: Filing
    revenue: float | None = None
    parts: Mapping[str, float] = field(default_factory=dict)
    """Segments and product lines by name, each weighed from 0 to 1."""
    headings: Sequence[Block] = ()
    """Of the section, in reading order."""

    def age(self, excerpt: Excerpt) -> int:
        """By how many years the oldest of its sentences and headings is before the period."""
        # An MD&A may repeat last year's discussion, dated only by a heading: "2023 vs. 2022".
        headings = (h for h in excerpt.block.path if len(h) <= _SUBJECT_LENGTH)
        return max(self._age(text) for text in (*headings, *sentences.split(excerpt.text)))

    def _age(self, text: str) -> int:
        """By the latest year that it names."""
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
            ages.append(this_year - when.year)
        return max(min(ages, default=0), 0)

    def materiality(self, text: str) -> float:
        """Its largest amount against revenue: 1 at a tenth or more, -1 at a thousandth or less."""
        money = (amount for amount in measured_in(text) if amount.currency and amount.scale > 1)
        amounts = [float(abs(amount.value)) for amount in money]
        if not any(amounts) or not self.revenue or self.revenue < 0:
            return 0
        return max(-1, min(math.log10(100 * max(amounts) / self.revenue), 1))

    def part_named(self, text: str) -> str | None:
        """The part of the business that a sentence or a heading has for its subject."""
        subject = re.split(CAUSE, text, maxsplit=1)[0][:_SUBJECT_LENGTH]
        words = _words(subject)
        runs = {"".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, i + 8)}
        named = [name for name in self.parts if letters(name) in runs]
        return max(named, key=len, default=None)

    def part_around(self, excerpt: Excerpt) -> str | None:
        """The part that it stands under, by its headings or by the opening of its paragraph."""
        block = excerpt.block
        if not any(map(self.part_named, block.path)):
            return self.part_named(block.text[: min(excerpt.start, _OPENING_LENGTH)])
        # The depth of a heading is a guess from its style, so the nearest one is trusted.
        above = (heading.text for heading in reversed(self.headings) if heading.id < block.id)
        return next(filter(None, map(self.part_named, above)), None)


def letters(name: str) -> str:
    """What is left of a name however it is spaced and joined."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z0-9]+", text.lower()) if word != "and"]
