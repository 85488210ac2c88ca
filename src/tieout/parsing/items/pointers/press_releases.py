"""Gives each press release in an 8-K to the Item that refers to it."""

import re
from itertools import groupby

from tieout.core.forms import Theme
from tieout.parsing.items.extent import ItemExtent
from tieout.parsing.layout.lines import Line

_FIRST_CLAIM = (Theme.RESULTS_RELEASE, Theme.FAIR_DISCLOSURE, Theme.OTHER_EVENTS)
_REFERENCE = re.compile(r"exhibits? (?:no\. )?99|(?:press|news|earnings) release", re.I)
_NO_RELEASE = (
    "It refers to a release in Exhibit 99, which is not in this file."
    " The filing's full submission .txt holds it."
)


def attach(lines: list[Line], drafts: list[ItemExtent]) -> bool:
    """Returns whether an Item refers to a release that is not among the lines."""
    texts = {d: " ".join(lines[i].text for i in d.ids) for d in drafts if not d.lists_exhibits}
    order = {theme: position for position, theme in enumerate(_FIRST_CLAIM)}
    claimants = sorted(
        (draft for draft, text in texts.items() if _REFERENCE.search(text)),
        key=lambda draft: order.get(draft.item.theme, len(order)),
    ) or [draft for draft in texts if draft.item.theme in order]
    if not claimants:
        return False
    if not lines[-1].exhibit:
        referring = [draft for draft in claimants if _REFERENCE.search(texts[draft])]
        for draft in referring:
            if draft.item.theme is Theme.RESULTS_RELEASE:
                draft.point_away(_NO_RELEASE)
        return bool(referring)
    for exhibit, ids in groupby(range(len(lines)), lambda index: lines[index].exhibit):
        if exhibit:
            number = re.compile(rf"\b{re.escape(exhibit.removeprefix('EX-'))}\b")
            next((d for d in claimants if number.search(texts[d])), claimants[0]).ids += ids
    return False
