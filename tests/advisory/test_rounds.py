from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.support.advisory import (
    ON,
    ON_VARIABLES,
    feed,
    note_on,
    note_worker,
    now,
    orchestrating,
    published,
    signal,
    waiting,
)
from tests.support.documents import heading
from tests.support.edgar import annual_report
from tests.support.ledger import eventually
from tests.support.pipeline import work
from tieout.advisory import intake, rounds, service, sessions, store
from tieout.advisory.messages import WORKER_STATUS, WorkerStatus
from tieout.advisory.policy import TriggerMode
from tieout.alerts import store as alerts
from tieout.jobs import fleet, outbox, records
from tieout.jobs.tasks import Priority
from tieout.pipeline.company import IngestCompany

CIK = 1234
NEW_RISK = (
    heading("New tariffs on steel have raised our costs."),
    "In March 2024 the European Union imposed a 25% tariff on the steel that we import.",
)
ON_DEMAND = replace(ON, trigger_mode=TriggerMode.ON_DEMAND_UI)


def age_notes(conn, minutes, *symbols):
    query = "UPDATE llm_advisory.symbols SET noted_at = now() - %s * interval '1 minute'"
    conn.execute(f"{query} WHERE symbol = ANY(%s)", [minutes, list(symbols)])


def test_a_note_is_stale_when_it_is_old_and_its_inputs_have_changed(db, conn):
    feed(db, *(signal(symbol, 0.1) for symbol in ("STALE", "YOUNG", "SAME", "UNNOTED")))
    with note_worker(db):
        for symbol in ("STALE", "YOUNG", "SAME"):
            note_on(db, symbol)
    feed(db, signal("STALE", 0.2), signal("YOUNG", 0.2), signal("SAME", 0.1))
    age_notes(conn, 5.1, "STALE", "SAME")
    age_notes(conn, 4, "YOUNG")

    assert rounds.scan(conn, ON_DEMAND) == rounds.scan(conn, replace(ON, enabled=False)) == 0
    assert [rounds.scan(conn, ON), rounds.scan(conn, ON)] == [1, 0]
    assert waiting(conn) == ["STALE"]
    assert records.listing(conn)[0].priority is Priority.HIGH


def test_the_scan_takes_three_statements_and_keeps_the_oldest_waiting(conn):
    conn.execute("""
        INSERT INTO llm_advisory.symbols (symbol, revision, noted_at)
        SELECT 'S' || n, 1, now() - n * interval '1 hour' FROM generate_series(1, 1200) n
    """)
    cursors = []

    class Counted(conn.cursor_factory):
        def execute(self, *arguments, **options):
            cursors.append(self)
            return super().execute(*arguments, **options)

    conn.cursor_factory = Counted

    assert rounds.scan(conn, ON) == rounds.STALE_BACKLOG
    assert len(cursors) == 3
    assert rounds.scan(conn, ON) == 0
    assert waiting(conn)[0] == "S1200"


@pytest.fixture
def researched(db, conn, edgar):
    edgar.register(CIK, "Example Corp", "EXM")
    edgar.file_annual(CIK, 2023)
    work(db, edgar, IngestCompany(CIK))
    assert rounds.follow_research(conn, ON) == 0


@pytest.mark.usefixtures("researched")
def test_a_newly_filed_material_change_triggers_one_note_that_cites_it(db, conn, edgar):
    accession = edgar.file_annual(CIK, 2024, *NEW_RISK)
    work(db, edgar, IngestCompany(CIK))

    assert [db.run(rounds.follow_research, ON) for _ in range(2)] == [1, 0]
    with note_worker(db):
        note = eventually(lambda: store.latest_note(conn, "EXM"))

    assert "imposed a 25% tariff" in note.content
    assert accession in note.content
    rounds.follow_research(conn, ON)
    assert outbox.cursor(conn, "advisory") == outbox.latest_position(conn)


@pytest.mark.usefixtures("researched")
@pytest.mark.parametrize(("risks", "policy"), [((), ON), (NEW_RISK, ON_DEMAND)])
def test_another_new_page_only_changes_the_inputs(db, conn, edgar, risks, policy):
    feed(db, signal("EXM", 0.1))
    edgar.file_annual(CIK, 2024, *risks)
    work(db, edgar, IngestCompany(CIK))

    assert db.run(rounds.follow_research, policy) == 0
    assert store.tracked(conn, "EXM").revision == 2


@pytest.mark.usefixtures("researched")
def test_with_no_broker_the_orchestrator_scans_and_follows_research(db, conn, edgar, monkeypatch):
    for name, value in ON_VARIABLES.items():
        monkeypatch.setenv(name, value)
    feed(db, signal("STALE", 0.1))
    age_notes(conn, 10, "STALE")

    with orchestrating(db):
        eventually(lambda: waiting(conn) == ["STALE"])
        edgar.file_annual(CIK, 2024, *NEW_RISK)
        work(db, edgar, IngestCompany(CIK))
        eventually(lambda: waiting(conn) == ["STALE", "EXM"])


@pytest.mark.parametrize(("filed", "notes"), [("2025-02-15", 0), (f"{datetime.now(UTC):%F}", 1)])
def test_in_a_first_report_only_a_filing_of_the_last_days_is_news(db, edgar, filed, notes):
    edgar.register(CIK, "Example Corp", "EXM")
    edgar.file_annual(CIK, 2023)
    content = annual_report("Example Corp", CIK, 2024, *NEW_RISK)
    edgar.file(CIK, "10-K", filed, "2024-12-31", content)
    work(db, edgar, IngestCompany(CIK))

    assert db.run(rounds.follow_research, ON) == notes


def test_a_session_vanishes_when_its_worker_is_missed_twice_in_a_row(db, conn):
    lookout = rounds.SessionMonitor(db, ON)
    for worker in ("steady", "returning", "gone"):
        sessions.begin(conn, f"of-{worker}", worker, "mock", "mock")
    fleet.check_in(conn, "steady", [], 1, 600)

    lookout.look()
    fleet.check_in(conn, "returning", [], 1, 600)
    lookout.look()

    assert {session.id for session in sessions.unended(conn)} == {"of-steady", "of-returning"}
    [alert] = alerts.open_alerts(conn)
    assert (alert.fault, "of worker gone" in alert.detail) == ("session-vanished", True)
    assert published(conn, WORKER_STATUS)[-1]["exitReason"] == "vanished"


def status(event, ts, **fields):
    return WorkerStatus(event=event, session_id="theirs", ts=ts, **fields)


@pytest.mark.parametrize("step", [1, -1])
def test_an_outside_workers_session_is_recorded_in_any_order(db, conn, step):
    start = now() - 3000
    statuses = [
        status("started", start),
        status("error", start + 1000, error="out of memory"),
        status("stopped", start + 2000, exit_reason="error", jobs_processed=4, jobs_failed=1),
    ][::step]

    db.run(intake.take, ON, statuses * 2)

    [session] = sessions.latest(conn)
    assert (session.jobs_processed, session.error) == (4, "out of memory")
    assert (session.ended_at - session.started_at).total_seconds() == 2
    assert [(a.fault, a.occurrences) for a in alerts.open_alerts(conn)] == [("session-failed", 1)]
    assert published(conn, WORKER_STATUS) == []


def test_an_outside_worker_vanishes_by_its_silence(db, conn):
    db.run(intake.take, ON, [status("started", now() - 3_600_000)])
    lookout = rounds.SessionMonitor(db, ON)

    lookout.look()
    lookout.look()

    assert service.overview(conn, ON).last_session.exit_reason == "vanished"


def test_our_own_statuses_come_back_from_the_broker_and_change_nothing(db, conn):
    with note_worker(db):
        note_on(db, "ACME")
    before = sessions.latest(conn)

    db.run(intake.take, ON, list(map(WorkerStatus.model_validate, published(conn, WORKER_STATUS))))

    assert sessions.latest(conn) == before
