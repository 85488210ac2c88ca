"""How well passages match the words of a query."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import log

from tieout.db import Connection
from tieout.search import retrieval
from tieout.search.models import Filters
from tieout.search.query import Query

# BM25's constants. Passages are cut to like lengths, so length needs little correcting.
_SATURATION = 1.0
_LENGTH_EFFECT = 0.4
_PAIR_WEIGHT = 0.3
_PAIR_REACH = 3


@dataclass(frozen=True)
class Keywords:
    """A query's words as they occur in one pool of passages."""

    query: Query
    stems: Mapping[str, str]
    """Of each word but the stop words."""
    found: Mapping[str, Mapping[int, Sequence[int]]]
    """For each stem, the passages that have it and at which words."""
    lengths: Mapping[int, int]
    """Of every passage in the pool."""
    frequencies: Mapping[str, int]
    total: int
    """How many passages within the filters have each stem, and how many there are."""

    def scores(self) -> dict[int, float]:
        """BM25 with a bonus for words together, as a share of what the typed words can give."""
        usual = sum(self.lengths.values()) / len(self.lengths) or 1
        whole = self._worth(self._stemmed(self.query.words)) or 1
        scores: defaultdict[int, float] = defaultdict(float)
        for worth, counts in self._counted():
            for passage, count in counts.items():
                damping = _SATURATION * (1 + _LENGTH_EFFECT * (self.lengths[passage] / usual - 1))
                scores[passage] += worth / whole * count / (count + damping)
        return dict(scores)

    def coverage(self, passage: int) -> float:
        """The share of the typed words that it has or puts otherwise. Rare ones count for more."""
        had = {stem for stem, passages in self.found.items() if passage in passages}
        typed = set(self._stemmed(self.query.words))
        return self._worth(typed & self._with_glossed(had)) / (self._worth(typed) or 1)

    def absent(self) -> tuple[str, ...]:
        """The typed words that no passage has or puts otherwise."""
        had = self._with_glossed({stem for stem, count in self.frequencies.items() if count})
        lacking = self.stems.keys() - {word for word, stem in self.stems.items() if stem in had}
        return tuple(word for word in dict.fromkeys(self.query.words) if word in lacking)

    def _with_glossed(self, had: set[str]) -> set[str]:
        glosses = (term for term in self.query.terms if had.issuperset(self._stemmed(term.words)))
        return had.union(*(self._stemmed(gloss.stands_for) for gloss in glosses))

    def _counted(self) -> Iterator[tuple[float, dict[int, int]]]:
        """The worth of each stem and pair of stems, and how often each passage has it."""
        singles: dict[str, float] = {}
        pairs: dict[tuple[str, str], float] = {}
        for term in self.query.terms:
            stemmed = self._stemmed(term.words)
            for stem in stemmed:
                singles.setdefault(stem, term.weight)
            for pair in pairwise(stemmed):
                pairs.setdefault(pair, term.weight * _PAIR_WEIGHT)
        for stem, weight in singles.items():
            counts = {passage: len(places) for passage, places in self.found[stem].items()}
            yield weight * self._worth([stem]), counts
        for pair, weight in pairs.items():
            counts = dict.fromkeys(self._together(*pair), 1)
            yield weight * self._rarity(len(counts)), counts

    def _together(self, first: str, second: str) -> Iterator[int]:
        for passage, places in self.found[first].items():
            others = self.found[second].get(passage, ())
            if any(0 < abs(one - other) <= _PAIR_REACH for other in others for one in places):
                yield passage

    def _stemmed(self, words: Iterable[str]) -> list[str]:
        return [self.stems[word] for word in words if word in self.stems]

    def _worth(self, stems: Iterable[str]) -> float:
        return sum(self._rarity(self.frequencies[stem]) for stem in set(stems))

    def _rarity(self, passages: int) -> float:
        return log(1 + (self.total - passages + 0.5) / (passages + 0.5))


def among_all(conn: Connection, query: Query, filters: Filters) -> Keywords:
    stems = _stems(conn, query)
    lengths = retrieval.pool(conn, filters, query)
    found = retrieval.occurrences(conn, lengths, set(stems.values()))
    frequencies = {stem: len(passages) for stem, passages in found.items()}
    return Keywords(query, stems, found, lengths, frequencies, len(lengths))


def among_likely(conn: Connection, query: Query, filters: Filters, total: int) -> Keywords:
    """For more passages than can be ranked: those with every typed word, or with a rare one."""
    stems = _stems(conn, query)
    frequencies = {stem: retrieval.frequency(conn, filters, stem) for stem in set(stems.values())}
    needed = " ".join(query.phrases).split() or query.words
    every = {stems[word] for word in needed if word in stems}
    rare = [] if query.phrases else _rarest(frequencies)
    lengths = retrieval.pool(conn, filters, query, list(filter(None, [every, *rare])))
    found = retrieval.occurrences(conn, lengths, frequencies)
    return Keywords(query, stems, found, lengths, frequencies, total)


def _stems(conn: Connection, query: Query) -> dict[str, str]:
    return retrieval.stems(conn, {word for term in query.terms for word in term.words})


def _rarest(frequencies: Mapping[str, int]) -> list[Collection[str]]:
    """Each alone, and as many as leave half the pool to the passages that have every word."""
    stems = sorted(frequencies, key=lambda stem: (frequencies[stem], stem))
    sums = zip(stems, accumulate(frequencies[stem] for stem in stems), strict=True)
    return [{stem} for stem, passages in sums if passages <= retrieval.MOST_PASSAGES / 2]
