"""Code's checks of one claim for a report or an answer: placeholders, words and other figures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tieout.research.facts.models import FactSheet, SheetFact, sentence
from tieout.research.models import Claim, ClaimKind
from tieout.research.writers.checks import Rejected, Tying
from tieout.research.writers.model import placeholders, support
from tieout.research.writers.model.carrying import carried_ticks, left_to_the_judge
from tieout.research.writers.model.drafting import Accepted, Failure
from tieout.research.writers.model.replies import Proposal
from tieout.research.writers.model.sources import citations_of
from tieout.research.writers.protocol import Assignment, Passage


class Vetting:
    def __init__(self, assignment: Assignment, facts: FactSheet) -> None:
        self._assignment = assignment
        self._facts = facts
        self._company = assignment.company.name
        self._tying = Tying(assignment)

    def __call__(self, proposal: Proposal, cited: Sequence[Passage]) -> Accepted | Failure:
        said = " ".join(passage.text for passage in cited)
        text = placeholders.restored(proposal.plain_text, proposal.facts, self._facts, said)
        placed = placeholders.cited_in(text, self._facts)
        named = [self._facts.by_id[name] for name in proposal.facts if name in self._facts.by_id]
        facts = [self._as_passage(fact) for fact in placed]
        # A fact that is only listed may be padding, like any passage.
        cited = [*cited, *(self._as_passage(f) for f in dict.fromkeys(named) if f not in placed)]
        filled = placeholders.filled(text, self._facts, self._company)
        if isinstance(filled, Rejected):
            return Failure(text, " ".join(filled.reasons), (*cited, *facts))
        if not (cited or facts):
            return Failure(
                text, "It cites no passage. Give the number of the one that says it.", ()
            )
        is_inference = proposal.kind is ClaimKind.INFERENCE
        for basis in [cited] if is_inference else support.bases(filled.text, cited):
            sources = (*basis, *facts)
            result = self._tied(filled, sources, is_inference)
            if isinstance(result, Claim):
                # The judge reads what the reader is shown, so both get the rest.
                further = support.further(filled.text, sources, cited)
                citations = tuple(dict.fromkeys([*result.citations, *citations_of(further)]))
                return Accepted(replace(result, citations=citations), (*sources, *further))
            reasons = result.reasons
        return Failure(text, " ".join(reasons), (*cited, *facts))

    def _tied(
        self, filled: Claim, sources: Sequence[Passage], is_inference: bool
    ) -> Claim | Rejected:
        if fault := support.fault_in(filled.text, sources, self._company):
            return Rejected((fault,))
        settled = [*filled.ticks, *carried_ticks(filled, sources, self._company)]
        settle = partial(left_to_the_judge, filled.text, sources, self._company)
        claim = self._tying.tie_out(filled.text, citations_of(sources), settled, settle)
        if isinstance(claim, Rejected):
            return claim
        if is_inference and any(t.is_derived and t not in settled for t in claim.ticks):
            return Rejected(("An inference may add no figure. Leave out the one worked out.",))
        return replace(claim, period=filled.period)

    def _as_passage(self, fact: SheetFact) -> Passage:
        (claim,) = sentence([fact])
        filing = self._assignment.filing or self._assignment.passages[0].filing
        return Passage(
            claim.text, claim.citations, "", filing, self._assignment.subject, claim=claim
        )
