"""How passages and facts are shown to a model."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.inference.prompts import one_line
from tieout.research.facts.models import FactSheet
from tieout.research.models import ClaimKind
from tieout.research.writers.model.sources import source_sentences
from tieout.research.writers.protocol import Passage

_NUMBER_WIDTH = len("\n[9999] \n")


def numbered(passages: Sequence[Passage]) -> str:
    lines = ["<passages>"]
    for number, passage in enumerate(passages, 1):
        lines += _captions(passage, passages[number - 2] if number > 1 else None)
        lines += (f"[{number}] {one_line(passage.text)}", *_remarks(passage))
    return "\n".join([*lines, "</passages>"])


def listed(facts: FactSheet) -> str:
    lines = map(one_line, str(facts).splitlines())
    return "\n".join(["<facts>", *lines, "</facts>\n"]) if facts.facts else ""


def place_of(passage: Passage) -> str:
    return "; ".join(place.removeprefix("# ") for place in _places(passage) if place)


def size_of(passage: Passage) -> int:
    return len(passage.text) + sum(len(line) + 1 for line in _remarks(passage))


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
    """Only a passage that is too long by itself is cut. Each piece still cites the whole."""
    if _size(passage, None) <= characters:
        return [passage]
    texts = textwrap.wrap(passage.text, characters // 2)
    return [replace(passage, text=text, block=None, claim=None) for text in texts]


def _size(passage: Passage, previous: Passage | None) -> int:
    captions = sum(len(line) + 1 for line in _captions(passage, previous))
    return captions + _NUMBER_WIDTH + size_of(passage)


def _captions(passage: Passage, previous: Passage | None) -> list[str]:
    """What the passage stands under, unless the one before it stood there too."""
    earlier = _places(previous) if previous else ()
    captions = [place for place in _places(passage) if place and place not in earlier]
    block = passage.block
    opens_paragraph = previous and block and block.table is None and block is not previous.block
    return captions or [""] * bool(opens_paragraph)


def _places(passage: Passage) -> tuple[str, str]:
    headers = [cell.header for cell in passage.block.cells] if passage.block else []
    period = passage.claim.period if passage.claim else ""
    context = " › ".join(filter(None, (passage.context, period * (period not in passage.context))))
    return (
        one_line(f"# {context}") if context else "",
        one_line(f"Columns: {' | '.join(headers)}") if any(headers) else "",
    )


def _remarks(passage: Passage) -> list[str]:
    if passage.claim and passage.claim.kind is ClaimKind.INFERENCE:
        return ["  An inference, not the filing's words."]
    return [f"  Source: {one_line(sentence)}" for sentence in source_sentences(passage)]
