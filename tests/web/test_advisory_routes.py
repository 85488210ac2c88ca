"""The admin, advisory, market and event routes."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace

import httpx2
import pytest
from fastapi.testclient import TestClient

from tests.support.advisory import ON, feed, note_on, note_worker, recommendation, signal, waiting
from tests.support.ledger import eventually
from tieout.advisory import sessions, store
from tieout.advisory.messages import READY
from tieout.advisory.policy import Policy, TriggerMode
from tieout.db import Database, fetch_value
from tieout.filings.models import Company
from tieout.jobs import outbox, queue
from tieout.pipeline import schedule
from tieout.runtime.processes.site import SiteServer, listen
from tieout.web.app import create_app
from tieout.web.background import Background
from tieout.web.site import Site

TOKEN = "a-token-of-16-chars"
SIGNED = {"Authorization": f"Bearer {TOKEN}"}
ACME = {"symbol": "acme"}


def client_of(db, policy=ON, headers=SIGNED):
    app = create_app(Site(db, TOKEN, policy=policy))
    return TestClient(app, base_url="http://localhost", headers=headers)


@contextmanager
def served(site):
    server, listener = SiteServer(site), listen("127.0.0.1", 0)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    try:
        with httpx2.Client(base_url=url, headers=SIGNED, timeout=60, trust_env=False) as client:
            yield client
    finally:
        server.stop()
        thread.join()


def events_in(response):
    fields = {}
    for line in response.iter_lines():
        if line:
            fields.update([line.split(": ", 1)])
        else:
            yield fields
            fields = {}


def test_every_route_that_changes_anything_needs_the_token(db, conn):
    client = client_of(db, headers={"Authorization": "Bearer not-the-right-token"})
    changing = [
        (method, path)
        for path, methods in client.get("/openapi.json").json()["paths"].items()
        for method, described in methods.items()
        if method != "get" and described["tags"] == ["Advisory"]
    ]

    assert len(changing) == 7
    assert {client.request(*each, json=signal()).status_code for each in changing} == {401}
    assert client.get("/admin/state").json()["trackedSymbols"] == 0


def test_openapi_describes_the_messages(db):
    described = client_of(db).get("/openapi.json").json()

    assert "Signal" in json.dumps(described["paths"]["/market/signals"]["post"]["requestBody"])
    assert "suggestedQty" in described["components"]["schemas"]["Recommendation"]["properties"]


def test_the_state_is_the_first_that_applies(db, conn):
    client = client_of(db, replace(ON, enabled=False))

    def state():
        return client.get("/admin/state").json()["state"]

    assert state() == "disabled"
    client.put("/admin/state", json={"enabled": True})
    assert state() == "armed"
    with note_worker(db):
        note_on(db, "ACME")
    assert state() == "cooldown"
    assert client.post("/advisory/request", json=ACME).status_code == 202
    assert state() == "active"
    sessions.count_error(conn, sessions.latest(conn)[0].id, "ACME", 1, "It broke.")
    assert state() == "error"
    conn.execute("UPDATE llm_advisory.sessions SET error_at = now() - interval '31 seconds'")
    shown = client.get("/admin/state").json()
    assert (shown["state"], shown["pendingJobs"], shown["trackedSymbols"]) == ("active", 1, 1)
    assert shown["lastWorkerSession"]["jobsProcessed"] == 1
    conn.execute("DELETE FROM jobs")
    conn.execute("UPDATE llm_advisory.notes SET created_at = now() - interval '301 seconds'")
    assert state() == "armed"


def test_a_change_of_state_shows_with_its_source_and_null_takes_it_back(db):
    client = client_of(db, Policy())

    stored = client.put("/admin/state", json={"workerEnabled": True, "triggerMode": "manual"})
    client.put("/admin/state", json={"triggerMode": None})

    assert stored.json()["runtimeConfig"]["triggerMode"] == "manual"
    shown = client.get("/admin/state").json()
    assert shown["policy"]["workerEnabled"] == {"value": True, "source": "runtime"}
    assert shown["policy"]["triggerMode"] == {"value": "on-demand-ui", "source": "default"}
    assert shown["runtimeConfig"]["enabled"] is None


@pytest.mark.parametrize(
    ("enabled", "workers", "mode", "statuses"),
    [
        (False, True, "event-driven", [503, 503, 503]),
        (True, False, "on-demand-ui", [202, 202, 503]),
        (True, True, "manual", [503, 202, 200]),
        (True, True, "on-demand-ui", [202, 202, 200]),
        (True, True, "event-driven", [202, 202, 200]),
    ],
)
def test_each_switch_and_mode_allows_what_it_should(db, enabled, workers, mode, statuses):
    policy = Policy(enabled=enabled, worker_enabled=workers, trigger_mode=TriggerMode(mode))
    client = client_of(db, policy)

    replies = [
        client.post("/advisory/request", json=ACME),
        client.post("/admin/watchlist-brief"),
        client.post("/admin/trigger-worker"),
    ]

    assert [reply.status_code for reply in replies] == statuses
    assert all("Set LLM_" in r.json()["detail"] for r in replies if r.status_code == 503)
    assert ("LLM_WORKER_ENABLED=true" in replies[0].text) is not workers


def test_trigger_worker_wakes_the_workers(db, conn):
    conn.execute(f"LISTEN {queue.CHANNEL}")

    client_of(db).post("/admin/trigger-worker")

    assert len(list(conn.notifies(timeout=60, stop_after=1))) == 1


def test_a_note_is_requested_once_and_then_read(db):
    client = client_of(db)
    feed(db, signal("BRK.B", 0.1))

    first = client.post("/advisory/request", json={"symbol": "brk.b"})
    again = client.post("/advisory/request", json={"symbol": "BRK-B"})
    before = client.get("/advisory/brk.b").json()
    with note_worker(db):
        eventually(lambda: not client.get("/advisory/BRK-B").json()["hasPendingJob"])
    after = client.get("/advisory/BRK/B").json()

    assert (first.status_code, again.status_code) == (202, 200)
    assert again.json() == {"existingJobId": first.json()["jobId"]}
    assert before == {"status": "no-advisory", "symbol": "BRK.B", "hasPendingJob": True}
    assert (after["jobId"], after["signal"]["score"]) == (first.json()["jobId"], 0.1)
    assert after["content"].startswith("BRK.B signal at")


def test_a_brief_covers_the_watchlist_or_the_symbols_given(db, conn):
    schedule.follow(conn, [Company(1, "One", ("ONE", "ONE-P")), Company(2, "Unlisted")])
    client = client_of(db)

    watched = client.post("/admin/watchlist-brief", json={}).json()
    named = client.post("/admin/watchlist-brief", json={"symbols": ["two", "one", "TWO"]}).json()

    assert waiting(conn) == ["ONE", "TWO"]
    assert (watched["count"], named["count"], named["jobIds"][1:]) == (1, 2, watched["jobIds"])


def test_bodies_lists_and_symbols_are_bounded(db, conn):
    client = client_of(db)
    as_json = {"Content-Type": "application/json"}

    replies = {
        "misspelt": client.put("/admin/state", json={"enable": True}),
        "mode": client.put("/admin/state", json={"triggerMode": "always"}),
        "symbol": client.post("/advisory/request", json={"symbol": "<script>"}),
        "path": client.get("/advisory/" + "A" * 25),
        "brief": client.post("/admin/watchlist-brief", json={"symbols": ["A"] * 5001}),
        "broken": client.post("/market/signals", content=b"{", headers=as_json),
        "nan": client.post("/market/signals", content=b'{"score": NaN}', headers=as_json),
        "form": client.post("/market/signals", data=signal()),
        "list": client.post("/market/signals", json=[signal()] * 1001),
        "body": client.post("/market/signals", json=signal(padding="x" * 2**20)),
        "cursor": client.get("/events", headers={"Last-Event-ID": "soon"}),
    }

    unusual = {name: r.status_code for name, r in replies.items() if r.status_code != 422}
    assert unusual == {"form": 415, "list": 413, "body": 413}
    assert waiting(conn) == []


def test_a_bad_message_in_a_list_is_reported_and_the_rest_are_taken(db, conn):
    client = client_of(db)

    mixed = client.post("/market/signals", json=[signal("A"), signal("B", 2), signal("C", 0.1)])
    single = client.post("/market/recommendations", json=recommendation("D"))

    reason = "score: Input should be less than or equal to 1"
    assert mixed.json() == {
        "accepted": 2,
        "enqueued": 1,
        "rejected": [{"index": 1, "reason": reason}],
    }
    assert (mixed.status_code, single.status_code, waiting(conn)) == (202, 202, ["A", "D"])
    assert [rejection.reason for rejection in store.rejections(conn)] == [reason]


def test_with_no_broker_a_signal_goes_in_and_its_note_comes_out(db):
    with (
        served(Site(db, TOKEN, policy=ON)) as client,
        note_worker(db),
        client.stream("GET", "/events", params={"topic": READY}) as stream,
    ):
        client.post("/market/signals", json=signal())
        ready = next(event for event in events_in(stream) if "data" in event)

    assert ready["event"] == READY
    assert json.loads(ready["data"])["content"] == db.run(store.latest_note, "ACME").content


@pytest.mark.slow
def test_a_client_that_reconnects_gets_what_it_missed_and_nothing_twice(db, conn):
    def first(count, last_id=None):
        headers = {"Last-Event-ID": last_id} if last_id else {}
        with client.stream("GET", "/events", headers=headers) as stream:
            return [event for _, event in zip(range(count), events_in(stream), strict=False)]

    outbox.publish(conn, "old", {"number": -1})
    site = Site(db, TOKEN)
    with served(site) as client:
        [greeting] = first(1)
        for number in range(600):
            outbox.publish(conn, "count", {"number": number})
        early = first(11, greeting["id"])[1:]
        late = first(591, early[-1]["id"])[1:]
        assert first(1, "999999")[0]["id"] == late[-1]["id"]
        eventually(lambda: site.background.streams == 0)

    assert [json.loads(event["data"])["number"] for event in early + late] == list(range(600))


def test_an_intake_that_is_stuck_holds_only_its_share_of_the_pool(store_url, db, conn):
    feed(db, signal())
    blocked = (
        "SELECT count(*) FROM pg_stat_activity WHERE datname = %s AND wait_event_type = 'Lock'"
    )
    with (
        closing(Database(store_url, pool_size=3)) as small,
        served(Site(small, TOKEN, policy=ON, background=Background(2))) as client,
        ThreadPoolExecutor(6) as threads,
    ):
        with conn.transaction():
            store.lock(conn, ["ACME"])
            posts = [
                threads.submit(client.post, "/market/signals", json=signal()) for _ in range(6)
            ]
            eventually(lambda: db.run(fetch_value, blocked, [conn.info.dbname]) >= 2)

            assert [client.get("/admin/state").status_code for _ in range(5)] == [200] * 5
            assert db.run(fetch_value, blocked, [conn.info.dbname]) == 2

        assert {post.result().status_code for post in posts} == {202}
