"""What is shown of a piece's sources when a stage has a cap on its input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from tieout.parsing.models import BlockKind
from tieout.research.models import Stage, Subject
from tieout.research.writers.model.prompting import size_of
from tieout.research.writers.protocol import BEFORE, Assignment, Passage
from tieout.research.writers.quoting import ranking
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import excerpts
from tieout.research.writers.quoting.informativeness import is_boilerplate, substantive, worth
from tieout.research.writers.quoting.questions import QUESTIONS

_Unit = tuple[int, ...]
"""The positions of passages that are shown together or not at all."""


def most_informative(assignment: Assignment, characters: int) -> tuple[Passage, ...]:
    """The best passages that fit in so many characters, in their own order."""
    passages = assignment.passages
    kept: set[int] = set()
    for unit in _best_first(assignment):
        size = sum(size_of(passages[at]) for at in unit)
        if size <= characters:
            kept.update(unit)
            characters -= size
    return tuple(passage for at, passage in enumerate(passages) if at in kept)


def _best_first(assignment: Assignment) -> list[_Unit]:
    passages = assignment.passages
    if assignment.stage is Stage.SECTION:
        return list(dict.fromkeys(_by_worth(assignment)))
    if assignment.stage is Stage.CHANGE:
        return list(_edits(passages))
    if assignment.stage is Stage.ANSWER:
        return list(_blocks_and_tables(passages))
    return _piece_by_piece(passages)


def _by_worth(assignment: Assignment) -> Iterator[_Unit]:
    """The answers to an analyst's questions in turn with the tables, and then other prose."""
    passages, subject = assignment.passages, assignment.subject
    candidates = excerpts(passages)
    answers = []
    if subject in QUESTIONS and assignment.filing:
        answers = ranking.answers(
            subject, candidates, FilingContext(assignment.filing, assignment.facts)
        )
    tables = [unit for unit in _blocks_and_tables(passages) if _is_row(passages[unit[0]])]
    leading = tables if subject in (Subject.RESULTS, Subject.EARNINGS) else []
    for pair in zip_longest([(answer.position,) for answer in answers], leading):
        yield from filter(None, pair)
    for excerpt in sorted(substantive(candidates), key=lambda each: -worth(each.text)):
        yield (excerpt.position,)
    yield from tables
    prose = [
        at
        for at, passage in enumerate(passages)
        if passage.block and passage.block.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
    ]
    yield from ((at,) for at in sorted(prose, key=lambda at: is_boilerplate(passages[at].text)))


def _blocks_and_tables(passages: Sequence[Passage]) -> Iterator[_Unit]:
    def owner(at: int) -> object:
        block = passages[at].block
        return (passages[at].filing, block.table) if block and _is_row(passages[at]) else at

    return (tuple(run) for _, run in groupby(range(len(passages)), owner))


def _is_row(passage: Passage) -> bool:
    return passage.block is not None and passage.block.kind is BlockKind.TABLE_ROW


def _edits(sides: Sequence[Passage]) -> Iterator[_Unit]:
    """An edit's old text comes straight after its new."""
    for at, side in enumerate(sides):
        if side.context != BEFORE:
            has_old = at + 1 < len(sides) and sides[at + 1].context == BEFORE
            yield (at, at + 1) if has_old else (at,)


def _piece_by_piece(passages: Sequence[Passage]) -> list[_Unit]:
    """Lower claims come best first, so each piece gives its first before any gives its second."""
    seen: Counter[tuple[str, Subject]] = Counter()
    turns = []
    for passage in passages:
        turns.append(seen[passage.filing.accession, passage.subject])
        seen[passage.filing.accession, passage.subject] += 1
    return [(at,) for at in sorted(range(len(passages)), key=turns.__getitem__)]
