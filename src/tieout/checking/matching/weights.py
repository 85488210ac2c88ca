"""What each clue counts for, in log odds. `benchmarks.claim_weights` fits them to labelled claims.

No weight can overrule a field that differs or a word that bars a figure. They choose among the
figures that are left, and say when the choice is sure enough for a tick or a correction.
"""

from collections.abc import Mapping

Clues = Mapping[str, float]

FIT = {
    # A word of the claim is in the figure's name, the labels above it, its sentence or its heading.
    "metric_named": 0.9,
    "word_named": 1.8,
    "part_named": 0.3,
    "metric_near": 0.6,
    "word_near": 0.9,
    "word_akin": 2.1,
    "light_near": 0.8,
    "word_beside": 1.1,
    "word_far": 0.3,
    "fixed_beside": -1.3,
    "fixed_far": -0.3,
    # Or it is in none of them.
    "word_of_another": -2.5,
    "opposed": -4.0,
    "no_metric": -1.0,
    "no_part": -2.0,
    "no_qualifier": -1.3,
    "no_name": -0.4,
    "naming_modifier": -2.3,
    "no_modifier": -0.2,
    "no_generic": -0.5,
    "no_line_word": -0.5,
    "no_word": -0.1,
    # The words of the sentence's other figures, and its remarks.
    "inherited_named": 0.4,
    "inherited_near": 1.2,
    "aside_named": 0.6,
    "no_carried_metric": -0.7,
    "no_carried_part": -0.6,
    # What the figure's words say, and the claim does not.
    "omit_metric": -0.5,
    "omit_qualifier": -0.9,
    "omit_name": -0.2,
    "omit_in_label": -0.2,
    "omit_in_prose": -0.6,
    "omit_share": -0.3,
    "omit_scope": -1.4,
    "omit_heading": -0.3,
    "omit_member": -0.2,
    "omit_above": -0.4,
    "unnamed": -0.6,
    "exact": 1.6,
    "exact_prose": 1.3,
    # What kind of figure it is.
    "standard": 0.9,
    "prose": 0.6,
    "part": -0.2,
    "scope_unknown": -0.6,
    "total": 0.3,
    "whole_agrees": 2.2,
    "whole_of_part": -2.5,
    "derived": -0.3,
    "divided": 0.1,
    "summed": -0.2,
    "anchored": 2.2,
    "far_off": -3.5,
    "period_assumed": -0.1,
    "period_unlikely": -0.7,
}
"""How well a figure fits the claim. At 0, the claim is as likely to mean none that was read."""

TICK = {
    "base": 1.5,
    "two_digits": 0.3,
    "three_digits": 0.3,
    "derived": -0.2,
    "exact": 0.2,
    "corroborated": 0.2,
    "substituted": -0.5,
    "unrivalled": 0.3,
    "rival_better": -0.2,
    "rival_says_more": -0.7,
    "rival_beside": -1.2,
    "rival_variant": 2.0,
    "hedged": -0.1,
}
"""What having the written value adds to a figure's fit. More digits are less likely by chance."""
LEAST_TO_TICK = 1.4

CORRECTION = {
    "base": -2.2,
    "fit": 0.1,
    "lead": 0.4,
    "lead_on_equal": 0.5,
    "lead_on_printed": 0.1,
    "slip": 2.2,
    "beside_it": 1.6,
    "has_equal": -0.4,
    "unprinted": 0.1,
    "later_figure": -1.0,
    "loosely_named": -0.7,
    "poor_fit": -0.2,
    "undated": -0.1,
    "omitted": -0.2,
    "turned": 2.0,
    "exact": 0.2,
    "standard": 0.2,
    "prose": -0.1,
    "derived": -0.3,
    "unexplained": -0.3,
    "far_off": -0.7,
}
"""Whether the figure that fits best is the one that the claim means, though the value is not."""
LEAST_TO_CORRECT = 1.5


def weighed(clues: Clues, weights: Clues) -> float:
    return sum(weights[clue] * size for clue, size in clues.items())
