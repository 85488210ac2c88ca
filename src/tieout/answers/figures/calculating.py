"""From expressions to an answer: the value, the working and each source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

from tieout.answers.figures import outlook
from tieout.answers.figures.books import Books
from tieout.answers.figures.terms import INSIDER_TERMS, SUPPLIED, Term, TermError, TermSource
from tieout.answers.models import (
    Absence,
    Answer,
    AnswerCell,
    AnswerRow,
    AnswerTable,
    Calculation,
    SourcedFigure,
)
from tieout.core.amounts.formatting import in_cell, in_full, in_words
from tieout.core.amounts.models import Amount, Unit
from tieout.core.amounts.words import SCALE_NAMES
from tieout.core.expressions import Computed, Expression, Missing, parse, terms_in, working
from tieout.core.expressions import in_words as expression_in_words
from tieout.core.expressions.syntax import InPeriod, Trailing, is_condition, walk
from tieout.core.metrics import Measure
from tieout.core.periods.models import Period, When
from tieout.financials.guidance.history import GuidanceHistory
from tieout.research.models import Claim, Tick

BYLINE = "Worked out by code from the company's filings"
MOST_FIGURES = 120
_PLACES_KEPT = 8
_QUARTERS_BEHIND = 4


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """One figure to work out."""

    books: Books
    expression: str
    label: str = ""
    """Without its period. If there is none, the expression is put in words."""
    unit: Unit | None = None
    """What to call a result that is a bare number."""
    is_dated: bool = False
    """Its label says its periods."""


@dataclass(frozen=True, kw_only=True)
class Presentation:
    """How the question wants it shown. The value itself is never rounded or scaled."""

    places: int | None = None
    power: int | None = None
    rank: int = 0
    """1 to name the greatest, and -1 the least."""
    remarks: tuple[str, ...] = ()
    names_companies: bool = False
    """Even when all the figures are of one."""


@dataclass(frozen=True, kw_only=True)
class _Worked:
    label: str
    heading: str
    """The label with its period."""
    result: Computed[TermSource]
    working: tuple[str, ...]
    cell: AnswerCell
    sources: tuple[SourcedFigure, ...]


def calculated(question: str, wanted: Sequence[Wanted], shown: Presentation) -> Answer:
    """Raises ExpressionError for an expression that cannot be read."""
    are_several = shown.names_companies or len({each.books.company.cik for each in wanted}) > 1
    results = [_worked(each, shown, with_company=are_several) for each in wanted]
    worked = [result for result in results if isinstance(result, _Worked)]
    gaps = tuple(dict.fromkeys(result.reason for result in results if isinstance(result, Missing)))
    calculation = Calculation(
        understood="; ".join(dict.fromkeys(each.label for each in worked)),
        expressions=tuple(dict.fromkeys(each.expression for each in wanted)),
        working=tuple(dict.fromkeys(line for each in worked for line in each.working)),
        sources=tuple(dict.fromkeys(source for each in worked for source in each.sources)),
        remarks=(*gaps, *shown.remarks),
    )
    if not worked or (gaps and shown.rank):
        verdict = f"No figure can be given. {' '.join(gaps[:2])}"
        return Answer(question, (), BYLINE, verdict=verdict, absence=Absence.NO_FIGURE)
    if len(wanted) == 1:
        amount = None if is_condition(worked[0].result.expression) else worked[0].cell.amount
        calculation = replace(calculation, understood=worked[0].heading, amount=amount)
    else:
        calculation = replace(calculation, table=_table(worked), lead=_lead(worked, shown.rank))
    stated = [_stated(each) for each in worked]
    claims = tuple(each for each in stated if isinstance(each, Claim))
    uncited = tuple(each for each in stated if isinstance(each, SourcedFigure))
    return Answer(question, claims, BYLINE, uncited, calculation=calculation)


def guided(question: str, books: Books, asked: outlook.GuidanceQuestion) -> Answer | None:
    """None when no such guidance was read, since it may have been given in words alone."""
    histories = outlook.asked_for(books.guidance, asked)
    steps = asked.is_about_revisions
    cited = ((h, books.citations(outlook.source_of(h, step_by_step=steps))) for h in histories)
    claims = tuple(
        Claim(outlook.sentence(h, step_by_step=steps), rows) for h, rows in cited if rows
    )
    if not claims:
        return None
    bounds = histories[0].last.bounds
    is_one_figure = len(histories) == 1 and not (asked.is_about_outcome or steps)
    calculation = Calculation(
        understood="Results against the last guidance"
        if asked.is_about_outcome
        else "The company's guidance as it last stood",
        amount=bounds.low if is_one_figure and bounds and bounds.is_point else None,
        remarks=tuple(dict.fromkeys(filter(None, (_lapse(each, books) for each in histories)))),
    )
    return Answer(question, claims, "From the company's guidance", calculation=calculation)


def _lapse(history: GuidanceHistory, books: Books) -> str:
    period, latest = history.guided.period, books.calendar.latest
    if history.is_over or latest is None or period.end > latest.end:
        return ""
    return f"{period.label} has since ended, and no later guidance is stored."


def latest_period(books: Books, tree: Expression) -> Period | None:
    """For a figure with no period said: the last fiscal year, unless it is made of balances."""
    quarter, year = books.calendar.latest, books.calendar.resolve(When(months=12, is_last=True))
    if quarter is None or year is None:
        return None
    named = [node for node in walk(tree) if isinstance(node, InPeriod)]
    periods = [books.calendar.period(node.fiscal_year, node.fiscal_period) for node in named]
    if last := max(filter(None, periods), key=lambda period: period.end, default=None):
        return last
    if any(isinstance(node, Trailing) for node in walk(tree)):
        return quarter
    return _latest_known(books, tree, quarter, year)


def _latest_known(books: Books, tree: Expression, quarter: Period, year: Period) -> Period:
    """A part's figures are read from filings, which may stop short of the company's facts."""
    for back in range(_QUARTERS_BEHIND + 1):
        then = books.calendar.shift(quarter, -back) or quarter
        its_year = books.calendar.resolve(When(months=12, is_last=True), then) or year
        lately, yearly = (books.evaluator.evaluate(tree, period) for period in (then, its_year))
        if isinstance(lately, Computed) and _is_of_balances(lately):
            return then
        if isinstance(yearly, Computed) or (back == 0 and yearly.is_across_a_recast):
            return its_year
        if isinstance(lately, Computed):
            return then
    return year


def _worked(wanted: Wanted, shown: Presentation, with_company: bool) -> _Worked | Missing:
    books, tree = wanted.books, parse(wanted.expression, SUPPLIED)
    company = f"{books.company.symbol}: " if with_company else ""
    try:
        period = latest_period(books, tree)
        if period is None:
            return Missing(f"No financial statements of {books.company.name} are stored.")
        result = books.evaluator.evaluate(tree, period)
        if is_recast := isinstance(result, Missing) and result.is_across_a_recast:
            result = books.as_first_reported(period).evaluator.evaluate(tree, period)
    except TermError as error:
        return Missing(f"{company}{error}")
    if isinstance(result, Missing):
        return Missing(company + result.reason)
    if not result.sources:
        return Missing("The expression names no figure of the company's.")
    undated = tree.operand if isinstance(tree, InPeriod) else tree
    if isinstance(undated, Trailing):
        period = books.evaluator.twelve_months_to(period) or period
    label = result.label or wanted.label or expression_in_words(undated)
    label = company + (label if label[1:2].isupper() else label[0].upper() + label[1:])
    label += " (as reported before a later recast)" * is_recast
    is_dated = wanted.is_dated or any(isinstance(node, InPeriod) for node in walk(undated))
    is_dated |= any(term.name in INSIDER_TERMS for term in terms_in(tree))
    amount = _amount(result, wanted.unit)
    text = ("no", "yes")[int(result.value)] if is_condition(tree) else _text(amount, shown)
    return _Worked(
        label=label,
        heading=label if is_dated else _heading(label, period, _is_of_balances(result)),
        result=result,
        working=tuple(company + line for line in _working(result)),
        cell=AnswerCell(amount, text, period),
        sources=tuple(_source(books, term, its, company) for term, its in _given(result)),
    )


def _amount(result: Computed[TermSource], unit: Unit | None) -> Amount:
    amount = result.amount
    if amount.unit in (None, Unit.NUMBER):
        amount = replace(amount, unit=unit or Unit.NUMBER)
    return replace(
        amount, value=Decimal(f"{amount.value:.{_PLACES_KEPT}f}".rstrip("0").rstrip("."))
    )


def _text(amount: Amount, shown: Presentation) -> str:
    if shown.power and amount.unit in (Unit.MONEY, Unit.SHARES):
        places = shown.places if shown.places is not None else 2 * (shown.power > 6)
        digits = in_cell(replace(amount, currency=None, unit=Unit.NUMBER), shown.power, places)
        return f"{digits} {SCALE_NAMES[shown.power]} {amount.currency or 'shares'}"
    if shown.places is not None and amount.unit is not Unit.MONEY:
        step = Decimal(1).scaleb(-shown.places - 2 * amount.is_rate)
        return in_full(replace(amount, value=amount.value.quantize(step, ROUND_HALF_UP), step=step))
    is_a_small_ratio = amount.unit is Unit.NUMBER and abs(amount.value) < 1
    return in_full(amount) if is_a_small_ratio else in_words(amount)


def _given(result: Computed[TermSource]) -> Iterator[tuple[Term, Period]]:
    if result.given and result.period:
        yield result.given, result.period
    for operand in result.operands:
        yield from _given(operand)


def _is_of_balances(result: Computed[TermSource]) -> bool:
    return all(term.measure is Measure.BALANCE for term, _ in _given(result))


def _heading(label: str, period: Period, is_balance: bool) -> str:
    if is_balance:
        return f"{label} at the end of {period.label} ({period.end})"
    if period.fiscal_period == "LTM":
        return f"{label} in the twelve months to {period.end}"
    return (
        f"{label} in {period.label} ({'ending' if period.is_estimated else 'ended'} {period.end})"
    )


def _source(books: Books, term: Term, period: Period, company: str) -> SourcedFigure:
    is_dated = bool(term.source.citations) or not term.source.accession
    return SourcedFigure(
        label=company + (term.label if is_dated else f"{term.label}, {period.label}"),
        text=in_full(term.amount),
        provenance=term.source.provenance,
        accession=term.source.accession,
        citations=books.citations(term.source),
        cik=books.company.cik,
    )


def _working(result: Computed[TermSource]) -> list[str]:
    """Its arithmetic. The values of its terms are among the sources."""
    return [line for line in working(result) if " = " in line]


def _stated(worked: _Worked) -> Claim | SourcedFigure:
    """A claim that cites the rows behind it or, where they are not all stored, a bare figure."""
    text, first, lines = worked.cell.text, worked.sources[0], worked.working
    provenance = lines[-1] if lines else first.provenance
    if not all(source.citations for source in worked.sources):
        return SourcedFigure(worked.heading, text, provenance, first.accession)
    rows = tuple(dict.fromkeys(row for source in worked.sources for row in source.citations))
    start = len(worked.heading) + 2
    tick = Tick(start, start + len(text), provenance, bool(lines) or len(rows) > 1, rows[0])
    return Claim(f"{worked.heading}: {text}.", rows, (tick,), is_from_xbrl=True)


def _table(worked: Sequence[_Worked]) -> AnswerTable:
    in_order = sorted(worked, key=lambda each: each.cell.period.end)
    columns = tuple(dict.fromkeys(each.cell.period.label for each in in_order))
    cells = {(each.label, each.cell.period.label): each.cell for each in worked}
    rows = (
        AnswerRow(label, tuple(cells.get((label, column)) for column in columns))
        for label in dict.fromkeys(each.label for each in worked)
    )
    return AnswerTable(columns, tuple(rows))


def _lead(worked: Sequence[_Worked], rank: int) -> str:
    if not rank or len({(e.cell.amount.unit, e.cell.amount.currency) for e in worked}) > 1:
        return ""
    best = max(worked, key=lambda each: rank * each.cell.amount.value)
    return f"{'Highest' if rank > 0 else 'Lowest'}: {best.heading}, at {best.cell.text}."
