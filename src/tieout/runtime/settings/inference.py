"""The settings of inference, turned into its objects."""

from pathlib import Path

from pydantic import Field, SecretStr, field_validator

from tieout.db import Database
from tieout.errors import ConfigError
from tieout.inference import hosts, prompts, stages
from tieout.inference.client import DEFAULT_THRESHOLD, Inference
from tieout.inference.providers.claude import Claude
from tieout.runtime.settings.general import Environment


class InferenceSettings(Environment):
    stages_file: Path | None = Field(None, alias="TIEOUT_MODEL_CONFIGS")
    """The YAML file of stages, in place of the packaged one."""
    prompts_folder: Path | None = Field(None, alias="TIEOUT_PROMPTS")
    """A folder of prompt files, each replacing the packaged one of the same name."""
    openai_host: str | None = Field(None, alias="OPENAI_API_HOST")
    """The model host that this worker is pinned to: `host` (port 1234), `host:port` or a URL."""
    openai_key: SecretStr | None = Field(None, alias="OPENAI_API_KEY")
    """The key of that host, if it asks for one."""
    overflow_threshold: int = Field(
        DEFAULT_THRESHOLD, ge=0, alias="OPENAI_OVERFLOW_THRESHOLD_TOKENS"
    )
    """A call that may need more tokens goes to the overflow model. 0 always tries the host."""
    anthropic_key: SecretStr | None = Field(None, alias="ANTHROPIC_API_KEY")
    """For `claude*` models and for overflow. Without it, everything stays local."""
    anthropic_url: str | None = Field(None, alias="ANTHROPIC_BASE_URL")
    """Another address for the Anthropic API."""

    @field_validator("openai_key", "anthropic_key")
    @classmethod
    def _fits_a_header(cls, secret: SecretStr | None) -> SecretStr | None:
        # A key read from a file or a Kubernetes secret often ends in a newline.
        key = secret.get_secret_value().strip() if secret else ""
        if not (key.isascii() and key.isprintable()):
            raise ValueError("it has a character that no key has; copy it again")
        return SecretStr(key) if key else None


def stages_of(settings: InferenceSettings) -> stages.Stages:
    return stages.load((settings.stages_file or stages.PACKAGED).expanduser())


def pinned_host(settings: InferenceSettings) -> hosts.Host | None:
    """The host that OPENAI_API_HOST names. The caller closes it."""
    if settings.openai_host is None:
        return None
    try:
        return hosts.connect(settings.openai_host, _key(settings.openai_key))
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
        prompts.load(settings.prompts_folder and settings.prompts_folder.expanduser()),
        host,
        Claude(key, settings.anthropic_url) if key else None,
        settings.overflow_threshold,
    )


def _key(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
