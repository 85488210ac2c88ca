"""What a sentence says with one figure."""

from dataclasses import dataclass

from tieout.checking.assertions.terms import Terms
from tieout.core.amounts.models import WrittenAmount
from tieout.core.periods.models import When


@dataclass(frozen=True, slots=True)
class Subject:
    terms: Terms = frozenset()
    firm: Terms = frozenset()
    """Those of the terms, and of the whole, that the evidence may not lack."""
    nearby: Terms = frozenset()
    """Words elsewhere in the sentence that may also apply."""
    parts: tuple[Terms, ...] = ()
    """The things added up, if this is a sum, or the two of a difference."""
    is_difference: bool = False
    whole: Terms | None = None
    """What it is a share or a multiple of. Empty for a margin, which is on its own revenue."""
    verbs: Terms = frozenset()
    owner: Terms = frozenset()
    """Who the sentence opens with, which may be a nickname of the company."""


@dataclass(frozen=True, slots=True)
class Assertion:
    amount: WrittenAmount
    subject: Subject
    is_change: bool = False
    direction: int = 0
    """1 for up and -1 for down: the sign of a change, or how a level is said to have moved."""
    is_loss: bool = False
    when: When | None = None
    base: When | None = None
    """The period compared with."""
    is_base: bool = False
    """Whether the figure is for that earlier period, as in "up from $6.08"."""
    is_annualized: bool = False
    """Whether a change is a compound rate a year."""
    may_be_a_change: bool = False
    """What "added $2 billion" is depends on who added it: a new store, or the company."""
    part_of: Terms | None = None
    """The words of the total that it is a part of, after "including" or "of which"."""
