"""What an analyst looks for in each kind of section. Patterns match lower-case text."""

import re
from dataclasses import dataclass, replace

from tieout.core.amounts.words import MARKED
from tieout.research.models import Subject


@dataclass(frozen=True)
class AnalystQuestion:
    """One question about a company, and the wording of a sentence that answers it."""

    needs: tuple[str, ...]
    """A sentence must match each of these."""
    unless: str = ""
    most: int = 1
    under: str = ""
    """Headings under which the answer usually stands."""
    only_under: bool = False
    """It stands right under one of those."""
    early: float = 0
    """How much it counts that the sentence opens the section."""
    by_part: bool = False
    """It is asked of each segment or product line, the weightiest first."""
    of_the_whole: bool = False
    """An answer about one segment is too small a detail."""
    least_names: int = 0
    """Of companies or places, without which the answer is true of anyone."""
    wants_a_reason: bool = False
    with_lead: bool = False
    """The answer usually follows a sentence that names the occasion."""

    prefers: str = ""
    """Words that mark the better answers."""
    least_size: float = -1
    """Of its largest amount, as `FilingContext.materiality` measures it."""
    head_start: float = 0
    """Added to each answer's score. Below zero, only a particular one beats silence."""
    by_size: float = 1
    """How much that size counts."""

    def fits(self, text: str) -> bool:
        is_ruled_out = self.unless and re.search(self.unless, text)
        return all(re.search(need, text) for need in self.needs) and not is_ruled_out


def any_of(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def _opening(*subjects: str) -> str:
    """Named at the start, as the thing that moved. Later in the sentence it would be a cause."""
    return rf"^(?:(?!due |driven |result of|offset |reflect).){{0,90}}?{any_of(*subjects)}"


PROCEDURE = any_of(
    r"\b(?:motions?|petition|brief(?:s|ing)?|demurrer|notice of appeal|an answer|our response)\b",
    r"\b(?:certiorari|rehearing|oral argument|remanded|stay(?:ed)?|stipulation|filed an appeal)\b",
    r"\b(?:[Tt]rial is set|schedul\w+)\b",
)
"""The steps of a lawsuit, which say nothing of what it is about."""
_PAST = r"\b(?:was|were|(?:in|de)creased|grew|declined|rose|fell|improved|reflect\w+|drove)\b"
_SALES = r"revenue|\bsales\b"
OUTLOOK = r"\b(?:expects?|anticipates?|plans? to|(?:is|are) expected|we project|forecasts?)\b"
GUIDANCE = rf"{OUTLOOK}|\b(?:anticipated|expected) (?:\w+ )?in\b|\btargets?\b|outlook|guidance"

# What it sells is found by `business`. These ask for the rest.
_BUSINESS = (
    AnalystQuestion(
        (
            any_of(
                r"(?:generate|derive|earn)(?:s|d|ed)? (?:\S+ ){0,6}(?:revenues?|sales) "
                r"(?:\w+ )?(?:from|by)",
                r"(?:substantially all|majority) of "
                r"(?:(?:our|its|the|company.s|total|net|consolidated|fiscal|\d+) )*"
                r"(?:revenue|sales)",
            ),
        ),
        unless=r"\bhad (?:net )?(?:sales|revenues?) of|^(?:while|in certain)\b"
        r"|united states|\bu\.s\.|abroad|international|outside",
        of_the_whole=True,
        most=2,
        early=1,
    ),
    AnalystQuestion(
        (
            r"^.{0,50}customers (?:are (?!\w+ing)|include)"
            r"|\bserves? .{0,30}\d.{0,30}(?:customer|client|people)",
        ),
        unless=r"\boems?\b|distributors",
        under="customer|distribution|sales|markets",
        head_start=-2.25,
    ),
    AnalystQuestion(
        (r"foundries|\b(?:a|wafer|party|independent) foundry|(?:single|sole)[- ]sources?",),
        under="manufactur|suppl|raw material",
        least_names=2,
        head_start=-2.25,
    ),
    AnalystQuestion(
        (r"competitors (?:\S+ ){0,6}(?:include|are)|compete (?:\w+ )?with",),
        under="competit",
        least_names=2,
        head_start=-2.5,
    ),
    AnalystQuestion(
        (
            r"\b(?:operate[sd]?|own(?:s|ed)?|had|have) (?:\w+ ){0,3}\d[\d,]+ (?:[\w-]+ ){0,2}"
            r"(?:stores|restaurants|branches|theatres|locations|hotels|properties|plants|miles)",
        ),
        early=2,
    ),
)

_PROFIT = any_of(
    r"operating (?:income|profit|margin|loss|earnings)|from operations|segment (?:profit|earnings)",
    r"net (?:income|earnings|loss)|\bearnings (?!per)|pre-?tax income",
)
_STANDARD = any_of(
    _SALES,
    _PROFIT,
    "income|loss|margin|profit|expense|cost|cash|tax|shares?|dividend|repurchas|eps|equity",
)

# What moved each line is found by `results.choosing`. These ask for the rest.
_RESULTS = (
    AnalystQuestion(
        (r"\b(?:in|de)creased (?:\w+ )?(?:earnings|income|profit) by \$",),
        wants_a_reason=True,
        most=3,
        by_part=True,
        least_size=-0.3,
        by_size=4,
    ),
    AnalystQuestion(
        (
            r"^.{0,40}(?:currency|foreign exchange).{0,50}(?:creased|reduced|impact)"
            r"|^.{0,30} (?:was|were) \w+ impacted by \$.{0,90}currency",
            MARKED,
            rf"{_SALES}|net (?:income|earnings)",
        ),
        unless=rf"constant|excluding|neutral|hedg|{GUIDANCE}",
        of_the_whole=True,
        prefers=_SALES,
        head_start=-3,
    ),
    AnalystQuestion(
        (r"^.{0,20}(?:online|e-?commerce|digital) (?:net )?sales", r"\d ?%", _PAST),
        unless=GUIDANCE,
        of_the_whole=True,
    ),
    AnalystQuestion(
        (
            r"^(?:our )?(?:roic|rotce|return on (?:\w+ ){0,3}(?:capital|equity)) ",
            r"\d ?%.*\d ?%",
        ),
        unless=GUIDANCE,
    ),
    # Whatever else the company sums its period up with, such as loans made or aircraft delivered.
    AnalystQuestion(
        (r"(?:in|de)creas|\b(?:grew|rose|fell|declined|compared)\b", r"\d ?(?:%|percent)"),
        unless=rf"{_opening(_STANDARD)}|{GUIDANCE}",
        under=r"overview|highlights|summary|business environment|key (?:\w+ )?(?:metric|indicator)",
        only_under=True,
        most=2,
        early=2,
        head_start=-2,
    ),
)

_EARNINGS = (
    *(replace(question, unless=any_of(question.unless or "$^", GUIDANCE)) for question in _RESULTS),
    AnalystQuestion((_SALES, MARKED), unless=GUIDANCE, early=8, with_lead=True),
    AnalystQuestion((GUIDANCE, MARKED), most=2, under="outlook|guidance|target"),
)

QUESTIONS = {
    Subject.BUSINESS: _BUSINESS,
    Subject.RESULTS: _RESULTS,
    Subject.EARNINGS: _EARNINGS,
}
