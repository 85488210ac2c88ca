"""Follow each line of a statement through the filings that print it, whatever they call it."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.metrics import Measure
from tieout.core.periods.models import Span
from tieout.financials.reported.models import ReportedLine, ReportedStatement

_ASIDES = re.compile(r"\([^()]*\)|[Nn]otes? \d.*|[,;:—–-]?\s*\$?\d[\d,.]{3,}.*|[,:]\s*\$.*")
_EDGES = re.compile(r"\b(?:(?P<opening>beginning|start)|(?P<closing>end|ending))\b", re.I)
_LEAST_TELLING_DIGITS = 3


@dataclass(eq=False)
class FollowedLine:
    """One line, as each filing prints it. Filings are known by their place in order of age."""

    printed: dict[int, ReportedLine] = field(default_factory=dict)
    """Newest first."""
    signs: dict[int, int] = field(default_factory=dict)
    """-1 where a filing prints it the other way round from the newest."""
    amounts: dict[Span, Decimal] = field(default_factory=dict)
    """As the oldest filing so far gives them, in the newest's signs."""
    weights: "dict[FollowedLine, int]" = field(default_factory=dict)
    """The totals that it goes into, each with 1 if it is added or -1 if it is taken away."""

    @cached_property
    def newest(self) -> ReportedLine:
        return next(iter(self.printed.values()))


@dataclass(frozen=True)
class AlignedLines:
    lines: list[FollowedLine]
    """In the newest filing's order. A line that it no longer prints keeps its old place."""
    by_filing: dict[int, list[FollowedLine]]
    """For each filing, one for each of its own lines."""


def aligned(statements: Sequence[ReportedStatement]) -> AlignedLines:
    """`statements` are of one kind, oldest first."""
    followed: list[FollowedLine] = []
    by_filing = {}
    for filing, statement in reversed(list(enumerate(statements))):
        matches = _matches(statement.lines, followed)
        own = [matches.get(index) or FollowedLine() for index in range(len(statement.lines))]
        _place_new(own, statement.lines, followed)
        _record(filing, statement.lines, own)
        by_filing[filing] = own
    return AlignedLines(followed, by_filing)


def _matches(
    lines: Sequence[ReportedLine], followed: list[FollowedLine]
) -> dict[int, FollowedLine]:
    """By the surest evidence first. Equal figures are what follow a line through a renaming."""
    matches: dict[int, FollowedLine] = {}
    for key in (_by_tag_and_words, None, _by_place, _by_tag, _by_words, edge_of, _by_metric):
        if len(matches) == len(lines):
            break
        taken = set(matches.values())
        free = [each for each in followed if each not in taken]
        left = {index: line for index, line in enumerate(lines) if index not in matches}
        matches |= _by_key(key, left, free) if key else dict(_by_overlap(left, free))
    return matches


def _by_tag_and_words(line: ReportedLine) -> Hashable:
    return line.concept and (line.concept, line.members, words(line.label))


def _by_place(line: ReportedLine) -> Hashable:
    return _sort(line), line.is_total, words(line.label), line.path and words(line.path[-1])


def _by_tag(line: ReportedLine) -> Hashable:
    return line.concept and (line.concept, line.members, edge_of(line))


def _by_words(line: ReportedLine) -> Hashable:
    return words(line.label) and (_sort(line), words(line.label))


def _by_metric(line: ReportedLine) -> Hashable:
    """`Net sales` is `Total net sales`, though no filing at hand prints a year under both."""
    if line.is_heading or line.members:
        return None
    return (line.concept and metrics.of_concept(line.concept)) or _metric_of(line.label)


@lru_cache(maxsize=4096)
def _metric_of(label: str) -> Hashable:
    return metrics.of_label(label, measures=[Measure.FLOW, Measure.BALANCE])


def edge_of(line: ReportedLine) -> str | None:
    """`opening` or `closing`, for the balances that a period runs between."""
    return _edge(line.label)


@lru_cache(maxsize=4096)
def _edge(label: str) -> str | None:
    found = _EDGES.search(label)
    return found.lastgroup if found else None


def _sort(line: ReportedLine) -> Hashable:
    """`Basic` is said of earnings per share and of shares."""
    return line.is_heading, line.unit if line.unit in (Unit.PER_SHARE, Unit.SHARES) else None


@lru_cache(maxsize=4096)
def words(label: str) -> str:
    """Without what changes from filing to filing: "(loss)", a note's number, a count of shares."""
    return " ".join(re.findall(r"[^\W_]+", _ASIDES.sub("", label).casefold()))


def _by_key(
    key: Callable[[ReportedLine], Hashable],
    lines: dict[int, ReportedLine],
    free: list[FollowedLine],
) -> dict[int, FollowedLine]:
    """Lines that share a key, as two called "Other" do, pair off only if neither side has more."""
    ours, theirs = defaultdict(list), defaultdict(list)
    for index, line in lines.items():
        ours[key(line)].append(index)
    for each in free:
        theirs[key(next(reversed(each.printed.values())))].append(each)
        if len(each.printed) > 1 and each not in theirs[key(each.newest)]:
            theirs[key(each.newest)].append(each)
    pairs: dict[FollowedLine, int] = {}
    for shared, indexes in ours.items():
        if shared and len(indexes) == len(theirs[shared]):
            pairs |= zip(theirs[shared], indexes, strict=True)
    return {index: each for each, index in pairs.items()}


def _by_overlap(
    lines: dict[int, ReportedLine], free: list[FollowedLine]
) -> Iterator[tuple[int, FollowedLine]]:
    # Those that kept their words go first, so that no line with equal figures takes their place.
    wordings = {_by_words(each.newest) for each in free}
    for index, line in sorted(lines.items(), key=lambda each: _by_words(each[1]) not in wordings):
        alike = [
            each
            for each in free
            if _digits_in_common(line, each) >= _LEAST_TELLING_DIGITS
            and edge_of(each.newest) == edge_of(line)
        ]
        alike = [each for each in alike if _by_words(each.newest) == _by_words(line)] or alike
        if len(alike) == 1:
            free = [each for each in free if each is not alike[0]]
            yield index, alike[0]


def _digits_in_common(line: ReportedLine, followed: FollowedLine) -> int:
    """None unless they agree, but for sign, in every period that both have."""
    digits = 0
    for value in line.values:
        if value and value.period and (known := followed.amounts.get(value.period.span)):
            if abs(known) != abs(value.value):
                return 0
            digits += len(str(round(abs(known) / (value.amount.step or 1))))
    return digits


def _place_new(
    own: list[FollowedLine], lines: Sequence[ReportedLine], followed: list[FollowedLine]
) -> None:
    """After the line that it followed in its own filing. A heading comes only with new lines."""
    is_first, place = not followed, 0
    for index, (each, line) in enumerate(zip(own, lines, strict=True)):
        if each.printed:
            place = followed.index(each) + 1
        elif is_first or not line.is_heading or _heads_a_new_line(own, lines, index):
            followed.insert(place, each)
            place += 1


def _heads_a_new_line(own: list[FollowedLine], lines: Sequence[ReportedLine], index: int) -> bool:
    under = [at for at in range(index + 1, len(lines)) if lines[at].level > lines[index].level]
    return under[:1] == [index + 1] and not any(own[at].printed for at in under[:2])


def _record(filing: int, lines: Sequence[ReportedLine], own: list[FollowedLine]) -> None:
    totals = {
        part: (index, sign)
        for index, line in enumerate(lines)
        for part, sign in next((v.parts for v in line.values if v and v.parts), ())
    }
    # From the foot up, since a line's sign may be known only from its total's.
    for index in reversed(range(len(lines))):
        line, each = lines[index], own[index]
        sign = _sign_by_overlap(line, each)
        if index in totals:
            total, weight = own[totals[index][0]], totals[index][1]
            weight *= total.signs[filing]
            if any(value.value for value in line.values if value):
                sign = sign or each.weights.get(total, weight) * weight
                each.weights[total] = weight * sign
        each.printed[filing], each.signs[filing] = line, sign or 1
        for value in line.values:
            if value and value.period:
                each.amounts[value.period.span] = value.value * (sign or 1)


def _sign_by_overlap(line: ReportedLine, followed: FollowedLine) -> int | None:
    for value in line.values:
        known = followed.amounts.get(value.period.span) if value and value.period else None
        if value and known and abs(known) == abs(value.value):
            return 1 if known == value.value else -1
    return None
