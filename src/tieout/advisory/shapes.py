"""A note as other programs are given it."""

from tieout.advisory.messages import Recommendation, Signal, Wire, milliseconds
from tieout.advisory.models import AdvisoryNote


class Ready(Wire):
    """The payload of `llm.advisory.ready`."""

    job_id: int
    symbol: str
    note_id: int
    content: str
    provider: str
    model_id: str
    created_at: int
    ts: int


class Quote(Wire):
    accession: str
    quote: str


class CitedClaim(Wire):
    text: str
    citations: list[Quote]


class WholeNote(Ready):
    byline: str
    claims: list[CitedClaim]
    signal: Signal | None
    recommendation: Recommendation | None


def ready(note: AdvisoryNote) -> Ready:
    # A feed that says BRK.B looks for BRK.B in the answer.
    message = note.signal or note.recommendation
    created_at = milliseconds(note.created_at)
    return Ready(
        job_id=note.job_id,
        symbol=message.symbol if message else note.symbol,
        note_id=note.id,
        content=note.content,
        provider=note.provider,
        model_id=note.model_id,
        created_at=created_at,
        ts=created_at,
    )


def whole(note: AdvisoryNote) -> WholeNote:
    claims = [
        CitedClaim(
            text=f"{claim.topic}: {claim.text}" if claim.topic else claim.text,
            citations=[Quote(accession=c.accession, quote=c.quote) for c in claim.citations],
        )
        for claim in note.claims
    ]
    return WholeNote(
        **dict(ready(note)),
        byline=note.byline,
        claims=claims,
        signal=note.signal,
        recommendation=note.recommendation,
    )
