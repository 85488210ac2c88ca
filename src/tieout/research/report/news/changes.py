"""Which of a topic's changes are worth a reader's time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from tieout.changes.models import ChangedText, ChangeKind, Topic, TopicStatus
from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme
from tieout.core.periods.mentions import periods_in, years_in
from tieout.research.facts.wording import quotation
from tieout.research.models import Claim
from tieout.research.report import headings
from tieout.research.report.news.prose import (
    LEAST_EVENT,
    ROUTINE,
    SUPPOSED,
    ProseSentence,
    quoted_whole,
    sentences_of,
    told,
)
from tieout.research.writers.protocol import ADDED, NOW
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import ELLIPSIS
from tieout.research.writers.quoting.informativeness import (
    has_happened,
    is_about_the_company,
    names_in,
)
from tieout.research.writers.quoting.questions import PROCEDURE
from tieout.research.writers.quoting.topic_changes import LABELS
from tieout.text.modality import NEGATION, UNCERTAINTY

_LONGEST_NAME, _LONGEST_OCCASION = 60, 32
_MOST_RISKS, _MOSTLY = 3, 0.8
_NO_EVENT = re.compile(r"^(?:As of|At) |\bM[rs]s?\. |;.*;")
"""A balance, a person who has not been introduced, or a list of highlights."""
_PAST = re.compile(
    r"(?<!\bbe )(?<!\bis )(?<!\bare )\b(?!expected|planned|continued|estimated)"
    r"(?:[a-z]{3,}ed|sold|began|won|lost|paid)\b"
)
_A_BLOW = re.compile(r"An? (?:[\w-]+ ){1,6}has (?:\w+ed|cut|hit|shut|left|made)\b.{0,20}\bour\b")
"""One particular thing has happened. "We have incurred, and may incur" is said by everyone."""
_OF_NO_WEIGHT = re.compile(r"\bnot (?:\w+ ){0,4}(?:material|significant)|immaterial|insignificant")
_OF_RESULTS = re.compile(
    r"\bcompared|respectively|(?:in|de)creased?\b|\b(?:up|down) \d|\bdriven|\bprimarily\b"
    r"|\b(?:notes|bonds|debentures|borrow\w*|term loan)\b"
)
"""Other chapters tell these from the figures."""
_A_CASE_OPENS = re.compile(r"\b(?:filed|opened|initiated|commenced|received|served)\b")
_A_CASE_ENDS = re.compile(r"(?i)dismiss|settle|resolv|closed|withdr")


def name_of(topic: Topic) -> str:
    """A risk factor has a sentence for its heading, and so goes by its place."""
    name = headings.in_ordinary_case(topic.title).rpartition(": ")[2]
    if name.endswith(".") or len(name) > _LONGEST_NAME or name == topic.place:
        return topic.place
    return f"{topic.place.partition(',')[0]}: {name}"


def new_risk_factors(topics: Sequence[Topic]) -> list[Claim]:
    """Their headings, in one claim. Most are true of any company, and only their coming is news."""
    new = [heading for topic in topics if (heading := _new_heading(topic))]
    shown = new[:_MOST_RISKS]
    citations = [citation for heading in shown for citation in quoted_whole(heading).citations]
    text = f" {ELLIPSIS} ".join(f"{heading.text}." for heading in shown)
    label = "New risk factors" if len(shown) > 1 else "New risk factor"
    if len(shown) < len(new):
        label = f"Among {len(new)} new risk factors"
    return [quotation(text, citations, label)] if shown else []


def _new_heading(topic: Topic) -> ChangedText | None:
    """Old text under a new heading is no new risk."""
    added = [change.passage for change in topic.changes if change.kind is ChangeKind.ADDED]
    is_new = topic.status is TopicStatus.NEW and len(added) >= _MOSTLY * len(topic.changes)
    if not (is_new and topic.title.endswith(".") and "Risk" in topic.place) or topic.split_from:
        return None
    title = headings.title(topic.title).rstrip(".")
    return next((replace(each, text=title) for each in added if title in each.text), None)


def news_in(topic: Topic, context: FilingContext) -> Iterator[Claim]:
    """Each added sentence that tells of an event, the weightiest first."""
    for change in topic.reported:
        added = change.passage
        is_added = change.kind is ChangeKind.ADDED and added.parse_id == context.filing.parse_id
        block = context.parsed.blocks[added.block_id] if context.parsed and is_added else None
        for each in sentences_of(context, block) if block and not block.cells else ():
            if each.quote in added.text and _is_an_event(each, topic):
                story = each.introduced()
                is_all_fact = story and all(_PAST.search(lead.text) for lead in story[:-1])
                # An agreement alone would read as still to be carried out.
                outcome = [s for s in each.following[:1] if s.days and not s.stands_alone]
                claims = told([*story, *outcome], LABELS[ADDED]) if is_all_fact else ()
                yield from (claim for claim in claims if ELLIPSIS not in claim.text)


def _is_an_event(sentence: ProseSentence, topic: Topic) -> bool:
    """It befell this company within the period, and is large or has a name."""
    text, lowered, theme = sentence.text, sentence.lowered, sentence.theme
    if theme is Theme.RISKS and _A_BLOW.match(text):
        return True
    if any(words.search(lowered) for words in (ROUTINE, SUPPOSED, _OF_NO_WEIGHT, _OF_RESULTS)):
        return False
    if _NO_EVENT.search(text) or not _PAST.search(text) or (sentence.size or 0) < LEAST_EVENT:
        return False
    if topic.status is TopicStatus.NEW and theme is Theme.DISCUSSION:
        # Management has given it a heading of its own.
        is_sized = any(not amount.is_rate for amount in measured_in(text))
        return is_sized or bool(_is_of_the_period(sentence) and names_in(text))
    if not (_is_of_the_period(sentence) and (is_about_the_company(text) or sentence.size)):
        return False
    if theme is Theme.LEGAL:
        # How a case stands is for the chapter on legal matters.
        is_open = not (_A_CASE_ENDS.search(sentence.block.text) or re.search(PROCEDURE, lowered))
        return sentence.start == 0 and is_open and bool(_A_CASE_OPENS.search(lowered))
    return sentence.size is not None or (theme is not Theme.STATEMENTS and bool(names_in(text)))


def _is_of_the_period(sentence: ProseSentence) -> bool:
    """It opens with a time since the report before. A sum for a whole year is no event."""
    filing, named = sentence.context.filing, periods_in(sentence.text)
    if not (named and filing.period_end):
        return False
    when = named[0].when
    is_exact = when.month or (when.quarter and sentence.theme is not Theme.RISKS)
    if not is_exact and (sentence.size is not None or sentence.theme is not Theme.DISCUSSION):
        return False
    since = filing.period_end - timedelta(days=360 if filing.spec.is_annual else 85)
    is_recent = sentence.days[0] > since if when.year else bool(when.quarter)
    return is_recent and named[0].start < _LONGEST_OCCASION


def is_more_than_wording(sides: Sequence[Claim]) -> bool:
    """An edit in which a standing figure or a denial changed, or what was possible has happened."""
    if len(sides) != 2 or sides[0].topic != LABELS[NOW]:
        return False
    now, before = (side.text for side in sides)
    edited = " ".join(side.text[slice(*span)] for side in sides for span in side.changed)
    came_true = UNCERTAINTY.search(edited) and has_happened(now)
    if (came_true or NEGATION.search(edited)) and not SUPPOSED.search(now):
        return True
    figures, earlier = ({amount.value for amount in measured_in(text)} for text in (now, before))
    is_rolled_forward = set(years_in(now)) != set(years_in(before))
    has_moved = figures - earlier and earlier - figures and not is_rolled_forward
    return bool(has_moved) and not _OF_RESULTS.search(now.lower())
