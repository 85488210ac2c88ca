"""`tieout diff`: what changed between two filings on disk."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.changes import captions, compare
from tieout.cli.output import JsonFlag
from tieout.cli.parse import read_filing
from tieout.cli.redline import (
    DEFAULT_TOP,
    AllFlag,
    OutOption,
    RedlineView,
    SideBySideFlag,
    TopOption,
)
from tieout.queries.shapes.changes import ComparisonJson

app = typer.Typer()


@app.command(epilog="Example: tieout diff aapl-20240928.htm aapl-20250927.htm --out redline.html")
def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier filing.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later one, or an amendment.")],
    top: TopOption = DEFAULT_TOP,
    everything: AllFlag = False,
    out: OutOption = None,
    side_by_side: SideBySideFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what changed between two filings, most important first."""
    view = RedlineView(as_json, out, side_by_side, top, everything)
    before, after = read_filing(old), read_filing(new)
    if out and out.exists() and (out.samefile(old) or out.samefile(new)):
        raise typer.BadParameter(f"--out would overwrite the filing {out}.")
    comparison = compare(before, after)
    caption = captions.of_files(old.name, before, new.name, after)
    view.show(comparison, caption, ComparisonJson.of(comparison))
