"""Finds the amounts that a foreign filer repeats in dollars, for its readers' convenience."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tieout.core.figures import Figure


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
