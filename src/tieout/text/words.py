"""Words and their stems, which agree with those of PostgreSQL's English search."""

import re
from functools import lru_cache

import snowballstemmer


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = word_set(
    """
    a an the this that these those such any all other it its our we us they them their his her
    which who whose there and or but so if than also while of in on at for as to by from with into
    during including is are was were be been being has have had having do does did
    may might can could will would should not no
    """
)
"""They say nothing of a text's subject, although a few decide whether it is so: see `modality`."""

_WORD = re.compile(r"[^\W\d_]\w+")


def plain_words(text: str) -> list[str]:
    """In lower case, without figures, single letters or punctuation."""
    return _WORD.findall(text.lower())


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word.lower()))


def stems(text: str, ignored: frozenset[str] = STOP_WORDS) -> tuple[str, ...]:
    """Of the words that say what a text is about, in order."""
    return tuple(stem(word) for word in plain_words(text) if word not in ignored)
