"""The currency that a foreign filer reports in."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from tieout.core.amounts.currencies import NAMED, currency_named, is_currency
from tieout.parsing.models import Block, Fact

_DECLARED = re.compile(
    r"(?i)\b(?:(?:expressed|stated|presented|reported|amounts) in|(?:reporting|presentation) "
    rf"currency is|in (?:thousands|millions|billions) of) (?:the )?({NAMED})"
)
_BESIDE_AN_AMOUNT = re.compile(rf"(?i)({NAMED}) ?(?=\(?\d|[mb]illion)")
_MAY_DECLARE = re.compile(r"ed in |mounts in |urrency is |s of ")


def reporting_currency(facts: Iterable[Fact], blocks: Sequence[Block]) -> str | None:
    """By its tags, else what it declares, else the sign on most of its amounts.

    A translation for convenience covers only the latest period, so it never has the most.
    """
    tagged = Counter(fact.unit for fact in facts if is_currency(fact.unit))
    texts = [block.text for block in blocks]
    votes = (
        tagged
        or _count(_DECLARED, filter(_MAY_DECLARE.search, texts))
        or _count(_BESIDE_AN_AMOUNT, texts)
    )
    return votes.most_common(1)[0][0] if votes else None


def _count(pattern: re.Pattern[str], texts: Iterable[str]) -> Counter[str]:
    named = (currency_named(name) for text in texts for name in pattern.findall(text))
    return Counter(filter(None, named))
