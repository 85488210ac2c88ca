"""An Item while its lines are still being found."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tieout.core.forms import Theme
from tieout.parsing.items.catalog import Item
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import Note, Section, SectionStatus


@dataclass(slots=True, eq=False)
class ItemExtent:
    item: Item
    title: str
    ids: list[int] = field(default_factory=list)
    heading: int | None = None
    status: SectionStatus = SectionStatus.FOUND
    reason: str = ""
    is_placed: bool = False
    """Whether its lines were found through a reference, and not under its heading."""

    @property
    def lists_exhibits(self) -> bool:
        """Whatever is printed at the back of a filing falls under such an Item."""
        return "exhibit" in self.title.lower() or self.item.theme is Theme.EXHIBITS

    def size(self, lines: list[Line]) -> int:
        return sum([len(lines[index].text) for index in self.ids])

    def holds_any(self, notes: Sequence[Note]) -> bool:
        return not {note.block_ids[0] for note in notes if note.block_ids}.isdisjoint(self.ids)

    def doubt(self, reason: str) -> None:
        if self.status is SectionStatus.FOUND:
            self.status, self.reason = SectionStatus.UNCERTAIN, reason

    def point_away(self, reason: str) -> None:
        self.status, self.reason = SectionStatus.POINTER, reason

    def frozen(self) -> Section:
        return Section(self.item.id, self.title, self.status, tuple(self.ids), self.reason)


@dataclass(frozen=True, slots=True)
class Place:
    """The lines that a pointer means."""

    ids: Sequence[int]
    doubt: str = ""

    def added_size(self, draft: ItemExtent, lines: list[Line]) -> int:
        """How much text it has that the Item does not."""
        return sum(len(lines[index].text) for index in set(self.ids).difference(draft.ids))
