"""A comparison, and a company's history of them."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Self

from tieout.changes import models
from tieout.changes.models import ChangeKind, Comparison, FlagKind, StoredComparison, TopicStatus
from tieout.queries.shapes import Shape


class PassageSourceJson(Shape):
    accession: str | None
    """Null when plain files were compared."""
    block: int
    marks: Sequence[tuple[int, int]]
    """Where in the text the words are that the other side lacks."""

    @classmethod
    def of(cls, passage: models.ChangedText) -> Self:
        return cls(accession=passage.accession or None, block=passage.block_id, marks=passage.marks)


class BriefChangeJson(Shape):
    item: str
    kind: ChangeKind
    old: str | None
    new: str | None
    rank: int
    """1 is the most important."""
    reasons: Sequence[str]


class ChangeJson(BriefChangeJson):
    topic: str
    old_source: PassageSourceJson | None
    new_source: PassageSourceJson | None

    @classmethod
    def of(cls, change: models.Change, topic: str) -> Self:
        old, new = change.old, change.new
        return cls(
            item=change.item,
            kind=change.kind,
            old=old.text if old else None,
            new=new.text if new else None,
            rank=change.rank,
            reasons=change.reasons,
            topic=topic,
            old_source=PassageSourceJson.of(old) if old else None,
            new_source=PassageSourceJson.of(new) if new else None,
        )


class TopicJson(Shape):
    key: str
    title: str
    item: str
    place: str
    status: TopicStatus
    rank: int


class ItemShareJson(Shape):
    item: str
    title: str
    share_changed: float

    @classmethod
    def each(cls, items: Iterable[models.ItemShare]) -> list[Self]:
        return [cls(item=i.item, title=i.title, share_changed=round(i.share, 4)) for i in items]


class FlagJson(Shape):
    kind: FlagKind
    item: str | None
    text: str
    source: PassageSourceJson

    @classmethod
    def of(cls, flag: models.Flag) -> Self:
        source = PassageSourceJson.of(flag.passage)
        return cls(kind=flag.kind, item=flag.item, text=flag.passage.text, source=source)


class ItemGapJson(Shape):
    item: str
    reason: str


class SwapJson(Shape):
    old: str
    new: str
    count: int


class ComparisonJson(Shape):
    changes: list[ChangeJson]
    topics: list[TopicJson]
    items: list[ItemShareJson]
    flags: list[FlagJson]
    gaps: list[ItemGapJson]
    swaps: list[SwapJson]
    amendment_reason: str | None

    @classmethod
    def of(cls, comparison: Comparison) -> Self:
        topics = (*comparison.topics, *comparison.unchanged)
        keys = {change.rank: topic.key for topic in topics for change in topic.changes}
        reason = comparison.amendment_reason
        return cls(
            changes=[ChangeJson.of(change, keys[change.rank]) for change in comparison.changes],
            topics=[TopicJson.model_validate(topic) for topic in comparison.topics],
            items=ItemShareJson.each(comparison.items),
            flags=[FlagJson.of(flag) for flag in comparison.flags],
            gaps=[ItemGapJson.model_validate(gap) for gap in comparison.gaps],
            swaps=[SwapJson.model_validate(swap) for swap in comparison.swaps],
            amendment_reason=reason.text if reason else None,
        )


class ComparedFilingJson(Shape):
    accession: str
    form: str
    compared_with: list[str]


class StoredComparisonJson(ComparisonJson, ComparedFilingJson):
    @classmethod
    def of_stored(cls, stored: StoredComparison) -> Self:
        return cls(
            accession=stored.filing.accession,
            form=stored.filing.form,
            compared_with=[filing.accession for filing in stored.earlier],
            **dict(ComparisonJson.of(stored.comparison)),
        )


class HistoryEntryJson(Shape):
    date: date
    text: str
    accession: str | None
    items: list[ItemShareJson]
    flags: Sequence[FlagKind]

    @classmethod
    def of(cls, entry: models.TimelineEntry) -> Self:
        summary = entry.summary
        return cls(
            date=entry.day,
            text=entry.text,
            accession=entry.filing.accession if entry.filing else None,
            items=ItemShareJson.each(summary.items if summary else ()),
            flags=summary.flags if summary else (),
        )


class ChangeHistoryJson(Shape):
    cik: int
    timeline: list[HistoryEntryJson]
