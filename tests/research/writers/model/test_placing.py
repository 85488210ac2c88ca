from dataclasses import replace

import pytest

from tests.support.assignments import FILING, assignment_of
from tieout.research.facts.models import FactSheet
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import excerpts

CHANNELS = "Direct channels accounted for 40% of the Company's sales of all kinds."


@pytest.mark.parametrize(
    ("heading", "level", "part"),
    [("Distribution", 3, None), ("Distribution", 4, "Services"), ("Net sales", 3, "Services")],
)
def test_a_part_ends_at_a_heading_of_its_own_depth_on_another_subject(heading, level, part):
    assignment = assignment_of("Services", heading, CHANNELS)
    parsed, levels = assignment.parse(1), {"Services": 3, heading: level}
    blocks = tuple(replace(b, level=levels.get(b.text, b.level)) for b in parsed.blocks)
    context = FilingContext(
        FILING, FactSheet(segments=("Services",)), replace(parsed, blocks=blocks)
    )
    (excerpt,) = excerpts(assignment.passages[-1:])

    assert context.parts.around(excerpt) == part
