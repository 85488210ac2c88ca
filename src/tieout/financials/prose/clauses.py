"""Cuts a sentence at its values, and gives each the words that follow it and belong to it."""

import re
from dataclasses import dataclass, replace

from tieout.core import metrics
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import Period
from tieout.financials.prose import grammar, subjects
from tieout.financials.prose.setting import Surroundings
from tieout.financials.prose.subjects import ON_A_BASIS
from tieout.financials.prose.values import StatedValue, values_in

_UNIT_WORDS = re.compile(
    r"(?i)(?:[ -](?:per|a) (?:fully |diluted |common )*share| shares| range"
    r"| (?:year.over.year|y/y|yoy)\b)*"
)
_OF_REVENUE = re.compile(r"(?i) of (?:total |net )*(revenue|sales)s?\b")
_GROWS = re.compile(r"(?i) (?:growth|increase|decline|decrease)\b(?: year.over.year)?")
_BEFORE_A_NAME = re.compile(r"(?i) (?:(?:of|in|on) )?(?:total )?")
_NAME_ENDS = re.compile(r"(?i)[,.;]| \(| (?:and|for|in|during|this|with)\b|$")
_IN_A_PERIOD = re.compile(r"(?i) (?:for |in |during )?(?:the )?")
_FOR_THE_YEAR = re.compile(r"(?i) for the (?:fiscal )?year\b")
_TO = re.compile(
    r"(?i)\bto (?:(?:an?|the|be|in|new|record|range|of|between|approximately|about|at least) )*~?$"
)
_FROM = re.compile(r"(?i)(?<!range )(?<!ranges )(?<!ranging )\bfrom (?:approximately |about )?$")
_LONGEST_SENTENCE = 2000
"""A longer one is a table that lost its layout, and would take time by the square of its length."""
_JUST_ENDED = re.compile(r" (?:in|during) the quarter(?! end)")
_RUNS_ON = re.compile(r" ?(?:[-–]|to|through|and) ?(?:20\d\d|fiscal)")


@dataclass(frozen=True, slots=True, kw_only=True)
class ValueClause:
    lead: str
    """From the value before to this one. A name that follows the value is moved into it."""
    value: StatedValue
    trail: str
    """The rest of the sentence."""
    periods: tuple[Period | None, ...]
    """Those named right after the value."""
    basis: str | None
    share_of: str
    growth: str
    """Such as "growth" or "decline", right after a rate."""
    move: tuple[StatedValue, StatedValue] | None
    """The two values of "from $2.00 to $2.10", which is a range only where it is called one."""

    @property
    def is_reached(self) -> bool:
        """It is where something went, as in "raised to $5", and not how far."""
        return bool(_TO.search(self.lead))


def clauses_of(text: str, around: Surroundings, *, with_counts: bool = False) -> list[ValueClause]:
    clauses, done = [], 0
    for value in values_in(text) if len(text) <= _LONGEST_SENTENCE else ():
        is_measured = value.low.is_money or value.low.is_rate or value.low.scale > 1 or value.high
        is_count = with_counts and grammar.STATING.search(text[done : value.start].rstrip())
        if value.start >= done and (is_measured or is_count):
            clauses.append(_clause(text, text[done : value.start], value, around))
            done = len(text) - len(clauses[-1].trail)
    return clauses


def _clause(text: str, lead: str, value: StatedValue, around: Surroundings) -> ValueClause:
    at = units.end() if (units := _UNIT_WORDS.match(text, value.end)) else value.end
    share = _OF_REVENUE.match(text, at) if value.low.is_rate else None
    growth = _GROWS.match(text, at) if value.low.is_rate else None
    if said := share or growth:
        at = said.end()
    elif (name := _name_at(text, at, around)) and _is_unnamed(lead, around):
        lead, at = f"{lead}{name[0]} of ", name[1]
    periods, at = _periods_at(text, at, around)
    basis = ON_A_BASIS.match(text, at)
    if basis and basis[0].startswith(",") and basis[0].endswith(",") and basis["named"]:
        basis = None  # It opens the next clause.
    at = basis.end() - basis[0].endswith(",") if basis else at
    if not periods:
        periods, at = _periods_at(text, at, around)
    return ValueClause(
        lead=lead,
        value=value,
        trail=text[at:],
        periods=periods,
        basis=subjects.basis_said(basis) if basis else None,
        share_of=share[1].lower() if share else "",
        growth=growth[0] if growth else "",
        move=_move(text, lead, value),
    )


def _move(text: str, lead: str, value: StatedValue) -> tuple[StatedValue, StatedValue] | None:
    joint = text[value.written[0].end : value.written[-1].start]
    if not (value.high and " to " in joint and _FROM.search(lead)):
        return None
    first, last = (
        replace(value, low=end.amount, high=None, start=end.start, end=end.end)
        for end in value.written
    )
    return first, last


def _is_unnamed(lead: str, around: Surroundings) -> bool:
    """As it is after "To speed our progress, we expect to invest"."""
    phrase = subjects.phrase_of(lead, around.terms)
    is_parted = "," in phrase.after and not metrics.mentions(phrase.name)
    return not phrase.name or is_parted


def _name_at(text: str, at: int, around: Surroundings) -> tuple[str, int] | None:
    """The metric of "a 29% operating margin" or "$2 billion in revenue", and where it ends."""
    opening = _BEFORE_A_NAME.match(text, at)
    end = _NAME_ENDS.search(text, opening.end()) if opening else None
    if not (opening and end):
        return None
    name = text[opening.end() : end.start()]
    is_a_metric = metrics.of_label(around.terms.read(name.removesuffix(" growth")).words)
    return (name, end.start()) if is_a_metric else None


def _periods_at(text: str, at: int, around: Surroundings) -> tuple[tuple[Period | None, ...], int]:
    horizon = around.horizon
    for mention in periods_in(text):
        is_next = mention.start >= at and _IN_A_PERIOD.fullmatch(text, at, mention.start)
        if is_next and (named := horizon.named_in(text[at : mention.end])):
            is_unclear = _RUNS_ON.match(text, mention.end) or _JUST_ENDED.match(text, at)
            return (None,) if is_unclear else tuple(named), mention.end
    if year := _FOR_THE_YEAR.match(text, at):
        return tuple(horizon.named_in(year[0])), year.end()
    return (), at
