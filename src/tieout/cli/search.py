"""`tieout search`: passages of the stored filings."""

import re
from typing import Annotated

import typer
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.runtime.client import client_of
from tieout.search import shapes
from tieout.search.models import Hit
from tieout.search.searcher import MOST_HITS

app = typer.Typer()

WIDEST = 110
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


@app.command(epilog="Example: tieout search 'who makes the chips' --company NVDA --form 10-K")
def search(
    query: Annotated[
        list[str],
        typer.Argument(metavar="QUERY", help='Words or a question. "Quote" an exact phrase.'),
    ],
    company: Annotated[str | None, typer.Option(help="A ticker, a CIK or a name.")] = None,
    form: Annotated[str | None, typer.Option(help="10-K, 10-Q or 8-K.")] = None,
    item: Annotated[str | None, typer.Option(help="Such as 1A, 7 or 2.02.")] = None,
    year: Annotated[int | None, typer.Option(help="The fiscal year.")] = None,
    accession: Annotated[str | None, typer.Option(help="This filing alone.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=MOST_HITS, help="How many hits.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Find passages by their words and their meaning."""
    with opened() as (settings, db), client_of(settings, db) as store:
        results = store.search(
            " ".join(query),
            company,
            form=form,
            item=item,
            year=year,
            accession=accession,
            limit=limit,
        )
    if as_json:
        print_json(shapes.as_json(results))
        return
    for number, hit in enumerate(results.hits, 1):
        _print_hit(number, hit)
    if remark := results.notice if results.hits else f"Nothing matches. {results.notice}":
        console(stderr=True).print(printable(remark.strip(), "dim"))


def printable(text: str, style: str | Style = "") -> Text:
    """Control characters in a filing or a model's reply must not reach the terminal."""
    return Text(_CONTROL.sub(" ", text), style=style)


def _print_hit(number: int, hit: Hit) -> None:
    out = console()
    width = min(out.width, WIDEST)
    title = f"{number:>2}. {hit.company.name}, {hit.filing.label}"
    place = " › ".join(filter(None, [hit.item and f"Item {hit.item}", hit.heading]))
    excerpt = printable(hit.excerpt)
    for span in hit.marks:
        excerpt.stylize("bold yellow", *span)
    repeats = "; ".join(filing.label for filing in hit.also_in)
    link = hit.filing.sec_url if hit.filing.is_on_edgar else None
    out.print(printable(title, Style(bold=True, link=link)), width=width)
    lines = (printable(place, "cyan"), excerpt, printable(repeats and f"Also in: {repeats}", "dim"))
    out.print(
        Padding(Text("\n").join(filter(None, lines)), (0, 0, 1, 4), expand=False), width=width
    )
