"""Whether a summary uses its source's words as the source does.

`contradiction` looks for proof that a summary is wrong. This asks for signs that it is right, and
so doubts many true sentences. It is for when nothing else can vouch for one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from tieout.text.clauses import Proposition, Role, clauses_of, terms_of
from tieout.text.direction import MOVEMENT
from tieout.text.modality import (
    ALLEGATION,
    AS_ALLEGED,
    DENIAL,
    FORECAST,
    NEGATION,
    NOT_AS_FACT,
    POSSIBILITY,
)
from tieout.text.words import plain_words, word_set

_LEAST_SHARED = 1 / 2
_FILER = "we"
_WORD = re.compile(r"[^\W\d_]\w+")
_RELATIONS = word_set("from to by against than into")
"""They are kept among the terms, since "from A to B" is not "from B to A"."""
_HEDGE = re.compile(
    rf"{POSSIBILITY.pattern}|{FORECAST.pattern}|{ALLEGATION.pattern}"
    r"|\b(?:can|should|whether|agreement to)\b|, subject to"
    r"|\b(?:is|are) (?:\w+ )?(?!due|related|attribut)\w+(?:ed|ing) (?:\w+ ){0,2}to\b"
)
_SUBJECT = re.compile(rf"\w+(?: \w+){{0,2}}?(?= (?:was|were|{MOVEMENT.pattern})\b)")
_NAME = r"[A-Z][\w-]*(?: (?:of )?[A-Z][\w-]*)*"
_BETWEEN_NAMES = re.compile(r",? (?:and|or) (?:the )?|, (?:the )?")
_NAMES = re.compile(rf"{_NAME}(?:(?:{_BETWEEN_NAMES.pattern}){_NAME}){{2,}}")
_AUXILIARIES = re.compile(r"(?: (?:has|have|had|also|itself|\w+ly))* $")
_JUST_DENIED = re.compile(rf"(?:{NEGATION.pattern}) (?:(?:be|been|have|a|an|any|the) )*$", re.I)
_CONDITION = re.compile(r"(?:[\w ]{1,20}, )?(?i:if|unless|except|excluding|assuming) ([^,]+),")
_SOME = "some few minority part partly partially portion certain several"
_SOME_OF = re.compile(r"(?i)\b(?:some|certain|several|few|portion)(?: of)?(?: the| our| its)? $")
_QUALIFIERS = tuple(
    word_set(words)
    for words in (
        _SOME,
        "all every each entire entirely always fully wholly completely both everywhere",
        "most mostly majority mainly main primarily primary largely chiefly predominantly much "
        "principally principal largest biggest led leading leader substantially best",
        "only sole solely single exclusively alone exception except",
        "still remains remain continue continues continued continuing keeping ongoing",
        "already",
        "must require requires required obligated obliged mandatory",
        "earlier prior previous previously ago last",
        "next coming future later subsequent expect expects will",
        "sequential sequentially",
        "first",
        "second",
        "third",
        "fourth",
        "helped helps benefit benefited benefiting favorable favorably positive positively "
        "tailwind easier",
        "hurt hurts harmed unfavorable unfavorably negative negatively adverse adversely "
        "headwind harder",
        "above exceed exceeds exceeded exceeding",
        "below",
    )
)
"""Words for how much, when and to what effect. Those of one set may stand for each other."""


@dataclass(frozen=True)
class _Use:
    """One occurrence of a term."""

    term: str
    clause: Proposition
    before: str
    """The words of its clause that come first."""

    def follows(self, words: re.Pattern[str]) -> bool:
        return words.search(self.before) is not None


@dataclass(frozen=True)
class Retelling:
    claim: str
    cited: Sequence[str]
    """The sentences that it rests on."""
    setting: str = ""
    """Their headings, their filing and the company's name, whose words it may use freely."""
    is_filer: Callable[[str], bool] = lambda _: False

    def doubt(self) -> str | None:
        """The first that is found."""
        checks = (
            self._novelty, self._stitches, self._omissions, self._limits, self._denials,
            self._hedges, self._roles, self._directions, self._qualifiers, self._order,
            self._doers, self._substitutes,
        )  # fmt: skip
        return next((doubt for check in checks for doubt in check()), None)

    @cached_property
    def _ours(self) -> list[_Use]:
        return self._uses(self.claim)

    @cached_property
    def _sentences(self) -> list[list[_Use]]:
        return [self._uses(sentence) for sentence in self.cited]

    @cached_property
    def _theirs(self) -> list[_Use]:
        return [use for sentence in self._sentences for use in sentence]

    @cached_property
    def _shared(self) -> list[tuple[_Use, list[_Use]]]:
        """Each of the claim's terms that the source has, with the source's uses of it."""
        terms = (use for use in self._ours if use.term not in (_FILER, *_RELATIONS))
        pairs = ((ours, [use for use in self._theirs if use.term == ours.term]) for ours in terms)
        return [(ours, theirs) for ours, theirs in pairs if theirs]

    def _uses(self, sentence: str) -> list[_Use]:
        return [
            _Use(term, clause, clause.text[: word.start()])
            for clause in clauses_of(sentence)
            for word in _WORD.finditer(clause.text)
            if (term := self._term(word[0]))
        ]

    def _term(self, word: str) -> str:
        lowered = word.lower()
        if lowered in (_FILER, "company", "management") or (
            word != lowered and self.is_filer(word)
        ):
            return _FILER
        return lowered if lowered in _RELATIONS else min(terms_of(word), default="")

    def _novelty(self) -> Iterator[str]:
        free = terms_of(self.setting) | {_FILER, *_RELATIONS}
        said = {use.term for use in self._theirs} | free
        claimed = {use.term for use in self._ours} - {_FILER, *_RELATIONS}
        if len(claimed & said) < _LEAST_SHARED * len(claimed):
            yield "Most of its words are not its source's."
        subject = _SUBJECT.match(self.claim)
        if subject and not {self._term(word) for word in _WORD.findall(subject[0])} <= said | {""}:
            yield f'Its source does not speak of "{subject[0]}".'

    def _stitches(self) -> Iterator[str]:
        """Of two sentences that are built alike, the subject of one with the rest of the other."""
        pairs = [set(pairwise(use.term for use in uses)) for uses in self._sentences]
        for clause in clauses_of(self.claim):
            ours = set(pairwise(use.term for use in self._ours if use.clause == clause))
            for one, other in combinations(pairs, 2):
                if ours & one & other and ours & one - other and ours & other - one:
                    yield "It joins the words of two sentences."

    def _omissions(self) -> Iterator[str]:
        """A list that has lost an item from its middle still reads as whole."""
        for names in (names for sentence in self.cited for names in _NAMES.findall(sentence)):
            are_kept = [name in self.claim for name in _BETWEEN_NAMES.split(names)]
            if are_kept[0] and are_kept[-1] and not all(are_kept):
                yield "It leaves a name out of a list."

    def _limits(self) -> Iterator[str]:
        """What the source says of some, or on a condition, is not said of all or outright."""
        claimed = terms_of(self.claim)
        for condition in filter(None, map(_CONDITION.match, self.cited)):
            if not claimed & terms_of(condition[1]) - terms_of(condition.string[condition.end() :]):
                yield "It leaves out its source's condition."
        if word_set(_SOME).isdisjoint(plain_words(self.claim)):
            for _, theirs in self._shared:
                if all(use.follows(_SOME_OF) for use in theirs):
                    yield "It says of all what its source says of some."

    def _denials(self) -> Iterator[str]:
        """Each clause as a whole, and then the very word that a "not" goes with."""
        for ours, theirs in self._shared:
            alike = (t for o, uses in self._shared if o.clause == ours.clause for t in uses)
            is_denial = DENIAL.search(ours.clause.text)
            if is_denial and not any(DENIAL.search(use.clause.text) for use in alike):
                yield "It denies what its source does not."
            if not is_denial and all(use.follows(DENIAL) for use in theirs):
                yield "It affirms what its source denies."
            if ours.follows(_JUST_DENIED) and not any(use.follows(DENIAL) for use in theirs):
                yield "It denies what its source does not."
            if not ours.follows(DENIAL) and all(use.follows(_JUST_DENIED) for use in theirs):
                yield "It affirms what its source denies."

    def _hedges(self) -> Iterator[str]:
        source = " ".join(self.cited)
        if _HEDGE.search(self.claim) and not (NOT_AS_FACT.search(source) or _HEDGE.search(source)):
            yield "It gives as a plan or a risk what its source gives as a fact."
        is_reported = ALLEGATION.search(source) and AS_ALLEGED.search(self.claim)
        if NOT_AS_FACT.search(self.claim) or is_reported:
            return
        # "Will" keeps a forecast, but not a "may".
        hedge = POSSIBILITY if _HEDGE.search(self.claim) else _HEDGE
        if any(all(use.follows(hedge) for use in theirs) for _, theirs in self._shared):
            yield "It gives as a fact what its source only plans, fears or alleges."

    def _roles(self) -> Iterator[str]:
        do_both_explain = all(
            any(use.clause.role is Role.CAUSE for use in uses)
            for uses in (self._ours, self._theirs)
        )
        for ours, theirs in self._shared:
            own = {use.clause.role for use in self._ours if use.term == ours.term}
            roles = {use.clause.role for use in theirs}
            if own.isdisjoint(roles) and (do_both_explain or Role.OFFSET in own | roles):
                yield "Its result, cause and offset are not its source's."

    def _directions(self) -> Iterator[str]:
        theirs = [m for sentence in self.cited for c in clauses_of(sentence) for m in c.movements]
        for ours in (m for clause in clauses_of(self.claim) for m in clause.movements):
            most = max((len(ours.terms & other.terms) for other in theirs), default=0)
            signs = {other.sign for other in theirs if len(ours.terms & other.terms) == most}
            if signs != {ours.sign}:
                yield f'Its source does not plainly say "{ours.word}" of the same thing.'

    def _qualifiers(self) -> Iterator[str]:
        ours = set(plain_words(self.claim))
        theirs = set(plain_words(" ".join((*self.cited, self.setting))))
        for words in _QUALIFIERS:
            if ours & words and not theirs & words:
                yield f'Its source has no word for "{min(ours & words)}".'

    def _order(self) -> Iterator[str]:
        """Two things that change places about a third. To move one phrase reverses no three."""
        for sentence in self._sentences:
            places = {
                ours: found
                for ours in self._ours
                if (found := [at for at, use in enumerate(sentence) if use.term == ours.term])
            }
            for first, middle, last in combinations(places, 3):
                is_reversed = all(
                    min(places[one]) > max(places[other])
                    for one, other in ((first, middle), (middle, last))
                )
                theirs = (sentence[places[first][0]], sentence[places[last][0]])
                if is_reversed and _are_alike(first, last) and _are_alike(*theirs):
                    yield "It may have swapped two things that its source names."

    def _doers(self) -> Iterator[str]:
        """In "we pay agents who extend credit", it is not the company that extends it."""
        for ours, theirs in self._shared:
            doer, doers = self._doer(ours), {self._doer(use) for use in theirs}
            if doer and all(doers) and (doer == _FILER) != (_FILER in doers):
                yield "It may give the company another's part, or another the company's."

    def _doer(self, use: _Use) -> str:
        """The term just before it, which is its subject if it is a verb."""
        word = _AUXILIARIES.sub("", use.before).rpartition(" ")[2]
        if not word.isalpha() or word in _RELATIONS:
            return ""
        return word if word == "who" else self._term(word)

    def _substitutes(self) -> Iterator[str]:
        """Where all else is copied, one new word is as likely an opposite as a synonym."""
        said = {use.term for use in self._theirs} | terms_of(self.setting) | {_FILER, *_RELATIONS}
        frames = {frame for uses in self._sentences for _, frame in _frames(uses)}
        for term, frame in _frames(self._ours):
            if term not in said and frame in frames:
                yield "It puts a word of its own in the place of its source's."


def _are_alike(one: _Use, other: _Use) -> bool:
    return one.clause.role is other.clause.role and _RELATIONS.isdisjoint((one.term, other.term))


def _frames(uses: Sequence[_Use]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each term with three of those around it. The sentence's start and end count as terms."""
    terms = [".", *(use.term for use in uses), "."]
    for a, b, c, d in zip(terms, terms[1:], terms[2:], terms[3:], strict=False):
        yield b, (a, "", c, d)
        yield c, (a, b, "", d)
