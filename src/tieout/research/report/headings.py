"""A filing's headings, as a report shows them."""

import re
from string import capwords

from tieout.text import sentences
from tieout.text.modality import CAUSE

_LONGEST_TOPIC = 60
_LONGEST_ACRONYM = 4
_SMALL_WORD = re.compile(r"(?<= )(?:And|Of|The|For|In|On|To|From)\b")
_LONGEST_TITLE = 140
_AFTERTHOUGHT = re.compile(r";|,? (?:(?:any|all|each) of )?which (?:could|may|can|would|\w+s) ")
_SAYS_NOTHING = re.compile(
    r"overview|general$|summary|highlights|results|background|introduction|recent|compared|\bvs\b"
    r"|^(?:the |our )?(?:company|business(?:es)?)$|^other|^note\b|description of|\b20\d\d\b"
    r"|^consolidated|discussion|legal proceedings$|^litigation$|contingenc"
    r"|trends|liquidity|^growth$|\bcash\b|\bcapital\b|^demand|income|earnings|sales$|revenue|volume"
    r"|^legal$|^total|profit|environment|conditions|performance|metrics|outlook|commentary"
    r"|expense|costs?\b|margin|geographic|materials|products and|\bmonths\b|quarter"
)


def is_telling(heading: str, sentence: str) -> bool:
    """Whether it says what the sentence is about, where the sentence does not."""
    subject = re.split(CAUSE, sentence.lower(), maxsplit=1)[0]
    words = re.findall(r"\w+", heading.lower())
    is_said = sum(word[:5] in subject for word in words) * 2 > len(words)
    is_name = 0 < len(heading) <= _LONGEST_TOPIC and not heading.endswith(".")
    is_name = is_name and not heading.startswith(("(", "*"))  # A footnote that is set as one.
    return is_name and not is_said and not _SAYS_NOTHING.search(heading.lower())


def in_ordinary_case(heading: str) -> str:
    return ": ".join(_unshouted(name) for name in heading.split(": "))


def _unshouted(name: str) -> str:
    if not name.isupper() or len(name) <= _LONGEST_ACRONYM:
        return name
    return _SMALL_WORD.sub(lambda word: word[0].lower(), capwords(name))


def title(heading: str) -> str:
    """A risk factor's heading can run to a paragraph. Its first whole clause names it."""
    if len(heading) <= _LONGEST_TITLE:
        return in_ordinary_case(heading)
    first = sentences.split(heading)[0]
    is_conditional = first.startswith(("If ", "Because ", "While ", "Although "))
    cut = None if is_conditional else _AFTERTHOUGHT.search(first, _LONGEST_TITLE // 2)
    return f"{first[: cut.start()]}." if cut else first
