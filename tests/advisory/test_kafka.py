import os
import subprocess
import sys
import threading
from contextlib import closing
from signal import SIGKILL

import pytest

pytest.importorskip("confluent_kafka")

from tests.support.advisory import (
    ON_VARIABLES,
    note_on,
    note_worker,
    now,
    orchestrating,
    recommendation,
    signal,
)
from tests.support.kafka import DEATHS, mock_cluster
from tests.support.ledger import eventually
from tests.support.lossy_proxy import lossy_proxy
from tests.support.model_servers import address_of_a_stopped_server
from tieout.advisory import sessions, store
from tieout.advisory.kafka import clients, outbound
from tieout.advisory.messages import READY, RECOMMENDATIONS, SIGNALS, WORKER_STATUS
from tieout.db import Database, fetch_value
from tieout.errors import ConfigError
from tieout.jobs import outbox
from tieout.runtime.settings.kafka import KafkaSettings, broker_problem, client_config


@pytest.fixture
def cluster(monkeypatch):
    with mock_cluster() as running:
        for name, value in (running.env | ON_VARIABLES).items():
            monkeypatch.setenv(name, value)
        yield running


def note_ids(conn):
    return [note for (note,) in conn.execute("SELECT id FROM llm_advisory.notes ORDER BY id")]


def unsent(conn, topic=READY):
    return outbox.read(conn, outbox.cursor(conn, f"kafka:{topic}"), topics=[topic])


def test_a_signal_goes_in_and_its_note_comes_out(db, conn, cluster):
    strong = signal("BRK.B")
    cluster.send(SIGNALS, b"not json", None, strong, strong, signal("QUIET", 0.1))
    cluster.send(RECOMMENDATIONS, recommendation("QUIET", "hold"))
    cluster.send(WORKER_STATUS, {"event": "started", "sessionId": "theirs", "ts": now()})

    with orchestrating(db), note_worker(db):
        [ready] = eventually(cluster.ready)
        eventually(lambda: not any(map(cluster.lag, (SIGNALS, RECOMMENDATIONS, WORKER_STATUS))))

    note = store.latest_note(conn, "BRK-B")
    assert (ready["key"], ready["noteId"], ready["content"]) == ("BRK.B", note.id, note.content)
    assert note_ids(conn) == [note.id]
    assert store.tracked(conn, "QUIET").recommendation.action == "hold"
    assert sorted(rejection.excerpt for rejection in store.rejections(conn)) == ["", "not json"]
    assert {session.worker_id is None for session in sessions.latest(conn)} == {True, False}
    assert broker_problem(60) is None


@pytest.mark.slow
@pytest.mark.parametrize("step", DEATHS)
def test_a_bridge_that_is_killed_loses_no_event_and_doubles_no_note(
    db, conn, store_url, cluster, monkeypatch, step
):
    # Under this protocol a dead member is given up in ten seconds.
    monkeypatch.setenv("TIEOUT_KAFKA_GROUP_PROTOCOL", "classic")
    command = [sys.executable, "-m", "tests.support.kafka", "orchestrator", step]
    cluster.send(SIGNALS, signal())

    with note_worker(db):
        doomed = subprocess.run(
            command, env=os.environ | {"TIEOUT_DATABASE_URL": store_url}, timeout=120
        )
        assert doomed.returncode == -SIGKILL
        with orchestrating(db):
            eventually(lambda: cluster.ready() and not cluster.lag(SIGNALS) and not unsent(conn))

    assert fetch_value(conn, "SELECT count(*) FROM llm_advisory.jobs") == 1
    assert [*{event["noteId"] for event in cluster.ready()}] == note_ids(conn)


@pytest.mark.slow
def test_events_wait_out_a_broker_that_is_away_and_keep_their_order(db, conn, cluster):
    with orchestrating(db), note_worker(db):
        note_on(db, "ACME")
        eventually(lambda: not unsent(conn))
        with cluster.away():
            for _ in range(3):
                note_on(db, "ACME")
            lease = "SELECT expires_at FROM llm_advisory.sender"
            for _ in range(2):
                before = fetch_value(conn, lease)
                eventually(lambda before=before: fetch_value(conn, lease) > before)
            assert len(unsent(conn)) == 3
        eventually(lambda: len(cluster.ready()) >= 4)

    assert [event["noteId"] for event in cluster.ready()] == note_ids(conn)


@pytest.mark.slow
def test_a_bridge_that_never_reached_its_broker_stops_cleanly_and_the_next_sends(
    db, conn, cluster, monkeypatch
):
    with monkeypatch.context() as wrong, note_worker(db):
        wrong.setenv("TIEOUT_KAFKA_BROKERS", address_of_a_stopped_server().removeprefix("http://"))
        with orchestrating(db):
            note = note_on(db, "ACME")
            eventually(lambda: fetch_value(conn, "SELECT holder FROM llm_advisory.sender"))
        assert "Connection refused" in broker_problem(1)

    with orchestrating(db):
        assert [event["noteId"] for event in eventually(cluster.ready)] == [note.id]


@pytest.mark.slow
def test_messages_wait_out_a_database_that_is_away(store_url, conn, cluster, capsys):
    with lossy_proxy(store_url) as proxy, closing(Database(proxy.url)) as db, orchestrating(db):
        cluster.send(SIGNALS, signal("BEFORE"))
        eventually(lambda: store.tracked(conn, "BEFORE").signal and not cluster.lag(SIGNALS))
        proxy.is_down = True
        cluster.send(SIGNALS, signal("DURING"))
        eventually(lambda: "waiting for the database" in "".join(capsys.readouterr()), 120)
        assert cluster.lag(SIGNALS) == 1
        proxy.is_down = False
        eventually(lambda: store.tracked(conn, "DURING").signal)


def test_of_two_bridges_one_sends_until_it_resigns(db, conn, cluster):
    config = client_config(KafkaSettings())
    one, other = (
        outbound.OutboxSender(WORKER_STATUS, clients.producer(config), db, threading.Event(), name)
        for name in ("one", "other")
    )

    def is_sent_by(sender):
        sessions.begin(conn, str(outbox.latest_position(conn)), "worker", "mock", "mock")
        sender.send()
        return not unsent(conn, WORKER_STATUS)

    assert is_sent_by(one)
    conn.execute("UPDATE llm_advisory.sender SET expires_at = now() + interval '1 hour'")
    assert not is_sent_by(other)
    one.resign()
    assert is_sent_by(other)


def test_tls_and_sasl_settings_reach_the_client(monkeypatch, tmp_path):
    (tmp_path / "ca.pem").write_text("not a certificate")
    for name, value in {
        "BROKERS": "127.0.0.1:9",
        "SECURITY_PROTOCOL": "sasl_ssl",
        "SASL_MECHANISM": "scram-sha-512",
        "SASL_USERNAME": "tieout",
        "SASL_PASSWORD": "from-a-file\n",
    }.items():
        monkeypatch.setenv(f"TIEOUT_KAFKA_{name}", value)

    config = client_config(KafkaSettings())

    assert (config["security.protocol"], config["sasl.mechanism"]) == ("SASL_SSL", "SCRAM-SHA-512")
    assert config["sasl.password"] == "from-a-file"
    clients.producer(config)  # librdkafka accepts every option
    monkeypatch.setenv("TIEOUT_KAFKA_CA_FILE", str(tmp_path / "ca.pem"))
    assert "ssl.ca.location" in broker_problem()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sasl_username": "me"}, "PLAINTEXT would not use them"),
        ({"ca_file": "ca.pem"}, "PLAINTEXT would not use them"),
        ({"security_protocol": "SASL_SSL"}, "needs TIEOUT_KAFKA_SASL_USERNAME"),
        ({"security_protocol": "SSL", "ca_file": "missing.pem"}, "no such file"),
    ],
)
def test_security_settings_that_do_not_add_up_are_refused(settings, message):
    with pytest.raises(ConfigError, match=message):
        client_config(KafkaSettings(brokers="127.0.0.1:9", **settings))
