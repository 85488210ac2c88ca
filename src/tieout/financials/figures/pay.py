"""The figures that a proxy statement tags in its table of pay against performance."""

from dataclasses import replace

from tieout.core.amounts.models import Amount
from tieout.core.figures import GAAP, Figure, FigureSource, FigureStatus, LineItem, Nature, Origin
from tieout.core.periods.models import Period, Span
from tieout.financials.figures import tags
from tieout.parsing.models import Fact, ParsedFiling

# The table also copies net income and a measure of the company's choice. Reports have those.
_LABELS = {
    "ecd:PeoTotalCompAmt": "CEO total compensation",
    "ecd:PeoActuallyPaidCompAmt": "CEO compensation actually paid",
    "ecd:NonPeoNeoAvgTotalCompAmt": "Other officers’ average total compensation",
    "ecd:NonPeoNeoAvgCompActuallyPaidAmt": "Other officers’ average compensation actually paid",
    "ecd:TotalShareholderRtnAmt": "Total shareholder return on $100",
    "ecd:PeerGroupTotalShareholderRtnAmt": "Peer group total shareholder return on $100",
}
_TITLE = "Pay versus performance"
_WHO = "ecd:IndividualAxis"
_RANK = "ecd:ExecutiveCategoryAxis"


def pay_figures(filing: ParsedFiling, source: FigureSource) -> list[Figure]:
    """A year with two chief executives has a figure for each."""
    return [
        _figure(fact, source)
        for fact in filing.facts
        if fact.concept in _LABELS and all(axis in (_WHO, _RANK) for axis, _ in fact.dimensions)
    ]


def _figure(fact: Fact, source: FigureSource) -> Figure:
    person = tuple(each for each in fact.dimensions if each[0] == _WHO)
    return Figure(
        amount=Amount.tagged(fact.value, fact.unit, fact.decimals),
        source=replace(source, origin=Origin.TAG, block_id=fact.block_id, cell=fact.cell),
        measure=LineItem(label=_LABELS[fact.concept], parents=(_TITLE,), concept=fact.concept),
        scope=tags.scope_of(replace(fact, dimensions=person), {}),
        period=Period.unlabelled(Span(fact.start, fact.end)),
        basis=GAAP,
        nature=Nature.LEVEL,
        status=FigureStatus.ACTUAL,
    )
