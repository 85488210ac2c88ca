"""Gathers what a writer may cite for one step of the plan."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from threading import RLock

from tieout.changes import store as changes
from tieout.changes.models import Topic
from tieout.core.forms import item_name
from tieout.db import Database
from tieout.filings import parses
from tieout.filings.models import Filing
from tieout.financials.figures import store as figures
from tieout.parsing.items.subheadings import from_its_lead
from tieout.parsing.models import ParsedFiling
from tieout.research import store
from tieout.research.facts.models import FactSheet
from tieout.research.facts.sheets import sheet_of
from tieout.research.models import Citation, Piece, Stage, Subject
from tieout.research.plan.pieces import Step
from tieout.research.plan.progress import Progress
from tieout.research.report import headings
from tieout.research.writers.protocol import ADDED, BEFORE, NOW, REMOVED, Assignment, Passage

_MOST_CLAIMS = {
    (Stage.SECTION, Subject.BUSINESS): 14,
    (Stage.SECTION, Subject.RESULTS): 12,
    (Stage.SECTION, Subject.RISKS): 8,
    (Stage.SECTION, Subject.LEGAL): 5,
    (Stage.SECTION, Subject.EARNINGS): 12,
    (Stage.SECTION, Subject.EVENT): 3,
    (Stage.CHANGE, Subject.CHANGE): 2,
    (Stage.FILING, Subject.OVERVIEW): 5,
    (Stage.COMPANY, Subject.BUSINESS): 14,
    (Stage.COMPANY, Subject.RESULTS): 26,
    (Stage.COMPANY, Subject.RISKS): 10,
    (Stage.COMPANY, Subject.LEGAL): 6,
    (Stage.COMPANY, Subject.OVERVIEW): 20,
    (Stage.INTRO, Subject.OVERVIEW): 6,
}
_MOST_CHANGES = 12
_READING = RLock()
"""A filing's Items start at once, and each would otherwise read its figures before any had."""
# Many companies describe their lawsuits in a note, and send the reader of the Item there.
_TO_A_NOTE = re.compile(r"(?i)\bnotes?\b|financial statements")
_LEGAL_NOTE = re.compile(r"legal|litigation|contingen", re.I)


@dataclass(frozen=True)
class Commission:
    """An assignment, with what the finished piece says of its origin."""

    assignment: Assignment
    made_from: tuple[str, ...]
    topic: Topic | None = None


def commission(db: Database, progress: Progress, step: Step) -> Commission:
    topic = None
    if step.filing and step.stage is Stage.SECTION:
        passages = tuple(_blocks(db, step))
        made_from = [f"{item_name(step.item)} of the {step.filing.label}"]
    elif step.filing and step.stage is Stage.CHANGE:
        filing = step.filing
        topic = db.run(changes.top_topics, filing.cik, filing.accession, step.position + 1)[-1]
        passages = tuple(_sides(progress, topic))
        compared = (filing.accession, *progress.comparisons[filing.accession].earlier)
        made_from = [f"the {progress.filings[accession].label}" for accession in compared]
    else:
        digests = [progress.written[need] for need in step.needs if need in progress.written]
        stored = db.run(store.pieces, digests)
        lower = [stored[digest] for digest in digests if stored[digest].claims]
        passages = tuple(passage for piece in lower for passage in _claims(progress, piece))
        made_from = [source for piece in lower for source in _sources(progress, step, piece)]
    assignment = Assignment(
        step.stage,
        step.subject,
        headings.title(topic.title) if topic else step.title,
        progress.company,
        step.filing,
        passages,
        _MOST_CLAIMS[step.stage, step.subject],
        partial(_parse, db),
        _facts(db, step, passages),
    )
    return Commission(assignment, tuple(dict.fromkeys(made_from)), topic)


def _parse(db: Database, parse_id: int) -> ParsedFiling:
    with _READING:
        return _loaded(db, parse_id)


@lru_cache(maxsize=4)
def _loaded(db: Database, parse_id: int) -> ParsedFiling:
    """A stored parse never changes, and a filing's Items are summarised one after another."""
    return db.run(parses.load, parse_id)


def _facts(db: Database, step: Step, passages: Sequence[Passage]) -> FactSheet:
    if step.stage is Stage.CHANGE or step.subject is Subject.EVENT:
        return FactSheet()
    reporting = [p.filing for p in passages if p.subject in (Subject.RESULTS, Subject.EARNINGS)]
    sheets = (_sheet(db, f) for f in ([step.filing] if step.filing else dict.fromkeys(reporting)))
    # A report has more than its release, so it wins when both are of one period.
    with _READING:
        dated = [sheet for sheet in sheets if sheet.facts]
    return max(dated, key=lambda s: (s.facts[0].period.end, len(s.facts)), default=FactSheet())


@lru_cache(maxsize=16)
def _sheet(db: Database, filing: Filing) -> FactSheet:
    assert filing.parse_id is not None
    return sheet_of(filing, _parse(db, filing.parse_id), db.run(figures.of_filings, [filing]))


def _blocks(db: Database, step: Step) -> Iterator[Passage]:
    filing = step.filing
    assert filing is not None
    assert filing.parse_id is not None
    parsed = _parse(db, filing.parse_id)
    section = parsed.section(step.item)
    blocks = from_its_lead(
        parsed.blocks_of(section) if section else [], filing.spec.item(step.item)
    )
    if step.subject is Subject.LEGAL and any(_TO_A_NOTE.search(block.text) for block in blocks):
        notes = (note for note in parsed.notes if _LEGAL_NOTE.search(note.title))
        blocks += (block for note in notes for block in parsed.blocks_of(note))
    for block in dict.fromkeys(blocks):
        citation = Citation(filing.accession, filing.parse_id, block.id, block.text)
        yield Passage(block.text, (citation,), " › ".join(block.path), filing, step.subject, block)


def _sides(progress: Progress, topic: Topic) -> Iterator[Passage]:
    """The topic's changes, most important first; an edit gives its new text and then its old."""
    for change in topic.reported[:_MOST_CHANGES]:
        names = (NOW, BEFORE) if change.new and change.old else (ADDED, REMOVED)
        for name, side in zip(names, (change.new, change.old), strict=True):
            if side and side.parse_id:
                citation = Citation(side.accession, side.parse_id, side.block_id, side.text)
                filing = progress.filings[side.accession]
                marks = tuple((start, end) for start, end in side.marks if start < end)
                yield Passage(side.text, (citation,), name, filing, Subject.CHANGE, changed=marks)


def _claims(progress: Progress, piece: Piece) -> Iterator[Passage]:
    for claim in piece.claims:
        filing = progress.filings[piece.accession or claim.citations[0].accession]
        change = f"{piece.remark} › {piece.title}" if piece.remark else ""
        context = " › ".join(filter(None, (filing.label, change, claim.topic)))
        passage = Passage(claim.text, claim.citations, context, filing, piece.subject)
        yield replace(passage, claim=claim, title=piece.title)


def _sources(progress: Progress, step: Step, piece: Piece) -> tuple[str, ...]:
    if piece.stage is Stage.SECTION and step.stage is not Stage.INTRO:
        return piece.made_from
    if piece.stage is Stage.CHANGE:
        return ("its changes",)
    about = (
        [piece.accession] if piece.accession else [c.citations[0].accession for c in piece.claims]
    )
    return tuple(f"the {progress.filings[accession].label}" for accession in about)
