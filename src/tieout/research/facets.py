"""What an analyst looks for in each kind of section. Patterns match lower-case text."""

import re
from dataclasses import dataclass

from tieout.research.models import Subject


@dataclass(frozen=True)
class Facet:
    """One question about a company, and the wording of a sentence that answers it."""

    wording: re.Pattern[str]
    most: int = 1
    under: re.Pattern[str] | None = None
    """Headings under which the answer usually stands."""
    early: float = 0
    """How much it counts that the sentence opens the section."""


def _facet(*needed: str, most: int = 1, under: str = "", early: float = 0) -> Facet:
    """A sentence must match each of the patterns, in any order."""
    wording = re.compile("".join(f"(?=.*?(?:{pattern}))" for pattern in needed), re.S)
    return Facet(wording, most, re.compile(under) if under else None, early)


AMOUNT = r"[$€£]\s?\d|\d\s?%|\d percent|\d (?:m|b|tr)illion|\d basis points"
CAUSE = (
    r"due (?:\w+ )?to|driven (?:\w+ )?by|drove|attributable (?:\w+ )?to (?!\w+ (?:share|stock))|because"
    r"|as a result of|result(?:ed|ing) (?:\w+ )?from|reflect(?:s|ed|ing)|benefit\w* from|led by"
    r"|impacted by|fueled by|primarily (?:from|related)|, with (?:strong|higher|lower)"
)
_MOVED = r"increas|decreas|\bgr[eo]w|declin|\brose\b|\bfell\b|\bup \d|\bdown \d|higher|lower|improv|\bflat\b"
_SALES = r"revenue|\bsales\b"
# The thing that moved is named at the start; later in the sentence it would be a cause.
_OPENING = r"^(?:(?!due |driven |result of|offset |reflect).){0,90}?"
_NOT_A_COST = (
    r"^(?!.{0,90}(?:cost of|costs? |expense|margin|gross profit|income|deferred|marketing))"
)
_OUTLOOK = r"\b(?:expects?|anticipates?|plans? to|is expected|are expected|projects?|guidance)\b"

IDENTITY = _facet(
    r"\b(?:is|are)(?: now| primarily)? (?:a|an|the|one of the) .{0,110}?(?:company|corporation"
    r"|provider|manufacturer|maker|retailer|producer|supplier|developer|leader|operator|bank|insurer"
    r"|distributor|franchisor|firm|trust|railroad|carrier|utility|business)\b"
    r"|^.{0,130}\b(?:designs?|develops?|manufactures?|makes?|builds?|provides?|operates?|sells?|owns?"
    r"|franchises|produces?)(?:,| and) (?:\w+,? ){0,3}?(?:manufactur|market|sell|operat|develop|make|licens)"
    r"|\bengaged? (?:\w+ )?in the\b|^(?:we|the company) (?:builds?|provides?|operates?|sells?|makes?) "
    r"|our (?:products|platforms?|services) (?:enable|help)",
    most=2,
    under=r"overview|general|background|our company|our business",
    early=6,
)

FACETS = {
    Subject.BUSINESS: (
        IDENTITY,
        _facet(
            r"segments?\b",
            r"\b(?:two|three|four|five|six|seven|one|single) (?:\w+ ){0,2}segment|segments (?:are|consist)",
        ),
        _facet(
            r"^.{0,70}(?:segment|business|division|platform|line|products|services|offerings)s?,? "
            r"(?:\w+ )?(?:includes?|consists?|comprises?|provides?|offers?|is comprised|serves)"
            r"|^.{3,30} (?:is the company|provides|offers|serves)",
            most=3,
            under=r"segment|products|our business|platform",
            early=2,
        ),
        _facet(
            _SALES,
            r"(?:generates?d?|derives?d?|earns?) .{0,40}(?:revenue|sales)|substantially all"
            r"|majority of|(?:represented|accounted for|constituted) .{0,25}\d+%|\d+% of",
            most=2,
            early=1,
        ),
        _facet(
            r"customers (?:are|include)|(?:sells?|markets?) (?:its|our) products|\bserves? .{0,30}\d",
            under=r"customer|distribution|sales|markets",
        ),
        _facet(
            r"foundr|contract manufactur|outsourc|(?:single|sole|limited)[- ]sources?|fabless",
            under=r"manufactur|suppl|raw material",
        ),
        _facet(
            r"competitors (?:\w+ ){0,3}(?:include|are)|compete (?:\w+ )?with", under=r"competit"
        ),
        _facet(r"backlog|remaining performance obligation", AMOUNT),
        _facet(
            r"(?:had|employed|employs?|workforce of|have|our) (?:\w+ ){0,3}\d[\d,.]+ (?:[\w-]+ ){0,3}"
            r"(?:employees|associates|people|persons)|workforce of \d",
            r"^(?!.*(?:served|training|volunteer))",
            under=r"employee|human capital|people",
        ),
    ),
    Subject.RESULTS: (
        _facet(_NOT_A_COST, rf"{_OPENING}(?:{_SALES})", _MOVED, CAUSE, most=4, early=2),
        _facet(
            rf"{_OPENING}(?:comparable (?:\w+ )?sales|volume|\busers\b|active people|subscribers|members"
            r"|impressions|average (?:\w+ )?price|backlog|orders|bookings|customers|transactions)",
            _MOVED,
            AMOUNT,
        ),
        _facet(
            rf"{_OPENING}(?:gross (?:margin|profit)|cost of (?:revenue|sales|goods)|medical (?:costs|care)"
            r"|net interest (?:margin|income)|(?:combined|loss|operating) ratio|credit losses)",
            _MOVED,
            CAUSE,
            most=2,
            early=1,
        ),
        _facet(
            rf"{_OPENING}(?:operating (?:income|profit|margin|loss|expenses)|from operations|r&d|sg&a"
            r"|research and development|segment profit|general,? and administrative|net (?:income|earnings|loss))",
            r"^(?!.{0,60}cash)",
            _MOVED,
            CAUSE,
            most=2,
            early=1,
        ),
        _facet(
            r"\bcharges?\b|impairment|restructuring|write-?(?:down|off)|(?:loss|gain) (?:of|on)|acquired"
            r"|acquisition of|sale of|spin-off|settlement|\bfined?\b|cyber|tariff|export|strike|recall"
            r"|one-time|pandemic",
            rf"{AMOUNT}|\b(?:announced|informed|imposed|completed)\b",
            most=2,
            under=r"recent|overview|development|highlight",
            early=3,
        ),
        _facet(_OUTLOOK, r"\b20\d\d\b|next (?:fiscal )?(?:year|quarter)", under=r"outlook|trend"),
        _facet(
            r"repurchased|returned .{0,40}(?:share|stock)holders|repurchases .{0,40}were", AMOUNT
        ),
    ),
    Subject.EARNINGS: (
        _facet(_SALES, AMOUNT, rf"^(?!.*(?:{_OUTLOOK}|target|outlook))", most=3, early=8),
        _facet(
            r"per (?:diluted )?share|\beps\b|net (?:income|loss)",
            AMOUNT,
            r"^(?!.*(?:target|dividend))",
            early=3,
        ),
        _facet(
            r"margin|operating income|cash flow", AMOUNT, r"^(?!.*(?:target|guidance))", early=3
        ),
        _facet(
            rf"{_OUTLOOK}|target|outlook|forecast", AMOUNT, most=4, under=r"outlook|guidance|target"
        ),
        _facet(r"dividend|repurchase", AMOUNT),
    ),
    Subject.LEGAL: (
        _facet(
            r"lawsuit|complaint|class action|investigation|subpoena|verdict|judgment|\bfined?\b|settle"
            r"|penalt|indict|\bsued\b",
            r"\b(?:19|20)\d\d\b|[$€£]\s?\d",
            most=4,
            early=1,
        ),
    ),
    Subject.EVENT: (_facet(r".", most=3, early=12),),
}

# Headings under which nothing is news, whatever its wording.
DULL_HEADING = re.compile(
    r"forward-looking|cautionary|safe harbor|critical accounting|accounting (?:pronouncement|standard"
    r"|polic)|available information|executive officers|non-gaap|^about |website|fiscal period"
    r"|sustainab|environmental, social|\besg\b|corporate (?:information|responsibility)|off-balance"
    r"|contractual obligations|risk factors? summary|summary (?:of )?risk|diversity|conference call"
)
BOILERPLATE = re.compile(
    r"forward-looking|securities (?:exchange )?act|regulation s-k|shall not be deemed|read in conjunction"
    r"|from time to time|no assurance|ordinary course|normal course|no material changes?"
    r"|should not be (?:considered|relied)|carefully (?:consider|review)|family relationship"
    r"|indemnification agreement|qualified in its entirety|accounting principles|trademarks? of"
    r"|conference call|webcast|\bwe (?:define|calculate|refer to)\b|will be sufficient|not purport"
    r"|(?:furnished|attached) (?:here|as)|without merit|vigorously"
)
