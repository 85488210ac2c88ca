"""Stored alerts: one open row for each fault that lasts."""

from datetime import timedelta

from tieout.alerts.models import Alert, Channel, Fault
from tieout.db import Connection, fetch_all, fetch_one, fetch_value

# A fault that comes and goes is one fault, and must not page anyone each time.
_RELAPSE = timedelta(hours=1)


def get(conn: Connection, alert_id: int) -> Alert | None:
    return fetch_one(conn, Alert, "SELECT * FROM alerts WHERE id = %s", [alert_id])


def open_alerts(conn: Connection) -> list[Alert]:
    """Newest first."""
    return fetch_all(conn, Alert, "SELECT * FROM alerts WHERE resolved_at IS NULL ORDER BY id DESC")


def recent(conn: Connection, limit: int = 20) -> list[Alert]:
    """The open ones, then the resolved ones, each newest first."""
    query = "SELECT * FROM alerts ORDER BY resolved_at IS NOT NULL, id DESC LIMIT %s"
    return fetch_all(conn, Alert, query, [limit])


def count_failure(conn: Connection, fault: Fault) -> int:
    """How many there have been in a row. Other reporters of the fault wait for the commit."""
    failures: int = fetch_value(
        conn,
        """INSERT INTO alert_streaks AS old VALUES (%s, 1)
           ON CONFLICT (fault) DO UPDATE SET failures = old.failures + 1 RETURNING failures""",
        [fault.name],
    )
    return failures


def recur(conn: Connection, fault: Fault, detail: str) -> bool:
    """Add an occurrence to the fault's alert. False if it has none that is open or just closed."""
    return bool(
        conn.execute(
            """UPDATE alerts SET occurrences = occurrences + 1, detail = %s, last_seen_at = now(),
                   resolved_at = NULL
               WHERE id = (SELECT max(id) FROM alerts WHERE fault = %s)
                   AND (resolved_at IS NULL OR resolved_at > now() - %s)""",
            [detail, fault.name, _RELAPSE],
        ).rowcount
    )


def add(conn: Connection, fault: Fault, detail: str) -> int:
    alert_id: int = fetch_value(
        conn,
        "INSERT INTO alerts (fault, severity, title, detail) VALUES (%s, %s, %s, %s) RETURNING id",
        [fault.name, fault.severity, fault.title, detail],
    )
    return alert_id


def resolve(conn: Connection, *faults: Fault) -> None:
    """The thing works again."""
    names = [fault.name for fault in faults]
    # An open alert always has a streak, so a healthy caller pays for one statement.
    if conn.execute("DELETE FROM alert_streaks WHERE fault = ANY(%s)", [names]).rowcount:
        query = (
            "UPDATE alerts SET resolved_at = now() WHERE fault = ANY(%s) AND resolved_at IS NULL"
        )
        conn.execute(query, [names])


def mark_delivered(conn: Connection, alert_id: int, channel: Channel, receipt: str) -> None:
    conn.execute(
        """UPDATE alerts SET deliveries = deliveries || jsonb_build_object(%s::text, %s::text)
           WHERE id = %s""",
        [channel.value, receipt, alert_id],
    )
