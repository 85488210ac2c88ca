"""`SOURCE`: plain files, which need no store, or else a company in the store."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.parse import read_filing
from tieout.errors import TieoutError
from tieout.parsing.models import ParsedFiling

if TYPE_CHECKING:
    from tieout.db import Database

SourceArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE",
        help="Files on disk, or a company in the store: a ticker, a CIK or a name.",
        show_default=False,
    ),
]

_LIKE_A_PATH = re.compile(r"(?i)\.(?:[mx]?html?|mht|txt|xml|json|gz|pdf|zip)$|/.*/|^[./~]")


def names_a_file(name: str) -> bool:
    """Also one that is not there, so that a mistyped name is not taken for a company's."""
    is_folder = "/" in name and Path(name).is_dir()  # "AAPL" is the company, even beside AAPL/
    return Path(name).is_file() or is_folder or _LIKE_A_PATH.search(name) is not None


def files_in(source: list[str]) -> list[Path]:
    """Empty if it names a company, which is then `source[0]`."""
    if any(map(names_a_file, source)):
        return [Path(name) for name in source]
    if len(source) > 1:
        raise TieoutError("Give files, or one company. Put a name of several words in quotes.")
    return []


def read_filings(paths: Iterable[Path]) -> dict[Path, ParsedFiling]:
    """Says what is amiss with each, such as that it is cut short."""
    filings = {path: read_filing(path) for path in paths}
    for path, filing in filings.items():
        warn_of(str(path), filing)
    return filings


def warn_of(name: str, filing: ParsedFiling) -> None:
    for warning in filing.warnings:
        print(f"Warning: {name}: {warning}", file=sys.stderr)


def store_of(ctx: typer.Context) -> "Database":
    """Opened when first needed and kept to the command's end, so that its server starts once."""
    from tieout.cli.store import opened

    if ctx.obj is None:
        _, ctx.obj = ctx.with_resource(opened())
    db: Database = ctx.obj
    return db
