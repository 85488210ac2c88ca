from tests.support.site import LARKMOOR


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
