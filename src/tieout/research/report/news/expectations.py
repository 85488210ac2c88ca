"""What management says that it expects, and that can be checked when the time comes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme
from tieout.research.models import Claim
from tieout.research.report.essentials.matters import LARGE, NOTABLE
from tieout.research.report.news.prose import EXPECTS, ProseSentence, days_in, sentences_with, told
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import ELLIPSIS
from tieout.research.writers.quoting.informativeness import names_in
from tieout.text.direction import BETTER, LESS, MORE, WORSE
from tieout.text.modality import CAUSE

_AN_EVENT = r"\b(?:topline|approval|first delivery|in service|to (?:occur|commence|start.?up))\b"
_CAPITAL = (
    r"capital (?:expenditure|spending|investment)|expenditures for prop"
    r"|\b(?:plans?|expects?) to invest\b"
)
_A_SUM = r"\d [mb]illion"
# What is expected, and how much that counts. A sentence is of the first that it names.
_MEASURES = {
    r"\btariffs?\b": 4,
    _CAPITAL: 3,
    r"interest expense": 1,
    r"\b(?<!constant )(?:currency|foreign exchange)\b.{0,60}(?:impact|wind|effect)": 3,
    r"\btax (?:rate|payments)\b": 2,
    _AN_EVENT: 3,
    r"\b(?:stores|restaurants|capacity|production rate|exceed supply)\b": 2.5,
    r"\bmargins?\b|\b(?:operating|net) (?:income|profit)\b|\bearnings\b|\beps\b": 3,
    r"\bexpenses?\b": 2,
    r"\brevenues?\b|\bsales\b|\bgrowth rate\b": 3,
    r"\b(?:demand|volumes?|prices|pricing|costs)\b": 1,
    _A_SUM: 2,
}
_SOON = re.compile(r"\bnext (?:fiscal )?year|(?:remainder|rest|balance) of the (?:fiscal )?year")
_HORIZON = timedelta(days=4 * 365)
_BOOKKEEPING = re.compile(
    r"amortiz|recogni[sz]|reclassif|pension|retire|benefit plan|\badopt|\blease|\bvest|carry-?for"
    r"|adequate|of interest|interest payments|dividend|obligation|to contribute \W|credit facil"
    r"|sufficient|not expect|assum|environmental|to report\b|be reported|stock-based|\bexclud"
    r"|\b(?:if|could|would)\b|restructur|maturit"
)
_DULL = re.compile(
    r"forward.looking|cautionary|accounting|pension|retire|environment(?:al)? matters|non-gaap"
    r"|definitions|market risk"
)
_LOOKS_AHEAD = re.compile(r"outlook|guidance|trend|overview|summary|looking")
_PRAISE = {"growth", "strong", "robust"}
_MOVES = (
    MORE | LESS | BETTER | WORSE | {"flat", "headwind", "headwinds", "negative", "exceed"}
) - _PRAISE
_COUNTED = re.compile(r"(?<![\w-])(?!20\d\d)\d[\d,.]* (?!,)(?:[\w/-]+ ){0,2}[\w/]+s\b")
_OF_THE_WHOLE = re.compile(
    r"\b(?:expects?|anticipates?|our|total|consolidated|net|full.year|\d{4},?) "
    r"(?:revenues?|sales|gross margin|operating (?:margin|expense)|expenses|capital|effective)"
)
_WARNING = re.compile(
    r"\b(?:could|may)\b.{0,120}\b(?:significant|material)\w* .{0,30}(?:impact|loss)"
)
_A_FORMULA = re.compile(r"uncertainties|reconcil|non-gaap|actual results|unavailable|unable")
_OF_ITS_OWN = re.compile(r"We |The Company ")
_ASSUMED = re.compile(
    r"\b(?:outlook|guidance) (?:\w+ ){0,4}(?:assumes|does not (?:assume|include|reflect))"
    r"|\bassumed .{0,80}\b(?:outlook|guidance)"
)
_LEAST_WORTH, _MORE_THAN_A_WAY = 3, 80


def expectations(contexts: Sequence[FilingContext], today: date) -> Iterator[tuple[str, Claim]]:
    """Each with the measure that it is of, the most telling first."""
    found = []
    for each in (each for context in contexts for each in sentences_with(EXPECTS, context)):
        expected = re.split(CAUSE, each.lowered, maxsplit=1)[0]
        measure = next((m for m in _MEASURES if re.search(m, expected)), None)
        if measure and _can_be_checked(each, measure, today):
            found.append((_MEASURES[measure] + _worth(each), measure, each))
    for worth, measure, each in sorted(found, key=lambda each: -each[0]):
        topic = each.scope or (each.subject if measure == _AN_EVENT else "")
        for claim in told(each.introduced(), topic) if worth >= _LEAST_WORTH else ():
            # A plan that leans on a sentence far back is as likely to be about something else.
            if ELLIPSIS not in claim.text:
                names_no_time = not each.days and "the year" not in each.lowered
                is_dated_above = names_no_time and days_in(each.heading, each.context)
                yield measure, replace(claim, period=each.heading if is_dated_above else "")


def _can_be_checked(sentence: ProseSentence, measure: str, today: date) -> bool:
    """It is management's word on a time still to come, with a number, a direction or an event."""
    if sentence.theme is not Theme.DISCUSSION or sentence.is_under(_DULL):
        return False
    least = LARGE if measure == _A_SUM else NOTABLE
    if _BOOKKEEPING.search(sentence.lowered) or (sentence.size or 0) < least:
        return False
    # In a release's outlook, the heading names the year.
    in_a_release = sentence.context.filing.spec.is_current
    days = sentence.days or (days_in(sentence.heading, sentence.context) if in_a_release else [])
    is_dated = any(today < day < today + _HORIZON for day in days)
    has_a_way = not _MOVES.isdisjoint(re.findall(r"[a-z]+", sentence.lowered))
    says_more = len(sentence.text) >= _MORE_THAN_A_WAY or re.search(CAUSE, sentence.lowered)
    has_a_way = has_a_way and bool(says_more)
    if not (is_dated or _SOON.search(sentence.lowered)):
        # Which way spending is to go matters, though no year is given.
        return measure == _CAPITAL and has_a_way and not days
    is_its_own = bool(_OF_ITS_OWN.match(sentence.text)) and sentence.stands_alone
    if measure == _A_SUM:
        # "The final payment" is of something that the reader has not been told.
        is_definite = " the " in sentence.text.partition("$")[0] and not names_in(sentence.text)
        return is_its_own and not is_definite
    if measure == _AN_EVENT:
        return is_its_own or bool(sentence.subject)
    return _has_a_number(sentence) or has_a_way


def _worth(sentence: ProseSentence) -> float:
    is_of_the_whole = _OF_THE_WHOLE.search(sentence.lowered) and not sentence.scope
    looks_ahead = _LOOKS_AHEAD.search(sentence.heading.lower())
    return _has_a_number(sentence) + bool(is_of_the_whole) + 0.5 * bool(looks_ahead)


def _has_a_number(sentence: ProseSentence) -> bool:
    return bool(measured_in(sentence.text) or _COUNTED.search(sentence.text))


def assumptions(release: FilingContext) -> Iterator[Claim]:
    """What its guidance rests on, where that is something particular."""
    for each in sentences_with(_ASSUMED, release):
        is_particular = names_in(each.text) or measured_in(each.text)
        if is_particular and not (each.is_under(_DULL) or _A_FORMULA.search(each.lowered)):
            yield from told(each.introduced(), "Behind the guidance")


def warnings(release: FilingContext) -> Iterator[Claim]:
    """In a release, unlike a report, a warning is rare enough to be news."""
    for each in sentences_with(_WARNING, release):
        if not (each.is_under(_DULL) or _A_FORMULA.search(each.lowered)):
            yield from told(each.introduced(), "Warning")
