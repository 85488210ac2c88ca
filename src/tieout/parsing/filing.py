"""From a filing's bytes to its blocks, Items, notes and facts: the passes, in order."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from tieout.collector import collector_paused
from tieout.core.forms import BaseForm, is_amendment
from tieout.parsing import cover, documents, notes
from tieout.parsing.documents import Document
from tieout.parsing.items import doubts, locating, pointer_following, press_releases, sections
from tieout.parsing.layout import headings, html, pages, plaintext
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import CUT_SHORT, Block, Exhibit, Note, ParsedFiling
from tieout.parsing.tables import headers
from tieout.parsing.xbrl.inline import Instance

_EXHIBIT_OF = {BaseForm.ANNUAL: "EX-13", BaseForm.CURRENT: "EX-99"}
_NO_ITEMS = "No Items were found in it."


@collector_paused()
def parse(
    content: bytes, exhibits: Sequence[Exhibit] = (), *, form: str | None = None
) -> ParsedFiling:
    """Reads a filing's main document or its full submission. `form` is EDGAR's word for it.

    Raises `UnreadableFilingError`, with a message that says what the bytes are instead.
    """
    submission = documents.unwrap(content)
    main, *enclosed = submission.documents
    instance = Instance()
    lines = _read(main, instance, first_table=0)
    front = cover.read(lines, instance.cover, submission.header, (form or main.type).upper())
    base = cover.readable_form(front.form)
    lines, drafts = locating.find_items(lines, base, is_amendment(front.form))

    exhibit_type = _EXHIBIT_OF.get(base)
    attached = documents.exhibits_of(exhibit_type, enclosed, exhibits) if exhibit_type else []
    for document in attached:
        lines += _read_exhibit(document, instance, lines)
    if base is BaseForm.CURRENT:
        found_notes, is_wanted = [], press_releases.attach(lines, drafts)
    else:
        found_notes = notes.find(lines)
        locating.add_statements(drafts, base, found_notes)
        is_wanted = pointer_following.follow(lines, drafts, found_notes)
        doubts.of_missing(drafts)
        doubts.of_stubs(lines, drafts, found_notes)

    warnings = [] if drafts or is_amendment(front.form) else [_NO_ITEMS]
    if cut := [document for document in (main, *attached) if document.is_cut_short]:
        warnings.append(CUT_SHORT)
        doubts.of_last(lines, drafts, {"" if d is main else d.type for d in cut})
    headers.carry_over(lines)
    sections.assign(lines, drafts)
    blocks = _blocks(lines, found_notes)
    facts, faults = instance.facts()
    return ParsedFiling(
        cover=front,
        blocks=blocks,
        sections=tuple(draft.frozen() for draft in drafts),
        notes=tuple(found_notes),
        facts=facts,
        warnings=(*warnings, *faults),
        missing_exhibits=(exhibit_type,) if exhibit_type and is_wanted and not enclosed else (),
    )


def _read(document: Document, instance: Instance, first_table: int) -> list[Line]:
    if document.is_html:
        return pages.unpaginate(html.read(document.text, instance, first_table))
    return pages.unpaginate(plaintext.read(document.text, table=first_table))


def _read_exhibit(document: Document, instance: Instance, earlier: list[Line]) -> list[Line]:
    last_table = max((line.table or 0 for line in earlier), default=0)
    lines = headings.mark(_read(document, instance, last_table))
    for line in lines:
        line.exhibit = document.type
    return lines


def _blocks(lines: list[Line], found_notes: list[Note]) -> tuple[Block, ...]:
    note_of: dict[Line, Line] = {}
    for note in (note for note in found_notes if note.block_ids):
        title = lines[note.block_ids[0] - 1]
        title.make_heading(level=2)
        note_of |= dict.fromkeys(lines[note.block_ids[0] - 1 : note.block_ids[-1] + 1], title)
    for _, group in groupby(lines, lambda line: (line.item, line.exhibit, note_of.get(line))):
        headings.outline(list(group))
    for index, line in enumerate(lines):
        for number in line.numbers:
            number.block_id = index
    return tuple(Block(index, *_BLOCK_FIELDS(line)) for index, line in enumerate(lines))


_BLOCK_FIELDS = attrgetter(
    "kind",
    "text",
    "item",
    "path",
    "level",
    "table",
    "label",
    "cells",
    "exhibit",
    "indent",
    "raised",
)
