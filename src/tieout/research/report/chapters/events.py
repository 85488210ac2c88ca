"""What the 8-Ks told: changes of officers, and other events."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tieout.core.amounts.prose import measured_in
from tieout.core.forms import Theme
from tieout.core.periods.mentions import years_in
from tieout.research.models import Claim, Piece, Subject
from tieout.research.report.chapters.material import Material, chapter_of
from tieout.research.report.essentials import officers
from tieout.research.report.models import Chapter, ChapterKey, Part

_A_MOVE = re.compile(
    r"\b(?:appoint(?:ed|s)|resign\w*|retir(?:e|ed|es|ing)\b|retirement (?:as|from|of)|elected"
    r"|step(?:s|ped|ping)? down|succe(?:ed|ssor)\w*|named (?!executive)|promoted|depart(?:ure|ed))"
)
_AN_OFFICER = re.compile(r"(?i)\b(?:chief|president|chair\w*|c[efo]o|general counsel)\b")


def management(material: Material) -> Chapter:
    return chapter_of(ChapterKey.MANAGEMENT, "Management changes", officer_moves(material))


def events(material: Material) -> Chapter:
    parts = (
        replace(Part.of(piece, piece.title), remark=material.cited(piece.claims[0]).label)
        for piece in _events(material, of_officers=False)
    )
    return Chapter(ChapterKey.EVENTS, "Other events", tuple(parts))


def officer_moves(material: Material) -> list[Claim]:
    """Of officers. One director more or less changes little."""
    said = (claim for piece in _events(material, of_officers=True) for claim in piece.claims)
    told = (c for c in said if _A_MOVE.search(c.text) and _AN_OFFICER.search(c.text))
    chiefs = officers.change_of_chief(material.progress.company.name, material.current.contexts)
    return [*chiefs, *(c if years_in(c.text) else material.dated(c) for c in told)]


def _events(material: Material, *, of_officers: bool) -> Iterator[Piece]:
    """One that is not grave is news only if it names an amount."""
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
                news = tuple(c for c in piece.claims if item.is_grave or _names_a_sum(c))
                yield from [replace(piece, claims=news)] if news else ()


def _names_a_sum(claim: Claim) -> bool:
    """Or a cut in staff. A dividend per share is declared every quarter."""
    amounts = list(measured_in(claim.text))
    is_of_staff = bool(amounts) and "workforce" in claim.text
    return is_of_staff or any(amount.currency and amount.value >= 10**5 for amount in amounts)
