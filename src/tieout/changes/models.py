"""A comparison of two filings: ranked changes, grouped into topics."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Literal

from tieout.filings.models import Filing

COMPARER_VERSION = 2
"""Raise it when the same filings would compare differently; stored ones are then made again."""

Span = tuple[int, int]
Run = tuple[Literal["same", "del", "ins"], str]


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    EDITED = "edited"
    FIGURES = "figures"
    MOVED = "moved"
    COSMETIC = "cosmetic"

    @property
    def is_quiet(self) -> bool:
        return self in (ChangeKind.MOVED, ChangeKind.COSMETIC)


class TopicStatus(StrEnum):
    NEW = "new"
    REMOVED = "removed"
    EXPANDED = "expanded"
    REDUCED = "reduced"
    REWORDED = "reworded"
    UNCHANGED = "unchanged"


class FlagKind(StrEnum):
    MATERIAL_WEAKNESS = "material weakness"
    GOING_CONCERN = "going-concern doubt"
    RESTATEMENT = "restatement"
    AUDITOR_CHANGE = "change of auditor"
    LATE_FILING = "late filing"


@dataclass(frozen=True, slots=True)
class ChangedText:
    """Contiguous text of one block, word for word, so that it can be cited."""

    text: str
    block_id: int
    accession: str = ""
    """Empty, as `parse_id` is None, when plain files were compared."""
    parse_id: int | None = None
    marks: tuple[Span, ...] = ()
    """Where in `text` the words are that the other side lacks. The two sides of an edit have
    the same number of marks, in step; a mark is empty where only the other side has words."""


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    item: str
    old: ChangedText | None
    new: ChangedText | None
    rank: int
    """1 is the most important in the filing. Quiet changes come after all others."""
    reasons: tuple[str, ...]
    """Why it ranks where it does, weightiest first, worded for the reader."""

    @property
    def passage(self) -> ChangedText:
        """The text to read or cite: the new one, unless it was removed."""
        passage = self.new or self.old
        assert passage is not None
        return passage

    def redline(self) -> list[Run]:
        """The new text with the deleted words put back where they were."""
        if self.old and self.new:
            return [run for run in _interleaved(self.old, self.new) if run[1]]
        if self.kind.is_quiet:
            return [("same", self.passage.text)]
        return [("ins" if self.new else "del", self.passage.text)]

    def struck_through(self) -> list[Run]:
        """The old text alone, with the deleted words marked."""
        if self.old and self.new:
            runs = _interleaved(self.new, self.old)
            return [("del" if k == "ins" else k, text) for k, text in runs if k != "del" and text]
        return self.redline() if self.old else []


def _interleaved(old: ChangedText, new: ChangedText) -> Iterator[Run]:
    done = 0
    for (old_start, old_end), (start, end) in zip(old.marks, new.marks, strict=True):
        yield "same", new.text[done:start]
        yield "del", old.text[old_start:old_end]
        yield "ins", new.text[start:end]
        done = end
    yield "same", new.text[done:]


@dataclass(frozen=True, slots=True)
class Topic:
    """The text under one heading, such as one risk factor or one part of a note."""

    key: str
    """Safe in a URL and unique within the comparison. `store.history` follows it over the years."""
    earlier_key: str | None
    """Its key in the earlier filing; None for a new topic."""
    title: str
    item: str
    place: str
    """Where a reader finds it: "Risk Factors", "Note 12, Commitments and Contingencies"."""
    status: TopicStatus
    rank: int
    changes: tuple[Change, ...]
    """In reading order, quiet ones included."""
    split_from: str | None = None
    """The earlier topic that its text was cut out of, when that one goes on beside it."""

    @property
    def reported(self) -> list[Change]:
        """The changes that are not quiet, most important first."""
        return sorted((c for c in self.changes if not c.kind.is_quiet), key=lambda c: c.rank)

    @property
    def quiet(self) -> list[Change]:
        return [change for change in self.changes if change.kind.is_quiet]


@dataclass(frozen=True, slots=True)
class ItemShare:
    item: str
    title: str
    words: int
    """In both versions together."""
    changed_words: int
    """Added, removed or marked in a change that is not quiet."""

    @property
    def share(self) -> float:
        return self.changed_words / self.words if self.words else 0.0

    @property
    def percent(self) -> str:
        return "<1%" if 0 < self.share < 0.01 else f"{self.share:.0%}"


@dataclass(frozen=True, slots=True)
class ComparisonGap:
    """An Item that was not compared, or only in part."""

    item: str
    """Empty when it is about several."""
    reason: str
    """A whole sentence that names the Item."""


@dataclass(frozen=True, slots=True)
class Swap:
    """A change of house style, made throughout."""

    old: str
    new: str
    count: int

    def __str__(self) -> str:
        if self.old and self.new:
            return f"“{self.old}” → “{self.new}”, {self.count} times"
        return f"“{self.old or self.new}” {'cut' if self.old else 'added'}, {self.count} times"


@dataclass(frozen=True, slots=True)
class Flag:
    kind: FlagKind
    item: str | None
    passage: ChangedText


@dataclass(frozen=True, slots=True)
class Comparison:
    topics: tuple[Topic, ...] = ()
    """Those that changed, most important first."""
    unchanged: tuple[Topic, ...] = ()
    """The other topics, which have at most quiet changes."""
    items: tuple[ItemShare, ...] = ()
    gaps: tuple[ComparisonGap, ...] = ()
    swaps: tuple[Swap, ...] = ()
    flags: tuple[Flag, ...] = ()
    """The events that the new filing states, whether or not the earlier one did."""
    amendment_reason: ChangedText | None = None

    @property
    def changes(self) -> list[Change]:
        """All of them, quiet ones included, by rank."""
        every = (change for topic in (*self.topics, *self.unchanged) for change in topic.changes)
        return sorted(every, key=lambda change: change.rank)

    @property
    def share(self) -> float:
        words = sum(item.words for item in self.items)
        return sum(item.changed_words for item in self.items) / words if words else 0.0

    @property
    def nothing_to_report(self) -> str:
        """What to say when there are no topics."""
        return "Nothing of substance changed." if self.items else "No Item could be compared."


@dataclass(frozen=True)
class StoredComparison:
    filing: Filing
    earlier: tuple[Filing, ...]
    """What it was compared with, oldest first. Empty for an 8-K or a company's first filing."""
    comparison: Comparison


@dataclass(frozen=True)
class Summary:
    """A stored comparison without its text."""

    cik: int
    accession: str
    form: str
    filed: date
    fingerprint: str
    """Differs whenever the comparison is made again from other inputs."""
    earlier: tuple[str, ...]
    """The accessions it was compared with."""
    share: float
    items: tuple[ItemShare, ...]
    changes: int
    """Not counting quiet ones."""
    topics: int
    new_topics: int
    removed_topics: int
    top_topic: str
    """The title of the first; empty when nothing changed."""
    flags: tuple[FlagKind, ...]


@dataclass(frozen=True)
class Appearance:
    filing: Filing
    topic: Topic


@dataclass(frozen=True)
class TopicHistory:
    appearances: tuple[Appearance, ...]
    """Each comparison that has the topic, changed or not, oldest first."""
    first_seen: Filing
    is_first_ever: bool
    """Whether the filing before `first_seen` is known to lack it. If not, it may be older."""


@dataclass(frozen=True)
class TimelineEntry:
    """A line of a company's timeline."""

    day: date
    text: str
    """Such as "10-K for fiscal 2025" or "Changed its name from … to …"."""
    filing: Filing | None = None
    """None for a change of name or ticker."""
    summary: Summary | None = None
    """None also until the filing has been compared."""
