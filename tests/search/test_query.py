import pytest

from tieout.filings.models import Company
from tieout.search import query
from tieout.search.models import Filters, QueryError

APPLE = Company(320193, "Apple Inc.", ("AAPL",))


@pytest.mark.parametrize(
    "typed", ['"Supply-chain" risk', "“supply chain” risk", "\ufeff＂supply\u00a0chain＂\trisk\r\n"]
)
def test_a_phrase_is_read_however_it_was_typed_or_pasted(typed):
    assert query.read(typed).phrases == ("supply chain",)


def test_a_lone_quotation_mark_starts_no_phrase():
    assert query.read('24" monitors').phrases == ()


def test_shorthand_gains_the_filings_words_but_not_inside_a_phrase():
    assert query.read("capex plans").meaning == (
        "capex plans capital expenditures purchases of property and equipment"
    )
    assert query.read('"capex" plans').meaning == '"capex" plans'


def test_the_companys_name_is_not_what_a_question_is_about():
    assert "apple" not in query.read("Who supplies Apple's screens?", APPLE).words
    assert "apple" in query.read("How did Apple Watch sell?", APPLE).words
    assert query.read("Apple", APPLE).words == ("apple",)


def test_an_ordinary_word_is_not_taken_for_the_start_of_the_name():
    homes, cisco = Company(1, "Home Depot, Inc."), Company(2, "Cisco Systems, Inc.")

    assert query.without_name("home sales at home depot", homes) == "home sales at the company"
    assert query.without_name("cisco's debt at Cisco", cisco) == "the company's debt at the company"


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "no word"), ('"" ?! \x00', "no word"), ("a " * 300, "Shorten it")]
)
def test_a_query_that_cannot_be_searched_says_why(typed, cause):
    with pytest.raises(QueryError, match=cause):
        query.read(typed)


@pytest.mark.parametrize(
    ("name", "typed", "spelled"),
    [
        ("form", " 10k ", "10-K"),
        ("form", "Form 10-k/a", "10-K/A"),
        ("form", "8 K", "8-K"),
        ("item", "Item 1a.", "1A"),
        ("item", "ii-1a", "II-1A"),
        ("item", "2.02", "2.02"),
        ("item", "", None),
        ("accession", "000032019325000079", "0000320193-25-000079"),
        ("accession", "local-3fa9", "local-3fa9"),
    ],
)
def test_filters_are_read_as_people_type_them(name, typed, spelled):
    assert getattr(Filters(**{name: typed}), name) == spelled


@pytest.mark.parametrize("name", ["form", "item", "accession"])
def test_a_filter_that_could_match_nothing_is_refused_with_an_example(name):
    with pytest.raises(QueryError, match=f"is no {name}. Write it like"):
        Filters(**{name: "risk\x00 factors"})
