import math
import tomllib
from uuid import uuid4

import pytest
import yaml

from tests.deploy.tools import (
    CHART,
    EXAMPLE,
    OUTSIDE_DATABASE,
    REQUIRED,
    ROOT,
    RefusedError,
    pods,
    render,
)
from tieout.advisory import policy
from tieout.advisory.models import WriteNote
from tieout.jobs import claims, control, queue
from tieout.jobs.policy import Timing
from tieout.pipeline.reconcile import Backfill, Reconcile

pytestmark = pytest.mark.slow

SCALED = REQUIRED | {"keda": {"enabled": True}, "workers": {"inference": {"gpu": {"host": "gpu"}}}}


def variables(pod):
    env = pod["containers"][0]["env"]
    return {each["name"]: each.get("value") or each["valueFrom"]["secretKeyRef"] for each in env}


def scaler(values, pool):
    """Returns a function that gives the work that KEDA would see."""
    (trigger,) = render(values)["ScaledObject", f"tieout-worker-{pool}"]["spec"]["triggers"]
    return lambda conn: conn.execute(trigger["metadata"]["query"]).fetchone()[0]


def test_the_chart_has_the_programs_version():
    chart = yaml.safe_load((CHART / "Chart.yaml").read_bytes())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

    assert chart["version"] == chart["appVersion"] == project["version"]


def test_each_pool_is_pinned_to_its_host_and_each_secret_stays_with_its_process():
    given = {name: variables(pod) for name, pod in pods(render(EXAMPLE)).items()}

    def holders(variable):
        return {name: env[variable] for name, env in given.items() if variable in env}

    assert holders("OPENAI_API_HOST") == {
        "worker-gpu-1": "http://gpu-1.example.com:11434",
        "worker-gpu-2": "http://gpu-2.example.com:11434",
    }
    assert holders("ANTHROPIC_API_KEY") == {
        "worker-gpu-1": {"name": "tieout", "key": "anthropic-key"}
    }
    assert holders("TIEOUT_OVERFLOW") == {"worker-gpu-1": "anthropic"}
    assert holders("TIEOUT_ADMIN_TOKEN") == {"web": {"name": "tieout", "key": "admin-token"}}
    assert holders("TIEOUT_DATABASE_URL") == {
        name: {"name": "tieout-db-app", "key": "fqdn-uri"} for name in given
    }


def test_the_cpu_pool_serves_whatever_no_other_does():
    def arguments(inference):
        pod = pods(render(REQUIRED | {"workers": {"inference": inference}}))["worker-cpu"]
        return pod["containers"][0]["args"]

    notes = {"notes": {"host": "gpu", "types": ["advisory_note"]}}
    assert arguments({}) == ["worker", "--slots", "2"]
    assert arguments(notes) == ["worker", "--slots", "2", "--except-type", "advisory_note"]


def test_a_processs_own_settings_win_even_when_they_are_false_or_large():
    values = {
        "env": {"LLM_WORKER_ENABLED": True, "OPENAI_OVERFLOW_THRESHOLD_TOKENS": 1_000_000},
        "workers": {"cpu": {"env": {"LLM_WORKER_ENABLED": False}}},
    }
    given = {name: variables(pod) for name, pod in pods(render(REQUIRED | values)).items()}

    assert given["web"]["LLM_WORKER_ENABLED"] == "true"
    assert given["worker-cpu"]["LLM_WORKER_ENABLED"] == "false"
    assert given["worker-cpu"]["OPENAI_OVERFLOW_THRESHOLD_TOKENS"] == "1000000"


def test_an_outside_database_needs_no_operator():
    objects = render(REQUIRED | OUTSIDE_DATABASE)

    assert {kind for kind, _ in objects} == {"Deployment", "Service"}
    assert variables(pods(objects)["web"])["TIEOUT_DATABASE_URL"]["name"] == "outside"


def test_no_grace_period_cuts_a_workers_shutdown_short():
    with pytest.raises(RefusedError, match="terminationGracePeriodSeconds"):
        render(REQUIRED | {"terminationGracePeriodSeconds": math.ceil(Timing().grace) + 5})


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"edgarIdentity": "No Address"}, "edgarIdentity"),
        ({"web": {"replica": 3}}, "web/replica"),
        ({"web": {"allowedHosts": ["https://example.com"]}}, "allowedHosts"),
        ({"env": {"ANTHROPIC_API_KEY": "in-plain-sight"}}, "ANTHROPIC_API_KEY"),
        ({"database": {"url": "postgresql://user:password@host/db"}}, "database/url"),
        ({"database": {"backups": {"schedule": "0 3 * * *"}}}, "schedule"),
        ({"database": {"backups": {"recoverFrom": {"cluster": "old"}}}}, "needs .*objectStore"),
        ({"workers": {"inference": {"gpu": {"slots": 1}}}}, "missing property 'host'"),
        ({"workers": {"inference": {"cpu": {"host": "gpu"}}}}, "cpu"),
        ({"workers": {"inferenceTypes": ["a'); --"]}}, "inferenceTypes"),
        ({"keda": {"enabled": True}, "workers": {"cpu": {"replicas": 0}}}, "at least 1"),
    ],
)
def test_a_mistake_in_the_values_is_refused(values, message):
    with pytest.raises(RefusedError, match=message):
        render(REQUIRED | values)


def test_keda_alone_sets_the_number_of_workers():
    objects = render(EXAMPLE)
    bounds = {
        each["spec"]["scaleTargetRef"]["name"]: (
            each["spec"]["minReplicaCount"],
            each["spec"]["maxReplicaCount"],
        )
        for (kind, _), each in objects.items()
        if kind == "ScaledObject"
    }

    assert bounds == {
        "tieout-worker-cpu": (2, 8),
        "tieout-worker-gpu-1": (1, 2),
        "tieout-worker-gpu-2": (0, 1),
    }
    assert not any("replicas" in objects["Deployment", name]["spec"] for name in bounds)


def test_a_pool_scales_on_its_own_due_and_running_jobs(conn):
    gpu, cpu = scaler(SCALED, "gpu"), scaler(SCALED, "cpu")
    assert (gpu(conn), cpu(conn)) == (0, 0)

    queue.enqueue_all(conn, [Backfill(), *map(Reconcile, range(1, 5))])
    claims.claim(conn, claims.ClaimRequest("worker", uuid4(), [Reconcile.type]), Timing())
    conn.execute("UPDATE jobs SET scheduled_at = now() + '1 hour' WHERE cik = 4")
    assert (gpu(conn), cpu(conn)) == (3, 1)

    control.pause(conn, [Reconcile.type])
    assert (gpu(conn), cpu(conn)) == (1, 1)


@pytest.mark.parametrize("environment", [False, True])
@pytest.mark.parametrize("stored", [None, False, True])
def test_notes_count_only_while_a_worker_would_write_them(conn, environment, stored):
    env = {"LLM_ENABLED": "True", "LLM_WORKER_ENABLED": environment}
    queue.enqueue(conn, WriteNote("EXM"))
    policy.override(conn, policy.Overrides(worker_enabled=stored))
    in_force = policy.in_force(conn, policy.Policy(enabled=True, worker_enabled=environment))

    assert scaler(SCALED | {"env": env}, "gpu")(conn) == (0 if in_force.why_parked else 1)


def test_a_pool_can_have_a_key_and_no_overflow():
    pool = {
        "host": "gpu",
        "env": {"TIEOUT_OVERFLOW": "off"},
        "secretEnv": {"ANTHROPIC_API_KEY": {"name": "tieout", "key": "anthropic-key"}},
    }
    rendered = render(REQUIRED | {"workers": {"inference": {"gpu": pool}}})

    assert variables(pods(rendered)["worker-gpu"])["TIEOUT_OVERFLOW"] == "off"
