"""`tieout check`: ties a draft's figures out to filings, or a filing's MD&A to its XBRL."""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from tieout.checking import Checker, DraftClaim, Mark, Verdict, check_draft, discrepancies
from tieout.checking.export import to_json
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.parse import read_filing
from tieout.errors import TieoutError
from tieout.parsing.documents import decoded
from tieout.parsing.models import ParsedFiling

app = typer.Typer()

_LARGEST_DRAFT = 1_000_000
_STYLES = {
    Verdict.TIES: ("✓", "green"),
    Verdict.DERIVED: ("✓", "cyan"),
    Verdict.CONFLICTS: ("✗", "bold red"),
    Verdict.NOT_FOUND: ("?", "bold yellow"),
    Verdict.NO_FIGURE: ("·", "dim"),
}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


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
    claims = check_draft(text, Checker(_sources(against)))
    shown = [claim for claim in claims if not (faults and claim.check.passed)]
    if as_json:
        print_json(to_json(shown))
    else:
        _print_claims(shown, Counter(claim.check.verdict for claim in claims))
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
    from tieout.runtime.client import client_of

    with opened() as (settings, db), client_of(settings, db) as store:
        return store.parsed(name)


def _audit(sources: dict[str, ParsedFiling], as_json: bool) -> bool:
    found = {source: discrepancies(filing) for source, filing in sources.items()}
    if as_json:
        rows = [
            {
                "source": source,
                "block_id": each.block_id,
                "text": each.sentence,
                "figure": each.figure,
            }
            for source, listed in found.items()
            for each in listed
        ]
        print_json({"discrepancies": rows})
        return bool(rows)
    out = console()
    for source, listed in found.items():
        if not sources[source].facts:
            out.print(f"{source}: not checked, because it has no inline XBRL.")
            continue
        out.print(f"{source}: figures in the MD&A that its XBRL contradicts: {len(listed)}.")
        for each in listed:
            _print_sentence(out, "", each.sentence, Verdict.CONFLICTS, (each.figure,))
    return any(found.values())


def _print_claims(claims: list[DraftClaim], tally: Counter[Verdict]) -> None:
    out = console()
    for claim in claims:
        check = claim.check
        marks = check.figures + check.quotations
        _print_sentence(out, str(claim.line), check.sentence, check.verdict, marks)
    counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict if tally[verdict])
    out.print(f"\nSentences: {counts or 'none'}.")


def _print_sentence(
    out: Console, line: str, sentence: str, verdict: Verdict, marks: tuple[Mark, ...]
) -> None:
    symbol, style = _STYLES[verdict]
    text = Text(_CONTROLS.sub(" ", sentence), style="" if marks else "dim")
    for mark in marks:
        text.stylize(_STYLES[mark.verdict][1], mark.start, mark.end)
    _print_hanging(out, Text.assemble(f"{line:>4} ", (f"{symbol} {verdict:<9} ", style)), text)
    for mark in marks:
        should_be = f", should be {mark.correction}" if mark.correction else ""
        details = [mark.reason, mark.working]
        for evidence in mark.evidence:
            details.append(evidence.description if evidence.description not in mark.reason else "")
            details.append(
                f"“{evidence.quote}” ({Path(evidence.source or '').name})".removesuffix(" ()")
            )
        lines = (_CONTROLS.sub(" ", detail) for detail in dict.fromkeys(details) if detail)
        title = _CONTROLS.sub(" ", f"{mark.text}: {mark.verdict}{should_be}")
        _print_hanging(out, Text(" " * 7), Text(title, _STYLES[mark.verdict][1]))
        _print_hanging(out, Text(" " * 9), Text("\n".join(lines), "dim"))


def _print_hanging(out: Console, margin: Text, text: Text) -> None:
    for at, line in enumerate(text.wrap(out, max(out.width - len(margin), 20))):
        line.rstrip()
        out.print(Text.assemble(" " * len(margin) if at else margin, line), soft_wrap=True)
