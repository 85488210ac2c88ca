"""Results that a release gives only in its sentences, as a pre-announcement does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tieout.core import metrics
from tieout.core.amounts.currencies import dollar_of
from tieout.core.amounts.models import Amount, Unit, WrittenAmount
from tieout.core.amounts.prose import amounts_in
from tieout.core.amounts.ranges import ranges_in
from tieout.core.amounts.words import MARKED
from tieout.core.figures import GAAP, Figure, FigureSource, FigureStatus, LineItem, Nature, Origin
from tieout.core.metrics import Metric
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import periods_in, without
from tieout.core.periods.models import Period
from tieout.financials.earnings.bottom_lines import per_share_words
from tieout.financials.figures.names import words_of
from tieout.financials.figures.terms import basis_in
from tieout.parsing.models import Block, BlockKind, ParsedFiling
from tieout.text import sentences

_OPENING_BLOCKS = 12
_ESTIMATE = re.compile(
    r"\bpreliminary\b|\bpre-?announc|\b(?:expects?|anticipates?) (?:to report|reporting)"
    r"|\bestimated\b.{0,30}\bresults\b",
    re.I,
)
_AHEAD = re.compile(r"outlook|guidance|forecast|target|expect|anticipat|project|\bwill\b", re.I)
_COMPARISON = re.compile(r"\b(?:compared|versus|vs|from|against|respectively)\b", re.I)
# A name runs from the start of its clause to the verb or the "of" before its amount.
_CLAUSE = re.compile(
    r"^\W*|[;:] |, (?:and )?(?!excl)|\band |\b(?:report(?:s|ed)?|expects?|anticipates?) ", re.I
)
_LINK = re.compile(
    r",? (?:of|w(?:as|ere)|at|totaled|in (?:a|the) range of|(?:is |are )?(?:expected )?to be"
    r"|between|approximately|about)\b\s*\(?$",
    re.I,
)
_SPEAKER = re.compile(r"(.*?)\b(?:expects?|anticipates?|reported)\b", re.I)
_OR_PER_SHARE = re.compile(r"(?:,? or | \()$", re.I)
_PER_SHARE = re.compile(r"\)? per (?:diluted |common )*share", re.I)


def calls_itself_preliminary(filing: ParsedFiling, *, has_statements: bool) -> bool:
    """Beside full statements, only the headline counts: the small print calls many things so."""
    prose = [block for block in filing.blocks if not block.cells]
    own = [block for block in prose if block.exhibit] or [b for b in prose if b.item] or prose
    opening = list(islice(own, _OPENING_BLOCKS))
    if has_statements:
        headlines = [block for block in opening if block.kind is BlockKind.HEADING]
        return any(re.search(r"preliminary.*results", each.text, re.I) for each in headlines)
    return any(_ESTIMATE.search(block.text) for block in prose)


def results_in_prose(
    filing: ParsedFiling, calendar: FiscalCalendar, source: FigureSource, status: FigureStatus
) -> Iterator[Figure]:
    """Each amount that directly follows the whole name of a metric, and is for a known period."""
    company, dollar = filing.cover.company or "", dollar_of(filing.cover.currency)
    for block in filing.blocks:
        if block.cells or not re.search(MARKED, block.text):
            continue
        for start, end in sentences.spans(block.text):
            place = replace(source, origin=Origin.SENTENCE, block_id=block.id)
            sentence = block.text[start:end]
            yield from _Sentence(sentence, block, company, calendar, status).figures(
                place, start, dollar
            )


class _Sentence:
    def __init__(
        self, text: str, block: Block, company: str, calendar: FiscalCalendar, status: FigureStatus
    ) -> None:
        speaker = _SPEAKER.match(text)
        names = {"company", "we", *words_of(company.lower().removeprefix("the "))[:1]}
        self._is_of_company = not speaker or not names.isdisjoint(words_of(speaker[1]))
        self._text, self._calendar, self._status = text, calendar, status
        self._heading = "".join(block.path[-1:]) if block.kind is not BlockKind.HEADING else ""

    def figures(self, source: FigureSource, offset: int, dollar: str) -> Iterator[Figure]:
        text = self._text
        is_final = self._status is FigureStatus.ACTUAL
        if "respectively" in text or (is_final and _AHEAD.search(f"{self._heading} {text}")):
            return
        amounts = amounts_in(text, dollar)
        tops = {each.low.value: each.high for each in ranges_in(text, amounts)}
        after, last = 0, None
        for written in amounts:
            if _COMPARISON.search(text, 0, written.start):
                return
            name = self._name(text[after : written.start], written, last)
            after, last = written.end, name
            named = _named(name, written) if name else None
            period = self._period(written.start) if named else None
            if name and named and period and (self._is_of_company or _is_per_share(named[0])):
                metric, basis = named
                high = tops.get(written.value)
                span = offset + written.start, offset + written.end
                yield Figure(
                    amount=_as(metric, written.amount, name),
                    high=_as(metric, high, name) if high else None,
                    hedge=written.hedge,
                    source=replace(source, characters=span),
                    measure=LineItem(metric.key, name[:1].upper() + name[1:]),
                    scope=(),
                    period=period,
                    basis=basis,
                    nature=Nature.LEVEL,
                    status=self._status,
                )

    def _name(self, before: str, written: WrittenAmount, last: str | None) -> str | None:
        is_per_share = written.unit is Unit.PER_SHARE or _PER_SHARE.match(self._text, written.end)
        if last and is_per_share and _OR_PER_SHARE.fullmatch(before):
            return f"{last} per share"
        words = without(periods_in(before), before).replace("\0", "")
        linked = False
        while link := _LINK.search(words):
            words, linked = words[: link.start()], True
        name = re.sub(r"\s+(?:for|in)(?: the)?\s*$", "", _CLAUSE.split(words)[-1], flags=re.I)
        name = " ".join(name.split())
        return (name.capitalize() if name.isupper() else name) if linked else None

    def _period(self, at: int) -> Period | None:
        """The one that was named last. Beside a year's results, the quarter cannot be supposed."""
        quarter = self._calendar.latest
        own = [each for each in periods_in(self._text) if not each.when.quarters_back]
        earlier = [each for each in own if each.start < at]
        said = earlier or own[:1] or list(periods_in(self._heading)[:1])
        if said:
            return self._calendar.resolve(said[-1].when, ahead=False)
        is_ahead = re.search("outlook|guidance", f"{self._heading} {self._text[:at]}", re.I)
        return quarter if quarter and quarter.fiscal_period != "Q4" and not is_ahead else None


def _is_per_share(metric: Metric) -> bool:
    return metric.measure.unit is Unit.PER_SHARE


def _named(name: str, written: WrittenAmount) -> tuple[Metric, str] | None:
    if words := per_share_words(name):
        is_diluted = (words.is_diluted or not words.is_basic) and not words.is_continuing
        key = "eps_diluted_adjusted" if words.basis else "eps_diluted"
        is_usable = is_diluted and written.is_money and written.scale == 1
        return (metrics.get(key), words.basis or GAAP) if is_usable else None
    measures = [each for each in metrics.Measure if each.unit is written.unit]
    metric = metrics.of_label(name, measures=measures) if measures else None
    if metric is None or metric.is_instant:
        return None
    return metric, (basis_in(name) or "adjusted") if metric.adjusts else GAAP


def _as(metric: Metric, amount: Amount, name: str) -> Amount:
    is_loss = re.search(r"\bloss\b", name, re.I) and not re.search("income|earnings", name, re.I)
    value = -abs(amount.value) if is_loss else amount.value
    return Amount(value, metric.measure.unit, amount.currency, amount.step, amount.scale)
