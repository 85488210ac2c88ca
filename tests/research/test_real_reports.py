"""Reports on real filings: a bank, plain text, amendments, quarters and an earnings release."""

import pytest

from tests.support.corpus import CORPUS, needs_corpus
from tests.support.pipeline import work
from tieout.filings import importing, parses
from tieout.filings.store import filings_of
from tieout.pipeline import flow
from tieout.queries.shapes.research import ReportJson
from tieout.research import store
from tieout.research.report.models import ChapterKey

pytestmark = [needs_corpus, pytest.mark.slow, pytest.mark.timeout(900)]

COMPANIES = {
    "Apple": 320193,
    "Nvidia": 1045810,
    "Meta": 1326801,
    "UnitedHealth": 731766,
    "Wells Fargo": 72971,
    "Bristol-Myers": 14272,
    "Coca-Cola": 21344,
    "Adobe": 796343,
}


@pytest.fixture
def report(db, edgar, cik):
    for source in importing.sources(CORPUS / "Archives" / "edgar" / "data" / str(cik)):
        db.run(importing.read(source, db).save)
    db.run(flow.advance, cik)
    work(db, edgar, types=flow.REPORT_TYPES)
    return db.run(store.report, cik)


@pytest.mark.parametrize("cik", COMPANIES.values(), ids=COMPANIES)
def test_at_every_level_each_quote_is_contiguous_text_of_the_filing_named(report, conn, cik):
    printed = ReportJson.of(report).model_dump(mode="json")
    claims = [claim for piece in printed["pieces"] for claim in piece["claims"]]
    claims += [c for chapter in printed["chapters"] for p in chapter["parts"] for c in p["claims"]]
    cited = {citation["accession"] for claim in claims for citation in claim["citations"]}
    texts = {
        filing.accession: "\0".join(
            block.text for block in parses.load(conn, filing.parse_id).blocks
        )
        for filing in filings_of(conn, cik)
        if filing.accession in cited
    }

    # Adobe has only a release, which gives no reasons, so code writes all of its bottom line.
    levels = {1} if cik == COMPANIES["Adobe"] else {1, 4}
    assert {piece["level"] for piece in printed["pieces"]} >= levels
    assert list(report.claims(ChapterKey.INTRO))
    assert not [gap.message for gap in report.gaps if gap.message.startswith("Could not")]
    for claim in claims:
        assert claim["citations"], claim["text"]
        assert not claim["text"].endswith("…")
        for citation in claim["citations"]:
            assert citation["quote"].strip()
            assert citation["quote"] in texts[citation["accession"]]
