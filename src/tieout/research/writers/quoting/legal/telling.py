"""Picks the few sentences that tell a dispute: its subject, its sums and its latest state."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from tieout.core.periods.mentions import years_in
from tieout.research.writers.quoting.legal import wording
from tieout.research.writers.quoting.legal.disputes import DEFINED, PLAIN, Dispute
from tieout.research.writers.quoting.legal.sentences import LegalSentence
from tieout.research.writers.quoting.standalone import points_away

_LONGEST_SENTENCE, _LONGEST_OPENING, _OPENING_SENTENCES = 750, 900, 4
# These lean on the sentence before. "The court" and "this case" need only the dispute's subject.
_LEANS = re.compile(
    r"^(?:It|They|Specifically|Nor|The (?:appeal|settlement (?:became|was))|That"
    r"|This(?! (?:case|matter|action|\w*suit|litigation)))\b"
    r"|\b(?:[Tt]h(?:at|is|ese|ose)|[Ss]uch) (motion|decision|order|ruling|petition|request|appeal"
    r"|amount|invoice|judgment|determination|agreement|settlement)s?\b"
    r"|(?:granted|denied) (?:the|both) (?:motion|petition|request)s?(?! (?:to|for))"
)
_DEFINITE = re.compile(
    r"\b(?:the|its) (?:updated |final )?(injunction|decision|verdict|position|determination)\b"
    r"(?! (?:of|that|to)\b)"
)
_OF_SOME = re.compile(r"(?:other|certain|individual) defendants|majority of the|exception of")
_OF_THE_STEPS_BEFORE = re.compile(r"^(?:in connection with|related to) these ")
_ALREADY_MET = re.compile(r"The (?:[a-z]+ )?(?:complaint|notice|lawsuit|suit|action)s? |One such ")
_MORE_SUITS = re.compile(r"\b(?:complaints|actions|(?:law)?suits|cases) (?:were|have been) \w+ed")
_OF_A_RULING = re.compile(
    r"\b(?:the|its) (?:(?!an? )\S+ ){0,3}(?:decision|judgment|ruling|verdict|settlement)\b"
)


def subject_of(dispute: Dispute) -> list[LegalSentence]:
    """Who brought it, and what for. Nothing if it never says."""
    opening = dispute.opening
    if opening is None or len(opening.text) > _LONGEST_OPENING:
        return []
    if opening.has(wording.AN_INQUIRY):
        suits = (s for s in dispute.sentences if s.opens and not s.has(wording.AN_INQUIRY))
        opening = next(
            (s for s in suits if s.has(wording.AN_AUTHORITY) and s.text.startswith("On ")), opening
        )
    since = dispute.sentences[dispute.sentences.index(opening) :][:_OPENING_SENTENCES]
    if opening.has(wording.A_MULTITUDE):
        since = [opening, *(sentence for sentence in since if not sentence.is_old)]
    what_for = next((s for s in since if s.says_what_for and not points_away(s.text)), None)
    if what_for is None:
        return [opening] if dispute.name and re.search(r"\d,\d{3} claimants", opening.text) else []
    before = dispute.sentences[: dispute.sentences.index(opening)]
    occasion = before[-1:] if _ALREADY_MET.match(opening.text) else []
    focus = [each for each in since[1:2] if " focuses on " in each.lowered]
    return list(dict.fromkeys((*occasion, opening, what_for, *focus)))


def state_in(sentences: Sequence[LegalSentence], since: date | None = None) -> list[LegalSentence]:
    """Who last won, what a higher court made of that, the last ruling, and the last step."""
    steps = _steps_since(sentences, since or date.min)
    rulings = [step for step in steps if step.is_a_ruling]
    reviews = [ruling for ruling in rulings if ruling.has(wording.A_REVIEW)]
    first_instance = [ruling for ruling in rulings if ruling not in reviews]
    on_the_merits = [ruling for ruling in first_instance if _is_on_the_merits(ruling)]
    told = (on_the_merits or first_instance)[-1:]
    since_then = rulings[rulings.index(told[0]) :] if told else rulings
    # What was reinstated had been set aside.
    last_reviews = reviews[-2:] if reviews and "reinstat" in reviews[-1].lowered else reviews[-1:]
    told += [ruling for ruling in (*last_reviews, *rulings[-1:]) if ruling in since_then]
    undecided = steps[steps.index(told[-1]) + 1 :] if told else steps
    suits = [step for step in undecided if step.opens and step.day]
    trials = [step for step in steps if step.has(wording.A_TRIAL_DATE) and _is_ahead(step)]
    # The rest of a case may go on after a part of it is settled.
    settled = [each for each in rulings if each.has(wording.SETTLED_FOR_GOOD)]
    lately = [each for each in settled if each.is_of_this_year]
    # An old appeal from no decision that is told says only that there is a dispute.
    last = [s for s in steps[-1:] if told or not (s.is_old and s.has(wording.AN_APPEAL))]
    return list(dict.fromkeys([*lately[:1], *told, *suits[-1:], *trials[-1:], *last]))


def _is_ahead(trial: LegalSentence) -> bool:
    years = years_in(trial.text)
    return bool(years) and max(years) >= trial.today.year and " was " not in trial.lowered


def _is_on_the_merits(ruling: LegalSentence) -> bool:
    """ "The court approved the settlement" does not say what was settled."""
    is_decisive = ruling.has(wording.ON_THE_MERITS) and not ruling.has(_OF_SOME)
    return is_decisive and (bool(ruling.sum) or not ruling.has(_OF_A_RULING))


def stakes_in(sentences: Sequence[LegalSentence]) -> list[LegalSentence]:
    """The largest sum, what is provided for, what more may be lost, and the number of claims."""
    sums = [s for s in sentences if s.sum and len(s.text) <= _LONGEST_SENTENCE]
    sums = [sentence for sentence in sums if not sentence.has(_OF_THE_STEPS_BEFORE)]
    provided = [s for s in sums if s.is_a_balance]
    possible = [s for s in sums if s.is_an_estimate]
    largest = max(sums, key=lambda sentence: sentence.sum, default=None)
    return list(filter(None, (largest, *provided[-1:], *possible[-1:], *_counts(sentences)[:1])))


def _counts(sentences: Sequence[LegalSentence]) -> list[LegalSentence]:
    return [each for each in sentences if each.has(wording.A_MULTITUDE) and each.is_current]


def story_of(dispute: Dispute) -> list[LegalSentence]:
    """In the filing's order."""
    subject = subject_of(dispute)
    if not subject or (
        subject[0].is_old and subject[0].is_a_ruling and subject[0].has(wording.SPENT)
    ):
        return []
    rest = dispute.sentences[dispute.sentences.index(subject[0]) :]
    if subject[0].has(wording.A_MULTITUDE) or (subject[0].day is None and _counts(rest)):
        # What became of one suit in thousands is no news, unless it has lately cost money.
        rest = [
            s
            for s in rest
            if s in subject or ((s.sum or s.has(wording.A_MULTITUDE)) and s.is_of_this_year)
        ]
    sequel = [sentence for sentence in rest if sentence not in subject]
    since = subject[0].day if subject[0].is_a_ruling else None
    told = {*subject, *stakes_in(rest), *state_in(sequel, since)}
    told |= set(_suits_summed(told, rest))
    told |= set(_needed_by(told, rest))
    told |= set(_antecedents(told, rest))
    return [sentence for sentence in rest if sentence in told]


def _suits_summed(
    told: set[LegalSentence], sentences: Sequence[LegalSentence]
) -> Iterator[LegalSentence]:
    """A sum for several suits would read as the first one's, unless those that joined it show."""
    for at, sentence in enumerate(sentences):
        if sentence in told and sentence.sum and sentence.has(wording.TOGETHER):
            joined = (each for each in sentences[1:at] if each.introduces and each.says_what_for)
            yield from [each for each in joined if each.has(_MORE_SUITS)][:1]


def _needed_by(
    told: set[LegalSentence], sentences: Sequence[LegalSentence]
) -> Iterator[LegalSentence]:
    """The sentence that one of them leans on, or that defines a label which they use."""
    said = " ".join(sentence.text for sentence in told)
    is_reviewed = any(sentence.has(wording.A_REVIEW) for sentence in told)
    for before, sentence in pairwise(sentences):
        if sentence in told and _leans(sentence.text):
            yield before
        if (
            before in told
            and before.is_a_ruling
            and sentence.has(wording.AN_APPEAL)
            and not is_reviewed
        ):
            yield sentence
    for sentence in (each for each in sentences if each.is_a_step or each.says_what_for):
        labels = (match[1] for match in DEFINED.finditer(sentence.text) if match[1])
        # The page spells out an acronym.
        wanted = (label for label in labels if not label.isupper() and not PLAIN.search(label))
        if any(label in said and f"{label}”" not in said.replace('"', "”") for label in wanted):
            yield sentence
            return


def _antecedents(
    told: set[LegalSentence], sentences: Sequence[LegalSentence]
) -> Iterator[LegalSentence]:
    """For "the injunction" or "the decision", the sentence that tells of it, if none yet has."""
    for at, sentence in enumerate(sentences):
        for named in _DEFINITE.finditer(sentence.text) if sentence in told else ():
            earlier = [
                each
                for each in sentences[:at]
                if named[1] in each.lowered or (named[1] == "decision" and each.is_a_ruling)
            ]
            is_its_own = named[1] in sentence.lowered[: named.start()]
            if earlier and told.isdisjoint(earlier) and not is_its_own:
                introducing = (e for e in earlier if not _DEFINITE.search(e.lowered))
                yield [*earlier, *introducing][-1]


def _leans(text: str) -> bool:
    reference = _LEANS.search(text)
    if reference is None or not reference[1]:
        return reference is not None
    before = text[: reference.start()]
    return reference[1] not in before and not (reference[1] == "decision" and " order " in before)


def _is_its_step(sentence: LegalSentence) -> bool:
    """What became of a similar suit, or of another company's, is none."""
    is_of_a_like_suit = sentence.introduces and sentence.has(wording.FOLLOWS_ON)
    return sentence.is_a_step and not (is_of_a_like_suit or sentence.has(wording.OF_A_STRANGER))


def _steps_since(sentences: Sequence[LegalSentence], since: date) -> list[LegalSentence]:
    """In order of time. One with no day of its own follows the one before it."""
    days, day = {}, since
    for step in (sentence for sentence in sentences if _is_its_step(sentence)):
        is_its_own = step.day and (
            step.day > day or step.lowered.startswith(("on ", "in ", "during "))
        )
        days[step] = day = step.day if step.day and is_its_own else day
    later = (step for step in days if days[step] >= since)
    return sorted(later, key=lambda step: (days[step].year, days[step].month))
