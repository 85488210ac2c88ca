"""Splits filing prose into sentences, without breaking at "U.S.", "Inc." or "No. 5"."""

import re

from tieout.text.words import word_set

# A stop, any closing quotes or brackets, and then what could open a sentence.
_BREAK = re.compile(
    r"""([.!?]["'”’)\]]*)\s+(?=["'“‘(\[$•]*(No\.|[A-Z0-9][\w']*|[a-z]{1,3}[A-Z]))|\n"""
)
_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]")
_NUMBERING = re.compile(
    r"(?:(?:item|note|part)\s+)?(?:\d{1,2}(?:\.\d\d)?[a-d]?|[ivx]+|[a-z])", re.I
)
_CITED = re.compile(r"\b(?:Item|Note) \d\d?[A-C]?$")
_LONGEST_ABBREVIATION = 24

_NEVER_LAST = word_set(
    "mr mrs ms messrs dr prof hon gen sen rep gov v vs cf e.g i.e viz st ft mt"
    " adj avg dil excl incl op oper"
)
_BEFORE_NUMBERS = word_set(
    "no nos art sec secs para p pp vol ch fig ex reg regs rev proc rul stat supp approx"
    " jan feb mar apr jun jul aug sep sept oct nov dec"
)
_SOMETIMES_LAST = word_set(
    "inc corp co cos ltd llc plc bros pty pte jr sr esq etc al dept div dist assn intl mfg"
    " cir ct app civ fed cal del fla ill mass tex wash va pa ave blvd sq pub"
)
# After an abbreviation, only a word that is capitalised for no other reason opens a sentence.
_OPENERS = word_set(
    "A Accordingly Additionally After All Also Although Among An Any As At Because Before Both But"
    " By Certain Consequently Despite Due During Each Even Except Failure Finally Following For"
    " From Further Furthermore Given He Her His However If In It Its Many More Moreover Most"
    " Neither No None On Other Our Over Prior Pursuant Refer See Several She Similarly Since Some"
    " Substantially Such That The Their There Therefore These They This Those Through Thus To"
    " Under Unless Upon We What When Where Whether While With Without You"
)


def split(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text)]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the space between. A line's end ends one too."""
    found: list[tuple[int, int]] = []
    start = 0
    for match in _BREAK.finditer(text):
        if match[1] is None:
            _add(found, text, start, match.start())
        elif match[1] != "." or "\n" in match[0] or _ends(text, start, match.start(), match[2]):
            _add(found, text, start, match.end(1))
        else:
            continue
        start = match.end()
    _add(found, text, start, len(text))
    return found


def _ends(text: str, start: int, stop: int, following: str) -> bool:
    """Whether the full stop at `stop` ends the sentence that began at `start`."""
    tail = text[max(start, stop - _LONGEST_ABBREVIATION) : stop]
    word = tail.rpartition(" ")[2].lstrip("\"'“‘([")
    lowered = word.lower()
    if lowered in _NEVER_LAST or _NUMBERING.fullmatch(tail):
        return False
    if word[:1].isdigit() and _CITED.search(tail):  # as in “Item 8. Financial Statements”
        return following in _OPENERS
    if lowered in _BEFORE_NUMBERS:
        return following.isalpha() and not following.isupper()
    if lowered in _SOMETIMES_LAST or _INITIALS.fullmatch(word.rpartition("-")[2]):
        return following in _OPENERS or word.endswith(("-K", "-Q", "-X"))
    return True


def _add(found: list[tuple[int, int]], text: str, start: int, end: int) -> None:
    piece = text[start:end]
    if stripped := piece.strip():
        start += len(piece) - len(piece.lstrip())
        found.append((start, start + len(stripped)))
