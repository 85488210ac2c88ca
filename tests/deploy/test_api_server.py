"""The chart against a real Kubernetes API server. With no controller or node, no pod starts."""

import json
import secrets
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import yaml

from tests.deploy.tools import (
    CHART,
    EXAMPLE,
    OUTSIDE_DATABASE,
    REQUIRED,
    RefusedError,
    free_ports,
    program,
    render,
    run,
)

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

_RECOVERY = {"recoverFrom": {"cluster": "tieout-db", "targetTime": "2030-01-02T03:04:05Z"}}
_PLACED = {
    "nodeSelector": {"disk": "fast"},
    "tolerations": [{"key": "batch", "operator": "Exists"}],
    "podAnnotations": {"team": "research"},
}
CASES = {
    "defaults": REQUIRED,
    "example": EXAMPLE,
    "outside database": EXAMPLE | OUTSIDE_DATABASE,
    "recovery": EXAMPLE
    | {
        "database": {
            "cluster": {"name": "tieout-db-2", "storage": {"storageClass": "fast"}},
            "backups": EXAMPLE["database"]["backups"] | _RECOVERY,
        }
    },
    "placement": REQUIRED
    | {
        "image": {"repository": "tieout", "tag": "1", "pullSecrets": [{"name": "registry"}]},
        "web": _PLACED | {"ingress": {"host": "*.example.com", "className": "traefik"}},
        "workers": {"defaults": _PLACED},
    },
}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Returns a function that runs kubectl or helm against the server, and against no other."""
    folder, token = tmp_path_factory.mktemp("kubernetes"), secrets.token_hex()
    (folder / "tokens").write_text(f"{token},admin,1,system:masters\n")
    etcd, api_server = program("etcd"), program("kube-apiserver")
    clients, peers, secure = free_ports(3)
    (folder / "config").write_text(json.dumps(_kubeconfig(folder, secure, token)))
    commands = [
        [
            etcd,
            f"--listen-client-urls=http://127.0.0.1:{clients}",
            f"--advertise-client-urls=http://127.0.0.1:{clients}",
            f"--listen-peer-urls=http://127.0.0.1:{peers}",
        ],
        [
            api_server,
            f"--etcd-servers=http://127.0.0.1:{clients}",
            f"--secure-port={secure}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--token-auth-file=tokens",
            "--cert-dir=.",
            # It insists on a key for service accounts, and the one that it makes for TLS will do.
            "--service-account-key-file=apiserver.key",
            "--service-account-signing-key-file=apiserver.key",
            "--service-account-issuer=tests",
        ],
    ]

    def client(name, *arguments, given=()):
        variables = {"HOME": str(folder), "KUBECONFIG": str(folder / "config")}
        return run(program(name), *arguments, input=yaml.dump_all(given), env=variables)

    with ExitStack() as stack, (folder / "log").open("w") as log:
        for command in commands:
            server = subprocess.Popen(command, cwd=folder, env={}, stdout=log, stderr=log)
            stack.enter_context(server)
            stack.callback(server.kill)
        _wait_until_ready(client, server, folder / "log")
        _prepare(client)
        yield client


def _kubeconfig(folder, port, token):
    server = f"https://127.0.0.1:{port}"
    authority = str(folder / "apiserver.crt")
    return {
        "current-context": "tests",
        "contexts": [{"name": "tests", "context": {"cluster": "tests", "user": "admin"}}],
        "users": [{"name": "admin", "user": {"token": token}}],
        "clusters": [
            {"name": "tests", "cluster": {"server": server, "certificate-authority": authority}}
        ],
    }


def _wait_until_ready(client, server, log):
    deadline = time.monotonic() + 240
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(RefusedError):
            client("kubectl", "get", "--raw=/readyz")
            return client("kubectl", "get", "namespace", "default")
        time.sleep(0.5)
    return pytest.fail(f"The API server did not start:\n{log.read_text()[-3000:]}")


def _prepare(client):
    declared = yaml.safe_load(Path(__file__).with_name("operators.yaml").read_bytes())
    definitions = [_definition(*name.split("/"), spec) for name, spec in declared.items()]
    client("kubectl", "apply", "--filename=-", given=definitions)
    for definition in definitions:
        _wait_until_served(client, definition["metadata"]["name"])
    strictest = "pod-security.kubernetes.io/warn=restricted"
    client("kubectl", "label", "namespace", "default", strictest)


def _wait_until_served(client, resource):
    for _ in range(120):
        with suppress(RefusedError):
            return client("kubectl", "get", resource)
        time.sleep(0.5)
    return client("kubectl", "get", resource)


def _definition(group, version, kind, spec):
    plural = f"{kind.lower()}s"
    schema = {"openAPIV3Schema": _schema({"spec": spec})}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
        },
    }


def _schema(shape):
    match shape:
        case str():
            return {"type": shape}
        case [item]:
            return {"type": "array", "items": _schema(item)}
        case {"*": value}:
            return {"type": "object", "additionalProperties": _schema(value)}
    return {"type": "object", "properties": {key: _schema(each) for key, each in shape.items()}}


def validate(cluster, objects):
    """Each is a document of its own, since kubectl checks a List itself and not on the server."""
    options = "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--output=name"
    return cluster("kubectl", "apply", "--filename=-", *options, given=objects.values())


@pytest.mark.parametrize("case", CASES)
def test_every_object_is_accepted_in_strict_mode(cluster, case):
    objects = render(CASES[case])

    assert len(validate(cluster, objects).split()) == len(objects)


def test_that_check_catches_a_misspelt_field_and_a_pod_that_may_be_root(cluster):
    objects = render(EXAMPLE)
    objects["Deployment", "tieout-scheduler"]["spec"]["replica"] = 1
    objects["Cluster", "tieout-db"]["spec"]["instance"] = 1
    with pytest.raises(RefusedError, match=r'(?s)"spec.replica".*"spec.instance"'):
        validate(cluster, objects)

    objects = render(EXAMPLE)
    del objects["Deployment", "tieout-web"]["spec"]["template"]["spec"]["securityContext"]
    with pytest.raises(RefusedError, match="runAsNonRoot"):
        validate(cluster, objects)


def test_a_release_upgrades_and_leaves_its_database_when_it_is_uninstalled(cluster):
    helm = "helm", "--namespace=release"
    install = *helm, "upgrade", "tieout", CHART, "--install", "--create-namespace", "--values=-"

    assert "NOT backed up" in cluster(*install, given=[REQUIRED])
    assert "NOT backed up" not in cluster(*install, given=[EXAMPLE])
    cluster(*helm, "uninstall", "tieout")

    kinds = "deployments,scaledobjects,clusters,objectstores"
    assert cluster("kubectl", "--namespace=release", "get", kinds, "--output=name").split() == [
        "cluster.postgresql.cnpg.io/tieout-db",
        "objectstore.barmancloud.cnpg.io/tieout-backups",
    ]
