"""The writer that asks a language model for claims, and lets through only those that check out."""

from tieout.research.writers.model.writer import REPORT_STAGES, ModelWriter

__all__ = ["REPORT_STAGES", "ModelWriter"]
