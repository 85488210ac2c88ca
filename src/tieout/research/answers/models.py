"""An answer is a list of checked claims, like any other piece of research."""

from dataclasses import dataclass

from tieout.research.export import claim_json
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
    figures: tuple[Figure, ...] = ()
    writer: str = QUOTING
    model: str | None = None
    dropped: int = 0
    """How many of the model's claims failed the checker."""
    notice: str = ""
    """How the search for passages fell short of a full one, if it did."""
    absent: tuple[str, ...] = ()
    """The question's words that the filings never use."""

    @property
    def is_answered(self) -> bool:
        return bool(self.claims or self.figures)

    @property
    def verdict(self) -> str:
        """What to show in place of claims."""
        if self.is_answered:
            return ""
        if self.model and self.writer == QUOTING:
            return "No answer could be tied out to the filings."
        verdict = "The filings do not say, as far as a search of the stored ones shows."
        unused = " or ".join(f"“{word}”" for word in self.absent)
        return f"{verdict} They never use {unused}." if unused else verdict

    @property
    def byline(self) -> str:
        if self.writer != QUOTING:
            failed = f"; {self.dropped} of its claims failed the check and were dropped"
            return f"Written by {self.model}{failed if self.dropped else ''}"
        if self.model:
            quoted = "; quoted from the filings instead" if self.claims else ""
            return f"Nothing that {self.model} wrote passed the check{quoted}"
        if not self.is_answered:
            return "Searched without a model, which can miss an answer that is put in other words"
        if all(claim.is_from_xbrl for claim in self.claims):
            return "From the company's XBRL"
        return "Quoted from the closest passages; no model judged whether they answer the question"

    def as_json(self) -> dict[str, object]:
        return {
            "question": self.question,
            "answered": self.is_answered,
            "verdict": self.verdict,
            "claims": [claim_json(claim) for claim in self.claims],
            "figures": [vars(figure) for figure in self.figures],
            "writer": self.writer,
            "model": self.model,
            "dropped": self.dropped,
            "notice": self.notice,
        }
