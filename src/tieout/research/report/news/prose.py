"""A filing's sentences, each with its paragraph, its dates and its size."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property

from tieout.changes.models import ChangedText
from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme
from tieout.core.periods.mentions import periods_in
from tieout.parsing.models import Block, BlockKind
from tieout.research.facts.wording import capitalised, quotation
from tieout.research.models import Citation, Claim
from tieout.research.report.headings import in_ordinary_case, is_telling
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import ELLIPSIS, Excerpt, sentence_spans
from tieout.research.writers.quoting.informativeness import is_boilerplate, likeness
from tieout.research.writers.quoting.standalone import is_whole, leans_back, points_away
from tieout.research.writers.quoting.sums import size_of, with_scales_marked

EXPECTS = re.compile(
    r"\b(?:expects?|anticipates?|intends?|plans? (?:to|on)|has budgeted|expectation is"
    r"|we (?:\w+ly )?project|estimates?(?= .*\bwill\b)"
    r"|(?<!than )(?<!as )(?:expected|anticipated) (?:to|in)"
    r"|(?:is|are) (?:\w+ly )?(?:scheduled|projected|planned|estimated to be))\b"
)
ROUTINE = re.compile(
    r"dividend|\bdeclared|repurchas|evaluated|exercise|\bvest|\bswap"
    r"|\b(?:grant|award)\w* .{0,60}(?:shares|units|options)|grant date"
    r"|credit (?:facil|agr)|commercial paper|\bfasb\b|\basu\b|forward contract|common shares"
)
SUPPOSED = re.compile(r"\b(?:may(?! \d)|might|could|would|if)\b")
"""All three are for lower-case text."""
LEAST_EVENT = -0.6
"""The size of the least deal or event that is told: a quarter of a percent of a year's revenue."""

_CONNECTIVE = re.compile(
    r"“|(?:Additionally|For example|In addition|As a result|Accordingly|However|Further(?:more)?), "
)
_SPEAKER = re.compile(r"[,.]”(?: (?:said|says|stated|added) .*)?$")
_ASIDE = re.compile(r" \((?:[Ss]ee|[Rr]efer to) [^()]*\)")
_TERM = re.compile(
    r"\b[Tt]he (?:((?:[A-Z\d][\w()-]* ){0,4}(?:Plan|Program|Agreement|Merger|Transaction|Facility"
    r"|Acquisition|Note|Amendment|Order|Investigation|Injunction|Commission))s?\b"
    r"|(program|plan|initiative|project|development|offering)s?\b(?! (?:of|to|for)\b))"
)
_LEGAL_NOTE = re.compile(r"(?i)legal|litigation|contingenc")
_LONGEST = 720
_ALIKE_WITH_A_SUM, _ALIKE_WITH_A_DAY = 0.2, 0.4


@dataclass(frozen=True)
class ProseSentence:
    context: FilingContext = field(compare=False, repr=False)
    block: Block
    start: int
    end: int

    @cached_property
    def quote(self) -> str:
        """Without a first word that only joins it to the last sentence, or who spoke it."""
        text = self.block.text[self.start : self.end]
        opening = _CONNECTIVE.match(text)
        return _SPEAKER.sub("", text[opening.end() :] if opening else text)

    @cached_property
    def text(self) -> str:
        is_cut = _SPEAKER.search(self.block.text, self.start, self.end)
        text = self.context.bare_sums.in_full(_ASIDE.sub("", self.quote), self.block.id)
        return capitalised(text) + ("." if is_cut else "")

    @cached_property
    def lowered(self) -> str:
        return self.text.lower()

    @property
    def citation(self) -> Citation:
        filing = self.context.filing
        assert filing.parse_id is not None
        return Citation(filing.accession, filing.parse_id, self.block.id, self.quote)

    @property
    def theme(self) -> Theme:
        """A release counts as a discussion of results, and a note on lawsuits as legal."""
        spec, parsed = self.context.filing.spec, self.context.parsed
        assert parsed
        if spec.is_current:
            return Theme.DISCUSSION if self.block.exhibit else Theme.OTHER_EVENTS
        for note in parsed.notes:
            if self.block.id in note.block_ids:
                return Theme.LEGAL if _LEGAL_NOTE.search(note.title) else Theme.STATEMENTS
        return spec.item(self.block.item).theme

    @property
    def heading(self) -> str:
        return in_ordinary_case("".join(self.block.path[-1:]).rstrip(" .:–—-"))

    def is_under(self, headings: re.Pattern[str]) -> bool:
        return any(headings.search(heading.lower()) for heading in self.block.path)

    @cached_property
    def days(self) -> list[date]:
        """The last day of each period that it names with a year."""
        return days_in(self.text, self.context)

    @property
    def is_ahead(self) -> bool:
        return any(day > self.context.filing.filed for day in self.days)

    @cached_property
    def size(self) -> float | None:
        """Of its largest sum of money, against revenue. None if it has none."""
        sums = [abs(amount.value) for amount in measured_in(self.text) if amount.currency]
        return size_of(max(max(sums), Decimal(1)), self.context) if sums else None

    @property
    def paragraph(self) -> list["ProseSentence"]:
        return sentences_of(self.context, self.block)

    @property
    def following(self) -> list["ProseSentence"]:
        return [each for each in self.paragraph if each.start > self.start]

    @property
    def is_quotable(self) -> bool:
        text = self.text
        return is_whole(text) and not (points_away(text) or is_boilerplate(text))

    @property
    def stands_alone(self) -> bool:
        return not (leans_back(self.text.replace(" also ", " ")) or self._terms)

    @property
    def _terms(self) -> list[str]:
        """Those that it uses and does not introduce, as in "the Merger" or "the project"."""
        return [
            term
            for found in _TERM.finditer(self.text)
            if (term := (found[1] or found[2]).lower()) not in self.lowered[: found.start()]
            and not term.endswith((" commission", "credit facility"))
        ]

    def introduced(self) -> list["ProseSentence"]:
        """It, after whichever sentence of its paragraph it leans on. Empty if none will serve."""
        if not self.is_quotable:
            return []
        if self.stands_alone:
            return [self]
        earlier = [each for each in self.paragraph if each.start < self.start]
        if self._terms:
            leads = [e for e in earlier if all(term in e.lowered for term in self._terms)][:1]
        else:
            leads = earlier[-1:] if len(earlier) < 2 or earlier[-1].stands_alone else earlier[:1]
        return [*leads, self] if leads and leads[0].is_quotable and leads[0].stands_alone else []

    @property
    def scope(self) -> str:
        """The segment, or else the telling heading, that it stands under and does not name."""
        if self.context.parts.named(self.text):
            return ""
        excerpt = Excerpt(self.text, (), self.block, self.start, self.end, 0)
        part = self.context.parts.around(excerpt)
        return part if part and part in self.context.facts.segments else ""

    @property
    def subject(self) -> str:
        return self.heading if is_telling(self.heading, self.text) else ""


def sentences_of(context: FilingContext, block: Block) -> list[ProseSentence]:
    if block.kind is not BlockKind.TABLE_ROW:
        return [ProseSentence(context, block, *span) for span in sentence_spans(block.text)]
    cells = ((block.text.find(cell.text), cell.text) for cell in block.cells)
    return [
        ProseSentence(context, block, at + start, at + end)
        for at, text in cells
        for start, end in sentence_spans(text)
        if at >= 0
    ]


def sentences_with(cue: re.Pattern[str], context: FilingContext) -> Iterator[ProseSentence]:
    """Wherever they stand. `cue` is for lower-case text."""
    for block in context.parsed.blocks if context.parsed else ():
        is_placed = block.item is not None or block.exhibit or block.path
        if is_placed and block.kind is not BlockKind.HEADING and cue.search(block.text.lower()):
            yield from (s for s in sentences_of(context, block) if cue.search(s.quote.lower()))


def told(sentences: Sequence[ProseSentence], topic: str = "") -> list[Claim]:
    """As one quotation, with a mark for what is left out. Nothing if that is too long to read."""
    ordered = sorted({(s.block.id, s.start): s for s in sentences}.items())
    text, last = "", None
    for _, each in ordered:
        is_next = last and last.block is each.block and each.start <= last.end + 2
        follows = last is None or is_next or last.text.endswith(":")
        text += f" {each.text}" if follows else f" {ELLIPSIS} {each.text}"
        last = each
    if not 0 < len(text) <= _LONGEST:
        return []
    citations = [each.citation for _, each in ordered]
    return [quotation(with_scales_marked(text.lstrip(), citations), citations, topic)]


def quoted_whole(passage: ChangedText) -> Claim:
    assert passage.parse_id is not None
    citation = Citation(passage.accession, passage.parse_id, passage.block_id, passage.text)
    return Claim(passage.text, (citation,))


def days_in(text: str, context: FilingContext) -> list[date]:
    return [context.last_day(m.when) for m in periods_in(text) if m.when.year]


def has_lapsed(text: str, context: FilingContext, today: date) -> bool:
    """Whether it tells of a plan whose time was up by `today`."""
    ahead = [day for day in days_in(text, context) if day > context.filing.filed]
    return bool(ahead and EXPECTS.search(text.lower())) and max(ahead) < today


def is_told(claim: Claim, said: Iterable[Claim]) -> bool:
    """In any words: from the same sentence, with the same sum, or of the same day's event."""
    quotes = [citation.quote for citation in claim.citations]
    sums = [a for a in measured_in(claim.text) if a.currency and a.scale > 1]
    days = {mention.when for mention in periods_in(claim.text) if mention.when.month}
    for other in said:
        if any(quote in cited.quote for cited in other.citations for quote in quotes[-1:]):
            return True
        theirs = [amount for amount in measured_in(other.text) if amount.currency]
        shared = [a for a in sums if any(a.admits(b.value) or b.admits(a.value) for b in theirs)]
        same_day = days & {mention.when for mention in periods_in(other.text)}
        least = _ALIKE_WITH_A_SUM if shared else _ALIKE_WITH_A_DAY if same_day else 1
        if likeness(claim.text, other.text) > least or len(shared) == len(sums) > 1:
            return True
    return False
