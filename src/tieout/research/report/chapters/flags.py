"""What a reader must know before trusting the figures."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from tieout.changes import store as changes
from tieout.changes.models import Flag, FlagKind
from tieout.changes.rank.events import stated
from tieout.core.periods.mentions import years_in
from tieout.db import Connection
from tieout.filings import parses
from tieout.filings.models import Filing
from tieout.research.models import Claim
from tieout.research.report.chapters.material import Material
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.report.news.prose import ProseSentence, quoted_whole, sentences_of, told
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.standalone import leans_back, points_away
from tieout.text.lists import counted

_BLOCKS_BELOW = 10
_LEANS_ON_THE_LAST = re.compile(r"(?:Additionally|These|This|Such|As a result)\b")


def flags(conn: Connection, material: Material) -> Chapter:
    return Chapter(ChapterKey.FLAGS, "Flags", tuple(_flags(conn, material)))


def _flags(conn: Connection, material: Material) -> Iterator[Part]:
    """Each kind once, in the newest words that do not send the reader elsewhere."""
    progress = material.progress
    in_scope = {filing.accession for filing in progress.covered}
    found = changes.flags(conn, progress.company.cik)
    raised = [flag for flag in found if flag.passage.accession in in_scope]
    for kind in dict.fromkeys(flag.kind for flag in raised):
        alike = [(progress.filings[f.passage.accession], f) for f in raised if f.kind is kind]
        newest, _ = alike[0]
        alike = [each for each in alike if not _is_recalled(*each)] or alike
        # One restatement is not another, so only the words on a standing fault can stand in.
        sources = alike[:1] if kind is FlagKind.RESTATEMENT else alike
        tellings = (_in_context(conn, *each) for each in sources)
        claims = min(tellings, key=lambda claims: points_away(claims[0].text))
        remark = _where_stated([filing for filing, _ in alike], newest, progress.covered)
        yield Part(claims, kind.capitalize(), remark, accession=claims[0].citations[0].accession)


def _is_recalled(filing: Filing, flag: Flag) -> bool:
    """An annual report may tell of last year's weakness, whether or not it has been mended."""
    if flag.kind is not FlagKind.MATERIAL_WEAKNESS or not filing.spec.is_annual:
        return False
    year = (filing.period_end or filing.filed).year
    return max(years_in(flag.passage.text), default=year) < year


def _where_stated(newest_first: list[Filing], last_told: Filing, covered: list[Filing]) -> str:
    newest, *earlier = newest_first
    remark = f"Stated in the {newest.label}"
    if earlier:
        remark += f" and {counted(len(earlier), 'earlier filing')}"
    if last_told is not newest:
        return f"{remark}. The {last_told.label} refers back to it"
    read = (f for f in covered if f.spec.is_annual and f.parse_id and not f.is_amendment)
    later = (filing for filing in read if filing.filed > newest.filed)
    return f"{remark}. No later annual report states it" if any(later) else remark


def _in_context(conn: Connection, filing: Filing, flag: Flag) -> tuple[Claim, ...]:
    """With the sentences that it leans on, and the one that completes it or that it points to."""
    passage = flag.passage
    assert passage.parse_id is not None
    places = [(passage.parse_id, passage.block_id + step) for step in range(_BLOCKS_BELOW)]
    blocks = parses.blocks(conn, places)
    context = FilingContext(replace(filing, parse_id=passage.parse_id))
    paragraph, *below = (sentences_of(context, blocks[at]) for at in places if at in blocks)
    start = blocks[places[0]].text.find(passage.text)
    story = [each for each in paragraph if start < each.end <= start + len(passage.text)]
    after = [each for each in paragraph if each.start > start + 1 and each not in story]
    after += chain.from_iterable(below)
    if passage.text.endswith(":"):
        story += after[:1]
    elif points_away(passage.text):
        story = [e for e in after if e.is_quotable and flag.kind in stated(e.text)][:1] or story
    before = [each for each in paragraph if each.end <= start]
    leads = _leads(before) if _LEANS_ON_THE_LAST.match(passage.text) else []
    return tuple(told([*leads, *story]) or told(story) or [quoted_whole(passage)])


def _leads(before: list[ProseSentence]) -> list[ProseSentence]:
    """Back to one that stands alone."""
    opening = max((at for at, each in enumerate(before) if not leans_back(each.text)), default=0)
    return before[opening:]
