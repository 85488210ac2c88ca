"""Chooses the sentences that fit in a note, and sets them as text with their sources."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum

from tieout.advisory.models import DISCLAIMER, NoteDraft
from tieout.advisory.policy import Policy
from tieout.advisory.providers import model_of
from tieout.advisory.writing import market
from tieout.advisory.writing.commentary import Commentary
from tieout.advisory.writing.inputs import FilingChange, Inputs
from tieout.filings.models import Filing, FilingState
from tieout.research.models import Claim
from tieout.research.writers.quoting.informativeness import likeness
from tieout.text.printable import printable_line

WORD_LIMIT = 150
"""A note has fewer words than this, its sources and disclaimer included."""
_LONGEST_CHANGE, _LONGEST_BESIDE_A_MODEL = 45, 28
_WORDS_IN_A_HEADING = 16
_SAME_SENTENCE = 0.7


class _Place(IntEnum):
    """In reading order, each a paragraph."""

    MARKET = 0
    COMMENTARY = 1
    FILINGS = 2


_Sentence = tuple[_Place, Claim]


def compose(inputs: Inputs, commentary: Commentary, policy: Policy) -> NoteDraft:
    chosen: list[_Sentence] = []
    for sentence in _by_importance(inputs, commentary.claims):
        longer = sorted([*chosen, sentence], key=lambda each: each[0])
        if not _repeats(sentence, chosen) and _words(_set(longer, inputs.filings)) < WORD_LIMIT:
            chosen = longer
    prompt, reply = commentary.prompt, commentary.reply
    model = reply.model if reply else model_of(policy)
    by_model = sum(place is _Place.COMMENTARY for place, _ in chosen)
    return NoteDraft(
        symbol=inputs.tracked.symbol,
        cik=inputs.company.cik if inputs.company else None,
        content=_set(chosen, inputs.filings),
        claims=tuple(claim for _, claim in chosen),
        signal=inputs.tracked.signal,
        recommendation=inputs.tracked.recommendation,
        provider=reply.provider if reply else policy.provider,
        model_id=model,
        byline=_byline(commentary, model, by_model),
        prompt=f"{prompt.system}\n\n{prompt.user}" if prompt else "",
        reply=reply.text if reply else "",
    )


def _by_importance(inputs: Inputs, commentary: Sequence[Claim]) -> Iterator[_Sentence]:
    """Each is kept whole or left out, since half a sentence can say the opposite."""
    signal, advice = inputs.tracked.signal, inputs.tracked.recommendation
    yield _Place.MARKET, Claim(market.signal(inputs.tracked.symbol, signal), ())
    yield _Place.MARKET, Claim(market.recommendation(advice, signal), ())
    for claim in _essentials(inputs):
        yield _Place.FILINGS, claim
    longest = _LONGEST_BESIDE_A_MODEL if commentary else _LONGEST_CHANGE
    changes = [_in_brief(change, longest) for change in inputs.changes]
    yield from ((_Place.FILINGS, claim) for claim in changes[:1])
    yield from ((_Place.COMMENTARY, claim) for claim in commentary[:1])
    if rationale := market.rationale(advice):
        yield _Place.MARKET, Claim(rationale, ())
    yield from ((_Place.COMMENTARY, claim) for claim in commentary[1:])
    yield from ((_Place.FILINGS, claim) for claim in changes[1:])


def _essentials(inputs: Inputs) -> Iterator[Claim]:
    """The latest financials and the flags, or else what is missing."""
    if not any(filing.state is FilingState.STORED for filing in inputs.filings.values()):
        yield Claim(f"No filings are stored for {inputs.tracked.symbol}.", ())
        return
    if inputs.insider_buying:
        yield inputs.insider_buying
    yield inputs.financials or Claim("Its latest filings have no XBRL financials.", ())
    if inputs.flags:
        # With the date, since a flag may be years old and long since put right.
        kinds = ", ".join(
            f"{flag.topic.lower()} (filed {inputs.filings[flag.citations[0].accession].filed})"
            for flag in inputs.flags
        )
        citations = tuple(citation for flag in inputs.flags for citation in flag.citations)
        yield Claim(f"Flagged: {kinds}.", citations)
    if not inputs.is_researched:
        yield Claim("Its filings have not been researched yet, so no changes are given.", ())


def _in_brief(change: FilingChange, longest: int) -> Claim:
    """One that is too long to quote is named by its heading."""
    if _words(change.claim.text) <= longest:
        return change.claim
    heading = market.first_words(change.heading.removesuffix("."), _WORDS_IN_A_HEADING)
    return replace(change.claim, text=f"a passage under “{heading}”.", ticks=(), changed=())


def _repeats(sentence: _Sentence, chosen: Sequence[_Sentence]) -> bool:
    place, claim = sentence
    return any(
        claim.text in other.text or likeness(claim.text, other.text) > _SAME_SENTENCE
        for at, other in chosen
        if _Place.COMMENTARY in (place, at) or place is at is _Place.FILINGS
    )


def _set(sentences: Sequence[_Sentence], filings: Mapping[str, Filing]) -> str:
    cited = dict.fromkeys(c.accession for _, claim in sentences for c in claim.citations)
    marks = {accession: f"[{number}]" for number, accession in enumerate(cited, 1)}
    paragraphs = [
        " ".join(_marked(claim, marks) for at, claim in sentences if at is place)
        for place in _Place
    ]
    sources = "\n".join(
        f"{mark} {filings[accession].form_name} filed {filings[accession].filed}, {accession}"
        for accession, mark in marks.items()
    )
    return "\n\n".join(filter(None, [*paragraphs, sources, DISCLAIMER]))


def _marked(claim: Claim, marks: Mapping[str, str]) -> str:
    is_quoted = any(claim.text in citation.quote for citation in claim.citations)
    text = printable_line(claim.text)
    words = (
        claim.topic and f"{claim.topic}:",
        f"“{text}”" if is_quoted else text,
        "".join(dict.fromkeys(marks[citation.accession] for citation in claim.citations)),
    )
    return " ".join(filter(None, words))


def _words(text: str) -> int:
    return len(text.split())


def _byline(commentary: Commentary, model: str, by_model: int) -> str:
    said = "Written by code from the market messages and the stored filings."
    if commentary.prompt is None:
        return said
    if commentary.reply is None:
        return f"{said} The model {model} gave no usable reply."
    added = "the second paragraph, which was checked against them" if by_model else "nothing"
    drops = commentary.drops
    failed = f" Claims dropped by the check: {len(drops)}." if drops else ""
    return f"{said} The model {model} added {added}.{failed}"
