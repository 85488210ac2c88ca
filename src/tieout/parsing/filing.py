"""From a filing's bytes to its blocks, Items, notes and facts: the passes, in order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import BinaryIO

from tieout.collector import collector_paused
from tieout.core.forms import FormSpec, Theme, form_spec, is_amendment
from tieout.parsing import cover, documents, limits
from tieout.parsing.currency import reporting_currency
from tieout.parsing.documents import TEXT_DOCUMENTS, Document
from tieout.parsing.items import doubts, sections
from tieout.parsing.items.readers import READERS
from tieout.parsing.layout import extracts, headings, html, pages, plaintext
from tieout.parsing.layout.lines import Line
from tieout.parsing.limits import Budget
from tieout.parsing.models import CUT_SHORT, Block, Cover, Exhibit, Note, ParsedFiling
from tieout.parsing.ownership import reading as ownership
from tieout.parsing.ownership.xml import is_ownership
from tieout.parsing.tables import headers
from tieout.parsing.xbrl.inline import Instance

DATA_READERS = {"ownership": ownership.parse}
"""For forms that are filed as data. Each takes the main document and the submission's header."""
_NO_ITEMS = "No Items were found in it."


@collector_paused()
def parse(
    content: bytes | BinaryIO, exhibits: Sequence[Exhibit] = (), *, form: str | None = None
) -> ParsedFiling:
    """Reads a filing's main document or its full submission. `form` is EDGAR's word for it.

    Raises `UnreadableFilingError`, with a message that says what the bytes are instead.
    """
    instance, budget = Instance(), Budget()
    submission = documents.unwrap(content, budget)
    main, *enclosed = submission.documents
    reader = "ownership" if is_ownership(main.text) else form_spec(form or main.type).reader
    if reader in DATA_READERS:
        return DATA_READERS[reader](main.text, submission.header)
    lines = _read(main, instance, budget, first_table=0)
    named = form or submission.header.get("CONFORMED SUBMISSION TYPE") or main.type
    front = cover.read(lines, instance.cover, submission.header, named.upper())
    if cover.is_release(front.form) and not form:
        return _lone_release(lines, front, main)
    spec, amends = cover.readable_form(front.form), is_amendment(front.form)

    exhibit_types = tuple(exhibit.type for exhibit in spec.exhibits)
    attached = [
        d for kind in exhibit_types for d in documents.exhibits_of(kind, enclosed, exhibits, budget)
    ]
    exhibit_lines = _read_exhibits(attached, instance, budget, lines)
    division = READERS[spec.reader](lines, exhibit_lines, spec, amends)
    lines, drafts, found_notes = division.lines, division.drafts, division.notes

    warnings = [_NO_ITEMS] if spec.has_numbered_items and not (drafts or amends) else []
    if cut := [document for document in (main, *attached) if document.is_cut_short]:
        warnings.append(CUT_SHORT)
        doubts.of_last(lines, drafts, {"" if d is main else d.type for d in cut})
    headers.carry_over(lines)
    sections.assign(lines, drafts)
    doubts.of_blanks(drafts)
    if spec.is_periodic:
        doubts.of_overlaps(lines, drafts)
        doubts.of_proportions(lines, drafts)
    blocks = _blocks(lines, found_notes, spec)
    facts, faults = instance.facts()
    if spec.is_foreign:
        front = replace(front, currency=reporting_currency(facts, blocks))
    return ParsedFiling(
        cover=front,
        blocks=blocks,
        sections=tuple(draft.frozen() for draft in drafts),
        notes=tuple(found_notes),
        facts=facts,
        warnings=(*warnings, *faults),
        missing_exhibits=exhibit_types if division.lacks_exhibits and not enclosed else (),
    )


def _lone_release(lines: list[Line], front: Cover, document: Document) -> ParsedFiling:
    """An exhibit without the report that it was attached to has no Items."""
    lines = headings.mark(lines)
    for line in lines:
        line.exhibit = front.form
    headers.carry_over(lines)
    return ParsedFiling(
        cover=Cover(form=front.form, company=front.company, cik=front.cik, filed=front.filed),
        blocks=_blocks(lines, [], form_spec(front.form)),
        sections=(),
        warnings=(CUT_SHORT,) if document.is_cut_short else (),
    )


def _read(document: Document, instance: Instance, budget: Budget, first_table: int) -> list[Line]:
    if document.is_html:
        lines = html.read(document.text, instance, budget, first_table)
    elif document.type in TEXT_DOCUMENTS:
        budget.spend(limits.CHARACTERS, len(document.text))
        lines = extracts.read(document.text, budget)
    else:
        budget.spend(limits.CHARACTERS, len(document.text))
        lines = plaintext.read(document.text, budget, table=first_table)
    budget.spend_on_blocks([line.text for line in lines])
    return pages.unpaginate(lines)


def _read_exhibits(
    attached: list[Document], instance: Instance, budget: Budget, main: list[Line]
) -> list[Line]:
    found: list[Line] = []
    lines, last_table = main, 0
    for document in attached:
        last_table = max([last_table, *(line.table or 0 for line in lines)])
        lines = headings.mark(_read(document, instance, budget, last_table))
        for line in lines:
            line.exhibit = document.type
        found += lines
    return found


def _blocks(lines: list[Line], found_notes: list[Note], form: FormSpec) -> tuple[Block, ...]:
    note_of: dict[Line, Line] = {}
    for note in (note for note in found_notes if note.block_ids):
        first = note.block_ids[0] - bool(note.title)
        if note.title:
            lines[first].make_heading(level=2)
        note_of |= dict.fromkeys(lines[first : note.block_ids[-1] + 1], lines[first])
    parts = groupby(lines, lambda line: (line.item, line.exhibit, note_of.get(line)))
    for (item, *_), group in parts:
        headings.outline(list(group), lists_risks=form.item(item).theme is Theme.RISKS)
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
