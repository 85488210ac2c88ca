"""From a filing's bytes to its blocks, Items, notes and facts."""

import gzip
import re
from collections.abc import Sequence
from itertools import groupby

from tieout.parsing import headings, html, items, notes, pages
from tieout.parsing.errors import UnreadableFilingError
from tieout.parsing.forms import base_form
from tieout.parsing.models import (
    Block,
    BlockKind,
    Cover,
    Exhibit,
    ParsedFiling,
    Section,
    SectionStatus,
)
from tieout.parsing.xbrl import Instance


def parse(
    content: bytes, exhibits: Sequence[Exhibit] = (), *, form: str | None = None
) -> ParsedFiling:
    if content[:2] == b"\x1f\x8b":
        content = gzip.decompress(content)
    text = content.decode(errors="replace")
    if (
        document := re.search(r"<TEXT>(.*?)</TEXT>", text, re.S)
        if "<DOCUMENT>" in text[:9000]
        else None
    ):
        text = document[1]
    instance = Instance()
    lines = headings.mark(pages.unpaginate(html.read(text, instance)))
    named = re.search(
        r"FORM ((?:10-[KQ]|8-K)(?:/A)?)", " ".join(line.text for line in lines[:60]), re.I
    )
    dei = {name: values[0] for name, values in instance.cover.items()}
    form = form or dei.get("DocumentType") or (named[1].upper() if named else "")
    base = base_form(form)
    if base is None:
        raise UnreadableFilingError("It is not a 10-K, 10-Q or 8-K.")
    chosen = items.choose(items.candidates(lines, base), base)
    sections = []
    for heading, end in zip(chosen, [*(h.index for h in chosen[1:]), len(lines)], strict=False):
        end = next((i for i in range(heading.index + 1, end) if items.is_divider(lines[i])), end)
        lines[heading.index].kind, lines[heading.index].level = BlockKind.HEADING, 1
        for line in lines[heading.index : end]:
            line.item = heading.items[0].id
        ids = tuple(range(heading.index + 1, end))
        sections += [
            Section(item.id, item.title, SectionStatus.FOUND, ids) for item in heading.items
        ]
    for _, group in groupby(lines, lambda line: line.item):
        headings.outline(list(group))
    blocks = []
    for i, x in enumerate(lines):
        blocks.append(Block(i, x.kind, x.text, x.item, x.path, x.level, x.table, x.label, x.cells))
        for number in x.numbers:
            number.block_id = i
    facts, warnings = instance.facts()
    from datetime import datetime

    try:
        end_date = datetime.strptime(
            dei.get("DocumentPeriodEndDate", "").replace(" ,", ","), "%B %d, %Y"
        ).date()
    except ValueError:
        end_date = None
    year = dei.get("DocumentFiscalYearFocus")
    cover = Cover(
        form,
        dei.get("EntityRegistrantName"),
        int(dei.get("EntityCentralIndexKey", 0)) or None,
        period_end=end_date,
        fiscal_year=int(year) if year else None,
        fiscal_period=dei.get("DocumentFiscalPeriodFocus"),
    )
    return ParsedFiling(
        cover, tuple(blocks), tuple(sections), tuple(notes.find(lines)), facts, tuple(warnings)
    )
