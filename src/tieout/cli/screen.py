"""`tieout screen` and `tieout compare`."""

from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.output import AsOfOption, JsonFlag, console, out_option, print_json, write_file
from tieout.cli.store import opened
from tieout.market import terms
from tieout.queries.market import MarketQueries
from tieout.queries.shapes.market import PeerReviewJson, ScreenJson
from tieout.render.sheets.market import review_file, screen_file
from tieout.render.terminal.market import print_review, print_screen
from tieout.runtime import market

app = typer.Typer()

_ROWS_IN_A_TABLE = 50

_Show = Annotated[
    list[str] | None,
    typer.Option("--show", metavar="EXPR", help="A column: a metric or an expression. Repeat it."),
]
_Annual = Annotated[
    bool, typer.Option("--annual", help="The last fiscal year, and not the last twelve months.")
]
_Out = Annotated[Path | None, out_option(".csv", ".xlsx", described=".csv or .xlsx")]


@app.command(epilog='Example: tieout screen "revenue_growth > 0.2 and free_cash_flow_margin > 0.1"')
def screen(
    condition: Annotated[
        str, typer.Argument(metavar="CONDITION", help="Over the terms of `tieout metrics`.")
    ],
    show: _Show = None,
    sort: Annotated[
        str | None,
        typer.Option(
            metavar="EXPR", help="Largest first; a minus turns it.", show_default="revenue"
        ),
    ] = None,
    annual: _Annual = False,
    as_of: AsOfOption = None,
    watchlist: Annotated[bool, typer.Option("--watchlist", help="Only watched companies.")] = False,
    industry: Annotated[
        str | None, typer.Option(help="The start of an SEC industry code, or words of its name.")
    ] = None,
    currency: Annotated[str, typer.Option(help="That of the sums in the condition.")] = "USD",
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="How many rows.", show_default="50 in a table, else all"),
    ] = None,
    out: _Out = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the companies for which a condition holds."""
    terms.read(condition)  # a mistake is told before the store is started
    with opened() as (_, db):
        result = MarketQueries(db).screen(
            condition,
            show=show or (),
            sort=sort,
            annual=annual,
            as_of=as_of,
            watchlist=watchlist,
            industry=industry,
            currency=currency,
            limit=limit or (None if out or as_json else _ROWS_IN_A_TABLE),
        )
    if out:
        write_file(out, screen_file(result, out.suffix))
    if as_json:
        print_json(ScreenJson.of(result))
    elif not out:
        print_screen(console(), result)


@app.command(epilog="Example: tieout compare NVDA TXN MRVL --show gross_margin")
def compare(
    companies: Annotated[
        list[str],
        typer.Argument(
            metavar="COMPANY...", help="Tickers, CIKs or names. For one, peers are proposed."
        ),
    ],
    show: _Show = None,
    annual: _Annual = False,
    as_of: AsOfOption = None,
    inputs: Annotated[
        bool, typer.Option("--inputs", help="Print the working of each sign.")
    ] = False,
    out: _Out = None,
    as_json: JsonFlag = False,
) -> None:
    """Line companies up by calendar period, and show the first one's warning signs."""
    terms.read_all(show or ())
    with opened() as (settings, db):
        if absent := market.absent(db, companies):
            from tieout.cli.waiting import ask_identity_once  # every job's code

            ask_identity_once(settings)
            with console(stderr=True).status("Fetching figures from EDGAR"):
                ciks = market.fetch(settings, db, absent)
            companies = [str(ciks.get(typed, typed)) for typed in companies]
        review = MarketQueries(db).compare(*companies, show=show or (), annual=annual, as_of=as_of)
    if out:
        write_file(out, review_file(review, out.suffix))
    if as_json:
        print_json(PeerReviewJson.of(review))
    elif not out:
        print_review(console(), review, with_inputs=inputs)
