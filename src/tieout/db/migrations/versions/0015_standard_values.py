"""Each company's standard values, as built from its facts."""

from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE standard_builds (
            cik bigint PRIMARY KEY,
            inputs text NOT NULL,
            outline bytea NOT NULL
        );
        CREATE TABLE standard_values (
            cik bigint NOT NULL REFERENCES standard_builds ON DELETE CASCADE,
            metric text NOT NULL,
            latest bytea NOT NULL,
            earlier bytea NOT NULL,
            PRIMARY KEY (cik, metric)
        );
    """)
