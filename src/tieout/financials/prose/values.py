"""Groups a text's amounts into the values that are said: ranges, floors and single numbers."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.core.amounts.models import Amount, Hedge, Unit, WrittenAmount
from tieout.core.amounts.prose import amounts_in
from tieout.core.amounts.ranges import PLUS_OR_MINUS, Bounds, ranges_in
from tieout.core.figures import FigureSource
from tieout.financials.prose.grammar import FALLING, MOVING

_PER_SHARE = r" (?:per|a) (?:(?:fully|diluted|common|basic) ){0,3}share"
_SHARED_MARGIN = re.compile(rf"(?i),? respectively{PLUS_OR_MINUS}")
_WAY = rf"(?:an? )?(?P<way>{MOVING.pattern})(?: of| by)?"
_TO_THE_OTHER_WAY = re.compile(rf"(?i) to {_WAY} (?:approximately |about )?")
_FROM_FLAT = re.compile(rf"(?i)\bflat to (?:{_WAY} )?(?:approximately |about )?$")
_TO_FLAT = re.compile(r"(?i) to (?:approximately |about )?flat\b")
_FALLS_BY = re.compile(rf"(?i){FALLING.pattern}(?: of| by)? (?:approximately |about )?$")
_OPEN_ENDED = {
    Hedge.OVER: re.compile(r"(?i)\+(?![ /])|\+ (?!/)|,? or (?:more|better|higher|greater|above)\b"),
    Hedge.UNDER: re.compile(r"(?i),? or (?:less|lower|below)\b"),
}
_EXCEEDS = re.compile(r"(?i)(?:\bexceed|[>≥]) ?$")
_IS_CAPPED = re.compile(
    r"(?i)(?:\b(?:not (?:to )?exceed|no more than|(?<=be )up to|(?<=of )up to|^up to)|[<≤]) ?$"
)
_PART_OF_A_BAND = r"(?:low(?:er)?|mid(?:dle)?|high|upper)"
_BAND_OPENS = re.compile(
    rf"(?i)(?:\b{_PART_OF_A_BAND}(?:[-‐‑–] ?| )|(?:teens|digits?|\d['’]?s)(?: percent)? to )$"
)
_BAND_FOLLOWS = re.compile(
    rf"(?i)%?(?:[-‐‑ ]?(?:ish|something)|['’]?s)\b| to (?:the )?{_PART_OF_A_BAND}[-‐‑– ]"
)
# None of these keeps two amounts from being the ends of one range.
_ASIDES = re.compile(
    rf"(?i)\bfrom\b|{_PER_SHARE}(?= (?:to|and) \(?\$|{PLUS_OR_MINUS})"
    rf"| at the mid-?point(?={PLUS_OR_MINUS})"
    r"|(?<= to)(?: approximately| about| ~)|(?<= and)(?: approximately| about)"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class StatedValue:
    low: Amount
    high: Amount | None = None
    hedge: Hedge | None = None
    start: int
    end: int
    is_signed: bool = False
    """Its own words gave its signs, so a "decline" or a "loss" before it changes nothing."""
    written: tuple[WrittenAmount, ...] = ()
    is_band: bool = False
    """Its number only names a stretch, as in "high-30%", "the 30s" or "30%-ish"."""

    @property
    def bounds(self) -> Bounds:
        return Bounds.of(self.low, self.high, self.hedge)

    def within(self, sentence: FigureSource) -> FigureSource:
        offset = sentence.characters[0] if sentence.characters else 0
        return replace(sentence, characters=(offset + self.start, offset + self.end))

    def negated(self) -> "StatedValue":
        ends = [replace(end, value=-end.value) for end in (self.high, self.low) if end]
        hedge = {Hedge.OVER: Hedge.UNDER, Hedge.UNDER: Hedge.OVER}.get(self.hedge or Hedge.ABOUT)
        high = ends[1] if self.high else None
        return replace(self, low=ends[0], high=high, hedge=hedge or self.hedge, is_signed=True)

    def measured(self, unit: Unit | None, currency: str | None, scale: Decimal) -> "StatedValue":
        ends = [
            replace(end.scaled(scale), unit=unit, currency=currency)
            for end in (self.low, self.high)
            if end
        ]
        return replace(self, low=ends[0], high=ends[1] if self.high else None)


def values_in(text: str) -> list[StatedValue]:
    """Each range and each other amount, in order."""
    amounts = [amount for amount in amounts_in(text) if re.search(r"\d", amount.text)]
    values: list[StatedValue] = []
    for amount in amounts:
        if values and (joined := _joined(text, values[-1], amount)):
            values[-1] = joined
        elif len(values) > 1 and _SHARED_MARGIN.fullmatch(text, values[-1].end, amount.start):
            values[-2:] = [_around(value, amount) for value in values[-2:]]
            values[-1] = replace(values[-1], end=amount.end)
        else:
            values.append(_alone(text, amount))
    return [replace(value, is_band=_is_band(text, value)) for value in values]


def _is_band(text: str, value: StatedValue) -> bool:
    return any(
        _BAND_OPENS.search(text, max(0, end.start - 40), end.start)
        or _BAND_FOLLOWS.match(text, end.end)
        for end in value.written
    )


def _alone(text: str, amount: WrittenAmount) -> StatedValue:
    before = text[max(0, amount.start - 40) : amount.start]
    value = StatedValue(
        low=amount.amount,
        hedge=amount.hedge,
        start=amount.start,
        end=amount.end,
        is_signed=amount.has_sign,
        written=(amount,),
    )
    if amount.is_rate and (flat := _FROM_FLAT.search(before)):
        ends = _spanning(value, replace(value.low, value=Decimal(0)), _toward(flat["way"], amount))
        return replace(ends, start=amount.start - len(flat[0]))
    if amount.is_rate and (flat := _TO_FLAT.match(text, amount.end)):
        way = "down" if _FALLS_BY.search(before) else None
        ends = _spanning(value, replace(value.low, value=Decimal(0)), _toward(way, amount))
        return replace(ends, end=flat.end())
    for hedge, wording in _OPEN_ENDED.items():
        if said := wording.match(text, amount.end):
            return replace(value, hedge=hedge, end=said.end())
    if _IS_CAPPED.search(before):
        return replace(value, hedge=Hedge.UNDER)
    return replace(value, hedge=Hedge.OVER) if _EXCEEDS.search(before) else value


def _joined(text: str, value: StatedValue, last: WrittenAmount) -> StatedValue | None:
    """The range that a lone amount makes with the next."""
    if value.high:
        return None
    first = value.written[0]
    whole = replace(value, end=last.end, hedge=None, written=(first, last))
    before = text[max(0, first.start - 40) : first.start]
    other_way = _TO_THE_OTHER_WAY.fullmatch(text, first.end, last.start)
    if other_way and first.is_rate and last.is_rate:
        way = "down" if _FALLS_BY.search(before) else None
        return _spanning(whole, _toward(way, first), _toward(other_way["way"], last))
    if first.is_money and last.is_money and Unit.PER_SHARE in (first.unit, last.unit):
        first, last = (replace(end, unit=Unit.PER_SHARE) for end in (first, last))
    before, joint = (_ASIDES.sub("", part) for part in (before, text[first.end : last.end]))
    plain = before + first.text + joint
    first = replace(first, start=len(before), end=len(before) + len(first.text))
    last = replace(last, start=len(plain) - len(last.text), end=len(plain))
    for found in ranges_in(plain, (first, last)):
        is_signed = first.has_sign or last.has_sign
        return replace(whole, low=found.low, high=found.high, is_signed=is_signed)
    return None


def _around(value: StatedValue, margin: WrittenAmount) -> StatedValue:
    text = f"{value.written[0].text} plus or minus {margin.text}"
    return next((replace(value, low=v.low, high=v.high) for v in values_in(text)), value)


def _toward(way: str | None, amount: WrittenAmount) -> Amount:
    is_falling = way and FALLING.match(way)
    return replace(amount.amount, value=-abs(amount.value)) if is_falling else amount.amount


def _spanning(value: StatedValue, *ends: Amount) -> StatedValue:
    low, high = sorted(ends, key=lambda end: end.value)
    return replace(value, low=low, high=high, hedge=None, is_signed=True)
