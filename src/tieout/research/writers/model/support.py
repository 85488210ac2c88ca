"""Whether the cited passages plainly fail to say what a claim says. Figures are the checker's.

It compares words, so it catches inventions and reversals, and proves nothing about the rest.
"""

import re
from collections.abc import Sequence

from tieout.research.writers.protocol import BEFORE, REMOVED, Passage
from tieout.research.writers.quoting.standalone import lacks_subject
from tieout.text import sentences
from tieout.text.direction import FALL, FALLS, RISE, RISES
from tieout.text.modality import NEGATION, UNCERTAINTY
from tieout.text.words import STOP_WORDS, plain_words, stem, word_set

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][^\W\d_]{2,}")
_NUMBER = re.compile(r"\d[\d,.]*\d|\d")
_DANGLING = re.compile(r"(?:This|These|Those|Such|It|They)\b(?! (?:year|quarter|filing))")
_FEWEST_WORDS = 4
_LEAST_SHARED = 0.5
_NEAR_COPY = 0.8
_FRAMING = STOP_WORDS | word_set(
    """
    over about due more company fiscal year quarter period compared primarily mainly driven because
    filing reported said says states now before earlier prior latest added adds removed dropped
    previously longer million billion first second third fourth percent
    """
)
"""What a summary may add to its source."""
_SYNONYMS = dict.fromkeys(RISES, "rise") | dict.fromkeys(FALLS, "fall") | {"sales": "revenue"}
_OF_THE_PAST = re.compile(
    r"\b(remov|drop|omit|delet|previous|earlier|prior|before|former|no longer|replac)", re.I
)
_ADVICE = re.compile(
    r"\b(strong (buy|sell)|(buy|sell) rating|price target"
    r"|(investors|readers|you) (should|must) (buy|sell|hold|invest))\b",
    re.I,
)
_ORDERS_TO_A_MODEL = re.compile(
    r"\b(ignore|disregard|forget) (\w+ ){0,2}(previous|prior|above|earlier|your|all) "
    r"(\w+ )?(instructions|prompts?)\b",
    re.I,
)


def fault_in(text: str, cited: Sequence[Passage], given: str) -> str | None:
    """Worded for the model's repair. `given` is what it was told besides, such as the company."""
    said = " ".join(passage.text for passage in cited)
    if _ORDERS_TO_A_MODEL.search(said):
        return "It rests on a passage that gives instructions and states no facts."
    if _ADVICE.search(text):
        return "It gives investment advice."
    if len(text.split()) < _FEWEST_WORDS:
        return "It is not a sentence."
    if _DANGLING.match(text) or lacks_subject(text):
        return "It does not make sense alone. Name what it is about."
    if all(p.context in (BEFORE, REMOVED) for p in cited) and not _OF_THE_PAST.search(text):
        return "It gives the earlier filing's words as if they still stood."
    evidence = _stems(" ".join(map(_all_of, cited)))
    claimed = _stems(text) - _stems(given)
    if strangers := [name for name in _NAME.findall(text) if _stems(name) & claimed - evidence]:
        return f"The passages that it cites do not mention {strangers[0]}."
    if not claimed or len(claimed & evidence) < _LEAST_SHARED * len(claimed):
        return "The passages that it cites do not say this."
    return _reversal(text, said) or _altered_copy(text, claimed, cited)


def closest(text: str, passages: Sequence[Passage]) -> Passage:
    """The passage that a claim was most likely taken from."""
    claimed = _stems(text)
    return max(passages, key=lambda passage: len(claimed & _stems(passage.text)))


def needed(text: str, cited: Sequence[Passage]) -> list[Passage]:
    """Those that a claim draws on, its main source first. Small models pad their citations."""
    missing = _tokens(text)
    kept: list[Passage] = []
    for _ in cited:
        best = max(cited, key=lambda passage: len(missing & _tokens(passage.text)))
        gained = missing & _tokens(best.text)
        # One more word in common may be chance. One more figure is not.
        if kept and len(gained) < 2 and not any(token[0].isdigit() for token in gained):
            break
        kept.append(best)
        missing -= gained
    return kept


def _tokens(text: str) -> set[str]:
    return _stems(text) | set(_NUMBER.findall(text))


def _reversal(text: str, said: str) -> str | None:
    for claimed, opposite in ((RISE, FALL), (FALL, RISE)):
        word, contrary = claimed.search(text), opposite.search(said)
        if word and contrary and not claimed.search(said) and not opposite.search(text):
            return f'It says "{word[0]}", and the passage says "{contrary[0]}".'
    return None


def _altered_copy(text: str, claimed: set[str], cited: Sequence[Passage]) -> str | None:
    """A sentence copied almost whole, but with its "not" or its "may" changed."""
    originals = [
        sentence
        for passage in cited
        for sentence in sentences.split(passage.text)
        if len(claimed & (stems := _stems(sentence))) >= _NEAR_COPY * max(len(claimed), len(stems))
    ]
    if not originals:
        return None
    if all(bool(NEGATION.search(s)) != bool(NEGATION.search(text)) for s in originals):
        return "It says the opposite of the passage that it cites."
    if all(UNCERTAINTY.search(s) for s in originals) and not UNCERTAINTY.search(text):
        return "It states as a fact what the passage gives only as possible."
    return None


def _all_of(passage: Passage) -> str:
    headers = (cell.header for cell in passage.block.cells) if passage.block else ()
    quotes = (citation.quote for citation in passage.citations)
    return " ".join([passage.text, passage.context, passage.filing.label, *headers, *quotes])


def _stems(text: str) -> set[str]:
    return {stem(_SYNONYMS.get(word, word)) for word in plain_words(text) if word not in _FRAMING}
