"""The quoting writer's account of how one topic changed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from tieout.research.facts.wording import quotation
from tieout.research.models import Claim
from tieout.research.writers.protocol import ADDED, BEFORE, NOW, REMOVED, Assignment, Passage
from tieout.research.writers.quoting.excerpts import start_of_thought
from tieout.research.writers.quoting.informativeness import (
    has_happened,
    is_boilerplate,
    says_the_same,
    worth,
)
from tieout.research.writers.quoting.questions import PROCEDURE
from tieout.research.writers.quoting.standalone import is_whole, leans_back, points_away
from tieout.text import sentences

LABELS = {NOW: "Now", BEFORE: "Before", ADDED: "Added", REMOVED: "Removed"}

_LEAST_SECOND = -1.0


@dataclass(frozen=True)
class _Change:
    passage: Passage
    score: float
    is_event: bool


def of_change(assignment: Assignment) -> Iterator[Claim]:
    """The weightiest edit with both its sides, or the weightiest sentences added or removed."""
    passages = assignment.passages
    before = {now.citations: old for now, old in pairwise(passages) if old.context == BEFORE}
    ranked = sorted(_readable(assignment), key=lambda change: -change.score)
    if not ranked:
        return
    first, *rest = ranked
    # What happened is often followed by what came of it: "In connection with this finding, ...".
    fuller = (c for c in rest if c.passage.text.startswith(first.passage.text) and c.is_event)
    first = next(fuller, first)
    shown = [first.passage]
    if first.passage.context == NOW:
        shown += filter(None, [before.get(first.passage.citations)])
    else:
        seconds = (c.passage for c in rest if c.score > _LEAST_SECOND and c.passage.context != NOW)
        shown += [second for second in seconds if not _overlap(first.passage, second)][:1]
        shown.sort(key=lambda passage: passage.context == REMOVED)
    for passage in shown:
        claim = quotation(passage.text, passage.citations, LABELS[passage.context])
        yield replace(claim, changed=passage.changed)


def _readable(assignment: Assignment) -> Iterator[_Change]:
    """They come ranked by weight. A later one goes first only if it reads much better alone."""
    changes = [passage for passage in assignment.passages if passage.context != BEFORE]
    for rank, change in ((r, s) for r, passage in enumerate(changes) for s in _sentences(passage)):
        text = change.text
        is_title = text.startswith(assignment.title.rstrip("."))
        if is_title or not is_whole(text) or re.search(PROCEDURE, text):
            continue
        whole = _in_context(assignment, change) if leans_back(text) else change
        if whole and not points_away(whole.text) and not is_boilerplate(whole.text):
            # What left a filing is mostly yesterday's news.
            news = has_happened(text) - 2 * (change.context == REMOVED)
            alone = min(worth(text), worth(whole.text), 3) - (whole is not change)
            yield _Change(whole, alone + news - 0.5 * rank, has_happened(text))


def _sentences(change: Passage) -> list[Passage]:
    """An edit stays whole, to be read against its other side."""
    if change.context == NOW:
        return [change]
    return [_quoting(change, sentence) for sentence in sentences.split(change.text)]


def _quoting(change: Passage, text: str) -> Passage:
    return replace(
        change, text=text, citations=(replace(change.citations[0], quote=text),), changed=()
    )


def _in_context(assignment: Assignment, change: Passage) -> Passage | None:
    """With the sentences that it leans on. If those did not change, it is marked off from them."""
    (citation,) = change.citations
    paragraph = assignment.parse(citation.parse_id).blocks[citation.block_id].text
    place = paragraph.index(change.text)
    start = start_of_thought(paragraph, place)
    if start is None or change.context == NOW:
        return None
    text = paragraph[start : place + len(change.text)]
    alike = " ".join(p.text for p in assignment.passages if p.context == change.context)
    is_all_changed = all(lead in alike for lead in sentences.split(paragraph[start:place]))
    marks = () if is_all_changed else ((place - start, len(text)),)
    return replace(_quoting(change, text), changed=marks)


def _overlap(one: Passage, other: Passage) -> bool:
    opening = min(len(one.text), len(other.text), 60)
    is_within = one.text[:opening] in other.text or other.text[:opening] in one.text
    return is_within or says_the_same(one.text, other.text)
