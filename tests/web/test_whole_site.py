"""What holds on every page."""

from urllib.parse import urldefrag, urljoin, urlsplit

import pytest

from tests.support.site import ANNUAL_2025, HOSTILE, LARKMOOR, MARKUP, TOKEN, Visitor, read, said


@pytest.fixture(scope="module")
def crawled(reader):
    """Each page that links lead to, by address. Of many alike, a few."""
    pages, waiting, taken = {}, ["/", "/search?q=lawsuit", "/find?q=shovel"], {}
    for url in waiting:
        kind = urlsplit(url).path.split("/")[:4], urlsplit(url).path.count("/")
        if url in pages or taken.setdefault(str(kind), 0) >= 4:
            continue
        taken[str(kind)] += 1
        reply = reader.get(url)
        assert reply.status_code == 200, url
        pages[url] = page = read(reply) if "html" in reply.headers["content-type"] else None
        links = page.xpath("//a/@href | //link/@href | //script/@src") if page is not None else ()
        waiting += [urldefrag(urljoin(url, link)).url for link in links if "//" not in link]
    return {url: page for url, page in pages.items() if page is not None}


def test_links_reach_every_kind_of_page_and_every_anchor_exists(crawled):
    for path in ("changes", "topics/", "financials/revenue", "filings/0", "questions", "status"):
        assert any(url.startswith(f"/companies/{LARKMOOR}/{path}") for url in crawled), path
    for url, page in crawled.items():
        ids = page.xpath("//@id")
        assert len(ids) == len(set(ids)), url
        for link in page.xpath("//a/@href[contains(., '#')]"):
            target, anchor = urldefrag(urljoin(url, link))
            if target in crawled:
                assert crawled[target].xpath("//*[@id = $anchor]", anchor=anchor), link


def test_what_opens_beside_a_page_has_a_source_to_show(crawled):
    opened = {link for page in crawled.values() for link in page.xpath("//a[@data-panel]/@href")}
    sources = [url for url in opened if url in crawled and "/filings/" not in url]

    assert {urlsplit(url).path.split("/")[3] for url in sources} >= {"financials", "statements"}
    assert [url for url in sources if not crawled[url].xpath("//*[@id='source']")] == []


def test_markup_in_a_name_or_a_filing_stays_text_and_nothing_comes_from_elsewhere(crawled):
    showing = [url for url, page in crawled.items() if MARKUP in said(page, "//main")]
    assert {"/", "/search?q=lawsuit", "/find?q=shovel", f"/companies/{HOSTILE}"} <= set(showing)
    for url, page in crawled.items():
        assert not page.xpath("//img | //style | //@style | //script[not(@src)]"), url
        assert not page.xpath("//@*[starts-with(name(), 'on')]"), url
        assert all(source.startswith("/") for source in page.xpath("//@src | //link/@href")), url
        outside = page.xpath("//a/@href[contains(., '//')]")
        assert all(link.startswith("https://www.sec.gov/") for link in outside), url
        assert not any(str(LARKMOOR) in link for link in outside), url


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("/nowhere", 404, "No page has this address."),
        ("/companies/XMPLZ", 404, "Did you mean XMPLA"),
        ("/companies/a%00b", 400, "NUL"),
        ("/companies/" + "x" * 300, 422, "at most 200 characters"),
        ("/companies/XMPLA/filings/0000000000-00-000000", 404, "has no filing"),
        (f"/companies/XMPLA/filings/{ANNUAL_2025}?block=one", 422, "block: Input should be"),
        (f"/companies/XMPLA/filings/{ANNUAL_2025}/passage", 404, "no such passage"),
        (f"/companies/XMPLA/filings/{ANNUAL_2025}/passage?block={10**20}", 400, "out of range"),
        (f"/companies/XMPLA/changes?new={ANNUAL_2025}&old={ANNUAL_2025}", 400, "two different"),
        ("/companies/XMPLA/topics/none", 404, "has that topic"),
        ("/companies/XMPLA/financials/revenue/FY/1999-12-31", 404, "no such figure"),
        ("/companies/XMPLA/questions/1", 404, "No such question"),
        ("/search?q=pumps&year=last", 400, "'last' is no year"),
        ("/search?q=pumps&company=nobody", 404, "No company in the store"),
        ("/search?q=" + "pumps+" * 200, 400, "500"),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(reader, url, status, cause):
    assert cause in said(reader.page(url, status), "//*[@role='alert']")


def test_a_program_gets_the_cause_as_json(reader):
    reply = reader.get("/api/companies/XMPLZ", headers={"Accept": "*/*"})
    assert (reply.status_code, "Did you mean XMPLA" in reply.json()["detail"]) == (404, True)


@pytest.mark.parametrize("body", ['{"scoreThreshold": NaN}', '{"modelId": "\\ud800"}'])
def test_input_that_json_cannot_repeat_is_refused_by_name(reader, body):
    headers = {"Accept": "*/*", "Authorization": f"Bearer {TOKEN}"}
    reply = reader.put(
        "/admin/state", content=body, headers=headers | {"Content-Type": "application/json"}
    )
    assert reply.status_code == 422
    assert reply.json()["detail"][0]["loc"][-1] in body


def test_an_empty_store_says_what_to_do(db):
    visitor = Visitor(db)
    assert "You follow no company yet. Add one by its ticker" in said(visitor.page("/"))
    assert "No worker is running" in said(visitor.page("/status"))
    assert "Set LLM_ENABLED=true" in said(visitor.page("/advisory"))
    assert "No passage matches" in said(visitor.page("/search", q="pumps"))
