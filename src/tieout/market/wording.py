"""Values and counts as every surface words them."""

from collections.abc import Sequence

from tieout.core.amounts import formatting
from tieout.core.amounts.models import Amount, Unit
from tieout.market.models import MarketColumn, MarketRow, PeerComparison, ScreenResult, WarningSign
from tieout.text.lists import listed

SIGNS_ARE = "A sign is a reason to look closer, and no finding of fault."


def shown(amount: Amount | None, column: MarketColumn | None = None) -> str:
    if amount is None:
        return "–"
    if column and column.is_condition:
        return "yes" if amount.value else "no"
    if amount.unit in (None, Unit.NUMBER) and 0 < abs(amount.value) < 1:
        return f"{amount.value:.3f}"
    return formatting.in_words(amount)


def screen_notes(result: ScreenResult) -> list[str]:
    """How many matched, and every way in which a company was left out."""
    period = "last fiscal year" if result.screen.annual else "last twelve months"
    notes = [
        f"{result.matched:,} of {result.screened:,} companies match, each on its {period} as "
        f"filed by {result.as_of}."
    ]
    if not (result.screened or result.stopped):
        notes.append("XBRL begins in 2009, and in 2011 for small companies.")
    if len(result.rows) < result.matched:
        notes.append(f"The first {len(result.rows):,} are shown.")
    notes += _on_releases(result.rows)
    if result.lacking:
        terms = listed(
            [f"{count:,} lacked {term}" for term, count in result.lacking_by_term] or [""]
        )
        notes.append(f"For {result.lacking:,} there is no result{f': {terms}' if terms else ''}.")
    if result.in_other_currencies:
        count, currency = result.in_other_currencies, result.screen.currency
        notes.append(f"Left out: {count:,} whose sums are not in {currency}.")
    if result.without_figures:
        notes.append(f"Left out: {result.without_figures:,} with no figures stored.")
    if result.stopped:
        notes.append(f"Left out: {result.stopped:,} that had stopped filing.")
    if not (result.is_whole_market or result.screen.watchlist):
        notes.append("These are only the stored companies. `tieout market load` adds the rest.")
    return notes


def comparison_notes(compared: PeerComparison) -> list[str]:
    first, *others = compared.rows
    notes = [f"For the {compared.calendar_period}, as filed by {compared.as_of}."]
    if compared.proposed_by:
        notes.append(f"The peers are those {compared.proposed_by}.")
    notes += _on_releases(compared.rows)
    if not others:
        notes.append("No peer was found. Name some, or load the market if you have not.")
    if behind := [row.company.symbol for row in compared.rows if not row.is_aligned]:
        notes.append(f"On another period, and in no median or rank: {listed(behind)}.")
    if foreign := [
        r.company.symbol for r in others if r.company.currency != first.company.currency
    ]:
        notes.append(f"In another currency, so with sums in no median or rank: {listed(foreign)}.")
    return notes


def _on_releases(rows: Sequence[MarketRow]) -> list[str]:
    if released := [row.company.symbol for row in rows if row.is_from_release]:
        return [f"From an earnings release, ahead of its report: {listed(released)}."]
    return []


def sign_value(sign: WarningSign) -> str:
    """With its period, unless it counts filings."""
    value = sign.value
    if not (value.period and value.sources):
        return shown(value.amount)
    mark = ", from a release" if any(each.is_from_release for each in value.sources) else ""
    return f"{shown(value.amount)} ({value.period.label}{mark})"


def standing(sign: WarningSign) -> str:
    return f"{sign.rank} of {sign.ranked}" if sign.rank else ""
