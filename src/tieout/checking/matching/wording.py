"""Whether a claim's words and a printed figure's name the same thing."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tieout.checking.evidence.printed import (
    COST,
    NO_TERMS,
    PROFITS,
    REVENUE,
    FigureWords,
    Terms,
    is_qualifier,
    terms,
    true_of,
)
from tieout.financials.figures.sentences.tokens import PER_SHARE, spelt_out, term_of
from tieout.financials.figures.sentences.vocabulary import WHOLE_WORDS
from tieout.financials.figures.sentences.words import Word, WordUse

_WHOLE = terms(" ".join(WHOLE_WORDS))
_ALWAYS_TELLING = (WordUse.METRIC, WordUse.NAME, WordUse.NOUN)
_NOUNS = (WordUse.NOUN, WordUse.OTHER)
_NEGATING = ("in", "un", "non")
_NET = term_of("net")
_DEEDS = terms(
    "profit cost paid issue sale purchase acquisition received collected released returned owed"
    " distributed invested saved raised hired opened borrowed lent shipped sold recovered"
)
"""Verbs that say which figure is meant. Others, such as "handled", only lead up to it."""
_UNDERSTOOD = {
    term_of("authorization"): terms("available additional"),
    term_of("proceeds"): terms("issue sale collected received"),
    "@income_tax": terms("tax"),
    term_of("diluted"): frozenset({PER_SHARE}),
}
"""A word of a name that goes without saying beside others: "$5 billion left for buybacks"."""
_GENERIC = terms("profit cost cash debt share dividend tax asset liability equity loan backlog")


def is_specific_term(term: str) -> bool:
    """Whether it is the company's own word, and not one that every company has."""
    return not term.startswith("@") and term not in _GENERIC


@dataclass(frozen=True, slots=True)
class Likeness:
    unexplained: Terms
    """The claim's words that could change its meaning, and are not true of the figure."""
    omitted: Terms
    """The figure's words that the claim would have had to say."""
    missing: int
    """How many others of its name the claim leaves out."""
    ignored: int
    """How many others of the claim's are not true of it."""
    distance: int
    """0 for a metric's own line. More where what stands above the figure goes unsaid."""
    is_exact: bool
    """Each side says all that the other does."""
    passed_over: Terms = NO_TERMS
    """The claim's words that are not true of the figure, and were taken to change nothing."""
    is_paraphrase: bool = False
    """They share a telling word, and what either adds could be said of the other."""
    is_vague: bool = False
    """It leaves the figure's part of the company unsaid."""

    @property
    def agrees(self) -> bool:
        return not self.unexplained and not self.omitted

    @property
    def rank(self) -> tuple[int, int, int, int]:
        """Lower is closer."""
        return len(self.unexplained | self.omitted), self.missing, self.ignored, self.distance


@dataclass(frozen=True, kw_only=True)
class Wording:
    """A claim's words for what a figure measures, as one filing's vocabulary weighs them."""

    words: Sequence[Word]
    inherited: Sequence[Word]
    lexicon: Terms
    parts: Collection[Terms]
    lines_with: Callable[[str], Sequence[FigureWords]]
    """The filing's captions that have a term in their name or scope."""

    @cached_property
    def own(self) -> Terms:
        return frozenset(word.term for word in self.words if word.use is not WordUse.LIGHT)

    @cached_property
    def _fixed(self) -> Terms:
        """Names, metrics, parts and qualifiers, for which no other word can stand."""
        placed = NO_TERMS.union(*(part for part in self.parts if part <= self.own))
        placed -= {word.term for word in self.words if word.use is WordUse.VERB}
        named = (word.term for word in self.words if word.use in (WordUse.METRIC, WordUse.NAME))
        narrowing = (
            word.term
            for word, head in pairwise(self.words)
            if word.use is WordUse.NOUN and head.use is WordUse.METRIC
        )
        return placed.union(named, narrowing, filter(is_qualifier, self.own))

    @cached_property
    def _binding(self) -> Terms:
        """Those that a figure must account for, if the words alone are to settle it."""
        nouns = (word.term for word in self.words if word.use is WordUse.NOUN)
        return self._fixed.union(nouns, self.own & _GENERIC)

    @cached_property
    def _contrasts(self) -> dict[str, set[Terms]]:
        """For each word that is not fixed, what is true of the lines that are named with it."""
        loose = {w.term for w in self.words if w.use is not WordUse.VERB or w.term in _DEEDS}
        loose &= self.own - self._fixed
        return {term: {caption.near for caption in self.lines_with(term)} for term in loose}

    def _setting_apart(self, caption: FigureWords, covered: Terms) -> Terms:
        """The words by which the filing tells another figure from this one.

        "Paid" is one beside "taxes", if there is a line for taxes paid. Beside "tax rate" it is
        only a way of speaking.
        """
        shared = covered or self.own & NO_TERMS.union(*caption.scope)
        contrasting = frozenset(
            term
            for term, lines in self._contrasts.items()
            if term not in caption.near and any(shared <= line for line in lines)
        )
        modifying = (
            word.term
            for word, head in pairwise(self.words)
            if word.use in _NOUNS and head.term in shared and word.term in self.lexicon
        )
        opposed = (t for t in self.own for prefix in _NEGATING if prefix + t in caption.near)
        return contrasting.union(modifying, opposed)

    def _telling(self, caption: FigureWords, covered: Terms) -> Terms:
        """The words that could make the claim about another figure than this."""
        deeds = NO_TERMS if caption.metric else self.own & _DEEDS
        return self._binding | self._setting_apart(caption, covered) | deeds

    @cached_property
    def said(self) -> Terms:
        words = (*self.words, *self.inherited)
        spelt = (spelt_out(word.text) for word in self.words if word.use is WordUse.METRIC)
        said = frozenset(word.term for word in words).union(*spelt) - {PER_SHARE}
        understood = (term for term, signs in _UNDERSTOOD.items() if signs & self.own)
        return said.union(understood, (self.own | self._carried) & {PER_SHARE})

    @cached_property
    def metrics(self) -> Terms:
        return frozenset(term for term in self.own if term.startswith("@"))

    @cached_property
    def _carried(self) -> Terms:
        """The inherited terms that its own do not replace: a measure, a part, or both."""
        earlier = frozenset(w.term for w in self.inherited if w.use in _ALWAYS_TELLING)
        measure = frozenset(term for term in earlier if term.startswith("@"))
        scope = NO_TERMS.union(*(part for part in self.parts if part <= earlier))
        is_placed = any(part <= self.own for part in self.parts)
        is_placed = is_placed or any(word.term in _WHOLE for word in self.words)
        is_named = self.metrics or self.own & _GENERIC
        return (NO_TERMS if is_named else measure) | (NO_TERMS if is_placed else scope)

    @cached_property
    def _qualifying(self) -> Terms:
        """Inherited terms that are no measure or part, and so may narrow this figure too."""
        uses = (WordUse.NAME, WordUse.NOUN, WordUse.OTHER)
        earlier = frozenset(word.term for word in self.inherited if word.use in uses)
        return (earlier - _GENERIC).difference(*self.parts) if self.metrics else NO_TERMS

    def likeness(self, caption: FigureWords) -> Likeness:
        name = min(
            self._names(caption),
            key=lambda name: len(name - self.said) - bool(name & self.said) * 0.5,
        )
        covered, missing = name & self.said, name - self.said
        specific = set(filter(is_specific_term, covered))
        explained = self._explained(caption, name, bool(specific))
        unsaid = [part for part in caption.scope if not self._names_part(part)]
        is_singled_out = len(unsaid) < len(caption.scope) or bool(specific)
        telling = self._telling(caption, covered)
        omitted = self._omitted(caption, name, bool(specific))
        if not is_singled_out or self._says_whole:
            omitted = omitted.union(*unsaid)
        ignored = (self.own - telling | self._carried) - explained
        nouns = {word.term for word in self.words if word.use is not WordUse.VERB}
        is_partly_placed = any(not part <= self.said for part in caption.scope)
        is_own_line = caption.metric is not None and (name != caption.names[0] or not specific)
        is_loose = is_own_line and not any(term.startswith("@") for term in name)
        is_placed = len(unsaid) < len(caption.scope) if unsaid else not is_partly_placed
        is_placed &= bool(caption.scope) or "segment" not in " ".join(w.text for w in self.words)
        is_all_said = not missing and not ignored & (nouns | self._carried)
        is_all_said &= (telling - {COST} | self._qualifying) <= caption.near
        # Net interest is not interest, though "net" alone is no reason to doubt a value.
        is_all_said &= not self._says_net or _NET in caption.near
        unexplained = telling - explained
        return Likeness(
            unexplained=unexplained,
            passed_over=self.own - telling - explained,
            is_paraphrase=self._is_paraphrase(caption, covered, unexplained, omitted),
            omitted=omitted,
            missing=len(missing) + len(unsaid),
            ignored=len(ignored | self.own & explained - caption.near - self.metrics - {COST}),
            distance=is_partly_placed
            + (0 if caption.metric else 1 + bool(caption.above - self.said) + caption.is_part),
            is_exact=is_placed
            and is_all_said
            and not (is_loose and not self.own & _GENERIC - {"share"}),
            is_vague=bool(unsaid),
        )

    def _is_paraphrase(
        self, caption: FigureWords, covered: Terms, unexplained: Terms, omitted: Terms
    ) -> bool:
        shared = self.own & caption.near
        if not any(map(is_specific_term, shared)) and (omitted or len(shared) < 2):
            return False
        if len(unexplained) > 1 or not covered | self.own & NO_TERMS.union(*caption.scope):
            return False
        if unexplained & (self._fixed | self._setting_apart(caption, covered)):
            return False
        if unexplained & _DEEDS and caption.near & _DEEDS - self.said:
            return False
        is_of_a_part = any(part & omitted for part in caption.scope)
        return not is_of_a_part and not any(is_qualifier(t) or t.startswith("@") for t in omitted)

    @cached_property
    def _says_net(self) -> bool:
        return any(word.term == _NET for word in self.words)

    @cached_property
    def _says_whole(self) -> bool:
        return any(
            word.term in _WHOLE and word.text.lower() != "total" for word in self.words[:1]
        ) and not any(part <= self.own for part in self.parts)

    def _names(self, caption: FigureWords) -> Sequence[Terms]:
        """A part's revenue may go by the part's name alone: "Cloud grew 20%"."""
        said = self.own - NO_TERMS.union(*caption.scope)
        said |= {word.term for word in self.inherited if word.use is not WordUse.LIGHT} - {REVENUE}
        measures = {term for term in said if term.startswith("@") or term in _GENERIC}
        if caption.scope and not measures and frozenset({REVENUE}) in caption.names:
            return (NO_TERMS,)
        placed = NO_TERMS.union(*caption.scope) if caption.metric else NO_TERMS
        return [name for name in caption.names if not name or not name <= placed] or caption.names

    def _explained(self, caption: FigureWords, name: Terms, is_specific: bool) -> Terms:
        found = set(caption.near)
        is_income = (
            REVENUE in name or not name or bool(name & PROFITS) or caption.metric == "revenue"
        )
        if not is_income:
            found.add(COST)
        has_metric = any(term.startswith("@") for term in name)
        if is_specific or (not has_metric if caption.is_prose else caption.scope):
            placed = NO_TERMS.union(*(part for part in self.parts if part <= self.own))
            has_metric = has_metric or caption.is_prose
            found |= {
                term
                for term in self.own & caption.far
                if not (is_qualifier(term) or term in placed or (has_metric and term[0] == "@"))
            }
        for word in self.words:
            spelt = spelt_out(word.text) if word.use is WordUse.METRIC else NO_TERMS
            if len(spelt) > 1 and (name <= spelt or spelt <= name) and spelt <= caption.near:
                found.add(word.term)  # "Pretax segment income" is pretax income.
        return frozenset(found)

    def _omitted(self, caption: FigureWords, name: Terms, is_specific: bool) -> Terms:
        covered, missing = name & self.said, name - self.said
        is_placed = any(self._names_part(part) for part in caption.scope)
        if name and caption.metric and name <= NO_TERMS.union(*caption.scope):
            return name
        if not name and not is_placed:
            return frozenset({REVENUE})
        if caption.apart and not caption.apart & self.said and not is_placed:
            return caption.apart
        if not caption.is_scope_known and not is_specific:
            return name
        if name and not (name & self.own or is_placed or not self.own or name & self._spelt):
            return name
        is_most = 2 * len(covered) >= len(name) or (is_specific and len(covered) > 1)
        is_most = is_most or (
            is_specific and not caption.is_prose and 3 * len(covered) >= len(name)
        )
        is_most = is_most or bool(covered & caption.proper and caption.is_prose)
        is_misplaced = (
            missing & caption.proper and len(covered) < 2 and not covered & caption.proper
        )
        if (
            (caption.is_prose and is_misplaced)
            or not is_most
            or not (is_specific or (caption.is_prose and not caption.is_part and len(covered) > 1))
        ):
            return missing
        return frozenset(
            term
            for term in missing
            if is_qualifier(term) or (term.startswith("@") and term != REVENUE)
        )

    @cached_property
    def _spelt(self) -> Terms:
        return true_of(tuple(self.words))

    def _names_part(self, part: Terms) -> bool:
        """In full, or by words that no other part has: "Defense" for "Defense and Space"."""
        said = part & self.said
        if said == part or not said:
            return bool(said)
        return not any(said <= other and other != part for other in self.parts) and not any(
            map(is_qualifier, part - said)
        )
