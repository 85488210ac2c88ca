"""Real filings laid out by URL, when a copy lies beside the checkout."""

import gzip
from pathlib import Path

import pytest

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "edgar"

needs_corpus = pytest.mark.skipif(
    not CORPUS.is_dir(), reason="no corpus of real filings lies beside the checkout"
)


def real_document(name):
    """The bytes of the one file with this name, such as `aapl-20250927.htm`."""
    (file,) = CORPUS.rglob(f"{name}.gz")
    return gzip.decompress(file.read_bytes())
