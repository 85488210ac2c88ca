from hypothesis import given
from hypothesis import strategies as st

from tests.support.changes import RIVALS, SUPPLY, WEATHER, annual, compared, reported, risks
from tests.support.changes import year_on_year as between

WORDS = "steel mill rain spade price rival port loan court forge may not all $5 2023 our and Ohio"
sentences = st.lists(st.sampled_from(WORDS.split()), min_size=4, max_size=14).map(
    lambda words: f"We {' '.join(words)} today."
)
paragraphs = st.lists(st.lists(sentences, min_size=1, max_size=3).map(" ".join), max_size=6)


@st.composite
def risk_factors(draw):
    return [part for topic in (SUPPLY, RIVALS, WEATHER) for part in (*topic, *draw(paragraphs))]


@given(risk_factors())
def test_a_filing_against_itself_has_no_changes(parts):
    filing = annual(2024, risks(*parts))

    comparison = compared(filing, filing)

    assert comparison.changes == []
    assert comparison.items[0].words > 0


@given(risk_factors(), st.data())
def test_shuffled_paragraphs_are_only_moves(parts, data):
    places = [index for index, part in enumerate(parts) if not part.startswith("<")]
    moved = dict(zip(places, data.draw(st.permutations(places)), strict=True))
    shuffled = [parts[moved.get(index, index)] for index in range(len(parts))]

    comparison = between(risks(*parts), risks(*shuffled))

    assert {change.kind for change in comparison.changes} <= {"moved"}


@given(risk_factors(), sentences, st.data())
def test_a_planted_sentence_is_always_found(parts, sentence, data):
    planted = sentence.replace("today", "in Zanzibar")
    place = data.draw(st.integers(1, len(parts)))
    with_it = risks(*parts[:place], planted, *parts[place:])

    assert reported(between(risks(*parts), with_it)) == [("added", None, planted)]
    assert reported(between(with_it, risks(*parts))) == [("removed", planted, None)]


@given(risk_factors(), risk_factors())
def test_a_redline_spells_out_both_texts(old, new):
    for change in between(risks(*old), risks(*new)).changes:
        if change.old and change.new:
            runs = change.redline()
            assert "".join(text for kind, text in runs if kind != "del") == change.new.text
            assert "".join(text for kind, text in runs if kind != "ins") == change.old.text
