"""How passages are shown to a model, and how its claims are read."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from tieout.research.writers.protocol import Passage

_LONGEST_CLAIM = 500
_MOST_CITED = 4
# Text that could close the fence around the passages, or pass for a chat template's own marks.
_TAG_START = re.compile(r"<(?=[|/A-Za-z])")
_INLINE_CITATION = re.compile(r"\s?\[\d+(?:, ?\d+)*\]")
_NUMBER_WIDTH = len("[9999] \n")


class Proposal(BaseModel, frozen=True):
    """A claim as the model made it."""

    passages: tuple[int, ...] = ()
    text: str


class _Answer(BaseModel):
    claims: list[Proposal]


def schema(most_claims: int, passages: int) -> dict[str, Any]:
    """Bounded throughout, because a small model will otherwise repeat itself to its last token."""
    number = {"type": "integer", "minimum": 1, "maximum": passages}
    # The passages come first, so that the model has chosen its source before it writes.
    claim = _object(
        passages={"type": "array", "items": number, "minItems": 1, "maxItems": _MOST_CITED},
        text={"type": "string", "maxLength": _LONGEST_CLAIM},
    )
    return _object(claims={"type": "array", "items": claim, "maxItems": most_claims})


def proposals(reply: str) -> list[Proposal]:
    """Raises ValueError for a reply of another shape."""
    return _Answer.model_validate_json(reply).claims


def plain_text(proposal: Proposal) -> str:
    """Without control characters, or the bullet and the "[3]" that models add by habit."""
    words = _INLINE_CITATION.sub("", proposal.text).lstrip("•*- ").split()
    return "".join(filter(str.isprintable, " ".join(words)))


def fault_in(proposal: Proposal, passages: int) -> str | None:
    """What breaks the schema, which not every host enforces."""
    if not proposal.passages:
        return "It cites no passage."
    if unknown := [number for number in proposal.passages if not 1 <= number <= passages]:
        return f"There is no passage {unknown[0]}."
    # A host that does enforce the bound ends the text there, in the middle of a word.
    if len(proposal.text) >= _LONGEST_CLAIM:
        return "It is too long. Write one short sentence."
    return None


def numbered(passages: Sequence[Passage]) -> str:
    lines = ["<passages>"]
    for number, passage in enumerate(passages, 1):
        lines += _captions(passage, passages[number - 2] if number > 1 else None)
        lines.append(f"[{number}] {one_line(passage.text)}")
    return "\n".join([*lines, "</passages>"])


def one_line(text: str) -> str:
    """Outside text, made unable to pass for a part of the prompt."""
    return _TAG_START.sub("‹", " ".join(text.split()))


def in_parts(passages: Sequence[Passage], characters: int) -> Iterator[list[Passage]]:
    """Runs of whole passages that each take at most so many characters to show."""
    part: list[Passage] = []
    used = 0
    for passage in (piece for whole in passages for piece in _pieces(whole, characters)):
        if part and used + _size(passage, part[-1]) > characters:
            yield part
            part, used = [], 0
        used += _size(passage, part[-1] if part else None)
        part.append(passage)
    yield part


def _pieces(passage: Passage, characters: int) -> list[Passage]:
    """Only a block that is too long by itself is cut. Each piece still cites the block."""
    if _size(passage, None) <= characters:
        return [passage]
    return [replace(passage, text=text) for text in textwrap.wrap(passage.text, characters // 2)]


def _size(passage: Passage, previous: Passage | None) -> int:
    captions = sum(len(line) + 1 for line in _captions(passage, previous))
    return captions + _NUMBER_WIDTH + len(passage.text)


def _captions(passage: Passage, previous: Passage | None) -> list[str]:
    """What the passage stands under, unless the one before it stood there too."""
    earlier = _places(previous) if previous else ()
    return [place for place in _places(passage) if place and place not in earlier]


def _places(passage: Passage) -> tuple[str, str]:
    headers = [cell.header for cell in passage.block.cells] if passage.block else []
    return (
        one_line(f"# {passage.context}") if passage.context else "",
        one_line(f"Columns: {' | '.join(headers)}") if any(headers) else "",
    )


def _object(**properties: object) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
