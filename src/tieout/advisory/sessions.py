"""The record of worker sessions, and the `llm.worker.status` events that go with it."""

from datetime import datetime, timedelta

from tieout.advisory.messages import WORKER_STATUS, WorkerStatus, milliseconds, moment_of
from tieout.advisory.models import ExitReason, Session
from tieout.alerts import store as alerts
from tieout.alerts.models import SESSION_FAILED, SESSION_VANISHED, Fault
from tieout.alerts.tasks import report
from tieout.db import Connection, fetch_all, fetch_one
from tieout.jobs import control, fleet, outbox
from tieout.logs import redact

# A worker outside the fleet has no heartbeat. By then it has passed a job's deadline in silence.
_LONGEST_SILENCE = timedelta(minutes=20)
_FAULTS: dict[str, Fault] = {
    ExitReason.ERROR: SESSION_FAILED,
    ExitReason.VANISHED: SESSION_VANISHED,
}


def latest(conn: Connection, limit: int = 10) -> list[Session]:
    query = "SELECT * FROM llm_advisory.sessions ORDER BY started_at DESC LIMIT %s"
    return fetch_all(conn, Session, query, [limit])


def unended(conn: Connection) -> list[Session]:
    return fetch_all(conn, Session, "SELECT * FROM llm_advisory.sessions WHERE ended_at IS NULL")


def begin(
    conn: Connection, session_id: str, worker_id: str | None, provider: str, model_id: str
) -> None:
    session = fetch_one(
        conn,
        Session,
        """INSERT INTO llm_advisory.sessions (id, worker_id, provider, model_id)
           VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING RETURNING *""",
        [session_id, worker_id, provider, model_id],
    )
    _announce(conn, "started", session)


def count_note(conn: Connection, session_id: str, symbol: str, job_id: int, seconds: float) -> None:
    session = _update(conn, session_id, "jobs_processed = jobs_processed + 1")
    duration = round(seconds * 1000)
    _announce(conn, "completed", session, symbol=symbol, jobId=job_id, durationMs=duration)
    alerts.resolve(conn, SESSION_FAILED, SESSION_VANISHED)


def count_error(conn: Connection, session_id: str, symbol: str, job_id: int, error: str) -> None:
    changes = "jobs_failed = jobs_failed + 1, error = %(error)s, error_at = now()"
    session = _update(conn, session_id, changes, error=error)
    _announce(conn, "error", session, symbol=symbol, jobId=job_id, error=error)


def end(conn: Connection, session_id: str, reason: ExitReason) -> None:
    if session := _close(conn, session_id, reason):
        duration = milliseconds(session.seen_at) - milliseconds(session.started_at)
        _announce(conn, "stopped", session, exitReason=reason, durationMs=duration)


def merge(conn: Connection, status: WorkerStatus) -> None:
    """Take in what a worker outside the fleet says. Neither order nor repetition matters."""
    at, is_error = moment_of(status.ts), status.event == "error" or bool(status.error)
    is_outsider = conn.execute(
        """INSERT INTO llm_advisory.sessions AS old
               (id, started_at, seen_at, jobs_processed, jobs_failed, error, error_at)
           VALUES (%s, %s, %s, %s, %s, %s, %s)
           ON CONFLICT (id) DO UPDATE
           SET started_at = least(old.started_at, excluded.started_at),
               seen_at = greatest(old.seen_at, excluded.seen_at),
               jobs_processed = greatest(old.jobs_processed, excluded.jobs_processed),
               jobs_failed = greatest(old.jobs_failed, excluded.jobs_failed),
               error = CASE WHEN excluded.error_at > coalesce(old.error_at, '-infinity')
                   THEN excluded.error ELSE old.error END,
               error_at = greatest(old.error_at, excluded.error_at)
           WHERE old.worker_id IS NULL""",
        [
            *(status.session_id, at, at, status.jobs_processed or 0, status.jobs_failed or 0),
            *((redact(status.error or "It gave no cause."), at) if is_error else (None, None)),
        ],
    ).rowcount
    if is_outsider and status.event == "stopped":
        _close(conn, status.session_id, status.exit_reason or ExitReason.SHUTDOWN, at)
    elif is_outsider and status.event == "completed":
        alerts.resolve(conn, SESSION_FAILED, SESSION_VANISHED)


def missing(conn: Connection, idle: timedelta) -> set[str]:
    """The sessions that have not ended, and whose worker shows no sign of life."""
    rows = conn.execute(
        """SELECT id FROM llm_advisory.sessions WHERE ended_at IS NULL AND CASE
               WHEN worker_id IS NULL THEN seen_at < now() - %s ELSE worker_id <> ALL(%s) END""",
        [idle + _LONGEST_SILENCE, [worker.id for worker in fleet.live_workers(conn)]],
    )
    return {session_id for (session_id,) in rows}


def prune(conn: Connection) -> None:
    query = "DELETE FROM llm_advisory.sessions WHERE ended_at < now() - %s"
    conn.execute(query, [control.RETENTION])


def _update(conn: Connection, session_id: str, changes: str, **params: object) -> Session | None:
    query = f"""UPDATE llm_advisory.sessions SET seen_at = now(), {changes}
                WHERE id = %(id)s RETURNING *"""
    return fetch_one(conn, Session, query, {"id": session_id, **params})


def _close(
    conn: Connection, session_id: str, reason: str, at: datetime | None = None
) -> Session | None:
    """None if it had already ended."""
    session = fetch_one(
        conn,
        Session,
        """UPDATE llm_advisory.sessions SET exit_reason = %(reason)s,
               ended_at = coalesce(%(at)s, now()), seen_at = coalesce(%(at)s, now())
           WHERE id = %(id)s AND ended_at IS NULL RETURNING *""",
        {"id": session_id, "reason": str(reason), "at": at},
    )
    if session and reason in _FAULTS:
        cause = f" Its last error: {session.error}" if session.error else ""
        worker = f" of worker {session.worker_id}" if session.worker_id else ""
        report(conn, _FAULTS[reason], f"Session {session.id}{worker} ended: {reason}.{cause}")
    return session


def _announce(conn: Connection, event: str, session: Session | None, **details: object) -> None:
    if session:
        status = {
            "event": event,
            "sessionId": session.id,
            "ts": milliseconds(session.seen_at),
            "jobsProcessed": session.jobs_processed,
            "jobsFailed": session.jobs_failed,
        }
        outbox.publish(conn, WORKER_STATUS, status | details)
