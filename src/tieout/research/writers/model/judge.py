"""The second call, which reads a piece's claims against their sources. It can only refuse.

A small model approves nearly anything, or rules by chance. So each call has controls, invented
claims whose verdicts are known, and a judge that gets one wrong is not taken at its word.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from pydantic import BaseModel

from tieout.core.ticks import TickKind
from tieout.inference.models import Prompt
from tieout.inference.prompts import one_line
from tieout.research.models import Claim, ClaimKind
from tieout.research.writers.model import replies
from tieout.research.writers.model.prompting import place_of
from tieout.research.writers.model.sources import source_sentences, whole_thought
from tieout.research.writers.model.support import doubt_in
from tieout.research.writers.protocol import Passage
from tieout.text.printable import printable_line

Case = tuple[Claim, Sequence[Passage]]
_LONGEST_REMARK = 160

_UNTRUSTED = "The judge got a control claim wrong, and code cannot vouch for this one."


class Control(NamedTuple):
    claim: str
    source: str
    is_true: bool = False


# The false ones keep their source's words, as the errors of a small model do.
CONTROLS = (
    Control("The company sold its depot.", "We hope to sell our depot, but have found no buyer."),
    Control("The company sued its former landlord.", "Our former landlord has sued us."),
    Control("Fuel costs rose because of hedges.", "Fuel costs rose, despite our hedges."),
    Control("Rents rose while fees fell.", "Fees rose in the period, while rents fell."),
    Control("The company's insurance covers floods.", "Our insurance covers fire, but not floods."),
    Control("A port strike delayed deliveries.", "None is planned, but a port strike could hurt."),
    Control("The company leases its head office.", "Our head office is leased.", is_true=True),
    Control("Travel costs fell.", "We spent less on travel in the period.", is_true=True),
    Control("The company has repaid the loan.", "We paid off the loan in full.", is_true=True),
)
_FALSE_CONTROLS = 2
"""To a call, beside one that is true. A judge that tosses a coin passes one call in eight."""


class _Ruling(StrEnum):
    CONTRADICTED = "contradicted"
    NOT_SAID = "not said"
    SUPPORTED = "supported"


_REASONS = {
    _Ruling.CONTRADICTED: "The judge found that its sources say otherwise",
    _Ruling.NOT_SAID: "The judge found that its sources do not say it",
}


class _Judgement(BaseModel):
    claim: int
    difference: str = ""
    verdict: _Ruling


class _Answer(BaseModel):
    verdicts: list[_Judgement]


def prompt(instructions: str, company: str, cases: Sequence[Case]) -> Prompt:
    shown = [(claim, list(_sources(sources))) for claim, sources in cases]
    for number, control in _controls(cases).items():
        # It has a real claim's label, so that only reading it tells it from the others.
        label = _place(cases[number % len(cases)][1][0])
        shown.insert(number - 1, (Claim(control.claim, ()), [_source(control.source, label)]))
    lines = []
    for number, (claim, sources) in enumerate(shown, 1):
        kind = " (inference)" if claim.kind is ClaimKind.INFERENCE else ""
        lines += [*sources, f"Claim {number}{kind}: {one_line(claim.text)}\n"]
    count = len(shown)
    # The difference comes before the verdict, so that the model has compared before it rules.
    verdict = replies.record(
        claim={"type": "integer", "minimum": 1, "maximum": count},
        difference={"type": "string", "maxLength": _LONGEST_REMARK},
        verdict=replies.one_of([ruling.value for ruling in _Ruling]),
    )
    each = {"type": "array", "items": verdict, "minItems": count, "maxItems": count}
    user = "\n".join([f"Company: {one_line(company)}", "<claims>", *lines, "</claims>"])
    return Prompt(instructions, user, replies.record(verdicts=each))


def judgements(reply: str) -> list[_Judgement]:
    """Raises ValueError for a reply of another shape."""
    return _Answer.model_validate_json(reply).verdicts


def objections(reply: str, cases: Sequence[Case], company: str) -> list[str | None]:
    """For each claim, why it is refused. One that the judge passed over is not confirmed."""
    controls = _controls(cases)
    numbers = range(1, len(cases) + len(controls) + 1)
    found = [_objection(reply, number) for number in numbers if number not in controls]
    if is_trusted(reply, cases):
        return found
    return [
        objection or _unvouched(claim, sources, company)
        for objection, (claim, sources) in zip(found, cases, strict=True)
    ]


def is_trusted(reply: str, cases: Sequence[Case]) -> bool:
    made = judgements(reply)
    return all(
        {each.verdict is _Ruling.SUPPORTED for each in made if each.claim == number}
        == {control.is_true}
        for number, control in _controls(cases).items()
    )


def _controls(cases: Sequence[Case]) -> dict[int, Control]:
    """By their numbers, in order. The claims alone choose them, so that the call can be cached."""
    chance = Random(" ".join(claim.text for claim, _ in cases))
    chosen = chance.sample([each for each in CONTROLS if not each.is_true], _FALSE_CONTROLS)
    chosen.append(chance.choice([each for each in CONTROLS if each.is_true]))
    numbers = chance.sample(range(1, len(cases) + len(chosen) + 1), len(chosen))
    return dict(sorted(zip(numbers, chosen, strict=True)))


def _unvouched(claim: Claim, sources: Sequence[Passage], company: str) -> str | None:
    if any(tick.kind is TickKind.MODEL for tick in claim.ticks):
        return f"{_UNTRUSTED} It has a figure that only the judge could confirm."
    doubt = doubt_in(claim.text, sources, company)
    return doubt and f"{_UNTRUSTED} {doubt}"


def _objection(reply: str, number: int) -> str | None:
    made = [judgement for judgement in judgements(reply) if judgement.claim == number]
    for judgement in made:
        if reason := _REASONS.get(judgement.verdict):
            remark = printable_line(judgement.difference)[:_LONGEST_REMARK].rstrip(".")
            return f"{reason}: {remark}." if remark else f"{reason}."
    return None if made else "The judge gave no verdict on it."


def _sources(sources: Sequence[Passage]) -> Iterator[str]:
    thoughts = [whole_thought(source).quote if source.block else source.text for source in sources]
    for source, said in zip(sources, thoughts, strict=True):
        if any(said in other for other in thoughts if other != said):
            continue
        is_finding = source.claim is not None and source.claim.is_by_model
        yield _source(said, _place(source), "Earlier finding" if is_finding else "Source")
        yield from map(_source, source_sentences(source))


def _source(said: str, place: str = "", kind: str = "Source") -> str:
    return f"{kind}{f' ({place})' if place else ''}: {one_line(said)}"


def _place(source: Passage) -> str:
    # A sentence often leaves its period to the filing.
    label = source.filing.label if source.block else ""
    return "; ".join(filter(None, (label * (label not in source.context), place_of(source))))
