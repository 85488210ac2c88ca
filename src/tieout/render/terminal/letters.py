"""Threads of the SEC's letters."""

from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from tieout.filings.letters.models import Letter, Thread
from tieout.render.terminal.text import inert, reading_width


def print_threads(out: Console, threads: Iterable[Thread]) -> None:
    for position, thread in enumerate(threads):
        if position:
            out.print()
        accession = f" ({thread.accession})" if thread.accession else ""
        heading = Text.assemble(inert(thread.subject, "bold"), inert(accession))
        out.print(Text.assemble(heading, f": {thread.status}"), soft_wrap=True)
        for letter in thread.letters:
            _print_letter(out, letter)


def _print_letter(out: Console, letter: Letter) -> None:
    filing = letter.filing
    place = filing.sec_url if filing.is_on_edgar else filing.accession
    out.print(inert(f"  {filing.filed}  {letter.sender:<8} {place}"), soft_wrap=True)
    comments = [inert(f"{comment.number}. {comment.text}") for comment in letter.comments]
    for text in filter(None, [*comments, inert(letter.closing), inert(letter.gap, "dim")]):
        out.print(Padding(text, (0, 0, 0, 6), expand=False), width=reading_width(out))
