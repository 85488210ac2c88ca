import psycopg
import pytest

from tieout.advisory import policy
from tieout.advisory.policy import SETTINGS, Overrides, Policy, PolicySource
from tieout.errors import ConfigError
from tieout.runtime.settings.advisory import AdvisorySettings, background_connections, base_policy
from tieout.runtime.settings.general import Settings


def test_the_service_starts_off_with_a_row_of_nulls(conn):
    in_force = policy.in_force(conn, base_policy())

    assert conn.execute("SELECT * FROM llm_advisory.runtime_config").fetchall() == [
        (1, *[None] * len(SETTINGS))
    ]
    assert (in_force.enabled, in_force.worker_enabled) == (False, False)
    assert {in_force.source(name) for name in SETTINGS} == {PolicySource.DEFAULT}
    assert "Set LLM_ENABLED=true and LLM_WORKER_ENABLED=true, or use" in in_force.why_parked


def test_the_row_overrides_the_environment_field_by_field(conn, monkeypatch):
    monkeypatch.setenv("LLM_ENABLED", "TRUE")
    monkeypatch.setenv("LLM_WORKER_ENABLED", "1")
    monkeypatch.setenv("LLM_TRIGGER_MODE", "Event-Driven")

    policy.override(conn, Overrides(worker_enabled=False))
    policy.override(conn, Overrides(score_threshold=0))

    in_force = policy.in_force(conn, base_policy())
    assert {name: (getattr(in_force, name), in_force.source(name)) for name in SETTINGS[:6]} == {
        "enabled": (True, "environment"),
        "worker_enabled": (False, "runtime"),
        "trigger_mode": ("event-driven", "environment"),
        "provider": ("ollama", "default"),
        "model_id": ("qwen2.5:3b", "default"),
        "score_threshold": (0, "runtime"),
    }


def test_null_inherits_again(conn):
    policy.override(conn, Overrides(enabled=False, trigger_mode="manual"))

    stored = policy.override(conn, Overrides(enabled=None))

    assert stored == Overrides(trigger_mode="manual")
    assert policy.in_force(conn, Policy(enabled=True)).enabled


def test_a_refusal_does_not_advise_a_variable_that_the_row_would_override():
    parked = Policy(enabled=True, worker_enabled=True).under(Overrides(worker_enabled=False))

    assert parked.why_parked == (
        "The advisory workers are off. The stored settings override the environment here, "
        "so use the switches on the site's Advisory page."
    )


def test_each_variable_has_the_name_that_refusals_give_it():
    for name in SETTINGS:
        assert AdvisorySettings.model_fields[name].alias == f"LLM_{name.upper()}"


def test_a_wrong_variable_is_named(monkeypatch):
    monkeypatch.setenv("LLM_TRIGGER_MODE", "always")

    with pytest.raises(ConfigError, match="LLM_TRIGGER_MODE: Input should be 'manual'"):
        base_policy()


def test_the_row_refuses_what_no_process_could_read(conn):
    with pytest.raises(psycopg.errors.CheckViolation):
        conn.execute("UPDATE llm_advisory.runtime_config SET trigger_mode = 'always'")


def test_a_deleted_row_inherits_and_comes_back_when_needed(conn):
    conn.execute("DELETE FROM llm_advisory.runtime_config")

    assert policy.overrides(conn) == Overrides()
    assert policy.override(conn, Overrides(enabled=True)).enabled


def test_background_work_never_gets_the_whole_pool(monkeypatch):
    assert background_connections(Settings()) == 4
    monkeypatch.setenv("STALENESS_QUERY_CONCURRENCY", "20")
    assert background_connections(Settings()) == 11
