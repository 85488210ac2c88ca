"""The quoting writer's summary of one Item."""

import re
from collections.abc import Iterable, Iterator

from tieout.filings.models import Filing
from tieout.research import figures
from tieout.research.excerpts import Excerpt, excerpts
from tieout.research.models import Claim, Subject
from tieout.research.ranking import answers
from tieout.research.risks import risk_factors
from tieout.research.tying import Tying
from tieout.research.writer import Assignment

_LONGEST_TOPIC = 60
_NAMES_A_PERIOD = re.compile(r"\b(?:19|20)\d\d\b|\bFY\s?\d\d")
_SAYS_NOTHING = re.compile(
    r"overview|general|summary|highlights|results|background|introduction|^our (?:company|business)"
    r"|^(?:the )?(?:company|business)$|recent|compared|\bvs\b|^other|^note\b|description of|\b20\d\d\b"
    r"|^consolidated|discussion and analysis|^legal proceedings$|^litigation$|contingenc"
)


def summary(assignment: Assignment) -> Iterator[Claim]:
    filing, subject = assignment.filing, assignment.subject
    assert filing is not None
    if subject is Subject.RISKS:
        yield from _quoted(assignment, risk_factors(assignment.passages, assignment.most_claims))
        return
    candidates = excerpts(assignment.passages)
    if subject is Subject.EARNINGS:
        candidates = [excerpt for excerpt in candidates if excerpt.block.exhibit] or candidates
    movers = {}
    if subject is Subject.RESULTS:
        stated = figures.Figures(filing, assignment.parse)
        movers = stated.movers()
        yield from stated.claims()
    chosen = answers(subject, candidates, movers)
    # A release that could not be had still leaves the 8-K's word that there was one.
    if subject is Subject.EARNINGS and not chosen:
        chosen = candidates[:1]
    yield from _quoted(assignment, chosen)


def _quoted(assignment: Assignment, chosen: Iterable[Excerpt]) -> Iterator[Claim]:
    tying = Tying(assignment)
    for excerpt in chosen:
        yield tying.quotation(excerpt.text, excerpt.citations, _topic(assignment, excerpt))


def _topic(assignment: Assignment, excerpt: Excerpt) -> str:
    """The heading and the period, where the sentence does not name them itself."""
    if assignment.subject not in (Subject.BUSINESS, Subject.RESULTS, Subject.LEGAL):
        return ""
    names = [_heading(excerpt)]
    is_undated = not _NAMES_A_PERIOD.search(excerpt.text)
    if assignment.subject is Subject.RESULTS and is_undated and assignment.filing:
        names.append(_period(assignment.filing))
    topic = ", ".join(filter(None, names))
    return topic if names[0] else topic[:1].upper() + topic[1:]


def _heading(excerpt: Excerpt) -> str:
    heading = excerpt.block.path[-1].rstrip(" .:–—-") if excerpt.block.path else ""
    words = re.findall(r"\w+", heading.lower())
    is_said = sum(word[:5] in excerpt.lowered for word in words) * 2 > len(words)
    is_useless = len(heading) > _LONGEST_TOPIC or _SAYS_NOTHING.search(heading.lower())
    if not excerpt.needs_heading and (is_said or is_useless):
        return ""
    return heading.title() if heading.isupper() and len(heading) > 5 else heading


def _period(filing: Filing) -> str:
    return filing.label.partition(" for ")[2] or filing.label
