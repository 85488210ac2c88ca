"""What a claim takes from its place in the filing: a segment, a period or, if it fails, words."""

from dataclasses import replace
from functools import cached_property

from tieout.core.periods.mentions import years_in
from tieout.research.facts.wording import quotation
from tieout.research.models import Claim, ClaimKind, Stage, Subject
from tieout.research.writers.model import support
from tieout.research.writers.model.drafting import Accepted, Failure
from tieout.research.writers.model.sources import opening_of
from tieout.research.writers.protocol import Assignment, Passage
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt, excerpts
from tieout.research.writers.quoting.sections import placed
from tieout.research.writers.quoting.topic_changes import LABELS
from tieout.text.clauses import terms_of

_LEAST_SHARED = 2
"""Words or figures. A claim with fewer in common with its source was not taken from it."""


class Placing:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment

    def stand_in(self, failure: Failure) -> Accepted | None:
        """The filing's own words for a claim that failed, so that its fact is not lost."""
        likeness = {source: support.shared(failure.text, source.text) for source in failure.sources}
        for source in sorted(likeness, key=lambda each: -likeness[each]):
            if likeness[source] >= _LEAST_SHARED and (claim := self._own_words(source)):
                return Accepted(claim, (source,))
        return None

    def with_lead_in(self, finding: Accepted) -> Accepted:
        """Without its segment and period, "Margin fell" reads as the whole company's, and new."""
        claim, main = finding.claim, finding.sources[0]
        if claim.kind is ClaimKind.INFERENCE:
            return finding
        if main.subject is Subject.CHANGE and main.claim is None:
            is_copied = support.is_copied(claim.text, [main])
            topic, period = LABELS[main.context] if is_copied else "", ""
        elif main.claim:
            is_placed = main.claim.period or claim.text == main.text
            topic, period = main.claim.topic if is_placed else "", main.claim.period
        elif self._context and (excerpt := _excerpt_of(main)):
            is_of_results = main.subject in (Subject.RESULTS, Subject.EARNINGS)
            period = self._context.period_of(excerpt) if is_of_results else ""
            # A heading that the model was not shown is too far off to be trusted.
            shown = terms_of(f"{main.context} {opening_of(main)}")
            part = self._context.parts.around(excerpt) or ""
            topic = part if terms_of(part) <= shown else ""
        else:
            return finding
        if claim.text != main.text and terms_of(topic) <= terms_of(claim.text):
            topic = ""
        period = claim.period or ("" if years_in(claim.text) else period)
        return replace(finding, claim=replace(claim, topic=topic, period=period))

    @cached_property
    def _context(self) -> FilingContext | None:
        assignment, filing = self._assignment, self._assignment.filing
        if assignment.stage is not Stage.SECTION or filing is None or filing.parse_id is None:
            return None
        return FilingContext(filing, assignment.facts, assignment.parse(filing.parse_id))

    def _own_words(self, source: Passage) -> Claim | None:
        if support.gives_orders(source):
            return None
        if source.claim:
            return source.claim
        if source.subject is Subject.CHANGE:
            quoted = quotation(source.text, source.citations, LABELS[source.context])
            return replace(quoted, changed=source.changed)
        if (excerpt := _excerpt_of(source)) is None:
            return None
        if self._context:
            return placed(excerpt, source.subject, self._context)
        return quotation(excerpt.text, excerpt.citations, " ".join(excerpt.block.path[-1:]))


def _excerpt_of(sentence: Passage) -> Excerpt | None:
    """None for a row of a table, or a sentence that cannot be understood away from its page."""
    start = len(opening_of(sentence))
    return next((each for each in excerpts([sentence]) if each.start <= start < each.end), None)
