"""What an analyst looks for in each kind of section. Patterns match lower-case text."""

import re
from dataclasses import dataclass, replace

from tieout.core.amounts.words import MARKED
from tieout.research.models import Subject
from tieout.text.direction import MOVEMENT
from tieout.text.modality import CAUSE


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
    within: int | None = None
    """The answer is in the section's first so many blocks."""
    by_part: bool = False
    """It is asked of each segment or product line, the weightiest first."""
    of_the_whole: bool = False
    """An answer about one segment is too small a detail."""
    describes_a_part: bool = False
    """The answer opens with the name of one."""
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
_MOVED = MOVEMENT.pattern
_PAST = r"\b(?:was|were|(?:in|de)creased|grew|declined|rose|fell|improved|reflect\w+|drove)\b"
_SALES = r"revenue|\bsales\b"
_SALES_ALONE = r"(?<!organic )revenue|(?<!comparable )(?<!store )(?<!organic )\bsales\b"
OUTLOOK = r"\b(?:expects?|anticipates?|plans? to|(?:is|are) expected|we project|forecasts?)\b"
GUIDANCE = rf"{OUTLOOK}|\b(?:anticipated|expected) (?:\w+ )?in\b|\btargets?\b|outlook|guidance"
OF_ALL_SALES = re.compile(
    r"(?:(?:in|for|during) [\w ]{4,25}, )?(?:our |the (?:in|de)creases? in )?"
    r"(?:total |consolidated |worldwide |global )?(?:net |comparable )?"
    r"(?:operating )?(?:revenues?|sales) "
    r"(?!at |from |of [a-z]|to |by |related |in (?!fiscal|\d|the \w+ quarter))"
)
"""The opening of a sentence about the whole company's revenue."""
_KIND = any_of(
    "company|corporation|provider|manufacturer|maker|retailer|producer|supplier|developer",
    "leader|operator|bank|insurer|distributor|franchisor|firm|trust|railroad|carrier|utility",
)
_TRADE = r"(?:design|develop|manufacture|make|build|provide|operate|sell|own|franchise|produce)s?"
_DESCRIBES = any_of(
    "includes?|consists?|comprises?|provides?|offers?|serves|sells|operates",
    "designs|makes|manufactures|develops|produces",
)
# What a product is good for, in the words of those who sell it.
_A_PITCH = any_of(
    r"\b(?:designed to|enabl|allow|help|leverag|empower|seamless|powerful|innovative|mission\b)",
    r"\b(?:(?:full|wide|broad) range|variety of|selection of|high-quality|world-class)",
)

WHAT_IT_IS = AnalystQuestion(
    (
        any_of(
            rf"^.{{0,170}} (?:is|are)(?: now)? (?:an?|the|one of) .{{0,110}}?(?<!our ){_KIND}s?\b",
            rf"^.{{0,130}}\b{_TRADE}(?:,| and) (?:\w+,? ){{0,3}}?(?:{_TRADE}|market|licens)",
            r"\bengaged? (?:\w+ )?in the\b|principal (?:business|products)|^our .{0,40}focused on",
            rf"^(?:we|the company) (?:have )?(?:{_TRADE}|built) (?!our |its |in |various)",
        ),
    ),
    unless=r"incorporated (?:in|under)|organized (?:in|under)|we believe",
    most=2,
    early=8,
    within=8,
)

_BUSINESS = (
    WHAT_IT_IS,
    AnalystQuestion(
        (
            any_of(
                r"segments?(?: of \w+)?(?::| ?[–—] ?| (?:are|consist|include))",
                r"\b(?:two|three|four|five|six) (?:\w+ ){0,2}segments, (?!which|each)",
            ),
        ),
        unless=r"\b(?:one|single) (?:\w+ ){0,2}segment",
        early=2,
    ),
    AnalystQuestion(
        (
            any_of(
                rf"^.{{0,70}}(?:segment|division|platforms?|line|products|services|offerings),? "
                rf"(?:\w+ )?{_DESCRIBES}",
                rf"^(?!our ).{{3,40}} (?:{_DESCRIBES}|is (?:the company.s|our)) ",
            ),
        ),
        unless=rf"^(?:when|if|segment \w+) |{_A_PITCH}"
        r"|^(?:\w+ ){0,2}(?:americas?|europe|china|japan|asia|pacific) includes",
        most=3,
        under="segment",
        prefers=rf"^.{{0,60}}segment {_DESCRIBES}",
        early=2,
        by_part=True,
        describes_a_part=True,
    ),
    AnalystQuestion(
        (
            any_of(
                r"(?:generate|derive|earn)(?:s|d|ed)? (?:\S+ ){0,6}(?:revenues?|sales) "
                r"(?:\w+ )?(?:from|by)",
                r"(?:substantially all|majority|\d ?%) of "
                r"(?:(?:our|its|the|company.s|total|net|consolidated|fiscal|\d+) )*"
                r"(?:revenue|sales)",
            ),
        ),
        unless=r"\bhad (?:net )?(?:sales|revenues?) of|^(?:while|in certain)\b",
        most=2,
        early=1,
    ),
    AnalystQuestion((r"^our (?:main |principal )?(?:products|brands) include",), within=8),
    AnalystQuestion(
        (
            r"^.{0,50}customers (?:are (?!\w+ing)|include)"
            r"|\bserves? .{0,30}\d.{0,30}(?:customer|client|people)",
        ),
        under="customer|distribution|sales|markets",
        head_start=-2.25,
    ),
    AnalystQuestion(
        (
            r"foundries|\b(?:a|wafer|party|independent) foundry|contract manufactur|fabless"
            r"|(?:single|sole|limited)[- ]sources?"
            r"|outsourc.*(?:manufactur|produc|assembl)|(?:manufactur|produc|assembl).*outsourc",
        ),
        under="manufactur|suppl|raw material",
        head_start=-2.25,
    ),
    AnalystQuestion(
        (r"competitors (?:\S+ ){0,6}(?:include|are)|compete (?:\w+ )?with",),
        under="competit",
        head_start=-2.5,
    ),
    AnalystQuestion(
        (
            r"\b(?:operate[sd]?|own(?:s|ed)?|had|have) (?:\w+ ){0,3}\d[\d,]+ (?:[\w-]+ ){0,2}"
            r"(?:stores|restaurants|branches|theatres|locations|hotels|properties|plants|miles)",
        ),
        early=2,
    ),
    AnalystQuestion(
        (
            r"(?:had|have|employ(?:s|ed)?|our|workforce of) (?:\w+ ){0,3}\d[\d,.]+ "
            r"(?:[\w-]+ ){0,3}(?:employees|associates|people|persons)",
        ),
        unless=_A_PITCH,
        under="employee|human capital|people",
    ),
)

_PROFIT = any_of(
    r"operating (?:income|profit|margin|loss|earnings)|from operations|segment (?:profit|earnings)",
    r"net (?:income|earnings|loss)|\bearnings (?!per)|pre-?tax income",
)
_COSTS = any_of(
    r"operating expenses|r&d|sg&a|research and development|general,? and admin|sales and marketing",
    r"noninterest expense|cost of (?:revenue|sales|goods)",
)
_STANDARD = any_of(
    _SALES,
    _PROFIT,
    "income|loss|margin|profit|expense|cost|cash|tax|shares?|dividend|repurchas|eps|equity",
)

_RESULTS = (
    AnalystQuestion(
        (_opening(_SALES), _MOVED, _PAST),
        unless=_opening(
            "cost|expense|margin|profit|marketing|income|defer|differ", "sg&a|as a percent"
        )
        + r"|reflecting an? \S+ (?:growth|increase|decrease)|^generally\b|^(?:total )?other\b",
        wants_a_reason=True,
        most=5,
        early=2,
        by_part=True,
        head_start=-2,
    ),
    AnalystQuestion(
        (
            _opening(
                r"gross (?:margin|profit)|\bratio\b|cost of \w+.{0,20} as a percent",
                r"net interest (?:margin|income)|credit losses",
            ),
            any_of(_MOVED, "compared"),
        ),
        unless=r"capital|turnover|^.{0,90}\bsegment\b",
        prefers=r"^(?:in \w+ ?\d*, )?(?:our |total |consolidated )*gross",
        wants_a_reason=True,
        of_the_whole=True,
        most=2,
        early=2,
    ),
    AnalystQuestion(
        (
            _opening(
                r"(?:comparable|organic) (?:\w+ )?(?:sales|revenue)|volume",
                r"\b(?:users|subscribers|members|customers)\b",
                r"average (?:\w+ )?price|backlog|orders|bookings|transactions",
                r"\b(?:production|deliveries|shipments|attendance|occupancy) (?!cost)",
            ),
            _MOVED,
            any_of(MARKED, CAUSE),
            _PAST,
        ),
        unless=_opening(_SALES_ALONE) + r"|creased (?:\w+ )?(?:earnings|income|profit) by",
        prefers=r"^.{0,30}\b(?:total|worldwide|global|consolidated|comparable)\b",
        head_start=0.5,
        most=2,
        early=2,
    ),
    AnalystQuestion(
        (_opening(_PROFIT), any_of(_MOVED, "compared")),
        unless=r"^.{0,60}(?:cash|core|adjusted|interest|other|equity|comprehensive|noncontrolling)"
        r"|creased (?:\w+ )?(?:earnings|income|profit)|^.{0,30}\brate of tax",
        wants_a_reason=True,
        prefers=r"^.{0,30}(?:net (?:income|earnings|loss)|crease in earnings)",
        most=3,
        early=2,
        by_part=True,
        head_start=-1,
    ),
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
    AnalystQuestion(
        (_opening(_COSTS), any_of(_MOVED, "compared"), MARKED),
        unless=r"^.{0,60}(?:cash|stock-based|share-based)|^other\b",
        of_the_whole=True,
        wants_a_reason=True,
        least_size=-0.1,
        by_size=3,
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
