from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    ARRAY,
    BigInteger,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.postgresql import JSONB, TSVECTOR

from tieout.db.schema import Timestamp, metadata

indexed_filings = Table(
    "indexed_filings",
    metadata,
    Column("cik", BigInteger, primary_key=True),
    Column("accession", Text, primary_key=True),
    Column("parse_id", ForeignKey("parses.id"), nullable=False),
    Column("version", Integer, nullable=False),
    Column("passages", Integer, nullable=False),
    Column("embedded_by", ARRAY(Text), nullable=False),
    ForeignKeyConstraint(["cik", "accession"], ["filings.cik", "filings.accession"]),
)

passages = Table(
    "passages",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("cik", BigInteger, nullable=False),
    Column("accession", Text, nullable=False),
    Column("position", Integer, nullable=False),
    Column("item", Text),
    Column("heading", Text, nullable=False),
    Column("block_ids", ARRAY(Integer), nullable=False),
    Column("text", Text, nullable=False),
    Column("columns", Text, nullable=False),
    Column("digest", LargeBinary, nullable=False),
    Column("words", TSVECTOR, nullable=False),
    UniqueConstraint("cik", "accession", "position"),
    Index("passages_by_word", "words", postgresql_using="gin"),
)

embeddings = Table(
    "embeddings",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    Column("model", Text, primary_key=True),
    Column("vector", HALFVEC, nullable=False),
)

answers = Table(
    "answers",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("cik", ForeignKey("companies.cik"), nullable=False),
    Column("answer", JSONB, nullable=False),
    Column("created_at", Timestamp, nullable=False),
    Index("answers_by_company", "cik", "id"),
)
