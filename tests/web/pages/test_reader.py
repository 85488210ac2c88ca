from tests.support.site import ANNUAL_2025, LARKMOOR, said
from tieout.filings import parses, store
from tieout.research.models import Citation
from tieout.web import links


def balance_sheet(reader):
    found = reader.get(f"/api/companies/{LARKMOOR}/tables?find=total+assets").json()["tables"][0]
    total = next(row for row in found["rows"] if row["label"] == "Total assets")
    return f"/companies/{LARKMOOR}/filings/{found['source']}", found["id"], total


def test_a_table_in_the_reader_can_be_saved(reader):
    page, table_id, total = balance_sheet(reader)

    assert f"{page}/tables/{table_id}.xlsx" in reader.get(page).text
    assert (
        f"Total assets,{total['cells'][0]['value']}"
        in reader.get(f"{page}/tables/{table_id}.csv").text
    )
    assert reader.get(f"{page}/tables/{table_id}.xlsx").content.startswith(b"PK")
    assert reader.get(f"{page}/tables/{table_id + 1}.csv").status_code == 404


def test_a_link_marks_the_very_cell(reader):
    page, _, total = balance_sheet(reader)

    text = reader.get(f"{page}?block={total['block']}&cell=1").text

    assert text.count('class="marked"') == 1
    assert f'<td class="marked"><mark>{total["cells"][1]["text"]}</mark>' in text


def test_a_citation_marks_its_figure_within_its_sentence(reader):
    parse_id = reader.db.run(store.filing, ANNUAL_2025, LARKMOOR).parse_id
    block = next(b for b in reader.db.run(parses.load, parse_id).blocks if "$11.4 mil" in b.text)
    start = block.text.index("$11.4 million")
    quote = block.text[start - 6 : start + 16]
    cited = Citation(ANNUAL_2025, parse_id, block.id, quote, characters=(start, start + 13))

    [shown] = reader.page(links.citation(LARKMOOR, cited)).find_class("cited")

    assert shown.text_content() == block.text
    assert "".join(shown.xpath(".//mark/text()")) == quote
    assert said(shown, "b[@class='marked']") == "$11.4 million"


def test_a_headline_figure_opens_on_its_cell_and_no_other_table(reader):
    [link] = reader.page("/companies/XMPLA").xpath("//dl/div[dt='Revenue']//a/@href")

    source = reader.page(link).get_element_by_id("source")

    [table] = source.find_class("filed")
    assert "323.1" in said(table, ".//td[@class='marked']")
    assert "2025" in said(table, "thead")
