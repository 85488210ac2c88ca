"""The kinds of tick that a figure can earn."""

from enum import StrEnum


class TickKind(StrEnum):
    """What a tick rests on."""

    TAGGED = "tagged"
    TABLE = "table"
    SENTENCE = "sentence"
    DERIVED = "derived"
    QUOTED = "quoted"
    """The words are the filing's own, and nothing else was checked."""
    MODEL = "model"
    """Code matched the value and the fields, and a model the words."""

    @property
    def in_words(self) -> str:
        return _TICKS_IN_WORDS[self]


_TICKS_IN_WORDS = {
    TickKind.TAGGED: "Ties out to a tagged fact",
    TickKind.TABLE: "Ties out to a table",
    TickKind.SENTENCE: "Ties out to a sentence",
    TickKind.DERIVED: "Derived from the filing’s figures",
    TickKind.QUOTED: "Quoted as written",
    TickKind.MODEL: "Matched to the filing by a model",
}
