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

OFFSET = (
    r"(?:offset (?:\w+ ){0,2}by|despite|in spite of|notwithstanding|even (?:as|with|after)"
    r"|outweigh\w*|(?:tempered|mitigated|cushioned) (?:\w+ ){0,2}by|more than offset(?:ting|s)?)"
)
"""A pattern for the words that bring in what worked against a change."""

DENIAL = re.compile(
    rf"{NEGATION.pattern}|\b(?:nothing|nobody|neither|refus\w+|fail\w*|lack\w*|exclu[ds]\w+"
    r"|absen\w+|unlikely|immaterial|insignificant|ineffective|insufficient|inability|undrawn"
    r"|unchanged|uncertain\w*|unknown|(?-i:un(?!favor)\w+(?:ed|able))|den(?:y|ies|ied)|declined to"
    r"|avoid\w*|ceas\w+|stop(?:s|ped)?|halt\w*|suspen\w+|rescind\w*|prohibit\w*|bar(?:s|red)"
    r"|ban(?:s|ned)?|prevent\w*|out of|free of|rules? out|yet to|little|zero|negligible|minimal"
    r"|only|solely)\b",
    re.IGNORECASE,
)
"""Any way to say that something is not so. `NEGATION` has only those that leave no doubt."""

POSSIBILITY = re.compile(r"\b(?:may|might|could|would|(?i:if|unless)|no assurance)\b")
FORECAST = re.compile(
    r"\b(?:expects?|(?:is|are) expected|anticipates?|intends?|(?<!\ba )plans? to|aims? to|seeks? to"
    r"|propos(?:es?|ed) to|agreed to|will)\b"
)
ALLEGATION = re.compile(r"\b(?:alleg\w+|accus\w+|assert(?:s|ed|ing)|contend\w*|purport\w*)\b")
"""After each of these three, the rest of a clause is not stated as a fact."""

NOT_AS_FACT = re.compile(
    r"\b(?:(?-i:may)|might|could|can|would|should|if|unless|whether|potential\w*|possib\w+|risk\w*"
    r"|warn\w*|caution\w*|threat\w*|expos\w+|vulnerab\w+|danger\w*|concern\w*|fear\w*|flag\w*"
    r"|depend\w*|hinge\w*|subject to|uncertain\w*|(?:un)?likely|prospect\w*|no guarantee"
    r"|expect\w*|anticipat\w+|intend\w*|intent\w*|plan\w*|aim\w*|seek\w*|propos\w+|agree\w*"
    r"|forecast\w*|foresee\w*|guid\w+|outlook|target\w*|project(?:s|ed)|sees?|thinks?|believ\w+"
    r"|estimat\w+|hope\w*|wants?|means to|on track|(?:set|slated|scheduled|poised) to|pending"
    r"|ahead|next|upcoming|future)\b",
    re.IGNORECASE,
)
"""Any way in which a summary keeps a hedge or a forecast."""

AS_ALLEGED = re.compile(
    r"\b(?:alleg\w+|accus\w+|assert\w*|contend\w*|claim\w*|argu\w+|su(?:es?|ed|ing|its?)"
    r"|lawsuits?|complaints?|actions?|according to|says?|over|whether)\b",
    re.IGNORECASE,
)
"""Any way in which it keeps an allegation apart from a fact."""
