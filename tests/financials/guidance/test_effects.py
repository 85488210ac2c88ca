"""Under an outlook's heading, much that names a measure is not the company's target for it."""

import pytest

from tests.support.documents import heading
from tests.support.guidance import lines


def under_outlook(*said):
    return lines(heading("Fiscal 2025 Outlook"), *said)


@pytest.mark.parametrize(
    "sentence",
    [
        "The extra week adds revenue of $950 million and EPS of $0.10.",
        "The 53rd week should add sales of $950 million, net income of $20 million, and EPS of $1.",
        "For the 53rd week, we expect revenue of $950 million and EPS of $0.10.",
        "We expect revenue of $950 million for the 53rd week.",
        "Tariffs are expected to reduce EPS $0.20.",
        "We expect a headwind to revenue of $950 million and to EPS of $0.05.",
        "Our guidance includes revenue of $950 million and EPS of $0.10 from the extra week.",
        "Zeta is expected to have revenue of $2 billion and adjusted EBITDA of $40 million.",
        "We expect revenue of $2 billion at Zeta.",
        "Zeta is doing well. We expect its revenue to be $2 billion.",
        "Analysts expect EPS of $4.10.",
        "Our long-term target is revenue of $10 billion and gross margin of 60%.",
        "Over the next three years, we expect capital expenditures of $3 billion.",
        "At full capacity, we expect revenue of $9 billion.",
        "We expect gross margin of 60% exiting the year.",
    ],
)
def test_an_effect_a_part_or_an_undated_aim_is_no_target(sentence):
    assert under_outlook(sentence) == []


@pytest.mark.parametrize(
    "lead_in",
    [
        "We expect:",
        "The 53rd week is expected to add:",
        "The guidance includes the following impact from Zeta:",
        "For Zeta, we expect:",
        "Our long-term targets are:",
    ],
)
def test_a_list_is_of_what_its_lead_in_says(lead_in):
    expected = ["FY2025 Diluted EPS: $0.10"] if lead_in == "We expect:" else []

    assert under_outlook(lead_in, "• EPS of $0.10") == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Including the extra week, the company expects to generate EPS of $4.00.",
        "Currency will reduce revenue by $100 million, and EPS is expected to be $4.00.",
        "In line with our long-term targets, we expect 2025 EPS of $4.00.",
        "For the full year, we will deliver EPS of $4.00.",
    ],
)
def test_a_target_beside_one_is_still_read(sentence):
    assert under_outlook(sentence) == ["FY2025 Diluted EPS: $4.00"]
