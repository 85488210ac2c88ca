"""How much a sentence says: facts, amounts, names and causes count; hedges and praise do not."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tieout.core.amounts.words import MARKED
from tieout.core.periods.mentions import MONTH_NAMES
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.questions import PROCEDURE
from tieout.text.clauses import terms_of
from tieout.text.modality import CAUSE

_MONTH = "|".join(MONTH_NAMES).lower()
PRAISE = (
    r"\b(?:believes?|committed|strives?|passion|proud|world-class|best|innovative|excellence"
    r"|unique(?:ly)?|exceptional|empower\w*|culture|thrilled|pleased|excited|seamless)\b"
)
# Each cue counts up to so many times, with this weight.
_CUES = tuple(
    (re.compile(pattern), most, weight)
    for pattern, most, weight in (
        (MARKED, 2, 1.0),
        (CAUSE, 1, 1.0),
        (rf"\b(?:in|on|since) (?:{_MONTH}) \d", 1, 0.75),
        (r"\b(?:substantially all|majority of|(?:single|sole)[- ]source|largest)\b", 1, 1.5),
        (r"\b(?:may(?! \d)|might|could|would|can|if|potential(?:ly)?|possible)\b", 3, -0.8),
        (r"\b(?:certain|various|variety|other|generally|among)\b", 3, -0.3),
        (PRAISE, 2, -1.25),
        (PROCEDURE, 2, -1.5),
        (r"^(?!.*(?:quarter|three)).*(?:(?:six|nine) months|first half)", 1, -1.5),
        (r"respectively", 1, -0.75),
        (r"compares? (?:to|with)|year[- ]ago|year-over-year", 1, 0.5),
    )
)
_HAPPENED = re.compile(
    r"\b(?<!-)(?:incurred|recorded|announced|imposed|informed|received|filed|fined|issued"
    r"|experienced|lost|found|accounted for|represented|constituted|generated?|derived?"
    r"|rel(?:y|ies)|depends?|performed|completed|acquired|approved|agreed|identified"
    r"|entered into|ordered)\b|^(?:In|On) [A-Z]\w+ (?:\d+, )?\d{4},(?!.* (?:may|could|will) )"
)
_ITSELF = re.compile(r"\b(?:[Ww]e|[Oo]ur|us|[Tt]he [Cc]ompany)\b")
_NAME = re.compile(r"(?<=[a-z,;] )(?:[A-Z][\w&.-]+|[a-z]+[A-Z]\w+)(?: [A-Z][\w&.-]+)*")
_NOT_A_NAME = re.compile(rf"compan|{_MONTH}|board|directors|class|form|annual|united s|u\.s")
# "The Settlement Amount" is defined somewhere that the reader has not been.
_LABEL = re.compile(
    r"\b[Tt]he (?:[A-Z\d][\w()-]* ){0,3}(?:Action|Agent|Agreement|Amount|Facility|Injunction"
    r"|Investigation|Litigation|Merger|Note|Order|Plan|Proposal|Settlement|Transaction)s?\b"
)
_WORD = re.compile(r"[a-z]{4,}|\d[\d.,]*\d")
_NO_REASON = re.compile(
    r"(?:income|earnings|loss)\)? attributable to"
    r"|reflecting an? (?:[\d.]+% growth rate|(?:\w+ )?margin of)"
)
_A_REASON = re.compile(
    rf"{CAUSE}|\b(?:on|from|with) (?=an? [\d.]+% (?:in|de)crease|higher|lower|favorable|strong)"
    r"|, as (?=higher|lower|an? \d)|held back by|primarily due"
    r"|\. (?=.{0,60} (?:(?:in|de)creased|reduced|added) (?:\S+ ){0,3}(?:sales|revenues?) by)"
)
_IDEAL_LENGTH = 300
_NO_CAUSE = terms_of(
    "revenue net total operating reportable geographic segment region business across each all"
    " change income loss profit earnings margin basis point corporate related impact lesser extent"
    " discussed described above below offset reflecting driven due performance"
    " comparable respectively"
)

# Headings under which nothing is news, whatever its wording.
_DULL_HEADING = re.compile(
    r"forward-looking|cautionary|safe harbor|critical accounting|available information"
    r"|accounting (?:pronouncement|standard|polic)|executive officers|non-gaap|website|diversity"
    r"|fiscal period|sustainab(?!.*human capital)|environmental, social|\besg\b|off-balance"
    r"|conference call|actuarial"
    r"|corporate (?:information|responsibility)|risk factors? summary|summary (?:of )?risk"
)
_LONGEST_TITLE = 100
_BOILERPLATE = re.compile(
    r"forward-looking|securities (?:exchange )?act|regulation s-k|shall not be deemed|not purport"
    r"|from time to time|no assurance|(?:ordinary|normal) course|no material changes?|webcast"
    r"|should not be (?:considered|relied)|carefully (?:consider|review)|family relationship"
    r"|indemnification agreement|qualified in its entirety|accounting principles|trademarks? of"
    r"|conference call|\bwe (?:define|calculate|refer to)\b|will be sufficient|vigorously"
    r"|(?:furnished|attached) (?:here|as)|without merit|read in conjunction|rule 10b|sarbanes"
    r"|fiscal year (?:is the|end(?:s|ing) on the)"
    # An executive's words in a release are chosen to please.
    r"|^[“\"][^”\"]{40}|[,.][”\"] (?:said|says|stated|commented)\b|\.”$"
)


def worth(text: str) -> float:
    lowered = text.lower()
    cues = sum(min(len(cue.findall(lowered)), most) * weight for cue, most, weight in _CUES)
    plain, labels = _LABEL.subn("", text)
    cues -= 0.75 * min(labels, 3)
    return cues + 0.5 * min(len(names_in(plain)), 3) - max(len(text) - _IDEAL_LENGTH, 0) / 120


def names_in(text: str) -> set[str]:
    return {name for name in _NAME.findall(text) if not _NOT_A_NAME.match(name.lower())}


def has_happened(text: str) -> bool:
    return _HAPPENED.search(text) is not None


def gives_a_reason(text: str) -> bool:
    """That revenue rose "due to higher sales in each segment" is none."""
    return bool(causes_in(text)) or "drove" in text


def causes_in(text: str) -> frozenset[str]:
    """The terms of its reasons, without those that only say again what moved."""
    effect, *causes = _A_REASON.split(_NO_REASON.sub("", text.lower()), maxsplit=1)
    return terms_of(re.sub(r"[\d$%]", " ", "".join(causes))) - terms_of(effect) - _NO_CAUSE


def is_about_the_company(text: str) -> bool:
    return _ITSELF.search(text) is not None


def likeness(one: str, other: str) -> float:
    """From 0, with no word in common, to 1."""
    ours, theirs = _words(one), _words(other)
    return len(ours & theirs) / float(max(len(ours) * len(theirs), 1) ** 0.5)


@lru_cache(maxsize=2048)
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def says_the_same(one: str, other: str) -> bool:
    return likeness(one, other) > 0.7


def is_boilerplate(text: str) -> bool:
    return _BOILERPLATE.search(text.lower()) is not None


def substantive(candidates: Sequence[Excerpt]) -> list[Excerpt]:
    """Without boilerplate. A dull heading over most of a section is its title, and is let pass."""
    sizes = Counter(heading for excerpt in candidates for heading in excerpt.block.path)
    dull = {
        heading
        for heading, size in sizes.items()
        if len(heading) < _LONGEST_TITLE and _DULL_HEADING.search(heading.lower())
        if size < max(0.7 * len(candidates), 30)
    }
    told = (e for e in candidates if dull.isdisjoint(_binding(e.block.path)) and not _is_a_blurb(e))
    return [excerpt for excerpt in told if not is_boilerplate(excerpt.text)]


def _binding(path: tuple[str, ...]) -> list[str]:
    """A note on non-GAAP measures is short, so what seems to stand deep under one does not."""
    return [h for depth, h in enumerate(reversed(path)) if depth < 2 or "gaap" not in h.lower()]


def _is_a_blurb(excerpt: Excerpt) -> bool:
    """ "About Acme" closes a release, but opens an annual report."""
    headings = excerpt.block.path[-1:] if excerpt.block.exhibit else ()
    return any(heading.lower().startswith("about ") for heading in headings)
