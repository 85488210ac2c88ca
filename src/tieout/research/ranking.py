"""Which passages tell an analyst the most: facts, amounts, names and causes; not hedges or praise."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tieout.parsing.models import BlockKind
from tieout.research.excerpts import Excerpt, excerpts
from tieout.research.facets import AMOUNT, BOILERPLATE, CAUSE, DULL_HEADING, FACETS, Facet
from tieout.research.models import Stage, Subject
from tieout.research.writer import Assignment, Passage

_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
# Each cue counts up to so many times, with this weight.
_CUES = tuple(
    (re.compile(pattern), most, weight)
    for pattern, most, weight in (
        (AMOUNT, 2, 1.0),
        (r"\d billion", 1, 0.5),
        (CAUSE, 1, 1.0),
        (rf"\b(?:in|on|since) (?:{_MONTH}) \d", 1, 0.75),
        (r"\b(?:substantially all|majority of|single[- ]source|sole[- ]source|largest)\b", 1, 1.5),
        (r"\b(?:may(?! \d)|might|could|would|can|if|potential(?:ly)?)\b", 3, -0.8),
        (r"\b(?:certain|various|variety|other|generally|among)\b", 3, -0.3),
        (
            r"\b(?:believes?|committed|strives?|mission|passion|proud|world-class|best|innovative"
            r"|excellence|unique(?:ly)?|exceptional|empower\w*|culture|thrilled|pleased|excited)\b",
            2,
            -1.25,
        ),
        (r"respectively", 1, -1.0),
    )
)
_NAME = re.compile(r"(?<=[a-z,;] )(?:[A-Z][\w&.-]+|[a-z]+[A-Z]\w+)")
_NOT_A_NAME = re.compile(rf"compan|{_MONTH}|board|directors|class|form|annual|united|u\.s")
_WORD = re.compile(r"[a-z]{4,}|\d[\d.,]*\d")
_IDEAL_LENGTH = 300
_LEAST_WORTH = -0.5
_SAME_WORDS = 0.7


def worth(text: str) -> float:
    """How much a quotation says, whatever it is about."""
    lowered = text.lower()
    cues = sum(min(len(cue.findall(lowered)), most) * weight for cue, most, weight in _CUES)
    names = {name for name in _NAME.findall(text) if not _NOT_A_NAME.match(name.lower())}
    return cues + 0.5 * min(len(names), 4) - max(len(text) - _IDEAL_LENGTH, 0) / 120


def is_dull(excerpt: Excerpt) -> bool:
    headings = (heading.lower() for heading in excerpt.block.path if len(heading) < 100)
    return any(map(DULL_HEADING.search, headings)) or bool(BOILERPLATE.search(excerpt.lowered))


def says_the_same(one: str, other: str) -> bool:
    ours, theirs = (set(_WORD.findall(text.lower())) for text in (one, other))
    return len(ours & theirs) > _SAME_WORDS * (len(ours) * len(theirs)) ** 0.5


def answers(
    subject: Subject, candidates: Iterable[Excerpt], movers: Mapping[str, float] | None = None
) -> list[Excerpt]:
    """The best answers to each of the subject's facets in turn, none repeating another.

    `movers` gives the parts of the business, each with its share in how revenue moved.
    """
    lively = [excerpt for excerpt in candidates if not is_dull(excerpt)]
    chosen: list[Excerpt] = []
    for facet in FACETS[subject]:
        scored = [
            (_score(excerpt, facet, lively[0].position, movers or {}), excerpt)
            for excerpt in lively
            if facet.wording.match(_with_subject(excerpt))
        ]
        picked: list[Excerpt] = []
        for score, excerpt in sorted(scored, key=lambda pair: -pair[0]):
            if len(picked) == facet.most or score < _LEAST_WORTH:
                break
            if not any(_repeats(excerpt, earlier) for earlier in (*chosen, *picked)):
                picked.append(excerpt)
        chosen += sorted(picked, key=lambda excerpt: (excerpt.position, excerpt.start))
    return chosen


def _with_subject(excerpt: Excerpt) -> str:
    heading = f"{excerpt.block.path[-1].lower()} " if excerpt.needs_heading else ""
    return heading + excerpt.lowered


def _score(excerpt: Excerpt, facet: Facet, first: int, movers: Mapping[str, float]) -> float:
    score = worth(excerpt.text) + facet.early * 8 / (8 + excerpt.position - first)
    if facet.under and facet.under.search(" ".join(excerpt.block.path).lower()):
        score += 1.5
    opening = _with_subject(excerpt)[:60]
    score += 3 * max((share for name, share in movers.items() if name in opening), default=0)
    return score + 0.5 * (excerpt.start <= 2)


def _repeats(one: Excerpt, other: Excerpt) -> bool:
    if one.overlaps(other):
        return True
    # Under two headings, "X sales rose on Y" and "Z sales rose on Y" are two facts.
    is_parallel = one.block.path != other.block.path and one.lowered[:12] != other.lowered[:12]
    return not is_parallel and says_the_same(one.text, other.text)


def most_informative(assignment: Assignment, characters: int) -> tuple[Passage, ...]:
    """The best passages whose text fits in so many characters, in reading order."""
    passages = assignment.passages
    if assignment.stage is Stage.SECTION:
        order = _by_worth(assignment.subject, passages)
    else:
        order = _filing_by_filing(passages)
    kept = set()
    for position in order:
        if len(passages[position].text) <= characters:
            kept.add(position)
            characters -= len(passages[position].text)
    return tuple(passage for position, passage in enumerate(passages) if position in kept)


def _by_worth(subject: Subject, passages: Sequence[Passage]) -> list[int]:
    """First what the quoting writer would pick, then other prose by its best sentence."""
    candidates = [excerpt for excerpt in excerpts(passages) if not is_dull(excerpt)]
    picked = answers(subject, candidates) if subject in FACETS else []
    picked += sorted(candidates, key=lambda excerpt: -worth(excerpt.text))
    rest = (i for i, p in enumerate(passages) if p.block and p.block.kind is not BlockKind.HEADING)
    return list(dict.fromkeys([*(excerpt.position for excerpt in picked), *rest]))


def _filing_by_filing(passages: Sequence[Passage]) -> list[int]:
    """Lower claims come best first, so each piece gives its first before any gives its second."""
    seen: Counter[tuple[str, Subject]] = Counter()
    turns = []
    for passage in passages:
        turns.append(seen[passage.filing.accession, passage.subject])
        seen[passage.filing.accession, passage.subject] += 1
    return sorted(range(len(passages)), key=turns.__getitem__)
