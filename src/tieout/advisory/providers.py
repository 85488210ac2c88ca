"""The model that a policy names: how to reach it, what is wrong with it, and letting it go."""

from dataclasses import dataclass, replace

from tieout.advisory.policy import NoteProvider, Policy
from tieout.errors import ConfigError
from tieout.inference.client import Inference
from tieout.inference.hosts import Host
from tieout.inference.models import MOCK
from tieout.inference.providers.ollama import Ollama
from tieout.inference.stages import needs_host
from tieout.research.writers.model import REPORT_STAGES

STAGE = "advisory_note"


def model_of(policy: Policy) -> str:
    return {NoteProvider.MOCK: MOCK, NoteProvider.QUOTE: "none"}.get(
        policy.provider, policy.model_id
    )


@dataclass(frozen=True)
class Providers:
    research: Inference
    """Its host, if it has one, is the `openai` provider."""
    ollama: Host
    fetches_models: bool = False
    """Whether that Ollama fetches a model that it lacks."""

    def inference(self, policy: Policy) -> Inference | None:
        """None for the `quote` provider."""
        if policy.provider is NoteProvider.QUOTE:
            return None
        host = self.ollama if policy.provider is NoteProvider.OLLAMA else self.research.host
        inference = replace(
            self.research, stages=self.research.stages.all_on(model_of(policy)), host=host
        )
        inference.check(STAGE)
        return inference

    def problem(self, policy: Policy) -> str | None:
        """Loads and fetches nothing."""
        try:
            host = self._host(policy)
        except ConfigError as error:
            return str(error)
        if host is None or (host is self.ollama and self.fetches_models):
            return None
        status = host.probe(policy.model_id)
        if not status.is_up:
            return status.problem
        # Other servers may answer to names that they do not list.
        if status.server == Ollama.name and not status.has_model:
            return (
                f"The Ollama at {status.url} has no model {policy.model_id}. Run `ollama pull "
                f"{policy.model_id}` there, or set LLM_MODEL_ID to a model that it has."
            )
        if host is self.ollama and status.server != Ollama.name:
            return (
                f"No Ollama answers at {status.url}. Correct LLM_OLLAMA_BASE_URL or, for another "
                "kind of server, set LLM_PROVIDER=openai and OPENAI_API_HOST."
            )
        return None

    def unload(self, policy: Policy) -> None:
        """Leaves alone a model that also writes the research."""
        host = self._host(policy)
        in_use = {self.research.stages[stage].model for stage in REPORT_STAGES}
        if host and not (host is self.research.host and policy.model_id in in_use):
            host.unload(policy.model_id)

    def _host(self, policy: Policy) -> Host | None:
        inference = self.inference(policy)
        return inference.host if inference and needs_host(model_of(policy)) else None
