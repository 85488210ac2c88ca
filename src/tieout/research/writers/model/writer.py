"""Puts a piece's question to a model; when its sources are too long, in parts that are merged."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain, zip_longest

from tieout.core.fingerprint import fingerprint
from tieout.errors import TieoutError
from tieout.inference.client import Inference
from tieout.inference.models import TooLongError, UnusableReplyError
from tieout.research.facts.models import FactSheet
from tieout.research.models import Drop, Stage, Subject
from tieout.research.writers.model import prompting, selection, sources
from tieout.research.writers.model.drafting import Accepted, Drafting, Failure, Question
from tieout.research.writers.model.placing import Placing
from tieout.research.writers.model.vetting import Vetting
from tieout.research.writers.protocol import Assignment, Draft, Passage

_VERSION = 5
"""Raise it when the same prompts and stages would give other pieces."""
REPORT_STAGES = tuple(stage for stage in Stage if stage is not Stage.ANSWER)
_SHARED_PROMPTS = ("claims", "facts", "judge", "merge", "repair")
_WITHOUT_FACTS = (Subject.RISKS, Subject.LEGAL, Subject.EVENT, Subject.CHANGE)
_SMALLEST_PART = 600
_SOURCE_PER_CLAIM = 300
"""Characters. Asked for more claims than a capped input holds, a small model pads or invents."""
_FACTS_IN_A_CAP = 1 / 4


class ModelWriter:
    def __init__(self, inference: Inference) -> None:
        self._inference = inference

    @property
    def recipe(self) -> str:
        stages = [self._inference.stages[stage].model_dump() for stage in REPORT_STAGES]
        prompts = [
            text
            for name, text in self._inference.prompts.by_name.items()
            if name.partition(".")[0] in (*REPORT_STAGES, *_SHARED_PROMPTS)
        ]
        return fingerprint(_VERSION, stages, prompts)

    def write(self, assignment: Assignment) -> Draft:
        shown = self._within_cap(assignment)
        passages = list(sources.by_sentence(shown.passages))
        if assignment.stage is Stage.CHANGE:
            passages = sources.in_filing_order(assignment, passages)
        question = self._question(shown)
        drafting = Drafting(self._inference, question, Vetting(assignment, shown.facts))
        work = _Work(drafting, Placing(assignment), shown.most_claims)
        found = []
        try:
            found = work.summarise(passages) if passages else []
        except UnusableReplyError as error:
            # Even if only one part failed: a summary of the others would hide that it is missing.
            drafting.note_fault(error)
        claims = tuple(finding.claim for finding in found if finding.claim)
        served = sorted({reply.model for reply in drafting.replies})
        notices = (*(reply.notice for reply in drafting.replies), work.notice)
        return Draft(
            # With nothing of the model's left, the quoting writer chooses better than its failures.
            claims=claims if work.has_passed else (),
            model=" and ".join(served) or self._inference.stages[assignment.stage].model,
            dropped=len(work.drops),
            drops=tuple(work.drops),
            unread=len(assignment.passages) - len(shown.passages),
            fault=drafting.fault,
            notice=next(filter(None, notices), ""),
            is_proven=bool(drafting.controls) and all(drafting.controls),
        )

    def _within_cap(self, assignment: Assignment) -> Assignment:
        stages = self._inference.stages
        facts = () if assignment.subject in _WITHOUT_FACTS else assignment.facts.facts
        if not (tokens := stages[assignment.stage].max_input_tokens):
            return replace(assignment, facts=FactSheet(facts))
        cap = int(tokens * stages.overflow.chars_per_token)
        sizes = accumulate(len(str(fact)) for fact in facts)
        sheet = FactSheet(facts[: sum(size <= cap * _FACTS_IN_A_CAP for size in sizes)])
        return replace(
            assignment,
            facts=sheet,
            passages=selection.most_informative(assignment, cap - len(str(sheet))),
            most_claims=min(assignment.most_claims, math.ceil(cap / _SOURCE_PER_CLAIM)),
        )

    def _question(self, assignment: Assignment) -> Question:
        stage, filing = assignment.stage, assignment.filing
        # The newest source's day and not today's, so that the same sources make the same prompt.
        days = [filing.filed] if filing else [p.filing.filed for p in assignment.passages]
        most = assignment.most_claims
        if all(passage.claim for passage in assignment.passages):
            most = min(most, len(assignment.passages))
        return Question(
            stage=stage.value,
            task=self._inference.prompts.text(f"{stage}.{assignment.subject}", stage),
            company=assignment.company.name,
            cik=assignment.company.cik,
            about={
                "As of": str(max(days, default="")),
                "Filing": filing.label if filing else "",
                "Subject": assignment.title,
            },
            most_claims=most,
            facts=assignment.facts,
        )


class _Work:
    """A checked claim is held as a passage, which a merge can cite."""

    def __init__(self, drafting: Drafting, placing: Placing, most_claims: int) -> None:
        self._drafting = drafting
        self._placing = placing
        self._most = most_claims
        self.drops: list[Drop] = []
        self.has_passed = False
        self.notice = ""

    def summarise(self, passages: Sequence[Passage], *further: str) -> list[Passage]:
        try:
            results = self._drafting.answer(passages, *further)
        except TooLongError as error:
            self.notice = error.notice or self.notice
            room = error.room - self._drafting.prompt((), *further).characters
            if room < _SMALLEST_PART:
                raise TieoutError(
                    f"{error} That leaves no room for text. Give the model a larger window, or "
                    "raise OPENAI_OVERFLOW_THRESHOLD_TOKENS."
                ) from error
            parts = prompting.in_parts(passages, room)
            return self._merge([self.summarise(part, *further) for part in parts], passages)
        passed = [result for result in results if isinstance(result, Accepted)]
        self.has_passed |= bool(passed)
        covered = {finding.sources[0] for finding in passed}
        findings = (
            self._placing.with_lead_in(r) if isinstance(r, Accepted) else self._give_way(r, covered)
            for r in results
        )
        return _distinct(map(_as_passage, filter(None, findings)))

    def _give_way(self, failure: Failure, covered: set[Passage]) -> Accepted | None:
        self.drops.append(Drop(failure.text, failure.reason))
        stand_in = self._placing.stand_in(failure)
        return stand_in if stand_in and stand_in.sources[0] not in covered else None

    def _merge(self, parts: list[list[Passage]], given: Sequence[Passage]) -> list[Passage]:
        found = _distinct(chain.from_iterable(parts))
        best_of_each = _distinct(chain.from_iterable(zip_longest(*parts)))[: self._most]
        # Findings that are no shorter than their sources would be split again without end.
        if len(found) <= self._most or _length(found) >= _length(given):
            return best_of_each
        try:
            merged = self.summarise(found, "merge")
        except UnusableReplyError as error:
            self._drafting.note_fault(error)
            merged = []
        return merged if len(merged) >= self._most / 2 else best_of_each


def _as_passage(finding: Accepted) -> Passage:
    claim, main = finding.claim, finding.sources[0]
    return replace(main, text=claim.text, citations=claim.citations, block=None, claim=claim)


def _distinct(findings: Iterable[Passage | None]) -> list[Passage]:
    by_text: dict[str, Passage] = {}
    for finding in filter(None, findings):
        by_text.setdefault(finding.text.casefold(), finding)
    return list(by_text.values())


def _length(passages: Iterable[Passage]) -> int:
    return sum(map(prompting.size_of, passages))
