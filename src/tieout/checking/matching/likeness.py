"""How well a claim's words fit a printed figure's, as a list of clues for and against."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from tieout.checking.assertions.tokens import spelt_out
from tieout.checking.evidence.printed import (
    COST,
    NO_TERMS,
    PROFITS,
    REVENUE,
    FigureWords,
    Terms,
    terms,
)
from tieout.checking.matching.terms import (
    GENERIC,
    is_akin,
    is_specific,
    opposites_of,
)
from tieout.checking.matching.weights import FIT, Clues, weighed
from tieout.checking.matching.wording import Wording, is_a_year, is_limiting

_FIXED = ("metric", "part", "qualifier", "name")
"""The kinds of word for which no other word can stand."""
_NEVER_PASSED_OVER = terms("excluding outside previous drawn basic gigawatt megawatt")
_AFTER_TAX = terms("aftertax")
_EXCLUDING = terms("excluding outside")
_BARRING = frozenset({"opposed", "naming_modifier"})
_MOST_OMITTED = 2.0
"""Past so many words, a long name is no worse a fit for being longer."""


@dataclass(frozen=True, slots=True)
class Likeness:
    clues: Clues
    score: float
    unexplained: Terms = NO_TERMS
    """The claim's words that are not true of the figure."""
    is_barred: bool = False
    """The words make it another figure, however many of them it shares."""
    is_exact: bool = False
    """Each side says all that the other does."""
    lacks_scope: bool = False
    """The claim leaves the figure's part of the company unsaid."""


@dataclass(frozen=True)
class WordMatcher:
    """Holds one claim's words against each caption, once."""

    claim: Wording
    _known: dict[FigureWords, Likeness] = field(default_factory=dict, init=False)

    def promise(self, caption: FigureWords) -> float:
        """A quick guess at the score, by which the few that are worth scoring are chosen."""
        shared = self.claim.weight(self.claim.own & caption.near) + self.claim.weight(
            self.claim.earlier & caption.near
        )
        unsaid = min(len(name - self.claim.said) for name in caption.names)
        unsaid += sum(not part & self.claim.said for part in caption.scope)
        return shared - min(unsaid, 4) / 4 + bool(caption.metric) / 4

    def likeness(self, caption: FigureWords) -> Likeness:
        if caption not in self._known:
            self._known[caption] = self._compared(caption)
        return self._known[caption]

    def _compared(self, caption: FigureWords) -> Likeness:
        akin = self._akin(caption)
        said = self.claim.said.union(akin.values())
        name = min(self._names(caption), key=lambda n: len(n - said) - bool(n & said) / 2)
        unsaid_parts = [part for part in caption.scope if not self.claim.names_part(part, said)]
        named = name.union(*caption.scope)
        near = self._true_of(caption, name)
        clues: defaultdict[str, float] = defaultdict(float)
        unexplained = self._add_own(clues, caption, named, near, akin)
        self._add_context(clues, caption, name)
        missing = name - said - self.claim.aside
        self._add_omitted(clues, caption, name, missing, unsaid_parts)
        self._add_standing(clues, caption, bool(unsaid_parts))

        is_part_unsaid = unsaid_parts or any(2 * len(p & said) <= len(p) for p in caption.scope)
        is_all_said = not (name - said or is_part_unsaid or self.claim.carried - caption.near)
        is_all_true = self.claim.own - self.claim.verbs <= near.union(akin)
        is_exact = is_all_said and is_all_true and bool(named & said)
        clues["exact_prose" if caption.is_prose else "exact"] = is_exact
        shared = (self.claim.own | self.claim.earlier) & (near - {COST} | caption.near) | set(akin)
        is_barred = self._is_barred(caption, shared, unexplained, missing, unsaid_parts)
        found = {clue: size for clue, size in clues.items() if size}
        return Likeness(
            clues=found,
            score=weighed(found, FIT),
            unexplained=unexplained,
            is_barred=is_barred
            or not _BARRING.isdisjoint(found)
            or not (shared or clues["word_beside"] > 1),
            is_exact=is_exact,
            lacks_scope=bool(unsaid_parts),
        )

    def _add_own(
        self,
        clues: dict[str, float],
        caption: FigureWords,
        named: Terms,
        near: Terms,
        akin: Collection[str],
    ) -> Terms:
        """Where each of the claim's words is found. Returns those that are not."""
        unexplained = set()
        for term, kind in self.claim.kinds.items():
            size = self.claim.rarity.get(term, 1.0)
            if _is_opposed_by_column(term, caption, self.claim.said):
                clues["opposed"] += 1
                unexplained.add(term)
            elif term in named:
                clues["metric_named" if kind == "metric" else "word_named"] += size
            elif term in near:
                clues["metric_near" if kind == "metric" else "word_near"] += size
            elif term in akin:
                clues["word_akin"] += 1
            elif opposites_of(term) & near - self.claim.said:
                clues["opposed"] += 1
                unexplained.add(term)
            elif _is_of_another_figure(term, caption):
                clues["word_of_another"] += 1
                clues["naming_modifier"] += (
                    self.claim.heads.get(term) in named
                    and term not in self.claim.verbs
                    and is_specific(term)
                )
                unexplained.add(term)
            elif term in caption.beside or term in caption.far:
                place = "beside" if term in caption.beside else "far"
                is_fixed = kind in _FIXED and kind != "name"
                clues[f"fixed_{place}" if is_fixed else f"word_{place}"] += 1 if is_fixed else size
            else:
                clues[f"no_{kind}"] += 1
                if self.claim.heads.get(term) in near and kind in ("name", "line_word", "word"):
                    clues["naming_modifier" if kind == "name" else "no_modifier"] += 1
                unexplained.add(term)
        clues["opposed"] += self.claim.light >= _AFTER_TAX and bool(
            opposites_of(*_AFTER_TAX) & near
        )
        clues["no_part"] = min(clues["no_part"], 1)
        clues["light_near"] = len(self.claim.light & caption.near)
        return frozenset(unexplained)

    def _add_context(self, clues: dict[str, float], caption: FigureWords, name: Terms) -> None:
        """What the sentence's other figures and remarks say."""
        named = name.union(*caption.scope)
        around = caption.near | caption.heading | caption.beside
        clues["inherited_named"] = self.claim.weight(self.claim.earlier & named)
        clues["inherited_near"] = self.claim.weight(self.claim.earlier & around - named)
        clues["aside_named"] = self.claim.weight(self.claim.aside & named - self.claim.said)
        lost = self.claim.carried - around
        if name and name <= self.claim.own:  # Its own words name the figure whole.
            lost = frozenset(term for term in lost if not term.startswith("@"))
        clues["no_carried_metric"] = any(term.startswith("@") for term in lost)
        clues["no_carried_part"] = any(not term.startswith("@") for term in lost)

    def _add_omitted(
        self,
        clues: dict[str, float],
        caption: FigureWords,
        name: Terms,
        missing: Terms,
        unsaid_parts: list[Terms],
    ) -> None:
        """What the figure's words say that the claim does not."""
        fixed = {term for term in missing if term[0] == "@" or is_limiting(term)}
        clues["omit_metric"] = any(term[0] == "@" and term != REVENUE for term in fixed)
        clues["omit_qualifier"] = any(term[0] != "@" for term in fixed)
        where = "prose" if caption.is_prose else "label"
        clues[f"omit_in_{where}"] = min(self.claim.weight(missing - fixed), _MOST_OMITTED)
        clues["omit_name"] = caption.is_prose and bool(missing & caption.proper)
        clues["omit_share"] = len(missing) / len(name) if name else 0
        clues["omit_scope"] = bool(unsaid_parts)
        clues["part_named"] = len(unsaid_parts) < len(caption.scope)
        clues["omit_heading"] = bool(caption.heading) and not caption.heading & self.claim.said
        clues["omit_member"] = bool(caption.members) and not caption.members & self.claim.said
        clues["omit_above"] = bool(caption.above) and not caption.above & self.claim.said
        clues["unnamed"] = not name and not caption.scope

    def _add_standing(self, clues: dict[str, float], caption: FigureWords, is_part: bool) -> None:
        """What kind of figure it is, whatever its words."""
        clues["standard"] = caption.metric is not None
        clues["prose"] = caption.is_prose
        clues["part"] = caption.is_part
        clues["scope_unknown"] = not caption.is_scope_known
        clues["total"] = caption.is_total
        if self.claim.says_whole:
            clues["whole_agrees"] = caption.is_total
            clues["whole_of_part"] = is_part or caption.is_part

    def _is_barred(
        self,
        caption: FigureWords,
        shared: Terms,
        unexplained: Terms,
        missing: Terms,
        unsaid_parts: list[Terms],
    ) -> bool:
        kinds = {self.claim.kinds[term] for term in unexplained}
        is_measured = caption.metric or any(term[0] == "@" for term in missing)
        if ("metric" in kinds and is_measured) or ("part" in kinds and unsaid_parts):
            return True
        strange = self.claim.subject_terms & unexplained
        if strange and (
            strange == self.claim.subject_terms or any(term[0] == "@" for term in strange)
        ):
            return True
        is_passed_over = bool((self.claim.own - caption.near | missing) & _NEVER_PASSED_OVER)
        is_passed_over = is_passed_over or any(term.startswith("non") for term in unexplained)
        excluded = {self.claim.heads.get(term) for term in _EXCLUDING}
        if is_passed_over or excluded & unexplained or any(map(is_a_year, unexplained)):
            return True
        if any(map(is_specific, shared)):
            return False
        # All that they share is a word such as "revenue", so any word that narrows it counts.
        is_narrowed = not kinds.isdisjoint(_FIXED) or bool(unexplained & self.claim.nouns)
        is_narrowed = is_narrowed or bool(
            self.claim.before_a_metric - caption.near - caption.heading
        )
        return is_narrowed or bool(unsaid_parts) or any(map(is_limiting, missing))

    def _akin(self, caption: FigureWords) -> dict[str, str]:
        """Its terms that the figure has in another form, as "theater" is "theatre"."""
        unmatched, unsaid = self.claim.strange - caption.near, caption.near - self.claim.said
        pairs = ((own, term) for own in unmatched for term in sorted(unsaid) if is_akin(own, term))
        placed = NO_TERMS.union(*caption.scope)  # "GardenPro" is another part than "Garden".
        return {own: term for own, term in pairs if not (term in placed and own.startswith(term))}

    def _names(self, caption: FigureWords) -> Sequence[Terms]:
        """A part's revenue may go by the part's name alone: "Cloud grew 20%"."""
        placed = NO_TERMS.union(*caption.scope)
        said = self.claim.own - placed | self.claim.carried - {REVENUE}
        is_measured = any(term[0] == "@" or term in GENERIC for term in said)
        if placed and not is_measured and frozenset({REVENUE}) in caption.names:
            return (NO_TERMS,)
        own = [name for name in caption.names if not (caption.metric and name and name <= placed)]
        return own or caption.names

    def _true_of(self, caption: FigureWords, name: Terms) -> Terms:
        found = set(caption.near | caption.heading)
        if name and not (REVENUE in name or name & PROFITS or caption.metric == "revenue"):
            found.add(COST)
        for term, spelt in self.claim.metrics_spelt:
            if (name <= spelt or spelt <= name) and spelt <= caption.near:
                found.add(term)  # "Pretax segment income" is pretax income.
        return frozenset(found)


def _is_of_another_figure(term: str, caption: FigureWords) -> bool:
    if not caption.is_prose or term in caption.beside or term not in caption.far:
        return False
    return term in spelt_out(caption.figures[0].quote)


def _is_opposed_by_column(term: str, caption: FigureWords, said: Terms) -> bool:
    """A column of carrying values has no fair value, whatever its table is about."""
    header = caption.figures[0].header if caption.figures else ""
    headed = spelt_out(header) if header else NO_TERMS
    return term not in headed and not opposites_of(term).isdisjoint(headed - said)
