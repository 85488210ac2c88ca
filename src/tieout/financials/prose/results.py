"""The levels that a release's sentences give for the periods just reported."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import GAAP, Figure, FigureSource, FigureStatus, LineItem, Nature, Origin
from tieout.core.forms import form_spec
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import Period
from tieout.financials.calendars import calendar_of_filing
from tieout.financials.figures.currencies import in_currency
from tieout.financials.figures.parts import Parts
from tieout.financials.figures.terms import Terms, basis_over, own_name
from tieout.financials.prose import grammar, subjects
from tieout.financials.prose.clauses import ValueClause, clauses_of
from tieout.financials.prose.horizon import Horizon
from tieout.financials.prose.naming import COMPONENT, Naming
from tieout.financials.prose.setting import LeadIn, Surroundings
from tieout.financials.prose.subjects import NamedMeasure, Phrase
from tieout.parsing.models import Block, BlockKind, ParsedFiling
from tieout.text import sentences
from tieout.text.direction import BETTER, FALLS, RISES

_MOVES = RISES | FALLS | BETTER
_STARTS_AFRESH = re.compile(r"(?:, and|;|, while) ")
_CLAUSE_END = re.compile(rf"(?i)[,;]|{grammar.COMPARING.pattern}|\b(?:up|down|and|\w+(?<!end)ed)\b")
_NOT_A_NAME = re.compile(
    r"(?i)\b(?:we|it|this|these|that|which|and|or|with|to|by|from|is|are|was|were|ha(?:s|d|ve)"
    r"|a|an|the|but|very|[wc]ould|includ\w+|exclud\w+|increase|decrease|growth|change|results?)\b"
    r"|\b(?!adjusted|served|annualized|deferred)\w{3,}ed\b|^(?!operating|remaining)\w+ing\b|\d|\((?!\w+\)$)"
)


def results_said(filing: ParsedFiling, source: FigureSource) -> list[Figure]:
    """One that the company "expects" is preliminary. A periodic report's are all left out."""
    cover = filing.cover
    calendar = None if form_spec(cover.form).is_periodic else calendar_of_filing(filing)
    if calendar is None or calendar.latest is None:
        return []
    around = Surroundings(Terms(cover.company, Parts(filing)), Horizon(calendar, calendar.latest))
    found = []
    for block in (block for block in filing.blocks if not block.cells):
        for start, end in sentences.spans(block.text) if re.search(r"\d", block.text) else ():
            text = block.text[start:end]
            at = replace(source, origin=Origin.SENTENCE, block_id=block.id, characters=(start, end))
            figures = _Sentence(text, block, around).figures(at)
            found += [in_currency(figure, cover.currency, text) for figure in figures]
    return found


class _Sentence:
    def __init__(self, text: str, block: Block, around: Surroundings) -> None:
        self._text, self._block, self._around = text, block, around
        self._heading = "" if block.kind is BlockKind.HEADING else "".join(block.path[-1:])
        self._naming = Naming(text, around)
        self._setting = LeadIn(basis=basis_over(self._heading))

    def figures(self, source: FigureSource) -> Iterator[Figure]:
        clauses = clauses_of(self._text, self._around, with_counts=True)
        seen: set[object] = set()
        is_compared = False
        for clause, following in zip(clauses, (*clauses[1:], None), strict=False):
            is_first = clause is clauses[0]
            phrase, is_new = self._naming.take(clause.lead, self._setting, is_first=is_first)
            if is_new:
                self._take_name(phrase, is_first)
            is_compared &= not (is_new and _STARTS_AFRESH.search(clause.lead))
            if "continuing" in clause.lead.lower():  # Its GAAP figure is not the bottom line.
                self._naming.subjects = [each for each in self._naming.subjects if _adjusts(each)]
            is_compared |= not clause.move and bool(grammar.COMPARING.search(clause.lead))
            period = (
                None if is_compared or not _is_a_level(clause, phrase) else self._period(clause)
            )
            if period is None:
                continue
            value = clause.move[1] if clause.move else clause.value
            for subject in self._naming.measures(clause, following, phrase, self._setting):
                level = replace(subject, is_growth=False, is_falling=False)
                figure = subjects.figure_of(level, value, period, value.within(source))
                if figure and figure.nature is Nature.LEVEL and (figure.series, period) not in seen:
                    seen.add((figure.series, period))
                    measure = _as_named(figure, subject)
                    yield replace(figure, measure=measure, status=self._status(clause))

    def _take_name(self, phrase: Phrase, is_first: bool) -> None:
        """A measure outside the catalogue is known only by opening its sentence."""
        naming, terms = self._naming, self._around.terms
        under = self._around.scope_in(self._heading, ()) or ()
        scope = naming.scope_before(
            phrase, under if is_first else self._setting.scope, is_first=is_first
        )
        speaker = grammar.FORWARD.split(" ".join(phrase.before))[:-1]
        is_anothers = speaker and not scope and subjects.names_something(speaker[0], terms)
        self._setting = replace(self._setting, scope=None if is_anothers else scope)
        is_included = COMPONENT.search(" ".join(phrase.before).rpartition(",")[2])
        naming.subjects = [s for s in naming.subjects if _is_a_metric(s) and not is_included]
        if is_first and not naming.subjects and self._block.kind is not BlockKind.HEADING:
            name = _opening_name(phrase, self._text)
            is_other = _NOT_A_NAME.search(name) or terms.names_company(name)
            if phrase.after and not (is_other or is_included):
                naming.subjects = [subjects.subject_of(name, terms)]

    def _status(self, clause: ValueClause) -> FigureStatus:
        said = f"{self._heading if self._is_outlook else ''} {self._text[: clause.value.start]}"
        is_expected = grammar.FORWARD.search(grammar.LOOKING_BACK.sub("", said))
        return FigureStatus.PRELIMINARY if is_expected else FigureStatus.ACTUAL

    @property
    def _is_outlook(self) -> bool:
        return self._around.under(self._block.path[-1:]).is_outlook

    def _period(self, clause: ValueClause) -> Period | None:
        """By the nearest words. Beside a year's results, the quarter cannot be supposed."""
        horizon, before = self._around.horizon, self._text[: clause.value.start]
        quarter = horizon.reported
        assert quarter
        nearest_first = (
            periods_in(_CLAUSE_END.split(self._text[clause.value.end :])[0]),
            periods_in(grammar.COMPARING.split(_STARTS_AFRESH.split(before)[-1])[0])[::-1],
            periods_in(grammar.COMPARING.split(self._text)[0]),
        )
        said = [
            each.when for found in nearest_first for each in found if not each.when.quarters_back
        ]
        said = [when for when in said if when.months or (when.date or date.min) <= quarter.end]
        if not said:
            said = [each.when for each in periods_in(self._heading)]
            is_longer = any((each.when.months or 0) > 3 for each in periods_in(self._block.text))
            if len(said) != 1:
                is_ahead = self._is_outlook or grammar.GUIDANCE.search(before)
                return None if quarter.fiscal_period == "Q4" or is_longer or is_ahead else quarter
        # What is expected of "the full year" is not of the one gone by.
        if self._status(clause) is FigureStatus.PRELIMINARY and horizon.ahead(said[0]):
            is_this_quarter = not said[0].year and said[0].quarter == int(quarter.fiscal_period[1])
            return quarter if is_this_quarter else None
        period = horizon.calendar.resolve(said[0])
        return period if period and period.end <= quarter.end else None


def _as_named(figure: Figure, subject: NamedMeasure) -> LineItem:
    assert figure.measure
    name = subject.name
    if figure.amount.unit is Unit.PER_SHARE and not re.search(r"(?i)\bshare\b|\beps\b", name):
        name += " per share"
    return replace(figure.measure, label=own_name(name[:1].upper() + name[1:], figure.basis))


def _adjusts(subject: NamedMeasure) -> bool:
    return subject.basis not in (None, GAAP)


def _is_a_metric(subject: NamedMeasure) -> bool:
    return any(metrics.of_label(subject.words + per) for per in ("", " per share"))


def _is_a_level(clause: ValueClause, phrase: Phrase) -> bool:
    link = [
        token for token in (phrase.after if phrase.name else phrase.tokens) if "\0" not in token
    ]
    if grammar.NOT_THE_LEVEL.match(clause.trail) or clause.growth:
        return False
    is_paired = clause.lead == " and " and clause.trail.startswith(", respectively")
    if clause.move or clause.is_reached or is_paired:
        return True
    if any(token.lower() in _MOVES for token in (*phrase.before[-1:], *link)):
        return False
    is_of_a_metric = phrase.name and metrics.mentions(phrase.name) and not clause.value.low.is_rate
    is_per_share = clause.value.low.unit is Unit.PER_SHARE
    return bool(grammar.STATING.search(" ".join(link)) or is_of_a_metric or is_per_share)


def _opening_name(phrase: Phrase, text: str) -> str:
    """All the words since the last mark. "Daily users (DAU) – DAU was" is named in full."""
    if spelt := re.match(rf"\W*([^.–—]+\({re.escape(phrase.name)}\)) ?[–—]", text):
        return spelt[1]
    words = re.split(r"[,;:•–—]", " ".join((*phrase.before, phrase.name)))[-1]
    words = re.sub(r"['’]s\b|\0", "", words).split()
    while words and (len(words[0]) == 1 or grammar.LINKING.fullmatch(words[0])):
        del words[0]
    return " ".join(words)
