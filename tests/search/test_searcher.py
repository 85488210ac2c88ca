from contextlib import closing

import pytest

from tests.support.documents import heading, item
from tests.support.search import Topics, embed_all, indexed
from tests.support.stored import ACME
from tieout.db import Database
from tieout.filings.models import Company
from tieout.search import retrieval
from tieout.search.embedders import LocalEmbedder
from tieout.search.models import Filters, QueryError
from tieout.search.searcher import Searcher

BOLT = Company(9_900_002, "Bolt Corp", ("BOLT",))
STORM = "A hurricane could close our plant in Tampa for months."
WAGES = "Salaries at our plant rose under a new collective bargaining agreement."
OF_ACME = Filters(cik=ACME.cik)


def annual_report(year, staff):
    return (
        item("1", "Business", f"As of December 31, {year}, we had {staff} employees."),
        item("1A", "Risk Factors", heading("Weather"), STORM),
        item("2", "Properties", "The chain of title to our water supply is disputed."),
        item("3", "Legal Proceedings", "A supply-chain vendor filed a complaint against us."),
        item("7", "Management's Discussion and Analysis", WAGES),
    )


@pytest.fixture(scope="module")
def db(new_store):
    with closing(Database(new_store())) as database:
        for year, staff in ((2022, 410), (2023, 455), (2024, 530)):
            database.run(indexed, *annual_report(year, staff), year=year)
        quarter = ("PART II. OTHER INFORMATION", item("1A", "Risk Factors", "Copper costs more."))
        database.run(indexed, *quarter, form="10-Q", year=2025)
        database.run(indexed, item("1A", "Risk Factors", STORM), company=BOLT)
        embed_all(database, Topics())
        yield database


def hits(db, typed, embedder=None, **filters):
    return Searcher(db, embedder).search(typed, Filters(**{"cik": ACME.cik} | filters)).hits


def test_a_hit_names_its_filing_item_and_block_and_marks_the_words(db):
    (hit,) = hits(db, "hurricanes closing")

    assert (hit.filing.label, hit.item, hit.heading) == ("10-K for fiscal 2024", "1A", "Weather")
    assert [hit.excerpt[start:end] for start, end in hit.marks] == ["hurricane", "close"]
    query = "SELECT text FROM blocks WHERE parse_id = %s AND id = ANY(%s) ORDER BY id"
    blocks = db.run(lambda c: c.execute(query, [hit.parse_id, list(hit.block_ids)]).fetchall())
    assert hit.text.split("\n") == [text for (text,) in blocks]


def test_meaning_finds_what_has_no_word_in_common(db):
    assert hits(db, "flooding") == ()
    assert [hit.item for hit in hits(db, "flooding", Topics())] == ["1A"]


def test_shorthand_finds_the_filings_own_words(db):
    assert hits(db, "lawsuits")[0].item == "3"


def test_a_repeated_passage_shows_once_with_the_years_that_repeat_it(db):
    (hit,) = hits(db, "hurricane")

    assert [f.fiscal_year for f in (hit.filing, *hit.also_in)] == [2024, 2023, 2022]


def test_a_passage_with_new_figures_is_no_repeat_and_a_named_year_comes_first(db):
    assert [hit.filing.fiscal_year for hit in hits(db, "employees")] == [2024, 2023, 2022]
    assert "410" in hits(db, "employees in 2022")[0].excerpt


def test_two_companies_that_say_the_same_are_both_shown(db):
    assert {hit.company.name for hit in hits(db, "hurricane", cik=None)} == {ACME.name, BOLT.name}


def test_a_quoted_phrase_needs_its_words_in_order(db):
    assert {hit.item for hit in hits(db, "supply chain")} == {"2", "3"}
    assert [hit.item for hit in hits(db, '"supply chain"', Topics())] == ["3"]
    assert hits(db, '"chain supply"', Topics()) == ()


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"form": "10-q"}, [(2025, "II-1A")]),
        ({"item": "1a"}, [(2024, "1A"), (2025, "II-1A")]),
        ({"year": 2023}, [(2023, "1A"), (2023, "7")]),
        ({"year": 2022, "item": "7", "form": "10-K"}, [(2022, "7")]),
        ({"cik": None, "accession": "0009900002-25-000001"}, [(2024, "1A")]),
    ],
)
def test_filters(db, filters, found):
    matches = hits(db, "plant copper", **filters)

    assert sorted((hit.filing.fiscal_year, hit.item) for hit in matches) == found


def test_filters_that_nothing_fits_say_so(db):
    results = Searcher(db, None).search("plant", Filters(year=10**12))

    assert (results.hits, results.notice) == ((), "No stored filing fits the filters.")


@pytest.mark.parametrize("typed", ["Tampa's \\ (plant) & !|:* <-> %s", '"Tampa.*" [', "\x00Tampa"])
def test_operators_in_a_query_are_only_text(db, typed):
    assert STORM in hits(db, typed)[0].text


def test_coverage_and_absent_words_tell_a_full_match_from_a_poor_one(db):
    search = Searcher(db, None).search
    full, poor = search("unions at the plant", OF_ACME), search("bitcoin at the plant", OF_ACME)

    assert (full.hits[0].matches[0].coverage, full.absent) == (1, ())
    assert poor.hits[0].matches[0].coverage < 0.5
    assert poor.absent == ("bitcoin",)


def test_filings_not_yet_embedded_are_searched_by_keyword_and_counted(db):
    results = Searcher(db, Topics()).search("hurricane", Filters())

    assert BOLT.name in {hit.company.name for hit in results.hits}
    assert results.notice.startswith("1 of 5 filings were searched by keyword alone")


def test_vectors_of_another_model_are_never_compared(db):
    assert hits(db, "flooding", Topics("another")) == ()


def test_a_model_that_cannot_be_loaded_leaves_keywords_and_a_notice(db, tmp_path):
    embedder = LocalEmbedder(str(tmp_path), tmp_path)
    embed_all(db, Topics(embedder.model))

    results = Searcher(db, embedder).search("hurricane", OF_ACME)

    assert STORM in results.hits[0].text
    assert "Searched by keyword alone. The embedding model" in results.notice


def test_more_passages_than_can_be_ranked_still_answer_a_question(db, monkeypatch):
    monkeypatch.setattr(retrieval, "MOST_PASSAGES", 10)

    results = Searcher(db, Topics()).search("Is Tampa hit by typhoons?", OF_ACME)

    assert [hit.item for hit in results.hits] == ["1A"]
    assert "Narrow the search" in results.notice
    assert [hit.item for hit in hits(db, '"supply chain" typhoons')] == ["3"]


def test_too_many_hits_are_refused(db):
    with pytest.raises(QueryError, match="from 1 to 50 hits"):
        Searcher(db, None).search("plant", OF_ACME, limit=51)
