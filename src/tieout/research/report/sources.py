"""The passages that a page cites, kept with it so that it can be read without the store."""

import re
from urllib.parse import quote

from tieout.core.forms import item_name
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import LOCAL_PREFIX, Filing
from tieout.parsing.models import Block, BlockKind
from tieout.research.report.models import Report, Source

_LONGEST_HEADING = 80
_WORDS_TO_FIND = 8
_OF_THE_AUDITOR = re.compile(
    r"(?i)limitations of internal control|critical audit|in (?:our|the) audit"
)
"""The last heading of an auditor's report runs on over statements whose titles are plain text."""


def sources(conn: Connection, report: Report) -> tuple[Source, ...]:
    citations = list(report.citations())
    quotes: dict[tuple[str, int, int], list[str]] = {}
    for c in citations:
        quotes.setdefault((c.accession, c.parse_id, c.block_id), []).append(c.quote)
    blocks = parses.blocks(conn, {(c.parse_id, c.block_id) for c in citations})
    found = []
    for number, ((accession, parse_id, block_id), quoted) in enumerate(quotes.items(), 1):
        filing, block = report.filing(accession), blocks[parse_id, block_id]
        place, url = _place(filing, block), sec_url(filing, block, quoted[0])
        distinct = tuple(dict.fromkeys(quoted))
        found.append(
            Source(number, accession, block_id, parse_id, place, block.text, distinct, url)
        )
    return tuple(found)


def _place(filing: Filing, block: Block) -> str:
    heading = next((h for h in reversed(block.path) if len(h) <= _LONGEST_HEADING), "")
    if block.kind is BlockKind.TABLE_ROW and _OF_THE_AUDITOR.search(heading):
        heading = ""
    names = (filing.label, block.exhibit, block.item and item_name(block.item), heading)
    return ", ".join(filter(None, names))


def sec_url(filing: Filing, block: Block, quoted: str) -> str:
    """Of the SEC's copy. Where it can, it makes a browser scroll to the passage."""
    if filing.accession.startswith(LOCAL_PREFIX):
        return filing.sec_url
    if block.exhibit or not filing.document:
        return f"{filing.sec_url.rpartition('/')[0]}/{filing.accession}-index.htm"
    text = block.label if block.kind is BlockKind.TABLE_ROW else quoted
    # In a text fragment a hyphen is syntax, and `quote` leaves it alone.
    start = quote(" ".join(text.split()[:_WORDS_TO_FIND]), safe="").replace("-", "%2D")
    return f"{filing.sec_url}#:~:text={start}" if start else filing.sec_url
