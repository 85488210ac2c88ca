"""Every piece of research is a list of claims, and every claim opens the filing's own text."""

from dataclasses import dataclass, field
from enum import StrEnum

from tieout.core.ticks import TickKind

AS_STATED = "As the cited passage states it"
"""The working of a figure in a quotation."""

QUOTING = "quoting"
MODEL = "model"
"""The two values of `Piece.writer`. The quoting writer's recipe starts with its name."""


class Stage(StrEnum):
    """Named as in the YAML file of stages."""

    SECTION = "l1_document_summary"
    CHANGE = "l2_topic_diff_summary"
    FILING = "l2_filing_synthesis"
    COMPANY = "l3_company_main_content"
    INTRO = "l4_company_intro_content"
    ANSWER = "answer"
    """A reply to a question. It is never a `Piece`, and has no level."""

    @property
    def level(self) -> int:
        return int(self.value[1])


class Subject(StrEnum):
    """What a piece is about. With the stage, it chooses the prompt."""

    BUSINESS = "business"
    RESULTS = "results"
    RISKS = "risks"
    LEGAL = "legal"
    EARNINGS = "earnings"
    """An earnings release, with its guidance."""
    EVENT = "event"
    """Any other Item of an 8-K."""
    CHANGE = "change"
    """How one topic differs from the prior filing."""
    OVERVIEW = "overview"
    """A whole filing, or the whole company."""


class ClaimKind(StrEnum):
    FACT = "fact"
    REASON = "reason"
    """Management's own explanation."""
    INFERENCE = "inference"
    """What a model concludes from two or more facts."""


@dataclass(frozen=True)
class Citation:
    accession: str
    parse_id: int
    block_id: int
    quote: str
    """Contiguous text of that block."""
    cell: int | None = field(default=None, compare=False)
    """For a figure in a table's row, its cell. Two figures of one row are still one citation."""
    characters: tuple[int, int] | None = field(default=None, compare=False)
    """For a figure in a sentence, where it starts and ends in the block's text."""


@dataclass(frozen=True)
class Tick:
    """A figure in a claim that the checker tied out."""

    start: int
    end: int
    """Where the figure stands in `Claim.text`."""
    working: str
    """The fact or passage that it agrees with, or the arithmetic, worded for the reader."""
    is_derived: bool = False
    source: Citation | None = None
    kind: TickKind | None = None
    """None where code printed the figure, and in reports from before ticks had kinds."""

    @property
    def heading(self) -> str:
        """What it rests on, for the reader."""
        if kind := self.kind or (TickKind.DERIVED if self.is_derived else None):
            return kind.in_words
        return TickKind.QUOTED.in_words if self.working == AS_STATED else "Ties out to the filing"


@dataclass(frozen=True)
class Claim:
    text: str
    citations: tuple[Citation, ...]
    ticks: tuple[Tick, ...] = ()
    topic: str = ""
    """A few words shown before the text, such as the heading that a quotation stands under."""
    changed: tuple[tuple[int, int], ...] = ()
    """In a quoted side of an edit, where the words are that the other side lacks."""
    period: str = ""
    """What a quotation about results is of, when it names no year: "Q2 fiscal 2026"."""
    is_from_xbrl: bool = False
    """Code wrote it from the facts in the rows that it cites."""
    is_by_model: bool = False
    """It stays so when the quoting writer takes the claim up into a higher tier."""
    kind: ClaimKind = ClaimKind.FACT


@dataclass(frozen=True)
class Drop:
    """A claim of a model's that was not published."""

    text: str
    reason: str


@dataclass(frozen=True)
class Piece:
    stage: Stage
    subject: Subject
    title: str
    writer: str
    model: str | None
    made_from: tuple[str, ...]
    """Worded for the reader: "Item 7 of the 10-K for fiscal 2025"."""
    claims: tuple[Claim, ...]
    dropped: int = 0
    """How many of the model's claims failed the checker."""
    is_filled_in: bool = False
    """The model was too weak or saw too little, so the quoting writer wrote the piece."""
    accession: str | None = None
    """The filing that it is about; None for a piece about the whole company."""
    topic_key: str | None = None
    """For a change, the key of its topic in `tieout.changes`."""
    remark: str = ""
    """For a change, its kind and place: "New in Risk Factors"."""
    unread: int = 0
    """How many passages a cap on the input kept from the model."""
    fault: str = ""
    """How the writer failed, when the piece is quoted for that reason."""
    notice: str = ""
    """Why the work stayed local, when the overflow model was asked and failed."""
    drops: tuple[Drop, ...] = ()

    @property
    def level(self) -> int:
        return self.stage.level

    @property
    def byline(self) -> str:
        failed = f"{self.dropped} of its claims failed the check"
        is_mixed = any(claim.is_by_model for claim in self.claims)
        quoted = "Quoted from the filings" + " and from a model's summaries of them," * is_mixed
        if self.fault:
            return f"{quoted} in place of {self.model or 'a model'}: it gave no usable reply"
        if self.is_filled_in:
            short = "it was shown too little" if self.unread else "it made too few claims"
            cause = failed if self.dropped else short
            return f"{quoted} in place of {self.model}: {cause}"
        if self.writer == QUOTING:
            return quoted.rstrip(",")
        said = f"Written by {self.model}"
        if self.unread:
            said += f", which was shown the most informative passages and not {self.unread} others"
        has_stand_ins = not all(claim.is_by_model for claim in self.claims)
        fate = "were dropped" + ", or gave way to the filing's words" * has_stand_ins
        return said + (f"; {failed} and {fate}" if self.dropped else "")
