"""`tieout diff`: what changed between two filings on disk."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from tieout.changes import compare
from tieout.changes.export import to_json
from tieout.changes.redline import Caption
from tieout.cli.output import JsonFlag
from tieout.cli.parse import read_filing
from tieout.cli.redline import DEFAULT_TOP, AllFlag, OutOption, SideBySideFlag, TopOption, View
from tieout.filings.naming import name_key
from tieout.parsing.models import Cover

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
    view = View(as_json, out, side_by_side, top, everything)
    before, after = read_filing(old), read_filing(new)
    if out and out.exists() and (out.samefile(old) or out.samefile(new)):
        raise typer.BadParameter(f"--out would overwrite the filing {out}.")
    subtitle = f"{_label(after.cover, new)}, compared with {_label(before.cover, old)}"
    warnings = list(_doubts(before.cover, after.cover))
    for file, filing in ((old, before), (new, after)):
        warnings += (f"{file.name}: {warning}" for warning in filing.warnings)
    caption = Caption(_company(before.cover, after.cover) or new.name, subtitle, warnings)
    comparison = compare(before, after)
    view.show(comparison, caption, to_json(comparison))


def _company(old: Cover, new: Cover) -> str | None:
    is_one_filer = old.cik and old.cik == new.cik
    if is_one_filer and old.company and name_key(old.company) != name_key(new.company or ""):
        return new.company and f"{new.company}, formerly {old.company}"
    return new.company


def _doubts(old: Cover, new: Cover) -> Iterator[str]:
    if old.cik and new.cik and old.cik != new.cik:
        yield f"These are filings of different companies, CIK {old.cik} and CIK {new.cik}."
    if old.period_end and new.period_end and old.period_end > new.period_end:
        yield "OLD is for a later period than NEW, so what was added shows as removed."


def _label(cover: Cover, file: Path) -> str:
    return f"{cover.form} for {cover.period_end}" if cover.period_end else file.name
