"""The pieces that every subject is printed with."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.style import Style
from rich.table import Table
from rich.text import Text

from tieout.filings.models import Filing

_WIDEST = 110
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def inert(text: str, style: str | Style = "") -> Text:
    """A filing or a model must not be able to send the terminal commands. Offsets stay valid."""
    return Text.assemble((_CONTROL.sub(" ", text), style))


def inert_lines(text: str, style: str | Style = "") -> Text:
    """As `inert`, but the line breaks stay."""
    return Text("\n").join(inert(line, style) for line in text.split("\n"))


def reading_width(out: Console) -> int:
    return min(out.width, _WIDEST)


def bullets(items: Iterable[Text]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    for item in items:
        grid.add_row("•", item)
    return grid


def print_source(out: Console, number: int, filing: Filing) -> None:
    """Unwrapped, so that its address can be clicked."""
    link = f": {filing.sec_url}" if filing.is_on_edgar else ""
    out.print(inert(f"[{number}] {filing.label}{link}"), soft_wrap=True)
