import json

import pytest
from lxml import html

from tests.financials.series.test_segments import Y2023, Y2024
from tests.support.site import Visitor
from tests.support.stored import ACME, store_filing
from tieout.queries.service import Queries


@pytest.fixture
def filings(db):
    return [db.run(store_filing, parsed) for parsed in (Y2023, Y2024)]


def test_the_json_route_gives_the_best_match_first(db, filings):
    reply = Visitor(db).get("/api/companies/ACME/series", params={"words": "devices revenue"})
    best = json.loads(reply.text)["series"][0]
    assert (best["label"], best["scope"], best["basis"]) == ("Revenue", ["Devices"], "GAAP")
    last = best["values"][-1]
    assert (last["fiscal_year"], last["fiscal_period"], last["value"]) == (2024, "FY", "3505000000")
    assert last["accession"] == filings[1].accession


def test_a_data_frame_has_a_row_for_each_value(db, filings):
    frame = Queries(db).series(ACME, "cloud revenue")[0].to_pandas()
    assert list(frame["value"]) == [4_021e6, 5_113e6, 6_207e6]


def test_a_segments_cell_opens_its_own_place_and_its_name_opens_a_chart(db, filings):
    visitor = Visitor(db)
    reply = visitor.get("/companies/ACME/segments")
    rows = html.fromstring(reply.text).xpath(
        "//section[@aria-label='Revenue by segment']//tbody/tr"
    )
    cloud, _, left, _ = ([link.get("href") for link in row.iter("a")] for row in rows)
    assert filings[1].accession in cloud[-1]
    assert "cell=0" in cloud[-1]
    assert "Revenue (Cloud) was $6.21 billion in FY2024" in visitor.get(cloud[0]).text
    [worked] = visitor.page(left[-1]).get_element_by_id("source").find_class("cited")
    assert "The total ($9,412 million) less Cloud" in worked.text_content()
    assert visitor.get("/companies/ACME/series?row=gone").status_code == 404
