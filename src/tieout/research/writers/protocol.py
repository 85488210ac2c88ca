"""What a writer is given, and what it must hand back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from tieout.filings.models import Company, Filing
from tieout.parsing.models import Block, ParsedFiling
from tieout.research.facts.models import FactSheet
from tieout.research.models import Citation, Claim, Drop, Stage, Subject

NOW, BEFORE, ADDED, REMOVED = "Now", "Before", "Now (added)", "Before (removed)"
"""The `context` of a passage of a change. The two sides of an edit come together, `NOW` first."""


@dataclass(frozen=True)
class Passage:
    """Something that a writer may cite. A claim that rests on it takes over its citations."""

    text: str
    citations: tuple[Citation, ...]
    context: str
    """Where it stands: a block's headings, a lower claim's filing, or a side of a change."""
    filing: Filing
    subject: Subject
    block: Block | None = None
    """Set when the passage is a filing's own text."""
    claim: Claim | None = None
    """Set when the passage is a claim of a lower tier."""
    changed: tuple[tuple[int, int], ...] = ()
    """In a side of an edit, where the words are that the other side lacks."""
    title: str = ""
    """Of the piece that a lower tier's claim belongs to."""


@dataclass(frozen=True)
class Assignment:
    stage: Stage
    subject: Subject
    title: str
    company: Company
    filing: Filing | None
    """None for a piece about the whole company."""
    passages: tuple[Passage, ...]
    """In reading order."""
    most_claims: int
    parse: Callable[[int], ParsedFiling]
    """The parse that a citation names, for checking figures against its facts. Cached."""
    facts: FactSheet = field(default_factory=FactSheet)
    """Of its filing. A piece about the whole company has that of the newest results."""


@dataclass(frozen=True)
class Draft:
    claims: tuple[Claim, ...]
    """Those that passed the checks, and the filing's own words for those that did not."""
    model: str | None = None
    """The model that served the call; None from the quoting writer."""
    dropped: int = 0
    unread: int = 0
    """How many passages a cap on the input kept from the model."""
    fault: str = ""
    """What was wrong with a reply that could not be read. Asking again later may give more."""
    notice: str = ""
    """Why the work stayed local, when the overflow model was asked and failed."""
    drops: tuple[Drop, ...] = ()
    is_proven: bool = False
    """The model was called as a judge, and got every control right."""

    @property
    def is_unusable(self) -> bool:
        """Not the same as a model that had no claim to make."""
        return bool(self.fault) and not self.claims


class Writer(Protocol):
    @property
    def recipe(self) -> str:
        """A digest of the prompts and configuration: when it changes, pieces are written again."""
        ...

    def write(self, assignment: Assignment) -> Draft:
        """Checked claims. When too few survive, the caller has the quoting writer fill in."""
        ...
