"""How two versions of a sentence differ, and whether that is more than style."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from rapidfuzz.distance import Indel

from tieout.changes.align import wording
from tieout.changes.align.sides import Sentence
from tieout.changes.align.wording import Token
from tieout.changes.models import Span, Swap
from tieout.changes.rank import lexicon
from tieout.core.amounts.words import SCALES
from tieout.text.words import plain_words

_LEAST_REPLACEMENTS = 6
_LEAST_INSERTIONS = 15
"""More, since the same word often comes or goes in a few places because a fact has changed."""
_LONGEST_SWAP = 6
_SHORTEST_KEPT_RUN = 3
"""In characters. Marks that only "the" or a comma keeps apart read better as one."""


@dataclass(frozen=True)
class Hunk:
    """Words that were replaced. Either side may be empty."""

    old: str
    new: str
    meaning: tuple[tuple[str, ...], tuple[str, ...]]
    has_figures: bool
    has_words: bool


class _Run(NamedTuple):
    old_start: int
    old_end: int
    new_start: int
    new_end: int


def hunks(old: Sentence, new: Sentence) -> list[Hunk]:
    """The differences in meaning: none for punctuation, dates, cross-references or filler."""
    before, after = (list(compress(each.tokens, each.meanings)) for each in (old, new))
    found = []
    for run in _differences(*(list(filter(None, each.meanings)) for each in (old, new))):
        out, put = before[run.old_start : run.old_end], after[run.new_start : run.new_end]
        meaning = tuple(wording.meanings(out)), tuple(wording.meanings(put))
        numeric = [wording.is_figure(t) or t[0] in SCALES for t in (*out, *put)]
        # "Cyber security" for "cybersecurity" is no difference.
        if any(numeric) or "".join(meaning[0]) != "".join(meaning[1]):
            found.append(Hunk(_quote(out), _quote(put), meaning, any(numeric), not all(numeric)))
    return found


def marks(old: Sentence, new: Sentence) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """Every difference, to show. The two sides' marks are in step."""
    runs: list[_Run] = []
    for run in _differences(*([token[0] for token in each.tokens] for each in (old, new))):
        spans = _Run(*_between(old, *run[:2]), *_between(new, *run[2:]))
        if runs and spans.new_start - runs[-1].new_end <= _SHORTEST_KEPT_RUN:
            last = runs.pop()
            spans = spans._replace(old_start=last.old_start, new_start=last.new_start)
        runs.append(spans)
    runs = [_without_shared_spaces(run, old.wording, new.wording) for run in runs]
    return tuple(run[:2] for run in runs), tuple(run[2:] for run in runs)


def house_style(every: Iterable[Hunk]) -> dict[Hunk, Swap]:
    """The replacements made so often that they are one decision, each with its swap."""
    candidates = [hunk for hunk in every if _could_be_style(hunk)]
    counts = Counter(hunk.meaning for hunk in candidates)
    first = {hunk.meaning: hunk for hunk in reversed(candidates)}
    return {
        hunk: Swap(first[hunk.meaning].old, first[hunk.meaning].new, counts[hunk.meaning])
        for hunk in candidates
        if counts[hunk.meaning]
        >= (_LEAST_REPLACEMENTS if hunk.old and hunk.new else _LEAST_INSERTIONS)
    }


def _could_be_style(hunk: Hunk) -> bool:
    is_short = max(map(len, hunk.meaning)) <= _LONGEST_SWAP
    words = plain_words(f"{hunk.old} {hunk.new}")
    return is_short and not hunk.has_figures and lexicon.DECISIVE.isdisjoint(words)


def _differences(old: Sequence[str], new: Sequence[str]) -> list[_Run]:
    runs = []
    old_at = new_at = 0
    for same in Indel.opcodes(old, new).as_matching_blocks():
        if (same.a, same.b) != (old_at, new_at):
            runs.append(_Run(old_at, same.a, new_at, same.b))
        old_at, new_at = same.a + same.size, same.b + same.size
    return runs


def _between(sentence: Sentence, start: int, end: int) -> Span:
    """From the end of the token before `start` to the beginning of the one at `end`."""
    tokens = sentence.tokens
    left = tokens[start - 1].end() if start else 0
    return left, tokens[end].start() if end < len(tokens) else len(sentence.wording)


def _without_shared_spaces(run: _Run, old: str, new: str) -> _Run:
    old_start, old_end, new_start, new_end = run
    if old[old_start:old_end][:1] == new[new_start:new_end][:1] == " ":
        old_start, new_start = old_start + 1, new_start + 1
    if old[old_start:old_end][-1:] == new[new_start:new_end][-1:] == " ":
        old_end, new_end = old_end - 1, new_end - 1
    return _Run(old_start, old_end, new_start, new_end)


def _quote(tokens: Sequence[Token]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()] if tokens else ""
