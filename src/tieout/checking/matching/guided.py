"""What the record of a company's guidance says of a figure that a claim has matched."""

from collections.abc import Iterator

from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.sources import Holdings
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.history import GuidanceAction, GuidanceHistory, GuidanceStep

_DIRECTIONS = {GuidanceAction.RAISED: 1, GuidanceAction.LOWERED: -1}


def withdrawal(found: Contender, holdings: Holdings) -> GuidanceHistory | None:
    """Its history, if the company has since taken it back."""
    histories = (history for history, _ in _steps(found, holdings))
    return next((history for history in histories if history.last.bounds is None), None)


def revision(found: Contender, holdings: Holdings) -> int:
    """1 if guidance was raised to it, -1 if it was cut to it, and 0 if neither is known."""
    moves = {_DIRECTIONS.get(step.action, 0) for _, step in _steps(found, holdings)}
    return sum(moves)


def _steps(found: Contender, holdings: Holdings) -> Iterator[tuple[GuidanceHistory, GuidanceStep]]:
    """Those that its filing gives for its period, with its value."""
    if not holdings.with_guidance:
        return
    printed = found.printed[0]
    for history in Guidance.of(ledger.outlook for ledger in holdings.ledgers).histories:
        if not printed.periods or any(map(history.guided.period.is_same, printed.periods)):
            for step in history.steps:
                has_value = step.bounds and found.amount.value in step.bounds.values
                if has_value and step.source.accession == printed.source:
                    yield history, step
