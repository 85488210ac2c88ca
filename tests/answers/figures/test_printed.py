"""The shorter names by which a company's parts are asked for."""

from types import SimpleNamespace

import pytest

from tieout.answers.figures.printed import PrintedLines
from tieout.core.figures import ScopeKind

PARTS = (
    "Valves, Seals and Fittings", "Field Service", "Software support", "Marine U.S.",
    "Pumps and Motors", "Heat Pumps", "Other and unallocated", "Acme Overseas",
)  # fmt: skip


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("valves", "Valves, Seals and Fittings"),
        ("Marine", "Marine U.S."),
        ("FS", "Field Service"),
        ("overseas", "Acme Overseas"),
        ("Software", None),
        ("Seals", None),
        ("Pumps", None),
        ("Other", None),
    ],
)
def test_a_short_name_must_fit_one_part_alone(words, name):
    parts = (SimpleNamespace(name=each, kind=ScopeKind.SEGMENT) for each in PARTS)
    printed = PrintedLines([SimpleNamespace(part=part, values=()) for part in parts])

    assert printed.part_shortened_to(words, "Acme Corp") == name
