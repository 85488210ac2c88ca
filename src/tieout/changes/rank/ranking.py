"""Orders findings by how much an investor would care."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tieout.changes.align import wording
from tieout.changes.align.counterparts import Alignment
from tieout.changes.align.sides import Part, Phrase
from tieout.changes.models import ChangeKind, TopicStatus
from tieout.changes.rank import lexicon
from tieout.changes.rank.findings import Finding
from tieout.changes.rank.importance import Signal, signals
from tieout.core.forms import Theme

_REMOVED = 0.8
_REMOVED_STALE = 0.55
_ROW = 0.4
_ROUTINE = 0.4
_COMMENT = 0.8
_COMFORTABLE_WORDS = 40
_SAME_PARAGRAPH = 0.9
_REPEAT = 0.6


def rank(
    findings: Sequence[Finding], alignment: Alignment, statuses: Mapping[Part, TopicStatus]
) -> list[Finding]:
    """Scores and explains each, and returns them all in order, the quiet ones last."""
    reported = [finding for finding in findings if not finding.kind.is_quiet]
    for finding in reported:
        found = list(signals(finding, alignment))
        found += _whole_topic(finding, statuses[finding.part])
        found.sort(key=lambda signal: -signal.points)
        finding.score = sum(signal.points for signal in found) * _weight(finding)
        finding.remarks[:0] = [signal.reason for signal in found]
    _lift_antecedents(reported)
    _discount_repeats(reported)
    reported.sort(key=lambda finding: -finding.score)
    return [*reported, *(finding for finding in findings if finding.kind.is_quiet)]


def _whole_topic(finding: Finding, status: TopicStatus) -> list[Signal]:
    if status not in (TopicStatus.NEW, TopicStatus.REMOVED):
        return []
    is_risk = finding.part.theme is Theme.RISKS
    what = "risk factor" if is_risk else "topic"
    reason = f"a new {what}" if status is TopicStatus.NEW else f"a whole {what} was dropped"
    if is_risk and finding.sentence.is_heading:
        return [Signal(7.0, reason)]
    return [Signal(0.5, reason)]


def _weight(finding: Finding) -> float:
    sentence = finding.sentence
    weight: float = finding.part.weight * min(_COMFORTABLE_WORDS / sentence.words, 1.0) ** 0.4
    if finding.kind is ChangeKind.REMOVED:
        is_stale = wording.is_history(sentence.wording, sentence.source.parsed.cover.period_end)
        weight *= _REMOVED_STALE if is_stale else _REMOVED
    if sentence.is_row:
        weight *= _ROW
    if any(lexicon.ROUTINE.search(text.lower()) for text in (sentence.wording, *finding.part.path)):
        weight *= _ROUTINE
    if finding.kind is not ChangeKind.EDITED and lexicon.REFERS_BACK.match(sentence.text):
        weight *= _COMMENT
    return weight


def _lift_antecedents(findings: Sequence[Finding]) -> None:
    """A new sentence comes no later than the new one that goes on to speak of it."""
    added = {f.sentence.position: f for f in findings if f.kind is ChangeKind.ADDED}
    for position, finding in reversed(added.items()):
        before = added.get(position - 1)
        if (
            before
            and before.score < finding.score
            and before.sentence.block is finding.sentence.block
            and lexicon.LEANS_ON_LAST.match(finding.sentence.text)
        ):
            before.score = finding.score
            before.remarks.append("explains the change that follows")


def _discount_repeats(findings: Sequence[Finding]) -> None:
    """News is often told in several Items, and at length: its best telling stands for the rest."""
    told: set[Phrase] = set()
    paragraphs: Counter[int] = Counter()
    for finding in sorted(findings, key=lambda each: -each.score):
        phrases = set(finding.sentence.phrases)
        if phrases and len(phrases & told) >= 0.7 * len(phrases):
            finding.score *= _REPEAT
            finding.remarks.append("repeats a change ranked higher")
        finding.score *= _SAME_PARAGRAPH ** paragraphs[id(finding.sentence.block)]
        paragraphs[id(finding.sentence.block)] += 1
        told |= phrases
