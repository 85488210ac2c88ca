"""Cuts a sentence into what happened, what caused it and what worked against it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from tieout.text.direction import BETTER, LESS, MORE, WORSE
from tieout.text.modality import CAUSE, OFFSET
from tieout.text.words import STOP_WORDS, plain_words, stem, word_set

_MOVING = MORE | LESS | BETTER | WORSE
_OF_TIME = word_set(
    """
    year years quarter quarters quarterly month months period fiscal first second third fourth half
    ago earlier prior last sequentially sequential annual full ended date three six nine
    """
)
_FRAMING = word_set(
    """
    over about more most some company compared primarily mainly largely chiefly mostly partly
    partially main filing reported said says states management million billion thousand percent
    approximately now latest both
    """
)
_NO_TERM = STOP_WORDS | _MOVING | _OF_TIME | _FRAMING
_MORE_IS_BETTER = frozenset(map(stem, ("margin", "income", "earnings", "profit", "revenue")))
_SYNONYMS = {"sales": "revenue", "guidance": "outlook", "targets": "outlook", "costs": "expense"}

_ANY_MOVING = "|".join(sorted(_MOVING))
_VERB = r"(?:rose|fell|grew|increased|decreased|declined|was|were|is|are|has|have|had|expects?)"
_JOINT = re.compile(
    rf"\b(?P<offset>{OFFSET})\b"
    r"|\b(?P<effect>drove|drives?|driving|led to|leading to|result(?:ed|ing|s) in|caus(?:ed|ing)"
    r"(?! by)|contribut\w+ to|(?:lifted|boosted|pushed)(?! (?:by|its|our))"
    r"|(?:was|were|is|are) (?:the|a) (?:\w+ )?(?:drivers?|reasons?|causes?))\b"
    rf"|(?P<cause>{CAUSE}|\b(?:thanks to|owing to|(?:helped|aided|caused|lifted|boosted) by"
    rf"|on the back of|(?:stem\w*|came) (?:\w+ )?from|(?:on|amid)(?= (?:{_ANY_MOVING})\b)"
    r"|(?<!such )(?<!well )as(?! (?:of|well|an?|compared|part|to|much|many|long|\w+ed)\b))\b)"
    r"|(?P<main>[;:](?= (?!and|partly|partially))|\b(?:but|while|whereas|although|though|however)\b"
    rf"|, (?:which|where)\b|\band(?= (?:we|it|does|do|did|has|have|expects?)\b)"
    rf"|, and(?= (?:[^\s,]+ ){{1,5}}{_VERB}\b))",
    re.IGNORECASE,
)
_PHRASE = re.compile(r",|;| and | with | as well as ")
# A hyphen or a following "to" makes another word of it: "write-down", "up to".
_WORD = re.compile(r"(?:makes?|made|set|end(?:s|ed)?) up\b|up to\b|cuts? against\b|[^\W\d_][\w-]+")


class Role(Enum):
    MAIN = auto()
    CAUSE = auto()
    OFFSET = auto()


@dataclass(frozen=True)
class Movement:
    """A word such as "higher" or "fell", and what it is said of."""

    word: str
    terms: frozenset[str]
    times: frozenset[str]
    """Its words for a period, which tell apart two movements of one thing."""

    @property
    def sign(self) -> int:
        return 1 if self.word in MORE | BETTER else -1

    @property
    def is_of_worth(self) -> bool:
        """Better or worse, which may be either more or less."""
        is_of_profit = not self.terms.isdisjoint(_MORE_IS_BETTER)
        return self.word in BETTER | WORSE and not is_of_profit


@dataclass(frozen=True)
class Proposition:
    text: str
    start: int
    role: Role

    @cached_property
    def terms(self) -> frozenset[str]:
        return terms_of(self.text)

    @cached_property
    def movements(self) -> tuple[Movement, ...]:
        return tuple(_movements(self.text))


def terms_of(text: str) -> frozenset[str]:
    """The stems that say what a text is about, without direction, time or framing."""
    return frozenset(stem(_SYNONYMS.get(w, w)) for w in plain_words(text) if w not in _NO_TERM)


def clauses_of(sentence: str) -> list[Proposition]:
    found: list[Proposition] = []
    start, role = 0, Role.MAIN
    for joint in (*_JOINT.finditer(sentence), None):
        text = sentence[start : joint.start() if joint else None]
        # "Despite lower prices, revenue rose" comes back to its main clause at the comma.
        if role is not Role.MAIN and not any(c.terms for c in found) and ", " in text:
            opening, _, text = text.partition(", ")
            found.append(Proposition(opening, start, role))
            start, role = start + len(opening) + 2, Role.MAIN
        found.append(Proposition(text, start, role))
        if joint is None:
            break
        if joint["effect"] and role is Role.MAIN:
            found[-1] = replace(found[-1], role=Role.CAUSE)
            role = Role.MAIN
        elif joint["offset"] or joint["main"]:
            role = Role.OFFSET if joint["offset"] else Role.MAIN
        elif role is Role.MAIN:  # The reason for an offset is still part of the offset.
            role = Role.CAUSE
        start = joint.end()
    return [clause for clause in found if clause.text.strip(" ,.")]


def statements_of(sentence: str) -> list[str]:
    """Its main clauses, each with its own causes and offsets."""
    cuts = [joint.span() for joint in _JOINT.finditer(sentence) if joint["main"]]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), None]
    parts = (sentence[start:end].strip(" ,") for start, end in zip(starts, ends, strict=True))
    return [part for part in parts if terms_of(part)]


def _movements(text: str) -> Iterator[Movement]:
    """A word goes with the direction before it in its phrase, or else with the first after."""
    waiting: list[str] | None = []
    for phrase in _PHRASE.split(text.lower()):
        words = _WORD.findall(phrase)
        marks = [at for at, word in enumerate(words) if word in _MOVING]
        if not marks:
            if waiting is not None:  # "Revenue and margin rose"
                waiting += words
            continue
        for at, end in zip(marks, [*marks[1:], len(words)], strict=True):
            own = " ".join([*(waiting or ()), *words[at if at > marks[0] else 0 : end]])
            yield Movement(words[at], terms_of(own), _OF_TIME.intersection(plain_words(own)))
            waiting = None
