"""Tables in text that Markdown does not know: pasted cells, CSV, and columns lined up by eye."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tieout.checking.drafts.numbers import is_value
from tieout.checking.drafts.prose import BULLET
from tieout.parsing.spreadsheets import csv_rows

_GAP = re.compile(r" *\t *| {2,}")
_RULE = re.compile(r"[-=*_|+: ]{3,}")
# Prose has a space after a comma, unless it is between digits.
_SEPARATED = re.compile(r"(?:^|[^\d\s])([,;])(?=[^\s”’*_\[])(?!\"\s)")


class TextRun(NamedTuple):
    start: int
    lines: list[str]
    rows: list[list[str]]
    """Empty unless the lines are a table."""


def parts_of(lines: Sequence[str]) -> Iterator[TextRun]:
    """A paragraph's lines, with any table among them set apart."""
    runs = []
    start = 0
    for split, group in groupby(_splitters(lines)):
        own = list(lines[start : start + len(list(group))])
        runs.append(TextRun(start, own, split(own) if split else []))
        start += len(own)
    for is_table, alike in groupby(runs, key=lambda run: bool(run.rows)):
        kept = list(alike)
        if is_table:
            yield from kept
        else:
            yield TextRun(kept[0].start, [line for run in kept for line in run.lines], [])


def barred(line: str) -> list[str]:
    return re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))


_Splitter = Callable[[list[str]], list[list[str]]]


def _splitters(lines: Sequence[str]) -> Iterator[_Splitter | None]:
    split: _Splitter | None = None
    for line in map(str.strip, lines):
        if _RULE.fullmatch(line):
            pass
        elif line.startswith("|") or " | " in line:
            split = _by_bars
        elif _GAP.search(line) and not BULLET.match(line):
            split = _by_gaps
        elif _SEPARATED.search(line) or (split is _by_separator and re.search(r"\S[,;]\S", line)):
            split = _by_separator
        else:
            split = None
        yield split


def _by_bars(lines: list[str]) -> list[list[str]]:
    rows = [[] if _RULE.fullmatch(line) else barred(line) for line in lines]
    return rows if len(rows) > 1 or _is_of_values(rows[0]) else []


def _by_gaps(lines: list[str]) -> list[list[str]]:
    rows = [[] if _RULE.fullmatch(line) else _GAP.split(line.strip()) for line in lines]
    body = [row for row in rows[1:] or rows if row]
    if not any(map(_is_of_values, body)):
        return []
    if len(rows[0]) < len(body[0]):  # The head of the labels is blank.
        rows[0].insert(0, "")
    return rows


def _by_separator(lines: list[str]) -> list[list[str]]:
    separator = _SEPARATED.search(lines[0].strip())
    rows = [csv_rows([line], separator[1] if separator else ",")[0] for line in lines]
    return rows if any(map(_is_of_values, rows)) else []


def _is_of_values(row: Sequence[str]) -> bool:
    return any(is_value(cell.strip(" *")) and not cell.endswith(".") for cell in row[1:])
