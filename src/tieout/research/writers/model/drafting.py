"""One question to a model: ask, check by code, repair once, and have what is left judged."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tieout.inference.client import Inference
from tieout.inference.completions import Accept
from tieout.inference.models import Prompt, Reply, TooLongError, UnusableReplyError
from tieout.inference.prompts import one_line
from tieout.logs import log
from tieout.research.facts.models import FactSheet
from tieout.research.models import Claim, ClaimKind
from tieout.research.writers.model import judge, prompting, replies, support
from tieout.research.writers.model.replies import Proposal
from tieout.research.writers.protocol import Passage
from tieout.text.lists import counted

INFERENCE = "Inference"
"""The topic of such a claim, which every page shows before its text."""
_FEWEST_PREMISES = 2


@dataclass(frozen=True)
class Accepted:
    """A claim that passed, and what it rests on, its main source first."""

    claim: Claim
    sources: tuple[Passage, ...]


@dataclass(frozen=True)
class Failure:
    text: str
    reason: str
    sources: tuple[Passage, ...]


Vet = Callable[[Proposal, Sequence[Passage]], Accepted | Failure]
"""Code's checks of a claim against the passages that it cites."""


@dataclass(frozen=True, kw_only=True)
class Question:
    stage: str
    task: str
    """The prompt that puts it."""
    company: str
    cik: int | None
    about: Mapping[str, str]
    """The lines above the passages, such as the date."""
    most_claims: int
    facts: FactSheet = field(default_factory=FactSheet)


class Drafting:
    """The calls for one piece or note, and what is to be said of them."""

    def __init__(self, inference: Inference, question: Question, vet: Vet) -> None:
        self._inference = inference
        self._question = question
        self._vet = vet
        self.replies: list[Reply] = []
        self.controls: list[bool] = []
        """For each call to the judge, whether it got its controls right."""
        self.fault = ""
        """What was wrong with the last reply that could not be read."""

    def note_fault(self, error: UnusableReplyError) -> None:
        log.warning("no usable reply", stage=self._question.stage, error=error)
        self.fault = str(error)

    def answer(self, passages: Sequence[Passage], *further: str) -> list[Accepted | Failure]:
        """In the model's order. Raises TooLongError or UnusableReplyError for the first call."""
        prompt = self.prompt(passages, *further)
        results = self._ask(prompt, passages, self._question.most_claims)
        failures = [result for result in results if isinstance(result, Failure)]
        repaired = self._repair(failures, passages) if failures else {}
        results = [repaired.get(r, r) if isinstance(r, Failure) else r for r in results]
        reworded = [
            result
            for result in dict.fromkeys(results)
            if isinstance(result, Accepted)
            and not support.is_copied(result.claim.text, result.sources)
        ]
        refused = self._judge(reworded) if reworded else {}
        return [refused.get(r, r) if isinstance(r, Accepted) else r for r in results]

    def prompt(self, passages: Sequence[Passage], *further: str) -> Prompt:
        tasks = [self._question.task, *map(self._inference.prompts.text, further)]
        return self._prompt(tasks, passages, self._question.most_claims)

    def _prompt(
        self, tasks: Sequence[str], passages: Sequence[Passage], most: int, faults: str = ""
    ) -> Prompt:
        question, facts = self._question, self._question.facts
        rules = map(self._inference.prompts.text, ["claims", *["facts"] * bool(facts.facts)])
        about = {"Company": question.company, **question.about}
        heading = "".join(f"{k}: {one_line(v)}\n" for k, v in about.items() if v)
        sources = prompting.listed(facts) + prompting.numbered(passages)
        return Prompt(
            system="\n\n".join([*rules, *tasks]),
            user=f"{heading}{sources}\n{faults}Write at most {counted(most, 'claim')}.",
            schema=replies.schema(most, len(passages), facts.by_id),
        )

    def _complete(self, prompt: Prompt, accept: Accept) -> str:
        stage, cik = self._question.stage, self._question.cik
        self.replies.append(self._inference.complete(stage, prompt, cik=cik, accept=accept))
        return self.replies[-1].text

    def _ask(
        self, prompt: Prompt, passages: Sequence[Passage], most: int
    ) -> list[Accepted | Failure]:
        made = replies.proposals(self._complete(prompt, replies.proposals))
        return [self._check(proposal, passages) for proposal in made[:most]]

    def _check(self, proposal: Proposal, passages: Sequence[Passage]) -> Accepted | Failure:
        numbers = dict.fromkeys(proposal.passages)
        cited = tuple(passages[n - 1] for n in numbers if 1 <= n <= len(passages))
        if fault := proposal.fault(len(passages)):
            return Failure(proposal.plain_text, fault, cited)
        # A small model copies one sentence and gives the numbers of others.
        copied = [p for p in passages if support.is_copied(proposal.plain_text, [p])]
        if len(copied) == 1 and not support.is_copied(proposal.plain_text, cited):
            cited = (copied[0],)
        if any(p.claim and p.claim.kind is ClaimKind.INFERENCE for p in cited):
            proposal = proposal.model_copy(update={"kind": ClaimKind.INFERENCE})
        result = self._vet(proposal, cited)
        if isinstance(result, Failure):
            return result
        claim = replace(result.claim, kind=proposal.kind, is_by_model=True)
        if proposal.kind is ClaimKind.INFERENCE:
            if fault := _fault_in_inference(result):
                return Failure(proposal.plain_text, fault, cited)
            claim = replace(claim, topic=INFERENCE)
        return replace(result, claim=claim)

    def _repair(
        self, failures: Sequence[Failure], passages: Sequence[Passage]
    ) -> dict[Failure, Accepted | Failure]:
        wanted = {source for failure in failures for source in failure.sources}
        wanted.update(support.closest(failure.text, passages) for failure in failures if passages)
        shown = [passage for passage in passages if passage in wanted]
        listed = "".join(
            f"Claim: {one_line(f.text)}\nFault: {one_line(f.reason)}\n" for f in failures
        )
        task = self._inference.prompts.text("repair")
        try:
            results = self._ask(
                self._prompt([task], shown, len(failures), listed), shown, len(failures)
            )
        except UnusableReplyError as error:
            self.note_fault(error)
            return {}
        except TooLongError:
            half = len(failures) // 2
            halves = (failures[:half], failures[half:]) if half else ()
            return {k: v for part in halves for k, v in self._repair(part, passages).items()}
        return _paired(failures, results)

    def _judge(self, findings: Sequence[Accepted]) -> dict[Accepted, Failure]:
        cases = [(finding.claim, finding.sources) for finding in findings]
        prompt = judge.prompt(self._inference.prompts.text("judge"), self._question.company, cases)
        try:
            reply = self._complete(prompt, judge.judgements)
            objections = judge.objections(reply, cases, self._question.company)
            self.controls.append(judge.is_trusted(reply, cases))
        except UnusableReplyError as error:
            self.note_fault(error)
            objections = ["The judge gave no usable reply."] * len(cases)
        except TooLongError:
            if half := len(findings) // 2:
                return self._judge(findings[:half]) | self._judge(findings[half:])
            objections = ["Its sources are too long for the judge to read."]
        return {
            finding: Failure(finding.claim.text, objection, finding.sources)
            for finding, objection in zip(findings, objections, strict=True)
            if objection
        }


def _fault_in_inference(finding: Accepted) -> str | None:
    rests_on_one = any(s.claim and s.claim.kind is ClaimKind.INFERENCE for s in finding.sources)
    if len(finding.sources) < _FEWEST_PREMISES and not rests_on_one:
        return "An inference must cite two or more facts. Cite them, or state the one fact."
    return None


def _paired(
    failures: Sequence[Failure], results: Sequence[Accepted | Failure]
) -> dict[Failure, Accepted | Failure]:
    """A model may leave a claim out, so each new one goes to the failure that it is most like."""
    unanswered = list(failures)
    paired: dict[Failure, Accepted | Failure] = {}
    for result in results:
        text = result.claim.text if isinstance(result, Accepted) else result.text
        likeness = [support.shared(text, failure.text) for failure in unanswered]
        failure = unanswered.pop(likeness.index(max(likeness)))
        is_lost = isinstance(result, Failure) and not result.sources
        paired[failure] = failure if is_lost else result
    return paired
