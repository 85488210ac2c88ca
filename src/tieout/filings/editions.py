"""A filing as it reads today: the original with its amendments laid over it."""

from collections.abc import Iterable
from dataclasses import dataclass

from tieout.filings.models import Filing, FilingState, ItemOutline
from tieout.parsing.models import SectionStatus

# An amendment restates each Item that it amends in full (Rule 12b-15), so one that is far
# shorter than the original is a remark about the Item and not its replacement.
_SHORTEST_REPLACEMENT = 0.3


@dataclass(frozen=True)
class Edition:
    original: Filing
    amendments: tuple[Filing, ...] = ()

    def items(self) -> dict[str, tuple[Filing, ItemOutline]]:
        """Each Item, with the filing that states it last."""
        stated = {outline.item: (self.original, outline) for outline in self.original.outline}
        for amendment in self.amendments:
            for outline in amendment.outline:
                if outline.item not in stated or _replaces(outline, stated[outline.item][1]):
                    stated[outline.item] = (amendment, outline)
        return stated

    def before(self, amendment: Filing) -> "Edition":
        """How the filing read until that amendment."""
        return Edition(self.original, self.amendments[: self.amendments.index(amendment)])


def editions(filings: Iterable[Filing]) -> list[Edition]:
    """One company's stored filings, oldest first, each with its amendments.

    An amendment whose original is not stored stands as an edition of its own.
    """
    stored = [filing for filing in filings if filing.state is FilingState.STORED]
    stored.sort(key=lambda filing: (filing.filed, filing.is_amendment, filing.accession))
    groups: list[list[Filing]] = []
    for filing in stored:
        amended = (group for group in reversed(groups) if _amends(filing, group[0]))
        if group := next(amended, None):
            group.append(filing)
        else:
            groups.append([filing])
    return [Edition(original, tuple(amendments)) for original, *amendments in groups]


def _amends(amendment: Filing, original: Filing) -> bool:
    if not amendment.is_amendment or amendment.spec is not original.spec:
        return False
    if amendment.period_end and original.period_end:
        return amendment.period_end == original.period_end
    # With no period to go by, a periodic amendment belongs to the last report before it.
    return amendment.spec.is_periodic


def _replaces(amended: ItemOutline, earlier: ItemOutline) -> bool:
    if amended.status is not SectionStatus.FOUND:
        return False
    return amended.words >= _SHORTEST_REPLACEMENT * earlier.words
