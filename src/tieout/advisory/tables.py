"""The `llm_advisory` schema, less its view of the note jobs."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Identity, Index, Integer, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from tieout.db.schema import Timestamp, metadata

SCHEMA = "llm_advisory"

runtime_config = Table(
    "runtime_config",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("enabled", Boolean),
    Column("worker_enabled", Boolean),
    Column("trigger_mode", Text),
    Column("provider", Text),
    Column("model_id", Text),
    Column("score_threshold", Double),
    Column("confidence_threshold", Double),
    Column("quantity_threshold", Double),
    Column("debounce_seconds", Double),
    Column("stale_seconds", Double),
    Column("idle_seconds", Double),
    schema=SCHEMA,
)

symbols = Table(
    "symbols",
    metadata,
    Column("symbol", Text, primary_key=True),
    Column("signal", JSONB),
    Column("recommendation", JSONB),
    Column("revision", BigInteger, nullable=False),
    Column("triggered_revision", BigInteger, nullable=False),
    Column("noted_revision", BigInteger, nullable=False),
    Column("noted_at", Timestamp),
    schema=SCHEMA,
)

notes = Table(
    "notes",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("symbol", Text, nullable=False),
    Column("job_id", BigInteger, nullable=False, unique=True),
    Column("cik", BigInteger),
    Column("content", Text, nullable=False),
    Column("claims", JSONB, nullable=False),
    Column("signal", JSONB),
    Column("recommendation", JSONB),
    Column("provider", Text, nullable=False),
    Column("model_id", Text, nullable=False),
    Column("byline", Text, nullable=False),
    Column("prompt", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Column("created_at", Timestamp, nullable=False),
    Index("notes_by_symbol", "symbol", "id"),
    schema=SCHEMA,
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("worker_id", Text),
    Column("provider", Text),
    Column("model_id", Text),
    Column("started_at", Timestamp, nullable=False),
    Column("seen_at", Timestamp, nullable=False),
    Column("ended_at", Timestamp),
    Column("exit_reason", Text),
    Column("jobs_processed", Integer, nullable=False),
    Column("jobs_failed", Integer, nullable=False),
    Column("error", Text),
    Column("error_at", Timestamp),
    Index("sessions_by_start", "started_at"),
    Index("sessions_by_error", "error_at"),
    schema=SCHEMA,
)

rejected_messages = Table(
    "rejected_messages",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("topic", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("excerpt", Text, nullable=False),
    Column("received_at", Timestamp, nullable=False),
    schema=SCHEMA,
)

sender = Table(
    "sender",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("holder", Text, nullable=False),
    Column("expires_at", Timestamp, nullable=False),
    schema=SCHEMA,
)
