"""Sentences that state a filing's own XBRL figures. Code writes them, and they cite table rows."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from tieout.core.metrics import Measure, in_a_sentence
from tieout.core.periods.models import Period
from tieout.filings.models import Filing
from tieout.financials import display
from tieout.financials.inline import of_filing
from tieout.financials.models import Breakdown, FiledFact, Part, Value
from tieout.parsing.models import ParsedFiling
from tieout.research.models import Citation, Claim, Tick
from tieout.research.writers.quoting.relevance import letters

_WHEN_NEGATIVE = {
    "operating_income": "the operating loss",
    "net_income": "the net loss",
    "eps_diluted": "the diluted loss per share",
    "operating_cash_flow": "cash used in operations",
}
_HEADLINE = ("revenue", "net_income")
_DETAILS = (("revenue", "operating_income", "eps_diluted"), ("operating_cash_flow", "capex"))
_REGION = re.compile(r"Americas?\b|Europe|EMEA|Asia|United States|U\.S\.|International")
_UNNAMED = re.compile(r"(?:all )?other|reportable|operating segment", re.I)
_MOST_BREAKDOWNS, _MOST_PARTS = 2, 6
# Past this, growth in percent says less than the earlier amount does.
_LARGEST_GROWTH = 10


@dataclass(frozen=True)
class _Figure:
    text: str
    working: str
    facts: tuple[FiledFact, ...]


_Words = list[str | _Figure]


class Figures:
    def __init__(self, filing: Filing, parse: Callable[[int], ParsedFiling]) -> None:
        assert filing.parse_id is not None
        self._accession, self._parse_id = filing.accession, filing.parse_id
        self._parsed = parse(filing.parse_id)
        self._statements = statements = of_filing(filing, self._parsed)
        periods = statements.years if filing.spec.is_annual else statements.quarters
        self._period = next((p for p in periods if p.end == self._parsed.cover.period_end), None)
        self._prior = statements.year_before(self._period) if self._period else None

    def headline(self) -> list[Claim]:
        """One sentence on revenue and profit; none for a filing without XBRL."""
        return list(self._sentence(_HEADLINE))

    def claims(self) -> Iterator[Claim]:
        for metrics in _DETAILS:
            yield from self._sentence(metrics)
        for breakdown in self._breakdowns()[:_MOST_BREAKDOWNS]:
            earlier = self._earlier_parts(breakdown)
            clauses = [self._part(p, earlier.get(p.member)) for p in breakdown.parts[:_MOST_PARTS]]
            extent = " (the largest)" if len(breakdown.parts) > _MOST_PARTS else ""
            if breakdown.remainder < -breakdown.total / 100:
                extent += ", before eliminations,"
            opening = f"Revenue by {breakdown.by}{extent} in {_named(breakdown.period)}: "
            yield self._claim([opening, *_joined(clauses, "; ", "; "), "."])

    @property
    def revenue(self) -> float | None:
        value = self._shown("revenue", self._period)
        return float(value.amount) if value else None

    def sizes(self) -> dict[str, float]:
        """Each segment and product line, by its revenue against the largest's."""
        lines = (breakdown for breakdown in self._breakdowns() if not _is_regional(breakdown))
        return _against_largest({self._name(part): part.amount for b in lines for part in b.parts})

    def movers(self) -> dict[str, float]:
        """Each part of the business, by how far its revenue moved against the furthest."""
        return {
            # What was sold explains more than where it was sold.
            name: share * (0.7 if _is_regional(breakdown) else 1)
            for breakdown in self._breakdowns()
            for name, share in _against_largest(self._moves(breakdown)).items()
        }

    def _moves(self, breakdown: Breakdown) -> dict[str, Decimal]:
        earlier = self._earlier_parts(breakdown)
        parts = (part for part in breakdown.parts if part.member in earlier)
        moves = {self._name(part): part.amount - earlier[part.member].amount for part in parts}
        trend = sum(moves.values())
        # A part that goes against the trend is news even when it is small.
        return {name: abs(move) * (3 if move * trend < 0 else 1) for name, move in moves.items()}

    def _sentence(self, metrics: Sequence[str]) -> Iterator[Claim]:
        clauses = [
            self._clause(value) for key in metrics if (value := self._shown(key, self._period))
        ]
        if clauses and self._period:
            yield self._claim(
                [f"In {_named(self._period)}, ", *_joined(clauses, ", ", " and "), "."]
            )

    def _shown(self, metric: str, period: Period | None) -> Value | None:
        value = self._statements.get(metric, period) if period else None
        return value if value and value.row else None

    def _clause(self, value: Value) -> _Words:
        # The name is the subject of "was".
        name = in_a_sentence(value.metric).replace("expenditures", "expenditure")
        negative_name = _WHEN_NEGATIVE.get(value.metric.key)
        measure = value.metric.measure
        is_loss = value.amount < 0 and bool(negative_name)
        amount = self._amount(abs(value.amount) if is_loss else value.amount, measure, value.source)
        words: _Words = [f"{negative_name if is_loss else name} was ", amount]
        words.append(display.per_share(value))
        if earlier := self._shown(value.metric.key, self._prior):
            words += self._change(value.source, earlier.source, measure)
        return words

    def _part(self, part: Part, earlier: Part | None) -> _Words:
        words: _Words = [
            f"{self._name(part)} ",
            self._amount(part.amount, Measure.FLOW, part.source),
        ]
        return words + (self._change(part.source, earlier.source, Measure.FLOW) if earlier else [])

    def _name(self, part: Part) -> str:
        """As the filing writes it. A name made from XBRL has lost its spaces: "Optumrx"."""
        return self._spellings.get(letters(part.label), part.label)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        names = (b.text if b.level else b.label for b in self._parsed.blocks)
        return {letters(n): n for n in names if n[:1].isupper() and n[-1].islower()}

    def _change(self, now: FiledFact, then: FiledFact, measure: Measure) -> _Words:
        if not then.value > 0 or not 0 < now.value < _LARGEST_GROWTH * then.value:
            against = " (against a loss of " if then.value < 0 else " (against "
            return [against, self._amount(abs(then.value), measure, then), " a year earlier)"]
        growth = now.value / then.value - 1
        if not growth:
            return [" (unchanged)"]
        working = f"{now.value:,f} ÷ {then.value:,f} − 1, against the same period a year earlier"
        figure = _Figure(display.percent(abs(growth)), working, (now, then))
        return [" (up " if growth > 0 else " (down ", figure, ")"]

    def _amount(self, amount: Decimal, measure: Measure, fact: FiledFact) -> _Figure:
        working = f"{fact.concept} for the period ended {fact.end}: {fact.value:,f} {fact.unit}"
        return _Figure(
            display.in_words(amount, measure, self._statements.currency), working, (fact,)
        )

    def _breakdowns(self) -> list[Breakdown]:
        return [
            breakdown
            for breakdown in self._statements.breakdowns
            if breakdown.period == self._period
            and all(part.source.block_id is not None for part in breakdown.parts)
            and not all(_UNNAMED.match(part.label) for part in breakdown.parts)
        ]

    def _earlier_parts(self, breakdown: Breakdown) -> dict[str, Part]:
        return {
            part.member: part
            for earlier in self._statements.breakdowns
            if (earlier.by, earlier.period) == (breakdown.by, self._prior)
            for part in earlier.parts
            if part.source.block_id is not None
        }

    def _claim(self, words: _Words) -> Claim:
        text, ticks, citations = "", [], []
        for word in words:
            if isinstance(word, _Figure):
                rows = [self._row(fact) for fact in word.facts]
                end = len(text) + len(word.text)
                ticks.append(Tick(len(text), end, word.working, len(rows) > 1, rows[0]))
                citations += rows
            text += word if isinstance(word, str) else word.text
        return Claim(text, tuple(dict.fromkeys(citations)), tuple(ticks), is_from_xbrl=True)

    def _row(self, fact: FiledFact) -> Citation:
        assert fact.block_id is not None
        text = self._parsed.blocks[fact.block_id].text
        return Citation(self._accession, self._parse_id, fact.block_id, text)


def _is_regional(breakdown: Breakdown) -> bool:
    return any(_REGION.search(part.label) for part in breakdown.parts)


def _against_largest(amounts: Mapping[str, Decimal]) -> dict[str, float]:
    return {
        name: float(amount / max(amounts.values()))
        for name, amount in amounts.items()
        if amount > 0 and not _UNNAMED.match(name)
    }


def _named(period: Period) -> str:
    if period.fiscal_period == "T":
        return f"the transition period ended {period.end}"
    quarter = f"{period.fiscal_period} of " if period.is_quarter else ""
    return f"{quarter}fiscal {period.fiscal_year}"


def _joined(clauses: Sequence[_Words], between: str, before_last: str) -> _Words:
    words = list(clauses[0])
    for position, clause in enumerate(clauses[1:], 2):
        words += [before_last if position == len(clauses) else between, *clause]
    return words
