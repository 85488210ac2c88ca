"""`tieout search`: passages of the stored filings."""

from typing import Annotated

import typer

from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.queries.shapes.search import SearchJson
from tieout.render.terminal.search import print_hit
from tieout.render.terminal.text import inert
from tieout.runtime.client import client_of
from tieout.search.searcher import MOST_HITS

app = typer.Typer()


@app.command(epilog="Example: tieout search 'who makes the chips' --company NVDA --form 10-K")
def search(
    query: Annotated[
        list[str],
        typer.Argument(metavar="QUERY", help='Words or a question. "Quote" an exact phrase.'),
    ],
    company: Annotated[str | None, typer.Option(help="A ticker, a CIK or a name.")] = None,
    form: Annotated[str | None, typer.Option(help="Such as 10-K, 20-F or DEF 14A.")] = None,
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
        print_json(SearchJson.of(results))
        return
    for number, hit in enumerate(results.hits, 1):
        print_hit(console(), number, hit)
    if remark := results.notice if results.hits else f"Nothing matches. {results.notice}":
        console(stderr=True).print(inert(remark.strip(), "dim"))
