"""Companies, documents, parses and filings."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    Numeric,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from tieout.db.schema import Timestamp, metadata

companies = Table(
    "companies",
    metadata,
    Column("cik", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("industry", Text, nullable=False),
)

company_aliases = Table(
    "company_aliases",
    metadata,
    Column("cik", ForeignKey("companies.cik"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("alias", Text, nullable=False),
    Column("position", SmallInteger, nullable=False),
    Column("is_current", Boolean, nullable=False),
    Column("until", Date),
    Index("company_aliases_by_key", "kind", "key"),
)

documents = Table(
    "documents",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("gzipped", LargeBinary, nullable=False),
)

filing_documents = Table(
    "filing_documents",
    metadata,
    Column("accession", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("type", Text, nullable=False),
    Column("digest", ForeignKey("documents.digest"), nullable=False),
)

parses = Table(
    "parses",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("digest", Text, nullable=False),
    Column("parser_version", Integer, nullable=False),
    Column("period_end", Date),
    Column("fiscal_year", Integer),
    Column("fiscal_period", Text),
    Column("outline", JSONB, nullable=False),
    Column("structure", JSONB, nullable=False),
    UniqueConstraint("digest", "parser_version"),
)

blocks = Table(
    "blocks",
    metadata,
    Column("parse_id", ForeignKey("parses.id"), primary_key=True),
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("item", Text),
    Column("path", ARRAY(Text), nullable=False),
    Column("level", SmallInteger, nullable=False),
    Column("table_number", Integer),
    Column("label", Text, nullable=False),
    Column("cells", JSONB),
    Column("exhibit", Text, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("parse_id", ForeignKey("parses.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("concept", Text, nullable=False),
    Column("value", Numeric, nullable=False),
    Column("unit", Text, nullable=False),
    Column("period_start", Date),
    Column("period_end", Date, nullable=False),
    Column("dimensions", JSONB),
    Column("decimals", Integer),
    Column("block_id", Integer),
    Column("cell", Integer),
)

filings = Table(
    "filings",
    metadata,
    Column("cik", ForeignKey("companies.cik"), primary_key=True),
    Column("accession", Text, primary_key=True),
    Column("form", Text, nullable=False),
    Column("filed", Date, nullable=False),
    Column("period_end", Date),
    Column("document", Text, nullable=False),
    Column("state", Text, nullable=False, server_default="listed"),
    Column("gap", Text, nullable=False, server_default=""),
    Column("parse_id", ForeignKey("parses.id")),
    Index("filings_by_accession", "accession"),
)

watchlist = Table(
    "watchlist",
    metadata,
    Column("cik", ForeignKey("companies.cik"), primary_key=True),
    Column("added_at", Timestamp, nullable=False),
)

seen_accessions = Table(
    "seen_accessions",
    metadata,
    Column("cik", ForeignKey("companies.cik"), primary_key=True),
    Column("accession", Text, primary_key=True),
)

edgar_pace = Table(
    "edgar_pace",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    Column("next_turn", Timestamp, nullable=False),
    Column("blocked_until", Timestamp, nullable=False),
    Column("requests", BigInteger, nullable=False),
)

edgar_state = Table(
    "edgar_state",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSONB, nullable=False),
    Column("updated_at", Timestamp, nullable=False),
)
