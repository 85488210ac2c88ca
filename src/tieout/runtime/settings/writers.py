"""Which writer writes: a model when one is configured or named, and else the quoting writer."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from tieout.db import Database
from tieout.errors import ConfigError
from tieout.inference.client import Inference
from tieout.inference.providers.ollama import Ollama
from tieout.inference.stages import Stages, needs_host
from tieout.research.models import QUOTING
from tieout.research.writers.model import REPORT_STAGES, ModelWriter
from tieout.research.writers.protocol import Writer
from tieout.research.writers.quoting.writer import QuotingWriter
from tieout.runtime.embedded.nearby import NearbyHost
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.settings.inference import InferenceSettings, build, pinned_host

# The embedded Ollama runs on the CPU, where a whole 10-K would take hours to read.
_EMBEDDED_INPUT_TOKENS = 600


class Writers:
    """Called with a model's name for that model at every stage, or with None for the settings."""

    def __init__(self, inference: Inference) -> None:
        self._inference = inference

    def __call__(self, model: str | None) -> Writer:
        inference = self.inference(model)
        return ModelWriter(inference) if inference else QuotingWriter()

    def inference(self, model: str | None) -> Inference | None:
        """None when the quoting writer writes."""
        if model == QUOTING:
            return None
        stages, host = self._inference.stages, self._inference.host
        if not model:
            # A server that happens to run here writes only when a model is asked for.
            return None if isinstance(host, NearbyHost) and _hosted(stages) else self._inference
        stages = stages.all_on(model)
        if needs_host(model) and isinstance(host, NearbyHost) and host.is_embedded(model):
            stages = stages.capped(REPORT_STAGES, _EMBEDDED_INPUT_TOKENS)
        return replace(self._inference, stages=stages)

    def prepare(self, model: str | None) -> None:
        """Fetch or reach each model now, so that a fault is one message and not a row of jobs."""
        inference = self.inference(model)
        if inference is None or inference.host is None:
            return
        for stage in REPORT_STAGES:
            inference.check(stage)
        for hosted in _hosted(inference.stages):
            server = inference.host.server_for(hosted)
            offer = server.offer(hosted)
            # Other servers may answer to names that they do not list.
            if not offer.has_model and server.name == Ollama.name:
                name = offer.name or hosted
                raise ConfigError(
                    f"The Ollama at OPENAI_API_HOST has no model {name}. Run `ollama pull {name}` "
                    "there, or name a model that it has with --model or TIEOUT_MODEL_CONFIGS."
                )


@contextmanager
def writers(settings: Settings, db: Database) -> Iterator[Writers]:
    """A mistake in the stages or prompts is raised here. No server is reached or started."""
    configured = read(InferenceSettings)
    with closing(pinned_host(configured) or NearbyHost(settings, configured.ports)) as host:
        yield Writers(build(db, configured, host))


def _hosted(stages: Stages) -> set[str]:
    """The models of a report that need a host."""
    return set(filter(needs_host, (stages[stage].model for stage in REPORT_STAGES)))
