"""Tells what a court or a regulator decided from the steps that a case takes on the way."""

import re

from tieout.changes.rank import lexicon
from tieout.core.amounts.prose import measured_in

_FORUM = re.compile(
    r"\b(?:courts?|judge|tribunal|arbitrat\w+|plaintiffs?|defendants?|the parties"
    r"|motions? (?:to|for)|complaint|appeal\w*)\b"
)
# Each settles who is right or what is owed, or else ends the case or widens it to a class.
_RULING = re.compile(
    r"\b(?:found|held|ruled|concluded)\b[^;]{0,80}?"
    r"\b(?:violat\w+|liable|infring\w+|unlawful\w*|illegal\w*|guilty|in (?:breach|contempt|favor))"
    r"|\b(?:fined|convicted|enjoined|pleaded guilty|agreed to settle)\b"
    r"|\b(?:ordered|awarded|imposed|entered|returned|issued|granted|approved|reached)\b[^;]{0,50}?"
    r"\b(?:remedies|damages|to pay|a fine|penalt\w+|judgment|verdict|an? (?:\w+ )?injunction"
    r"|settlement(?! conference)|motions? to dismiss|class certification)\b"
    r"|\bdismissed (?:the|all|this|these) (?:\w+ ){0,3}(?:case|action|(?:law)?suit|claim|complaint)"
    r"|\bcertified (?:a|the) class\b"
)
_STEP = re.compile(
    r"\b(?:motions?|moved (?:to|for)|stipulat\w+|brief(?:s|ing|ed)?|hearings?|oral arguments?"
    r"|discovery|depositions?|stay(?:ed|ing)?|consolidated (?:with|into|for)|transferred"
    r"|reassigned|schedul\w+|deadlines?|conferences?|amended (?:\w+ ){0,3}complaints?"
    r"|lead plaintiffs?|voluntar\w+ dismiss\w*|appealed|notice of appeal|petition\w*"
    r"|filed (?:\w+ )?(?:answer|reply|response|opposition))\b"
)
_NEW_CASE = re.compile(r"\b(?:filed|brought|commenced)\b[^;]{0,80}?\bagainst\b")


def is_ruling(text: str) -> bool:
    stated = lexicon.SUPPOSITION.sub("", text.lower())
    return bool(_RULING.search(stated))


def is_procedure(text: str) -> bool:
    """A step that decides nothing, starts no case and puts no amount on one."""
    lowered = text.lower()
    if not (_STEP.search(lowered) and _FORUM.search(lowered)):
        return False
    return not (_RULING.search(lowered) or _NEW_CASE.search(lowered) or measured_in(text))
