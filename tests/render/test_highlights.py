from hypothesis import given
from hypothesis import strategies as st

from tieout.render import highlights
from tieout.research.models import Claim, Tick
from tieout.search.models import Hit
from tieout.web.views.snippets import snippet_of

TEXT = "Sales rose (5%), to $9."
SPANS = st.lists(
    st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2).map(sorted), max_size=4
)


@given(SPANS, SPANS)
def test_no_overlap_of_ticks_and_changes_loses_or_repeats_a_character(ticked, changed):
    claim = Claim(TEXT, (), tuple(Tick(*span, "") for span in ticked), changed=tuple(changed))
    pieces = [run for body, _, closing in highlights.of_claim(claim) for run in body + closing]
    letters = [(letter, is_marked) for text, is_marked in pieces for letter in text]

    assert letters == [(c, any(a <= n < b for a, b in changed)) for n, c in enumerate(TEXT)]


def test_punctuation_stays_with_the_figure_before_it():
    _, figure, _ = highlights.of_claim(Claim(TEXT, (), (tick := Tick(12, 14, ""),)))
    assert figure == ([("5%", False)], tick, [("),", False)])


def test_a_command_in_a_message_is_set_apart():
    assert highlights.with_commands("Run `tieout up`.") == [
        ("Run ", False),
        ("tieout up", True),
        (".", False),
    ]


def test_a_snippet_is_the_sentence_that_matches_and_links_to_its_block():
    filler = "Nothing of note happened here. " * 30
    excerpt = f"Risks\n{filler}\n{filler}A fire closed the mill. {filler}"
    at = excerpt.index("fire")
    hit = Hit(
        None, None, 1, "1A", "Risks", excerpt, 11, "", (10, 11, 12, 13), (), marks=((at, at + 4),)
    )

    snippet = snippet_of(hit)

    assert snippet.runs[:3] == [("… ", False), ("A ", False), ("fire", True)]
    assert snippet.runs[-1] == (" …", False)
    assert snippet.block_id == 13
    assert snippet.quote.startswith("A fire closed the mill.")
    assert len(snippet.quote) < 500
