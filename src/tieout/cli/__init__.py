"""The `tieout` command. Each module has one group of commands, on a Typer named `app`."""

import importlib
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tieout import terminal
from tieout.errors import TieoutError

# The module of each command, by the panel of the help that lists it.
_PANELS = {
    "Research": {
        "demo": "demo",
        "research": "research",
        "financials": "financials",
        "earnings": "earnings",
        "insiders": "insiders",
        "metrics": "metrics",
        "segments": "series",
        "series": "series",
        "statements": "statements",
        "tables": "tables",
        "changes": "changes",
        "screen": "screen",
        "compare": "screen",
        "letters": "letters",
        "search": "search",
        "ask": "ask",
        "note": "advisory",
    },
    "On plain files": {"parse": "parse", "diff": "diff", "check": "check"},
    "Filings": {
        "ingest": "ingest",
        "import": "ingest",
        "watch": "watch",
        "remove": "remove",
        "market": "market",
    },
    "Processes": {
        "up": "up",
        "worker": "worker",
        "scheduler": "scheduler",
        "orchestrator": "advisory",
        "serve": "serve",
        "signin": "signin",
        "mcp": "mcp",
    },
    "Operating": {"status": "status", "doctor": "doctor", "jobs": "jobs", "db": "db"},
}
_COMMANDS = {
    name: (panel, module) for panel, names in _PANELS.items() for name, module in names.items()
}


class _LazyGroup(TyperGroup):
    """Imports only the command that runs, so that `tieout parse` never loads a database driver."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            self.commands = dict.fromkeys(_COMMANDS, self)  # the names that a typo is matched to
            return None
        panel, module = _COMMANDS[cmd_name]
        group = typer.main.get_group(importlib.import_module(f"tieout.cli.{module}").app)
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
