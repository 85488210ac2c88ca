"""Some companies give their reasons as a table: "... rose due to the following:"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount
from tieout.core.ticks import TickKind
from tieout.parsing.models import BlockKind
from tieout.parsing.tables.models import Table, TableCell, TableRow
from tieout.research.facts.wording import TiedFigure, Words, joined
from tieout.research.models import AS_STATED, Citation
from tieout.research.writers.protocol import Passage
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt, sentence_spans
from tieout.research.writers.quoting.standalone import leans_back

_MOST_FACTORS = 3
_BLOCKS_OF_HEADERS = 4


def table_leads(passages: Sequence[Passage]) -> Iterator[Excerpt]:
    """Each sentence that a table completes. It cannot be quoted without `factors_after` it."""
    for position, (passage, following) in enumerate(pairwise(passages)):
        block, below = passage.block, following.block
        if block and below and below.kind is BlockKind.TABLE_ROW and block.text.endswith(":"):
            start, end = sentence_spans(block.text)[-1]
            if block.kind is BlockKind.PARAGRAPH and not leans_back(lead := block.text[start:end]):
                cited = (replace(passage.citations[0], quote=lead),)
                yield Excerpt(lead, cited, block, start, end, position)


def factors_after(lead: Citation, context: FilingContext) -> Words:
    """The largest rows, with their signs as printed. Nothing unless they add up to a total."""
    parsed = context.parsed
    tables = parsed.tables if parsed else ()
    table = next((t for t in tables if 0 < t.id - lead.block_id <= _BLOCKS_OF_HEADERS), None)
    column = _column(table, context) if table else None
    if parsed is None or table is None or column is None:
        return ()
    total = next((row for row in reversed(table.rows) if row.parts), None)
    rows = [table.rows[at] for at, sign in total.parts if sign > 0] if total else []
    cells = ((row, row.cell(column)) for row in rows)
    sized = [(row, cell, cell.amount) for row, cell in cells if cell and cell.amount]
    sized.sort(key=lambda each: abs(each[2].value), reverse=True)

    def factor(row: TableRow, cell: TableCell, amount: Amount) -> Words:
        size = in_full(replace(amount, value=abs(amount.value)))
        quote = parsed.blocks[row.block_id].text
        cited = replace(lead, block_id=row.block_id, quote=quote, cell=cell.index)
        sign = "−" if amount.value < 0 else "+"
        return f"{row.label} {sign}", TiedFigure(size, AS_STATED, (cited,), kind=TickKind.TABLE)

    if not sized or not all(amount.currency for *_, amount in sized):
        return ()
    rest = "; …" if len(sized) > _MOST_FACTORS else "."
    return (" ", *joined((factor(*each) for each in sized[:_MOST_FACTORS]), "; ", "; "), rest)


def _column(table: Table, context: FilingContext) -> int | None:
    """The only one, or the only one of the reported period."""
    used = {cell.column for cell in table.cells if cell.amount}
    reported = context.facts.period
    if len(used) > 1 and reported:
        periods = {at: table.columns[at].period for at in used}
        used = {at for at, period in periods.items() if period and period.is_same(reported)}
    return used.pop() if len(used) == 1 else None
