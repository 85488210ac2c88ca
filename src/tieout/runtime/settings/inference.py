"""The settings of inference, turned into its objects."""

from typing import Literal

from pydantic import Field, SecretStr, field_validator

from tieout.db import Database
from tieout.errors import ConfigError
from tieout.inference import hosts, prompts, stages
from tieout.inference.client import DEFAULT_THRESHOLD, Inference
from tieout.inference.models import ANTHROPIC
from tieout.inference.providers.claude import Claude
from tieout.runtime.settings.general import Environment, Key, UserPath


class InferenceSettings(Environment):
    stages_file: UserPath | None = Field(None, alias="TIEOUT_MODEL_CONFIGS")
    """The YAML file of stages, laid over the packaged one: it need hold only what differs."""
    prompts_folder: UserPath | None = Field(None, alias="TIEOUT_PROMPTS")
    """A folder of prompt files, each replacing the packaged one of the same name."""
    openai_host: str | None = Field(None, alias="OPENAI_API_HOST")
    """The model host that this worker is pinned to: `host`, `host:port` or a URL."""
    usual_ports: str = Field(
        f"{hosts.LM_STUDIO_PORT},{hosts.OLLAMA_PORT}", alias="TIEOUT_MODEL_PORTS"
    )
    """Where to look for LM Studio and Ollama, here or on a `host` with no port. Or `off`."""
    openai_key: Key = Field(None, alias="OPENAI_API_KEY")
    """The key of that host, if it asks for one."""
    overflow_threshold: int = Field(
        DEFAULT_THRESHOLD, ge=0, alias="OPENAI_OVERFLOW_THRESHOLD_TOKENS"
    )
    """A call that may need more tokens is split, or overflows. 0 always tries the host."""
    overflow: Literal["off", "anthropic"] = Field("off", alias="TIEOUT_OVERFLOW")
    """`anthropic` sends calls that the host cannot hold to Anthropic. `off` splits them."""
    anthropic_key: Key = Field(None, alias="ANTHROPIC_API_KEY")
    """For `claude*` models and `TIEOUT_OVERFLOW`. By itself it sends nothing out."""
    anthropic_url: str | None = Field(None, alias="ANTHROPIC_BASE_URL")
    """Another address for the Anthropic API."""

    @property
    def ports(self) -> list[int]:
        return _ports(self.usual_ports)

    @field_validator("usual_ports")
    @classmethod
    def _lists_ports(cls, listed: str) -> str:
        _ports(listed)
        return listed

    @field_validator("overflow", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        # YAML reads a bare `off` as false, and the chart passes that on.
        word = value.strip().lower()
        return "off" if word == "false" else word


def stages_of(settings: InferenceSettings) -> stages.Stages:
    return stages.load(settings.stages_file or stages.PACKAGED)


def pinned_host(settings: InferenceSettings) -> hosts.RemoteHost | None:
    """The host that OPENAI_API_HOST names. The caller closes it."""
    if settings.openai_host is None:
        return None
    try:
        ports = settings.ports or [hosts.LM_STUDIO_PORT]
        return hosts.connect(settings.openai_host, _key(settings.openai_key), ports)
    except ConfigError as error:
        raise ConfigError(f"OPENAI_API_HOST is wrong. {error}") from None


def build(
    db: Database, settings: InferenceSettings, host: hosts.Host | None, model: str | None = None
) -> Inference:
    """With `model`, that one serves every stage."""
    declared = stages_of(settings)
    key = _key(settings.anthropic_key)
    return Inference(
        db,
        declared.all_on(model) if model else declared,
        prompts.load(settings.prompts_folder),
        host,
        Claude(key, settings.anthropic_url) if key else None,
        settings.overflow_threshold,
        overflows=settings.overflow == ANTHROPIC,
    )


def _ports(listed: str) -> list[int]:
    words = [] if listed.strip().lower() == "off" else listed.replace(",", " ").split()
    if not all(word.isdecimal() and 0 < int(word) < 2**16 for word in words):
        raise ValueError("it takes ports, such as 1234,11434, or off")
    return list(map(int, words))


def _key(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
