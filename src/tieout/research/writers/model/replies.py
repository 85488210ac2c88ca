"""The shape that a model's claims must have, and how they are read."""

import re
from collections.abc import Collection
from typing import Any

from pydantic import BaseModel

from tieout.research.models import ClaimKind
from tieout.text.printable import printable_line

_LONGEST_CLAIM = 500
_MOST_CITED = 4
_INLINE_CITATION = re.compile(r"\s?\[F?\d+(?:, ?F?\d+)*\]")
_WORD = re.compile(r"\w+")
_NOT_DISCLOSED = re.compile(r"not disclosed\W*", re.I)


class Proposal(BaseModel, frozen=True):
    """A claim as the model made it."""

    kind: ClaimKind = ClaimKind.FACT
    passages: tuple[int, ...] = ()
    facts: tuple[str, ...] = ()
    text: str

    @property
    def plain_text(self) -> str:
        """Without control characters, or the bullet and the "[3]" that models add by habit."""
        return printable_line(_INLINE_CITATION.sub("", self.text).lstrip("•*- "))

    def fault(self, passages: int) -> str | None:
        """What breaks the schema, which not every host enforces."""
        if unknown := [number for number in self.passages if not 1 <= number <= passages]:
            return f"There is no passage {unknown[0]}. Give the number of the one that says it."
        # A host that does enforce the bound ends the text there, in the middle of a word.
        if len(self.text) >= _LONGEST_CLAIM:
            return "It is too long. Write one short sentence."
        return None


class _Answer(BaseModel):
    claims: list[Proposal]


def schema(most_claims: int, passages: int, facts: Collection[str] = ()) -> dict[str, Any]:
    """Bounded throughout, because a small model will otherwise repeat itself to its last token."""
    number = {"type": "integer", "minimum": 1, "maximum": max(passages, 1)}
    cited = {"passages": _array(number, _MOST_CITED) | {"minItems": 0 if facts else 1}}
    if facts:
        cited["facts"] = _array(one_of(facts), _MOST_CITED)
    # The text comes last, so that the model has chosen its sources before it writes.
    text = {"type": "string", "maxLength": _LONGEST_CLAIM}
    claim = record(kind=one_of([kind.value for kind in ClaimKind]), **cited, text=text)
    return record(claims=_array(claim, most_claims))


def proposals(reply: str) -> list[Proposal]:
    """Each once. Raises ValueError for a reply of another shape."""
    first: dict[str, Proposal] = {}
    for proposal in _Answer.model_validate_json(reply).claims:
        first.setdefault(proposal.text, proposal)
    made = first.values()
    # A broken host that is held to the schema fills it with one mark or word, over and over.
    if made and all(len(set(_WORD.findall(each.text))) < 2 for each in made):
        raise ValueError("none of its claims is a sentence")
    return [proposal for proposal in made if not _NOT_DISCLOSED.fullmatch(proposal.plain_text)]


def record(**properties: object) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def one_of(choices: Collection[str]) -> dict[str, Any]:
    return {"type": "string", "enum": list(choices)}


def _array(items: dict[str, Any], most: int) -> dict[str, Any]:
    return {"type": "array", "items": items, "maxItems": most}
