"""An answer with no model: the sentences that bear most on the question, word for word."""

from collections.abc import Sequence

from tieout.research.excerpts import excerpts
from tieout.research.models import Claim
from tieout.research.tying import Tying
from tieout.research.writer import Assignment
from tieout.search.models import Hit


def claims(hits: Sequence[Hit], assignment: Assignment) -> tuple[Claim, ...]:
    best = {(hit.parse_id, hit.block_id) for hit in hits}
    found = [
        e for e in excerpts(assignment.passages) if (e.citations[0].parse_id, e.block.id) in best
    ]
    tying = Tying(assignment)
    return tuple(tying.quotation(e.text, e.citations) for e in found[: assignment.most_claims])
