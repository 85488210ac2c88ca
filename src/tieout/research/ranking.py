"""Which passages tell an analyst the most."""

from tieout.research.writer import Assignment, Passage


def most_informative(assignment: Assignment, characters: int) -> tuple[Passage, ...]:
    """The best passages whose text fits in so many characters, in reading order."""
    chosen = []
    for passage in assignment.passages:
        if len(passage.text) <= characters:
            chosen.append(passage)
            characters -= len(passage.text)
    return tuple(chosen)
