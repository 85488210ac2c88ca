"""Every figure in one filing, read when first needed and indexed by the words that name it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from tieout.checking.assertions.terms import METRICS, Terms, abbreviations_in, terms_of
from tieout.checking.evidence import cells, facts, prose
from tieout.checking.evidence.entries import Entry
from tieout.checking.evidence.quarters import Viewpoint
from tieout.checking.evidence.scales import scales_of
from tieout.checking.evidence.table_layout import Table
from tieout.checking.matching.index import Index
from tieout.core.amounts.cells import stated_scale
from tieout.parsing import limits
from tieout.parsing.models import Block, BlockKind, Fact, ParsedFiling
from tieout.text import sentences

_SEGMENT_AXES = ("StatementBusinessSegmentsAxis",)
_PRODUCT_AXES = ("ProductOrServiceAxis",)
_LONGEST_LABEL = 160


class Ledger:
    def __init__(self, source: str, filing: ParsedFiling) -> None:
        self.source = source
        self.filing = filing
        self.calendar = Viewpoint.of(filing)
        self.company = _company_terms(filing.cover.company or "", filing.cover.tickers)
        self._read: dict[int, list[Entry]] = {}
        running = (b.text for b in filing.blocks if b.table is None or not self._is_tabular(b))
        limits.NUMBERS_IN_PROSE.check(sum(map(prose.count_numbers, running)))

    @cached_property
    def everything(self) -> Index:
        return self.index(e for block in self.filing.blocks for e in self.entries_in(block.id))

    @cached_property
    def tagged(self) -> Index:
        return self.index(e for at in self._facts for e in self.entries_in(at) if e.fact)

    @cached_property
    def tabled(self) -> Index:
        """All but the untagged figures in prose."""
        blocks = (b.id for b in self.filing.blocks if b.cells or b.id in self._facts)
        entries = (entry for block_id in blocks for entry in self.entries_in(block_id))
        return self.index(entry for entry in entries if entry.fact or not entry.is_prose)

    def index(self, entries: Iterable[Entry]) -> Index:
        return Index(entries, self.calendar, self.company, self._glossary)

    def entries_in(self, block_id: int) -> list[Entry]:
        if block_id not in self._read:
            block = self.filing.blocks[block_id]
            if block.table is not None:
                self._read_table(block.table)
            if block_id not in self._read:
                self._read[block_id] = list(prose.entries_of(self.paragraph(block)))
        return self._read[block_id]

    def paragraph(self, block: Block) -> prose.Paragraph:
        headings = block.path
        if block.kind is BlockKind.LIST_ITEM:
            headings += (self._introduction(block),)
        place = (self.source, block.id, headings, self._segment_of(block))
        tagged = self._facts.get(block.id, ())
        return prose.Paragraph(block.text, self.calendar, *place, tagged, self._segments)

    def _read_table(self, number: int) -> None:
        """Rows of running text, in a table that only lays out a page, are left to be prose."""
        rows = [row for row in self._tables[number] if self._is_tabular(row)]
        if not rows or rows[0].id in self._read:
            return
        caption, scope = self._introduction(rows[0]), self._segment_of(rows[0])
        table = Table(
            self.source,
            self.calendar,
            rows,
            self._facts,
            caption,
            scope,
            self._scales[number],
            self._only_segments,
            self._parts,
        )
        read: dict[int | None, list[Entry]] = {row.id: [] for row in rows}
        for entry in cells.entries_of(table):
            read[entry.block_id].append(entry)
        self._read.update((row.id, read[row.id]) for row in rows)

    def _is_tabular(self, row: Block) -> bool:
        is_brief = max(map(len, row.text.split(" | "))) <= _LONGEST_LABEL
        return is_brief or bool(row.cells and row.id in self._facts)

    def _introduction(self, block: Block) -> str:
        """The sentence that leads into a table or a list, and any short lines after it."""
        lines: list[str] = []
        for earlier in reversed(self.filing.blocks[max(0, block.id - 12) : block.id]):
            if earlier.kind is BlockKind.LIST_ITEM:
                continue
            if earlier.kind is BlockKind.TABLE_ROW:
                break
            lines.append((sentences.split(earlier.text) or [""])[-1])
            is_title = earlier.kind is BlockKind.HEADING and not stated_scale(earlier.text)
            if is_title or len(earlier.text) > 80:
                break
        return " ; ".join(reversed(lines))

    def _segment_of(self, block: Block) -> tuple[tuple[Terms, ...], ...]:
        for heading in reversed(block.path):
            said = terms_of(heading.partition("(")[0]) - METRICS
            if said and (names := self._segments.get(said - self.company)):
                return (names,)
        return ()

    @cached_property
    def _only_segments(self) -> dict[str, str]:
        found = defaultdict(set)
        for dimensions in {fact.dimensions for fact in self.filing.facts}:
            segment = next((m for axis, m in dimensions if axis.endswith(_SEGMENT_AXES)), "")
            for _, member in dimensions:
                found[member].add(segment)
        return {member: min(segments) for member, segments in found.items() if len(segments) == 1}

    @cached_property
    def _glossary(self) -> dict[str, Terms]:
        blocks = reversed(self.filing.blocks)
        return dict(pair for block in blocks for pair in abbreviations_in(block.text))

    @cached_property
    def _segments(self) -> dict[Terms, tuple[Terms, ...]]:
        return self._members_of(_SEGMENT_AXES)

    @cached_property
    def _parts(self) -> dict[Terms, tuple[Terms, ...]]:
        return self._members_of(_PRODUCT_AXES) | self._segments

    def _members_of(self, axes: tuple[str, ...]) -> dict[Terms, tuple[Terms, ...]]:
        dimensions = {pair for fact in self.filing.facts for pair in fact.dimensions}
        members = sorted(member for axis, member in dimensions if axis.endswith(axes))
        named = map(facts.member_names, members)
        return {
            name - self.company: names for names in named for name in names if name - self.company
        }

    @cached_property
    def _facts(self) -> dict[int, list[Fact]]:
        by_block = defaultdict(list)
        for fact in self.filing.facts:
            if fact.block_id is not None:
                by_block[fact.block_id].append(fact)
        return dict(by_block)

    @cached_property
    def _tables(self) -> dict[int, list[Block]]:
        tables = defaultdict(list)
        for block in self.filing.blocks:
            if block.table is not None:
                tables[block.table].append(block)
        return tables

    @cached_property
    def _scales(self) -> dict[int, Decimal]:
        captions = {number: self._introduction(rows[0]) for number, rows in self._tables.items()}
        return scales_of(self.filing, self._tables, captions)


def _company_terms(name: str, tickers: tuple[str, ...]) -> Terms:
    """What a writer may call the company: its words, run together or as initials, and tickers."""
    words = [w for w in re.findall(r"[^\W_]+", name) if terms_of(w)]
    initials = [word[0] for word in words]
    short = ["".join(words[:2]), "".join(initials), "&".join(initials[:2])] if words[1:] else []
    parts = re.findall(r"^[A-Z][a-z]{2,}", name)
    return terms_of(" ; ".join([name, *words, *short, *parts, *tickers])) - METRICS
