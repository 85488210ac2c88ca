import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from tests.support.advisory import published
from tests.support.alert_servers import LOST_REPLY, TOKEN, alert_services
from tests.support.edgar import UNDECLARED
from tests.support.ledger import quick_worker
from tieout.alerts import store
from tieout.alerts.models import RAISED, SESSION_FAILED, Channel
from tieout.alerts.tasks import DeliverAlert, deliver, report
from tieout.errors import BusyError, ConfigError, TieoutError
from tieout.filings.models import Company
from tieout.jobs import queue, records
from tieout.jobs.tasks import Handler
from tieout.pipeline import schedule
from tieout.pipeline.company import IngestCompany
from tieout.runtime.processes import scheduler
from tieout.runtime.processes.workers import worker_of
from tieout.runtime.settings.alerts import senders
from tieout.runtime.settings.general import Settings


@pytest.fixture
def services(monkeypatch):
    with alert_services() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


def deliver_all(db):
    handler = Handler(DeliverAlert, partial(deliver, db=db, senders=senders()))
    quick_worker(db, [handler]).run(until_idle=True)


def raised(db, detail="The model host is gone."):
    db.run(report, SESSION_FAILED, detail)
    return db.run(store.open_alerts)[0]


def test_a_lasting_fault_is_one_alert_one_message_and_one_issue(db, conn, services):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: raised(db), range(8)))
    deliver_all(db)
    raised(db)
    deliver_all(db)

    [alert], [message], [issue] = store.recent(conn), services.messages, services.issues
    assert (alert.severity, alert.occurrences) == ("CRITICAL", 9)
    assert alert.deliveries == {"discord": "1", "github": issue["html_url"]}
    assert issue["title"] == "[CRITICAL] An advisory worker's session failed"
    assert "The model host is gone." in message["content"]
    assert "The model host is gone." in issue["body"]
    assert [event["id"] for event in published(conn, RAISED)] == [alert.id]


def test_a_relapse_reopens_the_alert_and_a_later_fault_is_a_new_one(db, conn):
    first = raised(db)
    store.resolve(conn, SESSION_FAILED)
    assert store.open_alerts(conn) == []
    assert raised(db).id == first.id

    store.resolve(conn, SESSION_FAILED)
    conn.execute("UPDATE alerts SET resolved_at = now() - interval '2 hours'")
    assert raised(db).id != first.id


def test_with_no_channel_an_alert_is_only_stored(db, conn):
    raised(db)
    deliver_all(db)

    assert sorted(job.result["skipped"] for job in records.listing(conn)) == [
        "discord is not configured",
        "github is not configured",
    ]


def test_the_text_has_no_secret_and_no_live_mention(db, services, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-a-real-key")
    hook = services.env["TIEOUT_DISCORD_WEBHOOK_URL"]
    detail = f"sk-not-a-real-key {TOKEN} {hook} postgresql://me:hunter22@db/x"
    alert = raised(db, f"{detail}\n```\n@everyone <@123> @octocat " + "🔥" * 3000)
    deliver_all(db)

    [message], [issue] = services.messages, services.issues
    assert message["allowed_mentions"] == {"parse": []}
    for text in (message["content"], issue["body"], alert.detail):
        assert not re.search(f"sk-not|{TOKEN}|webhook-secret|hunter22", text)
    for text in (message["content"], issue["body"]):
        assert "octocat" in text
        assert not re.search(r"@\w", text)
        assert text.count("```") == 2


def test_a_lost_reply_makes_no_second_issue_however_many_are_open(db, services):
    alert, send = raised(db), senders()[Channel.GITHUB]
    services.script.append(LOST_REPLY)
    with pytest.raises(BusyError, match="Cannot reach GitHub"):
        send(alert)
    for number in range(150):
        services.open_issue(f"Something else, {number}")

    assert send(alert) == services.issues[0]["html_url"]
    assert len(services.issues) == 151


def test_once_its_issue_is_closed_the_fault_may_open_another(db, services):
    alert, send = raised(db), senders()[Channel.GITHUB]
    send(alert)
    services.issues[0]["state"] = "closed"

    assert send(alert) == services.issues[1]["html_url"]


@pytest.mark.parametrize(
    ("channel", "refusal", "wait"),
    [
        ("discord", (429, {"retry_after": 6.5}, ("Retry-After", "7")), 7),
        ("discord", (502, None), None),
        ("github", (403, {"message": "You have exceeded a secondary rate limit."}), 60),
        ("github", (403, {}, ("x-ratelimit-remaining", "0"), ("x-ratelimit-reset", "1")), 1),
    ],
)
def test_a_busy_service_is_asked_again_when_it_says(db, services, channel, refusal, wait):
    services.script.append(refusal)

    with pytest.raises(BusyError) as busy:
        senders()[channel](raised(db))

    assert busy.value.retry_after == wait


def test_one_channels_refusal_names_its_setting_and_spares_the_other(
    db, conn, services, monkeypatch
):
    monkeypatch.setenv("TIEOUT_GITHUB_TOKEN", "an-expired-token\n")
    raised(db)
    deliver_all(db)

    [failed] = records.listing(conn, statuses=["failed"])
    assert failed.error.startswith("GitHub answered 401. Check TIEOUT_GITHUB_REPOSITORY and")
    assert len(services.messages) == 1


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("TIEOUT_GITHUB_TOKEN", "a-token", "need both"),
        ("TIEOUT_GITHUB_REPOSITORY", "https://github.com/a/b", "TIEOUT_GITHUB_REPOSITORY"),
        ("TIEOUT_DISCORD_WEBHOOK_URL", "discord", "is not a URL"),
    ],
)
def test_a_channel_that_is_set_wrong_is_named(monkeypatch, name, value, message):
    monkeypatch.setenv(name, value)

    with pytest.raises(ConfigError, match=message):
        senders()


@pytest.fixture
def settings(conn, edgar, home):
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file_annual(1234, 2024)
    schedule.follow(conn, [Company(1234, "Example Corp", ("EXM",))])
    return Settings(home=home, **edgar.env)


def open_faults(conn):
    return [alert.fault for alert in store.open_alerts(conn)]


def test_an_identity_that_a_worker_finds_rejected_is_delivered(db, conn, edgar, settings, services):
    def work():
        with worker_of(settings, db, [IngestCompany.type, DeliverAlert.type]) as worker:
            worker.run(until_idle=True)

    edgar.refusal = UNDECLARED
    work()
    assert open_faults(conn) == ["edgar-identity"]
    assert "TIEOUT_EDGAR_IDENTITY" in services.messages[0]["content"]

    edgar.refusal = None
    queue.enqueue(conn, IngestCompany(1234))
    work()
    assert open_faults(conn) == []


@pytest.mark.parametrize(
    ("refusal", "at_once"), [((500, b""), []), (UNDECLARED, ["edgar-identity"])]
)
def test_a_scheduler_raises_an_alert_on_its_third_failure_in_a_row(
    db, conn, edgar, settings, refusal, at_once
):
    def poll(*answers):
        for edgar.refusal in answers:
            with suppress(TieoutError):
                scheduler.run_once(settings, db)
        return open_faults(conn)

    assert poll(refusal, refusal, None, refusal, refusal) == at_once
    assert poll(refusal) == ["scheduler-failing", *at_once]
    assert poll(None) == []
