"""Hold back writing where Anthropic wrote: the new parser and prompts make every piece due."""

from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.execute("""
        INSERT INTO job_pauses (type, reason)
        SELECT unnest(ARRAY['content_generation', 'diff_summary']),
               'This version writes every report again, and Anthropic, which wrote some of yours, '
               'would charge for that. Resume to go ahead, or first choose another model.'
        WHERE EXISTS (
            SELECT FROM model_calls call
            WHERE provider = 'anthropic' AND ending = 'answered' AND stage ~ '^l[1-4]_'
              AND EXISTS (
                  SELECT FROM slots WHERE cik = call.cik AND NOT starts_with(recipe, 'quoting')
              )
        )
        ON CONFLICT (type) DO UPDATE SET until = NULL, reason = excluded.reason
    """)
