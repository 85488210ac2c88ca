"""Cuts a filing into passages along its blocks and headings.

A paragraph of ordinary length is a passage by itself, whatever stands around it, so one that a
later filing repeats is the same passage and keeps its vector.
"""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil

from tieout.parsing.models import Block, BlockKind
from tieout.search.models import SearchPassage
from tieout.text import sentences

VERSION = 1
"""Raise it when the same blocks would be cut differently; filings are then indexed again."""

# A small embedding model blurs a passage that makes more than one or two points.
_LONGEST = 700
_SHORTEST = 200
_LONGEST_LABEL = 240

_Line = tuple[int, str]


def passages_of(blocks: Sequence[Block]) -> list[SearchPassage]:
    found: list[SearchPassage] = []
    for (item, path, table), group in groupby(blocks, key=_place):
        run = list(group)
        heading = " › ".join(path)[-_LONGEST_LABEL:]
        lines = [(block.id, piece) for block in run for piece in _pieces(block.text)]
        is_table = table is not None
        columns = _columns(blocks, run) if is_table else ""
        for packed in _packed(lines, _LONGEST if is_table else _SHORTEST):
            block_ids, texts = zip(*packed, strict=True)
            found.append(SearchPassage(item, heading, block_ids, "\n".join(texts), columns))
    return found


def _place(block: Block) -> tuple[str | None, tuple[str, ...], int | None]:
    """A heading goes with what it heads, so that a hit shows it and a phrase can be found in it."""
    heads = block.kind is BlockKind.HEADING and block.level > 1
    return block.item, (*block.path, block.text) if heads else block.path, block.table


def _pieces(text: str) -> Iterator[str]:
    """A long block in parts of about equal length, each of whole sentences where it can be."""
    text = text.replace("\n", " ")
    if len(text) <= _LONGEST:
        yield from filter(None, [text.strip()])
        return
    share = len(text) / ceil(len(text) / _LONGEST)
    spans = sentences.spans(text)
    for _, group in groupby(spans, key=lambda span: sum(span) / 2 // share):
        together = list(group)
        piece = text[together[0][0] : together[-1][1]]
        yield from (
            textwrap.wrap(piece, 2 * _LONGEST, break_on_hyphens=False)
            if len(piece) > 2 * _LONGEST
            else [piece]
        )


def _packed(lines: Iterable[_Line], enough: int) -> Iterator[list[_Line]]:
    """Lines joined until they are long enough to stand alone."""
    packed: list[_Line] = []
    for line in lines:
        packed.append(line)
        if sum(len(text) for _, text in packed) >= enough:
            yield packed
            packed = []
    if packed:
        yield packed


def _columns(blocks: Sequence[Block], rows: Sequence[Block]) -> str:
    before = blocks[rows[0].id - 1] if rows[0].id else None
    is_introduced = before is not None and before.kind is BlockKind.PARAGRAPH
    introduction = sentences.split(before.text)[-1:] if before and is_introduced else []
    headers = dict.fromkeys(cell.header for row in rows for cell in row.cells if cell.header)
    return " ".join([*introduction, *headers])[:_LONGEST_LABEL]
