"""Alerts, and the failures that have not yet become one."""

from sqlalchemy import BigInteger, Column, Identity, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import JSONB

from tieout.db.schema import Timestamp, metadata

alerts = Table(
    "alerts",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("fault", Text, nullable=False),
    Column("severity", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("occurrences", Integer, nullable=False),
    Column("raised_at", Timestamp, nullable=False),
    Column("last_seen_at", Timestamp, nullable=False),
    Column("resolved_at", Timestamp),
    Column("deliveries", JSONB, nullable=False),
    Index("alerts_open", "fault", unique=True, postgresql_where=text("resolved_at IS NULL")),
)

alert_streaks = Table(
    "alert_streaks",
    metadata,
    Column("fault", Text, primary_key=True),
    Column("failures", Integer, nullable=False),
)
