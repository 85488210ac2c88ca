"""Insiders' trading as cited claims. Code writes them from the store, so no model is called."""

from collections.abc import Iterable

from tieout.db import Connection
from tieout.filings import parses
from tieout.ownership import wording
from tieout.ownership.models import InsiderActivity, InsiderTransaction
from tieout.ownership.wording import InsiderSentence
from tieout.research.models import Citation, Claim

_MOST_CITED = 5


def insider_claims(conn: Connection, activity: InsiderActivity) -> tuple[Claim, ...]:
    """A few lines on the last twelve months. None until some filing has been read."""
    sentences = wording.in_brief(activity) if activity.filings else []
    return tuple(claim_of(conn, sentence) for sentence in sentences)


def claim_of(conn: Connection, sentence: InsiderSentence) -> Claim:
    return Claim(sentence.text, citations_of(conn, sentence.transactions))


def citations_of(conn: Connection, rows: Iterable[InsiderTransaction]) -> tuple[Citation, ...]:
    """A total may rest on hundreds of rows, so the largest of each of a few filings is cited."""
    largest: dict[int, InsiderTransaction] = {}
    for row in sorted(rows, key=lambda each: each.value or 0, reverse=True):
        if row.filing.parse_id:
            largest.setdefault(row.filing.parse_id, row)
    cited = {(parse_id, row.block_id): row for parse_id, row in [*largest.items()][:_MOST_CITED]}
    blocks = parses.blocks(conn, cited)
    return tuple(
        Citation(row.filing.accession or "", *place, blocks[place].text)
        for place, row in cited.items()
    )
