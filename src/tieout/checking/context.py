"""What the headings and sentences before a claim add to it."""

from collections.abc import Iterator
from dataclasses import replace

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.assertions.vocabulary import FORECASTS
from tieout.checking.assertions.words import WordUse, words_of
from tieout.core.periods.mentions import periods_in, without
from tieout.core.periods.models import When

_LONGEST_HEADING = 80


def in_context(stated: StatedFigure, context: str) -> Iterator[StatedFigure]:
    """Its readings, the likeliest first. Under a heading that is only a period, there is one."""
    lines = [line for line in context.split("\n") if line]
    if not lines:
        yield stated
        return
    is_unnamed = all(word.use is WordUse.LIGHT for word in stated.words)
    if is_unnamed and (earlier := stated_in(lines[-1])):  # "That was up 6%."
        last = earlier[-1]
        stated = replace(stated, words=last.words, metric=last.metric, basis=last.basis)
    when, is_heading = _period_of(lines) if stated.when is None else (None, False)
    whens = (
        [when] if when and is_heading else list(dict.fromkeys([when or stated.when, stated.when]))
    )
    nearby = tuple(
        word for line in lines for word in words_of(line) if word.use is not WordUse.METRIC
    )
    for each in whens:
        yield replace(stated, when=each)
        yield replace(stated, when=each, inherited=stated.inherited + nearby)


def _period_of(lines: list[str]) -> tuple[When | None, bool]:
    """The last period that is spoken of, and whether a heading of its own gives it."""
    for line in reversed(lines):
        mentions = periods_in(line)
        figures = stated_in(line)
        whens = [figure.when for figure in figures] or [mention.when for mention in mentions]
        said = [when for when in whens if when and not when.quarters_back and when != When()]
        if said and (said[0].months or not said[0].day or figures):
            rest = words_of(without(mentions, line).replace("\0", " "))
            is_heading = len(line) <= _LONGEST_HEADING and not figures and not line.endswith(".")
            is_heading &= len(mentions) == 1 and not said[0].month
            is_heading &= FORECASTS.isdisjoint(line.lower().split())
            return said[0], is_heading and all(word.use is WordUse.LIGHT for word in rest)
    return None, False
