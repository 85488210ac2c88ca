"""Lets a model settle what is unconfirmed, by choosing among figures that code left open.

The model is not shown the written value, and some of its choices have other values. So it can only
go by the words, and a claim whose words mean a neighbouring figure earns no tick.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from tieout.checking.checker import Checker, worst_of
from tieout.checking.models import Alternative, Check, CitedText, Mark, Verdict
from tieout.core.figures import Figure
from tieout.inference.client import Inference
from tieout.inference.models import Prompt, TooLongError, UnusableReplyError
from tieout.inference.prompts import one_line
from tieout.parsing.models import ParsedFiling

STAGE = "check"
_LONGEST_REMARK = 200
_BLANK = "[FIGURE]"


class _Choice(BaseModel):
    candidate: int
    """0 for none."""


class SettlingChecker(Checker):
    def __init__(
        self,
        sources: Mapping[str, ParsedFiling],
        stored: Callable[[str], Sequence[Figure] | None],
        inference: Inference,
    ) -> None:
        super().__init__(sources, stored)
        # A draft is the user's own work, so it goes only to the model that they named.
        self._inference = replace(inference, overflows=False)

    def check(
        self, sentence: str, cited: Sequence[CitedText] | None = None, *, context: str = ""
    ) -> Check:
        check = super().check(sentence, cited, context=context)
        figures = tuple(self._settled(mark, sentence, context) for mark in check.figures)
        if figures == check.figures:
            return check
        return replace(check, figures=figures, verdict=worst_of(figures + check.quotations))

    def _settled(self, mark: Mark, sentence: str, context: str) -> Mark:
        candidates = mark.choices
        if mark.verdict is not Verdict.UNCONFIRMED or not candidates:
            return mark
        user = _question(mark, sentence, context, candidates)
        prompt = Prompt(self._inference.prompts.text(STAGE), user, _schema(len(candidates)))
        try:
            reply = self._inference.complete(STAGE, prompt, accept=_Choice.model_validate_json)
        except (UnusableReplyError, TooLongError) as error:
            return replace(mark, reason=f"{mark.reason} The model did not settle it: {error}")
        number = _Choice.model_validate_json(reply.text).candidate
        chosen = candidates[number - 1] if 1 <= number <= len(candidates) else None
        return mark.settled_as(chosen) if chosen and chosen.is_open else mark


def _question(mark: Mark, sentence: str, context: str, candidates: Sequence[Alternative]) -> str:
    lines = [
        f"Above the sentence: {one_line(context) or 'nothing'}",
        f"Sentence: {one_line(sentence[: mark.start] + _BLANK + sentence[mark.end :])}",
        "<candidates>",
    ]
    for number, candidate in enumerate(candidates, 1):
        described = "; ".join(found.description for found in candidate.evidence)
        lines.append(f"[{number}] {one_line(f'{described} {candidate.working}')}")
        lines += (f"  Source: {one_line(found.quote)}" for found in candidate.evidence)
    return "\n".join([*lines, "</candidates>"])


def _schema(candidates: int) -> dict[str, Any]:
    properties = {
        "difference": {"type": "string", "maxLength": _LONGEST_REMARK},
        "candidate": {"type": "integer", "enum": list(range(candidates + 1))},
    }
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
