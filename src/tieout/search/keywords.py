"""How well passages match the words of a query."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise
from math import log, prod

from tieout.db import Connection
from tieout.search import retrieval
from tieout.search.models import Filters
from tieout.search.query import Query

# BM25's constants. Passages are cut to like lengths, so length needs little correcting.
_SATURATION = 1.0
_LENGTH_EFFECT = 0.4
_PAIR_WEIGHT = 0.3
_REACH = 3
# For a search of more passages than can be ranked.
_MOST_TERMS = 8
_FIRST_NET, _WIDER = 20.0, 8
_ENOUGH = 600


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
        had = {stem for stem, passages in self._meant.items() if passage in passages}
        return self._worth(had) / (self._worth(self._meant) or 1)

    def lacking(self, passage: int) -> tuple[str, ...]:
        """The typed words that it neither has nor puts otherwise."""
        return self._typed({stem for stem, having in self._meant.items() if passage not in having})

    def absent(self) -> tuple[str, ...]:
        """The typed words that every passage lacks."""
        unused = {stem for stem, having in self._meant.items() if not having}
        return self._typed({stem for stem in unused if not self.frequencies[stem]})

    def likeliest(self) -> Iterator[list[frozenset[str]]]:
        """Ever wider nets, each as groups of stems of which a passage must have one whole.

        A net takes the groups that are worth the most, until chance alone would fill it.
        """
        terms = dict.fromkeys((frozenset([stem]) for stem in self._stemmed(self.query.words)), 1.0)
        for term in self.query.added:
            terms.setdefault(frozenset(self._stemmed(term.words)), term.weight)
        share = {t: prod(self.frequencies[stem] / self.total for stem in t) for t in terms if t}
        worth = {t: terms[t] * self._rarity(share[t] * self.total) for t in share if share[t]}
        chief = sorted(worth, key=lambda term: -worth[term])[:_MOST_TERMS]
        groups = [g for size in range(1, len(chief) + 1) for g in combinations(chief, size)]
        net: list[frozenset[str]] = []
        expected, size = 0.0, _FIRST_NET
        for group in sorted(groups, key=lambda group: -sum(map(worth.__getitem__, group))):
            expected += self.total * prod(map(share.__getitem__, group))
            if expected > size and net:
                yield net
                size = expected * _WIDER
            stems = frozenset[str]().union(*group)
            net = [*(other for other in net if not stems <= other), stems]
        yield from [net] if net else []

    def _typed(self, stems: Collection[str]) -> tuple[str, ...]:
        return tuple(w for w in dict.fromkeys(self.query.words) if self.stems.get(w) in stems)

    @cached_property
    def _meant(self) -> dict[str, set[int]]:
        """For each typed stem, the passages that have it or a term that stands for it."""
        meant = {stem: set(self.found[stem]) for stem in self._stemmed(self.query.words)}
        for term in self.query.added:
            for stem in meant.keys() & self._stemmed(term.stands_for):
                meant[stem].update(self._counts(self._stemmed(term.words)))
        return meant

    def _counted(self) -> Iterator[tuple[float, dict[int, int]]]:
        """The worth of each typed stem, typed pair and added term, with its count by passage."""
        typed = self._stemmed(self.query.words)
        weights: dict[tuple[str, ...], float] = dict.fromkeys(pairwise(typed), _PAIR_WEIGHT)
        weights |= {(stem,): 1 for stem in typed}
        for term in self.query.added:
            weights.setdefault(tuple(self._stemmed(term.words)), term.weight)
        for run, weight in weights.items():
            counts = self._counts(run)
            passages = self.frequencies[run[0]] if len(run) == 1 else len(counts)
            yield weight * self._rarity(passages), counts

    def _counts(self, run: Sequence[str]) -> dict[int, int]:
        """How often each passage has these stems close together."""
        ends = self.found[run[0]] if run else {}
        for stem in run[1:]:
            found = self.found[stem]
            near = ((p, _near(found[p], ends[p])) for p in ends.keys() & found.keys())
            ends = {passage: places for passage, places in near if places}
        return {passage: len(places) for passage, places in ends.items()}

    def _stemmed(self, words: Iterable[str]) -> list[str]:
        return [self.stems[word] for word in words if word in self.stems]

    def _worth(self, stems: Iterable[str]) -> float:
        return sum(self._rarity(self.frequencies[stem]) for stem in set(stems))

    def _rarity(self, passages: float) -> float:
        return log(1 + (self.total - passages + 0.5) / (passages + 0.5))


def _near(places: Sequence[int], others: Sequence[int]) -> list[int]:
    return [place for place in places if any(0 < abs(place - other) <= _REACH for other in others)]


def among_all(conn: Connection, query: Query, filters: Filters) -> Keywords:
    stems = _stems(conn, query)
    lengths = retrieval.pool(conn, filters, query)
    found = retrieval.occurrences(conn, lengths, set(stems.values()))
    frequencies = {stem: len(passages) for stem, passages in found.items()}
    return Keywords(query, stems, found, lengths, frequencies, len(lengths))


def among_likely(conn: Connection, query: Query, filters: Filters, total: int) -> Keywords:
    """For more passages than can be ranked: those whose words together are worth the most."""
    stems = _stems(conn, query)
    frequencies = retrieval.frequencies(conn, filters, set(stems.values()), total)
    keywords = Keywords(query, stems, {}, {}, frequencies, total)
    quoted = {stems[word] for word in " ".join(query.phrases).split() if word in stems}
    lengths: dict[int, int] = {}
    for groups in keywords.likeliest():
        lengths |= retrieval.pool(conn, filters, query, [quoted | group for group in groups])
        if len(lengths) >= _ENOUGH:
            break
    if query.phrases and len(lengths) < _ENOUGH:
        lengths |= retrieval.pool(conn, filters, query, [quoted] if quoted else [])
    found = retrieval.occurrences(conn, lengths, frequencies)
    return replace(keywords, found=found, lengths=lengths)


def _stems(conn: Connection, query: Query) -> dict[str, str]:
    return retrieval.stems(conn, set(query.words).union(*(term.words for term in query.added)))
