"""Jobs, pauses, workers and the event outbox."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Identity,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
    Uuid,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from tieout.db.schema import Timestamp, metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    Column("type", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("params", JSONB, nullable=False),
    Column("cik", BigInteger),
    Column("description", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("priority", SmallInteger, nullable=False),
    Column("retry_count", Integer, nullable=False),
    Column("backoff_count", Integer, nullable=False),
    Column("crash_count", Integer, nullable=False),
    Column("idempotency_key", Uuid, unique=True),
    Column("claim_token", Uuid),
    Column("worker_id", Text),
    Column("created_at", Timestamp, nullable=False),
    Column("scheduled_at", Timestamp, nullable=False),
    Column("started_at", Timestamp),
    Column("lease_expires_at", Timestamp),
    Column("finished_at", Timestamp),
    Column("duration", Double),
    Column("result", JSONB),
    Column("error", Text),
    Column("is_permanent", Boolean, nullable=False),
    Column("attempts", JSONB, nullable=False),
    Index(
        "jobs_waiting",
        "type",
        "priority",
        "scheduled_at",
        "id",
        postgresql_where=text("status IN ('pending', 'backoff')"),
    ),
    Index("jobs_running", "worker_id", postgresql_where=text("status = 'in_progress'")),
    Index("jobs_finished", "finished_at", postgresql_where=text("finished_at IS NOT NULL")),
    Index("jobs_unfinished_key", "key", unique=True, postgresql_where=text("finished_at IS NULL")),
    Index("jobs_by_company", "cik", postgresql_where=text("cik IS NOT NULL")),
)

job_pauses = Table(
    "job_pauses",
    metadata,
    Column("type", Text, primary_key=True),
    Column("until", Timestamp),
    Column("reason", Text, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("host", Text, nullable=False),
    Column("pid", Integer, nullable=False),
    Column("types", ARRAY(Text), nullable=False),
    Column("slots", Integer, nullable=False),
    Column("started_at", Timestamp, nullable=False),
    Column("seen_at", Timestamp, nullable=False),
    Column("expires_at", Timestamp, nullable=False),
    Column("steady_since", Timestamp, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("position", BigInteger, unique=True),
    Column("topic", Text, nullable=False),
    Column("payload", JSONB, nullable=False),
    Column("created_at", Timestamp, nullable=False),
)

event_cursors = Table(
    "event_cursors",
    metadata,
    Column("reader", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
)
