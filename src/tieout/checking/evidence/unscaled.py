"""The numbers that a filing prints with no scale beside them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.models import ONE, Amount, Unit
from tieout.core.amounts.words import DIGITS
from tieout.core.figures import Figure, FigureSource, LineItem, Origin
from tieout.parsing.models import ParsedFiling

_NUMBER = re.compile(rf"[$(\s]*(?P<digits>{DIGITS})[)\s]*")
_DECLARED = re.compile(r"(?i)\b(?:dollars|amounts|\$) (?:are )?in (?P<scale>million|thousand)s")
_SCALES = {"million": Decimal(10**6), "thousand": Decimal(10**3)}
_SUM = re.compile(r"\$\s?\d[\d,]*(?:\.\d)?(?![\d,.]\d|\d)(?P<scale>\s[mb]illion)?")
_FEWEST_BARE_SUMS = 5


def scale_of_prose(filing: ParsedFiling) -> Decimal:
    """Some filings say "dollars in millions" once, and then write "$782" in their sentences."""
    prose = [block.text for block in filing.blocks if not block.cells]
    scales = [match["scale"] for text in prose for match in _SUM.finditer(text)]
    bare = scales.count(None)
    if bare < max(_FEWEST_BARE_SUMS, 4 * (len(scales) - bare)):
        return ONE
    declared = {match["scale"].lower() for text in prose for match in _DECLARED.finditer(text)}
    return _SCALES[declared.pop()] if len(declared) == 1 else ONE


def in_scale(figure: Figure, scale: Decimal) -> Figure:
    """An amount in cents, or one per share, is as it is written."""

    def scaled(amount: Amount) -> Amount:
        is_sum = amount.unit is Unit.MONEY and amount.scale == 1
        if not is_sum or amount.step is None or amount.step < Decimal("0.1"):
            return amount
        return replace(amount, value=amount.value * scale, step=amount.step * scale, scale=scale)

    if scale == 1:
        return figure
    return replace(figure, amount=scaled(figure.amount), high=figure.high and scaled(figure.high))


def unscaled_cells(filing: ParsedFiling, read: Iterable[Figure]) -> Iterator[Figure]:
    """Each has its digits as its value, and its row's label. All else about it is unknown."""
    taken = {(figure.source.block_id, figure.source.cell) for figure in read}
    for block in filing.blocks:
        for at, cell in enumerate(block.cells):
            number = _NUMBER.fullmatch(cell.text)
            if number and cell.header and (block.id, at) not in taken:
                value = Decimal(number["digits"].replace(",", ""))
                yield Figure(
                    amount=Amount(value, step=ONE.scaleb(int(value.as_tuple().exponent))),
                    source=FigureSource(origin=Origin.TABLE, block_id=block.id, cell=at),
                    measure=LineItem(label=block.label),
                    scope=(),
                )
