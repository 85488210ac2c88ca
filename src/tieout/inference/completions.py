"""Whether a completion is a whole answer to the whole prompt."""

import json
import re
from collections.abc import Callable

from tieout.inference.models import UnfinishedReplyError, UnusableReplyError
from tieout.inference.providers import Completion, Request
from tieout.inference.providers.refusals import ContextError

Accept = Callable[[str], object]
"""Raises ValueError for a reply that is not of the shape that was asked for."""

# The opening mark may be missing, because some chat templates write it for the model.
_THINKING = re.compile(
    r"\A(?!\s*(?:\{|```)).*?(?:</think(?:ing)?>|<channel\|>|\[/THINK\])"
    r"|\A\s*(?:<think(?:ing)?>|<\|channel>thought|\[THINK\]).*",
    re.DOTALL,
)
_FENCED = re.compile(r"\A```(?:json)?(.*)```\Z", re.DOTALL)
# No tokenizer packs prose this tightly, so a count below it means that text was dropped.
_MOST_CHARACTERS_PER_TOKEN = 8
# A prompt that was cut still fills half a window. A count below this is a server not counting.
_SMALLEST_CUT_PROMPT = 1_000


def answer_in(completion: Completion, request: Request, accept: Accept | None) -> str:
    """The answer without its thinking."""
    read = completion.prompt_tokens
    if _SMALLEST_CUT_PROMPT <= read < request.prompt.characters / _MOST_CHARACTERS_PER_TOKEN:
        raise ContextError(
            f"{request.model} read only {read:,} tokens of a prompt of "
            f"{request.prompt.characters:,} characters, so its host must have cut it."
        )
    if completion.stopped_early:
        raise UnfinishedReplyError(f"{request.model} was cut off ({completion.stopped_early}).")
    text = _THINKING.sub("", completion.text.replace("\0", "")).strip()
    if not text:
        raise UnfinishedReplyError(f"{request.model} gave an empty answer.")
    try:
        if request.prompt.schema:
            text = _FENCED.sub(r"\1", text).strip()
            json.loads(text)
        if accept:
            accept(text)
    except json.JSONDecodeError:
        raise UnusableReplyError(
            f"{request.model} gave a malformed answer: it is not JSON."
        ) from None
    except (ValueError, RecursionError) as error:
        cause = " ".join(str(error).split())[:200]
        raise UnusableReplyError(f"{request.model} gave a malformed answer: {cause}") from None
    return text
