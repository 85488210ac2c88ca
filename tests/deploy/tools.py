"""conda-forge's builds of the deployment tools, and what they make of our files."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import yaml

from tieout.runtime.embedded import programs
from tieout.runtime.settings.general import Settings

ROOT = Path(__file__).parents[2]
CHART = ROOT / "deploy" / "chart"
EXAMPLE = yaml.safe_load((CHART / "example-values.yaml").read_bytes())
REQUIRED = {"edgarIdentity": "Test Suite tests@example.com", "image": {"repository": "tieout"}}
OUTSIDE_DATABASE = {"database": {"url": {"name": "outside", "key": "url"}}}
_PACKAGES = {
    "actionlint": "actionlint 1.7.*",
    "docker-compose": "docker-compose 5.*",
    "etcd": "etcd 3.*",
    "helm": "kubernetes-helm 4.*",
    "kube-apiserver": "kubernetes-server 1.34.*",
    "kubectl": "kubernetes-client 1.34.*",
}


class RefusedError(Exception):
    """A program failed. The message is what it printed."""


def program(name):
    return programs.install(Settings().cache, name, [_PACKAGES[name]]) / name


def run(*command, **options):
    finished = subprocess.run(command, capture_output=True, text=True, **options)
    if finished.returncode:
        raise RefusedError(finished.stdout + finished.stderr)
    return finished.stdout


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def render(values):
    """The chart's objects, by kind and name, for a release named `tieout`."""
    command = program("helm"), "template", "tieout", CHART, "--values", "-"
    printed = run(*command, input=json.dumps(values), env={"KUBECONFIG": os.devnull})
    objects = filter(None, yaml.safe_load_all(printed))
    return {(each["kind"], each["metadata"]["name"]): each for each in objects}


def pods(objects):
    """The spec of each Deployment's pod, by the name of its process."""
    return {
        name.removeprefix("tieout-"): each["spec"]["template"]["spec"]
        for (kind, name), each in objects.items()
        if kind == "Deployment"
    }


def compose_services(dotenv, *overrides, shell=None):
    """Each service as Compose understands it, with the example `.env` and these lines after it."""
    with tempfile.TemporaryDirectory() as folder:
        # A copy, so that a contributor's own `.env` stays out of it.
        copy = Path(shutil.copytree(ROOT / "deploy" / "compose", f"{folder}/deploy/compose"))
        lines = [f"{name}='{value}'\n" for name, value in dotenv.items()]
        (copy / ".env").write_text((copy / ".env.example").read_text() + "".join(lines))
        files = [f"--file={name}" for name in ("compose.yaml", *overrides)]
        command = program("docker-compose"), *files, "config", "--format=json"
        printed = run(*command, cwd=copy, env={"HOME": folder} | (shell or {}))
    return json.loads(printed.replace(folder, str(ROOT)))["services"]
