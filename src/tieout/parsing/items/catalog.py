"""A form's Items as the parser meets them: each knows the headings that are its own."""

import re
from dataclasses import dataclass
from functools import cache

from tieout.core.forms import FormSpec, Theme

_NOT_ALPHANUMERIC = bytes(code for code in range(256) if not bytes([code]).isalnum())
# What a heading has in it when it is about an Item without bearing its title.
_RELATED = {
    Theme.MARKET_RISK: "marketrisk|interestraterisk|financialriskmanagement",
    Theme.LEGAL: "legalproceedings|legalmatters|litigation",
    Theme.CONTROLS: "disclosurecontrols",
    Theme.EQUITY: "marketinformation|marketforour|purchasesofequity",
    Theme.STATEMENTS: "^reports?ofindependent|^[a-z]{0,18}consolidated(?:bal|sta|inc)",
    Theme.BUSINESS: "^about",
    Theme.CYBERSECURITY: "cybersecurity",
    Theme.SELECTED_DATA: "selectedfinancial|financialsummary",
    Theme.OFFICERS: "executiveofficers",
}
_MAJOR = (Theme.BUSINESS, Theme.RISKS, Theme.DISCUSSION, Theme.STATEMENTS)


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    id: str
    title: str
    opening: str
    """A pattern for how its titles begin, once `squashed`."""
    theme: Theme
    position: int
    may_recur: bool
    """Whether it is an event, which a filing may head once for each occurrence."""
    is_update: bool
    """Whether it may say only what has changed since the annual report."""
    is_major: bool
    """Whether it is always long, so that a few lines under its heading cannot be all of it."""

    @property
    def is_statements(self) -> bool:
        return self.theme is Theme.STATEMENTS

    @property
    def is_discussion(self) -> bool:
        return self.theme is Theme.DISCUSSION

    def is_titled(self, text: str) -> bool:
        return re.match(self.opening, squashed(text[:120])) is not None

    def is_named(self, text: str) -> bool:
        """Whether the text is its title, or the most of it, and nothing else."""
        words, title = squashed(text).removesuffix("mdanda"), squashed(self.title)
        words = re.sub(self._number, "", words)
        return words == title or (len(words) >= 19 and title.startswith(words))

    def is_numbered(self, text: str) -> bool:
        """Whether the text has its number in an unusual place, as in "Risk Factors (Item 1A)"."""
        words, count = re.subn(self._number, "", squashed(text))
        return count > 0 and self.is_titled(words)

    @property
    def _number(self) -> str:
        number = squashed(self.id.rpartition("-")[2])
        return f"^(?:item)?{number}|item{number}$"

    def is_headed(self, text: str) -> bool:
        """Whether the text opens with its title, with or without its number."""
        return self.is_titled(text) or (text[:4].lower() == "item" and self.is_numbered(text))

    def is_related(self, text: str) -> bool:
        related = _RELATED.get(self.theme)
        return self.is_headed(text) or bool(related and re.search(related, squashed(text)))

    def worded(self, printed: str) -> str:
        """The usual title, unless the filing's is about something else, as old ones can be."""
        words = squashed(printed)
        if not words or self.is_major or words[:6] == squashed(self.title)[:6]:
            return self.title
        return (
            printed[:200].capitalize()
            if printed.isupper() and printed[0].isalpha()
            else printed[:200]
        )


def squashed(text: str) -> str:
    """Letters and digits alone, so that spacing, case and punctuation do not matter."""
    return text.lower().replace("&", "and").encode().translate(None, _NOT_ALPHANUMERIC).decode()


@cache
def items_of(form: FormSpec) -> dict[str, Item]:
    is_update = form.updates is not None
    return {
        spec.id: Item(
            id=spec.id,
            title=spec.title,
            opening=spec.opening,
            theme=spec.theme,
            position=position,
            may_recur=form.is_current,
            is_update=is_update,
            is_major=spec.theme in _MAJOR and not (is_update and spec.theme is Theme.RISKS),
        )
        for position, spec in enumerate(form.items)
    }
