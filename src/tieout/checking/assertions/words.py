"""The words that say what a figure measures, and what each does in its phrase."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.tokens import (
    SentenceToken,
    SentenceTokenKind,
    term_of,
    tokens_of_label,
)

_SAID_BY_A_FIELD = (
    vocabulary.FUNCTION_WORDS
    | vocabulary.MOVEMENTS
    | vocabulary.FORECASTS - {"plan"}
    | vocabulary.SUPPOSITIONS
    | vocabulary.DENIALS
    | vocabulary.ASIDES
    | {"negative", "positive", "favorable", "unfavorable", "no", "may", "can"}
)
_NOT_MERE_ADVERBS = ("supply", "family", "assembly", "previously", "formerly")
_KINDS_OF_UNIT = ("segment", "unit", "division", "business", "total", "net")
_LIGHT_PHRASES = ("comprise", "companywide", "aftertax")
_LONGEST_EPITHET = 5


class WordUse(Enum):
    METRIC = auto()
    NAME = auto()
    """It has a capital or a digit that its place does not account for."""
    NOUN = auto()
    """It stands before a metric or after a preposition, and so narrows the measure."""
    VERB = auto()
    OTHER = auto()
    LIGHT = auto()


class Word(NamedTuple):
    term: str
    text: str
    use: WordUse


def words_in(tokens: Sequence[SentenceToken]) -> tuple[Word, ...]:
    return tuple(word for at in range(len(tokens)) for word in _words_at(tokens, at))


@lru_cache(maxsize=50_000)
def words_of(label: str) -> tuple[Word, ...]:
    """Of a label or a heading, in which a number is a name."""
    return words_in(tokens_of_label(label))


def is_verb(tokens: Sequence[SentenceToken], at: int) -> bool:
    """A past participle is an adjective where a noun phrase opens: "the deferred revenue"."""
    word = tokens[at].word
    if word in ("combined", "plan"):
        return False
    if word in vocabulary.AUXILIARIES or word in vocabulary.FORECASTS:
        return True
    if not word.endswith("ed") and word not in vocabulary.IRREGULAR_VERBS:
        return word in ("rose", "fell", "grew", "slid", "shrank", "sank", "bought back")
    before = tokens[at - 1] if at else None
    if before is None:
        return tokens[at].start > 0 and tokens[at].text.islower()
    opens = before.word in vocabulary.DETERMINERS or before.word in vocabulary.PREPOSITIONS
    return not (opens or before.text.endswith(("'s", "’s")))


def _words_at(tokens: Sequence[SentenceToken], at: int) -> Iterator[Word]:
    token = tokens[at]
    if token.piece is SentenceTokenKind.METRIC:
        yield from (Word(term, token.text, WordUse.METRIC) for term in token.terms)
    elif token.piece is SentenceTokenKind.WORD and token.word not in _SAID_BY_A_FIELD:
        yield Word(token.terms[0], token.text, _use(tokens, at))


def _use(tokens: Sequence[SentenceToken], at: int) -> WordUse:
    token = tokens[at]
    term = token.terms[0]
    if term.startswith("@"):
        return WordUse.METRIC
    is_adverb = token.word.endswith("ly") and token.word not in _NOT_MERE_ADVERBS
    is_light = token.word in _light_words() or term in map(term_of, _LIGHT_PHRASES)
    if token.word in ("left", "remained", "remains") and at and tokens[at - 1].amount:
        return WordUse.OTHER
    if is_light or is_adverb or _is_epithet(tokens, at) or len(token.word) == 1:
        return WordUse.LIGHT
    is_marked = not token.text[1:].islower() or token.text.endswith(("'s", "’s"))
    if is_marked or (token.start and token.text[0].isupper()):
        return WordUse.NAME
    if is_verb(tokens, at):
        return WordUse.VERB
    return WordUse.NOUN if _narrows(tokens, at) else WordUse.OTHER


def _is_epithet(tokens: Sequence[SentenceToken], at: int) -> bool:
    """Whether it only describes the company: "the retailer's", "The Dallas chip maker"."""
    if at and tokens[at - 1].word == "the" and re.fullmatch("[a-z]+['’]s", tokens[at].text):
        return True
    if tokens[0].text != "The" or at > _LONGEST_EPITHET:
        return False
    for end, token in enumerate(tokens[1 : _LONGEST_EPITHET + 1], 1):
        if token.word in vocabulary.EPITHETS and token.text.islower():
            is_subject = token.text.endswith("s") or (
                tokens[end + 1 :] and is_verb(tokens, end + 1)
            )
            return at <= end and bool(is_subject)
        is_joined = token.word == "and" or token.word not in vocabulary.FUNCTION_WORDS
        if token.piece is not SentenceTokenKind.WORD or not is_joined:
            break
    return False


def _narrows(tokens: Sequence[SentenceToken], at: int) -> bool:
    if tokens[at].word in vocabulary.COUNTING:
        return False
    following = next((t for t in tokens[at + 1 :] if t.word not in _KINDS_OF_UNIT), None)
    if (
        following
        and following.piece is SentenceTokenKind.METRIC
        and not tokens[at].word.endswith("ing")
    ):
        return True
    if following and following.text.isupper() and following.piece is SentenceTokenKind.WORD:
        return True  # Initials are a measure's name, as a metric is.
    if following and not tokens[at].start and is_verb(tokens, at + 1):
        return True
    if _follows_a_sum(tokens, at):
        return True
    if following and following.word == "," and _is_opening_remark(tokens[:at]):
        return False
    before = (token.word for token in reversed(tokens[:at]))
    opener = next((word for word in before if word not in vocabulary.DETERMINERS), "")
    return opener in ("of", "from", "for", "in", "per")


def _follows_a_sum(tokens: Sequence[SentenceToken], at: int) -> bool:
    """As the noun in "its $2 billion revolver" does, which says what the sum is."""
    is_owned = at > 1 and tokens[at - 2].word in ("its", "the", "our", "their")
    return bool(is_owned and (amount := tokens[at - 1].amount) and amount.is_money)


def _is_opening_remark(before: Sequence[SentenceToken]) -> bool:
    """Such as "For context," and "By way of comparison,"."""
    is_opening = bool(before) and not before[0].start and before[0].word in ("for", "by")
    return is_opening and all(token.piece is SentenceTokenKind.WORD for token in before)


@cache
def _light_words() -> frozenset[str]:
    """With their inflections. A stem would take in "contribution" with "contribute"."""
    words = vocabulary.LIGHT_WORDS
    stems = [stem for word in words for stem in (word, word[:-1], word + word[-1], word[:-1] + "i")]
    inflected = {stem + ending for stem in stems for ending in ("ed", "es", "ing")}
    nouns = {"operating", "remaining", "associates", "accounts", "notes", "rating", "booking"}
    nouns |= {"owned", "owns", "owed", "owes", "owing"}
    return frozenset((words | inflected | {word + "s" for word in words}) - nouns)
