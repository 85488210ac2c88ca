"""Any concept that a company has tagged, whether or not a standard line is made from it."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from functools import cached_property

from tieout.answers.figures.names import NameKey, key_of
from tieout.answers.figures.terms import LineKind, Term, TermSource, measure_of, only
from tieout.core.amounts.models import Amount, Unit
from tieout.core.expressions import TermValue
from tieout.core.periods.models import Period, Span
from tieout.db import Database
from tieout.financials import store
from tieout.financials.figures.names import concept_in_words, local
from tieout.financials.models import FiledFact, Statements
from tieout.financials.standard import reports

_MOST_NEAR = 6


class TaggedConcepts:
    def __init__(self, db: Database, cik: int, statements: Statements) -> None:
        self._db, self._cik, self._statements = db, cik, statements
        self._facts: dict[str, list[FiledFact]] = {}

    def named(self, name: str) -> list[str]:
        """A concept's own name means it alone."""
        alike = self._by_key.get(key_of(name), [])
        own = [concept for concept in alike if name in (concept, local(concept))]
        return own or alike

    def near(self, words: str) -> list[str]:
        """The concepts whose names have all of these words, the shortest first."""
        asked = key_of(words)
        keys = sorted((key for key in self._by_key if asked and asked <= key), key=len)
        return [concept for key in keys[:_MOST_NEAR] for concept in self._by_key[key]]

    def kind_of(self, name: str) -> LineKind | None:
        facts = (fact for concept in self.named(name) for fact in self._filed(concept))
        if (fact := next(facts, None)) is None:
            return None
        return LineKind(unit=_amount(fact).unit, is_balance=fact.start is None)

    def value(self, name: str, period: Period) -> Term | None:
        latest = (self._latest(concept, period) for concept in self.named(name))
        return only([_term(fact) for fact in latest if fact], name)

    @cached_property
    def _by_key(self) -> dict[NameKey, list[str]]:
        concepts = defaultdict(list)
        for concept in self._db.run(store.concepts, self._cik):
            concepts[key_of(concept)].append(concept)
        return concepts

    def _filed(self, concept: str) -> list[FiledFact]:
        if concept not in self._facts:
            filed = self._db.run(store.company_facts, self._cik, [concept])
            self._facts[concept] = list(reports.periodic(filed))
        return self._facts[concept]

    def _latest(self, concept: str, period: Period) -> FiledFact | None:
        spans, place = (period.span, Span(None, period.end)), self._statements.calendar.place
        versions = [f for f in self._filed(concept) if place(Span(f.start, f.end)) in spans]
        currencies = {_amount(fact).currency for fact in versions}
        if len(currencies) > 1:  # a translation for the reader's convenience
            versions = [f for f in versions if _amount(f).currency == self._statements.currency]
        latest = max(versions, key=lambda fact: fact.filed, default=None)
        return None if latest is None or self._is_before_a_split(latest) else latest

    def _is_before_a_split(self, fact: FiledFact) -> bool:
        last = max((split.first_filed for split in self._statements.splits), default=date.min)
        return _amount(fact).unit in (Unit.SHARES, Unit.PER_SHARE) and fact.filed < last


def _amount(fact: FiledFact) -> Amount:
    return replace(Amount.tagged(fact.value, fact.unit), step=None)


def _term(fact: FiledFact) -> Term:
    amount = _amount(fact)
    provenance = f"{fact.concept} in the {fact.form} filed {fact.filed}."
    return TermValue(
        label=concept_in_words(fact.concept),
        amount=amount,
        measure=measure_of(amount, is_instant=fact.start is None),
        source=TermSource(provenance=provenance, accession=fact.accession),
        filed=fact.filed,
    )
