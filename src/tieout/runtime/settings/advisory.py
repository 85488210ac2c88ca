"""The settings of the advisory service, turned into its policy and its model."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Annotated

from pydantic import Field

from tieout.advisory.messages import AnyCase
from tieout.advisory.policy import (
    SETTINGS,
    ModelId,
    Move,
    NoteProvider,
    Pause,
    Policy,
    PolicySource,
    Seconds,
    Share,
    TriggerMode,
)
from tieout.advisory.providers import Providers
from tieout.db import Database
from tieout.errors import ConfigError
from tieout.inference import hosts
from tieout.runtime.embedded.nearby import NearbyHost
from tieout.runtime.settings.general import Environment, Settings, read
from tieout.runtime.settings.inference import InferenceSettings, build, pinned_host


class AdvisorySettings(Environment):
    enabled: bool = Field(Policy.enabled, alias="LLM_ENABLED")
    """The master switch of the advisory service."""
    worker_enabled: bool = Field(Policy.worker_enabled, alias="LLM_WORKER_ENABLED")
    """Lets workers write advisory notes. While it is off, requests wait in the queue."""
    trigger_mode: Annotated[TriggerMode, AnyCase] = Field(
        Policy.trigger_mode, alias="LLM_TRIGGER_MODE"
    )
    """Who may ask for an advisory note: `manual`, `on-demand-ui` or `event-driven`."""
    provider: Annotated[NoteProvider, AnyCase] = Field(Policy.provider, alias="LLM_PROVIDER")
    """The writer: `ollama`, `openai` (OPENAI_API_HOST), `mock`, or `quote` for no model."""
    model_id: ModelId = Field(Policy.model_id, alias="LLM_MODEL_ID")
    """The model that writes advisory notes."""
    ollama_url: str | None = Field(None, alias="LLM_OLLAMA_BASE_URL")
    """The Ollama for advisory notes, in place of one on this machine or the embedded one."""
    score_threshold: Share = Field(Policy.score_threshold, alias="LLM_SCORE_THRESHOLD")
    """A signal triggers an advisory note when its score is further from zero than this."""
    confidence_threshold: Share = Field(
        Policy.confidence_threshold, alias="LLM_CONFIDENCE_THRESHOLD"
    )
    """A signal triggers an advisory note only when its confidence is above this."""
    quantity_threshold: Move = Field(Policy.quantity_threshold, alias="LLM_QUANTITY_THRESHOLD")
    """A recommendation triggers an advisory note when its quantity moves by over this share."""
    debounce_seconds: Pause = Field(Policy.debounce_seconds, alias="LLM_DEBOUNCE_SECONDS")
    """How long a triggered advisory note waits for the rest of a burst."""
    stale_seconds: Seconds = Field(Policy.stale_seconds, alias="LLM_STALE_SECONDS")
    """An advisory note older than this is written again if its inputs have changed."""
    idle_seconds: Seconds = Field(Policy.idle_seconds, alias="LLM_IDLE_SECONDS")
    """After this long with no advisory job, a worker ends its session and unloads the model."""
    background_concurrency: int = Field(4, ge=1, alias="STALENESS_QUERY_CONCURRENCY")
    """How many of a process's connections the scan, the intake and event streams may hold."""


def base_policy() -> Policy:
    """What this process's environment says, before the stored row overrides it."""
    configured = read(AdvisorySettings)
    given = configured.model_fields_set.intersection(SETTINGS)
    return Policy().with_values(
        {n: getattr(configured, n) for n in given}, PolicySource.ENVIRONMENT
    )


def background_connections(settings: Settings) -> int:
    """Never the whole pool."""
    return min(read(AdvisorySettings).background_concurrency, settings.pool_size - 1)


@contextmanager
def providers_of(settings: Settings, db: Database) -> Iterator[Providers]:
    """No server is reached or started."""
    inference = read(InferenceSettings)
    with ExitStack() as stack:
        ollama = stack.enter_context(closing(_ollama(settings)))
        pinned = pinned_host(inference)
        if pinned:
            stack.callback(pinned.close)
        is_nearby = isinstance(ollama, NearbyHost)
        yield Providers(build(db, inference, pinned), ollama, fetches_models=is_nearby)


def provider_problem(settings: Settings, db: Database, policy: Policy) -> str | None:
    """What keeps the policy's provider and model from writing a note, with the fix."""
    try:
        with providers_of(settings, db) as providers:
            return providers.problem(policy)
    except ConfigError as error:
        return str(error)


def _ollama(settings: Settings) -> hosts.Host:
    url = read(AdvisorySettings).ollama_url
    if url is None:
        return NearbyHost(settings, read(InferenceSettings).ports)
    try:
        return hosts.connect(url, ports=[hosts.OLLAMA_PORT])
    except ConfigError as error:
        raise ConfigError(f"LLM_OLLAMA_BASE_URL is wrong. {error}") from None
