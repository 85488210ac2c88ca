import pytest

from tests.support.documents import heading, table
from tieout.research.report.essentials.officers import changes_of_office

OFFICERS = heading("Information About Our Executive Officers")


def changes(*contexts):
    return [claim.text for claim in changes_of_office("Example Corp", contexts)]


def signed(chief, finance):
    rows = (
        [f"/s/ {chief}", "Chair and Chief Executive Officer"],
        [f"/s/ {finance}", "Senior Vice President and"],
        [finance, "Chief Financial Officer"],
    )
    return heading("SIGNATURES"), table(*rows)


def test_a_new_name_under_the_report_is_a_change_of_office(annual):
    now = annual(closing=signed("ANN OAK", "CY ASH"))
    then = annual(closing=signed("Ann B. Oak Ann B. Oak", "Bo Elm"), year=2023)

    assert changes(now, then) == [
        "The 10-K for fiscal 2024 names Cy Ash as chief financial officer; "
        "the 10-K for fiscal 2023 named Bo Elm."
    ]


@pytest.mark.parametrize(
    ("entry", "earlier", "is_new"),
    [
        ("Chief Financial Officer since May 2024", "Chief Financial Officer of Rake Inc", True),
        ("Chief Financial Officer since May 2019", "Controller", False),
        ("Chief Executive Officer, Example Spades, since May 2024", "Controller", False),
        ("President and Chief Financial Officer since May 2024", "Chief Financial Officer", False),
    ],
)
def test_the_list_of_officers_tells_who_is_new_to_the_post(annual, entry, earlier, is_new):
    text = f"Cy Ash has served as {entry}."

    context = annual(business=(OFFICERS, f"{text} Before that he was {earlier}."))

    assert changes(context) == [text] * is_new
