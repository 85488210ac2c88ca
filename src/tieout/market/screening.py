"""Find the companies for which a condition holds."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cache, partial
from math import isnan

import numpy as np

from tieout.core.amounts.models import Amount
from tieout.core.expressions import Expression, ExpressionError, TermRef, is_condition, terms_in
from tieout.core.expressions.syntax import COMPARISONS, Number, Operation, walk
from tieout.db import Connection
from tieout.errors import PermanentError
from tieout.filings import watchlist
from tieout.market import store, terms
from tieout.market.columns import records
from tieout.market.columns.evaluator import ColumnEvaluator, ColumnResult
from tieout.market.columns.reader import NO_QUARTER, Array, ColumnReader, Versions
from tieout.market.models import MarketCompany, MarketRow, Screen, ScreenResult
from tieout.market.signs.scores import SCORES
from tieout.market.supplied import SUPPLIED

_SIZE = "revenue"
_ZERO = Number(Decimal(0))


class Universe:
    """Some companies on one day, each at the latest period that it had reported."""

    def __init__(
        self,
        conn: Connection,
        companies: Sequence[MarketCompany],
        day: date,
        needed: Expression,
        *,
        annual: bool,
    ) -> None:
        """`companies` are in order of CIK. A release counts unless it would lose them `needed`."""
        self._conn, self._day, self._ciks = conn, day, [company.cik for company in companies]
        self._reader = ColumnReader(self._ciks, day, partial(store.records, conn))
        self.is_filing: Array = np.maximum(*self._reader.latest(annual=False)) >= 0
        self.currencies = np.array([company.currency for company in companies], str)
        is_financial = np.array([company.is_financial for company in companies], bool)
        self._evaluator = ColumnEvaluator(
            self._reader, SCORES, ~is_financial, cache(self._supplied)
        )
        reported, released = self._reader.latest(annual=annual)
        self.is_from_release: Array = released > reported
        if self.is_from_release.any():
            before, after = (
                self._evaluator.evaluate(needed, np.where(self.is_from_release, each, NO_QUARTER))
                for each in (reported, released)
            )
            self.is_from_release &= after.versions.is_known | ~before.versions.is_known
        self._quarters = np.where(self.is_from_release, released, reported)

    def evaluate(self, expression: Expression) -> ColumnResult:
        return self._evaluator.evaluate(expression, self._quarters)

    def period_ends(self) -> Array:
        return self._reader.closes(self._quarters)

    def names_a_sum(self, condition: Expression) -> bool:
        """Whether it holds money against a number other than zero, which then has a currency."""
        for node in walk(condition):
            if isinstance(node, Operation) and node.operator in COMPARISONS:
                sides = node.left, node.right
                is_money = [self.evaluate(side).unit in terms.MONEY for side in sides]
                bare = [side for side, money in zip(sides, is_money, strict=True) if not money]
                if any(is_money) and any(side != _ZERO for side in bare):
                    return True
        return False

    def _supplied(self, name: str) -> ColumnResult:
        term = SUPPLIED[name]
        known = term.read(self._conn, self._ciks, self._day)
        value = np.array(
            [known[cik].value if cik in known else np.nan for cik in self._ciks], float
        )
        if term.unit in terms.MONEY:
            value[self.currencies != "USD"] = np.nan
        return ColumnResult(Versions.undated(value), term.unit, None)


def screen(conn: Connection, asked: Screen) -> ScreenResult:
    condition, order = terms.read(asked.condition), terms.read(asked.sort or _SIZE)
    if not is_condition(condition.tree):
        problem = "This is a number. Compare it with something, as in > 0."
        raise ExpressionError(problem, asked.condition, 0, len(asked.condition))
    named = [term.name for term in terms_in(condition.tree)]
    shown = terms.read_all(asked.show or [*named, order.text][-terms.MOST_COLUMNS :])
    day, companies = store.day_known(conn, asked.as_of), _companies(conn, asked)
    universe = Universe(conn, companies, day, condition.tree, annual=asked.annual)

    is_foreign = universe.currencies != asked.currency.upper()
    left_out = universe.is_filing & is_foreign & universe.names_a_sum(condition.tree)
    holds = universe.evaluate(condition.tree).versions
    lacking = universe.is_filing & ~left_out & ~holds.is_known
    by_term = {
        n: int((lacking & ~universe.evaluate(TermRef(n)).versions.is_known).sum()) for n in named
    }
    matching = _in_order(
        np.flatnonzero((holds.value == 1) & ~left_out), universe.evaluate(order.tree), is_foreign
    )

    chosen = matching[: asked.limit]
    found = [companies[row] for row in chosen]
    columns = [_amounts(universe.evaluate(each.tree), chosen, found) for each in shown]
    ends = map(records.day_of, universe.period_ends()[chosen].astype(int).tolist())
    are_released = universe.is_from_release[chosen].tolist()
    screened = int(universe.is_filing.sum())
    return ScreenResult(
        screen=asked,
        as_of=day,
        columns=tuple(each.column for each in shown),
        rows=tuple(map(MarketRow, found, ends, are_released, zip(*columns, strict=True))),
        matched=len(matching),
        screened=screened,
        stopped=len(companies) - screened,
        lacking=int(lacking.sum()),
        lacking_by_term=tuple((name, count) for name, count in by_term.items() if count),
        in_other_currencies=int(left_out.sum()),
        without_figures=_without_figures(conn, asked) if asked.watchlist else 0,
        is_whole_market=store.is_loaded(conn),
    )


def _companies(conn: Connection, asked: Screen) -> list[MarketCompany]:
    watched = watchlist.watched(conn) if asked.watchlist else None
    if watched == []:
        raise PermanentError("The watchlist is empty. Add to it with: tieout watch add AAPL")
    companies = store.companies(conn, watched, filing_by=asked.as_of)
    if store.is_loaded(conn) and not asked.watchlist:
        companies = [company for company in companies if not company.is_invented] or companies
    if not asked.industry:
        return companies
    wanted = asked.industry.strip().casefold()
    if wanted.isdecimal():
        found = [c for c in companies if c.sic and f"{c.sic:04d}".startswith(wanted)]
    else:
        found = [c for c in companies if all(w in c.industry.casefold() for w in wanted.split())]
    if not found:
        raise PermanentError(
            f"No company here is in the industry {asked.industry}. Give the start of an SEC "
            "industry code, such as 3674 or 36, or a word of its name, such as semiconductors."
        )
    return found


def _without_figures(conn: Connection, asked: Screen) -> int:
    watched = watchlist.watched(conn)
    return len(watched) - len(store.companies(conn, watched, filing_by=asked.as_of))


def _in_order(rows: Array, by: ColumnResult, is_foreign: Array) -> list[int]:
    """Largest first. Sums in other currencies cannot be placed, and come last with the unknown."""
    keys = np.where(is_foreign & (by.unit in terms.MONEY), np.nan, by.versions.value)
    return list(rows[np.argsort(-keys[rows], kind="stable")].tolist())


def _amounts(
    column: ColumnResult, rows: list[int], companies: list[MarketCompany]
) -> list[Amount | None]:
    values = column.versions.value[rows].tolist()
    return [
        None if isnan(value) else terms.amount_of(value, column.unit, company.currency)
        for value, company in zip(values, companies, strict=True)
    ]
