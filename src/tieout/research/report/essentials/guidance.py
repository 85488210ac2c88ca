"""Guidance as it stands, with how it has moved and how the last of it turned out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount
from tieout.core.amounts.ranges import Bounds
from tieout.core.figures import Origin
from tieout.core.metrics import industries
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.history import GuidanceAction, GuidanceHistory, GuidanceStep
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import (
    TiedFigure,
    Words,
    claim_of,
    day_named,
    joined,
    named,
    quotation,
    uncapitalised,
)
from tieout.research.models import Claim

_MOST_TARGETS, _MOST_IN_WORDS, _MOST_SETTLED = 7, 3, 2
_EXPECTS = re.compile(r"(?:For [^,]+, )?(?:[Tt]he [Cc]ompany|[Ww]e) (?:now )?(?:expect|anticipate)")
_SAID_IN_WORDS = ("revenue", "eps_diluted", "operating_margin", "gross_margin", "free_cash_flow")
_AROUND_A_MIDPOINT = re.compile(r"plus or minus|±|\+/-")
_FOREMOST = (
    "revenue",
    "revenue_growth",
    "eps_diluted",
    "eps_growth",
    "comparable_sales",
    "loss_ratio",
    "capex",
)
_DETAILS = ("diluted_shares", "depreciation_amortization", "stock_compensation")
_NO_RESULT = ("capex", "tax_rate")
_LONGEST_PROVISO = 100
_STILL_HOLDS_DAYS = 400
# A release and the report that follows it.
_ONE_SEASON_DAYS = 30
_UNMOVED = (GuidanceAction.ISSUED, GuidanceAction.REISSUED, GuidanceAction.KEPT)
_BILLION = Decimal(10**9)


def targets(guidance: Guidance, reader: FactReader) -> list[Claim]:
    """The newest first, and of those the whole company's sales and earnings."""
    newest = max(map(_day, guidance.open), default=date.min)

    def is_old(history: GuidanceHistory) -> bool:
        return (newest - _day(history)).days > _ONE_SEASON_DAYS

    # A lesser target that the company has stopped repeating may no longer hold.
    standing = [h for h in guidance.open if not is_old(h) or _measured(h) in _FOREMOST]
    reported = reader.latest.end if reader.latest else date.min
    standing = [h for h in standing if (reported - _day(h)).days < _STILL_HOLDS_DAYS]
    told = (h for h in standing if _is_named(h) and not _adds_nothing(h, standing, guidance))
    ranked = sorted(told, key=lambda h: (is_old(h), _prominence(h)))
    groups: dict[object, list[GuidanceHistory]] = {}
    for history in ranked[:_MOST_TARGETS]:
        is_plain = not _has_moved(history) and bool(groups)
        key = (history.guided.period.label, _day(history)) if is_plain else history.guided.target
        groups.setdefault(key, []).append(history)
    claims = (
        claim_of(_together(group, reader) if group[1:] else tuple(_alone(group[0], reader)))
        for group in groups.values()
    )
    return [claim for claim in claims if claim.citations]


def in_words(guidance: Guidance, reader: FactReader) -> list[Claim]:
    """The company's sentences on a headline figure that it gives in no form that code can state."""
    reported = reader.latest.end if reader.latest else date.min
    said: dict[str, Claim] = {}
    for remark in guidance.remarks:
        text, cited = remark.text.lstrip("• "), reader.cited([remark.source])
        subjects = [each.metric.key.removesuffix("_adjusted") for each in metrics.mentions(text)]
        is_ahead = remark.period is not None and remark.period.end > reported
        is_sized = _EXPECTS.match(text) and re.search(r"\d%|\$\d", text)
        if cited and is_ahead and is_sized and subjects and subjects[0] in _SAID_IN_WORDS:
            assert remark.period
            claim = quotation(text, [replace(cited[0], quote=text, cell=None, characters=None)])
            period = "" if re.search(r"\b20\d\d\b", text) else f"for {named(remark.period)}"
            said.setdefault(subjects[0], replace(claim, period=period))
    return list(said.values())[:_MOST_IN_WORDS]


def outcomes(guidance: Guidance, reader: FactReader) -> Iterator[Claim]:
    """Of the latest period, in one sentence."""
    latest = reader.latest
    if latest is None:
        return
    earned = (each for each in guidance.just_settled if _measured(each) not in _NO_RESULT)
    settled = (each for each in earned if _is_named(each) and each.guided.period.is_same(latest))
    clauses = [_landed(h, reader) for h in sorted(settled, key=_prominence)[:_MOST_SETTLED]]
    if clauses:
        yield claim_of((f"In {named(latest)}, ", *joined(clauses, before_last="; "), "."))


def _landed(history: GuidanceHistory, reader: FactReader) -> Words:
    outcome = history.outcome
    assert outcome
    said = reader.tied_at(history.last.source, _worded(outcome.bounds))
    landing = "in line with" if str(outcome) == "met" else outcome.landing
    opening = f"{uncapitalised(history.guided.label)} came in at "
    return (opening, reader.tied(outcome.actual), f", {landing} guidance of ", said)


def _adds_nothing(
    history: GuidanceHistory, standing: Sequence[GuidanceHistory], guidance: Guidance
) -> bool:
    """It is a modelling detail, or another target in other words."""
    guided, measured = history.guided, _measured(history)
    beside = [h for h in standing if h is not history and h.guided.period == guided.period]
    if measured in _DETAILS or (measured == "net_income" and any(map(_is_per_share, beside))):
        return True
    # The company guides to its own measure, and reconciles that to this one.
    if measured == "operating_cash_flow" and guided.figure.source.origin is Origin.TABLE:
        return any("free cash flow" in remark.text.lower() for remark in guidance.remarks)
    alike = [h for h in beside if _is_alike(h, history)]
    return any(standing.index(each) < standing.index(history) for each in alike)


def _is_per_share(history: GuidanceHistory) -> bool:
    return _measured(history) == "eps_diluted"


def _is_alike(one: GuidanceHistory, other: GuidanceHistory) -> bool:
    is_one_measure = (_measured(one), one.guided.figure.scope) == (
        _measured(other),
        other.guided.figure.scope,
    )
    return is_one_measure and _values(one.last) == _values(other.last)


def _has_moved(history: GuidanceHistory) -> bool:
    return len(set(map(_values, history.steps))) > 1 or history.last.bounds is None


def _is_named(history: GuidanceHistory) -> bool:
    """A name that was cut from a sentence, and that the catalogue lacks, may be half of one."""
    guided = history.guided
    return guided.metric is not None or guided.figure.source.origin is Origin.TABLE


def _prominence(history: GuidanceHistory) -> tuple[bool, int, bool]:
    measured = _measured(history)
    rank = _FOREMOST.index(measured) if measured in _FOREMOST else len(_FOREMOST)
    return bool(history.guided.figure.scope), rank, not measured


def _measured(history: GuidanceHistory) -> str:
    return (history.guided.metric or "").removesuffix("_adjusted")


def _together(histories: Sequence[GuidanceHistory], reader: FactReader) -> Words:
    first = histories[0]
    opening = f"Guidance for {named(first.guided.period)}{_as_of(first.last)}: "
    each = ((f"{_measure(history)} ", *_stated(history.last, reader)) for history in histories)
    return (opening, *joined(each, "; ", "; "), ".")


def _alone(history: GuidanceHistory, reader: FactReader) -> Iterator[str | TiedFigure]:
    last = history.last
    yield f"Guidance for {named(history.guided.period)} {_measure(history)} "
    if last.bounds is None:
        yield "was "
        yield reader.tied_at(last.source, "withdrawn")
        yield f"{_on(last)}."
        return
    is_unmoved = last.action in _UNMOVED
    yield from (
        "is ",
        *_stated(last, reader),
        _as_of(last) if is_unmoved else f", {last.action}{_on(last)}",
    )
    earlier = [step for step in history.steps[:-1] if step.bounds]
    told = [last]
    if not is_unmoved:
        yield from (" from ", *_stated(earlier[-1], reader))
        told.append(earlier[-1])
    for first in earlier[:1]:
        if _values(first) not in map(_values, told):
            yield f"; {_on(first).lstrip() or 'earlier'} it was "
            yield from _stated(first, reader)
    yield "."


def _measure(history: GuidanceHistory) -> str:
    guided = history.guided
    name = guided.label.replace(": ", " ") if guided.figure.scope else uncapitalised(guided.label)
    metric, own = metrics.find(guided.metric or ""), guided.figure.measure
    # An industry's ratio goes by the company's name: a loss ratio may be a medical care ratio.
    if metric and own and metric in industries.RATIOS and not guided.figure.scope:
        name = uncapitalised(own.label)
    # A long one is a disclaimer, and does not change what is measured.
    return f"{name} ({guided.proviso})" if 0 < len(guided.proviso) <= _LONGEST_PROVISO else name


def _stated(step: GuidanceStep, reader: FactReader) -> Words:
    """As the company puts it, which may be a midpoint with a margin."""
    bounds = step.bounds
    assert bounds
    said = reader.tied_at(step.source, _worded(bounds))
    if len(bounds.ends) < 2 or bounds.is_point or not _AROUND_A_MIDPOINT.search(step.text):
        return (said,)
    middle = in_full(_in_billions(replace(bounds.ends[0], value=bounds.middle)))
    return (reader.tied_at(step.source, middle), " (or ", replace(said, is_derived=True), ")")


def _worded(bounds: Bounds) -> str:
    return str(Bounds(*(end and _in_billions(end) for end in (bounds.low, bounds.high))))


def _in_billions(amount: Amount) -> Amount:
    is_in_millions = abs(amount.value) >= _BILLION > amount.scale
    return replace(amount, scale=_BILLION, step=None) if is_in_millions else amount


def _values(step: GuidanceStep) -> object:
    return step.bounds and step.bounds.values


def _day(history: GuidanceHistory) -> date:
    return history.last.day or date.min


def _as_of(step: GuidanceStep) -> str:
    """Not "issued", since a filing that is not in the store may have given it first."""
    return f", as given{_on(step)}" if step.day else ""


def _on(step: GuidanceStep) -> str:
    return f" on {day_named(step.day)}" if step.day else ""
