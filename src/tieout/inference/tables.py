"""The audit of model calls."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text, Uuid, text

from tieout.db.schema import Timestamp, metadata

model_calls = Table(
    "model_calls",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("key", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("cik", BigInteger),
    Column("provider", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("reroute", Text, nullable=False),
    Column("system_prompt", Text, nullable=False),
    Column("user_prompt", Text, nullable=False),
    Column("max_tokens", Integer, nullable=False),
    Column("reserved_tokens", Integer, nullable=False),
    Column("ending", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Column("error", Text, nullable=False),
    Column("prompt_tokens", Integer, nullable=False),
    Column("output_tokens", Integer, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("started_at", Timestamp, nullable=False),
    Index("model_calls_answered", "key", postgresql_where=text("ending = 'answered'")),
    Index("model_calls_outside", "started_at", postgresql_where=text("provider = 'anthropic'")),
    Index("model_calls_by_company", "cik"),
)
