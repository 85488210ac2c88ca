"""Adds to a quoted event what its own paragraph goes on to say became of it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from tieout.core.periods.mentions import months_in
from tieout.parsing.models import Block
from tieout.research.facts.editing import inserted
from tieout.research.facts.wording import quotation
from tieout.research.models import Claim
from tieout.research.report.models import Chapter, ChapterKey
from tieout.research.writers.quoting.excerpts import ELLIPSIS
from tieout.research.writers.quoting.standalone import is_whole
from tieout.text import sentences
from tieout.text.clauses import terms_of
from tieout.text.modality import FORECAST, POSSIBILITY

_UNDONE = re.compile(
    r"\b(?:terminated|replace[sd]|superseded|cancell?ed|abandoned|withdr[ae]wn?|rescinded|repaid"
    r"|redeemed|resumed|reinstated|lifted|expired|(?:was|were|been) paid|paid (?:th\w+|it))\b"
)
_AUTHORISED = re.compile(r"(?i)(?=.*(?:repurchas|buy-?back)).*\b(?:authoriz|approved)")
_SPENT_OR_LEFT = re.compile(r"(?=.*\d\s[mb]illion).*\b(?:repurchased|remain\w*|available)\b")
_NEAR, _LONGEST = 3, 420
"""In sentences, and in characters."""
_TOLD_TO_THEIR_END = (ChapterKey.LEGAL, ChapterKey.FLAGS)

BlocksOf = Callable[[int], Sequence[Block]]


def with_sequels(chapters: Iterable[Chapter], blocks_of: BlocksOf) -> Iterator[Chapter]:
    for chapter in chapters:
        parts = (
            replace(part, claims=tuple(_continued(claim, blocks_of) for claim in part.claims))
            for part in chapter.parts
        )
        yield chapter if chapter.key in _TOLD_TO_THEIR_END else replace(chapter, parts=tuple(parts))


def _continued(claim: Claim, blocks_of: BlocksOf) -> Claim:
    when = _latest_month(claim.text)
    if claim.is_from_xbrl or claim.is_by_model or claim.changed or when is None:
        return claim
    cited = claim.citations[-1]
    _, quoted, rest = blocks_of(cited.parse_id)[cited.block_id].text.partition(cited.quote)
    following = list(sentences.split(rest.lstrip(" ."))) if quoted else []
    done = -1
    for sequel in _sequels(claim.text, following, when):
        place = following.index(sequel)
        joint, done = " " if place == done + 1 else f" {ELLIPSIS} ", place
        addition = quotation(joint + sequel, [replace(cited, quote=sequel)])
        claim = inserted(claim, len(claim.text), addition)
    return claim


def _sequels(event: str, following: Sequence[str], when: tuple[int, int]) -> list[str]:
    """Of a buyback authorization, what has since been spent and what is left."""
    if _AUTHORISED.match(event):
        told = [each for each in following if _SPENT_OR_LEFT.match(each) and each not in event]
        if since := [each for each in told if (_latest_month(each) or when) >= when]:
            return since[-2:]
    later = [each for each in following if is_whole(each)][:_NEAR]
    return [each for each in later if _undoes(each, event, when)][:1]


def _undoes(sentence: str, event: str, when: tuple[int, int]) -> bool:
    undone = _UNDONE.search(sentence)
    if undone is None or len(sentence) > _LONGEST or sentence in event:
        return False
    opening = sentence[: undone.start()]
    is_a_fact = not (POSSIBILITY.search(opening) or FORECAST.search(opening))
    is_later = (_latest_month(sentence) or when) >= when
    return is_a_fact and is_later and not terms_of(sentence).isdisjoint(terms_of(event))


def _latest_month(text: str) -> tuple[int, int] | None:
    return max(months_in(text), default=None)
