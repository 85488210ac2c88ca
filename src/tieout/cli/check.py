"""`tieout check`: ties a draft's figures out to filings, or a filing's MD&A to its XBRL."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tieout.checking import Checker, discrepancies
from tieout.checking.drafts.models import DraftDocument
from tieout.checking.drafts.reading import LARGEST_FILE, read_draft
from tieout.checking.drafts.tying import check_document
from tieout.cli.output import JsonFlag, console, out_option, print_json, write_file
from tieout.cli.parse import read_filing
from tieout.cli.sources import names_a_file, store_of, warn_of
from tieout.core.figures import Figure
from tieout.parsing.models import ParsedFiling
from tieout.queries.shapes.checking import CheckedDraftJson, DiscrepanciesJson
from tieout.render.drafts.files import SUFFIXES, marked_up, suffixes_for
from tieout.render.terminal.checking import print_claims, print_discrepancies

app = typer.Typer()


@app.command(epilog="Example: tieout check memo.md --against aapl-20250927.htm")
def check(
    ctx: typer.Context,
    against: Annotated[
        list[str],
        typer.Option(
            metavar="SOURCE",
            help="A filing on disk, or an accession or a company in the store. May be repeated.",
        ),
    ],
    draft: Annotated[
        Path | None,
        typer.Argument(
            metavar="DRAFT",
            help="Word, XLSX, CSV, HTML, Markdown or plain text; - for standard input.",
        ),
    ] = None,
    mdna: Annotated[
        bool, typer.Option("--mdna", help="Check each filing's own MD&A against its XBRL instead.")
    ] = False,
    faults: Annotated[bool, typer.Option("--faults", help="Print only what does not tie.")] = False,
    model: Annotated[
        str | None,
        typer.Option(help="Let this model settle what is unconfirmed. No other sees the draft."),
    ] = None,
    out: Annotated[
        Path | None, out_option(*SUFFIXES, described=".docx, .xlsx, .md, .txt or .html")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Tie out each figure and quotation in a draft. Exits with 1 if any does not tie.

    With --out, also write a copy of the draft with the evidence beside each figure.
    """
    if mdna == (draft is not None):
        raise typer.BadParameter("Give either a DRAFT or --mdna.")
    if mdna and out:
        raise typer.BadParameter("--out marks up a DRAFT, and does not go with --mdna.")
    if mdna and model:
        raise typer.BadParameter("--model settles a DRAFT's figures, and does not go with --mdna.")
    if draft is None:
        raise typer.Exit(_audit(_sources(ctx, against), as_json))
    document = _read_draft(draft)
    if out:
        _refuse_unfit(out, document, inputs=[draft, *map(Path, against)])
    with _checker(ctx, _sources(ctx, against), model) as checker:
        checked = check_document(document, checker)
    shown = [claim for claim in checked.claims if not (faults and claim.check.passed)]
    if as_json:
        print_json(CheckedDraftJson.of(shown, document.unread))
    else:
        print_claims(console(), checked, shown)
    if out:
        write_file(out, marked_up(checked, out.suffix.lower()))
    raise typer.Exit(not checked.passed)


@contextmanager
def _checker(
    ctx: typer.Context, sources: dict[str, ParsedFiling], model: str | None
) -> Iterator[Checker]:
    stored_figures = partial(_stored_figures, ctx)
    if not model:
        yield Checker(sources, stored_figures)
        return
    from tieout.checking.settling import SettlingChecker
    from tieout.cli.store import opened
    from tieout.runtime.settings.writers import writers

    with opened() as (settings, db), writers(settings, db) as choose:
        choose.prepare(model)
        if (inference := choose.inference(model)) is None:
            raise typer.BadParameter(f"--model {model} names no model. Leave it out.")
        yield SettlingChecker(sources, stored_figures, inference)


def _read_draft(path: Path) -> DraftDocument:
    is_piped = str(path) == "-"
    with sys.stdin.buffer if is_piped else path.open("rb") as file:
        return read_draft(file.read(LARGEST_FILE + 1), "The draft" if is_piped else str(path))


def _refuse_unfit(out: Path, document: DraftDocument, inputs: list[Path]) -> None:
    if out.exists() and any(each.exists() and out.samefile(each) for each in inputs):
        raise typer.BadParameter(f"--out would overwrite {out}, which is being read. Name a copy.")
    suffixes = suffixes_for(document.format)
    if out.suffix.lower() not in suffixes:
        raise typer.BadParameter(
            f"--out must end in {' or '.join(suffixes)}, since the draft is {document.format}."
        )


def _sources(ctx: typer.Context, names: list[str]) -> dict[str, ParsedFiling]:
    sources: dict[str, ParsedFiling] = {}
    for name in dict.fromkeys(names):
        if names_a_file(name):
            sources[name] = read_filing(Path(name))
        else:
            from tieout.queries.filings import FilingQueries  # files need no database driver

            sources |= FilingQueries(store_of(ctx)).parsed(name)
    for name, filing in sources.items():
        warn_of(name, filing)
    return sources


def _stored_figures(ctx: typer.Context, source: str) -> list[Figure]:
    """Those that the store has read already. A file has none."""
    if names_a_file(source):
        return []
    from tieout.queries.checking import stored_figures

    return store_of(ctx).run(stored_figures, source)


def _audit(sources: dict[str, ParsedFiling], as_json: bool) -> bool:
    found = {source: discrepancies(filing) for source, filing in sources.items()}
    if as_json:
        print_json(DiscrepanciesJson.of(found))
    else:
        print_discrepancies(console(), sources, found)
    return any(found.values())
