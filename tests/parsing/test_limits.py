import gzip
import io
import os
import subprocess
import sys
import tracemalloc

import pytest

from tests.parsing.layouts import annual_items, prose, topics
from tests.support.documents import document, item, markup, page, submission, table
from tieout.parsing import UnreadableFilingError, documents, limits, parse
from tieout.parsing.limits import Limit
from tieout.parsing.models import Exhibit

FILING = document("10-K", annual_items())


def business(body):
    return document("10-K", item("1", "Business", body))


def typed(text):
    return f"FORM 10-K\n\nItem 1. Business\n\n{text}".encode()


# For each limit, a lower one that a short filing is within, and something beyond that.
BEYOND = [
    ("FILE_BYTES", 9_000, business("a" * 9_000)),
    ("FILE_BYTES", 9_000, gzip.compress(business("a" * 9_000))),
    ("DOCUMENT_BYTES", 9_000, submission(("10-K", business("a" * 9_000)))),
    ("DOCUMENTS", 9, submission(("10-K", business("a")), *[("GRAPHIC", b"a")] * 9)),
    ("TAGS", 900, business("<i></i>" * 500)),
    ("STYLES", 90, business("".join(f'<p style="width:{n}px">a</p>' for n in range(90)))),
    ("CHARACTERS", 900, business("a" * 900)),
    ("CHARACTERS", 900, typed("a" * 900)),
    ("TAGGED_CHARACTERS", 900, business("<ix:nonNumeric>" * 10 + "a" * 100)),
    ("UNTAGGED_CHARACTERS", 9_000, business(f'<img src="{"a" * 300_000}">')),
    ("BLOCK_CHARACTERS", 900, business("a" * 901)),
    ("SENTENCES", 90, business("It rose. " * 99)),
    ("RUNS", 900, business("<b>a</b>b" * 500)),
    ("RUNS", 900, typed("\n" * 900)),
    ("CELLS", 90, business(table(*[["a", "1", "2"]] * 30))),
    ("CELLS", 90, business("<table>" + "<tr><td rowspan=99></td></tr>" * 20 + "</table>")),
    ("CELLS", 90, business("<table><tr><td>" * 10 + "<p>A b.</p>" * 10)),
    ("CELLS", 90, typed("a     1     2\n" * 31)),
    ("BLOCKS", 90, business(markup(*["A b."] * 90))),
    ("ROW_CELLS", 9, business(table(["1"] * 10))),
    ("ROW_CELLS", 9, typed("a     " * 10)),
    ("FACTS", 9, business("<ix:nonFraction>1</ix:nonFraction>" * 10)),
    ("ITEM_HEADINGS", 9, business(markup(*["Item 2. Properties"] * 9))),
    ("PAGE_REFERENCES", 3, business("See pages 1, 3, 5 and 7.")),
]


@pytest.mark.parametrize(("name", "most", "content"), BEYOND, ids=[row[0] for row in BEYOND])
def test_a_filing_beyond_a_limit_is_refused_with_its_name(monkeypatch, name, most, content):
    limit = Limit(most, getattr(limits, name).of)
    monkeypatch.setattr(limits, name, limit)
    assert parse(business("We make pumps.")).sections
    with pytest.raises(UnreadableFilingError, match=f"more than {most:,} {limit.of}"):
        parse(content)


def test_nesting_is_read_up_to_the_limit_and_refused_beyond_it():
    deepest = limits.NESTING.most
    assert topics(parse(business("<div>" * (deepest - 10) + prose("deep"))), "1") == "found: deep"
    with pytest.raises(UnreadableFilingError, match="5,000 HTML elements within"):
        parse(business("<div>" * deepest + prose("deep")))


def test_exhibits_count_with_their_filing(monkeypatch):
    monkeypatch.setattr(limits, "BLOCKS", Limit(90, "blocks"))
    exhibit = Exhibit("EX-13", page(*["A b."] * 40))
    assert parse(business("a"), [exhibit]).blocks
    with pytest.raises(UnreadableFilingError, match="more than 90 blocks"):
        parse(business("a"), [exhibit] * 3)


def test_the_images_in_a_submission_are_never_held_in_memory():
    zipped = gzip.compress(submission(("10-K", FILING), ("GRAPHIC", b"M" * 40_000_000)), 1)
    tracemalloc.start()
    try:
        filing = parse(io.BytesIO(zipped))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (filing.blocks, filing.warnings) == (parse(FILING).blocks, ())
    assert peak < 15_000_000


@pytest.mark.parametrize("size", range(1_000, 1_012))
def test_a_submission_reads_the_same_wherever_its_chunks_end(monkeypatch, size):
    content = submission(("10-K", FILING), ("GRAPHIC", b"M" * 30_000), ("EX-13", page(prose("a"))))
    whole = documents.unwrap(content, limits.Budget())
    monkeypatch.setattr(documents, "_CHUNK", size)
    assert documents.unwrap(content, limits.Budget()) == whole


def test_a_filing_can_come_through_a_pipe():
    reading, writing = os.pipe()
    os.write(writing, gzip.compress(FILING))
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        assert parse(pipe).blocks == parse(FILING).blocks


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
def test_a_small_gzip_of_tiny_paragraphs_is_refused_within_700_mb(tmp_path):
    path = tmp_path / "tiny.htm.gz"
    path.write_bytes(gzip.compress(business("<p>a</p>" * 9_000_000), 1))
    capped = 'ulimit -v 700000; exec "$0" -m tieout parse "$1"'
    done = subprocess.run(
        ["sh", "-c", capped, sys.executable, path], capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert "which no real filing does" in done.stderr
