"""A figure as a sentence states it, before any calendar or filing is consulted."""

from dataclasses import dataclass
from decimal import Decimal

from tieout.checking.assertions.words import Word
from tieout.core.amounts.models import Amount, WrittenAmount
from tieout.core.figures import FigureStatus, Nature
from tieout.core.periods.models import When


@dataclass(frozen=True, slots=True, kw_only=True)
class StatedFigure:
    start: int
    end: int
    text: str
    """`sentence[start:end]`, which holds both ends of a range."""
    amount: WrittenAmount
    ends: tuple[Amount, Amount] | None = None
    """Of a range, worked out where it is "plus or minus"."""
    words: tuple[Word, ...] = ()
    """What it measures, and for which part of the company."""
    subject: tuple[Word, ...] = ()
    """Those of them that it is said to be: "fines of $5 million", "fines were $5 million"."""
    inherited: tuple[Word, ...] = ()
    """Those of earlier figures, which supply whatever its own leave unsaid."""
    asides: tuple[Word, ...] = ()
    metric: str | None = None
    """The catalogue's metric among its words, if there is just one. Other words may narrow it."""
    nature: Nature = Nature.LEVEL
    share_of: tuple[Word, ...] = ()
    addends: tuple[tuple[tuple[Word, ...], int, tuple[Word, ...]], ...] = ()
    """Each way to take its words as a sum: two terms, with 1 between for "and", -1 for "less"."""
    when: When | None = None
    """For the earlier figure of a comparison, the period of the later one."""
    base: When | None = None
    """What it is a change from or, if it is the earlier figure, its own period."""
    is_earlier: bool = False
    """It is what another is compared with: "up from $4 million"."""
    earlier_value: Decimal | None = None
    """Signed, of the figure that it is compared with."""
    direction: int = 0
    """1 if the words say that it rose, and -1 that it fell. A loss that narrows has fallen."""
    betterment: int = 0
    """1 for "improved" and -1 for "worsened", whose direction depends on the measure."""
    sign: int = 0
    """-1 for a loss, a deficit or a minus sign, 1 for a gain, and 0 if nothing says."""
    basis: str | None = None
    inherited_basis: str | None = None
    """That of an earlier figure of another measure, which may or may not carry over."""
    status: FigureStatus = FigureStatus.ACTUAL
    revision: int = 0
    """1 for guidance that is said to be raised, and -1 for guidance that is cut."""
    is_effect: bool = False
    """It is what one thing did to another, which may be put as a change or as an amount."""
    is_past: bool = False
    """Its verb says that it has happened."""
    is_during: bool = False
    """It is a change within its period, and not one on the year: "during the quarter"."""
    is_estimate: bool = False
    """It is called one, or is a ceiling: "up to $5 million"."""
    is_compound: bool = False
    is_midpoint: bool = False
    is_part: bool = False
    """Of the figure before it, or of the reason for it: "including $5 million of"."""
    is_widened: bool = False
    """It may take in more than its name does: "debt, including leases"."""
    is_bracketed: bool = False
    is_excluded: bool = False
    """It is what another leaves out: "excluding the $180 million release"."""
    is_supposed: bool = False
    is_denied: bool = False
    has_denial: bool = False
    """Its clause denies something, though perhaps not the amount."""
    is_vague: bool = False
    """Its words are only those of another figure, which has another value."""
    is_unclear: bool = False
    """It is in a list whose items could not be paired with their names or periods."""
