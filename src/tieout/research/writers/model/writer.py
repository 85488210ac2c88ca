"""Ask, check, repair once; and when a section is too long, do that in parts and merge."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from tieout.core.fingerprint import fingerprint
from tieout.errors import TieoutError
from tieout.inference.client import Inference
from tieout.inference.models import Prompt, TooLongError, UnusableReplyError
from tieout.logs import log
from tieout.research.models import Claim, Stage
from tieout.research.writers.checks import Rejected, Tying
from tieout.research.writers.model import prompting, support
from tieout.research.writers.protocol import Assignment, Draft, Passage
from tieout.research.writers.quoting import ranking

_VERSION = 2
"""Raise it when the same prompts and stages would give other pieces."""
REPORT_STAGES = tuple(stage for stage in Stage if stage is not Stage.ANSWER)
_SHARED_PROMPTS = ("claims", "merge", "repair")
_SMALLEST_PART = 600
_SOURCE_PER_CLAIM = 300
"""Characters. Asked for more claims than a capped input holds, a small model pads or invents."""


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
        stages = self._inference.stages
        stage = stages[assignment.stage]
        passages, most = assignment.passages, assignment.most_claims
        if stage.max_input_tokens:
            cap = int(stage.max_input_tokens * stages.overflow.chars_per_token)
            passages = ranking.most_informative(assignment, cap)
            most = min(most, math.ceil(cap / _SOURCE_PER_CLAIM))
        work = _Work(self._inference, replace(assignment, most_claims=most))
        found = []
        try:
            found = work.summarise(passages) if passages else []
        except UnusableReplyError as error:
            # Even if only one part failed: a summary of the others would hide that it is missing.
            work.note_fault(error)
        claims = tuple(finding.claim for finding in found if finding.claim)
        model = " and ".join(sorted(work.models)) or stage.model
        unread = len(assignment.passages) - len(passages)
        return Draft(claims, model, work.dropped, unread, work.fault, work.notice)


@dataclass(frozen=True)
class _Failure:
    text: str
    reasons: tuple[str, ...]
    sources: tuple[Passage, ...]
    """The passages that its repair is shown."""


class _Work:
    """The calls for one piece. A checked claim is held as a passage, which a merge can cite."""

    def __init__(self, inference: Inference, assignment: Assignment) -> None:
        self._inference = inference
        self._assignment = assignment
        self._tying = Tying(assignment)
        self.models: set[str] = set()
        self.dropped = 0
        self.fault = ""
        self.notice = ""

    def note_fault(self, error: UnusableReplyError) -> None:
        log.warning("no usable reply", stage=self._assignment.stage.value, error=error)
        self.fault = str(error)

    def summarise(self, passages: Sequence[Passage], *further_prompts: str) -> list[Passage]:
        stage, most = self._assignment.stage, self._assignment.most_claims
        task = self._inference.prompts.text(f"{stage}.{self._assignment.subject}", stage)
        tasks = [task, *map(self._inference.prompts.text, further_prompts)]
        try:
            results = self._ask(self._prompt(tasks, passages, most), passages, most)
        except TooLongError as error:
            self.notice = error.notice or self.notice
            room = error.room - self._prompt(tasks, (), most).characters
            if room < _SMALLEST_PART:
                raise TieoutError(
                    f"{error} That leaves no room for text. Give the model a larger window, or "
                    "raise OPENAI_OVERFLOW_THRESHOLD_TOKENS."
                ) from error
            parts = prompting.in_parts(passages, room)
            return self._merge([self.summarise(part, *further_prompts) for part in parts], passages)
        failures = [result for result in results if isinstance(result, _Failure)]
        repaired = self._repair(failures) if failures else []
        self.dropped += len(failures) - len(repaired)
        repairs = iter(repaired)
        kept = (next(repairs, None) if isinstance(r, _Failure) else r for r in results)
        return _distinct(kept)

    def _merge(self, parts: list[list[Passage]], sources: Sequence[Passage]) -> list[Passage]:
        most = self._assignment.most_claims
        found = _distinct(chain.from_iterable(parts))
        best_of_each = _distinct(chain.from_iterable(zip_longest(*parts)))[:most]
        # Findings that are no shorter than their sources would be split again without end.
        if len(found) <= most or _length(found) >= _length(sources):
            return best_of_each
        try:
            merged = self.summarise(found, "merge")
        except UnusableReplyError as error:
            self.note_fault(error)
            merged = []
        return merged if len(merged) >= most / 2 else best_of_each

    def _repair(self, failures: Sequence[_Failure]) -> list[Passage]:
        passages = list(dict.fromkeys(source for f in failures for source in f.sources))
        listed = "".join(
            f"Claim: {prompting.one_line(f.text)}\n"
            f"Fault: {prompting.one_line(' '.join(f.reasons))}\n"
            for f in failures
        )
        task = self._inference.prompts.text("repair")
        prompt = self._prompt([task], passages, len(failures), listed)
        try:
            results = self._ask(prompt, passages, len(failures))
        except UnusableReplyError as error:
            self.note_fault(error)
            return []
        except TooLongError:
            half = len(failures) // 2
            return self._repair(failures[:half]) + self._repair(failures[half:]) if half else []
        return [result for result in results if isinstance(result, Passage)]

    def _prompt(
        self, tasks: Sequence[str], passages: Sequence[Passage], most: int, faults: str = ""
    ) -> Prompt:
        assignment = self._assignment
        about = {
            "Company": assignment.company.name,
            "Filing": assignment.filing.label if assignment.filing else "",
            "Subject": assignment.title,
        }
        heading = "".join(f"{k}: {prompting.one_line(v)}\n" for k, v in about.items() if v)
        return Prompt(
            system="\n\n".join([self._inference.prompts.text("claims"), *tasks]),
            user=f"{heading}{prompting.numbered(passages)}\n{faults}Write at most {most} claims.",
            schema=prompting.schema(most, len(passages)),
        )

    def _ask(
        self, prompt: Prompt, passages: Sequence[Passage], most: int
    ) -> list[Passage | _Failure]:
        stage, cik = self._assignment.stage.value, self._assignment.company.cik
        reply = self._inference.complete(stage, prompt, cik=cik, accept=prompting.proposals)
        self.models.add(reply.model)
        self.notice = reply.notice or self.notice
        made = list(dict.fromkeys(prompting.proposals(reply.text)))[:most]
        return [self._check(proposal, passages) for proposal in made]

    def _check(
        self, proposal: prompting.Proposal, passages: Sequence[Passage]
    ) -> Passage | _Failure:
        text = prompting.plain_text(proposal)
        cited = [passages[n - 1] for n in proposal.passages if 1 <= n <= len(passages)]
        fault = prompting.fault_in(proposal, len(passages))
        # A figure may be worked out from a row that shares no word with the claim.
        for sources in (support.needed(text, cited), cited):
            result = Rejected((fault,)) if fault else self._tie_out(text, sources)
            if isinstance(result, Claim):
                found = replace(sources[0], text=text, citations=result.citations)
                return replace(found, block=None, claim=result)
            reasons = result.reasons
        return _Failure(text, reasons, (*cited, support.closest(text, passages)))

    def _tie_out(self, text: str, sources: Sequence[Passage]) -> Claim | Rejected:
        if fault := support.fault_in(text, sources, given=self._assignment.company.name):
            return Rejected((fault,))
        return self._tying.tie_out(text, (c for source in sources for c in source.citations))


def _distinct(findings: Iterable[Passage | None]) -> list[Passage]:
    by_text: dict[str, Passage] = {}
    for finding in filter(None, findings):
        by_text.setdefault(finding.text.casefold(), finding)
    return list(by_text.values())


def _length(passages: Iterable[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)
