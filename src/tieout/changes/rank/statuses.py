"""Whether a topic is new, removed, expanded, reduced or only reworded."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tieout.changes.align.comparable import ItemPair
from tieout.changes.align.concordance import Concordance
from tieout.changes.align.counterparts import Alignment
from tieout.changes.align.sides import Sentence, Subsection
from tieout.changes.models import ChangeKind, TopicStatus
from tieout.changes.rank.findings import Finding

_WHOLE = 0.6
"""A topic is new, or removed, when this share of its words is; else its text came or went."""
_GROWTH = 0.1
_LEAST_GROWTH_WORDS = 15
_AMPLE_GROWTH_WORDS = 45
_PHRASES_OF_A_STATEMENT = 4


def of(
    grouped: Mapping[Subsection, Sequence[Finding]], pairs: Sequence[ItemPair], alignment: Alignment
) -> dict[Subsection, TopicStatus]:
    unproven = {pair.subject for pair in pairs if pair.lacks_baseline}
    statuses = {}
    for part, findings in grouped.items():
        reported = [finding for finding in findings if not finding.kind.is_quiet]
        has_past = part in alignment.old_part or part in alignment.split_from
        is_unmatched = not has_past and part.subject not in unproven
        whole = _as_a_whole(part, reported) if is_unmatched else None
        statuses[part] = whole or _in_part(part, reported, alignment)
    return statuses


def _as_a_whole(part: Subsection, reported: Sequence[Finding]) -> TopicStatus | None:
    if all(sentence.is_heading for sentence in part.sentences):
        return None
    words: Counter[ChangeKind] = Counter()
    for finding in reported:
        words[finding.kind] += finding.sentence.words
    if words[ChangeKind.ADDED] >= _WHOLE * part.words:
        return TopicStatus.NEW
    return TopicStatus.REMOVED if words[ChangeKind.REMOVED] >= _WHOLE * part.words else None


def _in_part(part: Subsection, reported: Sequence[Finding], alignment: Alignment) -> TopicStatus:
    """By its length or, when that is much the same, by whether it says something else now."""
    if not reported:
        return TopicStatus.UNCHANGED
    growth = sum(_words(finding.new) - _words(finding.old) for finding in reported)
    if abs(growth) >= max(_LEAST_GROWTH_WORDS, min(_GROWTH * part.words, _AMPLE_GROWTH_WORDS)):
        return TopicStatus.EXPANDED if growth > 0 else TopicStatus.REDUCED
    if any(_is_statement(f.new, f.old, alignment.in_old) for f in reported):
        return TopicStatus.EXPANDED
    if any(_is_statement(f.old, f.new, alignment.in_new) for f in reported):
        return TopicStatus.REDUCED
    return TopicStatus.REWORDED


def _is_statement(
    sentence: Sentence | None, counterpart: Sentence | None, other: Concordance
) -> bool:
    """Whether it is a sentence, or has gained a clause, that the other filing has nowhere."""
    if sentence is None or sentence.is_row or sentence.is_heading:
        return False
    unseen = len(other.lacks(sentence))
    if counterpart:
        return min(unseen, len(sentence.terms) - len(counterpart.terms)) > _PHRASES_OF_A_STATEMENT
    return unseen >= max(_PHRASES_OF_A_STATEMENT, len(sentence.terms) / 3)


def _words(sentence: Sentence | None) -> int:
    return sentence.words if sentence else 0
