"""From a filing's bytes to its blocks, Items, notes and facts."""

from collections.abc import Sequence
from itertools import groupby

from tieout.parsing import cover, documents, headings, html, items, notes, pages, plaintext
from tieout.parsing.models import Block, BlockKind, Exhibit, ParsedFiling, Section, SectionStatus
from tieout.parsing.xbrl import Instance


def _read(document, instance):
    lines = (
        html.read(document.text, instance) if document.is_html else plaintext.read(document.text)
    )
    return headings.mark(pages.unpaginate(lines))


def parse(
    content: bytes, exhibits: Sequence[Exhibit] = (), *, form: str | None = None
) -> ParsedFiling:
    submission = documents.unwrap(content)
    main = submission.documents[0]
    cover.refuse_other_pages(main.text)
    instance = Instance()
    lines = _read(main, instance)
    front = cover.read(lines, instance.cover, submission.header, form or main.type)
    base = cover.readable_form(front.form)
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
    return ParsedFiling(
        front, tuple(blocks), tuple(sections), tuple(notes.find(lines)), facts, tuple(warnings)
    )
