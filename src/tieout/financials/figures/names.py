"""Names as they are printed, as they are tagged, and as they are compared."""

import re
from functools import lru_cache

from tieout.core.periods.mentions import periods_in, without

_WORD = re.compile(r"[^\W_]+|[&%]")
_TAG_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_JOINING = frozenset({"And", "Of", "The", "For", "In", "To"})
_STANDARD_MEMBERS = {
    "ReportableSegmentAggregationBeforeOtherOperatingSegmentMember": "Reportable segments",
    "CorporateNonSegmentMember": "Corporate",
    "NonUsMember": "Outside the US",
}
_SMALL_PRINT = re.compile(
    r"\((?:[^()]*\b(?:thousands|millions|billions|unaudited|continued)\b[^()]*"
    r"|\w|[$%]|in (?-i:[A-Z]{3}|[$€£])|\$ ?(?:mm?|bn?|k))\)|[®™*]",
    re.I,
)


@lru_cache(maxsize=20_000)
def folded(name: str) -> str:
    """The same however it is spaced, capitalised or punctuated, and in the singular or plural."""
    words = _WORD.findall(name.casefold().replace("&", " and "))
    return "".join(word.removesuffix("s") if len(word) > 3 else word for word in words)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


@lru_cache(maxsize=8192)
def tidy(text: str) -> str:
    """Without its scale, its marks, or the punctuation that is left at its ends."""
    return " ".join(_SMALL_PRINT.sub(" ", text).replace("()", " ").split()).strip(" :,;-–—")


@lru_cache(maxsize=4096)
def undated(text: str) -> str:
    """As it would stand in any quarter's filing."""
    return tidy(without(periods_in(text), text).replace("\0", " "))


def local(tag: str) -> str:
    return tag.rpartition(":")[2]


@lru_cache(maxsize=4096)
def member_in_words(member: str) -> str:
    name = local(member)
    if name in _STANDARD_MEMBERS:
        return _STANDARD_MEMBERS[name]
    if member.startswith("country:"):
        return _country(name)
    words = _TAG_WORD.findall(re.sub(r"(Segments?)?Member$", "", name) or name)
    return " ".join(word.lower() if word in _JOINING else word for word in words)


def _country(code: str) -> str:
    import pycountry  # It is slow to load, and most filings name their countries in a table.

    country = pycountry.countries.get(alpha_2=code)
    return getattr(country, "common_name", country.name) if country else code


@lru_cache(maxsize=4096)
def concept_in_words(concept: str) -> str:
    first, *rest = _TAG_WORD.findall(local(concept)) or [concept]
    return " ".join([first, *(word if word.isupper() else word.lower() for word in rest)])
