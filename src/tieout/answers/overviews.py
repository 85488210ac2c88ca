"""Questions too broad for any passage, which the published report has already answered."""

import re

from tieout.research.models import Piece, Stage, Subject
from tieout.research.report.models import Report

_THEY = r"(?:the company|they|it)"
_THE = r"(?:the company['’]s |the |their |its )?(?:(?:main|key|biggest|top|major|principal) )?"
_WHAT_IS = r"(?:what(?:['’]s| is| are) |describe |summari[sz]e )"
_QUESTIONS = {
    Subject.BUSINESS: rf"what do(?:es)? {_THEY} (?:do|sell|make)|how do(?:es)? {_THEY} make money"
    rf"|{_WHAT_IS}{_THE}business(?: model)?",
    Subject.RISKS: rf"{_WHAT_IS}?{_THE}risk(?:s| factors)|what could go wrong",
    Subject.RESULTS: rf"how (?:is|are) {_THEY} (?:doing|performing)|{_WHAT_IS}{_THE}results",
}


def subject_of(question: str) -> Subject | None:
    asked = question.rstrip("?.! ")
    return next((s for s, form in _QUESTIONS.items() if re.fullmatch(form, asked, re.I)), None)


def piece_on(subject: Subject, report: Report) -> Piece | None:
    pieces = (p for p in report.pieces if (p.stage, p.subject) == (Stage.COMPANY, subject))
    return next((piece for piece in pieces if piece.claims), None)
