"""A Markdown draft as it was written, with a footnote after each figure."""

import re
from collections.abc import Iterator

from tieout.checking import Mark
from tieout.checking.drafts.formats.markdown import FOOTNOTE_PREFIX
from tieout.checking.drafts.models import CheckedDraft
from tieout.parsing.documents import decoded
from tieout.render.drafts.evidence import note
from tieout.render.markdown import escaped

_EARLIER = re.compile(rf"\[\^{FOOTNOTE_PREFIX}\d+\](?::.*)?")
_NOT_WORDS = re.compile(r"\]\([^()\n]*\)|https?://\S+|<[^<>\n]*>|\[\^?\d+\]|&#?\w+;|~~[^~\n]+~~")
_PIECE = re.compile(r"[^\W_]+|[%)”\"]")
# A footnote does not work inside a link or code, and reads better after emphasis.
_REST_OF_A_LINK = re.compile(r"[^\[\]\n]*\](?:\([^()\n]*\)|\[\w*\])")
_CLOSING_EMPHASIS = re.compile(r"[*_]*")


def with_footnotes(checked: CheckedDraft) -> str:
    original = decoded(checked.document.content).removeprefix("\ufeff")
    source = _EARLIER.sub("", re.sub(r"\r\n?", "\n", original))
    pieces, notes, done = [], [], 0
    for number, (at, mark) in enumerate(_places(checked, source), 1):
        label = f"[^{FOOTNOTE_PREFIX}{number}]"
        pieces += [source[done:at], label]
        done = max(at, done)
        title, *rest = map(escaped, note(mark))
        notes.append(f"{label}: **{title}.** {' '.join(rest)}".rstrip())
    body = "".join([*pieces, source[done:]]).rstrip()
    text = "\n\n".join([body, *notes]) + "\n"
    return text.replace("\n", "\r\n") if "\r\n" in original else text


def _places(checked: CheckedDraft, source: str) -> Iterator[tuple[int, Mark]]:
    """Follows the draft's words through its source, in which markup lies between them."""
    words_only = _NOT_WORDS.sub(lambda markup: " " * len(markup[0]), source)
    starts = [0, *(end.end() for end in re.finditer("\n", source)), len(source) + 1]
    at = 0
    for words in checked.document.texts():
        last = min(words.line + words.text.count("\n"), len(starts) - 1)
        at, done = max(at, starts[min(words.line, last) - 1]), 0
        for placed in (*checked.marks.get(words, ()), None):
            end = placed.end if placed else len(words.text)
            for piece in _PIECE.findall(words.text, done, end):
                if (found := words_only.find(piece, at, starts[last])) >= 0:
                    at = found + len(piece)
            done = end
            if placed:
                yield _after_markup(source, at), placed.mark


def _after_markup(source: str, at: int) -> int:
    if source.count("`", source.rfind("\n", 0, at) + 1, at) % 2:
        at = max(at, source.find("`", at) + 1)
    for markup in (_REST_OF_A_LINK, _CLOSING_EMPHASIS):
        at = rest.end() if (rest := markup.match(source, at)) else at
    return at
