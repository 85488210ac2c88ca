"""A case is a true sentence with its wrong versions: `{true|wrong|wrong}`."""

from benchmarks.claim_sets import versions_of


def assert_only_the_true_version_passes(checker, case):
    for sentence, is_true in versions_of(case):
        check = checker.check(sentence)
        assert check.figures
        assert check.passed == is_true, check
