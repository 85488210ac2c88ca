"""Groups findings into topics, and measures how much of each Item changed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tieout.changes import items
from tieout.changes.align import edits
from tieout.changes.align.comparable import ItemPair
from tieout.changes.align.counterparts import Alignment
from tieout.changes.align.sides import Sentence, Subsection
from tieout.changes.models import Change, ChangeKind, ItemShare, Topic, TopicStatus
from tieout.changes.rank.findings import Finding

_NEXT_CHANGE = 0.35
"""A topic's score is its best change's, plus this share of the next, and so on."""


def by_part(findings: Iterable[Finding], alignment: Alignment) -> dict[Subsection, list[Finding]]:
    grouped: dict[Subsection, list[Finding]] = {part: [] for part in alignment.new.parts}
    for finding in findings:
        grouped.setdefault(finding.part, []).append(finding)
    return grouped


def build(
    grouped: Mapping[Subsection, Sequence[Finding]],
    statuses: Mapping[Subsection, TopicStatus],
    ranked: Sequence[Finding],
    alignment: Alignment,
) -> list[Topic]:
    """Every topic, most important first."""
    ranks = {finding: rank for rank, finding in enumerate(ranked, 1)}
    current = set(alignment.new.parts)
    numbered = {part.subject: part.item for part in current}
    order = sorted(
        grouped, key=lambda p: (statuses[p] is TopicStatus.UNCHANGED, -_score(grouped[p]))
    )
    topics = []
    for rank, part in enumerate(order, 1):
        earlier = alignment.old_part.get(part) if part in current else part
        item = numbered.get(part.subject, part.item)
        in_order = _in_reading_order(part, grouped[part], alignment)
        changes = tuple(_change(finding, item, ranks[finding]) for finding in in_order)
        origin = alignment.split_from.get(part)
        topics.append(
            Topic(
                key=part.key,
                earlier_key=earlier.key if earlier else None,
                title=part.title,
                item=item,
                place=part.place,
                status=statuses[part],
                rank=rank,
                changes=changes,
                split_from=origin.key if origin else None,
            )
        )
    return topics


def shares(
    pairs: Sequence[ItemPair], grouped: Mapping[Subsection, Sequence[Finding]], alignment: Alignment
) -> list[ItemShare]:
    words: dict[str, int] = defaultdict(int)
    changed: dict[str, int] = defaultdict(int)
    updated = {pair.subject for pair in pairs if pair.is_update}
    # What an update leaves out still stands, so it counts on both sides, as if it were repeated.
    standing = (
        p for p in alignment.old.parts if p.subject in updated and p not in alignment.new_part
    )
    for part in (*alignment.old.parts, *standing, *alignment.new.parts):
        words[part.subject] += part.words
    for part, findings in grouped.items():
        changed[part.subject] += sum(map(_changed_words, findings))
    found = []
    for pair in pairs:
        if total := words[pair.subject]:
            section = pair.new.section
            title = items.name(pair.new.spec.theme, section.title)
            found.append(ItemShare(section.item, title, total, min(changed[pair.subject], total)))
    return found


def _changed_words(finding: Finding) -> int:
    if finding.kind.is_quiet:
        return 0
    if finding.old and finding.new:
        return sum(len(f"{hunk.old} {hunk.new}".split()) for hunk in finding.hunks)
    return finding.sentence.words


def _score(findings: Iterable[Finding]) -> float:
    scores = sorted((finding.score for finding in findings), reverse=True)
    return sum(score * _NEXT_CHANGE**place for place, score in enumerate(scores))


def _in_reading_order(
    part: Subsection, findings: Sequence[Finding], alignment: Alignment
) -> list[Finding]:
    """A removed sentence goes after the one that it followed."""
    places: dict[Sentence, int] = {}
    place = -1
    for old in alignment.old_part.get(part, part).sentences:
        new = alignment.counterpart.get(old)
        place = places[old] = new.position if new and new.part is part else place
    return sorted(findings, key=lambda f: (f.new.position, 0) if f.new else (places[f.sentence], 1))


def _change(finding: Finding, item: str, rank: int) -> Change:
    old, new = finding.old, finding.new
    marks = edits.marks(old, new) if old and new and old.wording != new.wording else ((), ())
    before, after = (
        sentence.source.cite(sentence.block, sentence.text, spans) if sentence else None
        for sentence, spans in zip((old, new), marks, strict=True)
    )
    reasons = tuple(finding.remarks) or (_QUIET_REASONS[finding.kind],)
    return Change(finding.kind, item, before, after, rank, reasons)


_QUIET_REASONS = {ChangeKind.MOVED: "moved", ChangeKind.COSMETIC: "only dates or style differ"}
