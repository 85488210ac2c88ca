"""A company's segments, products and regions, and which of them a passage is about."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter

from tieout.core.figures import ScopeKind
from tieout.financials.figures.parts import is_leftover
from tieout.parsing.models import Block, ParsedFiling
from tieout.research.facts.models import FactSheet, SheetFact
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.part_headings import parts_by_heading
from tieout.text.clauses import terms_of
from tieout.text.modality import CAUSE

_AROUND_A_NAME = re.compile(
    r"(?i)\(.*?\)|\b(?:segments?|financial|results|of operations|earnings|revenues?|net sales)\b"
)
_SHORT_NAME = re.compile(r" \((?:the )?[“\"]?([A-Z][a-z]?[A-Z]{1,5})[”\"]?\)")
# What was sold explains more than where it was sold.
_OF_A_REGION = 0.7
_SUBJECT_LENGTH, _OPENING_LENGTH = 90, 50


@dataclass(frozen=True)
class CompanyParts:
    facts: FactSheet
    parsed: ParsedFiling | None
    by_movement: bool
    """They are weighed by how far their revenue moved, and not by its size."""

    @cached_property
    def weights(self) -> Mapping[str, float]:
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
    def terms(self) -> frozenset[str]:
        return terms_of(" ".join(self.weights))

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

    def names_of(self, part: str) -> list[str]:
        return [part, *(alias for alias, name in self._aliases.items() if name == part)]

    def named(self, text: str) -> str | None:
        """The part of the business that a sentence or a heading has for its subject."""
        subject = re.split(CAUSE, text, maxsplit=1)[0][:_SUBJECT_LENGTH]
        words = _words(subject)
        runs = {"".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, i + 8)}
        found = [name for name in self.weights if letters(name) in runs]
        found += (self._aliases[w] for w in re.findall(r"\w+", subject) if w in self._aliases)
        return max(found, key=len, default=None)

    def around(self, excerpt: Excerpt) -> str | None:
        """The part that it stands under, by its headings or by the opening of its paragraph."""
        block = excerpt.block
        opening = self.named(block.text[: min(excerpt.start, _OPENING_LENGTH)])
        if opening and not self._names_two(block.text[:_SUBJECT_LENGTH]):
            return opening
        return self.at(block)

    def at(self, block: Block) -> str | None:
        """The part that a block stands under, by its headings."""
        above = bisect(self._headings, block.id, key=lambda heading: heading.id) - 1
        if above < 0:
            return None
        heading = self._headings[above]
        is_in_section = (heading.item, heading.exhibit) == (block.item, block.exhibit)
        return self._parts_by_heading[above] if is_in_section else None

    def headed(self, heading: str) -> str | None:
        """The part that a heading names and says no more of, as in "Cloud Segment"."""
        bare = letters(_AROUND_A_NAME.sub("", heading))
        # "GE Aerospace" and "Hill's Pet Nutrition" put a brand before the name.
        brand, _, rest = heading.partition(" ")
        tickers = self.parsed.cover.tickers if self.parsed else ()
        unbranded = [letters(rest)] if brand in tickers or brand.endswith(("’s", "'s")) else []
        initials = "".join(word[0] for word in _words(heading))
        last = letters(re.split("[—–:]| - ", heading.strip(" .:"))[-1])
        readings = {bare, last, *unbranded}
        for name in self.weights:
            is_abbreviated = name.isupper() and letters(name) == initials
            if is_abbreviated or letters(name) in readings:
                return name
        part = self.named(heading) if len(heading) <= _OPENING_LENGTH else None
        return part if part and self.weights[part] and bare.startswith(letters(part)) else None

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """The other name that a filing gives a part, as in "Commercial Airplanes (BCA)"."""
        by_letters = {letters(name): name for name in self.weights}
        found: dict[str, str] = {}
        for block in self.parsed.blocks if self.parsed and self.weights else ():
            for defined in _SHORT_NAME.finditer(block.text):
                before = block.text[max(defined.start() - _SUBJECT_LENGTH, 0) : defined.start()]
                words = _words(before.removesuffix("segment"))
                endings = ("".join(words[at:]) for at in range(len(words)))
                if name := next(filter(None, map(by_letters.get, endings)), None):
                    found.setdefault(defined[1], name)
        return found

    @cached_property
    def _headings(self) -> list[Block]:
        """Some filers head a segment's discussion only by the first cell of its table."""
        found: list[Block] = []
        level = 0
        for table, run in groupby(self.parsed.blocks if self.parsed else (), attrgetter("table")):
            blocks = list(run)
            if table is None:
                found += (block for block in blocks if block.level)
                level = next((block.level for block in reversed(blocks) if block.level), level)
            elif self._is_of_one_segment(blocks):
                found.append(replace(blocks[0], text=blocks[0].label, level=level + 1))
        return found

    def _names_two(self, subject: str) -> bool:
        """A paragraph on "Spades and Rakes" is about neither alone."""
        named = {self.named(half) for half in subject.split(" and ", 1)}
        return len(named - {None}) > 1

    def _is_of_one_segment(self, rows: Sequence[Block]) -> bool:
        segments = {letters(name) for name in self.facts.segments if not is_leftover(name)}
        first, *others = (letters(row.label) in segments for row in rows)
        is_a_header = not any(re.search(r"\d", cell.text) for cell in rows[0].cells[:1])
        return first and is_a_header and bool(others) and not any(others)

    @cached_property
    def _parts_by_heading(self) -> list[str | None]:
        return parts_by_heading(self._headings, self.headed)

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


@lru_cache(maxsize=4096)
def letters(name: str) -> str:
    """What is left of a name however it is spaced and joined."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z0-9]+", text.lower()) if word != "and"]
