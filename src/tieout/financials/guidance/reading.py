"""From a parsed filing to its guidance. Nothing here needs a database."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.core import metrics
from tieout.core.figures import FigureSource, Origin
from tieout.core.forms import Theme, form_spec
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import dates_in
from tieout.financials.calendars import calendar_of_filing
from tieout.financials.figures.currencies import in_currency
from tieout.financials.figures.parts import Parts, is_leftover, revenue_by_span
from tieout.financials.figures.terms import Terms
from tieout.financials.guidance.bases import NotedBases, with_one_adjusted, without_echoes
from tieout.financials.guidance.models import Guided, Outlook, Remark, Withdrawal
from tieout.financials.guidance.sentences import GuidanceSentence
from tieout.financials.guidance.tables import GuidanceTable
from tieout.financials.prose import grammar
from tieout.financials.prose.horizon import Horizon
from tieout.financials.prose.setting import LeadIn, Surroundings
from tieout.financials.sources import source_on
from tieout.parsing.models import Block, BlockKind, ParsedFiling
from tieout.text import sentences

READER_VERSION = 5
"""Raise it when the same parse would give other guidance."""

_WITHDRAWS = re.compile(
    rf"(?i){grammar.WITHDRAWING.pattern}(?: [\w'’-]+,?){{0,12}}? {grammar.GUIDANCE.pattern}"
    rf"|{grammar.GUIDANCE.pattern}(?: [\w'’-]+){{0,6}}? (?:withdrawn|suspended)\b"
)
_ONLY_SUPPOSED = re.compile(r"\b(?:may|might|could|not|if|right to|whether)\b")
_REDEFINES = re.compile(
    r"\b(?P<name>[A-Z][a-z ]{3,40}), (?P<proviso>including [^,;$\d]+), w(?:as|ere) "
)
_LEAST_PACE = Decimal("0.35")
_LONGEST_LEAD_IN = 70


def guidance_of(
    filing: ParsedFiling, source: FigureSource | None = None, calendar: FiscalCalendar | None = None
) -> Outlook:
    """`source` says which stored filing it is. `calendar` is the company's, which dates the
    guidance of a filing that reports no results, such as an update between quarters.
    """
    cover = filing.cover
    source = source or replace(source_on(cover), filed=cover.filed or cover.signed)
    own = calendar_of_filing(filing)
    horizon = Horizon(own, own.latest)
    if own.latest is None and calendar:
        horizon = Horizon(calendar, calendar.latest)
    reader = _Reader(source, Surroundings(Terms(cover.company, Parts(filing)), horizon))
    reader.read(filing)
    targets = list(map(NotedBases(filing, reader.targets).applied_to, reader.targets))
    targets = without_echoes(list(with_one_adjusted(targets)))
    targets, doubtful = _agreed(list(_doubting_size(targets, filing)))
    provisos = dict(_redefined(filing))
    targets = [replace(g, proviso=g.proviso or provisos.get(g.metric or "", "")) for g in targets]
    targets = [replace(g, figure=in_currency(g.figure, cover.currency, g.text)) for g in targets]
    unsure = [Remark(text=g.text, source=g.figure.source, period=g.period) for g in doubtful]
    return Outlook(
        filed=source.filed,
        reported=horizon.reported,
        targets=tuple(targets),
        withdrawals=tuple(reader.withdrawals),
        remarks=tuple({remark.text: remark for remark in (*reader.remarks, *unsure)}.values()),
    )


def calendar_after(outlooks: Sequence[Outlook]) -> FiscalCalendar | None:
    """From the last of them that reported a quarter, for reading a later filing."""
    quarter = next((outlook.reported for outlook in reversed(outlooks) if outlook.reported), None)
    if quarter is None or quarter.fiscal_year is None or not quarter.is_quarter:
        return None
    return FiscalCalendar.ending(quarter.end, quarter.fiscal_year, int(quarter.fiscal_period[1]))


def outlooks_of(filings: Iterable[ParsedFiling]) -> list[Outlook]:
    """Of one company's files, in any order."""
    found: list[Outlook] = []
    for filing in sorted(filings, key=lambda f: f.cover.filed or f.cover.signed or date.min):
        found.append(guidance_of(filing, calendar=calendar_after(found)))
    return found


class _Reader:
    def __init__(self, source: FigureSource, context: Surroundings) -> None:
        self.targets: list[Guided] = []
        self.withdrawals: list[Withdrawal] = []
        self.remarks: list[Remark] = []
        self._source, self._context = source, context

    def read(self, filing: ParsedFiling) -> None:
        tables = {table.id: table for table in filing.tables}
        path: tuple[str, ...] | None = None
        headed = setting = LeadIn()
        for block in _where_guidance_is(filing):
            if block.path != path:
                path = block.path
                headed = setting = self._context.under(path)
            if table := tables.get(block.id):
                tabled = GuidanceTable(table, self._source, setting, self._context)
                self.targets += tabled.targets()
                self.remarks += tabled.remarks
            if block.cells or (block.table is not None and len(block.text) < _LONGEST_LEAD_IN):
                continue
            if self._leads_in(block, setting):
                self._paragraph(block, headed)
                *earlier, lead_in = sentences.split(block.text)
                period = self._context.horizon.only_one_in(" ".join(earlier)) or setting.period
                setting = self._context.led_in(replace(headed, period=period), lead_in)
                continue
            if (
                block.kind is not BlockKind.LIST_ITEM
                and block.text.endswith(".")
                and not headed.is_outlook
            ):
                setting = headed  # The list that a lead-in opened is over.
            self._paragraph(block, LeadIn() if block.kind is BlockKind.HEADING else setting)

    def _leads_in(self, block: Block, setting: LeadIn) -> bool:
        """ "For the year, we expect:", or under an outlook a line that is only a period."""
        if block.kind is BlockKind.HEADING or not (said := sentences.split(block.text)):
            return False
        is_title = len(block.text) < _LONGEST_LEAD_IN and not re.search(r"[$%]|\.$", block.text)
        if not (block.text.endswith(":") or (is_title and block.kind is not BlockKind.LIST_ITEM)):
            return False
        is_forward = grammar.FORWARD.search(grammar.LOOKING_BACK.sub("", said[-1]))
        narrows = (
            self._context.horizon.named_in(said[-1]) or self._context.terms.read(said[-1]).part
        )
        return bool(is_forward or (setting.is_outlook and narrows))

    def _paragraph(self, block: Block, setting: LeadIn) -> None:
        may_guide = grammar.FORWARD.search(block.text) or grammar.REVISING.search(block.text)
        if not (setting.is_outlook or setting.period or may_guide):
            return
        horizon = self._context.horizon
        for start, end in sentences.spans(block.text):
            text = block.text[start:end]
            source = replace(
                self._source, origin=Origin.SENTENCE, block_id=block.id, characters=(start, end)
            )
            if _WITHDRAWS.search(text) and not _ONLY_SUPPOSED.search(text):
                self.withdrawals += self._withdrawal(text, source)
                continue
            reader = GuidanceSentence(text, source, setting, self._context)
            found = reader.targets()
            self.targets += found
            period = horizon.only_one_in(text)
            if found:
                # Only the first sentence of a bullet is guidance without saying so.
                setting = replace(reader.setting, period=found[-1].period, is_outlook=False)
            elif period and grammar.FORWARD.search(text):
                setting = replace(setting, period=period, scope=reader.setting.scope)
            is_inexact = reader.is_partly_in_words and not grammar.BOILERPLATE.search(text)
            if is_inexact or (
                not found
                and block.kind is not BlockKind.HEADING
                and _is_a_remark(text, setting, bool(period))
            ):
                self.remarks.append(Remark(text=text, source=source, period=period))

    def _withdrawal(self, text: str, source: FigureSource) -> Iterator[Withdrawal]:
        said = _WITHDRAWS.search(text)
        assert said
        clause = re.split(
            r"(?i)\b(?:due to|because|given|as a result|but|while|until|and (?:is|will|now))\b|;",
            text[said.start() :],
        )[0]
        named = self._context.horizon.named_in(clause) or self._context.horizon.named_in(
            text[: said.start()][-40:]
        )
        if named and not any(named):
            return
        opening = re.match(r"On [^,]+, \d{4}", text)
        days = dates_in(opening[0]) if opening else []
        yield Withdrawal(
            text=text,
            source=source,
            day=days[0] if days else source.filed,
            periods=tuple(filter(None, named)),
            metrics=tuple(m.metric.key for m in metrics.mentions(clause) if not m.is_loose),
        )


def _where_guidance_is(filing: ParsedFiling) -> Iterable[Block]:
    """All of a release, and management's discussion in a report."""
    spec = form_spec(filing.cover.form)
    if not spec.is_periodic:
        return filing.blocks
    return (b for b in filing.blocks if b.item and spec.item(b.item).theme is Theme.DISCUSSION)


def _redefined(filing: ParsedFiling) -> Iterator[tuple[str, str]]:
    """Metrics that it reports in its own way: "Capital expenditures, including leases, were"."""
    for block in filing.blocks:
        for said in _REDEFINES.finditer(block.text) if "cluding" in block.text else ():
            named = metrics.mentions(said["name"])
            if named and named[-1].end == len(said["name"]) and not named[-1].is_loose:
                yield named[-1].metric.key, said["proviso"]


def _is_a_remark(text: str, setting: LeadIn, names_a_period: bool) -> bool:
    if grammar.BOILERPLATE.search(text) or text.endswith(":"):
        return False
    if not grammar.FORWARD.search(grammar.LOOKING_BACK.sub("", text)):
        is_listed = setting.is_outlook and text.startswith("•") and setting.period
        return bool(is_listed and metrics.mentions(text)) and not grammar.REPORTING.search(text)
    is_changed = grammar.REVISING.search(text) or grammar.KEEPING.search(text)
    is_about_a_measure = metrics.mentions(text) or (is_changed and grammar.GUIDANCE.search(text))
    return (
        bool(is_about_a_measure)
        and (names_a_period or setting.is_outlook)
        and not grammar.REPORTING.search(text)
    )


def _doubting_size(found: list[Guided], filing: ParsedFiling) -> Iterator[Guided]:
    """Revenue far short of any that the filing reports is that of some part, which went unnamed."""
    printed = revenue_by_span(filing.tables) if found else {}
    daily = [value / span.days for span, value in printed.items() if span.days and value > 0]
    for guided in found:
        is_revenue = guided.metric == "revenue" and guided.figure.scope == ()
        pace = guided.bounds.middle / guided.period.span.days
        if is_revenue and daily and pace < min(daily) * _LEAST_PACE:
            yield replace(guided, figure=replace(guided.figure, scope=None))
        else:
            yield guided


def _agreed(found: list[Guided]) -> tuple[list[Guided], list[Guided]]:
    """Each target once, and apart, the statements of any that the filing gives two ways.

    Two that disagree were read with some difference missed, so neither is trusted.
    """
    by_target = defaultdict[tuple[object, ...], list[Guided]](list)
    doubtful = []
    for guided in found:
        if guided.figure.scope is None:
            doubtful += [guided] if guided.figure.source.origin is Origin.SENTENCE else []
        else:
            by_target[guided.target].append(guided)
    agreed = []
    for alike in by_target.values():
        best = min(alike, key=lambda g: (g.bounds.is_point, g.figure.amount.step or 0))
        if all(_restates(other, best) for other in alike):
            prior = next((guided.prior for guided in alike if guided.prior), None)
            proviso = next((guided.proviso for guided in alike if guided.proviso), "")
            others = tuple(guided.figure.source for guided in alike if guided is not best)
            agreed.append(replace(best, prior=prior, proviso=proviso, also_at=others))
        else:
            doubtful += (guided for guided in alike if not is_leftover(guided.text))
    return agreed, doubtful


def _restates(other: Guided, best: Guided) -> bool:
    """Whether it is the same guidance rounded, or its midpoint."""
    if other.bounds.is_point:
        return other.figure.amount.admits(best.bounds.middle)
    ends = other.bounds.ends, best.bounds.ends
    return len(ends[0]) == len(ends[1]) and all(
        rounded.admits(exact.value) for rounded, exact in zip(*ends, strict=True)
    )
