from contextlib import closing
from dataclasses import replace
from uuid import uuid4

from tests.support.edgar import UNDECLARED
from tests.support.pipeline import client_of, work
from tests.support.site import MARKUP, Visitor, rows, said
from tieout.alerts.models import SESSION_FAILED
from tieout.alerts.tasks import report
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.inference import store as inference
from tieout.inference.models import Call, Ending
from tieout.jobs import queue, records
from tieout.pipeline.company import IngestCompany


def test_a_failure_says_why_the_page_is_stale_and_a_retry_mends_it(db, edgar):
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file_annual(1234, 2024)
    with closing(client_of(edgar)) as client:
        admin = Visitor(db, edgar=client).sign_in()
        admin.press(admin.page("/"), "Add a company", company="EXM")
    edgar.refusal = UNDECLARED
    work(db, edgar)

    page = admin.page("/status")
    assert "list the company's filings on EDGAR" in said(page, "//section[h2='Failures']")
    assert "EXM Job 1" in said(page, "//section[h2='Pages that are out of date']")
    assert "The research could not be written" in said(admin.page("/companies/EXM"))

    edgar.refusal = None
    retried = admin.press(page, "Retry")
    assert rows(retried.xpath("//section[h2='Queue']")[0])[1][:3] == [
        "company_ingestion",
        "pending",
        "1",
    ]
    work(db, edgar)

    mended = said(admin.page("/companies/EXM/status"))
    assert ("EDGAR was last checked for it" in mended, "Job 1" in mended) == (True, False)
    assert "Job 1 was not retried" in said(admin.press(page, "Retry", 409))


def test_an_alert_is_shown_as_text(db):
    db.run(report, SESSION_FAILED, MARKUP)
    alerts = said(Visitor(db).page("/status"), "//section[h2='Alerts']")
    assert SESSION_FAILED.title in alerts
    assert MARKUP in alerts


def test_tokens_and_the_share_served_locally(db, conn):
    for provider in ("ollama", "ollama", "ollama", "anthropic"):
        call = Call(uuid4(), "answer", None, provider, "a-model", "", "", "", 100)
        inference.begin(conn, "key", call)
        spent = {"prompt_tokens": 1500, "output_tokens": 20}
        inference.finish(conn, replace(call, ending=Ending.ANSWERED, reply="Yes.", **spent))
    [models] = Visitor(db).page("/status").xpath("//section[h2='Models']")

    assert ["answer", "ollama", "3", "4,500", "60"] in [row[:5] for row in rows(models)]
    assert "75.0% of calls were served locally. Tokens sent outside today: 1,520." in said(models)


def job_in_trouble(conn, cik, status):
    companies.add(conn, Company(cik, f"Filer {cik}"))
    job = queue.enqueue(conn, IngestCompany(cik, 1))
    conn.execute(
        """UPDATE jobs SET status = %(status)s, error = 'EDGAR is busy.',
               scheduled_at = now() + '1 hour',
               finished_at = CASE %(status)s::text WHEN 'failed' THEN now() END
           WHERE id = %(id)s""",
        {"status": status, "id": job.id},
    )
    return job.id


def test_a_job_that_is_backing_off_can_be_tried_now_wherever_it_shows(db):
    job_id = db.run(job_in_trouble, 7, "backoff")
    admin = Visitor(db).sign_in()
    pages = ("/status", "/companies/7", "/companies/7/status")
    assert all("Try now" in said(admin.page(each), "//button") for each in pages)

    admin.press(admin.page("/status"), "Try now")

    assert not db.run(records.get, job_id).is_backing_off
    assert not any("Try now" in said(admin.page(each), "//button") for each in pages)


def test_retry_all_queues_each_failed_piece_of_work_once(db):
    twice = [db.run(job_in_trouble, 7, "failed") for _ in range(2)]
    once = db.run(job_in_trouble, 8, "failed")
    taken_up = [db.run(job_in_trouble, 9, status) for status in ("failed", "backoff")]
    admin = Visitor(db).sign_in()

    admin.press(admin.page("/status"), "Retry all")

    statuses = [db.run(records.get, job_id).status for job_id in (*twice, once, *taken_up)]
    assert statuses == ["failed", "pending", "pending", "failed", "backoff"]
