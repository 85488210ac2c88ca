"""The words that make a statement a possibility, a denial or an explanation."""

import re

from tieout.text.words import word_set

HEDGES = word_set("may might could can would if potential potentially possible possibly")
NEGATIONS = word_set("not no never none cannot unable neither nor")

NEGATION = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS))}|without)\b|n['’]t\b", re.IGNORECASE)
UNCERTAINTY = re.compile(
    rf"\b(?:{'|'.join(sorted(HEDGES))}|possibility|risks?|warn\w*|expect\w*|alleg\w+)\b"
)
"""A hedge, a forecast or someone else's word. In lower case only, since May is a month."""

CAUSE = (
    r"(?:due (?:\w+ )?to|driven (?:\w+ )?by|drove|because|result of|result(?:ed|ing) (?:\w+ )?from"
    r"|attributable (?:\w+ )?to (?!\w+ (?:share|stock))|reflect(?:s|ed|ing)|benefit\w* from"
    r"|of the (?:in|de)crease, |\bled by|impacted by|fueled by|primarily (?:from|related)"
    r"|, with (?:strong|higher|lower)|, as (?:our|we) )"
)
"""A pattern for the words that bring in a reason."""
