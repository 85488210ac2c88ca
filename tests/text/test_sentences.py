import pytest

from tieout.text import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Sales rose 3.5%.", "Costs fell."],
        ["The U.S. Treasury sued Acme Inc. and Mr. Smith in Case No. 5."],
        ["It is Doe v. Acme, et al., C.A. No. 2023-0215.", "No trial is set."],
        ["We sell mostly in the U.S.", "Our rivals do not."],
        ["See “Item 8. Financial Statements.”", "It has more."],
        ["It is in our Form 10-K.", "Investors should read it."],
        ["Sales rose.", "iPhone sales fell."],
    ],
)
def test_text_is_split_only_where_a_sentence_ends(expected):
    assert sentences.split(" ".join(expected)) == expected


def test_spans_leave_out_the_space_between_sentences():
    assert sentences.spans(" One.  Two\nThree") == [(1, 5), (7, 10), (11, 16)]
