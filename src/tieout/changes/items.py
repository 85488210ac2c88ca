"""Which Items are compared, under what names, and how much a change in each matters."""

from dataclasses import dataclass

RISK_FACTORS = "1A"
DISCUSSION = "7"
STATEMENTS = "8"

_QUARTERLY_ITEMS = {
    "I-1": STATEMENTS,
    "I-2": DISCUSSION,
    "I-3": "7A",
    "I-4": "9A",
    "II-1": "3",
    "II-1A": RISK_FACTORS,
    "II-2": "5",
    "II-5": "9B",
}
_EXHIBIT_LISTS = frozenset({"15", "16", "II-6", "9.01"})
UPDATED_BY_EXCEPTION = frozenset({RISK_FACTORS, "3", "7A"})
"""A 10-Q need only report what has changed in these."""
PROXY_ITEMS = frozenset({"10", "11", "12", "13", "14"})


@dataclass(frozen=True)
class _Subject:
    name: str
    weight: float


_SUBJECTS = {
    "1": _Subject("Business", 0.65),
    RISK_FACTORS: _Subject("Risk Factors", 1.0),
    "1B": _Subject("Unresolved Staff Comments", 1.0),
    "3": _Subject("Legal Proceedings", 0.9),
    DISCUSSION: _Subject("MD&A", 1.0),
    "7A": _Subject("Market Risk", 0.65),
    STATEMENTS: _Subject("Notes to the Financial Statements", 0.6),
    "9": _Subject("Changes in and Disagreements with Accountants", 1.0),
    "9A": _Subject("Controls and Procedures", 0.9),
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


def subject(item: str) -> str:
    """The 10-K's number for what an Item is about, so that `II-1A` meets `1A`."""
    return _QUARTERLY_ITEMS.get(item, item)


def lists_exhibits(item: str, title: str) -> bool:
    """Until 2003 the list was Item 14, so the title counts too."""
    return item in _EXHIBIT_LISTS or "exhibit" in title.lower()


def name(item: str, title: str) -> str:
    known = _SUBJECTS.get(subject(item))
    return known.name if known else title


def weight(item: str, note_title: str = "") -> float:
    if any(words in note_title.lower() for words in _WEIGHTY_NOTES):
        return _WEIGHTY_NOTE_WEIGHT
    known = _SUBJECTS.get(subject(item))
    return known.weight if known else _OTHER_WEIGHT
