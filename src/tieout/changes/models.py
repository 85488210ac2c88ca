"""A comparison of two filings: ranked changes, grouped into topics."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from tieout.filings.models import Filing

COMPARER_VERSION = 1
"""Raise it when the same filings would compare differently; stored ones are then made again."""

Span = tuple[int, int]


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


@dataclass(frozen=True, slots=True)
class Passage:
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
    old: Passage | None
    new: Passage | None
    rank: int
    """1 is the most important in the filing. Quiet changes come after all others."""
    reasons: tuple[str, ...]
    """Why it ranks where it does, weightiest first, worded for the reader."""

    @property
    def passage(self) -> Passage:
        """The text to read or cite: the new one, unless it was removed."""
        passage = self.new or self.old
        assert passage is not None
        return passage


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

    @property
    def reported(self) -> list[Change]:
        """The changes that are not quiet, most important first."""
        return sorted((c for c in self.changes if not c.kind.is_quiet), key=lambda c: c.rank)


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


@dataclass(frozen=True, slots=True)
class Gap:
    """An Item that was not compared, or only in part."""

    item: str
    reason: str
    """A whole sentence that names the Item."""


@dataclass(frozen=True, slots=True)
class Swap:
    """A change of house style, made throughout."""

    old: str
    new: str
    count: int


@dataclass(frozen=True, slots=True)
class Flag:
    kind: FlagKind
    item: str | None
    passage: Passage


@dataclass(frozen=True, slots=True)
class Comparison:
    topics: tuple[Topic, ...] = ()
    """Those that changed, most important first."""
    unchanged: tuple[Topic, ...] = ()
    """The other topics, which have at most quiet changes."""
    items: tuple[ItemShare, ...] = ()
    gaps: tuple[Gap, ...] = ()
    swaps: tuple[Swap, ...] = ()
    flags: tuple[Flag, ...] = ()
    """The events that the new filing states, whether or not the earlier one did."""
    amendment_reason: Passage | None = None

    @property
    def changes(self) -> list[Change]:
        """All of them, quiet ones included, by rank."""
        every = (change for topic in (*self.topics, *self.unchanged) for change in topic.changes)
        return sorted(every, key=lambda change: change.rank)

    @property
    def share(self) -> float:
        words = sum(item.words for item in self.items)
        return sum(item.changed_words for item in self.items) / words if words else 0.0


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
