"""Guidance in a table: ranges in cells, "Low" beside "High", and "Prior" beside "Updated"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from tieout.core import metrics
from tieout.core.amounts.cells import stated_scale
from tieout.core.amounts.models import ONE, Unit
from tieout.core.figures import GAAP, Figure, FigureSource, Origin
from tieout.core.periods.mentions import periods_in, read_heading, without
from tieout.core.periods.models import DAY, SLIP_DAYS, Period
from tieout.financials.figures.terms import basis_in
from tieout.financials.guidance.columns import GuidedCell, rejoined, settled
from tieout.financials.guidance.models import Guided, Remark
from tieout.financials.prose import grammar, subjects
from tieout.financials.prose.setting import LeadIn, Surroundings, basis_led_to
from tieout.financials.prose.subjects import ON_A_BASIS, NamedMeasure
from tieout.financials.prose.values import StatedValue, values_in
from tieout.parsing.tables.models import Table, TableCell, TableRow

_EARLIER = re.compile(rf"{grammar.EARLIER.pattern}|\binitial\b", re.I)
_REVISED = re.compile(r"(?i)^(?:prior|previous)$")
_NOT_THE_TARGET = re.compile(
    r"(?i)\b(?:mid-?point|actuals?|results?|adjustments?|reconciling|impact)\b"
)
_UNCHANGED = re.compile(r"(?i)unchanged|no change|same|re-?affirmed|maintained|reiterated")
_GROWTH = re.compile(r"\b(?:growth|change|increase|y/y|yoy|year.over.year)\b", re.I)
_SHARE = re.compile(
    r"(?i),? ?\(?(?:as an? )?(?:%|percent(?:age)?) of (?:net |total )*(revenue|sales)s?\)?"
)
_END = re.compile(r"(?i)\b(?:low(?:er)?|minimum|high(?:er)?|upper|maximum|(?:from|to)$)\b")
_EMPTY_WORDS = re.compile(
    rf"(?i){grammar.LINKING.pattern}|{_GROWTH.pattern}|\([^()]*\)|\b(?:initial|end|metrics?|measures?|items?"
    r"|key|forward|looking|estimates?|[mb]illions|thousands|except|per|share|data|amounts?|unaudited|and|year|dollars|enterprise)\b|[\W\d_]"
)
_AROUND_A_NAME = re.compile(
    rf"(?i)\(?%? ?{_GROWTH.pattern}(?: rate| %)?\)?|\branges?\b"
    rf"|{grammar.FORWARD.pattern}|{_EARLIER.pattern}"
)
_HEADLINES = frozenset(
    {"revenue", "gross_margin", "operating_income", "operating_margin", "net_income", "ebitda"}
    | {"eps_diluted", "operating_cash_flow", "capex", "free_cash_flow", "tax_rate"}
)
"""What a reconciliation guides. Its other rows are only the way from one to another."""


class GuidanceTable:
    def __init__(
        self, table: Table, source: FigureSource, setting: LeadIn, context: Surroundings
    ) -> None:
        self.remarks: list[Remark] = []
        """After `targets`, the rows whose number cannot be given as an amount."""
        self._table, self._source, self._context = table, source, context
        self._headers = {at: column.header for at, column in enumerate(table.columns)}
        self._corner = " ".join(head.label for head in table.heads)
        self._captions = (self._corner, table.title, table.introduction)
        said = " ".join((*self._captions, *table.path[-1:]))
        self._is_outlook = setting.is_outlook or any(map(_looks_ahead, self._captions))
        self._is_outlook |= bool(setting.period) and any(
            map(_REVISED.search, self._headers.values())
        )
        over = " ".join((said, *table.path, *self._headers.values()))
        self._says_so = bool(grammar.GUIDANCE.search(over) or "expect" in over)
        self._is_bridge = "reconcil" in said.lower() or _has_steps(table)
        self._scale = stated_scale(" ".join((said, *(column.header for column in table.columns))))
        scope = (
            context.scope_in(table.title, setting.scope) if len(table.title) < 80 else setting.scope
        )
        # Beside a row that says "adjusted", a plain one is not, whatever the title says.
        has_own = any(basis_in(row.label) for row in table.rows)
        named = basis_in(self._corner) or (None if has_own else basis_led_to(table.title))
        basis = None if self._is_bridge else named or setting.basis
        self._setting = replace(setting, scope=scope, basis=basis)

    def targets(self) -> Iterator[Guided]:
        entries = defaultdict[tuple[object, ...], list[GuidedCell]](list)
        above: TableRow | None = None
        for row in self._table.rows:
            if not row.label and row.cells and not any(values_in(cell.text) for cell in row.cells):
                self._headers = {cell.column: cell.text for cell in row.cells}  # A second set.
                continue
            for cell in rejoined(row.cells, self._headers):
                for entry in self._entries(row, above, cell):
                    entries[entry.guided.target].append(entry)
            above = row if self._name_in(row.label).words else above
        for found in entries.values():
            yield from settled(found)

    def _entries(
        self, row: TableRow, above: TableRow | None, cell: TableCell
    ) -> Iterator[GuidedCell]:
        header = self._headers.get(cell.column, "")
        beside = (header, row.label, *row.path)
        is_guidance = self._is_outlook or bool(cell.high) or any(map(_looks_ahead, beside))
        if (
            not is_guidance
            or _NOT_THE_TARGET.search(header)
            or (period := self._period(row, cell)) is None
        ):
            return
        done, printed = 0, cell.text
        if _UNCHANGED.fullmatch(printed):
            beside_it = [
                other for other in row.cells if other is not cell and values_in(other.text)
            ]
            printed = beside_it[0].text if len(beside_it) == 1 else ""
        for value in values_in(printed):
            lead, done = printed[done : value.start], value.end
            subject = self._subject(row, above, header, "" if value.is_band else lead)
            rest = printed[done:]
            is_unfinished = re.match(r" ?(?:[-–—]|to\b|\+/-)", rest) or grammar.EFFECT.search(
                re.split(r"[,(]", rest)[0]
            )
            if subject is None or is_unfinished:
                return
            if said := ON_A_BASIS.match(rest):
                subject = replace(subject, basis=subjects.basis_said(said))
                done += said.end()
            if said_share := _SHARE.match("%" + rest):
                subject = replace(subject, share_of=said_share[1].lower())
            source = replace(
                self._source, origin=Origin.TABLE, block_id=cell.block_id, cell=cell.index
            )
            sized = self._sized(value, cell, row)
            text = " | ".join((row.label, *(each.text for each in row.cells)))
            if subjects.is_inexact(subject, sized) and not self._is_bridge:
                self.remarks.append(Remark(text=text, source=source, period=period))
            figure = subjects.figure_of(subject, sized, period, source)
            if figure and self._is_guided(figure, subject):
                yield GuidedCell(
                    guided=Guided(figure=figure, text=text, states_basis=bool(subject.basis)),
                    is_prior=any(map(_EARLIER.search, (lead, *beside))),
                    is_an_end=value.high is None and self._is_an_end(cell, row),
                    as_of=self._dated(header),
                )
            if re.match(r" ?[,/]", rest):
                return  # What follows is its midpoint, or a part of it.

    def _is_an_end(self, cell: TableCell, row: TableRow) -> bool:
        """Under "Low" or "High", or one of two amounts under a single header."""
        header = self._headers.get(cell.column, "")
        alike = [c for c in row.cells if self._headers.get(c.column) == header and c.printed]
        is_paired = header and len(alike) == 2 and alike[0].unit is alike[1].unit
        return bool(_END.search(header) or is_paired)

    def _is_guided(self, figure: Figure, subject: NamedMeasure) -> bool:
        key = figure.measure.metric if figure.measure else None
        if figure.amount.unit in (None, Unit.NUMBER) and not (key or figure.high):
            return False
        if not (key or figure.high or self._says_so):
            return False  # A schedule of "estimated" costs guides nothing.
        return not self._is_bridge or bool(subject.basis) or key in _HEADLINES

    def _period(self, row: TableRow, cell: TableCell) -> Period | None:
        """By the nearest words that name one. A column of past results has none."""
        horizon = self._context.horizon
        header = self._headers.get(cell.column, "")
        if re.search(r"(?i)\b(?:prior|last|previous)[- ]year\b", header) and not _GROWTH.search(
            header
        ):
            return None
        # A caption that speaks of guidance may name only the past year that it starts from.
        captions = (t for t in self._captions if any(horizon.named_in(t)) or not _looks_ahead(t))
        for text in (header, row.label, *reversed(row.path), *captions, *self._table.path[-1:]):
            if named := horizon.named_in(text):
                stacked = read_heading(text) if len(named) > 1 and text is header else None
                if stacked:
                    return horizon.ahead(stacked)
                return horizon.only_one_in(text)
        day = self._dated(header)
        if day and horizon.calendar.quarter_closed_on(day, SLIP_DAYS) and not _looks_ahead(header):
            return cell.period if horizon.is_ahead(cell.period) else None
        return self._setting.period

    def _subject(
        self, row: TableRow, above: TableRow | None, header: str, lead: str
    ) -> NamedMeasure | None:
        """The row names the measure or, failing that, the heading over it or the column."""
        rows = self._table.rows
        is_headed = row.parent is not None and rows[row.parent].is_heading
        label, column, within = map(self._name_in, (row.label, header, lead))
        headings = [self._name_in(text) for text in reversed(row.path)]
        if within.words or re.match(r"(?i)(?:plus|add|less(?!:? cap))\b", row.label):
            return None
        if not label.words and not label.scope and not column.words and above and not is_headed:
            headings.insert(0, self._name_in(above.label))  # "Growth", under the row that grows.
        names = [name for name in (label, *headings, column) if name.words]
        if not names:
            return None
        words, scope = names[0].words, self._setting.scope
        for outer in names[1:]:
            if metrics.of_label(words, outer.words) and not metrics.of_label(words):
                words = f"{words} {outer.words}"
            elif outer is column or (is_headed and not metrics.mentions(outer.words)):
                scope = None  # Under the name of some part that is not known.
            elif is_headed and not metrics.mentions(words):
                words = f"{words} {outer.words}"
        said = (within, label, column, *(headings if is_headed or not label.words else ()))
        stated = [name.scope for name in said if name.scope is not None]
        basis = next((name.basis for name in said if name.basis), None)
        return NamedMeasure(
            words=words,
            scope=next(filter(None, stated), ()) if stated else scope,
            basis=basis or subjects.supposed_basis(words, self._setting.basis),
            is_growth=any(name.is_growth for name in said),
            has_moved=any(name.is_growth for name in said),
            is_falling=bool(grammar.FALLING.search(lead)),
            share_of=label.share_of or column.share_of,
        )

    def _name_in(self, text: str) -> NamedMeasure:
        share, basis = _SHARE.search(text), ON_A_BASIS.search(text)
        words = subjects.plain(ON_A_BASIS.sub(" ", _SHARE.sub("", text)))
        words = without(periods_in(words), words).replace("\0", "")
        words = _AROUND_A_NAME.sub("", words)
        name = subjects.subject_of(" ".join(words.split()).strip(" :,-–—"), self._context.terms)
        return replace(
            name,
            words=name.words
            if _EMPTY_WORDS.sub("", name.words) or metrics.of_label(name.words)
            else "",
            basis=name.basis or (subjects.basis_said(basis) if basis else None),
            is_growth=bool(_GROWTH.search(text) or grammar.MOVING.search(text)),
            share_of=share[1].lower() if share else "",
        )

    def _dated(self, header: str) -> date | None:
        """When a column's guidance was given, as in "As of July 24, 2025" or "April guidance"."""
        reported = self._context.horizon.reported
        for when in (mention.when for mention in periods_in(header)):
            if when.month and not when.months and reported:
                now = self._source.filed or reported.end + 90 * DAY
                year = when.year or now.year - (when.month > now.month)
                return when.date or date(year, when.month, 15)
        return None

    def _sized(self, value: StatedValue, cell: TableCell, row: TableRow) -> StatedValue:
        """Bare digits take the unit and scale that the table gives them."""
        amount = value.low
        if amount.is_rate or amount.scale != ONE:
            return value
        if (
            re.search(r"(?i)\beps\b|\bper (?:\w+ ){0,2}share", row.label)
            and "shares" not in row.label.lower()
        ):
            return value.measured(
                Unit.PER_SHARE,
                amount.currency or (cell.amount.currency if cell.amount else None) or "USD",
                ONE,
            )
        # "At least $900" is sized as the cells beside or above it are.
        column = (other.cell(cell.column) for other in self._table.rows)
        alike = (each.amount for each in (cell, *row.cells, *column) if each and each.amount)
        sized = cell.amount or next((a for a in alike if a.unit is amount.unit is Unit.MONEY), None)
        if sized and (
            cell.amount or not re.search(r"illion", " ".join(c.text for c in self._table.cells))
        ):
            return value.measured(sized.unit, sized.currency, sized.scale)
        return (
            value.measured(amount.unit, amount.currency, self._scale or ONE)
            if amount.is_money
            else value
        )


def _has_steps(table: Table) -> bool:
    """Whether adjustments stand between a measure and the same measure adjusted."""
    last_seen: dict[str, int] = {}
    for at, row in enumerate(table.rows):
        named = next(iter(metrics.mentions(row.label)), None)
        key = named.metric.key.removesuffix("_adjusted") if named else None
        is_adjusted = basis_in(row.label) not in (None, GAAP)
        if is_adjusted and (len(row.parts) > 2 or (key in last_seen and at - last_seen[key] > 2)):
            return True
        if key and not is_adjusted:
            last_seen[key] = at
    return False


def _looks_ahead(text: str) -> bool:
    return bool(grammar.FORWARD.search(grammar.LOOKING_BACK.sub("", text)))
