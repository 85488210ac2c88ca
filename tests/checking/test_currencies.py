import pytest

from tests.support import other_forms as forms
from tieout.checking import Checker, Verdict
from tieout.parsing import parse

TAIWANESE = Checker({"20-F": parse(forms.foreign_annual())})
CANADIAN = Checker(
    {
        "6-K": parse(
            forms.foreign_current(
                "All amounts are expressed in Canadian dollars.",
                "Revenue was $71.5 million for the year ended December 31, 2024.",
            )
        )
    }
)


@pytest.mark.parametrize(
    ("checker", "amount", "ties"),
    [
        (TAIWANESE, "NT$9.6 billion", True),
        (TAIWANESE, "US$300 million", True),
        (TAIWANESE, "$9.6 billion", False),
        (TAIWANESE, "€9.6 billion", False),
        (TAIWANESE, "NT$300 million", False),
        (CANADIAN, "C$71.5 million", True),
        (CANADIAN, "US$71.5 million", False),
    ],
)
def test_a_figure_ties_only_in_its_own_currency(checker, amount, ties):
    assert (checker.check(f"Revenue was {amount} in 2024.").verdict is Verdict.TIES) is ties
