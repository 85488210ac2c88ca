"""The writer that needs no model. It quotes the filings and states figures from their XBRL."""

from tieout.research import digests, edits, sections
from tieout.research.models import QUOTING, Stage
from tieout.research.writer import Assignment, Draft

_METHODS = {
    Stage.SECTION: sections.summary,
    Stage.CHANGE: edits.of_change,
    Stage.FILING: digests.of_filing,
    Stage.COMPANY: digests.of_company,
    Stage.INTRO: digests.introduction,
}


class QuotingWriter:
    recipe = f"{QUOTING}-1"
    """Raise the number when the same passages would be quoted differently."""

    def write(self, assignment: Assignment) -> Draft:
        return Draft(tuple(_METHODS[assignment.stage](assignment))[: assignment.most_claims])
