"""How far an entry is from what a sentence is about.

The distance is a sum of costs: for each word of the sentence that the entry does not explain, and
for each word of the entry that the sentence leaves out. At 0 they are the same line.
"""

from tieout.checking.assertions import Subject
from tieout.checking.entries import Entry, Meaning, Origin
from tieout.checking.terms import BROADER, METRICS, OPTIONAL, QUALIFIERS, Terms

# Words of the sentence.
_UNEXPLAINED = 1.0
_ONLY_IN_CONTEXT = 0.2
_METRIC_ONLY_IN_CONTEXT = 0.4
_LOOSELY_NAMED = 0.05
# Words of the entry.
_OTHER_METRIC = 1.0
_IMPLIED_REVENUE = 0.2
_QUALIFIER = 0.7
_OTHER_WORD = 0.2
_MOST_FOR_OTHER_WORDS = 0.6
_OTHER_PART = 1.0
_PART_HALF_NAMED = 0.6
# A tag outranks a label, which may sit under a heading that confines it.
_ORIGINS = {Origin.FACT: 0.0, Origin.CELL: 0.3, Origin.PROSE: 0.3, Origin.FORMULA: 0.0}


def distance(subject: Subject, entry: Entry, company: Terms) -> float | None:
    """None if the entry is about something else."""
    meaning = entry.meaning
    asked = subject.terms - company
    named = frozenset().union(*meaning.names, *(name for part in meaning.scope for name in part))
    loose = frozenset().union(*(BROADER[metric] for metric in named & BROADER.keys()))
    unexplained = asked - named - loose - meaning.context
    if unexplained & (METRICS | subject.firm) or 2 * len(unexplained) > len(asked):
        return None
    if asked and not asked & (named | loose) and entry.origin is not Origin.PROSE:
        return None
    said = subject.terms | subject.nearby | company
    said |= {metric for metric in named & BROADER.keys() if BROADER[metric] & asked & METRICS}
    said |= frozenset().union(*(BROADER[metric] for metric in asked & BROADER.keys()))
    in_context = asked - named - loose - unexplained
    if in_context & METRICS and (named & METRICS) - said and entry.origin is not Origin.PROSE:
        return None
    return (
        _ORIGINS[entry.origin]
        + _UNEXPLAINED * len(unexplained)
        + _LOOSELY_NAMED * len(asked & loose - named)
        + sum(_METRIC_ONLY_IN_CONTEXT if t in METRICS else _ONLY_IN_CONTEXT for t in in_context)
        + _left_out(meaning, asked, said, entry.origin is Origin.PROSE)
        + sum(
            _part_left_out(part, subject.terms | subject.nearby, company) for part in meaning.scope
        )
    )


def _left_out(meaning: Meaning, asked: Terms, said: Terms, is_prose: bool) -> float:
    parts = frozenset().union(*(name for part in meaning.scope for name in part))
    everything = frozenset().union(*meaning.names)
    costs = []
    for name in meaning.names:
        left = name - said - parts - OPTIONAL
        marked = (left if is_prose else everything - said - parts) & (METRICS | QUALIFIERS)
        cost = min(_OTHER_WORD * len(left - marked), _MOST_FOR_OTHER_WORDS)
        cost += _ONLY_IN_CONTEXT * len(asked & everything - name - parts)
        cost += sum(_marked_cost(term, asked) for term in marked & left)
        cost += max(
            (min(_marked_cost(term, asked), _QUALIFIER) for term in marked - left), default=0
        )
        costs.append(cost)
    return min(costs)


def _marked_cost(term: str, asked: Terms) -> float:
    if term == "revenue" and not asked & METRICS:
        return _IMPLIED_REVENUE
    return _OTHER_METRIC if term in METRICS else _QUALIFIER


def _part_left_out(names: tuple[Terms, ...], said: Terms, company: Terms) -> float:
    own = [name - company or name for name in names if name]
    if not own or any(name <= said for name in own):
        return 0
    return _PART_HALF_NAMED if any(name & said for name in own) else _OTHER_PART
