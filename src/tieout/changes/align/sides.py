"""One side of a comparison, cut into parts under headings and then into sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise

from tieout.changes import items
from tieout.changes.align import wording
from tieout.changes.align.comparable import ComparedFiling, ItemPair, StatedItem
from tieout.changes.align.wording import Token
from tieout.core.fingerprint import fingerprint
from tieout.core.forms import Theme
from tieout.parsing.models import Block, BlockKind, Note
from tieout.text import sentences
from tieout.text.words import plain_words

Phrase = tuple[str, str]

_NEIGHBOURS = 3
_SHORT_TITLE = 40
_RUNNING_HEAD = re.compile(r"^notes to .*statements|\(continued\)", re.I)
_HAS_WORD = re.compile(r"[^\W_]")
_PROSE_CELL = re.compile(r"(?:[^\W\d]+\W+){12}")


@dataclass(eq=False)
class Subsection:
    """The text under one heading, up to the next."""

    item: str
    subject: str
    theme: Theme
    path: tuple[str, ...]
    place: str
    weight: float
    key: str = ""
    sentences: list["Sentence"] = field(default_factory=list)

    @property
    def title(self) -> str:
        """A heading such as "Europe" or "Overview" needs the one above it."""
        last_two = dict.fromkeys(heading.rstrip(".:–— ") for heading in self.path[-2:])
        if len(last_two) > 1 and all(len(heading) < _SHORT_TITLE for heading in last_two):
            return ": ".join(last_two)
        return self.path[-1].rstrip(":–— ") if self.path else self.place

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The path, without the years and numbering that change by themselves."""
        return tuple(" ".join(plain_words(heading)) for heading in self.path)

    @cached_property
    def words(self) -> int:
        return sum(sentence.words for sentence in self.sentences)


@dataclass(eq=False)
class Sentence:
    source: ComparedFiling
    block: Block
    text: str
    part: Subsection | None
    """None outside the Items that are compared."""
    position: int
    terms: tuple[str, ...]
    wording: str
    """What is compared: the text, or for a row of figures that are expected to move, its label."""

    @property
    def words(self) -> int:
        return self.wording.count(" ") + 1

    @property
    def is_row(self) -> bool:
        return self.block.kind is BlockKind.TABLE_ROW

    @property
    def is_heading(self) -> bool:
        return self.block.kind is BlockKind.HEADING

    @property
    def subject(self) -> str | None:
        return self.part.subject if self.part else None

    @property
    def phrases(self) -> Iterator[Phrase]:
        return pairwise(self.terms)

    @cached_property
    def tokens(self) -> list[Token]:
        return wording.tokens(self.wording)

    @cached_property
    def meanings(self) -> list[str]:
        """One for each token."""
        return wording.meanings(self.tokens)

    @property
    def gist(self) -> str:
        """Equal for sentences that differ only in style and dates."""
        return " ".join(filter(None, self.meanings))

    @property
    def dates(self) -> set[str]:
        return {token[0] for token in self.tokens if wording.is_date(token)}

    @cached_property
    def figures(self) -> frozenset[str]:
        return frozenset(wording.meanings(filter(wording.is_figure, self.tokens)))


class _Cutter:
    """Cuts blocks into sentences. The two sides share one, since most text is in both."""

    def __init__(self, with_cells: bool) -> None:
        self._with_cells = with_cells
        self._split = cache(sentences.split)
        self.terms = cache(wording.terms)

    def cut(self, block: Block) -> list[tuple[str, str]]:
        """Each sentence's text and wording."""
        if block.kind is not BlockKind.TABLE_ROW or _PROSE_CELL.search(block.text):
            return [(text, text) for text in self._split(block.text) if _HAS_WORD.search(text)]
        if not block.label or not any(cell.header for cell in block.cells):
            return []
        if self._with_cells or not block.text.startswith(block.label):
            return [(block.text, block.text)]
        return [(block.text, block.label)]


class Text:
    def __init__(
        self, sources: Sequence[ComparedFiling], statements: Iterable[StatedItem], cutter: _Cutter
    ) -> None:
        self.parts: list[Subsection] = []
        self.sentences: list[Sentence] = []
        self.by_wording: dict[str, list[Sentence]] = {}
        self._cutter = cutter
        self._unread = {source: dict(enumerate(source.parsed.blocks)) for source in sources}
        # A block that several Items share is compared once, and as a note if it is in one.
        for statement in sorted(statements, key=_claim):
            self._read_statement(statement)
        for source, blocks in self._unread.items():
            for block in blocks.values():
                self._read_block(source, block, None)
        _give_keys(self.parts)

    def around(self, sentence: Sentence, reach: int = _NEIGHBOURS) -> list[Sentence]:
        return self.sentences[max(sentence.position - reach, 0) : sentence.position + reach + 1]

    def _read_statement(self, statement: StatedItem) -> None:
        source, item = statement.source, statement.spec
        superseded = {part.names[-1:] for part in self.parts if part.subject == item.subject}
        parts: dict[tuple[str, ...], Subsection] = {}
        for block, path, note in _outline(statement):
            if self._unread[source].pop(block.id, None) is None:
                continue
            if path not in parts:
                place = (
                    _note_name(note) if note else items.name(item.theme, statement.section.title)
                )
                weight = items.weight(item.theme, note.title if note else "")
                parts[path] = Subsection(
                    item=item.id,
                    subject=item.subject,
                    theme=item.theme,
                    path=path,
                    place=place or statement.label,
                    weight=weight,
                )
            part = parts[path]
            self._read_block(source, block, None if part.names[-1:] in superseded else part)
        self.parts += [part for part in parts.values() if part.sentences]

    def _read_block(self, source: ComparedFiling, block: Block, part: Subsection | None) -> None:
        for text, compared in self._cutter.cut(block):
            terms = self._cutter.terms(compared)
            sentence = Sentence(source, block, text, part, len(self.sentences), terms, compared)
            self.sentences.append(sentence)
            self.by_wording.setdefault(compared, []).append(sentence)
            if part:
                part.sentences.append(sentence)


def read_both(
    old: Sequence[ComparedFiling],
    new: Sequence[ComparedFiling],
    pairs: Sequence[ItemPair],
    *,
    with_cells: bool,
) -> tuple[Text, Text]:
    """`with_cells` compares the figures in tables, which from one period to the next all differ."""
    cutter = _Cutter(with_cells)
    earlier = Text(old, [statement for pair in pairs for statement in pair.old], cutter)
    return earlier, Text(new, [pair.new for pair in pairs], cutter)


def _claim(statement: StatedItem) -> int:
    order = (Theme.STATEMENTS, Theme.RISKS, Theme.DISCUSSION)
    theme = statement.spec.theme
    return order.index(theme) if theme in order else len(order)


def _outline(statement: StatedItem) -> Iterator[tuple[Block, tuple[str, ...], Note | None]]:
    """Each block, with the headings that it falls under or is, and its note."""
    parsed = statement.source.parsed
    if statement.spec.theme is not Theme.STATEMENTS or not parsed.notes:
        for block in parsed.blocks_of(statement.section):
            yield block, _headings(block), None
        return
    for note in parsed.notes:
        blocks, title = parsed.blocks_of(note), note.title or _note_name(note)
        if blocks and blocks[0].kind is BlockKind.HEADING and title in blocks[0].text:
            del blocks[0]
        headings = (block.text for block in blocks if block.kind is BlockKind.HEADING)
        within = {heading for heading in headings if not _RUNNING_HEAD.search(heading)}
        for block in blocks:
            yield block, (title, *(h for h in _headings(block) if h in within)), note


def _headings(block: Block) -> tuple[str, ...]:
    return (*block.path, block.text) if block.kind is BlockKind.HEADING else block.path


def _note_name(note: Note) -> str:
    if not note.title:
        return f"Note {note.number}"
    return f"Note {note.number}, {note.title}" if note.number else f"Note on {note.title}"


def _give_keys(parts: Sequence[Subsection]) -> None:
    """A part is known by its own heading, and by those above it only where that is ambiguous."""
    headings = Counter((part.subject, part.names[-1:]) for part in parts)
    seen: Counter[tuple[str, ...]] = Counter()
    for part in parts:
        is_unique = headings[part.subject, part.names[-1:]] == 1
        name = (part.subject, *(part.names[-1:] if is_unique else part.names))
        seen[name] += 1
        part.key = fingerprint(name, seen[name], length=12)
