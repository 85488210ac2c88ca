"""The model's part of a note: a claim or two that relate the inputs, each checked against them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from tieout.advisory.providers import STAGE
from tieout.advisory.writing import market
from tieout.advisory.writing.checks import NoteChecks
from tieout.advisory.writing.inputs import Inputs
from tieout.filings.models import Filing
from tieout.inference.client import Inference
from tieout.inference.models import Prompt, Reply, TooLongError, UnusableReplyError
from tieout.research.models import Claim, Drop, Subject
from tieout.research.writers.model.drafting import Accepted, Drafting, Failure, Question
from tieout.research.writers.protocol import REMOVED, Passage

_MOST_CLAIMS = 2
# Where a passage is from that is from no filing.
_FEED = Filing(0, "", "market data", date.min)


@dataclass(frozen=True)
class Commentary:
    claims: tuple[Claim, ...] = ()
    drops: tuple[Drop, ...] = ()
    prompt: Prompt | None = None
    reply: Reply | None = None
    """None, although there was a prompt, when the model gave no usable one."""


def comment(inputs: Inputs, inference: Inference | None) -> Commentary:
    passages = list(_passages(inputs))
    if inference is None or not passages:
        return Commentary()
    question = Question(
        stage=STAGE,
        task=inference.prompts.text(STAGE),
        company=inputs.name,
        cik=inputs.company.cik if inputs.company else None,
        about={
            "As of": str(max((filing.filed for filing in inputs.filings.values()), default="")),
            "Market signal": "" if inputs.tracked.signal else "none",
        },
        most_claims=_MOST_CLAIMS,
    )
    return _relating(passages, Drafting(inference, question, NoteChecks(inputs, passages).vet))


def _relating(passages: Sequence[Passage], drafting: Drafting) -> Commentary:
    """A claim that fails needs no stand-in, since the note states its inputs anyway."""
    try:
        results = drafting.answer(passages)
    except TooLongError:
        if len(passages) == 1:
            raise
        # The signal and the weightiest inputs come first, and a note has room for little more.
        return _relating(passages[: len(passages) // 2], drafting)
    except UnusableReplyError as error:
        drafting.note_fault(error)
        return Commentary(prompt=drafting.prompt(passages))
    claims = tuple(result.claim for result in results if isinstance(result, Accepted))
    drops = tuple(Drop(r.text, r.reason) for r in results if isinstance(r, Failure))
    return Commentary(claims, drops, drafting.prompt(passages), drafting.replies[0])


def _passages(inputs: Inputs) -> Iterator[Passage]:
    signal, advice = inputs.tracked.signal, inputs.tracked.recommendation
    said = [market.signal(inputs.tracked.symbol, signal)] if signal else []
    if advice:
        said.append(f"{market.recommendation(advice, signal)} {market.rationale(advice) or ''}")
    for text in said:
        yield Passage(text, (), "From the trading model", _FEED, Subject.OVERVIEW)
    changes = [change.claim for change in inputs.changes]
    removed = [change.claim for change in inputs.changes if change.is_removal]
    for claim in filter(None, (inputs.financials, *inputs.flags, *changes, *inputs.reasons)):
        filing = inputs.filings[claim.citations[0].accession]
        place = ", ".join(filter(None, (filing.label, claim.topic)))
        context = REMOVED if claim in removed else place
        yield Passage(claim.text, claim.citations, context, filing, Subject.OVERVIEW, claim=claim)
