"""How much a filing may hold. Each limit is above any real filing's, and bounds memory or time."""

from collections import Counter
from dataclasses import dataclass

from tieout.parsing.errors import UnreadableFilingError


@dataclass(frozen=True, eq=False)
class Limit:
    most: int
    of: str

    def check(self, count: int) -> None:
        if count > self.most:
            raise UnreadableFilingError(
                f"It has more than {self.most:,} {self.of}, which no real filing does."
                " Check that it is the right file."
            )


FILE_BYTES = Limit(500_000_000, "bytes, once unzipped")
DOCUMENTS = Limit(10_000, "documents")
DOCUMENT_BYTES = Limit(80_000_000, "bytes in the documents that are read")
TAGS = Limit(4_000_000, "HTML tags")
NESTING = Limit(5_000, "HTML elements within one another")
STYLES = Limit(50_000, "different styles")
CHARACTERS = Limit(6_000_000, "characters of text")
TAGGED_CHARACTERS = Limit(30_000_000, "characters within XBRL tags")
"""Text counts once for each tag that it is in."""
UNTAGGED_CHARACTERS = Limit(20_000_000, "characters with no tag among them")
BLOCK_CHARACTERS = Limit(250_000, "characters in one paragraph or row")
SENTENCES = Limit(60_000, "sentences")
RUNS = Limit(1_000_000, "runs of text")
CELLS = Limit(400_000, "paragraphs and table cells")
"""A cell counts once for each table that it is in, and once more for each row that it spans."""
BLOCKS = Limit(60_000, "paragraphs and table rows")
ROW_CELLS = Limit(500, "cells with text in one table row")
FACTS = Limit(100_000, "XBRL facts")
NUMBERS_IN_PROSE = Limit(40_000, "numbers outside its tables")
"""Only checking reads them, so only it refuses."""
OWNERSHIP_CHARACTERS = Limit(2_000_000, "characters in a Form 3, 4 or 5")
ITEM_HEADINGS = Limit(2_000, "lines that open like an Item's heading")
PAGE_REFERENCES = Limit(500, "page numbers in an index or a reference")


class Budget:
    """What one filing has used so far. Its exhibits count with it."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, count: int) -> None:
        self._spent[limit] += count
        limit.check(self._spent[limit])

    def spend_on_blocks(self, texts: list[str]) -> None:
        """Comparing and checking cost so much a sentence, so these limits bound them too."""
        self.spend(BLOCKS, len(texts))
        BLOCK_CHARACTERS.check(max(map(len, texts), default=0))
        text = " ".join(texts)
        self.spend(SENTENCES, sum(text.count(f"{stop} ") for stop in ".!?" if stop in text))
