"""Everything that one filing prints, found by a term of its name or by its value."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from tieout.checking.evidence import tabled
from tieout.checking.evidence.naming import FilingNames
from tieout.checking.evidence.printed import NO_TERMS, FigureWords, PrintedFigure
from tieout.checking.evidence.prose import Paragraph, ProseReader
from tieout.checking.evidence.unscaled import scale_of_prose, unscaled_cells
from tieout.core.amounts.models import Amount
from tieout.core.amounts.words import DIGITS
from tieout.core.figures import Figure, FigureSource, Origin
from tieout.core.forms import form_spec
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Period, When
from tieout.errors import TieoutError
from tieout.financials import files
from tieout.financials.calendars import calendar_of_filing
from tieout.financials.figures.currencies import in_currency
from tieout.financials.guidance.models import Outlook
from tieout.financials.guidance.reading import guidance_of
from tieout.financials.models import Statements
from tieout.parsing import limits
from tieout.parsing.models import Block, BlockKind, ParsedFiling

_HAS_FIGURE = re.compile(r"\d|percent|[mb]illion")
_MODEL = re.compile(r"(?<![^ ])[1-9]\d\d(?![^ *])(?! (?:days?|basis|bps))")
_NUMBER = re.compile(r"\d[\d,.]*")
_DIGITS = re.compile(DIGITS)
_SCALES = (1e-4, 0.01, 1, 1e3, 1e6, 1e9, 1e12)
_FEWEST_LINES = 200
_ANY_YEAR = 2000
_LONGEST_LIST = 12
_WORDS_OF_A_SENTENCE = 12


class CaptionIndex:
    def __init__(self, captions: Iterable[FigureWords]) -> None:
        self.captions = list(captions)
        self._by_term: defaultdict[str, list[FigureWords]] = defaultdict(list)
        for caption in self.captions:
            for term in NO_TERMS.union(*caption.names, *caption.scope, caption.members):
                self._by_term[term].append(caption)

    def named_by(self, said: Iterable[str]) -> Iterable[FigureWords]:
        """Those with any of these terms in a name or a scope."""
        return dict.fromkeys(c for term in sorted(said) for c in self._by_term.get(term, ()))

    def between(self, low: float, high: float) -> list[tuple[FigureWords, PrintedFigure]]:
        """Those whose size is in this range, scaled or as their digits are printed."""
        sizes, found = self._by_size
        return found[bisect_left(sizes, low) : bisect_right(sizes, high)]

    @cached_property
    def _by_size(self) -> tuple[list[float], list[tuple[FigureWords, PrintedFigure]]]:
        sized = [
            (size, caption, printed)
            for caption in self.captions
            for printed in caption.figures
            for amount in filter(None, (printed.figure.amount, printed.figure.high))
            for size in {abs(float(amount.value)), abs(float(amount.value / amount.scale))}
        ]
        sized.sort(key=lambda each: each[0])
        return [each[0] for each in sized], [each[1:] for each in sized]


class Ledger:
    """Its tables and its prose are each read when first needed."""

    def __init__(
        self, source: str, filing: ParsedFiling, figures: Callable[[], Sequence[Figure]]
    ) -> None:
        self.source, self.filing, self._read_figures = source, filing, figures
        self._sentences: dict[int, list[FigureWords]] = {}

    @cached_property
    def calendar(self) -> FiscalCalendar:
        """A filing that reports on no period, as most 8-Ks do, is taken to use calendar years."""
        calendar = self._own_calendar
        year = self.issued.year - 1 if self.issued else _ANY_YEAR
        return calendar if calendar.latest else FiscalCalendar.ending(date(year, 12, 31), year)

    @cached_property
    def _own_calendar(self) -> FiscalCalendar:
        return calendar_of_filing(self.filing)

    @cached_property
    def lowered(self) -> str:
        return "\n".join(block.text for block in self.filing.blocks).casefold()

    @property
    def issued(self) -> date | None:
        cover = self.filing.cover
        return cover.filed or cover.signed or cover.period_end

    @cached_property
    def reported(self) -> tuple[Period, ...]:
        """What a figure with no period may be of, the likeliest first. Empty for most 8-Ks."""
        latest = self._own_calendar.latest
        if latest is None:
            return ()
        to_date = self.calendar.resolve(When(is_running=True)) or latest
        is_annual = form_spec(self.filing.cover.form).is_annual
        return (to_date,) if is_annual else tuple(dict.fromkeys((latest, to_date)))

    @cached_property
    def _figures(self) -> Sequence[Figure]:
        return [in_currency(each, self.filing.cover.currency) for each in self._read_figures()]

    @cached_property
    def names(self) -> FilingNames:
        running = (block.text for block in self.filing.blocks if not block.cells)
        limits.NUMBERS_IN_PROSE.check(sum(len(_NUMBER.findall(text)) for text in running))
        return FilingNames(self.filing, self._figures)

    @cached_property
    def tables(self) -> CaptionIndex:
        return self._index(self._figures)

    @cached_property
    def outlook(self) -> Outlook:
        source = FigureSource(origin=Origin.SENTENCE, accession=self.source, filed=self.issued)
        return guidance_of(self.filing, source, self.calendar)

    @cached_property
    def guidance(self) -> CaptionIndex:
        return self._index(self.outlook.figures)

    @cached_property
    def unscaled(self) -> CaptionIndex:
        """The cells that are no figure, since nothing says what their digits are worth."""
        return self._index(unscaled_cells(self.filing, self._figures))

    def _index(self, figures: Iterable[Figure]) -> CaptionIndex:
        captions = tabled.captions_of(self.source, self.filing, figures, self.names, self.calendar)
        return CaptionIndex(captions)

    @cached_property
    def standard(self) -> list[FigureWords]:
        """The lines that are the catalogue's metrics."""
        return [caption for caption in self.tables.captions if caption.metric]

    @cached_property
    def statements(self) -> Statements:
        """What `tieout financials` gives for it, with the lines that it adds up from tags."""
        if not self.filing.facts or not form_spec(self.filing.cover.form).is_periodic:
            return Statements()
        try:
            return files.read({Path(self.source): self.filing}, [])[1].latest
        except TieoutError:
            return Statements()

    def tagged(self, concept: str, value: Decimal, end: date) -> PrintedFigure | None:
        size = abs(float(value))
        for _, printed in self.tables.between(size, size):
            measure, period = printed.figure.measure, printed.figure.period
            if measure and period and (measure.concept, period.end) == (concept, end):
                return printed
        return None

    @cached_property
    def prose(self) -> CaptionIndex:
        blocks = (block for block in self.filing.blocks if _HAS_FIGURE.search(block.text))
        return CaptionIndex(caption for block in blocks for caption in self._read(block))

    def prose_with(self, written: Amount) -> CaptionIndex:
        """Of the paragraphs that have digits which, at some scale, could be this amount."""
        size, step = abs(float(written.value)), float(written.step or 0)
        spans = [((size - step) / scale, (size + step) / scale) for scale in _SCALES]
        numbers = self._numbers
        found = {
            block_id
            for low, high in spans
            for _, block_id in numbers[bisect_left(numbers, (low,)) : bisect_left(numbers, (high,))]
        }
        return CaptionIndex(c for at in sorted(found) for c in self._read(self.filing.blocks[at]))

    @cached_property
    def _numbers(self) -> list[tuple[float, int]]:
        return sorted(
            (float(number.replace(",", "")), block.id)
            for block in self.filing.blocks
            if not block.cells or block.text.count(" ") > 3 * _WORDS_OF_A_SENTENCE
            for number in _DIGITS.findall(block.text)
        )

    def _read(self, block: Block) -> list[FigureWords]:
        if block.id not in self._sentences:
            self._sentences[block.id] = list(self.sentences_of(block))
        return self._sentences[block.id]

    @cached_property
    def rarity(self) -> Mapping[str, float]:
        """For each term that names a line of its tables: near 1 if few have it, less if many."""
        lines = {caption.names[0].union(*caption.scope) for caption in self.tables.captions}
        counts = Counter(term for line in lines for term in line)
        most = math.log1p(max(len(lines), _FEWEST_LINES))
        return {term: 1 - math.log1p(count) / most for term, count in counts.items()}

    @cached_property
    def proper_names(self) -> frozenset[str]:
        """The numbers that head a row or a column, as 737 does, and the filing's own initials."""
        rows = [block for block in self.filing.blocks if block.cells]
        heads = {cell.header for row in rows for cell in row.cells}
        heads |= {row.label.partition(" ")[0] for row in rows if row.cells[0].header}
        models = (name for head in heads for name in _MODEL.findall(head))
        return self.names.abbreviations.union(models)

    @cached_property
    def reader(self) -> ProseReader:
        scale = scale_of_prose(self.filing)
        return ProseReader(self.calendar, self.reported, self.names, self.proper_names, scale)

    def sentences_of(self, block: Block) -> Iterator[FigureWords]:
        """A row of a table counts if it only lays a sentence out."""
        text = block.text
        if block.cells:
            longest = max(block.label, *(cell.text for cell in block.cells), key=len)
            text = text if longest.count(" ") >= _WORDS_OF_A_SENTENCE else ""
        paragraph = Paragraph(
            text=text,
            source=self.source,
            block_id=block.id,
            headings=block.path,
            lead_in=self._lead_in(block),
            currency=self.filing.cover.currency,
        )
        return self.reader.captions(paragraph)

    def _lead_in(self, block: Block) -> str:
        is_item = block.kind is BlockKind.LIST_ITEM or block.text.startswith(tuple("•◦▪"))
        for above in reversed(self.filing.blocks[max(0, block.id - _LONGEST_LIST) : block.id]):
            if above.text.endswith(":"):
                return above.text[-300:]
            if not is_item or above.kind is not block.kind:
                break
        return ""
