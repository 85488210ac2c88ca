"""What a list says, before and after it is matched to companies."""

from dataclasses import dataclass, field
from enum import Enum, auto


class EntryKind(Enum):
    """What the list's own layout says that an entry is."""

    SYMBOL = auto()
    CIK = auto()
    NAME = auto()
    UNLABELLED = auto()
    """A line of a plain list: one ticker, several, or a name."""


@dataclass(frozen=True)
class ListEntry:
    text: str
    kind: EntryKind
    name: str = field(default="", compare=False)
    """What the list calls it, beside its symbol."""


@dataclass(frozen=True)
class UnclearEntry:
    text: str
    reason: str
