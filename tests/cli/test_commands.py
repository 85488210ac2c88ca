import importlib
import pkgutil
import subprocess
import sys

import typer

from tieout import cli
from tieout.cli.commands import PANELS

LISTED = [each for listed in PANELS.values() for each in listed]


def test_the_help_gives_each_command_one_line_and_imports_none_of_them():
    program = """import sys
from tieout.cli import app
app(["--help"], standalone_mode=False)
print(*(name for name in sys.modules if name.startswith("tieout.cli.")))"""

    shown = subprocess.check_output([sys.executable, "-c", program], env={"COLUMNS": "80"})

    *lines, imported = (" ".join(line.split()) for line in shown.decode().splitlines())
    assert imported == "tieout.cli.commands"
    for each in LISTED:
        assert any(f" {each.name} {each.summary} " in line for line in lines), each.name


def test_every_command_is_listed_once_with_its_module():
    found = []
    for module in pkgutil.iter_modules(cli.__path__):
        if app := getattr(importlib.import_module(f"tieout.cli.{module.name}"), "app", None):
            found += [(name, module.name) for name in typer.main.get_group(app).commands]

    assert sorted(found) == sorted((each.name, each.module) for each in LISTED)
