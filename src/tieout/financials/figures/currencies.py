"""A foreign filer's currency: where it is taken for granted, and where it is translated."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tieout.core.amounts.currencies import dollar_of, has_bare_dollar
from tieout.core.figures import Figure


def in_currency(figure: Figure, reporting: str | None, written: str = "") -> Figure:
    """A bare "$" is the filer's own dollar, and bare digits are money in no other currency.

    `written` is the figure as a sentence has it.
    """
    amount = figure.amount
    if reporting and amount.currency == "USD" and has_bare_dollar(written):
        currency = dollar_of(reporting)
    elif reporting and not (written or amount.unit or amount.currency):
        currency = reporting
    else:
        return figure
    high = figure.high and replace(figure.high, currency=currency)
    return replace(figure, amount=replace(amount, currency=currency), high=high)


def without_translations(figures: Sequence[Figure]) -> Sequence[Figure]:
    """Less those that their filing also gives in its reporting currency, for the same period."""
    if len({figure.amount.currency for figure in figures} - {None}) < 2:
        return figures
    counts: dict[str | None, Counter[str]] = defaultdict(Counter)
    for figure in figures:
        if figure.amount.currency:
            counts[figure.source.accession][figure.amount.currency] += 1
    reporting = {accession: count.most_common(1)[0][0] for accession, count in counts.items()}

    def is_foreign(figure: Figure) -> bool:
        return figure.amount.currency not in (None, reporting.get(figure.source.accession))

    originals = {_line(figure) for figure in figures if not is_foreign(figure)}
    return [f for f in figures if not (is_foreign(f) and _line(f) in originals)]


def _line(figure: Figure) -> tuple[object, ...]:
    measure = figure.measure
    name = measure and (measure.metric or measure.concept or measure.label)
    return figure.source.accession, name, figure.scope, figure.period
