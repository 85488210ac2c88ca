"""A small invented MD&A, as a writer is given it."""

from datetime import date

from tests.support.documents import document, fact, item, table
from tests.support.stored import ACME
from tieout.filings.models import Filing
from tieout.parsing import parse
from tieout.research.models import Citation, Stage, Subject
from tieout.research.writers.protocol import Assignment, Passage

FILING = Filing(ACME.cik, "0009900001-25-000001", "10-K", date(2025, 2, 1), date(2024, 12, 31))
SALES = "Net sales increased 20% to $120 million in 2024 on higher demand for valves."
PLANT = "The Company closed its Ohio foundry and moved casting to a supplier in Mexico."
REVENUE = table(
    ["(in millions)", "2024", "2023"],
    [
        "Net sales",
        fact("us-gaap:Revenues", "120", "2024-01-01/2024-12-31"),
        fact("us-gaap:Revenues", "100", "2023-01-01/2023-12-31"),
    ],
)


def assignment_of(*parts, most_claims=4):
    mdna = item("7", "Management's Discussion and Analysis", *parts)
    parsed = parse(document("10-K", mdna, company=ACME.name))
    passages = tuple(
        Passage(
            block.text,
            (Citation(FILING.accession, 1, block.id, block.text),),
            " › ".join(block.path),
            FILING,
            Subject.RESULTS,
            block,
        )
        for block in parsed.blocks_of(parsed.section("7"))
    )
    about = (Stage.SECTION, Subject.RESULTS, "Results", ACME, FILING)
    return Assignment(*about, passages, most_claims, lambda _: parsed)


def texts(draft):
    return [claim.text for claim in draft.claims]


def asked(chat):
    return chat["messages"][-1]["content"]
