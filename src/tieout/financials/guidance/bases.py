"""The basis of a target whose own words give none, from a footnote or from its section."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from tieout.core import metrics
from tieout.core.amounts.prose import amounts_in
from tieout.core.figures import GAAP, Origin
from tieout.financials.figures.terms import basis_in
from tieout.financials.guidance.models import Guided
from tieout.financials.prose import grammar, subjects
from tieout.financials.prose.grammar import SPECIAL_ITEMS
from tieout.financials.prose.subjects import EXCLUDING
from tieout.parsing.models import Block, ParsedFiling
from tieout.parsing.tables.structure.labels import without_marks
from tieout.text import sentences

_MARK = re.compile(r"\((\d|[a-z])\)|([*†‡]+)|(?<=[A-Za-z]{3}) ?(\d)(?= [a-z]|[,.:]? ?$)")
_FOOTNOTE = re.compile(r"(?:\((\d|[a-z])\)|([*†‡]+)|(\d)\.?)[ |]*(?=[A-Z“\"])")
_LEAVES_OUT = re.compile(rf"(?i)\bexclu(?:des?|ding)\b.*{SPECIAL_ITEMS.pattern}")
_RECONCILED = re.compile(r"(?i)(?:see|refer to|for an?)\b.*\b(?:reconcil|non.?gaap)")
_DECLARES = re.compile(
    r"(?i)\b(?:on an?|is an?|are|is|reflects?|refers? to) (?:as )?(?P<basis>non.?gaap|adjusted)\b"
    r"(?= basis| (?:financial )?(?:measures?|results|amounts|figures)| ?[.,(]| unless| except| and)"
)
_ALL_THAT_FOLLOWS = re.compile(
    rf"(?i){grammar.GUIDANCE.pattern}|\b(?:all|these|following|below|above)\b"
)
_EXCEPTING = re.compile(r"(?i)\b(?:except|exception of|other than)\b(?: for)?([^,.]*)")


class NotedBases:
    """For one filing."""

    def __init__(self, filing: ParsedFiling, targets: list[Guided]) -> None:
        self._filing = filing
        self._adjusted = {_measure(g) for g in targets if g.figure.basis != GAAP}

    def applied_to(self, guided: Guided) -> Guided:
        """Beside its adjusted twin, a plain target is the GAAP one whatever the notes say."""
        figure = guided.figure
        if guided.states_basis or _measure(guided) in self._adjusted:
            return guided
        assert figure.measure
        assert figure.source.block_id is not None
        block = self._filing.blocks[figure.source.block_id]
        notes = (self._footnote(mark, block) for mark in self._marks(guided, block))
        said = [_of_footnote(note, guided) for note in notes]
        over = [_of_footnote(self._footnote(mark, block), guided) for mark in _heading_marks(block)]
        over += (_declared(sentence, guided) for sentence in self._section(block))
        said += (subjects.supposed_basis(figure.measure.label, basis) for basis in over)
        basis = next(filter(None, said), GAAP)
        if basis == GAAP:
            return guided
        metric = subjects.on_basis(metrics.find(figure.measure.metric or ""), basis, "items")
        measure = replace(figure.measure, metric=metric.key if metric else None)
        return replace(guided, figure=replace(figure, measure=measure, basis=basis))

    def _marks(self, guided: Guided, block: Block) -> list[str]:
        """Those on its name or its value, and in a table those on its column."""
        source, measure = guided.figure.source, guided.figure.measure
        if source.cell is not None:
            return self._cell_marks.get((block.id, source.cell), [])
        assert source.characters
        assert measure
        start, end = source.characters
        name = block.text.lower().rfind(measure.label.split()[-1].lower(), 0, start)
        after = _MARK.match(block.text[end:].lstrip()) if name >= 0 else None
        marks = [*_MARK.finditer(block.text, name, start), *filter(None, [after])]
        return [mark[mark.lastindex or 0] for mark in marks] if name >= 0 else []

    @cached_property
    def _cell_marks(self) -> dict[tuple[int, int], list[str]]:
        return {
            (cell.block_id, cell.index): [
                *row.marks,
                *cell.marks,
                *without_marks(table.columns[cell.column].header)[1],
            ]
            for table in self._filing.tables
            for row in table.rows
            for cell in row.cells
        }

    def _footnote(self, mark: str, block: Block) -> str:
        for later in self._filing.blocks[block.id + 1 :]:
            if later.exhibit != block.exhibit:
                break
            if (opening := _FOOTNOTE.match(later.text)) and mark in opening.groups():
                return later.text[opening.end() :]
        return ""

    def _section(self, block: Block) -> Iterator[str]:
        """The sentences under the same heading, the nearest first. No footnote is one of them."""
        near = (
            other
            for other in self._filing.blocks
            if other.path == block.path and other.exhibit == block.exhibit and not other.cells
            if not _FOOTNOTE.match(other.text) or grammar.GUIDANCE.search(other.text)
        )
        for other in sorted(near, key=lambda other: abs(other.id - block.id)):
            yield from sentences.split(other.text) if _DECLARES.search(other.text) else ()


def without_echoes(targets: list[Guided]) -> list[Guided]:
    """A sentence that repeats an adjusted target's numbers, with no basis, gives no GAAP one."""
    adjusted = {(_measure(g), g.bounds.values) for g in targets if g.figure.basis != GAAP}

    def is_an_echo(guided: Guided) -> bool:
        is_supposed = guided.figure.basis == GAAP and not guided.states_basis
        is_said = guided.figure.source.origin is Origin.SENTENCE and guided.metric != "revenue"
        return is_supposed and is_said and (_measure(guided), guided.bounds.values) in adjusted

    return [guided for guided in targets if not is_an_echo(guided)]


def with_one_adjusted(targets: list[Guided]) -> Iterator[Guided]:
    """Beside the measure that the company calls adjusted, one "excluding items" is another."""
    named = {_measure(g) for g in targets if g.figure.basis not in (GAAP, EXCLUDING)}
    for guided in targets:
        figure = guided.figure
        if figure.basis == EXCLUDING and figure.measure and _measure(guided) in named:
            figure = replace(figure, measure=replace(figure.measure, metric=None))
        yield replace(guided, figure=figure)


def _heading_marks(block: Block) -> list[str]:
    marks = _MARK.finditer("".join(block.path[-1:]))
    return [mark[mark.lastindex or 0] for mark in marks]


def _measure(guided: Guided) -> tuple[object, ...]:
    key = (guided.metric or "").removesuffix("_adjusted")
    return key or guided.figure.measure, guided.figure.scope, guided.period


def _of_footnote(note: str, guided: Guided) -> str | None:
    """By its first sentence: "A non-GAAP measure", or "Excludes restructuring"."""
    said = next(iter(sentences.split(note)), "")
    if not _is_about(said, guided) and not _LEAVES_OUT.match(said):
        return None
    if _LEAVES_OUT.search(said):
        return basis_in(said) or EXCLUDING
    if _RECONCILED.match(said):
        return "non-GAAP"
    return None if _has_figures(said) else subjects.basis_named(said)


def _declared(sentence: str, guided: Guided) -> str | None:
    """As by "All guidance is on a non-GAAP basis", or "Margins and EPS are adjusted"."""
    said = _DECLARES.search(sentence)
    if said is None or _has_figures(sentence):
        return None
    subject = sentence[: said.start()]
    if basis_in(subject) or re.search(r"(?i)\b(?:both|also|certain|some|not)\b", subject):
        return None
    if (excepted := _EXCEPTING.search(sentence)) and _names(excepted[1], guided):
        return None
    subject = _EXCEPTING.sub("", subject)
    is_general = not metrics.mentions(subject) and _ALL_THAT_FOLLOWS.search(subject)
    return basis_in(said["basis"]) if is_general or _names(subject, guided) else None


def _has_figures(text: str) -> bool:
    """Its basis is then theirs."""
    return any(written.is_money or written.amount.is_rate for written in amounts_in(text))


def _is_about(text: str, guided: Guided) -> bool:
    return not metrics.mentions(text) or _names(text, guided)


def _names(text: str, guided: Guided) -> bool:
    keys = {found.metric.key.removesuffix("_adjusted") for found in metrics.mentions(text)}
    return guided.metric in keys
