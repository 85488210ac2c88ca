"""Text cut into runs, so that a template can mark parts of it and still escape all of it."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tieout.research.models import Citation, Claim, Tick

T = TypeVar("T")
Span = tuple[int, int]
Marked = list[tuple[str, bool]]

_CLOSING = ").,;:”"
_COMMAND = re.compile(r"`([^`]+)`|(?<=“)(tieout [^”]+)(?=”)")


def marked(text: str, spans: Iterable[Span], within: Span | None = None) -> Marked:
    """Each run, and whether a span covers it."""
    first, last = within or (0, len(text))
    inside = ((max(start, first), min(end, last), True) for start, end in spans)
    return [(text[start:end], bool(hit)) for start, end, hit in _cut((first, last), inside)]


def quoted(text: str, quotes: Iterable[str]) -> Marked:
    starts = ((text.index(quote), quote) for quote in quotes)
    return marked(text, ((start, start + len(quote)) for start, quote in starts))


def of_claim(claim: Claim) -> Iterator[tuple[Marked, Tick | None, Marked]]:
    """Each checked figure with the punctuation that must stay on its line, and the text between.

    The changed words are marked in all of them.
    """
    text = claim.text
    spans = ((t.start, len(text) - len(text[t.end :].lstrip(_CLOSING)), t) for t in claim.ticks)
    for start, end, tick in _cut((0, len(text)), spans):
        middle = max(start, tick.end) if tick else end
        runs = (marked(text, claim.changed, span) for span in ((start, middle), (middle, end)))
        yield next(runs), tick, next(runs)


def lead_in(claim: Claim) -> str:
    """Its segment or heading and its period, where the text does not give them itself."""
    period = "" if claim.period.lower() in claim.topic.lower() else claim.period
    return f"{claim.topic}, {period}" if claim.topic and period else claim.topic or _opening(period)


def _opening(words: str) -> str:
    return words[:1].upper() + words[1:]


def by_block(claim: Claim) -> list[list[Citation]]:
    """Its citations and, after them, the place of each of its figures in the same block."""
    grouped: dict[tuple[int, int], list[Citation]] = {}
    for citation in claim.citations:
        grouped.setdefault((citation.parse_id, citation.block_id), []).append(citation)
    for source in (tick.source for tick in claim.ticks if tick.source in claim.citations):
        if source and (source.cell is not None or source.characters):
            grouped[source.parse_id, source.block_id].append(source)
    return list(grouped.values())


def numbers(claims: Iterable[Claim]) -> dict[tuple[int, int], int]:
    """Of the blocks that the claims cite, by parse and block, in reading order."""
    places = dict.fromkeys((c.parse_id, c.block_id) for claim in claims for c in claim.citations)
    return {place: number for number, place in enumerate(places, 1)}


def with_commands(message: str) -> Marked:
    """Messages are worded for a terminal, where a command stands in backticks."""
    pieces = _cut((0, len(message)), ((*m.span(), m) for m in _COMMAND.finditer(message)))
    return [(m[1] or m[2] if m else message[start:end], bool(m)) for start, end, m in pieces]


def _cut(whole: Span, spans: Iterable[tuple[int, int, T]]) -> Iterator[tuple[int, int, T | None]]:
    """Where two spans overlap, the first keeps the text."""
    done, last = whole
    for start, end, value in sorted(spans, key=lambda span: span[:2]):
        start = max(start, done)
        if start < end:
            if done < start:
                yield done, start, None
            yield start, end, value
            done = end
    if done < last:
        yield done, last, None
