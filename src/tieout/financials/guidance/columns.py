"""Puts together a target that a table spreads over several columns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from tieout.financials.guidance.models import Guided
from tieout.financials.prose.values import values_in
from tieout.parsing.tables.models import TableCell

_JOINT = re.compile(r"[-–—]|to|\+/-|±")


@dataclass(frozen=True, slots=True)
class GuidedCell:
    guided: Guided
    is_prior: bool
    is_an_end: bool
    """It is under "Low" or "High"."""
    as_of: date | None


def rejoined(cells: Sequence[TableCell], headers: Mapping[int, str]) -> list[TableCell]:
    """With a range that is set over three cells, as in "$5 | to | $6", made one."""
    joined: list[TableCell] = []
    for cell in cells:
        if len(joined) > 1 and _JOINT.fullmatch(joined[-1].text):
            first, joint = joined[-2:]
            whole = replace(first, text=f"{first.text} {joint.text} {cell.text}")
            # Under a header of its own, a dash is a nil between two other figures.
            is_a_joint = headers.get(joint.column) in ("", None, headers.get(first.column))
            if is_a_joint and [bool(value.high) for value in values_in(whole.text)] == [True]:
                joined[-2:] = [whole]
                continue
        joined.append(cell)
    return joined


def settled(entries: list[GuidedCell]) -> Iterator[Guided]:
    """One target's cells as its guidance, with the earlier guidance beside it."""
    # Beside a column with no date, such as "Current", any that has one is the earlier.
    newest = max((e.as_of or date.max for e in entries if not e.is_prior), default=date.max)
    earlier = [entry for entry in entries if entry.is_prior or (entry.as_of or date.max) < newest]
    priors = list(_joined(earlier))
    for guided in _joined([entry for entry in entries if entry not in earlier]):
        yield replace(guided, prior=priors[-1].bounds if priors else None)


def _joined(entries: list[GuidedCell]) -> Iterator[Guided]:
    """With each "Low" and its "High" made one range. A column beside them is no target."""
    ends = [entry.guided for entry in entries if entry.is_an_end]
    if not ends:
        yield from (entry.guided for entry in entries)
    for first, last in zip(ends[::2], ends[1::2], strict=False):
        low, high = sorted((first.figure.amount, last.figure.amount), key=lambda end: end.value)
        yield replace(first, figure=replace(first.figure, amount=low, high=high, hedge=None))
