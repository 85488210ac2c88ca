"""A claim's words for what a figure measures, and the part that each plays."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tieout.checking.assertions.tokens import PER_SHARE, spelt_out
from tieout.checking.assertions.vocabulary import WHOLE_WORDS
from tieout.checking.assertions.words import Word, WordUse
from tieout.checking.evidence.printed import (
    NO_TERMS,
    Terms,
    is_qualifier,
    terms,
)
from tieout.checking.matching.terms import (
    DEEDS,
    GENERIC,
    UNDERSTOOD,
    is_specific,
)

_WHOLE = terms(" ".join(WHOLE_WORDS) + " combined together")


@dataclass(frozen=True, kw_only=True)
class Wording:
    """As one filing's vocabulary weighs them."""

    words: Sequence[Word]
    inherited: Sequence[Word]
    subject: Sequence[Word]
    asides: Sequence[Word]
    rarity: Mapping[str, float]
    parts: Collection[Terms]

    @cached_property
    def own(self) -> Terms:
        return _telling(self.words)

    @cached_property
    def said(self) -> Terms:
        """Its terms and its inherited ones, with each metric spelt out."""
        spelt = (spelt_out(word.text) for word in self.words if word.use is WordUse.METRIC)
        said = frozenset(word.term for word in (*self.words, *self.inherited)).union(*spelt)
        understood = (term for term, signs in UNDERSTOOD.items() if signs & self.own)
        return (said - {PER_SHARE}).union(understood, (self.own | self.carried) & {PER_SHARE})

    @cached_property
    def kinds(self) -> dict[str, str]:
        placed = self._placed(self.words)
        telling = (word for word in self.words if word.use is not WordUse.LIGHT)
        return {word.term: self._kind(word, placed) for word in telling}

    def _kind(self, word: Word, placed: Terms) -> str:
        term = word.term
        if word.use is WordUse.METRIC:
            return "metric"
        if term in placed:
            return "part"
        if is_limiting(term):
            return "qualifier"
        if word.use is WordUse.NAME:
            return "name"
        if term in GENERIC or term in DEEDS:
            return "generic"
        return "line_word" if term in self.rarity and word.use is not WordUse.VERB else "word"

    def _placed(self, words: Sequence[Word]) -> Terms:
        """The terms that name a part of the company."""
        said = _telling([word for word in words if word.use is not WordUse.VERB])
        nouns = {word.term for word in words if word.use in (WordUse.NAME, WordUse.NOUN)}
        # A lone common word, such as "other" or "service", may be a part's name only by chance.
        whole = (
            p
            for p in self.parts
            if p <= said and (len(p) > 1 or p <= nouns or p <= _telling(words[:1]))
        )
        begun = (part & nouns for part in self.parts if self.names_part(part, part & nouns))
        return NO_TERMS.union(*whole, *begun) - GENERIC

    @cached_property
    def carried(self) -> Terms:
        """The inherited terms that its own do not replace: a measure, a part, or both."""
        is_named = any(term[0] == "@" or term in GENERIC for term in self.own)
        is_placed = self._placed(self.words) or any(word.term in _WHOLE for word in self.words)
        measure = frozenset(word.term for word in self.inherited if word.term[0] == "@")
        scope = self._placed(self.inherited)
        return (NO_TERMS if is_named else measure) | (NO_TERMS if is_placed else scope)

    @cached_property
    def earlier(self) -> Terms:
        """The inherited terms, without a measure or a part that its own have replaced."""
        replaced = {t for t in _telling(self.inherited) if t[0] == "@"} | self._placed(
            self.inherited
        )
        return (_telling(self.inherited) - replaced | self.carried) - self.own

    @cached_property
    def subject_terms(self) -> Terms:
        nouns = [word for word in self.subject if word.use is not WordUse.VERB]
        return _telling(nouns) & self.own

    @cached_property
    def aside(self) -> Terms:
        return frozenset(term for term in _telling(self.asides) if term[0] != "@")

    @cached_property
    def light(self) -> Terms:
        return frozenset(word.term for word in self.words) - self.own - _WHOLE

    @cached_property
    def verbs(self) -> Terms:
        return frozenset(word.term for word in self.words if word.use is WordUse.VERB) - DEEDS

    @cached_property
    def nouns(self) -> Terms:
        return frozenset(word.term for word in self.words if word.use is WordUse.NOUN)

    @cached_property
    def heads(self) -> dict[str, str]:
        """The term that follows each."""
        telling = (word for word in self.words if word.use is not WordUse.LIGHT)
        pairs = pairwise(telling)
        return {w.term: h.term for w, h in pairs if WordUse.VERB not in (w.use, h.use)}

    @cached_property
    def before_a_metric(self) -> Terms:
        return frozenset(t for t in self.nouns - GENERIC if self.heads.get(t, " ")[0] == "@")

    @cached_property
    def says_whole(self) -> bool:
        return any(word.term in _WHOLE for word in self.words)

    @cached_property
    def strange(self) -> Terms:
        """Its terms that name no line of the filing."""
        return frozenset(term for term in self.own if is_specific(term) and term not in self.rarity)

    def weight(self, found: Collection[str]) -> float:
        return sum(self.rarity.get(term, 1.0) for term in found)

    @cached_property
    def metrics_spelt(self) -> list[tuple[str, Terms]]:
        metrics = (word for word in self.words if word.use is WordUse.METRIC)
        return [(word.term, spelt) for word in metrics if len(spelt := spelt_out(word.text)) > 1]

    def names_part(self, part: Terms, said: Terms) -> bool:
        """In full, or by words that no other part has: "Defense" for "Defense and Space"."""
        said &= part
        if said == part or not said:
            return bool(said)
        is_shared = any(said <= other and other != part for other in self.parts)
        return not is_shared and not any(map(is_qualifier, part - said))


def _telling(words: Sequence[Word]) -> Terms:
    return frozenset(word.term for word in words if word.use is not WordUse.LIGHT)


def is_a_year(term: str) -> bool:
    return len(term) == 4 and term.startswith("20") and term.isdigit()


def is_limiting(term: str) -> bool:
    return is_qualifier(term) or is_a_year(term)
