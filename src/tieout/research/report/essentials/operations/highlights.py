"""The measures of its own that a company leads its releases with, in its own sentences."""

import re
from collections.abc import Iterator, Sequence

from tieout.core import metrics
from tieout.core.amounts.prose import measured_in
from tieout.financials.figures.highlights import is_operating_measure
from tieout.research.models import Claim, Subject
from tieout.research.report.essentials.current import FilingProse
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.informativeness import substantive
from tieout.research.writers.quoting.questions import GUIDANCE
from tieout.research.writers.quoting.sections import placed

_LEADING_PARAGRAPHS, _OPENING_WORDS, _MOST = 16, 3, 4
_OF_THE_PERIOD = re.compile(r"first|second|third|fourth|quarter|fiscal|year|the|in|for|q")
_TOLD_ELSEWHERE = re.compile(r"repurchas|dividend|\bdebt\b|\bcash\b|\btax|margin")


def repeated_highlights(releases: Sequence[FilingProse]) -> list[Claim]:
    """Those of the newest release that open as one in the release before did."""
    if len(releases) < 2:
        return []
    before = {_opening(excerpt) for excerpt in _own_measures(releases[1])}
    found = {
        _opening(e): e for e in reversed([*_own_measures(releases[0])]) if _opening(e) in before
    }
    chosen = sorted(found.values(), key=lambda excerpt: excerpt.position)[:_MOST]
    return [placed(excerpt, Subject.EARNINGS, releases[0].context) for excerpt in chosen]


def _own_measures(release: FilingProse) -> Iterator[Excerpt]:
    leading = [block for block in release.paragraphs if block.exhibit][:_LEADING_PARAGRAPHS]
    for excerpt in substantive([e for block in leading for e in release.excerpts_of(block)]):
        named = (mention.metric for mention in metrics.mentions(excerpt.text))
        is_its_own = all(map(is_operating_measure, named)) and not excerpt.leans
        is_elsewhere = re.search(GUIDANCE, excerpt.lowered) or _TOLD_ELSEWHERE.search(
            excerpt.lowered
        )
        if is_its_own and not is_elsewhere and measured_in(excerpt.text):
            yield excerpt


def _opening(excerpt: Excerpt) -> tuple[str, ...]:
    words = re.findall(r"[a-z]+", excerpt.lowered)
    return tuple(word for word in words if not _OF_THE_PERIOD.fullmatch(word))[:_OPENING_WORDS]
