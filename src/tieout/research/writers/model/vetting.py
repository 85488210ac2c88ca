"""Code's checks of one claim for a report or an answer: placeholders, words and other figures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tieout.research.facts.models import FactSheet, SheetFact, sentence
from tieout.research.models import Claim, ClaimKind
from tieout.research.writers.checks import Rejected, Tying
from tieout.research.writers.model import placeholders, support
from tieout.research.writers.model.carrying import carried_ticks, keeps_to_its_sentence
from tieout.research.writers.model.drafting import Accepted, Failure
from tieout.research.writers.model.replies import Proposal
from tieout.research.writers.model.sources import citations_of
from tieout.research.writers.protocol import Assignment, Passage

_FOR_A_FIGURE = "Describe each figure in its passage's own words, or leave it out."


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
        facts = [self._as_passage(fact) for fact in dict.fromkeys([*placed, *named])]
        filled = placeholders.filled(text, self._facts, self._company)
        if isinstance(filled, Rejected):
            return Failure(text, " ".join(filled.reasons), (*cited, *facts))
        if not (cited or facts):
            return Failure(
                text, "It cites no passage. Give the number of the one that says it.", ()
            )
        is_inference = proposal.kind is ClaimKind.INFERENCE
        everything = (*cited, *facts)
        needed = (*support.needed(filled.text, cited), *facts)
        # A figure may be worked out from a row that shares no word with the claim.
        for sources in dict.fromkeys([everything] if is_inference else [needed, everything]):
            result = self._tied(filled, sources, is_inference)
            if isinstance(result, Claim):
                # The judge reads what the reader is shown, so both get the rest.
                further = support.further(filled.text, sources, cited)
                citations = tuple(dict.fromkeys([*result.citations, *citations_of(further)]))
                return Accepted(replace(result, citations=citations), (*sources, *further))
            reasons = result.reasons
        return Failure(text, " ".join(reasons), everything)

    def _tied(
        self, filled: Claim, sources: Sequence[Passage], is_inference: bool
    ) -> Claim | Rejected:
        if fault := support.fault_in(filled.text, sources, self._company):
            return Rejected((fault,))
        settled = [*filled.ticks, *carried_ticks(filled, sources, self._company)]
        claim = self._tying.tie_out(
            filled.text,
            citations_of(sources),
            settled=settled,
            is_for_the_judge=partial(keeps_to_its_sentence, filled.text, sources, self._company),
        )
        if isinstance(claim, Rejected):
            return Rejected((*claim.reasons, _FOR_A_FIGURE))
        if is_inference and any(t.is_derived and t not in settled for t in claim.ticks):
            return Rejected(("An inference may add no figure. Leave out the one worked out.",))
        return replace(claim, period=filled.period)

    def _as_passage(self, fact: SheetFact) -> Passage:
        (claim,) = sentence([fact])
        filing = self._assignment.filing or self._assignment.passages[0].filing
        return Passage(
            claim.text, claim.citations, "", filing, self._assignment.subject, claim=claim
        )
