"""From parsed filings to a ranked comparison."""

from collections.abc import Sequence

from tieout.changes import amendments
from tieout.changes.align.comparable import ComparedFiling, pair_items
from tieout.changes.align.counterparts import Alignment
from tieout.changes.align.sides import read_both
from tieout.changes.models import Comparison, Flag, TopicStatus
from tieout.changes.rank import events, findings, ranking, statuses, topics
from tieout.collector import collector_paused
from tieout.parsing.models import ParsedFiling


def compare(old: ParsedFiling, new: ParsedFiling) -> Comparison:
    return compare_sources([ComparedFiling(old)], [ComparedFiling(new)])


def flags(parsed: ParsedFiling) -> list[Flag]:
    """The material weakness, going-concern doubt, restatement or change of auditor it states."""
    return events.flags_of(ComparedFiling(parsed))


@collector_paused()
def compare_sources(old: Sequence[ComparedFiling], new: Sequence[ComparedFiling]) -> Comparison:
    """Compare `new[0]`, with any amendments after it, against the earlier filings, newest first."""
    filing = new[0]
    stated_flags = tuple(events.flags_of(filing))
    reason = amendments.stated_reason(filing) if filing.is_amendment else None
    if not old:
        return Comparison(flags=stated_flags, amendment_reason=reason)

    pairs, gaps = pair_items(old, new)
    years_apart = _years_apart(old[0], filing)
    alignment = Alignment(*read_both(old, new, pairs, with_cells=years_apart == 0))
    updated = {pair.subject for pair in pairs if pair.is_update}
    found = findings.find(alignment, updated, years_apart)
    swaps = findings.fold_house_style(found)
    grouped = topics.by_part(found, alignment)
    status_of = statuses.of(grouped, pairs, alignment)
    ranked = ranking.rank(found, alignment, status_of)
    every = topics.build(grouped, status_of, ranked, alignment)
    return Comparison(
        topics=tuple(topic for topic in every if topic.status is not TopicStatus.UNCHANGED),
        unchanged=tuple(topic for topic in every if topic.status is TopicStatus.UNCHANGED),
        items=tuple(topics.shares(pairs, grouped, alignment)),
        gaps=tuple(gaps),
        swaps=tuple(swaps),
        flags=stated_flags,
        amendment_reason=reason,
    )


def _years_apart(old: ComparedFiling, new: ComparedFiling) -> int:
    """How far the years in the text may have rolled forward by themselves."""
    before, after = old.parsed.cover.period_end, new.parsed.cover.period_end
    if before and after:
        return 0 if before == after else max(round((after - before).days / 365), 1)
    return 0 if new.is_amendment else 1
