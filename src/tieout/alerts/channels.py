"""Where alerts go: a Discord webhook, and issues on GitHub."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import httpx2

from tieout.alerts.models import Alert
from tieout.errors import BusyError, ConfigError, TieoutError
from tieout.logs import redact

_DISCORD_CONTENT = 2000
_SUPPRESS_EMBEDS = 1 << 2
_GITHUB_DETAIL = 10_000
_ISSUES_A_PAGE = 100
_MOST_PAGES = 10


@dataclass(frozen=True)
class Discord:
    webhook: str = field(repr=False)

    def send(self, alert: Alert) -> str:
        heading = f"**{alert.severity}: {alert.title}**\n"
        body = {
            "content": heading + _fenced(alert.detail, _DISCORD_CONTENT - len(heading)),
            "allowed_mentions": {"parse": []},
            "flags": _SUPPRESS_EMBEDS,
        }
        # Without `wait`, Discord answers before it knows whether the message was saved.
        url = httpx2.URL(self.webhook).copy_merge_params({"wait": "true"})
        message = _ask("Discord", "TIEOUT_DISCORD_WEBHOOK_URL", "POST", url, json=body)
        return str(message["id"])


@dataclass(frozen=True)
class GitHub:
    api: str
    repository: str
    token: str = field(repr=False)

    def send(self, alert: Alert) -> str:
        """An issue that is still open for the fault serves, so a lost reply makes no second."""
        marker = f"<!-- tieout-alert: {alert.fault} -->"
        for issue in self._open_issues():
            if (issue.get("body") or "").startswith(marker) and "pull_request" not in issue:
                return str(issue["html_url"])
        body = (
            f"{marker}\nTieout raised this alert at {alert.raised_at:%Y-%m-%d %H:%M %Z}.\n\n"
            f"{_fenced(alert.detail, _GITHUB_DETAIL)}\n\n"
            "While this issue is open, the same fault opens no other."
        )
        issue = self._ask("POST", json={"title": f"[{alert.severity}] {alert.title}", "body": body})
        return str(issue["html_url"])

    def _open_issues(self) -> Iterator[dict[str, Any]]:
        """Newest first. Not by search, whose index lags, or by label, which needs push access."""
        for page in range(1, _MOST_PAGES + 1):
            wanted = {"state": "open", "per_page": _ISSUES_A_PAGE, "page": page}
            issues = self._ask("GET", params=wanted)
            yield from issues
            if len(issues) < _ISSUES_A_PAGE:
                return

    def _ask(self, method: str, **request: Any) -> Any:
        url = httpx2.URL(f"{self.api.rstrip('/')}/repos/{self.repository}/issues")
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {self.token}",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        settings = "TIEOUT_GITHUB_REPOSITORY and TIEOUT_GITHUB_TOKEN"
        return _ask("GitHub", settings, method, url, headers=headers, **request)


def _fenced(text: str, room: int) -> str:
    """A code block that the text cannot leave, with no mention that would be live outside it."""
    inert = redact(text).replace("`", "'").replace("@", "@\u200b")
    fence = "```\n{}\n```"
    # Cut in UTF-16 units, the strictest way to count a service's "characters".
    kept = inert.encode("utf-16-le")[: 2 * (room - len(fence))]
    return fence.format(kept.decode("utf-16-le", errors="ignore"))


def _ask(service: str, settings: str, method: str, url: httpx2.URL, **request: Any) -> Any:
    """No error names the URL, since a webhook's is its secret."""
    try:
        response = httpx2.request(method, url, timeout=30, **request)
    except httpx2.RequestError as error:
        raise BusyError(f"Cannot reach {service}: {type(error).__name__}.") from None
    status, wait = response.status_code, _asked_wait(response)
    if response.is_success:
        return response.json()
    if status == 429 or status >= 500 or (status == 403 and wait):
        raise BusyError(f"{service} answered {status}.", wait)
    if status in (301, 401, 403, 404, 410):
        raise ConfigError(f"{service} answered {status}. Check {settings}.")
    raise TieoutError(f"{service} answered {status}: {response.text[:200]}")


def _asked_wait(response: httpx2.Response) -> float | None:
    headers = response.headers
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", seconds := headers.get("retry-after", "")):
        return float(seconds)
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(1, int(reset) - time.time())
    # GitHub's secondary limit may come with no header, and it then asks for a minute.
    return 60 if "rate limit" in response.text else None
