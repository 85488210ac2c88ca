"""Where a summary departs from its source in negation, direction, hedging, cause or party.

Each comparison needs words in common, so a free paraphrase passes whether or not it is true.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import TypeVar

from tieout.text.clauses import Movement, Proposition, Role, clauses_of, statements_of, terms_of
from tieout.text.direction import OPPOSITES
from tieout.text.events import moved_events
from tieout.text.modality import (
    ALLEGATION,
    AS_ALLEGED,
    DENIAL,
    FORECAST,
    NEGATION,
    NOT_AS_FACT,
    POSSIBILITY,
)
from tieout.text.words import plain_words, stem

# "For no ads" and "for no fee" describe a thing, and deny nothing of their clause.
_NO_DENIAL = re.compile(
    r"\bnot (?:only|just|limited to)\b|\b(?:or|than) not\b|\bwithout limitation"
    r"|\bfor no\b|\bno\. \d",
    re.I,
)
_SUPPOSED, _SET_ASIDE = re.compile(r"\bwould have\b"), re.compile(r"(?i)\b(?:without|excluding)\b")
_PERIOD_END = re.compile(r"(?i)\b(?:year|quarter|month|week|period)s? ended\b")
_NEAR = 6
"""In words."""
_FIRM_DENIAL = re.compile(r"\bwould not\b")
_DENIAL_END = re.compile(r", (?=and |we )")
_PASSIVE = re.compile(r"(?:ed|en|ght|de|ld)\b.*\bby\b")
_ANOTHER_CLAUSE = re.compile(r"[,;]|\b(?:that|whether)\b")
_OF_A_PLACE = re.compile(r"\b(?:in|both) $")
_HAS_AND_MAY = re.compile(
    r"\bha(?:s|ve)\b[^.;]*\b(?:and|or)\b[^.;]{0,25}\b(?:may|could|might|will|expects?|intends?)\b"
)
_KEPT_HEDGE = re.compile(
    rf"{POSSIBILITY.pattern}|{ALLEGATION.pattern}|\brisks? (?:to|of|that|for|is)\b"
    r"|\b(?:expect|anticipat|intend|propos|agreed|seek|plans? to|aims? to|outlook|guidance)"
    r"|\b(?:is|are) (?:meant|set|designed) to\b"
)
_KEPT_BY = {FORECAST: re.compile(r"\bwill\b"), ALLEGATION: AS_ALLEGED}
_PARTY = re.compile(r"\b(?:[Ww]e|us|(?:[Tt]he )?Company|[A-Z][\w&]+(?: [A-Z][\w&]+)*)\b")
_ACTION = re.compile(r" (?:(?:has|have|had|to|also) )*([a-z]+)\b(?! by)")
_THE_FILER = re.compile(r"we|us|(?:the )?company")

T = TypeVar("T")


@dataclass(frozen=True)
class Paraphrase:
    claim: str
    cited: Sequence[str]
    """The sentences that it rests on."""
    nearby: Sequence[str] = ()
    """The others of their paragraphs, from which it may have taken the wrong subject."""
    is_filer: Callable[[str], bool] = lambda _: False
    """Whether a name is that of the company whose sentences say "we"."""

    def contradiction(self) -> str | None:
        """The first that is found, with what to write instead."""
        checks = (
            Paraphrase._direction, Paraphrase._negation, Paraphrase._hedging, Paraphrase._opposites,
            Paraphrase._roles, Paraphrase._subject, Paraphrase._parties, Paraphrase._doers,
            Paraphrase._events,
        )  # fmt: skip
        # "Without the charge, income would have risen" supposes, and does not deny the charge.
        is_supposed = _SUPPOSED.search(self.claim)
        whole = replace(self, claim=_SET_ASIDE.sub("", self.claim)) if is_supposed else self
        faults = (
            fault
            for check in checks
            if any(check(whole))
            for statement in whole._statements
            for fault in check(statement)
        )
        return next(faults, None)

    @cached_property
    def _statements(self) -> list["Paraphrase"]:
        """Each with the sentences that it is about, since another may rightly say the opposite."""
        statements = statements_of(self.claim)
        if min(len(statements), len(self.cited)) <= 1:
            return [self]
        return [replace(self, claim=each, cited=self._sources_of(each)) for each in statements]

    def _sources_of(self, statement: str) -> Sequence[str]:
        terms = terms_of(statement)
        return _best(self.cited, lambda sentence: len(terms & terms_of(sentence))) or self.cited

    def _events(self) -> Iterator[str]:
        return moved_events(self.claim, self.cited)

    @cached_property
    def _ours(self) -> list[Proposition]:
        return clauses_of(self.claim)

    @cached_property
    def _theirs(self) -> list[Proposition]:
        return [clause for sentence in self.cited for clause in clauses_of(sentence)]

    def _direction(self) -> Iterator[str]:
        theirs = [(moved, clause.role) for clause in self._theirs for moved in clause.movements]
        for clause in self._ours:
            for ours in clause.movements:
                alike = [(m, role) for m, role in theirs if m.is_of_worth == ours.is_of_worth]
                closest = _of_the_same_thing(ours, [moved for moved, _ in alike])
                if not closest and clause.role is Role.MAIN and len(self._main_movements) == 1:
                    main = [moved for moved, role in alike if role is Role.MAIN]
                    closest = [moved for moved in main if not self._is_of_another(ours, moved)]
                if closest and all(moved.sign != ours.sign for moved in closest):
                    yield _another_word(ours.word, closest[0].word)

    def _is_of_another(self, ours: Movement, theirs: Movement) -> bool:
        """The source says what `theirs` is of, and speaks of our subject apart from that."""
        elsewhere = terms_of(" ".join(self.cited)) - theirs.terms
        return bool(theirs.terms and ours.terms & elsewhere and not ours.terms & theirs.terms)

    @cached_property
    def _main_movements(self) -> list[Movement]:
        return [m for clause in self._ours if clause.role is Role.MAIN for m in clause.movements]

    def _negation(self) -> Iterator[str]:
        claimed = terms_of(self.claim)
        is_denial = _negation_in(self.claim) or self._adds(DENIAL)
        if not is_denial:
            find = _FIRM_DENIAL.search if _is_a_warning(self.claim) else _negation_in
            parts = [
                replace(c, text=part) for c in self._theirs for part in _DENIAL_END.split(c.text)
            ]
            denied, affirmed = _split(parts, find)
            shared = claimed & denied - affirmed
            if len(shared) >= max(1, min(2, len(denied), len(claimed & affirmed))):
                denial = _closest(shared, [c for c in parts if find(c.text)])[0]
                yield _the_opposite_of(denial)
        for clause in self._ours:
            if negation := _negation_in(clause.text):
                denied = terms_of(re.split(", | and ", clause.text[negation.end() :])[0])
                closest = _closest(denied, self._theirs)
                is_same = closest and 2 * len(denied & closest[0].terms) >= len(denied)
                alike = closest + [c for c in self._theirs if len(denied & c.terms) > 1]
                if is_same and not any(DENIAL.search(other.text) for other in alike):
                    yield _the_opposite_of(closest[0])

    def _hedging(self) -> Iterator[str]:
        if _KEPT_HEDGE.search(self.claim) or self._adds(NOT_AS_FACT):
            return
        plain = [c for s in self.cited if not _HAS_AND_MAY.search(s) for c in clauses_of(s)]
        shared = terms_of(self.claim) & terms_of(" ".join(self.cited))
        for hedge in (POSSIBILITY, FORECAST, ALLEGATION):
            if hedge in _KEPT_BY and _KEPT_BY[hedge].search(self.claim):
                continue
            hedged, stated = _split(plain, hedge.search)
            taken = shared & hedged - stated
            if taken and 3 * len(taken) >= len(shared):
                word = next(found[0] for c in plain if (found := hedge.search(c.text)))
                yield f'It states as a fact what the passage does not. Keep its "{word}".'

    def _adds(self, words: re.Pattern[str]) -> bool:
        """One that is copied is only part of the subject, as "plan" is in "pension plan"."""
        said = set(map(stem, plain_words(" ".join(self.cited))))
        return any(
            not said.issuperset(map(stem, plain_words(found[0])))
            for found in words.finditer(self.claim)
        )

    def _opposites(self) -> Iterator[str]:
        claim, source = (
            plain_words(_PERIOD_END.sub("", t)) for t in (self.claim, " ".join(self.cited))
        )
        for pair in OPPOSITES:
            for one, other in (pair, pair[::-1]):
                ours, theirs = one.intersection(claim), other.intersection(source)
                if not (ours and theirs) or one.intersection(source) or other.intersection(claim):
                    continue
                is_of_one_thing = _beside(ours, claim) & _beside(theirs, source)
                # "Not effective" is "ineffective".
                if is_of_one_thing and not self._is_negated(one, other):
                    yield _another_word(min(ours), min(theirs))

    def _is_negated(self, ours: frozenset[str], theirs: frozenset[str]) -> bool:
        def under_negation(words: frozenset[str], clauses: Iterable[Proposition]) -> bool:
            holding = (c for c in clauses if not words.isdisjoint(plain_words(c.text)))
            return any(_negation_in(clause.text) for clause in holding)

        return under_negation(ours, self._ours) != under_negation(theirs, self._theirs)

    def _roles(self) -> Iterator[str]:
        """A cause given as an offset, an offset as a cause, or a cause as its own effect."""
        roles = {role: self._roles_of(self._terms(self._ours, role)) for role in Role}
        is_cause = roles[Role.OFFSET] == {Role.CAUSE} and not self._explains_an_offset()
        if roles[Role.CAUSE] == {Role.OFFSET} or is_cause:
            yield "It swaps a cause with what offset it. Give each as the passage does."
        if roles[Role.CAUSE] == {Role.MAIN} and roles[Role.MAIN] == {Role.CAUSE}:
            yield "It swaps the cause and the effect. Give them as the passage does."
        reason = self._terms(self._ours, Role.CAUSE) - self._terms(self._ours, Role.MAIN)
        if len(reason) > 1 and not reason & terms_of(" ".join((*self.cited, *self.nearby))):
            yield "The passage does not give that reason. Give its own, in its own words, or none."

    def _explains_an_offset(self) -> bool:
        """In "offset by costs. Costs rose due to freight", freight is part of the offset."""
        ours, theirs = (self._terms(clauses, Role.OFFSET) for clauses in (self._ours, self._theirs))
        for clauses in map(clauses_of, self.cited):
            subject = self._terms(clauses, Role.MAIN)
            if subject and subject <= theirs and ours & self._terms(clauses, Role.CAUSE):
                return True
        return False

    def _roles_of(self, terms: frozenset[str]) -> set[Role]:
        return {clause.role for clause in _closest(terms, self._theirs)}

    def _subject(self) -> Iterator[str]:
        """The reason that one sentence gives, set against the subject of another."""
        subject = self._terms(self._ours, Role.MAIN)
        reason = self._terms(self._ours, Role.CAUSE) - subject
        read = map(clauses_of, (*self.cited, *self.nearby))
        explained = [(self._terms(c, Role.MAIN), self._terms(c, Role.CAUSE)) for c in read]
        giving = _best(explained, lambda pair: len(pair[1] & reason))
        naming = _best(explained, lambda pair: len(pair[0] & subject) * bool(pair[1]))
        if giving and naming and not any(pair in naming for pair in giving):
            its_own, other = giving[0][0], naming[0][0]
            if its_own - subject and its_own & subject <= other and not naming[0][1] & reason:
                yield "The passage gives that reason for something else. Name what it explains."

    def _parties(self) -> Iterator[str]:
        theirs = [deed for sentence in self.cited for deed in self._deeds(sentence)]
        for doer, terms, other in self._deeds(self.claim):
            orders = {(a, b) for a, between, b in theirs if between & terms}
            if (other, doer) in orders and (doer, other) not in orders:
                yield "It swaps the two parties. Say who did what as the passage does."

    def _doers(self) -> Iterator[str]:
        theirs = [action for sentence in self.cited for action in self._actions(sentence)]
        for party, verb, _ in self._actions(self.claim):
            alike = [(doer, is_verb) for doer, said, is_verb in theirs if stem(said) == stem(verb)]
            if any(is_verb for _, is_verb in alike) and all(doer != party for doer, _ in alike):
                yield f'In the passage, another party is the subject of "{verb}". Name that one.'

    def _actions(self, sentence: str) -> Iterator[tuple[str, str, bool]]:
        """Each party with the word after it, and whether that is plainly a verb."""
        for party in self._parties_in(sentence):
            action = _ACTION.match(sentence, party.end())
            if action and terms_of(action[1]):
                is_verb = action[1].endswith("ed") or action[0].startswith(" to ")
                yield self._party(party[0]), action[1], is_verb

    def _parties_in(self, sentence: str) -> list[re.Match[str]]:
        return [p for p in _PARTY.finditer(sentence) if terms_of(p[0]) or not self._party(p[0])]

    def _deeds(self, sentence: str) -> Iterator[tuple[str, frozenset[str], str]]:
        """Each two parties with the words between them, the one that acts first."""
        for one, other in combinations(self._parties_in(sentence), 2):
            between = sentence[one.end() : other.start()]
            first, second = self._party(one[0]), self._party(other[0])
            if _PASSIVE.search(between):
                first, second = second, first
            is_place = any(_OF_A_PLACE.search(sentence, 0, party.start()) for party in (one, other))
            if first != second and not is_place and not _ANOTHER_CLAUSE.search(between.strip(", ")):
                yield first, terms_of(_PARTY.sub("", between)), second

    def _party(self, name: str) -> str:
        lowered = name.lower().removeprefix("the ")
        return "" if _THE_FILER.fullmatch(lowered) or self.is_filer(name) else lowered.split()[0]

    @staticmethod
    def _terms(clauses: Iterable[Proposition], role: Role) -> frozenset[str]:
        return frozenset(term for c in clauses if c.role is role for term in c.terms)


def _of_the_same_thing(ours: Movement, theirs: Sequence[Movement]) -> list[Movement]:
    """ "Operating income" and "operating expenses" share a word, and are two things."""

    def likeness(other: Movement) -> float:
        shared = ours.terms & other.terms
        if not shared or (len(shared) == 1 and shared not in (ours.terms, other.terms)):
            return 0
        # Words of time, and then the fewest other words, only break a tie.
        unshared = len(ours.terms ^ other.terms)
        return len(shared) + len(ours.times & other.times) / 10 - unshared / 1000

    return _best(theirs, likeness)


def _beside(marked: frozenset[str], words: Sequence[str]) -> frozenset[str]:
    """The terms that stand near any of the marked words."""
    places = (at for at, word in enumerate(words) if word in marked)
    return terms_of(
        " ".join(w for at in places for w in words[max(at - _NEAR, 0) : at + _NEAR + 1])
    )


def _another_word(ours: str, theirs: str) -> str:
    # The match may be mistaken, so a repair that put one word for the other could make it false.
    return (
        f'It says "{ours}" where the passage says "{theirs}". Read the passage again, and say it '
        "in the passage's own words."
    )


def _the_opposite_of(clause: Proposition) -> str:
    return f'It says the opposite of "{clause.text.strip(" ,.")}". Say what the passage says.'


def _is_a_warning(claim: str) -> bool:
    """ "Losing the licence could hurt" is a fair summary of "if we do not keep the licence"."""
    return POSSIBILITY.search(claim) is not None or re.search(r"\brisks?\b", claim) is not None


def _negation_in(text: str) -> re.Match[str] | None:
    return NEGATION.search(_NO_DENIAL.sub(lambda found: " " * len(found[0]), text))


def _split(
    clauses: Iterable[Proposition], find: Callable[[str], re.Match[str] | None]
) -> tuple[frozenset[str], frozenset[str]]:
    """The terms that follow such a word in their clause, and the terms that do not."""
    after: frozenset[str] = frozenset()
    others: frozenset[str] = frozenset()
    for clause in clauses:
        found = find(clause.text)
        at = found.start() if found else len(clause.text)
        after, others = after | terms_of(clause.text[at:]), others | terms_of(clause.text[:at])
    return after, others


def _closest(terms: frozenset[str], clauses: Sequence[Proposition]) -> list[Proposition]:
    return _best(clauses, lambda clause: len(terms & clause.terms))


def _best(candidates: Sequence[T], score: Callable[[T], float]) -> list[T]:
    """All that share the highest score, if that is above zero."""
    scores = [score(candidate) for candidate in candidates]
    highest = max(scores, default=0)
    return [c for c, scored in zip(candidates, scores, strict=True) if scored == highest > 0]
