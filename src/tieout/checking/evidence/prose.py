"""The captions of the figures in a filing's sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.dating import as_figure, bases_meant, periods_meant
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.assertions.tokens import spelt_out, terms_of_metric
from tieout.checking.assertions.words import Word, WordUse
from tieout.checking.evidence.naming import CONSOLIDATED, FilingNames
from tieout.checking.evidence.printed import (
    NO_TERMS,
    PROFIT,
    PROFITS,
    FigureWords,
    PrintedFigure,
    Terms,
    kind_of_basis,
    named_by,
    names_of,
    terms,
    true_of,
)
from tieout.checking.evidence.unscaled import in_scale
from tieout.core import metrics
from tieout.core.amounts.models import ONE
from tieout.core.figures import GAAP, FigureSource, FigureStatus, Nature, Origin
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import Period, When
from tieout.financials.figures.currencies import in_currency
from tieout.text import sentences

_LONGEST_SENTENCE = 2000
_TOTAL = terms("total aggregate combined")
_HAS_DIGIT = re.compile(r"\d|percent|[mb]illion|doubled|tripled")
_OUTLOOK = re.compile(r"(?i)\b(?:outlook|guidance|targets|expects?)\b")
_LOOSELY = {
    name: frozenset(terms_of_metric(metric.key))
    for metric in metrics.METRICS
    if metric.loosely
    for name in names_of(metric.key, False)[1:]
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Paragraph:
    text: str
    source: str | None
    block_id: int | None
    headings: Sequence[str] = ()
    """Outermost first."""
    lead_in: str = ""
    """The sentence that brings in the list that it is part of."""
    currency: str | None = None
    """A foreign filer's reporting currency."""


@dataclass(frozen=True, slots=True)
class ProseReader:
    calendar: FiscalCalendar
    reported: tuple[Period, ...]
    """The periods that a sentence may be of if nothing says."""
    names: FilingNames
    proper_names: frozenset[str]
    scale: Decimal = ONE
    """What a bare $1 is worth in its sentences."""

    def captions(self, paragraph: Paragraph) -> Iterator[FigureWords]:
        above = [*paragraph.headings[-2:], paragraph.lead_in]
        when = next(filter(None, map(_period_of, reversed(above))), None)
        is_outlook = bool(_OUTLOOK.search(paragraph.lead_in))
        far = NO_TERMS.union(*(true_of(self.names.label(text)) for text in above))
        far |= spelt_out(paragraph.text[: 2 * _LONGEST_SENTENCE])
        segment = self.names.segment_of(paragraph.headings)
        earlier: StatedFigure | None = None
        for start, end in sentences.spans(paragraph.text):
            sentence = paragraph.text[start:end]
            is_read = _HAS_DIGIT.search(sentence) and len(sentence) <= _LONGEST_SENTENCE
            figures = stated_in(sentence, self.proper_names) if is_read else []
            spoken = true_of(self.names.label(sentence[:_LONGEST_SENTENCE]))
            far |= spoken
            for stated in figures:
                if self._is_guidance(stated, is_outlook):
                    stated = replace(stated, status=FigureStatus.GUIDANCE)
                if earlier and not named_by(stated.words):
                    stated = replace(stated, words=earlier.words, basis=earlier.basis)
                caption = self._caption(stated, segment, spoken - _of_others(stated, figures), far)
                caption.figures.append(self._printed(stated, paragraph, start, sentence, when))
                yield caption
                if stated.basis and stated.basis.startswith(f"{GAAP}, "):
                    yield replace(caption, basis=GAAP)  # "as reported and in constant currency"
            is_actual = all(each.status is not FigureStatus.GUIDANCE for each in figures)
            said = figures[0].when if figures else _period_of(sentence)
            if said and (said.months or not said.month) and not said.quarters_back:
                when = said if is_actual or figures else when
            earlier = figures[0] if figures else None

    def _is_guidance(self, stated: StatedFigure, is_outlook: bool) -> bool:
        """With no word of forecast: in a list of guidance, or as a range of a metric."""
        is_guided = is_outlook or bool(stated.ends and stated.metric and stated.amount.is_money)
        return is_guided and stated.status is FigureStatus.ACTUAL and not stated.is_earlier

    def _caption(
        self, stated: StatedFigure, segment: Terms | None, beside: Terms, far: Terms
    ) -> FigureWords:
        words = self.names.in_full(stated.words + stated.share_of)
        inherited = self.names.in_full(stated.inherited)
        nouns = tuple(word for word in words if word.use is not WordUse.VERB)
        has_noun = any(word.use is not WordUse.LIGHT for word in nouns)
        name = named_by(nouns if has_noun else words)
        near = true_of(words)
        parts = self._parts_in(name)
        if sum(part in self.names.segments for part in parts) > 1:
            parts = []  # Of several segments together, and so of none of them.
        has_metric = any(word.use is WordUse.METRIC for word in words)
        near |= true_of(tuple(self._carried_over(inherited, has_metric, bool(parts))))
        if (
            segment
            and not near & CONSOLIDATED
            and not any(part in self.names.segments for part in parts)
        ):
            parts.append(segment)
        asides = true_of(self.names.in_full(stated.asides))
        if not has_noun:  # "$5 billion remained available and authorized for repurchases"
            near |= asides
        name = name.difference(*parts)
        ways = [name]
        if name & PROFITS and (parts or "@net_income" in name):
            ways.append(name - PROFITS | {PROFIT})
        if len(name) == 1 and stated.metric:
            ways += names_of(stated.metric, bool(parts)) if name <= {f"@{stated.metric}"} else ()
        if name in _LOOSELY and not (parts and PROFIT in name):
            ways.append(_LOOSELY[name])
        return FigureWords(
            names=tuple(ways),
            scope=tuple(parts),
            near=near.union(*parts, *ways),
            beside=beside | asides | true_of(inherited),
            far=far,
            proper=frozenset(word.term for word in words if word.use is WordUse.NAME),
            basis=kind_of_basis(stated.basis),
            is_prose=True,
            is_part=stated.is_part,
            is_total=bool(true_of(words) & _TOTAL),
        )

    def _parts_in(self, name: Terms) -> list[Terms]:
        named = [part for part in self.names.parts if part <= name]
        return [part for part in named if not any(part < other for other in named)]

    def _carried_over(
        self, inherited: tuple[Word, ...], has_metric: bool, has_part: bool
    ) -> Iterator[Word]:
        """An earlier figure's measure and part hold for this one only if it names none itself."""
        replaced = NO_TERMS.union(*self._parts_in(named_by(inherited))) if has_part else NO_TERMS
        for word in inherited:
            if word.term not in replaced and not (has_metric and word.use is WordUse.METRIC):
                yield word

    def _printed(
        self, stated: StatedFigure, paragraph: Paragraph, at: int, sentence: str, when: When | None
    ) -> PrintedFigure:
        is_guided = stated.status is FigureStatus.GUIDANCE
        is_dated = stated.when is not None and stated.when != When()
        if stated.when == When(months=3) and when and when.quarter and when.months == 3:
            stated = replace(stated, when=when)
        around = self.calendar.resolve(when, ahead=is_guided) if when else None
        unsaid = (around,) if around else () if is_guided else self.reported
        if around and is_guided and self.reported and around.end <= self.reported[0].end:
            unsaid = ()
        periods = periods_meant(stated, self.calendar, unsaid)
        source = FigureSource(
            origin=Origin.SENTENCE,
            block_id=paragraph.block_id,
            characters=(at + stated.start, at + stated.end),
        )
        is_change = stated.nature is Nature.CHANGE
        bases = [b for p in periods if is_change for b in bases_meant(stated, self.calendar, p)]
        figure = in_scale(as_figure(stated, self.calendar, source, unsaid), self.scale)
        return PrintedFigure(
            figure=in_currency(figure, paragraph.currency, stated.text),
            source=paragraph.source,
            quote=sentence,
            place=paragraph.block_id,
            periods=tuple(periods),
            bases=tuple(bases),
            sign=movement_of(stated) if is_change else stated.sign,
            direction=0 if is_change else direction_of(stated),
            is_dated=is_dated,
            is_estimate=stated.is_estimate,
            is_effect=stated.is_effect,
            is_supposed=stated.is_supposed,
            is_unclear=stated.is_unclear or stated.is_denied,
        )


def _of_others(stated: StatedFigure, figures: list[StatedFigure]) -> Terms:
    """The terms that belong to the sentence's other figures."""
    said = frozenset(word.term for other in figures for word in other.words)
    return said - {word.term for word in stated.words + stated.inherited}


_IMPACT = terms("impact")
_BAD = terms("cost impairment churn delinquency default attrition turnover debt leverage")
_BAD_METRICS = re.compile(
    r"expens|cost|loss_|efficiency|combined|debt|days|admin|marketing|research|tax_rate"
)


def direction_of(stated: StatedFigure, metric: str | None = None) -> int:
    """Of its size. A cost or a loss that improves has fallen."""
    said = {word.term for word in stated.words}
    is_a_loss = stated.sign < 0 and not stated.amount.is_rate
    is_bad = is_a_loss or said & _BAD or _BAD_METRICS.search(stated.metric or metric or "")
    return stated.direction or stated.betterment * (-1 if is_bad else 1)


def movement_of(stated: StatedFigure, metric: str | None = None) -> int:
    """Of a change or an effect. One that is a drag, or negative, is downward."""
    is_named = any(word.term in _IMPACT and word.text for word in stated.words)
    said = stated.sign if is_named else 0, direction_of(stated, metric)
    return -1 if -1 in said else max(said)


def _period_of(text: str) -> When | None:
    """The first that a heading or a sentence with no figure names."""
    whens = (mention.when for mention in periods_in(text))
    is_forecast = not vocabulary.FORECASTS.isdisjoint(text.lower().split()) and text.endswith(".")
    spans = (w for w in whens if (w.months or w.is_running or w == When(w.year)) and w != When())
    return None if is_forecast else next((w for w in spans if not w.quarters_back), None)
