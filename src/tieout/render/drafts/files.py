"""The files that a draft of each format can be written back as."""

from tieout.checking.drafts.models import CheckedDraft, DraftFormat

_OWN_SUFFIXES = {
    DraftFormat.MARKDOWN: (".md", ".txt"),
    DraftFormat.WORD: (".docx",),
    DraftFormat.CSV: (".xlsx",),
    DraftFormat.WORKBOOK: (".xlsx",),
    DraftFormat.HTML: (),
}
SUFFIXES = (".docx", ".xlsx", ".md", ".txt", ".html")


def suffixes_for(kind: DraftFormat) -> tuple[str, ...]:
    return (*_OWN_SUFFIXES[kind], ".html")


def marked_up(checked: CheckedDraft, suffix: str) -> str | bytes:
    """`suffix` is one of `suffixes_for` its format. Each writer loads its own library."""
    if suffix == ".docx":
        from tieout.render.drafts.word import with_comments

        return with_comments(checked)
    if suffix == ".xlsx":
        from tieout.render.drafts.workbook import with_notes

        return with_notes(checked)
    if suffix in _OWN_SUFFIXES[DraftFormat.MARKDOWN]:
        from tieout.render.drafts.markdown import with_footnotes

        return with_footnotes(checked)
    from tieout.render.drafts.page import draft_html

    return draft_html(checked)
