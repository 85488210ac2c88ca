"""The period of a clause's amount, and the one that it is set against."""

import re
from dataclasses import replace

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.clauses import Clause, Tokens, lead_of
from tieout.checking.assertions.tokens import SentenceToken, SentenceTokenKind
from tieout.core.figures import Nature
from tieout.core.periods.models import When

_BEFORE_A_BASE = vocabulary.COMPARING | {"than", "since", "over", "on", "with", "between", "to"}
_BEFORE_A_BASE |= {"above", "below"}
ONLY_A_BASE = re.compile(
    r"(?i)y/y|yoy|q/q|qoq|sequential|(?:year|quarter)[- ](?:over|on|to)[- ][yq]"
)


def periods_of(clause: Clause, nature: Nature) -> tuple[When | None, When | None]:
    when = base = None
    tokens = clause.tokens
    for at, token in enumerate(tokens):
        if token.word == "quarterly" or (token.word == "annual" and _is_metric(tokens, at + 1)):
            when = when or When(months=3 if token.word == "quarterly" else 12)
        if token.when is None:
            continue
        if _is_base(tokens, at, nature):
            base = base if base and token.when == When() else _joined(base, token.when)
        elif when and when.year and token.when.year and _is_set_apart(clause, token):
            when = token.when
        elif token.when != When():
            when = _joined(when, token.when)
    return when, base


def _is_set_apart(clause: Clause, period: SentenceToken) -> bool:
    """In "nil in 2024 and $5 million in 2023", the period after the amount is its own."""
    is_compared = any(token.word in vocabulary.COMPARING - {"from"} for token in clause.head[-2:])
    is_first_after = period is next((token for token in clause.tail if token.when), None)
    return is_first_after and (is_compared or lead_of(clause) in ("and", ","))


def _is_metric(tokens: Tokens, at: int) -> bool:
    return at < len(tokens) and tokens[at].piece is SentenceTokenKind.METRIC


def _is_base(tokens: Tokens, at: int, nature: Nature) -> bool:
    token = tokens[at]
    assert token.when
    if ONLY_A_BASE.match(token.text):
        return True
    passed = vocabulary.DETERMINERS | {"in", "of", "end", "at", "fiscal", "same", "period"}
    before = [t.word for t in reversed(tokens[:at]) if t.word not in passed and t.when != When()]
    word = next(iter(before), "")
    if word in ("to", "with"):
        return before[1:2] in (["compared"], ["relative"], ["comparison"])
    if word == "on" and nature is Nature.CHANGE and not token.when.day:
        return True
    if word in ("over", "on"):
        return bool(token.when.quarters_back) or (word == "over" and _is_second(tokens, at))
    if word == "between":
        return True
    is_back = bool(token.when.quarters_back) and not token.when.is_last
    return word in _BEFORE_A_BASE or (nature is Nature.CHANGE and is_back)


def _is_second(tokens: Tokens, at: int) -> bool:
    return any(token.when for token in tokens[:at])


def _joined(first: When | None, second: When) -> When:
    """In "the first quarter's sales for fiscal 2024", each says a part. Else the first wins."""
    if first is None or first == When():
        return second
    running, last = (first, second) if first.is_running else (second, first)
    if running.is_running and running.months and last.quarter:  # "LTM Q4 FY25"
        return replace(last, months=running.months)
    if first.quarters_back and second.year:
        return second  # "prior-year claims in 2024"
    if not first.year and not first.quarters_back and second.year and not second.month:
        is_finer = second.quarter or (second.months and not first.quarter)
        return second if is_finer else replace(first, year=second.year)
    if first == When(first.year) and first.year and not second.year and not second.quarters_back:
        return replace(second, year=first.year)
    return second if first == When(months=3) and (second.quarter or second.month) else first
