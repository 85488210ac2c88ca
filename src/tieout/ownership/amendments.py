"""An amendment corrects and does not double.

It gives the day of its original and not the accession. It may repeat every row, hold only the
corrected ones, or add one that was left out, so its rows are matched to the original's one by one.
"""

import re
from collections.abc import Sequence
from datetime import timedelta

from tieout.ownership.models import InsiderTransaction, OwnershipFiling

_SLIP = timedelta(days=4)
"""A filing may be accepted a long weekend after the day that its owner gives for it."""
_ADDS = re.compile(
    r"\bomi(?:t|ssion)|\bleft (?:out|off)|\bnot (?:previously )?(?:reported|included)"
    r"|\bto (?:add|include)\b|\badditional\b",
    re.I,
)
_RESTATES = re.compile(r"\b(?:restate|replace|supersede)\w*[^.;]{0,80}\bin its entirety", re.I)
_WITHDRAWS = re.compile(
    r"\b(?:did not|never) (?:occur|take place|took place)|\b(?:filed|submitted) in error"
    r"|\b(?:withdraw|rescind|void)\w* (?:the|that|this) (?:\w+ )?(?:form|filing|sale|purchase)",
    re.I,
)


def corrected(
    earlier: Sequence[InsiderTransaction],
    amendment: OwnershipFiling,
    rows: Sequence[InsiderTransaction],
) -> list[InsiderTransaction]:
    """Those of the earlier transactions that the amendment's rows take the place of."""
    originals = [each for each in earlier if _is_amended_by(each.filing, amendment)]
    said = " ".join([amendment.report.remarks, *amendment.report.footnotes.values()])
    if not rows:
        is_one_filing = len({each.filing for each in originals}) == 1
        return originals if is_one_filing and _WITHDRAWS.search(said) else []
    adds = _ADDS.search(said) is not None
    pairs = sorted(
        (_differences(old, new), old.held != new.held, old_index, new_index)
        for old_index, old in enumerate(originals)
        for new_index, new in enumerate(rows)
        if _may_correct(old, new, adds=adds)
    )
    replaced: dict[int, int] = {}
    for *_, old_index, new_index in pairs:
        if old_index not in replaced and new_index not in replaced.values():
            replaced[old_index] = new_index
    matched = [originals[index] for index in replaced]
    if not _RESTATES.search(said):
        return matched
    # An owner may file several forms on a day, and only one of them is restated.
    restated = {each.filing for each in matched or originals}
    return [each for each in originals if each.filing in restated]


def _is_amended_by(original: OwnershipFiling, amendment: OwnershipFiling) -> bool:
    old, new = original.report, amendment.report
    if {owner.cik for owner in old.owners}.isdisjoint(owner.cik for owner in new.owners):
        return False
    # A second amendment may name the original or the first amendment.
    if new.original_filed and new.original_filed in (original.filed, old.original_filed):
        return True
    is_near = new.original_filed is None or abs(new.original_filed - original.filed) <= _SLIP
    return is_near and old.period == new.period


def _may_correct(old: InsiderTransaction, new: InsiderTransaction, *, adds: bool) -> bool:
    if old.is_derivative != new.is_derivative:
        return False
    differences = _differences(old, new)
    if adds:
        return differences == 0 or (differences == 1 and old.held == new.held)
    leaves_the_same = new.held is not None and (old.held, old.code) == (new.held, new.code)
    return differences <= 1 or leaves_the_same or (old.day, old.code) == (new.day, new.code)


def _differences(old: InsiderTransaction, new: InsiderTransaction) -> int:
    fields = (
        (old.day, new.day),
        ((old.code, old.is_acquired), (new.code, new.is_acquired)),
        (old.shares, new.shares),
        (old.price, new.price),
        (old.security.casefold(), new.security.casefold()),
    )
    return sum(was is not None and was != now for was, now in fields)
