"""Finds each sentence's counterpart: by heading, then by paragraph, then anywhere."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter

from rapidfuzz.distance import Indel

from tieout.changes.align import wording
from tieout.changes.align.concordance import Concordance
from tieout.changes.align.sides import Sentence, Subsection, Text

_SAME_PART = 0.4
_LIKE_UNDER_A_HEADING = 0.5
_LIKE_ELSEWHERE = 0.62
_CONTEXT_BONUS = 0.12
_DISTINCTIVE_TERMS = 4
"""A shorter sentence, such as "None.", can turn up anywhere by chance."""
_MOST_PAIRS_TRIED = 1_600


class Alignment:
    def __init__(self, old: Text, new: Text) -> None:
        self.old, self.new = old, new
        self.in_old, self.in_new = Concordance(old, new), Concordance(new, old)
        self.old_part = _pair_parts(old, new, self.in_old)
        self.new_part = {before: after for after, before in self.old_part.items()}
        self.counterpart: dict[Sentence, Sentence] = {}
        """Both ways."""
        self._paragraphs: set[tuple[int, int]] = set()

        paired = [(before.sentences, after.sentences) for after, before in self.old_part.items()]
        for before, after in paired:
            self._match_equal(before, after, attrgetter("wording"))
            self._match_equal(_rows(before), _rows(after), attrgetter("figures"))
        compared = [sentence for part in new.parts for sentence in part.sentences]
        movable = [sentence for sentence in compared if not _is_label(sentence)]
        self._match_equal(old.sentences, movable, attrgetter("subject", "wording"))
        for before, after in paired:
            self._match_equal(_short(before), _short(after), attrgetter("gist"))
            self._match_alike(self._under_heading(before, after), _LIKE_UNDER_A_HEADING)
        # The first round's matches are the context in which the second's figures can be trusted.
        for _ in range(2):
            self._match_alike(self._elsewhere(compared), _LIKE_ELSEWHERE)
        self.split_from: dict[Subsection, Subsection] = {}
        """The new parts that were cut out of an old one, which goes on as another."""
        self._follow_moved_text()
        self.in_order = self._find_in_order()

    def echo(self, sentence: Sentence, *, is_new: bool) -> Sentence | None:
        """Where the other side says the same, though not as a sentence that was free to match."""
        own, other = (self.new, self.old) if is_new else (self.old, self.new)
        in_other = self.in_old if is_new else self.in_new
        nearby = [self.counterpart[s] for s in own.around(sentence, 1) if s in self.counterpart]
        far = in_other.resembling(sentence) if len(sentence.terms) >= _DISTINCTIVE_TERMS else []
        for place in (*far, *nearby):
            # The same words with another date are another event.
            if in_other.runs_through(place, sentence) and all(
                any(date in each.dates for each in other.around(place)) for date in sentence.dates
            ):
                return place
        return None

    def _follow_moved_text(self) -> None:
        """A part that is mostly sentences from elsewhere in its Item is not new, but renamed."""
        for after in self.new.parts:
            if after in self.old_part or (before := self._origin(after)) is None:
                continue
            if before in self.new_part:
                self.split_from[after] = before
            else:
                self.old_part[after], self.new_part[before] = before, after
                pairs = self._under_heading(before.sentences, after.sentences)
                self._match_alike(pairs, _LIKE_UNDER_A_HEADING)

    def _origin(self, part: Subsection) -> Subsection | None:
        """By sentences or by words, since one long new sentence can outweigh several kept ones."""
        prose = [s for s in part.sentences if not s.is_heading and not s.is_row]
        earlier = (self.counterpart[s] for s in prose if s in self.counterpart)
        moved = [(s.part, s.words) for s in earlier if s.part and s.subject == part.subject]
        words: Counter[Subsection] = Counter()
        for source, count in moved:
            words[source] += count
        has_most_sentences = len(moved) > 1 and 2 * len(moved) >= len(prose)
        has_most_words = 2 * words.total() > sum(sentence.words for sentence in prose)
        return words.most_common(1)[0][0] if has_most_sentences or has_most_words else None

    def _free(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        return [sentence for sentence in sentences if sentence not in self.counterpart]

    def _link(self, before: Sentence, after: Sentence) -> None:
        self.counterpart[before], self.counterpart[after] = after, before
        self._paragraphs.add((id(before.block), id(after.block)))

    def _match_equal(
        self, old: Sequence[Sentence], new: Sequence[Sentence], key: Callable[[Sentence], Hashable]
    ) -> None:
        waiting: dict[Hashable, deque[Sentence]] = defaultdict(deque)
        for before in self._free(old):
            waiting[key(before)].append(before)
        for after in self._free(new):
            if equal := waiting.get(key(after)):
                self._link(equal.popleft(), after)

    def _match_alike(self, pairs: Iterable[tuple[Sentence, Sentence]], least: float) -> None:
        scored = [
            (score, before, after)
            for before, after in pairs
            if (alike := _likeness(before.terms, after.terms)) >= least - _CONTEXT_BONUS
            and (score := alike + _CONTEXT_BONUS * self._share_context(before, after)) >= least
        ]
        for _, before, after in sorted(scored, key=lambda entry: -entry[0]):
            if before not in self.counterpart and after not in self.counterpart:
                self._link(before, after)

    def _under_heading(
        self, old: Sequence[Sentence], new: Sequence[Sentence]
    ) -> list[tuple[Sentence, Sentence]]:
        old, new = self._free(old), self._free(new)
        if len(old) * len(new) <= _MOST_PAIRS_TRIED:
            pairs = [(before, after) for after in new for before in old]
        else:
            free = set(old)
            pairs = [
                (b, after) for after in new for b in self.in_old.resembling(after) if b in free
            ]
        return [(before, after) for before, after in pairs if before.is_row == after.is_row]

    def _elsewhere(self, new: Sequence[Sentence]) -> list[tuple[Sentence, Sentence]]:
        return [
            (before, after)
            for after in self._free(new)
            for before in self._free(self.in_old.resembling(after))
            if self._share_context(before, after) or _could_have_moved(before, after)
        ]

    def _share_context(self, before: Sentence, after: Sentence) -> bool:
        return (id(before.block), id(after.block)) in self._paragraphs

    def _find_in_order(self) -> set[Sentence]:
        """The new sentences that kept their place: the longest run still in the old order."""
        by_subject: dict[str, list[Sentence]] = defaultdict(list)
        for part, before in self.old_part.items():
            stayed = (s for s in part.sentences if s in self.counterpart)
            by_subject[part.subject] += [s for s in stayed if self.counterpart[s].part is before]
        kept: set[Sentence] = set()
        for stayed_in_item in by_subject.values():
            stayed_in_item.sort(key=attrgetter("position"))
            positions = [self.counterpart[sentence].position for sentence in stayed_in_item]
            kept.update(stayed_in_item[index] for index in _longest_rise(positions))
        return kept


def _could_have_moved(before: Sentence, after: Sentence) -> bool:
    """A form of words recurs with other figures, so across headings the figures must agree."""
    return (
        len(after.terms) >= _DISTINCTIVE_TERMS
        and not after.is_row
        and _likeness(before.terms, after.terms) >= _LIKE_ELSEWHERE
        and (before.figures <= after.figures or after.figures <= before.figures)
    )


def _is_label(sentence: Sentence) -> bool:
    """Such as "Total" or "Overview", which means something else under another heading."""
    return (sentence.is_row or sentence.is_heading) and len(sentence.terms) < _DISTINCTIVE_TERMS


def _short(sentences: Iterable[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if len(sentence.terms) < _DISTINCTIVE_TERMS]


def _rows(sentences: Iterable[Sentence]) -> list[Sentence]:
    """The rows that can be known by their figures, should their labels have changed."""
    return [sentence for sentence in sentences if sentence.is_row and len(sentence.figures) > 1]


def _pair_parts(old: Text, new: Text, in_old: Concordance) -> dict[Subsection, Subsection]:
    """Each new part's earlier self: the one with its heading, or else with most of its text."""
    by_key = {part.key: part for part in old.parts}
    by_path = {(part.subject, part.names): part for part in reversed(old.parts)}
    paired = {part: by_key[part.key] for part in new.parts if part.key in by_key}
    taken = set(paired.values())
    scored = [
        (2.0 if before.names == after.names else _part_likeness(before, after), before, after)
        for after in new.parts
        if after not in paired
        for before in (by_path.get((after.subject, after.names)), *_donors(after, in_old))
        if before and before not in taken and before.subject == after.subject
    ]
    for score, before, after in sorted(scored, key=lambda entry: -entry[0]):
        if score >= _SAME_PART and after not in paired and before not in taken:
            paired[after] = before
            taken.add(before)
    return paired


def _donors(part: Subsection, in_old: Concordance) -> list[Subsection]:
    votes = Counter(s.part for sentence in part.sentences for s in in_old.resembling(sentence)[:3])
    return [donor for donor, _ in votes.most_common(8) if donor]


def _part_likeness(before: Subsection, after: Subsection) -> float:
    """One sentence under another heading may be a look-alike; several are the same text."""
    headings = _likeness(*(wording.terms("".join(p.path[-1:])) for p in (before, after)))
    old, new = ({phrase for s in p.sentences for phrase in s.phrases} for p in (before, after))
    shared = len(old & new)
    bodies = 2 * shared / (len(old) + len(new)) if shared else 0.0
    is_substantial = min(len(before.sentences), len(after.sentences)) > 2
    return (headings + bodies) / 2 + (0.35 * bodies if is_substantial else -0.1)


def _likeness(old: Sequence[str], new: Sequence[str]) -> float:
    """From 0 to 1: the terms in common, with half the credit for keeping their order."""
    old_set, new_set = set(old), set(new)
    if not (shared := len(old_set & new_set)):
        return 0.0
    return shared / (len(old_set) + len(new_set)) + Indel.normalized_similarity(old, new) / 2


def _longest_rise(values: Sequence[int]) -> list[int]:
    """The indexes of a longest increasing subsequence."""
    ends: list[int] = []
    previous: list[int | None] = []
    for index, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        previous.append(ends[length - 1] if length else None)
        ends[length : length + 1] = [index]
    run: list[int] = []
    last = ends[-1] if ends else None
    while last is not None:
        run.append(last)
        last = previous[last]
    return run
