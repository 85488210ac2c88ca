"""An answer, with its working and the passages that it cites."""

import shlex
from collections.abc import Iterable, Iterator, Mapping

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tieout.answers.models import Absence, Answer, AnswerTable, Calculation
from tieout.filings.models import Filing
from tieout.render.terminal.text import bullets, inert, inert_lines, print_source, reading_width
from tieout.research.models import Claim


def print_answer(out: Console, answer: Answer, filings: Mapping[str, Filing], company: str) -> None:
    """`filings` are by accession, and `company` is as it was typed."""
    width, calculation = reading_width(out), answer.calculation
    claims = [*answer.sentences, *answer.closest]
    cited = dict.fromkeys(c for claim in claims for c in claim.citations if c.accession in filings)
    accessions = dict.fromkeys(citation.accession for citation in cited)
    numbers = {accession: number for number, accession in enumerate(accessions, 1)}

    def section(title: str, points: Iterable[Text]) -> None:
        if points := list(points):
            out.print(inert_lines(f"\n{title}", "bold"))
            out.print(bullets(points), width=width)

    if not answer.is_answered:
        out.print(inert_lines(answer.verdict), width=width)
    if calculation and calculation.table:
        if calculation.lead:
            out.print(inert_lines(f"{calculation.lead}\n"), width=width)
        out.print(_table(calculation.table))
    if points := [*_claims(answer.sentences, numbers), *_figures(answer)]:
        out.print(bullets(points), width=width)
    if calculation:
        section("Working", map(inert, _working(calculation)))
        section("Sources", _sources(calculation))
        section("Note", map(inert, calculation.remarks))
    section("Nearest questions that have a figure", map(inert, answer.readings))
    section("Closest passages", _claims(answer.closest, numbers))
    section("Steps", map(inert, answer.steps))
    out.print(inert_lines(f"\n{answer.byline}. {answer.notice}".rstrip(), "dim"), width=width)
    if answer.absence in (Absence.NOT_FOUND, Absence.NOT_UNDERSTOOD):
        search = shlex.join(["tieout", "search", answer.question, "--company", company])
        out.print(inert(f"To read more passages: {search}", "dim"), soft_wrap=True)
    unseen = [c for c in cited if not any(c.quote in claim.text for claim in claims)]
    for accession, number in numbers.items():
        print_source(out, number, filings[accession])
        for quote in (citation.quote for citation in unseen if citation.accession == accession):
            out.print(Padding.indent(inert_lines(f"“{quote}”", "dim"), 4), width=width)


def _claims(claims: Iterable[Claim], numbers: Mapping[str, int]) -> Iterator[Text]:
    for claim in claims:
        topic = inert(claim.topic and f"{claim.topic}: ", "bold")
        cited = (citation for citation in claim.citations if citation.accession in numbers)
        marks = "".join(dict.fromkeys(f"[{numbers[c.accession]}]" for c in cited))
        yield Text.assemble(topic, inert_lines(claim.text), " ", (marks, "cyan"))


def _figures(answer: Answer) -> Iterator[Text]:
    if not (answer.calculation and answer.calculation.table):
        yield from (inert(f"{figure.label}: {figure.text}.") for figure in answer.figures)


def _working(calculation: Calculation) -> list[str]:
    if len(calculation.expressions) == 1:
        return [f"Read as {calculation.expressions[0]}", *calculation.working]
    return list(calculation.working)


def _sources(calculation: Calculation) -> Iterator[Text]:
    for source in calculation.sources:
        place = inert(f"{source.provenance} {source.accession}", "dim")
        yield Text.assemble(inert(f"{source.label}: {source.text}. "), place)


def _table(answered: AnswerTable) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("")
    for column in answered.columns:
        table.add_column(inert(column), justify="right")
    for row in answered.rows:
        table.add_row(inert(row.label), *(inert(cell.text if cell else "") for cell in row.cells))
    return table
