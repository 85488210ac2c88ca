import signal
import socket
import stat

import httpx2
import pytest

from tests.support.site import TOKEN, free_port, running
from tieout.errors import ConfigError
from tieout.runtime.processes import site
from tieout.runtime.settings.general import Settings


@pytest.mark.slow
def test_it_serves_under_its_names_and_stops_in_order_with_a_stream_open(store_url, tmp_path):
    port = free_port()
    variables = {"TIEOUT_DATABASE_URL": store_url, "TIEOUT_ALLOWED_HOSTS": "a.test, b.test,"}
    with (
        running("serve", "--port", port, TIEOUT_HOME=tmp_path, **variables) as serve,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
    ):
        serve.says("site started")
        token = (tmp_path / "admin-token").read_text().strip()
        statuses = [client.get("/", headers={"Host": f"{n}.test"}).status_code for n in "abc"]
        changed = client.put("/admin/state", json={}, headers={"Authorization": f"Bearer {token}"})
        with client.stream("GET", "/events"):
            serve.process.send_signal(signal.SIGTERM)
            assert serve.process.wait() == 0

        assert (statuses, changed.status_code) == ([200, 200, 400], 200)
        assert token not in serve.output()
        assert "Traceback" not in serve.output()


def test_the_token_is_made_once_and_kept_private(tmp_path):
    settings = Settings(home=tmp_path)
    assert site.admin_token(settings) == site.admin_token(settings)
    assert site.admin_token(settings) != site.admin_token(Settings(home=tmp_path / "other"))
    assert stat.S_IMODE((tmp_path / "admin-token").stat().st_mode) == 0o600


def test_a_given_token_is_used_without_its_newline_and_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_ADMIN_TOKEN", f"{TOKEN}\n")
    assert site.admin_token(Settings(home=tmp_path)) == TOKEN
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("TIEOUT_ADMIN_TOKEN", "secret", "at least 16"),
        ("TIEOUT_ADMIN_TOKEN", " " * 20, "at least 16"),
        ("TIEOUT_ALLOWED_HOSTS", "https://research.example.com", "no scheme or port"),
        ("TIEOUT_ALLOWED_HOSTS", "research.example.com:8000", "no scheme or port"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(ConfigError, match=f"{name}.*{cause}"):
        site.admin_token(Settings(home=tmp_path))


def test_serving_beyond_loopback_must_be_chosen():
    with pytest.raises(ConfigError, match="set TIEOUT_ALLOWED_HOSTS"):
        site.listen("0.0.0.0", 0)


def test_a_port_in_use_says_how_to_choose_another():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(ConfigError, match=r"already in use\. Choose another with --port"),
    ):
        site.listen(*taken.getsockname())


@pytest.mark.parametrize(("host", "name"), [("0.0.0.0", "127.0.0.1"), ("::", "[::1]")])
def test_the_link_to_a_site_on_every_address_goes_by_loopback(tmp_path, host, name):
    link = site.sign_in_link(Settings(home=tmp_path), (host, 8000), "/")
    assert link.startswith(f"http://{name}:8000/signin?key=")
