"""An upgrade makes every piece due again, and must not spend the user's money unasked."""

import pytest

from tieout.db import migrate
from tieout.jobs import control
from tieout.pipeline import flow


@pytest.mark.parametrize(
    ("provider", "stage", "recipe", "paused"),
    [
        ("anthropic", "l1_document_summary", "5f3a", flow.WRITING.types),
        ("anthropic", "l1_document_summary", "quoting-1", ()),
        ("anthropic", "answer", "5f3a", ()),
        ("ollama", "l1_document_summary", "5f3a", ()),
    ],
)
def test_writing_waits_only_where_anthropic_wrote_a_report(
    store_url, provider, stage, recipe, paused
):
    with migrate.migrating(store_url) as migration:
        conn = migration.conn
        migrate.drop_store(conn)
        migration.upgrade_to("0009")
        conn.execute("INSERT INTO companies VALUES (1, 'Example Corp', '')")
        conn.execute("INSERT INTO slots VALUES (1, 'intro', '', %s, false, '')", [recipe])
        conn.execute(
            """INSERT INTO model_calls
               VALUES (gen_random_uuid(), '', %s, 1, %s, '', '', '', '', 0, 0, 'answered', '{}')""",
            [stage, provider],
        )

        migration.upgrade_to("head")

        pauses = {(pause.type, pause.until) for pause in control.pauses(conn)}
        assert pauses == {(kind, None) for kind in paused}
