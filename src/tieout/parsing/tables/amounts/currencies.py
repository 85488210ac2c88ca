"""The currency of each amount in a table."""

import re

from tieout.core.amounts.currencies import NAMED, currency_named, dollar_of, has_bare_dollar
from tieout.parsing.tables.amounts.scales import currency_in, scales_in
from tieout.parsing.tables.drafts import DraftCell, DraftTable

_IN_A_CURRENCY = re.compile(rf"(?:\bin |\(){NAMED}")


class TableCurrencies:
    def __init__(self, draft: DraftTable, reporting: str | None) -> None:
        """`reporting` is a foreign filer's currency. Its columns may each name one of their own."""
        dollar = dollar_of(reporting)
        headers = [column.header for column in draft.columns]
        notes = [*filter(scales_in, (*draft.caption.lines, *headers))]
        self._by_column = {
            at: named
            for at, header in enumerate(headers if reporting else ())
            if (named := currency_named(header, dollar=None))
        }
        self._is_foreign = reporting is not None
        self._dollar = dollar_of(currency_in(notes, None) or reporting) if reporting else dollar
        printed = {self._printed(cell) for cell in draft.numbers} - {None}
        if printed:
            self._unsigned = printed.pop() if len(printed) == 1 else None
        else:
            self._unsigned = currency_in(notes, dollar) or reporting

    def of(self, cell: DraftCell, label: str) -> str | None:
        """Its own sign's, else its row's or column's, else the table's, unless that has several."""
        in_label = _IN_A_CURRENCY.search(label.lower()) if self._is_foreign else None
        by_row = currency_named(in_label[0], dollar=None) if in_label else None
        return self._printed(cell) or by_row or self._by_column.get(cell.column) or self._unsigned

    def _printed(self, cell: DraftCell) -> str | None:
        currency = cell.printed.amount.currency if cell.printed.amount else None
        if currency and has_bare_dollar(cell.text):
            return self._by_column.get(cell.column, self._dollar)
        return currency
