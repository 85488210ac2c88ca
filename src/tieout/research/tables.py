"""Coverage, pieces, the slots that they fill, and published pages."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from tieout.db.schema import Timestamp, metadata

coverage = Table(
    "coverage",
    metadata,
    Column("cik", ForeignKey("companies.cik"), primary_key=True),
    Column("years", Integer, nullable=False),
    Column("model", Text),
)

pieces = Table(
    "pieces",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("content", JSONB, nullable=False),
)

slots = Table(
    "slots",
    metadata,
    Column("cik", ForeignKey("companies.cik"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("recipe", Text),
    Column("is_stale", Boolean, nullable=False),
    Column("digest", Text, nullable=False),
)

pages = Table(
    "pages",
    metadata,
    Column("cik", ForeignKey("companies.cik"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("content", JSONB, nullable=False),
    Column("published_at", Timestamp, nullable=False),
)
