"""Signs that a concept is on only a part of its line, put to a vote among nearby filings.

One column proves little, and a filing that shows no sign still tags as its neighbours do.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from tieout.financials.standard.reports import Column, Doubt, PeriodicReport

Vote = tuple[Doubt, bool]
"""For or against."""

_YEARS_THAT_VOTE = range(-2, 3)


def settle(
    reports: Sequence[PeriodicReport],
    voters: Iterable[Callable[[Column, PeriodicReport], Iterator[Vote]]],
) -> None:
    """Give each report the doubts that most columns filed around it bear out."""
    tally: Counter[tuple[Doubt, int]] = Counter()
    for votes in voters:
        for report in reports:
            for _, column in report.flows:
                for doubt, is_borne_out in votes(column, report):
                    tally[doubt, report.filed.year] += 1 if is_borne_out else -1
    raised = {doubt for (doubt, _), net in tally.items() if net > 0}
    for report in reports:
        years = [report.filed.year + apart for apart in _YEARS_THAT_VOTE]
        report.doubts = {d for d in raised if sum(tally[d, year] for year in years) > 0}
