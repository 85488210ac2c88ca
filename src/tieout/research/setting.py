"""What the rest of a filing tells of a sentence: its age, its size, and the segment it is about."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from tieout.filings.models import Filing
from tieout.parsing.models import Block
from tieout.research.excerpts import Excerpt
from tieout.research.facets import CAUSE

_YEAR = re.compile(r"(fiscal (?:years? )?|fy ?)?\b((?:19|20)\d\d)\b")
_MONEY = re.compile(r"[$€£]\s?(\d[\d,]*(?:\.\d+)?) (m|b)illion")
_SUBJECT_LENGTH = 90


@dataclass(frozen=True)
class Setting:
    filing: Filing
    revenue: float | None = None
    parts: Mapping[str, float] = field(default_factory=dict)
    """Segments and product lines by name, each weighed from 0 to 1."""
    headings: Sequence[Block] = ()
    """Of the section, in reading order."""

    def age(self, excerpt: Excerpt) -> int:
        """By how many years the latest that it names is before the period reported."""
        end = self.filing.period_end or self.filing.filed
        start = (end - timedelta(days=350)).year
        ages = [
            ((self.filing.fiscal_year or start) if is_fiscal else start) - int(year)
            for is_fiscal, year in _YEAR.findall(excerpt.lowered)
        ]
        return max(min(ages, default=0), 0)

    def materiality(self, text: str) -> float:
        """Its largest amount against revenue: 1 at a tenth or more, -1 at a thousandth or less."""
        amounts = [
            float(digits.replace(",", "")) * (1e6 if scale == "m" else 1e9)
            for digits, scale in _MONEY.findall(text)
        ]
        if not any(amounts) or not self.revenue or self.revenue < 0:
            return 0
        return max(-1, min(math.log10(100 * max(amounts) / self.revenue), 1))

    def part_named(self, text: str) -> str | None:
        """The part of the business that a sentence or a heading has for its subject."""
        subject = re.split(CAUSE, text, maxsplit=1)[0][:_SUBJECT_LENGTH]
        words = re.findall(r"[a-z0-9]+", subject.lower().replace("&", " and "))
        runs = {"".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, i + 8)}
        named = [name for name in self.parts if letters(name) in runs]
        return max(named, key=len, default=None)

    def part_around(self, excerpt: Excerpt) -> str | None:
        """The part that it stands under, by its headings or by the opening of its paragraph."""
        block = excerpt.block
        if not any(map(self.part_named, block.path)):
            return self.part_named(block.text[: excerpt.start])
        # The depth of a heading is a guess from its style, so the nearest one is trusted.
        above = (heading.text for heading in reversed(self.headings) if heading.id < block.id)
        return next(filter(None, map(self.part_named, above)), None)


def letters(name: str) -> str:
    return "".join(re.findall(r"[a-z0-9]", name.lower().replace("&", "and")))
