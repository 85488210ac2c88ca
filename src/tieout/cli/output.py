"""What every command shares in how it is asked and how it answers."""

import dataclasses
import json
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import typer

from tieout.errors import TieoutError
from tieout.terminal import console as console

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
CompanyArgument = Annotated[
    str, typer.Argument(metavar="COMPANY", help="A ticker, a CIK or a name.", show_default=False)
]


def _day(typed: str) -> date:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise typer.BadParameter("write a day as 2025-05-31.") from None


AsOfOption = Annotated[
    date | None,
    typer.Option(parser=_day, metavar="DATE", help="Only what had been filed by this day."),
]


def out_option(*suffixes: str, described: str) -> Any:
    """`--out`, for a file with one of these suffixes. A bad name is refused before any work."""

    def checked(file: Path | None) -> Path | None:
        if file and file.suffix.lower() not in suffixes:
            raise typer.BadParameter(f"the file's name must end in {described}.")
        if file and not file.parent.is_dir():
            raise typer.BadParameter(f"there is no folder {file.parent}.")
        return file

    return typer.Option(dir_okay=False, callback=checked, help=f"Write a {described} file.")


def write_file(file: Path, content: str | bytes) -> None:
    try:
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise TieoutError(f"Cannot write {file}: {error.strerror}.") from error
    print(f"Wrote {file}.", file=sys.stderr)


def print_json(value: object) -> None:
    """One line, with ISO dates and exact amounts as decimal strings."""
    print(json.dumps(value, default=_plain))


def _plain(value: Any) -> object:
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, date):
        return value.isoformat()
    if dataclasses.is_dataclass(type(value)):
        return dataclasses.asdict(value)
    return value.model_dump(mode="json")  # a shape
