"""The writer that needs no model. It quotes the filings and states figures from a fact sheet."""

from tieout.research.models import QUOTING, Stage
from tieout.research.writers.protocol import Assignment, Draft
from tieout.research.writers.quoting import higher_tiers, sections, topic_changes

_METHODS = {
    Stage.SECTION: sections.summary,
    Stage.CHANGE: topic_changes.of_change,
    Stage.FILING: higher_tiers.of_filing,
    Stage.COMPANY: higher_tiers.of_company,
    Stage.INTRO: higher_tiers.introduction,
}


class QuotingWriter:
    recipe = f"{QUOTING}-2"
    """Raise the number when the same passages would be quoted differently."""

    def write(self, assignment: Assignment) -> Draft:
        return Draft(tuple(_METHODS[assignment.stage](assignment))[: assignment.most_claims])
