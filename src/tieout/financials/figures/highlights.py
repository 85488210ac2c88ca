"""The measures that an earnings release states in words, and often in no table.

Only a sentence that opens with a measure's name and gives its level is read: "Daily active people
were 3.5 billion". The lines of the statements are left to the tables.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from tieout.core import metrics
from tieout.core.amounts.currencies import dollar_of
from tieout.core.amounts.models import Unit, WrittenAmount
from tieout.core.amounts.prose import amounts_in
from tieout.core.figures import GAAP, Figure, FigureSource, FigureStatus, LineItem, Nature, Origin
from tieout.core.forms import form_spec
from tieout.core.metrics import Metric, industries
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import Period
from tieout.financials.calendars import calendar_of_filing
from tieout.financials.figures.names import tidy, undated
from tieout.financials.figures.parts import Parts
from tieout.financials.figures.terms import Terms
from tieout.parsing.models import Block, ParsedFiling
from tieout.text import sentences
from tieout.text.direction import direction_of

_OPENING = re.compile(
    r"\W*(?:(?P<lead>[^.–—]{3,60}?) ?[–—] ?)?(?P<subject>[A-Z][^.,:;$%]{2,90}?),? "
    r"(?:was|were|of|totaled|totalled|reached|stood at|at"
    r"|(?P<moved>\w+)(?: [\d.]+(?:%| percent))? to)(?: a record| approximately)? (?=[$€£]?\d)"
)
_FILLER = re.compile(
    r"^(?:(?:the|our|its|total|record|reported|quarterly|annual|consolidated|company['’]s) )+"
    r"|(?: (?:in|for|at|as of|during|exiting|the|end of))+$",
    re.I,
)
_NOT_A_NAME = re.compile(
    r"\b(?:we|it|this|these|that|which|and|or|with|to|by|from|is|are|was|were|ha(?:s|d|ve)|will"
    r"|a|an|the|includ\w+|exclud\w+|increase|decrease|growth|change|impact|results?)\b"
    r"|\b(?!adjusted|served)\w{3,}ed\b|\d",
    re.I,
)
_LOOKS_AHEAD = re.compile(r"\b(?:expect|anticipat|outlook|guidance|target|forecast|will\b)", re.I)
_CLAUSE_END = re.compile(
    r"[,;]|\b(?:compared|versus|vs|from|up|down|reflect\w*|and|in line|\w+(?<!end)ed)\b"
)
_MOST_WORDS = 7


def highlights_of(filing: ParsedFiling, source: FigureSource) -> list[Figure]:
    calendar = None if form_spec(filing.cover.form).is_periodic else calendar_of_filing(filing)
    if calendar is None or calendar.latest is None:
        return []
    terms = Terms(filing.cover.company, Parts(filing))
    return [
        figure
        for block in filing.blocks
        if not block.cells and not _LOOKS_AHEAD.search(" ".join(block.path[-1:]))
        for figure in _in_block(block, terms, calendar, source, dollar_of(filing.cover.currency))
    ]


def is_operating_measure(metric: Metric) -> bool:
    """A rate that is an industry's own, such as a combined ratio, and no line of the statements."""
    return metric in industries.RATIOS or (metric.measure.is_pure and not metric.formula)


def _in_block(
    block: Block, terms: Terms, calendar: FiscalCalendar, source: FigureSource, dollar: str
) -> Iterator[Figure]:
    for start, end in sentences.spans(block.text):
        sentence = block.text[start:end]
        opening = _OPENING.match(sentence)
        if not opening or (opening["moved"] and not direction_of(opening["moved"])):
            continue
        amount = next(
            (a for a in amounts_in(sentence, dollar) if a.start >= opening.end() - 16), None
        )
        if amount is None or amount.start > opening.end() or amount.unit is Unit.POINTS:
            continue
        if re.fullmatch(r"\d{4}", amount.text):
            continue  # "The Act of 1934"
        clause = opening["subject"] + " " + _CLAUSE_END.split(sentence[amount.end :])[0]
        measure = _measure(opening, amount, terms)
        period = _period(clause, block, calendar)
        if measure is None or period is None or _LOOKS_AHEAD.search(clause):
            continue
        term = terms.read(measure.label)
        named = terms.parts.segments_in(f"{opening['lead']} {clause}")
        if not (named or re.search(r"\bconsolidated\b", clause)):
            named = terms.parts.segments_in(" ".join(block.path[-1:]))
        characters = start + amount.start, start + amount.end
        yield Figure(
            amount=amount.amount,
            hedge=amount.hedge,
            source=replace(
                source, origin=Origin.SENTENCE, block_id=block.id, characters=characters
            ),
            measure=measure,
            scope=tuple(named) if len(named) < 2 else None,
            period=period,
            basis=term.basis or GAAP,
            nature=Nature.LEVEL,
            status=FigureStatus.ACTUAL,
        )


def _measure(opening: re.Match[str], amount: WrittenAmount, terms: Terms) -> LineItem | None:
    name = _FILLER.sub("", _FILLER.sub("", undated(opening["subject"])))
    lead = tidy(opening["lead"] or "")
    if f"({name})" in lead:
        name = lead  # "Daily active people (DAP) – DAP was ..."
    words = terms.read(name).words
    if not words or _NOT_A_NAME.search(name) or len(name.split()) > _MOST_WORDS:
        return None
    metric = metrics.of_label(words)
    if metric and metric.key == "revenue" and " segment " in name and amount.is_money:
        return LineItem(metric.key, name)  # Such a release may have no table of segments.
    if metric and not (is_operating_measure(metric) and metric.measure.unit is amount.unit):
        return None
    if not metric and any(m.start == 0 and m.end == len(words) for m in metrics.mentions(words)):
        return None
    if metric and terms.read(name).basis not in (None, GAAP):
        metric = metrics.adjusted(metric)
    return LineItem(metric.key if metric else None, name[0].upper() + name[1:])


def _period(clause: str, block: Block, calendar: FiscalCalendar) -> Period | None:
    """The clause's, else the quarter; but at a year's end, only a heading can say which it is."""
    latest = calendar.latest
    assert latest
    said = periods_in(clause)
    if not said and latest.fiscal_period != "Q4":
        is_longer = any((m.when.months or 0) > 3 for m in periods_in(block.text))
        return None if is_longer else latest
    said = said or periods_in(" ".join(block.path[-1:]))
    periods = {calendar.resolve(mention.when) for mention in said}
    period = periods.pop() if len(periods) == 1 else None
    return period if period and period.end <= latest.end else None
