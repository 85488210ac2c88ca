"""`tieout market load`: every filer's standard values, from the SEC's bulk files."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import Annotated

import typer
from rich.progress import (
    BarColumn,
    DownloadColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    TimeRemainingColumn,
)

from tieout.cli import waiting
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.db import Database
from tieout.errors import TieoutError
from tieout.market import store
from tieout.market.loading import bulk
from tieout.market.loading.tasks import LoadMarketShard
from tieout.runtime.processes.foreground import foreground_work
from tieout.runtime.settings.edgar import edgar_of
from tieout.runtime.settings.general import Settings

app = typer.Typer()
market = typer.Typer(
    no_args_is_help=True, help="Keep every filer's figures, for screens and peers."
)
app.add_typer(market, name="market")

_LINES_OFF_A_TERMINAL = 10


@market.command(epilog="Example: tieout market load")
def load(
    copies: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            exists=True,
            help="companyfacts.zip and submissions.zip, or their folder. Else they are fetched.",
            show_default=False,
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Load the standard values of every filer. It skips what has not changed, and resumes."""
    given = _given(copies or [])
    with waiting.resumable(), opened() as (settings, db):
        zips = [
            given.get(path) or _fetched(settings, db, path)
            for path in (bulk.FACTS, bulk.SUBMISSIONS)
        ]
        done = _loaded(settings, db, *zips)
        kept = len(db.run(store.companies))
    for cik, cause in sorted(done.failed.items()):
        console(stderr=True).print(
            f"CIK {cik} was not loaded. {cause}", soft_wrap=True, markup=False
        )
    if as_json:
        failed = [{"cik": cik, "error": cause} for cik, cause in sorted(done.failed.items())]
        print_json(
            {
                "companies": kept,
                "loaded": done.loaded,
                "unchanged": done.unchanged,
                "failed": failed,
            }
        )
    else:
        print(
            f"The market has figures for {kept:,} companies. Of {done.companies:,} filers, "
            f"{done.loaded:,} were read, {done.unchanged:,} had not changed and "
            f"{len(done.failed):,} could not be read."
        )
    if done.failed and not kept:
        raise typer.Exit(1)


def _given(copies: Sequence[Path]) -> dict[str, Path]:
    """By path on EDGAR. A browser's `companyfacts (1).zip` is known by its name too."""
    found: dict[str, Path] = {}
    for copy in copies:
        files = sorted(copy.glob("*.[zZ][iI][pP]"), key=_age) if copy.is_dir() else [copy]
        named = {
            path: file
            for file in files
            for path in (bulk.FACTS, bulk.SUBMISSIONS)
            if PurePosixPath(path).stem in file.name.lower()
        }
        if not named:
            raise TieoutError(
                f"{copy} is not, and does not hold, companyfacts.zip or submissions.zip."
            )
        found |= named
    return found


def _age(file: Path) -> float:
    return file.stat().st_mtime


def _fetched(settings: Settings, db: Database, path: str) -> Path:
    waiting.ask_identity_once(settings)
    target = settings.home / "market" / PurePosixPath(path).name
    target.parent.mkdir(parents=True, exist_ok=True)
    with (
        closing(edgar_of(settings, db)) as edgar,
        _bars(f"Fetching {target.name}", DownloadColumn()) as bars,
    ):
        bar = bars.task_ids[0]
        edgar.bulk_file(
            path, target, lambda done, size: bars.update(bar, completed=done, total=size)
        )
    return target


def _loaded(settings: Settings, db: Database, facts: Path, submissions: Path) -> bulk.LoadProgress:
    screen, told = console(stderr=True), 0
    # Threads would only take turns at this work, and each would hold a shard in memory.
    one_at_a_time = settings.model_copy(update={"worker_slots": 1})
    with (
        foreground_work(one_at_a_time, db, [LoadMarketShard.type]) as workers,
        _bars("Loading companies", MofNCompleteColumn()) as bars,
    ):
        for progress in bulk.load(db, facts, submissions, workers.wait_for_job):
            bars.update(bars.task_ids[0], completed=progress.done, total=progress.companies)
            step = progress.done * _LINES_OFF_A_TERMINAL // progress.companies
            if step > told and not screen.is_terminal:
                screen.print(f"{progress.done:,} of {progress.companies:,}")
                told = step
    return progress


def _bars(title: str, count: ProgressColumn) -> Progress:
    screen = console(stderr=True)
    if not screen.is_terminal:
        screen.print(f"{title}...")
    columns = (title, BarColumn(), count, TimeRemainingColumn())
    bars = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    bars.add_task(title, total=None)
    return bars
