from tieout.web.views import quotes

FIRST = "The Company’s business, results of operations and financial condition were harmed."
SECOND = "The Company’s business, results of operations and financial condition may improve."
BLOCK = f"{FIRST} {SECOND}"


def test_of_two_sentences_that_open_alike_the_quoted_one_is_found():
    assert quotes.find(quotes.name_of(SECOND), BLOCK) == (len(FIRST) + 1, len(BLOCK))


def test_a_quotation_that_is_not_there_and_a_mangled_name_find_nothing():
    assert quotes.find(quotes.name_of(SECOND), FIRST) is None
    assert quotes.find("(", BLOCK) is None
