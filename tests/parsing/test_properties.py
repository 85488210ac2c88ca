"""What holds of any filing, tried on generated ones. The examples are the same on every run."""

import re
from contextlib import suppress
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parsing.layout.test_plaintext import TYPED
from tests.parsing.layouts import SIGNATURES, TITLES, annual_items, paged, statements
from tests.support.documents import document, fact, heading, item, markup, submission, table
from tieout.parsing import UnreadableFilingError, parse

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

# Each ¤ becomes a word that occurs nowhere else.
PIECES = [
    "<p>The ¤ rose, and ¤ fell.</p>",
    "<p>A sentence about ¤ that stops at the</p>",
    "<p>and ¤ goes on.</p>",
    "<p><b>The ¤.</b> It was <i>¤</i> this year, and so was every other thing.</p>",
    "<div>Some ¤<br>and ¤<div>Inner ¤</div>then ¤</div>",
    "<p>See Item 7 for ¤.</p>",
    "<ul><li>One ¤<li>Two ¤</ul>",
    "<pre>Typed ¤      12     13\nMore ¤       14     15</pre>",
    "<font size=2>Unclosed ¤<br>",
    f"<p>The ¤ was {fact('a:B', '5', '2024-12-31')}.</p>",
    heading("About ¤"),
    heading("Note 1. The ¤"),
    table(["•", "Listed ¤"]),
    table(["", ("Year ¤", 2)], ["Sales ¤", "$", "5"], ["Loss ¤", "(4", ")"]),
    table(["Left ¤", table(["Nested ¤", "1"], ["Again ¤", "2"])]),
    "<table><caption>Over ¤</caption>Stray ¤<tr><td rowspan=2>Tall ¤<td>A ¤<tr><td>B ¤</table>",
    "<td>Lost ¤</td><br>",
    "<hr>",
]
WORD = re.compile(r"zq[a-j]+")
bodies = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
reports = st.dictionaries(st.sampled_from(list(TITLES)), bodies, min_size=1)


def written(report):
    """The filing, and each Item's words."""
    words = ("zq" + "".join(chr(ord("a") + int(digit)) for digit in str(n)) for n in count())
    texts = {n: re.sub("¤", lambda _: next(words), report[n]) for n in TITLES if n in report}
    parts = (heading(f"Item {number}. {TITLES[number]}") + text for number, text in texts.items())
    return document("10-K", *parts), {number: WORD.findall(text) for number, text in texts.items()}


@seeded
@given(reports)
def test_text_is_conserved_in_order(report):
    content, words = written(report)
    read = WORD.findall(" ".join(block.text for block in parse(content).blocks))
    assert read == [word for of_item in words.values() for word in of_item]


@seeded
@given(reports)
def test_items_are_in_order_and_each_starts_once(report):
    content, words = written(report)
    filing = parse(content)
    numbers = [section.item for section in filing.sections]
    assert numbers == [number for number in TITLES if number in numbers]
    assert set(words) <= set(numbers)
    starts = [block.item for block in filing.blocks if block.level == 1]
    assert starts == list(words)


SAMPLES = [
    document("10-K", paged(annual_items(i7="See pages 2 to 3.")), "".join(PIECES), SIGNATURES),
    submission(("10-K", TYPED.encode()), ("EX-13", markup(statements()).encode())),
    document("8-K", item("2.02", "Results", "See the press release."), "".join(PIECES)),
]
DEBRIS = [b"", b"<", b"</table>", b"<table>", b"<td>", b"<pre>", b"<!--", b"\x00", b"\xff", b"&#0;"]
DEBRIS += [b"<p>Item 7.</p>", b"<p>PART II</p>", b"<p>Note 1.</p>", b"<PAGE>", b"</TEXT>", b"\n\n"]
cuts = st.tuples(st.floats(0, 1), st.integers(0, 3000), st.sampled_from(DEBRIS))


@settings(seeded, max_examples=250)
@given(st.sampled_from(SAMPLES), st.lists(cuts, min_size=1, max_size=6))
def test_mangled_input_gives_a_sound_filing_or_a_clear_error(content, damage):
    for place, length, debris in damage:
        start = int(place * len(content))
        content = content[:start] + debris + content[start + length :]
    with suppress(UnreadableFilingError):
        filing = parse(content)
        assert [block.id for block in filing.blocks] == list(range(len(filing.blocks)))
        assert all(block.text.strip() and block.text.isprintable() for block in filing.blocks)
        for part in (*filing.sections, *filing.notes):
            assert all(0 <= block_id < len(filing.blocks) for block_id in part.block_ids)
        assert all((s.status == "found") == (not s.reason) for s in filing.sections)
