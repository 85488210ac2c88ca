"""The model's part of a note: a claim or two that relate the inputs, each checked against them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from tieout import checking
from tieout.advisory.models import Tracked
from tieout.advisory.providers import STAGE
from tieout.advisory.writing import market
from tieout.advisory.writing.inputs import Inputs
from tieout.filings.models import Filing
from tieout.inference.client import Inference
from tieout.inference.models import Prompt, Reply, UnusableReplyError
from tieout.logs import log
from tieout.research.model_writer import exchange, support
from tieout.research.models import Claim, Subject, Tick
from tieout.research.writer import REMOVED, Passage

_MOST_CLAIMS = 2
# Where a passage is from that is from no filing.
_FEED = Filing(0, "", "market data", date.min)
# Words that relate one passage to another, and that no passage need contain.
_LINKS = """
    agrees aligns consistent line supports backs fits matches despite although though however
    against contrary contrasts conflicts cuts runs counter bullish bearish positive negative strong
    weak signal growth filings
"""
_OF_THE_SIGNAL = re.compile(r"\b(signals?|scores?|bullish|bearish)\b", re.I)
_OF_THE_RECOMMENDATION = re.compile(r"\brecommend|\b(buy|sell|hold)\b", re.I)
_DIRECTION = re.compile(r"\b(long|short|neutral|bullish|bearish)\b(?![- ](term|lived))", re.I)
_ACTION = re.compile(r"\b(buy|sell|hold)(?:ing)?\b", re.I)
_SAME_AS = {"bullish": "long", "bearish": "short"}
_DECIMAL = re.compile(r"(?<![\w.,$])[-−–+]?[0-9]*\.[0-9]+(?![0-9%])")


@dataclass(frozen=True)
class Commentary:
    claims: tuple[Claim, ...] = ()
    dropped: int = 0
    prompt: Prompt | None = None
    reply: Reply | None = None
    """None, although there was a prompt, when the model gave no usable one."""


def comment(inputs: Inputs, inference: Inference) -> Commentary:
    passages = list(_passages(inputs))
    if not passages:
        return Commentary()
    name = inputs.company.name if inputs.company else inputs.tracked.symbol
    prompt = Prompt(
        system="\n\n".join(map(inference.prompts.text, ("claims", STAGE))),
        user=f"Company: {exchange.one_line(name)}\n{exchange.numbered(passages)}\n"
        + "There is no market signal.\n" * (inputs.tracked.signal is None)
        + f"Write at most {_MOST_CLAIMS} claims.",
        schema=exchange.schema(_MOST_CLAIMS, len(passages)),
    )
    cik = inputs.company.cik if inputs.company else None
    try:
        reply = inference.complete(STAGE, prompt, cik=cik, accept=exchange.proposals)
    except UnusableReplyError as error:
        log.warning("no usable reply", stage=STAGE, error=error)
        return Commentary(prompt=prompt)
    made = list(dict.fromkeys(exchange.proposals(reply.text)))[:_MOST_CLAIMS]
    checked = [_checked(proposal, passages, inputs.tracked, name) for proposal in made]
    claims = tuple(filter(None, checked))
    return Commentary(claims, len(made) - len(claims), prompt, reply)


def _passages(inputs: Inputs) -> Iterator[Passage]:
    symbol, signal, advice = (t := inputs.tracked).symbol, t.signal, t.recommendation
    said = [market.signal(symbol, signal)] if signal else []
    if advice:
        said.append(f"{market.recommendation(advice, signal)} {market.rationale(advice) or ''}")
    for text in said:
        yield Passage(text, (), "From the trading model", _FEED, Subject.OVERVIEW)
    for claim in filter(None, (inputs.financials, *inputs.flags, *inputs.changes, *inputs.reasons)):
        filing = inputs.filings[claim.citations[0].accession]
        place = ", ".join(filter(None, (filing.label, claim.topic)))
        context = REMOVED if claim.topic.startswith("Removed from") else place
        yield Passage(claim.text, claim.citations, context, filing, Subject.OVERVIEW, claim=claim)


def _checked(
    proposal: exchange.Proposal, passages: Sequence[Passage], tracked: Tracked, name: str
) -> Claim | None:
    text = exchange.plain_text(proposal)
    cited = [passages[n - 1] for n in proposal.passages if 1 <= n <= len(passages)]
    feed = [passage for passage in passages if passage.filing is _FEED]
    # The note shows the market messages anyway, so a claim may draw on them without citing them.
    evidence = list(dict.fromkeys(cited + feed))
    fault = (
        exchange.fault_in(proposal, len(passages))
        or _misstatement(text, tracked, evidence)
        or support.fault_in(text, cited, " ".join([name, _LINKS, *_stances(tracked)]))
    )
    check = checking.Checker({}).check(text, [checking.Passage(p.text) for p in evidence])
    if fault or not check.passed:
        log.info("claim dropped", claim=text, fault=fault or check.faults[0].reason)
        return None
    citations = tuple(dict.fromkeys(c for passage in cited for c in passage.citations))
    return Claim(text, citations, tuple(_tick(mark, cited) for mark in check.figures))


def _stances(tracked: Tracked) -> Iterator[str]:
    yield tracked.symbol
    if tracked.signal:
        yield tracked.signal.direction
    if tracked.recommendation:
        yield f"recommendation {tracked.recommendation.action}"


def _misstatement(text: str, tracked: Tracked, evidence: Sequence[Passage]) -> str | None:
    """What a checker of filings does not look for: a stance or a sign that the feed did not give."""
    filed = " ".join(passage.text for passage in evidence if passage.filing is not _FEED).lower()
    signal, advice = tracked.signal, tracked.recommendation

    def own_words(pattern: re.Pattern[str], of: str) -> set[str]:
        """A company may itself sell, hold or make signals."""
        return {match[0].lower() for match in pattern.finditer(of) if match[0].lower() not in filed}

    if signal is None and own_words(_OF_THE_SIGNAL, text):
        return "There is no signal."
    if advice is None and own_words(_OF_THE_RECOMMENDATION, text):
        return "There is no recommendation."
    directions = {_SAME_AS.get(word, word) for word in own_words(_DIRECTION, text)}
    if directions - {signal and signal.direction}:
        return "The signal does not point that way."
    if {word.removesuffix("ing") for word in own_words(_ACTION, text)} - {advice and advice.action}:
        return "That is not the recommendation."
    given = _decimals(" ".join(passage.text for passage in evidence))
    if any(-number in given for number in _decimals(text) - given):
        return "A figure has the wrong sign."
    return None


def _decimals(text: str) -> set[float]:
    return {float(re.sub("[−–]", "-", number)) for number in _DECIMAL.findall(text)}


def _tick(mark: checking.Mark, cited: Sequence[Passage]) -> Tick:
    """A figure that was copied from a checked claim keeps that claim's working and source."""
    for claim in filter(None, (passage.claim for passage in cited)):
        for tick in claim.ticks:
            if claim.text[tick.start : tick.end] == mark.text:
                return replace(tick, start=mark.start, end=mark.end)
    is_derived = mark.verdict is checking.Verdict.DERIVED
    return Tick(mark.start, mark.end, mark.working or "As the note's inputs state it", is_derived)
