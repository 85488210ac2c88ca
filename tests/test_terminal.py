import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tieout
from tieout.cli import main
from tieout.terminal import printable

# Sets the window's title, clears the screen, hides text, and goes back over the line.
CONTROLS = "\x1b]0;owned\x07\x1b[2J\x9b8m\r\x08\u202e"
PROGRAM = f"""
import sys
from rich.table import Table
from tieout import logs, terminal
terminal.filter_streams()
logs.configure()
text = {"before" + CONTROLS + "after"!r}
"""


def on_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    variables = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    variables |= {"TERM": "xterm-256color", "COLUMNS": "120"}
    with subprocess.Popen(
        [sys.executable, *arguments], stdout=theirs, stderr=theirs, env=variables
    ):
        os.close(theirs)
        shown = b""
        try:
            while more := os.read(ours, 4096):
                shown += more
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(ours)
    return shown.decode()


def controls_in(shown):
    return re.findall(r"\x1b\]|\x1b\[2J|[\x07\x08\x9b\u202e]", shown)


def test_a_sign_that_the_locale_lacks_does_not_stop_a_command():
    program = PROGRAM + "terminal.console().print('✓ ties')"
    variables = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run([sys.executable, "-c", program], env=variables, capture_output=True)
    assert run.stdout == b"? ties\n"


def test_text_keeps_its_tabs_line_ends_and_letters():
    assert printable("a\tb\r\n“é” \x1b[31mred\x1b[0m\x00\rx\n") == "a\tb\r\n“é” redx\n"


@pytest.mark.parametrize(
    ("statement", "is_coloured"),
    [
        ("print(text)", False),
        ("sys.exit(text)", False),
        ("raise ValueError(text)", False),
        ("logs.log.error(text, cause=ValueError(text))", True),
        ("terminal.console().print(Table(text), style='red')", True),
        ("with terminal.console().status(text): terminal.console().print(text, style='red')", True),
    ],
)
def test_no_way_of_printing_lets_a_control_through_and_our_colours_stay(statement, is_coloured):
    shown = on_a_terminal("-c", PROGRAM + statement)

    assert ("before" in shown, "after" in shown, controls_in(shown)) == (True, True, [])
    assert bool(re.search(r"\x1b\[31m", shown)) is is_coloured


@pytest.mark.parametrize("command", ["parse", "doctor"], ids=["our error", "usage error"])
def test_an_error_that_quotes_a_files_name_has_no_control(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a long path would be folded, perhaps within a word
    file = Path(f"before{CONTROLS}after")
    file.touch()

    shown = on_a_terminal("-m", "tieout", command, file)

    assert ("after" in shown, controls_in(shown)) == (True, [])


def test_no_module_has_a_console_of_its_own():
    sources = Path(tieout.__file__).parent.rglob("*.py")
    making = [file.name for file in sources if re.search(r"\bConsole\(", file.read_text())]
    assert making == []


def test_windows_is_told_in_one_line_to_use_wsl(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["tieout", "--help"])
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match=r"\ATieout does not run on Windows.* WSL\.\Z"):
        main()
