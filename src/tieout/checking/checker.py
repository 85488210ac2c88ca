"""Ties the figures and quotations of a sentence out to filings."""

from collections.abc import Mapping, Sequence

from tieout.checking.models import Check, Passage
from tieout.parsing.models import ParsedFiling


class Checker:
    """`sources` are keyed by accession or file name. Each is read once, when first needed."""

    def __init__(self, sources: Mapping[str, ParsedFiling]) -> None:
        self._sources = sources

    def check(self, sentence: str, cited: Sequence[Passage] | None = None) -> Check:
        """With `cited`, only those passages and the XBRL facts are evidence; without, all is."""
        raise NotImplementedError
