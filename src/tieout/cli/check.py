"""`tieout check`: ties a draft's figures out to filings, or a filing's MD&A to its XBRL."""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from tieout.checking import Checker, check_draft, discrepancies
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.parse import read_filing
from tieout.core.figures import Figure
from tieout.errors import TieoutError
from tieout.filings.naming import as_accession
from tieout.parsing.documents import decoded
from tieout.parsing.models import ParsedFiling
from tieout.queries.shapes.checking import CheckedDraftJson, DiscrepanciesJson
from tieout.render.terminal.checking import print_claims, print_discrepancies

app = typer.Typer()

_LARGEST_DRAFT = 1_000_000


@app.command(epilog="Example: tieout check memo.md --against aapl-20250927.htm")
def check(
    against: Annotated[
        list[str],
        typer.Option(
            metavar="SOURCE",
            help="A filing on disk, or an accession or a company in the store. May be repeated.",
        ),
    ],
    draft: Annotated[
        Path | None,
        typer.Argument(metavar="DRAFT", help="Markdown or plain text; - for standard input."),
    ] = None,
    mdna: Annotated[
        bool, typer.Option("--mdna", help="Check each filing's own MD&A against its XBRL instead.")
    ] = False,
    faults: Annotated[bool, typer.Option("--faults", help="Print only what does not tie.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Tie out each figure and quotation in a draft. Exits with 1 if any does not tie."""
    if mdna == (draft is not None):
        raise typer.BadParameter("Give either a DRAFT or --mdna.")
    if draft is None:
        raise typer.Exit(_audit(_sources(against), as_json))
    text = _read_draft(draft)
    claims = check_draft(text, Checker(_sources(against), _stored_figures))
    shown = [claim for claim in claims if not (faults and claim.check.passed)]
    if as_json:
        print_json(CheckedDraftJson.of(shown))
    else:
        print_claims(console(), shown, Counter(claim.check.verdict for claim in claims))
    raise typer.Exit(not all(claim.check.passed for claim in claims))


def _read_draft(path: Path) -> str:
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        content = file.read(_LARGEST_DRAFT + 1)
    if len(content) > _LARGEST_DRAFT:
        raise TieoutError(f"{path} is over {_LARGEST_DRAFT:,} bytes. Check it in parts.")
    text = decoded(content)
    if "\0" in text or content.startswith((b"%PDF", b"PK\x03", b"{\\rtf")):
        raise TieoutError(f"{path} is not text. Save the draft as Markdown or plain text.")
    if not text.strip():
        raise TieoutError(f"{path} is empty, so there is nothing to check.")
    return text


def _sources(names: list[str]) -> dict[str, ParsedFiling]:
    sources: dict[str, ParsedFiling] = {}
    for name in dict.fromkeys(names):
        if Path(name).is_file() or re.search(r"(?i)\.(?:x?html?|txt|gz|xml)$|/.*/|^[./~]", name):
            sources[name] = read_filing(Path(name))
        else:
            sources |= _stored(name)
    for name, filing in sources.items():
        for warning in filing.warnings:
            console(stderr=True).print(f"Warning: {name}: {warning}", soft_wrap=True)
    return sources


def _stored(name: str) -> dict[str, ParsedFiling]:
    """Imports the database only here, so that checking against a file needs none."""
    from tieout.cli.store import opened
    from tieout.queries.filings import FilingQueries

    with opened() as (_, db):
        return FilingQueries(db).parsed(name)


def _stored_figures(source: str) -> list[Figure]:
    """Those that the store has read already. A file has none."""
    if as_accession(source) != source or Path(source).is_file():
        return []
    from tieout.cli.store import opened
    from tieout.queries.checking import stored_figures

    with opened() as (_, db):
        return db.run(stored_figures, source)


def _audit(sources: dict[str, ParsedFiling], as_json: bool) -> bool:
    found = {source: discrepancies(filing) for source, filing in sources.items()}
    if as_json:
        print_json(DiscrepanciesJson.of(found))
    else:
        print_discrepancies(console(), sources, found)
    return any(found.values())
