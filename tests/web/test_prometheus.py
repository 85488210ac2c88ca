from datetime import timedelta

import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from tieout.filings.edgar.pace import FleetPace
from tieout.jobs import queue
from tieout.pipeline.company import IngestCompany
from tieout.web.app import create_app
from tieout.web.site import Site


@pytest.fixture
def site(db):
    # Probes and scrapers come by the pod's address, which no list of hosts can know.
    return TestClient(create_app(Site(db, "a-token-of-16-chars")), base_url="http://pod.internal")


def scrape(site):
    families = text_string_to_metric_families(site.get("/metrics").text)
    return {
        (sample.name.removeprefix("tieout_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


def finish(conn, status, result, ago="1 minute"):
    conn.execute(
        """INSERT INTO jobs (type, key, status, result, finished_at)
           VALUES ('content_generation', 'k', %s, %s, now() - %s::interval)""",
        [status, result, ago],
    )


def test_the_queue_by_type_with_the_age_of_due_jobs_only(site, conn):
    queue.enqueue(conn, IngestCompany(1), delay=timedelta(minutes=-5))
    queue.enqueue(conn, IngestCompany(2), delay=timedelta(days=1))
    found = scrape(site)

    assert found["queue_jobs", "pending", "company_ingestion"] == 2
    assert 300 <= found["queue_age_seconds", "company_ingestion"] < 600
    assert found["queue_jobs", "pending", "filing_diff"] == found["workers", "filing_diff"] == 0


def test_outcomes_and_dropped_claims_of_the_last_hour(site, conn):
    finish(conn, "completed", '{"claims": 5, "dropped": 2}')
    finish(conn, "completed", '{"claims": 1, "dropped": 1}')
    finish(conn, "completed", '{"claims": 9, "dropped": 9}', ago="2 hours")
    finish(conn, "failed", None)
    found = scrape(site)

    assert found["jobs_last_hour", "completed", "content_generation"] == 2
    assert found["jobs_last_hour", "failed", "content_generation"] == 1
    assert found["claims_published_last_hour", "content_generation"] == 6
    assert found["claims_dropped_last_hour", "content_generation"] == 3


def test_edgar_requests_and_tokens_by_provider(site, db, conn):
    FleetPace(db, []).wait_for_turn()
    conn.execute("""
        INSERT INTO model_calls (id, key, stage, provider, model, reroute, system_prompt,
            user_prompt, max_tokens, reserved_tokens, ending, reply, prompt_tokens, output_tokens)
        VALUES (gen_random_uuid(), 'k', 'l1', 'anthropic', 'm', '', '', '', 9, 0, 'answered', 'r',
            700, 30)
    """)
    found = scrape(site)

    assert found["edgar_requests_total",] >= 1
    assert found["model_tokens_total", "in", "anthropic", "l1"] == 700
    assert found["model_tokens_total", "out", "anthropic", "l1"] == 30


def test_the_site_is_ready_only_with_its_own_schema(site, conn):
    assert site.get("/health").json() == {"status": "ok"}
    conn.execute("UPDATE alembic_version SET version_num = '9999'")
    assert (site.get("/health").status_code, site.get("/health/live").status_code) == (503, 200)
