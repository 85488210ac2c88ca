"""Finds the sentences that say what a company and its segments sell, among those that praise it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.core.amounts.prose import measured_in
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.informativeness import PRAISE, likeness
from tieout.research.writers.quoting.parts import letters
from tieout.research.writers.quoting.questions import any_of
from tieout.text.clauses import terms_of
from tieout.text.modality import POSSIBILITY

_KINDS = """
    company corporation provider manufacturer maker retailer producer supplier developer leader
    operator bank insurer distributor franchisor firm trust railroad carrier utility marketer
"""
_TRADES = """
    design develop manufacture make build provide operate sell own produce offer market distribute
    serve write franchise discover
"""
_ANY_TRADE = any_of(*_TRADES.split())
_SELLS = rf"(?:{_ANY_TRADE}s?|suppl(?:y|ies)|engage[ds]? (?:\w+ly )?in)"
_HOLDS = r"(?:includes?|consists? (?:\w+ )?of|comprises?|(?:is|are) (?:grouped|comprised|composed))"
_IS_A_KIND = rf"(?:is|are)(?: now)? (?:an?|the|one of) .{{0,110}}?{any_of(*_KINDS.split())}s?\b"
_OF_ITS_TRADE = re.compile(
    r"(?:(?:Through|Since|Today|Founded)[^,]{0,80}, )?"
    r"(?:[Ww]e|[Tt]he [Cc]ompany|(?P<name>(?:[A-Z\d&][\w.&’-]*,? )+?)(?:\([^()]*\))?)"
    r"(?:, [^,]+,)? ?"
    rf"(?:{_IS_A_KIND}|(?:is |are |have been )?(?:\w+ly )?{_SELLS}\b(?! (?:in|on) an? ))"
    rf"|Our (?:\w+ ){{0,3}}(?:products|brands|services|offerings)\b.{{0,30}}? {_HOLDS}"
)
_OF_A_SEGMENT = re.compile(
    rf"(?:(?:.{{0,60}}, )?we {_SELLS}|.{{2,120}}?(?<!which)(?<!’s) "
    rf"(?:{_ANY_TRADE}s|supplies|engages|{_HOLDS}|is (?:an?|the|our|engaged)))\b"
)
_SPEAKS_FOR_ITS_HEADING = re.compile(
    rf"(?:.{{0,60}}, )?we {_SELLS}"
    r"|(?:the|this|our) (?:(?:business |operating )?segment|business|portfolio|products"
    r"|offerings)\b"
)
_AN_ARTICLE = re.compile(r"^(?:The Company[’']s|The|Our) ")
_A_NAME = re.compile(r"(?<=\w )[A-Z][\w-]*")
_UNTAGGED_SEGMENT = re.compile(r"(?:The|Our) ((?:[A-Z][\w&,-]* (?:and )?)+)segment")
_SELF_PRAISE = re.compile(
    rf"{PRAISE}|\b(?:dedicated|leverag|powerful|mission\b|enrich|focused on|superior|enhanc"
    r"|transform|reshap|\w+-led\b|optimiz|maximiz|high-quality|innovation|full range"
    r"|easier|trusted|everything)"
)
# A segment is fairly described by what its goods let people do. A whole company's is a slogan.
_A_SLOGAN = re.compile(rf"{_SELF_PRAISE.pattern}|\b(?:designed to|enabl|allow|help)")
_OF_ITS_ACCOUNTS = re.compile(
    r"\b(?:incorporated (?:in|under)|organized (?:in|under|based)|reportable|operating segments"
    r"|expenses?|recogni[sz]|allocat|employees|\bteam\b|(?:in|de)creased|website|\balso\b|believe)"
)
_A_LIST = re.compile(r"(?:[,;] [^,;]{2,50}){2,}?,? (?:and|or) |[,;] [^,;]{2,50}, (?:and|or) ")
_OF_PLACES = re.compile(r"(?i)(?:\w+ ){0,3}(?:americas?|europe|china|japan|asia|pacific) includes")
_ITS_OTHER_NAMES = re.compile(
    r"(?:,? together with its (?:\w+ )?subsidiaries)? \([^()]*(?:[“\"]we|Company)\b[^()]*\)"
    r"(?:,(?= is ))?"
)
_SAID_OF_ANY_COMPANY = terms_of(
    f"""{_KINDS} {_TRADES} supply engaged include consist comprise composed grouped
    inc global world worldwide leading largest major product service solution technology customer
    client consumer business broad wide range variety various diversified quality value industry
    segment category line division portfolio platform offerings related principal one several number
    many use around throughout across today based well certain comprehensive extensive full suite
    integrated access insight experience capabilities non through working
    address environment enterprise information results operations combined
    """
)
_OPENING_BLOCKS, _UNDER_A_HEADING = 10, 2
_FEWEST_OF_THE_WHOLE, _FEWEST_OF_A_PART, _MORE_BEFORE_A_PITCH = 2, 3, 2
_LEAST_SHARE, _MOST_SEGMENTS = 0.005, 6
_LONGEST = 600
_ALIKE = 0.5


def what_it_sells(candidates: Sequence[Excerpt], context: FilingContext) -> list[Excerpt]:
    """The first plain sentence of a section's opening, and the next that lists its goods."""
    company = (context.parsed and context.parsed.cover.company) or ""
    opening = (e for e in candidates if e.position - candidates[0].position <= _OPENING_BLOCKS)
    plain = [
        excerpt
        for excerpt in map(_without_its_other_names, opening)
        if not excerpt.leans and is_of_its_trade(excerpt.text, company)
        if not context.parts.around(excerpt) and not context.parts.named(excerpt.text[:30])
        if _is_plain(excerpt, company, _FEWEST_OF_THE_WHOLE, _A_SLOGAN)
    ]
    lists = (e for e in plain[1:] if _A_LIST.search(e.text))
    return [*plain[:1], *[e for e in lists if likeness(e.text, plain[0].text) < _ALIKE][:1]]


def is_of_its_trade(text: str, company: str) -> bool:
    """Whether the company is its subject, and it says what that is or does."""
    said = _OF_ITS_TRADE.match(text)
    return bool(said and (not said["name"] or terms_of(company) & terms_of(said["name"])))


def segments_described(candidates: Sequence[Excerpt], context: FilingContext) -> dict[str, Excerpt]:
    """The first plain sentence on each, since later ones are of its units. The largest first."""
    described: dict[str, Excerpt] = {}
    for part, excerpt in _of_parts(candidates, context):
        is_a_segment = context.parts.is_a_segment(part) or part not in context.parts.weights
        # A product's name says what it is, unless it stands for several things.
        is_telling = (is_a_segment or _A_LIST.search(excerpt.text)) and excerpt.text.count(part) < 3
        is_large = part not in context.parts.weights or not context.parts.is_slight(
            part, _LEAST_SHARE
        )
        if is_telling and is_large and _is_plain(excerpt, part, _FEWEST_OF_A_PART, _SELF_PRAISE):
            described.setdefault(part, excerpt)
    parts = list(filter(context.parts.is_a_segment, described)) or list(described)
    parts.sort(key=lambda part: -(context.parts.share_of(part) or 0))
    return {part: described[part] for part in parts[:_MOST_SEGMENTS]}


def _of_parts(
    candidates: Sequence[Excerpt], context: FilingContext
) -> Iterator[tuple[str, Excerpt]]:
    headed: dict[str, int] = {}
    for excerpt in candidates:
        under = context.parts.headed("".join(excerpt.block.path[-1:]))
        depth = excerpt.position - headed.setdefault(under, excerpt.position) if under else 0
        said = _OF_A_SEGMENT.match(excerpt.lowered)
        if said is None or excerpt.leans or _OF_PLACES.match(excerpt.text):
            continue
        subject = excerpt.text[: said.end()]
        untagged = None if context.facts.segments else _UNTAGGED_SEGMENT.match(subject)
        part = context.parts.named(subject) or (untagged and untagged[1].strip())
        names = context.parts.names_of(part) if part else []
        opening = letters(_AN_ARTICLE.sub("", subject))
        is_its_subject = any(opening.startswith(letters(name)) for name in names)
        if part and is_its_subject and not _things(subject, " ".join(names)):
            yield part, excerpt
        elif under and depth < _UNDER_A_HEADING and _SPEAKS_FOR_ITS_HEADING.match(excerpt.lowered):
            yield under, excerpt


def _is_plain(excerpt: Excerpt, own_name: str, fewest: int, pitch: re.Pattern[str]) -> bool:
    """It names things that not every company has, and several before any praise."""
    text = excerpt.lowered
    is_unfit = _OF_ITS_ACCOUNTS.search(text) or POSSIBILITY.search(text) or measured_in(text)
    # Names say nothing to a stranger, unless there are enough to make a list.
    words = text if _A_LIST.search(text) else _A_NAME.sub("", excerpt.text).lower()
    said, *pitched = pitch.split(words)
    fewest += _MORE_BEFORE_A_PITCH if pitched else 0
    return not is_unfit and len(text) <= _LONGEST and len(_things(said, own_name)) >= fewest


def _things(text: str, own_name: str) -> frozenset[str]:
    return terms_of(text) - _SAID_OF_ANY_COMPANY - terms_of(own_name)


def _without_its_other_names(excerpt: Excerpt) -> Excerpt:
    return replace(excerpt, text=_ITS_OTHER_NAMES.sub("", excerpt.text))
