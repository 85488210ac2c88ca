"""The switches and thresholds: a process's environment, overridden by one row that all share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from tieout.advisory.messages import AnyCase, Wire
from tieout.db import Connection, fetch_one
from tieout.errors import TieoutError
from tieout.jobs import queue


class TriggerMode(StrEnum):
    MANUAL = "manual"
    ON_DEMAND_UI = "on-demand-ui"
    EVENT_DRIVEN = "event-driven"


class NoteProvider(StrEnum):
    OLLAMA = "ollama"
    MOCK = "mock"
    OPENAI = "openai"
    QUOTE = "quote"


class PolicySource(StrEnum):
    DEFAULT = "default"
    ENVIRONMENT = "environment"
    RUNTIME = "runtime"


ModelId = Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]
Share = Annotated[float, Field(ge=0, le=1)]
Move = Annotated[float, Field(ge=0, le=100)]
Pause = Annotated[float, Field(ge=0, le=60)]
Seconds = Annotated[float, Field(ge=0, le=604_800)]


class Overrides(Wire, extra="forbid"):
    """Row 1 of `llm_advisory.runtime_config`. Null inherits from the environment."""

    enabled: bool | None = None
    worker_enabled: bool | None = None
    trigger_mode: Annotated[TriggerMode | None, AnyCase] = None
    provider: Annotated[NoteProvider | None, AnyCase] = None
    model_id: ModelId | None = None
    score_threshold: Share | None = None
    confidence_threshold: Share | None = None
    quantity_threshold: Move | None = None
    debounce_seconds: Pause | None = None
    stale_seconds: Seconds | None = None
    idle_seconds: Seconds | None = None


SETTINGS = tuple(Overrides.model_fields)


class SwitchedOffError(TieoutError):
    """The policy refuses the request. The message says how to change that."""


@dataclass(frozen=True)
class Policy:
    enabled: bool = False
    worker_enabled: bool = False
    trigger_mode: TriggerMode = TriggerMode.ON_DEMAND_UI
    provider: NoteProvider = NoteProvider.OLLAMA
    model_id: str = "qwen2.5:3b"
    score_threshold: float = 0.7
    confidence_threshold: float = 0.8
    quantity_threshold: float = 0.2
    debounce_seconds: float = 1.5
    stale_seconds: float = 300
    idle_seconds: float = 120
    sources: Mapping[str, PolicySource] = field(default_factory=dict)

    def source(self, setting: str) -> PolicySource:
        return self.sources.get(setting, PolicySource.DEFAULT)

    def with_values(self, values: Mapping[str, Any], source: PolicySource) -> "Policy":
        return replace(self, **values, sources={**self.sources, **dict.fromkeys(values, source)})

    def under(self, overrides: Overrides) -> "Policy":
        values = overrides.model_dump(by_alias=False, exclude_none=True)
        return self.with_values(values, PolicySource.RUNTIME)

    @property
    def is_event_driven(self) -> bool:
        return self.enabled and self.trigger_mode is TriggerMode.EVENT_DRIVEN

    @property
    def debounce(self) -> timedelta:
        return timedelta(seconds=self.debounce_seconds)

    @property
    def why_parked(self) -> str | None:
        """Why no worker writes notes now, and what to do about it."""
        off = {name: True for name in ("enabled", "worker_enabled") if not getattr(self, name)}
        if not off:
            return None
        what = "The advisory workers are" if self.enabled else "The advisory service is"
        return f"{what} off. {self._how_to_set(off)}"

    @property
    def why_site_is_refused(self) -> str | None:
        if not self.enabled:
            return self.why_parked
        if self.trigger_mode is TriggerMode.MANUAL:
            advice = self._how_to_set({"trigger_mode": TriggerMode.ON_DEMAND_UI})
            return f"In manual mode the site does not ask for advisory notes. {advice}"
        return None

    def _how_to_set(self, values: Mapping[str, Any]) -> str:
        switches = "use the switches on the site's Advisory page"
        if any(self.source(name) is PolicySource.RUNTIME for name in values):
            return f"The stored settings override the environment here, so {switches}."
        variables = (f"LLM_{name.upper()}={str(value).lower()}" for name, value in values.items())
        return f"Set {' and '.join(variables)}, or {switches}."


def overrides(conn: Connection) -> Overrides:
    query = f"SELECT {', '.join(SETTINGS)} FROM llm_advisory.runtime_config"
    return fetch_one(conn, Overrides, query) or Overrides()


def in_force(conn: Connection, base: Policy) -> Policy:
    """`base` is what this process's environment says."""
    return base.under(overrides(conn))


def override(conn: Connection, changes: Overrides) -> Overrides:
    """Store the fields that were given, and return the whole row."""
    if values := changes.model_dump(mode="json", by_alias=False, exclude_unset=True):
        conn.execute("INSERT INTO llm_advisory.runtime_config VALUES (1) ON CONFLICT DO NOTHING")
        assignments = ", ".join(f"{name} = %({name})s" for name in values)
        conn.execute(f"UPDATE llm_advisory.runtime_config SET {assignments}", values)
        queue.wake_workers(conn)
    return overrides(conn)
