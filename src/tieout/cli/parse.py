"""`tieout parse`: what a filing on disk is read into."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.output import JsonFlag, print_json
from tieout.errors import TieoutError
from tieout.parsing import UnreadableFilingError, parse
from tieout.parsing.models import ParsedFiling, Section

app = typer.Typer()


def read_filing(path: Path) -> ParsedFiling:
    """Parses a file. An error names it."""
    try:
        with path.open("rb") as file:
            return parse(file)
    except IsADirectoryError:
        raise UnreadableFilingError(
            f"{path} is a folder. Name its files, as in {path}/*.htm"
        ) from None
    except OSError as error:
        raise UnreadableFilingError(f"{path}: {error.strerror}.") from error
    except UnreadableFilingError as error:
        raise UnreadableFilingError(f"{path}: {error}") from error


@app.command("parse", epilog="Example: tieout parse aapl-20250927.htm --item 1A")
def parse_files(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="Filings, as HTML or text."),
    ],
    item: Annotated[
        str | None, typer.Option(help="Print the text of one Item, such as 1A, II-1A or 2.02.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Read filings into Items and facts."""
    failed = False
    for path in files:
        try:
            filing = read_filing(path)
            sections = filing.sections if item is None else (_section(path, filing, item),)
        except TieoutError as error:
            print(error, file=sys.stderr)
            failed = True
            continue
        if as_json:
            print_json(_as_json(filing, sections))
        elif item is None:
            _print_outline(path, filing)
        else:
            _print_text(filing, sections[0])
    raise typer.Exit(failed)


def _section(path: Path, filing: ParsedFiling, item: str) -> Section:
    if section := filing.section(item.upper().removeprefix("ITEM").strip()):
        return section
    present = ", ".join(section.item for section in filing.sections) or "none"
    raise TieoutError(f"{path} has no Item {item}. Its Items: {present}.")


def _as_json(filing: ParsedFiling, sections: tuple[Section, ...]) -> dict[str, object]:
    return {
        "form": filing.cover.form,
        "company": filing.cover.company,
        "period_end": filing.cover.period_end,
        "warnings": filing.warnings,
        "sections": [
            {
                "item": section.item,
                "title": section.title,
                "text": filing.text_of(section),
                "status": section.status,
                "reason": section.reason or None,
            }
            for section in sections
        ],
        **({"ownership": filing.ownership} if filing.ownership else {}),
        "facts": [
            {
                "concept": fact.concept,
                "value": fact.value,
                "unit": fact.unit,
                "start": fact.start,
                "end": fact.end,
                "dimensions": dict(fact.dimensions),
            }
            for fact in filing.facts
        ],
    }


def _print_outline(path: Path, filing: ParsedFiling) -> None:
    cover = filing.cover
    period = f" for {cover.period_end}" if cover.period_end else ""
    print(f"{path}: {cover.company or 'Unnamed company'}, {cover.form}{period}")
    if filing.ownership:  # it has no Items, and is short
        print(*(f"  {block.text}" for block in filing.blocks), sep="\n")
        return
    print(f"  {'Item':<6}{'Words':>7}  {'Status':<10} Title")
    for section in filing.sections:
        words = len(filing.text_of(section).replace(" | ", " ").split())
        print(f"  {section.item:<6}{words:>7,}  {section.status:<10} {section.title[:70]}")
        if section.reason:
            print(f"{'':28}{section.reason}")
    print(f"  Notes to the statements: {len(filing.notes)}. XBRL facts: {len(filing.facts):,}.")
    for warning in filing.warnings:
        print(f"  Warning: {warning}")


def _print_text(filing: ParsedFiling, section: Section) -> None:
    if section.reason:
        print(f"Item {section.item}: {section.reason}", file=sys.stderr)
    table = None
    for position, block in enumerate(filing.blocks_of(section)):
        if position and (block.table is None or block.table != table):
            print()
        print(f"{'#' * block.level} {block.text}".lstrip())
        table = block.table
