"""The web process: its settings, its admin token and its server."""

import os
import re
import secrets
import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ipaddress import ip_address
from types import FrameType

import uvicorn
from pydantic import Field, SecretStr, field_validator

from tieout.db import Database
from tieout.errors import ConfigError
from tieout.logs import log
from tieout.runtime.processes.pulse_pipe import pulsing
from tieout.runtime.settings.advisory import background_connections, base_policy
from tieout.runtime.settings.edgar import edgar_of
from tieout.runtime.settings.general import Environment, Settings, read
from tieout.runtime.settings.search import site_searcher
from tieout.web import signing
from tieout.web.app import create_app
from tieout.web.background import Background
from tieout.web.site import LOOPBACK_HOSTS, Site

TOKEN_FILE = "admin-token"
_GRACE = 5
_TOKEN = re.compile(r"[!-~]{16,}")
_HOST = re.compile(r"\*|(\*\.)?[\w.-]+|\[[\da-fA-F:]+\]")
_SIGNS_OF_A_BROWSER = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")

Address = tuple[str, int]


class SiteSettings(Environment):
    admin_token: SecretStr | None = Field(None, alias="TIEOUT_ADMIN_TOKEN")
    """The bearer token for routes that change anything. Made on first start, and kept in the
    home's `admin-token`. Replicas of the site must share it."""
    allowed_hosts: str = Field("", alias="TIEOUT_ALLOWED_HOSTS")
    """The names that the site answers to besides loopback's, with commas between and no scheme or
    port. `*.example.com` takes any subdomain. Needed to serve beyond loopback."""

    @property
    def hosts(self) -> list[str]:
        return self.allowed_hosts.replace(",", " ").split()

    @field_validator("admin_token")
    @classmethod
    def _hard_to_guess(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not _TOKEN.fullmatch(token.get_secret_value().strip()):
            raise ValueError("it needs at least 16 ASCII characters, and no space")
        return token

    @field_validator("allowed_hosts")
    @classmethod
    def _only_names(cls, hosts: str) -> str:
        if not all(map(_HOST.fullmatch, hosts.replace(",", " ").split())):
            raise ValueError("give names such as research.example.com, with no scheme or port")
        return hosts


def admin_token(settings: Settings) -> str:
    if given := read(SiteSettings).admin_token:
        return given.get_secret_value().strip()
    if saved := settings.saved(TOKEN_FILE):
        return saved
    made = secrets.token_urlsafe(32)
    settings.save(TOKEN_FILE, made)
    return made


def sign_in_link(settings: Settings, address: Address, path: str) -> str:
    key = signing.LINK.issue(admin_token(settings))
    return f"{url_of(address)}/signin?key={key}&next={path}"


def url_of(address: Address) -> str:
    return f"http://{_name_of(address[0])}:{address[1]}"


def open_in_browser(url: str) -> None:
    """Without a display, `webbrowser` would start a text browser in our terminal."""
    if sys.platform == "darwin" or any(map(os.environ.get, _SIGNS_OF_A_BROWSER)):
        webbrowser.open(url)


@contextmanager
def site_of(settings: Settings, db: Database, host: str = "127.0.0.1") -> Iterator[Site]:
    hosts = (*LOOPBACK_HOSTS, _name_of(host), *read(SiteSettings).hosts)
    with closing(edgar_of(settings, db)) as edgar:
        yield Site(
            db,
            admin_token(settings),
            hosts,
            site_searcher(settings, db),
            edgar,
            policy=base_policy(),
            background=Background(background_connections(settings)),
        )


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError):
        raise ConfigError(f"--host {host} is not an address of this machine.") from None
    if not ip_address(address[0]).is_loopback and not read(SiteSettings).hosts:
        raise ConfigError(
            f"--host {host} lets other machines read the site. To choose that, set "
            "TIEOUT_ALLOWED_HOSTS to the names they will use, such as research.example.com."
        )
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise ConfigError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another with --port or --host."
        ) from None


def free_address(host: str, port: int) -> Address:
    """Where a site would listen, or the reason why none can. Port 0 is any that is free."""
    with listen(host, port) as listener:
        address: Address = listener.getsockname()[:2]
        return address


def _name_of(host: str) -> str:
    """How this machine's browser reaches a site that listens on that address."""
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{reachable}]" if ":" in reachable else reachable


class SiteServer(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        # The app logs its own failures, with secrets masked. An access log would hold sign-in keys.
        options = uvicorn.Config(
            create_app(site),
            log_config=None,
            log_level="critical",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE,
        )
        super().__init__(options)
        self._site = site

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's, does not raise the signal again, so the store is closed in order."""
        self.force_exit = self.should_exit
        self.stop()

    def stop(self) -> None:
        self._site.stopping.set()
        self.should_exit = True


def serve(settings: Settings, db: Database, listener: socket.socket) -> None:
    """Returns when the process is asked to stop."""
    # asyncio leaves this off for a socket that names no protocol, which delays small replies.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    host, port = listener.getsockname()[:2]
    with site_of(settings, db, host) as site, pulsing():
        log.info("site started", host=host, port=port)
        SiteServer(site).run([listener])
