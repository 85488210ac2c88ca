"""Holds a filing's own MD&A against its XBRL.

MD&A is mostly about segments, adjusted measures and causes, which XBRL does not tag. So a figure
is raised only when its sentence plainly names a tagged line, and nothing else explains it.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.checking import prose
from tieout.checking.amounts import Unit
from tieout.checking.assertions import Assertion, Subject
from tieout.checking.candidates import candidates
from tieout.checking.entries import Entry, Origin
from tieout.checking.judge import judge, readings_of
from tieout.checking.ledger import Index, Ledger
from tieout.checking.models import Discrepancy, Mark, Verdict
from tieout.checking.terms import METRICS, OPTIONAL, terms_of
from tieout.parsing.models import Block, BlockKind, ParsedFiling

_MDNA_ITEMS = ("7", "I-2")
_HEDGED = terms_of(
    "adjusted organic constant excluding forma expect estimate impact effect if currency average"
)
# A slip of the pen leaves a figure close to the truth; a far one is about something else.
_NEAR = Decimal("0.1")


def discrepancies(parsed: ParsedFiling) -> list[Discrepancy]:
    """In reading order. A filing with no inline XBRL, or no MD&A, has none."""
    section = next(filter(None, map(parsed.section, _MDNA_ITEMS)), None)
    if section is None or not parsed.facts:
        return []
    ledger = Ledger("", parsed)
    rows = [block for block in parsed.blocks if block.kind is BlockKind.TABLE_ROW]
    entries = (entry for row in rows for entry in ledger.entries_in(row.id))
    printed = ledger.index(entry for entry in entries if entry.origin is not Origin.PROSE)
    return [
        Discrepancy(block.id, sentence, mark)
        for block in parsed.blocks_of(section)
        if block.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
        for sentence, assertion in _plain_statements(ledger, block)
        if (mark := _contradiction(assertion, ledger.tagged, printed))
    ]


def _plain_statements(ledger: Ledger, block: Block) -> Iterator[tuple[str, Assertion]]:
    paragraph = ledger.paragraph(block)
    for sentence, assertion, _, assumed in prose.statements_in(paragraph):
        terms = assertion.subject.terms - ledger.company
        is_plain = terms & METRICS and not terms_of(sentence) & _HEDGED
        if is_plain and assertion.amount.unit is not Unit.NUMBER:
            # The writer rounded figures that the statements round again.
            amount = replace(assertion.amount, step=assertion.amount.step * 2)
            yield sentence, replace(assertion, amount=amount, when=assertion.when or assumed)


def _contradiction(assertion: Assertion, tagged: Index, printed: Index) -> Mark | None:
    mark = judge(assertion, [tagged])
    if mark.verdict is not Verdict.CONFLICTS:
        return None
    return mark
