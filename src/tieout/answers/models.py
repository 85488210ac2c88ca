"""An answer is a list of checked claims, like any other piece of research."""

from dataclasses import dataclass

from tieout.research.models import QUOTING, Claim


@dataclass(frozen=True)
class Figure:
    """A figure that was asked for and that no stored filing shows, so that no claim can cite it."""

    label: str
    text: str
    provenance: str
    accession: str


@dataclass(frozen=True)
class Answer:
    question: str
    claims: tuple[Claim, ...]
    byline: str
    """Where it comes from and who wrote it, worded for the reader."""
    figures: tuple[Figure, ...] = ()
    writer: str = QUOTING
    model: str | None = None
    dropped: int = 0
    """How many of the model's claims failed the checker."""
    notice: str = ""
    """How the search for passages fell short of a full one, if it did."""
    verdict: str = ""
    """Why there is no answer, when there is none."""

    @property
    def is_answered(self) -> bool:
        return bool(self.claims or self.figures)
