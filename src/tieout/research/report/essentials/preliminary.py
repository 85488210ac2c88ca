"""Results that a company has so far only estimated."""

from collections.abc import Sequence

from tieout.core import metrics
from tieout.core.figures import Figure
from tieout.financials.earnings.models import Release
from tieout.research.facts.reading import FactReader
from tieout.research.facts.sheets import HEADLINE
from tieout.research.facts.wording import Words, claim_of, joined, named
from tieout.research.models import Claim


def results(releases: Sequence[Release], reader: FactReader) -> list[Claim]:
    """Of the newest release, when they are for a period later than any that is reported."""
    newest, reported = next(reversed(releases), None), reader.latest
    if newest is None or newest.quarter is None:
        return []
    if reported and newest.quarter.end <= reported.end:
        return []
    stated = [(key, figure) for key in HEADLINE if (figure := newest.result(key))]
    clauses = [_clause(key, figure, reader) for key, figure in stated]
    kind = "Preliminary results" if newest.is_preliminary else "Results"
    opening = f"{kind} for {named(newest.quarter)}: "
    return [claim_of((opening, *joined(clauses), "."))] if clauses else []


def _clause(metric: str, figure: Figure, reader: FactReader) -> Words:
    high = (" to ", reader.tied(figure, figure.high)) if figure.high else ()
    return (f"{metrics.in_a_sentence(metrics.get(metric))} of ", reader.tied(figure), *high)
