"""The sentences of a paragraph, and the plain lines that serve as headings."""

import re
from collections.abc import Iterator, Sequence

from tieout.checking.drafts import units
from tieout.checking.drafts.models import DraftAssertion, DraftText
from tieout.core.amounts.prose import amounts_in
from tieout.core.periods.mentions import periods_in
from tieout.text import sentences

BULLET = re.compile(r"(?:[-*+–]|\(?\d{1,3}[.)])\s+(?:\[[ xX]\] +)?|[•◦▪‣·]\s*|\[[ xX]\] +")

_TITLE = re.compile(r"[^.:!?$%|\n]{1,50}")
_LABELLED = re.compile(r"[A-Z][^.:]{0,40}: ")
_UNFINISHED = re.compile(r"(?:,|\b(?:a|the|of|and|in|to|for|from|by|at|with|on|was|were))$")
_SHORTEST_WRAPPED_LINE = 60
_SENTENCES_RECALLED = 8


def is_title(text: str) -> bool:
    """A short line that stands alone is a heading, unless it is the draft's date."""
    if not _TITLE.fullmatch(text) or BULLET.match(text):
        return False
    return not any(mention.when.day for mention in periods_in(text))


def introduces(sentence: str) -> bool:
    """Whether it speaks for the list or table below it, as "$ in millions" does."""
    return sentence.endswith((":", ")")) or (
        units.states_scale(sentence) and not amounts_in(sentence)
    )


def sentences_of(words: DraftText, context: Sequence[str]) -> Iterator[DraftAssertion]:
    """Each has those before it as context too."""
    flat = re.sub(r"\s", " ", words.text)
    for opens, closes in _statements(words.text):
        before = list(context)
        for start, end in sentences.spans(flat[opens:closes]):
            sentence = flat[opens + start : opens + end]
            recalled = tuple(before[-_SENTENCES_RECALLED:])
            yield DraftAssertion(words, opens + start, opens + end, sentence, recalled)
            before.append(sentence)


def _statements(text: str) -> list[tuple[int, int]]:
    """A line break may only wrap a sentence, or it may end a note that has no full stop."""
    spans: list[tuple[int, int]] = []
    above = ""
    for line in re.finditer(r"\S.*", text):
        bullet = BULLET.match(line[0])
        if above and not bullet and _continues(above, line[0]):
            spans[-1] = (spans[-1][0], line.end())
        else:
            spans.append((line.start() + (bullet.end() if bullet else 0), line.end()))
        above = line[0].rstrip()
    return spans


def _continues(above: str, line: str) -> bool:
    if above.endswith((".", "?", "!")) or _UNFINISHED.search(above) or not line[0].isupper():
        return True
    return len(above) >= _SHORTEST_WRAPPED_LINE and not _LABELLED.match(line)
