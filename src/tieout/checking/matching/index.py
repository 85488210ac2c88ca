"""Entries, looked up by the words that name them."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Self

from tieout.checking.assertions.terms import METRICS, Terms, broader
from tieout.checking.evidence.entries import Entry
from tieout.checking.evidence.quarters import Viewpoint

# A figure said of nothing in particular can tie to a cited passage, but not to a whole filing.
_MOST_FOR_A_BARE_FIGURE = 20


class Index:
    def __init__(
        self,
        entries: Iterable[Entry],
        calendar: Viewpoint,
        company: Terms,
        glossary: Mapping[str, Terms] | None = None,
    ) -> None:
        self.calendar = calendar
        self.company = company
        self.glossary = glossary or {}
        self._entries = list(entries)
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._parts: set[str] = set()
        for place, entry in enumerate(self._entries):
            meaning = entry.meaning
            parts = frozenset().union(*(name for part in meaning.scope for name in part))
            words = meaning.context.union(parts, *meaning.names)
            for term in words | broader(words):
                self._places[term].append(place)
            if entry.fact:
                self._parts |= parts

    def seen_from(self, calendar: Viewpoint) -> Self:
        """The same entries, with "the quarter" and "last year" counted from a later filing."""
        later = copy.copy(self)
        later.calendar = calendar
        return later

    def nicknames(self, owner: Terms) -> Terms:
        """Those that start as the company's name does ("Coke", "Citi") and name no part of it."""
        starts = {term[:2] for term in self.company if len(term) > 2}
        return frozenset(term for term in owner - self._parts if term[:2] in starts)

    def about(self, *wordings: Terms) -> list[Entry]:
        """In reading order, those that have every metric named, or failing that any term."""
        if not any(wordings):
            return self._entries if len(self._entries) <= _MOST_FOR_A_BARE_FIGURE else []
        found: set[int] = set()
        for terms in filter(None, wordings):
            metrics = terms & METRICS - {"cash"}
            places = [set(self._places.get(term, ())) for term in metrics or terms]
            found |= set.intersection(*places) if metrics else set.union(*places)
        return [self._entries[place] for place in sorted(found)]
