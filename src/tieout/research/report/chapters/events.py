"""Changes of officers, and what else the 8-Ks told."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme
from tieout.core.periods.mentions import years_in
from tieout.research.models import Claim, Piece, Subject
from tieout.research.report.chapters.material import Material, chapter_of
from tieout.research.report.essentials import officers
from tieout.research.report.essentials.matters import NOTABLE
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.report.news.prose import has_lapsed, is_told, sentences_with, told
from tieout.research.writers.quoting.informativeness import names_in

_A_MOVE = re.compile(
    r"\b(?:appoint(?:ed|s)|resign\w*|retir(?:e|ed|es|ing)\b|retirement (?:as|from|of)|elected"
    r"|step(?:s|ped|ping)? down|succe(?:ed|ssor)\w*|named (?!executive)|promoted|depart(?:ure|ed))"
)
_AN_OFFICER = re.compile(r"(?i)\b(?:chief|president|chair\w*|c[efo]o|general counsel)\b")


def management(material: Material) -> Chapter:
    return chapter_of(ChapterKey.MANAGEMENT, "Management changes", officer_moves(material))


def officer_moves(material: Material) -> list[Claim]:
    """Of officers. One director more or less changes little."""
    said = [claim for piece in _events(material, of_officers=True) for claim in piece.claims]
    said += _in_place_of_an_8k(material)
    moves = [c for c in said if _A_MOVE.search(c.text) and _AN_OFFICER.search(c.text)]
    company, contexts = material.progress.company.name, material.current.contexts
    inferred = officers.changes_of_office(company, [*contexts, *material.record.year_before])
    # The announcement says more than a signature does.
    announced = " ".join(claim.text for claim in moves)
    untold = [claim for claim in inferred if not _is_announced(claim, announced)]
    return [*untold, *(c if years_in(c.text) else material.dated(c) for c in moves)]


def _is_announced(claim: Claim, announced: str) -> bool:
    surnames = (name.split()[-1].rstrip(".") for name in names_in(claim.text) if " " in name)
    return any(name in announced for name in surnames if name != "Officer")


def _in_place_of_an_8k(material: Material) -> Iterator[Claim]:
    """A report may announce, under "Other Information", what happened in its last days."""
    for context in material.current.contexts:
        for each in sentences_with(_A_MOVE, context) if context.filing.spec.is_periodic else ():
            is_placed = context.filing.spec.item(each.block.item).title == "Other Information"
            if is_placed and each.days and each.stands_alone and "10b5" not in each.block.text:
                yield from told([each])


def events(material: Material, said: Sequence[Claim]) -> Chapter:
    today, parts = material.progress.as_of or date.min, []
    for piece in _events(material, of_officers=False):
        filing = material.cited(piece.claims[0])
        context = material.context_of(filing)
        standing = tuple(c for c in piece.claims if not has_lapsed(c.text, context, today))
        # Its terms mean nothing without the event.
        if standing[:1] == piece.claims[:1] and not is_told(standing[0], said):
            title = "" if piece.title == "Other Events" else piece.title
            parts.append(replace(Part.of(piece, title), claims=standing, remark=filing.label))
    return Chapter(ChapterKey.EVENTS, "Other events", tuple(parts))


def _events(material: Material, *, of_officers: bool) -> Iterator[Piece]:
    """One that is not grave is news only if it names a large amount."""
    for step in material.progress.steps.values():
        if step.subject is not Subject.EVENT or step.filing is None:
            continue
        if not material.progress.is_recent(step.filing):
            continue
        item = step.filing.spec.item(step.item)
        place = (step.filing.accession, step.title, Subject.EVENT)
        for piece in material.pieces:
            is_wanted = (item.theme is Theme.OFFICER_CHANGE) == of_officers
            if (piece.accession, piece.title, piece.subject) == place and is_wanted:
                sized = [claim for claim in piece.claims if _names_a_sum(material, claim)]
                # The first sentence says what the sum is for.
                news = piece.claims if item.is_grave else sized and [piece.claims[0], *sized]
                yield from [replace(piece, claims=tuple(dict.fromkeys(news)))] if news else ()


def _names_a_sum(material: Material, claim: Claim) -> bool:
    """Or a cut in staff. A dividend per share is declared every quarter."""
    amounts = list(measured_in(claim.text))
    if amounts and "workforce" in claim.text:
        return True
    sizes = (c.materiality(claim.text) for c in material.current.contexts if c.facts.of("revenue"))
    is_a_sum = any(amount.currency and amount.value >= 10**5 for amount in amounts)
    return is_a_sum and next(sizes, 0) >= NOTABLE
