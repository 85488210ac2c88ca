from datetime import date

from tieout.filings import scope
from tieout.filings.editions import editions
from tieout.filings.models import Filing, FilingState, ItemOutline
from tieout.parsing.models import SectionStatus


def filing(form, filed, period=None, **words):
    outline = tuple(
        ItemOutline(item.removeprefix("item"), "", SectionStatus.FOUND, "", count)
        for item, count in words.items()
    )
    period_end = period and date.fromisoformat(period)
    return Filing(
        1,
        f"{form} {filed}",
        form,
        date.fromisoformat(filed),
        period_end,
        state=FilingState.STORED,
        outline=outline,
    )


HISTORY = [
    filing("10-K", "2023-02-15", "2022-12-31"),
    filing("10-K405", "2024-02-15", "2023-12-31"),
    filing("10-K/A", "2024-03-01", "2022-12-31"),
    filing("10-K/A", "2024-04-20", "2023-12-31"),
    filing("10-Q", "2024-08-01", "2024-06-30"),
    filing("10-Q", "2024-11-01", "2024-09-30"),
    filing("8-K", "2024-11-20"),
    filing("8-K", "2025-01-30"),
    filing("10-K", "2025-02-15", "2024-12-31"),
    filing("10-Q", "2025-05-01", "2025-03-31"),
]


def test_an_amendment_does_not_use_up_a_year():
    assert [f.accession for f in scope.covered(HISTORY, years=2)] == [
        "10-K405 2024-02-15",
        "10-K/A 2024-04-20",
        "8-K 2025-01-30",
        "10-K 2025-02-15",
        "10-Q 2025-05-01",
    ]


def test_the_quarter_before_the_first_covered_one_is_fetched_to_compare_with():
    extra = set(scope.wanted(HISTORY, years=2)) - set(scope.covered(HISTORY, years=2))

    assert [f.accession for f in extra] == ["10-Q 2024-11-01"]


def test_an_amendment_lies_over_the_original_of_its_own_period():
    original = filing("10-K", "2024-02-15", "2023-12-31", item1=900, item7=900, item8=900, item10=9)
    later = filing("10-K", "2025-02-15", "2024-12-31", item1=900)
    amendment = filing("10-K/A", "2025-03-01", "2023-12-31", item7=950, item8=20, item10=500)

    amended, untouched = editions([amendment, later, original])

    sources = {item: source for item, (source, _) in amended.items().items()}
    assert sources == {"1": original, "7": amendment, "8": original, "10": amendment}
    assert untouched.amendments == ()
