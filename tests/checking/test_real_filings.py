import pytest

from benchmarks.claims import written_claims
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
