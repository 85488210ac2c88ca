"""A worker that serves notes: its switches, its sessions, and what a job commits."""

import threading
from dataclasses import replace

import pytest
from structlog.testing import capture_logs

from tests.support import model_servers as servers
from tests.support.advisory import (
    ON,
    ON_OLLAMA,
    feed,
    note_on,
    note_worker,
    providers,
    published,
    signal,
    waiting,
)
from tests.support.ledger import eventually, reaches
from tests.support.lossy_proxy import lossy_proxy
from tieout.advisory import policy, service, sessions, store
from tieout.advisory.messages import READY, WORKER_STATUS
from tieout.advisory.policy import NoteProvider, Overrides
from tieout.alerts import store as alerts
from tieout.db import Database
from tieout.jobs import records

BROKEN = servers.Refusal(500, {"error": "the runner crashed"})


@pytest.fixture
def ollama():
    with servers.ollama() as server:
        server.answer = lambda _: servers.claims()
        yield server


def reasons(conn):
    return [session.exit_reason for session in reversed(sessions.latest(conn))]


def test_a_note_is_committed_with_its_event_and_what_it_was_written_from(db, conn, ollama):
    feed(db, signal("brk.b"))

    with note_worker(db, ON_OLLAMA, ollama.url):
        [ready] = eventually(lambda: published(conn, READY))

    note = store.latest_note(conn, "BRK-B")
    created_at = round(note.created_at.timestamp() * 1000)
    assert ready == {
        "jobId": note.job_id,
        "symbol": "BRK.B",
        "noteId": note.id,
        "content": note.content,
        "provider": "ollama",
        "modelId": "qwen2.5:3b",
        "createdAt": created_at,
        "ts": created_at,
    }
    assert note.signal.score == 0.9
    assert note.prompt == "\n\n".join(m["content"] for m in ollama.chats[0]["messages"])
    assert note.reply == servers.claims()
    statuses = published(conn, WORKER_STATUS)
    assert [status["event"] for status in statuses] == ["started", "completed", "stopped"]
    assert (statuses[2]["jobsProcessed"], statuses[2]["exitReason"]) == (1, "shutdown")


def test_a_lost_reply_to_the_commit_doubles_nothing(store_url, db, conn):
    with lossy_proxy(store_url) as proxy:
        proxy.lose_reply_to_commit(of=b"INSERT INTO llm_advisory.notes")
        flaky = Database(proxy.url)
        with note_worker(flaky):
            note_on(db, "ACME")
            note_on(db, "OTHER")
        flaky.close()

    assert proxy.lost == 1
    assert [event["symbol"] for event in published(conn, READY)] == ["ACME", "OTHER"]


@pytest.mark.parametrize("switch", ["enabled", "worker_enabled"])
def test_a_worker_parks_while_a_switch_is_off_and_needs_no_restart(db, conn, switch):
    feed(db, signal())

    with capture_logs() as logs, note_worker(db, replace(ON, **{switch: False})) as worker:
        [parked] = eventually(
            lambda: [e for e in logs if e["event"] == "advisory notes are parked"]
        )
        assert f"LLM_{switch.upper()}=true" in parked["why"]
        assert worker._claim() is None
        assert waiting(conn) == ["ACME"]

        policy.override(conn, Overrides(**{switch: True}))
        eventually(lambda: store.latest_note(conn, "ACME"))

        policy.override(conn, Overrides(**{switch: False}))
        eventually(lambda: reasons(conn) == ["disabled"])


def test_an_idle_session_ends_and_unloads_and_the_next_job_opens_another(db, conn, ollama):
    feed(db, signal(), base=replace(ON, enabled=False))

    with note_worker(db, ON_OLLAMA, ollama.url):
        note_on(db, "ACME")
        note_on(db, "ACME")
        assert (reasons(conn), list(ollama.loaded)) == ([None], ["qwen2.5:3b"])

        policy.override(conn, Overrides(idle_seconds=0.05))
        eventually(lambda: not ollama.loaded)
        note_on(db, "ACME")

    first = sessions.latest(conn)[1]
    assert (first.exit_reason, first.jobs_processed) == ("idle", 2)


def test_the_model_stays_loaded_while_another_worker_has_a_session_on_it(db, conn, ollama):
    sessions.begin(conn, "theirs", "another-worker", "ollama", "qwen2.5:3b")
    feed(db, signal())

    with note_worker(db, replace(ON_OLLAMA, idle_seconds=0), ollama.url):
        eventually(lambda: "idle" in reasons(conn))

    assert list(ollama.loaded) == ["qwen2.5:3b"]


def test_a_change_of_provider_takes_effect_in_a_new_session(db, conn):
    feed(db, signal(), base=replace(ON, enabled=False))

    with servers.vllm() as host, note_worker(db, openai_url=host.url, policy=0):
        host.answer = lambda _: servers.claims()
        first = note_on(db, "ACME")
        policy.override(conn, Overrides(provider="openai", model_id="other"))
        second = note_on(db, "ACME")

    assert [(n.provider, n.model_id) for n in (first, second)] == [
        ("mock", "mock"),
        ("openai", "other"),
    ]
    assert reasons(conn) == ["reconfigured", "shutdown"]


def test_a_trigger_during_the_job_gets_a_note_of_its_own(db, conn, ollama):
    asked, go_on = threading.Event(), threading.Event()

    def answer_slowly(_):
        asked.set()
        go_on.wait(60)
        return servers.claims()

    ollama.answer = answer_slowly
    feed(db, signal(score=0.9))
    with note_worker(db, ON_OLLAMA, ollama.url):
        asked.wait(60)
        assert feed(db, signal(score=-0.8), signal(score=-0.9)) == 0
        go_on.set()
        eventually(lambda: not waiting(conn))

    scores = conn.execute("SELECT signal -> 'score' FROM llm_advisory.notes ORDER BY id")
    assert scores.fetchall() == [(0.9,), (-0.9,)]


def test_errors_in_a_row_fail_the_session_and_a_note_clears_the_alert(db, conn, ollama):
    ollama.script(BROKEN, BROKEN, BROKEN)
    feed(db, signal())

    with note_worker(db, ON_OLLAMA, ollama.url):
        [alert] = eventually(lambda: not waiting(conn) and alerts.open_alerts(conn))
        assert service.overview(conn, ON).state == "error"
        note_on(db, "ACME")

    assert (alert.severity, alert.fault) == ("CRITICAL", "session-failed")
    assert "the runner crashed" in alert.detail
    assert [(s.exit_reason, s.jobs_failed) for s in sessions.latest(conn)][1] == ("error", 3)
    assert alerts.open_alerts(conn) == []


def test_one_error_is_retried_and_raises_no_alert(db, conn, ollama):
    ollama.script(BROKEN)
    feed(db, signal())

    with note_worker(db, ON_OLLAMA, ollama.url):
        eventually(lambda: store.latest_note(conn, "ACME"))

    assert alerts.recent(conn) == []
    assert [e["symbol"] for e in published(conn, WORKER_STATUS) if "error" in e] == ["ACME"]


def test_a_missing_model_fails_the_session_at_once_and_the_worker_rests(db, conn, ollama):
    ollama.models = ["another"]
    feed(db, signal())

    with note_worker(db, ON_OLLAMA, ollama.url, rest=600) as worker:
        eventually(lambda: not waiting(conn))
        feed(db, signal("OTHER"))
        assert worker._claim() is None

    assert (reasons(conn), waiting(conn)) == (["error"], ["OTHER"])


@pytest.mark.parametrize(("patience", "faults"), [(600, []), (0, ["session-failed"])])
def test_a_host_that_is_away_fails_the_session_only_if_it_stays_away(db, conn, patience, faults):
    feed(db, signal())
    [job] = records.listing(conn)

    with note_worker(db, ON_OLLAMA, busy_host=patience):
        eventually(lambda: records.get(conn, job.id).backoff_count >= 3)

    assert [alert.fault for alert in alerts.open_alerts(conn)] == faults


def test_a_request_cuts_its_twins_wait_short(db, conn):
    feed(db, signal(), base=replace(ON, debounce_seconds=60))
    job = service.request_now(conn, ON, "acme")

    with note_worker(db):
        finished = reaches(conn, job.id, "completed")

    assert not job.is_new
    assert (finished.started_at - finished.created_at).total_seconds() < 60


def test_at_start_a_worker_says_what_is_wrong_with_its_model(db, ollama):
    ollama.models = ["another"]

    with capture_logs() as logs, note_worker(db, ON_OLLAMA, ollama.url):
        [said] = eventually(lambda: [line for line in logs if line["log_level"] == "error"])

    assert "has no model qwen2.5:3b. Run `ollama pull qwen2.5:3b`" in said["problem"]


def test_each_provider_names_its_problem(db, ollama):
    def problem(provider, *urls):
        with providers(db, *urls) as models:
            return models.problem(replace(ON, provider=NoteProvider(provider)))

    with servers.vllm() as other:
        assert "LLM_PROVIDER=openai" in problem("ollama", other.url)
        assert problem("openai", None, other.url) is None
    assert "Cannot reach the model host" in problem("ollama")
    assert "Set OPENAI_API_HOST" in problem("openai")
    assert [problem("ollama", ollama.url), problem("mock"), problem("quote")] == [None] * 3
