"""The audit of model calls. Its answered rows are also the cache."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any
from uuid import UUID

from tieout.db import Connection, fetch_all, fetch_one, fetch_value
from tieout.inference.models import Call, Ending, StageUsage, Usage

_COLUMNS = """id, stage, cik, provider, model, reroute, system_prompt, user_prompt, max_tokens,
              ending, reply, error, prompt_tokens, output_tokens, seconds, started_at"""


def call(conn: Connection, call_id: UUID) -> Call | None:
    return fetch_one(conn, _call, f"SELECT {_COLUMNS} FROM model_calls WHERE id = %s", [call_id])


def answered(conn: Connection, key: str) -> Call | None:
    query = f"""SELECT {_COLUMNS} FROM model_calls WHERE key = %s AND ending = 'answered'
                ORDER BY started_at LIMIT 1"""
    return fetch_one(conn, _call, query, [key])


def forget(conn: Connection, cik: int, stages: Collection[str]) -> None:
    """Take a company's answers out of the cache. They stay in the audit."""
    query = "UPDATE model_calls SET key = '' WHERE cik = %s AND stage = ANY(%s) AND key <> ''"
    conn.execute(query, [cik, list(map(str, stages))])


def begin(conn: Connection, key: str, call: Call, reserved_tokens: int = 0) -> None:
    """Recorded before it is made, so that a call whose worker dies is still accounted for."""
    conn.execute(
        """INSERT INTO model_calls (id, key, stage, cik, provider, model, reroute, system_prompt,
                                    user_prompt, max_tokens, reserved_tokens)
           VALUES (%(id)s, %(key)s, %(stage)s, %(cik)s, %(provider)s, %(model)s, %(reroute)s,
                   %(system_prompt)s, %(user_prompt)s, %(max_tokens)s, %(reserved_tokens)s)
           ON CONFLICT (id) DO NOTHING""",
        _values(call) | {"key": key, "reserved_tokens": reserved_tokens},
    )


def begin_within(conn: Connection, budget: int, most_tokens: int, key: str, call: Call) -> bool:
    """Begin an outside call, unless it could take the day past the budget."""
    # Workers take turns here, or they would all spend the same remainder.
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('tieout outside token budget'))")
    if outside_tokens_today(conn) + most_tokens > budget:
        return False
    begin(conn, key, call, most_tokens)
    return True


def finish(conn: Connection, call: Call) -> None:
    conn.execute(
        """UPDATE model_calls
           SET ending = %(ending)s, model = %(model)s, reply = %(reply)s,
               error = %(error)s, reserved_tokens = 0,
               prompt_tokens = %(prompt_tokens)s, output_tokens = %(output_tokens)s,
               seconds = %(seconds)s
           WHERE id = %(id)s""",
        _values(call),
    )


def outside_tokens_today(conn: Connection) -> int:
    """Spent since midnight UTC, or held for calls that have not ended."""
    query = """SELECT coalesce(sum(prompt_tokens + output_tokens + reserved_tokens), 0)
               FROM model_calls
               WHERE provider = 'anthropic' AND started_at >= date_trunc('day', now(), 'UTC')"""
    return int(fetch_value(conn, query))


def usage(conn: Connection, cik: int | None = None) -> Usage:
    rows = fetch_all(
        conn,
        StageUsage,
        """SELECT stage, provider, count(*) FILTER (WHERE ending = 'answered') AS calls,
                  sum(prompt_tokens) AS prompt_tokens, sum(output_tokens) AS output_tokens,
                  sum(seconds) AS seconds
           FROM model_calls WHERE %(cik)s::bigint IS NULL OR cik = %(cik)s
           GROUP BY stage, provider ORDER BY stage, provider""",
        {"cik": cik},
    )
    return Usage(tuple(rows), outside_tokens_today(conn))


def _values(call: Call) -> dict[str, Any]:
    # PostgreSQL's text cannot hold NUL, and a model may write one.
    return {
        name: value.replace("\0", "") if isinstance(value, str) else value
        for name, value in asdict(call).items()
    }


def _call(ending: str, **columns: Any) -> Call:
    return Call(ending=Ending(ending), **columns)
