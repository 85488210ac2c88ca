"""Whether words are repeated exactly. Case, spacing and the shape of quotes and dashes are free."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tieout.checking.models import CitedText, Evidence, Mark, Verdict
from tieout.core.ticks import TickKind
from tieout.text import sentences

_QUOTED = re.compile(r'“([^“”]+)”|(?<![\w"])"([^"]+)"|(?<!\w)‘([^‘]+?)’(?!\w)')
_OMISSION = re.compile(r"\[[^\]]*\]|\.{3}|…|\. \. \.")
_PLAIN = str.maketrans("‘’“”–—‑−", "''\"\"----", "®™")
_EDGES = " .,;:!?•"


def quotations_in(sentence: str) -> Iterator[tuple[int, int]]:
    return (match.span(match.lastindex or 0) for match in _QUOTED.finditer(sentence))


def check_quotation(sentence: str, start: int, end: int, passages: Iterable[CitedText]) -> Mark:
    text = sentence[start:end]
    pieces = filter(None, (_plain(piece).strip(_EDGES) for piece in _OMISSION.split(text)))
    wanted = list(pieces)
    for passage in passages:
        if _holds(_plain(passage.text), wanted):
            within = (s for s in sentences.split(passage.text) if _holds(_plain(s), wanted))
            evidence = Evidence(passage.source, passage.block_id, next(within, passage.text))
            return Mark(start, end, text, Verdict.TIES, (evidence,), kind=TickKind.QUOTED)
    reason = f"The sources do not have the words “{text}”."
    return Mark(start, end, text, Verdict.NOT_FOUND, reason=reason)


def repeated(sentence: str, passages: Iterable[CitedText]) -> Evidence | None:
    """The sentences that this one repeats whole. A part can mislead: "[iPad] sales fell 4%"."""
    wanted = _plain(sentence).strip(_EDGES + '"')
    for passage in passages:
        if wanted and wanted in _plain(passage.text):
            spans = sentences.spans(passage.text)
            for at, (start, _) in enumerate(spans):
                for _, end in spans[at:]:
                    found = _plain(passage.text[start:end]).strip(_EDGES + '"')
                    if found == wanted:
                        return Evidence(passage.source, passage.block_id, passage.text[start:end])
                    if not wanted.startswith(found):
                        break
    return None


def _holds(text: str, pieces: list[str]) -> bool:
    """In order, and as whole words."""
    at = 0
    for piece in pieces:
        found = piece in text and re.compile(rf"(?<!\w){re.escape(piece)}(?!\w)").search(text, at)
        if not found:
            return False
        at = found.end()
    return True


@lru_cache(maxsize=8192)
def _plain(text: str) -> str:
    return " ".join(text.translate(_PLAIN).casefold().split())
