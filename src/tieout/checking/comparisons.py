"""Whether the figures of one sentence agree with each other, in their order and their period."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.models import Field, Mark
from tieout.core.figures import Nature

_COMPARING = re.compile(
    r"""(?ix)\b(?:
    (?P<above>exceed\w*|out(?:pac|stripp?|weigh|gr[eo]w)\w*|(?:topp|surpass|dwarf|eclips)(?:ed|ing)
        |beat(?:s|ing)?|above|ahead\ of
        |(?:more|higher|greater|larger|bigger|faster|wider)\ (?:\w+\ ){0,3}than)
    |trail(?:s|ed|ing\b(?!.(?:twelve|12|four)))|lag(?:s|ged|ging)|below|behind|short\ of
        |(?:less|lower|smaller|fewer|slower|narrower)\ (?:\w+\ ){0,3}than
    )\b"""
)
# After one of these the word has a subject of its own: "sales were $4bn, and costs exceeded $5bn".
_NEW_SUBJECT = re.compile(r"(?i);|\b(?:and|while|whereas|as|with|after|on)\ (?!\w+(?:ed|ing)\b)")
_DENIAL = re.compile(r"(?i)\b(?:not|no|never)\b|n['’]t")


def misordered(sentence: str, figures: Sequence[StatedFigure]) -> Iterator[tuple[int, str]]:
    """Where the second figure of each false comparison starts, and why: "$4bn trailed $3bn"."""
    for first, second in pairwise(figures):
        between = sentence[first.end : second.start]
        said = _COMPARING.search(between)
        if said is None or second.amount.hedge or not _are_comparable(first, second):
            continue
        before = between[: said.start()]
        if _NEW_SUBJECT.search(before) or _DENIAL.search(before):
            continue
        one, other = abs(first.amount.value), abs(second.amount.value)
        if one != other and (one > other) != bool(said["above"]):
            order = "more" if one > other else "less"
            yield second.start, f"{first.text} is {order} than {second.text}, against “{said[0]}”."


def in_one_period(figures: Sequence[StatedFigure], marks: Sequence[Mark]) -> Iterator[Mark]:
    """Figures that are said of one period lose their ticks if they tie to different ones."""
    pairs = list(zip(figures, marks, strict=True))
    for stated, mark in pairs:
        alongside = (
            theirs
            for other, theirs in pairs
            if other.when == stated.when and not (other.is_earlier or stated.is_earlier)
        )
        spans = (each.span for each in alongside if each.span and each.span != mark.span)
        if mark.span and not mark.verdict.is_fault and (span := next(spans, None)):
            reason = f"{mark.text} is for {mark.span.label}, and another figure for {span.label}."
            yield mark.in_doubt(Field.PERIOD, reason)
        else:
            yield mark


def _are_comparable(first: StatedFigure, second: StatedFigure) -> bool:
    """Between losses or falls, "below" may be said of the size or of the value."""
    is_alike = (first.amount.unit, first.nature) == (second.amount.unit, second.nature)
    is_negative = any(each.sign < 0 or each.amount.value < 0 for each in (first, second))
    is_falling = first.nature is Nature.CHANGE and min(first.direction, second.direction) < 0
    return is_alike and not (is_negative or is_falling or first.ends or second.ends)
