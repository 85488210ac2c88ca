"""From a filing's bytes to its blocks, Items, notes and facts: the passes, in order."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter

from tieout.parsing import (
    cover,
    crossref,
    documents,
    following,
    headings,
    html,
    items,
    notes,
    pages,
    plaintext,
    releases,
    sections,
    titles,
)
from tieout.parsing.documents import Document
from tieout.parsing.drafts import Draft
from tieout.parsing.forms import BaseForm, is_amendment
from tieout.parsing.lines import Line
from tieout.parsing.models import Block, BlockKind, Exhibit, Note, ParsedFiling
from tieout.parsing.xbrl import Instance

_EXHIBIT_OF = {BaseForm.ANNUAL: "EX-13", BaseForm.CURRENT: "EX-99"}
_CUT_SHORT = "The file ends before the filing does, so text may be missing. Download it again."
_NO_ITEMS = "No Items were found in it."
_FEWEST_HEADINGS = 5


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A parse makes many objects that it keeps, which Python's collector would walk again and again."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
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
    lines, drafts = _find_items(lines, base, is_amendment(front.form))

    exhibit_type = _EXHIBIT_OF.get(base)
    attached = documents.exhibits_of(exhibit_type, enclosed, exhibits) if exhibit_type else []
    for document in attached:
        lines += _read_exhibit(document, instance, lines)
    if base is BaseForm.CURRENT:
        found_notes, is_wanted = [], releases.attach(lines, drafts)
    else:
        found_notes = notes.find(lines)
        is_wanted = following.follow(lines, drafts, found_notes)

    warnings = [] if drafts or is_amendment(front.form) else [_NO_ITEMS]
    if cut := [document for document in (main, *attached) if document.is_cut_short]:
        warnings.append(_CUT_SHORT)
        sections.doubt_last(lines, drafts, {"" if d is main else d.type for d in cut})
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


def _find_items(lines: list[Line], form: BaseForm, amends: bool) -> tuple[list[Line], list[Draft]]:
    """Through Item headings, or else an index, or else titles. Some lines are split or joined."""
    candidates = items.candidates(lines, form)
    chosen = items.choose(candidates)
    is_whole_report = form is not BaseForm.CURRENT and not amends
    if (
        form is not BaseForm.CURRENT
        and len(chosen) < _FEWEST_HEADINGS
        and not any(h.items[0].is_discussion for h in chosen)
    ):
        marked = headings.mark(lines)
        if (is_whole_report or not chosen) and (entries := crossref.index_of(marked, form)):
            return marked, crossref.locate(marked, entries)
        if is_whole_report and not chosen:
            return marked, crossref.by_title(marked, form)
        lines, candidates = marked, items.candidates(marked, form)
        chosen = items.choose(candidates)
    rivals = [(lines[h.index], h.items[0]) for h in candidates if h not in chosen and h.is_strong]
    lines = titles.settle(lines, chosen)
    own_lines = [lines[heading.index] for heading in chosen]
    lines = headings.mark(lines)
    positions = {line: index for index, line in enumerate(lines) if line.level == 1}
    for heading, line in zip(chosen, own_lines, strict=True):
        heading.index = positions[line]
    listed = (
        {item for h in candidates if h.is_listed for item in h.items} if is_whole_report else set()
    )
    if is_whole_report and chosen:
        chosen = sections.add_unnumbered(lines, chosen, form, listed)
    drafts = sections.divide(lines, chosen, amends)
    sections.doubt_repeats(lines, drafts, rivals)
    sections.doubt_missing(drafts, listed)
    return lines, drafts


def _blocks(lines: list[Line], found_notes: list[Note]) -> tuple[Block, ...]:
    note_of = {}
    for note in (note for note in found_notes if note.block_ids):
        title = lines[note.block_ids[0] - 1]
        title.kind, title.level, title.table, title.label, title.cells = (
            BlockKind.HEADING,
            2,
            None,
            "",
            (),
        )
        note_of |= dict.fromkeys(lines[note.block_ids[0] - 1 : note.block_ids[-1] + 1], title)
    for _, group in groupby(lines, lambda line: (line.item, line.exhibit, note_of.get(line))):
        headings.outline(list(group))
    for index, line in enumerate(lines):
        for number in line.numbers:
            number.block_id = index
    return tuple(Block(index, *_BLOCK_FIELDS(line)) for index, line in enumerate(lines))


_BLOCK_FIELDS = attrgetter(
    "kind", "text", "item", "path", "level", "table", "label", "cells", "exhibit"
)
