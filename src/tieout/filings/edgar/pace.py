"""One EDGAR allowance for every process that shares the database: a row that hands out turns."""

import time
from collections.abc import Sequence

from tieout.db import Connection, Database, fetch_value
from tieout.edgar.errors import ThrottledError
from tieout.jobs import control

# EDGAR allows ten requests a second. At eight, a request must be a quarter of a second late
# before eleven can fall within one second, so a turn that is taken too late is given up.
_SECONDS_PER_TURN = 1 / 8
_LATEST_START = 0.15


class FleetPace:
    def __init__(self, db: Database, job_types: Sequence[str]) -> None:
        """`job_types` are those that fetch from EDGAR, and so pause while it throttles."""
        self._db = db
        self._job_types = job_types

    def wait_for_turn(self) -> None:
        while True:
            turn = self._db.run(_take_turn)
            time.sleep(max(0, turn - time.monotonic()))
            if time.monotonic() - turn <= _LATEST_START:
                return

    def hold_off(self, seconds: float, reason: str) -> None:
        self._db.run(self._block, seconds, reason)

    def _block(self, conn: Connection, seconds: float, reason: str) -> None:
        conn.execute("UPDATE edgar_pace SET blocked_until = now() + %s * interval '1s'", [seconds])
        control.pause(conn, self._job_types, seconds=seconds, reason=reason)


def requests_made(conn: Connection) -> int:
    return int(fetch_value(conn, "SELECT requests FROM edgar_pace"))


def _take_turn(conn: Connection) -> float:
    """When this process may send, on its own monotonic clock."""
    conn.execute("SET LOCAL synchronous_commit = off")
    query = "SELECT extract(epoch FROM blocked_until - now())::float FROM edgar_pace FOR UPDATE"
    if (blocked := fetch_value(conn, query)) > 0:
        message = f"EDGAR is throttling this address; requests resume in {blocked:.0f} s."
        raise ThrottledError(message, blocked)
    wait: float = fetch_value(
        conn,
        """UPDATE edgar_pace SET requests = requests + 1,
                  next_turn = greatest(next_turn + %s * interval '1s', clock_timestamp())
           RETURNING extract(epoch FROM next_turn - clock_timestamp())::float""",
        [_SECONDS_PER_TURN],
    )
    return time.monotonic() + wait
