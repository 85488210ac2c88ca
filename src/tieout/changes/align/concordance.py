"""Looks up one side's sentences in the other, in time that grows with the text and no faster."""

from collections import Counter, defaultdict
from itertools import chain

from tieout.changes.align.sides import Phrase, Sentence, Text

_COMMON_PHRASE = 25
"""A phrase in more sentences than this says nothing about which of them is meant."""
_MOST_CANDIDATES = 5


class Concordance:
    def __init__(self, text: Text, questions: Text) -> None:
        """Indexes `text` for the sentences of `questions`, most of which it has word for word."""
        self._text = text
        self.vocabulary = set(chain.from_iterable(each.terms for each in text.sentences))
        differing = (s for s in questions.sentences if s.part and s.wording not in text.by_wording)
        wanted = set(chain.from_iterable(sentence.phrases for sentence in differing))
        self._by_phrase: dict[Phrase, list[Sentence]] = defaultdict(list)
        for sentence in text.sentences:
            for phrase in wanted.intersection(sentence.phrases):
                self._by_phrase[phrase].append(sentence)
        self._resembling: dict[Sentence, list[Sentence]] = {}

    def resembling(self, sentence: Sentence) -> list[Sentence]:
        """The few that share most of its rarer phrases, likeliest first."""
        if sentence not in self._resembling:
            lists = (self._by_phrase.get(phrase, ()) for phrase in sentence.phrases)
            shared = Counter(chain.from_iterable(s for s in lists if len(s) <= _COMMON_PHRASE))
            same = self._text.by_wording.get(sentence.wording)
            found = same or sorted(shared, key=shared.__getitem__, reverse=True)
            self._resembling[sentence] = found[:_MOST_CANDIDATES]
        return self._resembling[sentence]

    def lacks(self, sentence: Sentence) -> set[Phrase]:
        """Its phrases that are nowhere in this text."""
        if sentence.wording in self._text.by_wording:
            return set()
        return {phrase for phrase in sentence.phrases if phrase not in self._by_phrase}

    def runs_through(self, near: Sentence, sentence: Sentence) -> bool:
        """Whether the text around `near` has all of the sentence, however it is broken up."""
        if near.wording == sentence.wording:
            return True
        around = self._text.around(near)
        if set(sentence.terms[1:]).difference(*(each.terms for each in around)):
            return False
        return f" {sentence.gist} " in f" {' '.join(filter(None, (s.gist for s in around)))} "
