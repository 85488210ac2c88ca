"""Whether a table is in thousands, millions or whole dollars."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from tieout.checking.evidence.table_layout import heads_of
from tieout.core.amounts.cells import stated_scale
from tieout.core.amounts.prose import AMOUNT, read_match
from tieout.parsing.models import Block, ParsedFiling

_IN_FULL = Decimal(1)
# No table is believed to hold this many times the largest amount that a filing gives elsewhere.
_OUT_OF_PROPORTION = 10


def scales_of(
    filing: ParsedFiling, tables: Mapping[int, Sequence[Block]], captions: Mapping[int, str]
) -> dict[int, Decimal]:
    """A table that states none has the filing's usual one, unless that makes it absurdly large.

    Small companies print their statements in whole dollars, and a few summaries in thousands.
    """
    stated = {
        table: scale
        for table, rows in tables.items()
        if (scale := stated_scale(heads_of(rows)) or stated_scale(captions[table]))
    }
    said = Counter(filter(None, (stated_scale(block.text) for block in filing.blocks)))
    usual = max(said, key=said.__getitem__, default=_IN_FULL)
    largest = {table: _largest(rows) for table, rows in tables.items()}
    known = max(
        _largest(block for block in filing.blocks if block.table is None),
        max((largest[table] * scale for table, scale in stated.items()), default=0),
        max((abs(fact.value) for fact in filing.facts if fact.unit == "USD"), default=0),
    )
    silent = [table for table in tables if largest[table] and table not in stated]
    absurd = [table for table in silent if largest[table] * usual > _OUT_OF_PROPORTION * known > 0]
    default = _IN_FULL if 2 * len(absurd) > len(silent) > 1 else usual
    return dict.fromkeys(tables, default) | dict.fromkeys(absurd, _IN_FULL) | stated


def _largest(blocks: Iterable[Block]) -> Decimal:
    """Of the amounts that are printed with a dollar sign."""
    signed = (match for block in blocks for match in _signed_amounts(block.text))
    return max((abs(read_match(match, "USD").value) for match in signed), default=Decimal(0))


def _signed_amounts(text: str) -> Iterable[re.Match[str]]:
    return filter(None, (AMOUNT.match(text, sign.start()) for sign in re.finditer(r"\$", text)))
