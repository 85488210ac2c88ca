"""Companies side by side over the same calendar period, and a company's peers."""

from collections.abc import Sequence, Sized
from dataclasses import replace
from datetime import date, timedelta
from math import isnan, log
from statistics import median

from tieout.core.amounts.models import Amount
from tieout.core.expressions import TermRef
from tieout.core.periods.models import Period
from tieout.db import Connection
from tieout.errors import PermanentError
from tieout.market import store, terms
from tieout.market.figures import CompanyFigures, figures_of
from tieout.market.models import MarketCompany, PeerComparison, PeerReview, PeerRow
from tieout.market.screening import Universe
from tieout.market.signs import reading
from tieout.market.terms import AskedExpression

USUAL_COLUMNS = (
    "revenue",
    "revenue_growth",
    "gross_margin",
    "operating_margin",
    "free_cash_flow_margin",
    "return_on_equity",
)
_OF_FINANCIALS = ("revenue", "revenue_growth", "net_margin", "return_on_equity", "total_assets")
_MOST_COMPANIES = 50
_PROPOSED, _FEWEST = 7, 4
_GROUPS = {4: "industry", 3: "industry group", 2: "major group of industries"}
"""By how many digits of the code are shared."""
_HALF_A_QUARTER, _HALF_A_YEAR = timedelta(days=45), timedelta(days=182)


def check_count(companies: Sized) -> None:
    if not 0 < len(companies) <= _MOST_COMPANIES:
        raise PermanentError(f"Compare 1 to {_MOST_COMPANIES} companies, or use a screen.")


def compare(
    conn: Connection,
    companies: Sequence[MarketCompany],
    show: Sequence[str] = (),
    *,
    annual: bool = False,
    as_of: date | None = None,
) -> PeerReview:
    """With one company, against peers that are proposed. The signs are the first company's."""
    day, first = store.day_known(conn, as_of), companies[0]
    shown = terms.read_all(show or (_OF_FINANCIALS if first.is_financial else USUAL_COLUMNS))
    peers, proposed_by = (companies[1:], "") if companies[1:] else _proposed(conn, first, day)
    own, *others = group = figures_of(conn, [first, *peers], [*shown, *reading.EXPRESSIONS], day)
    if not own.reports:
        raise PermanentError(f"{first.name} had filed no XBRL statements by {day}.")
    # Those who were named are waited for. One slow peer must not hold a company's own page back.
    patience = 4 if not proposed_by and not annual else 1
    comparison = _side_by_side(group, shown, day, annual, patience)
    return PeerReview(replace(comparison, proposed_by=proposed_by), reading.signs_of(own, others))


def _proposed(conn: Connection, own: MarketCompany, day: date) -> tuple[list[MarketCompany], str]:
    """Those nearest in size, from the narrowest group of industries that has enough."""
    if own.sic is None or not store.is_loaded(conn):
        return [], ""
    alike = [
        c for c in store.companies(conn, major_group=own.sic // 100) if c.currency == own.currency
    ]
    for size in ("total_assets",) if own.is_financial else ("revenue", "total_assets"):
        universe = Universe(conn, alike, day, TermRef(size), annual=False)
        values = universe.evaluate(TermRef(size)).versions.value.tolist()
        sizes = {c: log(v) for c, v in zip(alike, values, strict=True) if not isnan(v) and v > 0}
        if own in sizes:
            break
    else:
        return [], ""
    own_size = sizes.pop(own)
    nearest = sorted(sizes, key=lambda company: abs(sizes[company] - own_size))
    code, chosen, how = f"{own.sic:04d}", dict[MarketCompany, None](), ""
    for digits, group in _GROUPS.items():
        more = [c for c in nearest if f"{c.sic:04d}"[:digits] == code[:digits] and c not in chosen]
        if more and len(chosen) < _FEWEST:
            chosen |= dict.fromkeys(more)
            how = f"nearest in {size.replace('_', ' ')} in the SEC’s {group} {code[:digits]}"
    return list(chosen)[:_PROPOSED], how


def _side_by_side(
    group: Sequence[CompanyFigures],
    shown: Sequence[AskedExpression],
    day: date,
    annual: bool,
    patience: int,
) -> PeerComparison:
    """At the latest period that all have reported, but for those over `patience` periods behind."""
    calendars = [
        {_place(p, annual): p for p in each.twelve_months(shown, annual=annual)} for each in group
    ]
    latest = [max(calendar) for calendar in calendars if calendar]
    common = min((place for place in latest if max(latest) - place <= patience), default=0)
    rows = []
    for each, calendar in zip(group, calendars, strict=True):
        period = calendar.get(common) or each.latest(shown, annual=annual)
        row = PeerRow(
            company=each.company,
            period_end=period.end if period else None,
            is_from_release=each.is_from_release(period),
            amounts=tuple(each.value(asked, period).amount for asked in shown),
            ranks=(),
            is_aligned=common in calendar,
        )
        rows.append(row)
    columns = [_comparable(rows, column) for column in range(len(shown))]
    ranks = zip(*map(_ranks, columns), strict=True)
    name = f"years nearest calendar {common}"
    if not annual:
        name = f"twelve months to calendar Q{common % 4 + 1} {common // 4}"
    return PeerComparison(
        columns=tuple(asked.column for asked in shown),
        rows=tuple(replace(row, ranks=own) for row, own in zip(rows, ranks, strict=True)),
        medians=tuple(
            None if a.column.is_condition else _median(c)
            for a, c in zip(shown, columns, strict=True)
        ),
        calendar_period=name if latest else "no whole year",
        annual=annual,
        as_of=day,
    )


def _place(period: Period, annual: bool) -> int:
    """The calendar year that most of it is in, or the calendar quarter whose end is nearest."""
    if annual:
        return (period.end - _HALF_A_YEAR).year
    within = period.end - _HALF_A_QUARTER
    return 4 * within.year + (within.month - 1) // 3


def _comparable(rows: Sequence[PeerRow], column: int) -> list[Amount | None]:
    """Those of the common period and, if they are money, in the first company's currency."""
    currencies = (None, rows[0].company.currency)
    amounts = (row.amounts[column] if row.is_aligned else None for row in rows)
    return [amount if amount and amount.currency in currencies else None for amount in amounts]


def _ranks(column: Sequence[Amount | None]) -> list[int | None]:
    values = [amount.value for amount in column if amount]
    return [
        1 + sum(value > amount.value for value in values) if amount and len(values) > 1 else None
        for amount in column
    ]


def _median(column: Sequence[Amount | None]) -> Amount | None:
    known = [amount for amount in column if amount]
    return replace(known[0], value=median(a.value for a in known)) if len(known) > 1 else None
