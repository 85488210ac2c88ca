"""`SOURCE`: plain files, which need no store, or else a company in the store."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.errors import TieoutError

SourceArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE",
        help="Files on disk, or a company in the store: a ticker, a CIK or a name.",
        show_default=False,
    ),
]

_SUFFIXES = (".htm", ".html", ".mhtml", ".txt", ".xml", ".json", ".gz")


def files_in(source: list[str]) -> list[Path]:
    """Empty if it names a company, which is then `source[0]`."""
    paths = [Path(name) for name in source]
    if any(path.suffix.lower() in _SUFFIXES or path.is_file() for path in paths):
        return paths
    if len(source) > 1:
        raise TieoutError("Give files, or one company. Put a name of several words in quotes.")
    return []
