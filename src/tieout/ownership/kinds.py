"""What a row means: its code, as qualified by the filing's 10b5-1 box and its footnotes."""

import re

from tieout.ownership.models import TradeKind
from tieout.parsing.ownership.models import OwnershipChange, OwnershipReport

BOUGHT, SOLD = "P", "S"
_BY_CODE = {
    "A": TradeKind.AWARD,
    "F": TradeKind.TAX_WITHHELD,
    **dict.fromkeys("MCOX", TradeKind.EXERCISE),
    **dict.fromkeys("GW", TradeKind.GIFT),
}
_SALE_BY_PLAN = {
    True: TradeKind.PLANNED_SALE,
    False: TradeKind.DISCRETIONARY_SALE,
    None: TradeKind.SALE,
}
_PRIVATE = re.compile(
    r"\bprivate(?:ly)?[- ](?:negotiated|placement|transaction|sale|purchase|offering)"
    r"|\b(?:public|underwritten|secondary|direct|rights) offering|\bIPO\b|directed share program"
    r"|\b(?:purchased|acquired) (?:directly )?from the (?:issuer|company)",
    re.I,
)
_AUTOMATIC = re.compile(
    r"employee (?:stock|share) purchase|\bESPP\b|\bDRIP\b|401\(k\)"
    r"|dividends? reinvest|reinvest\w+ (?:of )?(?:\w+ )?dividend",
    re.I,
)
_FOR_TAX = re.compile(
    r"\b(?:cover|satisfy|pay|fund|satisfaction of|payment of)\b[^;]{0,80}\btax|sell[- ]to[- ]cover",
    re.I,
)
# A code says only "open market or private". A footnote may say which, or that there was no choice.
_BY_FOOTNOTE = {
    BOUGHT: ((_AUTOMATIC, TradeKind.AUTOMATIC_PURCHASE), (_PRIVATE, TradeKind.PRIVATE_PURCHASE)),
    SOLD: ((_FOR_TAX, TradeKind.TAX_SALE), (_PRIVATE, TradeKind.PRIVATE_SALE)),
}
_PLAN = re.compile(r"10b\W{0,2}5\W{0,3}1", re.I)
_DENIAL = re.compile(r"\b(?:not|outside|other than)\b(?:\s+[\w-]+){0,7}\s*$", re.I)
# Such a note is about what is held, wherever its mark was put.
_OF_THE_HOLDING = re.compile(r"(?:\w+ ){0,4}(?:includes?|excludes?)\b", re.I)


def kind_of(change: OwnershipChange, report: OwnershipReport, *, is_derivative: bool) -> TradeKind:
    if change.code not in _BY_FOOTNOTE:
        return _BY_CODE.get(change.code, TradeKind.OTHER)
    is_contradictory = change.is_acquired is (change.code == SOLD)
    if is_derivative or is_contradictory:
        return TradeKind.OTHER
    notes = [note for note in _notes(change, report) if not _OF_THE_HOLDING.match(note)]
    for words, kind in _BY_FOOTNOTE[change.code]:
        if _affirms(words, notes):
            return kind
    return TradeKind.PURCHASE if change.code == BOUGHT else _SALE_BY_PLAN[plan_of(change, report)]


def plan_of(change: OwnershipChange, report: OwnershipReport) -> bool | None:
    """Whether it was made under a Rule 10b5-1 plan. None where the filing does not say."""
    if (own := _affirms(_PLAN, _notes(change, report))) is not None:
        return own
    changes = [row.change for row in report.rows if row.change]
    singled_out = [other for other in changes if _affirms(_PLAN, _notes(other, report))]
    # An order filled at several prices often has the footnote on its first row alone.
    if any((other.day, other.code) == (change.day, change.code) for other in singled_out):
        return True
    marked = {mark for other in changes for mark in other.footnotes}
    general = [note for mark, note in report.footnotes.items() if mark not in marked]
    of_the_filing = _affirms(_PLAN, [*general, report.remarks])
    if not (report.is_planned or of_the_filing):
        return report.is_planned if of_the_filing is None else False
    # The box says only that some row was planned. Failing a footnote, those are the trades.
    trades = [other for other in changes if other.code in _BY_FOOTNOTE]
    if any(other in singled_out for other in trades):
        return None
    return True if change in (trades or singled_out or changes) else None


def _notes(change: OwnershipChange, report: OwnershipReport) -> list[str]:
    return [report.footnotes.get(mark, "") for mark in change.footnotes]


def _affirms(words: re.Pattern[str], notes: list[str]) -> bool | None:
    """False if they stand only after a "not", and None if they are not there."""
    denials = [
        _DENIAL.search(note[max(0, found.start() - 120) : found.start()])
        for note in notes
        for found in words.finditer(note)
    ]
    return not all(denials) if denials else None
