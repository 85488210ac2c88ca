"""Orders findings by how much an investor would care."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tieout.changes.align import wording
from tieout.changes.align.counterparts import Alignment
from tieout.changes.align.sides import Phrase, Subsection
from tieout.changes.models import ChangeKind, TopicStatus
from tieout.changes.rank import events, figures, lexicon, litigation
from tieout.changes.rank.findings import Finding
from tieout.changes.rank.importance import Reason, reasons_for
from tieout.core.forms import Theme

_REMOVED = 0.8
_REMOVED_STALE = 0.55
_ROW = 0.4
_ROUTINE = 0.4
_NOISE = 0.4
_FAMILIAR = 0.5
"""A sentence with no greater share of new phrases says what the other filing said."""
_COMMENT = 0.8
_COMFORTABLE_WORDS = 40
_SAME_PARAGRAPH = 0.9
_REPEAT = 0.6


def rank(
    findings: Sequence[Finding], alignment: Alignment, statuses: Mapping[Subsection, TopicStatus]
) -> list[Finding]:
    """Scores and explains each, and returns them all in order, the quiet ones last."""
    reported = [finding for finding in findings if not finding.kind.is_quiet]
    for finding in reported:
        found = list(reasons_for(finding, alignment))
        found += _whole_topic(finding, statuses[finding.part])
        found.sort(key=lambda signal: -signal.points)
        finding.score = sum(signal.points for signal in found) * _weight(finding)
        finding.remarks[:0] = [signal.reason for signal in found]
        if noise := _as_noise(finding, alignment):
            finding.score *= _NOISE
            finding.remarks.append(noise)
    _lift_antecedents(reported)
    _discount_repeats(reported)
    reported.sort(key=lambda finding: -finding.score)
    return [*reported, *(finding for finding in findings if finding.kind.is_quiet)]


def _whole_topic(finding: Finding, status: TopicStatus) -> list[Reason]:
    if status not in (TopicStatus.NEW, TopicStatus.REMOVED):
        return []
    is_risk = finding.part.theme is Theme.RISKS
    what = "risk factor" if is_risk else "topic"
    reason = f"a new {what}" if status is TopicStatus.NEW else f"a whole {what} was dropped"
    if is_risk and finding.sentence.is_heading:
        return [Reason(7.0, reason)]
    return [Reason(0.5, reason)]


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


def _as_noise(finding: Finding, alignment: Alignment) -> str | None:
    """Why it says little, though it is new."""
    sentence = finding.sentence
    if sentence.is_heading or sentence.source.is_amendment or events.stated(sentence.wording):
        return None
    if litigation.is_procedure(sentence.wording):
        return "only court procedure"
    if figures.is_comparative(sentence):
        return "last year’s figures"
    if figures.is_year_to_date(sentence) and _only_runs_longer(finding, alignment):
        return "figures for a longer period"
    return None


def _only_runs_longer(finding: Finding, alignment: Alignment) -> bool:
    """Some news, such as a buyback, is told only for the year to date. That has new words."""
    old, new = finding.old, finding.new
    if old and new and figures.changed_amount(old.wording, new.wording):
        return False
    other = alignment.in_old if new else alignment.in_new
    return len(other.lacks(finding.sentence)) <= _FAMILIAR * len(set(finding.sentence.phrases))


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
