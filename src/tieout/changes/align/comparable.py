"""The filings on each side of a comparison, and which of their Items can be set side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from tieout.changes import items
from tieout.changes.align import updates
from tieout.changes.models import ChangedText, ComparisonGap, Span
from tieout.core.forms import FormSpec, ItemSpec, Theme, form_spec, is_amendment
from tieout.parsing.models import Block, ParsedFiling, Section, SectionStatus

FULL_STATEMENT = 0.6
"""An Item in a 10-Q or an amendment that is shorter than this share of the last is an update."""

_OPENING_BLOCKS = 3


@dataclass(frozen=True, eq=False)
class ComparedFiling:
    parsed: ParsedFiling
    accession: str = ""
    parse_id: int | None = None
    subjects: frozenset[str] | None = None
    """The Items to take from it, or None for all. The rest is only searched for moved text."""

    @property
    def form(self) -> FormSpec:
        return form_spec(self.parsed.cover.form)

    @property
    def is_amendment(self) -> bool:
        return is_amendment(self.parsed.cover.form)

    def cite(self, block: Block, text: str, marks: tuple[Span, ...] = ()) -> ChangedText:
        return ChangedText(text, block.id, self.accession, self.parse_id, marks)


@dataclass(frozen=True)
class StatedItem:
    """An Item as one filing states it."""

    source: ComparedFiling
    section: Section

    @property
    def spec(self) -> ItemSpec:
        return self.source.form.item(self.section.item)

    @property
    def length(self) -> int:
        return sum(len(block.text) for block in self.source.parsed.blocks_of(self.section))

    @property
    def announces_update(self) -> bool:
        opening = self.source.parsed.blocks_of(self.section)[:_OPENING_BLOCKS]
        may_update = self.source.form.updates is not None
        return may_update and any(updates.announces_update(block.text) for block in opening)

    @property
    def label(self) -> str:
        title = items.name(self.spec.theme, self.section.title)
        return f"Item {self.section.item}" + (f" ({title})" if title else "")


@dataclass(frozen=True)
class ItemPair:
    old: tuple[StatedItem, ...]
    """Newest first: a 10-Q's updates lie over the 10-K. Empty when the Item itself is new."""
    new: StatedItem
    is_update: bool
    """The new filing does not state the Item in full, so what it leaves out still stands."""

    @property
    def subject(self) -> str:
        return self.new.spec.subject

    @property
    def lacks_baseline(self) -> bool:
        """Whether the earlier side has only updates too, so that a risk it lacks may not be new."""
        return (
            self.new.spec.theme is Theme.RISKS
            and self.new.source.form.updates is not None
            and all(statement.announces_update for statement in self.old)
        )


def pair_items(
    old: Sequence[ComparedFiling], new: Sequence[ComparedFiling]
) -> tuple[list[ItemPair], list[ComparisonGap]]:
    earlier, later = _statements(old), _statements(new)
    is_like_for_like = any(s.form is new[0].form and not s.is_amendment for s in old)
    pairs: list[ItemPair] = []
    gaps: list[ComparisonGap] = []
    supplied: list[str] = []
    for subject, (statement, *_) in later.items():
        before = earlier.get(subject, [])
        readable = tuple(each for each in before if _is_found(each))
        if _is_found(statement) and (readable or (is_like_for_like and not before)):
            pairs.append(ItemPair(readable, statement, _is_update(readable, statement)))
        elif not statement.spec.is_left_to_proxy or readable:
            gaps.append(_not_compared(statement, _obstacle(before, statement)))
        elif _is_found(statement):
            supplied.append(statement.section.item)
    gaps += filter(None, map(_partly_compared, pairs))
    if supplied:
        gaps.append(_supplied(supplied))
    if new[0].is_amendment and not later:
        gaps.append(
            ComparisonGap("", "The amendment restates no narrative Item, so all stand as filed.")
        )
    if is_like_for_like and not new[0].is_amendment:
        absent = (stated[0] for subject, stated in earlier.items() if subject not in later)
        gaps += [_not_compared(each, "It was not found in the new filing.") for each in absent]
    return pairs, gaps


def _statements(sources: Sequence[ComparedFiling]) -> dict[str, list[StatedItem]]:
    stated: dict[str, list[StatedItem]] = {}
    for source in sources:
        for section in _narrative_sections(source):
            subject = source.form.item(section.item).subject
            if source.subjects is None or subject in source.subjects:
                stated.setdefault(subject, []).append(StatedItem(source, section))
    return stated


def _narrative_sections(source: ComparedFiling) -> list[Section]:
    """The notes stand for the financial statements, wherever the filing puts them."""
    parsed, form = source.parsed, source.form
    sections = {
        section.item: section
        for section in parsed.sections
        if not items.lists_exhibits(form.item(section.item).theme, section.title)
    }
    if parsed.notes and (statements := form.item_about(Theme.STATEMENTS)):
        block_ids = tuple(block_id for note in parsed.notes for block_id in note.block_ids)
        sections[statements.id] = Section(statements.id, "", SectionStatus.FOUND, block_ids)
    return list(sections.values())


def _is_found(statement: StatedItem) -> bool:
    return statement.section.status is SectionStatus.FOUND


def _is_update(old: Sequence[StatedItem], new: StatedItem) -> bool:
    if not old:
        return False
    is_short = new.length < FULL_STATEMENT * max(each.length for each in old)
    if new.source.is_amendment:
        return is_short or new.spec.is_left_to_proxy
    if new.source.form.updates is None:
        return False
    theme = new.spec.theme
    if theme is Theme.RISKS:
        return is_short or new.announces_update
    is_by_exception = theme in items.UPDATED_BY_EXCEPTION and is_short and new.announces_update
    return is_by_exception or old[0].source.form is new.source.form.updates


def _obstacle(old: Sequence[StatedItem], new: StatedItem) -> str:
    if _is_found(new) and not old:
        return "There is no earlier statement of it."
    side, section = ("earlier", old[0].section) if _is_found(new) else ("new", new.section)
    state = "points elsewhere" if section.status is SectionStatus.POINTER else "is uncertain"
    return f"In the {side} filing it {state}. {section.reason}".strip()


def _not_compared(statement: StatedItem, why: str) -> ComparisonGap:
    return ComparisonGap(statement.section.item, f"{statement.label} was not compared. {why}")


def _partly_compared(pair: ItemPair) -> ComparisonGap | None:
    if pair.lacks_baseline:
        why = "was not stated in full before, so what shows as added may be in the last 10-K"
    elif pair.is_update and not pair.new.spec.is_left_to_proxy:
        why = "is only an update, so what it leaves out is not counted as removed"
    else:
        return None
    return ComparisonGap(pair.new.section.item, f"{pair.new.label} {why}.")


def _supplied(numbers: Sequence[str]) -> ComparisonGap:
    """Part III is commonly left to the proxy statement, or to an amendment."""
    named = f"Item{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
    return ComparisonGap(
        "", f"Part III ({named}) is given in full, and the earlier filing had no text for it."
    )
