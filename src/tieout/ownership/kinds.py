"""What a row means: its code, as qualified by the filing's 10b5-1 box and its footnotes."""

import re

from tieout.core.amounts.currencies import currency_named
from tieout.core.amounts.prose import amounts_in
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
    r"\bprivate(?:ly)?\b(?! (?:equity|foundation|trust|company|limited))|\boff-market"
    r"|\boffering\b|\bunderwrit|\b(?-i:IPO|PIPE)\b|directed share program"
    r"|\b(?:(?:re)?purchase|subscription) agreement"
    r"|\b(?:purchased|acquired|bought|sold) (?:\w+ )?(?:from|to) the (?:issuer|company)",
    re.I,
)
_OPEN_MARKET = re.compile(r"\bopen[- ]market", re.I)
_AUTOMATIC = re.compile(
    r"employee (?:stock|share) purchase|\bESPP\b|\bDRIP\b|401\(k\)|\breinvest|payroll"
    r"|deferred compensation",
    re.I,
)
# Tax that is owed, and not tax that is planned for.
_FOR_TAX = re.compile(
    r"\btaxes\b|\bwithholdings?\b|\btax (?:obligation|liabilit|payment|due)|sell[- ]to[- ]cover"
    r"|\b(?:cover|satisfy|pay|payment of)\b[^;]{0,80}\btax",
    re.I,
)
# A code says only "open market or private". A footnote may say which, or that there was no choice.
_BY_FOOTNOTE = {
    BOUGHT: ((_AUTOMATIC, TradeKind.AUTOMATIC_PURCHASE), (_PRIVATE, TradeKind.PRIVATE_PURCHASE)),
    SOLD: ((_FOR_TAX, TradeKind.TAX_SALE), (_PRIVATE, TradeKind.PRIVATE_SALE)),
}
_PLAN = re.compile(r"10\W?b\W{0,2}5(?:\W{0,3}1|(?= (?:trading )?plan))", re.I)
_DENIAL = re.compile(
    r"\b(?:not(?: (?!and |but )\w+){0,3}? (?:an?|pursuant|under|subject|part|to|for|in|on|through)"
    r"|outside|other than)\b(?: (?!and w|but |when )[\w'’-]+){0,10}\s*$",
    re.I,
)
_HOW_FIRST_ACQUIRED = re.compile(r"\b(?:acquired|purchased|bought) (?:in|under|from)\b[^.;]*", re.I)
_IN_DOLLARS = re.compile(r"\bconver|\btranslat|exchange rate|\bin (?:U\.?S\.? ?dollars|USD)", re.I)
_PER_DEPOSITARY_SHARE = re.compile(r"\b(?:per|for each) (?:ADS|ADR|American Deposit)", re.I)
_DEPOSITARY_SHARE = re.compile(r"\bAD[SR]s?\b|deposit[ao]ry", re.I)
# Such a note is about what is held, wherever its mark was put.
_OF_THE_HOLDING = re.compile(r"(?:\w+ ){0,4}(?:includes?|excludes?)\b", re.I)


def kind_of(change: OwnershipChange, report: OwnershipReport, *, is_derivative: bool) -> TradeKind:
    if change.code not in _BY_FOOTNOTE:
        return _BY_CODE.get(change.code, TradeKind.OTHER)
    is_contradictory = change.is_acquired is (change.code == SOLD)
    if is_derivative or is_contradictory:
        return TradeKind.OTHER
    notes = [note for note in _notes(change, report) if not _OF_THE_HOLDING.match(note)]
    if change.code == SOLD:
        notes = [_HOW_FIRST_ACQUIRED.sub("", note) for note in notes]
    for words, kind in _BY_FOOTNOTE[change.code]:
        if _affirms(words, notes) and not (words is _PRIVATE and _affirms(_OPEN_MARKET, notes)):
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


def has_dollar_price(change: OwnershipChange, security: str, report: OwnershipReport) -> bool:
    """The form asks for dollars a share, and a footnote may say that it has something else."""
    for note in _notes(change, report):
        if _PER_DEPOSITARY_SHARE.search(note) and not _DEPOSITARY_SHARE.search(security):
            return False
        if currency_named(note, dollar=None) in (None, "USD"):
            continue
        foreign = (amount for amount in amounts_in(note) if amount.currency not in (None, "USD"))
        if not _IN_DOLLARS.search(note) or any(each.value == change.price for each in foreign):
            return False
    return True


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
