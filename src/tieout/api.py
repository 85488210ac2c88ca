"""Tieout for Python programs. `tieout` re-exports these names, and nothing else is public."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tieout import changes, checking, parsing
from tieout.changes.models import Comparison
from tieout.checking import DraftClaim
from tieout.checking.drafts.reading import read_draft
from tieout.checking.drafts.tying import check_document
from tieout.errors import TieoutError
from tieout.parsing.models import ParsedFiling

if TYPE_CHECKING:
    from tieout.financials.reported.models import ReportedStatements
    from tieout.ownership.models import InsiderActivity
    from tieout.runtime.client import StoreClient

__all__ = ["TieoutError", "check", "connect", "diff", "insiders", "parse", "statements"]

Source: TypeAlias = str | PathLike[str] | bytes | ParsedFiling
"""A filing: the path of its file, the file's content, or what `parse` made of it."""

_DRAFT_NAME = re.compile(r"(?i).{1,200}\.(?:docx|xlsx|[ct]sv|m?html?|md|txt)")


def parse(filing: Source) -> ParsedFiling:
    """Read a filing, as HTML or text, into blocks, Items, notes and XBRL facts."""
    if isinstance(filing, ParsedFiling):
        return filing
    if isinstance(filing, bytes):
        return parsing.parse(filing)
    path = Path(filing)
    try:
        with path.open("rb") as file:
            return parsing.parse(file)
    except parsing.UnreadableFilingError as error:
        raise parsing.UnreadableFilingError(f"{path}: {error}") from error


def statements(
    filing: Source, *more: Source, by: str | None = None, years: int | None = None
) -> "ReportedStatements":
    """One filing's primary statements as it prints them, or several filings' stitched."""
    from tieout.financials.reported import files
    from tieout.financials.reported.models import frequency_named

    return files.statements_in(_by_path(filing, *more), frequency_named(by), years)


def insiders(filing: Source, *more: Source, as_of: date | None = None) -> "InsiderActivity":
    """The transactions, holdings and clusters of buys in one company's Forms 3, 4 and 5."""
    from tieout.ownership.files import activity_in

    return activity_in(_by_path(filing, *more), as_of)


def _by_path(*sources: Source) -> dict[Path, ParsedFiling]:
    return {
        Path(source if isinstance(source, str | PathLike) else f"filing {number}"): parse(source)
        for number, source in enumerate(sources, 1)
    }


def diff(old: Source, new: Source) -> Comparison:
    """What changed between two filings, most important first."""
    return changes.compare(parse(old), parse(new))


def check(draft: str | PathLike[str], against: Source, *more: Source) -> list[DraftClaim]:
    """Tie out each figure and quotation in a draft, sentence by sentence.

    The draft is its text, or the path of a file in any format that the command takes.
    Evidence names its filing by path or, where there is none, as "filing 1", "filing 2".
    """
    sources = {
        fspath(source) if isinstance(source, str | PathLike) else f"filing {number}": parse(source)
        for number, source in enumerate((against, *more), 1)
    }
    checker = checking.Checker(sources)
    # As text, "memo.docx" would have no figure, and so would pass.
    if isinstance(draft, str) and not _names_a_draft(draft):
        return checking.check_draft(draft, checker)
    return check_document(read_draft(Path(draft).read_bytes(), fspath(draft)), checker).claims


def _names_a_draft(text: str) -> bool:
    """A sentence may end in a file's name too, so a name with spaces must be of one that exists."""
    return bool(_DRAFT_NAME.fullmatch(text)) and (" " not in text or Path(text).is_file())


@contextmanager
def connect(
    *, home: str | PathLike[str] | None = None, url: str | None = None
) -> Iterator["StoreClient"]:
    """Open the store in this home or at this PostgreSQL URL, or else the one the commands use."""
    # Imported here, so that work on plain files loads no database driver.
    from tieout.runtime.client import connected

    with connected(Path(home) if home else None, url) as store:
        yield store
