"""What becomes of a report when its model's host is unwell, and when it is well again."""

from contextlib import closing
from dataclasses import replace

import pytest

from tests.support import model_servers as servers
from tests.support.pipeline import work
from tieout.errors import PermanentError
from tieout.inference import hosts, prompts, stages
from tieout.inference.client import Inference
from tieout.inference.providers.claude import Claude
from tieout.jobs import control, records
from tieout.jobs.models import JobStatus
from tieout.pipeline.reconcile import Backfill
from tieout.research import store, tasks
from tieout.research.models import Stage
from tieout.research.writers.model import ModelWriter
from tieout.research.writers.quoting.writer import QuotingWriter

CIK = 1234
REVOKED = servers.Refusal(401, {"error": "The key was revoked."})


@pytest.fixture
def host():
    with servers.llama_cpp() as server:
        server.answer = servers.copying
        yield server


@pytest.fixture
def inference(db, host):
    with closing(hosts.connect(host.url)) as connected:
        yield Inference(db, stages.load(), prompts.load(), connected)


@pytest.fixture
def writer(inference, research, edgar):
    edgar.file_annual(CIK, 2024)
    return ModelWriter(inference)


@pytest.fixture
def reconcile(db, edgar, writer):
    def run():
        work(db, edgar, Backfill(), writer=writer)
        return db.run(store.report, CIK)

    return run


def chapters(report):
    return {chapter.key for chapter in report.chapters if any(p.claims for p in chapter.parts)}


def writers(report):
    return {piece.writer for piece in report.pieces}


def gaps(report):
    return " ".join(gap.message for gap in report.gaps)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (servers.JUNK, "gave a malformed answer"),
        (servers.Said(""), "gave an empty answer"),
        (servers.Refusal(200, "<html>Sign in</html>"), "answered 200: <html>Sign in"),
        (REVOKED, "The key was revoked"),
    ],
)
def test_pieces_are_quoted_with_the_cause_and_written_once_the_host_is_well(
    research, reconcile, writer, host, fault, cause
):
    host.fault = fault
    spoiled = research(writer)
    host.fault = None
    healed = reconcile()

    assert (writers(spoiled), writers(healed)) == ({"quoting"}, {"model"})
    assert chapters(spoiled) >= chapters(healed)
    assert all(piece.byline.endswith("it gave no usable reply") for piece in spoiled.pieces)
    assert cause in gaps(spoiled)
    assert cause not in gaps(healed)


def test_a_new_version_loses_no_chapter_with_its_writer(research, writer, host, edgar):
    complete = research(writer)
    edgar.file_annual(CIK, 2025)
    host.fault = REVOKED

    newer = research(writer)

    assert newer.version > complete.version
    assert chapters(newer) >= chapters(complete)


def test_a_chapter_that_cannot_even_be_quoted_stays_with_a_notice(research, edgar, monkeypatch):
    write = QuotingWriter.write

    def failing(self, assignment):
        if assignment.stage is Stage.COMPANY:
            raise PermanentError("It broke.")
        return write(self, assignment)

    edgar.file_annual(CIK, 2024)
    complete = research()
    edgar.file_annual(CIK, 2025)
    monkeypatch.setattr(QuotingWriter, "write", failing)

    newer = research()

    assert chapters(newer) >= chapters(complete)
    assert 'Could not write "Business". It broke.' in gaps(newer)


def test_a_host_that_drops_connections_fails_no_job_and_leaves_the_report(
    db, research, writer, host, edgar
):
    complete = research(writer)
    edgar.file_annual(CIK, 2025)
    host.fault = servers.DROPPED

    assert research(writer) == complete
    assert {job.status for job in db.run(records.unfinished, CIK)} == {JobStatus.BACKOFF}
    assert not db.run(records.given_up, CIK)


def test_retrying_a_failed_job_replaces_its_quotations(db, edgar, research, writer, host):
    host.fault = REVOKED
    research(writer)
    host.fault = None

    for job in db.run(records.given_up, CIK).values():
        db.run(control.retry, job.id)
    work(db, edgar, writer=writer)

    assert writers(db.run(store.report, CIK)) == {"model"}


def test_a_rewrite_asks_again_for_what_was_well_formed_and_useless(db, research, writer, host):
    host.fault = servers.claims()
    assert writers(research(writer)) == {"quoting"}
    host.fault = None

    db.run(tasks.rewrite, CIK)

    assert writers(research(writer)) == {"model"}


@pytest.mark.parametrize("fault", [servers.JUNK, REVOKED])
def test_a_rewrite_that_fails_keeps_what_the_model_wrote(db, research, writer, host, fault):
    written = research(writer)
    host.fault = fault

    db.run(tasks.rewrite, CIK)

    assert research(writer) == written
    assert db.run(tasks.provisional, CIK)


@pytest.mark.usefixtures("writer")
def test_the_page_says_why_overflow_failed(research, inference):
    with servers.anthropic() as outside:
        outside.fault = servers.NO_CREDIT
        claude = Claude("a-key-for-tests", outside.url)
        overflowing = replace(inference, anthropic=claude, overflows=True, threshold=8_000)
        report = research(ModelWriter(overflowing))

    assert writers(report) == {"model"}
    assert "so they were written locally. Anthropic answered 400: Your credit" in gaps(report)
