"""Whether a model's claim agrees with a note's inputs: the market messages and the filings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from tieout import checking
from tieout.advisory.writing.inputs import Inputs
from tieout.core.amounts.models import Unit
from tieout.core.amounts.prose import amounts_in
from tieout.research.models import AS_STATED, Citation, Claim, Tick
from tieout.research.writers.checks import Rejected
from tieout.research.writers.model import support
from tieout.research.writers.model.drafting import Accepted, Failure
from tieout.research.writers.model.replies import Proposal
from tieout.research.writers.protocol import Passage

_STANCE = (
    r"(?:(?:the|a|this|its) )?(?:(?:long|short|neutral|bullish|bearish|buy|sell|hold|market) )*"
    r"(?:signal|recommendation)"
)
_STANCES = re.compile(_STANCE, re.I)
_RELATES_TO = (
    r"(?:(?:is|are|runs?|cuts?|comes?) )?"
    r"(?:(?:agrees?|aligns?|consistent|in line|contrasts?|conflicts?|at odds) with|despite|against"
    r"|supports?|(?:supported|backed) by|backs?|fits?|match(?:es)?|(?:contrary|counter) to)"
)
# Such as "the short signal runs against". No passage says it, and it is no figure's subject.
_RELATION = re.compile(rf"\b(?:{_STANCE} {_RELATES_TO}|{_RELATES_TO} {_STANCE})\b", re.I)
_LINKS = "signal although though however despite growth"
_OF_THE_SIGNAL = re.compile(r"\b(signals?|scores?)\b", re.I)
_OF_THE_RECOMMENDATION = re.compile(r"\brecommend", re.I)
_DIRECTION = re.compile(r"\b(long|short|neutral|bullish|bearish)\b(?![- ](term|lived))", re.I)
_ACTION = re.compile(r"\b(buy|sell|hold)(?=ing\b|\b)", re.I)
_SAME_AS = {"bullish": "long", "bearish": "short"}


class NoteChecks:
    def __init__(self, inputs: Inputs, passages: Sequence[Passage]) -> None:
        self._inputs = inputs
        self._signal, self._advice = inputs.tracked.signal, inputs.tracked.recommendation
        self._market = [passage for passage in passages if not passage.citations]
        self._parse_ids = {c.accession: c.parse_id for p in passages for c in p.citations}

    def vet(self, proposal: Proposal, cited: Sequence[Passage]) -> Accepted | Failure:
        text = proposal.plain_text
        result = self._tie_out(text, cited) if cited else Rejected(("It cites no passage.",))
        if isinstance(result, Rejected):
            return Failure(text, " ".join(result.reasons), tuple(cited))
        # The judge must see the signal that a claim speaks of, cited or not.
        market = self._market if _STANCES.search(text) else []
        return Accepted(result, tuple(dict.fromkeys([*cited, *market])))

    def _tie_out(self, text: str, cited: Sequence[Passage]) -> Claim | Rejected:
        """The note shows the market messages anyway, so a claim may use them without citing."""
        bare = _RELATION.sub(lambda relation: " " * len(relation[0]), text)
        filed = [passage for passage in cited if passage.citations]
        # Words that the cited filings need not have said.
        given = [_LINKS, *_RELATION.findall(text)]
        given += [passage.text for passage in self._market if filed]
        if fault := self._misstatement(text, filed) or support.fault_in(
            text, cited, self._inputs.name, " ".join(given)
        ):
            return Rejected((fault,))
        citations = [citation for passage in filed for citation in passage.citations]
        said = [checking.CitedText(passage.text) for passage in (*self._market, *filed)]
        # Most claims copy their figures, and then no filing need be loaded.
        check = checking.Checker({}).check(bare, said)
        if filed and not check.passed:
            quotes = [checking.CitedText(c.quote, c.accession, c.block_id) for c in citations]
            check = self._checker.check(bare, [*quotes, *said])
        if not check.passed:
            return Rejected(tuple(fault.reason for fault in check.faults))
        ticks = tuple(self._tick(mark, filed) for mark in check.figures)
        citations += (tick.source for tick in ticks if tick.source)
        return Claim(text, tuple(dict.fromkeys(citations)), ticks)

    @cached_property
    def _checker(self) -> checking.Checker:
        parse = self._inputs.parse
        return checking.Checker({name: parse(found) for name, found in self._parse_ids.items()})

    def _misstatement(self, text: str, filed: Sequence[Passage]) -> str | None:
        """What the checker does not look for: a stance or a sign that the feed did not give."""
        signal, advice = self._signal, self._advice
        filed_text = " ".join(passage.text for passage in filed)

        def own(pattern: re.Pattern[str]) -> set[str]:
            """A company may itself sell, hold or make signals, but not where it is the stance."""
            stances = " ".join(_STANCES.findall(text))
            return _found(pattern, text) - _found(pattern, filed_text) | _found(pattern, stances)

        if signal is None and own(_OF_THE_SIGNAL):
            return "There is no signal. Speak of none."
        if advice is None and own(_OF_THE_RECOMMENDATION):
            return "There is no recommendation. Speak of none."
        if {_SAME_AS.get(word, word) for word in own(_DIRECTION)} - {signal and signal.direction}:
            return "The signal does not point that way. Give its own direction."
        if own(_ACTION) - {advice and advice.action}:
            return "That is not the recommendation. Give its own action."
        given = _decimals(" ".join(passage.text for passage in (*self._market, *filed)))
        if any(-number in given for number in _decimals(text) - given):
            return "A figure has the wrong sign. Copy it with its sign."
        return None

    def _tick(self, mark: checking.Mark, filed: Sequence[Passage]) -> Tick:
        is_derived = mark.verdict is checking.Verdict.DERIVED
        for found in mark.evidence:
            if found.source and found.block_id is not None:
                parse_id = self._parse_ids[found.source]
                place = found.source, parse_id, found.block_id
                source = Citation(*place, found.quote, found.cell, found.characters)
                working = mark.working or found.description or AS_STATED
                return Tick(mark.start, mark.end, working, is_derived, source, mark.kind)
        # Copied from a checked claim, it keeps that claim's working and source.
        for tick in _ticks_on(mark.text, filed):
            return replace(tick, start=mark.start, end=mark.end)
        working = mark.working or "As the inputs state it"
        return Tick(mark.start, mark.end, working, is_derived, kind=mark.kind)


def _ticks_on(figure: str, passages: Sequence[Passage]) -> Iterator[Tick]:
    for claim in filter(None, (passage.claim for passage in passages)):
        yield from (tick for tick in claim.ticks if claim.text[tick.start : tick.end] == figure)


def _found(pattern: re.Pattern[str], text: str) -> set[str]:
    return {match[0].lower() for match in pattern.finditer(text)}


def _decimals(text: str) -> set[Decimal]:
    """Bare numbers with a fraction, as a score is."""
    bare = (amount for amount in amounts_in(text) if amount.unit is Unit.NUMBER)
    return {amount.value for amount in bare if amount.step < 1}
