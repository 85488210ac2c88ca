"""Reads what an Item says when it only refers the reader to some other place."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from tieout.parsing.items.catalog import Item
from tieout.parsing.items.pointers.page_references import Pages, pages_in
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import BlockKind
from tieout.text import sentences

_POINTING = re.compile(
    r"\bincorporat\w+ .{0,60}reference|\bsee\b|\brefer(?:red)? to\b|reference is (?:hereby )?made"
    r"|\b(?:is|are|be) (?:\w+ ){0,2}?(?:set forth|included|contained|found|presented|provided|filed"
    r"|described|discussed|submitted|attached|listed|located|disclosed|reported|annexed|indexed"
    r"|supplied|set out)\b|^(?:included|contained|set forth|presented) (?:in|under|on)\b"
    r"|\bplease read\b"
    r"|\bappears?\b|\b(?:on|at) pages? \S*\d|\b(?:follows?|following) (?:this|the signature|item)",
    re.I,
)
_PLACE = re.compile(
    r"\b(?:items? \d|notes? \(?\w{1,2}\b|pages?\b|exhibit|part [iv]+\b|annual report|this report"
    r"|(?:proxy|information) statement|14a|form 10-[kq]|financial statements|section|caption"
    r"|heading|management['’]s discussion|md&a|appendix|herein)|[“\"]",
    re.I,
)
# Such a sentence neither says where the Item is, nor is any part of it.
_ASIDE = re.compile(r"in conjunction with|forward.looking|\bactual (?:results|impact)", re.I)
_UNCHANGED = re.compile(r"\b(?:no|not)\b.{0,40}\bchange|not (?:applicable|required)", re.I)
_PROXY = re.compile(r"(?:proxy|information) statement|(?:regulation|schedule) 14a", re.I)
_ANNUAL_REPORT = re.compile(
    r"annual report to (?:its |our |the )?(?:share|stock|security|unit)|exhibit 13"
    r"|(?:\d{4}|['’]s|our|the) (?:annual|financial) report(?! on form)",
    re.I,
)
_FORM_10K = re.compile(r"form 10-k|annual report", re.I)
_PAGE_LIST = re.compile(
    r"\bpages? ((?:(?:[A-Z]{1,3}-?)?\d{1,3}\b|through|thru|to|and|pages?|[\s,–—-])+)", re.I
)
_NOTE = re.compile(r"\b[Nn]otes? (?:No\. )?\(?(\d{1,2}|[A-Z])\b(?:\)?,? and \(?(\d{1,2})\b)?")
_CAPTION = re.compile(
    r"[“\"]([^“”\"]{4,250})[”\"]"
    r"|(?:heading|caption|titled) ([A-Z][a-z]+(?: (?:and |of )?(?!Item|Part|Note)[A-Z][a-z]+){0,8})"
)
_LEAST_OWN_TEXT = 150


class Target(Enum):
    THIS_FILING = auto()
    ANNUAL_REPORT = auto()
    PROXY_STATEMENT = auto()
    EARLIER_FILING = auto()


@dataclass(frozen=True, slots=True)
class Pointer:
    text: str
    target: Target
    pages: list[Pages]
    notes: list[str]
    captions: list[str]
    own_ids: list[int]
    """The Item's lines that say something more than where to look."""
    is_all: bool
    """Whether the Item says nothing else of substance."""


def read(item: Item, lines: list[Line], ids: list[int]) -> Pointer:
    """An Item that refers to nothing gives a pointer with no text."""
    pointing, own, own_ids = [], [], []
    for index in ids:
        said = sentences.split(lines[index].text)
        points = [sentence for sentence in said if _points(sentence)]
        pointing += points
        if len(points) < len(said):
            own_ids.append(index)
            if lines[index].kind is not BlockKind.HEADING:
                own += [s for s in said if s not in points and not _ASIDE.search(s)]
    pointing = [sentence for sentence in pointing if not _ASIDE.search(sentence)] or pointing
    text = " ".join(pointing)
    page_lists = _PAGE_LIST.findall(re.sub(r"\([^()]*\)", "", text))
    pointer = Pointer(
        text=text,
        target=_target(item, "".join(pointing[:1]), text),
        pages=[pages for listed in page_lists for pages in pages_in(listed)],
        notes=[number for pair in _NOTE.findall(text) for number in pair if number],
        captions=[_last_step(quoted or bare) for quoted, bare in _CAPTION.findall(text)],
        own_ids=own_ids,
        is_all=False,
    )
    return replace(pointer, is_all=bool(text) and _is_all_it_says(item, pointer, " ".join(own)))


def _last_step(caption: str) -> str:
    """Of a path such as "Financial Review—Market Risk"."""
    return re.split(r" [-–] |—|--", caption)[-1].strip(" .,;")


def _points(sentence: str) -> bool:
    return bool(_POINTING.search(sentence) and (_PLACE.search(sentence) or "reference" in sentence))


def _target(item: Item, first: str, text: str) -> Target:
    if _PROXY.search(text) and not item.is_major:
        return Target.PROXY_STATEMENT
    if item.is_update:
        is_earlier = _FORM_10K.search(first) and not _NOTE.search(first)
        return Target.EARLIER_FILING if is_earlier else Target.THIS_FILING
    return Target.ANNUAL_REPORT if _ANNUAL_REPORT.search(text) else Target.THIS_FILING


def _is_all_it_says(item: Item, pointer: Pointer, own: str) -> bool:
    pointing = pointer.text
    if pointer.target is Target.EARLIER_FILING:
        return not own and not _UNCHANGED.search(pointing)
    if item.is_statements:
        return True
    if not item.is_major:
        return len(own) < _LEAST_OWN_TEXT and not _UNCHANGED.search(f"{own} {pointing}")
    is_incorporated = "reference" in pointing and (
        pointer.target is Target.ANNUAL_REPORT or pointer.pages
    )
    return bool(is_incorporated) or (len(own) < _LEAST_OWN_TEXT and not pointer.notes)
