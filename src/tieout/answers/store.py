"""Answers, kept so that whoever waits for the job can show them."""

from psycopg.types.json import Jsonb
from pydantic import TypeAdapter

from tieout.answers.models import Answer
from tieout.db import Connection, fetch_value
from tieout.jobs.models import Job

_ANSWER = TypeAdapter(Answer)


def save(conn: Connection, cik: int, answer: Answer) -> int:
    query = "INSERT INTO answers (cik, answer) VALUES (%s, %s) RETURNING id"
    return int(fetch_value(conn, query, [cik, Jsonb(_ANSWER.dump_python(answer, mode="json"))]))


def of_job(conn: Connection, job: Job) -> Answer | None:
    """None until the job has completed."""
    answer_id = (job.result or {}).get("answer_id")
    stored = fetch_value(conn, "SELECT answer FROM answers WHERE id = %s", [answer_id])
    return _ANSWER.validate_python(stored) if stored else None


def recent(conn: Connection, cik: int, limit: int) -> list[Answer]:
    """Newest first."""
    query = "SELECT answer FROM answers WHERE cik = %s ORDER BY id DESC LIMIT %s"
    return [_ANSWER.validate_python(stored) for (stored,) in conn.execute(query, [cik, limit])]
