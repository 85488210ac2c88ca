"""The settings of alerts, turned into their channels."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pydantic import Field

from tieout.alerts.channels import Discord, GitHub
from tieout.alerts.models import Alert, Channel, Fault
from tieout.alerts.tasks import Senders, report
from tieout.db import Database, StoreUnavailableError
from tieout.errors import ConfigError
from tieout.jobs import codec
from tieout.runtime.settings.general import Environment, Key, read


class AlertSettings(Environment):
    discord_webhook: Key = Field(None, alias="TIEOUT_DISCORD_WEBHOOK_URL")
    """A Discord webhook that workers post alerts to."""
    github_repository: str | None = Field(
        None, pattern=r"^[\w-]+/[\w.-]+$", alias="TIEOUT_GITHUB_REPOSITORY"
    )
    """The repository, as `owner/name`, in which workers open an issue for each lasting fault."""
    github_token: Key = Field(None, alias="TIEOUT_GITHUB_TOKEN")
    """A token that may read and write that repository's issues."""
    github_api: str = Field(
        "https://api.github.com", pattern=r"^https?://\S+$", alias="TIEOUT_GITHUB_API_URL"
    )
    """Another address for GitHub's API, such as `https://HOST/api/v3`."""


def senders() -> Senders:
    configured = read(AlertSettings)
    found: dict[Channel, Callable[[Alert], str]] = {}
    if configured.discord_webhook:
        url = configured.discord_webhook.get_secret_value()
        if not url.startswith(("https://", "http://")):
            raise ConfigError("TIEOUT_DISCORD_WEBHOOK_URL is not a URL. Copy it from Discord.")
        found[Channel.DISCORD] = Discord(url).send
    repository, token = configured.github_repository, configured.github_token
    if repository and token:
        found[Channel.GITHUB] = GitHub(
            configured.github_api, repository, token.get_secret_value()
        ).send
    elif repository or token:
        raise ConfigError(
            "Alerts to GitHub need both TIEOUT_GITHUB_REPOSITORY and TIEOUT_GITHUB_TOKEN."
        )
    return found


@contextmanager
def reporting(db: Database, fault: Fault, errors: type[Exception]) -> Iterator[None]:
    """Report such an error as the fault, and let it go on its way."""
    try:
        yield
    except errors as error:
        with suppress(StoreUnavailableError):
            db.run(report, fault, codec.error_text(error))
        raise
