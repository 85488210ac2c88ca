"""The writer that asks a language model for claims, and lets through only those that check out."""

from tieout.research.model_writer.writer import ModelWriter

__all__ = ["ModelWriter"]
