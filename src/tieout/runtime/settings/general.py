"""Settings from the environment, and the few that Tieout saves in its home."""

import os
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import platformdirs
from pydantic import AfterValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from tieout.errors import ConfigError

S = TypeVar("S", bound=BaseSettings)


# PostgreSQL refuses root and runs as another user, who cannot see into /root.
def _default_home() -> Path:
    return Path("/var/lib/tieout") if os.geteuid() == 0 else platformdirs.user_data_path("tieout")


def _default_cache() -> Path:
    as_root = os.geteuid() == 0
    return Path("/var/cache/tieout") if as_root else platformdirs.user_cache_path("tieout")


def _fit_for_a_header(secret: SecretStr | None) -> SecretStr | None:
    # One read from a file or a Kubernetes secret often ends in a newline.
    text = secret.get_secret_value().strip() if secret else ""
    if not (text.isascii() and text.isprintable()):
        raise ValueError("it has a character that no key has; copy it again")
    return SecretStr(text) if text else None


Key = Annotated[SecretStr | None, AfterValidator(_fit_for_a_header)]
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]


class Environment(BaseSettings):
    """A group of settings. Each field is named for its variable and described for the manual."""

    model_config = SettingsConfigDict(
        env_ignore_empty=True,
        frozen=True,
        use_attribute_docstrings=True,
        populate_by_name=True,
        # Or a field would be read by its own name too, from HOME or another program's DATABASE_URL.
        env_prefix="TIEOUT_",
        case_sensitive=True,
    )


class Settings(Environment):
    home: Path = Field(default_factory=_default_home, alias="TIEOUT_HOME")
    """Holds the embedded database and saved settings."""
    cache: Path = Field(default_factory=_default_cache, alias="TIEOUT_CACHE")
    """Holds downloaded programs and models, which homes share."""
    database_url: SecretStr | None = Field(None, alias="TIEOUT_DATABASE_URL")
    """An existing PostgreSQL with pgvector, in place of the embedded one."""
    pool_size: int = Field(12, ge=2, alias="TIEOUT_POOL_SIZE")
    """The most database connections that one process opens."""
    edgar_identity: str | None = Field(None, alias="TIEOUT_EDGAR_IDENTITY")
    """The name and e-mail address that the SEC requires. Asked for once on a terminal."""
    edgar_url: str | None = Field(None, alias="TIEOUT_EDGAR_URL")
    """One base URL that stands in for both of the SEC's hosts."""
    worker_slots: int = Field(3, ge=1, le=64, alias="TIEOUT_WORKER_SLOTS")
    """How many jobs a worker runs at once, besides one slot kept for interactive work."""
    poll_seconds: float = Field(300, ge=1, alias="TIEOUT_POLL_SECONDS")
    """How often the scheduler asks EDGAR for new filings."""
    reconcile_hours: float = Field(6, gt=0, alias="TIEOUT_RECONCILE_HOURS")
    """How often the scheduler looks for missing or outdated work."""
    probe_address: str | None = Field(None, alias="TIEOUT_PROBE_ADDRESS", pattern=r"^.*:\d{1,5}$")
    """`host:port` on which a worker, scheduler or orchestrator answers health checks."""
    log_level: Literal["debug", "info", "warning", "error"] | None = Field(
        None, alias="TIEOUT_LOG_LEVEL"
    )
    """By default `info` in long-running processes and `error` in other commands."""

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().resolve()

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str | None) -> str | None:
        return level and level.lower()

    def saved(self, name: str) -> str | None:
        file = self.home / name
        return file.read_text(encoding="utf-8").strip() if file.exists() else None

    def save(self, name: str, value: str) -> None:
        self.home.mkdir(parents=True, exist_ok=True)
        file = self.home / name
        file.touch(mode=0o600)
        file.write_text(f"{value}\n", encoding="utf-8")


def read(group: type[S]) -> S:
    """Read a group of settings, naming each variable that is wrong but never its value."""
    try:
        return group()
    except ValidationError as error:
        faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise ConfigError(f"A setting is wrong. {faults}.") from None
