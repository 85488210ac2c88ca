"""`tieout doctor`."""

from typing import Annotated

import typer
from rich.table import Column, Table
from rich.text import Text

from tieout import logs
from tieout.cli.output import JsonFlag, console, print_json
from tieout.runtime.doctor import Level, examine

app = typer.Typer()

_STYLES = {Level.OK: "green", Level.WARNING: "yellow", Level.FAULT: "bold red"}


@app.command(epilog="Example: tieout doctor --host gpu-2:1234")
def doctor(
    hosts: Annotated[
        list[str] | None,
        typer.Option("--host", help="Also check this model host, such as another worker's."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the settings, database, EDGAR, models and broker, and say how to fix each fault."""
    logs.configure("error")
    findings = list(examine(hosts or ()))
    if as_json:
        print_json({"checks": findings})
    else:
        table = Table.grid(
            Column(no_wrap=True), Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2)
        )
        for each in findings:
            table.add_row(Text(each.level, _STYLES[each.level]), each.subject, each.message)
        console().print(table)
    if any(each.level is Level.FAULT for each in findings):
        raise typer.Exit(1)
