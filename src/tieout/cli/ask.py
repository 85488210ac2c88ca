"""`tieout ask`: a cited, checked answer to a question."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Annotated

import typer
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tieout.answers.models import Answer
from tieout.cli.output import CompanyArgument, JsonFlag, console, print_json
from tieout.cli.search import WIDEST, printable
from tieout.cli.store import opened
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
        with console(stderr=True).status("Reading the filings"):
            answer = store.ask(company, " ".join(question))
        filings = {filing.accession: filing for filing in store.filings(company)}
    if as_json:
        print_json(answer.as_json())
        return
    out = console()
    width = min(out.width, WIDEST)
    cited = dict.fromkeys(citation for claim in answer.claims for citation in claim.citations)
    accessions = dict.fromkeys(citation.accession for citation in cited)
    numbers = {accession: number for number, accession in enumerate(accessions, 1)}
    for renderable in _body(answer, numbers):
        out.print(renderable, width=width)
    if not answer.is_answered:
        search = shlex.join(["tieout", "search", answer.question, "--company", company])
        out.print(printable(f"To read the closest passages: {search}", "dim"), soft_wrap=True)
    unseen = [c for c in cited if not any(c.quote in claim.text for claim in answer.claims)]
    for accession, number in numbers.items():
        filing = filings[accession]
        link = f": {filing.sec_url}" if filing.is_on_edgar else ""
        out.print(printable(f"[{number}] {filing.label}{link}"), soft_wrap=True)
        for quote in (citation.quote for citation in unseen if citation.accession == accession):
            out.print(Padding.indent(printable(f"“{quote}”", "dim"), 4), width=width)


def _body(answer: Answer, numbers: Mapping[str, int]) -> Iterator[RenderableType]:
    bullets = Table.grid(padding=(0, 1))
    bullets.add_column()
    bullets.add_column(overflow="fold")
    for claim in answer.claims:
        topic = printable(claim.topic and f"{claim.topic}: ", "bold")
        marks = "".join(dict.fromkeys(f"[{numbers[c.accession]}]" for c in claim.citations))
        bullets.add_row("•", Text.assemble(topic, printable(claim.text), " ", (marks, "cyan")))
    for figure in answer.figures:
        source = printable(f"{figure.provenance} ({figure.accession})", "dim")
        bullets.add_row("•", Text.assemble(f"{figure.label}: {figure.text}. ", source))
    yield bullets if answer.is_answered else printable(answer.verdict)
    yield printable(f"\n{answer.byline}. {answer.notice}".rstrip(), "dim")
