"""Turns an alignment into findings: what happened to each sentence, not yet ranked."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tieout.changes.align import edits, updates, wording
from tieout.changes.align.comparable import FULL_STATEMENT
from tieout.changes.align.counterparts import Alignment
from tieout.changes.align.edits import Hunk
from tieout.changes.align.sides import Sentence, Subsection
from tieout.changes.models import ChangeKind, Swap
from tieout.changes.rank import lexicon

_LONGEST_HEADING = 50


@dataclass(eq=False)
class Finding:
    kind: ChangeKind
    part: Subsection
    """The topic it is reported under: a new part, or an old one that has no successor."""
    old: Sentence | None
    new: Sentence | None
    hunks: list[Hunk] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    score: float = 0.0

    @property
    def sentence(self) -> Sentence:
        sentence = self.new or self.old
        assert sentence is not None
        return sentence


def find(alignment: Alignment, updated: set[str], years_apart: int) -> list[Finding]:
    """`updated` are the subjects that the new filing does not state in full."""
    found = [*_in_new(alignment, years_apart), *_in_old(alignment, updated)]
    for finding in found:
        if all(map(_is_signpost, filter(None, (finding.old, finding.new)))):
            finding.kind, finding.hunks = ChangeKind.COSMETIC, []
            finding.remarks = ["only refers to the earlier text"]
    return found


def fold_house_style(findings: Sequence[Finding]) -> list[Swap]:
    """Quiet the edits that only apply a swap made throughout, but for one example of each."""
    swaps = edits.house_style(hunk for finding in findings for hunk in finding.hunks)
    shown: set[Swap] = set()
    for finding in findings:
        applied = [swaps[hunk] for hunk in finding.hunks if hunk in swaps]
        finding.hunks = [hunk for hunk in finding.hunks if hunk not in swaps]
        if applied and finding.hunks:
            finding.kind = _kind_of(finding.hunks)
        elif applied:
            finding.kind = ChangeKind.COSMETIC if shown.issuperset(applied) else ChangeKind.EDITED
            finding.remarks.append(f"house style, changed {applied[0].count} times")
            shown.update(applied)
    return sorted(dict.fromkeys(swaps.values()), key=lambda swap: -swap.count)


def _in_new(alignment: Alignment, years_apart: int) -> Iterator[Finding]:
    for part in alignment.new.parts:
        for new in part.sentences:
            if old := alignment.counterpart.get(new):
                if old.wording != new.wording or new not in alignment.in_order:
                    yield _compared(alignment, part, old, new, years_apart)
            elif echo := alignment.echo(new, is_new=True):
                yield Finding(ChangeKind.MOVED, part, echo, new, remarks=[_at("already in", echo)])
            else:
                yield Finding(ChangeKind.ADDED, part, None, new)


def _in_old(alignment: Alignment, updated: set[str]) -> Iterator[Finding]:
    for part in alignment.old.parts:
        successor = alignment.new_part.get(part)
        is_restated = successor and part.path and successor.words >= FULL_STATEMENT * part.words
        if part.subject in updated and not is_restated:
            continue
        topic = successor or part
        for old in part.sentences:
            if old in alignment.counterpart:
                continue
            if echo := alignment.echo(old, is_new=False):
                yield Finding(ChangeKind.MOVED, topic, old, None, remarks=[_at("still in", echo)])
            else:
                yield Finding(ChangeKind.REMOVED, topic, old, None)


def _is_signpost(sentence: Sentence) -> bool:
    part = sentence.part
    is_opening = part and not part.path and sentence.source.form.updates is not None
    return bool(part and is_opening and updates.is_signpost(sentence.text, part.theme))


def _compared(
    alignment: Alignment, part: Subsection, old: Sentence, new: Sentence, years_apart: int
) -> Finding:
    finding = Finding(ChangeKind.MOVED, part, old, new)
    if old.part is None or old.part is not alignment.old_part.get(part):
        finding.remarks.append(_at("moved from", old))
    elif new in alignment.in_order:
        finding.kind = ChangeKind.COSMETIC
    if old.wording == new.wording:
        return finding
    finding.hunks = edits.hunks(old, new)
    if _is_only_recut(alignment, old, new, finding.hunks):
        finding.hunks = []
    if finding.hunks:
        finding.kind = _kind_of(finding.hunks)
    elif date := _moved_date(old, new, years_apart):
        finding.kind = ChangeKind.FIGURES
        finding.remarks.append(f"a date moved to {date}")
    return finding


def _is_only_recut(
    alignment: Alignment, old: Sentence, new: Sentence, hunks: Sequence[Hunk]
) -> bool:
    """A sentence that was split, joined or broken by a page loses or gains words at its ends."""
    return (
        0 < len(hunks) <= 2
        and not any(hunk.old and hunk.new for hunk in hunks)
        and alignment.in_old.runs_through(old, new)
        and alignment.in_new.runs_through(new, old)
    )


def _kind_of(hunks: Sequence[Hunk]) -> ChangeKind:
    return ChangeKind.EDITED if any(hunk.has_words for hunk in hunks) else ChangeKind.FIGURES


def _moved_date(old: Sentence, new: Sentence, years_apart: int) -> str | None:
    """One that the passing of time does not explain, such as a maturity put back."""
    stated, cover = wording.years(old.wording), old.source.parsed.cover
    this_year = max(cover.fiscal_year or 0, cover.period_end.year) if cover.period_end else None
    # The past and the year ahead roll forward with each report. A later year is a deadline.
    rolling = {year for year in stated if this_year is None or year <= this_year + 1}
    rolled = stated | {year + step for year in rolling for step in range(years_apart + 1)}
    if rolled and (unexplained := wording.years(new.wording) - rolled):
        return str(max(unexplained))
    before, after = lexicon.DATED.findall(old.wording), lexicon.DATED.findall(new.wording)
    return next((month for month in after if before and month not in before), None)


def _at(relation: str, sentence: Sentence) -> str:
    if part := sentence.part:
        heading = textwrap.shorten(part.title, _LONGEST_HEADING, placeholder="…")
        return f"{relation} {part.place}" + (f", under “{heading}”" if part.path else "")
    form, item = sentence.source.parsed.cover.form, sentence.block.item
    return f"{relation} Item {item} of the {form}" if item else f"{relation} the {form}"
