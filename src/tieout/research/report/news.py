"""Which of a topic's changes are worth a reader's time."""

import re
from dataclasses import replace

from tieout.core.amounts.prose import measured_in
from tieout.core.periods.mentions import years_in
from tieout.research.models import Claim
from tieout.research.report.models import Part
from tieout.research.writers.protocol import NOW, REMOVED
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.informativeness import has_happened, is_about_the_company
from tieout.research.writers.quoting.topic_changes import LABELS
from tieout.text import sentences
from tieout.text.modality import NEGATION, UNCERTAINTY

_SUPPOSED = re.compile(r"\b(?:may(?! \d)|might|could|would)\b")
_OF_NO_WEIGHT = re.compile(
    r"\bnot (?:\w+ ){0,4}(?:material|significant)\b|immaterial|commercial paper program"
)
_LEAST_SIZE = -0.3
_HAS_COME_ABOUT = re.compile(r"\b(?:has|have) (?:\w+ed|cut|lost|begun|become|made|taken)\b")


def news_in(topic: Part, context: FilingContext) -> Part:
    """The topic with only those of its quotations that are news, which may be none."""
    claims = topic.claims
    if any(claim.is_by_model for claim in claims):
        return topic
    if claims and claims[0].topic == LABELS[NOW]:
        return topic if _is_more_than_wording(claims) else replace(topic, claims=())
    # Only a risk factor has a sentence for its heading, and a new one is news however it is put.
    is_a_new_risk = bool(re.match(r"New.*Risk", topic.remark)) and topic.heading.endswith(".")
    told = tuple(claim for claim in claims if _is_news(claim, topic, context))
    return replace(topic, claims=told or claims[:is_a_new_risk])


def _is_more_than_wording(sides: tuple[Claim, ...]) -> bool:
    """A figure or a denial changed, or what was only possible has now happened."""
    edited = " ".join(claim.text[slice(*span)] for claim in sides for span in claim.changed)
    came_true = UNCERTAINTY.search(edited) and has_happened(sides[0].text)
    is_denied = NEGATION.search(edited) and not _SUPPOSED.search(sides[0].text)
    return bool(re.search(r"\d", edited) or is_denied or came_true)


def _is_news(claim: Claim, topic: Part, context: FilingContext) -> bool:
    """It tells when or how much, or of a blow. Last year's figure leaving a filing is no news."""
    text = claim.text
    if claim.topic == LABELS[REMOVED]:
        return bool(claim.ticks) and not years_in(text)
    last_year = context.filing.filed.year - 1
    if max(years_in(text), default=last_year) < last_year:
        return False
    is_its_own = is_about_the_company(text)
    is_a_fact = has_happened(text) or (is_its_own and _HAS_COME_ABOUT.search(text))
    is_supposed = _SUPPOSED.search(sentences.split(text)[-1]) and not is_a_fact
    if is_supposed or _OF_NO_WEIGHT.search(text) or context.materiality(text) < _LEAST_SIZE:
        return False
    # That a law was passed is news for everyone. A new topic or a lawsuit makes it this company's.
    is_its_own = is_its_own or bool(years_in(text) and re.match(r"New|.*Legal", topic.remark))
    is_sized = measured_in(text) and (is_its_own or years_in(text))
    return bool(is_sized or (is_its_own and is_a_fact))
