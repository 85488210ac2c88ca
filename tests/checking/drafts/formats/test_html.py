from tests.support.drafts import placed

PAGE = """<!doctype html><title>$1bn</title><script>sales = "$2bn"</script>
<h1>Fiscal 2023</h1>
<div>Sales were <b>$7.51
  billion</b><sup>1</sup>.<!-- $3bn --><ul><li>EPS was $3.13</li></ul>R&amp;D was $655m.</div>
<h1>Summary</h1>
<table><tr><td><table>
  <tr><th rowspan=2>$m<th colspan=2>Fiscal
  <tr><th>2024<th>2023
  <tr><td>Sales<td>8,420<td>7,150
</table></table></html>Capex was $9m."""


def test_a_page_is_read_as_it_is_shown():
    assert placed(PAGE, "memo.html") == [
        ("paragraph 2", "ties"),
        ("paragraph 3", "conflicts"),
        ("paragraph 4", "ties"),
        ("table 1, row 3, column 2", "ties"),
        ("table 1, row 3, column 3", "conflicts"),
        ("paragraph 6", "conflicts"),
    ]


def test_what_is_struck_through_is_not_read():
    assert placed("<p>EPS was <del>$4.24</del><ins>$4.42</ins>", "a.html") == [
        ("paragraph 1", "ties")
    ]


def test_a_page_saved_as_one_file_is_read():
    archive = (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="B"\n\n--B\n'
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        "<p>EPS was $4.=\n42</p>\n--B--"
    )
    assert placed(archive, "memo.mhtml") == [("paragraph 1", "ties")]
