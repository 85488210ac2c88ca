"""What every command shares in how it is asked and how it answers."""

import dataclasses
import json
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from rich.console import Console

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
CompanyArgument = Annotated[
    str, typer.Argument(metavar="COMPANY", help="A ticker, a CIK or a name.", show_default=False)
]


def console(*, stderr: bool = False) -> "Console":
    """Markup is off, so that brackets in a filing or a name stay text. Style with `rich.Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(value: object) -> None:
    """One line, with ISO dates and exact amounts as decimal strings."""
    print(json.dumps(value, default=_plain))


def _plain(value: Any) -> object:
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, date):
        return value.isoformat()
    return dataclasses.asdict(value)
