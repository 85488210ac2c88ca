import pytest

from tieout.text.direction import FALL, RISE, direction_of
from tieout.text.words import plain_words, stem, stems


def test_stems_leave_out_stop_words_and_figures():
    assert stems("Our liabilities were reduced by $5 in 2025.") == ("liabil", "reduc")


def test_stems_are_those_of_the_search_index(conn):
    words = plain_words("Revenues liabilities impaired repurchases operating subsidiaries")
    query = "SELECT (ts_lexize('english_stem', word))[1] FROM unnest(%s::text[]) word"

    assert [stem(word) for word in words] == [each for (each,) in conn.execute(query, [words])]


@pytest.mark.parametrize(("word", "way"), [("Rose", 1), ("shrank", -1), ("improved", 0)])
def test_direction(word, way):
    assert direction_of(word) == way


def test_a_part_of_a_compound_is_no_direction():
    assert not RISE.search("start-up costs")
    assert not FALL.search("a write-down")
    assert FALL.search("Sales were down.")
