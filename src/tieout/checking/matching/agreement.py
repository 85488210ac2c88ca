"""How far an entry is from what a sentence is about.

The distance is a sum of costs: for each word of the sentence that the entry does not explain, and
for each word of the entry that the sentence leaves out. At 0 they are the same line.
"""

from tieout.checking.assertions.models import Subject
from tieout.checking.assertions.terms import (
    BROADER,
    METRICS,
    NOT_AS_REPORTED,
    QUALIFIERS,
    Terms,
    broader,
    essential,
    terms_of,
)
from tieout.checking.evidence.entries import Entry, Meaning, Origin

# For each word of the sentence.
_UNEXPLAINED = 1.0
_UNEXPLAINED_VERB = 0.3
_IN_CONTEXT = 0.2
_IN_CONTEXT_OF_A_TAG = 0.4
_IN_ANOTHER_NAME = 0.2
_LOOSELY_NAMED = 0.05
# For each word of the entry.
_OTHER_METRIC = 1.0
_IMPLIED_REVENUE = 0.2
_QUALIFIER = 0.7
_OTHER_WORD = 0.2
_IN_LABEL_AND_CONCEPT = 0.25
_MOST_FOR_OTHER_WORDS = 0.6
_MOST_FOR_A_LONG_CLAUSE = 1.0
_OTHER_PART = 1.0
_PART_HALF_NAMED = 0.6
# A label may sit under a heading that confines it in some way that was not read.
_UNTAGGED = 0.3

# "Paid $2 billion in cash" is not about the balance of cash.
_INDISPENSABLE = METRICS - {"cash"} | NOT_AS_REPORTED
_NEVER_LEFT_OUT = NOT_AS_REPORTED - terms_of("excluding")
_PROFITS = frozenset(metric for metric, looser in BROADER.items() if "profit" in looser)
_MOVEMENT = terms_of("movement")


def distance(subject: Subject, entry: Entry, company: Terms) -> float | None:
    """None if the entry is about something else."""
    meaning = entry.meaning
    asked = subject.terms - company
    parts = frozenset().union(*(name for part in meaning.scope for name in part))
    named = parts.union(*meaning.names)
    in_context = asked & meaning.context - named - broader(named) - NOT_AS_REPORTED
    if _is_about_a_neighbour(meaning, asked, in_context):
        return None
    if _is_of_another_whole(subject, meaning, company):
        return None
    unexplained = asked - named - broader(named) - in_context
    missing = unexplained - (subject.verbs - NOT_AS_REPORTED)
    explained = asked - unexplained
    if missing & (_INDISPENSABLE | subject.firm) or len(missing) > len(explained):
        return None
    said = subject.terms | subject.nearby | company | broader(asked)
    if "profit" in asked:
        # A segment's profit is whichever the filing gives. The company's is its net income.
        said |= named & (_PROFITS if meaning.scope else {"net_income"})
    # A forecast or an adjusted figure is no evidence for what was reported.
    if entry.fact is None and meaning.names[0] & _NEVER_LEFT_OUT - said:
        return None
    is_another_line = explained == in_context or (in_context & METRICS and named & METRICS - said)
    if is_another_line and not entry.is_prose:
        return None
    is_tagged = entry.origin is Origin.FACT
    return (
        (0 if is_tagged else _UNTAGGED)
        + _UNEXPLAINED * len(missing)
        + _UNEXPLAINED_VERB * len(unexplained - missing)
        + _LOOSELY_NAMED * len(explained - named - in_context)
        + sum(
            _IN_CONTEXT_OF_A_TAG if is_tagged or t in METRICS else _IN_CONTEXT for t in in_context
        )
        + _words_left_out(entry, asked - parts, said | parts, has_metric=bool(asked & METRICS))
        + sum(_part_left_out(p, subject.terms | subject.nearby, company) for p in meaning.scope)
    )


def is_exact(subject: Subject, entry: Entry) -> bool:
    """Whether the sentence names all of its concept, or its label on a primary statement.

    A note's row may be labelled "Total assets" and be only those that are held at fair value.
    """
    meaning = entry.meaning
    said = subject.terms | broader(subject.terms)
    names = meaning.names if meaning.is_on_a_statement else meaning.names[:1]
    return entry.origin is Origin.FACT and any(essential(name) <= said for name in names)


def _is_about_a_neighbour(meaning: Meaning, asked: Terms, in_context: Terms) -> bool:
    """Whether the words are those of another figure in the entry's sentence."""
    own = _part_of(meaning.own, asked)
    # "440,000 employees, including 160,000 nurses": the second only borrows its metric.
    is_a_part = bool(meaning.own) and not own and not asked & meaning.names[0] & METRICS
    if is_a_part and asked <= METRICS:
        return True
    if meaning.part_of is not None and meaning.own and not own:
        return True
    return any(_part_of(other, in_context) > own for other in meaning.others)


def _is_of_another_whole(subject: Subject, meaning: Meaning, company: Terms) -> bool:
    """A filing's "47% of worldwide volume" is no evidence for "47% of U.S. volume"."""
    if not subject.whole or not meaning.whole:
        return False
    known = meaning.whole.union(company, broader(meaning.whole), *meaning.names)
    return bool(subject.whole & (METRICS | subject.firm) - known)


def _part_of(words: Terms, said: Terms) -> float:
    return len(words & said) / max(len(words), 1)


def _words_left_out(entry: Entry, asked: Terms, said: Terms, *, has_metric: bool) -> float:
    """By whichever of its names is nearest, though the others can still tell against it."""

    def marked_cost(term: str) -> float:
        if term == "revenue" and not has_metric:
            return _IMPLIED_REVENUE
        return _OTHER_METRIC if term in METRICS else _QUALIFIER

    names = entry.meaning.names
    everything = frozenset().union(*names)
    marked = (everything - said) & (METRICS | QUALIFIERS)
    costs = []
    for name in names:
        cost = min(_OTHER_WORD * len(essential(name) - said - marked), _MOST_FOR_OTHER_WORDS)
        cost += _IN_ANOTHER_NAME * len(asked & everything - name)
        cost += sum(map(marked_cost, marked & name))
        # "Inventories" in a cash flow statement is a movement, as only its concept says.
        is_exact = len(name) > 2 and name <= said and not marked & _MOVEMENT
        if marked - name and not entry.is_prose and not is_exact:
            cost += min(max(map(marked_cost, marked - name)), _QUALIFIER)
        costs.append(cost)
    if entry.is_prose:
        return min([*costs, _MOST_FOR_A_LONG_CLAUSE] if len(names[-1]) > 4 else costs)
    is_insisted_on = len(names) > 1 and all(essential(name) - said - marked for name in names)
    return min(costs) + (_IN_LABEL_AND_CONCEPT if is_insisted_on else 0)


def _part_left_out(names: tuple[Terms, ...], said: Terms, company: Terms) -> float:
    own = [name - company or name for name in names if name]
    if not own or any(name <= said for name in own):
        return 0
    return _PART_HALF_NAMED if any(name & said for name in own) else _OTHER_PART
