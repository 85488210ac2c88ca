"""The one catalogue of metrics: their keys, labels, definitions, wordings, concepts, formulas."""

from tieout.core.metrics.catalogue import (
    METRICS,
    adjusted,
    find,
    get,
    in_a_sentence,
    near,
    of_concept,
)
from tieout.core.metrics.models import MEASURES_IN, Measure, Metric, Statement
from tieout.core.metrics.wordings import MetricMention, mentions, of_label, phrases

__all__ = [
    "MEASURES_IN",
    "METRICS",
    "Measure",
    "Metric",
    "MetricMention",
    "Statement",
    "adjusted",
    "find",
    "get",
    "in_a_sentence",
    "mentions",
    "near",
    "of_concept",
    "of_label",
    "phrases",
]
