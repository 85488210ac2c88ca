"""The one way to standard output and error. No control character in a text gets through it.

Filings, users' files and models' replies are all printed, and a terminal obeys what it is sent.
"""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, redirect_stderr
from functools import cache
from typing import TYPE_CHECKING, Any, TextIO, cast

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile(
    r"""\x1b\[[0-?]*[ -/]*[@-~]           # a whole sequence, so that no "[31m" is left behind
      | \r(?!\n)
      | [\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]
      | [\u202a-\u202e\u2066-\u2069]      # these reverse the order in which text is shown""",
    re.VERBOSE,
)


def printable(text: str) -> str:
    """Without control characters, but for tabs and the ends of lines."""
    return _CONTROLS.sub("", text)


def filter_streams() -> None:
    """From here on `print`, `sys.exit` and a traceback all write printable text."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A locale may have no "✓".
        sys.stdout.reconfigure(errors="replace")
    sys.stdout = cast(TextIO, _FilteredStream(sys.stdout))
    sys.stderr = cast(TextIO, _FilteredStream(sys.stderr))


def unfiltered(stream: TextIO) -> TextIO:
    """For a writer that adds colour or motion to text which it has made printable itself."""
    return stream.rich_proxied_file if isinstance(stream, _FilteredStream) else stream


def download_bars() -> AbstractContextManager[object]:
    """Lets a library move the cursor, to draw the progress of its download."""
    return redirect_stderr(unfiltered(sys.stderr))


def console(*, stderr: bool = False) -> "Console":
    """Markup is off, so that brackets in a filing or a name stay text. Style with `rich.Text`."""
    stream: Any = sys.stderr if stderr else sys.stdout
    # A live display puts a second proxy around ours.
    while hasattr(stream, "rich_proxied_file"):
        stream = stream.rich_proxied_file
    return _console_class()(file=stream, markup=False, emoji=False, highlight=False)


class _FilteredStream:
    def __init__(self, stream: TextIO) -> None:
        # Rich writes straight to a stream of this name, which keeps the colours of `--help`.
        self.rich_proxied_file = stream

    def write(self, text: str) -> int:
        self.rich_proxied_file.write(printable(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.rich_proxied_file, name)


@cache
def _console_class() -> "type[Console]":
    """Made on first use, since a command that only prints JSON should not wait for Rich."""
    from rich.console import Console, ConsoleOptions, RenderableType
    from rich.segment import Segment

    class PrintableConsole(Console):
        def render(
            self, renderable: RenderableType, options: ConsoleOptions | None = None
        ) -> Iterator[Segment]:
            for part in super().render(renderable, options):
                yield part if part.control else Segment(printable(part.text), part.style)

    return PrintableConsole
