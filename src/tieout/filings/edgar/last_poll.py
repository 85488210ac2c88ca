"""When a scheduler last asked EDGAR for new filings, and how that went."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tieout.db import Connection, fetch_all
from tieout.filings.edgar import state

_ANSWERED, _TRIED = "poll answered", "poll tried"
# A round can take minutes, and one that is missed is no outage.
_ROUNDS_OF_GRACE = 2
_LEAST_GRACE = timedelta(minutes=2)
_USUAL_INTERVAL = timedelta(minutes=5)


@dataclass(frozen=True)
class LastPoll:
    answered_at: datetime | None
    tried_at: datetime | None
    failure: str | None
    """Why the latest try failed, if it did."""
    lapses_before: datetime
    """A look at EDGAR from before this moment no longer shows that nothing new is there."""

    @property
    def is_well(self) -> bool:
        return self.is_recent(self.answered_at) and not self.failure

    def is_recent(self, moment: datetime | None) -> bool:
        return moment is not None and moment >= self.lapses_before


def record(conn: Connection, interval: timedelta, failure: str | None = None) -> None:
    state.remember(conn, _TRIED, {"interval": interval.total_seconds(), "failure": failure})
    if failure is None:
        state.remember(conn, _ANSWERED, True)


def recall(conn: Connection) -> LastPoll:
    [poll] = fetch_all(
        conn,
        LastPoll,
        """SELECT answered.updated_at AS answered_at, tried.updated_at AS tried_at,
               tried.value ->> 'failure' AS failure,
               now() - %(least)s - %(rounds)s * coalesce(
                   make_interval(secs => (tried.value -> 'interval')::float), %(usual)s
               ) AS lapses_before
           FROM (SELECT) AS always
           LEFT JOIN edgar_state answered ON answered.name = %(answered)s
           LEFT JOIN edgar_state tried ON tried.name = %(tried)s""",
        {
            "least": _LEAST_GRACE,
            "rounds": _ROUNDS_OF_GRACE,
            "usual": _USUAL_INTERVAL,
            "answered": _ANSWERED,
            "tried": _TRIED,
        },
    )
    return poll
