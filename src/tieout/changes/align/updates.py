"""How a 10-Q says that an Item still stands as last stated, apart from what it adds."""

import re

from tieout.changes import items
from tieout.changes.rank import lexicon
from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme

_NO_CHANGE = r"\b(?:no|not been any) (?:other )?material (?:changes?|updates?|developments?)\b"
_SAYS_SO = re.compile(
    rf"{_NO_CHANGE}|\bnot (?:changed materially|materially changed)\b"
    r"|\bsupplements?\b.{0,80}\brisk factors",
    re.I,
)
_POINTS_TO_RISKS = re.compile(
    r"\b(?:risk factors|annual report|form 10-K|(?:these|those|additional) risks)\b", re.I
)
# "Except as set forth below" leaves the news to other sentences. "Except that" carries it.
_CARRIES_NEWS = re.compile(
    r"\b(?:except(?: for)?|other than|apart from)\b"
    r"(?! (?:for )?(?:as|those|to the extent|the (?:following|(?:\w+ ){0,2}risk))\b)"
    r"|\b(?:but|however)\b",
    re.I,
)


def announces_update(text: str) -> bool:
    return bool(_SAYS_SO.search(text))


def is_signpost(sentence: str, theme: Theme) -> bool:
    """Whether a sentence ahead of the Item's first heading only refers to the earlier text."""
    if theme not in items.UPDATED_BY_EXCEPTION:
        return False
    refers = announces_update(sentence) or (
        theme is Theme.RISKS and _POINTS_TO_RISKS.search(sentence)
    )
    says_more = (
        _CARRIES_NEWS.search(sentence)
        or measured_in(sentence)
        or lexicon.SERIOUS.search(sentence.lower().replace("legal proceedings", ""))
    )
    return bool(refers and not says_more)
