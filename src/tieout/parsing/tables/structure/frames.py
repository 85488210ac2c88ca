"""Gathers a filing's rows into frames: one set of columns, with its headers and its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from tieout.parsing.models import Block, BlockKind
from tieout.parsing.tables.headers import is_figure, names_period
from tieout.parsing.tables.periods.comparisons import name_of
from tieout.parsing.tables.structure import columns

_LONGEST_CAPTION = 8


@dataclass(slots=True, eq=False)
class TableFrame:
    """A table before its cells are read."""

    heads: list[Block]
    """The rows above its data: column headers, and lines of caption that are set among them."""
    rows: list[Block]
    above: Sequence[Block] = ()
    """The text between the table before and this one, as far as it could be a caption."""
    before: "TableFrame | None" = None
    """The frame whose caption it shares, as the second half of one printed table does."""
    repeated_heads: list[Block] = field(default_factory=list)
    """Its headers again, at the top of a further page."""
    stacks: list[tuple[str, ...]] = field(default_factory=list)
    """For each column, its headers from the top down."""
    places: dict[int, list[int]] = field(default_factory=dict)
    """By block, the column of each cell."""
    spans: dict[int, list[range]] = field(default_factory=dict)
    """By block of `heads`, the columns under each cell."""

    @property
    def stub(self) -> list[str]:
        """What stands above the row labels."""
        return [block.label for block in self.heads if block.label]


def frames_of(blocks: Sequence[Block]) -> list[TableFrame]:
    frames: list[TableFrame] = []
    above: list[Block] = []
    last_number = None
    for number, group in groupby(blocks, attrgetter("table")):
        if number is None:
            above = list(group)[-_LONGEST_CAPTION:]
            continue
        for position, frame in enumerate(_split(columns.with_positions(list(group)))):
            _place(frame)
            last = frames[-1] if frames else None
            frame.above, above = above, []
            if last and not frame.above and _continues(last, frame):
                _append(last, frame)
                continue
            if last and _is_a_further_section(last, frame):
                frame.before, frame.stacks = last, last.stacks
            elif last and (position or number == last_number or _is_second_half(last, frame)):
                frame.before = last
                frame.stacks = _with_unrepeated(frame.stacks, last.stacks)
            frames.append(frame)
        last_number = number
    return frames


def _split(blocks: list[Block]) -> Iterator[TableFrame]:
    """Each further set of headers in a printed table starts a frame of its own."""
    headed = (block.id for block in reversed(blocks) if any(cell.header for cell in block.cells))
    last_headed = next(headed, -1)
    frame = TableFrame([], [])
    labels: list[Block] = []
    for block in blocks:
        if not block.cells:
            labels.append(block)
            continue
        if block.id < last_headed and _is_header(block):
            if frame.rows:
                yield frame
                frame = TableFrame([], [])
            frame.heads += [*labels, block]
        else:
            frame.rows += [*labels, block]
        labels = []
    frame.rows += labels
    yield frame


def _is_header(block: Block) -> bool:
    return not any(cell.header or is_figure(cell.text) for cell in block.cells)


def _place(frame: TableFrame) -> None:
    found = columns.Columns(frame.rows, frame.heads)
    frame.places = {row.id: found.of_row(row) for row in frame.rows}
    frame.spans = {head.id: found.of_head(head) for head in frame.heads}
    stacks: list[list[str]] = [[] for _ in range(found.count)]
    for head in frame.heads:
        for cell, span in zip(head.cells, frame.spans[head.id], strict=True):
            for column in span:
                stacks[column].append(cell.text)
    frame.stacks = [tuple(stack) for stack in stacks]


def _continues(last: TableFrame, frame: TableFrame) -> bool:
    """After a page break a table goes on with the same headers, or with none."""
    if len(frame.stacks) != len(last.stacks) or not any(last.stacks):
        return False
    if frame.heads:
        return frame.stacks == last.stacks and set(frame.stub) <= set(last.stub)
    return any(is_figure(cell.text) for row in frame.rows for cell in row.cells)


def _append(last: TableFrame, frame: TableFrame) -> None:
    last.rows += frame.rows
    last.repeated_heads += frame.heads
    last.places |= frame.places
    last.spans |= frame.spans


def _is_a_further_section(last: TableFrame, frame: TableFrame) -> bool:
    """A table may be broken by a subheading, and go on under the headers before it."""
    if len(frame.above) != 1 or len(frame.stacks) < 2 or frame.heads:
        return False
    [between] = frame.above
    is_subheading = between.kind is BlockKind.HEADING and not names_period(between.text)
    return is_subheading and between.level > 1 and _continues(last, frame)


def _is_second_half(last: TableFrame, frame: TableFrame) -> bool:
    """Tables with only a date between them show one thing for two periods."""
    is_only_dated = all(len(block.text) < 60 and names_period(block.text) for block in frame.above)
    return is_only_dated and last.rows[0].item == frame.rows[0].item


def _with_unrepeated(
    stacks: list[tuple[str, ...]], earlier: list[tuple[str, ...]]
) -> list[tuple[str, ...]]:
    """Headers that only name another period leave the others in force."""
    if len(stacks) != len(earlier) or not all(stacks) or any(map(name_of, stacks)):
        return stacks
    kept = [tuple(text for text in old if name_of((text,))) for old in earlier]
    return [(*old, *new) for old, new in zip(kept, stacks, strict=True)]
