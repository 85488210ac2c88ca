"""`tieout ask`: a cited, checked answer to a question."""

from typing import Annotated

import typer

from tieout.answers.shapes import AnswerJson
from tieout.answers.tasks import AnswerQuestion
from tieout.cli.output import CompanyArgument, JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.cli.waiting import waits_told
from tieout.filings.store import all_filings_of
from tieout.render.terminal.answers import print_answer
from tieout.runtime.client import client_of

app = typer.Typer()


@app.command(epilog='Example: tieout ask AAPL "Why did Services gross margin rise?"')
def ask(
    company: CompanyArgument,
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help="In plain words.")],
    as_json: JsonFlag = False,
) -> None:
    """Answer a question from a company's filings and financials."""
    with opened() as (settings, db), client_of(settings, db) as store:
        with (
            console(stderr=True).status("Reading the filings"),
            waits_told(db, [AnswerQuestion.type]),
        ):
            answer = store.ask(company, " ".join(question))
        stored = db.run(all_filings_of, store.company(company).cik)
    filings = {filing.accession: filing for filing in stored}
    if as_json:
        print_json(AnswerJson.of(answer))
    else:
        print_answer(console(), answer, filings, company)
