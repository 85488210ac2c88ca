from lxml import etree
from pydantic import TypeAdapter

from tests.support.site import ANNUAL_2023, ANNUAL_2025, HOSTILE, LARKMOOR, MARKUP, Visitor, said
from tieout.filings import companies, watchlist
from tieout.filings.models import Company
from tieout.parsing.models import Fact
from tieout.web.routes import api

ATOM = {"a": "http://www.w3.org/2005/Atom"}


def get(reader, path, **query):
    reply = reader.get(f"/api{path}", params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_companies_and_their_timelines(reader):
    listed = get(reader, "/companies")["companies"]
    company = get(reader, "/companies/xmpla")

    assert [(c["cik"], c["watched"]) for c in listed] == [(HOSTILE, True), (LARKMOOR, True)]
    assert [match["symbol"] for match in get(reader, "/find", q="lark")["matches"]] == ["XMPLA"]
    assert company["tickers"] == ["XMPLA"]
    assert company["timeline"][0]["day"] == "2026-05-05"
    assert company["timeline"][0]["changes"]["flags"] == ["material weakness"]
    assert get(reader, "/companies/xmpla/status")["is_stale"] is False
    assert get(reader, "/companies/xmpla/answers") == {"answers": []}
    assert get(reader, "/status")["failures"] == []


def test_a_quotation_is_in_the_filing_that_it_names(reader):
    cited = get(reader, "/companies/XMPLA/research")["pieces"][0]["claims"][0]["citations"][0]
    filing = get(reader, f"/companies/XMPLA/filings/{cited['accession']}")
    assert any(cited["quote"] in block["text"] for block in filing["blocks"])


def test_amounts_are_exact_strings(reader):
    rows = get(reader, "/companies/XMPLA/financials")["rows"]
    values = {(row["metric"], row["end"]): row["value"] for row in rows}
    assert values["eps_diluted", "2025-12-31"] == "2.09"
    assert values["revenue", "2025-12-31"] == "1246000000"


def test_changes_topics_and_search(reader):
    changes = get(reader, "/companies/XMPLA/changes")
    wider = get(reader, "/companies/XMPLA/changes", new=ANNUAL_2025, old=ANNUAL_2023)
    topic = get(reader, f"/companies/XMPLA/topics/{changes['topics'][0]['key']}")
    hits = get(reader, "/search", q='"material weakness"', company="XMPLA", limit=2)["hits"]

    assert (changes["accession"], changes["changes"][0]["rank"]) == (ANNUAL_2025, 1)
    assert wider["compared_with"] == [ANNUAL_2023]
    assert topic["first_seen"]["accession"] == ANNUAL_2025
    assert ["material weakness" in hit["text"].lower() for hit in hits] == [True, True]


def test_the_api_only_reads_and_its_reference_lists_every_route(reader):
    paths = reader.get("/openapi.json").json()["paths"]
    listed = reader.page("/api").xpath("//h2/code/text()")

    assert {method for path in paths if path.startswith("/api") for method in paths[path]} == {
        "get"
    }
    assert set(listed) == set(paths) >= {"/api/search", "/admin/state", "/feed.atom"}
    assert "Admin token" in said(reader.page("/api"), "//h2[code='/advisory/request']")


def test_the_feed_has_the_watchlists_filings_newest_first(reader):
    reply = reader.get("/feed.atom")
    feed = etree.fromstring(reply.content)
    entries = {e.findtext("a:title", namespaces=ATOM): e for e in feed.findall("a:entry", ATOM)}
    annual = entries["XMPLA 10-K: Annual report, fiscal 2025"]
    updated = feed.xpath("//a:updated/text()", namespaces=ATOM)

    assert reply.headers["content-type"] == "application/atom+xml"
    assert (len(entries), updated[0]) == (8, "2026-05-05T12:00:00Z")
    assert updated == sorted(updated, reverse=True)
    assert "Flags: material weakness" in annual.findtext("a:summary", namespaces=ATOM)
    assert annual.find("a:link", ATOM).get("href") == (
        f"http://localhost/companies/{LARKMOOR}/changes?new={ANNUAL_2025}"
    )
    assert MARKUP in entries["SPD 10-K: Annual report, fiscal 2024"].findtext(
        "a:summary", None, ATOM
    )


def test_the_feed_leaves_out_the_unwatched_and_survives_a_control_character(admin):
    admin.db.run(watchlist.remove, LARKMOOR)
    admin.db.run(companies.save, Company(HOSTILE, "Bell\aCorp", ("SPD",)))
    summaries = etree.fromstring(admin.get("/feed.atom").content).findall(".//a:summary", ATOM)
    assert [summary.text[:18] for summary in summaries] == ["Filed by Bell Corp"] * 2


def test_an_empty_feed_is_still_a_feed(db):
    feed = etree.fromstring(Visitor(db).get("/feed.atom").content)
    assert {etree.QName(child).localname for child in feed} >= {"id", "title", "updated", "author"}


def test_a_company_with_no_report_has_no_changes_and_says_why(db):
    db.run(companies.add, Company(1234, "Example Corp"))
    reply = Visitor(db).get("/api/companies/1234/changes", headers={"Accept": "*/*"})

    assert reply.status_code == 404
    assert (
        reply.json()["detail"] == "No annual or quarterly report of Example Corp has been read yet."
    )


def test_openapi_describes_every_reply(reader):
    described = reader.get("/openapi.json").json()
    replies = [it["get"] for path, it in described["paths"].items() if path.startswith("/api")]
    schemas = described["components"]["schemas"]
    amount = schemas["ValueJson"]["properties"]["value"]

    assert all(
        "$ref" in r["responses"]["200"]["content"]["application/json"]["schema"] for r in replies
    )
    assert (amount["type"], amount["format"]) == ("string", "decimal")


def bare_decimals(schema):
    if isinstance(schema, dict):
        is_bare = schema.get("type") == "decimal" and "serialization" not in schema
        return is_bare + sum(map(bare_decimals, schema.values()))
    return sum(map(bare_decimals, schema)) if isinstance(schema, list | tuple) else 0


def test_no_reply_has_a_bare_decimal_which_could_be_written_with_an_exponent():
    replies = {route.path: route.response_model for each in api.ROUTERS for route in each.routes}
    schemas = {path: TypeAdapter(list[reply]).core_schema for path, reply in replies.items()}

    assert bare_decimals(TypeAdapter(list[Fact]).core_schema) == 1
    assert [path for path, schema in schemas.items() if bare_decimals(schema)] == []
