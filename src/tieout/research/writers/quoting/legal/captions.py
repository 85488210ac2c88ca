"""Leaves out of a sentence what only a lawyer needs: courts, captions and sections of statutes."""

import re

from tieout.research.writers.quoting.excerpts import ELLIPSIS
from tieout.research.writers.quoting.legal.disputes import DEFINED, PLAIN

_NAME = r"(?:[A-Z][\w.’'-]*|\d+th)"
_NAMES = rf"{_NAME}(?: (?:(?:of|for|in and for)(?: the)? )?{_NAME})*"
_LABEL = r"(?: \((?:the )?[“\"][^()]{0,30}(?:Court|D\. )[^()]{0,30}[”\"]\))?"
_FORUM = re.compile(
    rf"(?:(?<!filed)|(?<=was filed)|(?<=were filed)|(?=.*,|.* alleging))"
    rf" (?:in|before|with) (?:the )?(?=(?:(?:{_NAME}|of|the) ){{0,5}}(?:Court|District)\b)"
    rf"{_NAMES}(?:, {_NAMES}(?=[,.]| \(| {ELLIPSIS}| against| alleging))?{_LABEL}"
)
_CAPTION = re.compile(
    r",? (?:captioned|(?:en)?titled|styled) (?=[A-Z\d“\"])"
    r"(?:(?! on [A-Z]\w+ \d| (?!renamed)[a-z]+ed\b).)+?"
    r"(?:,(?= (?:was|were|in which|against|naming|alleging|asserting|for|filed|initially|which)\b)"
    r"|(?= (?:was|were|alleging|and which)\b)|(?=\.$))"
)
_DOCKET = re.compile(r" \((?=[^()]*(?:\bv\. |\bNo\. |\bIn re ))(?![^()]*[“\"])[^()]*\)")
_SECTIONS = re.compile(
    r" (?:Sections?|Articles?) \d+[\w()]*"
    r"(?:,? (?:and |or )?(?:Rule )?\d[\w()-]*)* (?:of|on)(?= the )"
)
_A_CONNECTIVE = re.compile(
    r"^(?:As (?:previously \w+|\w+ (?:above|below))|For example|In addition(?=,)|Additionally"
    r"|Separately|Finally|However|Also(?= [io]n )),? (\w)"
)
_ELSEWHERE = re.compile(
    r",? (?:as )?(?:\w+ly |further )?(?:described|discussed|noted) "
    r"(?:further )?(?:above|below)(?=[,.])"
)
_GAP = f" {ELLIPSIS}"
_GAPS = re.compile(rf"(?:,?{_GAP},?(?: (?:and|also)(?={_GAP}))?)+")


def without_captions(sentence: str, sequel: str = "") -> str:
    """A court that decides something is its subject, and stays. So does a label in `sequel`."""

    def gap(cut: re.Match[str]) -> str:
        labels = (label for label in DEFINED.finditer(cut[0]) if (label[1] or label[2]) in sequel)
        kept = "".join(f" {label[0]}" for label in labels if not PLAIN.search(label[0]))
        return _GAP + kept + "." * (cut.end() == len(cut.string))

    sentence = _A_CONNECTIVE.sub(lambda cut: cut[1].upper(), sentence)
    sentence = _ELSEWHERE.sub("", sentence)
    for detail in (_CAPTION, _DOCKET, _SECTIONS, _FORUM):
        sentence = detail.sub(gap, sentence)
    return _GAPS.sub(_GAP, sentence).replace(f"{_GAP}.", ".").replace("..", ".")
