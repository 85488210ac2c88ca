"""The `tieout` command. Each module has one group of commands, on a Typer named `app`."""

import importlib
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from tieout import terminal
from tieout.cli.commands import PANELS
from tieout.errors import TieoutError

_COMMANDS = {each.name: (panel, each) for panel, listed in PANELS.items() for each in listed}


class _LazyGroup(TyperGroup):
    """Imports only the command that runs, so that `tieout parse` never loads a database driver."""

    _is_listing = False

    def format_help(self, ctx: Any, formatter: Any) -> None:
        self._is_listing = True
        try:
            super().format_help(ctx, formatter)
        finally:
            self._is_listing = False

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            self.commands = dict.fromkeys(_COMMANDS, self)  # the names that a typo is matched to
            return None
        panel, listed = _COMMANDS[cmd_name]
        if self._is_listing:
            return TyperCommand(cmd_name, help=listed.summary, rich_help_panel=panel)
        group = typer.main.get_group(importlib.import_module(f"tieout.cli.{listed.module}").app)
        command: Any = group.commands[cmd_name]
        command.rich_help_panel = panel
        return command

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            # Typer shows a usage error, which may quote a file's name, on a console of its own.
            error.message = terminal.printable(error.message)
            raise


app = typer.Typer(cls=_LazyGroup, no_args_is_help=True, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tieout {version('tieout')}")
        raise typer.Exit


@app.callback(epilog="Start with: tieout demo, or tieout research AAPL")
def _tieout(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Equity research from SEC filings: every sentence cited, every figure tied out."""


def main() -> None:
    if sys.platform == "win32":
        sys.exit("Tieout does not run on Windows itself. Run `wsl --install`, and use it in WSL.")
    terminal.filter_streams()
    try:
        app(prog_name="tieout")
    except TieoutError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
