"""What each value of a sentence measures: what its own words name, or else the value before."""

import re
from dataclasses import replace

from tieout.core import metrics
from tieout.core.figures import GAAP, Scope
from tieout.financials.figures.terms import basis_in
from tieout.financials.prose import grammar, subjects
from tieout.financials.prose.clauses import ValueClause
from tieout.financials.prose.setting import LeadIn, Surroundings
from tieout.financials.prose.subjects import EXCLUDING, ON_A_BASIS, NamedMeasure, Phrase

_MARKS = re.compile(r"\((?:\d|\*+)\)|\*")
_BOTH_BASES = re.compile(r"(?i)\b(?:both )?(?:gaap|reported) and (non.?gaap|adjusted)\b")
_PROVISO = re.compile(r"(?i)(?:, | \(| )((?:exclu(?:ding|sive of)|before) [^,;()$]+)(?:[,;)$]|$)")
_INTERJECTED = re.compile(
    r"(?i)(?:, | \()((?:(?:in|ex)cluding|net of|which (?:in|ex)cludes) [^,;()]+)[,)]"
    r"(?= (?:to|is|are|was|were|of|will|in|for) )"
    r"|(?<=[a-z]) ((?:excluding|before) (?:\w+ )?(?:items|charges))(?= (?:is|are|was|were|of) )"
)
_FRONTED_PROVISO = re.compile(r"(?i)\W*(excluding [^,;]+),")
_JOINS_ON = re.compile(r"(?i)^\W*(?:and|or|which|represent\w+|reflect\w+)\b")
_RESTATES = re.compile(r"\W*or ")
COMPONENT = re.compile(r"(?i)\b(?:in|ex)clu[ds]|\bof which")


class Naming:
    """For one sentence, whose clauses it is given in order."""

    def __init__(self, text: str, around: Surroundings) -> None:
        self.subjects: list[NamedMeasure] = []
        """Two after "GAAP and adjusted EPS", and none after a name that cannot be trusted."""
        self.fronted: str | None = None
        """The basis of "On a GAAP basis, ...", which holds for the rest of the sentence."""
        self._text, self._around = text, around
        self._is_governed = False
        self._is_in_an_effect = False
        fronted = _FRONTED_PROVISO.match(text)
        self._proviso = self._fronted_proviso = fronted[1].lower() if fronted else ""

    def take(self, lead: str, setting: LeadIn, *, is_first: bool) -> tuple[Phrase, bool]:
        """Whether the words name a measure, or leave the last one standing."""
        lead = _MARKS.sub("", lead)
        interjected, both = _INTERJECTED.search(lead), _BOTH_BASES.search(lead)
        phrase, subject = self._named(_BOTH_BASES.sub("", _INTERJECTED.sub("", lead)))
        is_component = not is_first and COMPONENT.search(" ".join(phrase.tokens))
        is_sound = phrase.stands_alone and not is_component
        if subject.words:
            self._is_in_an_effect = self._gives_an_effect(lead, phrase)
            is_sound &= not self._is_in_an_effect
            # In "calls off revenue of $1 billion and EPS of $0.10", the verb reaches both.
            is_sound &= not (self._is_governed and phrase.before == () and lead.startswith(" and "))
            is_sound &= "from" not in " ".join(phrase.before).rpartition(",")[2].split()[-5:]
            self._is_governed = not is_sound and metrics.of_label(subject.words) is not None
        if not subject.words:
            self.subjects = [
                replace(last, basis=subject.basis or last.basis, scope=subject.scope or last.scope)
                for last in self.subjects
                if is_sound
            ]
            return phrase, False
        if grammar.WHOLE.search(" ".join(phrase.before[-2:])) and not setting.scope:
            subject = replace(subject, scope=subject.scope or ())
        around = " ".join((*phrase.before[-2:], *phrase.after))
        subject = replace(subject, is_growth=bool(grammar.MOVING.search(around)))
        bases = (GAAP, basis_in(both[1])) if both else (subject.basis,)
        named = [replace(subject, basis=basis) for basis in bases]
        if "respectively" in self._text and " and " in phrase.name:
            named = [subjects.subject_of(n, self._around.terms) for n in phrase.name.split(" and ")]
            # "Adjusted income and EPS" may or may not both be adjusted.
            is_clear = named[0].basis in (None, GAAP) or all(each.basis for each in named)
            is_sound &= is_clear and all(metrics.of_label(each.words) for each in named)
        self.subjects = named if is_sound else []
        self._proviso = (interjected[1] or interjected[2]) if interjected else self._fronted_proviso
        return phrase, True

    def scope_before(self, phrase: Phrase, scope: Scope | None, *, is_first: bool) -> Scope | None:
        """Cloud in "For Cloud, we expect", but not in "Thanks to Cloud, we expect"."""
        if own := next((subject.scope for subject in self.subjects if subject.scope), None):
            return own if phrase.after and is_first else scope
        *earlier, speaker = " ".join(phrase.before).split(" , ")
        fronted = [part for part in earlier if re.match(r"(?i)\W*(?:for|in|at|within) ", part)]
        if phrase.before[-1:] == (":",) and not metrics.mentions(speaker):
            fronted.append(speaker)  # "Gadgets: revenue of"
        scope = self._around.scope_in(" ".join((*fronted, speaker)), scope)
        is_of_something = any(subjects.names_something(p, self._around.terms) for p in fronted)
        return None if is_of_something and not scope else scope

    def measures(
        self, clause: ValueClause, following: ValueClause | None, phrase: Phrase, setting: LeadIn
    ) -> list[NamedMeasure]:
        """Those of the clause's value. Of "GAAP and non-GAAP ... 70% and 71%", each takes one."""
        waiting = self.subjects
        if len(waiting) > 1 and following and following.lead.strip(" ,") == "and":
            waiting, self.subjects = waiting[:1], waiting[1:]
        return [self._completed(subject, clause, phrase, setting) for subject in waiting]

    def _gives_an_effect(self, lead: str, phrase: Phrase) -> bool:
        """A list of effects runs on until a measure has a verb of its own, and "or" gives the
        same amount in other terms, as in "charges of $1 billion, or EPS of $0.10"."""
        if phrase.is_anothers(self._around.terms):
            return True
        if grammar.FORWARD.search(lead) or grammar.REPORTING.search(lead) or "to" in phrase.after:
            return False
        follows_one = any(grammar.EFFECT.search(last.words) for last in self.subjects)
        return self._is_in_an_effect or (follows_one and bool(_RESTATES.match(lead)))

    def _named(self, lead: str) -> tuple[Phrase, NamedMeasure]:
        terms, said = self._around.terms, ON_A_BASIS.search(lead)
        words = _JOINS_ON.sub("", ON_A_BASIS.sub(" ", lead))
        words = grammar.COMPARING.sub("from", words)
        phrase = subjects.phrase_of(words, terms)
        subject = subjects.subject_of(phrase.name, terms)
        if subject.basis and not subject.words and ":" in phrase.before[-1:]:
            phrase = subjects.phrase_of(words.rpartition(phrase.name)[0], terms)  # "EPS: GAAP:"
            subject = replace(subjects.subject_of(phrase.name, terms), basis=subject.basis)
        basis = subjects.basis_said(said) if said else None
        if said and said[0].endswith(","):
            self.fronted = basis
        subject = replace(subject, basis=subject.basis or basis)
        return phrase, subjects.scoped(subject, phrase, terms)

    def _completed(
        self, subject: NamedMeasure, clause: ValueClause, phrase: Phrase, setting: LeadIn
    ) -> NamedMeasure:
        link = " ".join(phrase.after if phrase.name else phrase.tokens)
        is_moving = grammar.MOVING.search(link) or clause.growth or clause.value.is_signed
        falls = grammar.FALLING.search(" ".join((link, *phrase.before[-2:])))
        trailing = _PROVISO.match(clause.trail)
        proviso = self._proviso or (trailing[1].rstrip(". ") if trailing else "")
        if subject.words.lower().startswith("cash cap"):
            proviso = proviso or "as the company counts its cash spending"
        supposed = subjects.supposed_basis(subject.words, self.fronted or setting.basis)
        basis = clause.basis or subject.basis or supposed
        leaves_out = re.match(r"(?i)(?:which )?(?:ex|before)", proviso)
        return replace(
            subject,
            scope=setting.scope if subject.scope is None else subject.scope,
            basis=basis or (EXCLUDING if leaves_out else None),
            is_growth=subject.is_growth or bool(is_moving),
            has_moved=bool(grammar.MOVING.search(link) or clause.growth) and not clause.is_reached,
            is_falling=bool(falls and not clause.is_reached)
            or bool(grammar.FALLING.search(clause.growth)),
            share_of=clause.share_of,
            proviso=proviso,
        )
