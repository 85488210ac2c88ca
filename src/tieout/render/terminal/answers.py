"""An answer, with the passages that it cites."""

import shlex
from collections.abc import Iterator, Mapping

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from tieout.answers.models import Answer
from tieout.filings.models import Filing
from tieout.render.terminal.text import bullets, inert, inert_lines, print_source, reading_width


def print_answer(out: Console, answer: Answer, filings: Mapping[str, Filing], company: str) -> None:
    """`filings` are by accession, and `company` is as it was typed."""
    width = reading_width(out)
    cited = dict.fromkeys(citation for claim in answer.claims for citation in claim.citations)
    accessions = dict.fromkeys(citation.accession for citation in cited)
    numbers = {accession: number for number, accession in enumerate(accessions, 1)}
    body = bullets(_points(answer, numbers)) if answer.is_answered else inert_lines(answer.verdict)
    out.print(body, width=width)
    out.print(inert_lines(f"\n{answer.byline}. {answer.notice}".rstrip(), "dim"), width=width)
    if not answer.is_answered:
        search = shlex.join(["tieout", "search", answer.question, "--company", company])
        out.print(inert(f"To read the closest passages: {search}", "dim"), soft_wrap=True)
    unseen = [c for c in cited if not any(c.quote in claim.text for claim in answer.claims)]
    for accession, number in numbers.items():
        print_source(out, number, filings[accession])
        for quote in (citation.quote for citation in unseen if citation.accession == accession):
            out.print(Padding.indent(inert_lines(f"“{quote}”", "dim"), 4), width=width)


def _points(answer: Answer, numbers: Mapping[str, int]) -> Iterator[Text]:
    for claim in answer.claims:
        topic = inert(claim.topic and f"{claim.topic}: ", "bold")
        marks = "".join(dict.fromkeys(f"[{numbers[c.accession]}]" for c in claim.citations))
        yield Text.assemble(topic, inert_lines(claim.text), " ", (marks, "cyan"))
    for figure in answer.figures:
        source = inert(f"{figure.provenance} ({figure.accession})", "dim")
        yield Text.assemble(inert(f"{figure.label}: {figure.text}. "), source)
