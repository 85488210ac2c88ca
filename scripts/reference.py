"""Write docs/commands.md and docs/settings.md from the program. A test checks them for drift.

python -m scripts.reference
"""

import inspect
from pathlib import Path

import typer

from tieout.cli import app
from tieout.runtime.settings.groups import GROUPS

DOCS = Path(__file__).parent.parent / "docs"
_NOTICE = "<!-- Written by `make docs`. Edit the source, not this file. -->"

_COMMANDS_INTRO = """\
`--json` prints JSON alone on standard output; progress and logs go to standard error. The exit
status is 0 on success, 1 on failure (or when `check` or `doctor` finds a fault) and 2 on wrong
usage. `COMPANY` is a ticker in any case or spelling (`brk.b`, `BRK-B`), a CIK or a name.
`tieout --install-completion` sets up shell completion, and `NO_COLOR=1` turns colour off.
The [README](../README.md#manual) lists the pages that show each command's output."""

_SETTINGS_INTRO = """\
Every setting is an environment variable, and an empty one counts as unset. `tieout doctor` checks
them all. The stages' models and limits are in a file of their own: see
[Models](operators/models.md)."""

# These defaults depend on the machine.
_DEFAULTS = {
    "TIEOUT_HOME": "the user's data folder; `/var/lib/tieout` for root",
    "TIEOUT_CACHE": "the user's cache folder; `/var/cache/tieout` for root",
}


def commands():
    """Each command that runs something, with its panel in the help and its full name."""
    root = typer.main.get_command(app)
    for name in root.list_commands(None):
        command = root.get_command(None, name)
        below = {f"{name} {word}": each for word, each in getattr(command, "commands", {}).items()}
        for full_name, each in (below or {name: command}).items():
            yield command.rich_help_panel, full_name, each


def _commands_page():
    sections, last_panel = [], None
    for panel, name, command in commands():
        if panel != last_panel:
            sections.append(f"## {panel}")
            last_panel = panel
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        usage = " ".join(["tieout", name, *map(_argument, arguments)])
        example = command.epilog.removeprefix("Example: ")
        sections += [f"### `{usage}`", inspect.cleandoc(command.help), f"```sh\n{example}\n```"]
        if rows := [_parameter(each) for each in command.params if each.help]:
            sections.append(_table(("Option", "Meaning"), rows))
    return _page("Commands", _COMMANDS_INTRO, sections)


def _argument(argument):
    name = (argument.metavar or argument.name.upper()).strip("[].")
    name += "..." if argument.nargs == -1 else ""
    return name if argument.required else f"[{name}]"


def _parameter(parameter):
    if parameter.param_type_name == "argument":
        return f"`{_argument(parameter)}`", parameter.help
    names = " / ".join(f"`{name}`" for name in (*parameter.opts, *parameter.secondary_opts))
    has_default = parameter.default not in (None, "") and not parameter.is_flag
    return names, parameter.help + (f" Default: {parameter.default}." if has_default else "")


def _settings_page():
    sections = []
    for title, group in GROUPS.items():
        rows = [(f"`{f.alias}`", _default(f), f.description) for f in group.model_fields.values()]
        sections += [f"## {title}", _table(("Variable", "Default", "Meaning"), rows)]
    return _page("Settings", _SETTINGS_INTRO, sections)


def _default(field):
    if field.default_factory:
        return _DEFAULTS[field.alias]
    if field.default in (None, "", ()):
        return ""
    return f"`{str(field.default).lower() if isinstance(field.default, bool) else field.default}`"


def _table(headers, rows):
    def line(cells):
        return "| " + " | ".join(" ".join(c.split()).replace("|", "\\|") for c in cells) + " |"

    return "\n".join(map(line, (headers, ["---"] * len(headers), *rows)))


def _page(title, intro, sections):
    return "\n\n".join([_NOTICE, f"# {title}", intro, *sections]) + "\n"


def pages():
    return {DOCS / "commands.md": _commands_page(), DOCS / "settings.md": _settings_page()}


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8")
