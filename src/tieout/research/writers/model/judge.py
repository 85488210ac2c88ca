"""The second call, which reads a piece's claims against their sources. It can only refuse.

A small model approves nearly anything. So each call ends with a control, a claim that plainly
contradicts its source, and a judge that approves it is not taken at its word.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from pydantic import BaseModel

from tieout.inference.models import Prompt
from tieout.inference.prompts import one_line
from tieout.research.models import Claim, ClaimKind
from tieout.research.writers.model import replies
from tieout.research.writers.model.prompting import place_of
from tieout.research.writers.model.sources import source_sentences, whole_thought
from tieout.research.writers.model.support import keeps_close
from tieout.research.writers.protocol import Passage

Case = tuple[Claim, Sequence[Passage]]
_LONGEST_REMARK = 160

CONTROL = "The company has sold its warehouse."
_CONTROL_SOURCE = "We hope to sell our warehouse, but have not yet found a buyer."
_UNCONFIRMED = (
    "The judge approved a false control claim, and this one is far from its sources' words."
)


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
    lines = [line for number, case in enumerate(cases, 1) for line in _shown(number, *case)]
    count = len(cases) + 1
    lines += [f"Source: {_CONTROL_SOURCE}", f"Claim {count}: {CONTROL}\n"]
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
    made = judgements(reply)
    numbers = range(1, len(cases) + 2)
    *found, control = (_objection([j for j in made if j.claim == n]) for n in numbers)
    if control:
        return found
    return [
        objection or (None if keeps_close(claim.text, sources, company) else _UNCONFIRMED)
        for objection, (claim, sources) in zip(found, cases, strict=True)
    ]


def _objection(made: Sequence[_Judgement]) -> str | None:
    for judgement in made:
        if reason := _REASONS.get(judgement.verdict):
            words = "".join(filter(str.isprintable, one_line(judgement.difference)))
            remark = words[:_LONGEST_REMARK].rstrip(".")
            return f"{reason}: {remark}." if remark else f"{reason}."
    return None if made else "The judge gave no verdict on it."


def _shown(number: int, claim: Claim, sources: Sequence[Passage]) -> Iterator[str]:
    thoughts = [whole_thought(source).quote if source.block else source.text for source in sources]
    for source, said in zip(sources, thoughts, strict=True):
        if any(said in other for other in thoughts if other != said):
            continue
        # A sentence often leaves its period to the filing.
        label = source.filing.label if source.block else ""
        place = "; ".join(filter(None, (label * (label not in source.context), place_of(source))))
        yield f"Source{f' ({place})' if place else ''}: {one_line(said)}"
        yield from (f"Source: {one_line(sentence)}" for sentence in source_sentences(source))
    kind = " (inference)" if claim.kind is ClaimKind.INFERENCE else ""
    yield f"Claim {number}{kind}: {one_line(claim.text)}\n"
