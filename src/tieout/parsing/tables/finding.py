"""Picks a filing's tables: by their words, or by id."""

import re
from collections.abc import Sequence

from tieout.errors import TieoutError
from tieout.parsing.tables.models import Table
from tieout.text.words import STOP_WORDS, stem

_WORD = re.compile(r"[^\W_]+")


def matching(tables: Sequence[Table], words: str = "") -> list[Table]:
    """Those with figures that have all the words. A match in a title or in one label is best."""
    with_figures = [table for table in tables if table.has_figures]
    wanted = _stems(words)
    if not wanted:
        return with_figures
    ranked = ((_rank(table, wanted), table) for table in with_figures)
    found = [(rank, table) for rank, table in ranked if rank is not None]
    return [table for _, table in sorted(found, key=lambda pair: pair[0])]


def with_id(tables: Sequence[Table], table_id: int) -> Table:
    if table := next((table for table in tables if table.id == table_id), None):
        return table
    raise TieoutError(f"The filing has no table {table_id}. `tieout tables` lists their ids.")


def _rank(table: Table, wanted: set[str]) -> int | None:
    names = [_stems(row.label) for row in table.rows]
    names += [_stems(column.header) for column in table.columns]
    title = _stems(table.title)
    around = _stems(" ".join([table.introduction, *table.path, *(h.label for h in table.heads)]))
    matches = (
        wanted <= title,
        any(wanted <= name for name in names),
        wanted <= title.union(around, *names),
    )
    return matches.index(True) if any(matches) else None


def _stems(text: str) -> set[str]:
    return {stem(word) for word in _WORD.findall(text.lower()) if word not in STOP_WORDS}
