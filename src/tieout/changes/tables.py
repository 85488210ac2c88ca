"""Comparisons and their topics."""

from sqlalchemy import BigInteger, Column, Double, ForeignKeyConstraint, Integer, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from tieout.db.schema import metadata

comparisons = Table(
    "comparisons",
    metadata,
    Column("cik", BigInteger, primary_key=True),
    Column("accession", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("earlier", ARRAY(Text), nullable=False),
    Column("share", Double, nullable=False),
    Column("changes", Integer, nullable=False),
    Column("topics", Integer, nullable=False),
    Column("new_topics", Integer, nullable=False),
    Column("removed_topics", Integer, nullable=False),
    Column("top_topic", Text, nullable=False),
    Column("items", JSONB, nullable=False),
    Column("gaps", JSONB, nullable=False),
    Column("swaps", JSONB, nullable=False),
    Column("flags", JSONB, nullable=False),
    Column("amendment_reason", JSONB, nullable=False),
    ForeignKeyConstraint(["cik", "accession"], ["filings.cik", "filings.accession"]),
)

topics = Table(
    "topics",
    metadata,
    Column("cik", BigInteger, primary_key=True),
    Column("accession", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("earlier_key", Text),
    Column("title", Text, nullable=False),
    Column("item", Text, nullable=False),
    Column("place", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("changes", JSONB, nullable=False),
    ForeignKeyConstraint(
        ["cik", "accession"], ["comparisons.cik", "comparisons.accession"], ondelete="CASCADE"
    ),
)
