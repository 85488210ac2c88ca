"""The commands and variables of the chart and of the Compose file, as processes on this machine.

They share one outside PostgreSQL, as a user who is no superuser. Only addresses and mounted paths
are changed, and each process gets a loopback EDGAR and no embedding model.
"""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx2
import psycopg
import pytest

from tests.deploy import tools
from tests.support import model_servers
from tests.support.edgar import IDENTITY
from tests.support.stores import owned_store
from tieout.jobs import fleet
from tieout.pipeline.registry import JOB_TYPES
from tieout.runtime.settings.general import Settings

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

TOKEN = "a-token-of-sixteen-characters"
MODEL = "qwen3-coder:30b"
# A pod's address, which a probe names as its Host. Nothing connects to it.
POD_HOST = {"Host": "192.0.2.7:8000"}


@dataclass
class Container:
    name: str
    arguments: list
    variables: dict
    port: int | None = None
    probes: list = field(default_factory=list)
    grace: float = 0


class Fleet(ExitStack):
    def __init__(self, folder, edgar):
        super().__init__()
        self.folder, self.edgar = folder, edgar
        self.running, self.urls = {}, {}

    def migrate(self, containers):
        """All at once, as when every pod starts together."""
        processes = [self._start(each, port=0) for each in containers]
        assert [process.wait() for process in processes] == [0] * len(processes), self.logs()

    def start(self, containers):
        for each, port in zip(containers, tools.free_ports(len(containers)), strict=True):
            self.running[each.name] = self._start(each, port), each
            self.urls[each.name] = f"http://127.0.0.1:{port}"
        for each in containers:
            for path in each.probes:
                self.until(lambda name=each.name, path=path: self.get(name, path, POD_HOST))

    def get(self, name, path, headers):
        """The reply, if it is a success."""
        with suppress(httpx2.HTTPError):
            url = self.urls[name] + path
            return httpx2.get(url, headers=headers, trust_env=False).raise_for_status()

    def execute(self, name, *arguments):
        """As `kubectl exec` does."""
        command = Container(f"{name}-exec", arguments, self.running[name][1].variables)
        assert self._start(command, port=0).wait() == 0, self.logs()

    def until(self, condition):
        deadline = time.monotonic() + 300
        while not condition():
            is_whole = all(process.poll() is None for process, _ in self.running.values())
            assert is_whole, self.logs()
            assert time.monotonic() < deadline, self.logs()
            time.sleep(0.2)

    def stop(self):
        for process, _ in self.running.values():
            process.terminate()
        assert {process.wait(each.grace) for process, each in self.running.values()} == {0}

    def logs(self):
        return "".join(f"\n{log.stem}:\n{log.read_text()}" for log in self.folder.glob("*.log"))

    def _start(self, container, port):
        def here(text):
            text = re.sub(rf"(^|(?<=0\.0\.0\.0:)){container.port}$", str(port), text)
            return text.replace("0.0.0.0", "127.0.0.1").replace("/etc/tieout", str(self.folder))

        variables = {name: here(value) for name, value in container.variables.items()} | {
            "TIEOUT_HOME": str(self.folder / container.name),
            "TIEOUT_CACHE": str(Settings().cache),
            "TIEOUT_EDGAR_URL": self.edgar.url,
            "TIEOUT_EMBEDDINGS": "off",
            "TIEOUT_MODEL_PORTS": "off",
        }
        command = [sys.executable, "-m", "tieout", *map(here, container.arguments)]
        with (self.folder / f"{container.name}.log").open("a") as log:
            process = subprocess.Popen(
                command, env=variables | {"PATH": os.defpath}, stdout=log, stderr=log
            )
        self.enter_context(process)
        self.callback(process.kill)
        return process


@pytest.fixture
def processes(tmp_path, edgar):
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file_annual(1234, 2023)
    edgar.file_annual(1234, 2024, "Tariffs on imported steel may raise our costs sharply.")
    with Fleet(tmp_path, edgar) as started:
        yield started


@pytest.fixture
def hosts():
    def copying(user_text):
        passages = model_servers.passages_in(user_text).items()
        return model_servers.claims(*((text, number) for number, text in passages))

    with model_servers.ollama(models=[MODEL]) as one, model_servers.ollama(models=[MODEL]) as two:
        one.answer = two.answer = copying
        yield one, two


def test_the_charts_pods_research_a_company(processes, hosts, new_store):
    inference = {f"gpu-{n}": {"host": host.url} for n, host in enumerate(hosts)}
    values = tools.EXAMPLE | {"edgarIdentity": IDENTITY, "workers": {"inference": inference}}
    objects = tools.render(values)
    initdb = objects["Cluster", "tieout-db"]["spec"]["bootstrap"]["initdb"]
    url = owned_store(new_store, initdb["postInitApplicationSQL"])
    secrets = {("tieout-db-app", "fqdn-uri"): url, ("tieout", "admin-token"): TOKEN}
    for name, text in objects["ConfigMap", "tieout-stages"]["data"].items():
        (processes.folder / name).write_text(text)
    pods = tools.pods(objects).items()

    processes.migrate([from_pod(name, pod, "initContainers", secrets) for name, pod in pods])
    processes.start([from_pod(name, pod, "containers", secrets) for name, pod in pods])

    assert processes.get("web", "/", {"Host": "tieout-web.default.svc"})
    assert not processes.get("web", "/", POD_HOST)
    assert_it_works(processes, url, hosts, {"Host": "research.example.com"})


def test_the_compose_services_research_a_company(processes, hosts, new_store):
    url = owned_store(new_store)
    dotenv = {
        "TIEOUT_EDGAR_IDENTITY": IDENTITY,
        "POSTGRES_PASSWORD": "unused",
        "TIEOUT_ADMIN_TOKEN": TOKEN,
        "OPENAI_API_HOST": hosts[0].url,
        "LLM_ENABLED": "true",
        "LLM_WORKER_ENABLED": "true",
        "LLM_MODEL_ID": MODEL,
    }
    services = tools.compose_services(dotenv)
    (stages,) = [each for each in services["web"]["volumes"] if each["type"] == "bind"]
    (processes.folder / Path(stages["target"]).name).symlink_to(stages["source"])
    del services["postgres"]

    processes.migrate([from_service("migrate", services.pop("migrate"), url)])
    processes.start([from_service(name, service, url) for name, service in services.items()])

    assert_it_works(processes, url, hosts, {"Host": "localhost:8000"})


def from_pod(name, pod, role, secrets):
    def value(variable):
        reference = variable.get("valueFrom", {}).get("secretKeyRef")
        return secrets[reference["name"], reference["key"]] if reference else variable["value"]

    (container,) = pod[role]
    variables = {each["name"]: value(each) for each in container["env"]}
    if role == "initContainers":
        return Container(name, container["args"], variables)
    probes = [container[f"{kind}Probe"]["httpGet"] for kind in ("startup", "liveness", "readiness")]
    (port,) = container["ports"]
    assert {probe["port"] for probe in probes} == {port["name"]}
    paths = [*(probe["path"] for probe in probes), "/metrics"]
    grace = pod["terminationGracePeriodSeconds"]
    return Container(name, container["args"], variables, port["containerPort"], paths, grace)


def from_service(name, service, url):
    variables = {key: value for key, value in service["environment"].items() if value}
    variables["TIEOUT_DATABASE_URL"] = url
    if "healthcheck" not in service:
        return Container(name, service["command"], variables)
    port, path = re.search(r":(\d+)(/\w+)", service["healthcheck"]["test"][-1]).groups()
    grace = int(service["stop_grace_period"].removesuffix("s"))
    return Container(name, service["command"], variables, int(port), [path], grace)


def assert_it_works(processes, url, hosts, visitor):
    with psycopg.connect(url, autocommit=True) as conn:

        def column(query):
            return {value for (value,) in conn.execute(query)}

        def work_is_done():
            return not column("SELECT id FROM jobs WHERE finished_at IS NULL")

        pools = sum(name.startswith("worker") for name in processes.running)
        processes.until(lambda: len(fleet.live_workers(conn)) == pools)
        assert column("SELECT unnest(types) FROM workers") == set(JOB_TYPES)

        processes.execute("scheduler", "watch", "add", "EXM")
        processes.until(work_is_done)
        httpx2.post(
            f"{processes.urls['web']}/admin/watchlist-brief",
            headers=visitor | {"Authorization": f"Bearer {TOKEN}"},
            json={},
            trust_env=False,
            timeout=60,
        ).raise_for_status()
        processes.until(work_is_done)

        assert column("SELECT status FROM jobs") == {"completed"}, processes.logs()
        assert column("SELECT content ->> 'writer' FROM pieces") == {"model"}
        assert column("SELECT model_id FROM llm_advisory.notes") == {MODEL}
        assert {chat["model"] for host in hosts for chat in host.chats} == {MODEL}
        assert "garden tools" in processes.get("web", "/companies/EXM", visitor).text

        processes.stop()
        assert fleet.live_workers(conn) == []
    assert TOKEN not in processes.logs()
