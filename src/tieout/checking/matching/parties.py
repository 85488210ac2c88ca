"""Which side of a payment or a deal the company is on, by a sentence's word order."""

import re

from tieout.checking.evidence.naming import cover_of, is_company
from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.sources import Holdings
from tieout.parsing.models import Cover

_DEALS = (
    (r"paid|pays?|reimbursed", r"received|receives?|collected|charged|fined"),
    (r"owe[sd]?|borrowed", r"lent|loaned"),
    (r"bought|buys?|purchased|acquired|acquires?", r"sold|sells?|divested"),
    (r"sued", r"(?!)"),
)
"""The verbs for one side of each, and those for the other."""
_WORD = re.compile(r"[\w&’']+")
_ITSELF = frozenset({"we", "us", "company"})
_PASSIVE = frozenset({"was", "were", "been", "be", "is", "are", "being"})
_LEADING_ON = frozenset({"the", "a", "an", "by", "from", "to"})
_REACH = 4


def are_swapped(sentence: str, tied: Contender, holdings: Holdings) -> bool:
    """Whether the claim has the company pay, owe or buy where the filing has the other party."""
    cover = cover_of(holdings.ledgers[0].filing)
    quote = tied.printed[0].quote if tied.caption.is_prose else ""
    return any(_side(sentence, deal, cover) * _side(quote, deal, cover) < 0 for deal in _DEALS)


def _side(sentence: str, deal: tuple[str, str], cover: Cover) -> int:
    """1 for the first side, -1 for the second, and 0 if the sentence has both or neither."""
    words = _WORD.findall(sentence)
    sides = {
        side * _role(words, at, cover)
        for at, word in enumerate(words)
        for side, verbs in zip((1, -1), deal, strict=True)
        if re.fullmatch(verbs, word)
    }
    return sum(sides)


def _role(words: list[str], verb: int, cover: Cover) -> int:
    """1 if the company does it, and -1 if it is done to the company."""

    def is_itself(word: str) -> bool:
        is_owner = word.endswith(("'s", "’s"))
        return not is_owner and (word.lower() in _ITSELF or is_company(word, cover))

    before = words[max(0, verb - _REACH) : verb]
    is_passive = not _PASSIVE.isdisjoint(before[-2:])
    after = [word for word in words[verb + 1 : verb + _REACH] if word not in _LEADING_ON]
    if any(map(is_itself, before)):
        return -1 if is_passive else 1
    if after and is_itself(after[0]) and after[1:2] not in (["stock"], ["shares"]):
        return 1 if "by" in words[verb + 1 : verb + 2] else -1
    return 0
