"""Which Items are compared, under what names, and how much a change in each matters."""

from dataclasses import dataclass

from tieout.core.forms import Theme

UPDATED_BY_EXCEPTION = frozenset({Theme.RISKS, Theme.LEGAL, Theme.MARKET_RISK})
"""An interim report need only say what has changed in these."""


@dataclass(frozen=True)
class _Subject:
    name: str
    weight: float


_SUBJECTS = {
    Theme.BUSINESS: _Subject("Business", 0.65),
    Theme.RISKS: _Subject("Risk Factors", 1.0),
    Theme.STAFF_COMMENTS: _Subject("Unresolved Staff Comments", 1.0),
    Theme.LEGAL: _Subject("Legal Proceedings", 0.9),
    Theme.DISCUSSION: _Subject("MD&A", 1.0),
    Theme.MARKET_RISK: _Subject("Market Risk", 0.65),
    Theme.STATEMENTS: _Subject("Notes to the Financial Statements", 0.6),
    Theme.ACCOUNTANTS: _Subject("Changes in and Disagreements with Accountants", 1.0),
    Theme.CONTROLS: _Subject("Controls and Procedures", 0.9),
}
_OTHER_WEIGHT = 0.4
_WEIGHTY_NOTE_WEIGHT = 0.85
_WEIGHTY_NOTES = (
    "contingenc",
    "commitment",
    "legal",
    "litigation",
    "debt",
    "borrowing",
    "accounting polic",
    "restate",
    "going concern",
    "subsequent event",
)


def lists_exhibits(theme: Theme, title: str) -> bool:
    """Until 2003 the list was Item 14, so the title counts too."""
    return theme is Theme.EXHIBITS or "exhibit" in title.lower()


def name(theme: Theme, title: str) -> str:
    known = _SUBJECTS.get(theme)
    return known.name if known else title


def weight(theme: Theme, note_title: str = "") -> float:
    if any(words in note_title.lower() for words in _WEIGHTY_NOTES):
        return _WEIGHTY_NOTE_WEIGHT
    known = _SUBJECTS.get(theme)
    return known.weight if known else _OTHER_WEIGHT
