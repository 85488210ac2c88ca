"""The model's part of a note: a claim or two that relate the inputs, each checked against them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from tieout.advisory.providers import STAGE
from tieout.advisory.writing import market
from tieout.advisory.writing.checks import Checks
from tieout.advisory.writing.inputs import Inputs
from tieout.filings.models import Filing
from tieout.inference.client import Inference
from tieout.inference.models import Prompt, Reply, TooLongError, UnusableReplyError
from tieout.logs import log
from tieout.research.models import Claim, Subject
from tieout.research.writers.checks import Rejected
from tieout.research.writers.model import prompting
from tieout.research.writers.protocol import REMOVED, Passage

_MOST_CLAIMS = 2
# Where a passage is from that is from no filing.
_FEED = Filing(0, "", "market data", date.min)


@dataclass(frozen=True)
class Commentary:
    claims: tuple[Claim, ...] = ()
    dropped: int = 0
    prompt: Prompt | None = None
    reply: Reply | None = None
    """None, although there was a prompt, when the model gave no usable one."""


def comment(inputs: Inputs, inference: Inference | None) -> Commentary:
    passages = list(_passages(inputs))
    if inference is None or not passages:
        return Commentary()
    return _relating(passages, inputs, inference)


def _relating(passages: Sequence[Passage], inputs: Inputs, inference: Inference) -> Commentary:
    prompt = Prompt(
        system="\n\n".join(map(inference.prompts.text, ("claims", STAGE))),
        user=f"Company: {prompting.one_line(inputs.name)}\n{prompting.numbered(passages)}\n"
        + "There is no market signal.\n" * (inputs.tracked.signal is None)
        + f"Write at most {_MOST_CLAIMS} claims.",
        schema=prompting.schema(_MOST_CLAIMS, len(passages)),
    )
    cik = inputs.company.cik if inputs.company else None
    try:
        reply = inference.complete(STAGE, prompt, cik=cik, accept=prompting.proposals)
    except TooLongError:
        if len(passages) == 1:
            raise
        # The signal and the weightiest inputs come first, and a note has room for little more.
        return _relating(passages[: len(passages) // 2], inputs, inference)
    except UnusableReplyError as error:
        log.warning("no usable reply", stage=STAGE, error=error)
        return Commentary(prompt=prompt)
    made = list(dict.fromkeys(prompting.proposals(reply.text)))[:_MOST_CLAIMS]
    checks = Checks(inputs, passages)
    claims = tuple(filter(None, (_checked(proposal, passages, checks) for proposal in made)))
    return Commentary(claims, len(made) - len(claims), prompt, reply)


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


def _checked(
    proposal: prompting.Proposal, passages: Sequence[Passage], checks: Checks
) -> Claim | None:
    text = prompting.plain_text(proposal)
    if fault := prompting.fault_in(proposal, len(passages)):
        result: Claim | Rejected = Rejected((fault,))
    else:
        result = checks.tie_out(text, [passages[number - 1] for number in proposal.passages])
    if isinstance(result, Claim):
        return result
    log.info("claim dropped", claim=text, fault=" ".join(result.reasons))
    return None
