"""Which of a topic's changes are worth a reader's time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from tieout.changes.models import ChangeKind, Topic, TopicStatus
from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme
from tieout.core.periods.mentions import periods_in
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
from tieout.research.writers.quoting.informativeness import (
    has_happened,
    is_about_the_company,
    names_in,
)
from tieout.research.writers.quoting.questions import PROCEDURE
from tieout.research.writers.quoting.topic_changes import LABELS
from tieout.text.modality import NEGATION, UNCERTAINTY

_LONGEST_NAME, _LONGEST_OCCASION = 60, 32
_PAST = re.compile(r"(?<!\bbe )(?<!\bis )(?<!\bare )\b(?:[a-z]{3,}ed|sold|began|won|lost|paid)\b")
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


def news_in(topic: Topic, context: FilingContext) -> Iterator[Claim]:
    """A new risk factor, and each added sentence that tells of an event. The weightiest first."""
    for change in topic.reported if context.parsed else ():
        if change.kind is not ChangeKind.ADDED or not (change.new and context.parsed):
            continue
        if change.new.parse_id != context.filing.parse_id:
            continue
        block = context.parsed.blocks[change.new.block_id]
        is_a_risk = context.filing.spec.item(block.item).theme is Theme.RISKS
        if block.level and is_a_risk and _is_a_new_risk(topic):
            claim = quoted_whole(replace(change.new, text=headings.title(block.text).rstrip(".")))
            if claim.text in block.text:
                yield replace(claim, text=f"{claim.text}.", topic="New risk factor")
        elif not (block.level or block.cells):
            for each in sentences_of(context, block):
                if each.quote in change.new.text and _is_an_event(each, topic):
                    story = each.introduced()
                    is_all_fact = all(_PAST.search(part.text) for part in story[:-1])
                    yield from told(story, LABELS[ADDED]) if is_all_fact else ()


def _is_a_new_risk(topic: Topic) -> bool:
    return topic.status is TopicStatus.NEW and topic.title.endswith(".") and not topic.split_from


def _is_an_event(sentence: ProseSentence, topic: Topic) -> bool:
    """It befell this company within the period, and is large or has a name."""
    text, lowered, theme = sentence.text, sentence.lowered, sentence.theme
    if theme is Theme.RISKS and _A_BLOW.match(text):
        return True
    if any(words.search(lowered) for words in (ROUTINE, SUPPOSED, _OF_NO_WEIGHT, _OF_RESULTS)):
        return False
    if not _PAST.search(text) or (sentence.size or 0) < LEAST_EVENT:
        return False
    if topic.status is TopicStatus.NEW and theme is Theme.DISCUSSION:
        # Management has given it a heading of its own.
        return bool(measured_in(text) or _is_of_the_period(sentence))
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
    if not (named and filing.period_end) or sentence.lowered.startswith(("as of", "at ")):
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
    return bool(figures - earlier and earlier - figures) and not _OF_RESULTS.search(now.lower())
