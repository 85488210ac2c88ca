"""The signs that a change matters to an investor. Each gives points, and a reason to show."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tieout.changes.align import wording
from tieout.changes.align.concordance import Concordance
from tieout.changes.align.counterparts import Alignment
from tieout.changes.align.edits import Hunk
from tieout.changes.align.sides import Sentence, Text
from tieout.changes.models import ChangeKind
from tieout.changes.rank import events, figures, lexicon, litigation
from tieout.changes.rank.findings import Finding
from tieout.core.amounts.prose import measured_in
from tieout.core.periods.mentions import MONTH
from tieout.text.modality import HEDGES, NEGATIONS
from tieout.text.words import plain_words

_CAPITALISED = r"[A-Z][\w&-]*(?:\.\w+|s[’'](?= ))*"
_NAME = re.compile(
    rf"(?:[\w,;] |[“\"(])(?!A )({_CAPITALISED}(?: (?:of )?{_CAPITALISED}| \d{{1,3}}\b)*)"
)
_NOT_A_NAME = re.compile(rf"^{MONTH}|^(?:Note|Item|Part|Form)\b|(?:Statements|Report)$")
_FULLY_NOVEL_PHRASES = 9
_MOST_NAMES = 3
_STEM = 4
"""Enough letters to take "inquiry" and "inquiries" for one word."""
_CLAUSE = 6
"""So many words put into a sentence are a statement of their own."""
_LONGEST_TURN = 4
"""A hunk of more words is a rewrite, in which one word's coming or going proves little."""
_MOST_HUNKS_OF_A_REVERSAL = 3
_TURNED_ROUND = 4.5
"""For a word or two that change what is so, and earn next to nothing as new content."""
_SIZE_OF_A_NEW_AMOUNT = 0.3
_LARGE_SHIFT = 0.3
"""In a customer's share: from 14% to 20%."""

# By kind: when little of it is new, and when much is.
_NOVELTY_REASONS = {
    ChangeKind.ADDED: ("added, in words used before", "new content"),
    ChangeKind.REMOVED: ("removed, though similar words remain", "no longer said anywhere"),
    ChangeKind.EDITED: ("reworded", "reworded with new content"),
    ChangeKind.FIGURES: ("figures updated", "figures updated"),
}


class Reason(NamedTuple):
    points: float
    reason: str


def reasons_for(finding: Finding, alignment: Alignment) -> Iterator[Reason]:
    old, new, hunks = finding.old, finding.new, finding.hunks
    own, other = (alignment.new, alignment.in_old) if new else (alignment.old, alignment.in_new)
    changed = " … ".join(h.new for h in hunks) if old and new else finding.sentence.wording
    yield _novelty(finding, changed, other)
    yield from _names(finding, changed, own, other)
    yield from _flagged(old, new)
    yield from _serious(changed, old.wording if old and new else "")
    if not (old and new) or any(len(hunk.meaning[1]) >= _CLAUSE for hunk in hunks):
        yield from _substance(changed, is_added=new is not None)
    if old and new:
        yield from _became_fact(old.wording.lower(), new.wording.lower(), hunks)
        yield from _quantifier(old.wording, new.wording, hunks)
        yield from _reversal(old.wording, new.wording, hunks)
        if any(hunk.has_figures for hunk in hunks):
            yield from _changed_amount(old.wording, new.wording)
        if new.source.is_amendment and _is_correction(old, new, hunks):
            yield Reason(3.5, "changes a figure already reported")
    elif amounts := measured_in(changed):
        yield Reason(1.0, f"gives an amount: {amounts[0].text}")
    if measured_in(changed) and lexicon.CONCENTRATION.search(finding.sentence.text.lower()):
        yield Reason(1.5, "dependence on a few customers or suppliers")


def _novelty(finding: Finding, changed: str, other: Concordance) -> Reason:
    """How much it says that the other filing says nowhere."""
    unseen = len(other.lacks(finding.sentence)) if changed else 0
    share = unseen and unseen / len(set(finding.sentence.phrases))
    novelty = (min(unseen / _FULLY_NOVEL_PHRASES, 1) + share) / 2
    fresh = set(wording.terms(changed)) - other.vocabulary if unseen else set()
    points = 0.1 + 2.5 * novelty + 0.35 * min(len(fresh), 5)
    return Reason(points, _NOVELTY_REASONS[finding.kind][novelty >= 0.5])


def _names(finding: Finding, changed: str, own: Text, other: Concordance) -> Iterator[Reason]:
    sentence = finding.sentence
    if sentence.is_heading or sentence.is_row or not (lacking := other.lacks(sentence)):
        return
    just_said = [set(s.terms) for s in own.around(sentence) if s.position < sentence.position]

    def is_news(name: str) -> bool:
        terms = wording.terms(name)
        return (
            not (other.vocabulary.issuperset(terms) and lacking.isdisjoint(pairwise(terms)))
            and any(word in changed for word in name.split())
            and not _NOT_A_NAME.search(name)
            and not any(said.issuperset(terms) for said in just_said)
        )

    found = list(filter(is_news, dict.fromkeys(_NAME.findall(sentence.wording))))
    if names := [a for a in found if not any(a in b for b in found if a != b)][:_MOST_NAMES]:
        verb = "newly names" if finding.new else "no longer names"
        yield Reason(0.7 + 0.2 * len(names), f"{verb} {', '.join(names)}")


def _flagged(old: Sentence | None, new: Sentence | None) -> Iterator[Reason]:
    before, after = (set(events.stated(s.wording)) if s else set() for s in (old, new))
    yield from (Reason(6.0, f"states a {kind}") for kind in sorted(after - before))
    yield from (Reason(1.0, f"no longer states a {kind}") for kind in sorted(before - after))


def _serious(changed: str, before: str) -> Iterator[Reason]:
    now = _serious_words(changed)
    then = _serious_words(before) if now else {}
    if words := [f"“{word}”" for stem, word in now.items() if stem not in then][:2]:
        yield Reason(0.5 + 0.4 * len(words), f"says {' and '.join(words)}")


def _serious_words(text: str) -> dict[str, str]:
    return {word[:_STEM]: word for word in lexicon.SERIOUS.findall(text.lower())}


def _substance(text: str, *, is_added: bool) -> Iterator[Reason]:
    """A past event that drops out has usually only grown old, so it counts when added."""
    is_fact = is_added and lexicon.FACT.search(lexicon.SUPPOSITION.sub("", text.lower()))
    if (is_added and lexicon.OPENS_WITH_DATE.match(text)) or (
        is_fact and lexicon.DATED.search(text)
    ):
        yield Reason(1.7, "a dated event")
    elif is_fact:
        yield Reason(1.2, "a statement of fact")
    if is_added and litigation.is_ruling(text):
        yield Reason(1.0, "a ruling or a settlement")
    if lexicon.OUTLOOK.search(text.lower()):
        yield Reason(1.4, "says what management expects")


def _became_fact(old: str, new: str, hunks: Sequence[Hunk]) -> Iterator[Reason]:
    if HEDGES.isdisjoint(plain_words(old)):
        return
    forms = (lexicon.HAS_HAPPENED, lexicon.HAS_AND_MAY_AGAIN)
    admits_more = all(_occurs_more(form, new, old) for form in forms)
    if admits_more or any(map(_drops_hedge, hunks)):
        yield Reason(_TURNED_ROUND, "a hypothetical became a fact")


def _occurs_more(form: re.Pattern[str], new: str, old: str) -> bool:
    count = len(form.findall(new))
    return count > 0 and count > len(form.findall(old))


def _drops_hedge(hunk: Hunk) -> bool:
    old, new = hunk.meaning
    if "may" not in old or "may" in new or len(old) > _LONGEST_TURN:
        return False
    return hunk.meaning in lexicon.HEDGES_DROPPED or bool(
        lexicon.HAS_HAPPENED.search(hunk.new.lower())
    )


def _quantifier(old: str, new: str, hunks: Sequence[Hunk]) -> Iterator[Reason]:
    turns = [hunk for hunk in hunks if hunk.old and hunk.new and _is_turn(hunk)]
    if not any(lexicon.QUANTIFYING & set(plain_words(hunk.old)) for hunk in turns):
        return
    before, after = (lexicon.QUANTIFIER.findall(text.lower()) for text in (old, new))
    lost, gained = [q for q in before if q not in after], [q for q in after if q not in before]
    for hunk in turns:
        was = next((quantifier for quantifier in lost if _touches(hunk.old, quantifier)), None)
        now = next((quantifier for quantifier in gained if _touches(hunk.new, quantifier)), None)
        if was and now and (step := lexicon.QUANTIFIERS[now] - lexicon.QUANTIFIERS[was]):
            yield Reason(5.0, f"{'strengthened' if step > 0 else 'weakened'}: “{was}” → “{now}”")
            return


def _is_turn(hunk: Hunk) -> bool:
    return max(map(len, hunk.meaning)) <= _LONGEST_TURN


def _touches(changed: str, quantifier: str) -> bool:
    return not set(quantifier.split()).isdisjoint(plain_words(changed))


def _reversal(before: str, after: str, hunks: Sequence[Hunk]) -> Iterator[Reason]:
    for hunk in filter(_is_turn, hunks):
        old, new = set(plain_words(hunk.old)), set(plain_words(hunk.new))
        only_negates = bool((old ^ new) & NEGATIONS) and _claim(old) == _claim(new)
        negated = only_negates and _negations(after) - _negations(before)
        if negated and len(hunks) <= _MOST_HUNKS_OF_A_REVERSAL:
            yield Reason(_TURNED_ROUND, f"a negation was {'added' if negated > 0 else 'dropped'}")
            return
        if _direction(old) * _direction(new) < 0:
            yield Reason(1.0, f"direction reversed: “{hunk.old}” → “{hunk.new}”")
            return


def _negations(text: str) -> int:
    return sum(word in NEGATIONS for word in plain_words(text))


def _claim(words: set[str]) -> set[str]:
    """What they say, whether affirmed or denied."""
    return set(wording.terms(" ".join(words - NEGATIONS - {"able", "longer", "yet"})))


def _direction(words: set[str]) -> int:
    return len(words & lexicon.UPWARD) - len(words & lexicon.DOWNWARD)


def _changed_amount(old: str, new: str) -> Iterator[Reason]:
    change = figures.changed_amount(old, new)
    if change is None:
        return
    size = _SIZE_OF_A_NEW_AMOUNT if change.size is None else change.size
    if change.was is None:
        yield Reason(1.0, f"a new amount: {change.now.text}")
    else:
        yield Reason(0.5 + 1.5 * size, f"{change.was.text} → {change.now.text}")
    if lexicon.OUTLOOK.search(new[: change.now.start].lower()):
        yield Reason(1.5 + 3 * size, "changes what management expects")
    if change.was and change.now.is_rate and lexicon.CONCENTRATION.search(new.lower()):
        has_grown = change.now.value > change.was.value
        points = min(size / _LARGE_SHIFT, 1) * _TURNED_ROUND / (1 if has_grown else 3)
        yield Reason(points, f"concentration {'rose' if has_grown else 'fell'}")


def _is_correction(old: Sentence, new: Sentence, hunks: Sequence[Hunk]) -> bool:
    is_same_period = old.source.parsed.cover.period_end == new.source.parsed.cover.period_end
    return is_same_period and any(hunk.has_figures and hunk.old and hunk.new for hunk in hunks)
