from datetime import date
from decimal import Decimal

import pytest

from tests.support.figures import quarters, release
from tests.support.guidance import outlook, source_of
from tieout.financials.figures.reading import figures_of
from tieout.financials.guidance.history import histories_of, superseded
from tieout.financials.guidance.outcomes import records_of
from tieout.financials.guidance.reading import guidance_of


def eps(value, quarter, year=2025):
    return outlook(f"We expect 2025 adjusted EPS of {value}.", quarter=quarter, year=year)


def third_quarter(*rows):
    filing = release(quarters("Statements of Income", *rows, quarter=3), quarter=3)
    return figures_of(filing, source_of(3, 2025))


@pytest.mark.parametrize(
    ("then", "action"),
    [
        ("$5.00 to $5.40", "kept"),
        ("$5.10 to $5.50", "raised"),
        ("$4.80 to $5.40", "lowered"),
        ("$5.20 to $5.40", "narrowed"),
        ("$4.90 to $5.50", "widened"),
        ("at least $5.10", "raised"),
    ],
)
def test_an_action_is_named(then, action):
    (history,) = histories_of([eps(then, 2), eps("$5.00 to $5.40", 1)])
    assert [step.action for step in history.steps] == ["issued", action]


def test_a_raise_after_a_withdrawal_is_shown_beside_the_first_guidance():
    back = outlook(
        "On May 2, 2025, the company suspended its 2025 outlook.",
        "It now expects 2025 adjusted EPS of at least $3.00.",
    )
    first = eps("$6.00 to $6.20", 4, 2024)
    (history,) = histories_of([first, eps("$5.00 to $5.20", 1), back, eps("at least $3.25", 3)])
    actions = [step.action for step in history.steps]
    assert actions == ["issued", "lowered", "withdrawn", "reissued", "raised"]
    assert history.steps[2].day == date(2025, 5, 2)
    assert [step.is_superseded for step in history.steps] == [True] * 4 + [False]
    assert str(history) == (
        "Adjusted diluted EPS guidance for FY2025: raised to at least $3.25 on 2025-10-25;"
        " first issued at $6.00 to $6.20 on 2025-01-25"
    )
    stale = [step.source.accession for step, _ in superseded([history])]
    assert stale == ["2024-Q4", "2025-Q1", "2025-Q2"]


@pytest.mark.parametrize(
    ("said", "stands"),
    [
        ("Given the uncertainty, we are withdrawing our full-year guidance.", False),
        ("All previous guidance is withdrawn.", False),
        ("We are withdrawing our 2025 EPS guidance.", False),
        ("We are withdrawing our 2025 revenue guidance.", True),
        ("We are withdrawing our third-quarter guidance.", True),
        ("We may withdraw our guidance at any time.", True),
        ("We suspended buybacks and kept our 2025 guidance.", True),
    ],
)
def test_a_withdrawal_ends_only_what_it_names(said, stands):
    (history,) = histories_of([eps("$5.00", 1), outlook(said)])
    assert (history.current is not None) == stands


def test_guidance_that_is_only_quoted_opens_the_history():
    (history,) = histories_of([outlook("We raised 2025 EPS guidance from $2.00 to $2.10.")])
    assert [str(step) for step in history.steps] == [
        "issued at $2.00",
        "raised to $2.10 on 2025-07-25",
    ]


@pytest.mark.parametrize(
    ("actual", "said", "past"),
    [
        ("$1,130", "above by $30.0 million", 30),
        ("$1,100", "within", 0),
        ("$990", "below by $10.0 million", -10),
    ],
)
def test_the_actual_is_set_against_the_range(actual, said, past):
    guided = outlook("We expect third-quarter revenue of $1.0 billion to $1.1 billion.")
    (history,) = histories_of(
        [guided], third_quarter(["Revenue", actual, "$900"], ["Net income", "$5", "$4"])
    )
    assert (str(history.outcome), history.outcome.by.value) == (said, past * Decimal(10**6))
    assert history.current is None
    (record,) = records_of([(history.guided, history.outcome)])
    assert (record.above, record.within, record.below) == (past > 0, past == 0, past < 0)


@pytest.mark.parametrize(
    "said",
    [
        "We expect third-quarter adjusted operating income of $90 million to $95 million.",
        "We expect third-quarter operating income, including leases, to be $90 million.",
        "Operating income, including leases, was $5 million."
        " We expect third-quarter operating income of $90 million.",
    ],
)
def test_an_actual_on_another_basis_is_no_outcome(said):
    actuals = third_quarter(["Revenue", "$990", "$900"], ["Operating income", "$70", "$60"])
    (history,) = histories_of([outlook(said), outlook(quarter=3)], actuals)
    assert (history.is_over, history.outcome) == (True, None)


def test_guidance_per_share_is_not_compared_across_a_split():
    before = release(
        "We expect third-quarter EPS of $6.00 to $7.00 and full-year EPS of $24.00.",
        quarters(
            "Statements of Income", ["Net income", "$60", "$50"], ["Diluted shares", "10", "10"]
        ),
    )
    actuals = [
        *figures_of(before, source_of(2, 2025)),
        *third_quarter(["Diluted EPS", "$0.65", "$0.50"], ["Diluted shares", "100", "100"]),
    ]
    after = outlook("We expect full-year EPS of $2.50.", quarter=3)
    year, quarter = histories_of([guidance_of(before, source_of(2, 2025)), after], actuals)
    assert (quarter.outcome, year.last.action) == (None, "reissued")
