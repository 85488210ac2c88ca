"""Whether a table is in thousands, millions or whole dollars."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from tieout.checking.amounts import SCALES
from tieout.checking.evidence.table_layout import heads_of
from tieout.parsing.models import Block, ParsedFiling

_STATED = re.compile(r"(?i)(?:\bin |\(\$? ?|dollars, )(thousand|million|billion)s\b")
_DOLLARS = re.compile(r"\$ ?\(?(\d[\d,]{0,20}(?:\.\d+)?)(?: (million|billion|trillion))?")
_IN_FULL = Decimal(1)
# No table is believed to hold this many times the largest amount that a filing gives elsewhere.
_OUT_OF_PROPORTION = 10


def scale_in(text: str) -> Decimal | None:
    match = _STATED.search(text)
    return SCALES[match[1].lower()] if match else None


def scales_of(
    filing: ParsedFiling, tables: Mapping[int, Sequence[Block]], captions: Mapping[int, str]
) -> dict[int, Decimal]:
    """A table that states none has the filing's usual one, unless that makes it absurdly large.

    Small companies print their statements in whole dollars, and a few summaries in thousands.
    """
    stated = {
        table: scale
        for table, rows in tables.items()
        if (scale := scale_in(heads_of(rows)) or scale_in(captions[table]))
    }
    said = Counter(filter(None, (scale_in(block.text) for block in filing.blocks)))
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
    amounts = (
        Decimal(digits.replace(",", "")) * SCALES.get(word, _IN_FULL)
        for block in blocks
        for digits, word in _DOLLARS.findall(block.text)
    )
    return max(amounts, default=Decimal(0))
