import pytest

from benchmarks.claim_sets import SETS, with_filings
from benchmarks.claims import Tally
from benchmarks.generated_claims import standard_claims
from tests.support.corpus import CORPUS, needs_corpus, real_document
from tieout.checking import Checker, discrepancies
from tieout.parsing import parse

pytestmark = [needs_corpus, pytest.mark.slow]

# One for each company, since its other years have the same lines.
ANNUAL_REPORTS = [
    "aapl-20250927.htm",
    "csco-20240727.htm",
    "ge-20231231.htm",
    "hd-20250202.htm",
    "ko-20241231.htm",
    "mcd-20231231.htm",
    "meta-20241231.htm",
    "mrvl-20250201.htm",
    "nvda-20250126.htm",
    "pltr-20231231.htm",
    "riot-20231231.htm",
    "sdon-20211231x10k.htm",
    "txn-20231231.htm",
    "unh-20241231.htm",
    "wmt-20250131.htm",
]


@pytest.fixture(scope="module", params=ANNUAL_REPORTS)
def annual_report(request):
    return parse(real_document(request.param))


def test_written_claims_meet_the_targets():
    tally = Tally()
    for labelled in with_filings(SETS["written"], CORPUS):
        tally.add(*labelled)

    assert tally.share(False, "accepted") <= 0.01
    assert tally.share(True, "called conflicts") <= 0.01
    assert tally.share(True, "accepted") >= 0.88


def test_a_sound_mdna_raises_nothing(annual_report):
    assert discrepancies(annual_report) == []


def test_every_value_of_an_annual_reports_statements_ties_under_its_label(annual_report):
    checker, claims = Checker({"10-K": annual_report}), standard_claims(annual_report)

    assert len(claims) > 15
    assert [claim for claim in claims if not checker.check(claim).passed] == []
