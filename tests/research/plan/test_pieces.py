from datetime import date

from tieout.filings.editions import editions
from tieout.filings.models import Filing, FilingState, ItemOutline
from tieout.parsing.models import SectionStatus
from tieout.research.plan import pieces

ITEMS = {"10-K": ("1", "1A", "7"), "10-Q": ("I-2",)}


def filing(name, form, period, *items, filed=None, pointers=()):
    def outline(item):
        status = SectionStatus.POINTER if item in pointers else SectionStatus.FOUND
        return ItemOutline(item=item, title=f"Item {item}", status=status, reason="", words=500)

    end = date.fromisoformat(period)
    return Filing(
        1,
        name,
        form,
        date.fromisoformat(filed or period),
        end,
        state=FilingState.STORED,
        outline=tuple(map(outline, items or ITEMS[form])),
    )


def needs(*filings):
    return {step.slot: step.needs for step in pieces.steps(editions(filings), {})}


def test_each_step_comes_after_those_that_it_needs():
    planned = needs(filing("k23", "10-K", "2023-12-31"), filing("k24", "10-K", "2024-12-31"))

    order = list(planned)
    assert order[-1] == "intro"
    assert all(order.index(need) < order.index(slot) for slot in order for need in planned[slot])


def test_results_are_of_the_latest_quarter_and_year_and_every_release_since():
    planned = needs(
        filing("k23", "10-K", "2023-12-31"),
        filing("k24", "10-K", "2024-12-31"),
        filing("r4", "8-K", "2024-12-30", "2.02"),
        filing("q1", "10-Q", "2025-03-31"),
        filing("r1", "8-K", "2025-04-20", "2.02"),
        filing("q2", "10-Q", "2025-06-30"),
        filing("r3", "8-K", "2025-10-20", "2.02"),
    )

    assert planned["company/results"] == (
        "r3/item/2.02",
        "q2/item/I-2",
        "r1/item/2.02",
        "k24/item/7",
    )
    assert planned["company/business"] == ("k24/item/1",)
    assert "company/results" in planned["intro"]
    assert "company/history" not in planned


def test_an_amended_item_is_read_from_the_amendment_and_the_others_stay():
    planned = needs(
        filing("k", "10-K", "2024-12-31"),
        filing("a", "10-K/A", "2024-12-31", "7", filed="2025-06-01"),
    )

    assert planned["company/results"] == ("a/item/7",)
    assert planned["company/business"] == ("k/item/1",)


def test_a_part_iii_amendment_without_its_original_is_not_the_latest_year():
    planned = needs(filing("k", "10-K", "2022-12-31"), filing("a", "10-K/A", "2024-12-31", "10"))

    assert planned["company/business"] == ("k/item/1",)


def test_an_older_year_never_stands_in_for_an_item_that_could_not_be_read():
    planned = needs(
        filing("k23", "10-K", "2023-12-31"), filing("k24", "10-K", "2024-12-31", pointers=["1A"])
    )

    assert "k24/item/1A" not in planned
    assert "company/risks" not in planned


def test_events_are_the_releases_every_grave_item_and_a_few_others():
    planned = needs(
        filing("auditor", "8-K", "2025-01-01", "4.01", "9.01"),
        filing("old-release", "8-K", "2025-01-30", "2.02"),
        filing("release", "8-K", "2025-04-30", "2.02"),
        *(filing(f"other-{day}", "8-K", f"2025-05-0{day}", "8.01") for day in range(1, 9)),
    )

    assert set(planned) == {
        "release/item/2.02",
        "old-release/item/2.02",
        "company/results",
        "auditor/item/4.01",
        *(f"other-{day}/item/8.01" for day in range(3, 9)),
        "intro",
    }
