"""What an analyst looks for in each kind of section. Patterns match lower-case text."""

import re
from dataclasses import dataclass

from tieout.core.amounts.words import MARKED
from tieout.research.models import Subject
from tieout.text.direction import MOVEMENT
from tieout.text.modality import CAUSE


@dataclass(frozen=True)
class Facet:
    """One question about a company, and the wording of a sentence that answers it."""

    needs: tuple[str, ...]
    """A sentence must match each of these."""
    unless: str = ""
    most: int = 1
    under: str = ""
    """Headings under which the answer usually stands."""
    early: float = 0
    """How much it counts that the sentence opens the section."""
    within: int | None = None
    """The answer is in the section's first so many blocks."""
    by_part: bool = False
    """It is asked of each segment or product line, the weightiest first. With `under`, the answer
    must name a part or stand under such a heading."""
    with_lead: bool = False
    """The answer usually follows a sentence that names the occasion."""

    prefers: str = ""
    """Words that mark the better answers."""

    def fits(self, text: str) -> bool:
        is_ruled_out = self.unless and re.search(self.unless, text)
        return all(re.search(need, text) for need in self.needs) and not is_ruled_out


def _any(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def _opening(*subjects: str) -> str:
    """Named at the start, as the thing that moved. Later in the sentence it would be a cause."""
    return rf"^(?:(?!due |driven |result of|offset |reflect).){{0,90}}?{_any(*subjects)}"


PROCEDURE = _any(
    r"\b(?:motions?|petition|brief(?:s|ing)?|demurrer|notice of appeal|an answer|our response)\b",
    r"\b(?:certiorari|rehearing|oral argument|remanded|stay(?:ed)?|stipulation|filed an appeal)\b",
    r"\b(?:[Tt]rial is set|schedul\w+)\b",
)
"""The steps of a lawsuit, which say nothing of what it is about."""
_MOVED = MOVEMENT.pattern
_PAST = r"\b(?:was|were|(?:in|de)creased|grew|declined|rose|fell|improved|reflect\w+|drove)\b"
_SALES = r"revenue|\bsales\b"
_OUTLOOK = r"\b(?:expects?|anticipates?|plans? to|(?:is|are) expected|we project|forecasts?)\b"
_GUIDANCE = rf"{_OUTLOOK}|target|outlook|guidance"
_KIND = _any(
    "company|corporation|provider|manufacturer|maker|retailer|producer|supplier|developer",
    "leader|operator|bank|insurer|distributor|franchisor|firm|trust|railroad|carrier|utility",
)
_TRADE = r"(?:design|develop|manufacture|make|build|provide|operate|sell|own|franchise|produce)s?"
_DESCRIBES = _any(
    "includes?|consists?|comprises?|provides?|offers?|serves|sells|operates",
    "designs|makes|manufactures|develops|produces",
)

_BUSINESS = (
    Facet(
        (
            _any(
                rf"^.{{0,170}} (?:is|are)(?: now)? (?:an?|the|one of) .{{0,110}}?{_KIND}\b",
                rf"^.{{0,130}}\b{_TRADE}(?:,| and) (?:\w+,? ){{0,3}}?(?:{_TRADE}|market|licens)",
                r"\bengaged? (?:\w+ )?in the\b|principal (?:business|products)",
                rf"^(?:we|the company) (?:have )?(?:{_TRADE}|built) (?!our |its )",
                r"our (?:[\w-]+ ){0,2}(?:products|platforms?|services) (?:enable|help|includes?)",
            ),
        ),
        unless=r"\bis the company.s|incorporated (?:in|under)|organized (?:in|under)",
        most=2,
        early=8,
        within=8,
    ),
    Facet(
        (
            _any(
                r"segments?(?: of \w+)?(?::| ?[–—] ?| (?:are|consist|include))",
                r"\b(?:one|single) (?:\w+ ){0,2}segment",
                r"\b(?:two|three|four|five|six) (?:\w+ ){0,2}segments, (?!which|each)",
            ),
        ),
        early=2,
    ),
    Facet(
        (
            _any(
                rf"^.{{0,70}}(?:segment|division|platforms?|line|products|services|offerings),? "
                rf"(?:\w+ )?{_DESCRIBES}",
                rf"^.{{3,40}} (?:{_DESCRIBES}|is (?:the company.s|our|an?)) ",
            ),
        ),
        unless=r"^(?:when|if) |backlog|safety|training|^segment"
        r"|^(?:\w+ ){0,2}(?:americas?|europe|china|japan|asia|pacific) includes",
        most=4,
        under="segment|products|services|our business$|platform",
        prefers=rf"^.{{0,60}}segment {_DESCRIBES}",
        early=2,
        by_part=True,
    ),
    Facet(
        (
            _any(
                r"(?:generate|derive|earn)(?:s|d|ed)? .{0,40}(?:revenues?|sales) (?:from|by)",
                r"(?:substantially all|majority|\d ?%) of (?!which)(?:\S+ ){0,5}(?:revenue|sales)",
            ),
        ),
        most=2,
        early=1,
    ),
    Facet(
        (
            r"^.{0,50}customers (?:are (?!\w+ing)|include)"
            r"|\bserves? .{0,30}\d.{0,30}(?:customer|client|people)",
        ),
        under="customer|distribution|sales|markets",
    ),
    Facet(
        (r"foundr|contract manufactur|outsourc|(?:single|sole|limited)[- ]sources?|fabless",),
        under="manufactur|suppl|raw material",
    ),
    Facet((r"competitors (?:\S+ ){0,6}(?:include|are)|compete (?:\w+ )?with",), under="competit"),
    Facet(
        (
            r"\b(?:operate[sd]?|own(?:s|ed)?|had|have) (?:\w+ ){0,3}\d[\d,]+ (?:[\w-]+ ){0,2}"
            r"(?:stores|restaurants|branches|theatres|locations|hotels|properties|plants|miles)",
        ),
        early=2,
    ),
    Facet(("backlog|remaining performance obligation", MARKED)),
    Facet(
        (
            r"(?:had|have|employ(?:s|ed)?|our|workforce of) (?:\w+ ){0,3}\d[\d,.]+ "
            r"(?:[\w-]+ ){0,3}(?:employees|associates|people|persons)",
        ),
        unless="served|training|volunteer",
        under="employee|human capital|people",
    ),
)

ONE_OFF = Facet(
    (
        _any(
            r"(?:recorded|recognized|incurred|took) .{0,60}(?:charge|impair|loss|gain|costs)",
            r"(?:completed|announced) .{0,50}(?:acquisition|sale|spin-off|separation|merger)",
            r"\bwe acquired|one-time|settlement of (?:\w+ )?(?:litigation|claims)|\bfined\b",
            r"tariffs .{0,30}(?:announced|imposed)|(?:announced|imposed) .{0,30}tariffs",
        ),
        rf"{MARKED}|\b20\d\d\b",
    ),
    unless="cash (?:used|provided|flows?)|had no |not (?:have a )?(?:material|significant)"
    "|payable|proceeds",
    most=2,
    under="recent|overview|development|highlight",
    early=3,
    with_lead=True,
)

_RESULTS = (
    Facet(
        (_opening(_SALES), _MOVED, CAUSE, _PAST),
        unless=_opening(
            "cost", "expense", "margin", "profit", "marketing", "income", "defer", "differ"
        ),
        most=4,
        early=2,
        by_part=True,
    ),
    Facet(
        (
            _opening(
                r"comparable (?:\w+ )?sales|volume|\busers\b|active people|subscribers|members\b",
                r"impressions|average (?:\w+ )?price|backlog|orders|bookings|transactions",
            ),
            _MOVED,
            MARKED,
        ),
        early=2,
    ),
    Facet(
        (
            _opening(
                r"gross (?:margin|profit)|cost of (?:revenue|sales|goods)|medical (?:costs|care)",
                r"net interest (?:margin|income)|(?:combined|loss|operating) ratio|credit losses",
            ),
            _MOVED,
            CAUSE,
        ),
        most=2,
        early=2,
    ),
    ONE_OFF,
    Facet(
        (_OUTLOOK, r"\b20\d\d\b|next (?:fiscal )?(?:year|quarter)"),
        unless="amortiz|contribut|recogni[sz]e|benefit (?:plan|payment)|pension|not expect",
        under="outlook|trend",
    ),
    Facet(
        (
            _opening(
                r"operating (?:income|profit|margin|loss|expenses)|from operations|r&d|sg&a",
                r"research and development|general,? and admin|net (?:income|earnings|loss)",
            ),
            _MOVED,
            CAUSE,
        ),
        unless=r"^.{0,60}cash|driven by (?:the )?growth in revenue\.",
        most=2,
        early=2,
    ),
    Facet(
        (r"repurchased|returned .{0,40}(?:share|stock)holders|repurchases of .{0,40}were", MARKED),
        unless="authoriz|may be repurchased",
    ),
)

_EARNINGS = (
    Facet((_SALES, MARKED), unless=_GUIDANCE, most=3, early=8, with_lead=True),
    Facet(
        (r"per (?:diluted )?share|\beps\b|net (?:income|loss)", MARKED),
        unless=f"{_GUIDANCE}|dividend",
        early=3,
    ),
    Facet(("margin|operating income|cash flow", MARKED), unless=_GUIDANCE, early=3),
    Facet((_GUIDANCE, MARKED), most=4, under="outlook|guidance|target"),
    Facet((r"dividend|repurchase", r"\d")),
)

_LEGAL = (
    Facet(
        (
            r"lawsuit|complaint|\bactions?\b|investigation|proceeding|subpoena|verdict|judgment"
            r"|\bfined?\b|settle|penalt|indict|\bsued\b|\bclaims\b|\bcourt\b|\birs\b",
            r"\b(?:filed|opened|issued|fined|ordered|entered|alleg(?:ing|es)|agreed|accrued|received"
            r"|sued|ruled|paid|awarded|seek(?:s|ing))\b",
            r"\b(?:19|20)\d\d\b|[$€£]\s?\d|alleg(?:ing|es)",
        ),
        unless=PROCEDURE,
        most=5,
        early=1,
        prefers=r"alleg|violat|\bfined?\b|anti-?(?:trust|competitive)|divest|damages|verdict",
    ),
)

FACETS = {
    Subject.BUSINESS: _BUSINESS,
    Subject.RESULTS: _RESULTS,
    Subject.EARNINGS: _EARNINGS,
    Subject.LEGAL: _LEGAL,
}
