"""From ranked passages to what a reader is shown: repeats once, and neighbours together."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rapidfuzz import fuzz

from tieout.search.ranking import Scores
from tieout.search.retrieval import Entry

LONGEST_TEXT = 2000

_NUMBER = re.compile(r"\d(?:[\d,.]*\d)?")
_DATE = re.compile(r"\b(?:[A-Z][a-z]+ \d\d?, )?(?:19|20)\d\d\b")
_ALIKE = 90


@dataclass
class Window:
    """A stretch of one filing around a passage that matched."""

    around: list[Entry]
    matched: list[Entry]
    repeats: list[Entry]

    @property
    def excerpt(self) -> list[Entry]:
        positions = [entry.position for entry in self.matched]
        return [e for e in self.around if min(positions) <= e.position <= max(positions)]


def without_repeats(ranked: Iterable[Entry]) -> list[list[Entry]]:
    """Each passage followed by its repeats, in the order of the best of each."""
    groups: list[list[Entry]] = []
    by_figures: dict[tuple[int, tuple[str, ...]], list[list[Entry]]] = {}
    for entry in ranked:
        figures = tuple(_NUMBER.findall(_DATE.sub("", entry.passage.text)))
        candidates = by_figures.setdefault((entry.cik, figures), [])
        group = next(
            (g for g in candidates if _repeats(g[0].passage.text, entry.passage.text)), None
        )
        if group is None:
            group = []
            candidates.append(group)
            groups.append(group)
        group.append(entry)
    return groups


def _repeats(one: str, other: str) -> bool:
    """Lightly reworded or only redated. With both, it reports on another year."""
    if not fuzz.ratio(one, other, score_cutoff=_ALIKE):
        return False
    return _DATE.findall(one) == _DATE.findall(other) or _DATE.sub("", one) == _DATE.sub("", other)


def windows(
    groups: Iterable[Sequence[Entry]], nearby: Iterable[Entry], scores: Scores, limit: int
) -> list[Window]:
    """No text is shown twice: a passage within a better one's window joins its excerpt."""
    free = {(e.cik, e.accession, e.position): e for e in nearby}
    found: list[Window] = []
    shown_in: dict[int, Window] = {}
    for entry, *repeats in groups:
        if window := shown_in.get(entry.id):
            window.matched.append(entry)
            continue
        if len(found) == limit:
            break
        window = Window(_widened(entry, free, scores), [entry], repeats)
        found.append(window)
        for taken in window.around:
            shown_in[taken.id] = window
            free.pop((taken.cik, taken.accession, taken.position), None)
    return found


def _widened(
    entry: Entry, free: Mapping[tuple[int, str, int], Entry], scores: Scores
) -> list[Entry]:
    """Grows within the Item, toward whichever side bears more on the query."""
    around = [entry]
    room = LONGEST_TEXT - len(entry.passage.text)
    while True:
        sides = (
            free.get((entry.cik, entry.accession, position))
            for position in (around[-1].position + 1, around[0].position - 1)
        )
        fitting = [
            side
            for side in sides
            if side and side.passage.item == entry.passage.item and len(side.passage.text) < room
        ]
        if not fitting:
            return around
        best = max(fitting, key=lambda side: scores.get(side.id, float("-inf")))
        around = sorted([*around, best], key=lambda e: e.position)
        room -= len(best.passage.text) + 1


def lines_of(entries: Iterable[Entry]) -> dict[int, str]:
    """The text of consecutive passages by block, with a block that was cut made whole again."""
    lines = (
        line
        for entry in entries
        for line in zip(entry.passage.block_ids, entry.passage.text.split("\n"), strict=True)
    )
    return {
        block_id: " ".join(text for _, text in pieces)
        for block_id, pieces in groupby(lines, key=lambda line: line[0])
    }
