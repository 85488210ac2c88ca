import json
import shutil

import pytest

from tests.support.edgar import UNDECLARED
from tests.support.model_servers import LlamaCpp, Ollama, address_of_a_stopped_server
from tieout.db import fetch_value
from tieout.jobs import queue
from tieout.pipeline.company import IngestCompany
from tieout.runtime.doctor import examine, models

MODEL = "google/gemma-4-e4b"


@pytest.fixture
def problems(monkeypatch, store_url, edgar, tmp_path):
    """Everything but `ok`, with a sound set-up that the keyword arguments spoil."""
    usage = shutil.disk_usage(tmp_path)

    def run(*hosts, free=10**12, **variables):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=free))
        sound = {"TIEOUT_DATABASE_URL": store_url, "TIEOUT_HOME": str(tmp_path), **edgar.env}
        for name, value in (sound | variables).items():
            monkeypatch.setenv(name, value)
        return [f"{f.level} {f.subject}: {f.message}" for f in examine(hosts) if f.level != "ok"]

    return run


def test_a_sound_set_up_has_none(problems, edgar):
    with Ollama(models=[MODEL]) as host:
        assert problems(OPENAI_API_HOST=host.url) == []
    assert (edgar.requests, host.chats) == (["/files/company_tickers.json"], [])


@pytest.mark.parametrize(
    ("variables", "start", "fix"),
    [
        ({"TIEOUT_POOL_SIZE": "many"}, "fault Settings", "TIEOUT_POOL_SIZE"),
        ({"LLM_ENABLE": "true"}, "warning Settings", "Did you mean LLM_ENABLED?"),
        ({"TIEOUT_EDGAR_IDENTITY": ""}, "fault EDGAR", "set TIEOUT_EDGAR_IDENTITY"),
        ({"TIEOUT_EDGAR_URL": "http://127.0.0.1:9"}, "fault EDGAR", "Check the network"),
        ({"TIEOUT_MODEL_CONFIGS": "/no/stages.yaml"}, "fault Models", "/no/stages.yaml"),
        ({"LLM_ENABLED": "true"}, "warning Advisory", "LLM_WORKER_ENABLED=true"),
        ({"TIEOUT_GITHUB_REPOSITORY": "a/b"}, "fault Alerts", "TIEOUT_GITHUB_TOKEN"),
        ({"free": 10**8}, "fault Disk", "Free some space"),
    ],
)
def test_each_problem_comes_with_its_fix(problems, variables, start, fix):
    [problem] = problems(**variables)
    assert problem.startswith(start)
    assert fix in problem


def test_a_rejected_identity(problems, edgar):
    edgar.refusal = UNDECLARED
    [problem] = problems()
    assert problem.startswith("fault EDGAR: EDGAR rejected the identity")


def test_each_host_is_checked_for_its_model_and_window(problems):
    with Ollama(models=[]) as empty, LlamaCpp(window=4096) as small:
        lacking, cramped, down = problems(
            small.url, address_of_a_stopped_server(), OPENAI_API_HOST=empty.url
        )
    assert lacking.startswith(f"fault Models: ollama at {empty.url} lacks gemma4:e4b")
    assert "window of 4,096 tokens. Load it with at least 8,192." in cramped
    assert down.startswith("fault Models")


def test_a_note_model_that_its_host_lacks(problems):
    switches = {"LLM_ENABLED": "true", "LLM_WORKER_ENABLED": "true"}
    with Ollama(models=[]) as host:
        [problem] = problems(**switches, LLM_OLLAMA_BASE_URL=host.url)
    assert problem.startswith("fault Advisory")
    assert "qwen2.5:3b" in problem


@pytest.mark.slow
def test_a_broker_that_is_away(problems):
    [problem] = problems(TIEOUT_KAFKA_BROKERS="127.0.0.1:9")
    assert problem.startswith("fault Broker")


@pytest.mark.parametrize(("revision", "start"), [("0001", "warning Schema"), ("9999", "fault")])
def test_a_store_of_another_version_is_reported_and_left_alone(problems, conn, revision, start):
    conn.execute("UPDATE alembic_version SET version_num = %s", [revision])
    [problem] = problems()
    assert problem.startswith(start)
    assert fetch_value(conn, "SELECT version_num FROM alembic_version") == revision


def test_jobs_that_no_worker_serves(problems, conn):
    queue.enqueue(conn, IngestCompany(1))
    [problem] = problems()
    assert "no worker serves company_ingestion" in problem


def test_the_command_goes_on_past_a_database_that_is_down_and_shows_no_password(tieout, edgar):
    url = "postgresql://me:hunter2-hunter2@127.0.0.1:9/db"
    result = tieout("doctor", "--json", TIEOUT_DATABASE_URL=url, **edgar.env)

    levels = {check["subject"]: check["level"] for check in json.loads(result.stdout)["checks"]}
    assert (result.returncode, levels["Database"], levels["EDGAR"]) == (1, "fault", "ok")
    assert "hunter2" not in result.stdout + result.stderr


def test_a_home_that_is_no_folder_is_a_fault_and_the_other_checks_go_on(problems, tmp_path):
    (home := tmp_path / "file").touch()
    found = problems(TIEOUT_HOME=str(home), TIEOUT_DATABASE_URL="", LLM_ENABLED="true")

    assert found[0].startswith(f"fault Disk: {home} is not a writable folder.")
    assert [each.partition(":")[0] for each in found[1:]] == ["fault Database", "warning Advisory"]


def test_a_server_that_runs_here_is_pointed_out(monkeypatch):
    with Ollama(models=["gemma4:e4b"]) as server:
        monkeypatch.setenv("TIEOUT_MODEL_PORTS", str(server.port))
        said = " ".join(finding.message for finding in models.check([]))

    assert f"ollama runs at {server.url}, and has gemma4:e4b" in said


def test_a_key_does_not_turn_overflow_on_and_overflow_needs_a_key(problems, monkeypatch):
    [problem] = problems(TIEOUT_OVERFLOW="anthropic")
    assert problem.endswith("does nothing. Set ANTHROPIC_API_KEY.")

    monkeypatch.delenv("TIEOUT_OVERFLOW")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "a-key-for-tests")
    assert "Overflow is off" in list(models.check([]))[-1].message
