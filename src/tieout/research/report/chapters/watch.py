"""What is under way, planned or warned of."""

from tieout.core.amounts.words import MARKED
from tieout.core.forms import Theme
from tieout.core.periods.mentions import periods_in
from tieout.filings.models import Filing
from tieout.research.report.chapters.material import Material, chapter_of
from tieout.research.report.essentials.matters import NOTABLE
from tieout.research.report.models import Chapter, ChapterKey
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.questions import AnalystQuestion

_SINCE_THE_PERIOD = AnalystQuestion(
    (r"^(?:on|in|subsequent to|since|effective) ", MARKED),
    unless=r"dividend|evaluated|exercise",
    under="subsequent event",
    only_under=True,
    most=2,
    least_size=NOTABLE,
)
_PENDING = AnalystQuestion(
    (
        r"\b(?:expect\w*|anticipat\w+|intends?|intent|plans? (?:to|for)|its plans?)\b",
        r"spin[- ]?off|separat(?:e|ion of) (?:its|our|the) "
        r"|\bto (?:close|be completed) (?:in|by|during)"
        r"|of (?:our|its) (?:global )?workforce"
        r"|\b(?:two|three) .{0,60}(?:public|independent|standalone) companies",
    ),
    unless=r"\bif\b|\bmay (?!\d)|\bcould\b|pension|\btax|not expect",
    prefers=r"announced (?:an?|its|our|that|plans)\b|agreement",
    with_lead=True,
    least_size=NOTABLE,
    head_start=-1,
)
"""A deal, a separation or a cut in staff that is under way."""

_WARNINGS = AnalystQuestion(
    (r"\b(?:could|may)\b.{0,120}\b(?:significant|material)\w* .{0,30}(?:impact|loss|effect)",),
    unless=r"forward-looking|uncertainties|reconcil|non-gaap|actual results|unavailable|unable",
    most=2,
    prefers=r"\b20\d\d\b|quarter",
    head_start=3,
)
"""Asked only of a release, where a warning is rare enough to be news."""

_PLANS = AnalystQuestion(
    (
        r"\b(?:we|company|management) (?:\w+ )?"
        r"(?:expects?|anticipates?|plans?|intends?|estimates?)\b"
        r"|\b(?:is|are) (?:expected|scheduled) (?:for|to (?!be (?:made|paid|completed)))",
        # A plan with no size and no event cannot be checked later.
        rf"{MARKED}|\d (?!20\d\d)[a-z]+s\b|\b(?:launch|trials?|data|approval|clos(?:e|ing)|tariffs?"
        r"|ramp|deliver(?:y|ies)|capacity|significantly|notably|unfavorable|headwinds?)\b",
    ),
    unless=r"amortiz|contribut|recogni[sz]|benefit (?:plan|payment)|pension|not expect|adopt|expire"
    r"|assum|plan assets|credit (?:agreement|facilit|line)|conversion price"
    r"|maturit|matures? (?:in|on)|of record"
    r"|sufficient|reclassif|\bleases?\b|\bvest|\bbelieve|carry-?forward|\blapse",
    most=3,
    under="outlook|trend|recent|development|overview",
    prefers=r"\bclose\b|significantly|tariff|headwind|launch|\bramp|capital expenditure",
)


def watch(material: Material) -> Chapter:
    shown = {(c.accession, c.block_id) for claim in material.targets for c in claim.citations}
    in_numbers = [
        step.text
        for history in material.record.guidance.histories
        for step in history.steps
        if history.is_over or (step.source.accession, step.source.block_id) in shown
    ]

    def is_of_the_last_results(filing: Filing) -> bool:
        released = [r.quarter.end for r in material.record.releases if r.quarter]
        return material.is_since_the_period(filing) and all(filing.filed > end for end in released)

    def is_in_a_release(context: FilingContext, excerpt: Excerpt) -> bool:
        return bool(excerpt.block.exhibit) and is_of_the_last_results(context.filing)

    def is_ahead(context: FilingContext, excerpt: Excerpt) -> bool:
        block, filing = excerpt.block, context.filing
        is_discussed = block.exhibit or filing.spec.item(block.item or "").theme is Theme.DISCUSSION
        is_guidance = any(text in excerpt.text for text in in_numbers)
        is_fresh = bool(is_discussed) and is_of_the_last_results(filing)
        is_a_plan = not is_guidance and not excerpt.leans
        return is_fresh and is_a_plan and _looks_ahead(context, excerpt.text)

    latest = material.current.since(material.period.end) if material.period else material.current
    claims = [
        *next(material.current.each(_WARNINGS, is_in_a_release), ()),
        *latest.latest(_SINCE_THE_PERIOD, _PENDING),
        *(claim for found in material.current.each(_PLANS, is_ahead) for claim in found),
    ]
    kept = [claim for claim in claims if not material.is_superseded(claim)]
    return chapter_of(ChapterKey.WATCH, "What to watch", kept)


def _looks_ahead(context: FilingContext, text: str) -> bool:
    """Whether it names a period that begins after the results, and soon."""
    return any(context.is_ahead(mention.when) for mention in periods_in(text))
