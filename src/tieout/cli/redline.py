"""How `diff` and `changes` show a comparison: in the terminal, as JSON or as an HTML file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from tieout.changes.captions import RedlineCaption
from tieout.changes.models import Comparison
from tieout.cli.output import console, print_json, write_file
from tieout.queries.shapes.changes import ComparisonJson
from tieout.render.html import redline_html
from tieout.render.terminal.changes import print_redline
from tieout.render.terminal.text import inert

OutOption = Annotated[
    Path | None, typer.Option(help="Write the whole redline to this HTML file.", dir_okay=False)
]
SideBySideFlag = Annotated[
    bool, typer.Option("--side-by-side", help="Open the HTML file with old and new in columns.")
]
TopOption = Annotated[int, typer.Option(min=1, help="How many topics to print.")]
AllFlag = Annotated[bool, typer.Option("--all", help="Print every change, even the quiet ones.")]
DEFAULT_TOP = 15


@dataclass(frozen=True)
class RedlineView:
    as_json: bool
    out: Path | None
    side_by_side: bool
    top: int
    everything: bool

    def __post_init__(self) -> None:
        if self.out and self.out.suffix.lower() not in (".html", ".htm"):
            raise typer.BadParameter("--out writes HTML, so the file's name must end in .html.")
        if self.side_by_side and not self.out:
            raise typer.BadParameter("--side-by-side lays out the HTML file, so it needs --out.")

    def show(self, comparison: Comparison, caption: RedlineCaption, shape: ComparisonJson) -> None:
        for warning in caption.warnings:
            console(stderr=True).print(inert(f"Warning: {warning}", "yellow"), soft_wrap=True)
        if self.out:
            write_file(self.out, redline_html(comparison, caption, side_by_side=self.side_by_side))
        if self.as_json:
            print_json(shape.model_dump(mode="json") | {"warnings": caption.warnings})
        elif not self.out:
            print_redline(console(), comparison, caption, None if self.everything else self.top)
