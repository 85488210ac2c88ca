"""The tables of `tieout.inference`."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE model_calls (
            id uuid PRIMARY KEY,
            key text NOT NULL,
            stage text NOT NULL,
            cik bigint,
            provider text NOT NULL,
            model text NOT NULL,
            reroute text NOT NULL,
            system_prompt text NOT NULL,
            user_prompt text NOT NULL,
            max_tokens integer NOT NULL,
            reserved_tokens integer NOT NULL,
            ending text NOT NULL DEFAULT 'unfinished',
            reply text NOT NULL DEFAULT '',
            error text NOT NULL DEFAULT '',
            prompt_tokens integer NOT NULL DEFAULT 0,
            output_tokens integer NOT NULL DEFAULT 0,
            seconds double precision NOT NULL DEFAULT 0,
            started_at timestamptz NOT NULL DEFAULT now(),
            CHECK (ending IN ('unfinished', 'answered', 'unusable', 'failed')),
            CHECK (ending <> 'answered' OR reply <> '')
        );
        CREATE INDEX model_calls_answered ON model_calls (key) WHERE ending = 'answered';
        CREATE INDEX model_calls_outside ON model_calls (started_at) WHERE provider = 'anthropic';
        CREATE INDEX model_calls_by_company ON model_calls (cik);
    """)
