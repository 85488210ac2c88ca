"""Some filings say "dollars in millions" once, and then write "$782" in their sentences."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from tieout.checking.evidence.unscaled import scale_of_prose
from tieout.parsing.models import ParsedFiling
from tieout.research.models import Citation

if TYPE_CHECKING:
    from tieout.research.writers.quoting.context import FilingContext

_BARE = re.compile(
    r"\$\s?(\d+(?:,\d{3})*(?:\.\d)?)(?![,.]?\d|\s(?:[mb]illion|thousand|per|a |\[)|[MB])"
)
_SCALES = {Decimal(10**6): "million", Decimal(10**3): "thousand"}


class BareSums:
    """Their scale is that of the figure's tag or, without one, the one that the filing declares."""

    def __init__(self, parsed: ParsedFiling | None) -> None:
        self._declared = _SCALES.get(scale_of_prose(parsed)) if parsed else None
        self._tagged: dict[int | None, set[Decimal]] = {}
        for fact in parsed.facts if parsed else ():
            if fact.cell is None and fact.unit == "USD":
                self._tagged.setdefault(fact.block_id, set()).add(abs(fact.value))
        notes = parsed.notes if parsed else ()
        self._in_notes = {id_ for note in notes for id_ in note.block_ids}

    def in_full(self, text: str, block_id: int) -> str:
        def spelled(sum_: re.Match[str]) -> str:
            scale = self._scale_of(Decimal(sum_[1].replace(",", "")), block_id)
            return f"{sum_[0]} {scale}" if scale else sum_[0]

        return _BARE.sub(spelled, text)

    def _scale_of(self, written: Decimal, block_id: int) -> str | None:
        tagged = self._tagged.get(block_id, set())
        if not written or written in tagged:
            return None
        by_its_tag = (word for scale, word in _SCALES.items() if written * scale in tagged)
        # Outside the notes, "$100,000" may be the SEC's threshold for a penalty.
        is_declared = block_id in self._in_notes or written % 1000 != 0
        return next(by_its_tag, self._declared if is_declared else None)


def with_scales_marked(text: str, citations: Iterable[Citation]) -> str:
    """A scale that `BareSums` supplied is no word of the filing's, and so goes in brackets."""
    bare = {sum_[0] for citation in citations for sum_ in _BARE.finditer(citation.quote)}
    for sum_ in bare:
        text = re.sub(rf"{re.escape(sum_)} (million|thousand)", rf"{sum_} [\1]", text)
    return text


def size_of(sum_: Decimal, context: "FilingContext") -> float:
    """0 at 1% of a year's revenue, and 1 more for each tenfold. Thin profits raise it."""
    revenue, profit = context.facts.of("revenue"), context.facts.of("net_income")
    sales = float(revenue.amount.value) if revenue else 0
    earned = 10 * abs(float(profit.amount.value)) if profit else 0
    base = min(sales, max(earned, sales / 4)) if sales > 0 else earned
    period = context.facts.period
    if not base or period is None:
        return 0 if sum_ >= 10**6 else -1
    return min(math.log10(100 * float(sum_) * period.months / (12 * base)), 2)
