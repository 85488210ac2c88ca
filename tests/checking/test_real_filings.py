import pytest

from benchmarks.claims import standard_claims, written_claims
from tests.support.corpus import needs_corpus, real_document
from tieout.checking import Checker, discrepancies
from tieout.parsing import parse

pytestmark = [needs_corpus, pytest.mark.slow]


def test_written_claims_meet_the_targets():
    passed = {True: [], False: []}
    for name, claims in written_claims().items():
        checker = Checker({name: parse(real_document(name))})
        for claim in claims:
            passed[claim.is_true].append(checker.check(claim.text).passed)
    assert sum(passed[True]) >= 0.9 * len(passed[True]) > 0
    assert sum(passed[False]) <= 0.02 * len(passed[False])


@pytest.mark.parametrize("name", ["meta-20231231.htm", "pltr-20231231.htm", "amc-20230630.htm"])
def test_a_sound_mdna_raises_nothing(name):
    assert discrepancies(parse(real_document(name))) == []


@pytest.mark.parametrize(
    "name", ["csco-20240727.htm", "unh-20241231.htm", "ko-20241231.htm", "hd-20250202.htm"]
)
def test_every_value_of_an_annual_reports_statements_ties_under_its_label(name):
    filing = parse(real_document(name))
    checker, claims = Checker({name: filing}), standard_claims(filing)

    assert len(claims) > 30
    assert [claim for claim in claims if not checker.check(claim).passed] == []
