"""The writer that needs no model. It quotes the filings and states figures from a fact sheet."""

from tieout.research.models import QUOTING, Stage, Subject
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
    recipe = f"{QUOTING}-4"
    """Raise the number when the same passages would be quoted differently."""

    def write(self, assignment: Assignment) -> Draft:
        # A model is asked for few claims because each costs tokens. The page has its own limits.
        most = (
            None
            if assignment.subject in (Subject.RESULTS, Subject.EARNINGS)
            else assignment.most_claims
        )
        return Draft(tuple(_METHODS[assignment.stage](assignment))[:most])
