"""Writing a note: code states the inputs, a model relates them, and the checker stands between."""

from tieout.advisory.writing.commentary import comment
from tieout.advisory.writing.composing import compose
from tieout.advisory.writing.inputs import InputReader

__all__ = ["InputReader", "comment", "compose"]
